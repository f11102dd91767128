// Which pixels of a tile a triangle or a card covers.
//
// Both are first tried on regions of 4 by 4 cells, a cell to a lane. The cells that may show go on
// a list without a branch, and one loop then takes the cells of many triangles. Loops over each
// triangle's own rows and columns would be mispredicted, which costs more than its pixels do.
#pragma once

#include "engine/render/internal/tile.h"

#include <math.h>

enum {
    HR_REGION = 4, // cells on a side
    HR_TILE_REGIONS = HR_TILE_CELLS / (HR_REGION * HR_REGION),
    HR_QUEUED_REGIONS = 40,
};

// The depth that the cells of one block of a region must beat.
HR_INLINE hr_f hr_region_farthest(const hr_tile *tile, int first_cell, int part) {
    return (hr_f)hr_load_quads_apart(
        &tile->farthest[first_cell + part * HR_QUADS * HR_CELL_COLUMNS],
        sizeof(float[HR_CELL_COLUMNS]));
}

// Triangles.

// The entries of a group. Spare lanes repeat the first.
typedef struct hr_group {
    const hr_entry *entries[HR_LANES];
    int count;
} hr_group;

// Whether a group of one state has room for `entry`.
HR_INLINE bool hr_group_takes(const hr_group *group, const hr_entry *entry) {
    return !group->count || (group->count < HR_LANES && group->entries[0]->state == entry->state);
}

// What the first quads of the corners' records hold, with x and y from the tile's corner.
typedef struct hr_corners {
    const char *records[3][HR_LANES];
    hr_i x[3], y[3];
    hr_f depth[3];
} hr_corners;

HR_INLINE void hr_read_corners(const hr_tile *tile, hr_group *group, hr_corners *corners) {
    HR_UNROLL
    for (int lane = 0; lane < HR_LANES; lane++) {
        const hr_entry *entry = group->entries[lane < group->count ? lane : 0];
        corners->records[0][lane] = entry->record;
        corners->records[1][lane] = entry->record + entry->to_corner[0];
        corners->records[2][lane] = entry->record + entry->to_corner[1];
    }
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        hr_i words[4];
        hr_gather_words_from(corners->records[i], words);
        corners->x[i] = words[0] - tile->left * HR_SUBPIXELS;
        corners->y[i] = words[1] - tile->top * HR_SUBPIXELS;
        corners->depth[i] = (hr_f)words[2];
    }
}

// A group of triangles, set up together. A pixel is covered where no edge function is negative.
// Values are at the first pixel of a triangle's first cell; a `gain` is the most that one grows
// within a cell.
typedef struct hr_triangles {
    hr_i edge[3], edge_per_x[3], edge_per_y[3], edge_gain[3];
    hr_f depth, depth_per_x, depth_per_y, depth_gain, nearest;
    hr_i first_cell, last_column, last_row; // those two count from the first cell
    hr_i in_box;                            // of the first region, as hr_cells_in_box gives it
} hr_triangles;

// The cells of a region up to a column and a row, which may lie past it, as bits.
HR_INLINE hr_i hr_cells_in_box(hr_i last_column, hr_i last_row) {
    static const int32_t columns[HR_REGION] = {0x1111, 0x3333, 0x7777, 0xffff};
    static const int32_t rows[HR_REGION] = {0xf, 0xff, 0xfff, 0xffff};
    const hr_i last = hr_splat_int(HR_REGION - 1);
    return hr_permute_in_quads(hr_splat_quad(columns), hr_min_int(last_column, last)) &
           hr_permute_in_quads(hr_splat_quad(rows), hr_min_int(last_row, last));
}

// Returns the lanes that may cover a pixel. With `through`, no depth will hide them.
int HR_KERNEL(hr_set_up_triangles)(const hr_tile *tile, const hr_corners *corners, bool through,
                                   hr_triangles *triangles);

// A triangle's three edge functions and its depth, over a square of 4 by 4.
typedef struct hr_square {
    hr_i edge[3][HR_CELL_BLOCKS];
    hr_f depth[HR_CELL_BLOCKS];
} hr_square;

// At any pixel they are the sum of a value for its cell and one for its place within that.
typedef struct hr_region {
    hr_square of_cell, within;
    int32_t tag; // the caller's
} hr_region;

// Cells that triangles may cover: region << 16 | the cell's place in that << 8 | the tile's cell.
typedef struct hr_cell_queue {
    hr_region regions[HR_QUEUED_REGIONS + HR_TILE_REGIONS];
    int32_t cells[(HR_QUEUED_REGIONS + HR_TILE_REGIONS + 1) * HR_REGION * HR_REGION];
} hr_cell_queue;

// How full a queue is. It is a value of its own, to stay in registers.
typedef struct hr_queued {
    size_t regions, cells;
} hr_queued;

