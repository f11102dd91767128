// Large, soft cards: shaded on a coarse grid, then enlarged and blended at full resolution.
#include "engine/render/internal/layers.h"

enum {
    MAX_GRID_ROWS = HR_TILE_HEIGHT / 2 + 1,
    MAX_POINTS = (HR_TILE_WIDTH / 2 + 1) * MAX_GRID_ROWS + 3 * HR_LANES,
};

// Samples at pixels (left + i * step, top + j * step) of the tile, row by row; then the same rows
// with a value for every pixel from `left` on.
typedef struct grid {
    int step, left, top, columns, rows;
    int32_t points[2][MAX_POINTS]; // red and green, then blue and alpha
    _Alignas(hr_i) int32_t wide[MAX_GRID_ROWS][2][HR_TILE_WIDTH];
} grid;

static void shade_grid(hr_tile *tile, const hr_state *state, const hr_card_record *record,
                       grid *samples) {
    const hr_card_record card = *record;
    hr_pixels *pixels = hr_card_batch(tile, state, record);
    int points = samples->columns * samples->rows;
    float per_column = 1 / (float)samples->columns, step = (float)samples->step;
    for (int first = 0; first < points; first += HR_BATCH * HR_LANES) {
        hr_i covered[HR_BATCH];
        int count = pixels->count = hr_mini(HR_BATCH, hr_divide_up(points - first, HR_LANES));
        for (int i = 0; i < count; i++) {
            hr_f index = hr_to_float(hr_lane_index() + (first + i * HR_LANES));
            hr_f row = hr_floor((index + 0.5f) * per_column);
            hr_v2 place = {(index - row * (float)samples->columns) * step + (float)samples->left,
                           row * step + (float)samples->top};
            hr_choose_loose_block(pixels, i, i, place);
            covered[i] = hr_set_card_group(tile, i, &card, place);
        }
        state->shader->pixel(pixels);
        for (int i = 0, at = first; i < count; i++, at += HR_LANES) {
            hr_store_int(&samples->points[0][at], pixels->internal.layer[i].red_green & covered[i]);
            hr_store_int(&samples->points[1][at],
                         pixels->internal.layer[i].blue_alpha & covered[i]);
        }
    }
}

// In both halves: how far `place` lies past a multiple of `step`, in 32768ths of that.
HR_INLINE hr_i share_past(hr_i place, int step) {
    return (place & (step - 1)) * (32768 / step * 0x10001);
}

HR_INLINE void widen_rows(grid *samples, int step) {
    int width = (samples->columns - 1) * step, columns = samples->columns, rows = samples->rows;
    for (int x = 0; x < width; x += HR_LANES) {
        hr_i past = hr_lane_index() + x % step;
        hr_i left = (hr_i)((hr_u)past / (uint32_t)step), share = share_past(past, step);
        for (int row = 0; row < rows; row++) {
            HR_UNROLL
            for (int half = 0; half < 2; half++) {
                hr_i points = hr_load_int(&samples->points[half][row * columns + x / step]);
                hr_store_int(&samples->wide[row][half][x],
                             hr_mix16(hr_permute_int(points, left),
                                      hr_permute_int(points, left + 1), share));
            }
        }
    }
}

// The widened values for a block whose first row has the grid's row at `first` above it.
HR_INLINE hr_i rows_of_block(const int32_t *first, int step) {
    const void *rows[HR_QUADS];
    HR_UNROLL
    for (size_t quad = 0; quad < HR_QUADS; quad++) {
        rows[quad] = first + quad / step * 2 * HR_TILE_WIDTH;
    }
    return step >= HR_QUADS ? hr_splat_quad(first) : hr_load_quads(rows);
}

