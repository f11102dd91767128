// The whole game at a small size, with its files in the scratch folder.
#pragma once

#include "game/commands/play/frame.h"
#include "tests/support/support.h"

enum { SMALL_WIDTH = 192, SMALL_HEIGHT = 108 };

extern app *game;

// What the scratch folder's settings say, with seed 1.
app_setup scratch_setup(void);

// With a window and sound, they are SDL's unseen and unheard ones.
void open_game(bool with_window);
int close_game(void **state);

void play_frame(hr_input input);

// One frame in which `button` is pressed, then one in which nothing is.
void tap(hr_button button);

// Moves the pointer, in layout units; with a `button`, taps it there.
void point(hr_ui_point at, hr_button button);

// Where a point of the valley shows, in layout units.
hr_ui_point shown_at(vec3s position);

// The same for a place on the ground.
hr_ui_point shown_place(vec2s place);

// Game time without frames, with the keys that were held in the last.
void let_pass(float seconds);
