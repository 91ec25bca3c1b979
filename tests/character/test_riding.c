// Moving ground, moving walls, and other characters.
#include "support/check.h"

static amble_body_desc deck_at(double x) {
    amble_body_desc deck = box_between(x - 4, -0.5, -4, x + 4, 0, 4);
    deck.kind = AMBLE_BODY_KINEMATIC;
    return deck;
}

TABLE(a_carousel_turns_it_for_10000_ticks_without_drift, 2) {
    double far = PICK(0, 1e5);
    struct yard yard = yard_open(60, NULL);
    amble_body_desc deck = deck_at(far);
    deck.spin.y = 1.3f;
    uint64_t id = yard_add(&yard, deck);
    yard_enter(&yard, far + 3, 0, 0);
    struct outing outing = yard_play(&yard, 10000.0 / 60);
    amble_level_describe(yard.level, id, &deck, NULL);
    assert_near(xyz_distance(outing.end.feet, pose_outward(&deck.pose, (xyz){3, 0.25, 0})), 0, 0.001);
    assert_near(amble_angle_wrap(outing.end.yaw - 1.3f * 10000 / 60), 0, 0.005);
    assert_near(xyz_length(xyz_from(outing.end.carried)), 3.9, 0.01);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], 10000);
    yard_close(&yard);
}

TABLE(a_jump_is_measured_from_the_lift, 3 * 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    amble_body_desc deck = deck_at(0);
    deck.velocity = (amble_vec3){3, (float)PICK(-20, 2, 25), 0};
    uint64_t id = yard_add(&yard, deck);
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.2);
    yard.intent.jump = true;
    double apex = 0;
    for (int i = 0; i < (int)(1.3f / yard.dt); i++) {
        amble_point feet = yard_play(&yard, (double)yard.dt).end.feet;
        amble_level_describe(yard.level, id, &deck, NULL);
        apex = greater(apex, feet.y - deck.pose.position.y - 0.25);
        assert_near(feet.x, deck.pose.position.x, 0.11);
    }
    assert_near(apex, 25 / (2 * 9.81), 0.012);
    assert_true(amble_character_view(yard.hero).grounded);
    yard_close(&yard);
}

TEST(a_teleported_body_takes_no_rider_and_hits_no_one) {
    struct yard yard = yard_open(60, NULL);
    yard_box(&yard, -50, -2, -50, 50, -1, 50);
    uint64_t deck = yard_add(&yard, deck_at(0));
    yard_enter(&yard, 0, 0, 0);
    yard_play(&yard, 0.1);
    for (int side = -1; side <= 1; side += 2) {
        amble_level_teleport(yard.level, deck, (amble_pose){{20 * side, 0, 0}, {0, 0, 0, 1}}, NULL);
        amble_view view = yard_play(&yard, 1).end;
        assert_near(xyz_distance(view.feet, (xyz){0, -1, 0}), 0, 1e-4);
    }
    yard_close(&yard);
}

TABLE(a_wall_pushes_it_at_any_speed_until_it_is_crushed_on_its_own_side, 3 * 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    amble_body_desc wall = box_between(-1.02, 0, -5, -1, 3, 5);
    wall.kind = AMBLE_BODY_KINEMATIC;
    wall.velocity.x = (float)PICK(2, 30, 150);
    yard_floor(&yard);
    yard_add(&yard, wall);
    yard_profile(&yard, (const double[]){20, -1, 20, 9}, 2);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_play(&yard, 15 / (double)wall.velocity.x);
    assert_near(outing.end.feet.x, 14 + REACH, 2e-3);
    assert_near(outing.end.velocity.x, 0, 0);
    outing = yard_play(&yard, 10 / (double)wall.velocity.x);
    assert_within(outing.end.feet.x, 18.9, 20 - REACH + 1e-3);
    assert_within(outing.events[AMBLE_EVENT_CRUSHED], 1, 999);
    assert_near(outing.top, 0, 1e-3);
    yard_close(&yard);
}

static amble_character *add_other(struct yard *yard, uint64_t tag, double x, double z, amble_vec3 move) {
    amble_character_desc desc = yard->desc;
    desc.tag = tag;
    amble_character *other = amble_character_create(yard->world, &desc, (amble_point){x, 0, z}, NULL);
    amble_character_steer(other, &(amble_intent){sizeof(amble_intent), .move = move}, NULL);
    return other;
}

