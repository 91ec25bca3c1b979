// Takes a source's answer, checks it, and stores it relative to the origin.
#ifndef AMB_GEOMETRY_COLLECTOR_H
#define AMB_GEOMETRY_COLLECTOR_H

#include "geometry/neighbourhood.h"
#include "geometry/set.h"

// Where a frame's own axes and origin lie.
struct shape_frame {
    wide3 axis[3];
    wide3 position;
    bool turned;
};

struct nearby_bodies {
    struct nearby_body *items;
    uint32_t count, capacity;
};

struct amble_collector {
    // Set by whoever gathers.
    amble_gather gather;
    amble_bounds kept_bounds; // Within the gather's: shapes outside these are dropped.
    vec3 carry;               // Added to the place of each dynamic body.
    amble_point origin;
    uint32_t source;
    float per_metre;           // For messages.
    struct primitive_set *set; // NULL asks only whether there is any body: the first one counts as a failure.
    struct nearby_bodies *moving;
    amble_error *failure; // Its status is AMBLE_OK until the first one.
    struct unread *unread;
    const struct unread_list *reported;

    // For a source that stands in front of another: changes each body that the other gives. NULL for each new source.
    void (*amend)(const void *user, amble_body *body);
    const void *amend_user;

    // The body being collected.
    enum {
        COLLECT_NO_BODY,
        COLLECT_PASSING,
        COLLECT_TAKING
    } stage;
    struct primitive_owner owner;
    bool owner_stored;
    struct shape_frame body, frame;
    wide3 scale;
};

// Asks one source. The fields above must be set.
void amb_collector_run(amble_collector *collector, const amble_source *source);

// Fails with a message that names the source and the body, and ignores all that follows.
void amb_collector_refuse(amble_collector *collector, amble_status status, const char *what);

// Whether a shape that arrives now is wanted.
bool amb_collector_is_taking(amble_collector *collector);

// Makes sure of room for so many more primitives and for their owner, or fails.
bool amb_collector_reserve(amble_collector *collector, uint32_t count);

static inline wide3 frame_turn(const struct shape_frame *frame, wide3 v) {
    if (!frame->turned) {
        return v;
    }
    return w3_along(w3_along(w3_scale(frame->axis[0], v.x), frame->axis[1], v.y), frame->axis[2], v.z);
}

static inline wide3 frame_place(const struct shape_frame *frame, wide3 v) {
    return w3_add(frame_turn(frame, v), frame->position);
}

#endif
