// Safe spots, the camera and short walks on whole levels, judged by the soak's checker. Given level files, it tries
// those; ONLY='hardly*' in the environment picks the tests by name.
#include "soak/bot.h"
#include "soak/stage.h"
#include "support/stage.h"

#include <amble/camera.h>

#define POINTS 10000
#define WALKS 1000
#define MAX_WATER 0.3f

static const char *const *paths = (const char *const[]){"scenes/island.toml", "scenes/room.toml"};
static int path_count = 2;

struct site {
    struct stage stage;
    struct scenery scenery;
    struct survey survey;
    struct figure figure;
    amble_character *hero;
    amble_world *world;
    struct dice dice;
};

// The simulation is never stepped, so that all stays where the checker has it.
static void open_site(struct site *site, const char *path) {
    site->stage = stage_of(amble_scene_load(path, NULL, NULL), NULL);
    const amble_scene *scene = site->stage.scene;
    assert_ok(scenery_create(&site->scenery, scene->objects, scene->object_count, NULL));
    site->figure = figure_of(scene->objects[scene->first_character].character);
    site->survey = (struct survey){&site->scenery, site->scenery.start_poses, site->figure.layers, false};
    site->hero = amble_entity_get_view(site->stage.simulation, scene->first_character + 1).character;
    site->world = amble_character_world(site->hero);
    site->dice = dice_seeded(5, 0);
}

static void close_site(struct site *site) {
    scenery_release(&site->scenery);
    stage_close(site->stage);
}

static amble_vec3 gravity_at(void *world, amble_point at) {
    return amble_world_gravity_at(world, at);
}

static xyz some_floor(struct site *site) {
    xyz feet = {0};
    assert_true(find_start(&site->survey, &site->figure, (struct pull){gravity_at, site->world}, &site->dice, &feet));
    return feet;
}

// Whether some heading takes it half a metre.
static bool walks_off(struct site *site, xyz spot) {
    for (int way = 0; way < 16; way++) {
        amble_intent intent = amble_default_intent();
        intent.move = (amble_vec3){cosf(0.3927f * (float)way), 0, sinf(0.3927f * (float)way)};
        assert_ok(amble_character_reset(site->hero, spot, NULL));
        assert_true(amble_character_view(site->hero).grounded);
        amble_character_steer(site->hero, &intent, NULL);
        for (int tick = 0; tick < 40; tick++) {
            assert_ok(amble_character_step(site->hero, 1.0f / 60, NULL));
            if (xyz_distance(amble_character_view(site->hero).feet, spot) > 0.5) {
                return true;
            }
        }
    }
    return false;
}

TABLE(every_safe_spot_is_clear_and_dry_and_can_be_left, path_count) {
    struct site site;
    open_site(&site, paths[row]);
    int found = 0;
    for (int i = 0; i < POINTS; i++) {
        xyz near = some_floor(&site);
        near = xyz_add(near, xyz_from(random_vector(&site.dice, 1.5)));
        xyz spot;
        amble_status status = amble_character_find_safe_spot(site.hero, near, MAX_WATER, &spot, NULL);
        if (status != AMBLE_NO_ROOM) {
            assert_ok(status);
            struct segment axis = figure_axis(&site.figure, spot, (xyz){0, 1, 0});
            assert_within(survey_nearest(&site.survey, axis, 1).distance, site.figure.radius, 1);
            assert_within(amble_world_water_at(site.world, spot, NULL), 0, MAX_WATER);
            assert_near(spot.y, near.y, 1.501);
            assert_true(walks_off(&site, spot));
            found++;
        }
    }
    print_message("%s: %d of %d points have a safe spot\n", paths[row], found, POINTS);
    assert_within(found, 0.25 * POINTS, POINTS);
    close_site(&site);
}

