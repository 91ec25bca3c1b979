// The soak's recordings and parties.
#include "soak/soak.h"
#include "support/stage.h"

// A wide floor, so that a bot roams for long before it goes over the edge.
#define TABLE_TOP BLOCK("floor", "0, -0.5, 0", "60, 1, 60", FIXED) PERSON("player", "0, 0, 0", "")

// Returns how many ticks it has, and where the first character ends.
static uint64_t replay(const amble_scene *scene, const char *text, amble_point *feet) {
    amble_inputs *recording = amble_inputs_parse(scene, text, strlen(text), "fall.toml", NULL, NULL);
    amble_simulation *simulation = amble_simulation_create(scene, NULL, NULL);
    uint64_t difference = 0;
    assert_ok(amble_simulation_replay(simulation, recording, &difference, NULL));
    assert_true(difference == AMBLE_NO_TICK);
    uint64_t ticks = amble_simulation_get_view(simulation).tick;
    *feet = amble_entity_get_view(simulation, scene->first_character + 1).pose.position;
    amble_simulation_destroy(simulation);
    amble_inputs_destroy(recording);
    return ticks;
}

TABLE(a_fall_has_a_short_recording_that_ends_in_it, 2) {
    amble_scene *scene = parse(TABLE_TOP);
    struct soak soak = {.scene = scene, .bot_count = 24, .threads = 1, .ticks = 2400, .seed = 1, .meet = row == 1};
    assert_ok(soak_run(&soak, NULL));
    int late_falls = 0;
    for (uint32_t i = 0; i < soak.bot_count; i += soak.meet ? 8 : 1) {
        if (soak.bots[i].falls > 0) {
            amble_point feet;
            assert_within(replay(scene, soak.bots[i].first_fall.recording, &feet), 30, 300);
            assert_within(feet.y, -20, -1);
            late_falls += soak.bots[i].first_fall.tick > 400;
        }
    }
    assert_int_not_equal(late_falls, 0);
    soak_release(&soak);
    amble_scene_destroy(scene);
}

TABLE(bots_pass_through_each_other_unless_they_meet, 2) {
    amble_scene *scene =
        parse(BLOCK("floor", "0, -0.5, 0", "8, 1, 8", FIXED) BLOCK("n", "0, 1, 4", "9, 2, 1", FIXED)
                  BLOCK("s", "0, 1, -4", "9, 2, 1", FIXED) BLOCK("e", "4, 1, 0", "1, 2, 9", FIXED)
                      BLOCK("w", "-4, 1, 0", "1, 2, 9", FIXED) PERSON("player", "0, 0, 0", "jump_speed = 0"));
    struct soak soak = {scene, .bot_count = 8, .threads = 1, .ticks = 1800, .traced = true, .meet = row == 1};
    assert_ok(soak_run(&soak, NULL));
    double nearest = HUGE_VAL;
    for (uint64_t tick = 0; tick <= soak.ticks; tick++) {
        for (uint32_t i = 1; i < soak.bot_count; i++) {
            xyz feet = soak.bots[i].rows[tick].row.at;
            nearest = feet.y > -0.001 ? lesser(nearest, xyz_distance(soak.bots[0].rows[tick].row.at, feet)) : nearest;
        }
    }
    assert_within(nearest, soak.meet ? 0.6 : 0, soak.meet ? 0.65 : 0.5);
    soak_release(&soak);
    amble_scene_destroy(scene);
}

// Seen from the side or from above, 8 m wide, with a ceiling at 6 m that is as long as the text says.
#define ROOM(ceiling)                                                                                                  \
    BLOCK("floor", "0, -0.5, 0", "9, 1, 4", FIXED)                                                                     \
    BLOCK("roof", "0, 6.5, 0", ceiling ", 1, 4", FIXED)                                                                \
    BLOCK("e", "4.5, 3, 0", "1, 8, 4", FIXED) BLOCK("w", "-4.5, 3, 0", "1, 8, 4", FIXED)

struct roamed {
    double highest;
    uint32_t faults, falls;
};

static struct roamed roam(const char *text) {
    amble_scene *scene = parse(text);
    struct soak soak = {scene, .bot_count = 4, .threads = 1, .ticks = 1800, .traced = true};
    assert_ok(soak_run(&soak, NULL));
    struct roamed roamed = {0};
    for (const struct soak_bot *bot = soak.bots; bot < soak.bots + soak.bot_count; bot++) {
        for (uint64_t tick = 1; tick <= soak.ticks; tick++) {
            bool rose = bot->rows[tick].row.at.y > bot->rows[tick - 1].row.at.y;
            roamed.highest = rose ? greater(roamed.highest, bot->rows[tick].row.at.y) : roamed.highest;
        }
        roamed.faults += bot->fault_count;
        roamed.falls += bot->falls;
    }
    soak_release(&soak);
    amble_scene_destroy(scene);
    return roamed;
}

TEST(bots_that_float_go_every_way_and_find_a_gap) {
    struct roamed shut = roam(ROOM("9") PERSON("player", "0, 0, 0", "kind = '2d'\nfloating = true"));
    assert_near(shut.highest, 6 - 1.84, 0.002);
    assert_true(shut.faults == 0 && shut.falls == 0);
    struct roamed open = roam(ROOM("2") PERSON("player", "0, 0, 0", "kind = '2d'\nfloating = true"));
    assert_true(open.faults == 0 && open.falls > 0);
}

TEST(bots_climb_the_regions_that_they_come_to) {
    struct roamed roamed =
        roam(ROOM("0.01") BLOCK("vine", "2, 2, 0", "1, 4, 4", "body = {kind = 'fixed', climbable = true}")
                 PERSON("player", "0, 0, 0", "kind = '2d'\njump_speed = 0"));
    assert_near(roamed.highest, 4, 0.002);
    assert_int_equal(roamed.faults, 0);
}

RUN(T(bots_that_float_go_every_way_and_find_a_gap), T(bots_climb_the_regions_that_they_come_to),
    T(a_fall_has_a_short_recording_that_ends_in_it), T(bots_pass_through_each_other_unless_they_meet))
