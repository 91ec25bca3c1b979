// Playing, going back, and playing on from there.
#include "game.h"

#include "base/memory.h"
#include "math/wide.h"

#include <stdio.h>
#include <stdlib.h>

#define MARK_TICKS 256

static const amble_allocator heap = {0};

static void note_sample(struct game *game) {
    uint32_t tick = (uint32_t)game_tick(game);
    struct sample *samples = amb_grow(&heap, game->samples, &game->sample_capacity, tick + 1, sizeof *samples);
    game->samples = samples != NULL ? samples : game->samples;
    if (samples == NULL || tick > game->sample_count) {
        return;
    }
    const amble_character *character = game_watched(game).character;
    amble_view view = character != NULL ? amble_character_view(character) : (amble_view){0};
    samples[tick] = (struct sample){view.feet, v3_length(v3_across(view.velocity, view.up)),
                                    (float)w3_dot(view.feet, w3_of(view.up))};
    game->sample_count = tick + 1;
}

static void note_events(struct game *game) {
    for (amble_event event; amble_simulation_next_event(game->simulation, &event);) {
        amble_event *events = amb_grow(&heap, game->events, &game->event_capacity, game->event_count + 1, sizeof event);
        game->events = events != NULL ? events : game->events;
        if (events != NULL && event.tag == game_watched(game).entity && event.type != AMBLE_EVENT_FOOTFALL) {
            event.tick = game_tick(game);
            events[game->event_count++] = event;
        }
    }
}

static void leave_mark(struct game *game) {
    if (game->mark_count > 0 ? game_tick(game) < game->marks[game->mark_count - 1].tick + MARK_TICKS
                             : game_tick(game) > 0) {
        return;
    }
    struct mark *marks = amb_grow(&heap, game->marks, &game->mark_capacity, game->mark_count + 1, sizeof *marks);
    game->marks = marks != NULL ? marks : game->marks;
    amble_snapshot *snapshot = marks != NULL ? amble_snapshot_create(NULL, NULL) : NULL;
    if (snapshot != NULL && amble_simulation_save(game->simulation, snapshot, NULL) == AMBLE_OK) {
        marks[game->mark_count++] = (struct mark){snapshot, game_tick(game)};
    } else {
        amble_snapshot_destroy(snapshot);
    }
}

static void forget_marks_from(struct game *game, uint64_t tick) {
    while (game->mark_count > 0 && game->marks[game->mark_count - 1].tick >= tick) {
        amble_snapshot_destroy(game->marks[--game->mark_count].snapshot);
    }
}

static void use_script(struct game *game, const amble_inputs *script) {
    game->script = script;
    amble_simulation_set_inputs(game->simulation, script != NULL ? script : &game->others);
}

static void compare_with_recording(struct game *game) {
    const struct scene_recording *recording = game->script != NULL && game->in_take ? game->script->recording : NULL;
    amble_simulation_view view = amble_simulation_get_view(game->simulation);
    if (recording != NULL && !game->strayed && view.tick <= recording->ticks &&
        recording->fingerprints[view.tick] != view.fingerprint) {
        game_say(game,
                 "From tick %llu this differs from the recording, which was made with another scene, other flags "
                 "or another release.",
                 (unsigned long long)view.tick);
        game->strayed = game->message_is_bad = true;
    }
}

static void after_tick(void *user, amble_simulation *simulation) {
    (void)simulation;
    struct game *game = user;
    if (game_tick(game) > game->end) {
        timeline_branch(game);
    }
    if (game->script != NULL && game->script->recording != NULL && game_tick(game) > game->script->recording->ticks) {
        timeline_take_over(game);
    }
    compare_with_recording(game);
    note_sample(game);
    note_events(game);
}

static bool rebuild(struct game *game, const char *engine, amble_error *error) {
    amble_simulation_desc desc = amble_default_simulation();
    desc.engine = engine;
    desc.record = true;
    desc.report = game->simulation == NULL ? game->options.report : NULL;
    desc.after_tick = after_tick;
    desc.after_tick_user = game;
    amble_simulation *simulation = amble_simulation_create(game->scene, &desc, error);
    if (simulation == NULL) {
        return false;
    }
    amble_simulation_destroy(game->simulation);
    game->simulation = simulation;
    forget_marks_from(game, 0);
    game->event_count = 0;
    leave_mark(game);
    note_sample(game);
    return true;
}

bool timeline_begin(struct game *game, amble_error *error) {
    timeline_choose_player(game, game->scene->character_count > 0 ? game->scene->first_character + 1 : 0);
    if (!rebuild(game, game->engine, error)) {
        return false;
    }
    use_script(game, NULL);
    return true;
}

void timeline_release(struct game *game) {
    forget_marks_from(game, 0);
    amble_simulation_destroy(game->simulation);
    amble_inputs_destroy(game->take);
    free(game->others.commands);
    free(game->marks);
    free(game->samples);
    free(game->events);
}

void timeline_choose_player(struct game *game, amble_entity player) {
    const amble_inputs *all = &game->scene->inputs;
    game->player = player;
    game->fault = (struct fault){0};
    free(game->others.commands);
    game->others =
        (struct amble_inputs){.path = all->path, .commands = calloc(all->command_count + 1, sizeof *all->commands)};
    for (uint32_t i = 0; game->others.commands != NULL && i < all->command_count; i++) {
        if (all->commands[i].object + 1 != player) {
            game->others.commands[game->others.command_count++] = all->commands[i];
        }
    }
}

