#include "engine/pacing/statistics.h"

#include <math.h>

static int at_least_one(int interval) {
    return interval > 0 ? interval : 1;
}

hr_ticks hr_ideal_frame_ticks(const hr_frame_statistics *frame) {
    return at_least_one(frame->interval) * frame->cpu_refresh_period;
}

static void derive_alone(const hr_frame_statistics *frame, hr_derived_statistics *derived) {
    derived->ideal_ms = hr_ticks_to_ms(hr_ideal_frame_ticks(frame));
    derived->throttle_ms = hr_ticks_to_ms(frame->cpu_added_to_queue - frame->cpu_present_called);
    if (frame->cpu_complete) {
        derived->headroom_ms =
            derived->ideal_ms - hr_gpu_ticks_to_ms(frame->gpu_title_used + frame->gpu_system_used);
    }
    if (frame->cpu_vsync) {
        derived->present_latency_ms = hr_ticks_to_ms(frame->cpu_flip - frame->cpu_present_called);
        derived->completion_latency_ms = hr_ticks_to_ms(frame->cpu_flip - frame->cpu_complete);
        if (frame->has_input) {
            derived->input_latency_ms = hr_ticks_to_ms(frame->cpu_flip - frame->cpu_input);
        }
    }
}

// Both frames are complete.
static void derive_from_pair(const hr_frame_statistics *frame, const hr_frame_statistics *previous,
                             hr_derived_statistics *derived) {
    double ideal_ms = derived->ideal_ms;
    double cpu_used_ms = hr_ticks_to_ms(frame->cpu_present_called - previous->cpu_added_to_queue -
                                        frame->cpu_origin_wait);
    derived->cpu_frame_ms =
        hr_ticks_to_ms(frame->cpu_present_called - previous->cpu_present_called);
    derived->cpu_used_percent = 100 * cpu_used_ms / ideal_ms;
    derived->gpu_frame_ms = hr_ticks_to_ms(frame->cpu_complete - previous->cpu_complete);
    derived->gpu_title_percent = 100 * hr_gpu_ticks_to_ms(frame->gpu_title_used) / ideal_ms;
    derived->gpu_system_percent = 100 * hr_gpu_ticks_to_ms(frame->gpu_system_used) / ideal_ms;
    derived->gpu_total_percent = derived->gpu_title_percent + derived->gpu_system_percent;
    if (previous->cpu_vsync && frame->interval > 0) {
        derived->cpu_time_left_ms = ideal_ms - cpu_used_ms;
        derived->gpu_time_left_ms =
            ideal_ms + hr_ticks_to_ms(previous->cpu_vsync - frame->cpu_complete);
    }
    if (previous->cpu_vsync && frame->cpu_vsync) {
        int64_t blanks = frame->vsync_count - previous->vsync_count;
        derived->has_dropped = true;
        derived->dropped = !frame->uncapped && blanks > at_least_one(frame->interval);
    }
}

hr_derived_statistics hr_derive_statistics(const hr_frame_statistics *frame,
                                           const hr_frame_statistics *previous) {
    hr_derived_statistics derived = {
        .ideal_ms = NAN,
        .throttle_ms = NAN,
        .cpu_frame_ms = NAN,
        .cpu_used_percent = NAN,
        .gpu_frame_ms = NAN,
        .gpu_title_percent = NAN,
        .gpu_system_percent = NAN,
        .gpu_total_percent = NAN,
        .headroom_ms = NAN,
        .cpu_time_left_ms = NAN,
        .gpu_time_left_ms = NAN,
        .present_latency_ms = NAN,
        .completion_latency_ms = NAN,
        .input_latency_ms = NAN,
    };
    if (frame->queued) {
        derive_alone(frame, &derived);
    }
    if (frame->cpu_complete && previous && previous->cpu_complete) {
        derive_from_pair(frame, previous, &derived);
    }
    return derived;
}
