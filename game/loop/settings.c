#include "game/loop/settings.h"

#include "engine/base/scalar.h"
#include "engine/pacing/controller.h"
#include "engine/pacing/pacer.h"
#include "game/support/cli/scaling_options.h"

#include <math.h>

enum { MAX_SCALE_PERCENT = 200, MAX_INTERVAL = 8 };

loop_settings loop_default_settings(void) {
    hr_pacer_options pacing = hr_pacer_defaults();
    hr_controller_options control = hr_controller_defaults(1920, 1080, pacing.refresh_hz);
    return (loop_settings){
        .size = {control.width, control.height},
        .filter = LOOP_FILTER_AUTO,
        .quality = VIEW_QUALITY_MEDIUM,
        .seed = 1,
        .isa = hr_isa_best(),
        .refresh_hz = pacing.refresh_hz,
        .interval = control.interval,
        .buffers = pacing.buffers,
        .origin_offset_ms = pacing.origin_offset_ms,
        .latency_margin_ms = pacing.origin_margin_ms,
        .shared_demand_percent = 100,
        .gpu_speed_percent = 100,
        .min_scale_percent = (int)lround(100 * control.min_scale),
        .max_scale_percent = (int)lround(100 * control.max_scale),
        .step = control.step,
        .margin_percent = 100 * control.margin,
        .hold_ms = control.hold_ms,
        .hints = true,
        .predict = true,
    };
}

loop_settings loop_play_settings(void) {
    loop_settings settings = loop_default_settings();
    settings.latency = LOOP_LATENCY_BALANCED;
    settings.shed_detail = true;
    settings.allows_auto_quality = true;
    settings.quality = LOOP_QUALITY_AUTO;
    settings.max_scale_percent = 0;
    return settings;
}

static const char *quality_name(int index) {
    if (index == LOOP_QUALITY_AUTO) {
        return "auto";
    }
    return index < VIEW_QUALITY_COUNT ? view_quality_names[index] : NULL;
}

static const char *filter_name(int index) {
    return index == LOOP_FILTER_AUTO ? "auto" : cli_filter_name(index);
}

static const char *const latency_names[] = {"smooth", "balanced", "low", "scheduled", NULL};
static const char *const rates_names[] = {"same", "half-ui", "half-scene", NULL};
static const char *const reserve_names[] = {"none",     "console",         "sensor", "fixed",
                                            "variable", "sensor-variable", NULL};

#define FIELD(type, field) CLI_FIELD(type, loop_settings, field)

const cli_option loop_picture_options[] = {
    {"size", "WxH", "the virtual display's size", FIELD(CLI_SIZE, size), .minimum = 1,
     .maximum = LOOP_MAX_WIDTH},
    {"scene-width", "N|auto", "a fixed width for the scene", FIELD(CLI_INT, scene_width),
     .minimum = 1, .maximum = 2 * LOOP_MAX_WIDTH, .zero_word = "auto"},
    {"both-axes", NULL, "the scene's height follows its width", FIELD(CLI_FLAG, both_axes)},
    {"filter", "NAME",
     "scales the scene to the display; auto is lanczos2, or temporal at ultra quality",
     FIELD(CLI_CHOICE, filter), .name_at = filter_name},
    CLI_SHARPEN_OPTION(loop_settings, sharpen),
    {"quality", "NAME", "how much detail is drawn; in play, auto times the machine",
     FIELD(CLI_CHOICE, quality), .name_at = quality_name},
    {"seed", "N", "of the battle", FIELD(CLI_SEED, seed)},
    CLI_THREADS_OPTION(loop_settings, threads),
    CLI_ISA_OPTION(loop_settings, isa),
    {0},
};

const cli_option loop_pacing_options[] = {
    {"refresh", "HZ", "the virtual display's rate", FIELD(CLI_DOUBLE, refresh_hz),
     .minimum = HR_REFRESH_MIN_HZ, .maximum = HR_REFRESH_MAX_HZ, .zero_word = "monitor"},
    {"interval", "N", "blanks from flip to flip; 0 flips as soon as a frame is complete",
     FIELD(CLI_INT, interval), .maximum = MAX_INTERVAL},
    {"tear-threshold", "PERCENT",
     "a late frame flips at once if scan-out has not passed this share of the screen",
     FIELD(CLI_INT, tear_threshold_percent), .maximum = 100},
    {"buffers", "N", "counting the one on screen", FIELD(CLI_INT, buffers),
     .minimum = HR_BUFFERS_MIN, .maximum = HR_BUFFERS_MAX},
    {"rates", "NAME", "runs the UI or the scene at half the other's rate", FIELD(CLI_CHOICE, rates),
     .names = rates_names},
    {"latency", "NAME",
     "frames start early, with the slack they need, with none, or at --origin-offset",
     FIELD(CLI_CHOICE, latency), .names = latency_names},
    {"origin-offset", "MS", "with scheduled latency, how long after the blank a frame starts",
     FIELD(CLI_DOUBLE, origin_offset_ms), .minimum = -100, .maximum = 100},
    {"latency-margin", "MS",
     "with balanced or low latency, the time that a slow frame leaves before its flip",
     FIELD(CLI_DOUBLE, latency_margin_ms), .maximum = 100},
    {"reserve", "NAME", "the system's slices of GPU time", FIELD(CLI_CHOICE, reserve),
     .names = reserve_names},
    {"snapped", NULL, "under a variable reserve, an application is snapped beside the game",
     FIELD(CLI_FLAG, snapped)},
    {"shared-demand", "PERCENT", "under a variable reserve, how much of the shared slice is taken",
     FIELD(CLI_INT, shared_demand_percent), .maximum = 100},
    {"gpu-speed", "PERCENT", "slows the workers by withholding time from them",
     FIELD(CLI_INT, gpu_speed_percent), .minimum = 1, .maximum = 100},
    {"cpu-load", "MS", "a sleep on the game thread in each frame", FIELD(CLI_DOUBLE, cpu_load_ms),
     .maximum = 100},
    {0},
};

