// Telling the world where a character is, and finding those near it.
#ifndef AMB_CHARACTER_WHEREABOUTS_H
#define AMB_CHARACTER_WHEREABOUTS_H

#include "character/character.h"
#include "world/checkpoint.h"

struct figure amb_figure_of(const amble_character *character);

// Unless it is taken already.
void amb_take_census(amble_world *world);

// Call it when a character's place, size or speed has changed, other than in a world's step.
void amb_note_whereabouts(amble_character *character);

// Visits the others that could come within `range` of it in so many seconds. Who they are depends on the states alone.
typedef void neighbour_visitor(void *user, const amble_character *other);
void amb_visit_neighbours(const amble_character *character, float range, float seconds, float dt,
                          neighbour_visitor *visit, void *user);

// The moving body that it rides, or whose speed it has kept since it left it. Zeros for none.
static inline amble_surface vehicle_of(const amble_character *character) {
    const struct motion_state *own = &character->state.motion;
    if (own->ground.body == 0 || own->ground.source == AMBLE_SOURCE_CHARACTERS) {
        return v3_is_zero(own->carried) ? (amble_surface){0} : character->vehicle;
    }
    bool rides = motion_has(own, MOTION_GROUND_MOVES) && character->desc.ride;
    return rides ? (amble_surface){own->ground.body, own->ground.source, 0} : (amble_surface){0};
}

// Its spot is rounded as a packet would round it. `turn` gets its frame's rotation.
struct likeness amb_likeness_of(const amble_character *character, amble_quat *turn);

#endif
