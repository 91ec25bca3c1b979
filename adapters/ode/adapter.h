// The ODE adapter's own data.
#ifndef AMB_ADAPTERS_ODE_ADAPTER_H
#define AMB_ADAPTERS_ODE_ADAPTER_H

#include "../shared.h"

#include <amble/level.h>
#include <amble/ode.h>

// A geom as the last sync found it. All that a gather reads is here.
struct ode_shape {
    int kind; // ODE's class.
    float sizes[3];
    uint32_t category, collide;
    amble_pose frame; // Within the body.
    amble_bounds bounds;
    amble_body body;
    const amble_mesh *mesh;
};

struct ode_entry {
    dGeomID geom;
    uint64_t serial; // In order of first sight.
    uint64_t seen;   // The last sync that found it solid.
    amble_mesh *mesh;
    dTriMeshDataID mesh_data;
    bool registered;
    amble_character *character; // Whose capsule it is.
    struct ode_shape shape;
};

struct ode_leaf {
    uint64_t key;
    uint32_t entry;
};

// A tree of entries. Box 1 is the root, box i holds boxes 2i and 2i + 1, and box count + i is leaf i's.
struct ode_index {
    struct ode_leaf *leaves;
    amble_bounds *boxes;
    uint32_t count;
};

struct ode_character {
    amble_character *character;
    dGeomID geom;
    struct adapter_capsule capsule;
};

struct amble_ode {
    amble_ode_desc desc;
    amble_source source;
    amble_level *meshes; // It has no bodies, and only owns them.
    uint64_t revision, syncs, last_serial;
    struct ode_entry *entries; // In order of serial.
    uint32_t entry_count, entry_capacity;
    uint32_t *slots; // A hash table from geom to entry, plus 1. It is only ever looked in, never listed.
    uint32_t slot_mask;
    struct ode_index fixed, moving;
    uint64_t indexed; // The revision that `fixed` holds, or 0.
    struct ode_character *characters;
    uint32_t character_count;
};

// Finds it or adds it. NULL if memory runs out.
struct ode_entry *amb_ode_entry(amble_ode *ode, dGeomID geom);
struct ode_entry *amb_ode_find(const amble_ode *ode, dGeomID geom);

// Drops the entries that are neither in the space nor registered.
void amb_ode_sweep_entries(amble_ode *ode);

bool amb_ode_index_reserve(struct ode_index *index, uint32_t capacity);
void amb_ode_index_release(struct ode_index *index);
void amb_ode_index_build(struct ode_index *index, const amble_ode *ode, bool fixed);

// Gives each entry whose bounds meet the box, and then false. Start with `node` at 1.
bool amb_ode_index_next(const struct ode_index *index, const amble_bounds *box, uint32_t *node, uint32_t *entry);

amble_status amb_ode_copy_trimesh(amble_ode *ode, struct ode_entry *entry, amble_error *error);

static inline amble_point ode_point(const dReal *v) {
    return (amble_point){v[0], v[1], v[2]};
}

static inline amble_vec3 ode_vector(const dReal *v) {
    return (amble_vec3){(float)v[0], (float)v[1], (float)v[2]};
}

static inline amble_quat ode_rotation(const dReal *q) {
    return (amble_quat){(float)q[1], (float)q[2], (float)q[3], (float)q[0]};
}

#endif
