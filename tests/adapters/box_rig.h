// The rig and the tests that Box2D and Box3D share. Define BOX_ADAPTER, BOX(name), ENGINE(name), DEFAULT_DESC, VECTOR,
// SET_FILTER and FLAT first, and the functions that are declared here afterwards.
#include "probe.h"

#ifdef AMBLE_BOX2D_HAS_MOVER_JOINTS
#define JOINTS 2
#else
#define JOINTS 0
#endif

static struct {
    ENGINE(WorldId) physics;
    BOX_ADAPTER *adapter;
    ENGINE(BodyId) last;
} rig;

static bool add_shapes(const amble_specimen *specimen, ENGINE(ShapeDef) * shape);
static void set_motion(const amble_specimen *specimen, ENGINE(BodyDef) * body);

static void add_box(ENGINE(ShapeDef) * shape, amble_vec3 offset, amble_vec3 half, float belt);

static float unit(void) {
    return ENGINE(GetLengthUnitsPerMeter)();
}

static int group = -3; // The characters'.

static char vine; // A shape's user data, as `rig` is for one that is refused.

static bool read_marks(void *user, ENGINE(ShapeId) shape, amble_body *body) {
    (void)user;
    const void *mark = ENGINE(Shape_GetUserData)(shape);
    body->flags |= mark == &vine ? (uint32_t)AMBLE_BODY_CLIMBABLE : 0U;
    return mark != &rig;
}

static const amble_source *open_rig(void *user) {
    (void)user;
    ENGINE(WorldDef) settings = ENGINE(DefaultWorldDef)();
    settings.gravity.y = -9.81f * unit();
    rig.physics = ENGINE(CreateWorld)(&settings);
    BOX(desc) desc = DEFAULT_DESC(rig.physics);
    desc.filter.categoryBits = 2;
    desc.filter.groupIndex = group;
    desc.describe = read_marks;
    rig.adapter = BOX(create)(&desc, NULL);
    return BOX(source)(rig.adapter);
}

static void close_rig(void *user) {
    (void)user;
    BOX(destroy)(rig.adapter);
    ENGINE(DestroyWorld)(rig.physics);
}

static bool add_with(const amble_specimen *specimen, ENGINE(ShapeDef) shape) {
    ENGINE(BodyDef) body = ENGINE(DefaultBodyDef)();
    body.type = (ENGINE(BodyType))specimen->kind;
    set_motion(specimen, &body);
    rig.last = ENGINE(CreateBody)(rig.physics, &body);
    if (specimen->kind == AMBLE_BODY_DYNAMIC) {
        shape.density = specimen->mass / (4 * specimen->half.x * specimen->half.y * (FLAT ? 1 : 2 * specimen->half.z));
        shape.density /= unit() * unit() * (FLAT ? 1 : unit());
    }
    return add_shapes(specimen, &shape);
}

static bool add(void *user, const amble_specimen *specimen) {
    (void)user;
    return add_with(specimen, ENGINE(DefaultShapeDef)());
}

static bool add_part(void *user, const amble_test_part *part) {
    (void)user;
    ENGINE(ShapeDef) shape = ENGINE(DefaultShapeDef)();
    shape.isSensor = part->sensor;
    shape.filter.groupIndex = part->filtered ? group : 0;
    add_box(&shape, part->offset, part->half, part->belt);
    return true;
}

static void add_character(void *user, amble_character *character) {
    (void)user;
    ENGINE(ShapeId) shape = BOX(add_character)(rig.adapter, character, NULL);
    assert_ptr_equal(BOX(character)(rig.adapter, shape), character);
    rig.last = ENGINE(Shape_GetBody)(shape);
}

static void remove_last(void *user) {
    (void)user;
    ENGINE(DestroyBody)(rig.last);
}

static void before(void *user, float dt) {
    (void)user;
    assert_int_equal(BOX(sync)(rig.adapter, dt, NULL), AMBLE_OK);
}

static void after(void *user, float dt) {
    (void)user;
    BOX(before_step)(rig.adapter);
    ENGINE(World_Step)(rig.physics, dt, 4);
    assert_int_equal(BOX(after_step)(rig.adapter, NULL), AMBLE_OK);
}

