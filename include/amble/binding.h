// For a binding to another language, which sees what the library exports and cannot read these headers.
// Every other inline function wraps an exported one, or is a line of arithmetic.
#ifndef AMBLE_BINDING_H
#define AMBLE_BINDING_H

#include <amble/mover.h>
#include <amble/moves.h>
#include <amble/planar.h>
#include <amble/units.h>

// Layouts, to generate a binding from or to check one against. They are those of the library that is running.

typedef struct amble_member {
    const char *name;
    const char *type; // As C spells it: "amble_vec3", "float[2]" or "const uint32_t *".
    uint32_t offset, bytes;
} amble_member;

// Members are in order, and those that are only padding are left out: fill that with zeros.
typedef struct amble_layout {
    const char *name;
    const amble_member *members;
    uint32_t member_count;
    uint32_t bytes, alignment;
} amble_layout;

// Lists every struct of amble.h from 0, each after those that it contains. NULL past the last, or for an unknown name.
AMBLE_API const amble_layout *amble_layout_at(uint32_t index);
AMBLE_API const amble_layout *amble_layout_named(const char *name);

// The twins of those inline defaults that call no `_init` of their own. Each fills in `size` bytes.

AMBLE_API void amble_intent_init(amble_intent *intent, uint32_t size);
AMBLE_API void amble_mesh_desc_init(amble_mesh_desc *desc, uint32_t size);
AMBLE_API void amble_mode_desc_init(amble_mode_desc *desc, uint32_t size, uint32_t number, amble_tick_hook *step);
AMBLE_API void amble_query_init(amble_query *query, uint32_t size, amble_point origin);
AMBLE_API void amble_source_init(amble_source *source, uint32_t size);
AMBLE_API void amble2_body_desc_init(amble2_body_desc *desc, uint32_t size, amble_vec2 position);
AMBLE_API void amble_units_body_desc_init(amble_units units, amble_body_desc *desc, uint32_t size);
AMBLE_API void amble_units_terrain_desc_init(amble_units units, amble_terrain_desc *desc, uint32_t size);
AMBLE_API void amble_units_world_desc_init(amble_units units, amble_world_desc *desc, uint32_t size);

#endif
