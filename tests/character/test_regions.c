// Climbable regions.
#include "support/train.h"

static void add_flagged(struct yard *yard, double speed, uint32_t flags, amble_body_desc box) {
    box.flags = flags;
    train_box(yard, speed, box);
}

// A hatch from x = 1.5 to 2.5 in a floor 4 m up, and rungs to its top in so many pieces.
static struct yard shaft_open(double rate, double speed, int pieces) {
    struct yard yard = train_open(rate, speed, NULL);
    train_box(&yard, speed, box_between(-9, 3.5, -3, 1.5, 4, 3));
    train_box(&yard, speed, box_between(2.5, 3.5, -3, 30, 4, 3));
    for (int i = 0; i < pieces; i++) {
        add_flagged(&yard, speed, AMBLE_BODY_CLIMBABLE,
                    box_between(1.5, 4.0 * i / pieces, -3, 2.5, 4.0 * (i + 1) / pieces, 3));
    }
    return yard;
}

// A capsule or a box, kinematic or on a pogo.
static void pick_a_body(struct yard *yard, int body) {
    yard->desc.shape = body % 2 == 0 ? AMBLE_SHAPE_CAPSULE : AMBLE_SHAPE_BOX;
    yard->desc.mover = body < 2 ? AMBLE_MOVER_KINEMATIC : AMBLE_MOVER_POGO;
}

static struct outing hold(struct yard *yard, float x, float y, double seconds) {
    yard->intent.move = (amble_vec3){x, y, 0};
    return yard_play(yard, seconds);
}

TABLE(it_climbs_through_a_hatch_and_back_from_wherever_it_takes_hold, 2 * 2 * 2 * 2 * 4 * 2) {
    double rate = PICK(30, 144);
    double speed = PICK(0, 12);
    struct yard yard = shaft_open(rate, speed, (int)PICK(1, 16));
    yard.desc.kind = (uint32_t)PICK(AMBLE_KIND_2D, AMBLE_KIND_3D);
    pick_a_body(&yard, (int)PICK(0, 1, 2, 3));
    double x = PICK(2, 1.3);
    yard_enter(&yard, x, 0, 0);
    struct outing outing = hold(&yard, 0, 1, 0.5);
    assert_int_equal(outing.end.mode, AMBLE_MODE_CLIMB);
    assert_near(outing.end.feet.y, 1 - 2 / rate, 2e-3);
    assert_near(hold(&yard, 0, 0, 0.25).path, 0.25 * speed, 0.5 * speed / rate + 1e-3);

    outing = hold(&yard, 0, 1, 2.25);
    assert_true(outing.end.grounded && outing.modes[AMBLE_MODE_AIR] == 0 && outing.events[AMBLE_EVENT_LANDED] == 1);
    assert_near(outing.end.feet.y, 4, 2e-3);
    assert_near(outing.top, 4, 2e-3);
    assert_near(train_x(&yard, speed, yard.hero), x < 2 ? 1.5 + REACH : 2, 5e-3);

    outing = hold(&yard, 0, -1, 3);
    assert_true(outing.end.grounded && outing.modes[AMBLE_MODE_AIR] == 0 && outing.events[AMBLE_EVENT_LANDED] == 1);
    assert_near(outing.end.feet.y, 0, 2e-3);
    yard_close(&yard);
}

TABLE(under_water_it_keeps_its_hold_at_the_bottom, 2 * 4) {
    double bottom = PICK(0, 2);
    struct yard yard = train_open(60, 0, NULL);
    add_flagged(&yard, 0, AMBLE_BODY_CLIMBABLE, box_between(-0.5, bottom, -3, 0.5, 7, 3));
    amble_water lake = {.pose = {{0, 0, 0}, {0, 0, 0, 1}}, .half = {9, 5, 9}};
    assert_ok(amble_world_set_waters(yard.world, &lake, 1, NULL));
    pick_a_body(&yard, (int)PICK(0, 1, 2, 3));
    yard_enter(&yard, 0, 4, 0);
    hold(&yard, 0, -1, 3);
    struct outing outing = hold(&yard, 0, -1, 1);
    assert_int_equal(outing.modes[AMBLE_MODE_CLIMB], 60);
    assert_near(outing.path, 0, 1e-3);
    assert_within(outing.end.feet.y, bottom - 1.8, bottom + 1e-3);
    assert_near(hold(&yard, 0, 1, 5).end.feet.y, 7, 2e-3);
    yard_close(&yard);
}