// Fills a triangle's first region.
HR_INLINE void hr_start_region(hr_region *region, const hr_triangles *from, size_t lane) {
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        const hr_i per_y = hr_splat_lane(&from->edge_per_y[i], lane),
                   start = hr_splat_lane(&from->edge[i], lane);
        hr_i within =
            hr_square_x() * hr_splat_lane(&from->edge_per_x[i], lane) + hr_square_y(0) * per_y;
        HR_UNROLL
        for (int part = 0; part < HR_CELL_BLOCKS; part++, within += per_y * HR_QUADS) {
            region->within.edge[i][part] = within;
            region->of_cell.edge[i][part] = within * HR_CELL + start;
        }
    }
    const float per_x = from->depth_per_x[lane], per_y = from->depth_per_y[lane],
                start = from->depth[lane];
    HR_UNROLL
    for (int part = 0; part < HR_CELL_BLOCKS; part++) {
        hr_f rise = hr_to_float(hr_square_x()) * per_x + hr_to_float(hr_square_y(part)) * per_y;
        region->within.depth[part] = rise;
        region->of_cell.depth[part] = rise * (float)HR_CELL + start;
    }
}

// Fills the region after `before`, in the direction of these slopes.
HR_INLINE void hr_step_region(hr_region *restrict region, const hr_region *restrict before,
                              const hr_i edge_slopes[3], float depth_slope, size_t lane) {
    enum { PIXELS = HR_REGION * HR_CELL };
    HR_UNROLL
    for (int part = 0; part < HR_CELL_BLOCKS; part++) {
        HR_UNROLL
        for (int i = 0; i < 3; i++) {
            region->within.edge[i][part] = before->within.edge[i][part];
            region->of_cell.edge[i][part] =
                before->of_cell.edge[i][part] + hr_splat_lane(&edge_slopes[i], lane) * PIXELS;
        }
        region->within.depth[part] = before->within.depth[part];
        region->of_cell.depth[part] =
            before->of_cell.depth[part] + hr_splat(depth_slope) * (float)PIXELS;
    }
}

// Queues the region that was filled last, and those of its cells `in_box` where the triangle may
// show.
HR_INLINE void hr_queue_region(const hr_tile *tile, const hr_triangles *from, size_t lane,
                               int first_cell, int in_box, int32_t tag, hr_cell_queue *queue,
                               hr_queued *count) {
    hr_region *region = &queue->regions[count->regions];
    int open[HR_CELL_BLOCKS];
    HR_UNROLL
    for (int part = 0; part < HR_CELL_BLOCKS; part++) {
        hr_i outside = {0};
        HR_UNROLL
        for (int i = 0; i < 3; i++) {
            outside |= region->of_cell.edge[i][part] + hr_splat_lane(&from->edge_gain[i], lane);
        }
        hr_f nearest = hr_min(region->of_cell.depth[part] + from->depth_gain[lane],
                              hr_splat(from->nearest[lane]));
        open[part] = hr_bits_greater((hr_f)((hr_i)nearest | (outside & INT32_MIN)),
                                     hr_region_farthest(tile, first_cell, part)) &
                     in_box >> part * HR_LANES;
    }
    const hr_i x = hr_square_x(), name = hr_splat_int((int32_t)count->regions << 16 | first_cell);
    HR_UNROLL
    for (int part = 0; part < HR_CELL_BLOCKS; part++) {
        const hr_i y = hr_square_y(part),
                   places = ((y * HR_REGION + x) << 8) + y * HR_CELL_COLUMNS + x;
        hr_store_int(&queue->cells[count->cells], hr_pack_lanes(places + name, open[part]));
        count->cells += hr_count_lanes(open[part]);
    }
    region->tag = tag;
    count->regions++;
}

// Queues the cells where a triangle may show. There is room while fewer than HR_QUEUED_REGIONS
// wait.
HR_INLINE void hr_queue_triangle(const hr_tile *restrict tile, const hr_triangles *restrict from,
                                 size_t lane, int32_t tag, hr_cell_queue *restrict queue,
                                 hr_queued *count) {
    const int first_cell = from->first_cell[lane], last_column = from->last_column[lane],
              last_row = from->last_row[lane];
    hr_region *row_start = &queue->regions[count->regions];
    hr_start_region(row_start, from, lane);
    hr_queue_region(tile, from, lane, first_cell, from->in_box[lane], tag, queue, count);
    if ((last_column | last_row) < HR_REGION) {
        return;
    }
    for (int top = 0, left = 0;;) {
        // Or else the compiler keeps dozens of vectors for this loop, at every triangle's cost.
        __asm__ volatile("" ::: "memory");
        hr_region *region = &queue->regions[count->regions];
        bool down = left + HR_REGION > last_column;
        left = down ? 0 : left + HR_REGION;
        top += down * HR_REGION;
        if (top > last_row) {
            return;
        }
        hr_step_region(region, down ? row_start : region - 1,
                       down ? from->edge_per_y : from->edge_per_x,
                       (down ? from->depth_per_y : from->depth_per_x)[lane], lane);
        row_start = down ? region : row_start;
        int in_box = (0x1111 * ((2 << hr_mini(last_column - left, 3)) - 1)) &
                     ((16 << 4 * hr_mini(last_row - top, 3)) - 1);
        hr_queue_region(tile, from, lane, first_cell + top * HR_CELL_COLUMNS + left, in_box, tag,
                        queue, count);
    }
}

