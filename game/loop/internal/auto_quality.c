#include "game/loop/internal/auto_quality.h"

#include "engine/base/scalar.h"
#include "engine/base/sort.h"

#include <math.h>

// Measured on `battle` at 1920x1080. They only predict: the one in use is judged by its own times.
static const float costs[VIEW_QUALITY_COUNT] = {0.85f, 1, 2.2f, 4.3f};

// A load is a frame's cost at the display's size, in budgets. A quality is taken if it fits there,
// and left when even half the width, which costs about 70%, would barely do.
static const float rise_below = 0.9f, fall_above = 1.35f, half_width_cost = 0.7f;

// At 60 Hz three runs are a second. The first few time the machine and decide at once. After them
// a fall waits 2 s, which outlasts a blast, unless shed detail could not save the rate either. A
// rise waits 10 s, and twice as long after each fall.
enum { FIRST_RUNS = 3, FALL_RUNS = 6, RISE_RUNS = 30, MOST_DOUBLINGS = 5 };
static const float hopeless_above = 2;

view_quality auto_quality_for(const auto_quality *self, const loop_settings *settings) {
    int steps = loop_spends(settings) ? self->above_medium : hr_mini(self->above_medium, 0);
    return settings->quality == LOOP_QUALITY_AUTO ? (view_quality)(VIEW_QUALITY_MEDIUM + steps)
                                                  : settings->quality;
}

// The cost at a share of the display's pixels, over that at all of them.
static double shape(const loop_record *record, double pixels) {
    double fixed = record->decision.fixed_share;
    return fixed + (1 - fixed) * pixels;
}

static double shape_at_scale(const loop_record *record, const hr_controller_options *control,
                             double scale) {
    return shape(record, control->both_axes ? scale * scale : scale);
}

// Where the width cannot fall to half, a load counts for as much more.
static double load_of(const loop_record *record, const hr_controller_options *control) {
    double load = record->render_ms * control->refresh_hz / (1000 * hr_maxi(control->interval, 1));
    if (!record->automatic) {
        return load / half_width_cost;
    }
    double pixels = (double)record->width * record->height / control->width / control->height;
    return load / shape(record, pixels) *
           fmax(shape_at_scale(record, control, fmin(control->max_scale, 1)),
                shape_at_scale(record, control, control->min_scale) / half_width_cost);
}

static int best_that_fits(float medium_load, float limit) {
    int quality = VIEW_QUALITY_COUNT - 1;
    while (quality > VIEW_QUALITY_LOW && medium_load * costs[quality] > limit) {
        quality--;
    }
    return quality;
}

static void choose(auto_quality *self, int quality) {
    self->above_medium = quality - VIEW_QUALITY_MEDIUM;
    self->slow_runs = self->roomy_runs = 0;
}

static void judge_run(auto_quality *self, float medium_load) {
    int now = VIEW_QUALITY_MEDIUM + self->above_medium;
    int bearable = best_that_fits(medium_load, fall_above);
    bool first = self->frames <= (int64_t)FIRST_RUNS * AUTO_QUALITY_RUN;
    self->slow_runs = bearable < now ? self->slow_runs + 1 : 0;
    self->roomy_load = self->roomy_runs > 0 ? hr_maxf(self->roomy_load, medium_load) : medium_load;
    self->roomy_runs = best_that_fits(medium_load, rise_below) > now ? self->roomy_runs + 1 : 0;

    bool hopeless = medium_load * costs[now] > hopeless_above;
    if (self->slow_runs >= (first || hopeless ? 1 : FALL_RUNS)) {
        self->falls = hr_mini(self->falls + !first, MOST_DOUBLINGS);
        choose(self, bearable);
    } else if (self->roomy_runs >= (first ? 1 : RISE_RUNS << self->falls)) {
        choose(self, best_that_fits(self->roomy_load, rise_below));
    }
}

void auto_quality_observe(auto_quality *self, const loop_record *record,
                          const hr_controller_options *control) {
    if (!record->has_scene || record->after_pause) {
        return;
    }
    self->loads[self->frames++ % AUTO_QUALITY_RUN] =
        (float)load_of(record, control) / costs[record->quality];
    if (self->frames % AUTO_QUALITY_RUN == 0) {
        judge_run(self, (float)hr_median_floats(self->loads, AUTO_QUALITY_RUN));
    }
}
