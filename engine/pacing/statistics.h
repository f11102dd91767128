// What the present queue records about each frame, and the figures that follow from it.
#pragma once

#include "engine/pacing/clock.h"

#ifdef __cplusplus
extern "C" {
#endif

// Frames are numbered from 1, in the order in which they begin. 0 is no frame.
typedef uint64_t hr_token;

enum { HR_PLANE_UI, HR_PLANE_SCENE, HR_PLANE_COUNT }; // front to back

typedef struct hr_plane_statistics {
    bool enabled;
    bool new_buffer; // false with use-previous-buffer
    bool dropped;    // this plane's new buffer was late; valid when `cpu_vsync` is not 0
    uint64_t cookie; // 0 for a disabled plane
} hr_plane_statistics;

typedef struct hr_frame_statistics {
    hr_token token;

    // Origin: each is valid once it has happened.
    bool has_origin, has_input;
    hr_ticks cpu_origin;      // when the origin was signalled
    hr_ticks cpu_origin_wait; // how long the game waited for it
    hr_ticks cpu_input;

    // CPU: valid when `queued` is set, which is when present returns.
    bool queued;
    hr_ticks cpu_present_called, cpu_added_to_queue;
    int queue_length; // frames of its planes that were still to flip, itself among them
    int interval;     // 0 becomes 1 at completion if the scaler's settings changed
    bool uncapped;    // presented without a display clock
    hr_ticks cpu_refresh_period;
    hr_token previous; // the last frame before it that shares a plane with it, or 0
    hr_plane_statistics planes[HR_PLANE_COUNT];

    // GPU: the start is valid once `started` is set, the rest when `cpu_complete` is not 0.
    bool started;
    hr_ticks cpu_start;
    hr_ticks cpu_complete;
    hr_gpu_ticks gpu_complete;
    hr_gpu_ticks gpu_system_used; // the system's slices between start and completion
    hr_gpu_ticks gpu_title_used;  // the rest of that span, stalls included

    // Display: valid when `cpu_vsync` is not 0. A torn frame's vsync is the blank before its flip.
    hr_ticks cpu_vsync, cpu_flip;
    hr_gpu_ticks gpu_vsync, gpu_flip;
    int64_t vsync_count;
    double percent_scanned; // at the flip; 0 unless torn
} hr_frame_statistics;

// A figure whose needs are not met is absent: NaN, which isnan() finds. `ideal` is the interval (0
// counting as 1) times the refresh period.
typedef struct hr_derived_statistics {
    // Once the frame is queued.
    double ideal_ms;
    double throttle_ms; // added to queue - present called

    // Once it is complete.
    double headroom_ms; // ideal - used ticks

    // Once it and the previous frame are complete.
    double cpu_frame_ms;     // present called - previous present called
    double cpu_used_percent; // (present called - previous added to queue) / ideal
    double gpu_frame_ms;     // complete - previous complete
    double gpu_title_percent, gpu_system_percent, gpu_total_percent; // used ticks / ideal

    // Once, besides, the previous frame has flipped; never at interval 0.
    double cpu_time_left_ms; // previous added to queue + ideal - present called
    double gpu_time_left_ms; // previous vsync + ideal - complete

    // Once it has flipped.
    double present_latency_ms;    // flip - present called
    double completion_latency_ms; // flip - complete
    double input_latency_ms;      // flip - input read
    bool has_dropped;             // whether `dropped` is known: it needs the previous frame
    bool dropped;                 // vsync count - previous vsync count > interval
} hr_derived_statistics;

// `previous` is the frame that `frame->previous` names, or NULL. CPU used and CPU time left leave
// out the wait for the frame's origin.
hr_derived_statistics hr_derive_statistics(const hr_frame_statistics *frame,
                                           const hr_frame_statistics *previous);

// The interval, 0 counting as 1, times the refresh period.
hr_ticks hr_ideal_frame_ticks(const hr_frame_statistics *frame);

#ifdef __cplusplus
}
#endif
