// Arithmetic that gives the same bits everywhere: + - * /, the square-root instruction, and nothing from libm.
#ifndef AMB_MATH_SCALAR_H
#define AMB_MATH_SCALAR_H

#include "base/odds.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

// The build also passes -ffp-contract=off; these cover a game that compiles the sources its own way.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

#ifdef __FAST_MATH__
#error "Amble cannot be compiled with -ffast-math: its results would differ between machines"
#endif

#define AMB_PI 3.14159265358979323846f
#define AMB_DEGREE (AMB_PI / 180.0f)

// Compare and select, because the processors' own min and max disagree on signed zeros.
static inline float min_f(float a, float b) {
    return a < b ? a : b;
}

static inline float max_f(float a, float b) {
    return a > b ? a : b;
}

static inline float clamp_f(float value, float low, float high) {
    return min_f(max_f(value, low), high);
}

// For a share from 0 to 1.
static inline float smoothstep_f(float share) {
    return share * share * (3.0f - 2.0f * share);
}

static inline float abs_f(float a) {
    return fabsf(a);
}

static inline bool finite_f(float a) {
    return fabsf(a) <= FLT_MAX;
}

static inline uint32_t bits_f(float a) {
    uint32_t bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

// The instruction by name on x86, where MinGW's library function is not correctly rounded.
static inline float sqrt_f(float a) {
#if defined(__SSE2__) || defined(_M_X64)
    return _mm_cvtss_f32(_mm_sqrt_ss(_mm_set1_ps(a)));
#else
    return sqrtf(a);
#endif
}

static inline double sqrt_d(double a) {
#if defined(__SSE2__) || defined(_M_X64)
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(a)));
#else
    return sqrt(a);
#endif
}

// For |a| under 2^62.
static inline int64_t floor_d(double a) {
    int64_t whole = (int64_t)a;
    return (double)whole > a ? whole - 1 : whole;
}

#endif
