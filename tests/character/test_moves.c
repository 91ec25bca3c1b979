// Water, rest, the further moves, the pogo, and the camera.
#include "support/check.h"

static struct yard open_lake(int rate) {
    struct yard yard = yard_open(rate, NULL);
    yard_profile(&yard, (const double[]){-30, 0, 2, 0, 22, -10, 90, -10}, 4);
    amble_world_set_waters(yard.world, &(amble_water){{{46, -6, 0}, {0, 0, 0, 1}}, {44, 6, 60}, {0, 0, 0}}, 1, NULL);
    return yard;
}

TABLE(it_wades_swims_and_walks_out, 3 * 2) {
    struct yard yard = open_lake((int)PICK(30, 60, 240));
    yard.desc.mover = (uint32_t)PICK(AMBLE_MOVER_KINEMATIC, AMBLE_MOVER_POGO);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 0, 1, 4);
    assert_int_equal(outing.events[AMBLE_EVENT_STARTED_SWIMMING], 1);
    assert_near(outing.end.feet.y, -1.25, 1e-3);
    assert_near(outing.end.velocity.x, 1.6, 1e-3);
    assert_true(amble_character_gait(yard.hero).floating);
    outing = yard_walk(&yard, 180, 1, 6);
    assert_true(outing.events[AMBLE_EVENT_LEFT_WATER] == 1 && outing.events[AMBLE_EVENT_STARTED_SWIMMING] == 0);
    assert_near(outing.end.feet.y, 0, 1e-3);
    yard_close(&yard);
}

TEST(breath_runs_down_and_comes_back_and_a_limp_body_floats) {
    struct yard yard = open_lake(60);
    yard_enter(&yard, 40, 0, 0);
    assert_ok(amble_character_resume_swim(yard.hero, 3, 10, NULL));
    yard.intent.jump = true;
    assert_near(yard_play(&yard, 4).end.feet.y, -6, 1e-3);
    assert_near(amble_character_gait(yard.hero).breath, 6, 0.01);
    amble_condition condition = amble_character_condition(yard.hero);
    condition.limp = true;
    amble_character_set_condition(yard.hero, &condition, NULL);
    assert_near(yard_walk(&yard, 0, 1, 4).end.feet.y, -1.25, 1e-3);
    assert_near(amble_character_gait(yard.hero).breath, 6 - 2.74 + 12 * 1.26, 0.3);
    assert_near(amble_character_view(yard.hero).feet.x, 40, 0);
    condition.limp = yard.intent.jump = false;
    condition.stroke_drag.x = 0.75f;
    amble_character_set_condition(yard.hero, &condition, NULL);
    assert_near(yard_walk(&yard, 0, 1, 1).end.velocity.x, 0.4, 1e-4);
    assert_near(yard_walk(&yard, 180, 1, 1).end.velocity.x, -1.6, 1e-4);
    yard_close(&yard);
}

TEST(it_holds_its_breath_when_crouched_under_water_and_not_when_afloat) {
    struct yard yard = open_lake(60);
    yard.desc.height = 1.2f;
    yard.desc.crouch_height = 0.7f;
    yard.desc.breath = 2;
    yard_enter(&yard, 40, -1, 0);
    struct outing outing = yard_play(&yard, 5);
    assert_true(outing.end.mode == AMBLE_MODE_SWIM && outing.events[AMBLE_EVENT_OUT_OF_AIR] == 0);
    amble_character_teleport(yard.hero, (amble_point){4, -0.96, 0}, NULL);
    yard.intent.crouch = true;
    assert_near(yard_play(&yard, 1).end.height, 0.7, 1e-6);
    outing = yard_play(&yard, 2);
    assert_int_equal(outing.events[AMBLE_EVENT_OUT_OF_AIR], 1);
    assert_near(outing.end.height, 1.2, 1e-6);
    yard_close(&yard);
}

#define assert_refused(character, call, reason)                                                                        \
    do {                                                                                                               \
        amble_state before = state_of(character);                                                                      \
        assert_int_equal(call, reason);                                                                                \
        assert_state(character, before);                                                                               \
    } while (0)

