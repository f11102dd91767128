#include "game/commands/bench/measure/score.h"

#include "engine/base/scalar.h"
#include "engine/base/sort.h"
#include "game/commands/bench/measure/pictures.h"
#include "game/commands/bench/measure/score_sheet.h"
#include "game/support/cli/progress.h"

#include <math.h>
#include <stdlib.h>

enum { SINGLE, MULTI, VARIANTS };
enum { POINTS_PER_FPS = 100, FEWEST_ROUNDS = 6 };

// A round draws each moment this often, and the quickest counts. That leaves out interruptions, and
// the first touch of the round's new buffers.
enum { DRAWS = 3 };

// What then remains between rounds is drift, of the clock or of what others leave of the memory's
// bandwidth. More rounds do not average it out, and it goes on between runs. So a promise of 3%
// needs rounds that agree more closely than that.
static const double widest_spread = 0.02, most_lost_share = 0.02;

// A running thread that finds a longer gap in the clock has lost its processor.
static const int64_t watch_ns = 40000000, gap_ns = 200000;

typedef struct scoring {
    session *shared;
    int path_count;
    path_moment *moments; // SCORE_MOMENTS for each path
    cli_progress progress;
    int steps_done;
    float lost_shares[BENCH_MAX_RUNS]; // of each round
} scoring;

static bench_case *case_of(const bench_results *results, int path_index, int variant) {
    return &results->cases[path_index * VARIANTS + variant];
}

// The geometric mean over the paths of the frames that the workers draw in a second: of one round,
// or with round -1 of the median for each path.
static double points(const bench_results *results, int variant, int round) {
    int path_count = results->case_count / VARIANTS;
    double sum = 0;
    for (int i = 0; i < path_count; i++) {
        const bench_case *flown = case_of(results, i, variant);
        sum += log((round < 0 ? &flown->median : &flown->runs[round])->value[FIG_RENDER_MEAN]);
    }
    return POINTS_PER_FPS * 1000 / exp(sum / path_count);
}

// How much the best round exceeds the worst, leaving out one at each end.
static double spread_of(const bench_results *results, int variant) {
    float rounds[BENCH_MAX_RUNS];
    int count = results->cases->run_count, left_out = count >= FEWEST_ROUNDS;
    for (int i = 0; i < count; i++) {
        rounds[i] = (float)points(results, variant, i);
    }
    hr_sort_floats(rounds, count);
    return rounds[count - 1 - left_out] / rounds[left_out] - 1;
}

bench_score score_of(const bench_results *results, double lost_share) {
    bench_score score = {.version = SCORE_VERSION,
                         .single = points(results, SINGLE, -1),
                         .multi = points(results, MULTI, -1),
                         .spread = fmax(spread_of(results, SINGLE), spread_of(results, MULTI))};
    if (results->cases->run_count < FEWEST_ROUNDS) {
        score.doubt = "there were too few rounds";
    } else if (lost_share > most_lost_share) {
        score.doubt = "the machine was busy with other work";
    } else if (score.spread > widest_spread) {
        score.doubt = "the machine was too busy or too hot to keep an even speed";
    }
    return score;
}

static void watch_clock(void *context, int index, int worker) {
    (void)worker;
    int64_t start = hr_now_ns(), last = start, lost = 0;
    while (last - start < watch_ns) {
        int64_t now = hr_now_ns();
        lost += now - last > gap_ns ? now - last : 0;
        last = now;
    }
    ((double *)context)[index] = (double)lost / (double)(last - start);
}

// Other work that never lets up slows all rounds alike, so it is looked for directly: each
// processor in use reads the clock for a while.
static bool measure_lost_share(const scoring *test, float *lost_share, hr_error *error) {
    int count = hr_mini(loop_worker_count(test->shared->frames), hr_processor_count());
    hr_jobs *watchers = hr_jobs_create(count, error);
    if (!watchers) {
        return false;
    }
    double shares[HR_WORKERS_MAX];
    hr_jobs_for(watchers, "watch", count, watch_clock, shares);
    hr_jobs_destroy(watchers);
    for (int i = 0; i < count; i++) {
        *lost_share += (float)(shares[i] / count);
    }
    return true;
}

static bool goes_on(scoring *test) {
    cli_progress_update(&test->progress, test->steps_done++);
    return session_goes_on(test->shared);
}

// The battles are played once, beforehand: the score is the renderer's.
static void keep_moments(scoring *test) {
    for (int i = 0; i < test->path_count && goes_on(test); i++) {
        const path *flight = case_of(test->shared->results, i, SINGLE)->flight;
        path_player player = session_play(test->shared, flight);
        for (int k = 0; k < SCORE_MOMENTS; k++) {
            session_leap(test->shared, &player, flight->seconds * (k + 0.5) / SCORE_MOMENTS);
            path_player_keep(&player, &test->moments[i * SCORE_MOMENTS + k]);
        }
    }
}