static amble_specimen block(amble_body_kind kind, double x, double y, amble_vec3 half) {
    return (amble_specimen){.kind = kind, .pose = {{x, y, 0}, {0, 0, 0, 1}}, .half = half, .mass = 10};
}

static void it_conforms_in_any_unit(void **unused) {
    (void)unused;
    const amble_test_engine engine = {sizeof engine, FLAT,   NULL,  open_rig, close_rig,    add,
                                      remove_last,   before, after, add_part, add_character};
    for (int i = 0; i < 2; i++) {
        ENGINE(SetLengthUnitsPerMeter)(i == 0 ? 32 : 1);
        assert_conforms(&engine, 1); // Neither has a cylinder.
    }
}

static amble_character *enter_as(amble_shape shape, amble_world *world, uint32_t mover, double x, double y) {
    amble_character_desc desc = amble_default_character();
    desc.shape = shape;
    desc.kind = FLAT ? AMBLE_KIND_2D : AMBLE_KIND_3D;
    desc.mover = mover;
    amble_character *hero = amble_character_create(world, &desc, (amble_point){x, y, 0}, NULL);
    add_character(NULL, hero);
    return hero;
}

static amble_character *enter(amble_world *world, uint32_t mover, double x, double y) {
    return enter_as(AMBLE_SHAPE_CAPSULE, world, mover, x, y);
}

static amble_view play_toward(amble_character *hero, amble_vec3 move, bool jump, int ticks) {
    amble_intent intent = amble_default_intent();
    intent.move = move;
    intent.jump = jump;
    amble_character_steer(hero, &intent, NULL);
    for (int tick = 0; tick < ticks; tick++) {
        before(NULL, 1.0f / 60);
        assert_int_equal(amble_world_step(amble_character_world(hero), 1.0f / 60, NULL), AMBLE_OK);
        after(NULL, 1.0f / 60);
    }
    return amble_character_view(hero);
}

static amble_view play(amble_character *hero, float move, bool jump, int ticks) {
    return play_toward(hero, (amble_vec3){move, 0, 0}, jump, ticks);
}

static amble_world *open_world(void) {
    amble_world *world = amble_world_create(NULL, NULL);
    amble_world_add_source(world, open_rig(NULL), NULL);
    return world;
}

static void close_world(amble_world *world) {
    close_rig(NULL);
    amble_world_destroy(world);
}

static ENGINE(BodyId) add_block(amble_body_kind kind, double x, double y, amble_vec3 half) {
    amble_specimen specimen = block(kind, x, y, half);
    add(NULL, &specimen);
    return rig.last;
}

static void a_shape_with_no_mask_is_solid_to_its_group(void **unused) {
    (void)unused;
    group = 3;
    const amble_source *source = open_rig(NULL);
    for (int i = 0; i < 2; i++) {
        ENGINE(ShapeDef) shape = ENGINE(DefaultShapeDef)();
        shape.filter.maskBits = 0;
        shape.filter.groupIndex = 3 + i;
        amble_specimen specimen = block(AMBLE_BODY_FIXED, 3 * i, 0, (amble_vec3){1, 1, 1});
        add_with(&specimen, shape);
        ENGINE(ShapeId) made;
        ENGINE(Body_GetShapes)(rig.last, &made, 1);
        assert_int_equal(BOX(register_unmasked)(rig.adapter, made, NULL), AMBLE_OK);
        assert_height(source, 3 * i, 0, i == 0 ? 1 : NO_HEIGHT);
    }
    remove_last(NULL);
    assert_height(source, 3, 0, NO_HEIGHT);
    close_rig(NULL);
    group = -3;
}

// The engine's events do not yet tell of it.
static void a_wall_that_has_just_been_woken_is_announced(void **unused) {
    (void)unused;
    amble_world *world = open_world();
    add_block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30});
    ENGINE(BodyId) wall = add_block(AMBLE_BODY_KINEMATIC, -3.05, 1.5, (amble_vec3){0.05f, 1.4f, 3});
    amble_character *hero = enter(world, AMBLE_MOVER_KINEMATIC, 0, 0);
    play(hero, 0, false, 60);
    assert_false(ENGINE(Body_IsAwake)(wall));
    ENGINE(Body_SetLinearVelocity)(wall, (VECTOR){.x = 300});
    assert_float_equal(play(hero, 0, false, 2).feet.x, 7.32, 0.002);
    close_world(world);
}

