#include "twins.h"

#define SAME_PATH 0.01 // Metres.
#define FASTEST_ABOARD 50.0
#define SHAKES 16

// At another rate it must stop this near, having come at least so near; a spring is held to less.
#define SAME_STOP 0.02
#define SAME_SPRINGY_STOP 0.1
#define SAME_OBSTACLE 0.15
#define AT_REST 0.001 // Metres in half a second.

// How far a world is shaken, at most, to see whether it is on a limit. Rounding alone tells twins apart, by up to a
// tenth of a millimetre in the end; but limits hold only to a millimetre, whatever the scale; and a tick may end
// anywhere.
static const struct {
    double starts, solids;
} shakes[TWIN_KINDS] = {
    [TWIN_ABOARD] = {1e-4, 1e-4}, [TWIN_TURNED] = {1e-4, 1e-4}, [TWIN_MIRRORED] = {1e-4, 1e-4},
    [TWIN_SCALED] = {2e-3, 2e-3}, [TWIN_RATE] = {2e-2, 2e-3},   [TWIN_SHIFTED] = {1e-4, 1e-4},
};

void make_twin(struct twin *twin, enum twin_kind kind, const struct plan *plan, uint64_t seed) {
    struct dice dice = dice_seeded(seed, 2);
    struct setting *setting = &twin->setting;
    *twin = (struct twin){kind, *plan, PLAIN_SETTING};
    xyz way = plan_random_vector(plan, 1, &dice);
    switch (kind) {
    case TWIN_ABOARD:
        way.y = dice_chance(&dice, 0.5) ? 0 : way.y;
        // A scene keeps a velocity as floats, so one that they hold exactly is the same for every body.
        way = xyz_scale(xyz_unit(way), 64 * dice_between(&dice, 0.5, FASTEST_ABOARD));
        setting->velocity = xyz_scale((xyz){trunc(way.x), trunc(way.y), trunc(way.z)}, 1.0 / 64);
        break;
    case TWIN_TURNED:
        setting->turn = plan_is_2d(plan) ? (xyz){0, 0, 180 * way.x} : xyz_scale(way, 180);
        if (plan->walkers[0].desc.shape == AMBLE_SHAPE_BOX && !plan_is_2d(plan)) {
            // A box turns with up and not with yaw.
            setting->turn = (xyz){setting->turn.x, 90 * floor(2 * way.y + 0.5), 0};
        }
        break;
    case TWIN_MIRRORED:
        setting->mirrored = true;
        break;
    case TWIN_SCALED:
        setting->scale = way.x > 0 ? 1.2 + 2 * way.x : 1 / (1.2 - way.x);
        break;
    case TWIN_RATE:
        twin->plan.rate = plan->rate == 30 ? 60 : 30;
        twin->plan.rate = plan->rate <= 60 && way.x > 0.3 ? 240 : twin->plan.rate;
        break;
    default:
        plan_shake(&twin->plan, 1e-6, 0, &dice);
    }
}

static double distance_on(const struct play *a, const struct play *b, uint32_t tick) {
    double widest = 0;
    for (uint32_t i = 0; i < a->walker_count; i++) {
        widest = greater(widest, xyz_distance(a->feet[tick][i], b->feet[tick][i]));
    }
    return widest;
}

// Over the ticks that `b` has.
static struct comparison compare_paths(const struct plan *plan, const struct play *a, const struct play *b) {
    for (uint32_t tick = 0; tick <= b->ticks; tick++) {
        if (distance_on(a, b, tick) > SAME_PATH) {
            return (struct comparison){LIKENESS_BREACH, (double)tick / plan->rate, distance_on(a, b, b->ticks)};
        }
    }
    return (struct comparison){.likeness = LIKENESS_SAME};
}

static bool is_stopped(const struct play *play, uint32_t rate) {
    return play->ticks > rate && play->grounded_ticks == play->ticks &&
           xyz_distance(play->feet[play->ticks][0], play->feet[play->ticks - rate / 2][0]) < AT_REST;
}

