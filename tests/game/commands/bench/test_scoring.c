// The score's arithmetic, its doubts and its check of pictures, on made-up runs.
#include "game/commands/bench/measure/score.h"
#include "game/commands/bench/measure/score_sheet.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

// Two paths take 10 and 40 ms on one thread, and half that on all. Some rounds are 3% slower.
static bench_score score_with(int rounds, int slow_rounds, double lost_share) {
    static figures runs[4][BENCH_SCORE_ROUNDS];
    static bench_case cases[4];
    const double ms[] = {10, 5, 40, 20};
    for (int i = 0; i < 4; i++) {
        cases[i] = (bench_case){.runs = runs[i]};
        for (int round = 0; round < rounds; round++) {
            results_add_run(&cases[i], (figures){{[FIG_RENDER_MEAN] =
                                                      ms[i] * (round < slow_rounds ? 1.03 : 1)}});
        }
    }
    return score_of(&(bench_results){.cases = cases, .case_count = 4}, lost_share);
}

TEST(the_score_is_a_geometric_mean_that_a_slow_round_does_not_move) {
    bench_score score = score_with(BENCH_SCORE_ROUNDS, 1, 0.01);
    assert_int_equal(lround(score.single), 5000);
    assert_int_equal(lround(score.multi), 10000);
    assert_null(score.doubt);
}

TEST(a_busy_or_uneven_machine_is_doubted) {
    assert_non_null(strstr(score_with(BENCH_SCORE_ROUNDS, 0, 0.25).doubt, "other work"));
    bench_score drifting = score_with(BENCH_SCORE_ROUNDS, 2, 0);
    assert_non_null(strstr(drifting.doubt, "even speed"));
    assert_int_equal(lround(1000 * drifting.spread), 30);
    assert_non_null(strstr(score_with(2, 0, 0).doubt, "too few"));
}

static bool passes(const hr_image *picture, const hr_image *reference) {
    hr_image sheet;
    assert_true(score_sheet_create(&sheet, 1, NULL) && score_sheet_add(&sheet, 5, picture, NULL));
    bool passed = score_sheet_compare(&sheet, reference, NULL);
    hr_image_free(&sheet);
    return passed;
}

TEST(the_check_allows_rounding_and_refuses_a_lost_tile_or_fine_noise) {
    hr_image picture, reference;
    assert_true(hr_image_create(&picture, 1920, 1080, NULL));
    hr_image_fill(&picture, 0x808080ff);
    assert_true(score_sheet_create(&reference, 1, NULL) &&
                score_sheet_add(&reference, 5, &picture, NULL));
    for (int i = 0; i < 1920 * 1080; i += 7) {
        picture.pixels[4 * (size_t)i + 1] += 2;
    }
    assert_true(passes(&picture, &reference));

    hr_image tile = hr_image_view(&picture, (hr_rect){128, 64, 64, 32});
    hr_image_fill(&tile, 0x000000ff);
    assert_false(passes(&picture, &reference));

    hr_image_fill(&picture, 0x808080ff);
    for (int i = 0; i < 1920 * 1080; i++) { // it vanishes in the shrunk picture
        picture.pixels[4 * (size_t)i] = i % 2 ? 0x88 : 0x78;
    }
    assert_false(passes(&picture, &reference));
    hr_image_free(&picture);
    hr_image_free(&reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_score_is_a_geometric_mean_that_a_slow_round_does_not_move),
        cmocka_unit_test(a_busy_or_uneven_machine_is_doubted),
        cmocka_unit_test(the_check_allows_rounding_and_refuses_a_lost_tile_or_fine_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