static void the_dynamic_mover_rides_a_lift_jumps_and_lands(void **unused) {
    (void)unused;
    amble_world *world = open_world();
    ENGINE(Body_SetLinearVelocity)
    (add_block(AMBLE_BODY_KINEMATIC, 0, -0.5, (amble_vec3){30, 0.5f, 30}), (VECTOR){.x = 1, .y = 2});
    amble_character *hero = enter(world, AMBLE_MOVER_DYNAMIC, 0, 0);
    amble_view view = play(hero, 0, false, 60);
    assert_float_equal(view.feet.x, 1, 0.02);
    assert_float_equal(view.feet.y, 2, 0.01);
    assert_float_equal(play(hero, 0, true, 30).feet.y, 4.274, 0.05);
    view = play(hero, 1, false, 120);
    assert_true(view.grounded);
    assert_float_equal(view.velocity.x, 5, 0.01);
    assert_float_equal(view.feet.y, 7, 0.01);
    close_world(world);
}

static void the_dynamic_mover_walks_up_a_slope_and_stands_there(void **unused) {
    (void)unused;
    amble_world *world = open_world();
    add(NULL, &(amble_specimen){.pose.rotation = {0, 0, 0.258819f, 0.965926f}, .half = {30, 0.5f, 30}}); // 30 degrees.
    amble_character *hero = enter(world, AMBLE_MOVER_DYNAMIC, 0, 0.7);
    double start = play(hero, 0, false, 60).feet.x;
    assert_float_equal(play(hero, 1, false, 60).feet.x, (start + 4.75), 0.15);
    amble_point stop = play(hero, 0, false, 60).feet;
    amble_view view = play(hero, 0, false, 300);
    assert_true(view.grounded);
    assert_float_equal(view.feet.x, stop.x, 0.005);
    assert_float_equal(view.feet.y, stop.y, 0.005);
    close_world(world);
}

// A raft of 160 kg that has no weight of its own sinks at a third of gravity under 80 kg. Impulses do not ease
// as it gives way, which makes that a half.
static void the_dynamic_mover_weighs_on_its_ground_once(void **unused) {
    (void)unused;
    amble_world *world = open_world();
    amble_specimen specimen = block(AMBLE_BODY_DYNAMIC, 0, -0.5, (amble_vec3){2, 0.5f, 2});
    specimen.mass = 160;
    add(NULL, &specimen);
    ENGINE(BodyId) raft = rig.last;
    ENGINE(Body_SetGravityScale)(raft, 0);
    assert_true(play(enter(world, AMBLE_MOVER_DYNAMIC, 0, 0), 0, false, 60).grounded);
    assert_float_equal(ENGINE(Body_GetLinearVelocity)(raft).y, (JOINTS > 0 ? -3.27f : -4.9f), 0.1);
    close_world(world);
}

// The crate slides at about 0.6 of its weight of 490 N.
static void the_dynamic_mover_pushes_with_no_more_than_its_force(void **unused) {
    (void)unused;
    for (int strong = 0; strong < 2; strong++) {
        amble_world *world = open_world();
        add_block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30});
        amble_specimen crate = block(AMBLE_BODY_DYNAMIC, 1.33, 0.5, (amble_vec3){1, 0.5f, 1});
        crate.mass = 50;
        add(NULL, &crate);
        amble_character *hero = enter(world, AMBLE_MOVER_DYNAMIC, 0, 0);
        amble_character_desc desc = amble_default_character();
        amble_character_describe(hero, &desc);
        desc.max_ground_force = strong ? 400 : 200;
        amble_character_configure(hero, &desc, NULL);
        assert_float_equal(play(hero, 1, false, 120).feet.x, (strong ? 1.7f : 0.02f), (strong ? 0.5f : 0.05f));
        close_world(world);
    }
}

static void the_dynamic_mover_uses_the_joints_that_there_are(void **unused) {
    (void)unused;
    amble_world *world = open_world();
    add_block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30});
    play(enter(world, AMBLE_MOVER_DYNAMIC, 0, 0), 1, false, 5);
    assert_int_equal(ENGINE(Body_GetJointCount)(rig.last), 0);
    BOX(before_step)(rig.adapter);
    assert_int_equal(ENGINE(Body_GetJointCount)(rig.last), JOINTS);
    close_world(world);
}

