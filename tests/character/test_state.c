// Rollback, saved bytes, memory, and refusals.
#include "character/character.h"
#include "support/check.h"
#include "support/clutter.h"

enum {
    BODIES = 65,
    HEROES = 3,
    BACK = 8
};

struct moment {
    amble_state heroes[HEROES];
    amble_motion bodies[BODIES];
};

static void step_all(struct yard *yard, amble_character *heroes[HEROES], int tick) {
    for (int i = 0; i < HEROES; i++) {
        amble_intent intent = seeded_intent((uint64_t)i, tick);
        amble_character_steer(heroes[i], &intent, NULL);
    }
    amble_level_step(yard->level, yard->dt, NULL);
    assert_ok(amble_world_step(yard->world, yard->dt, NULL));
}

static void enter_all(struct yard *yard, amble_character *heroes[HEROES]) {
    amble_world_set_waters(yard->world, &(amble_water){{{6, 0, 0}, {0, 0, 0, 1}}, {3, 1.6f, 9}, {0, 0, 0.3f}}, 1, NULL);
    for (uint32_t i = 0; i < HEROES; i++) {
        amble_character_preset(&yard->desc, amble_preset_name(i), NULL);
        yard->desc.mantle_height = 1;
        yard->desc.mover = i == 2 ? AMBLE_MOVER_POGO : AMBLE_MOVER_KINEMATIC;
        yard_enter(yard, i, 3, 0);
        heroes[i] = yard->hero;
    }
}

TEST(going_back_8_ticks_at_every_tick_gives_the_same_bits) {
    static struct moment moments[BACK + 1];
    struct yard yard = yard_open(60, NULL);
    amble_character *heroes[HEROES];
    add_clutter(&yard, 1, true);
    enter_all(&yard, heroes);
    uint32_t modes = 0;
    for (int tick = 0; tick < 5000; tick++) {
        struct moment *now = &moments[tick % (BACK + 1)];
        const struct moment *then = &moments[(tick + 1) % (BACK + 1)];
        for (int i = 0; i < BODIES; i++) {
            now->heroes[i % HEROES] = state_of(heroes[i % HEROES]);
            amble_level_get_motion(yard.level, (uint64_t)i + 1, &now->bodies[i], NULL);
            modes |= 1U << amble_character_view(heroes[i % HEROES]).mode;
        }
        for (int i = 0; i < BODIES && tick >= BACK; i++) {
            amble_level_set_motion(yard.level, (uint64_t)i + 1, &then->bodies[i], NULL);
            assert_ok(i < HEROES ? amble_character_restore(heroes[i], &then->heroes[i], NULL) : AMBLE_OK);
        }
        for (int again = tick - BACK; again < tick && tick >= BACK; again++) {
            step_all(&yard, heroes, again);
        }
        for (int i = 0; i < HEROES; i++) {
            assert_state(heroes[i], now->heroes[i]);
        }
        step_all(&yard, heroes, tick);
    }
    const uint32_t wanted = 1 << AMBLE_MODE_AIR | 1 << AMBLE_MODE_GROUND | 1 << AMBLE_MODE_SWIM | 1 << AMBLE_MODE_SLIDE;
    assert_int_equal(modes & wanted, wanted);
    yard_close(&yard);
}

// A last bit that never settles would cost a whole tick for ever.
TABLE(one_that_stands_on_any_slope_or_crest_comes_to_rest, 400) {
    struct dice dice = dice_seeded(7, (uint64_t)row);
    struct yard yard = yard_open(60, NULL);
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    double left = dice_between(&dice, -4, 4);
    double right = dice_between(&dice, -4, 4);
    yard_profile(&yard, (const double[]){-5, left, 0, 0, 5, right}, 3);
    yard_enter(&yard, dice_between(&dice, -0.6, 0.6), 1, 0);
    amble_point feet = yard_play(&yard, 6).end.feet;
    assert_int_not_equal(yard.hero->rested_at, 0);
    struct outing outing = yard_play(&yard, 1);
    assert_int_equal(outing.end.mode, AMBLE_MODE_GROUND);
    assert_near(xyz_distance(outing.end.feet, feet), 0, 0);
    yard_close(&yard);
}

TEST(a_tick_allocates_nothing) {
    struct ledger ledger = {0};
    amble_world_desc desc = amble_default_world();
    desc.allocator = ledger_allocator(&ledger);
    struct yard yard = yard_open(60, &desc);
    amble_character *heroes[HEROES];
    add_clutter(&yard, 2, true);
    enter_all(&yard, heroes);
    int made = ledger.made;
    for (int tick = 0; tick < 2000; tick++) {
        step_all(&yard, heroes, tick);
    }
    assert_true(made > 0 && ledger.made == made);
    yard_close(&yard);
    assert_int_equal(ledger.live, 0);
}

