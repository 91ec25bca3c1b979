// A row for each key of the player's [object.character], in groups, and the buttons that keep the edits.
#include "playground.h"

#include "character/fields.h"
#include "gui.h"
#include "math/scalar.h"

#define VALUE_COLUMN 135
#define VALUE_WIDTH 105
#define FIRST_GROUP "Jumping"
#define NAMES_GROUP "Body" // Has the preset and the layer too.

static bool begin_row(const struct playground *playground, const char *key, const char *help) {
    if (SDL_strstr(key, playground->filter) == NULL) {
        return false;
    }
    gui_push_id(key);
    gui_align_with_frames();
    gui_text(tuning_is_pending(&playground->game, key) ? GUI_NOTICE : GUI_PLAIN, key);
    gui_tooltip(help);
    gui_same_line(VALUE_COLUMN);
    gui_item_width(VALUE_WIDTH);
    return true;
}

static void end_row(uint32_t colour, const char *note) {
    gui_same_line(0);
    gui_text(colour, note);
    gui_pop_id();
}

static float drag_step(float value) {
    return max_f(0.002f, 0.005f * abs_f(value));
}

static bool edit_numbers(struct scene_setting *setting, float scale) {
    const amble_field *field = setting->field;
    bool whole = field->type == AMBLE_FIELD_COUNT;
    int count = field->type == AMBLE_FIELD_PAIR ? 2 : 1;
    float values[2] = {whole ? (float)setting->bits[0] : amb_setting_number(*setting, 0),
                       amb_setting_number(*setting, 1)};
    const char *format = amb_setting_is_none(*setting) ? "none" : "%.5g";
    if (!gui_numbers(values, count, whole ? 0.1f : scale * drag_step(values[0] / scale), whole ? "%.0f" : format)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        float value = clamp_f(values[i], scale * field->min, scale * field->max);
        setting->bits[i] = whole ? (uint32_t)value : bits_f(value);
    }
    return true;
}

// Its unit; or, where the row is not what is playing, what is.
static void end_field_row(const struct game *game, struct scene_setting shown, struct scene_setting running) {
    const amble_field *field = shown.field;
    struct text note = {0};
    if (!settings_equal(shown, running)) {
        amb_text_put(&note, "now ");
        amb_setting_spell(&note, running);
    } else if ((field->flags & AMBLE_FIELD_FOR_LIFE) != 0) {
        amb_text_put(&note, "not live");
    } else {
        bool length = amb_field_has_length(field);
        amb_text_print(&note, "%s%s", length ? game_unit(game) : "", field->unit + length);
    }
    end_row(settings_equal(shown, running) ? GUI_FAINT : GUI_BAD, note.bytes != NULL ? note.bytes : "");
    amb_text_release(&note);
}

static void show_field(struct game *game, struct scene_setting setting, struct scene_setting running) {
    const amble_field *field = setting.field;
    const struct scene_setting shown = setting;
    bool changed;
    bool ended;
    if (field->type == AMBLE_FIELD_WORD) {
        int index = (int)setting.bits[0];
        changed = ended = gui_choice(&index, field->words, field->words[index]);
        setting.bits[0] = (uint32_t)index;
    } else if (field->type == AMBLE_FIELD_BOOL) {
        bool flag = setting.bits[0] != 0;
        changed = ended = gui_checkbox("", &flag);
        setting.bits[0] = flag;
    } else {
        changed = edit_numbers(&setting, amb_field_has_length(field) ? game->scene->units.per_metre : 1);
        ended = gui_edit_ended();
    }
    if ((field->flags & AMBLE_FIELD_OPTIONAL) != 0 && !amb_setting_is_none(setting)) {
        gui_same_line(0);
        if (gui_button("x", true)) {
            setting.bits[0] = bits_f(AMBLE_NONE);
            changed = ended = true;
        }
        gui_tooltip("Leave it out");
    }
    end_field_row(game, shown, running);
    if ((!changed || tuning_edit(game, &setting, 1)) && ended) {
        tuning_finish_edit(game);
    }
}

// These two are resolved when the file is read, so they are the file's keys and not the description's.
static void show_names(struct playground *playground) {
    struct game *game = &playground->game;
    const char *words[2][SCENE_MAX_LAYERS + 1] = {{NULL}, {NULL}};
    const char *shown[2] = {"choose", "none"};
    for (uint32_t i = 0; i < SCENE_MAX_LAYERS; i++) {
        words[0][i] = amble_preset_name(i);
        words[1][i] = i < game->scene->layer_count ? game->scene->layers[i].name : NULL;
        if (words[1][i] != NULL && game->tuned[game->player - 1].layers.membership == 1U << i) {
            shown[1] = words[1][i];
        }
    }
    for (int row = 0; row < 2; row++) {
        const char *key = row == 0 ? "preset" : "layer";
        if (!begin_row(playground, key,
                       row == 0 ? "defaults that the other keys override" : "one of the scene's [layers]")) {
            continue;
        }
        int index = -1;
        bool chosen = gui_choice(&index, words[row], shown[row]);
        end_row(GUI_FAINT, "not live");
        if (chosen && tuning_edit_name(game, key, words[row][index])) {
            tuning_finish_edit(game);
            return;
        }
    }
}