static void it_honours_filters_sensors_and_the_game(void **unused) {
    (void)unused;
    const amble_source *source = open_rig(NULL);
    for (int i = 0; i < 5; i++) {
        ENGINE(ShapeDef) shape = ENGINE(DefaultShapeDef)();
        shape.filter.maskBits = i == 1 ? 1 : 2;
        shape.filter.groupIndex = i == 2 ? -3 : 0;
        shape.isSensor = i == 3;
        shape.userData = i == 4 ? &rig : NULL;
        amble_specimen specimen = block(AMBLE_BODY_FIXED, 3 * i, 0, (amble_vec3){1, 1, 1});
        add_with(&specimen, shape);
        assert_height(source, 3 * i, 0, i == 0 ? 1 : NO_HEIGHT);
    }
    close_rig(NULL);
}

// A crate falls on each mover as it stands, and then it walks up a step.
static void bodies_meet_each_mover(void **unused) {
    (void)unused;
    for (uint32_t mover = AMBLE_MOVER_KINEMATIC; mover <= AMBLE_MOVER_DYNAMIC; mover++) {
        amble_world *world = open_world();
        add_block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30});
        add_block(AMBLE_BODY_FIXED, 12, 0, (amble_vec3){10, 0.2f, 5});
        ENGINE(BodyId) crate = add_block(AMBLE_BODY_DYNAMIC, 0, 2.2, (amble_vec3){0.3f, 0.2f, 0.3f});
        amble_character *hero = enter(world, mover, 0, 0);
        for (int tick = 0; tick <= 40; tick++) {
            assert_true(ENGINE(Body_GetPosition)(crate).y > 1.85f);
            play(hero, 0, false, 1);
        }
        amble_view view = play(hero, 1, false, 109);
        assert_float_equal(view.feet.x, 8.6, 0.6);
        assert_float_equal(view.feet.y, 0.2, 0.02);
        BOX(remove_character)(rig.adapter, hero);
        close_world(world);
    }
}

static void a_box_stands_by_its_edge_takes_a_step_and_pushes_a_crate(void **unused) {
    (void)unused;
    for (uint32_t row = 0; row < 2 * 3; row++) {
        ENGINE(SetLengthUnitsPerMeter)(row < 3 ? 32 : 1);
        amble_world *world = open_world();
        add_block(AMBLE_BODY_FIXED, 10, -0.5, (amble_vec3){10, 0.5f, 5});
        add_block(AMBLE_BODY_FIXED, 22, 0, (amble_vec3){20, 0.25f, 5});
        ENGINE(BodyId) crate = add_block(AMBLE_BODY_DYNAMIC, 5, 0.75, (amble_vec3){1, 0.5f, 1});
        amble_character *hero = enter_as(AMBLE_SHAPE_BOX, world, row % 3, -0.28, 0);
        amble_view view = play(hero, 0, false, 90);
        assert_float_equal(view.feet.x, -0.28, 0.01);
        assert_float_equal(view.feet.y, 0, 0.01);
        view = play(hero, 0.4f, false, 240);
        assert_float_equal(view.feet.x, 7, 0.8);
        assert_float_equal(view.feet.y, 0.25, 0.02);
        assert_float_equal(((float)ENGINE(Body_GetPosition)(crate).x / unit()), (view.feet.x + 1.32), 0.08);
        close_world(world);
    }
}

static void reshape(amble_character *hero, amble_shape shape, float height) {
    amble_character_desc desc = amble_default_character();
    amble_character_describe(hero, &desc);
    desc.shape = shape;
    desc.height = height;
    assert_int_equal(amble_character_configure(hero, &desc, NULL), AMBLE_OK);
    play(hero, 0, false, 5);
}

