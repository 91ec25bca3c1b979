// What the playground plays: a scene's simulation, its timeline, and the edits to its characters. It has no window.
#ifndef AMB_PLAYGROUND_GAME_H
#define AMB_PLAYGROUND_GAME_H

#include "base/error.h"
#include "scene/scene.h"
#include "scene/settings.h"

#include <amble/editor.h>
#include <amble/simulation.h>

// The player on one tick.
struct sample {
    amble_point feet;
    float speed, height;
};

struct mark {
    amble_snapshot *snapshot;
    uint64_t tick;
};

struct game {
    amble_scene_options options;
    const char *engine; // Or NULL.
    amble_scene *scene;
    uint32_t loads; // Counts the times that `scene` has been replaced.
    amble_simulation *simulation;
    amble_entity player; // 0 if the scene has no character.
    bool paused;
    float pace; // Of time.

    // The timeline. A script plays until the player takes over; going back makes the run so far the script.
    const amble_inputs *script; // NULL while the player is in control.
    amble_inputs *take;         // A script that is not the scene's own.
    struct amble_inputs others; // The scene's inputs, without the player's.
    uint64_t end;               // The latest tick that can be gone to.
    bool in_take;               // `take` holds all up to `end`.
    struct mark *marks;         // Every few seconds up to now, where the engine can be saved.
    uint32_t mark_count, mark_capacity;
    struct sample *samples; // One for each tick up to now.
    uint32_t sample_count, sample_capacity;
    amble_event *events;
    uint32_t event_count, event_capacity;

    amble_editor *editor;        // NULL for a bare mesh file.
    amble_character_desc *tuned; // By object: as the file has it, with the pending edits.

    char message[400]; // The last thing that the user should know.
    bool message_is_bad;
};

static inline uint64_t game_tick(const struct game *game) {
    return amble_simulation_get_view(game->simulation).tick;
}

static inline amble_entity_view game_player(const struct game *game) {
    return amble_entity_get_view(game->simulation, game->player);
}

static inline bool game_is_stopped(const struct game *game) {
    return game->paused && game_tick(game) == 0;
}

// game.c. A call that returns false has left the reason in `message`, and the game as it was.
void game_say(struct game *game, const char *format, ...) AMB_PRINTF(2, 3);
bool game_complain(struct game *game, const amble_error *error);
bool game_open(struct game *game, const char *path);
bool game_take(struct game *game, amble_scene *scene); // The scene is the game's, even if this fails.
bool game_restart(struct game *game);                  // From the file as it now is, with the pending edits.
void game_close(struct game *game);

// timeline.c
bool timeline_begin(struct game *game, amble_error *error);
void timeline_release(struct game *game);
void timeline_choose_player(struct game *game, amble_entity player);
void timeline_steer(struct game *game, const amble_intent *intent); // Any move or button takes over from a script.
void timeline_take_over(struct game *game);
void timeline_branch(struct game *game); // Something new has happened, so what lay ahead is gone.
bool timeline_step(struct game *game);
bool timeline_advance(struct game *game, double seconds);
bool timeline_go_to(struct game *game, uint64_t tick);
bool timeline_play_script(struct game *game, const char *path); // From the start. NULL is the scene's own.
bool timeline_save(struct game *game, const char *path);

// tuning.c
amble_character_desc tuning_shown(const struct game *game);
bool tuning_edit(struct game *game, struct scene_setting setting);
bool tuning_edit_name(struct game *game, const char *key, const char *name); // "preset" or "layer".
void tuning_finish_edit(struct game *game);
void tuning_apply(struct game *game); // To characters that have gone back to before their edits.
bool tuning_keep(struct game *game);
bool tuning_undo(struct game *game);
bool tuning_discard(struct game *game);
void tuning_as_c(const amble_character_desc *desc, struct text *code);

#endif
