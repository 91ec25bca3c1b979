#include "modes/climb.h"

#include "modes/jump.h"
#include "modes/mode.h"
#include "modes/rungs.h"
#include "modes/steer.h"
#include "motion/ladder.h"
#include "motion/ride.h"
#include "motion/travel.h"

// Seconds without steering after a jump off, or a move that is still held would grab it again.
#define CLIMB_JUMP_LOCK 0.25f

// Shares of its speeds: for a jump away from the rungs, and for a move along them.
#define CLIMB_JUMP_AWAY 0.5f
#define CLIMB_SIDEWAYS 0.5f

// It turns to a face of the ladder that is within 45 degrees of the one that it is on.
#define CLIMB_SAME_SIDE 0.7f

// It is over the top once the edge is within 18 degrees of straight below its foot. It then steps in by this many
// reaches, which puts its axis over the edge, and down by this many.
#define CLIMB_OVER_TOP 0.95f
#define CLIMB_STEP_IN 0.33f
#define CLIMB_STEP_DOWN 0.06f

// Its speed is measured along up, but where the way is flatter than 30 degrees it goes no more than twice as fast.
#define CLIMB_LEAST_SQUARE 0.5f

// In reaches: pieces of a climb, short enough to follow the foot's curve round the top edge.
#define CLIMB_PIECE 0.125f

void amb_hold_on(struct tick *tick, const struct contact *ladder) {
    struct character_state *state = tick->state;
    amb_forget_ground(&state->motion);
    state->motion.ground = ladder->surface;
    motion_mark(&state->motion, MOTION_GROUND_MOVES, (ladder->traits & TRAIT_FIXED) == 0);
}

void amb_start_climbing(struct tick *tick, const struct contact *ladder, vec3 normal) {
    struct character_state *state = tick->state;
    amb_change_mode(tick, AMBLE_MODE_CLIMB);
    amb_hold_on(tick, ladder);
    state->last_wall = normal;
    state->motion.velocity = state->motion.lean = v3_zero();
    state->air_jumps_spent = 0;
    state->air_ticks = STATE_LONG_AGO;
}

void amb_reach_for_ladder(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct contact ladder;
    if (amb_wants_ladder(motion) && amb_find_ladder(motion, &ladder)) {
        amb_start_climbing(tick, &ladder, v3_unit(across_up(motion, motion->report.ladder_normal)));
    }
}

// Out of a region it jumps as from the ground.
static void jump_off_ladder(struct tick *tick) {
    struct character_state *state = tick->state;
    bool solid = !v3_is_zero(state->last_wall);
    vec3 level = solid ? v3_scale(state->last_wall, CLIMB_JUMP_AWAY * tick->desc->speed)
                       : across_up(&tick->motion, state->motion.velocity);
    amb_take_off(tick, level, tick->desc->jump_speed, AMBLE_EVENT_JUMPED);
    state->lock = solid ? CLIMB_JUMP_LOCK : state->lock;
    tick->buttons &= ~(uint32_t)STATE_PRESSED;
    amb_afoot_mode()->step(tick);
}

static void top_out(struct tick *tick, float speed) {
    struct motion *motion = &tick->motion;
    float reach = motion->build->reach;
    motion->state->velocity = v3_scale(motion->wish, speed);
    amb_let_go(tick);
    amb_travel(motion, v3_along(v3_scale(tick->state->last_wall, -CLIMB_STEP_IN * reach), motion->up,
                                -CLIMB_STEP_DOWN * reach));
}

// It keeps to the rungs, which takes it in over the top on the way up, and out round the edge on the way down. Going up
// it never stops rising, since the ground behind a ladder may be higher than that.
static vec3 follow_rungs(const struct tick *tick, const struct contact *ladder, float climb, float speed, float dt) {
    const struct motion *motion = &tick->motion;
    vec3 normal = tick->state->last_wall;
    float upright = max_f(along_up(motion, ladder->normal), 0.0f);
    float square = max_f(v3_dot(ladder->normal, normal), 0.0f);
    float along = climb * dt / max_f(square, CLIMB_LEAST_SQUARE);
    float closing = clamp_f(-shape_depth(&motion->shape, ladder), 0.0f, speed * dt);
    float rise = climb > 0.0f || upright == 0.0f ? climb * dt : along * square - closing * upright;
    return v3_along(v3_scale(motion->up, rise), normal, -along * upright - closing * (climb > 0.0f ? 1.0f : square));
}

