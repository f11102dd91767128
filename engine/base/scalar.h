// Small arithmetic that C lacks. For vectors and matrices there is cglm.
#pragma once

#include <stddef.h>

#define HR_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define HR_PI 3.14159265358979323846f

static inline int hr_mini(int a, int b) {
    return a < b ? a : b;
}

static inline int hr_maxi(int a, int b) {
    return a > b ? a : b;
}

static inline int hr_clampi(int value, int low, int high) {
    return hr_mini(hr_maxi(value, low), high);
}

// Unlike fminf and fmaxf, these are one instruction. NaN in `a` gives `b`.
static inline float hr_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float hr_maxf(float a, float b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline float hr_clampf(float value, float low, float high) {
    return hr_minf(hr_maxf(value, low), high);
}

static inline float hr_mixf(float from, float to, float share) {
    return from + (to - from) * share;
}

// 0 at `from`, 1 at `to`, with level ends. `from` may be the larger.
static inline float hr_smoothstepf(float from, float to, float value) {
    float t = hr_clampf((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// Mitchell and Netravali's cubic kernels, at a distance `x` of 0 to 2: `b` blurs and `c` sharpens.
// With 0 and 1/2 it is Catmull-Rom.
static inline double hr_cubic(double x, double b, double c) {
    if (x < 1) {
        return (((12 - 9 * b - 6 * c) * x + 12 * b + 6 * c - 18) * x * x + 6 - 2 * b) / 6;
    }
    return (2 - x) * (2 - x) * (b * (2 - x) + 6 * c * (1 - x)) / 6;
}

// For value >= 0 and divisor > 0.
static inline int hr_divide_up(int value, int divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t hr_round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}
