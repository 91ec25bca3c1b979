#include "judge.h"

#define CRUSH_SECONDS 0.5
#define FLOATING_SECONDS 0.5
#define BLOCKED_SECONDS 0.75
#define HANGING_SECONDS 3.0
#define PINNED_PRESSES 3u

// One part of the scenery, and the paths of a capsule's axis in its frame.
struct passage {
    const struct survey *survey;
    uint32_t part;
    double radius;
};

static double stride_between(struct segment from, struct segment to) {
    return greater(xyz_distance(from.a, to.a), xyz_distance(from.b, to.b));
}

static struct segment segment_between(struct segment from, struct segment to, double share) {
    return (struct segment){xyz_between(from.a, to.a, share), xyz_between(from.b, to.b, share)};
}

// The first object that the axis comes within `margin` of on its straight way, or SCENE_NONE. Each advance is the
// distance to the nearest surface, so that nothing can be stepped over.
static uint32_t first_met(const struct passage *passage, struct segment from, struct segment to, double margin) {
    double length = stride_between(from, to);
    double gone = 0;
    while (gone < length) {
        struct segment axis = segment_between(from, to, gone / length);
        struct nearest nearest = survey_nearest_in(passage->survey, passage->part, axis, length - gone + margin);
        if (nearest.object == SCENE_NONE || nearest.distance < margin) {
            return nearest.object;
        }
        gone += nearest.distance - margin / 2;
    }
    return SCENE_NONE;
}

// A fast tick can slide round an obstacle that the straight line cuts. Looks for such a path, with one bend.
static bool has_detour(const struct passage *passage, struct segment from, struct segment to, double reach) {
    enum {
        SIDE = 9
    };
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int cell[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        xyz offset = xyz_sub(xyz_scale((xyz){cell[0], cell[1], cell[2]}, 1.0 / (SIDE - 1)), (xyz){0.5, 0.5, 0.5});
        struct segment bend = segment_moved(segment_between(from, to, 0.5), offset, reach);
        if (stride_between(from, bend) + stride_between(bend, to) <= reach &&
            first_met(passage, from, bend, passage->radius / 2) == SCENE_NONE &&
            first_met(passage, bend, to, passage->radius / 2) == SCENE_NONE) {
            return true;
        }
    }
    return false;
}

static struct survey survey_at(const struct judge *judge, const struct sighting *sighting, bool rigid_only) {
    return (struct survey){judge->scenery, sighting->poses, judge->figure.layers, rigid_only};
}

// On a spring, only the head is sure to be where the feet say.
static struct segment axis_at(const struct judge *judge, const struct sighting *sighting) {
    struct segment axis = figure_axis(&judge->figure, sighting->feet, sighting->up);
    return judge->figure.springy ? (struct segment){axis.b, axis.b} : axis;
}

// Each part is judged in its own frame, so that a wall sweeping over a character counts too.
static uint32_t passed_through(const struct judge *judge, const struct sighting *now, double dt) {
    const struct sighting *last = &judge->last;
    struct survey before = survey_at(judge, last, true);
    struct survey after = survey_at(judge, now, true);
    double touch = judge->figure.radius / 100;
    double own_reach = greater(xyz_length(last->velocity), xyz_length(now->velocity)) * dt + judge->figure.step;
    uint32_t part_count = judge->crush_seconds > 0 ? 1 : judge->scenery->part_count;
    for (uint32_t part = 0; part < part_count; part++) {
        struct passage passage = {&after, part, judge->figure.radius};
        struct segment from = survey_inward(&before, part, axis_at(judge, last));
        struct segment to = survey_inward(&after, part, axis_at(judge, now));
        uint32_t object = first_met(&passage, from, to, touch);
        if (object == SCENE_NONE || survey_nearest_in(&after, part, from, touch).object != SCENE_NONE) {
            continue; // An axis that began in a surface had no side to keep to.
        }
        double swept = stride_between(from, survey_inward(&after, part, axis_at(judge, last)));
        if (!has_detour(&passage, from, to, own_reach + swept)) {
            return object;
        }
    }
    return SCENE_NONE;
}