static bool build_everything(const amble_allocator *allocator, amble_error *error) {
    static const amble_vec2 points[] = {{0, 0}, {9, 0}, {4, -3}};
    amble_world_desc desc = amble_default_world();
    desc.allocator = *allocator;
    amble_terrain_desc land = amble_default_terrain();
    land.samples = (const float[]){0, 0, 0, 0};
    land.columns = land.rows = 2;
    land.obstacles = &(amble_obstacle){0, 0, 1, 1};
    land.obstacle_count = 1;
    land.allocator = *allocator;
    amble_terrain *terrain = amble_terrain_create(&land, error);
    amble2_world *world = terrain != NULL ? amble2_world_create((amble_vec2){0, -9}, 1, &desc, error) : NULL;
    bool built = world != NULL && amble2_add_polygon(world, NULL, points, 3, error) != 0 &&
                 amble2_add_segments(world, NULL, points, 3, error) != 0 &&
                 amble2_add_tiles(world, points[0], 1, 2, 2, NULL, error) != NULL &&
                 amble_world_set_materials(amble2_world_3d(world), &(amble_material){1, 1}, 1, error) == AMBLE_OK;
    for (int i = 0; built && i < 10; i++) {
        built = amble2_character_create(world, NULL, points[0], error) != NULL &&
                amble2_world_step(world, 0.01f, error) == AMBLE_OK;
    }
    amble2_world_destroy(world);
    amble_terrain_destroy(terrain);
    return built;
}

TEST(any_allocation_may_fail) {
    struct ledger ledger = {0};
    amble_allocator allocator = ledger_allocator(&ledger);
    amble_error error;
    assert_true(build_everything(&allocator, &error));
    for (int failing = ledger.made; failing > 0; failing--) {
        ledger = (struct ledger){.failing = failing};
        error.status = AMBLE_OK;
        assert_true(build_everything(&allocator, &error) || error.status == AMBLE_NO_MEMORY);
        assert_int_equal(ledger.live, 0);
    }
}

TEST(bytes_that_are_cut_damaged_or_later_are_refused) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 1, 0, 2);
    yard_walk(&yard, 30, 1, 0.5);
    amble_state saved = state_of(yard.hero);
    amble_state read = {{0}};
    uint8_t bytes[AMBLE_STATE_BYTES];
    amble_error error;
    amble_state_encode(&saved, bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        assert_int_not_equal(amble_state_decode(&read, bytes, i, &error), AMBLE_OK);
        assert_contains(error.message, "cut off");
        bytes[i] ^= 0x10;
        assert_int_not_equal(amble_state_decode(&read, bytes, sizeof bytes, &error), AMBLE_OK);
        assert_contains(error.message, i < 4 ? "not a character's state" : i < 8 ? "later version" : "damaged");
        bytes[i] ^= 0x10;
    }
    assert_int_not_equal(amble_character_restore(yard.hero, &read, &error), AMBLE_OK); // Still all zeros.
    assert_ok(amble_state_decode(&read, bytes, sizeof bytes, NULL));
    assert_state(yard.hero, read);
    yard_close(&yard);
}

static amble_vec3 bad_gravity(void *user, amble_point at) {
    (void)user, (void)at;
    return (amble_vec3){0, NAN, 0};
}

TEST(numbers_that_are_not_finite_are_refused_and_change_nothing) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 0.2);
    amble_state before = state_of(yard.hero);
    const amble_vec3 v = {0, INFINITY, 0};
    const amble_point p = {(double)NAN, 0, 0};
    amble_character *hero = yard.hero;
    amble_world_set_gravity_field(yard.world, bad_gravity, NULL);
    const amble_status statuses[] = {
        amble_character_steer(hero, &(amble_intent){sizeof(amble_intent), .move = v}, NULL),
        amble_character_steer(hero, &(amble_intent){.size = 3}, NULL),
        amble_character_step(hero, NAN, NULL),
        amble_world_step(yard.world, -1, NULL),
        amble_world_step(yard.world, yard.dt, NULL),
        amble_character_teleport(hero, p, NULL),
        amble_character_shift(hero, v, NULL),
        amble_character_launch(hero, v, 0, 0, NULL),
        amble_character_drive(hero, v, NULL),
        amble_character_face(hero, v, NULL),
        amble_character_watch(hero, &p, NULL),
        amble_character_sit_on(hero, p, 0, NULL),
        amble_character_stand_at(hero, p, 1, NULL),
        amble_character_teleport_safely(hero, p, NULL),
        amble_character_resume_swim(hero, NAN, 1, NULL),
        amble_world_set_gravity(yard.world, v, NULL)};
    for (table_row = 0; table_row < COUNT(statuses); table_row++) {
        assert_near(statuses[table_row], AMBLE_INVALID, 0);
    }
    assert_state(hero, before);
    yard_close(&yard);
}

