// The command line of `bench`: what it asks for, checked.
#pragma once

#include "game/loop/settings.h"
#include "game/support/cli/command.h"

enum {
    BENCH_MAX_PATHS = 64,
    BENCH_MAX_FRAMES = 1000000,
    BENCH_MAX_RUNS = 100,
    BENCH_MAX_VARIANTS = 16, // ways in which one path is flown
    BENCH_SWEEP_WIDTHS = 5,
    BENCH_SCORE_ROUNDS = 10,
};

// How the variants of a path differ.
typedef enum bench_mode {
    BENCH_PLAIN,   // there is one
    BENCH_VERSUS,  // the settings' width, and a fixed one
    BENCH_SWEEP,   // widths from half the display's to all of it
    BENCH_SCALING, // counts of threads
    BENCH_SCORE,   // one thread, and all
} bench_mode;

typedef struct bench_options {
    bool list, chart, score, sweep, fit;
    bool headless, fullscreen, uncapped, details;
    int frames, repeat, warm_up, excerpts, versus_width;
    double start_seconds;
    const char *threads, *baseline, *json, *csv, *report, *trace, *score_pictures;

    // What follows from those.
    bench_mode mode;
    int variants;
    int thread_counts[BENCH_MAX_VARIANTS]; // BENCH_SCALING's, rising
} bench_options;

// As cli_parse. With several counts of threads, `settings` gets the largest.
bool bench_read_options(int argc, char **argv, bench_options *options, loop_settings *settings,
                        cli_operands *operands, hr_error *error);
