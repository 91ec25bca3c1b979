// The ODE adapter's own data.
#ifndef AMB_ADAPTERS_ODE_ADAPTER_H
#define AMB_ADAPTERS_ODE_ADAPTER_H

#include "../shared.h"

#include <amble/level.h>
#include <amble/ode.h>

#define ODE_FIRST_KEPT (UINT64_C(1) << 62)

// The bits that ODE filters by, of a geom or of an inner space.
struct ode_bits {
    uint32_t category, collide;
    uint32_t outer; // The next space out whose bits may refuse it, as a place in `gates` plus 1. Or 0.
};

// A geom as the last sync found it. All that a gather reads is here.
struct ode_shape {
    int kind;       // ODE's class.
    float sizes[3]; // For a height field that wraps, its period along X and Z.
    struct ode_bits bits;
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
    float period[2];            // Of a height field that wraps.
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
    dGeomID spare; // The disabled geom of the shape that it had before, if that has changed: the game may hold either.
    struct adapter_capsule capsule;
    struct ode_convex *convex; // What ODE reads in place of a hull that is no box.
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
    struct ode_bits *gates;
    uint32_t gate_count, gate_capacity;
    amble_ode *statics; // A second adapter, for the space that is kept. Its serials start at ODE_FIRST_KEPT.
    bool statics_stale;
    float dt; // Of the last sync.
};

// Finds it or adds it. NULL if memory runs out.
struct ode_entry *amb_ode_entry(amble_ode *ode, dGeomID geom);
struct ode_entry *amb_ode_find(const amble_ode *ode, dGeomID geom);

// The adapter that reads a geom: this one, or its second.
amble_ode *amb_ode_reader_of(amble_ode *ode, dGeomID geom);

// Drops the entries that are neither in the space nor registered.
void amb_ode_sweep_entries(amble_ode *ode);

bool amb_ode_index_reserve(struct ode_index *index, uint32_t capacity);
void amb_ode_index_release(struct ode_index *index);
void amb_ode_index_build(struct ode_index *index, const amble_ode *ode, bool fixed);

// Gives each entry whose bounds meet the box, and then false. Start with `node` at 1.
bool amb_ode_index_next(const struct ode_index *index, const amble_bounds *box, uint32_t *node, uint32_t *entry);

// Takes over `corners`, which may be NULL if memory ran out.
amble_status amb_ode_keep_triangles(amble_ode *ode, dGeomID geom, amble_vec3 *corners, uint32_t count,
                                    amble_error *error);
amble_status amb_ode_copy_trimesh(amble_ode *ode, struct ode_entry *entry, amble_error *error);

// ODE aborts if it is asked the pose of a height field that was made without one, and cannot be asked which it is.
bool amb_ode_heightfield_has_pose(dGeomID geom);
void amb_ode_collect_heightfield(const struct ode_shape *shape, amble_collector *collector);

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
