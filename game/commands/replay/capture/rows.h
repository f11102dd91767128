// The rows of a capture, of all its swap chains, whichever kind of file they come from.
#pragma once

#include "game/commands/replay/capture/formats.h"

#include <stdint.h>

// How one swap chain fills one column of times. A fault matters only if both are chosen.
typedef struct column_tally {
    bool has_point, has_comma; // as a decimal mark
    int fault_line;            // of the first cell that cannot be used; or 0
    char fault[160];
} column_tally;

// One window of one process.
typedef struct swap_chain {
    char application[CAPTURE_NAME_SIZE], process_id[32], address[32];
    column_tally columns[TIME_COLUMNS];
    double gpu_sum;
    hr_size display_size; // in the last row; 0 if the file does not say
    hr_size largest_size; // at which Headroom's controller said that it could go no higher

    // Counts of rows.
    int rendered; // not labelled as generated
    int synchronised;
    int gpu_bound;
    int in_microseconds; // going by the frame rate
} swap_chain;

// Times are in the file's units at first, and NaN where there is none.
typedef struct capture_row {
    double clock;
    float gpu, interval;
    uint16_t width, height; // that were drawn; 0 if the file does not say
    uint8_t swap_chain;
    uint8_t multiplier; // rows for each rendered frame; 0 if the file does not say
    bool generated;     // by its label
    bool ends_frame;    // for generated.c
} capture_row;

typedef struct capture_rows {
    const char *name;  // of the file
    const char *place; // what a `line` counts, for messages: "line" or "frame"
    capture_columns columns;
    capture_row *at;
    int count, capacity;
    swap_chain chains[CAPTURE_SWAP_CHAINS_MAX];
    int chain_count;
    int cut_line; // the last line, if it was cut short and is left out; or 0
} capture_rows;

// Adds a row from its cells, which are "" where it has none.
bool rows_add(capture_rows *rows, const char *const cells[COLUMN_ROLES], int line, hr_error *error);

// The row's time in one of the first TIME_COLUMNS.
static inline double row_time(const capture_row *row, column_role role) {
    return (double[]){row->gpu, row->interval, row->clock}[role];
}
