// One row for each frame, as `bench --csv` and `play --csv` write it: PresentMon's version 1
// columns, then our own. docs/benchmarking.md lists them. One thread at a time.
//
//     frame_csv csv;
//     frame_csv_open(&csv, "frames.csv", &error);
//     while ((record = loop_next_record(frames, &cursor))) frame_csv_add(&csv, record, "play", 1);
//     frame_csv_commit(&csv, &error);
#pragma once

#include "engine/base/output.h"
#include "game/loop/record.h"
#include "game/support/report/presentmon.h"

// All zero is closed. Adding to a closed one, or committing it, does nothing.
typedef struct frame_csv {
    hr_output output;
    presentmon_stream stream;
    double path_step_ms; // set it while a path is flown: from one frame number to the next
} frame_csv;

bool frame_csv_open(frame_csv *csv, const char *file, hr_error *error);

// `label` and `run` fill the columns Path and Run. A frame that changed only the UI gets no row.
void frame_csv_add(frame_csv *csv, const loop_record *record, const char *label, int run);

// For a frame that is presented but gets no row, such as one of a warm-up.
void frame_csv_skip(frame_csv *csv, const loop_record *record);

// Puts the file in place and closes it. To leave an old file as it was, discard `output` instead.
bool frame_csv_commit(frame_csv *csv, hr_error *error);
