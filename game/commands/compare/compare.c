// The command line of `compare`.
#include "game/commands/compare/compare.h"

#include "engine/base/text.h"
#include "game/commands/compare/equal_time.h"
#include "game/commands/compare/files/export.h"
#include "game/commands/compare/window/window.h"
#include "game/support/cli/scaling_options.h"

#include <stdlib.h>
#include <string.h>

static const char default_path[] = "vista";

// What needs more reading before it goes into the plan.
typedef struct compare_words {
    const char *filters, *crop, *with[GIVEN_MAX];
} compare_words;

static const char *const reference_names[] = {"supersampled", "native", NULL};

static const cli_option plan_table[] = {
    {"path", "PATH", "the scene's built-in path or path file (default vista)",
     CLI_FIELD(CLI_TEXT, compare_plan, path)},
    {"frame", "N", "which frame, from 0", CLI_FIELD(CLI_INT, compare_plan, frame),
     .maximum = 1000000},
    {"reference", "KIND", "the scene's truth: 4 samples a pixel, or 1",
     CLI_FIELD(CLI_CHOICE, compare_plan, reference), .names = reference_names},
    {"chart", "NAME", "a test chart in place of the scene",
     CLI_FIELD(CLI_CHOICE, compare_plan, chart), .names = chart_names},
    {"out", "DIR",
     "write pictures, a contact sheet, metrics.csv and index.html here, without a window",
     CLI_FIELD(CLI_TEXT, compare_plan, folder), .letter = 'o'},
    {"flicker-frames", "N", "moving frames to measure flicker over",
     CLI_FIELD(CLI_INT, compare_plan, flicker_frames), .maximum = COMPARE_FLICKER_FRAMES_MAX},
    {"equal-time", NULL,
     "for several frame times, find the width that each filter can afford, and what looks best",
     CLI_FIELD(CLI_FLAG, compare_plan, equal_time)},
    {"frame-ms", "MS", "the same for this frame time alone",
     CLI_FIELD(CLI_DOUBLE, compare_plan, frame_ms), .maximum = 1000, .zero_word = "auto"},
    {0},
};

static const cli_option own_frames_table[] = {
    {"source", "LOW", "a frame that your game has rendered small",
     CLI_FIELD(CLI_TEXT, compare_plan, source)},
    {"reference-image", "TRUE", "the same frame at the display's size",
     CLI_FIELD(CLI_TEXT, compare_plan, reference_image)},
    {0},
};

static const cli_option with_table[] = {
    {"with", "NAME=FILE", "what another upscaler has made of LOW; once for each, up to 8",
     CLI_FIELD(CLI_TEXTS, compare_words, with)},
    {0},
};

static const cli_option words_table[] = {
    {"crop", "X,Y",
     "the middle of the contact sheet's crops (default: where the edges are strongest)",
     CLI_FIELD(CLI_TEXT, compare_words, crop)},
    {"filters", "A,B,...", "which filters, or all; 'headroom scale --help' names them",
     CLI_FIELD(CLI_TEXT, compare_words, filters)},
    {0},
};

// The name is also that of a file of --out.
static bool check_given_name(const compare_plan *plan, const char *name, hr_error *error) {
    for (const char *at = name; *at; at += hr_utf8_length(at)) {
        if (!hr_utf8_length(at) || (unsigned char)*at < ' ' || strchr("/\\", *at)) {
            return hr_fail(error, HR_ERROR_USAGE, "--with: '%s' cannot be the name of a file",
                           name);
        }
    }
    bool in_use = export_uses_name(name) || hr_same_name(name, choice_name(plan, REFERENCE));
    for (int choice = 0; choice < FIRST_GIVEN + plan->given_count; choice++) {
        in_use |= hr_same_name(name, choice_name(plan, choice));
    }
    return !in_use || hr_fail(error, HR_ERROR_USAGE, "--with: the name '%s' is in use", name);
}

