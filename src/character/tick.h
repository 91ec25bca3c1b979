// One character's tick: what its steps share, and the steps themselves.
//
// A move is cut into strides, each short enough that the axis cannot reach a surface. A stride tries its end, turns
// what it overlaps there into planes, and tries the nearest point that they allow. Only a place that was tried and
// found clear is ever taken.
#ifndef AMB_CHARACTER_TICK_H
#define AMB_CHARACTER_TICK_H

#include "character/world.h"
#include "mover/solve.h"

#define TICK_SLOP 1e-4f       // Metres of overlap with the skin that are let be.
#define TICK_TOLERANCE 1e-3f  // Metres within which a limit is met, or a surface is touched.
#define TICK_WALL_SIN 0.2941f // A wall is within 17 degrees of upright, and a tenth more.
#define TICK_FACES_UP 0.05f   // A normal with less of up in it holds nothing.
#define TICK_CONTACTS 24

struct tick {
    amble_character *character;
    const amble_world *world;
    const amble_character_desc *desc;
    const struct build *build;
    struct character_state *state;
    struct outcome *outcome;
    struct neighbourhood *near;
    float dt;

    vec3 up;
    float gravity; // Its strength, along down.
    vec3 foot;     // The centre of the lower cap, in the neighbourhood's frame.
    vec3 spine;    // From there to the centre of the upper.
    vec3 moved;    // Since the tick began.
    float sight;   // How far round the capsule this tick expects to look.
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

    // The intent, once holds and limits have had their say.
    vec3 wish;
    uint32_t buttons;

    vec3 steered;       // Its velocity before anything blocked it.
    float risen;        // Along up, by its own move.
    int landings;       // Bounds the turns that walking and falling take in one move.
    bool left_ground;   // By a jump, after the ground had carried it.
    bool pressing_wall; // Airborne, and moving toward one that is near.
    bool was_crushed;   // On the last tick.
    bool met_steep;     // It is touching a slope that is too steep.
    bool over_ladder;   // It has walked off the top of one.
    vec3 ladder_normal; // Of that ladder, or one that blocked it.
};

// Planes that stand in a stride's way.
#define BLOCKER_CAPACITY (16 + CROWD_PLANES)

struct blockers {
    int count;
    struct half_space planes[BLOCKER_CAPACITY]; // On the stride's whole move.
    struct contact contacts[BLOCKER_CAPACITY];
    struct solution solution;
};

// Where the foot can rest.
struct footing {
    struct contact contact; // Its `face` is the flattest that meets there.
    float rise;             // From where the foot was tried.
    bool climbing, on_riser;
};

enum footing_verdict {
    FOOTING_FOUND,
    FOOTING_REFUSED, // Only something that it may not climb.
    FOOTING_LEDGE,   // Only an edge that does not hold it. The footing has that edge.
    FOOTING_NOTHING,
};

static inline float tick_height_of(const struct tick *tick, vec3 v) {
    return v3_dot(v, tick->up);
}

// Without its parts across a 2D plane,
static inline vec3 tick_in_plane(const struct tick *tick, vec3 v) {
    return tick->desc->kind == AMBLE_KIND_2D ? v3_across(v, tick->build->plane) : v;
}

// and along up.
static inline vec3 tick_level(const struct tick *tick, vec3 v) {
    return tick_in_plane(tick, v3_across(v, tick->up));
}

static inline bool tick_is_walkable(const struct tick *tick, vec3 normal) {
    return tick_height_of(tick, normal) >= tick->build->climb_cos;
}

static inline bool tick_is_wall(const struct tick *tick, vec3 normal) {
    return abs_f(tick_height_of(tick, normal)) <= TICK_WALL_SIN && !tick_is_walkable(tick, normal);
}

// The rise of a surface for each metre along a level way.
static inline vec3 tick_gradient(const struct tick *tick, vec3 normal) {
    return v3_scale(tick_level(tick, normal), -1.0f / max_f(tick_height_of(tick, normal), 0.01f));
}

// The lowest point of the foot, skin included.
static inline vec3 tick_sole(const struct tick *tick) {
    return v3_along(tick->foot, tick->up, -tick->build->reach);
}

static inline vec3 tick_feet(const struct tick *tick) {
    return v3_along(tick->foot, tick->state->axis, -tick->build->reach - tick->build->rest);
}

static inline amble_point tick_world_point(const struct tick *tick, vec3 local) {
    return point_add(tick->state->feet, v3_sub(local, tick_feet(tick)));
}

static inline float tick_overlap(const struct tick *tick, const struct contact *contact) {
    return tick->build->reach - tick->give - contact->distance;
}

static inline int tick_stride_count(const struct tick *tick, vec3 move) {
    return (int)(v3_length(move) / tick->build->stride) + 1;
}

// sense.c: where it is, and what is there.
void amb_tick_open(struct tick *tick, amble_character *character, struct character_state *state,
                   struct outcome *outcome, struct neighbourhood *near, float dt);
