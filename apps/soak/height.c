#include "height.h"

// Shares of the radius.
#define SLACK 0.1    // What a height may be over its bound.
#define HOP 0.5      // How far it may be carried past the top of a ladder.
#define DIP 0.05     // How far it is lowered, to find what holds it.
#define STANDOFF 0.3 // How far it is tried away from a face, to see whether anything else holds it.

static double height_of(const struct tick_seen *tick) {
    return xyz_dot(tick->frame->place, tick->now->up);
}

static double coasting_rise(const struct tick_seen *tick, double speed) {
    return speed > 0 ? speed * speed / (2 * xyz_length(tick->now->gravity)) : 0;
}

static struct verdict free_height(struct height_watch *watch, const char *detail, double seconds) {
    bool repeated = watch->reported;
    watch->reported = true;
    return (struct verdict){repeated ? FAULT_NONE : FAULT_FREE_HEIGHT, SCENE_NONE, .detail = detail,
                            .seconds = seconds};
}

// Its word is taken for the speed of a jump. Walking off, it has no more than the steepest slope could have given.
static void take_off(struct height_watch *watch, const struct tick_seen *tick) {
    const struct sighting *now = tick->now;
    double rising = xyz_dot(xyz_sub(xyz_add(now->velocity, now->carried), tick->frame->velocity), now->up);
    if (now->jumps == 0 && tick->last->footing == FOOTING_GROUND) {
        rising = lesser(rising, xyz_length(tick->last->velocity) * tick->figure->steepest);
    }
    watch->take_off = watch->peak = height_of(tick);
    watch->apex = watch->take_off + coasting_rise(tick, rising);
    watch->let_go = now->jumps == 0 && tick->last->footing == FOOTING_OTHER && !tick->last->swims;
    watch->flight = 0;
    watch->reported = false;
}

// A spring lifts it as it lands, and an engine's contacts may turn all its speed upward.
static double flight_slack(const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    return SLACK * figure->radius + tick->now->lift + (figure->by_engine ? coasting_rise(tick, figure->top_speed) : 0);
}

// `corner_nudge` may lift its sole just over a ledge that its jump falls short of. It lands a moment later.
static bool was_nudged_up(const struct height_watch *watch, const struct tick_seen *tick) {
    double over = height_of(tick) - watch->apex;
    if (tick->figure->nudge == 0 || over <= flight_slack(tick) || over > tick->figure->nudge + flight_slack(tick)) {
        return false;
    }
    struct figure square = *tick->figure;
    square.width = greater(square.width, square.radius);
    struct survey survey = survey_of(tick, tick->now, false);
    xyz lowered = xyz_along(tick->now->feet, tick->now->up, -DIP * square.radius);
    return !block_is_clear(&survey, &square, lowered, tick->now->up, square.skin - square.radius / 500);
}

static struct verdict judge_flight(struct height_watch *watch, const struct tick_seen *tick) {
    if (tick->last->footing != FOOTING_NONE || tick->now->jumps > 0) {
        take_off(watch, tick);
    }
    watch->flight += tick->dt;
    watch->peak = greater(watch->peak, height_of(tick));
    // Within one tick it may land, take a step and leave again.
    if (tick->now->landings > 0 || was_nudged_up(watch, tick)) {
        watch->apex = greater(watch->apex, height_of(tick));
    }
    return height_of(tick) > watch->apex + flight_slack(tick)
               ? free_height(watch, "it rose in the air beyond what its take-off gave", watch->flight)
               : (struct verdict){0};
}

static double room_at(const struct survey *survey, xyz point, double limit) {
    return survey_nearest(survey, (struct segment){point, point}, limit).distance;
}

// The way in which a point leaves its nearest surface, which is `distance` off.
static xyz away_from_nearest(const struct survey *survey, xyz point, double distance) {
    double nudge = 1e-5 * distance;
    xyz slope = {room_at(survey, xyz_add(point, (xyz){nudge, 0, 0}), 2 * distance) - distance,
                 room_at(survey, xyz_add(point, (xyz){0, nudge, 0}), 2 * distance) - distance,
                 room_at(survey, xyz_add(point, (xyz){0, 0, nudge}), 2 * distance) - distance};
    return xyz_unit(slope);
}

