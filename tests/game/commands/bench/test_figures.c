#include "game/commands/bench/measure/fit.h"
#include "game/commands/bench/write/baseline.h"
#include "tests/support/support.h"

#include <math.h>

#define assert_near(value, wanted) assert_true(fabs((value) - (wanted)) < 1e-3)

TEST(a_run_is_summed_up_by_rank_and_by_its_slowest_frames) {
    samples frames;
    assert_true(samples_create(&frames, 1001, NULL));
    samples_add(&frames,
                &(loop_record){.after_pause = true, .width = 900, .render_ms = 1, .frame_ms = 1e6},
                0);
    for (int i = 0; i < 1000; i++) {
        double frame_ms = i == 7 ? 200 : i % 100 == 7 ? 50 : 10;
        loop_record record = {.width = i < 500 ? 900 : 1000,
                              .height = 1000,
                              .render_ms = 1000 - i,
                              .frame_ms = frame_ms,
                              .dropped = frame_ms > 10};
        samples_add(&frames, &record, i);
    }
    figures made = figures_of(&frames);
    samples_free(&frames);
    assert_near(made.value[FIG_FRAMES], 1001);
    assert_near(made.value[FIG_FPS], 1e6 / (990 * 10 + 9 * 50 + 200));
    assert_near(made.value[FIG_LOW_1], 1000.0 / 65);
    assert_near(made.value[FIG_LOW_01], 5);
    assert_near(made.value[FIG_FRAME_P99], 10);
    assert_near(made.value[FIG_FRAME_MAX], 200);
    assert_near(made.value[FIG_RENDER_P50], 500);
    assert_near(made.value[FIG_DROPPED], 10);
    assert_near(made.value[FIG_WIDTH_MIN], 900);
    assert_near(made.value[FIG_WIDTH_CHANGES], 1);
}

TEST(of_two_middle_runs_the_worse_counts) {
    const figures runs[] = {{{[FIG_FPS] = 60, [FIG_DROPPED] = 0}},
                            {{[FIG_FPS] = 50, [FIG_DROPPED] = 3}}};
    figures median, spread;
    figures_combine(runs, 2, &median, &spread);
    assert_near(median.value[FIG_FPS], 50);
    assert_near(median.value[FIG_DROPPED], 3);
    assert_near(spread.value[FIG_FPS], 10);
    figures_combine(runs, 1, &median, &spread);
    assert_true(isnan(spread.value[FIG_FPS]));
}

TEST(a_change_is_judged_against_the_larger_spread) {
    figure_info fps = figure_table[FIG_FPS], time = figure_table[FIG_RENDER_P50];
    assert_string_equal(baseline_verdict(fps, 60, 1, 63, 4), "within the spread");
    assert_string_equal(baseline_verdict(fps, 60, 1, 63, NAN), "better");
    assert_string_equal(baseline_verdict(time, 60, 1, 63, 2), "worse");
    assert_string_equal(baseline_verdict(time, 60, NAN, 63, NAN), "no spread to judge by");
    assert_string_equal(baseline_verdict(time, 60.001, NAN, 60, NAN), "same");
    assert_string_equal(baseline_verdict(time, 33.367, 16.683, 16.6833, NAN), "within the spread");
}

TEST(a_sweep_finds_the_fixed_share) {
    static bench_case cases[BENCH_SWEEP_WIDTHS];
    bench_results results = {.options = {.mode = BENCH_SWEEP, .variants = BENCH_SWEEP_WIDTHS},
                             .settings.size = {1000, 500},
                             .cases = cases,
                             .cases_run = BENCH_SWEEP_WIDTHS};
    for (int i = 0; i < BENCH_SWEEP_WIDTHS; i++) {
        cases[i].settings.scene_width = 600 + 100 * i;
        cases[i].median.value[FIG_RENDER_MEAN] = 3 + 0.009 * cases[i].settings.scene_width;
    }
    sweep_fit fit;
    assert_true(results_sweep(&results, 0, &fit));
    assert_near(fit.fixed_share, 0.25);
    cases[0].median.value[FIG_RENDER_MEAN] = 30; // a busy spell at the first width
    assert_true(results_sweep(&results, 0, &fit));
    assert_true(isnan(fit.fixed_share));
    cases[BENCH_SWEEP_WIDTHS - 1].median.value[FIG_RENDER_MEAN] = 90; // and a worse at the last
    assert_true(results_sweep(&results, 0, &fit));
    assert_true(isnan(fit.fixed_share));
    results.cases_run = 1;
    assert_false(results_sweep(&results, 0, &fit));
}

TEST(a_fitted_budget_drops_a_fifth_and_leaves_the_smallest_width_whole) {
    fit_survey survey;
    for (int i = 0; i < FIT_SAMPLES; i++) {
        survey.fixed_ms[i] = i % 2 ? 7 : 3;
        survey.smallest_ms[i] = 2;
    }
    assert_true(fabs(fit_budget_ms(&survey, 60) - 5) < 0.05);        // half the frames are 40% over
    assert_true(fabs(fit_budget_ms(&survey, 200) - 7 / 1.2) < 0.05); // a budget of two refreshes
    survey.smallest_ms[9] = 50;                                      // a hitch
    assert_true(fabs(fit_budget_ms(&survey, 60) - 5) < 0.05);
    for (int i = 0; i < FIT_SAMPLES / 4; i++) {
        survey.smallest_ms[i] = 5;
    }
    assert_near(fit_budget_ms(&survey, 60), 5.5);
}

// 32 jobs of 1 ms on two workers, a gap of 1 ms, and a stage of one job of 2 ms.
TEST(a_trace_gives_the_serial_share_and_a_projection) {
    const int64_t ms = 1000000;
    trace jobs = {.recording = true};
    assert_true(trace_create(&jobs, NULL));
    trace_observe(&jobs, &(hr_job_record){"last", 0, 0, 17 * ms, 19 * ms});
    for (int i = 0; i < 32; i++) {
        trace_observe(&jobs, &(hr_job_record){"tiles", i, i % 2, i / 2 * ms, (i / 2 + 1) * ms});
    }
    trace_summary summary = trace_summarise(&jobs, 1, 19);
    trace_free(&jobs);
    assert_near(summary.serial_share, 1.0 / 35);
    assert_near(summary.speed_up[0], 35.0 / (4 + 1 + 2));
    assert_near(summary.speed_up[1], 35.0 / (2 + 1 + 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_is_summed_up_by_rank_and_by_its_slowest_frames),
        cmocka_unit_test(of_two_middle_runs_the_worse_counts),
        cmocka_unit_test(a_change_is_judged_against_the_larger_spread),
        cmocka_unit_test(a_sweep_finds_the_fixed_share),
        cmocka_unit_test(a_fitted_budget_drops_a_fifth_and_leaves_the_smallest_width_whole),
        cmocka_unit_test(a_trace_gives_the_serial_share_and_a_projection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
