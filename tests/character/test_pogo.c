// The pogo mover: what stops it, and how it comes to rest.
#include "support/check.h"

#include <math.h>

static struct yard pogo_yard(int rate) {
    struct yard yard = yard_open(rate, NULL);
    yard.desc.mover = AMBLE_MOVER_POGO;
    return yard;
}

static void assert_rests(struct yard *yard) {
    struct outing outing = yard_play(yard, 2);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_within(outing.path, 0, 0.005);
    assert_within(hypotf(outing.end.velocity.x, outing.end.velocity.z), 0, 0.05);
}

TABLE(it_rests_where_a_hill_gets_too_steep, 3 * 3) {
    struct yard yard = pogo_yard((int)PICK(30, 60, 240));
    double steep = tangent(PICK(47, 55, 70));
    yard_profile(&yard, (const double[]){-9, 0, 1, 0, 3, 1.8, 6, 1.8 + 3 * steep}, 4);
    yard_enter(&yard, 0, 0, 0);
    assert_within(yard_walk(&yard, 0, 1, 3).end.feet.x, 2.7, 3);
    assert_rests(&yard);
    yard_close(&yard);
}

TABLE(it_walks_along_the_foot_of_a_steep_hill, 3) {
    struct yard yard = pogo_yard((int)PICK(30, 60, 240));
    yard_profile(&yard, (const double[]){-9, 0, 1, 0, 4, 3 * tangent(48)}, 3);
    yard_enter(&yard, 0, 0, 0);
    struct outing outing = yard_walk(&yard, 30, 1, 2);
    assert_int_equal(outing.modes[AMBLE_MODE_GROUND], outing.ticks);
    assert_within(outing.top, 0, 0.01);
    assert_within(fabs(outing.end.feet.z), 2, 5);
    yard_close(&yard);
}

TABLE(it_takes_max_step_and_not_a_third_more, 3 * 3 * 3 * 2 * 2) {
    struct yard yard = pogo_yard((int)PICK(30, 60, 240));
    yard.desc.max_step = (float)PICK(0.1, 0.3, 0.5);
    yard.desc.speed = (float)PICK(1, 5, 10);
    yard.desc.pogo_rest = (float)PICK((double)yard.desc.max_step, 0.8);
    double rise = (double)yard.desc.max_step * (row == 0 ? 1 : 1.33);
    yard_floor(&yard);
    yard_box(&yard, 1.03, 0, -9, 40, rise, 9);
    yard_enter(&yard, 0, 0, 0);
    assert_near(yard_walk(&yard, 0, 1, 3).end.feet.y, row == 0 ? rise : 0, 0.005);
    if (row == 1) {
        assert_rests(&yard);
    }
    yard_close(&yard);
}

TABLE(it_walks_out_of_a_squeeze_at_full_speed, 3) {
    struct yard yard = pogo_yard(60);
    double half = PICK(0.25, 0.28, 0.31);
    yard_floor(&yard);
    yard_box(&yard, -9, 0, half, 9, 30, 9);
    yard_box(&yard, -9, 0, -9, 9, 30, -half);
    yard_enter(&yard, 0, 0, 0);
    assert_within(yard_walk(&yard, 0, 1, 3).end.feet.x, 14, 15.1);
    yard_close(&yard);
}

RUN(T(it_rests_where_a_hill_gets_too_steep), T(it_walks_along_the_foot_of_a_steep_hill),
    T(it_takes_max_step_and_not_a_third_more), T(it_walks_out_of_a_squeeze_at_full_speed))
