// The whole loop on the real clock, at a small size. Nothing here depends on how fast it runs.
#include "engine/image/image.h"
#include "game/loop/loop.h"
#include "game/loop/still.h"
#include "tests/support/support.h"

#include <signal.h>

enum { MOST_RECORDS = 64 };

static loop *frames;
static uint64_t cursor;
static loop_record records[MOST_RECORDS];

static const view_frame valley = {.camera = {.eye = {{-60, 60, 120}}, .look = {{0.4f, -0.1f, -1}}}};

static loop_settings small_settings(void) {
    loop_settings settings = loop_default_settings();
    settings.size = (hr_size){96, 54};
    settings.quality = VIEW_QUALITY_LOW;
    settings.refresh_hz = 240;
    settings.threads = 2;
    return settings;
}

static void draw_marker(hr_ui *ui) {
    hr_ui_box(ui, (hr_ui_rect){800, 400, 320, 280}, 0, 0xff000080);
}

static void present_frames(int count) {
    for (int i = 0; i < count; i++) {
        loop_frame frame = loop_begin(frames);
        assert_true(frame.elapsed_seconds > 0 && frame.elapsed_seconds <= 0.1);
        draw_marker(frame.ui);
        assert_true(loop_present(frames, &(loop_scene){.view = valley}, NULL));
    }
}

static int take_records(void) {
    loop_finish(frames);
    int count = 0;
    for (const loop_record *record; (record = loop_next_record(frames, &cursor));) {
        assert_true(count < MOST_RECORDS);
        records[count++] = *record;
    }
    return count;
}

static int run(const loop_settings *settings, int count) {
    assert_true(loop_apply(frames, settings, NULL));
    present_frames(count);
    return take_records();
}

TEST(every_frame_has_a_whole_record) {
    loop_settings settings = small_settings();
    assert_int_equal(run(&settings, 8), 8);
    for (int i = 0; i < 8; i++) {
        const loop_record *record = &records[i];
        assert_int_equal(record->number, records[0].number + i);
        assert_int_equal(record->after_pause, i == 0);
        assert_true(record->has_scene && record->has_ui && record->automatic);
        assert_in_range(record->width, 48, 96);
        assert_true(record->render_ms > 0 && record->triangles_drawn > 0);
        assert_true(record->statistics.cpu_flip >= record->statistics.cpu_complete);
    }
}

TEST(the_screen_shows_what_a_still_does) {
    loop_settings settings = small_settings();
    settings.scene_width = 70;
    run(&settings, 4);
    assert_int_equal(records[3].picture_hash, records[0].picture_hash);
    hr_image shown, fresh;
    assert_true(loop_capture(frames, &shown, NULL));

    settings.threads = 1;
    still *stills = still_create(&settings, NULL);
    hr_ui *ui = still_begin_ui(stills, NULL);
    draw_marker(ui);
    assert_true(still_picture(stills, &valley, ui, &fresh, NULL));
    assert_int_equal(hr_image_hash(&shown), hr_image_hash(&fresh));
    still_destroy(stills);
    hr_image_free(&shown);
    hr_image_free(&fresh);
}

TEST(the_ui_runs_at_half_rate) {
    loop_settings settings = small_settings();
    settings.rates = LOOP_RATES_HALF_UI;
    assert_int_equal(run(&settings, 6), 6);
    for (int i = 0; i < 6; i++) {
        assert_true(records[i].has_scene);
        assert_int_equal(records[i].has_ui, i % 2 == 0);
    }
}

TEST(the_scene_runs_at_half_rate) {
    loop_settings settings = small_settings();
    settings.rates = LOOP_RATES_HALF_SCENE;
    int count = run(&settings, 16), uis = 0;
    for (int i = 0; i < count; i++) {
        assert_int_not_equal(records[i].has_scene, records[i].has_ui);
        assert_int_equal(records[i].statistics.interval, records[i].has_scene ? 2 : 1);
        uis += records[i].has_ui;
    }
    assert_int_equal(uis, 16);
    assert_true(count - uis >= 2);
}

TEST(size_and_workers_change_between_frames) {
    loop_settings settings = small_settings();
    present_frames(2);
    settings.size = (hr_size){61, 33};
    settings.threads = 3;
    settings.scene_width = 122;
    settings.both_axes = true;
    int count = run(&settings, 2);
    assert_int_equal(loop_worker_count(frames), 3);
    assert_int_equal(records[count - 1].width, 122);
    assert_int_equal(records[count - 1].height, 66);
    assert_false(records[count - 1].automatic);
}

TEST(wrong_settings_leave_the_old_ones) {
    loop_settings settings = small_settings();
    assert_true(loop_apply(frames, &settings, NULL));
    settings.min_scale_percent = 150;
    hr_error error = {0};
    assert_false(loop_apply(frames, &settings, &error));
    assert_int_equal(error.kind, HR_ERROR_USAGE);
    assert_int_equal(loop_get_settings(frames)->min_scale_percent, 50);
}

