// Debug drawing.
#include "character/command.h"

#include "geometry/cache.h"
#include "math/trig.h"

#include <amble/draw.h>

#define DRAW_SEGMENTS 24

struct pen {
    amble_draw_line *line;
    void *user;
    uint32_t kind;
    amble_point origin;
};

static void draw_line(const struct pen *pen, vec3 from, vec3 to) {
    pen->line(pen->user, pen->kind, point_add(pen->origin, from), point_add(pen->origin, to));
}

// From the end of one arm toward that of the other, for so many of a whole turn's segments.
static void draw_arc(const struct pen *pen, vec3 centre, vec3 first, vec3 second, int segments) {
    vec3 last = v3_add(centre, first);
    for (int i = 1; i <= segments; i++) {
        struct sin_cos turn = amb_sin_cos_degrees(360.0 * i / DRAW_SEGMENTS);
        vec3 next = v3_along(v3_along(centre, first, (float)turn.cos), second, (float)turn.sin);
        draw_line(pen, last, next);
        last = next;
    }
}

static void draw_round(const struct pen *pen, vec3 a, vec3 b, float radius, bool capped) {
    vec3 axis = v3_equal(a, b) ? v3(0.0f, 1.0f, 0.0f) : v3_unit(v3_sub(b, a));
    vec3 arms[2] = {v3_scale(w3_round(w3_perpendicular(w3_of(axis))), radius)};
    arms[1] = v3_cross(axis, arms[0]);
    for (int i = 0; i < 2; i++) {
        draw_arc(pen, i == 0 ? a : b, arms[0], arms[1], DRAW_SEGMENTS);
        draw_line(pen, v3_add(a, arms[i]), v3_add(b, arms[i]));
        draw_line(pen, v3_sub(a, arms[i]), v3_sub(b, arms[i]));
        draw_arc(pen, a, arms[i], v3_scale(axis, -radius), capped ? DRAW_SEGMENTS / 2 : 0);
        draw_arc(pen, b, arms[i], v3_scale(axis, radius), capped ? DRAW_SEGMENTS / 2 : 0);
    }
}

static void draw_box(const struct pen *pen, vec3 centre, const struct box *box) {
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = v3_along(centre, box->axes[0], (i & 1) != 0 ? box->half.x : -box->half.x);
        corners[i] = v3_along(corners[i], box->axes[1], (i & 2) != 0 ? box->half.y : -box->half.y);
        corners[i] = v3_along(corners[i], box->axes[2], (i & 4) != 0 ? box->half.z : -box->half.z);
        for (int bit = 1; bit <= i; bit *= 2) {
            if ((i & bit) != 0) {
                draw_line(pen, corners[i - bit], corners[i]);
            }
        }
    }
}

static void draw_contacts(const struct pen *pen, const amble_character *character) {
    float size = 0.6f * character->desc.radius;
    for (uint32_t i = 0; i < character->outcome.touches.count; i++) {
        const amble_touch *touch = &character->outcome.touches.items[i];
        vec3 at = point_sub(touch->at, pen->origin);
        vec3 arms[4] = {v3_scale(w3_round(w3_perpendicular(w3_of(touch->normal))), size)};
        for (int k = 0; k < 4; k++) {
            arms[(k + 1) % 4] = v3_cross(touch->normal, arms[k]);
            draw_line(pen, v3_add(at, arms[k]), v3_add(at, arms[(k + 1) % 4]));
        }
        draw_line(pen, at, v3_along(at, touch->normal, size));
    }
}

static void draw_set(const struct pen *pen, const struct primitive_set *set, const struct extent *box) {
    for (const struct primitive *it = set->primitives; it < set->primitives + set->count; it++) {
        if (it->kind == PRIMITIVE_CAPSULE || it->kind == PRIMITIVE_CYLINDER) {
            draw_round(pen, w3_round(it->round.a), w3_round(it->round.b), (float)it->round.radius,
                       it->kind == PRIMITIVE_CAPSULE);
        } else if (it->kind == PRIMITIVE_TRIANGLE || it->kind == PRIMITIVE_VAST_TRIANGLE) {
            const vec3 corners[3] = {it->triangle.row[0].corner, it->triangle.row[1].corner,
                                     it->triangle.row[2].corner};
            struct extent bounds =
                extent_join(extent_between(corners[0], corners[1]), extent_between(corners[1], corners[2]));
            for (int k = 0; k < 3 && extent_meets(&bounds, box); k++) {
                draw_line(pen, corners[k], corners[(k + 1) % 3]);
            }
        }
    }
}

