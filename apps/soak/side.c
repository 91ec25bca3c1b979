#include "side.h"

#define DEEPEST_ALLOWED 0.01 // Metres into a surface.
#define CRUSH_SECONDS 0.5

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

// Each part is judged in its own frame, so that a wall sweeping over a character counts too.
static uint32_t passed_through(const struct side_watch *watch, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    const struct sighting *last = tick->last;
    const struct sighting *now = tick->now;
    struct survey before = survey_of(tick, last, true);
    struct survey after = survey_of(tick, now, true);
    double touch = figure->radius / 100;
    double speed =
        greater(xyz_length(xyz_add(last->velocity, last->carried)), xyz_length(xyz_add(now->velocity, now->carried)));
    struct segment start = sighting_axis(last, figure);
    struct segment end = sighting_axis(now, figure);
    // Swapping ends moves nothing.
    start = xyz_dot(last->up, now->up) < 0 ? (struct segment){start.b, start.a} : start;
    uint32_t part_count = watch->crush_seconds > 0 ? 1 : tick->scenery->part_count;
    for (uint32_t part = 0; part < part_count; part++) {
        struct passage passage = {&after, part, figure->radius};
        struct segment from = survey_inward(&before, part, start);
        struct segment to = survey_inward(&after, part, end);
        uint32_t object = first_met(&passage, from, to, touch);
        if (object == SCENE_NONE || survey_nearest_in(&after, part, from, touch).object != SCENE_NONE) {
            continue; // An axis that began in a surface had no side to keep to.
        }
        double swept = stride_between(from, survey_inward(&after, part, start));
        if (!has_detour(&passage, from, to, speed * tick->dt + figure->step + swept)) {
            return object;
        }
    }
    return SCENE_NONE;
}

// Its word that it is crushed is taken only while a moving body is at hand to do it.
static void watch_crushing(struct side_watch *watch, const struct tick_seen *tick) {
    watch->crush_seconds -= tick->dt;
    if (!tick->now->crushed) {
        return;
    }
    struct survey before = survey_of(tick, tick->last, false);
    struct survey after = survey_of(tick, tick->now, false);
    struct segment axis = sighting_axis(tick->now, tick->figure);
    double reach =
        2 * greater(tick->figure->radius, tick->figure->width) + xyz_distance(tick->now->feet, tick->last->feet);
    if (survey_nearest_moving(&after, axis, reach).object != SCENE_NONE ||
        survey_nearest_moving(&before, axis, reach).object != SCENE_NONE) {
        watch->crush_seconds = CRUSH_SECONDS + tick->dt;
    }
}

// How deep a body goes is its engine's business, and not judged.
static struct verdict judge_sinking(struct side_watch *watch, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    struct survey survey = survey_of(tick, tick->now, true);
    struct segment axis = sighting_axis(tick->now, figure);
    double limit = greater(figure->radius - DEEPEST_ALLOWED, figure->radius / 2);
    struct nearest nearest =
        watch->crush_seconds > 0 ? survey_nearest_in(&survey, 0, axis, limit) : survey_nearest(&survey, axis, limit);
    if (figure->width > 0 && nearest.object == SCENE_NONE) {
        struct block block = figure_block(figure, axis, tick->now->up, limit - figure->radius);
        nearest.object = survey_overlap(&survey, &block, watch->crush_seconds > 0 ? 1 : tick->scenery->part_count);
    }
    bool repeated = watch->sunk;
    watch->sunk = nearest.object != SCENE_NONE && !figure->by_engine;
    return (struct verdict){watch->sunk && !repeated ? FAULT_SANK : FAULT_NONE, nearest.object,
                            .depth = figure->radius - nearest.distance};
}

struct verdict judge_side(struct side_watch *watch, const struct tick_seen *tick) {
    watch_crushing(watch, tick);
    uint32_t crossed = passed_through(watch, tick);
    struct verdict sinking = judge_sinking(watch, tick);
    return crossed != SCENE_NONE ? (struct verdict){FAULT_THROUGH, .object = crossed} : sinking;
}
