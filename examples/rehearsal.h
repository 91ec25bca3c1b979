// What the examples of moves share: a little vector arithmetic, a stage that travels at 12 m/s, and a player that goes
// back to every tick and plays on from there, as a client of a networked game would.
#ifndef REHEARSAL_H
#define REHEARSAL_H

#include <amble/amble.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static inline amble_vec3 scaled(amble_vec3 a, float s) {
    return (amble_vec3){a.x * s, a.y * s, a.z * s};
}

static inline amble_vec3 plus(amble_vec3 a, amble_vec3 b, float s) {
    return (amble_vec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static inline float dot(amble_vec3 a, amble_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline amble_vec3 across(amble_vec3 a, amble_vec3 unit) {
    return plus(a, unit, -dot(a, unit));
}

// Of libm, only the square root gives the same bits everywhere.
static inline float length(amble_vec3 a) {
    return sqrtf(dot(a, a));
}

static inline amble_vec3 between(amble_point from, amble_point to) {
    return (amble_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

enum {
    STAGE_BOXES = 4,
    STAGE_TICKS = 240,
};

struct stage {
    amble_level *level;
    amble_world *world;
    uint64_t boxes[STAGE_BOXES];
    int box_count;
};

struct moment {
    amble_motion boxes[STAGE_BOXES];
    uint8_t hero[AMBLE_CHARACTER_BYTES];
    size_t bytes;
};

static inline struct stage stage_open(void) {
    struct stage stage = {amble_level_create(NULL, NULL), amble_world_create(NULL, NULL), {0}, 0};
    amble_world_add_source(stage.world, amble_level_source(stage.level), NULL);
    return stage;
}

static inline void stage_box(struct stage *stage, amble_point centre, amble_vec3 half) {
    amble_body_desc box = amble_default_body_desc();
    box.kind = AMBLE_BODY_KINEMATIC;
    box.velocity.x = 12;
    box.pose.position = centre;
    box.half = half;
    stage->boxes[stage->box_count++] = amble_level_add(stage->level, &box, NULL);
}

static inline void stage_save(const struct stage *stage, const amble_character *hero, struct moment *moment) {
    for (int i = 0; i < stage->box_count; i++) {
        amble_level_get_motion(stage->level, stage->boxes[i], &moment->boxes[i], NULL);
    }
    moment->bytes = amble_character_encode(hero, moment->hero);
}

static inline void stage_restore(const struct stage *stage, amble_character *hero, const struct moment *moment) {
    for (int i = 0; i < stage->box_count; i++) {
        amble_level_set_motion(stage->level, stage->boxes[i], &moment->boxes[i], NULL);
    }
    amble_character_decode(hero, moment->hero, moment->bytes, NULL);
}

// The player's intent on a tick.
typedef amble_intent stage_script(int tick);

static inline bool stage_step(const struct stage *stage, amble_character *hero, amble_intent intent) {
    amble_error error;
    bool good = amble_character_steer(hero, &intent, &error) == AMBLE_OK &&
                amble_level_step(stage->level, 1.0f / 60, &error) == AMBLE_OK &&
                amble_world_step(stage->world, 1.0f / 60, &error) == AMBLE_OK;
    if (!good) {
        puts(error.message);
    }
    return good;
}

// Plays the script from the origin, and closes the stage. Returns whether every rollback gave the same bits, and the
// hero ended on the ground past x = `goal` of the stage.
static inline bool rehearse(struct stage *stage, const amble_character_desc *desc, stage_script *script, double goal) {
    static struct moment moments[STAGE_TICKS + 1];
    amble_character *hero = amble_character_create(stage->world, desc, (amble_point){0, 0, 0}, NULL);
    bool same = true;
    stage_save(stage, hero, &moments[0]);
    for (int tick = 0; tick < STAGE_TICKS && same; tick++) {
        same = stage_step(stage, hero, script(tick));
        stage_save(stage, hero, &moments[tick + 1]);
    }
    for (amble_event event; amble_world_next_event(stage->world, &event);) {
        if (event.type != AMBLE_EVENT_FOOTFALL) {
            const char *name = event.type < AMBLE_EVENT_OWN ? amble_event_name(event.type) : "the game's own event";
            printf("tick %3d: %s, %.1f\n", (int)event.tick, name, (double)event.value);
        }
    }
    for (int from = 0; from < STAGE_TICKS && same; from++) {
        stage_restore(stage, hero, &moments[from]);
        for (int tick = from; tick < STAGE_TICKS && same; tick++) {
            struct moment now;
            same = stage_step(stage, hero, script(tick));
            stage_save(stage, hero, &now);
            same = same && now.bytes == moments[tick + 1].bytes && !memcmp(now.hero, moments[tick + 1].hero, now.bytes);
        }
    }
    amble_view view = amble_character_view(hero);
    double x = view.feet.x - (moments[STAGE_TICKS].boxes[0].pose.position.x - moments[0].boxes[0].pose.position.x);
    printf("it ends %.1f m along the stage, in the mode \"%s\"; the rollbacks %s\n", x, amble_mode_name(view.mode),
           same ? "agree" : "differ");
    amble_world_destroy(stage->world);
    amble_level_destroy(stage->level);
    return same && view.grounded && x > goal;
}

#endif
