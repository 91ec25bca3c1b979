#include "stuck.h"

#define FLOATING_SECONDS 0.5
#define BLOCKED_SECONDS 0.75
#define HANGING_SECONDS 3.0
#define PINNED_PRESSES 3u

// Counts on while `goes_on` and the feet stay within reach; otherwise starts again from here.
static void update_stay(struct stay *stay, const struct tick_seen *tick, double reach, bool goes_on) {
    if (goes_on && xyz_distance(stay->place, tick->frame->place) <= reach) {
        stay->seconds += tick->dt;
    } else {
        *stay = (struct stay){tick->frame->place, 0};
    }
}

static void watch_stays(struct stuck_watch *watch, const struct tick_seen *tick) {
    const struct sighting *last = tick->last;
    const struct sighting *now = tick->now;
    double radius = tick->figure->radius;
    // On a planet gravity is never steady, but a character that stays put there is as stuck as any.
    bool steady = xyz_distance(now->carried, tick->frame->velocity) < 0.01 && xyz_length(now->gravity) > 0 &&
                  xyz_dot(now->up, last->up) > 0.9999;
    bool stands = tick->figure->floats || (steady && now->footing == FOOTING_GROUND);
    bool clings = tick->figure->clings && xyz_length(now->wall) > 0 && xyz_length(now->move) > 0;
    update_stay(&watch->still, tick, radius / 4, steady && now->footing != FOOTING_OTHER);
    update_stay(&watch->hanging, tick, radius, steady && now->footing == FOOTING_NONE && !clings);
    update_stay(&watch->pushing, tick, radius / 4, stands && xyz_distance(now->move, last->move) == 0);
    if (watch->still.seconds == 0) {
        watch->presses = 0;
    } else if (now->jump && !last->jump && last->footing == FOOTING_GROUND) {
        watch->presses++;
    }
    watch->reported = watch->reported && (watch->still.seconds > 0 || watch->hanging.seconds > 0);
}

// A step or a flat foot can hold the capsule some way from its support, but no farther than this.
static bool is_floating(struct stuck_watch *watch, const struct survey *survey, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    struct segment axis = figure_axis(figure, tick->now->feet, tick->now->up);
    double touching = greater(figure->radius, 2 * figure->width) + 2 * figure->skin;
    axis.b = axis.a;
    bool floats = tick->now->footing == FOOTING_GROUND && !tick->now->jostled &&
                  survey_nearest(survey, axis, touching).object == SCENE_NONE &&
                  survey_nearest(survey, axis, 1.5 * touching + figure->step).object == SCENE_NONE;
    bool was_reported = watch->floating_seconds >= FLOATING_SECONDS;
    watch->floating_seconds = floats ? watch->floating_seconds + tick->dt : 0;
    return watch->floating_seconds >= FLOATING_SECONDS && !was_reported;
}

static bool is_hanging(const struct stuck_watch *watch, const struct tick_seen *tick) {
    double hung = watch->hanging.seconds;
    return hung >= HANGING_SECONDS && xyz_length(tick->now->gravity) * hung * hung > 100 * tick->figure->radius;
}

static bool is_blocked(struct stuck_watch *watch, const struct survey *survey, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    const struct sighting *now = tick->now;
    double pushed = watch->pushing.seconds;
    double effort = xyz_length(figure_level(figure, now->move, now->up));
    double expected = lesser(lesser(effort, 1) * figure->speed * pushed, figure->acceleration * pushed * pushed / 8);
    if (pushed < BLOCKED_SECONDS || expected <= 2 * figure->radius) {
        return false;
    }
    watch->pushing.seconds = 0;
    return room_to_walk(survey, figure, now->feet, now->up, figure_heading(figure, now->move, now->up));
}

// Judged once the last press is over, so that it has had its chance.
static bool is_pinned(struct stuck_watch *watch, const struct survey *survey, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    const struct sighting *now = tick->now;
    if (watch->presses < PINNED_PRESSES || now->jump) {
        return false;
    }
    watch->presses = 0;
    return figure->jump_speed * figure->jump_speed > 4 * xyz_length(now->gravity) * figure->radius &&
           room_to_jump(survey, figure, now->feet, now->up);
}

struct verdict judge_stuck(struct stuck_watch *watch, const struct tick_seen *tick) {
    struct survey survey = survey_of(tick, tick->now, false);
    watch_stays(watch, tick);
    if (is_floating(watch, &survey, tick)) {
        return (struct verdict){FAULT_FLOATING, SCENE_NONE, .seconds = FLOATING_SECONDS};
    }
    // A way that is clear now may not have been a moment ago, and the scenery has no other characters in it.
    if (tick->frame->crowded || tick->now->jostled) {
        watch->pushing.seconds = 0;
        watch->presses = 0;
    }
    enum fault_kind kind = FAULT_NONE;
    if (watch->reported) {
        return (struct verdict){0};
    }
    if (is_pinned(watch, &survey, tick)) {
        kind = FAULT_PINNED;
    } else if (is_hanging(watch, tick)) {
        kind = FAULT_HANGING;
    } else if (is_blocked(watch, &survey, tick)) {
        kind = FAULT_BLOCKED;
    }
    watch->reported = kind != FAULT_NONE;
    return (struct verdict){kind, SCENE_NONE, .seconds = greater(watch->still.seconds, watch->hanging.seconds)};
}
