// A row for each key of the player's [object.character], and the buttons that keep the edits.
#include "playground.h"

#include "gui.h"
#include "math/scalar.h"

#define VALUE_COLUMN 135
#define VALUE_WIDTH 105

static bool begin_row(const struct playground *playground, const char *key, const char *help) {
    const struct game *game = &playground->game;
    if (SDL_strstr(key, playground->filter) == NULL) {
        return false;
    }
    bool pending = game->editor != NULL && amble_editor_is_pending(game->editor, game_player(game).name, key);
    gui_push_id(key);
    gui_text(pending ? GUI_NOTICE : GUI_PLAIN, key);
    gui_tooltip(help);
    gui_same_line(VALUE_COLUMN);
    gui_item_width(VALUE_WIDTH);
    return true;
}

static void end_row(const char *note) {
    gui_same_line(0);
    gui_text(GUI_FAINT, note);
    gui_pop_id();
}

static bool edit_numbers(struct scene_setting *setting) {
    const amble_field *field = setting->field;
    bool whole = field->type == AMBLE_FIELD_COUNT;
    int count = field->type == AMBLE_FIELD_PAIR ? 2 : 1;
    float values[2] = {whole ? (float)setting->bits[0] : amb_setting_number(*setting, 0),
                       amb_setting_number(*setting, 1)};
    const char *format = amb_setting_is_none(*setting) ? "none" : "%.4g";
    if (!gui_numbers(values, count, whole ? 0.1f : max_f(0.002f, 0.005f * abs_f(values[0])), whole ? "%.0f" : format)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        float value = clamp_f(values[i], field->min, field->max);
        setting->bits[i] = whole ? (uint32_t)value : bits_f(value);
    }
    return true;
}

static void show_field(struct playground *playground, const amble_field *field) {
    struct game *game = &playground->game;
    amble_character_desc desc = tuning_shown(game);
    struct scene_setting setting = amb_setting_of(&desc, field);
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
        changed = edit_numbers(&setting);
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
    end_row((field->flags & AMBLE_FIELD_FOR_LIFE) != 0 ? "not live" : field->unit);
    if ((!changed || tuning_edit(game, setting)) && ended) {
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
        if (words[1][i] != NULL && tuning_shown(game).layers.membership == 1U << i) {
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
        end_row("not live");
        if (chosen && tuning_edit_name(game, key, words[row][index])) {
            tuning_finish_edit(game);
            return;
        }
    }
}

static void copy_as_c(struct game *game) {
    amble_character_desc desc = tuning_shown(game);
    struct text code = {0};
    tuning_as_c(&desc, &code);
    bool copied = !code.exhausted && SDL_SetClipboardText(code.bytes) == 0;
    game_say(game, copied ? "The description is on the clipboard." : "The clipboard could not be written.");
    amb_text_release(&code);
}

static void show_buttons(struct game *game) {
    uint32_t pending = game->editor != NULL ? amble_editor_pending(game->editor) : 0;
    if (gui_button("Keep", pending > 0)) {
        tuning_keep(game);
    }
    gui_same_line(0);
    if (gui_button("Undo", game->editor != NULL && amble_editor_steps(game->editor) > 0)) {
        tuning_undo(game);
    }
    gui_same_line(0);
    if (gui_button("Discard", pending > 0 || game->editor == NULL)) {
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
}

void show_inspector(struct playground *playground, float x, float y, float width, float height) {
    gui_begin_panel("inspector", x, y, width, height);
    show_buttons(&playground->game);
    gui_item_width(-1);
    gui_input("##filter", "find a key", playground->filter, sizeof playground->filter);
    gui_begin_scrolling("keys");
    if (playground->game.editor != NULL) {
        show_names(playground);
    }
    const amble_field *field;
    for (uint32_t i = 0; game_player(&playground->game).character != NULL && (field = amble_character_field(i)) != NULL;
         i++) {
        if (begin_row(playground, field->name, field->help)) {
            show_field(playground, field);
        }
    }
    gui_end_scrolling();
    gui_end_panel();
}
