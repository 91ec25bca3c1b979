// Triggers: shapes that stop no one, and tell when a character comes and goes.
#ifndef AMBLE_TRIGGERS_H
#define AMBLE_TRIGGERS_H

#include <amble/character.h>
#include <amble/level.h>

// The `source` of the `other` in a trigger's events.
#define AMBLE_SOURCE_TRIGGERS (UINT32_MAX - 1)

// That a character is in at once, and that it passes right through in one tick. The lowest ids are kept, and the rest
// count among its `dropped_touches`.
#define AMBLE_MAX_TRIGGERS_AT_ONCE 8

// Makes each body of a level a trigger, for the characters whose layers meet its own. The level must outlive this use,
// and cannot be a source; step it before each tick if any of its bodies moves. NULL ends that, with no events.
// After its tick a character's capsule is swept along its move, as the trigger sees it, and gives `entered` and
// `exited`: both, if it went right through. A teleport sweeps nothing. A mesh of triangles has no inside.
AMBLE_API amble_status amble_world_set_triggers(amble_world *world, amble_level *triggers, amble_error *error);

// The id of the trigger that tiles make is this plus their material.
#define AMBLE_TILE_TRIGGERS 0xFFFFFFFF00000000u

// Senses the trigger tiles of the maps among its sources, as it does a level's triggers. All those of one material are
// one trigger, so a row of spikes is entered once. An event's `other` has that material.
AMBLE_API amble_status amble_world_set_tile_triggers(amble_world *world, bool sensed, amble_error *error);

// The ids of those that it was in after its last tick, in order. The list lasts until its next.
AMBLE_API const uint64_t *amble_character_triggers(const amble_character *character, uint32_t *count);

#endif
