// Opaque triangles: which of their pixels are in front.
#include "engine/render/internal/visibility.h"

// Waiting cells hide nothing yet. With more, loops are longer but hidden triangles are drawn.
enum { CELLS_TO_DRAW = 160 };

static void draw_cells(hr_tile *tile, const hr_cell_queue *queue, size_t count) {
    uint64_t stale = 0;
    for (size_t i = 0; i < count; i++) {
        hr_queued_cell at = hr_cell_in_queue(queue, i);
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_claim(tile, at.cell * HR_CELL_BLOCKS + part, hr_depth_in(at, part), at.region->tag);
        }
        stale |= hr_stale_bit(at.cell);
    }
    hr_update_farthest(tile, stale);
}

void HR_KERNEL(hr_tile_draw_opaque)(hr_tile *tile, int first) {
    const hr_entry *next = &tile->candidates[first],
                   *end = &tile->candidates[tile->candidate_count];
    hr_cell_queue queue;
    hr_queued queued = {0};
    while (next < end) {
        hr_group group;
        int count = 0;
        for (; next < end && count < HR_LANES; next++) {
            group.entries[count] = next;
            count += next->nearness > tile->least_nearness;
        }
        if (!count) {
            break;
        }
        group.count = count;
        hr_corners corners;
        hr_triangles triangles;
        hr_read_corners(tile, &group, &corners);
        int lanes = HR_KERNEL(hr_set_up_triangles)(tile, &corners, false, &triangles);
        bool drawn = false;
        for (lanes &= hr_first_lanes(count); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            hr_queue_triangle(tile, &triangles, lane, hr_identity_of(tile, group.entries[lane]),
                              &queue, &queued);
            if ((queued.cells >= CELLS_TO_DRAW) | (queued.regions >= HR_QUEUED_REGIONS)) {
                draw_cells(tile, &queue, queued.cells);
                queued = (hr_queued){0};
                drawn = true;
            }
        }
        if (drawn) {
            hr_update_least_nearness(tile);
        }
    }
    draw_cells(tile, &queue, queued.cells);
    hr_update_least_nearness(tile);
}
