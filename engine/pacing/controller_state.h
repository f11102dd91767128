// The controller's options, decisions and state. controller.h explains their use.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    HR_CONTROLLER_HISTORY = 32, // decisions remembered
    HR_HINT_KINDS = 8,
};

// Start from hr_controller_defaults. A value outside its range is a programmer's error.
typedef struct hr_controller_options {
    int width, height; // of the display, in pixels
    double refresh_hz;
    int interval; // refreshes a frame, 0 counting as 1; with the rate, this sets the frame budget
    // 3 or more: a slow frame can borrow time from the queue. 2: each frame must fit its budget,
    // which is also the value for a low-latency mode that starts frames late.
    int buffers;

    double min_scale; // of the display's width; over 0, at most max_scale; 0.5
    double max_scale; // at most 2; over 1 is supersampling; 1
    bool both_axes;   // the height follows the width; false
    int step;         // widths between the two ends are multiples of this many pixels; 8

    double margin;        // share of the budget kept free, beside that for noise; 0 to 0.5
    double hold_ms;       // after a change, no rise for this long
    double quiet_wait_ms; // a still picture rises only after it has had room for this long

    bool allow_tearing;   // after a drop, the next frame may tear; false
    int detail_levels;    // steps of detail that the game can shed at the smallest size; 0
    bool allow_half_rate; // last of all, the interval may double; false
} hr_controller_options;

typedef enum hr_reason {
    // The size stays.
    HR_REASON_STARTING,
    HR_REASON_STEADY,
    HR_REASON_LARGEST,
    HR_REASON_HOLDING,
    HR_REASON_STILL,
    HR_REASON_CPU_BOUND,
    HR_REASON_SPIKE,
    HR_REASON_TOO_SLOW,
    // It changes.
    HR_REASON_ROOM,
    HR_REASON_LOAD,
    HR_REASON_QUEUE,
    HR_REASON_DROP,
    HR_REASON_HINT,
    HR_REASON_RESERVATION,
    HR_REASON_RECOVERED,
    HR_REASON_OPTIONS,
    // Detail or the interval changes.
    HR_REASON_SHED_DETAIL,
    HR_REASON_RESTORE_DETAIL,
    HR_REASON_HALF_RATE,
    HR_REASON_FULL_RATE,
    HR_REASON_COUNT,
} hr_reason;

typedef struct hr_decision {
    uint64_t frame;    // counts decisions from 1; hand it back in hr_frame_cost
    int width, height; // of the scene
    int detail_shed;   // 0 (all detail) to options.detail_levels
    int interval;      // to present with
    bool may_tear;     // present this frame at once if it is late
    bool too_slow;     // even the smallest size does not fit the budget
    hr_reason reason;
    hr_reason last_change; // the reason for the latest change, which a HUD has time to show

    // For display.
    double budget_ms;    // GPU time that a frame may take
    double predicted_ms; // what this one is expected to take
    double margin_ms;    // what the controller wants to keep free
    double fixed_share;  // learned: the share of cost at the display's size that does not scale
} hr_decision;

// Private, but for `options`.
typedef struct hr_controller {
    hr_controller_options options;
    hr_decision last;
    double load_ms;
} hr_controller;
