#include "frame.h"

#define SAME_VELOCITY 1e-4 // Metres a second.
#define UPRIGHT 0.99999    // The cosine of a quarter of a degree.

// How far a part took a point of its own on this tick.
static xyz carry_of(const struct tick_seen *tick, uint32_t part, xyz point) {
    if (part == 0) {
        return (xyz){0, 0, 0};
    }
    return xyz_sub(pose_outward(&tick->now->poses[part], pose_inward(&tick->last->poses[part], point)), point);
}

// Whether something that moves in the frame, or that might, is near enough to have touched it.
static bool has_company(const struct frame *frame, const struct tick_seen *tick, double reach) {
    struct survey survey = survey_of(tick, tick->now, false);
    struct segment axis = figure_axis(tick->figure, tick->now->feet, tick->now->up);
    for (uint32_t part = 0; part < tick->scenery->part_count; part++) {
        double passed = xyz_distance(carry_of(tick, part, tick->last->feet), xyz_scale(frame->velocity, tick->dt));
        if (passed > SAME_VELOCITY * tick->dt &&
            survey_nearest_in(&survey, part, survey_inward(&survey, part, axis), reach + passed).object != SCENE_NONE) {
            return true;
        }
    }
    return tick->scenery->has_restless && survey_nearest_restless(&survey, axis, reach).object != SCENE_NONE;
}

static bool has_steady_gravity(const struct sighting *last, const struct sighting *now) {
    double pull = xyz_length(now->gravity);
    return pull > 0 && xyz_distance(last->gravity, now->gravity) < 1e-6 * pull &&
           -xyz_dot(now->gravity, now->up) > UPRIGHT * pull && xyz_dot(now->up, last->up) > UPRIGHT;
}

void frame_follow(struct frame *frame, const struct tick_seen *tick) {
    const struct figure *figure = tick->figure;
    const struct sighting *last = tick->last;
    const struct sighting *now = tick->now;
    bool stood = last->footing == FOOTING_GROUND;
    frame->part = stood ? last->ground : frame->part;
    xyz carry = carry_of(tick, frame->part, last->feet);
    xyz velocity = xyz_scale(carry, 1 / tick->dt);
    bool turns = xyz_distance(carry, carry_of(tick, frame->part, xyz_add(last->feet, (xyz){0.3, 0.5, 0.7}))) >
                 SAME_VELOCITY * tick->dt;
    bool steady = !turns && xyz_distance(velocity, frame->velocity) < SAME_VELOCITY;
    bool left_behind = !figure->keeps_pace && xyz_length(velocity) > 0;
    frame->velocity = velocity;
    frame->moved = xyz_sub(xyz_sub(now->feet, last->feet), carry);
    frame->place = xyz_add(frame->place, frame->moved);

    frame->crowded =
        has_company(frame, tick, 4 * greater(figure->radius, figure->width) + figure->skin + xyz_length(frame->moved));
    bool alone = has_steady_gravity(last, now) && !left_behind && !frame->crowded;
    bool calm = alone && steady && !now->jostled && !last->jostled;
    frame->alone = alone && (stood || frame->alone);
    frame->calm = calm && (stood || frame->calm);
}