static bool read_given(compare_plan *plan, const char *text, hr_error *error) {
    size_t length = strcspn(text, "=");
    if (length == 0 || length > GIVEN_NAME_MAX || !text[length] || !text[length + 1]) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "--with: '%.200s' is not NAME=FILE with a name of up to %d bytes", text,
                       GIVEN_NAME_MAX);
    }
    given_result given = {.file = text + length + 1};
    memcpy(given.name, text, length);
    if (!check_given_name(plan, given.name, error)) {
        return false;
    }
    plan->given[plan->given_count++] = given;
    return true;
}

// The reference and the results of --with are always there, so naming them changes nothing.
static bool add_named(compare_plan *plan, const char *name, hr_error *error) {
    choice_list offered = plan_offered(plan, plan->chart);
    bool known = hr_same_name(name, choice_name(plan, REFERENCE));
    for (int i = 0; i < offered.count; i++) {
        if (hr_same_name(name, "all") || hr_same_name(name, choice_name(plan, offered.at[i]))) {
            choice_add(&plan->contenders, offered.at[i]);
            known = true;
        }
    }
    hr_error cause;
    if (!known && hr_filter_find(name, &cause)) {
        return hr_fail(error, HR_ERROR_USAGE, "--filters: %s works on the scene alone", name);
    }
    return known || hr_fail(error, HR_ERROR_USAGE, "--filters: %s", cause.message);
}

static bool read_filters(compare_plan *plan, const char *list, hr_error *error) {
    static const char separators[] = ", ";
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        char name[64];
        size_t length = strcspn(list, separators);
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        list += length;
        if (!add_named(plan, name, error)) {
            return false;
        }
    }
    for (int i = 0; i < plan->given_count; i++) {
        choice_add(&plan->contenders, FIRST_GIVEN + i);
    }
    return plan->contenders.count > 0 ||
           hr_fail(error, HR_ERROR_USAGE, "--filters: names no filter");
}

static bool read_crop(compare_plan *plan, const char *text, hr_error *error) {
    char *comma = NULL, *end = NULL;
    long x = strtol(text, &comma, 10), y = *comma == ',' ? strtol(comma + 1, &end, 10) : -1;
    if (comma == text || x < 0 || y < 0 || end == comma + 1 || *end || x > HR_IMAGE_MAX_SIDE ||
        y > HR_IMAGE_MAX_SIDE) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "--crop: '%.80s' is not X,Y in pixels from the top left", text);
    }
    plan->crop = (picture_place){(int)x, (int)y};
    return true;
}

static bool check_subject(const compare_plan *plan, bool with, hr_error *error) {
    if (!!plan->image + !!plan->path + (plan->chart != CHART_NONE) + !!plan->source > 1) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "give only one of IMAGE, --path, --chart and --source");
    }
    if ((plan->source || plan->reference_image || with) &&
        !(plan->source && plan->reference_image)) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "your own frames need both --source LOW and --reference-image TRUE");
    }
    if (plan->source && (plan->settings.scene_width || plan->scene_height ||
                         plan->settings.both_axes || plan->frame)) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "--source: is one frame of its own size; leave out --frame, --scene-width, "
                       "--scene-height and --both-axes");
    }
    return !plan->equal_time || plan_is_of_scene(plan) ||
           hr_fail(error, HR_ERROR_USAGE,
                   "--equal-time: needs the scene, whose rendering it times");
}

static bool complete_plan(compare_plan *plan, compare_words words, hr_error *error) {
    plan->equal_time |= plan->frame_ms > 0;
    if (!check_subject(plan, words.with[0], error)) {
        return false;
    }
    for (int i = 0; i < GIVEN_MAX && words.with[i]; i++) {
        if (!read_given(plan, words.with[i], error)) {
            return false;
        }
    }
    plan->path = plan->path ? plan->path : default_path;
    plan->size_given = plan->settings.size.width > 0;
    if (!plan->size_given) {
        plan->settings.size = loop_default_settings().size;
    }
    plan->filters_named = words.filters != NULL;
    loop_settings checked = plan->settings;
    checked.scene_width = 0; // that is held against the subject's size, later
    return read_filters(plan, words.filters ? words.filters : "all", error) &&
           (!words.crop || read_crop(plan, words.crop, error)) &&
           loop_check_settings(&checked, error);
}

