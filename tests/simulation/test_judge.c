// The soak's checker must see each fault that is acted out for it, and none in the honest act that is most like it.
// Every act is given at a station and aboard a train.
#include "soak/judge.h"
#include "support/stage.h"

#define DT (1.0 / 60)
#define TICKS 360
#define GRAVITY 9.81

// A thin wall at x = 5; and toward -X from x = -20, a face of 60 degrees for z < 0 and one of 40 for z > 0.
#define SLOPE(name, at, scale, body)                                                                                   \
    "[[object]]\nname = '" name "'\nmesh = 'wedge'\nat = [" at "]\nscale = [" scale "]\nrotate = [0, 180, 0]\n"        \
    "body = {shape = 'hull', " body "}\n"
#define SITE(body)                                                                                                     \
    BLOCK("floor", "0, -0.5, 0", "200, 1, 200", "body = {" body "}")                                                   \
    BLOCK("wall", "5, 2, 0", "0.01, 4, 9", "body = {" body "}")                                                        \
    SLOPE("steep", "-25, 8.660254, -5", "10, 17.320508, 10", body)                                                     \
    SLOPE("gentle", "-25, 4.1955, 5", "10, 8.391, 10", body)

// It changes a sighting of a character that stands idle at the origin. Its velocity is made to match unless it lies.
struct act {
    int tick;
    double time;
    struct sighting seen;
    bool lies;
    struct figure *figure;
};

static void press(struct act *act, double x) {
    act->seen.move = (xyz){1, 0, 0};
    act->seen.feet.x = x;
}

static void fly(struct act *act, double height) {
    act->seen.feet.y = height;
    act->seen.footing = height > 0 ? FOOTING_NONE : FOOTING_GROUND;
}

static void walks(struct act *act) {
    press(act, -9 + 2 * act->time);
    act->seen.footfalls = act->tick % 20 == 0;
}

static void leans_on_the_wall(struct act *act) {
    press(act, 4.67);
    act->seen.wall = (xyz){-1, 0, 0};
}

static void passes_the_wall(struct act *act) {
    press(act, 4 + 120 * act->time);
}

static void sinks(struct act *act) {
    act->seen.feet.y = -0.1 * act->time;
}

static void hangs(struct act *act) {
    leans_on_the_wall(act);
    fly(act, 2);
    act->seen.footing = act->tick == 0 ? FOOTING_GROUND : FOOTING_NONE; // So that it has a frame.
}

static void clings(struct act *act) {
    hangs(act);
    act->figure->clings = true;
}

static void floats(struct act *act) {
    act->seen.feet.y = 1;
}

static void stays_put(struct act *act) {
    press(act, 0);
}

static void waits_in_a_queue(struct act *act) {
    press(act, 0);
    act->seen.jostled = true;
}

static void never_takes_off(struct act *act) {
    act->seen.jump = act->tick % 20 < 10;
}

static void swings(struct act *act) {
    press(act, 0.4 * sin(6 * act->time));
}

static void swings_to_rest(struct act *act) {
    press(act, 4.6 + 0.07 * exp(-act->time) * sin(12 * act->time));
}

static void is_steered_to_and_fro(struct act *act) {
    swings(act);
    act->seen.move.x = cos(6 * act->time) > 0 ? 1 : -1;
}

static void shakes(struct act *act) {
    press(act, 4.67 - 0.001 * (act->tick % 2));
}

static void skips(struct act *act) {
    walks(act);
    fly(act, act->tick % 10 == 9 ? 0.001 : 0);
}

static void stumbles(struct act *act) {
    walks(act);
    fly(act, act->tick % 9 > 0 ? 0.001 : 0);
}

static void runs_over_gaps(struct act *act) {
    stumbles(act);
    act->seen.feet.z = 8 * act->time;
}

static void skips_now_and_then(struct act *act) {
    walks(act);
    fly(act, act->tick % 60 == 9 ? 0.001 : 0);
}

static void jump_against(struct act *act, double gravity) {
    double flown = act->time - 1;
    act->seen.jumps = act->tick == 61;
    fly(act, flown > 0 ? greater(0, 5 * flown - gravity * flown * flown / 2) : 0);
}

static void jumps(struct act *act) {
    jump_against(act, GRAVITY);
}

static void jumps_too_high(struct act *act) {
    jump_against(act, 0.9 * GRAVITY);
}

static void is_thrown(struct act *act) {
    jumps(act);
    act->seen.jumps = 0;
}

static void is_thrown_off_a_ladder(struct act *act) {
    is_thrown(act);
    act->seen.footing = act->tick == 60 ? FOOTING_OTHER : act->seen.footing;
}

static void pops_up(struct act *act) {
    act->seen.feet.y = act->tick == 60 ? 0.5 : 0;
}

static void lands_on_high(struct act *act) {
    jumps(act);
    if (act->tick > 80) {
        act->seen.feet.y = 2;
        act->seen.footing = FOOTING_GROUND;
    }
}

static void walk_up(struct act *act, double degrees, double z) {
    double angle = degrees * 3.141592653589793 / 180;
    act->seen.move = (xyz){-1, 0, 0};
    act->seen.feet = (xyz){-20.5 - act->time, (0.5 + act->time) * tan(angle) + 0.32 / cos(angle) - 0.32, z};
}

static void walks_up_a_slope(struct act *act) {
    walk_up(act, 40, 5);
}

static void walks_up_beside_a_wall(struct act *act) {
    walk_up(act, 40, 0.32);
}

static void walks_up_a_cliff(struct act *act) {
    walk_up(act, 60, -5);
}

