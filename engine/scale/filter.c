#include "engine/scale/filter.h"

#include "engine/base/scalar.h"
#include "engine/base/text.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static double triangle(double distance, int radius) {
    return radius - distance;
}

static double catmull_rom(double distance, int radius) {
    (void)radius;
    return hr_cubic(distance, 0, 0.5);
}

static double mitchell(double distance, int radius) {
    (void)radius;
    return hr_cubic(distance, 1.0 / 3, 1.0 / 3);
}

// The natural cubic spline through six pixels, taken between the middle two.
static double spline36(double distance, int radius) {
    (void)radius;
    static const double pieces[3][4] = {
        {247, -453, -3, 209}, {-114, 270, -156, 0}, {19, -45, 26, 0}};
    const double *piece = pieces[(int)distance];
    double x = distance - floor(distance);
    return (((piece[0] * x + piece[1]) * x + piece[2]) * x + piece[3]) / 209;
}

static double sinc(double distance, int radius) {
    (void)radius;
    return distance == 0 ? 1 : sin(M_PI * distance) / (M_PI * distance);
}

static double lanczos(double distance, int radius) {
    return sinc(distance, radius) * sinc(distance / radius, radius);
}

// The modified Bessel function I0, as the sum of ((x / 2)^k / k!)^2.
static double bessel_i0(double x) {
    double sum = 1, term = 1;
    for (int k = 1; term > 1e-12; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

static double kaiser(double distance, int radius) {
    const double beta = 6; // holds the side lobes near -60 dB
    double x = distance / radius;
    return sinc(distance, radius) * bessel_i0(beta * sqrt(1 - x * x)) / bessel_i0(beta);
}

#define FILTER(name_, radius_, kernel_, summary_)                                                  \
    { .name = (name_), .summary = (summary_), .radius = (radius_), .kernel = (kernel_) }

static const hr_filter filters[] = {
    FILTER("nearest", 1, NULL, "no filtering: blocky, and it crawls in motion"),
    FILTER("bilinear", 1, triangle, "soft, and never rings"),
    FILTER("catmull-rom", 2, catmull_rom, "the sharp cubic"),
    FILTER("mitchell", 2, mitchell, "the soft cubic, with little ringing"),
    FILTER("spline36", 3, spline36, "nearly as sharp as lanczos3, with less ringing"),
    FILTER("lanczos2", 2, lanczos, "sinc under a window, 4 taps"),
    FILTER("lanczos3", 3, lanczos, "sinc under a window, 6 taps"),
    FILTER("lanczos4", 4, lanczos, "sinc under a window, 8 taps across"),
    FILTER("lanczos5", 5, lanczos, "sinc under a window, the full 10 taps across"),
    FILTER("sinc2", 2, sinc, "sinc cut off at 4 taps: harsh"),
    FILTER("sinc3", 3, sinc, "sinc cut off at 6 taps: rings"),
    FILTER("sinc5", 5, sinc, "sinc cut off at 10 taps: rings far"),
    FILTER("kaiser5", 5, kaiser, "sinc under a Kaiser window, 10 taps across"),
    {"edge", "follows edges, so that they do not turn to stairs", HR_FILTER_EDGE, 2,
     .kernel = lanczos},
    {"temporal", "gathers detail over frames; anti-aliasing at full width", HR_FILTER_TEMPORAL, 2,
     .kernel = catmull_rom},
};
static_assert(HR_COUNT(filters) == HR_FILTER_COUNT, "HR_FILTER_COUNT is out of date");

const hr_filter *hr_filter_at(int index) {
    assert(index >= 0 && index < HR_FILTER_COUNT);
    return &filters[index];
}

int hr_filter_index(const hr_filter *filter) {
    for (int i = 0; i < HR_FILTER_COUNT; i++) {
        if (filter == &filters[i]) {
            return i;
        }
    }
    return -1;
}

const hr_filter *hr_filter_find(const char *name, hr_error *error) {
    for (int i = 0; i < HR_FILTER_COUNT; i++) {
        if (hr_same_name(name, filters[i].name)) {
            return &filters[i];
        }
    }
    char known[256];
    for (int i = 0, length = 0; i < HR_FILTER_COUNT; i++) {
        length +=
            snprintf(known + length, sizeof known - length, "%s%s", i ? ", " : "", filters[i].name);
    }
    hr_error_set(error, HR_ERROR_USAGE, "unknown filter '%.100s'; choose from %s", name, known);
    return NULL;
}

const hr_filter *hr_filter_default(void) {
    return hr_filter_find("lanczos2", NULL);
}

const hr_filter *hr_filter_for_photographs(void) {
    return hr_filter_find("lanczos3", NULL);
}

static int max_taps(hr_axis axis) {
    return axis == HR_ACROSS ? HR_TAPS_ACROSS_MAX : HR_TAPS_DOWN_MAX;
}

static bool check_table(const char *name, hr_axis axis, hr_coefficients table, hr_error *error) {
    const double max_gain = 1.9; // a weight of 2 does not fit 16 bits with 14 of fraction
    const char *direction = axis == HR_ACROSS ? "across" : "down";
    if (table.taps < 2 || table.taps > max_taps(axis) || table.taps % 2 || table.phases < 1) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "%s: needs an even number of taps %s, from 2 to %d, and at least one phase",
                       name, direction, max_taps(axis));
    }
    for (int phase = 0; phase < table.phases; phase++) {
        double sum = 0, positive = 0;
        for (int tap = 0; tap < table.taps; tap++) {
            sum += table.weights[phase * table.taps + tap];
            positive += hr_maxf(table.weights[phase * table.taps + tap], 0);
        }
        if (!(isfinite(sum) && sum > 0 && positive <= max_gain * sum)) {
            return hr_fail(error, HR_ERROR_USAGE,
                           "%s: phase %d %s needs a positive sum, and positive weights of at most "
                           "%.1f times that",
                           name, phase, direction, max_gain);
        }
    }
    return true;
}

