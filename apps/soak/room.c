#include "room.h"

#include "math/trig.h"

#define START_TRIES 4000
#define MAP_MARGIN 5.0 // Metres.

// Sampled this finely, a path misses no obstacle that is more than a 2,000th of the radius into it.
#define SAMPLES_PER_RADIUS 16

xyz plane_of(const amble_character_desc *desc) {
    if (desc->kind != AMBLE_KIND_2D) {
        return (xyz){0, 0, 0};
    }
    return desc->plane == AMBLE_PLANE_XY ? (xyz){0, 0, 1} : (xyz){1, 0, 0};
}

struct figure figure_of(const amble_character_desc *desc) {
    double run_speed = (double)(desc->run_speed < 0 ? desc->speed : desc->run_speed);
    struct sin_cos climb = amb_sin_cos_degrees((double)desc->max_climb);
    bool is_box = desc->shape == AMBLE_SHAPE_BOX;
    double lowest = (double)(desc->crouch_height > 0 ? desc->crouch_height : desc->height);
    double spring = (double)(desc->pogo_rest >= 0 ? desc->pogo_rest : desc->max_step);
    double thickness = desc->mover == AMBLE_MOVER_KINEMATIC ? lowest : greater(lowest - spring, lowest / 4);
    return (struct figure){
        .radius = is_box ? lesser((double)desc->radius, thickness / 2) : (double)desc->radius,
        .width = is_box ? (double)desc->radius : 0,
        .height = (double)desc->height,
        .skin = (double)desc->skin,
        .speed = lesser(lesser((double)desc->speed, run_speed), (double)desc->sneak_speed),
        .acceleration = (double)desc->acceleration,
        .jump_speed = (double)desc->jump_speed,
        .step = (double)desc->max_step + (double)desc->snap + (double)desc->corner_nudge,
        .max_step = (double)desc->max_step,
        .step_width = (double)desc->step_width,
        .snap = (double)desc->snap,
        .perch = (double)desc->perch,
        .nudge = (double)desc->corner_nudge,
        .steepest = climb.sin / climb.cos,
        .top_speed = greater((double)desc->speed, run_speed),
        .least_floor = amb_sin_cos_degrees(0.8 * (double)desc->max_climb).cos - 1e-6,
        .gravity_scale = (double)desc->gravity_scale,
        .plane = plane_of(desc),
        .layers = desc->layers,
        .springy = desc->mover != AMBLE_MOVER_KINEMATIC,
        .by_engine = desc->mover == AMBLE_MOVER_DYNAMIC,
        .keeps_pace = desc->ride && desc->inherit == 1 &&
                      desc->inherit_time<0, .clings = desc->wall_slide >= 0, .floats = desc->floating,
                                         .climbs = desc->climb_speed> 0 &&
                      !desc->floating,
    };
}

struct segment figure_axis(const struct figure *figure, xyz feet, xyz up) {
    return (struct segment){xyz_along(feet, up, figure->skin + figure->radius),
                            xyz_along(feet, up, figure->skin + figure->height - figure->radius)};
}

// It takes the shortest turn from +Y, or from -Y where that is all but its up.
struct block figure_block(const struct figure *figure, struct segment axis, xyz up, double margin) {
    xyz pole = up.y < -0.999 ? xyz_scale(up, -1) : up;
    xyz side = xyz_unit(xyz_along((xyz){1, 0, 0}, xyz_add(pole, (xyz){0, 1, 0}), -pole.x / (1 + pole.y)));
    double half = xyz_dot(xyz_sub(axis.b, axis.a), up) / 2 + figure->radius;
    return (struct block){xyz_between(axis.a, axis.b, 0.5),
                          {xyz_scale(side, figure->width + margin), xyz_scale(up, half + margin),
                           xyz_scale(xyz_cross(side, up), figure->width + margin)}};
}

bool block_is_clear(const struct survey *survey, const struct figure *figure, xyz feet, xyz up, double margin) {
    struct block block = figure_block(figure, figure_axis(figure, feet, up), up, margin);
    return survey_overlap(survey, &block, survey->scenery->part_count) == SCENE_NONE;
}

xyz figure_level(const struct figure *figure, xyz way, xyz up) {
    xyz in_plane = xyz_across(way, figure->plane);
    return figure->floats ? in_plane : xyz_across(in_plane, up);
}

xyz figure_heading(const struct figure *figure, xyz move, xyz up) {
    return xyz_unit(figure_level(figure, move, up));
}

bool room_to_go(const struct survey *survey, const struct figure *figure, xyz feet, xyz up, xyz way, double length) {
    struct segment axis = figure_axis(figure, feet, up);
    double needed = figure->radius + figure->skin;
    int samples = (int)ceil(length / figure->radius * SAMPLES_PER_RADIUS);
    for (int i = 1; i <= samples; i++) {
        double gone = length * i / samples;
        if (figure->width > 0 ? !block_is_clear(survey, figure, xyz_along(feet, way, gone), up, figure->skin)
                              : survey_nearest(survey, segment_moved(axis, way, gone), needed).object != SCENE_NONE) {
            return false;
        }
    }
    return true;
}

