// The panels' layout, the timeline, the plots and the event log.
#include "playground.h"

#include "gui.h"
#include "math/scalar.h"

#include <amble/units.h>

#define TOP 28
#define PLOT_TICKS 240
#define LOG_LINES 4

static void show_plots(const struct game *game) {
    float values[2][PLOT_TICKS];
    for (uint32_t i = 0; i < PLOT_TICKS; i++) {
        const struct sample *sample =
            &game->samples[game->sample_count + i > PLOT_TICKS ? game->sample_count + i - PLOT_TICKS : 0];
        // To the millimetre, so that rounding does not fill a plot that is flat.
        values[0][i] = roundf(1000 * sample->speed) / 1000;
        values[1][i] = roundf(1000 * sample->height) / 1000 + 0.0f;
    }
    for (int plot = 0; plot < 2; plot++) {
        char length[32];
        char caption[48];
        game_spell_length(game, values[plot][PLOT_TICKS - 1], length, sizeof length);
        SDL_snprintf(caption, sizeof caption, plot == 0 ? "speed %s/s" : "height %s", length);
        gui_text(GUI_FAINT, caption);
        gui_plot(NULL, values[plot], PLOT_TICKS, WATCH_WIDTH - 2 * MARGIN, 36);
    }
}

// Returns its bottom.
static float show_watch(const struct game *game) {
    amble_view view = amble_character_view(game_watched(game).character);
    const char *ground =
        amble_entity_get_view(game->simulation, amble_simulation_entity_of(game->simulation, view.ground)).name;
    char line[128];
    SDL_snprintf(line, sizeof line, "%s%s%s", amble_mode_name(view.mode), ground != NULL ? ": " : "",
                 ground != NULL ? ground : "");
    gui_begin_panel("watch", MARGIN, TOP, WATCH_WIDTH, 0);
    gui_text(GUI_PLAIN, line);
    show_plots(game);
    for (uint32_t age = 1; age <= LOG_LINES && age <= game->event_count; age++) {
        amble_event event = game->events[game->event_count - age];
        AMBLE_FROM_METRES(game->scene->units, &event);
        SDL_snprintf(line, sizeof line, "%5u %-16s %5.1f", (unsigned)event.tick, amble_event_name(event.type),
                     (double)event.value);
        gui_text(age == 1 ? GUI_PLAIN : GUI_FAINT, line);
    }
    return gui_end_panel();
}

static void show_transport(struct playground *playground) {
    struct game *game = &playground->game;
    if (gui_button(game->paused ? "Play ###play" : "Pause###play", true)) {
        game->paused = !game->paused;
    }
    gui_same_line(0);
    if (gui_button("Step", true)) {
        game->paused = true;
        timeline_step(game);
    }
    gui_same_line(0);
    if (gui_button("Stop", true)) {
        game->paused = true;
        game_restart(game);
    }
    gui_tooltip("Back to the start. While it is stopped, each edit is written to the file at once.");
    gui_same_line(0);
    gui_item_width(110);
    gui_slider("##pace", &game->pace, 0.05f, 1, "time x %.2f");
    gui_same_line(0);
    gui_item_width(-1);
    float tick = (float)game_tick(game);
    if (gui_slider("##tick", &tick, 0, (float)game->end, "tick %.0f")) {
        game->paused = true;
        timeline_go_to(game, (uint64_t)tick);
    }
    if (game->fault.what[0] != '\0') {
        float end = max_f((float)game->end, 1);
        gui_mark((float)game->fault.from / end, (float)game->fault.to / end, GUI_BAD);
    }
}

static const char *hint(const struct playground *playground) {
    if (playground->flying) {
        return "Free camera: WASD flies, F goes back.";
    }
    if (playground->game.script != NULL) {
        return "Playing back: move to take over.";
    }
    return playground->picture.lens.flat > 0 ? "WASD, space; the wheel zooms; F pans."
                                             : "WASD, space; click to look; F flies.";
}

static void show_recordings(struct playground *playground) {
    struct game *game = &playground->game;
    gui_item_width(160);
    gui_input("##recording", "a recording's file", playground->recording_path, PATH_BYTES);
    gui_same_line(0);
    if (gui_button("Save", true)) {
        timeline_save(game, playground->recording_path);
    }
    gui_same_line(0);
    if (gui_button("Load", true)) {
        open_inputs(playground, playground->recording_path);
    }
    gui_same_line(0);
    if (gui_button("Demo", game->scene->inputs.command_count > 0)) {
        timeline_play_script(game, NULL);
    }
    gui_same_line(0);
    if (game->fault.what[0] == '\0') {
        gui_text(GUI_FAINT, hint(playground));
        return;
    }
    if (gui_button("Fault", true)) {
        timeline_go_to_fault(game);
    }
    gui_same_line(0);
    gui_text(GUI_BAD, game->fault.what);
}

void show_panels(struct playground *playground) {
    struct game *game = &playground->game;
    SDL_FPoint size = playground->size;
    float beside = max_f(size.x - INSPECTOR_WIDTH - 3 * MARGIN, 1);
    show_menus(playground);
    gui_begin_panel("timeline", MARGIN, size.y - TIMELINE_HEIGHT - MARGIN, beside, TIMELINE_HEIGHT);
    show_transport(playground);
    show_recordings(playground);
    gui_end_panel();
    if (game_player(game).character != NULL && game->sample_count > 0) {
        float y = show_watch(game) + MARGIN;
        if (playground->picture.lens.flat > 0 && playground->legend.count > 0) {
            gui_begin_panel("legend", MARGIN, y, WATCH_WIDTH, 0);
            show_flat_legend(playground);
            y = gui_end_panel() + MARGIN;
        }
        if ((playground->overlays & DRAW_REACH) != 0 && game->chart != NULL) {
            gui_begin_panel("reach", MARGIN, y, WATCH_WIDTH, 0);
            show_reach_legend(playground);
            gui_end_panel();
        }
        show_inspector(playground, size.x - INSPECTOR_WIDTH - MARGIN, TOP, INSPECTOR_WIDTH, size.y - TOP - MARGIN);
    }
    if (game->message[0] != '\0') {
        gui_begin_panel("message", MARGIN, size.y - TIMELINE_HEIGHT - 2 * MARGIN - 44, beside, 44);
        if (gui_button("OK", true)) {
            game->message[0] = '\0';
        }
        gui_same_line(0);
        gui_paragraph(game->message_is_bad ? GUI_BAD : GUI_PLAIN, game->message);
        gui_end_panel();
    }
}
