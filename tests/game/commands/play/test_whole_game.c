// A scripted player's game, to its Victory screen.
// To watch it in a window from a wave on, with the frames summed up at the end:
//     test_play_whole_game WAVE [SECONDS INTO IT] [FRAMES]
#include "engine/base/scalar.h"
#include "tests/game/commands/play/fixture.h"
#include "tests/game/sim/scripted_player.h"

#include <limits.h>
#include <stdlib.h>

enum { SETTLING_FRAMES = 180 }; // in which the skipped craters are painted and a quality is picked

static int first_wave, skipped_seconds, watched_frames = INT_MAX;
static scripted_player player;

static void play_unseen(void) {
    scripted_player_act(&player, game->field.battle);
    frame_advance(game, SIM_STEP_SECONDS);
    notices_age(&game->messages, SIM_STEP_SECONDS);
}

static const sim_status *begin(void) {
    app_enter(game, MODE_GAME, false);
    player = builder;
    return sim_get_status(game->field.battle);
}

TEST(a_won_game_shows_its_result_and_keeps_its_score) {
    open_game(false);
    const sim_status *status = begin();
    while (game->menus.screen == SCREEN_HUD) {
        play_unseen();
    }
    tap(HR_BUTTON_NONE);
    assert_true(status->stage == SIM_STAGE_WON && game->menus.screen == SCREEN_RESULT);
    best_scores stored;
    assert_true(scores_load(&stored, game->setup.scores_file.text, NULL));
    assert_int_equal(scores_for(&stored, status->rules).score, status->score);
    assert_int_equal(scores_for(&stored, status->rules).waves, SIM_WAVES);
}

static void play_watched(void) {
    uint64_t cursor = 0;
    int frames = 0, dropped = 0, narrowest = INT_MAX, widest = 0, soldiers = 0, shells = 0;
    double widths = 0;
    while (frames < watched_frames && !game->quit) {
        scripted_player_act(&player, game->field.battle);
        assert_true(frame_play(game, NULL, NULL));
        shells = hr_maxi(shells, sim_get_state(game->field.battle)->shell_count);
        for (const loop_record *record; (record = loop_next_record(game->frames, &cursor));) {
            if (record->has_scene && record->number >= SETTLING_FRAMES) {
                frames++;
                dropped += record->dropped;
                widths += record->width;
                narrowest = hr_mini(narrowest, record->width);
                widest = hr_maxi(widest, record->width);
                soldiers = hr_maxi(soldiers, record->soldiers);
            }
        }
    }
    print_message("%d frames, %d dropped; width %d to %d, mean %.0f; at most %d soldiers and %d "
                  "shells; %s quality\n",
                  frames, dropped, narrowest, widest, widths / frames, soldiers, shells,
                  view_quality_names[loop_quality(game->frames)]);
}

TEST(watch) {
    app_setup setup = scratch_setup();
    const loop_settings *settings = &setup.settings.loop;
    setup.window = hr_window_open(&(hr_window_options){"Headroom", settings->size.width,
                                                       settings->size.height, .isa = settings->isa},
                                  NULL);
    game = setup.window ? app_create(&setup, NULL) : NULL;
    assert_non_null(game);
    const sim_status *status = begin();
    while (!sim_is_over(status) && (status->wave < first_wave || status->stage != SIM_STAGE_WAVE)) {
        play_unseen();
    }
    for (int step = 0; step < (int)((float)skipped_seconds / SIM_STEP_SECONDS); step++) {
        play_unseen();
    }
    play_watched();
}

int main(int argc, char **argv) {
    int *numbers[] = {&first_wave, &skipped_seconds, &watched_frames};
    for (int i = 1; i < argc && i <= HR_COUNT(numbers); i++) {
        *numbers[i - 1] = atoi(argv[i]);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_won_game_shows_its_result_and_keeps_its_score), cmocka_unit_test(watch)};
    cmocka_set_skip_filter(first_wave ? "a_*" : "watch");
    return cmocka_run_group_tests(tests, NULL, close_game);
}
