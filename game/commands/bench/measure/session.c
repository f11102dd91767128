#include "game/commands/bench/measure/session.h"

#include "engine/base/signals.h"
#include "engine/platform/window.h"

#include <math.h>

// Where there is no desktop the benchmark runs all the same, and its results say so.
static hr_window *open_window(const bench_results *results) {
    const loop_settings *settings = &results->settings;
    hr_error cause;
    hr_window *window = hr_window_open(
        &(hr_window_options){"Headroom benchmark", settings->size.width, settings->size.height,
                             results->options.fullscreen, settings->isa},
        &cause);
    if (!window) {
        fprintf(stderr, "headroom: running as with --headless: %s\n", cause.message);
    }
    return window;
}

bool session_open(session *shared, bench_results *results, trace *jobs, hr_error *error) {
    *shared = (session){.results = results,
                        .window = results->options.headless ? NULL : open_window(results)};
    loop_options options = {.window = shared->window,
                            .job_observer = jobs->jobs ? trace_observe : NULL,
                            .job_observer_context = jobs};
    shared->frames = loop_create(&results->settings, &options, error);
    if (!shared->frames) {
        return false;
    }
    results->windowed = shared->window != NULL;
    results->workers = loop_worker_count(shared->frames);
    results->refresh_hz = loop_refresh_hz(shared->frames);
    results->machine = hr_describe_machine();
    hr_processor_name(results->processor, sizeof results->processor);
    shared->battle = sim_create(loop_world(shared->frames), results->settings.seed, error);
    return shared->battle != NULL;
}

void session_close(session *shared) {
    loop_destroy(shared->frames);
    sim_destroy(shared->battle);
    hr_window_close(shared->window);
}

bool session_goes_on(session *shared) {
    hr_input input = {0};
    if (shared->window) {
        hr_window_read_input(shared->window, &input);
    }
    shared->stopped |= input.quit || input.pressed[HR_KEY_ESCAPE] || hr_interrupted();
    return !shared->stopped;
}

double session_discarded(const session *shared) {
    return shared->window ? (double)hr_window_missed_pictures(shared->window) : NAN;
}

path_player session_play(const session *shared, const path *flight) {
    return path_player_start(flight, loop_world(shared->frames), shared->battle,
                             shared->results->settings.seed);
}

bool session_leap(session *shared, path_player *player, double seconds) {
    while (session_goes_on(shared) && !path_player_approach(player, seconds)) {
    }
    return !shared->stopped;
}

const loop_record *session_next_scene(session *shared) {
    const loop_record *record;
    while ((record = loop_next_record(shared->frames, &shared->cursor)) && !record->has_scene) {
    }
    return record;
}

bool session_unpace(session *shared, const loop_settings *settings, int width, hr_error *error) {
    loop_settings unpaced = *settings;
    unpaced.scene_width = width;
    unpaced.uncapped = true;
    unpaced.rates = LOOP_RATES_SAME;
    unpaced.gpu_speed_percent = loop_default_settings().gpu_speed_percent;
    unpaced.cpu_load_ms = 0;
    return loop_apply(shared->frames, &unpaced, error);
}

bool session_draw(session *shared, const view_frame *shown, double *render_ms, hr_error *error) {
    loop_begin(shared->frames);
    bool drawn = loop_present(shared->frames, &(loop_scene){.view = *shown, .no_ui = true}, error);
    loop_finish(shared->frames);
    for (const loop_record *record; (record = session_next_scene(shared));) {
        if (render_ms) {
            *render_ms = record->render_ms;
        }
    }
    return drawn;
}
