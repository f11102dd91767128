// The way through the game's screens, with scripted input.
#include "tests/game/commands/play/fixture.h"

#include <string.h>
#include <unistd.h>

#define KEY HR_KEY_LETTER

static void choose(int row) {
    for (int i = 0; i < row; i++) {
        tap(HR_KEY_DOWN);
    }
    tap(HR_KEY_ENTER);
}

enum { PLAY, SANDBOX, TOUR, BENCH, COMPARE, SETTINGS, KEYS }; // the title's rows

static void begin_game(void) {
    choose(PLAY);
    choose(0);
}

TEST(a_lost_game_saves_its_score_and_can_be_played_again) {
    open_game(false);
    const sim_status *status = sim_get_status(game->field.battle);
    assert_int_equal(game->menus.screen, SCREEN_TITLE);
    choose(PLAY);
    tap(HR_KEY_DOWN);
    tap(HR_KEY_RIGHT);
    tap(HR_KEY_UP);
    choose(0);
    assert_int_equal(status->rules.difficulty, SIM_HARD);
    tap(KEY('F'));
    let_pass(4);
    int score = status->score;
    assert_true(score > 0);
    for (int seconds = 0; seconds < 240 && game->menus.screen == SCREEN_HUD; seconds++) {
        let_pass(1);
    }
    assert_int_equal(status->stage, SIM_STAGE_LOST);
    assert_int_equal(game->menus.screen, SCREEN_RESULT);
    assert_true(game->new_best);
    choose(0);
    assert_int_equal(game->menus.screen, SCREEN_HUD);
    assert_int_equal(status->score, 0);
    close_game(NULL);
    open_game(false);
    assert_true(game->best.games[0][SIM_HARD].score >= score);
    assert_int_equal(game->best.games[0][SIM_NORMAL].score, 0);
}

TEST(pausing_stops_time_and_the_click_that_resumes_fires_nothing) {
    open_game(false);
    const sim_state *now = sim_get_state(game->field.battle);
    begin_game();
    play_frame((hr_input){.focus_lost = true});
    assert_int_equal(game->menus.screen, SCREEN_PAUSE);
    uint64_t steps = now->steps;
    let_pass(1);
    assert_int_equal(now->steps, steps);
    hr_input click = {.pointer_x = SMALL_WIDTH / 2.0f, .pointer_y = SMALL_HEIGHT * 0.36f};
    click.pressed[HR_MOUSE_LEFT] = click.held[HR_MOUSE_LEFT] = true;
    play_frame(click);
    assert_int_equal(game->menus.screen, SCREEN_HUD);
    click.pressed[HR_MOUSE_LEFT] = false;
    play_frame(click);
    let_pass(0.3f);
    assert_true(now->steps > steps);
    assert_int_equal(now->shell_count, 0);
}

TEST(losing_the_focus_pauses_also_under_the_switches) {
    open_game(false);
    begin_game();
    tap(HR_KEY_TAB);
    tap(HR_KEY_TAB);
    assert_int_equal(overlay_get_page(game->overlay), OVERLAY_SWITCHES);
    play_frame((hr_input){.focus_lost = true});
    assert_int_equal(game->menus.screen, SCREEN_PAUSE);
}

TEST(a_stopped_process_goes_on_without_a_jump) {
    open_game(false);
    begin_game();
    float before = sim_get_status(game->field.battle)->seconds;
    usleep(400000);
    play_frame((hr_input){0});
    assert_true(sim_get_status(game->field.battle)->seconds - before < 0.12f);
}

TEST(each_game_has_a_new_seed_unless_it_is_restarted_or_one_is_set) {
    open_game(false);
    const sim_status *status = sim_get_status(game->field.battle);
    begin_game();
    assert_int_equal(status->rules.seed, 1);
    game->settings.loop.seed = SETTINGS_FRESH_SEED;
    int changes = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t seed = status->rules.seed;
        app_enter(game, MODE_GAME, true);
        assert_int_equal(status->rules.seed, seed);
        app_enter(game, MODE_GAME, false);
        changes += status->rules.seed != seed;
    }
    assert_true(changes > 1);
}

