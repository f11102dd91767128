#include "game/commands/bench/measure/flight.h"

#include "engine/base/scalar.h"
#include "game/commands/bench/measure/fit.h"
#include "game/commands/bench/measure/pictures.h"
#include "game/hud/caption.h"
#include "game/support/cli/progress.h"

#include <stdlib.h>

enum {
    EXCERPT_FRAMES = 10,
    LEAD_IN_FRAMES = HR_BUFFERS_MAX, // fill the queue again after a leap, and are not measured
    SCENES_UNDER_WAY_MAX = 1024,     // more than the loop keeps open
    UNMEASURED = -1,
};

typedef struct run {
    session *shared;
    frame_csv *csv;
    trace *jobs;
    path_moment *moments; // for the case's pictures
    int moment_count;

    bench_case *flown;
    int number; // from 1
    path_player player;
    double step_seconds;
    int stride;                 // steps from scene to scene
    int first_step, step_count; // the part of the path that is flown, in scenes from a step
    int frame_count;

    int steps[SCENES_UNDER_WAY_MAX]; // a ring: each presented scene's step, or UNMEASURED
    uint64_t presented, collected;
    double render_ms; // of the scenes since the trace began
    samples frames;
    double discarded; // after the warm-up
} run;

// Which of the path's steps the run shows at its frame `index`. A long run starts over.
static int step_of(const run *flying, int index) {
    int excerpts = flying->shared->results->options.excerpts;
    if (excerpts > 0) {
        int length = hr_divide_up(flying->frame_count, excerpts);
        int64_t spare = hr_maxi(flying->step_count - length, 0), excerpt = index / length;
        index = (int)(spare * (2 * excerpt + 1) / (2 * (int64_t)excerpts)) + index % length;
    }
    return flying->first_step + index % flying->step_count * flying->stride;
}

static void collect(run *flying) {
    for (const loop_record *record; (record = session_next_scene(flying->shared));) {
        int step = flying->steps[flying->collected++ % SCENES_UNDER_WAY_MAX];
        flying->render_ms += record->render_ms;
        if (step == UNMEASURED) {
            frame_csv_skip(flying->csv, record);
            continue;
        }
        loop_record row = *record;
        row.number = (uint64_t)step;
        frame_csv_add(flying->csv, &row, flying->flown->label, flying->number);
        samples_add(&flying->frames, record, step * flying->step_seconds);
    }
}

static void drain(run *flying) {
    loop_finish(flying->shared->frames);
    collect(flying);
}

// Turns the loop until it has taken a scene: with the scene at half rate, some turns take none.
static bool show(run *flying, int step, bool measured, hr_error *error) {
    session *shared = flying->shared;
    for (bool taken = false; !taken && session_goes_on(shared);) {
        loop_frame frame = loop_begin(shared->frames);
        taken = frame.has_scene;
        if (taken) {
            flying->steps[flying->presented++ % SCENES_UNDER_WAY_MAX] =
                measured ? step : UNMEASURED;
            path_player_seek(&flying->player, step * flying->step_seconds);
        }
        caption_draw(frame.ui, &flying->player,
                     measured ? results_text("WIDTH %d", frame.width).text : "WARMING UP");
        loop_scene scene = {.view = path_player_view(&flying->player), .battle = shared->battle};
        if (!loop_present(shared->frames, &scene, error)) {
            return false;
        }
        collect(flying);
    }
    return true;
}

// Plays to `step` while nothing is timed, and shows it `count` times.
static bool lead_in(run *flying, int step, int count, hr_error *error) {
    drain(flying);
    bool sound = true;
    session_leap(flying->shared, &flying->player, step * flying->step_seconds);
    for (int i = 0; sound && !flying->shared->stopped && i < count; i++) {
        sound = show(flying, step, false, error);
    }
    return sound;
}

// The pictures lie in the middles of equal parts of the first run.
static void keep_moment(run *flying, int index) {
    int count = hr_mini(BENCH_PICTURES, flying->frame_count);
    if (flying->number == 1 && !flying->shared->stopped && flying->moment_count < count &&
        index == flying->frame_count * (2 * flying->moment_count + 1) / (2 * count)) {
        path_player_keep(&flying->player, &flying->moments[flying->moment_count++]);
    }
}

// Only the first run is traced. The queue is drained at both ends, so that every job belongs to one
// of the traced frames.
static void switch_trace(run *flying, bool wanted) {
    bench_results *results = flying->shared->results;
    trace *jobs = flying->jobs;
    if (!jobs->jobs || results->traced || wanted == atomic_load(&jobs->recording)) {
        return;
    }
    drain(flying);
    atomic_store(&jobs->recording, wanted);
    if (!wanted && flying->frames.count > 0) {
        results->trace = trace_summarise(jobs, flying->frames.count, flying->render_ms);
        results->traced = true;
    }
    flying->render_ms = 0;
}

