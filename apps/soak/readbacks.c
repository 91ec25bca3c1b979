#include "readbacks.h"

// A velocity is wrong by this share of itself and this many metres a second, for so many ticks and seconds.
#define WRONG_SHARE 0.15
#define WRONG_SPEED 0.1
#define WRONG_TICKS 3
#define WRONG_SECONDS 0.049

#define FOOTFALLS_ON_THE_SPOT 3
#define QUIET_SECONDS 1.0

// The velocity changed at some moment of the tick, so the move may be anywhere between the old and the new.
static bool is_velocity_wrong(const struct tick_seen *tick) {
    const struct sighting *last = tick->last;
    const struct sighting *now = tick->now;
    xyz moved = xyz_scale(xyz_across(tick->frame->moved, now->up), 1 / tick->dt);
    xyz before = xyz_across(last->velocity, now->up);
    xyz after = xyz_across(now->velocity, now->up);
    double error = xyz_distance(moved, xyz_between(before, after, 0.5)) - xyz_distance(before, after) / 2;
    bool maybe_shoved = now->jostled && xyz_length(moved) > xyz_length(after);
    return !maybe_shoved && error > WRONG_SHARE * greater(xyz_length(moved), xyz_length(after)) + WRONG_SPEED;
}

static bool treads_on_the_spot(struct readback_watch *watch, const struct tick_seen *tick) {
    if (!tick->frame->alone || xyz_distance(tick->frame->place, watch->footfall_place) > tick->figure->radius / 4) {
        watch->footfalls = 0;
    }
    if (watch->footfalls == 0) {
        watch->footfall_place = tick->frame->place;
        watch->treading = 0;
    }
    watch->treading += tick->dt;
    watch->footfalls += tick->now->footfalls;
    return tick->now->footfalls > 0 && watch->footfalls >= FOOTFALLS_ON_THE_SPOT;
}

// It may find a wall that is two skins off. One that it touched in passing cannot be told from none.
// A box that meets a wall's edge with its flat side reports the wall's face, which may be 45 degrees off that side.
static xyz side_toward(const struct figure *figure, const struct sighting *now) {
    struct block block = figure_block(figure, figure_axis(figure, now->feet, now->up), now->up, 0);
    xyz arm = block.arms[fabs(xyz_dot(block.arms[0], now->wall)) > fabs(xyz_dot(block.arms[2], now->wall)) ? 0 : 2];
    return xyz_unit(xyz_scale(arm, xyz_dot(arm, now->wall)));
}

static bool is_wall_missing(const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    double way = greater(xyz_length(tick->frame->moved), xyz_length(tick->last->velocity) * tick->dt);
    if (way > figure->radius / 10) {
        return false;
    }
    struct survey survey = survey_of(tick, tick->now, false);
    if (figure->width > 0) {
        double depth = figure->radius / 4 + 3 * figure->skin;
        // It may have just gone past the wall's edge. On the ground the floor must not count.
        double margin = way + figure->radius / 100;
        xyz up = tick->now->up;
        xyz feet =
            xyz_along(tick->now->feet, up, tick->now->footing == FOOTING_GROUND ? margin + figure->radius / 2000 : 0);
        return block_is_clear(&survey, figure, xyz_along(feet, tick->now->wall, -depth), up, figure->skin + margin) &&
               block_is_clear(&survey, figure, xyz_along(feet, side_toward(figure, tick->now), -depth), up,
                              figure->skin + margin);
    }
    struct segment axis = figure_axis(figure, tick->now->feet, tick->now->up);
    axis = segment_moved(axis, tick->now->wall, -(figure->radius / 4 + 3 * figure->skin));
    return survey_nearest(&survey, axis, figure->radius).object == SCENE_NONE;
}

static struct verdict misreports(const char *detail, double seconds) {
    return (struct verdict){FAULT_MISREPORTS, SCENE_NONE, .detail = detail, .seconds = seconds};
}

static struct verdict find_misreport(struct readback_watch *watch, const struct tick_seen *tick) {
    const struct sighting *last = tick->last;
    const struct sighting *now = tick->now;
    bool steady = tick->figure->springy ? tick->frame->calm : tick->frame->alone;
    bool walks = last->footing == FOOTING_GROUND && now->footing == FOOTING_GROUND && steady;
    watch->wrong_ticks = walks && is_velocity_wrong(tick) ? watch->wrong_ticks + 1 : 0;
    bool treads = treads_on_the_spot(watch, tick);
    if (watch->wrong_ticks >= WRONG_TICKS && watch->wrong_ticks * tick->dt >= WRONG_SECONDS) {
        return misreports("its velocity is not what it moved", watch->wrong_ticks * tick->dt);
    }
    if (treads) {
        return misreports("it takes footfalls on the spot", watch->treading);
    }
    if (xyz_length(now->wall) > 0 && tick->frame->calm && is_wall_missing(tick)) {
        return misreports("it reports a wall that it cannot touch", tick->dt);
    }
    if (last->footing == FOOTING_NONE && now->footing == FOOTING_GROUND && now->landings == 0 && tick->frame->calm) {
        return misreports("it landed without the event", tick->dt);
    }
    return (struct verdict){0};
}

struct verdict judge_readbacks(struct readback_watch *watch, const struct tick_seen *tick) {
    struct verdict verdict = find_misreport(watch, tick);
    bool repeated = watch->quiet > 0;
    watch->quiet = verdict.kind != FAULT_NONE ? QUIET_SECONDS : watch->quiet - tick->dt;
    return repeated ? (struct verdict){0} : verdict;
}
