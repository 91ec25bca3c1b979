// What the playground plays: a scene's simulation, its timeline, and the edits to its characters. It has no window.
#ifndef AMB_PLAYGROUND_GAME_H
#define AMB_PLAYGROUND_GAME_H

#include "base/error.h"
#include "chart.h"
#include "jump.h"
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

// What a recording from the soak ends in.
struct fault {
    char what[160];     // Empty if there is none.
    char character[80]; // Whom it befell.
    uint64_t from, to;  // Ticks.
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
    bool strayed;               // From the recording that is playing.
    struct fault fault;
    struct mark *marks; // Every few seconds up to now, where the engine can be saved.
    uint32_t mark_count, mark_capacity;
    struct sample *samples; // One for each tick up to now.
    uint32_t sample_count, sample_capacity;
    amble_event *events;
    uint32_t event_count, event_capacity;

    amble_editor *editor;        // NULL for a bare level.
    amble_character_desc *tuned; // By object: as the file has it, with the pending edits.
    bool held_back;              // The pending edits, if any, wait for Keep.

    struct chart *chart; // NULL until it is asked for.

    char message[400]; // The last thing that the user should know.
    bool message_is_bad;
};

// Toward the viewer, for a 2D character; or zero.
static inline amble_vec3 side_of(const amble_character_desc *desc) {
    if (desc->kind != AMBLE_KIND_2D) {
        return (amble_vec3){0, 0, 0};
    }
    return desc->plane == AMBLE_PLANE_XY ? (amble_vec3){0, 0, 1} : (amble_vec3){-1, 0, 0};
}

static inline uint64_t game_tick(const struct game *game) {
    return amble_simulation_get_view(game->simulation).tick;
}

static inline amble_entity_view game_player(const struct game *game) {
    return amble_entity_get_view(game->simulation, game->player);
}

// Whom the camera, the overlays and the plots follow: the player, unless a fault befell another.
static inline amble_entity_view game_watched(const struct game *game) {
    amble_entity victim =
        game->fault.what[0] != '\0' ? amble_simulation_find(game->simulation, game->fault.character) : 0;
    amble_entity_view view = amble_entity_get_view(game->simulation, victim);
    return view.character != NULL ? view : game_player(game);
}

static inline bool game_is_at_fault(const struct game *game) {
    return game->fault.what[0] != '\0' && game_tick(game) >= game->fault.from && game_tick(game) <= game->fault.to;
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
void game_chart(struct game *game, bool wait);         // On each frame for which the chart is wanted.
void game_close(struct game *game);
const char *game_unit(const struct game *game); // Of the scene's lengths: "m", "px" and the like.
void game_spell_length(const struct game *game, float metres, char *text, size_t capacity);

// save_scene.c, for a bare level.
void game_name_scene(const struct game *game, char *path, size_t capacity);
bool game_save_as_scene(struct game *game, const char *path); // With the edits, and opens that. It replaces no file.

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
bool timeline_play_route(struct game *game);                    // To the place that was picked on the chart.
bool timeline_go_to_fault(struct game *game);                   // Pauses where it began, if there is one.
bool timeline_save(struct game *game, const char *path);

// tuning.c. What is shown and edited is in the scene's units.
amble_character_desc tuning_in_units(const struct game *game, amble_character_desc desc);
amble_character_desc tuning_shown(const struct game *game);   // What Keep would leave in the file.
amble_character_desc tuning_running(const struct game *game); // What is playing, which a script may have changed.
float tuning_gravity(const struct game *game);                // The world's, where the player starts.
uint32_t tuning_pending(const struct game *game);
bool tuning_is_pending(const struct game *game, const char *key);
bool tuning_edit(struct game *game, const struct scene_setting *settings, uint32_t count); // All of them, or none.
bool tuning_edit_jump(struct game *game, struct jump jump);
bool tuning_edit_name(struct game *game, const char *key, const char *name); // "preset" or "layer".
void tuning_finish_edit(struct game *game);
void tuning_apply(struct game *game); // To characters that have gone back to before their edits.
bool tuning_keep(struct game *game);
bool tuning_undo(struct game *game);
bool tuning_discard(struct game *game);

// as_c.c
void tuning_as_c(const amble_character_desc *desc, struct text *code);

#endif
