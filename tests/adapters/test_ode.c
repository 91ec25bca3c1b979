#include "probe.h"

#include <amble/ode.h>

static struct {
    dWorldID world;
    dSpaceID space, statics; // The same, unless statics are kept.
    dJointGroupID contacts;
    amble_ode *adapter;
    dGeomID last;
    dTriMeshDataID mesh;
    dReal points[36], planes[16];
    unsigned polygons[16];
    amble_test_part parts[4];
    int part_count;
    bool keeps_statics;
} rig;

// ODE has no sensors or belts of its own.
static bool describe(void *user, dGeomID geom, amble_body *body) {
    (void)user;
    const amble_test_part *part = dGeomGetData(geom);
    body->surface_velocity.x = part != NULL ? part->belt : 0;
    return part == NULL || !part->sensor;
}

static const amble_source *open_rig(void *user) {
    (void)user;
    rig.world = dWorldCreate();
    dWorldSetGravity(rig.world, 0, -9.81, 0);
    rig.space = dHashSpaceCreate(NULL);
    rig.contacts = dJointGroupCreate(0);
    rig.mesh = dGeomTriMeshDataCreate();
    amble_ode_desc desc = amble_default_ode(rig.world, rig.space);
    desc.describe = describe;
    desc.statics = rig.keeps_statics ? dSimpleSpaceCreate(rig.space) : NULL;
    rig.statics = rig.keeps_statics ? desc.statics : rig.space;
    rig.part_count = 0;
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

static dGeomID create_hull(dSpaceID space, const amble_specimen *specimen) {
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
    dGeomID geom = dCreateConvex(space, rig.planes, 4, rig.points, 12, rig.polygons);
    assert_int_equal(amble_ode_register_convex(rig.adapter, geom, rig.points, 12, NULL), AMBLE_OK);
    return geom;
}

static dGeomID create_geom(const amble_specimen *specimen) {
    static const dTriIndex indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    dSpaceID space = specimen->kind == AMBLE_BODY_FIXED ? rig.statics : rig.space;
    int count = 3 * (int)specimen->triangle_count;
    dReal radius = (dReal)specimen->radius;
    dReal length = 2 * (dReal)specimen->half_height;
    switch (specimen->shape) {
    case AMBLE_SHAPE_BOX:
        return dCreateBox(space, 2 * (dReal)specimen->half.x, 2 * (dReal)specimen->half.y, 2 * (dReal)specimen->half.z);
    case AMBLE_SHAPE_SPHERE:
        return dCreateSphere(space, radius);
    case AMBLE_SHAPE_CAPSULE:
        return dCreateCapsule(space, radius, length);
    case AMBLE_SHAPE_CYLINDER:
        return dCreateCylinder(space, radius, length);
    default:
        assert_in_range(count, 3, 12);
        dGeomTriMeshDataBuildSingle(rig.mesh, specimen->corners, sizeof(amble_vec3), count, indices, count,
                                    3 * sizeof *indices);
        return specimen->hull ? create_hull(space, specimen) : dCreateTriMesh(space, rig.mesh, NULL, NULL, NULL);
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
    amble_ode_statics_changed(rig.adapter);
    return true;
}

// A filtered one is in an inner space that meets nothing.
static bool add_part(void *user, const amble_test_part *part) {
    (void)user;
    dBodyID body = dGeomGetBody(rig.last);
    dSpaceID space = part->filtered ? dSimpleSpaceCreate(rig.statics) : rig.space;
    dGeomID geom = dCreateBox(space, 2 * (dReal)part->half.x, 2 * (dReal)part->half.y, 2 * (dReal)part->half.z);
    rig.parts[rig.part_count] = *part;
    dGeomSetData(geom, &rig.parts[rig.part_count++]);
    if (part->filtered) {
        dGeomSetCategoryBits((dGeomID)space, 0);
        dGeomSetCollideBits((dGeomID)space, 0);
        dGeomSetPosition(geom, dGeomGetPosition(rig.last)[0], dGeomGetPosition(rig.last)[1] + (dReal)part->offset.y, 0);
        amble_ode_statics_changed(rig.adapter);
    } else if (body != NULL) {
        dGeomSetBody(geom, body);
        dGeomSetOffsetPosition(geom, (dReal)part->offset.x, (dReal)part->offset.y, (dReal)part->offset.z);
    }
    return part->filtered || body != NULL;
}

static void add_character(void *user, amble_character *character) {
    (void)user;
    rig.last = amble_ode_add_character(rig.adapter, character, NULL);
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
    if (dGeomIsSpace(a) || dGeomIsSpace(b)) {
        dSpaceCollide2(a, b, user, collide);
        return;
    }
    dContactGeom points[8];
    amble_body unused;
    bool slippery = amble_ode_character(rig.adapter, a) != NULL || amble_ode_character(rig.adapter, b) != NULL;
    bool solid = describe(NULL, a, &unused) && describe(NULL, b, &unused);
    bool loose = (dGeomGetBody(a) != NULL && !dBodyIsKinematic(dGeomGetBody(a))) ||
                 (dGeomGetBody(b) != NULL && !dBodyIsKinematic(dGeomGetBody(b)));
    for (int i = loose && solid ? dCollide(a, b, 8, points, sizeof *points) : 0; i-- > 0;) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = slippery ? 0 : 0.5}, .geom = points[i]};
        dJointAttach(dJointCreateContact(rig.world, rig.contacts, &contact), dGeomGetBody(a), dGeomGetBody(b));
    }
}

