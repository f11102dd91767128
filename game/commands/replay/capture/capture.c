#include "game/commands/replay/capture/capture.h"

#include "engine/base/sort.h"
#include "engine/base/text.h"
#include "game/commands/replay/capture/generated.h"
#include "game/commands/replay/capture/heading.h"
#include "game/commands/replay/capture/process.h"
#include "game/commands/replay/capture/readers.h"
#include "game/commands/replay/capture/timing.h"
#include "game/commands/replay/capture/vsync.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHORT_CAPTURE_FRAMES = 300, STAMPS_LEAST = 20 };

// What the steps from rows to frames share.
typedef struct reading {
    capture *frames;
    capture_rows *rows;
    const capture_choice *choice;
    const swap_chain *chain;
    column_role column; // that gives the frames' cost
    const char *title;  // its name in messages
    int row_count;      // of the swap chain, before generated frames are joined
} reading;

HR_PRINTF(2, 3) static void warn(capture *frames, const char *format, ...) {
    assert(frames->warning_count < CAPTURE_WARNINGS_MAX);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(frames->warnings[frames->warning_count++], sizeof frames->warnings[0], format,
              arguments);
    va_end(arguments);
}

static int count_positive(const capture_rows *rows, column_role role) {
    int count = 0;
    for (int i = 0; i < rows->count; i++) {
        count += row_time(&rows->at[i], role) > 0;
    }
    return count;
}

static bool use_column(reading *work, column_role column, hr_error *error) {
    capture *frames = work->frames;
    const capture_columns *columns = &work->rows->columns;
    work->column = column;
    memcpy(frames->column, columns->name[work->column], sizeof frames->column);
    work->title = frames->column[0] ? frames->column : "the time";
    frames->source = work->column == COLUMN_GPU ? CAPTURE_GPU_TIME : CAPTURE_INTERVAL;
    frames->source = columns->unnamed ? CAPTURE_UNNAMED : frames->source;

    const column_tally *tally = &work->chain->columns[work->column];
    if (tally->fault_line) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: %s %d: %s: %s", frames->name, work->rows->place,
                       tally->fault_line, work->title, tally->fault);
    }
    if (hr_name_contains(work->title, "fps") && !hr_name_contains(work->title, "ms")) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: '%s' holds frame rates; frame times are needed",
                       frames->name, work->title);
    }
    return true;
}

// Leaves a row for each rendered frame, in milliseconds.
static bool make_frames(reading *work, hr_error *error) {
    capture *frames = work->frames;
    capture_rows *rows = work->rows;
    frames->unit_ms = timing_apply_units(rows, work->chain, work->column, work->choice->unit);
    if (work->column == COLUMN_CLOCK) {
        frames->source = timing_make_intervals(rows) ? CAPTURE_STAMPS : CAPTURE_UNNAMED;
        work->column = COLUMN_INTERVAL;
    } else if (frames->source == CAPTURE_UNNAMED && rows->count >= STAMPS_LEAST &&
               timing_counts_up(rows, work->column)) {
        return hr_fail(
            error, HR_ERROR_FORMAT,
            "%s: %s counts up, as time stamps or frame numbers do; head a column of time "
            "stamps with TimeInMs or TimeInSeconds",
            frames->name, work->title);
    }
    work->row_count = rows->count;
    frames->generation_inferred = generated_join(rows, work->column, work->choice->multiplier);
    frames->generated_count = work->row_count - rows->count;
    if (rows->count == 0) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: holds only generated frames", frames->name);
    }
    return timing_check_clock(rows, error);
}

// Some drivers leave the GPU's column empty or zero.
static bool fall_back_on_intervals(reading *work, hr_error *error) {
    int timed = count_positive(work->rows, COLUMN_GPU);
    if (work->column != COLUMN_GPU || work->choice->column ||
        2 * timed >= count_positive(work->rows, COLUMN_INTERVAL)) {
        return true;
    }
    if (timed > 0) {
        warn(work->frames,
             "%s has a time for only %d of %d frames, so the frame interval stands in.",
             work->title, timed, work->rows->count);
    }
    return use_column(work, COLUMN_INTERVAL, error);
}

// Files of version 0.1.1 do not give the display's size. There the controller's largest size, if it
// has the display's shape, tells a small display from a scene that was drawn below full size.
static hr_size full_size(const reading *work) {
    hr_size display = work->chain->display_size;
    if (display.width > 0 && display.height > 0) {
        return display;
    }
    hr_size given = work->choice->size, largest = work->chain->largest_size;
    bool same_shape =
        (long long)largest.width * given.height == (long long)largest.height * given.width;
    return same_shape && largest.width > 0 && largest.width < given.width ? largest : given;
}

// The row's cost over its cost at full size.
static double share_of_cost(const capture_row *row, hr_size full, double fixed_share) {
    if (row->width == 0 || full.width == 0) {
        return 1;
    }
    double pixels =
        (double)row->width / full.width * (row->height > 0 ? (double)row->height / full.height : 1);
    return pixels == 1 ? 1 : fixed_share + (1 - fixed_share) * pixels;
}