typedef struct hr_queued_cell {
    const hr_region *region;
    size_t place, cell; // in the region, and in the tile
} hr_queued_cell;

HR_INLINE hr_queued_cell hr_cell_in_queue(const hr_cell_queue *queue, size_t i) {
    uint32_t name = queue->cells[i];
    return (hr_queued_cell){&queue->regions[name >> 16], name >> 8 & 0xff, name & 0xff};
}

// The triangle's depth in one block of the cell; negative where it does not cover the pixel.
HR_INLINE hr_f hr_depth_in(hr_queued_cell at, size_t part) {
    const hr_square *of_cell = &at.region->of_cell, *within = &at.region->within;
    hr_i outside = hr_splat_int(0);
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        outside |= within->edge[i][part] + ((const int32_t *)of_cell->edge[i])[at.place];
    }
    hr_f depth = within->depth[part] + ((const float *)of_cell->depth)[at.place];
    return (hr_f)((hr_i)depth | (outside & INT32_MIN));
}

// Cards.

// The first and last columns and rows of cells that a card's box has in the tile.
typedef struct hr_span {
    int left, right, top, bottom;
} hr_span;

HR_INLINE hr_span hr_card_span(const hr_tile *tile, const hr_card_record *card) {
    return (hr_span){hr_maxi(card->left - tile->left, 0) >> 2,
                     hr_mini(card->right - tile->left, tile->width - 1) >> 2,
                     hr_maxi(card->top - tile->top, 0) >> 2,
                     hr_mini(card->bottom - tile->top, tile->height - 1) >> 2};
}

// s and t at a place in the tile.
HR_INLINE hr_v2 hr_card_at(const hr_tile *tile, const hr_card_record *card, hr_v2 place) {
    hr_f x = place.x + ((float)tile->left + 0.5f - card->x);
    hr_f y = place.y + ((float)tile->top + 0.5f - card->y);
    return (hr_v2){x * card->s_dx + y * card->s_dy, x * card->t_dx + y * card->t_dy};
}

HR_INLINE hr_i hr_card_covers(hr_v2 at) {
    return hr_max(hr_abs(at.x), hr_abs(at.y)) <= 1;
}

HR_INLINE hr_v2 hr_card_uv(const hr_card_record *card, hr_v2 at) {
    return (hr_v2){at.x * card->u_ds + card->u, at.y * card->v_dt + card->v};
}

enum { HR_CARD_CELLS = HR_TILE_CELLS + HR_LANES };

// Lists the cells that the card's picture may reach and where `depth` is before something. Returns
// how many.
HR_INLINE int hr_card_cells(const hr_tile *tile, const hr_card_record *card, float depth,
                            int32_t cells[HR_CARD_CELLS]) {
    const float half = (HR_CELL - 1) / 2.0f; // from a cell's middle to its outermost pixels
    const float blur = 1;                    // pixels by which filtering may widen a picture
    float t_reach = half * (fabsf(card->t_dx) + fabsf(card->t_dy));
    float s_reach = (half + blur) * (fabsf(card->s_dx) + fabsf(card->s_dy)) +
                    t_reach * fabsf(card->share_dt) + card->share;
    hr_span span = hr_card_span(tile, card);
    int32_t *end = cells;
    for (int top = span.top; top <= span.bottom; top += HR_REGION) {
        for (int left = span.left; left <= span.right; left += HR_REGION) {
            HR_UNROLL
            for (int part = 0; part < HR_CELL_BLOCKS; part++) {
                hr_i x = hr_square_x() + left, y = hr_square_y(part) + top;
                hr_v2 at = hr_card_at(
                    tile, card,
                    (hr_v2){hr_to_float(x * HR_CELL) + half, hr_to_float(y * HR_CELL) + half});
                hr_f farthest = hr_region_farthest(tile, top * HR_CELL_COLUMNS + left, part);
                // Each term is negative where it rules the cell out.
                hr_i closed = (span.right - x) | (span.bottom - y) | (hr_i)(depth - farthest) |
                              (hr_i)(at.y * card->share_dt + s_reach - hr_abs(at.x)) |
                              (hr_i)(1 + t_reach - hr_abs(at.y));
                end = hr_append_lanes(end, y * HR_CELL_COLUMNS + x, hr_mask_bits(~closed));
            }
        }
    }
    return (int)(end - cells);
}
