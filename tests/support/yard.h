// A level, a world and one character, with short ways to build and to play. It needs no test library.
#ifndef AMB_TESTS_SUPPORT_YARD_H
#define AMB_TESTS_SUPPORT_YARD_H

#include <amble/amble.h>

#define REACH 0.32 // The default radius and skin.

struct yard {
    amble_level *level;
    amble_world *world;
    amble_character *hero;
    amble_character_desc desc; // For yard_enter().
    amble_intent intent;
    float dt;
    amble_status failure; // The first.
};

// What happened over some ticks.
struct outing {
    amble_view end;
    double top, lowest, path, slowest; // `slowest` is the least speed across up.
    int ticks, modes[AMBLE_MODE_HANG + 1], events[AMBLE_EVENT_GRABBED + 1];
};

// `desc` may be NULL.
struct yard yard_open(int rate, const amble_world_desc *desc);
void yard_close(struct yard *yard);

amble_body_desc box_between(double x0, double y0, double z0, double x1, double y1, double z1);
uint64_t yard_add(struct yard *yard, amble_body_desc body);
uint64_t yard_box(struct yard *yard, double x0, double y0, double z0, double x1, double y1, double z1);
uint64_t yard_floor(struct yard *yard);
uint64_t yard_triangles(struct yard *yard, const amble_vec3 *corners, uint32_t count);

// A line of x, y pairs, drawn out along Z.
uint64_t yard_profile(struct yard *yard, const double *pairs, uint32_t count);

// A slope that leaves the floor at x.
uint64_t yard_ramp(struct yard *yard, double x, double degrees);

void yard_enter(struct yard *yard, double x, double y, double z);
struct outing yard_play(struct yard *yard, double seconds);
struct outing yard_walk(struct yard *yard, double degrees, double stick, double seconds);

double tangent(double degrees);

#endif
