// A seeded random player: keys, pointer and gamepad in the game, the sandbox and every menu;
// resizes, every live setting, and spawning to the limits. For a long run under a sanitizer:
// test_play_random_player FRAMES [SEED]
#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/commands/play/panels/panels.h"
#include "game/sim/plane.h"
#include "game/world/world.h"
#include "tests/game/commands/play/fixture.h"
#include "tests/game/sim/scripted_player.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/resource.h>
#endif

enum { SHORT_RUN = 400, LONG_RUN = 10000, REPORTS = 10, MAX_SIDE = 256, MAX_THREADS = 4 };

static int frame_count = SHORT_RUN;
static hr_random dice = {1};

static bool one_in(int count) {
    return hr_random_below(&dice, count) == 0;
}

static hr_button menu_button(bool on_pad) {
    static const hr_button buttons[2][6] = {
        {HR_KEY_UP, HR_KEY_DOWN, HR_KEY_LEFT, HR_KEY_RIGHT, HR_KEY_ENTER, HR_MOUSE_LEFT},
        {HR_PAD_UP, HR_PAD_DOWN, HR_PAD_LEFT, HR_PAD_RIGHT, HR_PAD_A, HR_PAD_A}};
    return buttons[on_pad][hr_random_below(&dice, HR_COUNT(buttons[0]))];
}

static hr_button any_button(bool on_pad) {
    if (one_in(20) || game->menus.listening_s > 0) {
        return (hr_button)(1 + hr_random_below(&dice, HR_BUTTON_COUNT - 1));
    }
    if (game->menus.screen != SCREEN_HUD && !one_in(4)) {
        return menu_button(on_pad);
    }
    // Keys that leave the battlefield come up less often, or little would be played.
    action which = (action)hr_random_below(&dice, ACTION_COUNT);
    if (game->field.mode == MODE_GAME && action_table[which].group == ACTIONS_SANDBOX) {
        which = commander_action((sim_tool)hr_random_below(&dice, SIM_TOOL_COUNT));
    }
    if (one_in(4) || (action_table[which].group == ACTIONS_GENERAL && !one_in(6))) {
        which = ACTION_MORTAR;
    }
    return binding_first(&game->settings.keys[which], on_pad);
}

static hr_stick any_stick(void) {
    hr_stick stick = {.x = hr_random_range(&dice, -0.7f, 0.7f)};
    stick.y = hr_random_range(&dice, -0.7f, 0.7f);
    return stick;
}

static void move_pointer(hr_input *input) {
    // As shares of the display: the tools, the top's buttons, the map, the middle, and anywhere.
    static const hr_ui_rect haunts[] = {{0.15f, 0.9f, 0.7f, 0.05f},   {0, 0.04f, 0.8f, 0.05f},
                                        {0.02f, 0.73f, 0.13f, 0.23f}, {0.4f, 0.4f, 0.3f, 0.3f},
                                        {0.4f, 0.4f, 0.3f, 0.3f},     {-0.1f, -0.1f, 1.2f, 1.2f}};
    hr_ui_rect haunt = haunts[hr_random_below(&dice, HR_COUNT(haunts))];
    hr_size size = game->settings.loop.size;
    input->pointer_x = (haunt.x + haunt.width * hr_random_unit(&dice)) * (float)size.width;
    input->pointer_y = (haunt.y + haunt.height * hr_random_unit(&dice)) * (float)size.height;
    input->pointer_moved = true;
}

// It keeps to one device for a while, as a person does.
static hr_input next_input(const hr_input *last) {
    bool on_pad = game->input.on_pad != one_in(40);
    hr_input input = {
        .pad_connected = !one_in(300), .pointer_x = last->pointer_x, .pointer_y = last->pointer_y};
    input.focus_lost = one_in(500);
    for (int i = 0; i < HR_BUTTON_COUNT; i++) {
        input.held[i] = last->held[i] && !one_in(3);
    }
    hr_button next = any_button(on_pad);
    input.held[next] = input.pressed[next] = input.repeated[next] = next != HR_BUTTON_NONE;
    if (on_pad) {
        input.left_stick = one_in(20) ? any_stick() : last->left_stick;
        input.right_stick = one_in(20) ? any_stick() : (hr_stick){0, 0};
    } else if (one_in(4)) {
        move_pointer(&input);
        input.motion_x = hr_random_range(&dice, -60, 60);
        input.motion_y = hr_random_range(&dice, -40, 40) + 20 * (game->field.view.pitch + 0.2f);
    }
    return input;
}

