// The display thread: it takes each flip, and shows what a monitor would.
#include "engine/display/internal/swap_chain.h"

#include <math.h>

// The planes that are on screen, put together. Only this thread changes `on_screen`, and it does
// so under the scan-out's lock as well.
static const hr_image *whole_picture(hr_display *display) {
    scene_buffer *scene = scene_holding(display, display->planes[HR_PLANE_SCENE].on_screen);
    uint64_t ui_content = display->planes[HR_PLANE_UI].on_screen;
    if (scene->composed_with != ui_content) {
        hr_display_compose(display, display->screen.scaler, scene, ui_content);
    }
    return &scene->picture;
}

static const hr_image *visible_picture(hr_display *display) {
    return display->screen.torn_until == HR_NEVER ? whole_picture(display) : &display->screen.torn;
}

static void copy_rows(const hr_image *to, const hr_image *from, int first_row, int end_row) {
    if (first_row < end_row) {
        hr_rect band = {0, first_row, to->width, end_row - first_row};
        hr_image to_band = hr_image_view(to, band);
        hr_image from_band = hr_image_view(from, band);
        hr_image_copy(&to_band, &from_band);
    }
}

// Puts the frame's buffers on screen, which frees those that were there. A frame is posted before
// it can complete, so if it brings a plane's next content, that content has its token.
static void latch(hr_display *display, hr_token token) {
    plane_progress *scene = &display->planes[HR_PLANE_SCENE];
    plane_progress *ui = &display->planes[HR_PLANE_UI];
    hr_lock_take(&display->lock);
    scene->on_screen += scene->on_screen < scene->presented &&
                        scene_holding(display, scene->on_screen + 1)->frame.token == token;
    ui->on_screen += ui->on_screen < ui->presented &&
                     ui_holding(display, ui->on_screen + 1)->frame.token == token;
    hr_condition_wake_all(&display->progressed);
    hr_lock_release(&display->lock);
}

// The rows above the scan line have gone out already, and keep the old frame, or the bands of
// earlier tears in this refresh. They stay until the beam has come round again.
static void tear(hr_display *display, const hr_frame_statistics *flip) {
    scan_out *screen = &display->screen;
    int height = screen->torn.height;
    int line = (int)lround(flip->percent_scanned / 100 * height);
    if (screen->torn_until == HR_NEVER || screen->torn_refresh != flip->vsync_count) {
        copy_rows(&screen->torn, whole_picture(display), 0, line);
    }
    latch(display, flip->token);
    copy_rows(&screen->torn, whole_picture(display), line, height);
    screen->torn_refresh = flip->vsync_count;
    screen->torn_until = flip->cpu_flip + flip->cpu_refresh_period;
}

static void take_flip(hr_display *display, const hr_frame_statistics *flip) {
    if (flip->percent_scanned > 0) {
        tear(display, flip);
    } else {
        latch(display, flip->token);
        display->screen.torn_until = HR_NEVER;
    }
}

static bool is_stopping(hr_display *display) {
    hr_lock_take(&display->lock);
    bool stopping = display->stopping;
    hr_lock_release(&display->lock);
    return stopping;
}

void hr_display_scan_out_thread(void *argument) {
    hr_display *display = argument;
    scan_out *screen = &display->screen;
    for (;;) {
        hr_frame_statistics flip;
        bool flipped = hr_pacer_wait_flip(display->pacer, screen->torn_until, &flip);
        if (!flipped && is_stopping(display)) {
            return;
        }
        hr_lock_take(&screen->lock);
        if (!flipped) {
            screen->torn_until = HR_NEVER;
        }
        // Both planes may flip in one blank: take them all before making a picture.
        for (int taken = 1; flipped; taken++) {
            take_flip(display, &flip);
            flipped = taken < HR_PLANE_COUNT && hr_pacer_wait_flip(display->pacer, 0, &flip);
        }
        const hr_image *picture = visible_picture(display);
        if (display->options.show) {
            display->options.show(display->options.show_context, picture);
        }
        hr_lock_release(&screen->lock);
    }
}

uint64_t hr_display_hash(hr_display *display) {
    hr_lock_take(&display->screen.lock);
    uint64_t hash = hr_image_hash(visible_picture(display));
    hr_lock_release(&display->screen.lock);
    return hash;
}

void hr_display_capture(hr_display *display, const hr_image *picture) {
    hr_lock_take(&display->screen.lock);
    hr_image_copy(picture, visible_picture(display));
    hr_lock_release(&display->screen.lock);
}
