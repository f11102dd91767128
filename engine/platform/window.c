// The window's thread, and what other threads leave for it or take from it.
#include "engine/platform/window.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "engine/base/thread.h"
#include "engine/platform/internal/desktop.h"
#include "engine/platform/internal/events.h"
#include "engine/platform/internal/fit.h"
#include "engine/platform/internal/window_thread.h"
#include "engine/platform/internal/x11_loss.h"

#include <stdlib.h>

// The longest that input waits to be seen.
enum { POLL_NS = 3000000, MINIMISED_POLL_NS = 50000000 };

// Pictures are drawn straight into the window's pixels, so one thread at a time has them.
typedef enum pixels_state {
    PIXELS_IDLE,
    PIXELS_FILLING,  // hr_window_show has them
    PIXELS_FILLED,   // and yet to be put on screen
    PIXELS_UPDATING, // the window's thread has them
} pixels_state;

typedef struct requests {
    bool capture_mouse, fullscreen;
    int width, height; // 0 unless a resize is asked for
    float rumble_strength;
    int rumble_ms; // 0 unless a rumble is asked for
} requests;

struct hr_window {
    hr_window_options options;
    hr_desktop desktop; // the window's thread's
    requests granted;   // likewise
    hr_fitter fitter;   // hr_window_show's

    hr_lock lock; // guards the rest
    hr_condition changed;
    bool opened, closing, ended;
    hr_error start_error;
    requests wanted;
    hr_events events;
    hr_image pixels;
    pixels_state state;
    bool one_to_one;
    hr_placement placement; // of the latest picture
    float pixels_per_unit;  // over 1 on a HiDPI desktop
    int monitor_hz;
    int64_t missed_pictures;
};

static bool is_alt_enter(const SDL_Event *event) {
    return event->type == SDL_KEYDOWN && (event->key.keysym.mod & KMOD_ALT) &&
           (event->key.keysym.sym == SDLK_RETURN || event->key.keysym.sym == SDLK_KP_ENTER);
}

static void take_events(hr_window *window) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        hr_lock_take(&window->lock);
        if (is_alt_enter(&event)) {
            window->wanted.fullscreen ^= !event.key.repeat;
        } else {
            hr_events_add(&window->events, &event);
        }
        window->wanted.capture_mouse &= !window->events.input.focus_lost;
        hr_lock_release(&window->lock);
    }
}

static void grant_requests(hr_window *window) {
    hr_lock_take(&window->lock);
    requests wanted = window->wanted;
    window->wanted.width = window->wanted.rumble_ms = 0;
    SDL_JoystickID pad_id = window->events.active_pad;
    hr_lock_release(&window->lock);

    if (wanted.fullscreen != window->granted.fullscreen) {
        SDL_SetWindowFullscreen(window->desktop.window,
                                wanted.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (wanted.capture_mouse != window->granted.capture_mouse) {
        SDL_SetRelativeMouseMode(wanted.capture_mouse ? SDL_TRUE : SDL_FALSE);
    }
    if (wanted.width) {
        SDL_SetWindowSize(window->desktop.window, wanted.width, wanted.height);
    }
    SDL_GameController *pad = wanted.rumble_ms ? SDL_GameControllerFromInstanceID(pad_id) : NULL;
    if (pad) {
        Uint16 level = (Uint16)(hr_clampf(wanted.rumble_strength, 0, 1) * UINT16_MAX);
        SDL_GameControllerRumble(pad, level, level / 2, wanted.rumble_ms);
    }
    window->granted = wanted;
}

// Shows a picture that is waiting, then fetches the pixels anew, since a resize replaces them.
// Called with the lock, which it gives up meanwhile.
static void update_pixels(hr_window *window) {
    bool filled = window->state == PIXELS_FILLED;
    window->state = PIXELS_UPDATING;
    hr_lock_release(&window->lock);
    if (filled) {
        hr_desktop_update(&window->desktop);
    }
    hr_image pixels = hr_desktop_pixels(&window->desktop);
    int width_in_units = 1;
    SDL_GetWindowSize(window->desktop.window, &width_in_units, NULL);
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->desktop.window), &mode);
    hr_lock_take(&window->lock);
    window->pixels = pixels;
    window->pixels_per_unit = (float)pixels.width / (float)hr_maxi(width_in_units, 1);
    window->monitor_hz = mode.refresh_rate;
    window->state = PIXELS_IDLE;
    hr_condition_wake_all(&window->changed);
}