void timeline_branch(struct game *game) {
    game->end = game_tick(game);
    game->in_take = false;
    game->fault = game->end < game->fault.to ? (struct fault){0} : game->fault;
}

void timeline_take_over(struct game *game) {
    if (game->script != NULL) {
        use_script(game, NULL);
        timeline_branch(game);
        tuning_apply(game);
    }
}

void timeline_steer(struct game *game, const amble_intent *intent) {
    if (!v3_is_zero(intent->move) || intent->jump || intent->crouch) {
        timeline_take_over(game);
    }
    if (game->script == NULL) {
        amble_entity_steer(game->simulation, game->player, intent, NULL);
    }
}

static bool finish_ticks(struct game *game, amble_status status, const amble_error *error) {
    leave_mark(game);
    game->paused = game->paused || status != AMBLE_OK;
    return status == AMBLE_OK || game_complain(game, error);
}

bool timeline_step(struct game *game) {
    amble_error error;
    return finish_ticks(game, amble_simulation_step(game->simulation, &error), &error);
}

bool timeline_advance(struct game *game, double seconds) {
    amble_error error;
    return finish_ticks(game, amble_simulation_advance(game->simulation, seconds, &error), &error);
}

static bool keep_run_as_take(struct game *game) {
    amble_error error;
    size_t length = 0;
    const char *text = amble_simulation_recording(game->simulation, &length, &error);
    amble_inputs *take =
        text != NULL ? amble_inputs_parse(game->scene, text, length, "the timeline", NULL, &error) : NULL;
    if (take == NULL) {
        return game_complain(game, &error);
    }
    use_script(game, take);
    amble_inputs_destroy(game->take);
    game->take = take;
    game->in_take = true;
    return true;
}

// To the last mark at or before a tick, or to the start.
static bool go_back(struct game *game, uint64_t tick) {
    forget_marks_from(game, tick + 1);
    amble_error error;
    bool restored =
        game->mark_count > 0 &&
        amble_simulation_restore(game->simulation, game->marks[game->mark_count - 1].snapshot, NULL) == AMBLE_OK;
    if (!restored && !rebuild(game, amble_simulation_get_view(game->simulation).engine, &error)) {
        return game_complain(game, &error);
    }
    while (game->event_count > 0 && game->events[game->event_count - 1].tick > game_tick(game)) {
        game->event_count--;
    }
    note_sample(game);
    return true;
}

bool timeline_go_to(struct game *game, uint64_t tick) {
    bool good = (game->in_take || keep_run_as_take(game)) && (tick >= game_tick(game) || go_back(game, tick));
    if (good) {
        use_script(game, game->take);
    }
    while (good && game_tick(game) < tick && game_tick(game) < game->end) {
        good = timeline_step(game);
    }
    return good;
}

static void note_fault(struct game *game, const struct scene_recording *recording) {
    game->fault = (struct fault){0};
    if (recording != NULL && recording->fault.what != NULL) {
        (void)snprintf(game->fault.what, sizeof game->fault.what, "%s", recording->fault.what);
        (void)snprintf(game->fault.character, sizeof game->fault.character, "%s", recording->fault.character);
        game->fault.from = recording->ticks - recording->fault.ticks;
        game->fault.to = recording->ticks;
    }
}

// It takes the inputs either way. NULL is the scene's own.
static bool play_take(struct game *game, amble_inputs *take) {
    amble_error error;
    const struct scene_recording *recording = take != NULL ? take->recording : NULL;
    if (!rebuild(game, game->engine == NULL && recording != NULL ? recording->engine : game->engine, &error)) {
        amble_inputs_destroy(take);
        return game_complain(game, &error);
    }
    use_script(game, take != NULL ? take : &game->scene->inputs);
    amble_inputs_destroy(game->take);
    game->take = take;
    game->in_take = recording != NULL;
    game->end = recording != NULL ? recording->ticks : 0;
    game->paused = game->strayed = false;
    note_fault(game, recording);
    // A recording plays as it was made, and other inputs with the edits.
    if (recording == NULL) {
        tuning_apply(game);
    }
    return true;
}

bool timeline_play_script(struct game *game, const char *path) {
    amble_error error;
    amble_inputs *take = path != NULL ? amble_inputs_load(game->scene, path, &game->options, &error) : NULL;
    return path == NULL || take != NULL ? play_take(game, take) : game_complain(game, &error);
}

bool timeline_play_route(struct game *game) {
    amble_error error;
    size_t length = 0;
    const char *text = chart_recording(game->chart, &length, &error);
    amble_inputs *take = text != NULL ? amble_inputs_parse(game->scene, text, length, "the route", NULL, &error) : NULL;
    if (take == NULL) {
        return game_complain(game, &error);
    }
    timeline_choose_player(game, game->scene->first_character + 1);
    return play_take(game, take);
}

bool timeline_go_to_fault(struct game *game) {
    if (game->fault.what[0] == '\0') {
        return true;
    }
    game->paused = true;
    return timeline_go_to(game, game->fault.from);
}

bool timeline_save(struct game *game, const char *path) {
    amble_error error;
    size_t length = 0;
    const char *text = amble_simulation_recording(game->simulation, &length, &error);
    if (text == NULL ||
        amb_text_save(&(struct text){.bytes = (char *)text, .length = (uint32_t)length}, path, &error) != AMBLE_OK) {
        return game_complain(game, &error);
    }
    game_say(game, "Saved %llu ticks as %s.", (unsigned long long)game_tick(game), path);
    return true;
}
