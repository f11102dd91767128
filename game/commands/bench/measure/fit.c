#include "game/commands/bench/measure/fit.h"

#include "engine/base/scalar.h"
#include "engine/base/sort.h"
#include "game/loop/load_fit.h"
#include "game/support/cli/progress.h"

#include <math.h>

enum { DRAWS = 2 }; // of each sample; the quicker counts, as the first finds cold caches
enum { OUTLIERS = FIT_SAMPLES / 10 }; // the slowest samples, which other programs may have hit

static const double dropped_share = 0.2;
static const double smallest_margin = 1.1; // the controller's 5%, and as much for its errors
static const double search_step = 0.995;

// The queue evens out lateness, so a frame is dropped for each refresh of time that is lost.
static double expected_drops(const fit_survey *survey, double budget_ms, double refresh_hz) {
    double interval = ceil(budget_ms * refresh_hz / 1000), sum = 0;
    for (int i = 0; i < FIT_SAMPLES; i++) {
        sum += fmin(fmax(survey->fixed_ms[i] / budget_ms - 1, 0) * interval, 1);
    }
    return sum / FIT_SAMPLES;
}

double fit_budget_ms(const fit_survey *survey, double refresh_hz) {
    float smallest_ms[FIT_SAMPLES];
    double budget_ms = 0;
    for (int i = 0; i < FIT_SAMPLES; i++) {
        budget_ms = fmax(budget_ms, survey->fixed_ms[i]);
        smallest_ms[i] = (float)survey->smallest_ms[i];
    }
    hr_sort_floats(smallest_ms, FIT_SAMPLES);
    double least_ms = smallest_ms[FIT_SAMPLES - 1 - OUTLIERS] * smallest_margin;
    while (budget_ms > least_ms && expected_drops(survey, budget_ms, refresh_hz) < dropped_share) {
        budget_ms *= search_step;
    }
    return fmax(budget_ms, least_ms);
}

static bool time_frame(session *shared, const bench_case *flown, const view_frame *shown, int width,
                       double *quickest_ms, hr_error *error) {
    bool drawn = session_unpace(shared, &flown->settings, width, error);
    *quickest_ms = INFINITY;
    for (int i = 0; drawn && i < DRAWS; i++) {
        double ms = 0;
        drawn = session_draw(shared, shown, &ms, error);
        *quickest_ms = fmin(*quickest_ms, ms);
    }
    return drawn;
}

bool fit_load(session *shared, bench_case *pair, double from_seconds, double to_seconds,
              hr_error *error) {
    const loop_settings *dynamic = &pair[0].settings, *fixed = &pair[1].settings;
    int smallest = hr_maxi(dynamic->size.width * dynamic->min_scale_percent / 100, 1);
    cli_progress progress = cli_progress_begin("Fitting the load", FIT_SAMPLES);
    path_player player = session_play(shared, pair->flight);
    fit_survey survey = {0};
    bool sound = true;
    for (int i = 0; sound && i < FIT_SAMPLES; i++) {
        double seconds = from_seconds + (to_seconds - from_seconds) * (i + 0.5) / FIT_SAMPLES;
        if (!session_leap(shared, &player, seconds)) {
            break;
        }
        view_frame shown = path_player_view(&player);
        sound = time_frame(shared, pair, &shown, fixed->scene_width, &survey.fixed_ms[i], error) &&
                time_frame(shared, pair, &shown, smallest, &survey.smallest_ms[i], error);
        cli_progress_update(&progress, i);
    }
    cli_progress_end(&progress);
    double refresh_hz = shared->results->refresh_hz, budget_ms = fit_budget_ms(&survey, refresh_hz);
    for (int i = 0; i < 2; i++) {
        loop_fit_load(&pair[i].settings, refresh_hz, budget_ms, budget_ms);
    }
    return sound;
}
