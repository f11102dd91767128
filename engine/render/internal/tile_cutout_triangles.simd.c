// Cutout triangles: which of their pixels are in front and pass the alpha test.
//
// Most are leaves and the like, small or square to the view. Across one tile their texture
// coordinates are as good as linear and their mip level is one, so a pixel needs no division.
#include "engine/render/internal/cutouts.h"
#include "engine/render/internal/gradients.h"

// One texture coordinate of a group's triangles, as linear, in the fixed point of hr_spot.
typedef struct linear_axis {
    hr_f at_origin, per_x, per_y;
    hr_i low, high, wrap; // it is clamped to the first two, and the third masks it
    hr_i side;            // which is then added
} linear_axis;

typedef struct cutout_group {
    const hr_texture *mask;
    hr_quad_gradients exact; // of 1 / w, u and v; the fourth slot is the footprint
    linear_axis u, v;
    hr_i width; // of each one's level
    int32_t identities[HR_LANES];
} cutout_group;

// Slot k over the first, with its slopes at `middle`, where the first is 1 / w. The level has
// `size` texels this way, and begins `start` rows in.
HR_INLINE linear_axis make_linear(const cutout_group *own, int k, hr_v2 middle, hr_f w, hr_i size,
                                  hr_i start) {
    const hr_quad_gradients *exact = &own->exact;
    hr_f value =
        (exact->at_origin[k] + exact->per_x[k] * middle.x + exact->per_y[k] * middle.y) * w;
    hr_i end = size << HR_TEXEL_BITS;
    hr_f scale = hr_to_float(end);
    linear_axis axis = {.per_x = (exact->per_x[k] - value * exact->per_x[0]) * w * scale,
                        .per_y = (exact->per_y[k] - value * exact->per_y[0]) * w * scale,
                        .high = end,
                        .wrap = hr_splat_int(-1),
                        .side = (start << HR_TEXEL_BITS) + (1 << (HR_TEXEL_BITS - 1))};
    if (!own->mask->clamp) {
        value = hr_fract(value);
        axis.low = hr_splat_int(INT32_MIN);
        axis.high = hr_splat_int(INT32_MAX);
        axis.wrap = end - 1;
    }
    axis.at_origin = value * scale - axis.per_x * middle.x - axis.per_y * middle.y;
    return axis;
}

// Returns the lanes for which the linear form is within an eighth of a pixel. Over a box of size s,
// across which 1 / w changes by the share d, it is off by s d / 4 at most.
static int find_gradients(const hr_tile *tile, const hr_state *state, const hr_corners *corners,
                          const hr_triangles *triangles, cutout_group *own) {
    hr_weights weights = hr_weights_of(corners);
    hr_quad_gradients *exact = &own->exact;
    hr_find_quad_gradients(corners, &weights, 0, exact);
    exact->at_origin[3] = hr_footprint(tile->frame, state->aspect, exact, weights.middle);

    hr_v2 size = {hr_to_float(triangles->last_column + 1) * (float)HR_CELL,
                  hr_to_float(triangles->last_row + 1) * (float)HR_CELL};
    hr_v2 middle = {
        hr_to_float(triangles->first_cell & (HR_CELL_COLUMNS - 1)) * (float)HR_CELL + 0.5f * size.x,
        hr_to_float(triangles->first_cell / HR_CELL_COLUMNS) * (float)HR_CELL + 0.5f * size.y};
    hr_f w = 1 / (exact->at_origin[0] + exact->per_x[0] * middle.x + exact->per_y[0] * middle.y);
    hr_f change = hr_abs((hr_abs(exact->per_x[0]) * size.x + hr_abs(exact->per_y[0]) * size.y) * w);
    const hr_texture *mask = own->mask = state->mask;
    hr_i level = hr_nearest_level(mask, hr_lod_of(exact->at_origin[3], w));
    hr_i height = mask->height >> level;
    own->width = mask->width >> level;
    own->u = make_linear(own, 1, middle, w, own->width, hr_splat_int(0));
    own->v = make_linear(own, 2, middle, w, height, height);
    bool maskable = !(mask->width & (mask->width - 1)) && !(mask->height & (mask->height - 1));
    return mask->clamp || maskable
               ? hr_bits_greater(hr_splat(0.5f), change * hr_max(size.x, size.y))
               : 0;
}

