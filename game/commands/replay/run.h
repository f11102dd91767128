// One capture through one controller, on the display model's virtual clock, and its score.
//
// Frame i costs  capture_i * k * (f + (1 - f) * p),  where p is its share of the display's pixels,
// f is the fixed share, which no controller is told, and k is 1 or the factor that puts the
// capture's median at the load.
#pragma once

#include "engine/base/rect.h"
#include "game/commands/replay/capture/capture.h"

#include <stdio.h>

// Ours is controller 0; the rivals follow. The last is no contender: it keeps the smallest size,
// and so shows which drops no controller can avoid.
enum { REPLAY_HEADROOM = 0, REPLAY_CONTROLLERS = 7, REPLAY_SMALLEST = REPLAY_CONTROLLERS };

// NULL after the last.
const char *replay_controller_name(int controller);

typedef struct replay_settings {
    double load; // the median's share of the budget; 0 takes the times as they are
    double fixed_share;
    double cpu_ms;
    hr_size size; // of the display
    double refresh_hz;
    int interval, buffers;

    // The sizes that every controller may choose from.
    bool both_axes;
    double min_scale_percent, max_scale_percent;

    // For our controller alone: the rivals' rules have their own.
    int step;
    double margin_percent, hold_ms;
} replay_settings;

replay_settings replay_defaults(void);
double replay_budget_ms(const replay_settings *settings);

// What every run of a capture under one load and display is measured against.
typedef struct replay_course {
    const capture *frames;
    replay_settings settings;
    double factor; // k
    hr_size smallest, largest;
    double best_pixels; // the sum over the largest sizes at which each frame fits the budget
} replay_course;

replay_course replay_course_for(const capture *frames, const replay_settings *settings);

// The cost of a frame at a size.
double replay_cost_ms(const replay_course *course, int frame, hr_size size);

typedef struct replay_score {
    int dropped, changes;
    double pixels_percent;
    double changes_per_second;
    double mean_width;
} replay_score;

// What a run leaves beside its score. All zero is nothing.
typedef struct replay_log {
    float *width, *cost_ms, *dropped; // one for each frame
    FILE *csv;                        // gets a row for each frame
} replay_log;

void replay_write_csv_heading(FILE *file);

// Any thread. Fails only for lack of memory.
bool replay_run(const replay_course *course, int controller, const replay_log *log,
                replay_score *score);
