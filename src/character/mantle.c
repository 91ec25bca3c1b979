// Pulling itself onto a ledge: up, then in. `order` holds the whole way, and `ground` the ledge.
#include "character/tick.h"

// Where it is along the two legs at some progress.
static vec3 mantle_place(const struct tick *tick, vec3 whole, float progress) {
    float rise = tick_height_of(tick, whole);
    vec3 inward = tick_level(tick, whole);
    float reach = v3_length(inward);
    float gone = progress * (rise + reach);
    return v3_along(v3_scale(tick->up, min_f(gone, rise)), v3_unit(inward), max_f(gone - rise, 0.0f));
}

static bool way_is_clear(struct tick *tick, vec3 whole) {
    int count = tick_stride_count(tick, whole) * 2;
    for (int i = 1; i <= count; i++) {
        if (!amb_tick_is_clear(tick, mantle_place(tick, whole, (float)i / (float)count))) {
            return false;
        }
    }
    return true;
}

void amb_reach_for_ledge(struct tick *tick) {
    struct character_state *state = tick->state;
    const struct build *build = tick->build;
    vec3 inward = v3_unit(v3_neg(tick_level(tick, v3_is_zero(state->wall_normal) ? state->lean : state->wall_normal)));
    if (v3_dot(v3_unit(tick->wish), inward) < 0.5f) {
        return;
    }
    // It ends with its axis a little past the edge.
    vec3 feet = tick_feet(tick);
    vec3 ahead = v3_scale(inward, 1.25f * build->reach);
    float highest = tick->desc->mantle_height + TICK_TOLERANCE;
    struct contact top;
    vec3 from = v3_along(v3_add(feet, ahead), tick->up, highest + 0.25f * TICK_TOLERANCE);
    if (!amb_tick_probe(tick, from, v3_neg(tick->up), highest, &tick->solid, &top) ||
        !tick_is_walkable(tick, top.face)) {
        return;
    }
    float slope = v3_length(tick_gradient(tick, top.face));
    float rise = tick_height_of(tick, v3_sub(top.point, feet)) + 0.5f * build->reach * slope + 0.5f * TICK_TOLERANCE;
    vec3 whole = v3_along(ahead, tick->up, rise);
    if (way_is_clear(tick, whole)) {
        amb_end_swim(tick, AMBLE_MODE_MANTLE);
        amb_take_footing(tick, &(struct footing){.contact = top});
        state->order = whole;
        state->progress = 0.0f;
        state->velocity = state->lean = v3_zero();
        state->air_ticks = STATE_LONG_AGO;
    }
}

void amb_mantle(struct tick *tick) {
    struct character_state *state = tick->state;
    float progress = min_f(state->progress + tick->dt / tick->desc->mantle_time, 1.0f);
    vec3 move = v3_sub(mantle_place(tick, state->order, progress), mantle_place(tick, state->order, state->progress));
    vec3 before = tick->moved;
    amb_slide(tick, v3_scale(tick->up, tick_height_of(tick, move)));
    amb_slide(tick, tick_level(tick, move));
    vec3 moved = v3_sub(tick->moved, before);
    tick->risen = tick_height_of(tick, moved);
    state->progress = progress;
    state->velocity = v3_limit(v3_scale(moved, 1.0f / tick->dt), AMBLE_MAX_SPEED);
    if (progress > 0.9999f || v3_length(v3_sub(moved, move)) > 0.5f * v3_length(move) + TICK_SLOP) {
        state->progress = 0.0f;
        state->velocity = tick_level(tick, state->velocity);
        amb_leave_ground(tick);
        amb_fly(tick, v3_scale(tick->up, -TICK_TOLERANCE));
    }
}
