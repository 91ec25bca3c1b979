#include "geometry/block.h"

#include "geometry/solid.h"

// The block from the box's centre, with Y first, since that wins a tie.
struct slabs {
    float low[3], high[3], half[3], way[3];
};

static struct slabs slabs_of(const struct primitive *block, const struct lane_query *query) {
    vec3 low = v3_sub(block->solid.box.min, query->from);
    vec3 high = v3_sub(block->solid.box.max, query->from);
    vec3 half = query->box->half;
    return (struct slabs){{low.y, low.x, low.z},
                          {high.y, high.x, high.z},
                          {half.y, half.x, half.z},
                          {query->along.y, query->along.x, query->along.z}};
}

// One of the block's sides, and a gap or a distance along the way.
struct side {
    int axis;
    bool ahead; // The block lies along the axis from the box.
    float key;
};

static float gap_before(const struct slabs *slabs, int axis, bool ahead) {
    return (ahead ? slabs->low[axis] : -slabs->high[axis]) - slabs->half[axis];
}

// For a box that is `gone` along its way.
static inline void fill_block_contact(const struct slabs *slabs, vec3 from, struct side side, float gone,
                                      struct contact *contact) {
    float point[3];
    float normal[3] = {0.0f, 0.0f, 0.0f};
    contact->on_edge = contact->inside = false;
    for (int k = 0; k < 3; k++) {
        float middle = slabs->way[k] * gone;
        point[k] = clamp_f(middle, slabs->low[k], slabs->high[k]);
        contact->on_edge = contact->on_edge || (k != side.axis && point[k] != middle);
    }
    point[side.axis] = side.ahead ? slabs->low[side.axis] : slabs->high[side.axis];
    normal[side.axis] = side.ahead ? -1.0f : 1.0f;
    contact->point = v3_add(from, v3(point[1], point[0], point[2]));
    contact->normal = contact->face = v3(normal[1], normal[0], normal[2]);
    contact->distance = side.key;
}

// The side through which a box that starts `back` along its way comes in, unless it only grazes or begins inside.
static inline bool find_entry(const struct slabs *slabs, float back, struct side *entry) {
    float enter = -FLT_MAX;
    float leave = FLT_MAX;
    *entry = (struct side){0, false, -FLT_MAX};
    for (int k = 0; k < 3; k++) {
        bool ahead = slabs->way[k] > 0.0f;
        float gap = gap_before(slabs, k, ahead);
        float past = -gap_before(slabs, k, !ahead);
        if (abs_f(slabs->way[k]) < FLT_EPSILON) {
            if (gap > -BOX_GRAZE || past < BOX_GRAZE) {
                return false;
            }
            continue;
        }
        float pace = 1.0f / abs_f(slabs->way[k]);
        enter = max_f(enter, (gap + BOX_GRAZE) * pace);
        leave = min_f(leave, (past - BOX_GRAZE) * pace);
        *entry = gap * pace > entry->key + BOX_TIE ? (struct side){k, ahead, gap * pace} : *entry;
    }
    return enter <= leave && enter >= -back;
}

bool amb_block_sweep(const struct primitive *block, const struct lane_query *query, struct contact *contact) {
    struct slabs slabs = slabs_of(block, query);
    struct side entry;
    if (!find_entry(&slabs, 0.0f, &entry) || entry.key > query->length) {
        return false;
    }
    fill_block_contact(&slabs, query->from, entry, entry.key, contact);
    return true;
}

bool amb_block_touch(const struct primitive *block, const struct lane_query *query, vec3 plane,
                     struct contact *contact) {
    struct slabs slabs = slabs_of(block, query);
    struct side side = {0, false, -FLT_MAX};
    for (int k = 0; k < 3; k++) {
        bool ahead = slabs.low[k] + slabs.high[k] > 0.0f;
        float gap = gap_before(&slabs, k, ahead);
        side = gap > side.key + BOX_TIE ? (struct side){k, ahead, gap} : side;
    }
    if (side.key > query->radius) {
        return false;
    }
    struct side entry = {0};
    if (side.key < -BOX_ENTERED) {
        if (amb_solid_enter(block, query, plane, contact)) {
            return true;
        }
        if (query->length > 0.0f && find_entry(&slabs, query->length, &entry)) {
            side = (struct side){entry.axis, entry.ahead, gap_before(&slabs, entry.axis, entry.ahead)};
        } else {
            entry.key = 0.0f;
        }
    }
    fill_block_contact(&slabs, query->from, side, entry.key, contact);
    return true;
}
