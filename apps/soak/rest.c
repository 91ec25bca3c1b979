#include "rest.h"

#define LEG_SECONDS 0.25
#define LEAST_LEGS 6

// A path this many times as long as the box round it has gone over the same ground more than twice each way.
#define RETRACED 4.5
#define LEAST_PATH 0.005 // Metres. Less cannot be seen.

// A swing that loses more than this share from the first third of its time to the last is coming to rest.
#define DYING_AWAY 0.3

#define BLIP_SECONDS 0.051 // Three ticks at 60 Hz.
#define BLIP_HEIGHT 0.1
#define BLIP_GAP 0.5 // Seconds.

// A flight may last longer and still be no fall, if it spans less than a gap that the foot would bridge.
#define STUMBLE_SECONDS 0.25
#define STUMBLE_RADII 1.5
#define BLIPS_IN_A_FLICKER 3

static bool holds_one_move(const struct sighting *last, const struct sighting *now) {
    return xyz_distance(last->move, now->move) == 0 && last->jump == now->jump && last->run == now->run &&
           last->sneak == now->sneak && last->crouch == now->crouch;
}

// Counting back from the latest that is finished.
static const struct leg *leg_back(const struct rest_watch *watch, uint32_t back) {
    return &watch->legs[(watch->leg_count - 1 - back) % REST_LEGS];
}

static bool dies_away(const struct rest_watch *watch, uint32_t count) {
    double early = 0;
    double late = 0;
    for (uint32_t i = 0; i < count / 3; i++) {
        late += leg_back(watch, i)->length;
        early += leg_back(watch, count - 1 - i)->length;
    }
    return late < (1 - DYING_AWAY) * early;
}

static struct verdict find_retracing(const struct rest_watch *watch, const struct figure *figure) {
    struct leg all = {bounds_empty(), 0, 0};
    for (uint32_t count = 1; count <= watch->leg_count && count < REST_LEGS; count++) {
        const struct leg *leg = leg_back(watch, count - 1);
        all =
            (struct leg){bounds_joined(all.bounds, leg->bounds), all.length + leg->length, all.seconds + leg->seconds};
        double extent = xyz_distance(all.bounds.min, all.bounds.max);
        if (count >= LEAST_LEGS && all.length > greater(RETRACED * extent, LEAST_PATH) && !dies_away(watch, count)) {
            return (struct verdict){extent < figure->radius / 10 ? FAULT_TREMBLES : FAULT_CYCLES, SCENE_NONE,
                                    .seconds = all.seconds};
        }
    }
    return (struct verdict){0};
}

struct verdict judge_rest(struct rest_watch *watch, const struct tick_seen *tick) {
    const struct leg fresh = {bounds_around(tick->frame->place, 0), 0, 0};
    if (!tick->frame->calm || !holds_one_move(tick->last, tick->now)) {
        watch->legs[0] = fresh;
        watch->leg_count = 0;
        watch->reported = false;
        return (struct verdict){0};
    }
    struct leg *leg = &watch->legs[watch->leg_count % REST_LEGS];
    *leg = (struct leg){bounds_joined(leg->bounds, fresh.bounds), leg->length + xyz_length(tick->frame->moved),
                        leg->seconds + tick->dt};
    if (leg->seconds < 0.99 * LEG_SECONDS) {
        return (struct verdict){0};
    }
    watch->legs[++watch->leg_count % REST_LEGS] = fresh;
    struct verdict verdict = watch->reported ? (struct verdict){0} : find_retracing(watch, tick->figure);
    watch->reported = watch->reported || verdict.kind != FAULT_NONE;
    return verdict;
}

// Whether this tick ended a flight that was not asked for, and went nowhere up or down.
static bool ends_a_blip(struct rest_watch *watch, const struct tick_seen *tick) {
    const struct sighting *now = tick->now;
    if (tick->last->footing == FOOTING_GROUND) {
        watch->take_off = xyz_sub(tick->frame->place, tick->frame->moved);
        watch->flight = 0;
    }
    if (now->jumps > 0 || now->footing == FOOTING_OTHER || !tick->frame->calm) {
        watch->flight = -1;
    }
    if (now->footing != FOOTING_GROUND) {
        watch->flight += watch->flight >= 0 ? tick->dt : 0;
        return false;
    }
    xyz flown = xyz_sub(tick->frame->place, watch->take_off);
    bool stumble = watch->flight <= STUMBLE_SECONDS && xyz_length(flown) < STUMBLE_RADII * tick->figure->radius;
    return watch->flight >= 0 && (watch->flight > 0 || now->landings > 0) &&
           (watch->flight <= BLIP_SECONDS || stumble) &&
           fabs(xyz_dot(flown, now->up)) <= lesser(BLIP_HEIGHT, tick->figure->snap);
}

struct verdict judge_flicker(struct rest_watch *watch, const struct tick_seen *tick) {
    watch->since_blip += tick->dt;
    watch->run_seconds += tick->dt;
    if (!ends_a_blip(watch, tick)) {
        return (struct verdict){0};
    }
    if (watch->since_blip > BLIP_GAP || watch->run == 0) {
        watch->run = 0;
        watch->run_seconds = 0;
    }
    watch->blips += watch->flight > 0 && watch->flight <= BLIP_SECONDS;
    watch->since_blip = 0;
    return (struct verdict){++watch->run == BLIPS_IN_A_FLICKER ? FAULT_FLICKERS : FAULT_NONE, SCENE_NONE,
                            .seconds = watch->run_seconds};
}
