// Most strides end on the inside of one face, with nothing else near but more ground. That takes one pass over the
// triangles, and none over their edges, where a sweep and a touch would take two over both.
#include "geometry/cache.h"
#include "geometry/search.h"
#include "geometry/solid.h"

// The kernel takes the axis to lead away from the floor, more than along it.
#define OPEN_STEEPEST_COS 0.5f

// The primitives that are near the capsule.
struct shortlist {
    const struct primitive *plain[2 * LANE_RUN + LANE_BATCH];
    const struct primitive *vast[LANE_BATCH];
    int plain_count, vast_count;
};

// Moves the vast triangles to their own list. False if there is anything else but a solid that the capsule is outside.
static bool sort_out(struct shortlist *around, const struct descent *descent) {
    vec3 top = v3_along(descent->from, descent->down, -descent->headroom);
    int count = around->plain_count;
    around->plain_count = 0;
    for (int i = 0; i < count; i++) {
        const struct primitive *it = around->plain[i];
        if (it->kind == PRIMITIVE_TRIANGLE) {
            around->plain[around->plain_count++] = it;
        } else if (it->kind == PRIMITIVE_VAST_TRIANGLE && around->vast_count < LANE_BATCH) {
            around->vast[around->vast_count++] = it;
        } else if (it->kind == PRIMITIVE_SOLID ? amb_segment_enters(it, top, v3_zero())
                                               : it->kind != PRIMITIVE_REMAINDER) {
            return false;
        }
    }
    return true;
}

// False if the set may lack something, or holds too much.
static inline bool list_set(struct shortlist *around, const struct lanes *lanes, const struct primitive_set *set,
                            const struct extent *box) {
    bool open = extent_holds(&set->box, box);
    for (uint32_t i = 0; i < set->patch_count && open; i++) {
        open = !extent_meets(&set->patches[i].box, box);
    }
    for (uint32_t first = 0; first < set->count && open; first += LANE_RUN) {
        around->plain_count += lanes->cull(set, first, box, false, around->plain + around->plain_count);
        open = around->plain_count <= LANE_MOST_LOWERED;
    }
    return open;
}

static bool lower_onto(struct shortlist *around, const struct lanes *lanes, const struct descent *descent,
                       struct lane_floor *floor) {
    // Each list must be clear of the floor that both end with.
    bool vast_is_clear =
        around->vast_count == 0 || amb_vast_lanes()->lower(around->vast, around->vast_count, descent, floor);
    const struct primitive *vast_floor = floor->triangle;
    if (around->plain_count > 0) {
        pad_batch(around->plain, around->plain_count);
        if (!lanes->lower(around->plain, around->plain_count, descent, floor)) {
            return false;
        }
    }
    if (around->vast_count > 0 && floor->triangle != vast_floor) {
        return amb_vast_lanes()->lower(around->vast, around->vast_count, descent, floor);
    }
    return vast_is_clear && floor->triangle != NULL;
}

bool amb_neighbourhood_find_open_floor(struct neighbourhood *near, const struct descent *descent,
                                       const struct sieve *sieve, struct contact *contact) {
    struct extent box = extent_grow(extent_between(v3_along(descent->from, descent->down, -descent->headroom),
                                                   v3_along(descent->from, descent->down, descent->length)),
                                    descent->radius + descent->margin + SET_CULL_MARGIN);
    struct shortlist around;
    around.plain_count = around.vast_count = 0;
    const struct primitive_set *set = near->lasting;
    if (RARELY(near->failure.status != AMBLE_OK || !list_set(&around, near->lanes, set, &box) ||
               (!near->all_lasts && !list_set(&around, near->lanes, &near->passing, &box)))) {
        return false;
    }
    struct lane_floor floor;
    floor.triangle = NULL;
    floor.distance = descent->length;
    if (((set->is_mixed || near->passing.is_mixed) && !sort_out(&around, descent)) ||
        !lower_onto(&around, near->lanes, descent, &floor)) {
        return false;
    }
    set = set_has_primitive(set, floor.triangle) ? set : &near->passing;
    const struct primitive_owner *owner = &set->owners[floor.triangle->owner];
    bool from_behind = v3_dot(stored_normal(&floor.triangle->triangle), floor.normal) < 0.0f;
    if (RARELY(-v3_dot(floor.normal, descent->down) < OPEN_STEEPEST_COS || (from_behind && floor.triangle->one_sided) ||
               !sieve_passes(sieve, owner))) {
        return false;
    }
    contact->point = v3_plain(floor.point);
    contact->distance = floor.distance;
    contact->normal = contact->face = v3_plain(floor.normal);
    contact->on_edge = contact->inside = false;
    give_owner(contact, owner);
    return true;
}
