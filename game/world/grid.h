// A square field of values about the origin, given at the corners of its cells.
#pragma once

#include "engine/base/scalar.h"

typedef struct world_grid {
    float *values; // (cells + 1) rows of (cells + 1), from the north-west corner
    int cells;
    float extent; // metres from the origin to each side
} world_grid;

static inline float world_grid_spacing(const world_grid *grid) {
    return 2 * grid->extent / (float)grid->cells;
}

// The x of a column, or the z of a row.
static inline float world_grid_place(const world_grid *grid, int index) {
    return (float)index * world_grid_spacing(grid) - grid->extent;
}

static inline float *world_grid_row(const world_grid *grid, int row) {
    return grid->values + (size_t)row * (size_t)(grid->cells + 1);
}

// Bilinear. The edge's values go on for ever, and NaN counts as far west or north.
static inline float world_grid_sample(const world_grid *grid, float x, float z) {
    float cells = (float)grid->cells, per_metre = cells / (2 * grid->extent);
    float across = hr_clampf((x + grid->extent) * per_metre, 0, cells);
    float down = hr_clampf((z + grid->extent) * per_metre, 0, cells);
    int column = hr_mini((int)across, grid->cells - 1), row = hr_mini((int)down, grid->cells - 1);
    const float *north = world_grid_row(grid, row) + column, *south = north + grid->cells + 1;
    across -= (float)column;
    return hr_mixf(hr_mixf(north[0], north[1], across), hr_mixf(south[0], south[1], across),
                   down - (float)row);
}
