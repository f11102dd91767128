// The command line of `play`.
#include "game/commands/play/play.h"

#include "engine/base/signals.h"
#include "game/commands/bench/bench.h"
#include "game/commands/compare/compare.h"
#include "game/commands/play/frame.h"
#include "game/commands/play/messages.h"
#include "game/support/cli/files.h"

#include <limits.h>

typedef struct play_options {
    bool sandbox;
    int frames;
    const char *csv, *captures;
} play_options;

static const cli_option play_table[] = {
    {"sandbox", NULL, "start in the sandbox", CLI_FIELD(CLI_FLAG, play_options, sandbox)},
    {"frames", "N", "quit after this many frames", CLI_FIELD(CLI_INT, play_options, frames),
     .minimum = 1, .maximum = INT_MAX, .zero_word = "endless"},
    {"csv", "FILE", "write a row for each frame, in PresentMon's columns",
     CLI_FIELD(CLI_TEXT, play_options, csv)},
    {"captures", "DIR",
     "where screenshots and recorded paths go, instead of beside the best scores",
     CLI_FIELD(CLI_TEXT, play_options, captures)},
    {0},
};

static bool run_frames(app *game, const play_options *options, hr_error *error) {
    for (int64_t frame = 0; !options->frames || frame < options->frames; frame++) {
        if (game->quit || hr_interrupted()) {
            break;
        }
        if (!frame_play(game, NULL, error)) {
            return false;
        }
    }
    return true;
}

// A trip from the title menu to another command, which has a window of its own.
typedef struct outing {
    app_errand errand;
    app_benchmark benchmark;
    hr_error fault;
} outing;

static void run_errand(outing *trip, const app_setup *setup) {
    char words[][16] = {"compare", "bench", "showcase", "--report", "--fullscreen"};
    *trip = (outing){trip->errand, .fault = {0}};
    app_benchmark *result = &trip->benchmark;
    if (trip->errand == ERRAND_COMPARE) {
        compare_command(1, (char *[]){words[0], NULL}, &trip->fault);
    } else if (hr_claim_numbered(&result->report, setup->captures.text, "benchmark", 4, "html",
                                 &trip->fault)) {
        char *arguments[] = {words[1],
                             words[2],
                             words[3],
                             result->report.text,
                             setup->settings.fullscreen ? words[4] : NULL,
                             NULL};
        result->whole =
            bench_run(4 + setup->settings.fullscreen, arguments, &result->found, &trip->fault);
        hr_release_claim(&result->report);
    }
}

static void tell_of_errand(const outing *trip, app *game) {
    if (trip->fault.kind != HR_OK) {
        messages_warn(&game->messages, &trip->fault, "back to the game");
    }
    if (trip->benchmark.found.value[FIG_FRAMES] > 0) {
        game->menus.benchmark = trip->benchmark;
        if (hr_file_kind_of(trip->benchmark.report.text) == HR_FILE_MISSING) {
            game->menus.benchmark.report.text[0] = '\0';
        }
        app_show(game, SCREEN_BENCH);
    }
}

// Leaves the settings in `setup` as the player had them, and in `trip` the errand asked for.
static bool play_in_window(app_setup *setup, const play_options *options, outing *trip,
                           hr_error *error) {
    const player_settings *settings = &setup->settings;
    setup->window = hr_window_open(&(hr_window_options){.title = "Headroom",
                                                        .width = settings->loop.size.width,
                                                        .height = settings->loop.size.height,
                                                        .fullscreen = settings->fullscreen,
                                                        .isa = settings->loop.isa},
                                   error);
    app *game = setup->window ? app_create(setup, error) : NULL;
    bool played = game != NULL;
    if (game) {
        tell_of_errand(trip, game);
        if (options->sandbox && trip->errand == ERRAND_NONE) {
            app_enter(game, MODE_SANDBOX, false);
        }
        played = run_frames(game, options, error);
        trip->errand = game->errand;
        setup->settings = game->settings;
        app_destroy(game);
        if (setup->csv) {
            played = frame_csv_commit(setup->csv, played ? error : NULL) && played;
            setup->csv = NULL;
        }
    }
    hr_window_close(setup->window);
    return played;
}

static bool play_with_errands(app_setup *setup, const play_options *options, hr_error *error) {
    outing trip = {0};
    while (play_in_window(setup, options, &trip, error)) {
        if (trip.errand != ERRAND_NONE) {
            run_errand(&trip, setup);
        }
        if (trip.errand == ERRAND_NONE || hr_interrupted()) {
            return true;
        }
    }
    return false;
}

bool play_command(int argc, char **argv, hr_error *error) {
    frame_csv csv = {0};
    play_options options = {0};
    app_setup setup = {.settings = settings_defaults(),
                       .settings_file = place_for_config("settings.ini"),
                       .scores_file = place_for_data("scores.ini"),
                       .captures = place_for_data("captures"),
                       .csv = &csv,
                       .sound = true};
    settings_load(&setup.settings, setup.settings_file.text, &setup.settings_fault);
    const player_settings stored = setup.settings;
    loop_settings *loop_values = &setup.settings.loop;
    cli_syntax syntax = {
        .name = "play",
        .description = "Hold the beacon against waves of clockwork soldiers, or stage a battle "
                       "in the sandbox. F1 shows the controls. Options hold for one run, and "
                       "override the file that the Settings screen names.",
        .examples = "  headroom play --fullscreen\n"
                    "  headroom play --sandbox --gpu-speed 60 --csv frames.csv\n",
        .groups = {{"Options", play_table, &options},
                   {NULL, settings_game_options, &setup.settings},
                   {"Picture", loop_picture_options, loop_values},
                   {"Display", loop_pacing_options, loop_values},
                   {"Controller", loop_controller_options, loop_values}},
    };
    cli_operands operands;
    if (!cli_parse(&syntax, argc, argv, &operands, error)) {
        return operands.help_shown;
    }
    if (options.captures) {
        snprintf(setup.captures.text, sizeof setup.captures.text, "%s", options.captures);
    }
    hr_catch_interrupts();
    const char *own_files[] = {setup.settings_file.text, setup.scores_file.text};
    bool played = settings_check(&setup.settings, &stored, setup.settings_file.text, error) &&
                  cli_check_outputs(&(cli_output_name){"csv", options.csv}, 1, own_files,
                                    HR_COUNT(own_files), error) &&
                  (!options.csv || frame_csv_open(&csv, options.csv, error)) &&
                  play_with_errands(&setup, &options, error);
    hr_output_discard(&csv.output);
    return played;
}
