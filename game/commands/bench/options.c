#include "game/commands/bench/options.h"

#include "engine/base/jobs.h"
#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "engine/base/text.h"
#include "game/path/path.h"
#include "game/support/cli/files.h"

#include <limits.h>
#include <string.h>

enum { DEFAULT_WARM_UP = 30, SURVEY_EXCERPTS = 12, MAX_EXCERPTS = 1000 };

// Half of a frame's cost ignores the width, so a fitted load needs more range than a game does.
enum { FITTED_MIN_SCALE_PERCENT = 25 };

static const bench_options default_options = {.warm_up = DEFAULT_WARM_UP};

static const cli_option run_table[] = {
    {"score", NULL, "give this machine's score, on one thread and on all, in about a minute",
     CLI_FIELD(CLI_FLAG, bench_options, score)},
    {"chart", NULL, "rank result files, and fly nothing; names that end in .json imply it",
     CLI_FIELD(CLI_FLAG, bench_options, chart)},
    {"list", NULL, "list the paths and do not fly them", CLI_FIELD(CLI_FLAG, bench_options, list)},
    {"headless", NULL, "open no window", CLI_FIELD(CLI_FLAG, bench_options, headless)},
    {"fullscreen", NULL, "fill the screen", CLI_FIELD(CLI_FLAG, bench_options, fullscreen)},
    {"uncapped", NULL, "render as fast as possible, with no display clock and no controller",
     CLI_FIELD(CLI_FLAG, bench_options, uncapped)},
    {"frames", "N", "measure this many frames of each path, not all",
     CLI_FIELD(CLI_INT, bench_options, frames), .minimum = 1, .maximum = BENCH_MAX_FRAMES},
    {"start", "SECONDS", "begin this far along each path",
     CLI_FIELD(CLI_DOUBLE, bench_options, start_seconds), .maximum = PATH_SECONDS_MAX},
    {"excerpts", "N", "fly only this many evenly spaced pieces of 10 frames",
     CLI_FIELD(CLI_INT, bench_options, excerpts), .minimum = 1, .maximum = MAX_EXCERPTS},
    {"warm-up", "N", "frames to draw before each run's first",
     CLI_FIELD(CLI_INT, bench_options, warm_up), .maximum = BENCH_MAX_FRAMES},
    {"repeat", "N", "runs of each path, for a median and a spread; auto is 1, or 10 for the score",
     CLI_FIELD(CLI_INT, bench_options, repeat), .minimum = 1, .maximum = BENCH_MAX_RUNS,
     .zero_word = "auto"},
    {"versus", "WIDTH", "fly each path at this fixed width too",
     CLI_FIELD(CLI_INT, bench_options, versus_width), .minimum = 1, .maximum = 2 * LOOP_MAX_WIDTH},
    {"fit", NULL, "slow the workers until the fixed width drops about a fifth of its frames",
     CLI_FIELD(CLI_FLAG, bench_options, fit)},
    {"threads", "N[,N...]",
     "workers that render, by default one for each processor; a list flies each count, uncapped, "
     "and gives the speed-up",
     CLI_FIELD(CLI_TEXT, bench_options, threads)},
    {"sweep", NULL, "time five widths, uncapped, and give the share of the cost that is fixed",
     CLI_FIELD(CLI_FLAG, bench_options, sweep)},
    {0},
};

static const cli_option file_table[] = {
    {"details", NULL, "print all the figures, not only the main ones",
     CLI_FIELD(CLI_FLAG, bench_options, details)},
    {"baseline", "OLD.json", "show the differences from an earlier result",
     CLI_FIELD(CLI_TEXT, bench_options, baseline)},
    {"json", "FILE", "write the figures", CLI_FIELD(CLI_TEXT, bench_options, json)},
    {"csv", "FILE", "write a row for each frame, as PresentMon does",
     CLI_FIELD(CLI_TEXT, bench_options, csv)},
    {"report", "FILE.html", "write a page with plots and pictures",
     CLI_FIELD(CLI_TEXT, bench_options, report)},
    {"trace", "FILE.json", "write the workers' jobs in the first 60 frames, for chrome://tracing",
     CLI_FIELD(CLI_TEXT, bench_options, trace)},
    {"score-pictures", "FILE.png",
     "with --score, write the pictures that it checks, and give no score",
     CLI_FIELD(CLI_TEXT, bench_options, score_pictures)},
    {0},
};