// Its word that it is crushed is taken only while a moving body is at hand to do it.
static void watch_crushing(struct judge *judge, const struct sighting *now, double dt) {
    judge->crush_seconds -= dt;
    if (!now->crushed) {
        return;
    }
    struct survey before = survey_at(judge, &judge->last, false);
    struct survey after = survey_at(judge, now, false);
    double reach = 2 * judge->figure.radius + xyz_distance(now->feet, judge->last.feet);
    if (survey_nearest_moving(&after, axis_at(judge, now), reach).object != SCENE_NONE ||
        survey_nearest_moving(&before, axis_at(judge, now), reach).object != SCENE_NONE) {
        judge->crush_seconds = CRUSH_SECONDS + dt;
    }
}

static struct verdict judge_sinking(struct judge *judge, const struct sighting *now) {
    struct survey survey = survey_at(judge, now, true);
    double limit = greater(judge->figure.radius - DEEPEST_ALLOWED, judge->figure.radius / 2);
    struct nearest nearest = judge->crush_seconds > 0 ? survey_nearest_in(&survey, 0, axis_at(judge, now), limit)
                                                      : survey_nearest(&survey, axis_at(judge, now), limit);
    bool repeated = judge->sunk;
    judge->sunk = nearest.object != SCENE_NONE && !judge->figure.springy;
    return (struct verdict){judge->sunk ? FAULT_SANK : FAULT_NONE, nearest.object,
                            judge->figure.radius - nearest.distance, repeated};
}

// Counts on while `goes_on` and the feet stay within reach; otherwise starts again from here.
static void update_stay(struct stay *stay, xyz feet, double reach, bool goes_on, double dt) {
    if (goes_on && xyz_distance(stay->place, feet) <= reach) {
        stay->seconds += dt;
    } else {
        *stay = (struct stay){feet, 0};
    }
}

static void watch_stays(struct judge *judge, const struct sighting *now, double dt) {
    const struct sighting *last = &judge->last;
    double radius = judge->figure.radius;
    bool steady = !now->carried && now->gravity > 0 && xyz_dot(now->up, last->up) > 0.9999;
    bool stands = steady && now->footing == FOOTING_GROUND;
    update_stay(&judge->still, now->feet, radius / 4, steady && now->footing != FOOTING_OTHER, dt);
    update_stay(&judge->hanging, now->feet, radius, steady && now->footing == FOOTING_NONE, dt);
    update_stay(&judge->pushing, now->feet, radius / 4, stands && xyz_distance(now->move, last->move) == 0, dt);
    if (judge->still.seconds == 0) {
        judge->presses = 0;
    } else if (now->jump && !last->jump && last->footing == FOOTING_GROUND) {
        judge->presses++;
    }
    judge->stuck = judge->stuck && (judge->still.seconds > 0 || judge->hanging.seconds > 0);
}

// A step or a flat foot can hold the capsule some way from its support, but no farther than this.
static bool is_floating(struct judge *judge, const struct survey *survey, const struct sighting *now, double dt) {
    const struct figure *figure = &judge->figure;
    struct segment axis = figure_axis(figure, now->feet, now->up);
    double touching = figure->radius + 2 * figure->skin;
    axis.b = axis.a;
    bool floats = now->footing == FOOTING_GROUND && !figure->springy &&
                  survey_nearest(survey, axis, touching).object == SCENE_NONE &&
                  survey_nearest(survey, axis, 1.5 * touching + figure->step).object == SCENE_NONE;
    bool was_reported = judge->floating_seconds >= FLOATING_SECONDS;
    judge->floating_seconds = floats ? judge->floating_seconds + dt : 0;
    return judge->floating_seconds >= FLOATING_SECONDS && !was_reported;
}

