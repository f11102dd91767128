#include "game/path/recorder.h"

#include "engine/base/output.h"
#include "engine/base/scalar.h"
#include "game/path/internal/timed_line.h"

#include <stdlib.h>

static const double key_period_s = 0.1;

// The seeds of the shells or carts that the last frame had.
typedef struct seed_set {
    uint32_t seeds[SIM_MAX_SHELLS + SIM_MAX_CARTS];
    int count;
} seed_set;

struct path_recorder {
    hr_output output;
    path flight;
    double origin_s;
    path_key latest; // the latest frame's camera, whether it was kept or not
    seed_set shells, carts;
    bool full;
};

path_recorder *path_recorder_start(const char *file, hr_error *error) {
    path_recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        hr_fail_memory(error);
        return NULL;
    }
    if (!hr_output_open(&recorder->output, file, error)) {
        free(recorder);
        return NULL;
    }
    snprintf(recorder->flight.title, sizeof recorder->flight.title, "Recorded in the sandbox");
    return recorder;
}

void path_recorder_event(path_recorder *recorder, const path_event *event) {
    path_event timed = *event;
    timed.seconds = recorder->latest.seconds;
    timed.size = hr_clampf(timed.size, SIM_MIN_BLAST_SIZE, SIM_MAX_BLAST_SIZE);
    timed.flight_seconds = hr_clampf(timed.flight_seconds, 0.1f, 10);
    timed.troop.count = hr_mini(timed.troop.count, SIM_MAX_SOLDIERS);
    bool nobody = timed.action == PATH_SPAWN && timed.troop.count < 1;
    if (!recorder->full && !nobody) {
        recorder->full = !path_add_event(&recorder->flight, &timed, NULL);
    }
}

static bool contains(const seed_set *set, uint32_t seed) {
    for (int i = 0; i < set->count; i++) {
        if (set->seeds[i] == seed) {
            return true;
        }
    }
    return false;
}

static vec2s on_map(vec3s point) {
    return (vec2s){{point.x, point.z}};
}

static void record_new_shells(path_recorder *recorder, const sim_state *state) {
    seed_set present = {0};
    for (int i = 0; i < state->shell_count; i++) {
        const sim_shell *shell = &state->shells[i];
        present.seeds[present.count++] = shell->seed;
        if (!contains(&recorder->shells, shell->seed)) {
            path_recorder_event(recorder,
                                &(path_event){.action = PATH_SHELL,
                                              .from = on_map(shell->from),
                                              .place = on_map(shell->to),
                                              .flight_seconds = shell->flight - shell->age,
                                              .size = shell->size});
        }
    }
    recorder->shells = present;
}

static void record_new_carts(path_recorder *recorder, const sim_state *state) {
    seed_set present = {0};
    for (int i = 0; i < state->cart_count; i++) {
        const sim_cart *cart = &state->carts[i];
        present.seeds[present.count++] = cart->seed;
        if (!contains(&recorder->carts, cart->seed)) {
            path_recorder_event(recorder, &(path_event){.action = PATH_CART,
                                                        .place = on_map(cart->position),
                                                        .dropped = recorder->latest.seconds > 0});
        }
    }
    recorder->carts = present;
}

static void keep_latest_camera(path_recorder *recorder, double period_s) {
    path *flight = &recorder->flight;
    int count = flight->key_count;
    if (count == 0 || recorder->latest.seconds - flight->keys[count - 1].seconds > period_s) {
        recorder->full |= !path_add_key(flight, &recorder->latest, NULL);
    }
}

bool path_recorder_frame(path_recorder *recorder, double seconds, const path_camera *camera,
                         const sim_state *state) {
    if (recorder->flight.key_count == 0) {
        recorder->origin_s = seconds;
    }
    recorder->full |= seconds - recorder->origin_s > PATH_SECONDS_MAX;
    if (recorder->full) {
        return false;
    }
    recorder->latest.seconds =
        hr_maxf((float)(seconds - recorder->origin_s), recorder->latest.seconds);
    recorder->latest.camera = *camera;
    recorder->latest.camera.fov_degrees =
        hr_clampf(camera->fov_degrees, path_fov_range.minimum, path_fov_range.maximum);
    keep_latest_camera(recorder, key_period_s);
    record_new_shells(recorder, state);
    record_new_carts(recorder, state);
    return !recorder->full;
}

// An event in the last frame needs one more to be seen in.
static float duration_of(const path_recorder *recorder) {
    const path *flight = &recorder->flight;
    float shown =
        flight->events ? flight->events[flight->event_count - 1].seconds + SIM_STEP_SECONDS : 0;
    return hr_clampf(shown, recorder->latest.seconds, PATH_SECONDS_MAX);
}

bool path_recorder_finish(path_recorder *recorder, hr_error *error) {
    bool written = false;
    if (recorder->flight.key_count == 0) {
        hr_error_set(error, HR_ERROR_USAGE, "%s: no frame was recorded", recorder->output.path);
        hr_output_discard(&recorder->output);
    } else {
        keep_latest_camera(recorder, 0);
        recorder->flight.seconds = duration_of(recorder);
        path_write(&recorder->flight, recorder->output.file);
        written = hr_output_commit(&recorder->output, error);
    }
    path_free(&recorder->flight);
    free(recorder);
    return written;
}
