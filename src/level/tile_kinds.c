#include "level/tile_kinds.h"

#include "math/vec.h"

#define TILE_FLIPS (AMBLE_TILE_FLIP_DIAGONAL | AMBLE_TILE_FLIP_X | AMBLE_TILE_FLIP_Y)
#define TILE_FLAGS (AMBLE_BODY_ONE_WAY | AMBLE_BODY_LADDER | AMBLE_BODY_CLIMBABLE)

// In tiles: how far rounding may have put a corner past a side, times that side's length; and the least area.
#define TILE_ROUNDING 1e-6f

// Heights as shares of the tile: its underside, then its top at the left and at the right.
static const float tile_profiles[TILE_BUILT_IN_KINDS][3] = {
    [AMBLE_TILE_SOLID] = {0, 1, 1},
    [AMBLE_TILE_ONE_WAY] = {0.75f, 1, 1},
    [AMBLE_TILE_RISES_RIGHT] = {0, 0, 1},
    [AMBLE_TILE_RISES_LEFT] = {0, 1, 0},
    [AMBLE_TILE_LOW_RISES_RIGHT] = {0, 0, 0.5f},
    [AMBLE_TILE_HIGH_RISES_RIGHT] = {0, 0.5f, 1},
    [AMBLE_TILE_HIGH_RISES_LEFT] = {0, 1, 0.5f},
    [AMBLE_TILE_LOW_RISES_LEFT] = {0, 0.5f, 0},
    [AMBLE_TILE_HALF] = {0, 0.5f, 0.5f},
    [AMBLE_TILE_LADDER] = {0, 1, 1},
};

static void take_tile_shape(struct tile_kind *kind, uint32_t shape) {
    const float *profile = tile_profiles[shape];
    kind->corner_count = 4;
    kind->corners[0] = (struct tile_corner){0.0f, profile[0]};
    kind->corners[1] = (struct tile_corner){1.0f, profile[0]};
    kind->corners[2] = (struct tile_corner){1.0f, profile[2]};
    kind->corners[3] = (struct tile_corner){0.0f, profile[1]};
    kind->flags |= shape == AMBLE_TILE_ONE_WAY ? AMBLE_BODY_ONE_WAY : 0U;
    kind->flags |= shape == AMBLE_TILE_LADDER ? AMBLE_BODY_LADDER : 0U;
}

static struct tile_corner flip_tile_corner(struct tile_corner at, uint32_t flips) {
    at = (flips & AMBLE_TILE_FLIP_DIAGONAL) != 0 ? (struct tile_corner){1.0f - at.y, 1.0f - at.x} : at;
    return (struct tile_corner){(flips & AMBLE_TILE_FLIP_X) != 0 ? 1.0f - at.x : at.x,
                                (flips & AMBLE_TILE_FLIP_Y) != 0 ? 1.0f - at.y : at.y};
}

