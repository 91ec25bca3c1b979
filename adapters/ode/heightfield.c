// Height fields. ODE has no getters for them, so a twin on the same data is asked instead.
#include "adapter.h"

#include <math.h>
#include <stdlib.h>

#define MOST_REPEATS 4096 // In one gather.
#define SOUNDINGS 8
#define SOUNDING_HEIGHT 1e5

// It has no pose, so its bounds are those of the data.
static dGeomID twin_of(dGeomID geom, dReal box[6]) {
    dGeomID twin = dCreateHeightfield(NULL, dGeomHeightfieldGetHeightfieldData(geom), 0);
    dGeomGetAABB(twin, box);
    return twin;
}

static bool wraps(dGeomID geom) {
    dReal box[6];
    dGeomDestroy(twin_of(geom, box));
    return isinf(box[0]);
}

static dReal depth_under(dGeomID field, dGeomID ray) {
    dContactGeom hit;
    return dCollide(field, ray, 1, &hit, sizeof hit) > 0 ? hit.depth : -1;
}

// One that lies just where its twin does is as good as one with no pose. The bounds alone would miss a half turn.
bool amb_ode_heightfield_has_pose(dGeomID geom) {
    dReal own[6];
    dReal box[6];
    dGeomGetAABB(geom, own);
    dGeomID twin = twin_of(geom, box);
    dGeomID ray = dCreateRay(NULL, 2 * SOUNDING_HEIGHT);
    bool differs = dGeomGetBody(geom) != NULL || memcmp(own, box, sizeof box) != 0;
    for (int i = 0; i < SOUNDINGS && !differs; i++) {
        dReal x = (isinf(box[1]) ? 10 : box[1]) * (0.23 * i - 0.83);
        dReal z = (isinf(box[5]) ? 10 : box[5]) * (0.21 * (3 * i % SOUNDINGS) - 0.71);
        dGeomRaySet(ray, x, SOUNDING_HEIGHT, z, 0, -1, 0);
        differs = depth_under(geom, ray) != depth_under(twin, ray);
    }
    dGeomDestroy(ray);
    dGeomDestroy(twin);
    return differs;
}

void amb_ode_collect_heightfield(const struct ode_shape *shape, amble_collector *collector) {
    double width = (double)shape->sizes[0];
    double depth = (double)shape->sizes[2];
    if (width == 0) {
        amble_collect_mesh(collector, shape->mesh);
        return;
    }
    amble_bounds box = amble_collector_bounds(collector);
    double first_x = floor(box.min.x / width + 0.5);
    double first_z = floor(box.min.z / depth + 0.5);
    double columns = floor(box.max.x / width + 0.5) - first_x + 1;
    double repeats = columns * (floor(box.max.z / depth + 0.5) - first_z + 1);
    if (!(repeats <= MOST_REPEATS)) {
        amble_collect_failure(collector, AMBLE_OVERFLOW,
                              "an ODE heightfield repeats more than 4,096 times within reach");
        return;
    }
    const amble_pose own = shape->frame;
    const dQuaternion q = {(dReal)own.rotation.w, (dReal)own.rotation.x, (dReal)own.rotation.y, (dReal)own.rotation.z};
    dMatrix3 turn;
    dRfromQ(turn, q);
    for (int i = 0; i < (int)repeats; i++) {
        int row = i / (int)columns;
        const dVector3 along = {(first_x + i % (int)columns) * width, 0, (first_z + row) * depth};
        dVector3 offset;
        dMultiply0_331(offset, turn, along);
        amble_pose frame = {{own.position.x + offset[0], own.position.y + offset[1], own.position.z + offset[2]},
                            own.rotation};
        amble_collect_frame(collector, frame, (amble_vec3){1, 1, 1});
        amble_collect_mesh(collector, shape->mesh);
    }
}

// ODE centres the field on the geom, and splits each cell from its corner at +X to its corner at +Z.
amble_status amble_ode_register_heightfield(amble_ode *ode, dGeomID geom, const float *heights, float width,
                                            float depth, uint32_t width_samples, uint32_t depth_samples,
                                            amble_error *error) {
    static const uint32_t corners_of_cell[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    uint64_t cells = (uint64_t)(width_samples - 1) * (depth_samples - 1);
    if (dGeomGetClass(geom) != dHeightfieldClass || width_samples < 2 || depth_samples < 2 ||
        cells > AMBLE_MAX_MESH_TRIANGLES / 2) {
        return adapter_fail(error, AMBLE_INVALID,
                            "the geom must be a heightfield of at least 2 by 2 samples and at most 25,000,000 cells");
    }
    ode = amb_ode_reader_of(ode, geom);
    bool endless = wraps(geom);
    amble_vec3 *corners = calloc(6 * (size_t)cells, sizeof *corners);
    for (size_t i = 0; corners != NULL && i < 6 * cells; i++) {
        size_t x = i / 6 % (width_samples - 1) + corners_of_cell[i % 6][0];
        size_t z = i / 6 / (width_samples - 1) + corners_of_cell[i % 6][1];
        // One that wraps takes its last samples from its first.
        size_t sample =
            endless ? z % (depth_samples - 1) * width_samples + x % (width_samples - 1) : z * width_samples + x;
        corners[i] = (amble_vec3){width * ((float)x / (float)(width_samples - 1) - 0.5f), heights[sample],
                                  depth * ((float)z / (float)(depth_samples - 1) - 0.5f)};
    }
    amble_status status = amb_ode_keep_triangles(ode, geom, corners, 2 * (uint32_t)cells, error);
    struct ode_entry *entry = amb_ode_find(ode, geom);
    if (status == AMBLE_OK && entry != NULL) {
        entry->period[0] = endless ? width : 0;
        entry->period[1] = endless ? depth : 0;
    }
    return status;
}
