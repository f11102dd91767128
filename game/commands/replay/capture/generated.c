// A frame's last row is told by the best evidence that the file has:
//
//   labels       FrameType. A generated picture comes before the rendered one that it leads up to.
//   multiplier   FrameView's column, or the user's option. Any run of that many rows holds one
//                rendered frame, so it does not matter where the count starts.
//   bursts       Otherwise. A generator presents its pictures together, and the rows go 13.8, 0.2,
//                13.8, 0.2 ms; or it spaces them, and the GPU times go so.
#include "game/commands/replay/capture/generated.h"

#include "engine/base/scalar.h"
#include "engine/base/sort.h"

#include <math.h>

enum {
    BLOCK_ROWS = 64, // are judged together, as generation is often off in menus and cut scenes
    BURSTS_LEAST = 3,
    ROWS_A_FRAME_MOST = 8, // generators reach 6
};

// In FrameView captures of DLSS and FSR the later rows of a burst take 0.1 to 0.4 ms, and one of
// three has been seen at 2.5 ms of 19. Tiny rows reveal generation; then the short ones are joined.
static const float tiny_ms = 1, tiny_share = 0.1f, tiny_rows_least = 0.3f;
static const float short_ms = 4, short_share = 0.2f;

static bool mark_labelled(capture_rows *rows) {
    bool any = false;
    for (capture_row *row = rows->at; row < rows->at + rows->count; row++) {
        row->ends_frame = !row->generated;
        any |= row->generated;
    }
    return any;
}

static bool mark_multiples(capture_rows *rows, int multiplier) {
    bool any = multiplier > 0;
    int count = 0;
    for (capture_row *row = rows->at; row < rows->at + rows->count; row++) {
        row->ends_frame = ++count >= (multiplier > 0 ? multiplier : row->multiplier);
        count = row->ends_frame ? 0 : count;
        any |= !row->ends_frame;
    }
    return any;
}

// If the block's times come in bursts, the time below which a row continues one; otherwise 0.
static float burst_limit_ms(const capture_row *block, int count, column_role role) {
    float sorted[2 * BLOCK_ROWS];
    bool any_tiny = false;
    for (int i = 0; i < count; i++) {
        double ms = row_time(&block[i], role);
        sorted[i] = ms > 0 ? (float)ms : 0;
        any_tiny |= ms < tiny_ms;
    }
    if (!any_tiny) {
        return 0; // which spares most captures the sorting
    }
    hr_sort_floats(sorted, count);
    float frame_ms = sorted[count - 1 - count / ROWS_A_FRAME_MOST];
    double tiny_limit_ms = fminf(tiny_ms, tiny_share * frame_ms);
    int tiny = 0, bursts = 0;
    for (int i = 1; i < count; i++) {
        bool is_tiny = row_time(&block[i], role) < tiny_limit_ms;
        tiny += is_tiny;
        bursts += is_tiny && row_time(&block[i - 1], role) >= tiny_limit_ms;
    }
    bool generated = (float)tiny >= tiny_rows_least * (float)count &&
                     bursts >= hr_maxi(BURSTS_LEAST, count / ROWS_A_FRAME_MOST);
    return generated ? fminf(short_ms, short_share * frame_ms) : 0;
}

// A short row belongs to the frame of a long one just before it.
static void continue_bursts(capture_rows *rows, int start, int end, column_role role,
                            float limit_ms) {
    int last_long = start - 1;
    for (int i = start; i < end; i++) {
        if (!(row_time(&rows->at[i], role) < limit_ms)) {
            last_long = i;
        } else if (i - last_long < ROWS_A_FRAME_MOST) {
            rows->at[i - 1].ends_frame = false;
        }
    }
}

// Expects every row to be marked as a frame's last.
static bool mark_bursts(capture_rows *rows, column_role role) {
    bool any = false;
    float last_limit_ms = 0;
    for (int start = 0, count; start < rows->count; start += count) {
        int left = rows->count - start;
        count = left < 2 * BLOCK_ROWS ? left : BLOCK_ROWS;
        float limit_ms = burst_limit_ms(rows->at + start, count, role);
        // Generation may start in the block before this one, or end in the one after the last.
        int first = limit_ms > 0 && last_limit_ms == 0 ? start - BLOCK_ROWS : start;
        float used_ms = limit_ms > 0 ? limit_ms : last_limit_ms;
        continue_bursts(rows, hr_maxi(first, 1), start + count, role, used_ms);
        any |= limit_ms > 0;
        last_limit_ms = limit_ms;
    }
    return any;
}

// NaN only if both are.
static float plus(float a, float b) {
    return isnan(a) || isnan(b) ? fmaxf(a, b) : a + b;
}

// Under labels the GPU's work stands whole in one of a frame's rows, though not always the rendered
// one, and the others hold the generator's. Without labels the two cannot be told apart.
static capture_row join(const capture_row *first, int count, bool labelled) {
    capture_row frame = *first;
    for (const capture_row *row = first + 1; row < first + count; row++) {
        // A driver's picture may be logged as a second row of the same present.
        bool repeats = labelled && row->clock == row[-1].clock && row->interval == row[-1].interval;
        frame.interval = repeats ? frame.interval : plus(frame.interval, row->interval);
        frame.gpu = labelled ? fmaxf(frame.gpu, row->gpu) : plus(frame.gpu, row->gpu);
        frame.clock = row->clock;
    }
    return frame;
}

bool generated_join(capture_rows *rows, column_role chosen, int multiplier) {
    bool labelled = multiplier == 0 && mark_labelled(rows);
    bool told = labelled || mark_multiples(rows, multiplier);
    bool inferred = !told && rows->columns.index[COLUMN_SCENE_WIDTH] < 0 && // Headroom makes none
                    (mark_bursts(rows, COLUMN_INTERVAL) || mark_bursts(rows, chosen));

    // The capture may begin and end within a frame. Rows after the last frame's end are left out.
    int frames = 0, first_rows = 0;
    for (int start = 0, end = 1; end <= rows->count; end++) {
        if (!rows->at[end - 1].ends_frame) {
            continue;
        }
        int count = end - start;
        capture_row frame = join(rows->at + start, count, labelled);
        bool first_is_part = frames == 1 && first_rows > 0 && first_rows < count &&
                             3 * row_time(rows->at, chosen) < 2 * row_time(&frame, chosen);
        frames -= first_is_part;
        rows->at[frames++] = frame;
        first_rows = start == 0 ? count : 0;
        start = end;
    }
    rows->count = frames;
    return inferred;
}
