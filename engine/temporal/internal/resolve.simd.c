// Mixes a frame's samples into the history, a row of cells at a time. A vector holds whole texels,
// each in two lanes: red and green, and then blue and the fourth channel.
#include "engine/base/scalar.h"
#include "engine/base/simd_filters.h"
#include "engine/temporal/internal/state.h"

enum {
    TEXELS = HR_LANES / 2, // in a vector
    LEVEL_BITS = 6,
    WEIGHT_ONE = 1024,
    MOST_WEIGHT = 16 * WEIGHT_ONE, // leaves room for the filter's overshoot
    RING_ROWS = 4,
    RUN_CELLS = 8, // are moved, and then resolved: two short loops overlap better than one long
    CELL_VECTORS = HR_CELL_WIDTH / TEXELS,
    MOVED_ROWS = HR_CELL_HEIGHT + HR_HISTORY_TAPS - 1,
};

#define ROUGH_BELOW 0.3f // of the history is kept: then its blur does not add up
#define SOFTNESS 0.8f    // the B-spline's share at half the width and the full height
#define FULL_DISTRUST (0.65f * HR_GUIDE_DISTRUST) // from here on no history is kept
#define LEAST_WEIGHT (0.2f * WEIGHT_ONE) // of a frame, however far its samples are from an output

// A row of outputs: first at the scene's width, and then at the display's.
typedef struct sampled_row {
    hr_texel *colour; // interpolated down the screen
    hr_texel *range;  // of the 3 by 3 samples about each, as widen_row has them
    hr_texel *result;
    float closeness;
} sampled_row;

HR_INLINE void prefetch_planes(const hr_planes *planes, int x, int y) {
    enum { CACHE_LINE = 64 };
    for (int c = 0; x % CACHE_LINE == 0 && c < 3; c++) {
        hr_prefetch_far(hr_planes_row(planes, c, y) + x);
    }
}

// Each half gets a level in its high byte and 255 less that in its low one, so that one maximum of
// bytes finds both ends of a range. The fourth channel is the distrust.
static void widen_row(const hr_temporal *temporal, int y, hr_texel *to) {
    const hr_planes *samples = &temporal->samples;
    const uint8_t *red = hr_planes_row(samples, 0, y), *green = hr_planes_row(samples, 1, y);
    const uint8_t *blue = hr_planes_row(samples, 2, y);
    const uint32_t *guide = hr_guide_row(&temporal->guide, y);
    int width = samples->width;
    for (int x = 0; x < width; x += HR_LANES) {
        hr_prefetch_far(hr_guide_row(&temporal->guide, y + HR_CELL_HEIGHT) + x);
        prefetch_planes(samples, x, y + HR_CELL_HEIGHT);
        hr_i first = hr_load_bytes(red + x) | hr_load_bytes(green + x) << 16;
        hr_i second = hr_load_bytes(blue + x) | (hr_i)((hr_u)hr_load_int(guide + x) << 16);
        hr_store_zipped(to + x, hr_order_bytes(first, 0x02020000) ^ 0x00ff00ff,
                        hr_order_bytes(second, 0x02020000) ^ 0x00ff00ff);
    }
    for (int i = 1; i <= 2; i++) {
        to[-i] = to[0];
        to[width - 1 + i] = to[width - 1];
    }
}

// The cubic B-spline's weight for a sample that is `away`, 0 to 1, from the output.
static float spline(float away) {
    return (4 + away * away * (3 * away - 6)) / 6;
}

// How far the weights down the screen lean from linear towards a B-spline. Where rows are denser
// than columns, that calms the jitter at little cost in PSNR.
static float softness_of(const hr_temporal *temporal) {
    float down = (float)temporal->samples.height / (float)temporal->size.height;
    float across = (float)temporal->samples.width / (float)temporal->size.width;
    return SOFTNESS * hr_clampf(2 * (down - across), 0, 1);
}