// Whether something stopped `a` and `b` came there on foot, and if so whether `b` stopped too.
static struct comparison compare_stop(const struct plan *plan, const struct play *a, uint32_t a_rate,
                                      const struct play *b, uint32_t b_rate) {
    xyz stop = a->feet[a->ticks][0];
    double apart = xyz_distance(stop, b->feet[b->ticks][0]);
    bool springy = plan->walkers[0].desc.mover != AMBLE_MOVER_KINEMATIC;
    for (uint32_t tick = 1; is_stopped(a, a_rate) && tick <= b->grounded_ticks; tick++) {
        struct segment stride = {b->feet[tick - 1][0], b->feet[tick][0]};
        if (segment_to_segment(stride, (struct segment){stop, stop}) < SAME_OBSTACLE) {
            bool same = apart <= (springy ? SAME_SPRINGY_STOP : SAME_STOP);
            bool on_its_way = !same && apart < SAME_OBSTACLE && b->grounded_ticks == b->ticks && !is_stopped(b, b_rate);
            return (struct comparison){on_its_way ? LIKENESS_UNKNOWN
                                       : same     ? LIKENESS_SAME
                                                  : LIKENESS_BREACH,
                                       (double)tick / b_rate, apart};
        }
    }
    return (struct comparison){.likeness = LIKENESS_UNKNOWN};
}

// Paths differ with the rate, by when a tick ends. What stops them may not.
static struct comparison compare_stops(const struct plan *plan, const struct play *a, const struct play *b,
                                       uint32_t b_rate) {
    struct comparison comparison = compare_stop(plan, a, plan->rate, b, b_rate);
    return comparison.likeness != LIKENESS_UNKNOWN ? comparison : compare_stop(plan, b, b_rate, a, plan->rate);
}

// A shake moves the whole path a little, which is no sign of a limit. So it must part as the twin did.
static bool parts_when_shaken(const struct plan *plan, const struct play *play, enum twin_kind kind, double seconds,
                              uint64_t seed) {
    static struct plan shaken;
    static struct play other;
    struct dice dice = dice_seeded(seed, 3);
    uint32_t ticks = (uint32_t)lesser((seconds + 0.2) * plan->rate, play->ticks);
    for (int i = 0; i < SHAKES; i++) {
        double share = i % 4 == 0 ? 0.01 : 1;
        shaken = *plan;
        plan_shake(&shaken, share * shakes[kind].starts, share * shakes[kind].solids, &dice);
        play_plan(&other, &shaken, &PLAIN_SETTING, kind == TWIN_RATE ? 0 : ticks, false);
        struct comparison comparison =
            kind == TWIN_RATE ? compare_stops(plan, play, &other, plan->rate) : compare_paths(plan, play, &other);
        if (comparison.likeness == LIKENESS_BREACH) {
            return true;
        }
    }
    return false;
}

struct comparison compare_with_twin(const struct plan *plan, const struct play *play, const struct twin *twin,
                                    uint64_t seed) {
    static struct play other;
    bool by_stops = twin->kind == TWIN_RATE;
    // In a crush it keeps its side of what is fixed, and aboard nothing is.
    uint32_t ticks = twin->kind == TWIN_ABOARD ? play->uncrushed_ticks : play->ticks;
    if (ticks == 0) {
        return (struct comparison){.likeness = LIKENESS_UNKNOWN};
    }
    play_plan(&other, &twin->plan, &twin->setting, by_stops ? 0 : ticks, false);
    if (other.failure.status != AMBLE_OK) {
        return (struct comparison){LIKENESS_BREACH, (double)other.ticks / twin->plan.rate, HUGE_VAL};
    }
    struct comparison comparison =
        by_stops ? compare_stops(plan, play, &other, twin->plan.rate) : compare_paths(plan, play, &other);
    if (comparison.likeness == LIKENESS_BREACH && parts_when_shaken(plan, play, twin->kind, comparison.seconds, seed)) {
        comparison.likeness = LIKENESS_TIPPED;
    }
    return comparison;
}
