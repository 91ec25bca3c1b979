// A playground's game, played and tuned as its window would.
#ifndef AMB_TESTS_PLAYGROUND_DESIGNER_H
#define AMB_TESTS_PLAYGROUND_DESIGNER_H

#include "playground/game.h"
#include "support/stage.h"

static inline void open_text(struct game *game, struct folder *folder, const char *text) {
    *game = (struct game){.options = amble_default_scene_options(), .pace = 1};
    assert_true(game_open(game, folder_write(folder, "scene.toml", text)));
}

static inline uint64_t walk(struct game *game, float move, int ticks) {
    amble_intent intent = amble_default_intent();
    intent.move.x = move;
    for (int i = 0; i < ticks; i++) {
        timeline_steer(game, &intent);
        assert_true(timeline_step(game));
    }
    return amble_simulation_get_view(game->simulation).fingerprint;
}

static inline bool edit(struct game *game, const char *key, float value) {
    struct scene_setting setting = {amble_character_field_named(key), {0}};
    memcpy(setting.bits, &value, sizeof value);
    bool taken = tuning_edit(game, &setting, 1);
    tuning_finish_edit(game);
    return taken;
}

#endif
