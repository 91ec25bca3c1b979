// One shape on its way through one tick: where it is, what it can sense, and what has happened to it. Motion moves the
// shape and reports. What that means for the character is for its mode to say.
#ifndef AMB_MOTION_MOTION_H
#define AMB_MOTION_MOTION_H

#include "motion/shape.h"
#include "motion/state.h"
#include "motion/tolerances.h"
#include "world/world.h"

#include <amble/character.h>

// What holds it up. A mode says where it starts, and reads where the move left it.
enum stance {
    STANCE_FALLING,
    STANCE_STANDING,
    STANCE_SLIDING,
    STANCE_AFLOAT,  // Water is a floor, and ground only lifts it.
    STANCE_STEERED, // Its mode does, until it lands.
};

struct incident {
    bool happened;
    float value;
    amble_point at;
    amble_surface other;
};

struct report {
    struct incident landed;  // The speed of the impact.
    struct incident refused; // The angle of a slope that is too steep.
    struct incident crushed; // The depth.
    float risen;             // Along up, by its own move.
    bool met_steep;          // It is touching a slope that is too steep.
    bool over_ladder;        // It has walked off the top of one.
    vec3 ladder_normal;      // Of that ladder, or one that blocked it.
};

#define MOST_TOUCHES 8

struct touches {
    uint32_t count;
    bool has_impulses;
    amble_touch items[MOST_TOUCHES];
    vec3 impulses[MOST_TOUCHES];
};

#define CROWD_PLANES 10

// Allows every move of the tick whose part along `normal` is at least `offset`.
struct crowd_plane {
    uint64_t tag;
    vec3 normal;
    float offset;
    float gap;
    float share; // Of its own axis, where the two are nearest.
    float ease;  // How far the other pushes it out.
    bool soft;
};

struct crowd_planes {
    int count;
    struct crowd_plane items[CROWD_PLANES];
};

// Who moves, and with what.
struct motion_setup {
    const amble_world *world;
    const amble_character_desc *desc;
    const struct build *build;
    struct motion_state *state;
    struct touches *touches;
    struct neighbourhood *near;
    struct kept_set *kept;
    float height, dt;
};

struct motion {
    const amble_world *world;
    const amble_character_desc *desc;
    const struct build *build;
    struct motion_state *state;
    struct touches *touches;
    struct neighbourhood *near;
    float height, dt;

    struct shape shape;
    enum stance stance;
    vec3 up;
    float gravity; // Its strength, along down.
    vec3 moved;    // Since the tick began.
    float sight;   // How far round the shape this tick expects to look.
    uint32_t traits;

    struct sieve solid;          // What blocks it.
    struct sieve ground;         // What it can stand on: one-way bodies too.
    amble_surface ignored, only; // Narrow both, unless their body is 0.
    float give;                  // Overlap that it could not get out of, and so lets be.

    struct crowd_planes others;
    amble_surface carrier; // The body that carries it on this tick,
    vec3 late_carry;       // and how far, if that is still to come.
    vec3 pushed;           // By moving walls.
    vec3 eased;            // By soft bodies and characters.
    bool was_crushed;      // On the last tick.

    // What its mode wants.
    vec3 wish;    // The way that it is steered, of length 1 at most.
    bool careful; // It stays back from ledges.
    vec3 steered; // Its velocity before anything blocked it.

    struct report report;
};

static inline float along_up(const struct motion *motion, vec3 v) {
    return v3_dot(v, motion->up);
}

// Without its parts across a 2D plane,
static inline vec3 in_plane(const struct motion *motion, vec3 v) {
    return motion->desc->kind == AMBLE_KIND_2D ? v3_across(v, motion->build->plane) : v;
}

// and along up.
static inline vec3 across_up(const struct motion *motion, vec3 v) {
    return in_plane(motion, v3_across(v, motion->up));
}

static inline bool is_walkable(const struct motion *motion, vec3 normal) {
    return along_up(motion, normal) >= motion->build->climb_cos;
}

static inline bool is_wall(const struct motion *motion, vec3 normal) {
    return abs_f(along_up(motion, normal)) <= WALL_SIN && !is_walkable(motion, normal);
}

// The rise of a surface for each metre along a level way.
static inline vec3 gradient_of(const struct motion *motion, vec3 normal) {
    return v3_scale(across_up(motion, normal), -1.0f / max_f(along_up(motion, normal), LEAST_UPRIGHT));
}

// The lowest point of the shape.
static inline vec3 motion_sole(const struct motion *motion) {
    return v3_along(motion->shape.foot, motion->up, -motion->build->reach);
}

static inline vec3 motion_feet(const struct motion *motion) {
    return v3_along(motion->shape.foot, motion->state->axis, -motion->build->reach - motion->build->rest);
}

static inline amble_point motion_world_point(const struct motion *motion, vec3 local) {
    return point_add(motion->state->feet, v3_sub(local, motion_feet(motion)));
}

static inline float overlap_of(const struct motion *motion, const struct contact *contact) {
    return motion->shape.reach - motion->give - contact->distance;
}

static inline int stride_count(const struct motion *motion, vec3 move) {
    return (int)(v3_length(move) / motion->build->stride) + 1;
}

void amb_motion_open(struct motion *motion, const struct motion_setup *setup);
void amb_locate(struct motion *motion); // After the feet, the axis or the height have changed.
void amb_move_by(struct motion *motion, vec3 delta);

// Sensing.
void amb_narrow(struct motion *motion, amble_surface ignored, amble_surface only);
int amb_touch(struct motion *motion, vec3 offset, float margin, struct contact contacts[MOST_CONTACTS]);
bool amb_is_clear(struct motion *motion, vec3 offset);
bool amb_probe(struct motion *motion, vec3 from, vec3 way, float length, const struct sieve *sieve,
               struct contact *hit);
bool amb_look_up_body(struct motion *motion, amble_surface surface, amble_body *body);

// Reporting. Of several incidents of one kind, the first is kept.
void amb_note_incident(const struct motion *motion, struct incident *incident, float value, amble_surface other);
void amb_note_touch(struct motion *motion, const struct contact *contact);
void amb_note_obstacle(struct motion *motion, const struct contact *contact);

#endif
