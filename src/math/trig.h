// Our own sine, cosine and arctangent, good to about 1e-15, because every libm rounds its own way.
#ifndef AMB_MATH_TRIG_H
#define AMB_MATH_TRIG_H

#include "math/scalar.h"

struct sin_cos {
    double sin, cos;
};

// For finite angles under 1e9 in size.
struct sin_cos amb_sin_cos(double radians);

// Exact at every multiple of 90, so that a box turned a quarter is square to the world.
struct sin_cos amb_sin_cos_degrees(double degrees);

// From -pi to pi; 0 at the origin.
double amb_atan2(double y, double x);

// The share that is left after some seconds, of what halves in each `half_life`.
float amb_decay(float seconds, float half_life);

// False if products are fused with sums or denormals are flushed to zero.
bool amb_arithmetic_is_exact(void);

#endif
