// The port through which Amble sees geometry. A source answers one question: what is in this box, and how is it
// moving? The built-in level, terrains, tile maps and the engine adapters are all sources; implement this to add one.
#ifndef AMBLE_SOURCE_H
#define AMBLE_SOURCE_H

#include <amble/base.h>

typedef uint32_t amble_body_kind;
enum {
    AMBLE_BODY_FIXED = 0,
    AMBLE_BODY_KINEMATIC = 1, // Moved by the game.
    AMBLE_BODY_DYNAMIC = 2,   // Moved by a rigid-body engine.
};

enum {
    AMBLE_BODY_ONE_WAY = 1 << 0, // Solid only to feet that come down on its top.
    AMBLE_BODY_LADDER = 1 << 1,  // Solid, and climbed by a move into it.
    // A region that is not solid, and is climbed by a move along up. Those that touch act as one, whose top is one-way
    // ground. Queries pass through it.
    AMBLE_BODY_CLIMBABLE = 1 << 2,
};

// What a source says about one body during one tick.
typedef struct amble_body {
    uint32_t size;
    amble_body_kind kind;
    uint64_t id;     // Not 0, and the same for as long as the body lives.
    amble_pose pose; // Where its shapes are. For a kinematic body, where this tick ends; for a dynamic one, now.
    amble_pose from; // Kinematic only: where this tick began. Equal to `pose` at rest and after a teleport.
    amble_layers layers;
    uint32_t flags;
    uint32_t material;
    float push_limit;            // Metres a second at which it eases a character out. AMBLE_NONE is rigid.
    amble_vec3 surface_velocity; // A conveyor's, in the world's axes.

    // Dynamic only, in the world's axes.
    amble_point centre_of_mass;
    amble_vec3 velocity; // Of the centre of mass.
    amble_vec3 spin;     // Radians a second.
    float inverse_mass;
    amble_vec3 inverse_inertia[3]; // The rows of the matrix.
} amble_body;

AMBLE_API void amble_body_init(amble_body *body, uint32_t size);

// A rigid, fixed body at the origin that meets everything.
static inline amble_body amble_default_body(void) {
    amble_body body;
    amble_body_init(&body, sizeof body);
    return body;
}

enum {
    AMBLE_GATHER_FIXED = 1 << 0,
    AMBLE_GATHER_MOVING = 1 << 1, // Kinematic and dynamic.
};

typedef struct amble_gather {
    uint32_t size;
    uint32_t kinds; // AMBLE_GATHER_ bits. Bodies of other kinds are turned down.
    amble_bounds bounds;
    amble_layers layers; // Of whoever asks.
    uint64_t tag;        // Of the character that asks, or 0.
    float dt;            // The tick's length, for working out where a kinematic body ends it. 0 outside a tick.
    uint32_t padding;
} amble_gather;

// Receives a source's answer. It lives for one call of `gather`.
typedef struct amble_collector amble_collector;

// All but `gather` may be NULL. All but `apply_impulse` may be called from several threads at once.
typedef struct amble_source {
    uint32_t size;
    uint32_t padding;
    void *user;

    // Hands over every shape that touches the bounds, in any order; extra ones do no harm. A shape's numbers must not
    // depend on the bounds. A kinematic body is announced if it touches them anywhere between `from` and `pose`.
    // So should a fast dynamic one be, anywhere that its velocity takes it in `dt`, or it may pass through a character.
    void (*gather)(void *user, const amble_gather *gather, amble_collector *collector);

    // Fills in a default body as `gather` would, or returns false if it is gone. Needed if any body moves.
    // With a `dt` of 0, between steps, `pose` is where the body is now: looking ahead starts from there.
    bool (*find_body)(void *user, uint64_t id, float dt, amble_body *body);

    // A number that changes whenever a fixed body does. While it stands, fixed shapes are not asked for again.
    // Without it, or while it is 0, they are asked for on every tick.
    uint64_t (*revision)(void *user);

    // Gives a dynamic body an impulse, in newton seconds. Called after the characters have stepped, in a fixed order.
    void (*apply_impulse)(void *user, uint64_t id, amble_point at, amble_vec3 impulse);

    // For a conveyor whose velocity differs from place to place: what it is at a point on it, whose normal is given.
    // Without this it is the `surface_velocity` of `find_body`. Either way `gather` must give a conveyor some.
    amble_vec3 (*surface_velocity)(void *user, uint64_t id, amble_point at, amble_vec3 normal);
} amble_source;

static inline amble_source amble_default_source(void) {
    amble_source source = {sizeof source, 0, NULL, NULL, NULL, NULL, NULL, NULL};
    return source;
}

// Starts a body; the shapes that follow are its own, in its frame. Returns false if they are not wanted.
AMBLE_API bool amble_collect_body(amble_collector *collector, const amble_body *body);

// Places the shapes that follow within the body: scaled, then turned, then moved. The scale may be negative, and
// applies to triangles, boxes and hulls only.
AMBLE_API void amble_collect_frame(amble_collector *collector, amble_pose frame, amble_vec3 scale);

// The box round the gather's bounds in that frame, for walking a tree of your own.
AMBLE_API amble_bounds amble_collector_bounds(const amble_collector *collector);

// Gives the shapes that follow a material other than the body's.
AMBLE_API void amble_collect_material(amble_collector *collector, uint32_t material);

// Three corners each. Triangles have two sides and no inside.
AMBLE_API void amble_collect_triangles(amble_collector *collector, const amble_vec3 *corners, uint32_t triangle_count);

// Solids. `a` and `b` are the centres of a capsule's caps or of a cylinder's ends.
AMBLE_API void amble_collect_box(amble_collector *collector, amble_vec3 centre, amble_vec3 half);
AMBLE_API void amble_collect_sphere(amble_collector *collector, amble_vec3 centre, float radius);
AMBLE_API void amble_collect_capsule(amble_collector *collector, amble_vec3 a, amble_vec3 b, float radius);
AMBLE_API void amble_collect_cylinder(amble_collector *collector, amble_vec3 a, amble_vec3 b, float radius);

// A convex solid, as the triangles of its whole surface: three indices each, wound either way.
AMBLE_API void amble_collect_hull(amble_collector *collector, const amble_vec3 *vertices, uint32_t vertex_count,
                                  const uint32_t *indices, uint32_t triangle_count);

// Reports something that the source cannot read. The tick or query fails with this message.
// AMBLE_UNSUPPORTED, among a body's shapes, is for a shape of a kind that it cannot read. That is left out: characters
// move on, and only the first step or query to meet it returns the message.
AMBLE_API void amble_collect_failure(amble_collector *collector, amble_status status, const char *message);

#endif