// Draws every moment once, into its case's hash and, for one thread, on to `sheet`.
static bool draw_pictures(scoring *test, int variant, const hr_image *sheet, hr_error *error) {
    session *shared = test->shared;
    bool drawn = loop_apply(shared->frames, &case_of(shared->results, 0, variant)->settings, error);
    for (int i = 0; drawn && i < test->path_count * SCORE_MOMENTS && session_goes_on(shared); i++) {
        const view_frame *shown = &test->moments[i].view;
        bench_case *flown = case_of(shared->results, i / SCORE_MOMENTS, variant);
        bool reported = variant == SINGLE && i % (SCORE_MOMENTS / BENCH_PICTURES) == 0;
        hr_image picture = {0};
        drawn =
            session_draw(shared, shown, NULL, error) &&
            loop_capture(shared->frames, &picture, error) &&
            (variant != SINGLE || score_sheet_add(sheet, i, &picture, error)) &&
            (!reported || pictures_keep(shared->results, flown, &picture, shown->seconds, error));
        if (drawn) {
            pictures_hash(flown, shared->frames);
        }
        hr_image_free(&picture);
    }
    return drawn;
}

static bool check_threads_agree(const scoring *test, hr_error *error) {
    for (int i = 0; i < test->path_count; i++) {
        const bench_case *pair = case_of(test->shared->results, i, SINGLE);
        if (pair[SINGLE].picture_hash != pair[MULTI].picture_hash) {
            return hr_fail(error, HR_ERROR_SYSTEM,
                           "no score: %s looks different on one thread and on all",
                           pair->flight->name);
        }
    }
    return true;
}

// Draws a path's moments one behind the other, as a game's frames follow each other.
static bool draw_moments(session *shared, const path_moment *moments, loop_record *quickest,
                         hr_error *error) {
    bool sound = true;
    for (int i = 0; sound && i < SCORE_MOMENTS; i++) {
        loop_begin(shared->frames);
        sound = loop_present(shared->frames, &(loop_scene){.view = moments[i].view, .no_ui = true},
                             error);
    }
    loop_finish(shared->frames);
    for (const loop_record *record; sound && (record = session_next_scene(shared)); quickest++) {
        if (!quickest->has_scene || record->render_ms < quickest->render_ms) {
            *quickest = *record;
        }
    }
    return sound;
}

static bool add_run(bench_case *flown, const path_moment *moments, const loop_record *records,
                    hr_error *error) {
    samples frames;
    if (!samples_create(&frames, SCORE_MOMENTS, error)) {
        return false;
    }
    for (int i = 0; i < SCORE_MOMENTS; i++) {
        samples_add(&frames, &records[i], moments[i].view.seconds);
    }
    results_add_run(flown, figures_of(&frames));
    samples_free(&frames);
    return true;
}

static bool time_variant(scoring *test, int variant, hr_error *error) {
    session *shared = test->shared;
    bool sound = loop_apply(shared->frames, &case_of(shared->results, 0, variant)->settings, error);
    for (int i = 0; sound && i < test->path_count && goes_on(test); i++) {
        const path_moment *moments = &test->moments[i * SCORE_MOMENTS];
        loop_record quickest[SCORE_MOMENTS] = {0};
        for (int draw = 0; sound && draw < DRAWS; draw++) {
            sound = draw_moments(shared, moments, quickest, error);
        }
        sound = sound && add_run(case_of(shared->results, i, variant), moments, quickest, error);
    }
    return sound;
}

// One thread and all take turns, so that both scores, and their ratio, are of the same minute.
static bool time_rounds(scoring *test, hr_error *error) {
    bench_results *results = test->shared->results;
    int rounds = results->options.repeat;
    for (int i = 0; i < rounds && !test->shared->stopped; i++) {
        if (!time_variant(test, SINGLE, error) || !time_variant(test, MULTI, error) ||
            !measure_lost_share(test, &test->lost_shares[i], error)) {
            return false;
        }
    }
    if (!test->shared->stopped) {
        results->score = score_of(results, hr_median_floats(test->lost_shares, rounds));
        results->cases_run = results->case_count;
    }
    return true;
}

static bool measure(scoring *test, const hr_image *sheet, hr_error *error) {
    session *shared = test->shared;
    const char *sheet_file = shared->results->options.score_pictures;
    keep_moments(test);
    bool sound = draw_pictures(test, SINGLE, sheet, error);
    if (!sound || shared->stopped || sheet_file) {
        return sound && (shared->stopped || hr_image_save_png(sheet, sheet_file, error));
    }
    return score_sheet_check(sheet, error) && draw_pictures(test, MULTI, sheet, error) &&
           (shared->stopped || (check_threads_agree(test, error) && time_rounds(test, error)));
}

bool score_measure(session *shared, hr_error *error) {
    const bench_results *results = shared->results;
    scoring test = {.shared = shared, .path_count = results->case_count / VARIANTS};
    test.moments = calloc((size_t)test.path_count * SCORE_MOMENTS, sizeof *test.moments);
    int rounds = results->options.score_pictures ? 0 : results->options.repeat;
    test.progress =
        cli_progress_begin("Scoring", test.path_count + (int64_t)results->case_count * rounds);
    hr_image sheet = {0};
    bool sound = (test.moments || hr_fail_memory(error)) &&
                 score_sheet_create(&sheet, test.path_count, error) &&
                 measure(&test, &sheet, error);
    cli_progress_end(&test.progress);
    hr_image_free(&sheet);
    free(test.moments);
    return sound;
}
