#include "game/commands/replay/replay.h"

#include "engine/pacing/pacer.h"
#include "game/commands/replay/page.h"
#include "game/support/cli/files.h"

enum { ALL_CONTROLLERS = REPLAY_CONTROLLERS };
enum { JSON, CSV, REPORT, OUTPUTS };

static const char *const unit_names[] = {"auto", "ms", "us", "ns", "s", NULL};

typedef struct replay_options {
    int controller;
    bool margins;
    const char *files[OUTPUTS];
    capture_choice choice;
    replay_settings settings;
} replay_options;

static const char *controller_choice(int index) {
    return index == ALL_CONTROLLERS ? "all" : replay_controller_name(index);
}

#define FIELD(type, field) CLI_FIELD(type, replay_options, field)

static const cli_option run_table[] = {
    {"controller", "NAME", "ours, a published rival, or all of them", FIELD(CLI_CHOICE, controller),
     .name_at = controller_choice},
    {"margins", NULL, "also try a range of margins, and name the smallest safe one",
     FIELD(CLI_FLAG, margins)},
    {"json", "FILE", "write the scores", FIELD(CLI_TEXT, files[JSON])},
    {"csv", "FILE", "write a row for each frame of each controller", FIELD(CLI_TEXT, files[CSV])},
    {"report", "FILE.html", "write a page with plots of cost, width and drops",
     FIELD(CLI_TEXT, files[REPORT])},
    {0},
};

static const cli_option model_table[] = {
    {"load", "L", "scale the times so that their median is L frame budgets",
     FIELD(CLI_DOUBLE, settings.load), .minimum = 0.01, .maximum = 100, .zero_word = "measured"},
    {"fixed-share", "F", "the share of a frame's cost that does not scale with its pixels",
     FIELD(CLI_DOUBLE, settings.fixed_share), .maximum = 0.99},
    {"cpu-ms", "MS", "the game thread's time in each frame", FIELD(CLI_DOUBLE, settings.cpu_ms),
     .maximum = 1000},
    {"size", "WxH", "the display's size, at which the capture was taken",
     FIELD(CLI_SIZE, settings.size), .minimum = 16, .maximum = 16384},
    {"refresh", "HZ", "the display's rate", FIELD(CLI_DOUBLE, settings.refresh_hz),
     .minimum = HR_REFRESH_MIN_HZ, .maximum = HR_REFRESH_MAX_HZ},
    {"interval", "N", "blanks from flip to flip", FIELD(CLI_INT, settings.interval), .minimum = 1,
     .maximum = HR_INTERVAL_MAX},
    {"buffers", "N", "counting the one on screen", FIELD(CLI_INT, settings.buffers),
     .minimum = HR_BUFFERS_MIN, .maximum = HR_BUFFERS_MAX},
    {0},
};

static const cli_option size_table[] = {
    {"both-axes", NULL, "the height follows the width", FIELD(CLI_FLAG, settings.both_axes)},
    {"min-scale", "PERCENT", "the smallest width, as a share of the display's",
     FIELD(CLI_DOUBLE, settings.min_scale_percent), .minimum = 10, .maximum = 200},
    {"max-scale", "PERCENT", "the largest width; over 100 is supersampling",
     FIELD(CLI_DOUBLE, settings.max_scale_percent), .minimum = 10, .maximum = 200},
    {0},
};

static const cli_option controller_table[] = {
    {"step", "PIXELS", "widths are multiples of this", FIELD(CLI_INT, settings.step), .minimum = 1,
     .maximum = 512},
    {"margin", "PERCENT", "the share of a frame's budget that is kept free",
     FIELD(CLI_DOUBLE, settings.margin_percent), .maximum = 50},
    {"hold", "MS", "after a change of size, no rise for this long",
     FIELD(CLI_DOUBLE, settings.hold_ms), .maximum = 60000},
    {0},
};

static const cli_option capture_table[] = {
    {"column", "HEADING", "take the times from this column", FIELD(CLI_TEXT, choice.column)},
    {"process", "NAME|ID", "take this process or swap chain, not the one with most frames",
     FIELD(CLI_TEXT, choice.process)},
    {"unit", "NAME", "of the times", FIELD(CLI_CHOICE, choice.unit), .names = unit_names},
    {"multiplier", "N", "under frame generation, the rows for each rendered frame",
     FIELD(CLI_INT, choice.multiplier), .minimum = 1, .maximum = CAPTURE_MULTIPLIER_MAX,
     .zero_word = "auto"},
    {0},
};

