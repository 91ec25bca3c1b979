#include "math/trig.h"

static const double pi_d = 3.14159265358979323846;

// Taylor series on an eighth of a turn either way, then turned by whole quarters.
static struct sin_cos sin_cos_of_quarters(int64_t quarters, double rest) {
    double square = rest * rest;
    double s = 1.0;
    double c = 1.0;
    for (int n = 16; n >= 2; n -= 2) {
        s = 1.0 - s * square / (double)(n * (n + 1));
        c = 1.0 - c * square / (double)(n * (n - 1));
    }
    s *= rest;
    switch ((uint64_t)quarters & 3) {
    case 0:
        return (struct sin_cos){s, c};
    case 1:
        return (struct sin_cos){c, 0.0 - s};
    case 2:
        return (struct sin_cos){0.0 - s, -c};
    default:
        return (struct sin_cos){-c, s};
    }
}

struct sin_cos amb_sin_cos(double radians) {
    // A quarter turn in two parts. The first is short enough to multiply exactly.
    const double high = 1.5707962512969970703125;
    const double low = 7.549789954891882e-8;
    int64_t quarters = floor_d(radians * (2.0 / pi_d) + 0.5);
    return sin_cos_of_quarters(quarters, (radians - (double)quarters * high) - (double)quarters * low);
}

struct sin_cos amb_sin_cos_degrees(double degrees) {
    int64_t quarters = floor_d(degrees / 90.0 + 0.5);
    return sin_cos_of_quarters(quarters, (degrees - (double)quarters * 90.0) * (pi_d / 180.0));
}

// For t from 0 to 1. Halving the angle twice makes the series short.
static double atan_of_fraction(double t) {
    t /= 1.0 + sqrt_d(1.0 + t * t);
    t /= 1.0 + sqrt_d(1.0 + t * t);
    double sum = 0.0;
    for (int n = 21; n >= 1; n -= 2) {
        sum = 1.0 / (double)n - t * t * sum;
    }
    return 4.0 * t * sum;
}

double amb_atan2(double y, double x) {
    double run = fabs(x);
    double rise = fabs(y);
    if (run == 0.0 && rise == 0.0) {
        return 0.0;
    }
    double angle = rise <= run ? atan_of_fraction(rise / run) : pi_d / 2.0 - atan_of_fraction(run / rise);
    angle = x < 0.0 ? pi_d - angle : angle;
    return y < 0.0 ? -angle : angle;
}

// The exponential of a 256th by its series, squared eight times.
float amb_decay(float seconds, float half_life) {
    if (!(seconds < 30.0f * half_life)) {
        return 0.0f;
    }
    double x = (double)max_f(seconds, 0.0f) / (double)half_life * (0.6931471805599453 / 256.0);
    double share = 1.0 - x * (1.0 - x / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0)));
    for (int i = 0; i < 8; i++) {
        share *= share;
    }
    return (float)share;
}

bool amb_arithmetic_is_exact(void) {
    // The product's last bit is lost unless the sum is fused with it.
    volatile float factor = 1.0f + 0x1p-12f;
    volatile float rounded = 1.0f + 0x1p-11f;
    volatile float smallest = FLT_MIN;
    volatile float denormal = smallest * 0.5f;
    return factor * factor - rounded == 0.0f && denormal * 2.0f == smallest;
}
