// Showing that a standing capsule touches nothing but its floor. Bounds and planes are enough for that on most ticks,
// and cost a fraction of the contacts.
#include "geometry/cache.h"
#include "geometry/patch.h"
#include "geometry/solid.h"

// How far from the foot a plane that faces it must be, to keep clear of all the capsule but its sole.
static inline float clearance_for(const struct standing_capsule *capsule, vec3 normal) {
    float upright = v3_dot(normal, capsule->up);
    if (upright <= capsule->cos) {
        return capsule->reach - min_f(upright, 0.0f) * capsule->length;
    }
    // What is nearest to such a plane is the sole's rim.
    return capsule->reach * (capsule->cos * upright + capsule->sin * sqrt_f(max_f(1.0f - upright * upright, 0.0f)));
}

// Its own plane keeps clear, or else, as beyond a crest, one that is parallel to the floor does.
static inline bool lies_underfoot(const struct standing_capsule *capsule, const struct stored_triangle *triangle) {
    vec3 normal = stored_normal(triangle);
    vec3 to_foot = v3_sub(capsule->foot, triangle->row[0].corner);
    float height = v3_dot(normal, to_foot);
    if (abs_f(height) > clearance_for(capsule, height < 0.0f ? v3_neg(normal) : normal)) {
        return true;
    }
    height = v3_dot(capsule->floor, to_foot);
    for (int i = 1; i < 3; i++) {
        height = min_f(height, v3_dot(capsule->floor, v3_sub(capsule->foot, triangle->row[i].corner)));
    }
    return height > clearance_for(capsule, capsule->floor);
}

static bool is_harmless(const struct standing_capsule *capsule, const struct primitive *primitive) {
    if (primitive->kind == PRIMITIVE_SOLID) {
        return !amb_segment_enters(primitive, capsule->foot, v3_scale(capsule->up, capsule->length));
    }
    return primitive->kind == PRIMITIVE_TRIANGLE && lies_underfoot(capsule, &primitive->triangle);
}

struct patch_question {
    const struct standing_capsule *capsule;
    bool is_outside; // Of a hull: it is in front of a face.
};

static void look_at_faces(struct patch_walk *walk, const struct tree_leaf *leaf, const uint8_t *triangles, int count) {
    struct patch_question *question = walk->user;
    for (int i = 0; i < count && !walk->done; i++) {
        struct primitive face[2];
        walk->done = !amb_patch_place(walk, leaf, triangles[i], face) || !is_harmless(question->capsule, face);
        vec3 to_foot = v3_sub(question->capsule->foot, face->triangle.row[0].corner);
        question->is_outside = question->is_outside || v3_dot(stored_normal(&face->triangle), to_foot) > 0.0f;
    }
}

static bool patch_is_harmless(const struct standing_capsule *capsule, const struct lanes *lanes,
                              const struct patch *patch) {
    struct lane_query query = {capsule->foot, v3_scale(capsule->up, capsule->length), capsule->reach, .box = NULL};
    struct patch_question question = {capsule, false};
    struct patch_walk walk = patch_walk_of(patch, lanes, look_at_faces, &question);
    if (patch->is_hull) {
        amb_patch_walk(&walk, &query, false);
    } else {
        amb_patch_walk_above(&walk, &query, capsule->up, capsule->reach * capsule->cos);
    }
    return !walk.done && (!patch->is_hull || question.is_outside || !amb_patch_may_hold(patch, lanes, &query));
}

static inline bool set_is_harmless(const struct standing_capsule *capsule, const struct lanes *lanes,
                                   const struct primitive_set *set, const struct extent *box) {
    const struct primitive *list[LANE_RUN];
    for (uint32_t first = 0; first < set->count; first += LANE_RUN) {
        for (int i = lanes->cull(set, first, box, false, list); i-- > 0;) {
            if (!is_harmless(capsule, list[i])) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; i < set->patch_count; i++) {
        if (extent_meets(&set->patches[i].box, box) && !patch_is_harmless(capsule, lanes, &set->patches[i])) {
            return false;
        }
    }
    return true;
}

bool amb_neighbourhood_touches_only_floor(struct neighbourhood *near, const struct standing_capsule *capsule) {
    struct extent box = extent_grow(
        extent_between(capsule->foot, v3_along(capsule->foot, capsule->up, capsule->length)), capsule->reach);
    if (!cache_covers(near, &box)) {
        return false;
    }
    // Where up is the world's, the bounds alone rule out a level floor.
    box.min.y = capsule->up.y == 1.0f ? capsule->foot.y - capsule->reach * capsule->cos - SET_CULL_MARGIN : box.min.y;
    return set_is_harmless(capsule, near->lanes, near->lasting, &box) &&
           (near->all_lasts || set_is_harmless(capsule, near->lanes, &near->passing, &box));
}