// Refuses every option that is not at its default, but for `mode` and those `allowed`, which end
// with NULL.
static bool allow_only(const cli_syntax *syntax, const bench_options *options, const char *mode,
                       const char *const *allowed, hr_error *error) {
    loop_settings default_settings = loop_default_settings();
    for (const cli_group *group = syntax->groups; group->table; group++) {
        const void *defaults =
            group->values == options ? (const void *)&default_options : &default_settings;
        for (const cli_option *option = group->table; option->name; option++) {
            bool fine = hr_same_name(option->name, mode) ||
                        strcmp(cli_value_text(option, group->values).text,
                               cli_value_text(option, defaults).text) == 0;
            for (const char *const *name = allowed; *name; name++) {
                fine |= hr_same_name(option->name, *name);
            }
            if (!fine) {
                return hr_fail(error, HR_ERROR_USAGE, "--%s: does not go with --%s", option->name,
                               mode);
            }
        }
    }
    return true;
}

// Sets `variants` to the number of different counts.
static bool read_thread_counts(bench_options *options, loop_settings *settings, hr_error *error) {
    bool wanted[HR_WORKERS_MAX + 1] = {0};
    for (const char *rest = options->threads; rest;) {
        char item[32];
        snprintf(item, sizeof item, "%.*s", (int)strcspn(rest, ","), rest);
        hr_error cause;
        if (!cli_set_value(loop_find_option("threads"), settings, item, &cause)) {
            return hr_fail(error, HR_ERROR_USAGE, "--threads: %s", cause.message);
        }
        wanted[settings->threads ? settings->threads
                                 : hr_mini(hr_processor_count(), HR_WORKERS_MAX)] = true;
        rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL;
    }
    for (int count = 1; count <= HR_WORKERS_MAX; count++) {
        if (wanted[count] && options->variants == BENCH_MAX_VARIANTS) {
            return hr_fail(error, HR_ERROR_USAGE, "--threads: more than the limit of %d counts",
                           BENCH_MAX_VARIANTS);
        }
        if (wanted[count]) {
            settings->threads = options->thread_counts[options->variants++] = count;
        }
    }
    return true;
}

static bool choose_mode(bench_options *options, hr_error *error) {
    const struct {
        bool given;
        const char *option;
        int variants;
    } modes[] = {
        [BENCH_PLAIN] = {false, NULL, 1},
        [BENCH_VERSUS] = {options->versus_width || options->fit,
                          options->fit ? "--fit" : "--versus", 2},
        [BENCH_SWEEP] = {options->sweep, "--sweep", BENCH_SWEEP_WIDTHS},
        [BENCH_SCALING] = {options->variants > 1, "a list for --threads", options->variants},
        [BENCH_SCORE] = {options->score, "--score", 2},
    };
    for (int i = 0; i < HR_COUNT(modes); i++) {
        if (modes[i].given && options->mode != BENCH_PLAIN) {
            return hr_fail(error, HR_ERROR_USAGE, "%s and %s: give one or the other",
                           modes[i].option, modes[options->mode].option);
        }
        options->mode = modes[i].given ? (bench_mode)i : options->mode;
    }
    options->variants = modes[options->mode].variants;
    return true;
}

static bool check_flight(const bench_options *options, const loop_settings *settings,
                         hr_error *error) {
    if ((options->sweep || options->fit) && settings->scene_width) {
        return hr_fail(error, HR_ERROR_USAGE, "--%s picks its own widths; leave out --scene-width",
                       options->sweep ? "sweep" : "fit");
    }
    if (options->fit &&
        (options->uncapped || settings->interval != 1 || settings->gpu_speed_percent != 100)) {
        return hr_fail(
            error, HR_ERROR_USAGE,
            "--fit sets the pace itself; leave out --uncapped, --interval and --gpu-speed");
    }
    if (options->headless && options->fullscreen) {
        return hr_fail(error, HR_ERROR_USAGE, "--headless and --fullscreen: give one or the other");
    }
    if (options->versus_width > 2 * settings->size.width) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "--versus: %d is more than twice the display's width of %d",
                       options->versus_width, settings->size.width);
    }
    return options->score || !options->score_pictures ||
           hr_fail(error, HR_ERROR_USAGE, "--score-pictures: needs --score");
}

