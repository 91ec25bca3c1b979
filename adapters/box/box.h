// What the Box2D and Box3D adapters share. The two engines have one design, so each supplies only its own spelling.
// Shapes are named by the engine's stored ids.
#ifndef AMB_ADAPTERS_BOX_BOX_H
#define AMB_ADAPTERS_BOX_BOX_H

#include "../shared.h"

struct box_adapter;

struct box_filter {
    uint64_t category, mask;
    int group;
};

static inline bool box_filters_meet(struct box_filter a, struct box_filter b) {
    return a.group == b.group && a.group != 0 ? a.group > 0 : (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
}

struct box_visit {
    struct box_adapter *adapter;
    void (*shape)(struct box_visit *visit, uint64_t shape);
};

struct box_engine {
    // Visits each shape near the bounds that the characters' filter meets, sensors aside.
    void (*visit)(const amble_bounds *bounds, struct box_visit *visit);
    int (*count_awake)(const struct box_adapter *adapter);

    // `read` is false if the shape is gone, and `describe` if the game says that it is not solid.
    bool (*read)(const struct box_adapter *adapter, uint64_t shape, amble_body *body);
    bool (*describe)(const struct box_adapter *adapter, uint64_t shape, amble_body *body);
    amble_bounds (*bounds)(uint64_t shape);
    void (*collect)(const struct box_adapter *adapter, uint64_t shape, amble_collector *collector);
    void (*apply_impulse)(void *adapter, uint64_t shape, amble_point at, amble_vec3 impulse);

    uint64_t (*make_capsule)(const struct box_adapter *adapter, const struct adapter_capsule *capsule);
    void (*place_capsule)(uint64_t shape, const struct adapter_capsule *capsule, bool reshaped);
    void (*destroy_capsule)(uint64_t shape);
};

// Something known about one shape.
struct box_note {
    uint64_t shape;
    union {
        amble_bounds swept;
        const void *data;
        struct {
            amble_character *character;
            struct adapter_capsule capsule;
        };
    };
};

// In order of shape.
struct box_notes {
    struct box_note *items;
    uint32_t count, capacity;
};

struct box_note *amb_box_find(const struct box_notes *notes, uint64_t shape);
struct box_note *amb_box_insert(struct box_notes *notes, uint64_t shape); // NULL when memory runs out.
void amb_box_erase(struct box_notes *notes, struct box_note *note);

// The first member of each engine's own adapter.
struct box_adapter {
    const struct box_engine *engine;
    amble_source source;
    uint64_t revision;
    float dt;
    struct box_notes travellers; // Kinematic shapes under way, which the broad phase knows only where they start.
    struct box_notes characters;
    struct box_notes registered;
};

// Zeroed but for the common part.
void *amb_box_create(size_t size, const struct box_engine *engine, bool keep_statics, amble_error *error);
void amb_box_destroy(struct box_adapter *adapter);

amble_status amb_box_sync(struct box_adapter *adapter, float dt, amble_error *error);

uint64_t amb_box_add_character(struct box_adapter *adapter, amble_character *character, amble_error *error);
void amb_box_remove_character(struct box_adapter *adapter, const amble_character *character);
amble_character *amb_box_character(const struct box_adapter *adapter, uint64_t shape);
void amb_box_before_step(struct box_adapter *adapter);
amble_status amb_box_after_step(struct box_adapter *adapter, amble_error *error);

// To a float, outward.
static inline float box_below(double bound) {
    return (float)(bound - 2.5e-7 * (bound < 0 ? -bound : bound));
}

static inline float box_above(double bound) {
    return -box_below(-bound);
}

#endif
