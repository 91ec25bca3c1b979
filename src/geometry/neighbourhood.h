// The geometry near one place, in floats relative to a grid point, and the questions that can be asked of it.
//
// It is a cache in front of the sources: a query gathers if it reaches past what is held. So an answer depends only on
// the origin and on the primitives that it touches, never on their order, on others in the set, on whether the set was
// kept, or on the lanes. Nothing here allocates after `_create`.
#ifndef AMB_GEOMETRY_NEIGHBOURHOOD_H
#define AMB_GEOMETRY_NEIGHBOURHOOD_H

#include "geometry/box.h"
#include "geometry/unread.h"
#include "math/vec.h"

#include <amble/world.h>

// Traits of a primitive's body. The low bits are the AMBLE_BODY_ flags.
enum {
    TRAIT_ONE_WAY = AMBLE_BODY_ONE_WAY,
    TRAIT_LADDER = AMBLE_BODY_LADDER,
    TRAIT_CLIMBABLE = AMBLE_BODY_CLIMBABLE, // It is one-way too, and neither a ladder nor soft.
    TRAIT_FIXED = 1 << 8,
    TRAIT_KINEMATIC = 1 << 9,
    TRAIT_DYNAMIC = 1 << 10,
    TRAIT_SOFT = 1 << 11,
    TRAIT_CONVEYOR = 1 << 12,
};

// Where a query met one primitive. A box or hull meets it once for each triangle that faces the query.
struct contact {
    amble_surface surface;
    vec3 point;     // On the primitive.
    float distance; // See the queries.
    vec3 normal;    // Unit, from the point toward the query.
    float push_limit;
    vec3 face; // The surface's own normal, on the query's side. It is `normal` itself unless `on_edge`.
    uint16_t traits;
    bool on_edge; // On a triangle's edge or corner, or on a cylinder's rim, where `face` is the cap's.
    bool inside;  // The axis pierces the triangle or enters the solid.
};

// Turns down single contacts, so that a search whose list was full can go on.
struct contact_filter {
    bool (*wants)(const struct contact_filter *filter, const struct contact *contact);
    const struct contact *known;
    int known_count;
};

// The total order of contacts. It starts with `distance`.
bool amb_contact_before(const struct contact *a, const struct contact *b);

// Which bodies a query sees.
struct sieve {
    uint32_t without;                                               // Those with none of these traits,
    uint32_t with;                                                  // and all of these,
    bool (*accept)(const void *user, const amble_surface *surface); // and that this accepts, unless it is NULL.
    const void *user;
    const struct contact_filter *filter; // May be NULL.
};

struct source_list {
    amble_source items[AMBLE_MAX_SOURCES];
    uint32_t count;
    uint32_t changes; // Counts those added and removed.
    struct unread_list unread;
    amble_units units; // The game's, for messages and for its callbacks.
};

// Asks a source about one body. False if it is gone, or if it is faulty and `*fault` says how.
bool amb_find_body(const struct source_list *sources, amble_surface surface, float dt, amble_body *body,
                   const char **fault);

// The velocity of a body's surface at a point. One that is not finite, or is too great, counts as none.
vec3 amb_belt_at(const struct source_list *sources, amble_surface surface, const amble_body *body, amble_point at,
                 vec3 normal);

// One worker's memory.
struct neighbourhood;

// Fixed geometry that one character keeps from tick to tick.
struct kept_set;

// Each is one block, for amb_release().
struct neighbourhood *amb_neighbourhood_create(const amble_allocator *allocator, uint32_t capacity, bool scalar);
const char *amb_neighbourhood_instructions(const struct neighbourhood *near);

struct kept_set *amb_kept_create(const amble_allocator *allocator, uint32_t capacity);
void amb_kept_forget(struct kept_set *kept);
void amb_kept_prefetch(const struct kept_set *kept);

// Who asks, for one tick or one query of the toolkit.
struct visit {
    const struct source_list *sources;
    struct kept_set *kept; // May be NULL.
    amble_layers layers;
    uint64_t tag;
    float dt;
    vec3 plane;   // The normal of a plane that the asker cannot leave, or zero. Ways out of solids lie in it.
    vec3 carry;   // How far the asker's frame goes in this tick. Dynamic bodies are shown as if they went with it.
    float margin; // How much more to keep on each side, and its own move in a tick. Hints that change no answer.
    vec3 travel;
};

struct visit *amb_neighbourhood_visit(struct neighbourhood *near);
void amb_neighbourhood_open(struct neighbourhood *near);

// Forgets the last visit and its failure. It is inline, so that the visit is written in place and not copied there.
static inline void amb_neighbourhood_begin(struct neighbourhood *near, const struct visit *visit) {
    *amb_neighbourhood_visit(near) = *visit;
    amb_neighbourhood_open(near);
}

