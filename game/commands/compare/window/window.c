#include "game/commands/compare/window/window.h"

#include "engine/base/system.h"
#include "engine/base/thread.h"
#include "engine/platform/window.h"
#include "game/commands/compare/window/viewer.h"

enum {
    TICK_NS = 16666667,
    TICKS_BETWEEN_SHOWS = 20, // of a screen that has not changed, for a window that was uncovered
};

static bool run_window(compare_viewer *viewer, hr_window *window, hr_error *error) {
    int64_t last_ns = hr_now_ns();
    for (int quiet_ticks = 0; !viewer->selection.quit; quiet_ticks++) {
        hr_input input;
        hr_window_read_input(window, &input);
        int64_t now_ns = hr_now_ns();
        bool redrawn = false;
        if (!viewer_step(viewer, &input, (double)(now_ns - last_ns) / 1e9, &redrawn, error)) {
            return false;
        }
        // A busy window system misses a picture, so a new one is shown twice.
        quiet_ticks = redrawn ? 0 : quiet_ticks % TICKS_BETWEEN_SHOWS;
        if (!input.minimised && quiet_ticks < 2) {
            hr_window_show(window, &viewer->screen);
        }
        last_ns = now_ns;
        hr_sleep_ns(TICK_NS - (hr_now_ns() - now_ns));
    }
    return true;
}

bool window_run(compare_subject *subject, hr_error *error) {
    const compare_plan *plan = subject->plan;
    hr_window_options options = {.title = "Headroom: filter comparison",
                                 .width = plan->settings.size.width,
                                 .height = plan->settings.size.height,
                                 .isa = subject->isa};
    hr_error cause;
    hr_window *window = hr_window_open(&options, &cause);
    if (!window) {
        return hr_fail(error, cause.kind, "%s; --out DIR compares without a window", cause.message);
    }
    compare_viewer viewer;
    bool done = viewer_create(&viewer, subject, error) && run_window(&viewer, window, error);
    hr_window_close(window);
    viewer_free(&viewer);
    return done;
}