static void runs_on_the_spot(struct act *act) {
    leans_on_the_wall(act);
    act->seen.velocity.x = 5;
    act->lies = true;
}

static void creeps(struct act *act) {
    act->seen.feet.x = 0.3 * act->time;
    act->lies = true;
}

static void treads(struct act *act) {
    leans_on_the_wall(act);
    act->seen.footfalls = act->tick % 20 == 0;
}

static void feels_a_far_wall(struct act *act) {
    act->seen.wall = (xyz){-1, 0, 0};
}

static void lands_in_silence(struct act *act) {
    jumps(act);
    act->lies = act->seen.footing == FOOTING_GROUND;
}

static const struct {
    void (*play)(struct act *act);
    enum fault_kind fault;
    const char *detail; // A word of it.
} acts[] = {
    {walks, FAULT_NONE, ""},
    {leans_on_the_wall, FAULT_NONE, ""},
    {passes_the_wall, FAULT_THROUGH, ""},
    {sinks, FAULT_SANK, ""},
    {hangs, FAULT_HANGING, ""},
    {clings, FAULT_NONE, ""},
    {floats, FAULT_FLOATING, ""},
    {stays_put, FAULT_BLOCKED, ""},
    {waits_in_a_queue, FAULT_NONE, ""},
    {never_takes_off, FAULT_PINNED, ""},
    {swings, FAULT_CYCLES, ""},
    {swings_to_rest, FAULT_NONE, ""},
    {is_steered_to_and_fro, FAULT_NONE, ""},
    {shakes, FAULT_TREMBLES, ""},
    {skips, FAULT_FLICKERS, ""},
    {stumbles, FAULT_FLICKERS, ""},
    {runs_over_gaps, FAULT_NONE, ""},
    {skips_now_and_then, FAULT_NONE, ""},
    {jumps, FAULT_NONE, ""},
    {jumps_too_high, FAULT_FREE_HEIGHT, "air"},
    {is_thrown, FAULT_FREE_HEIGHT, "air"},
    {is_thrown_off_a_ladder, FAULT_FREE_HEIGHT, "thrown"},
    {pops_up, FAULT_FREE_HEIGHT, "one tick"},
    {lands_on_high, FAULT_FREE_HEIGHT, "landed"},
    {walks_up_a_slope, FAULT_NONE, ""},
    {walks_up_beside_a_wall, FAULT_NONE, ""},
    {walks_up_a_cliff, FAULT_FREE_HEIGHT, "face"},
    {runs_on_the_spot, FAULT_MISREPORTS, "velocity"},
    {creeps, FAULT_MISREPORTS, "velocity"},
    {treads, FAULT_MISREPORTS, "footfalls"},
    {feels_a_far_wall, FAULT_MISREPORTS, "wall"},
    {lands_in_silence, FAULT_MISREPORTS, "event"},
};

// In the site's own frame. `last` is NULL on the first tick.
static struct sighting perform(int number, int tick, const struct sighting *last, struct figure *figure) {
    struct act act = {tick, tick * DT, {.up = {0, 1, 0}, .gravity = {0, -GRAVITY, 0}}, false, figure};
    acts[number].play(&act);
    if (last != NULL && !act.lies) {
        bool stands = act.seen.footing == FOOTING_GROUND;
        act.seen.velocity = xyz_scale(xyz_sub(act.seen.feet, last->feet), 1 / DT);
        act.seen.velocity.y = stands ? 0 : act.seen.velocity.y - GRAVITY * DT / 2;
        act.seen.landings = stands && last->footing == FOOTING_NONE;
    }
    return act.seen;
}

static struct verdict watch(int number, const struct scenery *scenery, xyz velocity) {
    amble_character_desc desc = amble_default_character();
    struct figure figure = figure_of(&desc);
    struct judge judge;
    amble_pose poses[2][5];
    struct sighting own;
    struct verdict verdict = {0};
    for (int tick = 0; tick <= TICKS && verdict.kind == FAULT_NONE; tick++) {
        own = perform(number, tick, tick > 0 ? &own : NULL, &figure);
        struct sighting seen = own;
        for (uint32_t part = 0; part < scenery->part_count; part++) {
            amble_pose *pose = &poses[tick % 2][part];
            *pose = scenery->start_poses[part];
            pose->position = xyz_along(pose->position, velocity, part > 0 ? tick * DT : 0);
        }
        seen.poses = poses[tick % 2];
        seen.feet = xyz_along(seen.feet, velocity, tick * DT);
        seen.carried = velocity;
        seen.ground = scenery->part_count > 1;
        if (tick == 0) {
            judge_begin(&judge, scenery, &figure, &seen);
        } else {
            verdict = judge_tick(&judge, &seen, DT);
        }
    }
    return verdict;
}

static void check_act(int number, const char *site, xyz velocity) {
    amble_scene *scene = parse(site);
    struct scenery scenery;
    assert_ok(scenery_create(&scenery, scene->objects, scene->object_count, NULL));
    struct verdict verdict = watch(number, &scenery, velocity);
    assert_near(verdict.kind, acts[number].fault, 0);
    assert_contains(verdict.detail != NULL ? verdict.detail : "", acts[number].detail);
    scenery_release(&scenery);
    amble_scene_destroy(scene);
}

TABLE(each_act_is_judged_rightly_at_a_station, COUNT(acts)) {
    check_act(row, SITE("kind = 'fixed'"), (xyz){0, 0, 0});
}

TABLE(each_act_is_judged_rightly_aboard, COUNT(acts)) {
    check_act(row, SITE("kind = 'kinematic'"), (xyz){20, 3, -7});
}

RUN(T(each_act_is_judged_rightly_at_a_station), T(each_act_is_judged_rightly_aboard))