bool room_to_walk(const struct survey *survey, const struct figure *figure, xyz feet, xyz up, xyz heading) {
    // Raised by a hair, so that rounding does not make an obstacle of the floor.
    return room_to_go(survey, figure, xyz_along(feet, up, figure->radius / 500), up, heading, 2 * figure->radius);
}

bool room_to_jump(const struct survey *survey, const struct figure *figure, xyz feet, xyz up) {
    // A hair thinner, so that a wall that it leans on is not in the way.
    struct figure thinner = *figure;
    thinner.skin -= figure->radius / 2000;
    return room_to_go(survey, &thinner, feet, up, up, 2 * figure->radius);
}

static xyz random_direction(struct dice *dice) {
    for (;;) {
        xyz point;
        point.x = dice_between(dice, -1, 1);
        point.y = dice_between(dice, -1, 1);
        point.z = dice_between(dice, -1, 1);
        if (xyz_length(point) < 1) {
            return xyz_unit(point);
        }
    }
}

xyz random_heading(const struct figure *figure, xyz up, struct dice *dice) {
    return figure_heading(figure, random_direction(dice), up);
}

static const struct floor *random_floor(const struct scenery *scenery, struct dice *dice) {
    uint32_t low = 0;
    uint32_t high = scenery->floor_count - 1;
    double roll = dice_between(dice, 0, scenery->floors[high].odds);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (scenery->floors[middle].odds > roll) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &scenery->floors[low];
}

// On its surface, or near it.
static xyz random_point(const struct piece *piece, struct dice *dice) {
    xyz point = xyz_between(piece->points[0], piece->points[1], dice_between(dice, 0, 1));
    if (piece->kind == PIECE_TRIANGLE) {
        return xyz_between(piece->points[2], point, sqrt(dice_between(dice, 0, 1)));
    }
    if (piece->kind == PIECE_FILLING) {
        return piece->bounds.max;
    }
    return xyz_along(point, random_direction(dice), piece->radius);
}

static double gap_at(const struct survey *survey, const struct figure *figure, xyz feet, xyz up) {
    double needed = figure->radius + figure->skin;
    return survey_nearest(survey, figure_axis(figure, feet, up), needed + figure->radius).distance - needed;
}

// Lowers the feet by their gap, which cannot take them into anything, until they all but touch.
static bool lower_onto_floor(const struct survey *survey, const struct figure *figure, xyz *feet, xyz up) {
    double touch = figure->radius / 100;
    for (int round = 0; round < 16; round++) {
        double gap = gap_at(survey, figure, *feet, up);
        if (gap < 0) {
            return false;
        }
        if (gap < touch) {
            return gap_at(survey, figure, xyz_along(*feet, up, touch), up) - gap >= touch * figure->least_floor;
        }
        *feet = xyz_along(*feet, up, touch / 10 - gap);
    }
    return false;
}

// A box stands higher on a slope than the capsule within it.
static bool lift_block(const struct survey *survey, const struct figure *figure, xyz *feet, xyz up) {
    double pace = figure->radius / 50;
    for (int i = 0; figure->width > 0 && !block_is_clear(survey, figure, *feet, up, figure->skin); i++) {
        if (i * pace > 1.5 * figure->width * figure->steepest) {
            return false;
        }
        *feet = xyz_along(*feet, up, pace);
    }
    return true;
}

static xyz up_at(const struct figure *figure, struct pull pull, xyz point) {
    xyz gravity = xyz_across(xyz_scale(xyz_from(pull.at(pull.user, point)), figure->gravity_scale), figure->plane);
    return xyz_length(gravity) > 0 ? xyz_unit(xyz_scale(gravity, -1)) : (xyz){0, 1, 0};
}

bool find_start(const struct survey *survey, const struct figure *figure, struct pull pull, struct dice *dice,
                xyz *feet) {
    for (int attempt = 0; attempt < START_TRIES && survey->scenery->floor_count > 0; attempt++) {
        const struct floor *floor = random_floor(survey->scenery, dice);
        xyz point = pose_outward(&survey->poses[floor->part], random_point(floor->piece, dice));
        point = xyz_along(xyz_across(point, figure->plane), figure->plane, xyz_dot(*feet, figure->plane));
        xyz up = up_at(figure, pull, point);
        point = xyz_along(point, up, figure->radius / 2);
        // At the edge of a zone, the character might stand another way up than the one that was tried.
        if (lower_onto_floor(survey, figure, &point, up) && lift_block(survey, figure, &point, up) &&
            xyz_dot(up, up_at(figure, pull, xyz_along(point, up, figure->skin + figure->height / 2))) > 0.9999) {
            *feet = point;
            return true;
        }
    }
    return false;
}

static double squared_gap(const amble_bounds *bounds, xyz point) {
    amble_bounds place = bounds_around(point, 0);
    return bounds_squared_gap(&place, bounds);
}

bool off_the_map(const struct survey *survey, xyz feet, xyz velocity, xyz up) {
    if (xyz_dot(velocity, up) >= 0) {
        return false;
    }
    amble_bounds bounds = bounds_joined(survey->scenery->bounds, scenery_bounds(survey->scenery, survey->poses));
    double gap = squared_gap(&bounds, feet);
    // A place lower down is no nearer: it is not on its way back from a high jump.
    return gap > MAP_MARGIN * MAP_MARGIN && squared_gap(&bounds, xyz_along(feet, up, -1)) > gap;
}