static void serve_desktop(void *context) {
    hr_window *window = context;
    if (!hr_desktop_open(&window->desktop, &window->options, &window->start_error)) {
        return;
    }
    hr_lock_take(&window->lock);
    hr_events_read_layout(&window->events);
    update_pixels(window);
    window->opened = true;
    while (!window->closing) {
        hr_lock_release(&window->lock);
        take_events(window);
        grant_requests(window);
        bool minimised =
            SDL_GetWindowFlags(window->desktop.window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
        hr_lock_take(&window->lock);
        window->events.input.minimised = minimised;
        if (window->state != PIXELS_FILLED) {
            hr_condition_wait_until(&window->changed, &window->lock,
                                    hr_now_ns() + (minimised ? MINIMISED_POLL_NS : POLL_NS));
        }
        if (window->state != PIXELS_FILLING) {
            update_pixels(window);
        }
    }
    hr_lock_release(&window->lock);
    hr_desktop_close(&window->desktop);
}

static void run_window(void *context) {
    hr_window *window = context;
    if (!hr_survive_x11_loss(serve_desktop, window)) {
        hr_error_set(&window->start_error, HR_ERROR_SYSTEM, "cannot open a window");
    }
    hr_lock_take(&window->lock);
    window->ended = window->events.input.quit = true;
    window->pixels.pixels = NULL;
    hr_condition_wake_all(&window->changed);
    hr_lock_release(&window->lock);
}

static void free_window(hr_window *window) {
    hr_fitter_free(&window->fitter);
    free(window);
}

hr_window *hr_window_open(const hr_window_options *options, hr_error *error) {
    hr_window *window = calloc(1, sizeof *window);
    if (!window) {
        hr_fail_memory(error);
        return NULL;
    }
    window->options = *options;
    window->fitter.isa = options->isa;
    window->wanted.fullscreen = window->granted.fullscreen = options->fullscreen;

    if (!hr_window_thread_start(run_window, window, error)) {
        free_window(window);
        return NULL;
    }
    hr_lock_take(&window->lock);
    while (!window->opened && !window->ended) {
        hr_condition_wait(&window->changed, &window->lock);
    }
    hr_lock_release(&window->lock);
    if (!window->opened) {
        hr_error_set(error, window->start_error.kind, "%s", window->start_error.message);
        hr_window_close(window);
        return NULL;
    }
    return window;
}

void hr_window_close(hr_window *window) {
    if (window) {
        hr_lock_take(&window->lock);
        window->closing = true;
        hr_condition_wake_all(&window->changed);
        hr_lock_release(&window->lock);
        hr_window_thread_join();
        free_window(window);
    }
}

void hr_window_show(hr_window *window, const hr_image *picture) {
    hr_lock_take(&window->lock);
    // A window system that is slower than this misses the picture, rather than delay the display.
    int64_t deadline_ns = hr_now_ns() + POLL_NS;
    while (window->state == PIXELS_UPDATING && hr_now_ns() < deadline_ns) {
        hr_condition_wait_until(&window->changed, &window->lock, deadline_ns);
    }
    hr_image pixels = window->pixels;
    bool filled = false;
    if (window->state != PIXELS_UPDATING && pixels.pixels && !window->events.input.minimised) {
        window->missed_pictures += window->state == PIXELS_FILLED; // the one that is drawn over
        hr_placement placement = window->placement = hr_place_picture(
            picture->width, picture->height, pixels.width, pixels.height, window->one_to_one);
        window->state = PIXELS_FILLING;
        hr_lock_release(&window->lock);
        filled = hr_fit_picture(&window->fitter, picture, &pixels, placement);
        hr_lock_take(&window->lock);
        window->state = filled ? PIXELS_FILLED : PIXELS_IDLE;
        hr_condition_wake_all(&window->changed);
    }
    window->missed_pictures += !filled;
    hr_lock_release(&window->lock);
}

int64_t hr_window_missed_pictures(hr_window *window) {
    hr_lock_take(&window->lock);
    int64_t count = window->missed_pictures;
    hr_lock_release(&window->lock);
    return count;
}

// From a pixel of the window to one of the picture, along one axis.
static float to_picture(float place, int from_start, int from_size, int to_start, int to_size) {
    return (float)to_start +
           (place - (float)from_start) * (float)to_size / (float)hr_maxi(from_size, 1);
}

void hr_window_read_input(hr_window *window, hr_input *input) {
    hr_lock_take(&window->lock);
    *input = hr_events_take(&window->events);
    input->fullscreen = window->wanted.fullscreen;
    input->window_width = window->pixels.width;
    input->window_height = window->pixels.height;
    hr_rect from = window->placement.destination;
    hr_rect to = window->placement.source;
    float scale = window->pixels_per_unit;
    hr_lock_release(&window->lock);
    input->pointer_x = to_picture(input->pointer_x * scale, from.x, from.width, to.x, to.width);
    input->pointer_y = to_picture(input->pointer_y * scale, from.y, from.height, to.y, to.height);
}

static void set_flag(hr_window *window, bool *flag, bool value) {
    hr_lock_take(&window->lock);
    *flag = value;
    hr_lock_release(&window->lock);
}

void hr_window_capture_mouse(hr_window *window, bool capture) {
    set_flag(window, &window->wanted.capture_mouse, capture);
}

void hr_window_set_fullscreen(hr_window *window, bool fullscreen) {
    set_flag(window, &window->wanted.fullscreen, fullscreen);
}

void hr_window_set_one_to_one(hr_window *window, bool one_to_one) {
    set_flag(window, &window->one_to_one, one_to_one);
}

void hr_window_resize(hr_window *window, int width, int height) {
    hr_lock_take(&window->lock);
    window->wanted.width = width;
    window->wanted.height = height;
    hr_lock_release(&window->lock);
}

void hr_window_rumble(hr_window *window, float strength, int duration_ms) {
    hr_lock_take(&window->lock);
    window->wanted.rumble_strength = strength;
    window->wanted.rumble_ms = duration_ms;
    hr_lock_release(&window->lock);
}

int hr_window_monitor_hz(hr_window *window) {
    hr_lock_take(&window->lock);
    int hertz = window->monitor_hz;
    hr_lock_release(&window->lock);
    return hertz;
}
