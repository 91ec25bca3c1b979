// One shape on its way through one tick: where it is, what it can sense, and what has happened to it. Motion moves the
// shape and reports. What that means for the character is for its mode to say.
#ifndef AMB_MOTION_MOTION_H
#define AMB_MOTION_MOTION_H

#include "motion/frame.h"
#include "motion/tolerances.h"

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

#define MOST_TOUCHES 16

// Newtons: the limits within which the dynamic mover worked, for an engine that has joints to do that again.
struct forces {
    float drive, push, pull, weight;
};

struct touches {
    uint32_t count;
    uint32_t dropped; // Touches and barriers that found no room.
    bool has_impulses;
    vec3 carry; // With impulses: the frame's move, which the bodies that get them have yet to make.
    amble_touch items[MOST_TOUCHES];
    vec3 impulses[MOST_TOUCHES];
    struct forces forces;
};

// Something that moves and is not where the geometry says: another character, or a dynamic body that is coming on. For
// the whole tick it is a plane, which allows every move within the frame whose part along `normal` is at least
// `offset`.
struct barrier {
    amble_surface surface;
    vec3 normal;
    float offset;
    vec3 point;    // On the shape, from its foot.
    vec3 velocity; // In the world.
    float threat;  // How far the expected move would pass it. Barriers are sorted by this, and the least falls off.
    bool lasting;  // It will not slide off, so even overhead it stops one that walks: a box reaches out over lower
                   // ground.
};

#define MOST_BARRIERS 32

// The standable character that it stands on, or else the nearest that it may come down on.
struct mount {
    uint64_t tag;     // 0 for none.
    amble_point head; // The centre of its upper cap, where this tick ends.
    vec3 velocity;
    float radius;    // From there to the centre of its rider's lower cap.
    float flat, rim; // With a box the dome has a square top of this half width, and is rounded by the rim from there.
    float height, gap;
};

// Bodies that have crushed it pass through it, or it would have no way out.
#define MOST_CRUSHERS 8

// What a try at a stride came to last time. That says which way to the answer is quickest, and never changes it.
enum hunch {
    HUNCH_OPEN,  // Plain ground, and nothing else.
    HUNCH_PLAIN, // Plain ground, with something beside it.
    HUNCH_ROUGH,
};

struct hunches {
    uint8_t first, later, staying;
};

struct motion {
    // Who moves, and with what.
    const amble_world *world;
    const amble_character_desc *desc;
    const struct build *build;
    struct motion_state *state;
    struct touches *touches;
    struct neighbourhood *near;
    struct clearings *clearings; // May be NULL.
    float height, dt;
    enum stance stance;
    const struct hull *hull; // The dynamic mover's own body, or NULL.

    struct shape shape;
    struct box box;             // The shape's, if it has one.
    vec3 up;                    // Zero while it floats: then nothing is walkable, and everything is a wall.
    float gravity;              // Its strength, along down.
    vec3 moved;                 // Within the frame, since the tick began.
    float girth;                // How far the shape reaches from its axis along the world's axes, at most.
    float sight;                // How far round the shape this tick expects to look,
    vec3 least_seen, most_seen; // and the bounds of that, from its foot.
    uint32_t traits; // Of what was near when it had been moved, and of what it has touched since. Perhaps more.
    struct hunches hunches;

    struct carry carry;
    vec3 pushed; // By bodies that move within the frame.
    vec3 slip;   // What it gives way to a firmer character. It then walks back as much of that as it can.
    vec3 eased;  // By belts, soft bodies and characters that it overlaps. This is still to be added to its move.

    struct sieve solid;  // What blocks it.
    struct sieve ground; // What it can stand on: one-way bodies too.
    amble_surface only;  // Narrows both to one body, unless that is 0.
    uint32_t unseen;     // Traits that both leave out, from the next amb_narrow().
    float give;          // Overlap that it could not get out of, and so lets be.
    bool was_crushed;    // On the last tick,
    bool was_pushing;    // as here.
    bool just_placed;    // It has no side of anything to keep to.
    bool unforeseen;     // It may move farther than the other characters were told.
    int crusher_count, barrier_count;

    // What its mode wants.
    vec3 wish;    // The way that it is steered, of length 1 at most.
    bool careful; // It stays back from ledges.
    vec3 steered; // Its velocity before anything blocked it.

