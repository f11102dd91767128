#include "engine/render/internal/coverage.h"

// floor(value / 256). Past +-63 * 2^24 it is cut short: an edge that far away has one sign all over
// the tile, and stepping across that then cannot overflow.
HR_INLINE hr_i in_pixel_steps(hr_wide value) {
    return hr_truncate(hr_clamp(value.high, -63, 63)) * (1 << (32 - HR_SUBPIXEL_BITS)) +
           (value.low >> HR_SUBPIXEL_BITS);
}

HR_INLINE hr_i at_least_zero(hr_i value) {
    return hr_max_int(value, hr_splat_int(0));
}

int HR_KERNEL(hr_set_up_triangles)(const hr_tile *tile, const hr_corners *corners, bool through,
                                   hr_triangles *triangles) {
    hr_boxes box = hr_triangle_boxes(corners->x, corners->y, tile->width, tile->height);
    hr_i first_x = box.left & -HR_CELL, first_y = box.top & -HR_CELL, x[3], y[3];
    hr_i across = box.right - first_x, down = box.bottom - first_y;
    triangles->first_cell = first_y * (HR_CELL_COLUMNS / HR_CELL) + (first_x >> 2);
    triangles->last_column = across >> 2;
    triangles->last_row = down >> 2;
    triangles->in_box = hr_cells_in_box(across >> 2, down >> 2);
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        x[i] = corners->x[i] - (first_x * HR_SUBPIXELS + HR_HALF_PIXEL);
        y[i] = corners->y[i] - (first_y * HR_SUBPIXELS + HR_HALF_PIXEL);
    }

    // Edge i lies opposite corner i, so over the area it is that corner's weight.
    hr_i misses = ~hr_boxes_hold_pixels(box);
    hr_f weight[3];
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        int from = (i + 1) % 3, to = (i + 2) % 3;
        hr_i per_x = y[from] - y[to], per_y = x[to] - x[from];
        // The top-left rule: a centre that lies on an edge is covered only by a left or a top edge.
        hr_i bias = (per_x + ((per_y - 1) >> 31)) >> 31;
        hr_wide exact = hr_cross_wide(x[from], y[from], x[to], y[to], bias);
        weight[i] = hr_narrow(exact) - hr_to_float(bias);
        triangles->edge[i] = in_pixel_steps(exact);
        triangles->edge_per_x[i] = per_x;
        triangles->edge_per_y[i] = per_y;
        triangles->edge_gain[i] = (at_least_zero(per_x) + at_least_zero(per_y)) * (HR_CELL - 1);
        misses |= triangles->edge[i] + at_least_zero(per_x) * across + at_least_zero(per_y) * down;
    }

    const hr_f *depth = corners->depth, zero = hr_splat(0);
    hr_f over_area = 1 / hr_cross(x[1] - x[0], y[1] - y[0], x[2] - x[0], y[2] - y[0]);
    hr_f rise1 = (depth[1] - depth[0]) * over_area, rise2 = (depth[2] - depth[0]) * over_area;
    triangles->depth = depth[0] + weight[1] * rise1 + weight[2] * rise2;
    rise1 *= (float)HR_SUBPIXELS;
    rise2 *= (float)HR_SUBPIXELS;
    hr_f per_x = hr_to_float(y[2] - y[0]) * rise1 + hr_to_float(y[0] - y[1]) * rise2;
    hr_f per_y = hr_to_float(x[0] - x[2]) * rise1 + hr_to_float(x[1] - x[0]) * rise2;
    triangles->depth_per_x = per_x;
    triangles->depth_per_y = per_y;
    triangles->depth_gain =
        (HR_CELL - 1) * hr_max(per_x, zero) + (HR_CELL - 1) * hr_max(per_y, zero);
    triangles->nearest = hr_max(hr_max(depth[0], depth[1]), depth[2]);
    if (through) {
        triangles->depth_gain = triangles->nearest = hr_splat(INFINITY);
    }
    return hr_mask_bits(~misses);
}
