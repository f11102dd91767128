// Private: the captioned tour. It measures the machine, and then goes through tour_steps.
#pragma once

#include "game/overlay/overlay.h"
#include "game/sim/sim.h"

enum { TOUR_SAMPLES = 240 };

typedef struct tour_step {
    const char *title, *caption;
    // The cost of a quiet frame at full width, in budgets. The workers are slowed until it is so.
    double load;
    double cpu_load; // in budgets
    bool fixed;      // at full width
    bool shells, no_hints, two_buffers, tearing;
    bool snaps; // an application comes and goes
    loop_rates rates;
    loop_latency latency;
} tour_step;

// The first is the measurement.
extern const tour_step tour_steps[];
extern const int tour_step_count;

// All zero is not running.
typedef struct tour {
    sim *battle;
    const world *land;
    loop_scene scene;
    loop_settings saved;
    double seconds, unsimulated_seconds;

    float samples_ms[TOUR_SAMPLES]; // what recent quiet frames would cost at full width and speed
    int sample_count;
    double full_width_ms; // their median as the step began
    int speed_percent;

    int step;
    double step_seconds;
    uint64_t first_frame; // of the step
    int frames, dropped, torn;
} tour;

bool tour_start(tour *show, const loop *frames, const loop_settings *settings, hr_error *error);

// Puts back `settings`, unless that is NULL.
void tour_stop(tour *show, loop_settings *settings);

void tour_add(tour *show, const loop_record *record);

// `skip` is -1, 0 or 1 steps. After the last step the tour stops.
void tour_update(tour *show, const loop *frames, const loop_frame *frame, int skip,
                 loop_settings *settings);
void tour_draw(const tour *show, hr_ui *ui);
