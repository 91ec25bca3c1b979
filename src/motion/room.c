#include "motion/room.h"

#include "math/trig.h"
#include "motion/slide.h"

// Level ways that are tried, besides up and down.
#define ROOM_WAYS 16

// Steps outward. They start at half a reach and grow to this share of the distance, to about 170 reaches in all.
#define ROOM_STEPS 40
#define ROOM_GROWTH 0.125f

static bool is_in_a_solid(struct motion *motion, vec3 point) {
    struct contact contact;
    return amb_neighbourhood_touch(motion->near, point, point, SLOP, &motion->solid, &contact, 1) > 0 && contact.inside;
}

bool amb_is_in_sight(struct motion *motion, vec3 offset) {
    vec3 way = v3_unit(offset);
    vec3 from = v3_along(motion->shape.foot, motion->shape.spine, 0.5f + 0.5f * v3_dot(way, motion->state->axis));
    struct contact hit;
    for (float left = v3_length(offset); amb_probe(motion, from, way, left, &motion->solid, &hit);) {
        left -= hit.distance + 2.0f * TOLERANCE;
        from = v3_along(from, way, hit.distance + 2.0f * TOLERANCE);
        if (!motion->just_placed || is_walkable(motion, hit.face) || !is_in_a_solid(motion, from) ||
            !is_in_a_solid(motion, v3_along(from, way, -4.0f * TOLERANCE))) {
            return false;
        }
    }
    return true;
}

static bool has_floor(const struct motion *motion, const struct contact *contacts, int count) {
    bool found = false;
    for (int i = 0; i < count; i++) {
        found = found || (!contacts[i].inside && is_walkable(motion, contacts[i].normal));
    }
    return found;
}

static int list_ways(struct motion *motion, vec3 ways[ROOM_WAYS + 2]) {
    bool flat = motion->desc->kind == AMBLE_KIND_2D;
    vec3 ahead = v3_unit(across_up(motion, flat ? v3_cross(motion->build->plane, motion->up) : motion->state->forward));
    int count = 0;
    ways[count++] = motion->up;
    for (int i = 0; i < ROOM_WAYS; i += flat ? ROOM_WAYS / 2 : 1) {
        struct sin_cos turn = amb_sin_cos_degrees(360.0 * i / ROOM_WAYS);
        ways[count++] =
            v3_along(v3_scale(ahead, (float)turn.cos), in_plane(motion, v3_cross(motion->up, ahead)), (float)turn.sin);
    }
    struct contact contacts[MOST_CONTACTS];
    if (!has_floor(motion, contacts, amb_touch(motion, v3_zero(), motion->build->reach, contacts))) {
        ways[count++] = v3_neg(motion->up);
    }
    return count;
}

bool amb_search_for_room(struct motion *motion, float farthest, bool blind) {
    vec3 ways[ROOM_WAYS + 2];
    int count = list_ways(motion, ways);
    float distance = 0.0f;
    for (int step = 0; step < ROOM_STEPS; step++) {
        float pace = max_f(0.5f * motion->build->reach, ROOM_GROWTH * distance);
        distance += pace;
        for (int i = 0; i < count && distance < farthest; i++) {
            vec3 offset = v3_scale(ways[i], distance);
            if (v3_is_zero(offset) || !amb_is_clear(motion, offset)) {
                continue;
            }
            if (blind || amb_is_in_sight(motion, offset)) {
                amb_move_by(motion, offset);
                amb_slide(motion, v3_scale(ways[i], -pace));
                return true;
            }
            ways[i] = v3_zero();
        }
    }
    return false;
}