TEST(each_refusal_gives_its_reason_and_changes_nothing) {
    struct yard yard = open_lake(60);
    yard_ramp(&yard, -20, 40);
    yard_enter(&yard, -25, 2, 0);
    amble_character *hero = yard.hero;
    amble_camera camera = amble_default_camera();
    assert_refused(hero, amble_character_sit(hero, NULL), AMBLE_AIRBORNE);
    assert_ok(amble_character_stand_at(hero, (amble_point){-18, 9, 0}, 20, NULL));
    assert_refused(hero, amble_character_sit(hero, NULL), AMBLE_STEEP);
    assert_ok(amble_character_stand_at(hero, (amble_point){3, 1, 0}, 20, NULL));
    assert_refused(hero, amble_character_sit(hero, NULL), AMBLE_WET);
    amble_character_board(hero);
    assert_refused(hero, amble_character_sit(hero, NULL), AMBLE_RIDING);
    assert_int_equal(amble_camera_use_eyes(&camera, hero, true, NULL), AMBLE_RIDING);
    assert_refused(hero, amble_character_step_off(hero, (amble_point){40, 0, 0}, NULL), AMBLE_NO_ROOM);
    assert_ok(amble_character_step_off(hero, (amble_point){-5, 0, 0}, NULL));

    assert_ok(amble_character_sit_on(hero, (amble_point){-5.5, 0.4, 0}, 1, NULL));
    assert_near(yard_play(&yard, 0.25).end.feet.y, 0.4, 1e-5);
    assert_near(amble_character_view(hero).yaw, 1, 1e-4);
    assert_int_equal(amble_camera_use_eyes(&camera, hero, true, NULL), AMBLE_SITTING);
    uint64_t rubble = yard_box(&yard, -10, 0, -9, 0, 5, 9);
    assert_refused(hero, amble_character_stand_up(hero, NULL), AMBLE_NO_ROOM);
    amble_level_remove(yard.level, rubble, NULL);
    assert_true(yard_walk(&yard, 90, 1, 0.2).end.grounded);

    amble_condition condition = amble_character_condition(hero);
    condition.no_eyes = true;
    amble_character_set_condition(hero, &condition, NULL);
    assert_int_equal(amble_camera_use_eyes(&camera, hero, true, NULL), AMBLE_FORBIDDEN);
    assert_false(camera.first_person);
    yard_close(&yard);
}

TEST(holds_pace_materials_and_root_motion_set_its_speed) {
    struct yard yard = yard_open(60, NULL);
    amble_body_desc mud = box_between(-50, -1, -50, 50, 0, 50);
    mud.material = 1;
    yard_add(&yard, mud);
    yard_box(&yard, 20, 0, -5, 50, 0.25, 5);
    yard_enter(&yard, 0, 0, 0);
    amble_character_hold(yard.hero, "menu", NULL);
    amble_character_hold(yard.hero, "talk", NULL);
    amble_character_release(yard.hero, "menu");
    assert_near(yard_walk(&yard, 0, 1, 0.5).path, 0, 0);
    amble_character_release(yard.hero, "talk");
    amble_world_set_materials(yard.world, (const amble_material[]){{1, 1}, {0.5f, 0.1f}}, 2, NULL);
    assert_near(yard_play(&yard, 0.25).end.velocity.x, 1.5, 1e-4);
    amble_condition condition = amble_character_condition(yard.hero);
    condition.pace = 0.8f;
    amble_character_set_condition(yard.hero, &condition, NULL);
    assert_near(yard_play(&yard, 1).end.velocity.x, 2, 1e-4);
    amble_character_teleport(yard.hero, (amble_point){18, 0, 0}, NULL);
    amble_character_displace(yard.hero, (amble_vec3){3, 0, 0}, NULL);
    assert_near(xyz_distance(yard_play(&yard, 1.0 / 60).end.feet, (xyz){21, 0.25, 0}), 0, 1e-4);
    assert_near(yard_walk(&yard, 0, 0, 1).path, 0, 0);
    amble_character_displace(yard.hero, (amble_vec3){1, 0, 0}, NULL);
    assert_near(yard_play(&yard, 1.0 / 60).end.velocity.x, 60, 1e-3);
    amble_character_launch(yard.hero, (amble_vec3){-2, 3, 0}, AMBLE_LAUNCH_ADD, 1, NULL);
    assert_near(yard_play(&yard, 0.1).end.velocity.x, -2, 1e-4);
    yard_close(&yard);
}

TABLE(a_careful_sneak_stays_on_the_ledge_and_slides_along_it, 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard.desc.careful = yard.intent.sneak = true;
    yard_box(&yard, -5, -1, -5, 1, 0, 30);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 45, 1, 4);
    assert_near(outing.modes[AMBLE_MODE_GROUND], outing.ticks, 0);
    assert_near(outing.end.feet.x, 1, 2e-3);
    assert_near(outing.end.feet.z, 3.67, 0.05);
    yard.intent.sneak = false;
    assert_false(yard_play(&yard, 0.5).end.grounded);
    yard_close(&yard);
}

