// The data of a checkpoint. Queries read its likenesses; the rest is for src/net.
#ifndef AMB_WORLD_CHECKPOINT_H
#define AMB_WORLD_CHECKPOINT_H

#include "world/spot.h"

// What makes a figure of a spot.
struct physique {
    uint64_t tag;
    float reach, radius, height, push_limit;
    amble_layers layers;
    float width;
};

struct likeness {
    struct spot spot;
    struct physique physique;
};

struct amble_checkpoint {
    amble_allocator allocator;
    uintptr_t world;        // That it was saved from, which may be gone,
    uint64_t queued_events; // and that one's count.

    struct likeness *likenesses; // Both in order of tag.
    struct character_record *records;
    uint32_t count, likeness_capacity, record_capacity;

    struct body_record *bodies;
    uint32_t body_count, body_capacity;
};

static inline struct figure figure_at(const struct physique *physique, amble_point feet, vec3 up) {
    return (struct figure){point_add(feet, v3_scale(up, physique->reach)),
                           physique->tag,
                           v3_scale(up, physique->height - 2.0f * physique->radius),
                           physique->radius,
                           physique->push_limit,
                           physique->width,
                           up,
                           physique->layers};
}

// The place of a tag, or the count.
static inline uint32_t checkpoint_find(const amble_checkpoint *checkpoint, uint64_t tag) {
    uint32_t low = 0;
    for (uint32_t high = checkpoint->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (checkpoint->likenesses[middle].physique.tag < tag) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < checkpoint->count && checkpoint->likenesses[low].physique.tag == tag ? low : checkpoint->count;
}

#endif
