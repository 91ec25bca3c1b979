// A scene's shapes as ODE's geoms.
#include "base/error.h"
#include "geometry/hull.h"
#include "math/wide.h"
#include "simulation/engines/ode_engine.h"

#include <stdlib.h>

static amble_status make_trimesh(dSpaceID space, struct ode_object *object, amble_error *error) {
    const struct scene_object *from = object->owner->object;
    const struct scene_mesh *mesh = from->mesh;
    bool mirrored = from->scale.x * from->scale.y * from->scale.z < 0;
    object->numbers = calloc(3 * (size_t)mesh->vertex_count, sizeof(dReal));
    object->polygons = calloc(3 * (size_t)mesh->triangle_count, sizeof(unsigned));
    if (object->numbers == NULL || object->polygons == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        wide3 vertex = w3_times(w3_of(mesh->vertices[i]), w3_of(from->scale));
        memcpy(&object->numbers[3 * i], (dReal[3]){vertex.x, vertex.y, vertex.z}, 3 * sizeof(dReal));
    }
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        object->polygons[i] = mesh->indices[mirrored ? i - i % 3 + 2 - i % 3 : i];
    }
    object->mesh = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(object->mesh, object->numbers, 3 * sizeof(dReal), (int)mesh->vertex_count,
                                object->polygons, 3 * (int)mesh->triangle_count, 3 * sizeof(unsigned));
    // Without the angles, ODE aborts when a convex geom meets it.
    dGeomTriMeshDataPreprocess2(object->mesh, 1U << dTRIDATAPREPROCESS_BUILD_FACE_ANGLES, NULL);
    object->geom = dCreateTriMesh(space, object->mesh, NULL, NULL, NULL);
    return AMBLE_OK;
}

// Its points are about their own mean, since ODE wants the origin inside.
static amble_status make_convex(amble_ode *ode, dSpaceID space, struct ode_object *object,
                                const struct convex_hull *hull, amble_error *error) {
    wide3 scale = w3_of(object->owner->object->scale);
    object->numbers = calloc(3 * (size_t)hull->vertex_count + 4 * (size_t)hull->triangle_count, sizeof(dReal));
    object->polygons = calloc(4 * (size_t)hull->triangle_count, sizeof(unsigned));
    if (object->numbers == NULL || object->polygons == NULL) {
        return amb_fail(error, AMBLE_NO_MEMORY, "out of memory");
    }
    wide3 mean = {0};
    for (size_t i = 0; i < hull->vertex_count; i++) {
        mean = w3_along(mean, w3_times(w3_of(hull->vertices[i]), scale), 1.0 / hull->vertex_count);
    }
    object->centre = w3_add(object->centre, mean);
    dReal *points = object->numbers;
    dReal *planes = points + 3 * (size_t)hull->vertex_count;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        wide3 point = w3_sub(w3_times(w3_of(hull->vertices[i]), scale), mean);
        memcpy(&points[3 * i], (dReal[3]){point.x, point.y, point.z}, 3 * sizeof(dReal));
    }
    for (size_t i = 0; i < hull->triangle_count; i++) {
        unsigned *polygon = &object->polygons[4 * i];
        wide3 corners[3];
        polygon[0] = 3;
        for (size_t k = 0; k < 3; k++) {
            polygon[1 + k] = hull->indices[3 * i + (scale.x * scale.y * scale.z < 0 ? 2 - k : k)];
            const dReal *point = &points[3 * (size_t)polygon[1 + k]];
            corners[k] = (wide3){point[0], point[1], point[2]};
        }
        wide3 normal = w3_unit(w3_cross(w3_sub(corners[1], corners[0]), w3_sub(corners[2], corners[0])));
        memcpy(&planes[4 * i], (dReal[4]){normal.x, normal.y, normal.z, w3_dot(normal, corners[0])}, 4 * sizeof(dReal));
    }
    object->geom = dCreateConvex(space, planes, hull->triangle_count, points, hull->vertex_count, object->polygons);
    return amble_ode_register_convex(ode, object->geom, points, hull->vertex_count, error);
}

static amble_status make_hull(amble_ode *ode, dSpaceID space, struct ode_object *object, amble_error *error) {
    const struct scene_mesh *mesh = object->owner->object->mesh;
    const amble_allocator heap = {0};
    struct convex_hull hull;
    amble_status status = amb_convex_hull_build(&hull, mesh->vertices, mesh->vertex_count, &heap, error);
    if (status == AMBLE_OK) {
        status = hull.flat ? make_trimesh(space, object, error) : make_convex(ode, space, object, &hull, error);
        amb_convex_hull_release(&hull, &heap);
    }
    return status;
}

amble_status amb_ode_make_shape(amble_ode *ode, dSpaceID space, struct ode_object *object, dMass *mass,
                                amble_error *error) {
    const struct scene_body *body = object->owner->object->body;
    const struct scene_shape *shape = &body->shape;
    wide3 size = w3_scale(w3_of(shape->half), 2);
    dReal radius = (dReal)shape->radius;
    dReal length = 2 * (dReal)shape->half_height;
    dReal kilograms = (dReal)body->mass;
    object->centre = w3_of(shape->offset);
    // A hull turns as the box round it would.
    dMassSetBoxTotal(mass, kilograms, size.x + 1e-4, size.y + 1e-4, size.z + 1e-4);
    switch (shape->kind) {
    case SCENE_SHAPE_BOX:
        object->geom = dCreateBox(space, size.x, size.y, size.z);
        return AMBLE_OK;
    case SCENE_SHAPE_SPHERE:
        dMassSetSphereTotal(mass, kilograms, radius);
        object->geom = dCreateSphere(space, radius);
        return AMBLE_OK;
    case SCENE_SHAPE_CAPSULE:
        dMassSetCapsuleTotal(mass, kilograms, 2, radius, length);
        object->geom = dCreateCapsule(space, radius, length);
        return AMBLE_OK;
    case SCENE_SHAPE_CYLINDER:
        dMassSetCylinderTotal(mass, kilograms, 2, radius, length);
        object->geom = dCreateCylinder(space, radius, length);
        return AMBLE_OK;
    case SCENE_SHAPE_HULL:
        return make_hull(ode, space, object, error);
    default:
        return make_trimesh(space, object, error);
    }
}

void amb_ode_shape_rotation(const struct scene_shape *shape, dQuaternion rotation) {
    bool upright = shape->kind == SCENE_SHAPE_CAPSULE || shape->kind == SCENE_SHAPE_CYLINDER;
    rotation[0] = upright ? sqrt_d(0.5) : 1;
    rotation[1] = upright ? -sqrt_d(0.5) : 0;
    rotation[2] = rotation[3] = 0;
}