// Whether all that holds it up is a face too steep to walk, with no step's top behind the point that it touches.
// Every doubt goes in its favour.
static bool stands_on_a_face(const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    struct survey survey = survey_of(tick, tick->now, false);
    xyz up = tick->now->up;
    double reach = figure->radius + figure->skin;
    xyz foot = xyz_along(tick->now->feet, up, reach);
    // From a little lower, what is under it is nearer than what is beside it.
    xyz lowered = xyz_along(foot, up, -DIP * reach);
    double distance = room_at(&survey, lowered, reach);
    if (distance < (1 - 2 * DIP) * reach || distance >= reach) {
        return false;
    }
    xyz normal = away_from_nearest(&survey, lowered, distance);
    xyz outward = xyz_across(xyz_across(normal, up), figure->plane);
    double too_steep = 1.05 * figure->steepest;
    if (xyz_length(outward) <= too_steep * fabs(xyz_dot(normal, up))) {
        return false;
    }
    // Any floor, and the other side of any wedge, is in the way of going down a slope that is just too steep.
    outward = xyz_unit(outward);
    double sag = reach - sqrt(greater(reach * reach - figure->perch * figure->perch, 0));
    xyz slid = xyz_along(xyz_along(foot, outward, STANDOFF * reach), up, -STANDOFF * reach * too_steep - sag);
    if (room_at(&survey, slid, 2 * reach) < 1.005 * reach) {
        return false;
    }
    xyz over = xyz_along(xyz_along(lowered, normal, -distance), up, figure->step_width * figure->steepest + reach / 50);
    struct segment top = {over, xyz_along(over, outward, -0.8 * figure->step_width)};
    return survey_nearest(&survey, top, reach / 1000).object != SCENE_NONE;
}

// Likewise for a box: some way, it could slide down such a face, and could go back up only a steeper one.
static bool box_stands_on_a_face(const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    struct survey survey = survey_of(tick, tick->now, false);
    xyz up = tick->now->up;
    struct block block = figure_block(figure, figure_axis(figure, tick->now->feet, up), up, 0);
    bool slides = false;
    for (int i = 0; i < 9 && !slides; i++) {
        int along[2] = {i % 3 - 1, i / 3 - 1};
        xyz outward =
            xyz_unit(xyz_across(xyz_along(xyz_scale(block.arms[0], along[0]), block.arms[2], along[1]), figure->plane));
        xyz down = xyz_scale(xyz_along(outward, up, -1.05 * figure->steepest), STANDOFF * figure->radius);
        double margin = figure->skin - figure->radius / 500;
        slides = xyz_length(outward) > 0 &&
                 block_is_clear(&survey, figure, xyz_along(tick->now->feet, down, 0.1), up, margin) &&
                 block_is_clear(&survey, figure, xyz_add(tick->now->feet, down), up, margin) &&
                 !block_is_clear(&survey, figure, xyz_along(tick->now->feet, down, -0.5), up, margin) &&
                 block_is_clear(&survey, figure,
                                xyz_along(xyz_along(tick->now->feet, down, -0.5), up, 2 * figure->radius), up, margin);
    }
    return slides;
}

// The face of a step may be as steep as it likes, so it is the height gained on faces that counts.
static struct verdict judge_foothold(struct height_watch *watch, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    double height = height_of(tick);
    watch->base = lesser(watch->base, height);
    if (figure->springy || height < watch->base + (watch->on_face ? figure->max_step : 0) + figure->radius / 3) {
        return (struct verdict){0};
    }
    bool was_on_face = watch->on_face;
    watch->on_face = figure->width > 0 ? box_stands_on_a_face(tick) : stands_on_a_face(tick);
    watch->base = height;
    if (watch->on_face && was_on_face) {
        return free_height(watch, "it got up a steep face that has no step", watch->face_time);
    }
    watch->face_time = 0;
    watch->reported = false;
    return (struct verdict){0};
}

static struct verdict judge_standing(struct height_watch *watch, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    double run = xyz_length(xyz_across(tick->frame->moved, tick->now->up));
    double steps = 1 + floor(run / greater(figure->step_width, figure->radius / 10));
    double most = steps * figure->max_step + run * figure->steepest + flight_slack(tick);
    if (tick->last->footing == FOOTING_GROUND && xyz_dot(tick->frame->moved, tick->now->up) > most) {
        watch->reported = false;
        return free_height(watch, "it rose by more than a step in one tick", tick->dt);
    }
    if (tick->last->footing == FOOTING_NONE && height_of(tick) > watch->apex + most) {
        return free_height(watch, "it landed above what its take-off gave", watch->flight);
    }
    double hop = HOP * figure->radius;
    if (tick->last->footing == FOOTING_NONE && watch->let_go && height_of(tick) > watch->take_off - 2 * hop &&
        watch->peak > greater(watch->take_off, height_of(tick)) + hop) {
        return free_height(watch, "it was thrown over the top of a climb", watch->flight);
    }
    return judge_foothold(watch, tick);
}

struct verdict judge_height(struct height_watch *watch, const struct tick_seen *tick) {
    watch->face_time += tick->dt;
    if (!tick->frame->calm || tick->now->footing == FOOTING_OTHER) {
        *watch = (struct height_watch){.apex = HUGE_VAL, .base = height_of(tick)};
        return (struct verdict){0};
    }
    return tick->now->footing == FOOTING_NONE ? judge_flight(watch, tick) : judge_standing(watch, tick);
}
