// The window's behaviour, without a desktop.
#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "engine/base/thread.h"
#include "engine/image/metrics.h"
#include "game/commands/compare/window/viewer.h"
#include "tests/support/support.h"

#include <math.h>
#include <string.h>

static compare_plan plan;
static compare_subject subject;
static compare_viewer viewer;
static const compare_selection *const selection = &viewer.selection;

static void step(const hr_input *input) {
    hr_error error = {0};
    bool redrawn = false;
    if (!viewer_step(&viewer, input, 0.01, &redrawn, &error)) {
        fail_msg("%s", error.message);
    }
}

static void press(hr_button button) {
    hr_input input = {0};
    input.pressed[button] = true;
    step(&input);
}

static void point(float x, float y, bool pressed, bool held) {
    hr_input input = {.pointer_x = x, .pointer_y = y, .pointer_moved = true};
    input.pressed[HR_MOUSE_LEFT] = pressed;
    input.held[HR_MOUSE_LEFT] = held;
    step(&input);
}

static void wait_for_scores(void) {
    do {
        hr_sleep_ns(1000000);
        step(&(hr_input){0});
    } while (viewer.news.progress < 1);
}

static int open_viewer(void **state) {
    (void)state;
    plan = (compare_plan){.chart = CHART_ZONE_PLATE,
                          .settings = loop_default_settings(),
                          .shrink_filter = hr_filter_index(hr_filter_for_photographs()),
                          .flicker_frames = 1};
    plan.contenders = plan_offered(&plan, plan.chart);
    plan.settings.size = (hr_size){240, 136};
    assert_true(subject_open(&subject, &plan, NULL));
    plan.settings.size = (hr_size){640, 360};
    assert_true(viewer_create(&viewer, &subject, NULL));
    wait_for_scores();
    return 0;
}

static int close_viewer(void **state) {
    (void)state;
    viewer_free(&viewer);
    subject_close(&subject);
    return 0;
}

static const hr_image *picture_for(int choice) {
    return viewer.pictures.made[choice];
}

static picture_place place_in(const pane *part, int x, int y) {
    return (picture_place){
        lens_locate(selection->lens.x, selection->lens.zoom, part->area.width, x),
        lens_locate(selection->lens.y, selection->lens.zoom, part->area.height, y)};
}

// A row through each pane, clear of the labels and the divider, holds its picture's own pixels.
static void check_panes(int expected_count) {
    pane_list list = layout_panes(selection);
    const pane *panes = list.at;
    assert_int_equal(list.count, expected_count);
    for (int i = 0; i < expected_count; i++) {
        int y = panes[i].area.height / 2 + 20;
        for (int x = panes[i].left + 2; x < panes[i].right - 2; x++) {
            picture_place place = place_in(&panes[i], x, y);
            assert_memory_equal(
                hr_image_pixel(&viewer.screen, panes[i].area.x + x, panes[i].area.y + y),
                hr_image_pixel(picture_for(panes[i].choice), place.x, place.y), 4);
        }
        assert_int_equal(place_in(&panes[i], 0, 0).x, place_in(&panes[0], 0, 0).x);
    }
}

TEST(every_layout_shows_each_choice_without_smoothing) {
    press(HR_KEY_EQUALS);
    press(HR_KEY_EQUALS);
    check_panes(2);
    press(HR_KEY_LETTER('G'));
    check_panes(9);
    assert_int_not_equal(hr_image_hash(picture_for(selection->slots[0])),
                         hr_image_hash(picture_for(selection->slots[1])));
    press(HR_KEY_LETTER('F'));
    press(HR_KEY_1 + 1);
    assert_string_equal(choice_name(&plan, selection->shown), "bilinear");
    check_panes(1);
    press(HR_KEY_0);
    assert_int_equal(selection->shown, REFERENCE);
    check_panes(1);
}

TEST(zooming_keeps_the_place_under_the_pointer_and_dragging_moves_it_along) {
    press(HR_KEY_LETTER('G'));
    pane_list list = layout_panes(selection);
    const pane *panes = list.at;
    float x = (float)panes[5].area.x + 30.5f, y = (float)panes[5].area.y + 80.5f;
    point(x, y, false, false);
    picture_place before = place_in(&panes[5], 30, 80);
    for (int i = 0; i < 5; i++) {
        press(HR_WHEEL_UP);
    }
    assert_true(selection->lens.zoom >= 8);
    point(x, y, true, true);
    point(x + 40, y - 24, false, true);
    picture_place after = place_in(&panes[5], 70, 56);
    assert_in_range(after.x, before.x - 1, before.x + 1);
    assert_in_range(after.y, before.y - 1, before.y + 1);
    assert_int_equal(selection->slot, 5);
}

