#include "modes/mantle.h"

#include "modes/mode.h"
#include "motion/ground.h"
#include "motion/slide.h"
#include "motion/travel.h"

// A move must be within 60 degrees of square to the ledge.
#define MANTLE_SQUARELY 0.5f

// In reaches: how far in it goes, which puts its axis a little past the edge.
#define MANTLE_INWARD 1.25f

// Progress that counts as all, since it is a sum of floats.
#define MANTLE_DONE 0.9999f

// Where it is along the two legs at some progress.
static vec3 mantle_place(const struct tick *tick, vec3 whole, float progress) {
    const struct motion *motion = &tick->motion;
    float rise = along_up(motion, whole);
    vec3 inward = across_up(motion, whole);
    float reach = v3_length(inward);
    float gone = progress * (rise + reach);
    return v3_along(v3_scale(motion->up, min_f(gone, rise)), v3_unit(inward), max_f(gone - rise, 0.0f));
}

static bool way_is_clear(struct tick *tick, vec3 whole) {
    struct motion *motion = &tick->motion;
    int count = stride_count(motion, whole) * 2;
    for (int i = 1; i <= count; i++) {
        if (!amb_is_clear(motion, mantle_place(tick, whole, (float)i / (float)count))) {
            return false;
        }
    }
    return true;
}

void amb_reach_for_ledge(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    const struct build *build = motion->build;
    vec3 inward = v3_unit(v3_neg(
        across_up(motion, v3_is_zero(state->motion.wall_normal) ? state->motion.lean : state->motion.wall_normal)));
    if (v3_dot(v3_unit(motion->wish), inward) < MANTLE_SQUARELY) {
        return;
    }

    vec3 feet = motion_feet(motion);
    vec3 ahead = v3_scale(inward, MANTLE_INWARD * build->reach);
    // A swimmer gets onto any ground that is no higher than the surface.
    float highest =
        max_f(tick->desc->mantle_height, state->mode == AMBLE_MODE_SWIM ? state->water_depth : 0.0f) + TOLERANCE;
    struct contact top;
    vec3 from = v3_along(v3_add(feet, ahead), motion->up, highest + 0.25f * TOLERANCE);
    if (!amb_probe(motion, from, v3_neg(motion->up), highest, &motion->solid, &top) || !is_walkable(motion, top.face)) {
        return;
    }
    float slope = v3_length(gradient_of(motion, top.face));
    float rise = along_up(motion, v3_sub(top.point, feet)) + 0.5f * build->reach * slope + 0.5f * TOLERANCE;
    vec3 whole = v3_along(ahead, motion->up, rise);
    if (way_is_clear(tick, whole)) {
        amb_change_mode(tick, AMBLE_MODE_MANTLE);
        amb_take_footing(motion, &(struct footing){.contact = top});
        state->mantle_way = whole;

        state->motion.velocity = state->motion.lean = v3_zero();
        state->air_ticks = STATE_LONG_AGO;
    }
}

static void mantle(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    state->mantle_way = amb_carry_direction(&motion->carry, state->mantle_way);
    float progress = min_f(state->progress + tick->dt / tick->desc->mantle_time, 1.0f);
    vec3 move =
        v3_sub(mantle_place(tick, state->mantle_way, progress), mantle_place(tick, state->mantle_way, state->progress));
    vec3 before = motion->moved;
    amb_slide(motion, v3_scale(motion->up, along_up(motion, move)));
    amb_slide(motion, across_up(motion, move));
    vec3 moved = v3_sub(motion->moved, before);
    motion->report.risen = along_up(motion, moved);
    state->progress = progress;
    state->motion.velocity = v3_limit(v3_scale(moved, 1.0f / tick->dt), AMBLE_MAX_SPEED);
    if (progress > MANTLE_DONE || v3_length(v3_sub(moved, move)) > 0.5f * v3_length(move) + SLOP) {

        state->motion.velocity = across_up(motion, state->motion.velocity);
        amb_let_go(tick);
        amb_travel(motion, v3_scale(motion->up, -TOLERANCE));
        amb_follow_stance(tick);
    }
}

static void end_mantle(struct tick *tick) {
    tick->state->progress = 0.0f;
}

const struct mode *amb_mantle_mode(void) {
    static const struct mode mode = {.step = mantle, .exit = end_mantle};
    return &mode;
}