void amb_tick_locate(struct tick *tick); // After the feet, the axis or the height have changed.
void amb_tick_move(struct tick *tick, vec3 delta);
void amb_tick_narrow(struct tick *tick, amble_surface ignored, amble_surface only);
int amb_tick_touch(struct tick *tick, vec3 offset, float margin, struct contact contacts[TICK_CONTACTS]);
bool amb_tick_is_clear(struct tick *tick, vec3 offset);
bool amb_tick_probe(struct tick *tick, vec3 from, vec3 way, float length, const struct sieve *sieve,
                    struct contact *hit);
bool amb_tick_find_body(struct tick *tick, amble_surface surface, amble_body *body);
void amb_tick_event(struct tick *tick, amble_event_type type, float value, amble_surface other);
void amb_tick_note_touch(struct tick *tick, const struct contact *contact);
void amb_tick_note_obstacle(struct tick *tick, const struct contact *contact);

// blockers.c
void amb_blockers_start(const struct tick *tick, struct blockers *blockers, bool level);
void amb_blockers_add(struct blockers *blockers, const struct contact *contact, vec3 way_out, float depth, vec3 tried);
bool amb_blockers_solve(struct blockers *blockers, vec3 move, const struct half_space *cap);

// footing.c and step.c: what it may stand on.
enum footing_verdict amb_find_footing(struct tick *tick, vec3 shift, struct footing *footing);
bool amb_find_landing(struct tick *tick, vec3 move, float below, struct footing *footing);
void amb_take_footing(struct tick *tick, const struct footing *footing);
bool amb_can_step_onto(struct tick *tick, const struct contact *contact, vec3 axis, float highest);
bool amb_has_ground_beside(struct tick *tick, const struct contact *contact, float lowest, bool still);

// walk.c, fly.c and wedge.c: moving.
void amb_walk(struct tick *tick, vec3 move);
void amb_fly(struct tick *tick, vec3 move);
void amb_slide(struct tick *tick, vec3 move); // Changes nothing but its position.
void amb_land(struct tick *tick, const struct footing *footing);
void amb_leave_ground(struct tick *tick);
bool amb_find_wedge(const struct tick *tick, const struct contact *contacts, int count, bool stopped, vec3 *crease);
void amb_take_wedge(struct tick *tick, const struct contact *contacts, int count);
bool amb_walk_in_wedge(struct tick *tick, vec3 stride, vec3 way_out);

// overlap.c and ride.c: being moved.
bool amb_leave_overlaps(struct tick *tick); // True if there were any.
bool amb_leave_moving_bodies(struct tick *tick);
void amb_be_crushed(struct tick *tick, float depth, amble_surface by);
void amb_ease_out_of_soft(struct tick *tick);
vec3 amb_ground_carry(const amble_character *character, float dt);
void amb_ride_ground(struct tick *tick);
void amb_yield_to_bodies(struct tick *tick);
void amb_ride_loose_ground(struct tick *tick);

// The rest, a file each.
void amb_feel_gravity(struct tick *tick);
void amb_turn_to_gravity(struct tick *tick);
void amb_read_intent(struct tick *tick);
void amb_end_root_motion(struct tick *tick, float kept_speed);
float amb_wished_speed(const struct tick *tick);
vec3 amb_accelerate(struct tick *tick, vec3 target, float acceleration); // These two return the tick's move.
vec3 amb_steer(struct tick *tick);
void amb_meet_others(struct tick *tick, bool alone);
void amb_jump(struct tick *tick);
void amb_jump_off_ladder(struct tick *tick);
void amb_count_jump_ticks(struct tick *tick);
void amb_push_bodies(struct tick *tick);
void amb_weigh_on_ground(struct tick *tick, float impulse);
void amb_update_gait(struct tick *tick);
void amb_sense_water(struct tick *tick);
void amb_swim(struct tick *tick);
void amb_end_swim(struct tick *tick, amble_mode mode); // Sets the mode, whether or not it was swimming.
bool amb_wants_ladder(const struct tick *tick);
void amb_reach_for_ladder(struct tick *tick);
void amb_climb(struct tick *tick);
void amb_reach_for_ledge(struct tick *tick);
void amb_mantle(struct tick *tick);
void amb_sit(struct tick *tick);
void amb_hover(struct tick *tick, vec3 move);
bool amb_hover_settle(struct tick *tick);
bool amb_find_safe_spot(struct tick *tick, amble_point near, float max_water, amble_point *feet);
void amb_settle(struct tick *tick);
void amb_put_down(struct tick *tick, amble_point feet);

// A command or a query: work outside a tick, on a copy of the state.
struct errand {
    struct tick tick;
    struct character_state state;
    struct outcome outcome;
};

struct tick *amb_errand_begin(struct errand *errand, const amble_character *character);

// Keeps the copy, unless the geometry could not be read.
amble_status amb_errand_commit(struct errand *errand, amble_error *error);

// Drops the copy. A failure to read the geometry comes before the reason that is given.
amble_status amb_errand_refuse(const struct errand *errand, amble_status status, const char *why, amble_error *error);

// Runs a whole tick. On failure the state is as it was.
amble_status amb_run_tick(amble_character *character, struct neighbourhood *near, bool alone, float dt,
                          amble_error *error);

#endif
