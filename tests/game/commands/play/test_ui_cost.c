// What the UI costs at 1920x1080: recording it and drawing its plane, on one thread. Times are
// printed; what is asserted is how little of the plane a frame redraws.
#include "engine/base/scalar.h"
#include "engine/base/sort.h"
#include "engine/ui/plane.h"
#include "tests/game/commands/play/fixture.h"
#include "tests/game/sim/scripted_player.h"

#include <math.h>
#include <time.h>

enum { WIDTH = 1920, HEIGHT = 1080, BUFFERS = 3, FRAMES = 1200, BUSY_SOLDIERS = 3000 };

static hr_ui *ui;
static hr_ui_plane planes[BUFFERS];
static scripted_player player;

static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// The view never rests, so all that follows the scene moves in every frame.
static void play_one_step(int frame) {
    if (game->field.mode == MODE_GAME) {
        scripted_player_act(&player, game->field.battle);
    }
    game->input.screen_age_s += SIM_STEP_SECONDS;
    game->field.view.yaw += 0.001f;
    map_update(&game->panels.map, &game->field, SIM_STEP_SECONDS);
    frame_advance(game, SIM_STEP_SECONDS);
    notices_age(&game->messages, SIM_STEP_SECONDS);
    float render_ms = 12 + 3 * sinf((float)frame);
    meter_add(&game->meter,
              (meter_sample){1600 + frame / 60 * 8, WIDTH, render_ms, 16.7f, .quality = "medium"});
}

// Returns the time that it took.
static float draw_frame(int frame) {
    view_frame shown = match_scene(&game->field).view;
    double start_ms = thread_ms();
    hr_ui_begin(ui);
    frame_draw_ui(game, &shown, ui);
    hr_ui_plane_draw(&planes[frame % BUFFERS], ui);
    return (float)(thread_ms() - start_ms);
}

static void measure(const char *name) {
    static float times_ms[FRAMES];
    double total_ms = 0;
    int cells = 0, most_painted = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        play_one_step(frame);
        total_ms += times_ms[frame] = draw_frame(frame);
        cells += planes[frame % BUFFERS].cells_painted;
        most_painted = hr_maxi(most_painted, planes[frame % BUFFERS].cells_painted);
    }
    hr_sort_floats(times_ms, FRAMES);
    print_message(
        "%-8s mean %.3f ms, 99th percentile %.3f, worst %.3f; %d cells a frame, at most %d\n", name,
        total_ms / FRAMES, times_ms[FRAMES * 99 / 100], times_ms[FRAMES - 1], cells / FRAMES,
        most_painted);
    int all_cells = planes[0].overlay.columns * planes[0].overlay.rows;
    assert_in_range(cells / FRAMES, 1, all_cells / 25);
    assert_in_range(most_painted, 1, all_cells / 4);
}

TEST(a_frame_redraws_little_of_the_plane) {
    open_game(false);
    game->settings.loop.size = (hr_size){WIDTH, HEIGHT};
    assert_true(loop_apply(game->frames, &game->settings.loop, NULL));
    hr_font *font = hr_font_create(NULL);
    ui = hr_ui_create(font, WIDTH, HEIGHT, NULL);
    for (int i = 0; i < BUFFERS; i++) {
        assert_true(hr_ui_plane_create(&planes[i], WIDTH, HEIGHT, hr_isa_best(), NULL));
        hr_ui_plane_prepare(&planes[i], true);
    }
    double start_ms = thread_ms();
    frame_prepare_ui(game, ui);
    print_message("letters  %.3f ms, once\n", thread_ms() - start_ms);
    measure("title");
    app_show(game, SCREEN_HELP);
    measure("help");
    app_show(game, SCREEN_SETTINGS);
    measure("settings");
    app_enter(game, MODE_SANDBOX, false);
    measure("sandbox");
    app_enter(game, MODE_GAME, false);
    player = builder;
    measure("wave 1");
    const sim_status *status = sim_get_status(game->field.battle);
    while (sim_get_state(game->field.battle)->soldier_count < BUSY_SOLDIERS) {
        assert_false(sim_is_over(status));
        play_one_step(0);
    }
    for (int i = 0; i < BUFFERS; i++) {
        draw_frame(i); // in place of the minutes that were skipped
    }
    measure("late");
    for (int i = 0; i < BUFFERS; i++) {
        hr_ui_plane_free(&planes[i]);
    }
    hr_ui_destroy(ui);
    hr_font_destroy(font);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_frame_redraws_little_of_the_plane)};
    return cmocka_run_group_tests(tests, NULL, close_game);
}