TABLE(a_ladder_is_climbed_from_the_foot_and_from_the_top_and_jumped_off, 3 * 2) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    amble_body_desc ladder = box_between(1.9, 0, -0.4, 2, PICK(4, 3.9), 0.4);
    ladder.flags = AMBLE_BODY_LADDER;
    yard_floor(&yard);
    yard_box(&yard, 2, 0, -3, 30, 4, 3);
    yard_add(&yard, ladder);
    yard_enter(&yard, 0, 0, 0);
    yard_walk(&yard, 0, 1, 0.6);
    assert_near(yard_play(&yard, 1).path, 2, 0.01);
    assert_near(yard_play(&yard, 1.5).end.feet.y, 4, 1e-3);
    struct outing outing = yard_walk(&yard, 180, 1, 4.5);
    assert_within((float)outing.modes[AMBLE_MODE_CLIMB] * yard.dt, 1.8, 2.3);
    assert_true(outing.end.grounded && outing.end.feet.x < 1);
    while (yard_walk(&yard, 0, 1, 0.1).end.feet.y < 1) {
    }
    yard.intent.jump = true;
    outing = yard_play(&yard, 0.2);
    assert_true(outing.events[AMBLE_EVENT_JUMPED] == 1 && outing.end.feet.x < 1.2);
    yard_close(&yard);
}

TABLE(a_ladder_may_lean_and_be_taken_at_a_run, 3 * 5 * 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    float foot = (float)(2 - 4 * tangent(PICK(0, 10, 18, 30, 42)));
    yard.desc.speed = (float)PICK(2, 9.5, 20);
    const amble_vec3 corners[] = {{foot, 0, -1}, {foot, 0, 1}, {2, 4, -1},    {2, 4, 1},
                                  {2.1f, 4, -1}, {2.1f, 4, 1}, {2.1f, 0, -1}, {2.1f, 0, 1}};
    amble_body_desc ladder = amble_default_body_desc();
    ladder.shape = AMBLE_SHAPE_MESH;
    ladder.mesh = amble_mesh_create_hull(yard.level, corners, 8, NULL);
    ladder.flags = AMBLE_BODY_LADDER;
    yard_floor(&yard);
    yard_box(&yard, 2.1, 0, -3, 30, 4, 3);
    yard_add(&yard, ladder);
    yard_enter(&yard, (double)foot - 1, 0, 0);
    struct outing outing = {0};
    for (int i = 0; i < 100 && outing.end.feet.x < 5; i++) {
        outing = yard_walk(&yard, 0, 1, 0.1);
        assert_near(outing.events[AMBLE_EVENT_TOO_STEEP], 0, 0);
    }
    assert_near(yard_walk(&yard, 0, 0, 0.5).end.feet.y, 4, 1e-3);
    int climbing = 0;
    for (int i = 0; i < 200 && outing.end.feet.y > 0.01; i++) {
        outing = yard_walk(&yard, 180, 1, 0.1);
        climbing += outing.modes[AMBLE_MODE_CLIMB];
    }
    assert_within((float)climbing * yard.dt, 1.8, 2.6);
    assert_near(outing.end.feet.y, 0, 0.01);
    yard_close(&yard);
}

TABLE(a_mantle_needs_reach_and_room, 3 * 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    double ledge = row == 1 ? 2.4 : 2.2;
    yard.desc.mantle_height = 1;
    yard_floor(&yard);
    yard_box(&yard, 0.5, 0, -3, 30, ledge, 3);
    yard_box(&yard, 0.4, row == 2 ? 3.8 : 4.2, -3, 30, 5, 3);
    yard_enter(&yard, 0, 0, 0);
    yard.intent.jump = true;
    struct outing outing = yard_walk(&yard, 0, 1, 2);
    assert_near(outing.end.feet.y, row == 0 ? ledge : 0, 1e-3);
    assert_near((float)outing.modes[AMBLE_MODE_MANTLE] * yard.dt, row == 0 ? 0.4 : 0, 0.04);
    yard_close(&yard);
}

static void hover_higher(void *user, uint64_t tag, amble_point feet, amble_vec3 up, amble_foothold *foothold) {
    (void)user, (void)tag;
    *foothold = (amble_foothold){{feet.x, 2, feet.z}, {1, 0, 0}, up, 0};
}

TABLE(a_pogo_smooths_a_step_stops_by_friction_and_takes_the_game_s_cast, 3) {
    struct yard yard = yard_open((int)PICK(30, 60, 240), NULL);
    yard.desc.mover = AMBLE_MOVER_POGO;
    yard_floor(&yard);
    yard_box(&yard, 2, 0, -5, 30, 0.25, 5);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 0, 1, 1.5);
    assert_near(outing.modes[AMBLE_MODE_GROUND], outing.ticks, 0);
    assert_within(outing.top, 0.249, 0.26);
    assert_within(yard_walk(&yard, 0, 0, 1).path, 0.25, 0.46);
    amble_world_set_pogo_cast(yard.world, hover_higher, NULL);
    assert_near(yard_play(&yard, 2).end.feet.y, 2, 1e-3);
    yard_close(&yard);
}

