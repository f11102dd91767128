// What a benchmark has found.
#pragma once

#include "engine/base/system.h"
#include "game/commands/bench/figures.h"
#include "game/commands/bench/trace.h"
#include "game/path/omissions.h"

enum { BENCH_FORMAT = 1, BENCH_PICTURES = 6 };

typedef struct bench_picture {
    double seconds;
    uint8_t *jpeg; // only for a report
    size_t size;
} bench_picture;

// One path in one variant.
typedef struct bench_case {
    const path *flight;
    loop_settings settings;
    char variant[32]; // empty for the settings as they were given
    char label[176];  // the path's name and the variant
    int namesakes;    // earlier cases with that label, such as from files in other folders

    figures *runs;
    int run_count; // an interrupted run counts only if it is the first
    bool partial;
    figures median, spread;
    path_omissions omissions;

    // Of the first run.
    samples frames;
    bench_picture pictures[BENCH_PICTURES];
    int picture_count, picture_width;
    uint64_t picture_hash;
} bench_case;

typedef struct bench_score {
    int version;
    double single, multi; // points
    double spread;        // of the rounds, as a share
    const char *doubt;    // why another run may differ by more than 3%; or NULL
} bench_score;

typedef struct bench_results {
    bench_options options;
    loop_settings settings;
    char processor[128];
    hr_machine machine;
    int workers;
    double refresh_hz;
    bool windowed, partial;

    bench_case *cases; // a path's cases are neighbours; those that have run come first
    int case_count, cases_run;

    bench_score score; // with options.score

    bool traced;
    trace_summary trace;
} bench_results;

typedef struct bench_text {
    char text[640];
} bench_text;

// Printed into a bench_text.
bench_text results_text(const char *format, ...) HR_PRINTF(1, 2);

// Adds a run's figures to the case.
void results_add_run(bench_case *flown, figures run);

// Without a display clock no frame is late, and without a window none is discarded.
bool results_has_figure(const bench_results *results, int id);

// How many times as fast the case renders as the first variant of its path.
double results_speed_up(const bench_results *results, const bench_case *flown);

// "-" for NaN.
bench_text results_number(double value, int decimals);

// What follows the name of a run that was stopped, or that lacked something of its path.
const char *results_mark(bool partial, bool lighter);

// The straight line through a sweep's mean render times against the width. All NaN if it falls, or
// starts below zero: only noise does that.
typedef struct sweep_fit {
    double fixed_ms, full_width_ms;
    double fixed_share; // of the time at the display's width
} sweep_fit;

// For the path whose first case is `first`. False without a sweep of two widths or more.
bool results_sweep(const bench_results *results, int first, sweep_fit *fit);

// One line each.
bench_text results_system(const bench_results *results);
bench_text results_machine(const hr_machine *machine);
bench_text results_conditions(const bench_results *results, const loop_settings *settings);
bench_text results_score_to_paste(const bench_results *results);
bench_text results_line_to_paste(const bench_results *results, const bench_case *flown);
