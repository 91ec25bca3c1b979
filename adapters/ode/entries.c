// What the adapter remembers of each geom, and the meshes that it keeps for them.
#include "adapter.h"

#include <stdlib.h>

static uint32_t *slot_of(const amble_ode *ode, dGeomID geom) {
    uint64_t mixed = (uint64_t)(uintptr_t)geom * 0x9E3779B97F4A7C15U;
    uint32_t at = (uint32_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U >> 32) & ode->slot_mask;
    while (ode->slots[at] != 0 && ode->entries[ode->slots[at] - 1].geom != geom) {
        at = (at + 1) & ode->slot_mask;
    }
    return &ode->slots[at];
}

static void fill_slots(amble_ode *ode) {
    memset(ode->slots, 0, (ode->slot_mask + (size_t)1) * sizeof *ode->slots);
    for (uint32_t i = 0; i < ode->entry_count; i++) {
        if (ode->entries[i].geom != NULL) {
            *slot_of(ode, ode->entries[i].geom) = i + 1;
        }
    }
}

struct ode_entry *amb_ode_find(const amble_ode *ode, dGeomID geom) {
    uint32_t slot = ode->slots != NULL && geom != NULL ? *slot_of(ode, geom) : 0;
    return slot != 0 ? &ode->entries[slot - 1] : NULL;
}

static bool grow_entries(amble_ode *ode) {
    uint32_t capacity = ode->entry_capacity > 0 ? 2 * ode->entry_capacity : 64;
    struct ode_entry *entries = realloc(ode->entries, capacity * sizeof *entries);
    ode->entries = entries != NULL ? entries : ode->entries;
    bool indexed = amb_ode_index_reserve(&ode->fixed, capacity) && amb_ode_index_reserve(&ode->moving, capacity);
    uint32_t *slots = entries != NULL && indexed ? malloc(2 * (size_t)capacity * sizeof *slots) : NULL;
    if (slots != NULL) {
        memset(entries + ode->entry_count, 0, (capacity - ode->entry_count) * sizeof *entries);
        free(ode->slots);
        ode->slots = slots;
        ode->slot_mask = 2 * capacity - 1;
        ode->entry_capacity = capacity;
        fill_slots(ode);
    }
    return slots != NULL;
}

struct ode_entry *amb_ode_entry(amble_ode *ode, dGeomID geom) {
    struct ode_entry *entry = amb_ode_find(ode, geom);
    bool has_room = ode->entries != NULL && ode->entry_count < ode->entry_capacity;
    if (entry == NULL && (has_room || grow_entries(ode))) {
        entry = &ode->entries[ode->entry_count];
        memset(entry, 0, sizeof *entry);
        entry->geom = geom;
        entry->serial = ++ode->last_serial;
        *slot_of(ode, geom) = ++ode->entry_count;
    }
    return entry;
}

void amb_ode_sweep_entries(amble_ode *ode) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ode->entry_count; i++) {
        struct ode_entry *entry = &ode->entries[i];
        bool fixed = entry->shape.body.kind == AMBLE_BODY_FIXED;
        ode->revision += fixed && entry->seen + 1 == ode->syncs;
        if (entry->seen != ode->syncs && !entry->registered) {
            amble_mesh_destroy(entry->mesh);
            continue;
        }
        memmove(&ode->entries[kept++], entry, sizeof *entry);
    }
    if (kept < ode->entry_count) {
        ode->entry_count = kept;
        ode->indexed = 0;
        fill_slots(ode);
    }
}

static void set_mesh(amble_ode *ode, struct ode_entry *entry, amble_mesh *mesh) {
    amble_mesh_destroy(entry->mesh);
    entry->shape.mesh = entry->mesh = mesh;
    ode->revision++;
}

