// Everything that can be set about the frame loop. Commands, the settings file and the overlay all
// fill this one struct through the tables below; loop_apply makes it take effect between frames.
#pragma once

#include "engine/base/isa.h"
#include "engine/scale/filter.h"
#include "game/support/cli/option.h"
#include "game/view/view.h"

#include <stdint.h>

enum { LOOP_MAX_WIDTH = 7680, LOOP_MAX_HEIGHT = 4320 };

#define LOOP_QUALITY_AUTO VIEW_QUALITY_COUNT // the loop times its frames and chooses

enum { LOOP_FILTER_AUTO = HR_FILTER_COUNT };

typedef enum loop_latency {
    LOOP_LATENCY_SMOOTH,    // the queue fills, and its slack absorbs slow frames
    LOOP_LATENCY_BALANCED,  // only the slack that recent frames have needed
    LOOP_LATENCY_LOW,       // frames start as late as is safe
    LOOP_LATENCY_SCHEDULED, // frames start at a set offset from the blank
} loop_latency;

typedef enum loop_reserve {
    LOOP_RESERVE_NONE,
    LOOP_RESERVE_CONSOLE, // the sensor's slice and the fixed one: 8.5%
    LOOP_RESERVE_SENSOR,
    LOOP_RESERVE_FIXED,
    LOOP_RESERVE_VARIABLE,
    LOOP_RESERVE_SENSOR_VARIABLE,
} loop_reserve;

typedef enum loop_rates {
    LOOP_RATES_SAME,
    LOOP_RATES_HALF_UI,    // scene at 60, UI at 30
    LOOP_RATES_HALF_SCENE, // scene at 30, UI at 60
} loop_rates;

typedef struct loop_settings {
    // The picture.
    hr_size size;    // of the virtual display
    int scene_width; // 0 is automatic: the controller's choice, or in a still the display's
    int filter;      // in engine/scale's registry, or LOOP_FILTER_AUTO
    float sharpen;
    view_quality quality; // or LOOP_QUALITY_AUTO
    uint64_t seed;        // for the driver's simulation
    int threads;          // workers; 0 for one on each processor
    hr_isa isa;

    // The display model.
    double refresh_hz; // 0 for the monitor's
    int interval;
    int tear_threshold_percent;
    int buffers;
    loop_rates rates;
    loop_latency latency;
    double origin_offset_ms, latency_margin_ms;
    loop_reserve reserve;
    bool snapped;
    int shared_demand_percent;
    int gpu_speed_percent;
    double cpu_load_ms; // a sleep on the game thread in each frame

    // The controller.
    int min_scale_percent, max_scale_percent; // over 100 is supersampling; see loop_max_scale
    bool both_axes;                           // also for a fixed width
    int step;
    double margin_percent;
    double hold_ms;
    bool hints;
    bool predict; // from the work in each frame's draw list
    bool tear_after_drop;
    bool shed_detail; // at the smallest size: less detail, and last of all half the rate
    bool save_power;  // see loop_spends

    // In no table: the driver decides.
    bool uncapped; // no display clock, and so no controller: an automatic width is the display's
    bool allows_auto_quality; // no measurement or picture has to be the same on other machines
} loop_settings;

// 1920x1080 at 59.94 Hz, three buffers, an automatic width, medium quality, hints and prediction,
// smooth latency, no shedding.
loop_settings loop_default_settings(void);

// The same for playing: balanced latency, shedding, and automatic quality and largest scale.
loop_settings loop_play_settings(void);

// Options for a loop_settings. Each table ends with a row without a name.
extern const cli_option loop_picture_options[];    // those that matter to a still, too
extern const cli_option loop_pacing_options[];     // the display model
extern const cli_option loop_controller_options[]; // the controller

// The row called `name` of any of the three, or NULL.
const cli_option *loop_find_option(const char *name);

// Refuses, as HR_ERROR_USAGE, what the tables cannot: values that do not go together, and an
// instruction set that this processor lacks.
bool loop_check_settings(const loop_settings *settings, hr_error *error);

// Whether spare time is for the picture: an automatic quality may then pass medium, and an
// automatic largest scale 100%. Interval 0 and low latency ask for the time itself.
bool loop_spends(const loop_settings *settings);

// In percent: max_scale_percent, or if that is 0 the automatic one.
int loop_max_scale(const loop_settings *settings);

// The filter in use, which for `auto` follows the quality.
const hr_filter *loop_filter(const loop_settings *settings);

// Whether a scene of this size goes through engine/temporal. One that is larger than the display is
// supersampled instead.
bool loop_is_temporal(const hr_filter *filter, hr_size scene, hr_size display);

// The scene's size for a fixed or, failing that, the full width.
hr_size loop_fixed_scene_size(const loop_settings *settings);