static void show_jump(struct playground *playground) {
    struct game *game = &playground->game;
    const amble_character_desc desc = tuning_shown(game);
    struct jump jump = jump_of(&desc, tuning_gravity(game));
    const struct {
        const char *name, *help, *unit;
        float *value;
    } rows[] = {
        {"jump height", "of a full jump; sets jump_speed and gravity_scale", game_unit(game), &jump.height},
        {"time to rise", "to the top; sets jump_speed, gravity_scale and fall_gravity", "s", &jump.rise},
        {"time to fall", "from the top to where it took off; sets fall_gravity", "s", &jump.fall},
    };
    for (size_t i = 0; i < SDL_arraysize(rows) && jump.height > 0; i++) {
        if (!begin_row(playground, rows[i].name, rows[i].help)) {
            continue;
        }
        bool changed = gui_numbers(rows[i].value, 1, drag_step(*rows[i].value), "%.3g");
        bool ended = gui_edit_ended();
        end_row(GUI_FAINT, rows[i].unit);
        if ((!changed || tuning_edit_jump(game, jump)) && ended) {
            tuning_finish_edit(game);
        }
    }
}

static void show_feat(const struct playground *playground, const char *name, float metres, float tile,
                      const char *help) {
    if (!begin_row(playground, name, help)) {
        return;
    }
    char text[48] = "no answer";
    if (metres != AMBLE_NONE) {
        game_spell_length(&playground->game, metres, text, sizeof text);
    }
    gui_text(playground->gym.current ? GUI_GOOD : GUI_FAINT, text);
    text[0] = '\0';
    if (metres != AMBLE_NONE && tile > 0) {
        SDL_snprintf(text, sizeof text, "%.1f tiles", (double)(metres / tile));
    }
    end_row(GUI_FAINT, text);
}

static void show_feats(const struct playground *playground) {
    const struct feats *feats = &playground->gym.feats;
    const amble_grid *grid = amble_scene_grid(playground->game.scene, 0);
    const amble_grid tile = grid != NULL ? *grid : (amble_grid){0};
    show_feat(playground, "tallest ledge", feats->ledge, tile.height,
              "that the controller got onto in trials: with its air jumps and mantle, but no wall jump");
    show_feat(playground, "widest gap", feats->gap, tile.width,
              "that the controller got over in trials: at full speed, with its coyote time, air jumps and mantle");
    if (feats->walking_gap != feats->gap) {
        show_feat(playground, "gap with no run", feats->walking_gap, tile.width, "the same, without run held");
    }
}

// A search shows its rows with no headings.
static void show_group(struct playground *playground, const char *group) {
    struct game *game = &playground->game;
    bool first = SDL_strcmp(group, FIRST_GROUP) == 0;
    bool pending = false;
    const amble_field *field;
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        pending = pending || (SDL_strcmp(field->group, group) == 0 && tuning_is_pending(game, field->name));
    }
    if (playground->filter[0] == '\0' && !gui_heading(group, pending ? GUI_NOTICE : GUI_PLAIN, first)) {
        return;
    }
    if (first) {
        show_jump(playground);
        show_feats(playground);
    } else if (SDL_strcmp(group, NAMES_GROUP) == 0 && game->editor != NULL) {
        show_names(playground);
    }
    const amble_character_desc shown = tuning_shown(game);
    const amble_character_desc running = tuning_running(game);
    for (uint32_t i = 0; (field = amble_character_field(i)) != NULL; i++) {
        if (SDL_strcmp(field->group, group) == 0 && begin_row(playground, field->name, field->help)) {
            show_field(game, amb_setting_of(&shown, field), amb_setting_of(&running, field));
        }
    }
}

static void copy_as_c(struct game *game) {
    struct text code = {0};
    amb_text_put(&code, game->scene->units.per_metre != 1 ? "// In metres.\n" : "");
    tuning_as_c(&game->tuned[game->player - 1], &code);
    bool copied = !code.exhausted && SDL_SetClipboardText(code.bytes) == 0;
    game_say(game, copied ? "The description is on the clipboard." : "The clipboard could not be written.");
    amb_text_release(&code);
}

static void show_buttons(struct playground *playground) {
    struct game *game = &playground->game;
    uint32_t pending = tuning_pending(game);
    if (gui_button("Keep", game->editor != NULL && pending > 0)) {
        tuning_keep(game);
    }
    gui_same_line(0);
    if (gui_button("Undo", game->editor != NULL && amble_editor_steps(game->editor) > 0)) {
        tuning_undo(game);
    }
    gui_same_line(0);
    if (gui_button("Discard", pending > 0)) {
        tuning_discard(game);
    }
    gui_same_line(0);
    if (gui_button("Copy as C", true)) {
        copy_as_c(game);
    }
    char note[32];
    SDL_snprintf(note, sizeof note, "%u pending", (unsigned)pending);
    gui_same_line(0);
    gui_text(GUI_NOTICE, pending > 0 ? note : "");
    if (game->editor == NULL) {
        if (gui_button("Save as scene", true)) {
            game_save_as_scene(game, playground->scene_path);
        }
        gui_tooltip("A level by itself has nowhere to keep edits. This writes a scene that has the level and them.");
        gui_same_line(0);
        gui_item_width(-1);
        gui_input("##scene", "the scene's file", playground->scene_path, PATH_BYTES);
    }
}

void show_inspector(struct playground *playground, float x, float y, float width, float height) {
    gui_begin_panel("inspector", x, y, width, height);
    show_buttons(playground);
    gui_item_width(-1);
    gui_input("##filter", "find a key", playground->filter, sizeof playground->filter);
    gui_begin_scrolling("keys");
    show_group(playground, FIRST_GROUP);
    const amble_field *field;
    for (uint32_t i = 0; playground->game.player != 0 && (field = amble_character_field(i)) != NULL; i++) {
        bool begins = i == 0 || SDL_strcmp(field->group, amble_character_field(i - 1)->group) != 0;
        if (begins && SDL_strcmp(field->group, FIRST_GROUP) != 0) {
            show_group(playground, field->group);
        }
    }
    gui_end_scrolling();
    gui_end_panel();
}
