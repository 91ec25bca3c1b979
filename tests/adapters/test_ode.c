#include "probe.h"

#include <amble/ode.h>

static struct {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    amble_ode *adapter;
    dGeomID last;
    dTriMeshDataID mesh;
    dReal points[36], planes[16];
    unsigned polygons[16];
} rig;

static const amble_source *open_rig(void *user) {
    (void)user;
    rig.world = dWorldCreate();
    dWorldSetGravity(rig.world, 0, -9.81, 0);
    rig.space = dHashSpaceCreate(NULL);
    rig.contacts = dJointGroupCreate(0);
    rig.mesh = dGeomTriMeshDataCreate();
    amble_ode_desc desc = amble_default_ode(rig.world, rig.space);
    rig.adapter = amble_ode_create(&desc, NULL);
    return amble_ode_source(rig.adapter);
}

static void close_rig(void *user) {
    (void)user;
    amble_ode_destroy(rig.adapter);
    dJointGroupDestroy(rig.contacts);
    dSpaceDestroy(rig.space);
    dWorldDestroy(rig.world);
    dGeomTriMeshDataDestroy(rig.mesh);
}

static dGeomID create_hull(const amble_specimen *specimen) {
    for (unsigned i = 0; i < 12; i++) {
        rig.points[3 * i] = (dReal)specimen->corners[i].x;
        rig.points[3 * i + 1] = (dReal)specimen->corners[i].y;
        rig.points[3 * i + 2] = (dReal)specimen->corners[i].z;
        rig.polygons[i / 3 * 4] = 3;
        rig.polygons[i / 3 * 4 + 1 + i % 3] = i;
    }
    for (unsigned i = 0; i < 4; i++) {
        dVector3 first;
        dVector3 second;
        dSubtractVectors3(first, &rig.points[9 * i + 3], &rig.points[9 * i]);
        dSubtractVectors3(second, &rig.points[9 * i + 6], &rig.points[9 * i]);
        dCalcVectorCross3(&rig.planes[4 * i], first, second);
        dNormalize3(&rig.planes[4 * i]);
        rig.planes[4 * i + 3] = dCalcVectorDot3(&rig.planes[4 * i], &rig.points[9 * i]);
    }
    dGeomID geom = dCreateConvex(rig.space, rig.planes, 4, rig.points, 12, rig.polygons);
    assert_int_equal(amble_ode_register_convex(rig.adapter, geom, rig.points, 12, NULL), AMBLE_OK);
    return geom;
}

static dGeomID create_geom(const amble_specimen *specimen) {
    static const dTriIndex indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    dReal radius = (dReal)specimen->radius;
    dReal length = 2 * (dReal)specimen->half_height;
    switch (specimen->shape) {
    case AMBLE_SHAPE_BOX:
        return dCreateBox(rig.space, 2 * (dReal)specimen->half.x, 2 * (dReal)specimen->half.y,
                          2 * (dReal)specimen->half.z);
    case AMBLE_SHAPE_SPHERE:
        return dCreateSphere(rig.space, radius);
    case AMBLE_SHAPE_CAPSULE:
        return dCreateCapsule(rig.space, radius, length);
    case AMBLE_SHAPE_CYLINDER:
        return dCreateCylinder(rig.space, radius, length);
    default:
        assert_int_equal(specimen->triangle_count, 4);
        dGeomTriMeshDataBuildSingle(rig.mesh, specimen->corners, sizeof(amble_vec3), 12, indices, 12,
                                    3 * sizeof *indices);
        return specimen->hull ? create_hull(specimen) : dCreateTriMesh(rig.space, rig.mesh, NULL, NULL, NULL);
    }
}

static bool add(void *user, const amble_specimen *specimen) {
    (void)user;
    rig.last = create_geom(specimen);
    if (specimen->kind != AMBLE_BODY_FIXED) {
        dBodyID body = dBodyCreate(rig.world);
        dGeomSetBody(rig.last, body);
        dBodySetLinearVel(body, (dReal)specimen->velocity.x, (dReal)specimen->velocity.y, (dReal)specimen->velocity.z);
        dBodySetAngularVel(body, (dReal)specimen->spin.x, (dReal)specimen->spin.y, (dReal)specimen->spin.z);
        if (specimen->kind == AMBLE_BODY_KINEMATIC) {
            dBodySetKinematic(body);
        } else {
            dMass mass;
            dMassSetBoxTotal(&mass, (dReal)specimen->mass, 2 * (dReal)specimen->half.x, 2 * (dReal)specimen->half.y,
                             2 * (dReal)specimen->half.z);
            dBodySetMass(body, &mass);
        }
    }
    // ODE's capsules and cylinders lie along Z.
    bool long_shape = specimen->shape == AMBLE_SHAPE_CAPSULE || specimen->shape == AMBLE_SHAPE_CYLINDER;
    amble_quat q = specimen->pose.rotation;
    dQuaternion upright;
    dQuaternion rotation;
    dQFromAxisAndAngle(upright, 1, 0, 0, long_shape ? acos(0) : 0);
    dQMultiply0(rotation, (dQuaternion){(dReal)q.w, (dReal)q.x, (dReal)q.y, (dReal)q.z}, upright);
    dGeomSetQuaternion(rig.last, rotation);
    dGeomSetPosition(rig.last, specimen->pose.position.x, specimen->pose.position.y, specimen->pose.position.z);
    return true;
}