// Each test asks first whether a sound character would have left the place by now, with a wide margin.
static enum fault_kind judge_progress(struct judge *judge, const struct survey *survey, const struct sighting *now) {
    const struct figure *figure = &judge->figure;
    double hung = judge->hanging.seconds;
    if (hung >= HANGING_SECONDS && now->gravity * hung * hung > 100 * figure->radius) {
        return FAULT_HANGING;
    }
    double pushed = judge->pushing.seconds;
    double effort = xyz_length(xyz_across(xyz_across(now->move, figure->plane), now->up));
    double expected = lesser(lesser(effort, 1) * figure->speed * pushed, figure->acceleration * pushed * pushed / 8);
    if (pushed >= BLOCKED_SECONDS && expected > 2 * figure->radius) {
        judge->pushing.seconds = 0;
        if (room_to_walk(survey, figure, now->feet, now->up, figure_heading(figure, now->move, now->up))) {
            return FAULT_BLOCKED;
        }
    }
    return FAULT_NONE;
}

// Judged once the last press is over, so that it has had its chance.
static bool is_pinned(struct judge *judge, const struct survey *survey, const struct sighting *now) {
    const struct figure *figure = &judge->figure;
    if (judge->presses < PINNED_PRESSES || now->jump) {
        return false;
    }
    judge->presses = 0;
    return figure->jump_speed * figure->jump_speed > 4 * now->gravity * figure->radius &&
           room_to_jump(survey, figure, now->feet, now->up);
}

static enum fault_kind judge_freedom(struct judge *judge, const struct sighting *now, double dt) {
    struct survey survey = survey_at(judge, now, false);
    watch_stays(judge, now, dt);
    if (is_floating(judge, &survey, now, dt)) {
        return FAULT_FLOATING;
    }
    if (judge->stuck || judge->figure.springy) {
        return FAULT_NONE;
    }
    // A way that is clear now may not have been a moment ago.
    if (survey_nearest_moving(&survey, axis_at(judge, now), 4 * judge->figure.radius).object != SCENE_NONE) {
        judge->pushing.seconds = 0;
        judge->presses = 0;
    }
    enum fault_kind kind = is_pinned(judge, &survey, now) ? FAULT_PINNED : judge_progress(judge, &survey, now);
    judge->stuck = kind != FAULT_NONE;
    return kind;
}

struct sighting sighting_of(const amble_view *view, const amble_intent *intent, const amble_pose *poses,
                            double gravity) {
    enum footing footing =
        view->mode == AMBLE_MODE_AIR || view->mode == AMBLE_MODE_SLIDE ? FOOTING_NONE : FOOTING_OTHER;
    return (struct sighting){
        .feet = view->feet,
        .up = xyz_from(view->up),
        .velocity = xyz_add(xyz_from(view->velocity), xyz_from(view->carried)),
        .footing = view->mode == AMBLE_MODE_GROUND ? FOOTING_GROUND : footing,
        .carried = xyz_length(xyz_from(view->carried)) > 0,
        .crushed = view->crushed,
        .gravity = gravity,
        .move = xyz_from(intent->move),
        .jump = intent->jump,
        .poses = poses,
    };
}

void judge_begin(struct judge *judge, const struct scenery *scenery, const struct figure *figure,
                 const struct sighting *first) {
    struct stay here = {first->feet, 0};
    *judge = (struct judge){
        .scenery = scenery, .figure = *figure, .last = *first, .still = here, .hanging = here, .pushing = here};
}

struct verdict judge_tick(struct judge *judge, const struct sighting *now, double dt) {
    watch_crushing(judge, now, dt);
    uint32_t crossed = passed_through(judge, now, dt);
    struct verdict verdict = judge_sinking(judge, now);
    enum fault_kind stuck = judge_freedom(judge, now, dt);
    judge->last = *now;
    if (crossed != SCENE_NONE) {
        return (struct verdict){.kind = FAULT_THROUGH, .object = crossed};
    }
    return stuck != FAULT_NONE ? (struct verdict){.kind = stuck, .object = SCENE_NONE} : verdict;
}
