// Where the scene is seen from: between the world and the window, and flying freely.
#ifndef AMB_PLAYGROUND_LENS_H
#define AMB_PLAYGROUND_LENS_H

#include <amble/base.h>

#define LENS_NEAR 0.08f
#define LENS_FOCUS 1.8f      // The distance at which the picture is two metres high.
#define LENS_FLAT_BACK 50.0f // How far a flat lens stands from the plane that it shows.

struct lens {
    amble_point position;
    amble_vec3 right, up, forward;
    float flat; // Half of the picture's height in metres, with no perspective. Or 0.
};

// A place in the picture, from its middle: to the right and up, in halves of its height.
struct spot {
    float x, y;
};

struct lens lens_looking_at(amble_point focus, amble_vec3 way, amble_vec3 up, float distance);

// The part of a line that is in front of it. False if none is.
bool lens_see_line(const struct lens *lens, amble_point from, amble_point to, struct spot ends[2]);
bool lens_see(const struct lens *lens, amble_point point, struct spot *spot);

// False for a ball that is out of a flat picture, which is `aspect` times as wide as high. In perspective what is out
// of sight still casts a shadow.
bool lens_may_see(const struct lens *lens, amble_point middle, float radius, float aspect);

// The ray through a spot: gives its start, and returns its unit direction.
amble_vec3 lens_ray(const struct lens *lens, struct spot spot, amble_point *start);

// Turns it to the right and up, in radians, and keeps it level.
void lens_turn(struct lens *lens, amble_vec3 vertical, float right, float up);

#endif
