#include "motion/travel.h"

#include "motion/fly.h"
#include "motion/walk.h"

// Turns that walking and flying may take in one move. Only a very long one over rubble has more than two.
#define TRAVEL_TURNS 16

void amb_travel(struct motion *motion, vec3 move) {
    int turn = 0;
    do {
        move = motion->stance == STANCE_STANDING ? amb_walk(motion, move) : amb_fly(motion, move);
    } while (!v3_is_zero(move) && ++turn < TRAVEL_TURNS);
}