    struct report report;
    struct mount mount;
    amble_surface crushers[MOST_CRUSHERS];
    struct barrier barriers[MOST_BARRIERS];
};

static inline float along_up(const struct motion *motion, vec3 v) {
    return v3_dot(v, motion->up);
}

// Without its parts across a 2D plane,
static inline vec3 in_plane(const struct motion *motion, vec3 v) {
    return RARELY(motion->desc->kind == AMBLE_KIND_2D) ? v3_across(v, motion->build->plane) : v;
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

// Whether it is on ground, whatever its mode.
static inline bool has_footing(const struct motion *motion) {
    const struct motion_state *state = motion->state;
    return state->ground.body != 0 && is_walkable(motion, state->ground_normal) && !motion_has(state, MOTION_GRIPPING);
}

// Whether a move or a velocity takes it off the ground.
static inline bool leads_up(const struct motion *motion, vec3 v) {
    return along_up(motion, v) > LEVEL_ROUNDING * v3_length(v);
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

// Whether a point is over the plane of a contact's face, or on it.
static inline bool is_over_face(const struct contact *contact, vec3 point) {
    return v3_dot(contact->face, v3_sub(point, contact->point)) >= -2.0f * TOLERANCE;
}

// The part of a way that it is free to go along: one that stands keeps to the level.
static inline vec3 free_part(const struct motion *motion, vec3 way) {
    return motion->stance == STANCE_STANDING ? across_up(motion, way) : in_plane(motion, way);
}

// The level way from an edge that it meets to the shape. A box's normal there is that of its own top or bottom.
static inline vec3 outward_of(const struct motion *motion, const struct contact *edge) {
    vec3 outward = across_up(motion, edge->normal);
    bool flat = motion->shape.box != NULL && v3_length(outward) < FACES_UP;
    return v3_unit(flat ? across_up(motion, v3_sub(motion->shape.foot, edge->point)) : outward);
}

// How far the shape must go that way to be beside the edge.
static inline float way_past(const struct motion *motion, const struct contact *edge, vec3 outward) {
    return shape_girth(&motion->shape, outward) - v3_dot(v3_sub(motion->shape.foot, edge->point), outward);
}

static inline int stride_count(const struct motion *motion, vec3 move) {
    float stride = motion->build->stride;
    // Nearly always it is plainly one, and what follows need not wait for a root and a quotient.
    return MOSTLY(v3_square(move) < 0.99f * stride * stride) ? 1 : (int)(v3_length(move) / stride) + 1;
}

static inline vec3 stride_of(vec3 move, int count) {
    return MOSTLY(count == 1) ? move : v3_scale(move, 1.0f / (float)count);
}

// Once who moves is filled in, sets all the rest.
void amb_motion_open(struct motion *motion, struct kept_set *kept);

void amb_locate(struct motion *motion); // After the feet, the axis or the height have changed.
void amb_move_by(struct motion *motion, vec3 delta);

// Sensing.
void amb_narrow(struct motion *motion, amble_surface only); // Also after `passing` or the crushers have changed.

// Brings `traits` up to date, after it has been moved.
static inline void look_about(struct motion *motion) {
    motion->traits |= amb_neighbourhood_traits(motion->near);
}

int amb_touch_after(struct motion *motion, vec3 offset, vec3 came, float margin,
                    struct contact contacts[MOST_CONTACTS]);
bool amb_is_clear(struct motion *motion, vec3 offset);
bool amb_probe(struct motion *motion, vec3 from, vec3 way, float length, const struct sieve *sieve,
               struct contact *hit);
bool amb_look_up_body(struct motion *motion, amble_surface surface, amble_body *body);

// At `offset`, having come from where it is. amb_touch_after() is told how it came, which matters to a box.
static inline int amb_touch(struct motion *motion, vec3 offset, float margin, struct contact contacts[MOST_CONTACTS]) {
    return amb_touch_after(motion, offset, offset, margin, contacts);
}

// The velocity of what it has met, as seen from its frame.
vec3 amb_drift_of(struct motion *motion, const struct contact *contact);

// Reporting. Of several incidents of one kind, the first is kept.
void amb_note_incident(const struct motion *motion, struct incident *incident, float value, amble_surface other);
int amb_note_touch(struct motion *motion, const struct contact *contact); // Its place in the list, or -1.
void amb_note_obstacle(struct motion *motion, const struct contact *contact);

#endif
