// What a game with only a height function asks for.
#include "support/check.h"

// A jetty from 2 to 4, a cliff from -3, and a lake from 6 on, whose height is that of its surface.
static float land(void *user, double x, double z) {
    (void)user, (void)z;
    if (x > 2.07 && x < 4.11) {
        return 0.25f;
    }
    return x < -3.1 ? (float)(2 * (-3.1 - x)) : (float)fmax(fmin(0.5 * (6 - x), 0), -0.1);
}

static float bed(void *user, double x, double z) {
    (void)user, (void)z;
    return x < 5 ? -9 : (float)fmax(0.5 * (6 - x), -3);
}

static float surface(void *user, double x, double z) {
    (void)user, (void)x, (void)z;
    return -0.1f;
}

static float water(void *user, amble_point at, amble_vec3 *current) {
    (void)current;
    return surface(user, at.x, at.z) - (float)at.y;
}

static amble_terrain *open_lake(struct yard *yard) {
    *yard = yard_open(60, NULL);
    amble_terrain_desc desc = amble_default_terrain();
    desc.height = land;
    desc.bed = bed;
    amble_error error;
    assert_null(amble_terrain_create(&desc, &error));
    assert_contains(error.message, "bed and surface");
    desc.surface = surface;
    amble_terrain *terrain = amble_terrain_create(&desc, NULL);
    assert_ok(amble_world_add_source(yard->world, amble_terrain_source(terrain), NULL));
    amble_world_set_water_field(yard->world, water, NULL);
    return terrain;
}

TEST(it_crosses_the_jetty_swims_and_dives_to_the_bed) {
    struct yard yard;
    amble_terrain *terrain = open_lake(&yard);
    yard_enter(&yard, 0, 0, 0.1);
    yard.intent.move.x = 1;
    struct outing outing = yard_play(&yard, 6);
    assert_near(outing.top, 0.25, 1e-3);
    assert_int_equal(outing.end.mode, AMBLE_MODE_SWIM);
    yard.intent.jump = true;
    assert_near(yard_play(&yard, 4).end.feet.y, -3, 0.01);
    yard_close(&yard);
    amble_terrain_destroy(terrain);
}

TABLE(a_stroke_that_loses_most_of_its_speed_meets_a_current, 4) {
    struct yard yard;
    amble_terrain *terrain = open_lake(&yard);
    yard_enter(&yard, 60, -1.6, 0);
    amble_condition condition = amble_character_condition(yard.hero);
    condition.stroke_drag.x = (float)PICK(0.5, 0.6);
    assert_ok(amble_character_set_condition(yard.hero, &condition, NULL));
    yard.intent.move.x = (float)PICK(1, -1);
    bool strong = condition.stroke_drag.x * yard.intent.move.x > 0.55f;
    assert_int_equal(yard_play(&yard, 0.1).events[AMBLE_EVENT_CURRENT], strong);
    assert_int_equal(yard_play(&yard, 11.8).events[AMBLE_EVENT_CURRENT], 0);
    assert_int_equal(yard_play(&yard, 0.2).events[AMBLE_EVENT_CURRENT], strong);
    yard_close(&yard);
    amble_terrain_destroy(terrain);
}

static bool blocks(const struct yard *yard, float x) {
    amble_bool blocked = 2;
    assert_ok(amble_character_rise_blocks(yard->hero, (amble_vec3){x, 0, 0}, &blocked, NULL));
    return blocked;
}

TABLE(a_cliff_blocks_and_a_step_or_a_drop_does_not, 3) {
    struct yard yard;
    amble_terrain *terrain = open_lake(&yard);
    yard.desc.mover = (uint32_t)row;
    yard_box(&yard, -1, 0, 5, 1, 1, 7);
    yard_enter(&yard, 0, 0, 0.1);
    amble_state before = state_of(yard.hero);
    assert_false(blocks(&yard, 5));
    assert_false(blocks(&yard, -2.8f));
    assert_true(blocks(&yard, -3.2f));
    assert_state(yard.hero, before);
    yard.desc.max_step = 0.2f;
    assert_ok(amble_character_configure(yard.hero, &yard.desc, NULL));
    assert_true(blocks(&yard, 3));
    assert_ok(amble_character_teleport(yard.hero, (amble_point){0, 1, 6}, NULL));
    assert_false(blocks(&yard, 1.8f));
    assert_ok(amble_character_teleport(yard.hero, (amble_point){0, 5, 0}, NULL));
    assert_int_equal(amble_character_rise_blocks(yard.hero, (amble_vec3){1, 0, 0}, &(amble_bool){0}, NULL),
                     AMBLE_AIRBORNE);
    yard_close(&yard);
    amble_terrain_destroy(terrain);
}

TABLE(the_gait_gives_the_drop_to_a_slope, 3 * 2) {
    double degrees = PICK(0, 20, 45);
    struct yard yard = yard_open(60, NULL);
    yard.desc.mover = (uint32_t)row;
    yard_ramp(&yard, -5, degrees);
    yard_enter(&yard, 0, 5 * tangent(degrees) + 0.5, 0);
    assert_near(amble_character_gait(yard.hero).ground_drop, 0, 0);
    amble_point feet = yard_play(&yard, 2).end.feet;
    assert_near(feet.y - (double)amble_character_gait(yard.hero).ground_drop, (feet.x + 5) * tangent(degrees), 1e-3);
    yard_close(&yard);
}

TEST(smoothstep_eases_between_its_ends) {
    const float pairs[][2] = {{-1, 0}, {NAN, 0}, {0.25f, 0.15625f}, {0.5f, 0.5f}, {1, 1}, {9, 1}};
    for (int i = 0; i < COUNT(pairs); i++) {
        assert_near(amble_smoothstep(pairs[i][0]), pairs[i][1], 0);
    }
}

RUN(T(it_crosses_the_jetty_swims_and_dives_to_the_bed), T(a_stroke_that_loses_most_of_its_speed_meets_a_current),
    T(a_cliff_blocks_and_a_step_or_a_drop_does_not), T(the_gait_gives_the_drop_to_a_slope),
    T(smoothstep_eases_between_its_ends))
