#include <amble/box3d.h>

#define BOX_ADAPTER amble_box3d
#define BOX(name) amble_box3d_##name
#define ENGINE(name) b3##name
#define DEFAULT_DESC amble_default_box3d
#define VECTOR b3Vec3
#define SET_FILTER(shape, filter) b3Shape_SetFilter(shape, filter, true)
#define FLAT false
#include "box_rig.h"

// Box3D has no version macro. This constant and this name both went after 0.1.0.
#ifdef B3_BODY_NAME_LENGTH
#define b3CreateBakedCompoundShape b3CreateCompoundShape
#endif

static b3Vec3 to_box(amble_vec3 v) {
    return (b3Vec3){v.x * unit(), v.y * unit(), v.z * unit()};
}

static void set_motion(const amble_specimen *specimen, b3BodyDef *body) {
    amble_quat q = specimen->pose.rotation;
    body->position.x = unit() * (float)specimen->pose.position.x;
    body->position.y = unit() * (float)specimen->pose.position.y;
    body->rotation = b3NormalizeQuat((b3Quat){{q.x, q.y, q.z}, q.w});
    body->linearVelocity = to_box(specimen->velocity);
    body->angularVelocity = (b3Vec3){specimen->spin.x, specimen->spin.y, specimen->spin.z};
}

static void add_box(b3ShapeDef *shape, amble_vec3 offset, amble_vec3 half, float belt) {
    b3Vec3 size = to_box(half);
    b3BoxHull box = b3MakeOffsetBoxHull(size.x, size.y, size.z, to_box(offset));
    shape->baseMaterial.tangentVelocity.x = belt * unit();
    b3CreateHullShape(rig.last, shape, &box.base);
}

// A check has one mesh at most, which is kept until the next.
static void add_triangles(const amble_specimen *specimen, const b3ShapeDef *shape) {
    static b3MeshData *mesh;
    b3Vec3 corners[12];
    int32_t indices[12];
    int count = 3 * (int)specimen->triangle_count;
    assert_in_range(count, 3, 12);
    for (int i = 0; i < count; i++) {
        corners[i] = to_box(specimen->corners[i]);
        indices[i] = i;
    }
    if (specimen->hull) {
        b3HullData *hull = b3CreateHull(corners, count, count);
        b3CreateHullShape(rig.last, shape, hull);
        b3DestroyHull(hull);
        return;
    }
    if (mesh != NULL) {
        b3DestroyMesh(mesh);
    }
    mesh = b3CreateMesh(
        &(b3MeshDef){.vertices = corners, .indices = indices, .vertexCount = count, .triangleCount = count / 3}, NULL,
        0);
    b3CreateMeshShape(rig.last, shape, mesh, (b3Vec3){1, 1, 1});
}

static bool add_shapes(const amble_specimen *specimen, b3ShapeDef *shape) {
    float radius = unit() * specimen->radius;
    float half = unit() * specimen->half_height;
    if (specimen->shape == AMBLE_SHAPE_BOX) {
        add_box(shape, (amble_vec3){0}, specimen->half, 0);
    } else if (specimen->shape == AMBLE_SHAPE_SPHERE) {
        b3CreateSphereShape(rig.last, shape, &(b3Sphere){{0, 0, 0}, radius});
    } else if (specimen->shape == AMBLE_SHAPE_CAPSULE) {
        b3CreateCapsuleShape(rig.last, shape, &(b3Capsule){{0, -half, 0}, {0, half, 0}, radius});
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

// A floor of two triangles, of which the second is a belt: as a mesh, and as a compound's mesh.
static void a_belt_follows_its_surface(void **unused) {
    (void)unused;
    b3MeshData *mesh = b3CreateMesh(&(b3MeshDef){.vertices = (b3Vec3[]){{0, 0, -9}, {-9, 0, 0}, {0, 0, 9}, {9, 0, 0}},
                                                 .indices = (int32_t[]){0, 1, 2, 0, 2, 3},
                                                 .materialIndices = (uint8_t[]){0, 1},
                                                 .vertexCount = 4,
                                                 .triangleCount = 2},
                                    NULL, 0);
    b3SurfaceMaterial materials[] = {b3DefaultSurfaceMaterial(), b3DefaultSurfaceMaterial()};
    materials[1].tangentVelocity.x = 1;
    materials[1].userMaterialId = 7;
    b3CompoundData *compound =
        b3CreateCompound(&(b3CompoundDef){.meshes = &(b3CompoundMeshDef){.meshData = mesh,
                                                                         .transform = b3Transform_identity,
                                                                         .scale = {1, 1, 1},
                                                                         .materials = materials,
                                                                         .materialCount = 2},
                                          .meshCount = 1});
    for (int i = 0; i < 2; i++) {
        amble_world *world = open_world();
        b3ShapeDef shape = b3DefaultShapeDef();
        if (i == 0) {
            shape.materials = materials;
            shape.materialCount = 2;
            b3CreateMeshShape(fixed_at(0), &shape, mesh, (b3Vec3){1, 1, 1});
        } else {
            amble_box3d_register_compound(rig.adapter, b3CreateBakedCompoundShape(fixed_at(0), &shape, compound),
                                          compound, NULL);
        }
        assert_float_equal(play(enter(world, AMBLE_MOVER_KINEMATIC, -2, 0), 0, false, 60).feet.x, -2, 0);
        amble_view view = play(enter(world, AMBLE_MOVER_KINEMATIC, 2, 0), 0, false, 60);
        assert_float_equal(view.feet.x, 3, 0.02);
        assert_int_equal(view.ground.material, 7);
        close_world(world);
    }
    b3DestroyCompound(compound);
    b3DestroyMesh(mesh);
}