TEST(every_field_is_checked_by_name) {
    for (uint32_t i = 0; amble_character_field(i) != NULL; i++) {
        const amble_field *field = amble_character_field(i);
        amble_character_desc desc = amble_default_character();
        amble_error error;
        memset((char *)&desc + field->offset, 0xFF, 4);
        assert_int_equal(amble_character_desc_check(&desc, &error),
                         field->type == AMBLE_FIELD_BOOL ? AMBLE_OK : AMBLE_INVALID);
        assert_true(field->type == AMBLE_FIELD_BOOL || strncmp(error.message, field->name, strlen(field->name)) == 0);
    }
}

TEST(the_fields_of_a_group_follow_each_other) {
    assert_string_equal(amble_character_field_named("coyote")->group, "Jumping");
    for (uint32_t i = 1; amble_character_field(i) != NULL; i++) {
        const char *group = amble_character_field(i)->group;
        for (uint32_t k = 0; k < i && strcmp(group, amble_character_field(i - 1)->group) != 0; k++) {
            assert_string_not_equal(group, amble_character_field(k)->group);
        }
    }
}

TEST(a_new_size_keeps_the_feet_or_is_refused) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_box(&yard, -5, 2.2, -5, 5, 3, 5);
    yard_enter(&yard, 0, 0, 0);
    yard.desc.height = 2.1f;
    yard.desc.radius = 0.6f;
    assert_ok(amble_character_configure(yard.hero, &yard.desc, NULL));
    assert_near(yard_play(&yard, 0.2).path, 0, 0);
    amble_state before = state_of(yard.hero);
    yard.desc.height = 2.3f;
    assert_int_equal(amble_character_configure(yard.hero, &yard.desc, NULL), AMBLE_NO_ROOM);
    yard.desc.height = 2;
    yard.desc.kind = AMBLE_KIND_2D;
    assert_int_equal(amble_character_configure(yard.hero, &yard.desc, NULL), AMBLE_INVALID);
    assert_near(amble_character_view(yard.hero).height, 2.1, 1e-6);
    assert_state(yard.hero, before);
    yard_close(&yard);
}

TEST(too_much_geometry_is_an_error_and_a_full_queue_says_so) {
    amble_world_desc desc = amble_default_world();
    desc.max_primitives = 16;
    desc.max_events = 2;
    struct yard yard = yard_open(60, &desc);
    yard_box(&yard, -1, -1, -9, 20, 0, 9);
    yard_box(&yard, 15, 0, -9, 20, 0.1, 9);
    yard_enter(&yard, 0, 0, 0);
    amble_character_steer(yard.hero, &(amble_intent){sizeof(amble_intent), .move = {1, 0, 0}}, NULL);
    amble_error error;
    amble_state before;
    do {
        before = state_of(yard.hero);
    } while (amble_world_step(yard.world, yard.dt, &error) == AMBLE_OK && amble_character_view(yard.hero).ticks < 999);
    assert_contains(error.message, "max_primitives");
    assert_state(yard.hero, before);
    assert_within(amble_character_view(yard.hero).feet.x, 14, 14.7);
    assert_within(amble_world_take_dropped_events(yard.world), 8, 14);
    assert_within(yard_walk(&yard, 180, 1, 1).end.feet.x, 9, 10);
    assert_ok(yard.failure);
    yard_close(&yard);
}

RUN(T(going_back_8_ticks_at_every_tick_gives_the_same_bits), T(one_that_stands_on_any_slope_or_crest_comes_to_rest),
    T(a_tick_allocates_nothing), T(any_allocation_may_fail), T(bytes_that_are_cut_damaged_or_later_are_refused),
    T(numbers_that_are_not_finite_are_refused_and_change_nothing), T(every_field_is_checked_by_name),
    T(the_fields_of_a_group_follow_each_other), T(a_new_size_keeps_the_feet_or_is_refused),
    T(too_much_geometry_is_an_error_and_a_full_queue_says_so))