#ifdef SIGCONT
TEST(frames_around_a_stop_are_not_judged) {
    present_frames(3);
    raise(SIGCONT);
    present_frames(4);
    assert_int_equal(take_records(), 7);
    assert_true(records[3].after_pause && !records[3].dropped);
    assert_false(records[6].after_pause);
}

TEST(a_stop_advances_the_game_by_one_frame) {
    loop_settings settings = small_settings();
    for (settings.interval = 0; settings.interval <= 1; settings.interval++) {
        assert_true(loop_apply(frames, &settings, NULL));
        present_frames(3);
        hr_pacer_sleep(loop_pacer(frames), hr_ticks_from_ms(30));
        raise(SIGCONT);
        loop_frame frame = loop_begin(frames);
        assert_true(frame.elapsed_seconds == frame.step_seconds);
        assert_true(loop_present(frames, &(loop_scene){.view = valley}, NULL));
        take_records();
    }
}
#endif

static int start(void **state) {
    (void)state;
    loop_settings settings = small_settings();
    hr_error error = {0};
    frames = loop_create(&settings, &(loop_options){.hash_pictures = true}, &error);
    if (!frames) {
        print_error("%s\n", error.message);
    }
    return frames == NULL;
}

static int stop(void **state) {
    (void)state;
    loop_destroy(frames);
    return 0;
}

TEST(an_unstretched_scene_leaves_the_rest_black) {
    loop_settings settings = small_settings();
    settings.scene_width = 60;
    assert_true(loop_apply(frames, &settings, NULL));
    loop_begin(frames);
    assert_true(loop_present(frames, &(loop_scene){.view = valley, .unstretched = true}, NULL));
    take_records();
    hr_image shown;
    assert_true(loop_capture(frames, &shown, NULL));
    const uint8_t *row = hr_image_row(&shown, 10);
    for (int x = 0; x < shown.width; x++) {
        assert_int_equal(row[4 * x] + row[4 * x + 1] + row[4 * x + 2] > 0, x < 60);
    }
    hr_image_free(&shown);
}

static void present_scene(loop_scene scene, int count) {
    for (int i = 0; i < count; i++) {
        draw_marker(loop_begin(frames).ui);
        assert_true(loop_present(frames, &scene, NULL));
    }
}

TEST(a_frozen_scene_is_drawn_once_and_stays_on_screen) {
    loop_settings settings = small_settings();
    settings.scene_width = 192; // more than the buffers have at first
    settings.both_axes = true;
    for (settings.rates = 0; settings.rates <= LOOP_RATES_HALF_SCENE; settings.rates++) {
        run(&settings, 1);
        hr_image before, after;
        assert_true(loop_capture(frames, &before, NULL));
        present_scene((loop_scene){.view = valley, .frozen = true}, 6);
        int scenes = 0, count = take_records();
        for (int i = 0; i < count; i++) {
            scenes += records[i].has_scene;
        }
        assert_true(scenes == 1 && count >= 6);
        assert_true(loop_capture(frames, &after, NULL));
        assert_memory_equal(hr_image_row(&before, 27), hr_image_row(&after, 27), (size_t)4 * 96);
        hr_image_free(&before);
        hr_image_free(&after);
    }
}

TEST(a_resting_scene_spends_no_spare_time) {
    loop_settings settings = small_settings();
    settings.allows_auto_quality = true;
    settings.quality = LOOP_QUALITY_AUTO;
    settings.max_scale_percent = 0;
    settings.interval = 4;
    run(&settings, 30);
    present_scene((loop_scene){.view = valley, .rests = true}, 20);
    for (int i = take_records() - 1; i >= 0; i--) {
        assert_true(records[i].width <= 96 && records[i].quality <= VIEW_QUALITY_MEDIUM);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_has_a_whole_record),
        cmocka_unit_test(the_screen_shows_what_a_still_does),
        cmocka_unit_test(the_ui_runs_at_half_rate),
        cmocka_unit_test(the_scene_runs_at_half_rate),
        cmocka_unit_test(size_and_workers_change_between_frames),
        cmocka_unit_test(wrong_settings_leave_the_old_ones),
#ifdef SIGCONT
        cmocka_unit_test(frames_around_a_stop_are_not_judged),
        cmocka_unit_test(a_stop_advances_the_game_by_one_frame),
#endif
        cmocka_unit_test(an_unstretched_scene_leaves_the_rest_black),
        cmocka_unit_test(a_frozen_scene_is_drawn_once_and_stays_on_screen),
        cmocka_unit_test(a_resting_scene_spends_no_spare_time),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