TEST(a_key_is_bound_in_the_menu_taken_from_its_old_action_and_saved) {
    scratch_file("settings.ini", "[keys]\nback = S ; mine\n");
    open_game(false);
    choose(KEYS);
    choose(2); // "Back"
    tap(HR_KEY_TAB);
    assert_int_equal(overlay_get_page(game->overlay), OVERLAY_HIDDEN);
    assert_non_null(strstr(game->messages.toasts[0].text, "which now has F3"));
    tap(HR_KEY_ENTER);
    tap(HR_PAD_Y);
    tap(HR_KEY_ENTER);
    tap(HR_KEY_ESCAPE); // gives up, and stays on the screen
    assert_int_equal(game->menus.screen, SCREEN_KEYS);
    tap(HR_KEY_ESCAPE);
    player_settings stored = settings_defaults();
    assert_true(settings_load(&stored, scratch_path("settings.ini").text, NULL));
    assert_memory_equal(stored.keys, game->settings.keys, sizeof stored.keys);
    assert_string_equal(binding_text(&stored.keys[ACTION_BACK]).text, "Pad Y, Tab");
    assert_string_equal(binding_text(&stored.keys[ACTION_OVERLAY]).text, "F3, Pad Back");
    scratch_file("settings.ini", "");
}

TEST(an_action_that_loses_its_only_key_gets_the_takers) {
    open_game(false);
    choose(KEYS);
    choose(1);
    tap(KEY('S'));
    assert_string_equal(binding_text(&game->settings.keys[ACTION_BACK]).text, "W");
    assert_string_equal(game->messages.toasts[0].text, "S was for \"Backward\", which now has W");
    close_game(NULL);
    scratch_file("settings.ini", "");
}

TEST(the_title_asks_for_the_benchmark) {
    open_game(false);
    choose(BENCH);
    assert_true(game->quit && game->errand == ERRAND_BENCH);
}

TEST(the_menu_saves_what_it_changed_and_the_file_binds_keys) {
    scratch_file("settings.ini", "[keys]\nhelp = J\nmenu = none\n");
    open_game(false);
    choose(SETTINGS);
    for (int i = 0; i < 4; i++) { // round the top, to "Shake"
        tap(HR_KEY_UP);
    }
    tap(HR_KEY_RIGHT);
    tap(HR_KEY_ESCAPE);
    player_settings stored = settings_defaults();
    assert_true(settings_load(&stored, scratch_path("settings.ini").text, NULL));
    assert_false(stored.shake);
    assert_int_equal(stored.loop.size.width, settings_defaults().loop.size.width);
    tap(HR_KEY_F1);
    assert_int_equal(game->menus.screen, SCREEN_TITLE);
    tap(KEY('J'));
    assert_int_equal(game->menus.screen, SCREEN_HELP);
    app_enter(game, MODE_GAME, false);
    tap(HR_KEY_ESCAPE); // whatever the bindings
    assert_int_equal(game->menus.screen, SCREEN_PAUSE);
}

TEST(the_tour_gives_the_settings_back) {
    open_game(false);
    loop_settings before = game->settings.loop;
    choose(TOUR);
    assert_true(app_is_touring(game));
    tap(HR_KEY_RIGHT);
    tap(HR_KEY_ESCAPE);
    assert_false(app_is_touring(game));
    assert_int_equal(game->settings.loop.scene_width, before.scene_width);
    assert_int_equal(game->settings.loop.gpu_speed_percent, before.gpu_speed_percent);
    assert_int_equal(game->menus.screen, SCREEN_TITLE);
}

#define GAME_TEST(name) cmocka_unit_test_teardown(name, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_lost_game_saves_its_score_and_can_be_played_again),
        GAME_TEST(pausing_stops_time_and_the_click_that_resumes_fires_nothing),
        GAME_TEST(losing_the_focus_pauses_also_under_the_switches),
        GAME_TEST(a_stopped_process_goes_on_without_a_jump),
        GAME_TEST(each_game_has_a_new_seed_unless_it_is_restarted_or_one_is_set),
        GAME_TEST(a_key_is_bound_in_the_menu_taken_from_its_old_action_and_saved),
        GAME_TEST(an_action_that_loses_its_only_key_gets_the_takers),
        GAME_TEST(the_title_asks_for_the_benchmark),
        GAME_TEST(the_menu_saves_what_it_changed_and_the_file_binds_keys),
        GAME_TEST(the_tour_gives_the_settings_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