// Where a small crate ends that is dropped near its edge.
static float height_of_dropped_crate(amble_character *hero) {
    amble_specimen specimen =
        block(AMBLE_BODY_DYNAMIC, amble_character_feet(hero).x + 0.24, 2, (amble_vec3){0.06f, 0.05f, 0.06f});
    specimen.mass = 1;
    add(NULL, &specimen);
    play(hero, 0, false, 120);
    float height = (float)ENGINE(Body_GetPosition)(rig.last).y / unit();
    remove_last(NULL);
    return height;
}

static void the_engine_has_its_shape_even_when_that_changes(void **unused) {
    (void)unused;
    for (uint32_t row = 0; row < 2 * 3; row++) {
        ENGINE(SetLengthUnitsPerMeter)(row < 3 ? 32 : 1);
        amble_world *world = open_world();
        add_block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30});
        amble_character *hero = enter_as(AMBLE_SHAPE_BOX, world, row % 3, 0, 0);
        assert_float_equal(height_of_dropped_crate(hero), 1.88, 0.03);
        reshape(hero, AMBLE_SHAPE_CAPSULE, 1.8f);
        assert_true(height_of_dropped_crate(hero) < 0.1f);
        reshape(hero, AMBLE_SHAPE_BOX, 1.5f);
        assert_float_equal(height_of_dropped_crate(hero), 1.58, 0.03);
        close_world(world);
    }
}

static void each_shape_and_mover_climbs_a_region_and_stands_on_its_top(void **unused) {
    (void)unused;
    for (uint32_t row = 0; row < 2 * 3; row++) {
        amble_world *world = open_world();
        add_block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30});
        ENGINE(ShapeDef) shape = ENGINE(DefaultShapeDef)();
        shape.userData = &vine;
        shape.filter.categoryBits = 4;
        amble_specimen region = block(AMBLE_BODY_FIXED, 2, 1.5, (amble_vec3){0.4f, 1.5f, 0.4f});
        add_with(&region, shape);
        amble_character *hero = enter_as(row < 3 ? AMBLE_SHAPE_BOX : AMBLE_SHAPE_CAPSULE, world, row % 3, 0, 0);
        ENGINE(ShapeId) own;
        ENGINE(Body_GetShapes)(rig.last, &own, 1);
        ENGINE(Filter) filter = ENGINE(Shape_GetFilter)(own);
        filter.maskBits &= ~shape.filter.categoryBits;
        SET_FILTER(own, filter);
        assert_float_equal(play(hero, 0.4f, false, 60).feet.x, 2, 0.1);
        assert_int_equal(play_toward(hero, (amble_vec3){0, 1, 0}, false, 30).mode, AMBLE_MODE_CLIMB);
        amble_view view = play_toward(hero, (amble_vec3){0, 1, 0}, false, 120);
        assert_true(view.grounded);
        assert_float_equal(view.feet.y, 3, 0.02);
        assert_float_equal(play_toward(hero, (amble_vec3){0, -1, 0}, false, 150).feet.y, 0, 0.02);
        close_world(world);
    }
}

static void it_reads_its_other_shapes(void **unused);
static void a_belt_follows_its_surface(void **unused);

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_conforms_in_any_unit),
                                       cmocka_unit_test(a_shape_with_no_mask_is_solid_to_its_group),
                                       cmocka_unit_test(a_wall_that_has_just_been_woken_is_announced),
                                       cmocka_unit_test(the_dynamic_mover_rides_a_lift_jumps_and_lands),
                                       cmocka_unit_test(the_dynamic_mover_walks_up_a_slope_and_stands_there),
                                       cmocka_unit_test(the_dynamic_mover_weighs_on_its_ground_once),
                                       cmocka_unit_test(the_dynamic_mover_pushes_with_no_more_than_its_force),
                                       cmocka_unit_test(the_dynamic_mover_uses_the_joints_that_there_are),
                                       cmocka_unit_test(a_belt_follows_its_surface),
                                       cmocka_unit_test(it_honours_filters_sensors_and_the_game),
                                       cmocka_unit_test(bodies_meet_each_mover),
                                       cmocka_unit_test(a_box_stands_by_its_edge_takes_a_step_and_pushes_a_crate),
                                       cmocka_unit_test(the_engine_has_its_shape_even_when_that_changes),
                                       cmocka_unit_test(each_shape_and_mover_climbs_a_region_and_stands_on_its_top),
                                       cmocka_unit_test(it_reads_its_other_shapes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