static void after(void *user, float dt) {
    amble_ode_before_step(rig.adapter);
    dSpaceCollide(rig.space, user, collide);
    dWorldQuickStep(rig.world, (dReal)dt);
    dJointGroupEmpty(rig.contacts);
    assert_int_equal(amble_ode_after_step(rig.adapter, NULL), AMBLE_OK);
}

static void it_conforms(void **unused) {
    (void)unused;
    const amble_test_engine engine = {sizeof engine, false,  NULL,  open_rig, close_rig,    add,
                                      remove_last,   before, after, add_part, add_character};
    for (int i = 0; i < 2; i++) {
        rig.keeps_statics = i == 0;
        assert_conforms(&engine, 1); // It has no belt that moves a crate.
    }
}

static const float heights[] = {0, 1, 2, 0, 3, 2, 0.5f, 1, 1};

// With a pose, with none, or turned half round; and each wrapped or not.
static void a_height_field_is_where_ode_has_it(void **unused) {
    for (int kind = 0; kind < 6; kind++) {
        const amble_source *source = open_rig(unused);
        bool wraps = kind >= 3;
        dHeightfieldDataID data = dGeomHeightfieldDataCreate();
        dGeomHeightfieldDataBuildSingle(data, heights, 0, 8, 4, 3, 3, 1, 0, 1, wraps);
        dGeomID field = dCreateHeightfield(rig.space, data, kind % 3 != 1);
        assert_int_equal(amble_ode_register_heightfield(rig.adapter, field, heights, 8, 4, 3, 3, NULL), AMBLE_OK);
        if (kind % 3 == 0) {
            dGeomSetPosition(field, 0.2, 0.5, 0);
        } else if (kind % 3 == 2) {
            dGeomSetQuaternion(field, (dQuaternion){0, 0, 1, 0});
        }
        before(NULL, 0);

        // ODE's own ray says where the surface is, on both sides of each cell's diagonal.
        dGeomID ray = dCreateRay(NULL, 20);
        for (int i = 0; i < 24; i++) {
            double x = (wraps ? 7 : 1) * (-3.6 + 0.31 * i);
            double z = (wraps ? 7 : 1) * (-1.8 + 0.7 * (i % 6));
            dContactGeom hit;
            dGeomRaySet(ray, x, 10, z, 0, -1, 0);
            assert_int_equal(dCollide(field, ray, 1, &hit, sizeof hit), 1);
            assert_height(source, x, z, hit.pos[1]);
        }
        dGeomDestroy(ray);
        close_rig(NULL);
        dGeomHeightfieldDataDestroy(data);
    }
}