// `ring` has the four rows about the output's, widened.
static void sample_row(const hr_phase *phase, hr_texel *const ring[4], int width, float softness,
                       const sampled_row *to) {
    float t = phase->fraction, u = 1 - t, total = 0;
    const float splined[4] = {u * u * u / 6, spline(t), spline(u), t * t * t / 6};
    const float linear[4] = {0, u, t, 0};
    hr_i weights[4];
    for (int i = 0, given = 0; i < 4; i++) { // in 64ths that sum to one, for the high bytes
        total += hr_mixf(linear[i], splined[i], softness);
        int due = (int)(total * (1 << LEVEL_BITS) + 0.5f);
        weights[i] = hr_splat16((due - given) * 256);
        given = due;
    }
    const hr_texel *rows[4] = {ring[0], ring[1], ring[2], ring[3]}, *outer = ring[t > 0.5f ? 3 : 0];
    hr_texel *colour = to->colour, *range = to->range;
    for (int x = -TEXELS; x < width + 2; x += TEXELS) {
        hr_i sum = {0};
        HR_UNROLL
        for (int i = 0; i < 4; i++) {
            sum = hr_add16(sum, hr_dot_byte_pairs(hr_load_int(rows[i] + x), weights[i]));
        }
        hr_store_int(colour + x, sum);
        hr_store_int(range + x, hr_max8(hr_max8(hr_load_int(rows[1] + x), hr_load_int(rows[2] + x)),
                                        hr_load_int(outer + x)));
    }
    // This moves the ranges one texel to the left.
    for (int x = -TEXELS; x < width; x += TEXELS) {
        hr_store_int(range + x, hr_max8(hr_max8(hr_load_int(range + x), hr_load_int(range + x + 1)),
                                        hr_load_int(range + x + 2)));
    }
}

// The history's texels for a cell's rows from column `x` on, `back` from their places.
HR_INLINE void move_history(const hr_temporal *temporal, const hr_texel *const rows[MOVED_ROWS],
                            int x, const int32_t back[2], hr_i moved[HR_CELL_HEIGHT]) {
    const int32_t *across = temporal->history_weights[back[0] & ((1 << HR_PHASE_BITS) - 1)];
    const int32_t *down = temporal->history_weights[back[1] & ((1 << HR_PHASE_BITS) - 1)];
    x += (back[0] >> HR_PHASE_BITS) - HR_TAPS_BEFORE;
    hr_i filtered[MOVED_ROWS];
    HR_UNROLL
    for (int y = 0; y < MOVED_ROWS; y++) {
        filtered[y] = hr_splat_int(0);
        HR_UNROLL
        for (int i = 0; i < HR_HISTORY_TAPS; i++) {
            filtered[y] = hr_add16(filtered[y],
                                   hr_mul16(hr_load_int(rows[y] + x + i), hr_splat_int(across[i])));
        }
        filtered[y] = hr_finished(filtered[y]);
    }
    HR_UNROLL
    for (int y = 0; y < HR_CELL_HEIGHT; y++) {
        moved[y] = hr_splat_int(0);
        HR_UNROLL
        for (int i = 0; i < HR_HISTORY_TAPS; i++) {
            moved[y] = hr_add16(moved[y], hr_mul16(filtered[y + i], hr_splat_int(down[i])));
        }
        moved[y] = hr_finished(moved[y]);
    }
}

// The same for the background, which is smooth, and where little is kept: linearly, at a quarter of
// the cost.
HR_INLINE void move_history_roughly(const hr_texel *const rows[MOVED_ROWS], int x,
                                    const int32_t back[2], hr_i moved[HR_CELL_HEIGHT]) {
    const int fraction = (1 << HR_PHASE_BITS) - 1, to_share = 1 << (15 - HR_PHASE_BITS);
    const hr_i across = hr_splat16((back[0] & fraction) * to_share),
               down = hr_splat16((back[1] & fraction) * to_share);
    x += back[0] >> HR_PHASE_BITS;
    rows += HR_TAPS_BEFORE;
    hr_i above = hr_mix16(hr_load_int(rows[0] + x), hr_load_int(rows[0] + x + 1), across);
    HR_UNROLL
    for (int y = 0; y < HR_CELL_HEIGHT; y++) {
        hr_i below =
            hr_mix16(hr_load_int(rows[y + 1] + x), hr_load_int(rows[y + 1] + x + 1), across);
        moved[y] = hr_mix16(above, below, down);
        above = below;
    }
}

// The frame's own estimate of a vector of outputs. `colour` is the sample before the first.
HR_INLINE hr_i interpolate(const hr_texel *colour, hr_i words, hr_i shares) {
    return hr_mix16(hr_permute_int(hr_load_int(colour), words),
                    hr_permute_int(hr_load_int(colour + 1), words), shares);
}