static void draw_gathered(struct pen pen, const amble_character *character) {
    struct command command;
    struct neighbourhood *near = amb_command_begin(&command, character)->motion.near;
    if (cache_covers(near, &near->expected)) {
        pen.origin = near->origin;
        draw_set(&pen, near->lasting, &near->expected);
        draw_set(&pen, &near->passing, &near->expected);
    }
}

amble_jump_arc amble_character_jump_arc(const amble_character *character) {
    const amble_character_desc *desc = &character->desc;
    float gravity =
        v3_length(amble_world_gravity_at(character->world, character->state.motion.feet)) * abs_f(desc->gravity_scale);
    float falling = gravity * desc->fall_gravity;
    if (!(falling > 1e-6f && desc->max_fall > 0.0f)) {
        return (amble_jump_arc){0};
    }
    float height = 0.5f * desc->jump_speed * desc->jump_speed / gravity;
    float speeding = min_f(height, 0.5f * desc->max_fall * desc->max_fall / falling);
    float seconds =
        desc->jump_speed / gravity + sqrt_f(2.0f * speeding / falling) + (height - speeding) / desc->max_fall;
    float speed = character_speed(desc, state_has(&character->state, STATE_RUN));
    return (amble_jump_arc){height, speed * character->state.pace * seconds, seconds};
}

static void draw_jump(const struct pen *pen, const amble_character *character) {
    const amble_character_desc *desc = &character->desc;
    amble_jump_arc arc = amble_character_jump_arc(character);
    vec3 ahead = v3_unit(v3_across(character->state.motion.forward, character->build.plane));
    vec3 last = v3_zero();
    for (int i = 1; i <= DRAW_SEGMENTS && arc.height > 0.0f; i++) {
        float gravity = 0.5f * desc->jump_speed * desc->jump_speed / arc.height;
        float share = (float)i / DRAW_SEGMENTS;
        float past_apex = share * arc.seconds - desc->jump_speed / gravity;
        gravity *= past_apex > 0.0f ? desc->fall_gravity : 1.0f;
        float speeding = min_f(past_apex, desc->max_fall / gravity);
        float drop = 0.5f * gravity * speeding * speeding + (past_apex - speeding) * desc->max_fall;
        vec3 next = v3_along(v3_scale(ahead, share * arc.reach), character->state.motion.up, arc.height - drop);
        draw_line(pen, last, next);
        last = next;
    }
}

void amble_character_draw(const amble_character *character, uint32_t kinds, amble_draw_line *line, void *user) {
    const struct character_state *state = &character->state;
    const amble_character_desc *desc = &character->desc;
    if ((kinds & AMBLE_DRAW_GATHERED) != 0) {
        draw_gathered((struct pen){line, user, AMBLE_DRAW_GATHERED, state->motion.feet}, character);
    }
    if ((kinds & AMBLE_DRAW_CAPSULE) != 0 && desc->shape == AMBLE_SHAPE_BOX) {
        float half = 0.5f * (character_height(desc, state) - character->build.rest);
        struct box box = amb_box_along(state->motion.axis, v3(desc->radius, half, desc->radius));
        draw_box(&(struct pen){line, user, AMBLE_DRAW_CAPSULE, state->motion.feet},
                 v3_scale(state->motion.axis, desc->skin + character->build.rest + half), &box);
    } else if ((kinds & AMBLE_DRAW_CAPSULE) != 0) {
        draw_round(&(struct pen){line, user, AMBLE_DRAW_CAPSULE, state->motion.feet},
                   v3_scale(state->motion.axis, character->build.reach + character->build.rest),
                   v3_scale(state->motion.axis, desc->skin + character_height(desc, state) - desc->radius),
                   desc->radius, true);
    }
    if ((kinds & AMBLE_DRAW_CONTACTS) != 0) {
        draw_contacts(&(struct pen){line, user, AMBLE_DRAW_CONTACTS, state->motion.feet}, character);
    }
    if ((kinds & AMBLE_DRAW_GROUND) != 0 && !v3_is_zero(state->motion.ground_normal)) {
        draw_line(&(struct pen){line, user, AMBLE_DRAW_GROUND, state->motion.feet}, state->motion.support,
                  v3_along(state->motion.support, state->motion.ground_normal, 0.5f * desc->height));
    }
    if ((kinds & AMBLE_DRAW_JUMP) != 0) {
        draw_jump(&(struct pen){line, user, AMBLE_DRAW_JUMP, state->motion.feet}, character);
    }
}