TEST(the_camera_comes_in_at_once_eases_out_and_settles_behind) {
    struct yard yard = yard_open(60, NULL);
    yard_floor(&yard);
    yard_enter(&yard, 0, 0, 0);
    amble_camera camera = amble_default_camera();
    camera.pitch = 0;
    assert_ok(amble_camera_update(&camera, yard.hero, NULL, yard.dt, NULL));
    assert_near(xyz_distance(camera.position, (xyz){-1.2, 1.45, -4}), 0, 1e-5);
    uint64_t wall = yard_box(&yard, -9, 0, -3, 9, 9, -2);
    amble_camera_update(&camera, yard.hero, NULL, yard.dt, NULL);
    assert_near(camera.position.z, -1.8, 0.003);
    amble_level_remove(yard.level, wall, NULL);
    amble_camera_update(&camera, yard.hero, NULL, camera.ease_time, NULL);
    assert_near(camera.position.z, -2.9, 0.003);
    for (int i = 0; i < 600; i++) {
        camera.locked = i < 100;
        yard_walk(&yard, 0, 1, 1.0 / 60);
        amble_camera_update(&camera, yard.hero, NULL, yard.dt, NULL);
        assert_true(!camera.locked || camera.heading.z == 1);
    }
    assert_near(amble_camera_move(&camera, 0, 1).x, 1, 1e-3);
    assert_near(amble_camera_move(&camera, 1, 0).z, 1, 1e-3);
    yard_close(&yard);
}

TABLE(stairs_do_not_jolt_either_view, 2) {
    struct yard yard = yard_open(60, NULL);
    amble_character_preset(&yard.desc, "explorer", NULL);
    yard_floor(&yard);
    yard_box(&yard, 1, 0, -5, 30, 0.45, 5);
    yard_enter(&yard, 0, 0, 0);
    amble_camera camera = amble_default_camera();
    camera.locked = true;
    assert_ok(amble_camera_use_eyes(&camera, yard.hero, row == 1, NULL));
    amble_camera_update(&camera, yard.hero, NULL, yard.dt, NULL);
    double start = camera.position.y;
    for (int i = 0; i < 90; i++) {
        double before = camera.position.y;
        yard_walk(&yard, 0, 1, 1.0 / 60);
        amble_camera_update(&camera, yard.hero, NULL, yard.dt, NULL);
        assert_within(camera.position.y - before, -1e-4, 0.07);
    }
    assert_near(camera.position.y - start, 0.45, 1e-3);
    yard_close(&yard);
}

TABLE(a_face_along_up_leaves_it_facing_as_it_was, 200) {
    struct dice dice = dice_seeded(5, (uint32_t)row);
    amble_world_desc desc = amble_default_world();
    desc.gravity = (amble_vec3){(float)dice_between(&dice, -9, 9), -5, (float)dice_between(&dice, -9, 9)};
    struct yard yard = yard_open(60, &desc);
    yard.desc.turn_speed = 36000;
    yard_enter(&yard, 0, 0, 0);
    amble_view before = yard_play(&yard, 2).end;
    yard.intent.face = (amble_vec3){-900 * before.up.x, -900 * before.up.y, -900 * before.up.z};
    amble_vec3 after = yard_play(&yard, 0.1).end.forward;
    assert_near(after.x * before.forward.x + after.y * before.forward.y + after.z * before.forward.z, 1, 1e-5);
    yard_close(&yard);
}

RUN(T(a_face_along_up_leaves_it_facing_as_it_was), T(it_wades_swims_and_walks_out),
    T(breath_runs_down_and_comes_back_and_a_limp_body_floats), T(each_refusal_gives_its_reason_and_changes_nothing),
    T(holds_pace_materials_and_root_motion_set_its_speed), T(a_careful_sneak_stays_on_the_ledge_and_slides_along_it),
    T(a_ladder_is_climbed_from_the_foot_and_from_the_top_and_jumped_off), T(a_ladder_may_lean_and_be_taken_at_a_run),
    T(a_mantle_needs_reach_and_room), T(it_holds_its_breath_when_crouched_under_water_and_not_when_afloat),
    T(a_pogo_smooths_a_step_stops_by_friction_and_takes_the_game_s_cast),
    T(the_camera_comes_in_at_once_eases_out_and_settles_behind), T(stairs_do_not_jolt_either_view))
