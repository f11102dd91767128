// The last step of a tile that goes to an hr_depth_target.
#include "engine/render/internal/tile.h"

// Two neighbouring cells, narrowed to 16 bits, have 8 pixels of one row in each quad.
void HR_KERNEL(hr_tile_store_depth)(const hr_tile *tile) {
    const hr_draw_list *list = tile->frame->list;
    const hr_depth_target target = list->depth_target;
    const float per_depth = HR_DEPTH_LEVELS * list->view.camera.parallel_at / target.span;
    for (int top = 0; top < HR_TILE_HEIGHT; top += HR_QUADS) {
        uint16_t *row = target.levels + (ptrdiff_t)(tile->top + top) * target.size + tile->left;
        const hr_f *depth =
            &tile->pixels.blocks.depth[top / HR_CELL * HR_CELL_COLUMNS * HR_CELL_BLOCKS +
                                       top % HR_CELL / HR_QUADS];
        for (int x = 0; x < HR_TILE_WIDTH; x += 2 * HR_CELL) {
            hr_i level[2];
            HR_UNROLL
            for (int i = 0; i < 2; i++, depth += HR_CELL_BLOCKS) {
                level[i] = hr_truncate(hr_clamp(
                    (*depth - 0.5f) * per_depth + 0.5f * HR_DEPTH_LEVELS, 0, HR_DEPTH_LEVELS - 1));
            }
            hr_i levels = hr_narrow_to16(level[0], level[1]);
            HR_UNROLL
            for (int quad = 0; quad < HR_QUADS; quad++) {
                hr_store_quad(row + (ptrdiff_t)quad * target.size + x, levels, quad);
            }
        }
    }
}
