// Checks of bodies with several parts, and of the dynamic mover's body.
#include "trial.h"

#include <amble/commands.h>
#include <amble/dynamic.h>

static bool add_part(struct trial *trial, amble_test_part part) {
    part.size = sizeof part;
    if (trial->result == AMBLE_CHECK_PASSED && !trial->engine->add_part(trial->engine->user, &part)) {
        trial->result = AMBLE_CHECK_SKIPPED;
        (void)snprintf(trial->why, sizeof trial->why, "the engine has no such part");
    }
    trial->engine->before(trial->engine->user, 0);
    return trial->result == AMBLE_CHECK_PASSED;
}

// Two belts that run opposite ways beside a plain deck, and a sensor over all three.
static void conveys_by_the_part_that_is_stood_on(struct trial *trial) {
    const amble_vec3 half = {2, 0.25f, 2};
    if (add(trial, (amble_specimen){.kind = AMBLE_BODY_KINEMATIC, .pose.position.y = -0.25, .half = half}) &&
        add_part(trial, (amble_test_part){.offset.x = -4, .half = half, .belt = -1}) &&
        add_part(trial, (amble_test_part){.offset.x = 4, .half = half, .belt = 0.5f}) &&
        add_part(trial, (amble_test_part){.half = {6, 1, 2}, .sensor = true})) {
        const double speeds[] = {-1, 0, 0.5};
        play(trial, (amble_point){0}, 0, 0);
        for (int i = 0; i < 3 && trial->character != NULL; i++) {
            amble_character_teleport(trial->character, (amble_point){4 * (i - 1), 0, 0}, NULL);
            expect(trial, "how far a part has carried it", play(trial, (amble_point){0}, 0, 60).feet.x - 4 * (i - 1),
                   speeds[i], 0.02);
        }
    }
}

static void conveys_a_character_as_it_does_a_crate(struct trial *trial) {
    const amble_pose overturned = {{0, -0.5, 0}, {0, 0, 1, 0}};
    if (add(trial, (amble_specimen){.pose = overturned, .half = {0.1f, 0.1f, 0.1f}}) &&
        add_part(trial, (amble_test_part){.half = {20, 0.5f, 2}, .belt = 1}) &&
        add(trial,
            (amble_specimen){
                .kind = AMBLE_BODY_DYNAMIC, .pose.position = {5, 0.4, 0}, .half = {0.4f, 0.4f, 0.4f}, .mass = 10})) {
        double carried = play(trial, (amble_point){0}, 0, 120).feet.x;
        expect(trial, "how far it has been carried", fabs(carried), 2, 0.05);
        expect(trial, "the height of the crate, if that went as far", height_at(trial, 5 + carried), 0.8, 0.05);
    }
}

static void leaves_out_what_the_engine_filters(struct trial *trial) {
    if (add_floor(trial) && add(trial, (amble_specimen){.pose.position = {2, -5, 0}, .half = {1, 1, 1}}) &&
        add_part(trial, (amble_test_part){.offset.y = 6, .half = {0.5f, 1, 1}, .filtered = true})) {
        play(trial, (amble_point){0}, 0, 0);
        if (trial->character != NULL) {
            trial->engine->add_character(trial->engine->user, trial->character);
            expect(trial, "where it gets, through a filtered wall", play(trial, (amble_point){0}, 1, 120).feet.x, 3.97,
                   0.05);
        }
    }
}

// With a `width` it is a box of that width, from 0.3 to 1.1 m above its feet.
static bool add_mover(struct trial *trial, amble_character_desc desc, amble_point feet, float width) {
    amble_error error;
    desc.kind = trial->engine->flat ? AMBLE_KIND_2D : AMBLE_KIND_3D;
    desc.mover = AMBLE_MOVER_DYNAMIC;
    trial->character =
        trial->result == AMBLE_CHECK_PASSED ? amble_character_create(trial->world, &desc, feet, &error) : NULL;
    if (trial->character == NULL) {
        expect_ok(trial, trial->result == AMBLE_CHECK_PASSED ? error.status : AMBLE_OK, &error);
        return false;
    }
    amble_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (amble_vec3){(i & 1) != 0 ? width / 2 : -width / 2, (i & 2) != 0 ? 1.1f : 0.3f,
                                  (i & 4) != 0 ? 0.4f : -0.4f};
    }
    expect_ok(trial, amble_character_set_hull(trial->character, corners, width > 0 ? 8 : 0, &error), &error);
    trial->engine->add_character(trial->engine->user, trial->character);
    return trial->result == AMBLE_CHECK_PASSED;
}

// Both fall, and meet with no bounce.
static void keeps_a_movers_mass_under_a_sensor(struct trial *trial) {
    amble_character_desc desc = amble_default_character();
    desc.max_air_force = 0;
    if (add(trial, (amble_specimen){.kind = AMBLE_BODY_DYNAMIC,
                                    .pose.position = {-1.2, 1.05, 0},
                                    .half = {0.5f, 0.5f, 0.5f},
                                    .mass = 80,
                                    .velocity.x = 2}) &&
        add_mover(trial, desc, (amble_point){0}, 0) &&
        add_part(trial, (amble_test_part){.half = {0.2f, 0.2f, 0.2f}, .sensor = true})) {
        expect(trial, "its speed after a blow from its own mass at 2 m/s",
               (double)play(trial, (amble_point){0}, 0, 30).velocity.x, 1, 0.4);
    }
}

