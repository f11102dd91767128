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

    double margin;        // share of the budget kept free, beside that for noise; 0 to 0.5; 0.05
    double hold_ms;       // after a change, no rise for this long; 500
    double quiet_wait_ms; // a still picture rises only after it has had room for this long; 8000

    bool allow_tearing; // after a drop, the next frame may tear; false
    int detail_levels;  // steps of detail that the game can shed at the smallest size, up to 15; 0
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

// The rest is private, and stands here only so that a controller needs no allocation. The one
// field that may be read is hr_controller.options.

enum { HR_BURST_LENGTHS = 4, HR_BURST_BLOCKS = 8, HR_HINTS_PENDING = 64 };

// cost = level_ms * (fixed_share + (1 - fixed_share) * pixels / the display's pixels), plus noise
typedef struct hr_cost_model {
    int samples;
    double level_ms, fixed_share;
    double level_variance, share_variance, covariance; // of those two; the level's is relative
    double noise_variance;                             // of one frame, relative
    double surprise; // the newest frame's relative error if that was an outlier, or 0
    double drift;    // how far recent errors lean to the slow side, in standard deviations
    double calm_ms;  // the level, smoothed further
} hr_cost_model;

// How far runs of 1, 2, 4 and 8 frames have lately exceeded the model, in frames' costs.
typedef struct hr_bursts {
    double errors[1 << (HR_BURST_LENGTHS - 1)];
    double peaks[HR_BURST_LENGTHS][HR_BURST_BLOCKS];
    double recurring[HR_BURST_LENGTHS];
    uint64_t count;
} hr_bursts;

typedef struct hr_hints {
    struct hr_pending_hint {
        uint64_t frame; // the first to bear the load
        int kind;
        double load_ms;
    } pending[HR_HINTS_PENDING];
    int count;
    double ratio[HR_HINT_KINDS]; // true load over guessed load
    // The hints that have just arrived, whose cost is being measured.
    double arrived_ms[HR_HINT_KINDS];
    double before_ms, peak_ms;
    uint64_t first_arrival, last_arrival; // 0: none
} hr_hints;

enum { HR_DETAIL_LEVELS_MAX = 15 };

// Each rung down sheds a level of detail; the last may halve the rate.
typedef struct hr_fallback {
    int rung;
    double saving[HR_DETAIL_LEVELS_MAX + 1]; // the cost above each rung over the cost on it
    double level_above_ms;                   // while the saving is being measured; otherwise 0
    double slow_ms, room_ms;                 // how long the smallest size has been so
    double age_ms, patience_ms;              // time on this rung; room needed to leave it
    bool climbed;                            // the last move was upward
} hr_fallback;

typedef struct hr_controller {
    hr_controller_options options;
    hr_cost_model model;
    hr_bursts bursts;
    hr_hints hints;
    hr_fallback fallback;

    hr_decision last;
    int width; // for the next decision, unless that changes it
    struct hr_frame_record {
        double pixels; // over the display's
        int detail_shed;
    } history[HR_CONTROLLER_HISTORY];
    uint64_t observed; // the newest frame reported

    double cpu_ms[5];   // of the newest frames
    double reserved;    // the system's share of the GPU
    uint64_t announced; // the first frame after the last availability event
    double backlog_ms;  // how far the GPU had run into the queue's slack after that frame
    bool dropped;       // since the last decision, through the GPU's fault
    bool reconfigured;

    uint64_t changed;   // the first frame at this size
    double held_ms;     // time since then
    double overrun_ms;  // GPU time taken out of the margin, less that given back
    double missed_ms;   // pixels forgone: spare share of the width, times time
    double room_ms;     // how long a larger size has fitted
    int recovery_width; // a fall made in haste may be undone at once, up to here; or 0
} hr_controller;
