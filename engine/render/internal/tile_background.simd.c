// A smooth background: shaded at 16 points across every second row, and enlarged.
#include "engine/render/internal/tile.h"

enum { ROW_POINTS = 16, ROW_GROUPS = ROW_POINTS / HR_LANES, GRID_ROWS = HR_TILE_HEIGHT / 2 + 1 };

#define SPACING ((HR_TILE_WIDTH - 1.0f) / (ROW_POINTS - 1))

// Rows `first` to `last` of the grid, into the tile's loose blocks.
static void shade_grid(hr_tile *tile, int first, int last) {
    const hr_state *state = &tile->frame->states[0];
    hr_pixels *pixels = hr_tile_batch(tile, state);
    hr_tile_space_samples(tile, SPACING, 2);
    for (int group = first * ROW_GROUPS, end = (last + 1) * ROW_GROUPS; group < end;) {
        pixels->count = hr_mini(HR_BATCH, end - group);
        for (int i = 0; i < pixels->count; i++, group++) {
            int row = group / ROW_GROUPS;
            hr_choose_loose_block(
                pixels, i, group,
                (hr_v2){hr_to_float(hr_lane_index() + group % ROW_GROUPS * HR_LANES),
                        hr_splat((float)row)});
            pixels->blocks.depth[HR_TILE_BLOCKS + group] = hr_splat(0);
        }
        state->shader->pixel(pixels);
    }
    hr_tile_space_samples(tile, 1, 1);
    tile->worker->counts.pixels_shaded += (int64_t)(last - first + 1) * ROW_POINTS;
}

// Gives those rows a value for each pixel.
HR_INLINE void widen(const float *grid, int first, int last, float wide[GRID_ROWS][HR_TILE_WIDTH]) {
    for (int x = 0; x < HR_TILE_WIDTH; x += HR_LANES) {
        hr_f place = hr_to_float(hr_lane_index() + x) * (1 / SPACING);
        hr_i left = hr_min_int(hr_truncate(place), hr_splat_int(ROW_POINTS - 2));
        hr_f share = place - hr_to_float(left);
        int start = left[0];
        left -= start;
        for (int row = first; row <= last; row++) {
            hr_f points = hr_load(&grid[row * ROW_POINTS + start]);
            hr_store(&wide[row][x],
                     hr_mix(hr_permute(points, left), hr_permute(points, left + 1), share));
        }
    }
}

// A block's quads from the grid's rows at or above their own, or with `round_up` at or below.
HR_INLINE hr_f rows_of_block(const float *top, int part, int round_up) {
    const void *rows[HR_QUADS];
    HR_UNROLL
    for (int quad = 0; quad < HR_QUADS; quad++) {
        rows[quad] = top + (ptrdiff_t)((part * HR_QUADS + quad + round_up) / 2) * HR_TILE_WIDTH;
    }
    return (hr_f)hr_load_quads(rows);
}

HR_FUSED void HR_KERNEL(hr_tile_shade_coarse_background)(hr_tile *tile, int first, int last) {
    enum { ROWS_IN_CELL = HR_CELL / 2 };
    shade_grid(tile, first * ROWS_IN_CELL, (last + 1) * ROWS_IN_CELL);
    for (int channel = 0; channel < 3; channel++) {
        _Alignas(hr_f) float wide[GRID_ROWS][HR_TILE_WIDTH];
        widen((const float *)&tile->pixels.blocks.colour[channel][HR_TILE_BLOCKS],
              first * ROWS_IN_CELL, (last + 1) * ROWS_IN_CELL, wide);
        hr_f *block =
            &tile->pixels.blocks.colour[channel][first * HR_CELL_COLUMNS * HR_CELL_BLOCKS];
        for (int row = first; row <= last; row++) {
            for (int x = 0; x < HR_TILE_WIDTH; x += HR_CELL) {
                const float *top = &wide[row * ROWS_IN_CELL][x];
                HR_UNROLL
                for (int part = 0; part < HR_CELL_BLOCKS; part++) {
                    *block++ = 0.5f * (rows_of_block(top, part, 0) + rows_of_block(top, part, 1));
                }
            }
        }
    }
}
