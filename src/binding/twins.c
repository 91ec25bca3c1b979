// Each calls its inline twin, so the two cannot differ.
#include "base/error.h"

#include <amble/binding.h>

void amble_intent_init(amble_intent *intent, uint32_t size) {
    amble_intent full = amble_default_intent();
    amb_write_sized(intent, size, &full, sizeof full);
}

void amble_mesh_desc_init(amble_mesh_desc *desc, uint32_t size) {
    amble_mesh_desc full = amble_default_mesh();
    amb_write_sized(desc, size, &full, sizeof full);
}

void amble_mode_desc_init(amble_mode_desc *desc, uint32_t size, uint32_t number, amble_tick_hook *step) {
    amble_mode_desc full = amble_default_mode(number, step);
    amb_write_sized(desc, size, &full, sizeof full);
}

void amble_query_init(amble_query *query, uint32_t size, amble_point origin) {
    amble_query full = amble_default_query(origin);
    amb_write_sized(query, size, &full, sizeof full);
}

void amble_source_init(amble_source *source, uint32_t size) {
    amble_source full = amble_default_source();
    amb_write_sized(source, size, &full, sizeof full);
}

void amble2_body_desc_init(amble2_body_desc *desc, uint32_t size, amble_vec2 position) {
    amble2_body_desc full = amble2_default_body(position);
    amb_write_sized(desc, size, &full, sizeof full);
}

void amble_units_body_desc_init(amble_units units, amble_body_desc *desc, uint32_t size) {
    amble_body_desc full = amble_units_default_body(units);
    amb_write_sized(desc, size, &full, sizeof full);
}

void amble_units_terrain_desc_init(amble_units units, amble_terrain_desc *desc, uint32_t size) {
    amble_terrain_desc full = amble_units_default_terrain(units);
    amb_write_sized(desc, size, &full, sizeof full);
}

void amble_units_world_desc_init(amble_units units, amble_world_desc *desc, uint32_t size) {
    amble_world_desc full = amble_units_default_world(units);
    amb_write_sized(desc, size, &full, sizeof full);
}