// Seen from the origin it is wound clockwise.
static const amble_vec3 backward_wall[] = {{3, -1, -9}, {3, 9, 0}, {3, -1, 9}};

static void check_back(struct trial *trial, float width, double stop) {
    if (add_floor(trial) &&
        add(trial, (amble_specimen){.shape = AMBLE_SHAPE_MESH, .corners = backward_wall, .triangle_count = 1}) &&
        add_mover(trial, amble_default_character(), (amble_point){0}, width)) {
        amble_view view = play(trial, (amble_point){0}, 1, 90);
        expect(trial, "where a triangle's back stops it", view.feet.x, stop, 0.025);
        expect(trial, "whether it reports a wall", view.on_wall, 1, 0);
        expect(trial, "its speed there", (double)view.velocity.x, 0, 0.6);
    }
}

static void stops_a_mover_at_the_back_of_a_mesh(struct trial *trial) {
    check_back(trial, 0, 2.68);
}

static void stops_a_hull_at_the_back_of_a_mesh(struct trial *trial) {
    check_back(trial, 1.6f, 2.2);
}

// The roof is too low for the capsule.
static void lets_a_fast_hull_through_a_gap_and_stops_it_at_a_wall(struct trial *trial) {
    amble_character_desc desc = amble_default_character();
    desc.speed = 15;
    if (add_floor(trial) && add(trial, (amble_specimen){.pose.position = {9, 2.15, 0}, .half = {3, 1, 3}}) &&
        add(trial, (amble_specimen){.pose.position = {20.05, 1, 0}, .half = {0.05f, 1, 3}}) &&
        add_mover(trial, desc, (amble_point){0}, 1.6f)) {
        expect(trial, "its speed under the roof", (double)play(trial, (amble_point){0}, 1, 45).velocity.x, 15, 0.01);
        amble_view view = play(trial, (amble_point){0}, 1, 75);
        expect(trial, "where the wall stops it", view.feet.x, 19.2, 0.025);
        expect(trial, "the normal of the wall that it reports", (double)view.wall_normal.x, -1, 0.001);
    }
}

static void holds_a_hull_still_against_a_wall(struct trial *trial) {
    if (add_floor(trial) && add(trial, (amble_specimen){.pose.position = {3, 1, 0}, .half = {1, 1, 3}}) &&
        add_mover(trial, amble_default_character(), (amble_point){0}, 0.8f)) {
        play(trial, (amble_point){0}, 1, 60);
        for (int i = 0; i < 20; i++) {
            expect(trial, "its speed", (double)play(trial, (amble_point){0}, 1, 1).velocity.x, 0, 0.05);
        }
    }
}

static void keeps_a_rammed_hull_on_its_side_of_a_wall(struct trial *trial) {
    if (add_floor(trial) && add(trial, (amble_specimen){.pose.position = {1.05, 4, 0}, .half = {0.05f, 4, 9}}) &&
        add(trial,
            (amble_specimen){
                .kind = AMBLE_BODY_KINEMATIC, .pose.position = {-2, 4, 0}, .half = {0.5f, 4, 9}, .velocity.x = 2}) &&
        add_mover(trial, amble_default_character(), (amble_point){0}, 0.8f)) {
        for (int i = 0; i < 180; i++) {
            expect(trial, "how far it is into the wall", fmax(play(trial, (amble_point){0}, 0, 1).feet.x - 0.6, 0), 0,
                   0.025);
        }
    }
}

static void takes_a_wide_hull_up_stairs(struct trial *trial) {
    amble_character_desc desc = amble_default_character();
    desc.speed = 2;
    add_floor(trial);
    for (int i = 0; i < 5; i++) {
        add(trial, (amble_specimen){.pose.position = {12 + 0.3 * i, 0.1 + 0.2 * i, 0}, .half = {10, 0.1f, 3}});
    }
    if (add_mover(trial, desc, (amble_point){0}, 1.6f)) {
        amble_view view = play(trial, (amble_point){0}, 1, 180);
        expect(trial, "how far it got", view.feet.x, 5.5, 0.5);
        expect(trial, "its height", view.feet.y, 1, 0.02);
    }
}

#define CHECK(name, parts, characters)                                                                                 \
    { #name, name, parts, characters }

const struct check amb_body_checks[] = {CHECK(conveys_by_the_part_that_is_stood_on, true, false),
                                        CHECK(conveys_a_character_as_it_does_a_crate, true, false),
                                        CHECK(leaves_out_what_the_engine_filters, true, true),
                                        CHECK(keeps_a_movers_mass_under_a_sensor, true, true),
                                        CHECK(stops_a_mover_at_the_back_of_a_mesh, false, true),
                                        CHECK(stops_a_hull_at_the_back_of_a_mesh, false, true),
                                        CHECK(lets_a_fast_hull_through_a_gap_and_stops_it_at_a_wall, false, true),
                                        CHECK(holds_a_hull_still_against_a_wall, false, true),
                                        CHECK(keeps_a_rammed_hull_on_its_side_of_a_wall, false, true),
                                        CHECK(takes_a_wide_hull_up_stairs, false, true),
                                        {0}};
