// Takes a source's answer, checks it, and stores it relative to the origin.
#ifndef AMB_GEOMETRY_COLLECTOR_H
#define AMB_GEOMETRY_COLLECTOR_H

#include "geometry/lanes.h"
#include "geometry/neighbourhood.h"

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
    const struct lanes *lanes;
    bool may_borrow, may_borrow_hulls;
    float per_metre;           // For messages.
    struct primitive_set *set; // NULL asks only whether there is any body: the first one counts as a failure.
    struct nearby_bodies *moving;
    amble_error *failure; // Its status is AMBLE_OK until the first one.
    struct unread *unread;
    const struct unread_list *reported;

    // For a source that stands in front of another: changes each body that the other gives. NULL for each new source.
    void (*amend)(const void *user, amble_body *body);
    const void *amend_user;

    // The source is the library's own, so its meshes last until it says that it was edited.
    bool borrows;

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

// Keeps all that is under a node of the tree as a patch, in the present frame. NULL if there is no room.
struct patch *amb_collector_borrow(amble_collector *collector, const struct triangle_tree *tree, uint32_t node);

#endif