TEST(the_mouse_drags_the_divider_and_the_sliders) {
    hr_rect viewport = layout_viewport(selection);
    point((float)viewport.width / 2, 50, true, true);
    point((float)viewport.width / 4, 60, false, false);
    assert_float_equal(selection->split, 0.25, 0.01);
    for (int i = 0; i < viewer.pointer.hotspot_count; i++) {
        hotspot spot = viewer.pointer.hotspots[i];
        hr_ui_point middle = hr_ui_middle(spot.area);
        if (spot.kind == GRIP_SLIDER && spot.value == SLIDER_WIDTH) {
            point(middle.x / viewer.canvas.unit, middle.y / viewer.canvas.unit, true, true);
            assert_int_equal(selection->key.scene.width, (30 + 240) / 2);
            point(9999, 0, false, false);
        }
    }
    wait_for_scores();
    assert_int_equal(viewer.pictures.sample.source.width, 240);
    assert_true(isinf(viewer.news.results.of[selection->shown].psnr_db));
}

TEST(scores_are_those_of_what_is_shown_and_never_stale) {
    double width_alone = viewer.news.results.of[selection->shown].psnr_db;
    int pixels = selection->key.scene.width * selection->key.scene.height;
    press(HR_KEY_LETTER('B'));
    assert_in_range(selection->key.scene.width * selection->key.scene.height, pixels - 100,
                    pixels + 100);
    assert_true(selection->key.scene.height < subject.size.height);
    press(HR_KEY_LETTER('A'));
    press(HR_KEY_RIGHT);
    step(&(hr_input){0});
    wait_for_scores();
    score now = viewer.news.results.of[selection->shown];
    assert_true(now.psnr_db != width_alone && now.ringing == 0 && now.flicker >= 0);
    assert_true(now.psnr_db ==
                hr_psnr(picture_for(selection->shown), &viewer.pictures.sample.reference));
    press(HR_KEY_LETTER('N'));
    step(&(hr_input){0});
    wait_for_scores();
    double sharpened = viewer.news.results.of[selection->shown].psnr_db;
    assert_true(sharpened != now.psnr_db);
    assert_true(sharpened == hr_psnr(picture_for(selection->shown), picture_for(REFERENCE)));
    press(HR_KEY_LETTER('B'));
    assert_int_equal(selection->key.scene.width, 160);
    assert_int_equal(selection->key.scene.height, subject.size.height);
}

TEST(moving_and_swinging_skip_no_frame_and_end_where_they_should) {
    press(HR_KEY_SPACE);
    press(HR_KEY_LETTER('W'));
    for (int seen = viewer.pictures.sample.key.frame; seen < 12;
         seen = viewer.pictures.sample.key.frame) {
        hr_sleep_ns(1000000);
        step(&(hr_input){0});
        assert_in_range(viewer.pictures.sample.key.frame, seen, seen + 1);
    }
    assert_in_range(selection->key.scene.width, 120, 159);
    press(HR_KEY_LETTER('W'));
    assert_int_equal(selection->key.scene.width, 160);
}

TEST(errors_show_beside_the_reference_and_are_black_where_there_are_none) {
    press(HR_KEY_LETTER('D'));
    pane_list list = layout_panes(selection);
    const pane *panes = list.at;
    picture_place left = place_in(&panes[0], 200, 200);
    assert_memory_equal(hr_image_pixel(&viewer.screen, 200, 200),
                        hr_image_pixel(picture_for(REFERENCE), left.x, left.y), 4);
    int largest = 0;
    for (int x = 260; x < 340; x++) {
        picture_place place = place_in(&panes[1], x, 200);
        int error = hr_image_pixel(picture_for(selection->shown), place.x, place.y)[1] -
                    hr_image_pixel(&viewer.pictures.sample.reference, place.x, place.y)[1];
        assert_int_equal(hr_image_pixel(&viewer.screen, x, 200)[1],
                         hr_clampi(128 + 4 * error, 0, 255));
        largest = hr_maxi(largest, error);
    }
    assert_true(largest > 0);
    press(HR_KEY_LETTER('H'));
    selection_set_slider(&viewer.selection, SLIDER_WIDTH, subject.size.width);
    step(&(hr_input){0}); // which orders it
    wait_for_scores();
    assert_int_equal(hr_image_pixel(&viewer.screen, 300, 200)[0], 0);
}

