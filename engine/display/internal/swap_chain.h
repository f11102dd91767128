// The display's buffers, and what its threads share.
//
// Each plane numbers its buffers' contents from 1; content n lies in buffer n % HR_BUFFERS_MAX, and
// content 0 is a disabled plane. A buffer passes from the game thread to the plane's own thread, to
// the display thread, and back when the next content has reached the screen.
#pragma once

#include "engine/base/thread.h"
#include "engine/display/display.h"
#include "engine/display/internal/withhold.h"
#include "engine/ui/plane.h"

#define NOT_COMPOSED UINT64_MAX

typedef struct scene_buffer {
    hr_display_frame frame; // a queued frame keeps its own rectangles and filter
    uint64_t ui_content;    // the newest when it was presented
    hr_planes planes;
    hr_image picture;       // scaled, with the UI over it
    uint64_t composed_with; // the UI content in `picture`, or NOT_COMPOSED
} scene_buffer;

typedef struct ui_buffer {
    hr_display_frame frame;
    hr_ui_plane plane;
} ui_buffer;

// The newest content that has got so far.
typedef struct plane_progress {
    uint64_t presented, drawn, on_screen;
    hr_condition work_offered;
} plane_progress;

// What the display thread shows. Under its own lock, which comes before the display's.
typedef struct scan_out {
    hr_lock lock;
    hr_scaler *scaler;
    hr_image torn;       // bands of several frames
    hr_ticks torn_until; // HR_NEVER if the screen is whole
    int64_t torn_refresh;
} scan_out;

enum { SCENE_THREAD, UI_THREAD, DISPLAY_THREAD, THREAD_COUNT };

struct hr_display {
    hr_display_options options;
    hr_pacer *pacer;
    hr_scaler *scaler; // the scene thread's
    scene_buffer scenes[HR_BUFFERS_MAX];
    ui_buffer uis[HR_BUFFERS_MAX];
    scan_out screen;
    withholder withholder;
    hr_thread threads[THREAD_COUNT];
    int thread_count;

    hr_lock lock; // for the rest
    hr_condition progressed;
    plane_progress planes[HR_PLANE_COUNT];
    uint64_t last_lone_ui; // the newest UI content that came without a scene
    uint64_t ui_in_use;    // the content that the scene thread is reading, or NOT_COMPOSED
    hr_error failure;
    bool stopping;
};

static inline scene_buffer *scene_holding(hr_display *display, uint64_t content) {
    return &display->scenes[content % HR_BUFFERS_MAX];
}

static inline ui_buffer *ui_holding(hr_display *display, uint64_t content) {
    return &display->uis[content % HR_BUFFERS_MAX];
}

// Makes the scene's picture, under that UI content. Returns the time that it took.
int64_t hr_display_compose(hr_display *display, hr_scaler *scaler, scene_buffer *scene,
                           uint64_t ui_content);

// Each takes the display.
void hr_display_scene_thread(void *argument);
void hr_display_ui_thread(void *argument);
void hr_display_scan_out_thread(void *argument);
