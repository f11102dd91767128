// The running game: its parts, its life, and the way from screen to screen. play.c gives it a
// window; a test can give it scripted input instead. One thread at a time.
//
//     app *game = app_create(&setup, &error);
//     while (!game->quit && frame_play(game, NULL, &error)) {}
//     app_destroy(game);
//
// field/ is what goes on in the valley, panels/ the HUD over it, and screens/ the menus.
#pragma once

#include "game/commands/bench/figures.h"
#include "game/commands/play/overlay/overlay.h"
#include "game/commands/play/panels/hud.h"
#include "game/commands/play/profile/scores.h"
#include "game/hud/meter.h"
#include "game/loop/frame_csv.h"

typedef struct app_setup {
    player_settings settings;
    hr_error settings_fault; // what was wrong with the file, if anything
    hr_path settings_file, scores_file, captures;
    hr_window *window; // or NULL
    frame_csv *csv;    // or NULL
    bool sound;
} app_setup;

// What lies over the valley.
typedef enum app_screen {
    SCREEN_HUD,
    SCREEN_TITLE,
    SCREEN_NEW_GAME,
    SCREEN_PAUSE,
    SCREEN_RESULT,
    SCREEN_BENCH,
    SCREEN_SETTINGS, // this and the following go back to the screen that opened them
    SCREEN_KEYS,
    SCREEN_HELP,
    SCREEN_COUNT
} app_screen;

// Another command to run when the game has quit, before it starts again.
typedef enum app_errand { ERRAND_NONE, ERRAND_BENCH, ERRAND_COMPARE } app_errand;

// What came of ERRAND_BENCH.
typedef struct app_benchmark {
    figures found;
    bool whole;
    hr_path report;
} app_benchmark;

typedef struct app_menus {
    app_screen screen, return_to;
    int selected[SCREEN_COUNT];
    int page;                 // of the keys or the help
    float listening_s;        // left to press the selected action's new key
    player_settings unedited; // as they were when the screen opened
    sim_rules rules;          // of the next game
    app_benchmark benchmark;
} app_menus;

typedef struct app {
    app_setup setup;
    player_settings settings;
    bool quit;
    app_errand errand;

    loop *frames;
    uint64_t record_cursor;
    overlay *overlay;
    sound *speaker; // or NULL
    controls input;
    match field;
    hud panels;
    app_menus menus;
    notices messages;
    meter meter;
    best_scores best;
    bool new_best;
    float prepared_scale; // of the UI, at the latest frame_prepare_ui
    bool one_to_one;
} app;

// Starts on the title screen. The window and the CSV file must outlive it.
app *app_create(const app_setup *setup, hr_error *error);

// Saves the score, the settings and any recording first.
void app_destroy(app *game);

// Ends what is going on, and starts `mode` afresh. Unless it is `again`, it has a new seed.
void app_enter(app *game, match_mode mode, bool again);

void app_show(app *game, app_screen screen);
void app_start_tour(app *game);

// Saves the game's score if it is the best so far.
void app_offer_score(app *game);

// Gives the frames that have flipped to the meter and the CSV file.
void app_take_records(app *game);

static inline bool app_is_touring(const app *game) {
    return overlay_tour_scene(game->overlay) != NULL;
}

// Whether the valley is only a menu's background. With the overlay it is being studied.
static inline bool app_rests(const app *game) {
    return game->menus.screen != SCREEN_HUD && !app_is_touring(game) &&
           overlay_get_page(game->overlay) == OVERLAY_HIDDEN;
}