TEST(the_users_own_frames_stand_beside_the_filters_and_keep_their_size) {
    test_path low = scratch_path("low.png"), truth = scratch_path("true.png"),
              other = scratch_path("other.png");
    const hr_image *reference = picture_for(REFERENCE);
    hr_image part = hr_image_view(reference, (hr_rect){0, 0, 120, 100});
    assert_true(hr_image_save_png(&part, low.text, NULL) &&
                hr_image_save_png(reference, truth.text, NULL) &&
                hr_image_save_png(picture_for(selection->shown), other.text, NULL));
    score before = viewer.news.results.of[selection->shown];
    close_viewer(NULL);
    plan = (compare_plan){.source = low.text,
                          .reference_image = truth.text,
                          .given = {{"other", other.text}},
                          .given_count = 1,
                          .settings = plan.settings,
                          .flicker_frames = 1};
    plan.contenders = plan_offered(&plan, plan.chart);
    assert_true(subject_open(&subject, &plan, NULL) && viewer_create(&viewer, &subject, NULL));
    static const char keys[] = "BWC";
    for (int i = 0; keys[i]; i++) {
        press(HR_KEY_LETTER(keys[i]));
    }
    press(HR_KEY_SPACE);
    press(HR_KEY_RIGHT_BRACKET);
    wait_for_scores();
    assert_true(sample_same_key(viewer.pictures.sample.key, (sample_key){.scene = {120, 100}}));
    assert_string_equal(choice_name(&plan, selection->shown), "other");
    score now = viewer.news.results.of[selection->shown];
    assert_true(now.psnr_db == before.psnr_db && now.ssim == before.ssim && now.ringing >= 0);
    assert_true(isnan(now.flicker) && isnan(now.cost_ms));
    press(HR_KEY_EQUALS);
    press(HR_KEY_EQUALS);
    check_panes(2);
}

TEST(temporal_is_shown_and_scored_on_the_scene_but_not_on_a_chart) {
    close_viewer(NULL);
    int temporal = hr_filter_index(hr_filter_find("temporal", NULL));
    plan = (compare_plan){.path = "vista",
                          .frame = 3,
                          .settings = plan.settings,
                          .flicker_frames = 1,
                          .contenders = {{temporal}, 1},
                          .filters_named = true};
    plan.settings.size = (hr_size){160, 90};
    plan.settings.quality = VIEW_QUALITY_LOW;
    assert_true(subject_open(&subject, &plan, NULL) && viewer_create(&viewer, &subject, NULL));
    wait_for_scores();
    const score *scored = &viewer.news.results.of[temporal];
    assert_true(scored->psnr_db == hr_psnr(picture_for(temporal), picture_for(REFERENCE)));
    assert_true(scored->flicker > 0 && scored->cost_ms > 0);
    press(HR_KEY_LETTER('C'));
    step(&(hr_input){0});
    wait_for_scores();
    assert_true(isnan(scored->psnr_db) && !picture_for(temporal));
}

TEST(random_input_does_no_harm) {
    hr_random random = {5};
    for (int round = 0; round < 400; round++) {
        hr_input input = {
            .pointer_x = hr_random_range(&random, -50, (float)viewer.screen.width + 50),
            .pointer_y = hr_random_range(&random, -50, (float)viewer.screen.height + 50),
            .pointer_moved = true};
        for (int i = 0; i < 4; i++) {
            input.pressed[HR_KEY_A + hr_random_below(&random, HR_KEY_UP - HR_KEY_A + 1)] = true;
        }
        input.pressed[HR_KEY_LETTER('E')] = false;
        input.pressed[HR_MOUSE_LEFT + hr_random_below(&random, 7)] = true;
        input.held[HR_MOUSE_LEFT] = input.held[HR_KEY_LEFT_SHIFT] = hr_random_below(&random, 2);
        if (round % 25 == 0) {
            input.window_width = 1 + hr_random_below(&random, round % 50 ? 30 : 500);
            input.window_height = 1 + hr_random_below(&random, round % 75 ? 300 : 30);
        }
        step(&input);
        assert_in_range(selection->key.scene.width, 1, subject.size.width);
        assert_in_range(selection->key.frame, 0, subject.frame_count - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_layout_shows_each_choice_without_smoothing,
                                        open_viewer, close_viewer),
        cmocka_unit_test_setup_teardown(
            zooming_keeps_the_place_under_the_pointer_and_dragging_moves_it_along, open_viewer,
            close_viewer),
        cmocka_unit_test_setup_teardown(the_mouse_drags_the_divider_and_the_sliders, open_viewer,
                                        close_viewer),
        cmocka_unit_test_setup_teardown(scores_are_those_of_what_is_shown_and_never_stale,
                                        open_viewer, close_viewer),
        cmocka_unit_test_setup_teardown(moving_and_swinging_skip_no_frame_and_end_where_they_should,
                                        open_viewer, close_viewer),
        cmocka_unit_test_setup_teardown(
            errors_show_beside_the_reference_and_are_black_where_there_are_none, open_viewer,
            close_viewer),
        cmocka_unit_test_setup_teardown(
            the_users_own_frames_stand_beside_the_filters_and_keep_their_size, open_viewer,
            close_viewer),
        cmocka_unit_test_setup_teardown(
            temporal_is_shown_and_scored_on_the_scene_but_not_on_a_chart, open_viewer,
            close_viewer),
        cmocka_unit_test_setup_teardown(random_input_does_no_harm, open_viewer, close_viewer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
