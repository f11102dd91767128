// The display: two planes with a swap chain each, run on real threads by the rules of
// engine/pacing.
//
//     game thread      hr_display_present
//     scene thread     draws the scene, then scales it and lays the UI over it    } as jobs, on
//     UI thread        draws the UI plane                                         } the workers
//     display thread   takes each flip and shows the picture
//
// Scaling and the UI outrank the scene's jobs. To run the planes at different rates, present them
// in separate frames, each keeping the other's previous buffer; hr_pacer_has_room tells when a
// scene frame would not wait. Such planes are put together as they flip, since only then is it
// known which two meet.
//
// One thread at a time calls the functions here.
#pragma once

#include "engine/pacing/pacer.h"
#include "engine/scale/scaler.h"
#include "engine/ui/ui.h"

typedef struct hr_display hr_display;

// Called on the display thread with each picture, which is only lent.
typedef void hr_show_function(void *context, const hr_image *picture);

typedef struct hr_display_options {
    int width, height;
    // The scene's buffers have at most the display's size until a scene needs more, and then this.
    int scene_max_width, scene_max_height;
    hr_jobs *jobs; // the display becomes its observer
    hr_isa isa;
    hr_pacer_options pacing;
    hr_show_function *show; // NULL for none
    void *show_context;
    hr_job_observer *job_observer; // NULL, or one that sees each job before time is withheld
    void *job_observer_context;
    bool large_ui; // as in hr_ui_plane_prepare
} hr_display_options;

hr_display *hr_display_create(const hr_display_options *options, hr_error *error);

// Waits for the queued frames first.
void hr_display_destroy(hr_display *display);

// For origins, statistics, queries and notifications. Configure and present through the display.
hr_pacer *hr_display_pacer(const hr_display *display);

// The system's slices are withheld from the workers, and so is as much more as it takes to slow
// them to `gpu_speed_percent`, 1 to 100.
void hr_display_configure(hr_display *display, const hr_pacer_options *pacing,
                          int gpu_speed_percent);

// Fills `target`, which has the frame's size. Called on the scene thread, a frame at a time.
typedef bool hr_draw_function(void *context, const hr_planes *target, hr_error *error);

// A size that is chosen only when rendering starts, with every earlier scene complete.
typedef struct hr_scene_choice {
    hr_size size;
    bool upscales; // the draw function enlarges the scene itself: its target has the display's size
    hr_rect destination;
    double tear_threshold_percent;
} hr_scene_choice;

// Called on the scene thread, just before the frame is drawn and with the same context.
typedef hr_scene_choice hr_choose_function(void *context);

// What the display's own stages took. It is valid once the frame is complete.
typedef struct hr_display_costs {
    int64_t ui_ns;
    int64_t scale_ns; // with compositing; 0 if that is left until the flip
} hr_display_costs;

// All that a frame points to must stay until it is complete. HR_BUFFERS_MAX of each thing, used in
// turn for the frames that change its plane, are enough. At most one plane keeps its buffer.
typedef struct hr_display_frame {
    hr_token token; // these three as in hr_present
    int interval;
    double tear_threshold_percent;

    struct hr_display_scene {
        bool disable, use_previous;
        hr_draw_function *draw;
        void *draw_context;
        hr_choose_function
            *choose;         // unless NULL, it replaces the size, both rectangles and the threshold
        int width, height;   // to draw at, in the top left of the buffer
        hr_rect source;      // the part of that which is shown; all zero for all of it
        hr_rect destination; // all zero for the whole display; the rest is black
        hr_scale_style style;
        uint64_t cookie;
    } scene;

    struct hr_display_ui { // always at the display's size
        bool disable, use_previous;
        const hr_ui *list;
        uint64_t cookie;
    } ui;

    hr_display_costs *costs; // may be NULL
} hr_display_frame;

// Queues the frame, waiting for a free buffer, and returns its token. Once a scene has failed to
// draw, it returns 0 with that error.
hr_token hr_display_present(hr_display *display, const hr_display_frame *frame, hr_error *error);

// Waits until every queued frame has reached the screen.
void hr_display_drain(hr_display *display);

// Copies what is on screen, tear and all, to `picture`, which has the display's size.
void hr_display_capture(hr_display *display, const hr_image *picture);

// The hr_image_hash of that picture, without a copy of it.
uint64_t hr_display_hash(hr_display *display);
