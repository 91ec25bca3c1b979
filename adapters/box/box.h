// What the Box2D and Box3D adapters share. The two engines have one design, so each supplies only its own spelling.
// Shapes are named by the engine's stored ids.
#ifndef AMB_ADAPTERS_BOX_BOX_H
#define AMB_ADAPTERS_BOX_BOX_H

#include "../shared.h"

struct box_adapter;
struct box_note;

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

// Lengths are in metres here, whatever the engine's unit.
struct box_engine {
    // Each of these visits only shapes that the characters meet: those near the bounds, that one if it is still there,
    // and those of the kinematic bodies that are awake. The last is false if it may have missed some.
    void (*visit)(const amble_bounds *bounds, struct box_visit *visit);
    void (*visit_hidden)(uint64_t shape, struct box_visit *visit);
    bool (*visit_awake)(struct box_visit *visit);
    float (*top_speed)(const struct box_adapter *adapter);

    // `read` is false if the shape is gone, and `describe` if the game says that it is not solid.
    bool (*read)(const struct box_adapter *adapter, uint64_t shape, amble_body *body);
    bool (*describe)(const struct box_adapter *adapter, uint64_t shape, amble_body *body);
    uint64_t (*body)(uint64_t shape); // 0 if it is gone.
    amble_bounds (*bounds)(uint64_t shape);
    void (*collect)(const struct box_adapter *adapter, uint64_t shape, amble_collector *collector);
    void (*apply_impulse)(void *adapter, uint64_t shape, amble_point at, amble_vec3 impulse);

    // Gives a shape's conveyor velocity at a point, and returns how far from the shape that point is.
    float (*belt)(uint64_t shape, amble_point at, amble_vec3 normal, amble_vec3 *velocity);

    // The first gives 0 if the engine refuses a hull.
    uint64_t (*make_capsule)(const struct box_adapter *adapter, const struct adapter_capsule *capsule);
    void (*place_capsule)(uint64_t shape, const struct adapter_capsule *capsule, bool reshaped);
    void (*destroy_body)(uint64_t body);

    // NULL where the engine has no joints for a dynamic mover. Round each step, once its body has been placed.
    void (*join)(struct box_adapter *adapter, struct box_note *note, amble_vec3 last_velocity);
    void (*unjoin)(struct box_note *note);
};

struct box_joints {
    uint64_t mover, pogo;           // Or 0.
    float pogo_impulse, pogo_speed; // Of the last step's pogo, for the next to go on from.
};

// Something known about one shape, or about a character's body.
struct box_note {
    uint64_t id;
    union {
        amble_bounds swept;
        const void *data;
        struct {
            amble_character *character;
            uint64_t shape;
            struct adapter_capsule capsule;
            struct box_joints joints;
        };
    };
};

// In order of id.
struct box_notes {
    struct box_note *items;
    uint32_t count, capacity;
};

struct box_note *amb_box_find(const struct box_notes *notes, uint64_t id);
struct box_note *amb_box_insert(struct box_notes *notes, uint64_t id); // NULL when memory runs out.
void amb_box_erase(struct box_notes *notes, struct box_note *note);

// The first member of each engine's own adapter.
struct box_adapter {
    const struct box_engine *engine;
    amble_source source;
    uint64_t revision;
    float dt;
    struct box_notes travellers; // Kinematic shapes under way, which the broad phase knows only where they start.
    double unlisted_travel;      // How far any other may go in this tick. Mostly there is none, and it is 0.
    struct box_notes characters;
    struct box_notes hidden; // From the engine's queries.
    struct box_notes registered;
    uint64_t anchor; // A fixed body for mover joints to push against, or 0.
};

// Zeroed but for the common part.
void *amb_box_create(size_t size, const struct box_engine *engine, bool keep_statics, amble_error *error);
void amb_box_destroy(struct box_adapter *adapter);

amble_status amb_box_sync(struct box_adapter *adapter, float dt, amble_error *error);

// All that a shape passes through in the coming tick.
amble_bounds amb_box_swept_bounds(const struct box_adapter *adapter, uint64_t shape, const amble_body *body);

amble_status amb_box_register_hidden(struct box_adapter *adapter, uint64_t shape, amble_error *error);

uint64_t amb_box_add_character(struct box_adapter *adapter, amble_character *character, amble_error *error);
void amb_box_remove_character(struct box_adapter *adapter, const amble_character *character);
amble_character *amb_box_character(const struct box_adapter *adapter, uint64_t shape);
void amb_box_before_step(struct box_adapter *adapter);
amble_status amb_box_after_step(struct box_adapter *adapter, amble_error *error);

static inline bool box_is_under_way(const amble_body *body) {
    return memcmp(&body->from, &body->pose, sizeof body->pose) != 0;
}

// To a float, outward.
static inline float box_below(double bound) {
    return (float)(bound - 2.5e-7 * (bound < 0 ? -bound : bound));
}

static inline float box_above(double bound) {
    return -box_below(-bound);
}

#endif