TABLE(only_the_very_top_of_many_pieces_is_ground, 2 * 4) {
    double speed = PICK(0, 12);
    struct yard yard = shaft_open(60, speed, 16);
    pick_a_body(&yard, (int)PICK(0, 1, 2, 3));
    yard_enter(&yard, 0, 4, 0);
    struct outing outing = hold(&yard, 1, 0, 1);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_near(outing.lowest, 4, 1e-3);

    amble_point hatch = {outing.end.feet.x - train_x(&yard, speed, yard.hero) + 2, 3, 0};
    amble_foothold ground;
    assert_ok(amble_character_find_ground(yard.hero, hatch, 9, &ground, NULL));
    assert_near(ground.at.y, 0, 1e-3);

    while (train_x(&yard, speed, yard.hero) > 2.2) {
        hold(&yard, -0.3f, 0, 1.0 / 60);
    }
    hold(&yard, 0, 0, 0.2);
    yard.intent.jump = yard.intent.crouch = true;
    outing = hold(&yard, 0, 0, 2);
    assert_int_equal(outing.events[AMBLE_EVENT_LANDED], 1);
    assert_near(outing.end.feet.y, 0, 1e-3);
    yard.intent.jump = yard.intent.crouch = false;
    hold(&yard, 0, 0, 0.1);
    yard.intent.jump = true;
    assert_near(hold(&yard, 0, 0, 2).end.feet.y, 0, 1e-3);
    yard_close(&yard);
}

TABLE(it_jumps_off_with_up_held_and_shifts_off_the_side, 2) {
    double speed = PICK(0, 12);
    struct yard yard = train_open(60, speed, NULL);
    add_flagged(&yard, speed, AMBLE_BODY_CLIMBABLE, box_between(-1, -1, -1, 1, 20, 1));
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = hold(&yard, 0, -1, 0.5);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);

    double from = hold(&yard, 0, 1, 1).end.feet.y;
    yard.intent.jump = true;
    outing = hold(&yard, 0, 1, 0.5);
    assert_true(outing.events[AMBLE_EVENT_JUMPED] == 1 && outing.end.mode == AMBLE_MODE_CLIMB);
    assert_near(outing.end.feet.y - from, (25 - 4) / (2 * 9.81) + 2 * (0.5 - 3 / 9.81), 0.01);

    from = outing.end.feet.y;
    outing = hold(&yard, 1, 0, 0.6);
    assert_int_equal(outing.end.mode, AMBLE_MODE_CLIMB);
    assert_near(outing.end.feet.y, from, 1e-4);
    assert_near(train_x(&yard, speed, yard.hero), 1.2, 2e-3);
    assert_int_equal(hold(&yard, 1, 0, 0.2).end.mode, AMBLE_MODE_AIR);
    yard_close(&yard);
}

TABLE(it_climbs_down_through_a_shelf_unless_the_region_ends_there, 2 * 4) {
    bool ends = PICK(0, 1) > 0;
    struct yard yard = train_open(60, 0, NULL);
    pick_a_body(&yard, (int)PICK(0, 1, 2, 3));
    add_flagged(&yard, 0, AMBLE_BODY_CLIMBABLE, box_between(-1, ends ? 2 : 0, -1, 1, 4, 1));
    add_flagged(&yard, 0, AMBLE_BODY_ONE_WAY, box_between(-3, 1.9, -1, 3, 2, 1));
    yard_enter(&yard, 0, 4, 0);
    struct outing outing = hold(&yard, 0, -1, 3);
    assert_int_equal(outing.events[AMBLE_EVENT_LANDED], 1);
    assert_near(outing.end.feet.y, ends ? 2 : 0, 2e-3);
    yard_close(&yard);
}