// Weighs the history against the fresh estimate, whose weight is `closeness`, for two rows at once:
// a lane for each texel, as hr_odd_lanes orders them. Its low half gets the history's share, and
// its high half their sum.
HR_INLINE hr_i weigh(const hr_i history[2], const hr_i range[2], hr_f closeness, float kept) {
    hr_f distrust = hr_to_float((hr_i)((hr_u)hr_odd_lanes(range[0], range[1]) >> 24));
    hr_f weight = hr_to_float(hr_max_int(hr_odd_lanes(history[0], history[1]) >> 16, (hr_i){0}));
    weight *= hr_max(kept - distrust * (kept / FULL_DISTRUST), hr_splat(0));
    hr_f total = weight + closeness;
    return hr_truncate(weight / total * (float)INT16_MAX) |
           hr_truncate(hr_min(total, hr_splat(MOST_WEIGHT))) << 16;
}

// The new texels of the upper (0) or lower (1) of those rows. The history is kept within the range
// of the samples, so what has gone from the scene goes from the picture at once.
HR_INLINE hr_i mix_in(hr_i history, hr_i fresh, hr_i range, hr_i weighed, int lower) {
    const hr_i odd = hr_lane_index() & 1, texel = (hr_lane_index() >> 1 & 1) + 2 * lower;
    hr_i shares = hr_shuffle_bytes(weighed, texel * 0x04040404 + 0x01000100 + odd * 0x02020000);
    hr_i high = (hr_i)((hr_u)range >> (8 - LEVEL_BITS)) & (0x00ff00ff << LEVEL_BITS);
    hr_i low = (~range & 0x00ff00ff) << LEVEL_BITS;
    hr_i colour = hr_mix16(fresh, hr_min16(hr_max16(history, low), high), shares);
    return hr_select_bits(odd * ~UINT16_MAX, shares, colour);
}

// A vector's width of a cell, from column `x` on.
HR_INLINE void resolve_texels(const hr_columns *columns, const sampled_row sampled[HR_CELL_HEIGHT],
                              int x, const hr_i moved[HR_CELL_HEIGHT], float kept,
                              hr_i texels[HR_CELL_HEIGHT]) {
    const int before = columns->before[x], nearest = columns->nearest[x];
    const hr_i before_words = hr_load_int(columns->before_words + x) - 2 * before;
    const hr_i nearest_words = hr_load_int(columns->nearest_words + x) - 2 * nearest;
    const hr_i shares = hr_load_int(columns->shares + x);
    const hr_f across = hr_load(columns->closeness + x);
    HR_UNROLL
    for (int y = 0; y < HR_CELL_HEIGHT; y += 2) {
        const hr_i range[2] = {
            hr_permute_int(hr_load_int(sampled[y].range + nearest - 1), nearest_words),
            hr_permute_int(hr_load_int(sampled[y + 1].range + nearest - 1), nearest_words)};
        hr_f closeness = (hr_f)hr_odd_lanes((hr_i)(across * sampled[y].closeness),
                                            (hr_i)(across * sampled[y + 1].closeness));
        hr_i weighed = weigh(moved + y, range, closeness + LEAST_WEIGHT, kept);
        HR_UNROLL
        for (int i = 0; i < 2; i++) {
            hr_i fresh = interpolate(sampled[y + i].colour + before, before_words, shares);
            texels[y + i] = mix_in(moved[y + i], fresh, range[i], weighed, i);
        }
    }
}

HR_INLINE void move_cell(const hr_temporal *temporal, int row, int column,
                         hr_i moved[CELL_VECTORS][HR_CELL_HEIGHT]) {
    const hr_cells *cells = &temporal->cells;
    const ptrdiff_t pitch = temporal->pitch, at = (ptrdiff_t)row * cells->pitch + column;
    const int32_t back[2] = {cells->back[0][at], cells->back[1][at]};
    const hr_texel *rows[MOVED_ROWS];
    HR_UNROLL
    for (int i = 0; i < MOVED_ROWS; i++) {
        rows[i] = temporal->history[~temporal->frames & 1] +
                  (row * HR_CELL_HEIGHT + (back[1] >> HR_PHASE_BITS) - HR_TAPS_BEFORE + i) * pitch;
    }
    HR_UNROLL
    for (int i = 0; i < HR_CELL_HEIGHT; i++) {
        hr_prefetch_far(rows[MOVED_ROWS - 1] + (i + 1) * pitch + column * HR_CELL_WIDTH);
    }
    bool rough = cells->nearest[at] == 0 || cells->kept[at] < ROUGH_BELOW;
    for (int i = 0, x = column * HR_CELL_WIDTH; i < CELL_VECTORS; i++, x += TEXELS) {
        if (rough) {
            move_history_roughly(rows, x, back, moved[i]);
        } else {
            move_history(temporal, rows, x, back, moved[i]);
        }
    }
}