// Fills in what the mode implies.
static void complete(bench_options *options, loop_settings *settings) {
    bool surveys = options->mode == BENCH_SWEEP || options->mode == BENCH_SCALING;
    if (surveys && !options->frames && !options->excerpts) {
        options->excerpts = SURVEY_EXCERPTS;
    }
    if (options->fit && !options->versus_width) {
        options->versus_width = settings->size.width;
    }
    if (!options->repeat) {
        options->repeat = options->score ? BENCH_SCORE_ROUNDS : 1;
    }
    options->headless |= options->score;
    settings->uncapped = options->uncapped || options->score || surveys;
}

static bool settle(const cli_syntax *syntax, bench_options *options, loop_settings *settings,
                   const cli_operands *operands, hr_error *error) {
    static const char *const with_chart[] = {"report", "headless", NULL};
    static const char *const with_score[] = {"headless", "uncapped",       "repeat",   "threads",
                                             "isa",      "details",        "baseline", "json",
                                             "report",   "score-pictures", NULL};
    for (int i = 0; i < operands->count; i++) {
        options->chart |= hr_same_name(cli_extension(operands->values[i]), ".json");
    }
    if (options->chart) {
        return allow_only(syntax, options, "chart", with_chart, error) &&
               (operands->count > 0 ||
                hr_fail(error, HR_ERROR_USAGE, "--chart: name the result files to rank"));
    }
    if (operands->count > BENCH_MAX_PATHS) {
        return hr_fail(error, HR_ERROR_USAGE, "%d paths are more than the limit of %d",
                       operands->count, BENCH_MAX_PATHS);
    }
    if (options->score && operands->count > 0) {
        return hr_fail(error, HR_ERROR_USAGE, "%s: the score always flies the built-in paths",
                       operands->values[0]);
    }
    if ((options->score && !allow_only(syntax, options, "score", with_score, error)) ||
        !read_thread_counts(options, settings, error) || !choose_mode(options, error) ||
        !check_flight(options, settings, error)) {
        return false;
    }
    complete(options, settings);
    return loop_check_settings(settings, error);
}

bool bench_read_options(int argc, char **argv, bench_options *options, loop_settings *settings,
                        cli_operands *operands, hr_error *error) {
    *options = default_options;
    *settings = loop_default_settings();
    cli_option picture_table[CLI_OPTIONS_MAX] = {0}, *next = picture_table;
    for (const cli_option *option = loop_picture_options; option->name; option++) {
        if (!cli_find_option(run_table, option->name)) {
            *next++ = *option;
        }
    }
    cli_syntax syntax = {
        .name = "bench",
        .operands = "[PATH... | RESULT.json...]",
        .operands_max = INT_MAX,
        .description = "Flies built-in paths or path files, all the built-in ones by default, and "
                       "measures their frames. Every machine draws the same frames. Ctrl-C or Esc "
                       "stops it, and keeps the results of what ran.",
        .examples = "  headroom bench --score --json mine.json\n"
                    "  headroom bench mine.json yours.json --report machines.html\n"
                    "  headroom bench battle --fit --report battle.html\n"
                    "  headroom bench battle --headless --threads 1,2,4\n"
                    "  headroom bench vista --headless --uncapped --repeat 3 --json old.json\n"
                    "  headroom bench vista --headless --uncapped --repeat 3 --baseline old.json\n",
        .groups = {{"Options", run_table, options},
                   {"Results", file_table, options},
                   {"Picture", picture_table, settings},
                   {"Display model", loop_pacing_options, settings},
                   {"Controller", loop_controller_options, settings}},
    };
    bool parsed = cli_parse(&syntax, argc, argv, operands, error);
    if (parsed && options->fit) { // it changes a default, which the line may still override
        settings->min_scale_percent = FITTED_MIN_SCALE_PERCENT;
        parsed = cli_parse(&syntax, argc, argv, operands, error);
    }
    return parsed && settle(&syntax, options, settings, operands, error);
}