TEST(it_takes_no_hold_of_a_region_that_it_only_stands_flush_against) {
    struct yard yard = shaft_open(60, 0, 1);
    yard_enter(&yard, 1.2, 0, 0);
    assert_int_equal(hold(&yard, 0, 1, 0.2).modes[AMBLE_MODE_CLIMB], 0);
    yard_close(&yard);
}

TABLE(it_climbs_whichever_way_is_up, 3) {
    const amble_vec3 up = ((const amble_vec3[]){{0, -1, 0}, {1, 0, 0}, {0, 0, -1}})[row];
    amble_world_desc world = amble_default_world();
    world.gravity = (amble_vec3){-9.81f * up.x, -9.81f * up.y, -9.81f * up.z};
    struct yard yard = yard_open(60, &world);
    add_flagged(&yard, 0, AMBLE_BODY_CLIMBABLE, box_between(-2, -2, -2, 2, 2, 2));
    yard_enter(&yard, 0, 0, 0);
    yard.intent.move = up;
    amble_view end = yard_play(&yard, 1.5).end;
    assert_true(end.grounded);
    assert_near(xyz_distance(end.feet, (xyz){2 * (double)up.x, 2 * (double)up.y, 2 * (double)up.z}), 0, 2e-3);
    yard_close(&yard);
}

TABLE(thin_vines_take_it_onto_their_wall, 4) {
    struct yard yard = train_open(60, 0, NULL);
    pick_a_body(&yard, (int)PICK(0, 1, 2, 3));
    yard_box(&yard, 1, 0, -3, 9, 3, 3);
    add_flagged(&yard, 0, AMBLE_BODY_CLIMBABLE, box_between(0.9, 0, -1, 1, 3, 1));
    yard_enter(&yard, 1 - REACH, 0, 0);
    struct outing outing = hold(&yard, 0, 1, 2.5);
    assert_true(outing.end.grounded && outing.events[AMBLE_EVENT_LANDED] == 1);
    assert_near(outing.end.feet.y, 3, 2e-3);
    yard_close(&yard);
}

TEST(a_climb_rolls_back_through_its_bytes_and_rays_pass_through) {
    struct yard yard = shaft_open(60, 0, 16);
    yard_enter(&yard, 1.3, 0, 0);
    hold(&yard, 0, 1, 0.9);
    amble_state state;
    amble_character_save(yard.hero, &state);
    uint8_t bytes[AMBLE_STATE_BYTES];
    amble_state_encode(&state, bytes);
    amble_view first = hold(&yard, 0.2f, 1, 1).end;
    assert_ok(amble_state_decode(&state, bytes, sizeof bytes, NULL));
    assert_ok(amble_character_restore(yard.hero, &state, NULL));
    amble_view second = hold(&yard, 0.2f, 1, 1).end;
    assert_int_equal(second.mode, AMBLE_MODE_CLIMB);
    assert_memory_equal(&first.feet, &second.feet, sizeof first.feet);

    amble_query query = amble_default_query((amble_point){2, 6, 0});
    amble_hit hit;
    assert_ok(amble_cast_ray(yard.world, &query, (amble_vec3){0, -12, 0}, &hit, NULL));
    assert_near(hit.fraction, 0.5, 1e-3);
    yard_close(&yard);
}

RUN(T(it_climbs_through_a_hatch_and_back_from_wherever_it_takes_hold), T(only_the_very_top_of_many_pieces_is_ground),
    T(under_water_it_keeps_its_hold_at_the_bottom), T(it_jumps_off_with_up_held_and_shifts_off_the_side),
    T(it_climbs_down_through_a_shelf_unless_the_region_ends_there),
    T(it_takes_no_hold_of_a_region_that_it_only_stands_flush_against), T(it_climbs_whichever_way_is_up),
    T(thin_vines_take_it_onto_their_wall), T(a_climb_rolls_back_through_its_bytes_and_rays_pass_through))
