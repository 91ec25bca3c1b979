// The functions of libm that ODE calls and that systems round differently. The linker's --wrap sends them here.
#include "math/trig.h"

double __wrap_sqrt(double a);
double __wrap_sin(double a);
double __wrap_cos(double a);
void __wrap_sincos(double a, double *sine, double *cosine);
double __wrap_atan2(double y, double x);

double __wrap_sqrt(double a) {
    return sqrt_d(a);
}

double __wrap_sin(double a) {
    return amb_sin_cos(a).sin;
}

double __wrap_cos(double a) {
    return amb_sin_cos(a).cos;
}

void __wrap_sincos(double a, double *sine, double *cosine) {
    struct sin_cos both = amb_sin_cos(a);
    *sine = both.sin;
    *cosine = both.cos;
}

double __wrap_atan2(double y, double x) {
    return amb_atan2(y, x);
}