const cli_option loop_controller_options[] = {
    {"min-scale", "PERCENT", "the smallest width, as a share of the display's",
     FIELD(CLI_INT, min_scale_percent), .minimum = 10, .maximum = MAX_SCALE_PERCENT},
    {"max-scale", "PERCENT", "the largest width; over 100 is supersampling",
     FIELD(CLI_INT, max_scale_percent), .minimum = 10, .maximum = MAX_SCALE_PERCENT,
     .zero_word = "auto"},
    {"step", "PIXELS", "widths are multiples of this", FIELD(CLI_INT, step), .minimum = 1,
     .maximum = 512},
    {"margin", "PERCENT", "the share of a frame's budget that is kept free",
     FIELD(CLI_DOUBLE, margin_percent), .maximum = 50},
    {"hold", "MS", "after a change of size, no rise for this long", FIELD(CLI_DOUBLE, hold_ms),
     .maximum = 60000},
    {"hints", NULL, "the size falls before load that the game sees coming", FIELD(CLI_FLAG, hints)},
    {"predict", NULL, "the size allows for what the frame has to draw", FIELD(CLI_FLAG, predict)},
    {"tear-after-drop", NULL, "the frame after a drop may tear", FIELD(CLI_FLAG, tear_after_drop)},
    {"shed-detail", NULL, "if the smallest size is too slow, shed detail and then halve the rate",
     FIELD(CLI_FLAG, shed_detail)},
    {"save-power", NULL, "spare time is not spent on supersampling or a higher quality",
     FIELD(CLI_FLAG, save_power)},
    {0},
};

const cli_option *loop_find_option(const char *name) {
    const cli_option *tables[] = {loop_picture_options, loop_pacing_options,
                                  loop_controller_options};
    const cli_option *found = NULL;
    for (int i = 0; !found && i < HR_COUNT(tables); i++) {
        found = cli_find_option(tables[i], name);
    }
    return found;
}

bool loop_spends(const loop_settings *settings) {
    return !settings->save_power && settings->interval > 0 && settings->latency != LOOP_LATENCY_LOW;
}

// The temporal filter takes up to a third off the flicker. It adds a tenth to a frame at ultra, but
// would add a fifth at high.
const hr_filter *loop_filter(const loop_settings *settings) {
    if (settings->filter != LOOP_FILTER_AUTO) {
        return hr_filter_at(settings->filter);
    }
    return settings->quality == VIEW_QUALITY_ULTRA ? hr_filter_find("temporal", NULL)
                                                   : hr_filter_default();
}

// A temporal filter works only up to the display's size, so one that was asked for keeps it there.
int loop_max_scale(const loop_settings *settings) {
    if (settings->max_scale_percent) {
        return settings->max_scale_percent;
    }
    bool temporal =
        settings->filter != LOOP_FILTER_AUTO && loop_filter(settings)->kind == HR_FILTER_TEMPORAL;
    return loop_spends(settings) && !temporal ? MAX_SCALE_PERCENT
                                              : hr_maxi(settings->min_scale_percent, 100);
}

bool loop_check_settings(const loop_settings *settings, hr_error *error) {
    hr_size size = settings->size;
    if (size.width > LOOP_MAX_WIDTH || size.height > LOOP_MAX_HEIGHT) {
        return hr_fail(error, HR_ERROR_USAGE, "--size: %dx%d is past the limit of %dx%d",
                       size.width, size.height, LOOP_MAX_WIDTH, LOOP_MAX_HEIGHT);
    }
    if (settings->scene_width > size.width * MAX_SCALE_PERCENT / 100) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "--scene-width: %d is more than twice the display's width of %d",
                       settings->scene_width, size.width);
    }
    if (settings->quality == LOOP_QUALITY_AUTO && !settings->allows_auto_quality) {
        return hr_fail(error, HR_ERROR_USAGE,
                       "--quality: auto is only for play, as it differs from machine to machine");
    }
    if (settings->min_scale_percent > loop_max_scale(settings)) {
        return hr_fail(error, HR_ERROR_USAGE, "--min-scale: %d is more than the --max-scale of %d",
                       settings->min_scale_percent, settings->max_scale_percent);
    }
    return cli_check_isa(settings->isa, error);
}

bool loop_is_temporal(const hr_filter *filter, hr_size scene, hr_size display) {
    return filter->kind == HR_FILTER_TEMPORAL && scene.width <= display.width &&
           scene.height <= display.height;
}

hr_size loop_fixed_scene_size(const loop_settings *settings) {
    hr_size size = settings->size;
    int width = settings->scene_width ? settings->scene_width : size.width;
    int followed = hr_maxi((int)lround((double)size.height * width / size.width), 1);
    return (hr_size){width, settings->both_axes ? followed : size.height};
}
