// The rig and the tests that Box2D and Box3D share. Define BOX_ADAPTER, BOX(name), ENGINE(name), DEFAULT_DESC and FLAT
// first, and add_shapes() and set_motion() afterwards.
#include "probe.h"

static struct {
    ENGINE(WorldId) physics;
    BOX_ADAPTER *adapter;
    ENGINE(BodyId) last;
} rig;

static bool add_shapes(const amble_specimen *specimen, ENGINE(ShapeDef) * shape);
static void set_motion(const amble_specimen *specimen, ENGINE(BodyDef) * body);

static bool refuse_marked(void *user, ENGINE(ShapeId) shape, amble_body *body) {
    (void)user, (void)body;
    return ENGINE(Shape_GetUserData)(shape) == NULL;
}

static const amble_source *open_rig(void *user) {
    (void)user;
    ENGINE(WorldDef) settings = ENGINE(DefaultWorldDef)();
    settings.gravity.y = -9.81f;
    rig.physics = ENGINE(CreateWorld)(&settings);
    BOX(desc) desc = DEFAULT_DESC(rig.physics);
    desc.filter.categoryBits = 2;
    desc.filter.groupIndex = -3;
    desc.describe = refuse_marked;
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
    }
    return add_shapes(specimen, &shape);
}

static bool add(void *user, const amble_specimen *specimen) {
    (void)user;
    return add_with(specimen, ENGINE(DefaultShapeDef)());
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

static void it_conforms(void **unused) {
    (void)unused;
    // Neither has a cylinder.
    assert_conforms(&(amble_test_engine){sizeof(amble_test_engine), FLAT, NULL, open_rig, close_rig, add, remove_last,
                                         before, after},
                    1);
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
        amble_world *world = amble_world_create(NULL, NULL);
        amble_world_add_source(world, open_rig(NULL), NULL);
        const amble_specimen blocks[] = {block(AMBLE_BODY_FIXED, 0, -0.5, (amble_vec3){30, 0.5f, 30}),
                                         block(AMBLE_BODY_FIXED, 12, 0, (amble_vec3){10, 0.2f, 5}),
                                         block(AMBLE_BODY_DYNAMIC, 0, 2.2, (amble_vec3){0.3f, 0.2f, 0.3f})};
        for (int i = 0; i < 3; i++) {
            add(NULL, &blocks[i]);
        }
        amble_character_desc desc = amble_default_character();
        desc.kind = FLAT ? AMBLE_KIND_2D : AMBLE_KIND_3D;
        desc.mover = mover;
        amble_character *hero = amble_character_create(world, &desc, (amble_point){0, 0, 0}, NULL);
        assert_ptr_equal(BOX(character)(rig.adapter, BOX(add_character)(rig.adapter, hero, NULL)), hero);
        for (int tick = 0; tick < 150; tick++) {
            assert_true(tick > 40 || ENGINE(Body_GetPosition)(rig.last).y > 1.85f);
            amble_intent intent = amble_default_intent();
            intent.move.x = tick > 40 ? 1 : 0;
            amble_character_steer(hero, &intent, NULL);
            before(NULL, 1.0f / 60);
            assert_int_equal(amble_world_step(world, 1.0f / 60, NULL), AMBLE_OK);
            after(NULL, 1.0f / 60);
        }
        assert_float_equal(amble_character_view(hero).feet.x, 8.6, 0.6);
        assert_float_equal(amble_character_view(hero).feet.y, 0.2, 0.02);
        BOX(remove_character)(rig.adapter, hero);
        amble_world_destroy(world);
        close_rig(NULL);
    }
}

static void it_reads_its_other_shapes(void **unused);

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_conforms), cmocka_unit_test(it_honours_filters_sensors_and_the_game),
        cmocka_unit_test(bodies_meet_each_mover), cmocka_unit_test(it_reads_its_other_shapes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