static void resolve_cells(const hr_temporal *temporal, int row,
                          const sampled_row rows[HR_CELL_HEIGHT]) {
    const sampled_row sampled[HR_CELL_HEIGHT] = {rows[0], rows[1], rows[2], rows[3]};
    const hr_columns columns = temporal->columns;
    const ptrdiff_t pitch = temporal->pitch;
    const float *kept = temporal->cells.kept + (ptrdiff_t)row * temporal->cells.pitch;
    hr_texel *to = temporal->history[temporal->frames & 1] + row * HR_CELL_HEIGHT * pitch;
    for (int first = 0; first < temporal->cells.columns; first += RUN_CELLS) {
        int count = hr_mini(RUN_CELLS, temporal->cells.columns - first);
        hr_i moved[RUN_CELLS * CELL_VECTORS][HR_CELL_HEIGHT];
        for (int i = 0; i < count; i++) {
            move_cell(temporal, row, first + i, &moved[(ptrdiff_t)i * CELL_VECTORS]);
        }
        for (int i = 0, x = first * HR_CELL_WIDTH; i < count * CELL_VECTORS; i++, x += TEXELS) {
            hr_i texels[HR_CELL_HEIGHT];
            resolve_texels(&columns, sampled, x, moved[i], kept[first + i / CELL_VECTORS], texels);
            HR_UNROLL
            for (int y = 0; y < HR_CELL_HEIGHT; y++) {
                hr_store_int(sampled[y].result + x, texels[y]);
                hr_stream(to + y * pitch + x, texels[y]);
            }
        }
    }
}

// Copies a row of the new history to the target, and repeats its ends into the history's margins.
static void finish_row(const hr_temporal *temporal, hr_texel *row, int y) {
    int width = temporal->size.width;
    uint8_t *planes[3];
    for (int c = 0; c < 3; c++) {
        planes[c] = hr_planes_row(&temporal->target, c, y);
    }
    for (int x = 0; x < width; x += HR_LANES) {
        const hr_i to_levels = hr_splat16(1 << (15 - LEVEL_BITS));
        hr_i bytes = hr_narrow_to8(hr_mul16(hr_load_int(row + x), to_levels),
                                   hr_mul16(hr_load_int(row + x + TEXELS), to_levels));
        prefetch_planes(&temporal->target, x, y + HR_CELL_HEIGHT);
        hr_store_channels(planes, x, hr_order_narrowed(bytes));
    }
    hr_texel *history = temporal->history[temporal->frames & 1] + (ptrdiff_t)y * temporal->pitch;
    for (int i = 1; i <= HR_SIDE_MARGIN / 2; i++) {
        history[-i] = row[0];
        history[width - 1 + i] = row[width - 1];
    }
}

void HR_KERNEL(hr_resolve_job)(void *context, int index, int worker) {
    const hr_temporal *temporal = context;
    int height = temporal->size.height, next_widened = -RING_ROWS;
    int end = hr_mini((index + 1) * HR_RESOLVE_BAND, temporal->cells.rows);
    for (int row = index * HR_RESOLVE_BAND; row < end; row++) {
        int top = row * HR_CELL_HEIGHT;
        sampled_row sampled[HR_CELL_HEIGHT];
        for (int y = 0; y < HR_CELL_HEIGHT; y++) {
            const hr_phase *phase = &temporal->rows[hr_mini(top + y, height - 1)];
            hr_texel *ring[RING_ROWS];
            for (int i = 0, from = phase->before - 1; i < RING_ROWS; i++, from++) {
                ring[i] = hr_scratch_row(temporal, worker, from & (RING_ROWS - 1));
                if (from >= next_widened) {
                    widen_row(temporal, hr_clampi(from, 0, temporal->samples.height - 1), ring[i]);
                    next_widened = from + 1;
                }
            }
            sampled[y] = (sampled_row){hr_scratch_row(temporal, worker, RING_ROWS + 3 * y),
                                       hr_scratch_row(temporal, worker, RING_ROWS + 3 * y + 1),
                                       hr_scratch_row(temporal, worker, RING_ROWS + 3 * y + 2),
                                       phase->closeness * WEIGHT_ONE};
            sample_row(phase, ring, temporal->samples.width, softness_of(temporal), &sampled[y]);
        }
        resolve_cells(temporal, row, sampled);
        for (int y = top; y < hr_mini(top + HR_CELL_HEIGHT, height); y++) {
            finish_row(temporal, sampled[y - top].result, y);
        }
    }
    hr_finish_streaming();
}
