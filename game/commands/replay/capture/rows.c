#include "game/commands/replay/capture/rows.h"

#include "engine/base/text.h"
#include "game/support/text/csv_reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double time_most = 1e12;       // a quarter of an hour in nanoseconds
static const double gpu_bound_percent = 95; // drivers report 97-99 for a GPU that never waits

_Static_assert(CAPTURE_SWAP_CHAINS_MAX <= UINT8_MAX + 1, "a row holds the index in a byte");

// Whether `cell` was cut to `kept`, which has `size` bytes.
static bool same_text(const char *kept, size_t size, const char *cell) {
    return strncmp(kept, cell, size - 1) == 0 || hr_same_name(kept, cell);
}

// Its index, or -1 if there is no space for another.
static int find_chain(capture_rows *rows, const char *const cells[COLUMN_ROLES]) {
    int last = rows->count > 0 ? rows->at[rows->count - 1].swap_chain : 0;
    for (int step = 0; step < rows->chain_count; step++) {
        int index = (last + step) % rows->chain_count;
        const swap_chain *chain = &rows->chains[index];
        if (same_text(chain->address, sizeof chain->address, cells[COLUMN_SWAP_CHAIN]) &&
            same_text(chain->process_id, sizeof chain->process_id, cells[COLUMN_PROCESS_ID]) &&
            same_text(chain->application, sizeof chain->application, cells[COLUMN_APPLICATION])) {
            return index;
        }
    }
    if (rows->chain_count == CAPTURE_SWAP_CHAINS_MAX) {
        return -1;
    }
    swap_chain *chain = &rows->chains[rows->chain_count];
    snprintf(chain->application, sizeof chain->application, "%s", cells[COLUMN_APPLICATION]);
    snprintf(chain->process_id, sizeof chain->process_id, "%s", cells[COLUMN_PROCESS_ID]);
    snprintf(chain->address, sizeof chain->address, "%s", cells[COLUMN_SWAP_CHAIN]);
    return rows->chain_count++;
}

static double note_fault(column_tally *column, int line, const char *cell, const char *cause) {
    if (column->fault_line == 0) {
        column->fault_line = line;
        snprintf(column->fault, sizeof column->fault, "'%.40s' %s", cell, cause);
    }
    return NAN;
}

static double read_time(swap_chain *chain, column_role role, const char *cell, int line) {
    column_tally *column = &chain->columns[role];
    double value = 0;
    csv_number_form form = *cell ? csv_number(cell, &value) : CSV_MISSING;
    if (form == CSV_MISSING) {
        return NAN;
    }
    if (form == CSV_INVALID) {
        return note_fault(column, line, cell, "is not a number");
    }
    if (role == COLUMN_CLOCK ? fabs(value) > 1e9 * time_most : value > time_most) {
        return note_fault(column, line, cell, "is too large");
    }
    if (role != COLUMN_CLOCK && value < 0) {
        return note_fault(column, line, cell, "is a negative time");
    }
    column->has_point |= form == CSV_DECIMAL_POINT;
    column->has_comma |= form == CSV_DECIMAL_COMMA;
    if (column->has_point && column->has_comma) {
        return note_fault(column, line, cell,
                          "has another decimal mark than the rows above; use one throughout");
    }
    return value;
}

// For the columns that only inform: 0 unless the cell is a number from 0 to `most`.
static double number_up_to(const char *cell, double most) {
    double value;
    return *cell && csv_number(cell, &value) >= CSV_WHOLE && value >= 0 && value <= most ? value
                                                                                         : 0;
}

// A spreadsheet may show 1080 as 1,080 or 1.080.
static int read_pixels(const char *cell) {
    double value = number_up_to(cell, UINT16_MAX);
    return (int)lround(value < 10 ? 1000 * value : value);
}

// Frame generators put their own name in FrameType.
static bool names_a_generator(const char *type) {
    double unused;
    return *type && !hr_same_name(type, "Application") && !hr_same_name(type, "Unknown") &&
           csv_number(type, &unused) != CSV_MISSING;
}

static capture_row read_row(swap_chain *chain, const char *const cells[COLUMN_ROLES], int line) {
    hr_size size = {read_pixels(cells[COLUMN_SCENE_WIDTH]),
                    read_pixels(cells[COLUMN_SCENE_HEIGHT])};
    capture_row row = {
        .clock = read_time(chain, COLUMN_CLOCK, cells[COLUMN_CLOCK], line),
        .gpu = (float)read_time(chain, COLUMN_GPU, cells[COLUMN_GPU], line),
        .interval = (float)read_time(chain, COLUMN_INTERVAL, cells[COLUMN_INTERVAL], line),
        .width = (uint16_t)size.width,
        .height = (uint16_t)size.height,
        .multiplier = (uint8_t)number_up_to(cells[COLUMN_MULTIPLIER], CAPTURE_MULTIPLIER_MAX),
        .generated = names_a_generator(cells[COLUMN_FRAME_TYPE]),
    };
    chain->display_size = (hr_size){read_pixels(cells[COLUMN_DISPLAY_WIDTH]),
                                    read_pixels(cells[COLUMN_DISPLAY_HEIGHT])};
    if (strcmp(cells[COLUMN_REASON], "largest") == 0) {
        chain->largest_size = size;
    }
    chain->gpu_sum += isnan(row.gpu) ? 0 : row.gpu;
    chain->rendered += !row.generated;
    chain->synchronised += number_up_to(cells[COLUMN_SYNC_INTERVAL], INFINITY) > 0;
    chain->gpu_bound += number_up_to(cells[COLUMN_GPU_LOAD], 100) >= gpu_bound_percent;
    // A rate times an interval is a second: 1,000 in milliseconds, a million in microseconds.
    double second = number_up_to(cells[COLUMN_FRAME_RATE], INFINITY) * row.interval;
    chain->in_microseconds += second > 1e5 && second < 1e7;
    return row;
}

bool rows_add(capture_rows *rows, const char *const cells[COLUMN_ROLES], int line,
              hr_error *error) {
    int chain = find_chain(rows, cells);
    if (chain < 0 || rows->count == CAPTURE_FRAMES_MAX) {
        return hr_fail(error, HR_ERROR_LIMIT, "%s: %s %d: more than the limit of %d %s", rows->name,
                       rows->place, line, chain < 0 ? CAPTURE_SWAP_CHAINS_MAX : CAPTURE_FRAMES_MAX,
                       chain < 0 ? "processes or swap chains" : "frames");
    }
    if (rows->count == rows->capacity) {
        int capacity = rows->capacity * 2 + 1024;
        capture_row *grown = realloc(rows->at, capacity * sizeof *grown);
        if (!grown) {
            return hr_fail_memory(error);
        }
        rows->at = grown;
        rows->capacity = capacity;
    }
    rows->at[rows->count] = read_row(&rows->chains[chain], cells, line);
    rows->at[rows->count++].swap_chain = (uint8_t)chain;
    return true;
}
