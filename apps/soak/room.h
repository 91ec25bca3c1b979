// Where a character has room to be and to go, worked out from distances alone.
#ifndef AMB_SOAK_ROOM_H
#define AMB_SOAK_ROOM_H

#include "dice.h"
#include "scenery.h"

#include <amble/world.h>

// A character's build and abilities.
struct figure {
    double radius, height, skin;            // For a box, of the capsule within it.
    double width;                           // Half of a box's, or 0.
    double speed, acceleration, jump_speed; // The speed is its slowest gait.
    double step;                            // The most that a step up and a snap down can add to a tick's path.
    double max_step, step_width, snap, perch, nudge;
    double steepest; // The gradient of `max_climb`.
    double top_speed;
    double least_floor; // The upward part of a normal that it surely stands on.
    double gravity_scale;
    xyz plane;
    amble_layers layers;
    bool springy;    // Its capsule's underside is not where its feet say.
    bool by_engine;  // It is a body that an engine moves.
    bool keeps_pace; // With moving ground, on it and above it.
    bool clings;     // It may hold on to a wall.
    bool floats;     // It goes any way, and has no ground.
    bool climbs;     // It can take hold of a climbable region.
};

// The normal of a 2D character's plane, or zero.
xyz plane_of(const amble_character_desc *desc);

struct figure figure_of(const amble_character_desc *desc);

// The line between the centres of its caps.
struct segment figure_axis(const struct figure *figure, xyz feet, xyz up);

// A box round that line, grown by `margin`.
struct block figure_block(const struct figure *figure, struct segment axis, xyz up, double margin);

// Whether a box that is grown by `margin` overlaps nothing.
bool block_is_clear(const struct survey *survey, const struct figure *figure, xyz feet, xyz up, double margin);

// The part of a way that it can walk, or float.
xyz figure_level(const struct figure *figure, xyz way, xyz up);

// The unit direction that a move asks for, or zero.
xyz figure_heading(const struct figure *figure, xyz move, xyz up);

// Whether the shape, skin and all, can go `length` along `way` and touch nothing.
bool room_to_go(const struct survey *survey, const struct figure *figure, xyz feet, xyz up, xyz way, double length);

// Whether it can go a capsule's width along a heading, level.
bool room_to_walk(const struct survey *survey, const struct figure *figure, xyz feet, xyz up, xyz heading);

// Whether it can rise by a capsule's width.
bool room_to_jump(const struct survey *survey, const struct figure *figure, xyz feet, xyz up);

// A unit direction that the figure can walk, or float.
xyz random_heading(const struct figure *figure, xyz up, struct dice *dice);

// Gravity at a point, before the character's own scale.
struct pull {
    amble_gravity_field *at;
    void *user;
};

// Finds a clear place on a walkable floor that is not loose. `feet` comes in as a point of a 2D character's plane, and
// is left alone if no place is found.
bool find_start(const struct survey *survey, const struct figure *figure, struct pull pull, struct dice *dice,
                xyz *feet);

// Whether a character in the air is so far outside the scenery that it will not come back.
bool off_the_map(const struct survey *survey, xyz feet, xyz velocity, xyz up);

#endif
