// A jump as a designer thinks of it: how high, how long, and where it comes down.
#ifndef AMB_PLAYGROUND_JUMP_H
#define AMB_PLAYGROUND_JUMP_H

#include <amble/character.h>

#define FLIGHT_TICKS 600

// A full jump on level ground. Lengths are in the units of the description, and of `gravity`, which is the world's.
struct jump {
    float height;
    float rise, fall; // Seconds.
};

// Zeros if it does not jump, or does not come down.
struct jump jump_of(const amble_character_desc *desc, float gravity);

// Sets jump_speed, gravity_scale and fall_gravity.
amble_status jump_give(struct jump jump, float gravity, amble_character_desc *desc, amble_error *error);

// Where its feet would go, through the level as that will be.
struct flight {
    amble_pose path[FLIGHT_TICKS];
    uint32_t count;
    uint32_t apex; // An index into the path.
    bool lands;    // At the path's end.
};

// On the ground, a full jump from now on with a full move the way that it faces. In the air, the rest of its flight.
void flight_foresee(struct flight *flight, const amble_character *character, float dt);

#endif