bool hr_filter_from_coefficients(hr_filter *filter, const char *name, hr_coefficients across,
                                 hr_coefficients down, hr_error *error) {
    *filter = (hr_filter){.name = name,
                          .summary = "caller-supplied coefficients",
                          .radius = hr_maxi(across.taps, down.taps) / 2,
                          .table = {across, down}};
    return check_table(name, HR_ACROSS, across, error) && check_table(name, HR_DOWN, down, error);
}

int hr_filter_taps(const hr_filter *filter, hr_axis axis) {
    if (filter->table[axis].weights) {
        return filter->table[axis].taps;
    }
    return filter->kernel ? hr_mini(2 * filter->radius, max_taps(axis)) : 1;
}

// A table is a kernel sampled `phases` times a pixel. Step 0 is its left end, where it is zero.
static double table_step(const hr_coefficients *table, int step) {
    if (step < 1 || step > table->taps * table->phases) {
        return 0;
    }
    int tap = (step - 1) / table->phases;
    int phase = (tap + 1) * table->phases - step;
    return table->weights[phase * table->taps + tap];
}

double hr_filter_weight(const hr_filter *filter, hr_axis axis, double offset) {
    int radius = hr_filter_taps(filter, axis) / 2;
    if (filter->kernel) {
        return fabs(offset) < radius ? filter->kernel(fabs(offset), radius) : 0;
    }
    const hr_coefficients *table = &filter->table[axis];
    if (!table->weights) {
        return offset > -0.5 && offset <= 0.5;
    }
    if (!(offset > -radius && offset <= radius)) {
        return 0;
    }
    double position = (offset + radius) * table->phases;
    int step = (int)position;
    return table_step(table, step) +
           (table_step(table, step + 1) - table_step(table, step)) * (position - step);
}
