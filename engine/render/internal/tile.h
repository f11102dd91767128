// A tile's memory, and the steps that draw it.
//
// A tile is 16 rows of 16 cells, and a cell is 4 by 4 pixels, row by row. A block is the pixels of
// one vector: a whole cell with 16 lanes, half of one with 8, and one of its rows with 4. A quad of
// lanes is therefore always one row of a cell. Small triangles waste far fewer lanes on such
// squares than they would on rows, and every width takes the same decisions about the same cells.
#pragma once

#include "engine/base/scalar.h"
#include "engine/render/internal/screen.h"

enum {
    HR_CELL = 4,
    HR_CELL_BLOCKS = HR_CELL / HR_QUADS,
    HR_CELL_COLUMNS = HR_TILE_WIDTH / HR_CELL,
    HR_CELL_ROWS = HR_TILE_HEIGHT / HR_CELL,
    HR_TILE_CELLS = HR_CELL_COLUMNS * HR_CELL_ROWS,
    HR_TILE_PIXELS = HR_TILE_WIDTH * HR_TILE_HEIGHT,
    HR_MAX_CANDIDATES = 2 * HR_TILE_PIXELS,
    HR_MAX_QUADS = HR_MAX_SLOTS / 4,
    HR_NOT_IN_TARGET = INT16_MAX << 16, // the identity of cells past the target's edge
};

typedef float hr_f4 __attribute__((vector_size(16), may_alias));

// Four slots over w, at pixel (x, y) of the tile: at_origin + per_x * x + per_y * y.
typedef struct hr_gradient {
    hr_f4 at_origin, per_x, per_y;
} hr_gradient;

typedef struct hr_tile {
    hr_pixels pixels; // the batch that a shader is given, with the blocks that it names
    // state << 16 | candidate. Without varyings the candidate is 0, so that all of a terrain's
    // triangles are one surface to the shading step.
    hr_i identity[HR_MOST_BLOCKS];
    hr_f distance[HR_TILE_BLOCKS];   // from depth; filled for decals and blending
    hr_packed layer[HR_TILE_BLOCKS]; // all that is blended, over transparent black

    // No depth in a cell is less than this. Four rows and columns may be read from any cell on.
    float farthest[HR_TILE_CELLS + 4 * HR_CELL_COLUMNS];
    int least_nearness; // an entry whose nearness is no more than this is hidden all over the tile

    const hr_frame *frame;
    hr_worker *worker;
    int index;
    int left, top, width, height; // in pixels, within the target
    bool has_decals, has_layer;
    float nearest; // the least of `distance`

    // The states that may hold pixels. `first_shown` is 0 for all others, and for these the first
    // of their candidates that holds a pixel, or HR_MAX_CANDIDATES; `next_shown` goes on from
    // there.
    int state_count;
    uint16_t states[HR_RENDER_MAX_STATES + 1];
    uint16_t first_shown[HR_RENDER_MAX_STATES + 1], next_shown[HR_MAX_CANDIDATES];

    // The triangles and cards of the opaque and cutout passes, from 1 on.
    int candidate_count;
    hr_entry candidates[HR_MAX_CANDIDATES];
    hr_gradient gradients[(HR_MAX_CANDIDATES + 1) * HR_MAX_QUADS]; // of one state at a time
} hr_tile;

// The steps, in order.
void HR_KERNEL(hr_tile_find_visible)(hr_tile *tile); // depth and identity
void HR_KERNEL(hr_tile_draw_layers)(hr_tile *tile);  // decals and blending
void HR_KERNEL(hr_tile_shade)(hr_tile *tile);        // colour
void HR_KERNEL(hr_tile_resolve)(hr_tile *tile);      // to the target

// Takes the place of all but the first, for an hr_depth_target.
void HR_KERNEL(hr_tile_store_depth)(const hr_tile *tile);

// Fills rows `first` to `last` of the cells, whatever will be shaded over them.
void HR_KERNEL(hr_tile_shade_coarse_background)(hr_tile *tile, int first, int last);

typedef struct hr_bin {
    const hr_entry *entries;
    int count;
} hr_bin;

// What a slice has for the tile.
HR_INLINE hr_bin hr_tile_bin(const hr_tile *tile, int slice) {
    const hr_slice *from = &tile->frame->slices[slice];
    if (!from->starts) {
        return (hr_bin){0};
    }
    uint32_t start = from->starts[tile->index];
    return (hr_bin){from->entries + start, (int)(from->starts[tile->index + 1] - start)};
}

HR_INLINE void hr_tile_note_state(hr_tile *tile, int state) {
    tile->states[tile->state_count] = (uint16_t)state;
    tile->state_count += !tile->first_shown[state];
    tile->first_shown[state] = HR_MAX_CANDIDATES;
}

// Each lane's place in a square of 4 by 4, for the square's block `part`.
HR_INLINE hr_i hr_square_x(void) {
    return hr_lane_index() & 3;
}