// The registry starts with the kernels.
static const char *kernel_name(int index) {
    return choice_is_kernel(index) ? cli_filter_name(index) : NULL;
}

// One of the frame loop's options, with other help.
static cli_option reworded(const char *name, const char *help) {
    cli_option option = *loop_find_option(name);
    option.help = help;
    return option;
}

static bool run(compare_subject *subject, hr_error *error) {
    if (subject->plan->folder) {
        return export_run(subject, error);
    }
    return subject->plan->equal_time ? equal_time_run(subject, error) : window_run(subject, error);
}

bool compare_command(int argc, char **argv, hr_error *error) {
    compare_plan plan = {.settings = loop_default_settings(),
                         .shrink_filter = hr_filter_index(hr_filter_for_photographs()),
                         .flicker_frames = 6,
                         .crop = {-1, -1}};
    plan.settings.size = (hr_size){0};
    compare_words words = {0};
    const cli_option size_table[] = {
        reworded(
            "size",
            "the display's size, 1920x1080 unless given; if given, an image is shrunk to fit it"),
        reworded("scene-width", "the width that is enlarged from; auto is two thirds"),
        *loop_find_option("both-axes"),
        {0}};
    const cli_option small_table[] = {
        {"scene-height", "N", "the height that is enlarged from (default: the full height)",
         CLI_FIELD(CLI_INT, compare_plan, scene_height), .minimum = 1, .maximum = COMPARE_MAX_SIDE},
        {"shrink", "NAME", "the filter that shrinks an image or a chart",
         CLI_FIELD(CLI_CHOICE, compare_plan, shrink_filter), .name_at = kernel_name},
        {0}};
    const cli_option machine_table[] = {*loop_find_option("quality"),
                                        *loop_find_option("seed"),
                                        *loop_find_option("threads"),
                                        *loop_find_option("isa"),
                                        {0}};
    cli_syntax syntax = {
        .name = "compare",
        .operands = "[IMAGE]",
        .operands_max = 1,
        .description =
            "Shows and measures what each upscale filter does, against the truth. The scene is "
            "rendered small and enlarged; an image or a chart is shrunk and enlarged again; a "
            "frame of your own is enlarged as it is. In the window, F1 lists the controls.",
        .examples =
            "  headroom compare --path battle --frame 1500\n"
            "  headroom compare photo.jpg --scene-width 960 --both-axes\n"
            "  headroom compare --filters bilinear,lanczos3,lanczos5 --out results\n"
            "  headroom compare --source 720.png --reference-image 1080.png --with fsr=fsr.png\n"
            "  headroom compare --path battle --frame 400 --equal-time\n",
        .groups = {{"Options", plan_table, &plan},
                   {NULL, words_table, &words},
                   {NULL, cli_style_options, &plan.style},
                   {"Your own frames", own_frames_table, &plan},
                   {NULL, with_table, &words},
                   {"Sizes", size_table, &plan.settings},
                   {NULL, small_table, &plan},
                   {"Rendering", machine_table, &plan.settings}},
    };
    cli_operands operands;
    if (!cli_parse(&syntax, argc, argv, &operands, error)) {
        return operands.help_shown;
    }
    plan.image = operands.count ? operands.values[0] : NULL;
    if (!complete_plan(&plan, words, error)) {
        return false;
    }
    compare_subject subject;
    bool done = subject_open(&subject, &plan, error) && run(&subject, error);
    subject_close(&subject);
    return done;
}
