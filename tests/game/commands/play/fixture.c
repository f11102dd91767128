#include "tests/game/commands/play/fixture.h"

#include "game/world/world.h"

#include <SDL.h>
#include <stdlib.h>

#define UI_SCALE ((float)SMALL_WIDTH / HR_UI_MIN_WIDTH)

app *game;
static hr_input resting; // only the pointer

static hr_path scratch_place(const char *name) {
    hr_path file;
    snprintf(file.text, sizeof file.text, "%s", scratch_path(name).text);
    return file;
}

app_setup scratch_setup(void) {
    app_setup setup = {.settings = settings_defaults(),
                       .settings_file = scratch_place("settings.ini"),
                       .scores_file = scratch_place("scores.ini"),
                       .captures = scratch_place("captures")};
    settings_load(&setup.settings, setup.settings_file.text, &setup.settings_fault);
    setup.settings.loop.seed = 1;
    return setup;
}

void open_game(bool with_window) {
    app_setup setup = scratch_setup();
    setup.sound = with_window;
    setup.settings.loop.size = (hr_size){SMALL_WIDTH, SMALL_HEIGHT};
    setup.settings.loop.quality = VIEW_QUALITY_LOW;
    setup.settings.loop.refresh_hz = 240;
    setup.settings.loop.threads = 2;
    resting = (hr_input){0};
    hr_error error = {0};
    if (with_window) {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
        SDL_setenv("SDL_AUDIODRIVER", "dummy", true);
        SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", true);
        SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
        setup.window = hr_window_open(
            &(hr_window_options){"test", SMALL_WIDTH, SMALL_HEIGHT, .isa = hr_isa_best()}, &error);
    }
    game = error.kind == HR_OK ? app_create(&setup, &error) : NULL;
    if (!game) {
        fail_msg("%s", error.message);
    }
}

int close_game(void **state) {
    (void)state;
    hr_window *window = game ? game->setup.window : NULL;
    app_destroy(game);
    hr_window_close(window);
    game = NULL;
    return 0;
}

void play_frame(hr_input input) {
    hr_error error;
    if (!frame_play(game, &input, &error)) {
        fail_msg("%s", error.message);
    }
}

void tap(hr_button button) {
    hr_input input = resting;
    input.pressed[button] = true;
    play_frame(input);
    play_frame(resting);
}

void point(hr_ui_point at, hr_button button) {
    resting = (hr_input){.pointer_x = at.x * UI_SCALE, .pointer_y = at.y * UI_SCALE};
    hr_input moving = resting;
    moving.pointer_moved = true;
    play_frame(moving);
    if (button) {
        tap(button);
    }
}

hr_ui_point shown_at(vec3s position) {
    view_frame shown = match_scene(&game->field).view;
    vec2s pixel;
    assert_true(view_project(&shown, position, &pixel));
    return (hr_ui_point){pixel.x / UI_SCALE, pixel.y / UI_SCALE};
}

hr_ui_point shown_place(vec2s place) {
    float ground = world_ground_height(loop_world(game->frames), place.x, place.y);
    return shown_at((vec3s){{place.x, ground, place.y}});
}

void let_pass(float seconds) {
    for (int tenth = 0; tenth < (int)(seconds * 10); tenth++) {
        frame_advance(game, 0.1f);
    }
}