// Without `fades`, all that is opaque lies well behind the card.
HR_INLINE void enlarge(hr_tile *tile, const hr_card_record *card, const grid *samples,
                       const int32_t *cells, int count, int step, bool fades) {
    float per_distance = hr_fade_per_distance(card->limit), distance = card->distance;
    size_t left = samples->left, top = samples->top;
    for (int i = 0; i < count; i++) {
        size_t cell = (uint32_t)cells[i], x = cell % HR_CELL_COLUMNS * HR_CELL - left;
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            size_t y = cell / HR_CELL_COLUMNS * HR_CELL - top + part * HR_QUADS;
            size_t block = cell * HR_CELL_BLOCKS + part;
            const int32_t(*above)[HR_TILE_WIDTH] = samples->wide[y / step],
                  (*below)[HR_TILE_WIDTH] = above + 2;
            hr_i share = share_past(hr_square_y((int)part), step);
            if (step > HR_CELL) {
                share += (int32_t)(y & HR_CELL) * (32768 / step * 0x10001);
            }
            hr_packed colour = hr_mix_packed(
                (hr_packed){rows_of_block(above[0] + x, step), rows_of_block(above[1] + x, step)},
                (hr_packed){rows_of_block(below[0] + x, step), rows_of_block(below[1] + x, step)},
                share);
            hr_i weight = hr_clearness(&tile->layer[block]);
            if (fades) {
                weight = hr_mul16(weight, hr_fade(tile->distance[block] - distance, per_distance));
            }
            hr_blend_under(&tile->layer[block], colour, weight);
        }
    }
}

HR_INLINE void enlarge_by(hr_tile *tile, const hr_card_record *card, grid *samples,
                          const int32_t *cells, int count, int step) {
    widen_rows(samples, step);
    if (tile->nearest < card->distance + card->limit) {
        enlarge(tile, card, samples, cells, count, step, true);
    } else {
        enlarge(tile, card, samples, cells, count, step, false);
    }
}

// Takes the cells under thick smoke off the list, and returns the span of the rest.
HR_INLINE hr_span keep_clear_cells(const hr_tile *tile, int32_t *cells, int *count) {
    uint32_t columns = 0, rows = 0;
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        uint32_t cell = cells[i];
        const hr_packed *layer = &tile->layer[(size_t)cell * HR_CELL_BLOCKS];
        hr_i thinnest = layer->blue_alpha;
        HR_UNROLL
        for (int part = 1; part < HR_CELL_BLOCKS; part++) {
            thinnest = hr_min_int(thinnest, layer[part].blue_alpha);
        }
        uint32_t clear = hr_weight_shows(thinnest ^ HR_BLEND_ALPHA_ONE << 16);
        cells[kept] = (int32_t)cell;
        kept += (int)clear;
        columns |= clear << cell % HR_CELL_COLUMNS;
        rows |= clear << cell / HR_CELL_COLUMNS;
    }
    *count = kept;
    return kept ? (hr_span){__builtin_ctz(columns), 31 - __builtin_clz(columns),
                            __builtin_ctz(rows), 31 - __builtin_clz(rows)}
                : (hr_span){0};
}

void HR_KERNEL(hr_tile_blend_coarse)(hr_tile *tile, const hr_state *state,
                                     const hr_card_record *card, int step) {
    int32_t cells[HR_CARD_CELLS];
    int count = hr_card_cells(tile, card, card->depth, cells);
    hr_span span = keep_clear_cells(tile, cells, &count);
    if (!count) {
        return;
    }
    grid samples;
    int shift = __builtin_ctz(step);
    samples.step = step;
    samples.left = span.left * HR_CELL & -step;
    samples.top = span.top * HR_CELL & -step;
    samples.columns = ((span.right * HR_CELL + HR_CELL - 1 - samples.left) >> shift) + 2;
    samples.rows = ((span.bottom * HR_CELL + HR_CELL - 1 - samples.top) >> shift) + 2;
    shade_grid(tile, state, card, &samples);
    if (step == 2) {
        enlarge_by(tile, card, &samples, cells, count, 2);
    } else if (step == 4) {
        enlarge_by(tile, card, &samples, cells, count, 4);
    } else {
        enlarge_by(tile, card, &samples, cells, count, 8);
    }
    tile->worker->counts.pixels_blended += (int64_t)count * HR_CELL * HR_CELL;
}