HR_INLINE hr_i linear_at(const linear_axis *axis, int lane, hr_v2 place) {
    hr_f value =
        place.x * axis->per_x[lane] + (place.y * axis->per_y[lane] + axis->at_origin[lane]);
    return (hr_clamp_int(hr_truncate(value), axis->low[lane], axis->high[lane]) &
            axis->wrap[lane]) +
           axis->side[lane];
}

HR_INLINE hr_f exact_at(const hr_quad_gradients *exact, int k, int lane, hr_v2 place) {
    return place.x * exact->per_x[k][lane] +
           (place.y * exact->per_y[k][lane] + exact->at_origin[k][lane]);
}

HR_INLINE void queue_tests(const hr_tile *tile, const cutout_group *own, const hr_cell_queue *cells,
                           size_t count, bool linear, hr_mask_tests *queue) {
    const hr_texture mask = *own->mask;
    hr_mask_test *first = &queue->tests[queue->count], *test = first;
    for (size_t i = 0; i < count; i++) {
        hr_queued_cell at = hr_cell_in_queue(cells, i);
        int in_front = 0;
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_f depth = test->depth[part] = hr_depth_in(at, part);
            in_front |=
                hr_bits_greater(depth, tile->pixels.blocks.depth[at.cell * HR_CELL_BLOCKS + part]);
        }
        test->tile_cell = (int32_t)at.cell;
        test->identity = at.region->tag;
        test += hr_count_any(in_front);
    }
    const hr_mask_test *end = test;
    for (test = first; test < end; test++) {
        int lane = test->identity;
        test->identity = own->identities[lane];
        test->alpha = mask.channels[3];
        test->cutoff = hr_cutoff_of(0.5f);
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_v2 place = hr_place_of(tile, (uint32_t)test->tile_cell, part);
            hr_i width = hr_splat_int(own->width[lane]);
            hr_spot spot = {.x = linear_at(&own->u, lane, place),
                            .y = linear_at(&own->v, lane, place)};
            if (!linear) {
                hr_f w = 1 / exact_at(&own->exact, 0, lane, place);
                hr_v2 uv = {exact_at(&own->exact, 1, lane, place) * w,
                            exact_at(&own->exact, 2, lane, place) * w};
                hr_i level =
                    hr_nearest_level(&mask, hr_lod_of(hr_splat(own->exact.at_origin[3][lane]), w));
                hr_locate(&spot, &mask, uv, level);
                width = mask.width >> level;
            }
            hr_set_mask_test(test, part, spot.x, spot.y, width);
        }
    }
    queue->count += (int)(end - first);
}

HR_INLINE void queue_lanes(hr_tile *tile, const hr_triangles *triangles, const cutout_group *own,
                           int lanes, bool linear, hr_mask_tests *queue) {
    hr_cell_queue cells;
    hr_queued queued = {0};
    while (lanes) {
        int lane = __builtin_ctz(lanes);
        lanes &= lanes - 1;
        hr_queue_triangle(tile, triangles, lane, lane, &cells, &queued);
        if (!lanes || queued.cells + queue->count >= HR_CELLS_TO_TEST ||
            queued.regions >= HR_QUEUED_REGIONS) {
            queue_tests(tile, own, &cells, queued.cells, linear, queue);
            hr_ready_mask_tests(tile, queue);
            queued = (hr_queued){0};
        }
    }
}

void HR_KERNEL(hr_queue_cutout_triangles)(hr_tile *tile, hr_group *group, hr_mask_tests *queue) {
    const hr_state *state = &tile->frame->states[group->entries[0]->state];
    hr_corners corners;
    hr_triangles triangles;
    cutout_group own;
    for (int lane = 0; lane < group->count; lane++) {
        own.identities[lane] = hr_identity_of(tile, group->entries[lane]);
    }
    hr_read_corners(tile, group, &corners);
    int lanes = HR_KERNEL(hr_set_up_triangles)(tile, &corners, false, &triangles) &
                hr_first_lanes(group->count);
    group->count = 0;
    if (lanes) {
        int linear = find_gradients(tile, state, &corners, &triangles, &own);
        hr_ready_mask_tests(tile, queue);
        queue_lanes(tile, &triangles, &own, lanes & linear, true, queue);
        queue_lanes(tile, &triangles, &own, lanes & ~linear, false, queue);
    }
}
