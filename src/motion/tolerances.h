// The numbers that several parts of the motion share. One that only a single file needs is at the top of that file.
#ifndef AMB_MOTION_TOLERANCES_H
#define AMB_MOTION_TOLERANCES_H

// Metres of overlap with the skin that are let be. It is far above a float's rounding in a neighbourhood, and far below
// what anyone sees.
#define SLOP 1e-4f

// Metres. A smaller difference is rounding: a level floor keeps its exact height, and a train's walls stand still.
#define ROUNDING 1e-5f

// A smaller share of a move along up is rounding, and leaves it on the ground.
#define LEVEL_ROUNDING 1e-6f

// Metres within which a limit is met, or a surface is touched.
#define TOLERANCE 1e-3f

// Degrees by which a slope may pass `max_climb`, so that one built at the limit is walkable however it was rounded.
#define CLIMB_TOLERANCE 0.05

// A wall is within 17 degrees of upright, and a tenth more.
#define WALL_SIN 0.2941f

// A normal with less of up in it holds nothing.
#define FACES_UP 0.05f

// Two normals with a greater dot product are one surface's: they are within 2.6 degrees.
#define SAME_SURFACE 0.999f

// The least up that a gradient is divided by, so that a wall's is large and not infinite.
#define LEAST_UPRIGHT 0.01f

// The steepest gradient that a search for ground under a moved foot allows for.
#define STEEPEST_LANDING 3.0f

// A share of the reach: the most overlap that is ever let be. A stride is at most half a reach, so even then the axis
// cannot cross a surface.
#define MOST_GIVE 0.45f

// A stride that finds no way is halved this often, since planes from the far end of a long one describe a curved
// obstacle badly; but not once it is under this share of the longest.
#define STRIDE_HALVINGS 3
#define SHORTEST_STRIDE (1.0f / 16.0f)

// Room for one query's contacts.
#define MOST_CONTACTS 24

#endif