// Returns false once it is off the ladder.
static bool climb_a_piece(struct tick *tick, float speed, float dt, vec3 extra) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    struct contact ladder;
    if (!amb_find_ladder(motion, &ladder) || state_has(state, STATE_LIMP)) {
        state->motion.velocity = across_up(motion, state->motion.velocity);
        amb_let_go(tick);
        return false;
    }
    if (!ladder.on_edge && !is_walkable(motion, ladder.normal) &&
        v3_dot(ladder.normal, state->last_wall) > CLIMB_SAME_SIDE) {
        state->last_wall = v3_unit(across_up(motion, ladder.normal));
    }
    float climb = -v3_dot(motion->wish, state->last_wall) * speed;
    if (motion->shape.box != NULL && climb < 0.0f && is_walkable(motion, ladder.normal)) {
        // Once it is out past the top, its way is straight down.
        float inside = way_past(motion, &ladder, state->last_wall);
        ladder.normal = inside <= SLOP ? state->last_wall : ladder.normal;
        ladder.distance = inside <= SLOP ? motion->shape.reach - inside : ladder.distance;
    }
    float upright = along_up(motion, ladder.normal);
    if (climb > 0.0f && upright > CLIMB_OVER_TOP) {
        // A box would only slip off the ladder's own top, so it rises by up to a step to find room behind that.
        vec3 behind = v3_scale(state->last_wall, -tick->desc->step_width);
        if (motion->shape.box == NULL || amb_is_clear(motion, behind)) {
            top_out(tick, speed);
            return false;
        }
        climb = -shape_depth(&motion->shape, &ladder) - motion->build->rest < tick->desc->max_step ? climb : 0.0f;
    }
    vec3 sideways = v3_scale(v3_across(motion->wish, state->last_wall), CLIMB_SIDEWAYS * speed);
    motion->steered = state->motion.velocity = v3_along(sideways, motion->up, climb);
    // Until it is round the top edge, the ground there must not take it back.
    bool rounding = ladder.on_edge && upright > FACES_UP;
    motion->stance = climb < 0.0f && rounding ? STANCE_AFLOAT : STANCE_STEERED;
    amb_travel(motion, v3_add(v3_along(follow_rungs(tick, &ladder, climb, speed, dt), sideways, dt), extra));
    motion->stance = motion->stance == STANCE_AFLOAT ? STANCE_STEERED : motion->stance;
    if (motion->stance == STANCE_STEERED && motion->build->hovers && climb < 0.0f && !rounding) {
        tick->mover->settle(motion);
    }
    if (motion->stance == STANCE_STEERED) {
        amb_hold_on(tick, &ladder);
    }
    return motion->stance == STANCE_STEERED;
}

static void climb_ladder(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    if ((tick->buttons & STATE_PRESSED) != 0 && !state_has(state, STATE_SPENT) && tick->desc->jump_speed > 0.0f) {
        jump_off_ladder(tick);
        return;
    }
    if (v3_is_zero(state->last_wall)) {
        amb_climb_rungs(tick);
        return;
    }
    state->last_wall = v3_unit(across_up(motion, amb_carry_direction(&motion->carry, state->last_wall)));
    float speed = amb_wished_speed(tick);
    int count = (int)(speed * tick->dt / (CLIMB_PIECE * motion->build->reach)) + 1;
    vec3 extra = v3_scale(amb_whole_move(motion, v3_zero()), 1.0f / (float)count);
    for (int i = 0; i < count && climb_a_piece(tick, speed, tick->dt / (float)count, extra);) {
        i++;
    }
    amb_follow_stance(tick);
}

const struct mode *amb_climb_mode(void) {
    static const struct mode mode = {.step = climb_ladder};
    return &mode;
}
