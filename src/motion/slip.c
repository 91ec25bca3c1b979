#include "motion/slip.h"

#include "motion/pair.h"
#include "motion/tolerances.h"

static bool slip_before(const struct slip *a, const struct slip *b) {
    const float keys[][2] = {{(float)b->firmness, (float)a->firmness},
                             {b->depth, a->depth},
                             {a->frame.x, b->frame.x},
                             {a->frame.y, b->frame.y},
                             {a->frame.z, b->frame.z}};
    size_t i = 0;
    while (i + 1 < sizeof keys / sizeof keys[0] && keys[i][0] == keys[i][1]) {
        i++;
    }
    return keys[i][0] < keys[i][1];
}

void amb_hear_slip(const amble_world *world, const struct presence *self, const struct presence *other,
                   struct slip *slip) {
    vec3 closing = v3_sub(self->frame, other->frame);
    struct separation now;
    if (other->firmness <= self->firmness || self->mount == other->tag || other->mount == self->tag ||
        other->push_limit >= 0.0f || v3_square(closing) <= ROUNDING * ROUNDING ||
        !amb_separation_within(self, other, v3_length(closing), &now)) {
        return;
    }
    struct separation plane = amb_separation_ahead(self, other, now, v3_zero(), closing);
    struct slip heard = {other->frame, -(max_f(plane.gap, 0.0f) + v3_dot(plane.normal, closing)), other->firmness};
    bool underneath = v3_dot(plane.normal, v3_unit(self->spine)) < -WALL_SIN;
    if (heard.depth > ROUNDING && !underneath && slip_before(&heard, slip) && amb_would_meet(world, self, other)) {
        *slip = heard;
    }
}

void amb_take_slip(struct presence *presence, const struct slip *slip) {
    vec3 change = v3_sub(slip->frame, presence->frame);
    presence->frame = slip->frame;
    presence->firmness = slip->firmness;
    presence->slip = v3_add(presence->slip, change);
    presence->intent = v3_sub(presence->intent, change);
    presence->travel += v3_length(change);
}

struct spreading {
    const amble_world *world;
    struct crowd *crowd;
    uint32_t index;  // Of the one whose neighbours are being visited.
    uint32_t *heard; // Those that will slip at the end of this round.
    uint32_t heard_count;
};

static void hear(struct spreading *spreading, uint32_t self, uint32_t other) {
    struct crowd *crowd = spreading->crowd;
    struct slip *slip = &crowd->turns[self].slip;
    bool listed = slip->firmness > 0;
    amb_hear_slip(spreading->world, &crowd->listed[self], &crowd->listed[other], slip);
    if (!listed && slip->firmness > 0) {
        spreading->heard[spreading->heard_count++] = self;
    }
}

static void hear_each_other(void *user, const struct presence *other) {
    struct spreading *spreading = user;
    hear(spreading, spreading->index, other->index);
    hear(spreading, other->index, spreading->index);
}

// Each slip makes a character firmer, so this ends.
void amb_spread_slips(const amble_world *world, struct crowd *crowd) {
    uint32_t *changed = crowd->waiting;
    uint32_t count = 0;
    bool mixed = false;
    for (uint32_t i = 0; i < crowd->count; i++) {
        changed[count] = i;
        count += !v3_is_zero(crowd->listed[i].frame);
        mixed = mixed || v3_square(v3_sub(crowd->listed[i].frame, crowd->listed[0].frame)) > 0.0f;
    }
    struct spreading spreading = {world, crowd, 0, crowd->waiting + crowd->capacity, 0};
    bool any = false;
    while (mixed && count > 0) {
        for (uint32_t i = 0; i < count; i++) {
            spreading.index = changed[i];
            amb_crowd_search(crowd, &crowd->listed[changed[i]], 0.0f, hear_each_other, &spreading);
        }
        uint32_t *spare = changed;
        changed = spreading.heard;
        count = spreading.heard_count;
        spreading.heard = spare;
        spreading.heard_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            amb_take_slip(&crowd->listed[changed[i]], &crowd->turns[changed[i]].slip);
            crowd->turns[changed[i]].slip = (struct slip){0};
            any = true;
        }
    }
    if (any) {
        amb_crowd_sort(crowd);
    }
}
