// The rivals' rules and the score, on cases small enough to work out. The budget is 10 ms.
#include "game/commands/replay/results.h"
#include "game/commands/replay/rivals.h"
#include "tests/support/support.h"

#include <math.h>

#define assert_near(value, expected) assert_true(fabs((value) - (expected)) < 1e-4)

static double share_after(rival *self, rival_rule *rule, int frames, double gpu_ms) {
    for (int i = 0; i < frames; i++) {
        rival_observe(self, rule, (rival_sample){gpu_ms, 1, self->share});
    }
    return self->share;
}

TEST(gdk_steps_down_until_it_fits_and_up_after_a_second) {
    rival self = rival_start(10, 0.5, 1);
    assert_near(share_after(&self, rival_gdk, 1, 12), 0.6); // c(0.6) = 0.8 < 10 / 12 < c(0.7)
    assert_near(share_after(&self, rival_gdk, 99, 5), 0.6);
    assert_near(share_after(&self, rival_gdk, 1, 5), 0.7);
}

TEST(unreal_waits_eight_frames_unless_two_are_late) {
    rival self = rival_start(10, 0.5, 1);
    assert_near(share_after(&self, rival_unreal, 7, 10), 1);
    assert_near(share_after(&self, rival_unreal, 1, 10), 0.9);
    self = rival_start(10, 0.5, 1);
    assert_near(share_after(&self, rival_unreal, 2, 12), 0.75);
}

TEST(filament_follows_its_error) {
    rival self = rival_start(10, 0.5, 1);
    assert_near(share_after(&self, rival_filament, 1, 18), 1 / 1.1195); // e = I = -1
}

TEST(doom3_falls_at_once_and_rises_after_five) {
    rival self = rival_start(10, 0.5, 1);
    assert_near(share_after(&self, rival_doom3, 2, 9.5), 0.78);
    assert_near(share_after(&self, rival_doom3, 4, 7), 0.78);
    assert_near(share_after(&self, rival_doom3, 1, 7), 0.84);
}

TEST(valve_falls_two_levels_and_rises_one) {
    rival self = rival_start(10, 0.5, 1);
    assert_near(share_after(&self, rival_valve, 2, 9.5), 1);
    assert_near(share_after(&self, rival_valve, 1, 9.5), 1 / (1.15 * 1.15));
    assert_near(share_after(&self, rival_valve, 5, 6), 1 / 1.15);
}

// With a fixed share of a half, the smallest width costs three quarters. The queue lends 10 ms:
// the 24 ms frame is late only at full width, and the 80 ms one at any.
TEST(the_score_of_a_fixed_size) {
    enum { COUNT = 100, FIXED = 1 };
    float ms[COUNT];
    for (int i = 0; i < COUNT; i++) {
        ms[i] = 5;
    }
    ms[20] = 24;
    ms[50] = 80;
    ms[80] = 12.5f; // fits at a width of 1152
    replay_settings settings = replay_defaults();
    settings.refresh_hz = 100;
    settings.fixed_share = 0.5;
    capture frames = {.ms = ms, .count = COUNT, .median_ms = 5};
    replay_results results = {replay_course_for(&frames, &settings), FIXED, .end = FIXED + 1};
    assert_true(results_score(&results, NULL, NULL));
    replay_score score = results.scores[FIXED];
    assert_int_equal(score.dropped, 2);
    assert_int_equal(results_avoidable_drops(&results, &score), 1);
    assert_int_equal(score.changes, 0);
    assert_true(fabs(score.pixels_percent - 100.0 * COUNT * 1920 / (97 * 1920 + 1920 + 1152)) <
                1e-3);

    settings.load = 1.5;
    replay_course course = replay_course_for(&frames, &settings);
    assert_near(replay_cost_ms(&course, 0, (hr_size){960, 1080}), 11.25);
    assert_near(replay_cost_ms(&course, 0, (hr_size){960, 540}), 9.375);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gdk_steps_down_until_it_fits_and_up_after_a_second),
        cmocka_unit_test(unreal_waits_eight_frames_unless_two_are_late),
        cmocka_unit_test(filament_follows_its_error),
        cmocka_unit_test(doom3_falls_at_once_and_rises_after_five),
        cmocka_unit_test(valve_falls_two_levels_and_rises_one),
        cmocka_unit_test(the_score_of_a_fixed_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
