// The alpha test, which cutout cards and triangles share. Both find where their blocks lie in the
// mask, and queue them. Later loops read the mask and claim the pixels: as one long loop, the same
// work takes twice as long, because the processor cannot look far enough ahead in it.
#pragma once

#include "engine/render/internal/visibility.h"

enum {
    // Waiting cells hide nothing yet. With more, loops are longer but hidden shapes are tested.
    HR_CELLS_TO_TEST = 32,
};

typedef struct hr_mask_test {
    hr_i cell[HR_CELL_BLOCKS], x[HR_CELL_BLOCKS], y[HR_CELL_BLOCKS]; // as in hr_spot
    hr_f depth[HR_CELL_BLOCKS]; // not above 0 outside the shape
    const int16_t *alpha;       // the mask's lone channel
    int32_t tile_cell, identity;
    int32_t cutoff; // the least value from hr_filter_channel that shows
} hr_mask_test;

// Cells that wait for their masks. While fewer than HR_CELLS_TO_TEST do, there is room for a
// tile's.
typedef struct hr_mask_tests {
    hr_mask_test tests[HR_CELLS_TO_TEST + HR_TILE_CELLS];
    int count;
} hr_mask_tests;

HR_INLINE int32_t hr_cutoff_of(float alpha) {
    return (int32_t)((hr_clampf(alpha, 0, 1.01f) * 255 - 128) * HR_CHANNEL_LEVEL);
}

// x and y are as in hr_spot, for a level that is `width` wide.
HR_INLINE void hr_set_mask_test(hr_mask_test *test, size_t part, hr_i x, hr_i y, hr_i width) {
    test->cell[part] = hr_cell_at(x, y, width);
    test->x[part] = x;
    test->y[part] = y;
}

// Leaves the queue empty.
void HR_KERNEL(hr_run_mask_tests)(hr_tile *tile, hr_mask_tests *queue);

// Makes room for a shape.
HR_INLINE void hr_ready_mask_tests(hr_tile *tile, hr_mask_tests *queue) {
    if (queue->count >= HR_CELLS_TO_TEST) {
        HR_KERNEL(hr_run_mask_tests)(tile, queue);
    }
}

void HR_KERNEL(hr_queue_cutout_card)(hr_tile *tile, const hr_entry *entry, hr_mask_tests *queue);

// They have one state. The group is left empty.
void HR_KERNEL(hr_queue_cutout_triangles)(hr_tile *tile, hr_group *group, hr_mask_tests *queue);