static bool fly(run *flying, hr_error *error) {
    session *shared = flying->shared;
    const bench_options *options = &shared->results->options;
    cli_progress progress =
        cli_progress_begin(results_text(options->repeat > 1 ? "%s, run %d" : "%s",
                                        flying->flown->label, flying->number)
                               .text,
                           flying->frame_count);
    loop_restart(shared->frames);
    bool sound = lead_in(flying, step_of(flying, 0), options->warm_up, error);
    double discarded_before = session_discarded(shared);
    for (int i = 0; sound && !shared->stopped && i < flying->frame_count; i++) {
        int step = step_of(flying, i), advance = i > 0 ? step - step_of(flying, i - 1) : 0;
        bool leaps = advance != 0 && advance != flying->stride;
        switch_trace(flying, i < TRACE_FRAMES);
        sound = (!leaps || lead_in(flying, step, LEAD_IN_FRAMES, error)) &&
                show(flying, step, true, error);
        keep_moment(flying, i);
        cli_progress_update(&progress, i);
    }
    switch_trace(flying, false);
    drain(flying);
    flying->discarded = session_discarded(shared) - discarded_before;
    cli_progress_end(&progress);
    shared->stopped |= !sound;
    return sound;
}

static void plan_run(run *flying) {
    const bench_results *results = flying->shared->results;
    const bench_options *options = &results->options;
    const bench_case *flown = flying->flown;
    flying->number = flown->run_count + 1;
    flying->step_seconds = hr_maxi(flown->settings.interval, 1) / results->refresh_hz;
    flying->stride = flown->settings.rates == LOOP_RATES_HALF_SCENE ? 2 : 1;
    int all = path_frame_count(flown->flight, flying->step_seconds);
    flying->first_step =
        hr_mini((int)(options->start_seconds / flying->step_seconds + 0.5), all - 1);
    flying->step_count = hr_divide_up(all - flying->first_step, flying->stride);
    int usual = options->excerpts ? options->excerpts * EXCERPT_FRAMES : flying->step_count;
    flying->frame_count = options->frames ? options->frames : hr_mini(usual, BENCH_MAX_FRAMES);
}

// Fits both of a path's cases to the part of it that is flown.
static bool fit(run *flying, hr_error *error) {
    plan_run(flying);
    bool wraps = flying->frame_count >= flying->step_count;
    int last = wraps ? flying->first_step + (flying->step_count - 1) * flying->stride
                     : step_of(flying, flying->frame_count - 1);
    return fit_load(flying->shared, flying->flown, flying->first_step * flying->step_seconds,
                    last * flying->step_seconds, error);
}

static bool run_once(run *flying, hr_error *error) {
    session *shared = flying->shared;
    bench_case *flown = flying->flown;
    plan_run(flying);
    flying->player = session_play(shared, flown->flight);
    flying->csv->path_step_ms = 1000 * flying->step_seconds;
    if (!loop_apply(shared->frames, &flown->settings, error) ||
        !samples_create(&flying->frames, flying->frame_count, error)) {
        return false;
    }
    bool sound = fly(flying, error), first = flying->number == 1;
    flown->partial = shared->stopped;
    if (flying->frames.count > 0 && (first || !shared->stopped)) {
        figures made = figures_of(&flying->frames);
        made.value[FIG_DISCARDED] = flying->discarded;
        results_add_run(flown, made);
        shared->results->cases_run += first;
    }
    if (!first) {
        samples_free(&flying->frames);
        return sound;
    }
    flown->frames = flying->frames;
    flown->omissions = flying->player.omissions;
    sound = sound && pictures_draw(shared, flown, flying->moments, flying->moment_count, error);
    flown->partial |= !sound;
    return sound;
}

// Repeats go round all the cases, so that a slow spell of the machine does not fall on one alone.
bool flight_run_all(session *shared, frame_csv *csv, trace *jobs, hr_error *error) {
    bench_results *results = shared->results;
    const bench_options *options = &results->options;
    path_moment *moments = calloc(BENCH_PICTURES, sizeof *moments);
    bool sound = moments || hr_fail_memory(error);
    for (int i = 0; sound && i < options->repeat * results->case_count && session_goes_on(shared);
         i++) {
        run flying = {.shared = shared,
                      .csv = csv,
                      .jobs = jobs,
                      .moments = moments,
                      .flown = &results->cases[i % results->case_count]};
        bool unfitted = options->fit && i < results->case_count && i % options->variants == 0;
        sound = (!unfitted || fit(&flying, error)) && run_once(&flying, error);
    }
    free(moments);
    return sound;
}