// Nothing is within `clearance` of it, and nothing comes between it and the character's axis.
static void check_camera(const struct site *site, const amble_camera *camera) {
    amble_view view = amble_character_view(site->hero);
    struct segment axis = figure_axis(&site->figure, view.feet, xyz_from(view.up));
    assert_within(survey_nearest(&site->survey, (struct segment){camera->position, camera->position}, 1).distance,
                  0.95f * camera->clearance, 1);
    double widest = 0;
    for (int i = 0; i <= 12 && widest < 1e-3; i++) {
        xyz from = xyz_add(axis.b, xyz_scale(xyz_sub(axis.a, axis.b), i / 12.0));
        widest = survey_nearest(&site->survey, (struct segment){from, camera->position}, 1).distance;
    }
    assert_within(widest, 1e-3, 1);
}

TABLE(the_camera_is_never_inside_or_behind_geometry, path_count) {
    struct site site;
    open_site(&site, paths[row]);
    for (uint64_t number = 0; number < 32; number++) {
        struct bot bot = bot_create(dice_seeded(1, number));
        amble_camera camera = amble_default_camera();
        assert_ok(amble_character_reset(site.hero, some_floor(&site), NULL));
        for (int tick = 0; tick < 900; tick++) {
            bot_think(&bot, &site.figure, (xyz){0, 1, 0}, 1.0 / 60);
            amble_character_steer(site.hero, &bot.intent, NULL);
            assert_ok(amble_character_step(site.hero, 1.0f / 60, NULL));
            if (tick % 90 == 0) {
                amble_vec3 whim = random_vector(&site.dice, 1);
                amble_camera_look(&camera, 3 * whim.x, whim.y);
                amble_camera_zoom(&camera, 1 + 0.5f * whim.z);
                amble_camera_use_eyes(&camera, site.hero, dice_chance(&site.dice, 0.2), NULL);
            }
            assert_ok(amble_camera_update(&camera, site.hero, NULL, 1.0f / 60, NULL));
            check_camera(&site, &camera);
        }
    }
    close_site(&site);
}

// A blip is a flight of three ticks or fewer that lands within 0.1 m of the height that it left.
static bool walk_has_a_blip(struct site *site, struct soak_stage *stage) {
    amble_error error;
    assert_ok(soak_stage_reset(stage, 1, &error));
    amble_character_desc desc = *stage->scene->objects[stage->scene->first_character].character;
    desc.snap = 0.3f;
    stage->figure = figure_of(&desc);
    assert_ok(amble_entity_configure(stage->lookout.simulation, stage->lookout.characters[0], &desc, NULL));
    assert_ok(soak_stage_command(stage, 0, "teleport", some_floor(site), NULL));
    soak_stage_watch(stage, 0);
    amble_intent intent = amble_default_intent();
    intent.move = xyz_rounded(random_heading(&site->figure, (xyz){0, 1, 0}, &site->dice));
    for (int tick = 0; tick < 2 * stage->scene->rate; tick++) {
        assert_ok(soak_stage_tick(stage, &intent, NULL));
    }
    return stage->judges[0].rest.blips > 0;
}

TABLE(hardly_any_walk_leaves_the_ground_for_a_moment, path_count) {
    struct site site;
    open_site(&site, paths[row]);
    struct soak_stage stage = {site.stage.scene, .scenery = &site.scenery};
    int count = 0;
    // With loose bodies each walk needs an engine of its own, and is slow.
    int walks = strcmp(amble_simulation_get_view(site.stage.simulation).engine, "level") == 0 ? WALKS : WALKS / 20;
    for (int i = 0; i < walks; i++) {
        count += walk_has_a_blip(&site, &stage);
    }
    print_message("%s: %d of %d walks leave the ground for a moment\n", paths[row], count, walks);
    soak_stage_release(&stage);
    close_site(&site);
    assert_within(count, 0, 1);
}

int main(int argc, char **argv) {
    if (getenv("ONLY") != NULL) {
        cmocka_set_test_filter(getenv("ONLY"));
    }
    if (argc > 1) {
        paths = (const char *const *)argv + 1;
        path_count = argc - 1;
    }
    const struct CMUnitTest tests[] = {T(every_safe_spot_is_clear_and_dry_and_can_be_left),
                                       T(the_camera_is_never_inside_or_behind_geometry),
                                       T(hardly_any_walk_leaves_the_ground_for_a_moment)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
