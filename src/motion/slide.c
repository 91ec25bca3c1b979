#include "motion/slide.h"

#include "motion/flight.h"

void amb_slide(struct motion *motion, vec3 move) {
    int count = v3_is_zero(move) ? 0 : stride_count(motion, move);
    for (int i = 0; i < count; i++) {
        struct flight flight;
        flight.stride = v3_scale(move, 1.0f / (float)count);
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