static void a_geom_that_is_not_registered_is_reported_once_and_stops_no_one(void **unused) {
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, open_rig(unused), NULL);
    dCreatePlane(rig.space, 0, 1, 0, 0);
    dHeightfieldDataID data = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildSingle(data, heights, 0, 8, 4, 3, 3, 1, 0, 1, 0);
    dCreateHeightfield(rig.space, data, 0);
    before(NULL, 0);
    amble_character *hero = amble_character_create(world, NULL, (amble_point){0, 0, 0}, NULL);
    amble_error error = {0};
    assert_int_equal(walk_a_second(world, hero, &error), 1);
    assert_non_null(strstr(error.message, "amble_ode_register_heightfield"));
    assert_float_equal(amble_character_view(hero).feet.x, 1.967, 0.001);
    close_rig(NULL);
    amble_world_destroy(world);
    dGeomHeightfieldDataDestroy(data);
}

static void kept_statics_are_read_only_when_they_have_changed(void **unused) {
    rig.keeps_statics = true;
    const amble_source *source = open_rig(unused);
    rig.keeps_statics = false;
    dGeomID ball = dCreateSphere(rig.statics, 1);
    before(NULL, 0);
    dGeomSphereSetRadius(ball, 2);
    before(NULL, 0);
    assert_height(source, 0, 0, 1);
    amble_ode_statics_changed(rig.adapter);
    before(NULL, 0);
    assert_height(source, 0, 0, 2);
    dGeomSetBody(ball, dBodyCreate(rig.world));
    amble_ode_statics_changed(rig.adapter);
    assert_int_equal(amble_ode_sync(rig.adapter, 0, NULL), AMBLE_INVALID);
    close_rig(NULL);
}

// Its point, 0.9 m ahead, meets a crate's face.
static void a_hull_that_is_no_box_pushes_a_crate(void **unused) {
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, open_rig(unused), NULL);
    dCreatePlane(rig.space, 0, 1, 0, 0);
    add(NULL,
        &(amble_specimen){AMBLE_BODY_DYNAMIC, .pose = {{3, 0.5, 0}, {0, 0, 0, 1}}, .half = {1, 0.5f, 2}, .mass = 20});
    dGeomID crate = rig.last;
    before(NULL, 0);
    amble_character_desc desc = amble_default_character();
    desc.mover = AMBLE_MOVER_DYNAMIC;
    amble_character *hero = amble_character_create(world, &desc, (amble_point){0, 0, 0}, NULL);
    const amble_vec3 wedge[] = {{0.9f, 0.5f, 0}, {-0.4f, 0.3f, 0.4f}, {-0.4f, 0.3f, -0.4f}, {-0.4f, 1.5f, 0}};
    assert_int_equal(amble_character_set_hull(hero, wedge, 4, NULL), AMBLE_OK);
    add_character(NULL, hero);
    amble_character_steer(hero, &(amble_intent){sizeof(amble_intent), .move.x = 0.4f}, NULL);
    for (int tick = 0; tick < 90; tick++) {
        before(NULL, 1.0f / 60);
        amble_world_step(world, 1.0f / 60, NULL);
        after(NULL, 1.0f / 60);
    }
    assert_float_equal(amble_character_view(hero).feet.x, 2.9, 0.1);
    assert_float_equal((dGeomGetPosition(crate)[0] - amble_character_view(hero).feet.x), 1.9, 0.05);

    amble_error error;
    amble_character_set_hull(hero, NULL, 0, NULL);
    amble_ode_before_step(rig.adapter);
    assert_int_equal(amble_ode_after_step(rig.adapter, &error), AMBLE_INVALID);
    assert_non_null(strstr(error.message, "add it again"));
    close_rig(NULL);
    amble_world_destroy(world);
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
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_conforms),
        cmocka_unit_test(a_height_field_is_where_ode_has_it),
        cmocka_unit_test(a_geom_that_is_not_registered_is_reported_once_and_stops_no_one),
        cmocka_unit_test(kept_statics_are_read_only_when_they_have_changed),
        cmocka_unit_test(a_hull_that_is_no_box_pushes_a_crate),
        cmocka_unit_test(planes_compounds_inner_spaces_and_filters_are_read),
        cmocka_unit_test(a_ray_meets_the_stand_in)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    dCloseODE();
    return failures;
}
