// The comparison of twins must tell a likeness from a breach, and both from a walk on a knife's edge.
#include "support/check.h"
#include "twins.h"

#include <amble/character_desc.h>

static struct plan plan;
static struct play play;
static struct twin twin;

// It walks along X into a post, which stands so far to one side.
static void plan_a_walk(const char *shape, double aside) {
    plan = (struct plan){.solids = {{"block", "box", .at = {0, -0.5, 0}, .size = {40, 1, 40}},
                                    {"cylinder", shape, .at = {3, 1, aside}, .size = {1, 2, 1}}},
                         .walkers = {{.desc = amble_default_character()}},
                         .cues = {{.move = {1, 0, 0}}},
                         .solid_count = 2,
                         .walker_count = 1,
                         .cue_count = 1,
                         .rate = 60,
                         .beats = 4 * BEATS};
    play_plan(&play, &plan, &PLAIN_SETTING, 0, false);
    assert_ok(play.failure.status);
}

TABLE(a_twin_is_alike_until_its_post_is_moved, TWIN_KINDS - TWIN_TURNED) {
    plan_a_walk("box", 0.1);
    make_twin(&twin, (enum twin_kind)(TWIN_TURNED + row), &plan, 1);
    assert_near(compare_with_twin(&plan, &play, &twin, 1).likeness, LIKENESS_SAME, 0);
    twin.plan.solids[1].at.x += 0.05;
    assert_near(compare_with_twin(&plan, &play, &twin, 1).likeness, LIKENESS_BREACH, 0);
}

TEST(a_twin_aboard_is_followed_in_its_own_frame) {
    plan_a_walk("box", 9);
    make_twin(&twin, TWIN_ABOARD, &plan, 1);
    assert_within(xyz_length(twin.setting.velocity), 0.4, 50);
    assert_near(compare_with_twin(&plan, &play, &twin, 1).likeness, LIKENESS_SAME, 0);
    twin.plan.walkers[0].desc.speed += 0.02f;
    assert_near(compare_with_twin(&plan, &play, &twin, 1).likeness, LIKENESS_BREACH, 0);
}

TEST(a_walk_straight_at_a_round_post_is_only_tipped) {
    plan_a_walk("cylinder", 5e-4);
    make_twin(&twin, TWIN_SCALED, &plan, 1);
    twin.plan.walkers[0].feet.z = 1e-3;
    assert_near(compare_with_twin(&plan, &play, &twin, 1).likeness, LIKENESS_TIPPED, 0);
}

RUN(T(a_twin_is_alike_until_its_post_is_moved), T(a_twin_aboard_is_followed_in_its_own_frame),
    T(a_walk_straight_at_a_round_post_is_only_tipped))
