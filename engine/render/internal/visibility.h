// How triangles and cards win pixels in the opaque and cutout passes.
#pragma once

#include "engine/render/internal/coverage.h"

// Draws the tile's candidates from `first` on.
void HR_KERNEL(hr_tile_draw_opaque)(hr_tile *tile, int first);

HR_INLINE int32_t hr_identity_of(const hr_tile *tile, const hr_entry *candidate) {
    int number = (int)(candidate - tile->candidates);
    return candidate->state << 16 | (number & -(tile->frame->states[candidate->state].quads > 0));
}

// Takes the pixels of a block where `depth` is nearer.
HR_INLINE void hr_claim(hr_tile *tile, size_t block, hr_f depth, int32_t identity) {
    hr_f before = tile->pixels.blocks.depth[block];
    tile->identity[block] =
        hr_select_int(depth > before, hr_splat_int(identity), tile->identity[block]);
    tile->pixels.blocks.depth[block] = hr_max(depth, before);
}

// A set of cells that were drawn to has one bit for each four.
HR_INLINE uint64_t hr_stale_bit(size_t cell) {
    return (uint64_t)1 << cell / 4;
}

HR_INLINE void hr_update_farthest(hr_tile *tile, uint64_t stale) {
    for (; stale; stale &= stale - 1) {
        size_t first = (size_t)4 * __builtin_ctzll(stale);
        hr_i cells[4];
        HR_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const hr_i *blocks =
                (const hr_i *)&tile->pixels.blocks.depth[(first + i) * HR_CELL_BLOCKS];
            cells[i] = blocks[0];
            HR_UNROLL
            for (int part = 1; part < HR_CELL_BLOCKS; part++) {
                cells[i] = hr_min_int(cells[i], blocks[part]);
            }
        }
        hr_store_quad(&tile->farthest[first], hr_extremes_of_four(cells, false), 0);
    }
}

HR_INLINE void hr_update_least_nearness(hr_tile *tile) {
    hr_i least = hr_splat_int(INT32_MAX);
    HR_UNROLL
    for (int cell = 0; cell < HR_TILE_CELLS; cell += HR_LANES) {
        least = hr_min_int(least, hr_load_int(&tile->farthest[cell]));
    }
    HR_FOLD(least, hr_min_int, 1)
    tile->least_nearness = least[0] >> HR_NEARNESS_SHIFT;
}
