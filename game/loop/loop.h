// The frame loop. It owns the valley, the workers, the display and the controller; a driver owns
// the simulation and the window, and says what each frame shows:
//
//     loop *frames = loop_create(&settings, &(loop_options){.window = window}, &error);
//     sim *battle = sim_create(loop_world(frames), settings.seed, &error);
//     while (running) {
//         loop_frame frame = loop_begin(frames);       // waits for the origin
//         read input; advance by frame.elapsed_seconds (a game) or frame.step_seconds (a path)
//         draw the HUD into frame.ui
//         loop_present(frames, &(loop_scene){.view = {.camera = ..., .state = ...}}, &error);
//         while ((record = loop_next_record(frames, &cursor))) ...
//     }
//     loop_finish(frames);                             // then read the last records
//
// For single pictures without a clock there is still.h. One thread uses a loop.
#pragma once

#include "engine/base/jobs.h"
#include "engine/ui/ui.h"
#include "game/loop/record.h"
#include "game/loop/settings.h"

typedef struct hr_image hr_image;
typedef struct hr_window hr_window;
typedef struct loop loop;

// All zero is a headless loop.
typedef struct loop_options {
    hr_window *window;  // shows each flip; it must outlive the loop
    bool large_ui;      // menus will fill the display, so their memory is taken at the start
    bool hash_pictures; // fills loop_record.picture_hash, outside the measured time
    hr_job_observer *job_observer; // sees every job, on the worker that ran it
    void *job_observer_context;
} loop_options;

// Loads the valley and starts the threads.
loop *loop_create(const loop_settings *settings, const loop_options *options, hr_error *error);
void loop_destroy(loop *frames);

const world *loop_world(const loop *frames);
const loop_settings *loop_get_settings(const loop *frames);
int loop_worker_count(const loop *frames);
double loop_refresh_hz(const loop *frames);    // the monitor's rate resolved
view_quality loop_quality(const loop *frames); // auto resolved, for a scene that does not rest

// For statistics and blanks. A new size, instruction set, thread count or largest scale replaces
// it.
hr_pacer *loop_pacer(const loop *frames);

// Changes any settings, at any time outside loop_begin ... loop_present; it is cheap if there is no
// change. On failure the old ones stay.
bool loop_apply(loop *frames, const loop_settings *settings, hr_error *error);

typedef struct loop_frame {
    uint64_t number;        // from 0
    double elapsed_seconds; // for play: display time since the last frame, at most 0.1
    double step_seconds;    // for paths: one refresh times the interval that was set
    hr_ui *ui;              // an empty list, never NULL; at half rate every second one goes unused
    bool has_scene;         // false while a scene at half rate stays as it is
    int width; // of the newest scene shown, or the fixed one: this scene's is chosen as it renders
} loop_frame;

// Waits for the frame's origin. Read input straight after it.
loop_frame loop_begin(loop *frames);

typedef struct loop_scene {
    view_frame view; // the loop fills in its output size, quality and shedding
    // The battle behind view.state, for the controller's hints; or NULL.
    const struct sim *battle;
    bool unstretched; // shows the scene at its own size, in the top left, if it fits the display
    bool no_ui;       // disables the UI plane
    bool rests;       // lies behind a menu, and is drawn as if to save power
    bool frozen;      // of such scenes in a row, only the first is drawn, and rests if the last did
} loop_scene;

// Records the scene and queues the frame; waits if the queue is full. It fails only if an earlier
// frame could not be rendered for lack of memory.
bool loop_present(loop *frames, const loop_scene *scene, hr_error *error);

// Waits until every frame has flipped and has its record. The loop can go on afterwards, and the
// gap is no drop: call it before idling, such as while the window is minimised.
void loop_finish(loop *frames);

// loop_finish, and a controller that has learned nothing: for the next run of a benchmark.
void loop_restart(loop *frames);

// Each reader keeps a `cursor`, at first 0, and calls this until it returns NULL. Records come in
// the order of presenting, and last until the next loop_begin, loop_present or loop_finish. A
// reader who is more than 512 behind misses the oldest.
const loop_record *loop_next_record(const loop *frames, uint64_t *cursor);

// Creates `picture`, which the caller frees, as a copy of what the display shows, tear and all.
bool loop_capture(loop *frames, hr_image *picture, hr_error *error);

// The hr_image_hash of that picture, without a copy of it.
uint64_t loop_picture_hash(loop *frames);
