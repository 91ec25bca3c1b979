// Characters that the game poses.
#ifndef AMB_CHARACTER_REMOTE_H
#define AMB_CHARACTER_REMOTE_H

#include "character/character.h"

#include <amble/network.h>

amble_posture amb_posture_of(const amble_character *character);

// Refuses one that no character could take.
amble_status amb_posture_check(const amble_posture *posture, amble_error *error);

// All of a remote character's tick.
void amb_ride_remotely(amble_character *character, float dt, struct turn *turn);

#endif