static void remove_last(void *user) {
    (void)user;
    amble_ode_forget(rig.adapter, rig.last);
    dGeomDestroy(rig.last);
}

static void before(void *user, float dt) {
    (void)user;
    assert_int_equal(amble_ode_sync(rig.adapter, dt, NULL), AMBLE_OK);
}

static void collide(void *user, dGeomID a, dGeomID b) {
    (void)user;
    dContactGeom points[8];
    bool loose = (dGeomGetBody(a) != NULL && !dBodyIsKinematic(dGeomGetBody(a))) ||
                 (dGeomGetBody(b) != NULL && !dBodyIsKinematic(dGeomGetBody(b)));
    for (int i = loose ? dCollide(a, b, 8, points, sizeof *points) : 0; i-- > 0;) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.5}, .geom = points[i]};
        dJointAttach(dJointCreateContact(rig.world, rig.contacts, &contact), dGeomGetBody(a), dGeomGetBody(b));
    }
}

static void after(void *user, float dt) {
    dSpaceCollide(rig.space, user, collide);
    dWorldQuickStep(rig.world, (dReal)dt);
    dJointGroupEmpty(rig.contacts);
}

static void it_conforms(void **unused) {
    (void)unused;
    assert_conforms(&(amble_test_engine){sizeof(amble_test_engine), false, NULL, open_rig, close_rig, add, remove_last,
                                         before, after},
                    0);
}

static void a_height_field_is_reported_until_it_is_registered(void **unused) {
    const amble_source *source = open_rig(unused);
    static const float heights[] = {0, 1, 2, 0, 3, 2, 0, 1, 2};
    dHeightfieldDataID data = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildSingle(data, heights, 0, 8, 4, 3, 3, 1, 0, 1, 0);
    dGeomID field = dCreateHeightfield(rig.space, data, 1);
    dGeomSetPosition(field, 1, 0.5, 0);
    before(NULL, 0);
    amble_error error = {0};
    height_of(source, 0, 0, UINT32_MAX, &error);
    assert_non_null(strstr(error.message, "amble_ode_register_heightfield"));
    assert_int_equal(amble_ode_register_heightfield(rig.adapter, field, heights, 8, 4, 3, 3, NULL), AMBLE_OK);
    before(NULL, 0);

    // ODE's own ray says where the surface is, on both sides of each cell's diagonal.
    dGeomID ray = dCreateRay(NULL, 20);
    for (int i = 0; i < 24; i++) {
        double x = -2.7 + 0.31 * i;
        double z = -1.8 + 0.7 * (i % 6);
        dContactGeom hit;
        dGeomRaySet(ray, x, 10, z, 0, -1, 0);
        assert_int_equal(dCollide(field, ray, 1, &hit, sizeof hit), 1);
        assert_height(source, x, z, hit.pos[1]);
    }
    dGeomDestroy(ray);
    close_rig(NULL);
    dGeomHeightfieldDataDestroy(data);
}

static void planes_compounds_inner_spaces_and_filters_are_read(void **unused) {
    const amble_source *source = open_rig(unused);
    dCreatePlane(rig.space, 0, 1, 0, -1);
    dBodyID body = dBodyCreate(rig.world);
    dBodySetPosition(body, 5, 1, 0);
    dGeomID parts[] = {dCreateBox(rig.space, 1, 1, 1), dCreateSphere(dSimpleSpaceCreate(rig.space), 0.5)};
    for (int i = 0; i < 2; i++) {
        dGeomSetBody(parts[i], body);
        dGeomSetOffsetPosition(parts[i], 2 * i, i, 0);
        dGeomSetCategoryBits(parts[i], 1U << i);
    }
    before(NULL, 0);
    assert_height(source, 900, -900, -1);
    assert_height(source, 5, 0, 1.5);
    assert_height(source, 7, 0, 2.5);
    assert_float_equal(height_of(source, 7, 0, 1, NULL), 2.5, 0.01);
    dGeomSetCollideBits(parts[1], 0);
    dGeomDisable(parts[0]);
    before(NULL, 0);
    assert_float_equal(height_of(source, 7, 0, 1, NULL), -1, 0.01);
    assert_height(source, 5, 0, -1);
    close_rig(NULL);
}

static void a_ray_meets_the_stand_in(void **unused) {
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, open_rig(unused), NULL);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){2, 0, 0}, NULL);
    dGeomID stand_in = amble_ode_add_character(rig.adapter, hero, NULL);
    assert_ptr_equal(amble_ode_character(rig.adapter, stand_in), hero);
    dGeomID ray = dCreateRay(NULL, 20);
    dGeomRaySet(ray, 0, 1, 0, 1, 0, 0);
    dContactGeom hit;
    assert_int_equal(dCollide(stand_in, ray, 1, &hit, sizeof hit), 1);
    assert_float_equal(hit.pos[0], 1.7, 0.001);
    dGeomDestroy(ray);
    close_rig(NULL);
    amble_world_destroy(world);
}

int main(void) {
    dInitODE2(0);
    dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_conforms),
                                       cmocka_unit_test(a_height_field_is_reported_until_it_is_registered),
                                       cmocka_unit_test(planes_compounds_inner_spaces_and_filters_are_read),
                                       cmocka_unit_test(a_ray_meets_the_stand_in)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dCloseODE();
    return failures;
}
