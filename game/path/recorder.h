// Records a flight in the sandbox as a path file. One thread at a time.
//
//     path_recorder *recorder = path_recorder_start("flight.path", &error);
//     each frame:             path_recorder_frame(recorder, seconds, &camera, state);
//     spawn, explode, clear:  path_recorder_event(recorder, &event);
//     at the end:             path_recorder_finish(recorder, &error);
#pragma once

#include "game/path/path.h"

typedef struct path_recorder path_recorder;

// Fails at once if `file` cannot be written.
path_recorder *path_recorder_start(const char *file, hr_error *error);

// `seconds` is the battle's time, from any origin; while it stands still nothing is kept. Shells
// and carts that are new in `state` are recorded too. False once the path is at one of its limits:
// finish it then.
bool path_recorder_frame(path_recorder *recorder, double seconds, const path_camera *camera,
                         const sim_state *state);

// Records a PATH_SPAWN, PATH_EXPLODE or PATH_CLEAR at the time of the latest frame.
void path_recorder_event(path_recorder *recorder, const path_event *event);

// Writes the file and frees the recorder, also on failure.
bool path_recorder_finish(path_recorder *recorder, hr_error *error);