static bool take_times(const reading *work, hr_error *error) {
    capture *frames = work->frames;
    const capture_rows *rows = work->rows;
    frames->ms = calloc(rows->count, sizeof *frames->ms);
    float *sorted = calloc(rows->count, sizeof *sorted);
    if (!frames->ms || !sorted) {
        free(sorted);
        return hr_fail_memory(error);
    }
    frames->full_size = full_size(work);
    for (const capture_row *row = rows->at; row < rows->at + rows->count; row++) {
        double share = share_of_cost(row, frames->full_size, work->choice->fixed_share);
        double ms = row_time(row, work->column) / share;
        if (!isnan(ms)) {
            frames->resized_count += share != 1;
            sorted[frames->count] = frames->ms[frames->count] = (float)ms;
            frames->count++;
        }
    }
    frames->missing_count = rows->count - frames->count;
    frames->median_ms = frames->count > 0 ? hr_median_floats(sorted, frames->count) : 0;
    free(sorted);
    return true;
}

static bool check_median(const reading *work, hr_error *error) {
    const capture *frames = work->frames;
    if (frames->median_ms == 0) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: %s is empty or zero in most rows", frames->name,
                       work->title);
    }
    // A desktop program's GPU time may well be that small.
    bool too_small = frames->median_ms < CAPTURE_MEDIAN_LEAST_MS &&
                     frames->source != CAPTURE_GPU_TIME && work->choice->unit == CAPTURE_AUTO;
    if (too_small || frames->median_ms > CAPTURE_MEDIAN_MOST_MS) {
        bool nanoseconds = frames->median_ms > 1000.0 * CAPTURE_MEDIAN_MOST_MS;
        const char *larger =
            nanoseconds ? "nanoseconds, add --unit ns" : "microseconds, add --unit us";
        return hr_fail(error, HR_ERROR_FORMAT,
                       "%s: the median of %s would be %g ms; if it is in %s", frames->name,
                       work->title, frames->median_ms,
                       too_small ? "seconds, add --unit s" : larger);
    }
    return true;
}

static void check_for_vsync(const reading *work) {
    static const char consequence[] = "hides what the frames really cost. Capture with vsync and "
                                      "frame limits off, or with a tool that records GPU time";
    capture *frames = work->frames;
    if (frames->source == CAPTURE_GPU_TIME) {
        return;
    }
    // A GPU that never waits sets the pace itself.
    bool gpu_bound = 2 * work->chain->gpu_bound > work->row_count;
    int rate_hz = gpu_bound ? 0 : vsync_locked_rate_hz(frames->ms, frames->count);
    bool flagged =
        frames->source != CAPTURE_UNNAMED && 2 * work->chain->synchronised > work->row_count;
    frames->vsync_locked = rate_hz != 0 || flagged;
    if (rate_hz != 0) {
        warn(frames, "The times look locked to vsync at %d Hz, which %s.", rate_hz, consequence);
    } else if (flagged) {
        warn(frames, "The frames were presented with vsync, which %s.", consequence);
    }
}

static bool take_frames(capture *frames, capture_rows *rows, const capture_choice *choice,
                        hr_error *error) {
    if (rows->count == 0) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: holds no frames below its heading",
                       frames->name);
    }
    reading work = {frames, rows, choice,
                    .chain = process_choose(rows, choice->process, frames, error)};
    if (!work.chain || !use_column(&work, columns_best(&rows->columns), error) ||
        !make_frames(&work, error) || !fall_back_on_intervals(&work, error) ||
        !take_times(&work, error) || !check_median(&work, error)) {
        return false;
    }
    check_for_vsync(&work);
    if (rows->cut_line) {
        warn(frames, "Line %d, the last, is cut short and was left out.", rows->cut_line);
    }
    if (frames->count < SHORT_CAPTURE_FRAMES) {
        warn(frames, "With fewer than %d frames the scores say little.", SHORT_CAPTURE_FRAMES);
    }
    return true;
}

// Remarks above it make it invalid, which is for the JSON reader to say.
static bool is_json(const char *text) {
    for (text += strspn(text, " \t\n"); is_remark(text); text += strspn(text, " \t\n")) {
        text += strcspn(text, "\n");
    }
    return *text == '{';
}

bool capture_parse(capture *frames, text_file *text, const char *name, const capture_choice *choice,
                   hr_error *error) {
    *frames = (capture){.name = name};
    capture_rows *rows = calloc(1, sizeof *rows);
    if (!rows) {
        text_file_free(text);
        return hr_fail_memory(error);
    }
    rows->name = name;
    bool read = (is_json(text->text) ? read_json_capture : read_csv_capture)(rows, text,
                                                                             choice->column, error);
    text_file_free(text);
    read = read && take_frames(frames, rows, choice, error);
    free(rows->at);
    free(rows);
    if (!read) {
        capture_free(frames);
    }
    return read;
}

bool capture_read(capture *frames, const char *path, const capture_choice *choice,
                  hr_error *error) {
    *frames = (capture){0};
    text_file text;
    return text_file_read(&text, path, CAPTURE_BYTES_MAX, error) &&
           capture_parse(frames, &text, path, choice, error);
}

void capture_free(capture *frames) {
    free(frames->ms);
    *frames = (capture){0};
}