HR_INLINE hr_i hr_square_y(int part) {
    return (hr_lane_index() >> 2) + part * HR_QUADS;
}

// Each lane's pixel in the tile.
HR_INLINE hr_v2 hr_place_of(const hr_tile *tile, size_t cell, size_t part) {
    return (hr_v2){tile->pixels.blocks.x[cell % HR_CELL_COLUMNS],
                   tile->pixels.blocks.y[cell / HR_CELL_COLUMNS * HR_CELL_BLOCKS + part]};
}

HR_INLINE hr_v2 hr_block_place(const hr_tile *tile, size_t block) {
    return hr_place_of(tile, block / HR_CELL_BLOCKS, block % HR_CELL_BLOCKS);
}

// Makes a batch's place (x, y) stand for pixel (x * across, y * down) of the tile.
HR_INLINE void hr_tile_space_samples(hr_tile *tile, float across, float down) {
    const hr_camera *camera = tile->pixels.camera;
    __auto_type batch = &tile->pixels.internal;
    vec2s step = {{2 / (float)tile->frame->width, -2 / (float)tile->frame->height}};
    vec2s origin = {
        {((float)tile->left + 0.5f) * step.x - 1, ((float)tile->top + 0.5f) * step.y + 1}};
    origin = (vec2s){{origin.x + camera->jitter.x, origin.y + camera->jitter.y}};
    batch->screen_origin = origin;
    batch->screen_step = (vec2s){{step.x * across, step.y * down}};
    for (int i = 0; i < 3; i++) {
        float right = camera->right.raw[i] * camera->tangent_x,
              up = camera->up.raw[i] * camera->tangent_y;
        batch->ray_origin.raw[i] = camera->forward.raw[i] + right * origin.x + up * origin.y;
        batch->ray_per_x.raw[i] = right * batch->screen_step.x;
        batch->ray_per_y.raw[i] = up * batch->screen_step.y;
    }
}

// Readies the tile's batch for a state's pixel shader.
HR_INLINE hr_pixels *hr_tile_batch(hr_tile *tile, const hr_state *state) {
    tile->pixels.uniforms = state->uniforms;
    tile->pixels.internal.material = state->material;
    tile->pixels.internal.lod_slot = state->lod_slot;
    tile->pixels.count = 0;
    return &tile->pixels;
}

// Gives the batch these blocks. HR_BATCH of them are read.
HR_INLINE void hr_choose_blocks(hr_pixels *pixels, const int32_t *blocks, int count) {
    enum { ROW_BLOCKS = HR_CELL_COLUMNS * HR_CELL_BLOCKS, BYTES = sizeof(hr_f) };
    pixels->count = count;
    HR_UNROLL
    for (int i = 0; i < HR_BATCH; i += HR_LANES) {
        hr_u block = (hr_u)hr_load_int(blocks + i);
        hr_u column = block % ROW_BLOCKS / HR_CELL_BLOCKS;
        hr_u row = block / ROW_BLOCKS * HR_CELL_BLOCKS + block % HR_CELL_BLOCKS;
        hr_i in_place = (hr_i)(block - HR_TILE_BLOCKS), bytes = (hr_i)(block * BYTES);
        hr_store_int(&pixels->internal.block[i], bytes);
        hr_store_int(&pixels->internal.column[i],
                     hr_select_int(in_place, (hr_i)(column * BYTES), bytes));
        hr_store_int(&pixels->internal.row[i], hr_select_int(in_place, (hr_i)(row * BYTES), bytes));
    }
}

// Makes group `i` of the batch a loose block, counted from the first, with pixels at `place`.
HR_INLINE void hr_choose_loose_block(hr_pixels *pixels, int i, int loose, hr_v2 place) {
    int block = HR_TILE_BLOCKS + loose;
    pixels->blocks.x[block] = place.x;
    pixels->blocks.y[block] = place.y;
    pixels->internal.block[i] = pixels->internal.column[i] = pixels->internal.row[i] =
        block * (int)sizeof(hr_f);
}

// In every quad, lane i gets the least of all lanes of vectors[i], or with `most` the greatest.
// Depths are never negative, so they can be compared as integers too.
HR_INLINE hr_i hr_extremes_of_four(const hr_i vectors[4], bool most) {
#define HR_EXTREME(a, b) (most ? hr_max_int(a, b) : hr_min_int(a, b))
    hr_i first = HR_EXTREME(hr_interleave_low32(vectors[0], vectors[1]),
                            hr_interleave_high32(vectors[0], vectors[1]));
    hr_i second = HR_EXTREME(hr_interleave_low32(vectors[2], vectors[3]),
                             hr_interleave_high32(vectors[2], vectors[3]));
    hr_i all = HR_EXTREME(hr_interleave_low64(first, second), hr_interleave_high64(first, second));
    HR_FOLD(all, HR_EXTREME, 4)
    return all;
#undef HR_EXTREME
}
