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
static vec3 mantle_place(const struct motion *motion, vec3 whole, float progress) {
    float rise = along_up(motion, whole);
    vec3 inward = across_up(motion, whole);
    float reach = v3_length(inward);
    float gone = progress * (rise + reach);
    return v3_along(v3_scale(motion->up, min_f(gone, rise)), v3_unit(inward), max_f(gone - rise, 0.0f));
}

bool amb_ledge_has_room(struct motion *motion, const struct ledge *ledge) {
    int count = stride_count(motion, ledge->way) * 2;
    for (int i = 1; i <= count; i++) {
        if (!amb_is_clear(motion, mantle_place(motion, ledge->way, (float)i / (float)count))) {
            return false;
        }
    }
    return true;
}

bool amb_find_ledge(struct motion *motion, vec3 inward, float highest, struct ledge *ledge) {
    const struct build *build = motion->build;
    struct contact *top = &ledge->top;
    vec3 feet = motion_feet(motion);
    vec3 ahead = v3_scale(inward, MANTLE_INWARD * shape_girth(&motion->shape, inward));
    vec3 from = v3_along(v3_add(feet, ahead), motion->up, highest + 0.25f * TOLERANCE);
    if (!amb_probe(motion, from, v3_neg(motion->up), highest, &motion->solid, top) || !is_walkable(motion, top->face)) {
        return false;
    }
    // A box stands on a slope by its lower edge.
    vec3 gradient = gradient_of(motion, top->face);
    float span = motion->shape.box != NULL ? shape_girth(&motion->shape, v3_unit(gradient)) : 0.5f * build->reach;
    float rise = along_up(motion, v3_sub(top->point, feet)) + span * v3_length(gradient) + 0.5f * TOLERANCE;
    ledge->way = v3_along(ahead, motion->up, rise);
    return true;
}

static void grab_ledge(struct tick *tick, const struct ledge *ledge) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    bool hangs = tick->desc->ledge_hang && state->mode == AMBLE_MODE_AIR;
    amb_change_mode(tick, hangs ? AMBLE_MODE_HANG : AMBLE_MODE_MANTLE);
    amb_take_footing(motion, &(struct footing){.contact = ledge->top});
    state->mantle_way = ledge->way;
    state->motion.velocity = state->motion.lean = v3_zero();
    state->air_ticks = STATE_LONG_AGO;

    // The top was found a little way in from the edge. A swimmer that merely gets out has grabbed nothing.
    vec3 edge = v3_along(ledge->top.point, across_up(motion, ledge->way), 1.0f / MANTLE_INWARD - 1.0f);
    amb_tick_tell(tick, AMBLE_EVENT_GRABBED,
                  &(struct incident){tick->desc->mantle_height > 0.0f,
                                     along_up(motion, v3_sub(edge, motion_feet(motion))),
                                     motion_world_point(motion, edge), ledge->top.surface});
}

void amb_reach_for_ledge(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    vec3 inward = v3_unit(v3_neg(
        across_up(motion, v3_is_zero(state->motion.wall_normal) ? state->motion.lean : state->motion.wall_normal)));
    bool shuns = state_has(state, STATE_DROPPED) ||
                 (tick->desc->ledge_hang && state->mode == AMBLE_MODE_AIR && (tick->buttons & STATE_CROUCH) != 0);
    if (shuns || v3_dot(v3_unit(motion->wish), inward) < MANTLE_SQUARELY) {
        return;
    }
    // A swimmer gets onto any ground that is no higher than the surface.
    float highest =
        max_f(tick->desc->mantle_height, state->mode == AMBLE_MODE_SWIM ? state->water_depth : 0.0f) + TOLERANCE;
    struct ledge ledge;
    if (amb_find_ledge(motion, inward, highest, &ledge) && amb_ledge_has_room(motion, &ledge)) {
        grab_ledge(tick, &ledge);
    }
}

static void mantle(struct tick *tick) {
    struct motion *motion = &tick->motion;
    struct character_state *state = tick->state;
    state->mantle_way = amb_carry_direction(&motion->carry, state->mantle_way);
    float progress = min_f(state->progress + tick->dt / tick->desc->mantle_time, 1.0f);
    vec3 move = v3_sub(mantle_place(motion, state->mantle_way, progress),
                       mantle_place(motion, state->mantle_way, state->progress));
    amb_slide(motion, tick->added_motion);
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
