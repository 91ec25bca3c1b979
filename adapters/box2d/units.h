// Between Box2D's lengths, in the game's unit, and Amble's metres.
#ifndef AMB_ADAPTERS_BOX2D_UNITS_H
#define AMB_ADAPTERS_BOX2D_UNITS_H

#include <amble/box2d.h>

#include <math.h>

// From 3.2, positions have a type of their own and queries an origin.
#if __has_include(<box2d/constants.h>)
#define QUERY_ORIGIN (b2Pos){0, 0},
#else
#define QUERY_ORIGIN
typedef b2Vec2 b2Pos;
#endif

static inline float unit(void) {
    return b2GetLengthUnitsPerMeter();
}

static inline b2Pos place_of(amble_point point) {
    double x = point.x * (double)unit();
    double y = point.y * (double)unit();
#ifdef BOX2D_DOUBLE_PRECISION
    return (b2Pos){x, y};
#else
    return (b2Pos){(float)x, (float)y};
#endif
}

static inline amble_point point_of(double x, double y, double z) {
    return (amble_point){x / (double)unit(), y / (double)unit(), z};
}

static inline amble_vec3 from_box(b2Vec2 v) {
    return (amble_vec3){v.x / unit(), v.y / unit(), 0};
}

static inline b2Vec2 to_box(amble_vec3 v) {
    return (b2Vec2){v.x * unit(), v.y * unit()};
}

static inline amble_bounds bounds_of(b2AABB box) {
    return (amble_bounds){point_of((double)box.lowerBound.x, (double)box.lowerBound.y, -HUGE_VAL),
                          point_of((double)box.upperBound.x, (double)box.upperBound.y, HUGE_VAL)};
}

#endif