TABLE(a_rigid_character_blocks_and_is_not_displaced, 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard.desc.speed = (float)PICK(5, 80);
    yard.desc.acceleration = 1e5f;
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    amble_character *other = add_other(&yard, 0, 3, 0, (amble_vec3){0});
    assert_near(yard_walk(&yard, 0, 1, 2).end.feet.x, 3 - 0.62, 2e-3);
    assert_near(amble_character_view(other).feet.x, 3, 0);
    yard_close(&yard);
}

TEST(a_crowd_ends_the_same_in_any_order) {
    amble_point ends[2][12];
    for (int order = 0; order < 2; order++) {
        struct yard yard = yard_open(60, NULL);
        yard_floor(&yard);
        amble_character *all[12];
        for (int i = 0; i < 12; i++) {
            double x = 4 * cos(i * 0.52) + 0.01 * i;
            double z = 4 * sin(i * 0.52);
            yard.hero = all[i] =
                add_other(&yard, (uint64_t)(order == 0 ? 1 + i : 99 - i), x, z, xyz_rounded((xyz){-x, 0, -z}));
        }
        amble_character_read_intent(yard.hero, &yard.intent);
        for (int tick = 0; tick < 180; tick++) {
            yard_play(&yard, 1.0 / 60);
            for (int i = 0; i < 12 * 12; i++) {
                ends[order][i % 12] = amble_character_view(all[i % 12]).feet;
                assert_true(i / 12 == i % 12 ||
                            xyz_distance(ends[order][i % 12], amble_character_view(all[i / 12]).feet) > 0.619);
            }
        }
        yard_close(&yard);
    }
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
}

TABLE(one_that_lands_on_a_head_slips_off_and_does_not_slow_it, 2) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    amble_character *above = amble_character_create(yard.world, NULL, (amble_point){0.2 * row, 1.9, 0}, NULL);
    yard_walk(&yard, 0, 0.1 * row, 0.1);
    assert_near(yard_play(&yard, 0.3).slowest, 0.5 * row, 1e-3);
    yard_walk(&yard, 0, 0, 1.5);
    assert_near(amble_character_view(above).feet.y, 0, 1e-3);
    yard_close(&yard);
}

TEST(a_soft_character_is_pressed_through_and_eased_out_of) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    yard.desc.push_limit = 0.5f;
    amble_character *soft = add_other(&yard, 0, 1, 0.1, (amble_vec3){0});
    assert_within(yard_walk(&yard, 0, 1, 1).end.feet.x, 4.3, 5);
    assert_within(amble_character_view(soft).feet.z, 0.11, 2);
    yard_close(&yard);
}

TEST(two_who_touch_on_a_fast_deck_both_ride_it) {
    struct yard yard = yard_open(60, NULL);
    amble_body_desc deck = deck_at(0);
    deck.velocity.x = 30;
    yard_add(&yard, deck);
    yard_enter(&yard, 0, 0, 0);
    add_other(&yard, 0, 0.62, 0, (amble_vec3){0});
    assert_near(yard_play(&yard, 1).end.feet.x, 30, 2e-3);
    yard_close(&yard);
}

static bool dodge(void *user, uint64_t tag, amble_surface surface) {
    (void)tag;
    return surface.source != AMBLE_SOURCE_CHARACTERS && surface.body != *(const uint64_t *)user;
}

TEST(a_filter_skips_single_bodies_and_characters) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    uint64_t door = yard_box(&yard, 2, 0, -5, 2.2, 3, 5);
    yard_enter(&yard, 0, 0, 0);
    add_other(&yard, 0, 4, 0, (amble_vec3){0});
    assert_near(yard_walk(&yard, 0, 1, 1).end.feet.x, 2 - REACH, 1e-3);
    amble_world_set_filter(yard.world, dodge, &door);
    assert_within(yard_play(&yard, 1).end.feet.x, 6, 7);
    yard_close(&yard);
}

RUN(T(a_carousel_turns_it_for_10000_ticks_without_drift), T(a_jump_is_measured_from_the_lift),
    T(a_teleported_body_takes_no_rider_and_hits_no_one),
    T(a_wall_pushes_it_at_any_speed_until_it_is_crushed_on_its_own_side),
    T(a_rigid_character_blocks_and_is_not_displaced), T(a_crowd_ends_the_same_in_any_order),
    T(one_that_lands_on_a_head_slips_off_and_does_not_slow_it), T(a_soft_character_is_pressed_through_and_eased_out_of),
    T(two_who_touch_on_a_fast_deck_both_ride_it), T(a_filter_skips_single_bodies_and_characters))