// Twice the triangle's area, and negative if it goes clockwise.
static float tile_turn(struct tile_corner a, struct tile_corner b, struct tile_corner c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static const char *measure_tile_kind(struct tile_kind *kind) {
    const struct tile_corner *corners = kind->corners;
    uint32_t count = kind->corner_count;
    float area = 0.0f;
    bool left = false;
    bool right = false;
    kind->low = kind->high = corners[0];
    for (uint32_t i = 0; i < count; i++) {
        struct tile_corner at = corners[i];
        if (!(at.x >= 0.0f && at.x <= 1.0f && at.y >= 0.0f && at.y <= 1.0f)) {
            return "corners must be from 0 to 1";
        }
        kind->low = (struct tile_corner){min_f(kind->low.x, at.x), min_f(kind->low.y, at.y)};
        kind->high = (struct tile_corner){max_f(kind->high.x, at.x), max_f(kind->high.y, at.y)};
        area += 0.5f * tile_turn(corners[0], at, corners[(i + 1) % count]);
        for (uint32_t k = 0; k < count; k++) {
            float turn = tile_turn(at, corners[(i + 1) % count], corners[k]);
            left = left || turn > TILE_ROUNDING;
            right = right || turn < -TILE_ROUNDING;
        }
    }
    kind->is_box = abs_f(abs_f(area) - (kind->high.x - kind->low.x) * (kind->high.y - kind->low.y)) < TILE_ROUNDING;
    return left != right ? NULL : "corners must go round a convex polygon that has an area";
}

static const char *tile_kind_fault(const amble_tile_kind *given) {
    if (given->shape >= TILE_BUILT_IN_KINDS) {
        return "shape is no AMBLE_TILE_ value";
    }
    if ((given->shape == 0) == (given->corner_count == 0)) {
        return "it needs either a shape, or corners and their corner_count";
    }
    if (given->corner_count > AMBLE_MAX_TILE_CORNERS) {
        return "corner_count must be from 3 to 8";
    }
    if ((given->flips & ~(uint32_t)TILE_FLIPS) != 0 || (given->flags & ~(uint32_t)TILE_FLAGS) != 0) {
        return "flips must be AMBLE_TILE_FLIP_ bits, and flags AMBLE_BODY_ bits";
    }
    if (given->trigger && (given->flags != 0 || given->conveyor != 0.0f)) {
        return "a trigger stops no one, so it can have no flags and no conveyor";
    }
    if (given->material == UINT32_MAX) {
        return "material must be less than UINT32_MAX";
    }
    return abs_f(given->conveyor) <= AMBLE_MAX_SPEED ? NULL : "conveyor is not finite, or is too great";
}

const char *amb_make_tile_kind(struct tile_kind *kind, amble_tile value, const amble_tile_kind *given) {
    amble_tile_kind own = *given;
    *kind = (struct tile_kind){.corner_count = own.corner_count,
                               .flags = own.flags,
                               .material = own.material != 0 ? own.material : value,
                               .conveyor = own.conveyor,
                               .trigger = own.trigger};
    bool blank = (own.shape | own.flips | own.flags | own.material | own.corner_count) == 0 && !own.trigger &&
                 own.conveyor == 0.0f;
    if (value == AMBLE_TILE_EMPTY || (blank && value >= TILE_BUILT_IN_KINDS)) {
        return blank ? NULL : "the value 0 is always empty";
    }
    own.shape = blank ? value : own.shape;
    const char *fault = tile_kind_fault(&own);
    if (fault != NULL) {
        return fault;
    }
    for (uint32_t i = 0; i < own.corner_count; i++) {
        kind->corners[i] = (struct tile_corner){own.corners[i][0], 1.0f - own.corners[i][1]};
    }
    if (own.shape != 0) {
        take_tile_shape(kind, own.shape);
    }
    for (uint32_t i = 0; i < kind->corner_count; i++) {
        kind->corners[i] = flip_tile_corner(kind->corners[i], own.flips);
    }
    kind->flags = kind->trigger ? 0 : kind->flags;
    return measure_tile_kind(kind);
}

// Recordings depend on these diagonals.
static void collect_tile_quad(amble_collector *collector, const struct tile_corner *corners) {
    static const uint32_t faces[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    static const uint8_t order[4] = {0, 1, 3, 2};
    vec3 vertices[8];
    for (int i = 0; i < 8; i++) {
        vertices[i] = v3(corners[order[i % 4]].x, corners[order[i % 4]].y, i < 4 ? -1.0f : 1.0f);
    }
    amble_collect_hull(collector, vertices, 8, faces, 12);
}

uint32_t amb_prism_faces(uint32_t corner_count, uint32_t *indices) {
    uint32_t *next = indices;
    for (uint32_t near = 0; near < 2 * corner_count; near += 2) {
        uint32_t far = (near + 2) % (2 * corner_count);
        const uint32_t faces[12] = {near, far, far + 1, near, far + 1, near + 1, 0, far, near, 1, near + 1, far + 1};
        size_t count = near > 0 && far > 0 ? 12 : 6;
        memcpy(next, faces, count * sizeof *next);
        next += count;
    }
    return (uint32_t)(next - indices) / 3;
}

void amb_collect_tile_kind(amble_collector *collector, const struct tile_kind *kind) {
    if (kind->is_box) {
        vec3 low = v3(kind->low.x, kind->low.y, -1.0f);
        vec3 high = v3(kind->high.x, kind->high.y, 1.0f);
        amble_collect_box(collector, v3_scale(v3_add(low, high), 0.5f), v3_scale(v3_sub(high, low), 0.5f));
    } else if (kind->corner_count == 4) {
        collect_tile_quad(collector, kind->corners);
    } else {
        vec3 vertices[2 * AMBLE_MAX_TILE_CORNERS];
        uint32_t indices[12 * AMBLE_MAX_TILE_CORNERS];
        for (uint32_t i = 0; i < 2 * kind->corner_count; i++) {
            vertices[i] = v3(kind->corners[i / 2].x, kind->corners[i / 2].y, i % 2 == 0 ? -1.0f : 1.0f);
        }
        amble_collect_hull(collector, vertices, 2 * kind->corner_count, indices,
                           amb_prism_faces(kind->corner_count, indices));
    }
}