static hr_size any_size(int most) {
    hr_size size = {.width = 1 + hr_random_below(&dice, most)};
    size.height = 1 + hr_random_below(&dice, most);
    return size;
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
        hr_size size = any_size(MAX_SIDE);
        snprintf(text, sizeof text, "%dx%d", size.width, size.height);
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

// Frames alone would never get past the first wave.
static void skip_ahead(void) {
    enum { STEPS = 1800 };
    scripted_player helper = veteran;
    helper.uses_powder = false;
    helper.plan = one_in(3) ? veteran.plan : novice.plan; // which leaves cogs to spend
    for (int step = 0; step < STEPS && game->menus.screen == SCREEN_HUD; step++) {
        scripted_player_act(&helper, game->field.battle);
        frame_advance(game, SIM_STEP_SECONDS);
    }
}

static void meddle(void) {
    if (one_in(8) && !app_is_touring(game)) {
        change_any_setting(&game->settings);
    }
    if (one_in(40)) {
        hr_size size = any_size(400);
        hr_window_resize(game->setup.window, size.width, size.height);
    }
    if (one_in(hr_mini(frame_count / 8, 400)) && !app_is_touring(game)) {
        game->menus.rules.difficulty = (sim_difficulty)hr_random_below(&dice, SIM_DIFFICULTY_COUNT);
        game->menus.rules.endless = one_in(2);
        match_mode mode =
            one_in(2) ? MODE_GAME : (match_mode)hr_random_below(&dice, MODE_SANDBOX + 1);
        app_enter(game, mode, one_in(2));
    }
    if (game->field.mode != MODE_VISTA && game->menus.screen != SCREEN_HUD && one_in(30)) {
        overlay_stop_tour(game->overlay, &game->settings.loop);
        overlay_set_page(game->overlay, OVERLAY_HIDDEN);
        app_show(game, SCREEN_HUD);
    } else if (one_in(200) && !app_is_touring(game)) {
        app_show(game, SCREEN_KEYS);
    }
    if (game->field.mode == MODE_GAME && one_in(60)) {
        skip_ahead();
        camera_set_mode(&game->field.view, CAMERA_RAISED);
        camera_approach(&game->field.view, beacon_place(), 1); // where there are guns to upgrade
    }
    if (game->field.mode == MODE_SANDBOX && one_in(1000)) {
        spawn_past_the_limits();
    }
    keep_small_and_quick(&game->settings.loop);
}

// What the input achieved. The first are the uses of each tool.
enum { ORDERS = SIM_TOOL_COUNT, USES_BY_PAD, BATTLES, REBINDINGS, WALKS, DEED_COUNT };
static int deeds[DEED_COUNT];

static void play_and_count(hr_input input) {
    const sim_status *status = sim_get_status(game->field.battle), before = *status;
    const player_settings settings = game->settings;
    sandbox_stage stage = game->field.box.stage;
    camera_mode mode = game->field.view.mode;
    play_frame(input);
    for (sim_tool tool = 0; tool < SIM_TOOL_COUNT; tool++) {
        deeds[tool] += status->uses[tool] > before.uses[tool];
        deeds[USES_BY_PAD] += status->uses[tool] > before.uses[tool] && game->input.on_pad;
    }
    deeds[ORDERS] += status->moves > before.moves;
    deeds[BATTLES] += stage == SANDBOX_STAGING && game->field.box.stage != stage;
    deeds[REBINDINGS] += memcmp(settings.keys, game->settings.keys, sizeof settings.keys) != 0;
    deeds[WALKS] += mode != CAMERA_WALKING && game->field.view.mode == CAMERA_WALKING;
}

// A short run need not come to everything.
static void report_deeds(void) {
    static const char *const others[] = {"Orders", "Uses by gamepad", "Staged battles",
                                         "Rebindings", "Walks"};
    for (int deed = 0; deed < DEED_COUNT; deed++) {
        print_message("%s: %d\n", deed < ORDERS ? tool_names[deed] : others[deed - ORDERS],
                      deeds[deed]);
        assert_true(deeds[deed] > 0 || frame_count < LONG_RUN);
    }
}

TEST(no_input_harms_the_game) {
    open_game(true);
    app_enter(game, MODE_SANDBOX, false);
    spawn_past_the_limits();
    hr_input input = {0};
    for (int frame = 1; frame <= frame_count; frame++) {
        meddle();
        input = next_input(&input);
        play_and_count(input);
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
    report_deeds();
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
