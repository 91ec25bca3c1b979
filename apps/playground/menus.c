// The menu bar, and opening files.
#include "playground.h"

#include "gui.h"

// Beside the build folder, or where they are installed.
void find_bundled_scenes(struct playground *playground) {
    char *base = SDL_GetBasePath();
    const char *const folders[] = {"../scenes", "../share/amble/scenes"};
    for (int i = 0; base != NULL && i < 2 && playground->bundled.gl_pathc == 0; i++) {
        char pattern[PATH_BYTES];
        SDL_snprintf(pattern, sizeof pattern, "%s%s/*.toml", base, folders[i]);
        globfree(&playground->bundled);
        glob(pattern, 0, NULL, &playground->bundled);
        SDL_snprintf(pattern, sizeof pattern, "%s%s/maps/*.toml", base, folders[i]);
        glob(pattern, GLOB_APPEND, NULL, &playground->bundled);
    }
    SDL_free(base);
}

bool open_inputs(struct playground *playground, const char *path) {
    playground->flying = false;
    return timeline_play_script(&playground->game, path) && timeline_go_to_fault(&playground->game);
}

void open_file(struct playground *playground, const char *path) {
    struct game *game = &playground->game;
    amble_inputs *inputs = amble_inputs_load(game->scene, path, NULL, NULL);
    if (inputs != NULL) {
        open_inputs(playground, path);
    } else if (game_open(game, path)) {
        view_reset(playground);
        game_name_scene(game, playground->scene_path, PATH_BYTES);
    }
    amble_inputs_destroy(inputs);
}

static void list_scenes(struct playground *playground) {
    for (size_t i = 0; i < playground->bundled.gl_pathc; i++) {
        const char *path = playground->bundled.gl_pathv[i];
        char name[64];
        SDL_strlcpy(name, SDL_strrchr(path, '/') + 1, sizeof name);
        name[strcspn(name, ".")] = '\0';
        if (gui_menu_item(name, NULL, false)) {
            open_file(playground, path);
        }
    }
    gui_separator();
    gui_text(GUI_FAINT, "Or drop a scene, a mesh file, a map or a recording on the window.");
}

static void list_characters(struct playground *playground) {
    struct game *game = &playground->game;
    for (uint32_t i = 0; i < game->scene->object_count; i++) {
        if (game->scene->objects[i].character != NULL &&
            gui_menu_item(game->scene->objects[i].name, NULL, game->player == i + 1)) {
            timeline_choose_player(game, i + 1);
        }
    }
}

static void list_overlays(struct playground *playground) {
    for (const struct overlay *overlay = overlays; overlay->name != NULL; overlay++) {
        if (gui_menu_item(overlay->name, NULL, (playground->overlays & overlay->bit) != 0)) {
            playground->overlays ^= overlay->bit;
        }
    }
}

static void list_controls(struct playground *playground) {
    (void)playground;
    for (const struct binding *binding = bindings; binding < bindings + ACTIONS; binding++) {
        const char *button = SDL_GameControllerGetStringForButton(binding->button);
        gui_text(GUI_PLAIN, binding->meaning);
        gui_same_line(130);
        gui_text(GUI_NOTICE, SDL_GetScancodeName(binding->keys[0]));
        gui_same_line(220);
        gui_text(GUI_FAINT, button != NULL ? button : "");
    }
    gui_separator();
    gui_text(GUI_FAINT, "Look: click the scene, hold the right button,\nor tilt the right stick. The wheel zooms.\n"
                        "The free camera flies by the same keys:\nit climbs to rise and runs to hurry.");
}

void show_menus(struct playground *playground) {
    static const struct {
        const char *label;
        void (*list)(struct playground *playground);
    } menus[] = {
        {"Scenes", list_scenes}, {"Player", list_characters}, {"Overlays", list_overlays}, {"Controls", list_controls}};
    if (!gui_begin_menu_bar()) {
        return;
    }
    for (size_t i = 0; i < SDL_arraysize(menus); i++) {
        if (gui_begin_menu(menus[i].label)) {
            menus[i].list(playground);
            gui_end_menu();
        }
    }
    const char *slash = SDL_strrchr(playground->game.scene->path, '/');
    gui_text(GUI_FAINT, slash != NULL ? slash + 1 : playground->game.scene->path);
    gui_end_menu_bar();
}