amble_ode *amb_ode_reader_of(amble_ode *ode, dGeomID geom) {
    for (dSpaceID space = dGeomGetSpace(geom); space != NULL; space = dGeomGetSpace((dGeomID)space)) {
        if (space == ode->desc.statics) {
            ode->statics_stale = true;
            return ode->statics;
        }
    }
    return ode;
}

void amble_ode_forget(amble_ode *ode, dGeomID geom) {
    if (ode->statics != NULL && amb_ode_find(ode->statics, geom) != NULL) {
        amble_ode_forget(ode->statics, geom);
        ode->statics_stale = true;
    }
    struct ode_entry *entry = amb_ode_find(ode, geom);
    if (entry != NULL) {
        set_mesh(ode, entry, NULL);
        entry->geom = NULL;
        entry->seen = 0;
        entry->registered = false;
        entry->character = NULL;
    }
}

static amble_status keep_mesh(amble_ode *ode, dGeomID geom, amble_mesh *mesh, const amble_error *cause,
                              amble_error *error) {
    struct ode_entry *entry = mesh != NULL ? amb_ode_entry(ode, geom) : NULL;
    if (entry == NULL) {
        amble_mesh_destroy(mesh);
        return mesh != NULL ? adapter_fail(error, AMBLE_NO_MEMORY, "out of memory")
                            : adapter_fail(error, cause->status, cause->message);
    }
    set_mesh(ode, entry, mesh);
    entry->registered = dGeomGetClass(geom) != dTriMeshClass;
    return AMBLE_OK;
}

amble_status amb_ode_keep_triangles(amble_ode *ode, dGeomID geom, amble_vec3 *corners, uint32_t count,
                                    amble_error *error) {
    amble_mesh_desc desc = {sizeof desc, sizeof *corners, 3 * count, count, corners, NULL, NULL};
    amble_error cause = {AMBLE_NO_MEMORY, "out of memory"};
    amble_mesh *mesh = corners != NULL ? amble_mesh_create(ode->meshes, &desc, &cause) : NULL;
    free(corners);
    return keep_mesh(ode, geom, mesh, &cause, error);
}

// A second geom on the same data stays at the origin, and so gives the triangles to the bit.
amble_status amb_ode_copy_trimesh(amble_ode *ode, struct ode_entry *entry, amble_error *error) {
    entry->mesh_data = dGeomTriMeshGetTriMeshDataID(entry->geom);
    dGeomID unmoved = dCreateTriMesh(NULL, entry->mesh_data, NULL, NULL, NULL);
    int count = dGeomTriMeshGetTriangleCount(unmoved);
    amble_vec3 *corners = calloc(3 * (size_t)count + 1, sizeof *corners);
    for (int i = 0; corners != NULL && i < count; i++) {
        dVector3 three[3];
        dGeomTriMeshGetTriangle(unmoved, i, &three[0], &three[1], &three[2]);
        for (size_t k = 0; k < 3; k++) {
            corners[3 * (size_t)i + k] = ode_vector(three[k]);
        }
    }
    dGeomDestroy(unmoved);
    return amb_ode_keep_triangles(ode, entry->geom, corners, (uint32_t)count, error);
}

amble_status amble_ode_register_convex(amble_ode *ode, dGeomID geom, const dReal *points, uint32_t count,
                                       amble_error *error) {
    if (dGeomGetClass(geom) != dConvexClass) {
        return adapter_fail(error, AMBLE_INVALID, "the geom is not a convex one");
    }
    ode = amb_ode_reader_of(ode, geom);
    amble_vec3 *own = calloc(count + (size_t)1, sizeof *own);
    for (size_t i = 0; own != NULL && i < count; i++) {
        own[i] = ode_vector(&points[3 * i]);
    }
    amble_error cause = {AMBLE_NO_MEMORY, "out of memory"};
    amble_mesh *mesh = own != NULL ? amble_mesh_create_hull(ode->meshes, own, count, &cause) : NULL;
    free(own);
    return keep_mesh(ode, geom, mesh, &cause, error);
}
