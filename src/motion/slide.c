#include "motion/slide.h"

#include "motion/flight.h"

void amb_slide(struct motion *motion, vec3 move) {
    int count = v3_is_zero(move) ? 0 : stride_count(motion, move);
    for (int i = 0; i < count; i++) {
        struct flight flight;
        flight.stride = stride_of(move, count);
        flight.own = false;
        flight.climb = 0.0f;
        bool planned = amb_plan_flight(motion, &flight);
        for (int k = 0; k < flight.blockers.solution.active_count; k++) {
            amb_note_obstacle(motion, &flight.blockers.contacts[flight.blockers.solution.active[k]]);
        }
        if (!planned) {
            return;
        }
        amb_move_by(motion, flight.delta);
    }
}

vec3 amb_foresee_slide(struct motion *motion, vec3 from, vec3 move) {
    struct motion_state before = *motion->state;
    struct report report = motion->report;
    vec3 moved = motion->moved;
    uint32_t touches = motion->touches->count;
    uint32_t dropped = motion->touches->dropped;
    amb_move_by(motion, from);
    amb_slide(motion, move);
    vec3 slid = v3_sub(v3_sub(motion->moved, moved), from);
    *motion->state = before;
    motion->report = report;
    motion->moved = moved;
    motion->touches->count = touches;
    motion->touches->dropped = dropped;
    amb_locate(motion);
    return slid;
}
