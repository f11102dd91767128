// The order of the work of `bench`: read the paths, plan the cases, measure, report.
#include "game/commands/bench/bench.h"

#include "engine/base/scalar.h"
#include "engine/base/signals.h"
#include "game/commands/bench/chart/chart.h"
#include "game/commands/bench/measure/flight.h"
#include "game/commands/bench/measure/score.h"
#include "game/commands/bench/write/outputs.h"
#include "game/commands/bench/write/summary.h"

#include <stdlib.h>
#include <string.h>

typedef struct benchmark {
    const char *names[BENCH_MAX_PATHS];
    path paths[BENCH_MAX_PATHS];
    int path_count;
    bench_results results;
    json_t *old;
    outputs files;
    trace jobs;
} benchmark;

static bool load_paths(benchmark *bench, const cli_operands *operands, hr_error *error) {
    for (int i = 0; operands->count ? i < operands->count : path_built_in_names[i] != NULL; i++) {
        bench->names[i] = operands->count ? operands->values[i] : path_built_in_names[i];
        path *flight = &bench->paths[bench->path_count++];
        if (!path_load(flight, bench->names[i], error)) {
            return false;
        }
        if (bench->results.options.start_seconds >= flight->seconds && flight->seconds > 0) {
            return hr_fail(error, HR_ERROR_USAGE, "--start: %s lasts only %g s", bench->names[i],
                           flight->seconds);
        }
    }
    return true;
}

static void list_paths(const benchmark *bench) {
    for (int i = 0; i < bench->path_count; i++) {
        const path *flight = &bench->paths[i];
        printf("%-10s %4g s  %s\n", flight->name, flight->seconds, flight->title);
    }
}

static void choose_variant(const bench_options *options, bench_case *planned, int variant) {
    loop_settings *settings = &planned->settings;
    if (options->mode == BENCH_SWEEP || (options->mode == BENCH_VERSUS && variant > 0)) {
        const int steps = BENCH_SWEEP_WIDTHS - 1;
        int swept = hr_maxi(settings->size.width * (steps + variant) / (2 * steps), 1);
        settings->scene_width = options->mode == BENCH_SWEEP ? swept : options->versus_width;
        snprintf(planned->variant, sizeof planned->variant, "width %d", settings->scene_width);
        snprintf(planned->label, sizeof planned->label, "%s at %d", planned->flight->name,
                 settings->scene_width);
    } else if (options->mode == BENCH_SCALING || options->mode == BENCH_SCORE) {
        bool all = options->mode == BENCH_SCORE && variant > 0;
        if (!all) {
            settings->threads = options->mode == BENCH_SCORE ? 1 : options->thread_counts[variant];
        }
        snprintf(planned->variant, sizeof planned->variant, all ? "all threads" : "%d thread%s",
                 settings->threads, settings->threads == 1 ? "" : "s");
        snprintf(planned->label, sizeof planned->label, "%s on %.32s", planned->flight->name,
                 planned->variant);
    } else {
        snprintf(planned->label, sizeof planned->label, "%s", planned->flight->name);
    }
}

static bool plan_case(const bench_results *results, bench_case *planned, int variant,
                      hr_error *error) {
    const bench_options *options = &results->options;
    planned->settings = results->settings;
    choose_variant(options, planned, variant);
    for (const bench_case *earlier = results->cases; earlier < planned; earlier++) {
        planned->namesakes += strcmp(earlier->label, planned->label) == 0;
    }
    planned->runs = calloc(options->repeat, sizeof *planned->runs);
    return planned->runs || hr_fail_memory(error);
}

static bool plan_cases(benchmark *bench, hr_error *error) {
    bench_results *results = &bench->results;
    int count = bench->path_count * results->options.variants;
    results->cases = calloc(count + 1, sizeof *results->cases);
    bool planned = results->cases || hr_fail_memory(error);
    for (int i = 0; planned && i < count; i++) {
        results->cases[results->case_count++].flight = &bench->paths[i / results->options.variants];
        planned = plan_case(results, &results->cases[i], i % results->options.variants, error);
    }
    return planned;
}

static bool run(benchmark *bench, hr_error *error) {
    bench_results *results = &bench->results;
    session shared;
    bool sound =
        session_open(&shared, results, &bench->jobs, error) &&
        (results->options.score ? score_measure(&shared, error)
                                : flight_run_all(&shared, &bench->files.csv, &bench->jobs, error));
    results->partial = shared.stopped || !sound;
    session_close(&shared);
    return sound;
}

// Whatever has been measured is reported, even after a failure. If nothing has, old files stay.
static bool measure(benchmark *bench, hr_error *error) {
    bench_results *results = &bench->results;
    const bench_options *options = &results->options;
    bench->old = options->baseline ? result_file_load(options->baseline, error) : NULL;
    hr_catch_interrupts();
    if ((options->baseline && !bench->old) || !plan_cases(bench, error) ||
        !outputs_open(&bench->files, options, bench->names, bench->path_count, error) ||
        (options->trace && !trace_create(&bench->jobs, error))) {
        return false;
    }
    bool flown = run(bench, error);
    if (results->cases_run == 0) {
        return flown && (!results->partial ||
                         hr_fail(error, HR_ERROR_SYSTEM,
                                 options->score ? "interrupted; there is no score"
                                                : "interrupted before the first measured frame"));
    }
    bool saved =
        outputs_commit(&bench->files, results, bench->old, &bench->jobs, flown ? error : NULL);
    summary_print(results, bench->old, bench->files.use_standard_output ? stderr : stdout);
    return flown && saved &&
           (!results->partial ||
            hr_fail(error, HR_ERROR_SYSTEM, "interrupted; the results are partial"));
}

static void release(benchmark *bench) {
    for (int i = 0; i < bench->results.case_count; i++) {
        bench_case *flown = &bench->results.cases[i];
        for (int k = 0; k < BENCH_PICTURES; k++) {
            free(flown->pictures[k].jpeg);
        }
        samples_free(&flown->frames);
        free(flown->runs);
    }
    for (int i = 0; i < bench->path_count; i++) {
        path_free(&bench->paths[i]);
    }
    free(bench->results.cases);
    json_decref(bench->old);
    outputs_discard(&bench->files);
    trace_free(&bench->jobs);
}

bool bench_run(int argc, char **argv, figures *first, hr_error *error) {
    benchmark bench = {0};
    bench_results *results = &bench.results;
    cli_operands operands;
    if (!bench_read_options(argc, argv, &results->options, &results->settings, &operands, error)) {
        return operands.help_shown;
    }
    if (results->options.chart) {
        return chart_results((const char *const *)operands.values, operands.count,
                             results->options.report, error);
    }
    bool done = load_paths(&bench, &operands, error);
    if (done && results->options.list) {
        list_paths(&bench);
    } else if (done) {
        done = measure(&bench, error);
    }
    if (results->cases_run > 0) {
        *first = results->cases[0].median;
    }
    release(&bench);
    return done;
}

bool bench_command(int argc, char **argv, hr_error *error) {
    return bench_run(argc, argv, &(figures){0}, error);
}
