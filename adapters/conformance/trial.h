// One check under way, and what the checks have in common.
#ifndef AMB_ADAPTERS_CONFORMANCE_TRIAL_H
#define AMB_ADAPTERS_CONFORMANCE_TRIAL_H

#include <amble/conformance.h>
#include <amble/mover.h>

#include <math.h>
#include <stdio.h>

#define DT (1.0f / 60)
#define CLOSE 0.002 // Metres.

struct trial;

struct check {
    const char *name;
    void (*run)(struct trial *trial);
    bool needs_parts, needs_characters;
};

// Those of bodies with several parts, and of the dynamic mover. The last has no name.
extern const struct check amb_body_checks[];

struct trial {
    const amble_test_engine *engine;
    const amble_source *source;
    amble_world *world;
    amble_character *character;
    amble_check_result result;
    char why[320];
};

static inline void expect(struct trial *trial, const char *what, double value, double wanted, double tolerance) {
    if (trial->result == AMBLE_CHECK_PASSED && !(fabs(value - wanted) <= tolerance)) {
        trial->result = AMBLE_CHECK_FAILED;
        (void)snprintf(trial->why, sizeof trial->why, "%s is %.4f, not %.4f", what, value, wanted);
    }
}

static inline void expect_ok(struct trial *trial, amble_status status, const amble_error *error) {
    if (trial->result == AMBLE_CHECK_PASSED && status != AMBLE_OK) {
        trial->result = AMBLE_CHECK_FAILED;
        (void)snprintf(trial->why, sizeof trial->why, "%s", error->message);
    }
}

static inline bool add(struct trial *trial, amble_specimen specimen) {
    amble_quat *q = &specimen.pose.rotation;
    q->w = q->x == 0 && q->y == 0 && q->z == 0 ? 1 : q->w;
    if (trial->result == AMBLE_CHECK_PASSED && !trial->engine->add(trial->engine->user, &specimen)) {
        trial->result = AMBLE_CHECK_SKIPPED;
        (void)snprintf(trial->why, sizeof trial->why, "the engine has no such body");
    }
    trial->engine->before(trial->engine->user, 0);
    return trial->result == AMBLE_CHECK_PASSED;
}

static inline bool add_floor(struct trial *trial) {
    return add(trial, (amble_specimen){.pose.position.y = -0.5, .half = {30, 0.5f, 30}});
}

static inline amble_hit ray(struct trial *trial, amble_point from, amble_vec3 way) {
    amble_query query = amble_default_query(from);
    amble_hit hit = {0};
    amble_error error;
    expect_ok(trial, amble_cast_ray(trial->world, &query, way, &hit, &error), &error);
    return hit;
}

static inline double height_at(struct trial *trial, double x) {
    return 10 - 20 * (double)ray(trial, (amble_point){x, 10, 0}, (amble_vec3){0, -20, 0}).fraction;
}

static inline amble_view play(struct trial *trial, amble_point start, float move, int ticks) {
    amble_error error;
    amble_character_desc desc = amble_default_character();
    desc.kind = trial->engine->flat ? AMBLE_KIND_2D : AMBLE_KIND_3D;
    desc.speed = 2;
    trial->character =
        trial->character != NULL ? trial->character : amble_character_create(trial->world, &desc, start, &error);
    if (trial->character == NULL) {
        expect_ok(trial, error.status, &error);
        return (amble_view){0};
    }
    amble_intent intent = amble_default_intent();
    intent.move.x = move;
    amble_character_steer(trial->character, &intent, NULL);
    for (int i = 0; i < ticks; i++) {
        trial->engine->before(trial->engine->user, DT);
        expect_ok(trial, amble_world_step(trial->world, DT, &error), &error);
        trial->engine->after(trial->engine->user, DT);
    }
    trial->engine->before(trial->engine->user, 0);
    return amble_character_view(trial->character);
}

#endif