// Takes the grid point nearest to `at` as the origin of all that follows, and returns `at` relative to it.
vec3 amb_neighbourhood_centre(struct neighbourhood *near, amble_point at);

// Says that the next queries will stay in this box, so that one gather serves them all. It changes no answer.
void amb_neighbourhood_expect(struct neighbourhood *near, vec3 min, vec3 max);

// Every trait that a body in the expected box has, and perhaps more: a way to skip a query that would find nothing.
// How much more depends on what was kept, so it must decide nothing else.
uint32_t amb_neighbourhood_traits(struct neighbourhood *near);

// Likewise for the shapes in the bounds of a segment with a reach.
uint32_t amb_neighbourhood_traits_along(struct neighbourhood *near, vec3 a, vec3 b, float reach);

// A box that held nothing but fixed bodies, and the sources' revisions at the time.
struct stillness {
    amble_gather gather;
    amble_bounds asked; // Round all the fixed geometry that its queries saw.
    uint64_t revisions[AMBLE_MAX_SOURCES];
};

// Notes the expected box, or returns false if it is not still.
bool amb_neighbourhood_note_stillness(struct neighbourhood *near, struct stillness *stillness);

// Whether it is as it was, though a source may have been edited elsewhere. This needs no visit, and copies no shape.
bool amb_is_still(const struct source_list *sources, struct stillness *stillness);

// Fails the visit, unless it has failed already.
void amb_neighbourhood_fail(struct neighbourhood *near, amble_status status, const char *message);

// The visit's first failure: an overflow, or bad data from a source. After one, queries find nothing.
amble_status amb_neighbourhood_status(const struct neighbourhood *near, amble_error *error);

// The shape that it could not read, on this visit or an earlier one. That fails nothing.
struct unread *amb_neighbourhood_unread(struct neighbourhood *near);

// The queries below return their first `capacity` contacts, in order.

// Everything within `reach` of the segment from a to b. `distance` is from the segment to the surface.
// A solid that the segment enters gives one contact, `inside`: the short way out, with minus that length as its
// distance. So does a pierced triangle, toward the side that holds more of the segment.
int amb_neighbourhood_touch(struct neighbourhood *near, vec3 a, vec3 b, float reach, const struct sieve *sieve,
                            struct contact *contacts, int capacity);

// Its sole is the part of its lower cap whose normals are within an angle of down.
struct standing_capsule {
    vec3 foot, up;
    float length, reach;
    float cos, sin;
    vec3 floor; // The normal of what it stands on.
};

// True only if it overlaps nothing but with its sole. It may be false even so, which depends on what is to hand.
bool amb_neighbourhood_touches_only_floor(struct neighbourhood *near, const struct standing_capsule *capsule);

struct sphere_sweep {
    vec3 from;
    float radius;
    vec3 direction; // Unit.
    float length;
    float window; // Only contacts at most this much farther than the first are wanted.
};

// Where a moving sphere would first touch each primitive, exactly. `distance` is how far its centre has gone.
// Primitives that it overlaps at the start are passed over.
int amb_neighbourhood_sweep(struct neighbourhood *near, const struct sphere_sweep *sweep, const struct sieve *sieve,
                            struct contact *contacts, int capacity);

// A capsule whose foot is lowered along its axis.
struct descent {
    vec3 from, down;
    float radius, length;
    float headroom;   // How far up from its start the axis may reach.
    float margin;     // Within which it is to touch nothing but ground.
    float gentle_cos; // A floor with this much of up in its normal is ground wherever else the foot touches it.
};

// True only if a sweep's first contact would be this one, on the inside of a face, and the capsule would then touch
// nothing but the face and what lies under its plane. It may be false even so, which depends on what is to hand.
bool amb_neighbourhood_find_open_floor(struct neighbourhood *near, const struct descent *descent,
                                       const struct sieve *sieve, struct contact *contact);

struct box_query {
    struct box box;
    vec3 centre;
    vec3 direction; // Unit, or zero with no length.
    float length;
};

// The same two for a box. A contact's normal is the axis that parts the two, its point is near the middle of the box's
// side, edge or corner, and it is `on_edge` unless that middle is over the face.

// It has come `length` to be here. `distance` is the gap along the normal. It is `inside` only if the box's axis is.
int amb_neighbourhood_touch_box(struct neighbourhood *near, const struct box_query *query, float margin,
                                const struct sieve *sieve, struct contact *contacts, int capacity);
int amb_neighbourhood_sweep_box(struct neighbourhood *near, const struct box_query *query, float window,
                                const struct sieve *sieve, struct contact *contacts, int capacity);

struct nearby_body {
    amble_surface surface;
    uint32_t traits;
    amble_pose from, pose;
};

// Steps through the kinematic and dynamic bodies announced for the expected box, and perhaps others, in order of
// source and id. Start with a zeroed body. Queries in between do no harm.
bool amb_neighbourhood_next_body(struct neighbourhood *near, struct nearby_body *body);

#endif
