#include "engine/platform/desktop.h"

#include "engine/base/scalar.h"

#include <string.h>

enum { MIN_WIDTH = 160, MIN_HEIGHT = 90 };

#define DESKTOP_SHARE 0.88f // that a window takes if its pictures do not fit: room for its frame

// Where there is no desktop, SDL settles for a driver that shows nothing.
static bool is_unseen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return !SDL_getenv("SDL_VIDEODRIVER") &&
           (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
            strcmp(driver, "evdev") == 0);
}

static SDL_Window *create_window(const hr_window_options *options) {
    float scale = 1;
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0 &&
        (room.w < options->width || room.h < options->height)) {
        scale = DESKTOP_SHARE * hr_minf((float)room.w / (float)options->width,
                                        (float)room.h / (float)options->height);
    }
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    return SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            hr_maxi((int)((float)options->width * scale), MIN_WIDTH),
                            hr_maxi((int)((float)options->height * scale), MIN_HEIGHT), flags);
}

bool hr_desktop_open(hr_desktop *desktop, const hr_window_options *options, hr_error *error) {
    *desktop = (hr_desktop){0};
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || is_unseen()) {
        hr_desktop_close(desktop);
        return hr_fail(error, HR_ERROR_SYSTEM,
                       "cannot open a window: no X11 or Wayland desktop was found");
    }
    // SDL would present through OpenGL, which without a GPU costs most of a frame. X11 takes
    // shared memory directly; Wayland has no such path in SDL.
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    desktop->window = create_window(options);
    if (!desktop->window || !SDL_GetWindowSurface(desktop->window)) {
        hr_error_set(error, HR_ERROR_SYSTEM, "cannot open a window: %s", SDL_GetError());
        hr_desktop_close(desktop);
        return false;
    }
    SDL_SetWindowMinimumSize(desktop->window, MIN_WIDTH, MIN_HEIGHT);
    SDL_StopTextInput();                        // or an input method would take held letter keys
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // if it fails, there is simply no gamepad
    return true;
}

void hr_desktop_close(hr_desktop *desktop) {
    SDL_FreeSurface(desktop->stand_in);
    if (desktop->window) {
        SDL_DestroyWindow(desktop->window);
    }
    SDL_QuitSubSystem(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER);
    if (SDL_WasInit(0) == 0) {
        SDL_Quit();
    }
    *desktop = (hr_desktop){0};
}

hr_image hr_desktop_pixels(hr_desktop *desktop) {
    SDL_Surface *surface = SDL_GetWindowSurface(desktop->window);
    if (surface && surface->format->format != SDL_PIXELFORMAT_XRGB8888 &&
        surface->format->format != SDL_PIXELFORMAT_ARGB8888) {
        SDL_Surface *old = desktop->stand_in;
        if (!old || old->w != surface->w || old->h != surface->h) {
            SDL_FreeSurface(old);
            desktop->stand_in = SDL_CreateRGBSurfaceWithFormat(0, surface->w, surface->h, 32,
                                                               SDL_PIXELFORMAT_XRGB8888);
        }
        surface = desktop->stand_in;
    }
    if (!surface) {
        return (hr_image){0};
    }
    return (hr_image){.pixels = surface->pixels,
                      .width = surface->w,
                      .height = surface->h,
                      .pitch = surface->pitch};
}

void hr_desktop_update(hr_desktop *desktop) {
    if (desktop->stand_in) {
        SDL_BlitSurface(desktop->stand_in, NULL, SDL_GetWindowSurface(desktop->window), NULL);
    }
    SDL_UpdateWindowSurface(desktop->window);
}
