// What every kind of measurement works with: the frame loop, its window and a battlefield.
#pragma once

#include "game/commands/bench/results.h"
#include "game/loop/loop.h"
#include "game/loop/paths.h"

typedef struct session {
    bench_results *results;
    hr_window *window; // or NULL
    loop *frames;
    sim *battle;
    uint64_t cursor;
    bool stopped; // by Ctrl-C, Esc or the closing of the window
} session;

// Notes the machine in `results`. `jobs` may be without capacity. Close it also after a failure.
bool session_open(session *shared, bench_results *results, trace *jobs, hr_error *error);
void session_close(session *shared);

// Reads the input, and tells whether the user has not stopped the benchmark.
bool session_goes_on(session *shared);

// Pictures so far that the desktop was too slow to take; NaN without a window.
double session_discarded(const session *shared);

// The session has one battlefield, so this ends the player before it.
path_player session_play(const session *shared, const path *flight);

// Plays to a distant time. False if the user stops it on the way.
bool session_leap(session *shared, path_player *player, double seconds);

// The next finished frame with a scene, or NULL.
const loop_record *session_next_scene(session *shared);

// Applies `settings` at a fixed `width`, without a display clock or anything that slows the work.
bool session_unpace(session *shared, const loop_settings *settings, int width, hr_error *error);

// Draws one frame without UI, and waits for it. `render_ms` may be NULL.
bool session_draw(session *shared, const view_frame *shown, double *render_ms, hr_error *error);
