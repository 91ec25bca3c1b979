// The pieces under the controller, for a game that builds its own mover. Queries see a world's sources, and its
// characters if they ask to. They change nothing. Each counts as a call on the world.
#ifndef AMBLE_MOVER_H
#define AMBLE_MOVER_H

#include <amble/world.h>

#define AMBLE_MAX_CAST 1.0e4f // Metres: the longest cast, and the farthest that a shape may be from its origin.

// Who asks, and where. Capsules, points and planes are relative to `origin`.
typedef struct amble_query {
    uint32_t size;
    uint32_t skip; // Bodies with any of these AMBLE_BODY_ flags are passed over.
    amble_point origin;
    amble_layers layers;
    uint64_t tag;         // For the filter, and for an adapter to leave out a character's own body.
    amble_filter *filter; // May be NULL.
    void *filter_user;

    // For lag compensation: sees the characters of `from` in place of the world's, a `share` of the way to `to`, which
    // may be NULL. Each is where amble_character_pose() puts its postures of those moments, to the bit: bodies are as
    // they are now, and a rider keeps the place on one that it had then.
    const amble_checkpoint *from, *to;
    float share;
    amble_bool characters; // Sees them too, as capsules without skins, but for the one that `tag` names.
} amble_query;

static inline amble_query amble_default_query(amble_point origin) {
    amble_query query = {sizeof query, 0, origin, {0, UINT32_MAX}, 0, NULL, NULL, NULL, NULL, 0, false};
    return query;
}

// `a` and `b` are the centres of its caps. It may lean.
typedef struct amble_capsule {
    amble_vec3 a, b;
    float radius;
} amble_capsule;

typedef struct amble_hit {
    amble_surface surface; // Its body is 0 if nothing was hit.
    amble_vec3 point;
    amble_vec3 normal; // Toward what was cast.
    amble_vec3 face;   // The surface's own normal, which differs at an edge.
    float fraction;    // Of the translation that is free. 1 if nothing was hit.
} amble_hit;

// How far a capsule can go. One that starts in touch may move along the surface, and a millimetre into it.
// Soft bodies do not stop it.
AMBLE_API amble_status amble_cast_capsule(amble_world *world, const amble_query *query, amble_capsule capsule,
                                          amble_vec3 translation, amble_hit *hit, amble_error *error);

// From the origin. Surfaces that the sphere overlaps at the start are passed over. A ray is a sphere of 0.1 mm, so
// that it cannot slip between two triangles.
AMBLE_API amble_status amble_cast_sphere(amble_world *world, const amble_query *query, float radius,
                                         amble_vec3 translation, amble_hit *hit, amble_error *error);
AMBLE_API amble_status amble_cast_ray(amble_world *world, const amble_query *query, amble_vec3 translation,
                                      amble_hit *hit, amble_error *error);

// Asks that a move's part along `normal` be at least `depth`.
typedef struct amble_plane {
    amble_surface surface;
    amble_vec3 point;
    amble_vec3 normal; // Unit, toward the capsule.
    amble_vec3 face;
    float depth;      // Of the overlap. Negative for a gap.
    float push_limit; // The farthest that it may push in one solve, or AMBLE_NONE if it is rigid.
    float push;       // Set by amble_solve_planes(): more than 0 if it pushed.
} amble_plane;

// The planes of all within `margin` of a capsule, deepest first, without the edges that seams bury. A soft body's
// limit is its `push_limit` times `dt`. More planes than `capacity` is AMBLE_OVERFLOW, with the deepest filled in.
AMBLE_API amble_status amble_collide(amble_world *world, const amble_query *query, amble_capsule capsule, float margin,
                                     float dt, amble_plane *planes, uint32_t capacity, uint32_t *count,
                                     amble_error *error);

// The move nearest to `wish` that satisfies the planes: exactly for rigid ones, and up to their limit for soft ones.
// If the rigid ones cannot all hold it is AMBLE_NO_ROOM, and `move` is zero.
AMBLE_API amble_status amble_solve_planes(amble_vec3 wish, amble_plane *planes, uint32_t count, amble_vec3 *move,
                                          amble_error *error);

// The nearest velocity that goes into none of the rigid planes that pushed.
AMBLE_API amble_vec3 amble_clip_velocity(amble_vec3 velocity, const amble_plane *planes, uint32_t count);

#endif
