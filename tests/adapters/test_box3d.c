#include <amble/box3d.h>

#define BOX_ADAPTER amble_box3d
#define BOX(name) amble_box3d_##name
#define ENGINE(name) b3##name
#define DEFAULT_DESC amble_default_box3d
#define FLAT false
#include "box_rig.h"

// Box3D has no version macro. This constant and this name both went after 0.1.0.
#ifdef B3_BODY_NAME_LENGTH
#define b3CreateBakedCompoundShape b3CreateCompoundShape
#endif

static b3Vec3 to_box(amble_vec3 v) {
    return (b3Vec3){v.x, v.y, v.z};
}

static void set_motion(const amble_specimen *specimen, b3BodyDef *body) {
    amble_quat q = specimen->pose.rotation;
    body->position.x = (float)specimen->pose.position.x;
    body->position.y = (float)specimen->pose.position.y;
    body->rotation = b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w});
    body->linearVelocity = to_box(specimen->velocity);
    body->angularVelocity = to_box(specimen->spin);
}

// The suite has one mesh, which is kept for good.
static void add_triangles(const amble_specimen *specimen, const b3ShapeDef *shape) {
    static b3MeshData *mesh;
    b3Vec3 corners[12];
    int32_t indices[12];
    assert_int_equal(specimen->triangle_count, 4);
    for (int i = 0; i < 12; i++) {
        corners[i] = to_box(specimen->corners[i]);
        indices[i] = i;
    }
    if (specimen->hull) {
        b3HullData *hull = b3CreateHull(corners, 12, 12);
        b3CreateHullShape(rig.last, shape, hull);
        b3DestroyHull(hull);
    } else {
        mesh = mesh != NULL
                   ? mesh
                   : b3CreateMesh(
                         &(b3MeshDef){.vertices = corners, .indices = indices, .vertexCount = 12, .triangleCount = 4},
                         NULL, 0);
        b3CreateMeshShape(rig.last, shape, mesh, (b3Vec3){1, 1, 1});
    }
}

static bool add_shapes(const amble_specimen *specimen, b3ShapeDef *shape) {
    if (specimen->shape == AMBLE_SHAPE_BOX) {
        b3BoxHull box = b3MakeBoxHull(specimen->half.x, specimen->half.y, specimen->half.z);
        b3CreateHullShape(rig.last, shape, &box.base);
    } else if (specimen->shape == AMBLE_SHAPE_SPHERE) {
        b3CreateSphereShape(rig.last, shape, &(b3Sphere){{0, 0, 0}, specimen->radius});
    } else if (specimen->shape == AMBLE_SHAPE_CAPSULE) {
        b3CreateCapsuleShape(
            rig.last, shape,
            &(b3Capsule){{0, -specimen->half_height, 0}, {0, specimen->half_height, 0}, specimen->radius});
    } else if (specimen->shape == AMBLE_SHAPE_MESH) {
        add_triangles(specimen, shape);
    }
    return specimen->shape != AMBLE_SHAPE_CYLINDER;
}

static b3BodyId fixed_at(float x) {
    b3BodyDef body = b3DefaultBodyDef();
    body.position.x = x;
    return b3CreateBody(rig.physics, &body);
}

static void it_reads_its_other_shapes(void **unused) {
    (void)unused;
    const amble_source *source = open_rig(NULL);
    b3ShapeDef shape = b3DefaultShapeDef();
    b3MeshData *mesh = b3CreateBoxMesh((b3Vec3){1, 0, 0}, (b3Vec3){1, 1, 1}, false);
    b3CreateMeshShape(fixed_at(0), &shape, mesh, (b3Vec3){-2, 3, 1});
    assert_height(source, -3.5, 0, 3);
    assert_height(source, 1, 0, NO_HEIGHT);

    b3HeightFieldData *field =
        b3CreateHeightField(&(b3HeightFieldDef){(float[]){0, 1, 0, 1}, NULL, {4, 2, 4}, 2, 2, 0, 1, false});
    b3CreateHeightFieldShape(fixed_at(10), &shape, field);
    assert_height(source, 13, 1, 1.5);

    b3BoxHull box = b3MakeBoxHull(1, 1, 1);
    b3CompoundData *compound = b3CreateCompound(&(b3CompoundDef){
        .hulls = &(b3CompoundHullDef){&box.base, {{0, 2, 0}, b3Quat_identity}, b3DefaultSurfaceMaterial()},
        .hullCount = 1,
        .spheres = &(b3CompoundSphereDef){{{4, 1, 0}, 1}, b3DefaultSurfaceMaterial()},
        .sphereCount = 1});
    b3ShapeId whole = b3CreateBakedCompoundShape(fixed_at(30), &shape, compound);
    amble_error error;
    assert_float_equal(height_of(source, 30, 0, UINT32_MAX, &error), NO_HEIGHT, 0);
    assert_non_null(strstr(error.message, "amble_box3d_register_compound"));
    assert_int_equal(amble_box3d_register_compound(rig.adapter, whole, compound, NULL), AMBLE_OK);
    assert_height(source, 30, 0, 3);
    assert_height(source, 34, 0, 2);

    close_rig(NULL);
    b3DestroyCompound(compound);
    b3DestroyHeightField(field);
    b3DestroyMesh(mesh);
}
