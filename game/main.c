// The program: picks a command and runs it.
#include "engine/platform/window.h"
#include "game/commands/bench/bench.h"
#include "game/commands/compare/compare.h"
#include "game/commands/play/play.h"
#include "game/commands/replay/replay.h"
#include "game/commands/scale/scale.h"
#include "game/commands/shot/shot.h"
#include "game/support/cli/program.h"

#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    cli_command_function *run;
    const char *summary;
} command;

static const char default_command[] = "play";

static const command commands[] = {
    {"play", play_command, "play the game, or its sandbox (the default)"},
    {"bench", bench_command, "fly camera paths and measure the frames"},
    {"shot", shot_command, "save one frame of a path as a PNG file"},
    {"compare", compare_command, "see and measure what each upscale filter does"},
    {"scale", scale_command, "resize an image with the display's scaler"},
    {"replay", replay_command, "run a frame-time capture through resolution controllers"},
    {0},
};

static void print_overview(void) {
    puts("Usage: headroom [COMMAND] [OPTION...]\n\n"
         "A demo game drawn entirely by the CPU, with dynamic resolution.\n\nCommands:");
    for (const command *entry = commands; entry->name; entry++) {
        printf("  %-9s %s\n", entry->name, entry->summary);
    }
    puts("\n'headroom COMMAND --help' lists a command's options; 'headroom --version' gives the "
         "version.\nExit status: 0 done, 1 failed, 2 wrong usage.");
}

static bool run_command(const char *name, int argc, char **argv, hr_error *error) {
    for (const command *entry = commands; entry->name; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry->run(argc, argv, error);
        }
    }
    return hr_fail(error, HR_ERROR_USAGE, "%s: unknown command; see 'headroom --help'", name);
}

static bool run(int argc, char **argv, hr_error *error) {
    const char *first = argc > 1 ? argv[1] : "";
    bool help =
        strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0;
    if (help && argc > 2 && argv[2][0] != '-') {
        char help_option[] = "--help";
        return run_command(argv[2], 2, (char *[]){argv[2], help_option, NULL}, error);
    }
    if (help) {
        print_overview();
        return true;
    }
    if (strcmp(first, "--version") == 0) {
        puts("headroom " HEADROOM_VERSION);
        return true;
    }
    if (argc < 2 || first[0] == '-') {
        return run_command(default_command, argc, argv, error);
    }
    return run_command(first, argc - 1, argv + 1, error);
}

static bool run_beside_windows(int argc, char **argv, hr_error *error) {
    return hr_window_host(run, argc, argv, error);
}

int main(int argc, char **argv) {
    return cli_run_program("headroom", run_beside_windows, argc, argv);
}