static bool open_outputs(const replay_options *options, const char *capture_file,
                         hr_output outputs[OUTPUTS], hr_error *error) {
    const cli_output_name names[OUTPUTS] = {[JSON] = {"json", options->files[JSON]},
                                            [CSV] = {"csv", options->files[CSV]},
                                            [REPORT] = {"report", options->files[REPORT]}};
    bool done = cli_check_outputs(names, OUTPUTS, &capture_file, 1, error);
    for (int i = 0; done && i < OUTPUTS; i++) {
        done = !names[i].file || hr_output_open(&outputs[i], names[i].file, error);
    }
    return done;
}

static void print_table(table rows) {
    putchar('\n');
    table_write_text(&rows, stdout);
    table_free(&rows);
}

static void print_results(const replay_results *results) {
    puts(results_describe_capture(results->course.frames).text);
    puts(results_describe_model(results).text);
    puts(results_describe_controller(&results->course).text);
    print_table(results_score_table(results));
    if (results->has_margins) {
        print_table(results_margin_table(results));
        printf("\n%s\n", results_advise_margin(results).text);
    }
    fflush(stdout);
}

// One file that cannot be written does not cost the others.
static bool write_files(const replay_results *results, hr_output outputs[OUTPUTS],
                        hr_error *error) {
    bool done = !outputs[CSV].file || hr_output_commit(&outputs[CSV], error);
    if (outputs[JSON].file) {
        done &= json_commit(results_json(results), &outputs[JSON], error);
    }
    if (outputs[REPORT].file) {
        done &= replay_write_page(results, outputs[REPORT].file, error) &&
                hr_output_commit(&outputs[REPORT], error);
    }
    return done;
}

static bool replay(const replay_options *options, const capture *frames, hr_output outputs[OUTPUTS],
                   hr_error *error) {
    for (int i = 0; i < frames->warning_count; i++) {
        fprintf(stderr, "headroom: warning: %s\n", frames->warnings[i]);
    }
    bool all = options->controller == ALL_CONTROLLERS;
    replay_results results = {.course = replay_course_for(frames, &options->settings),
                              .first = all ? 0 : options->controller,
                              .end = all ? REPLAY_CONTROLLERS : options->controller + 1,
                              .has_margins = options->margins};
    if (!results_score(&results, outputs[CSV].file, error)) {
        return false;
    }
    print_results(&results);
    return write_files(&results, outputs, error);
}

bool replay_command(int argc, char **argv, hr_error *error) {
    replay_options options = {.settings = replay_defaults()};
    cli_syntax syntax = {
        .name = "replay",
        .operands = "CAPTURE",
        .operands_min = 1,
        .operands_max = 1,
        .description = "Runs a capture of frame times through a resolution controller on a "
                       "virtual display, and scores it by drops, pixels and changes of size. "
                       "CAPTURE is a file from PresentMon, OCAT, CapFrameX, FrameView, MangoHud, "
                       "Unreal's CSV profiler, FRAPS or Headroom, or a bare column of "
                       "milliseconds, taken at a fixed resolution.",
        .examples = "  headroom replay game.csv --controller all --load 1.1 --report game.html\n"
                    "  headroom replay game.csv --refresh 120 --margins\n",
        .groups = {{"Options", run_table, &options},
                   {"Cost and display", model_table, &options},
                   {"Sizes, for every controller", size_table, &options},
                   {"Our controller", controller_table, &options},
                   {"Reading the capture", capture_table, &options}},
    };
    cli_operands operands;
    if (!cli_parse(&syntax, argc, argv, &operands, error)) {
        return operands.help_shown;
    }
    if (options.settings.min_scale_percent > options.settings.max_scale_percent) {
        return hr_fail(
            error, HR_ERROR_USAGE,
            "the smallest scale, %g%%, is over the largest, %g%%; see --min-scale and --max-scale",
            options.settings.min_scale_percent, options.settings.max_scale_percent);
    }
    options.choice.size = options.settings.size;
    options.choice.fixed_share = options.settings.fixed_share;
    const char *file = operands.values[0];
    hr_output outputs[OUTPUTS] = {0};
    capture frames = {0};
    bool done = open_outputs(&options, file, outputs, error) &&
                capture_read(&frames, file, &options.choice, error) &&
                replay(&options, &frames, outputs, error);
    capture_free(&frames);
    for (int i = 0; i < OUTPUTS; i++) {
        hr_output_discard(&outputs[i]);
    }
    return done;
}
