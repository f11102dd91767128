// A seeded random player: keys, pointer, buttons, sticks, resizes, every live setting, and spawning
// to the limits. For a long run under a sanitizer: test_play_random_player FRAMES [SEED]
#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/world/world.h"
#include "tests/game/commands/play/fixture.h"

#include <math.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/resource.h>
#endif

enum { SHORT_RUN = 400, REPORTS = 10, MAX_SIDE = 256, MAX_THREADS = 4 };

static int frame_count = SHORT_RUN;
static hr_random dice = {1};

static bool one_in(int count) {
    return hr_random_below(&dice, count) == 0;
}

static hr_button any_button(void) {
    if (one_in(3)) {
        return (hr_button)(HR_KEY_RIGHT + hr_random_below(&dice, 4));
    }
    if (one_in(10)) {
        return one_in(2) ? HR_KEY_ENTER
                         : (hr_button)(1 + hr_random_below(&dice, HR_BUTTON_COUNT - 1));
    }
    // Keys that leave the battlefield come up less often, or little would be played.
    const action_entry *entry = &action_table[hr_random_below(&dice, ACTION_COUNT)];
    hr_button bound = entry->standard.buttons[hr_random_below(&dice, 3)];
    bound = bound ? bound : entry->standard.buttons[0];
    return (entry->group != ACTIONS_GENERAL || one_in(4)) && !one_in(5) ? bound : HR_MOUSE_LEFT;
}

static hr_stick any_stick(void) {
    return (hr_stick){hr_random_range(&dice, -0.7f, 0.7f), hr_random_range(&dice, -0.7f, 0.7f)};
}

static hr_input next_input(const hr_input *last) {
    hr_input input = {.pad_connected = !one_in(300), .focus_lost = one_in(500)};
    for (int button = 0; button < HR_BUTTON_COUNT; button++) {
        input.held[button] = last->held[button] && !one_in(12);
    }
    hr_button button = any_button();
    input.held[button] = input.pressed[button] = input.repeated[button] = true;
    input.motion_x = hr_random_range(&dice, -60, 60);
    input.motion_y = hr_random_range(&dice, -40, 40) + 20 * (game->field.view.pitch + 0.2f);
    input.pointer_x = hr_random_range(&dice, -0.1f, 1.1f) * (float)game->settings.loop.size.width;
    input.pointer_y = hr_random_range(&dice, -0.1f, 1.1f) * (float)game->settings.loop.size.height;
    input.pointer_moved = one_in(8);
    input.left_stick = one_in(20) ? any_stick() : last->left_stick;
    input.right_stick = one_in(20) ? any_stick() : (hr_stick){0, 0};
    return input;
}

static void change_any_setting(player_settings *settings) {
    const cli_option *table =
        settings_sections[hr_random_below(&dice, SETTINGS_SECTION_COUNT)].table;
    int count = 0;
    while (table[count].name) {
        count++;
    }
    const cli_option *option = &table[hr_random_below(&dice, count)];
    char text[64];
    snprintf(text, sizeof text, "%.0f",
             hr_random_range(&dice, (float)option->minimum, (float)fmax(option->maximum, 1)));
    if (option->type == CLI_SIZE) {
        snprintf(text, sizeof text, "%dx%d", 1 + hr_random_below(&dice, MAX_SIDE),
                 1 + hr_random_below(&dice, MAX_SIDE));
    }
    for (int i = 0; option->type == CLI_CHOICE && cli_choice_name(option, i); i++) {
        if (one_in(i + 1)) {
            snprintf(text, sizeof text, "%s", cli_choice_name(option, i));
        }
    }
    player_settings changed = *settings;
    assert_true(cli_set_value(option, &changed, text, NULL));
    *settings = loop_check_settings(&changed.loop, NULL) ? changed : *settings;
}

// Keeps to values at which frames come quickly.
static void keep_small_and_quick(loop_settings *settings) {
    if (settings->size.width > MAX_SIDE) {
        settings->size = (hr_size){SMALL_WIDTH, SMALL_HEIGHT};
    }
    settings->scene_width %= 2 * settings->size.width + 1;
    settings->threads = 1 + (settings->threads + MAX_THREADS - 1) % MAX_THREADS;
    settings->refresh_hz = fmax(settings->refresh_hz, 500);
    settings->interval %= 3;
    settings->gpu_speed_percent = hr_maxi(settings->gpu_speed_percent, 90);
    settings->cpu_load_ms = fmod(settings->cpu_load_ms, 2);
    settings->quality = one_in(20) ? VIEW_QUALITY_LOW : settings->quality;
    assert_true(loop_apply(game->frames, settings, NULL));
}

static void spawn_past_the_limits(void) {
    for (int i = 0; i <= SIM_MAX_CARTS; i++) {
        game->field.box.troop.count = 100;
        for (sandbox_tool tool = 0; tool <= SANDBOX_CART; tool++) {
            sandbox_use(&game->field.box, tool, (vec2s){{tool == SANDBOX_TROOP ? 0 : 400, 0}});
        }
    }
    assert_true(sim_get_state(game->field.battle)->soldier_count == SIM_MAX_SOLDIERS ||
                game->field.box.staged_count == SANDBOX_MAX_STAGED);
}

static void meddle(void) {
    if (one_in(8) && !app_is_touring(game)) {
        change_any_setting(&game->settings);
    }
    if (one_in(40)) {
        hr_window_resize(game->setup.window, 1 + hr_random_below(&dice, 400),
                         1 + hr_random_below(&dice, 300));
    }
    if (one_in(hr_mini(frame_count / 8, 400)) && !app_is_touring(game)) {
        game->menus.rules.difficulty = (sim_difficulty)hr_random_below(&dice, SIM_DIFFICULTY_COUNT);
        app_enter(game, (match_mode)hr_random_below(&dice, MODE_SANDBOX + 1), one_in(2));
    }
    if (game->field.mode == MODE_SANDBOX && one_in(1000)) {
        spawn_past_the_limits();
    }
    keep_small_and_quick(&game->settings.loop);
}

TEST(no_input_harms_the_game) {
    open_game(true);
    app_enter(game, MODE_SANDBOX, false);
    spawn_past_the_limits();
    hr_input input = {0};
    for (int frame = 1; frame <= frame_count; frame++) {
        meddle();
        input = next_input(&input);
        play_frame(input);
        vec3s eye = camera_eye(&game->field.view);
        assert_true(
            game->field.mode == MODE_VISTA ||
            eye.y > world_ground_height(loop_world(game->frames), eye.x, eye.z) +
                        sim_dent_at(&sim_get_state(game->field.battle)->ruins, eye.x, eye.z) + 1);
#ifdef __linux__
        if (frame % (frame_count / REPORTS) == 0) {
            struct rusage usage;
            getrusage(RUSAGE_SELF, &usage);
            print_message("frame %d: peak memory %ld MB\n", frame, usage.ru_maxrss / 1024);
        }
#endif
    }

    close_game(NULL);
    player_settings stored = settings_defaults();
    assert_true(settings_load(&stored, scratch_path("settings.ini").text, NULL));
}

int main(int argc, char **argv) {
    frame_count = argc > 1 ? hr_maxi(atoi(argv[1]), SHORT_RUN) : frame_count;
    dice.state = argc > 2 ? strtoull(argv[2], NULL, 10) : dice.state;
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_input_harms_the_game)};
    return cmocka_run_group_tests(tests, NULL, close_game);
}
