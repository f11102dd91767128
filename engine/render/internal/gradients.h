// Perspective-correct interpolation: each slot over w is linear on the screen.
//
// A textured state's last slot carries the footprint F: w^2 F is the step in texture coordinates
// from one output pixel to the next. F changes slowly, so a triangle has one for each tile.
#pragma once

#include "engine/render/internal/coverage.h"

// The weights of the second and third corners of a group's triangles, over the tile.
typedef struct hr_weights {
    hr_f at_origin[2], per_x[2], per_y[2];
    hr_v2 middle; // the point of the tile that is nearest to the centroid
} hr_weights;

HR_INLINE hr_weights hr_weights_of(const hr_corners *corners) {
    const hr_i *x = corners->x, *y = corners->y;
    hr_i x1 = x[1] - x[0], y1 = y[1] - y[0], x2 = x[2] - x[0], y2 = y[2] - y[0];
    hr_f over_area = 1 / hr_cross(x1, y1, x2, y2), scale = over_area * (float)HR_SUBPIXELS;
    // From the first corner to the centre of the tile's first pixel. The weights there come from
    // exact products, or a long sliver would lose all its digits.
    hr_i to_x = HR_HALF_PIXEL - x[0], to_y = HR_HALF_PIXEL - y[0];
    const float third = 1.0f / (3 * HR_SUBPIXELS);
    return (hr_weights){
        .at_origin = {hr_cross(to_x, to_y, x2, y2) * over_area,
                      hr_cross(x1, y1, to_x, to_y) * over_area},
        .per_x = {hr_to_float(y2) * scale, hr_to_float(-y1) * scale},
        .per_y = {hr_to_float(-x2) * scale, hr_to_float(x1) * scale},
        .middle = {hr_clamp(hr_to_float(x1 + x2 - 3 * to_x) * third, 0, HR_TILE_WIDTH),
                   hr_clamp(hr_to_float(y1 + y2 - 3 * to_y) * third, 0, HR_TILE_HEIGHT)}};
}

// Four slots of a group's triangles, as in hr_gradient.
typedef struct hr_quad_gradients {
    hr_f at_origin[4], per_x[4], per_y[4];
} hr_quad_gradients;

HR_INLINE void hr_find_quad_gradients(const hr_corners *corners, const hr_weights *weights,
                                      int quad, hr_quad_gradients *own) {
    const char *rows[3][HR_LANES];
    HR_UNROLL
    for (int lane = 0; lane < HR_LANES; lane++) {
        size_t pitch = ((const hr_vertex_record *)corners->records[0][lane])->pitch;
        HR_UNROLL
        for (int i = 0; i < 3; i++) {
            rows[i][lane] = corners->records[i][lane] + pitch * (1 + quad);
        }
    }
    hr_f values[3][4];
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        hr_gather_words_from(rows[i], (hr_i *)values[i]);
    }
    HR_UNROLL
    for (int k = 0; k < 4; k++) {
        hr_f rise1 = values[1][k] - values[0][k], rise2 = values[2][k] - values[0][k];
        own->at_origin[k] =
            values[0][k] + rise1 * weights->at_origin[0] + rise2 * weights->at_origin[1];
        own->per_x[k] = rise1 * weights->per_x[0] + rise2 * weights->per_x[1];
        own->per_y[k] = rise1 * weights->per_y[0] + rise2 * weights->per_y[1];
    }
}

// With U = u / w and Q = 1 / w, du/dx = w^2 (U_x Q - U Q_x). This is the longer of the two steps,
// over w^2, at `place`.
HR_INLINE hr_f hr_footprint(const hr_frame *frame, vec2s aspect, const hr_quad_gradients *first,
                            hr_v2 place) {
    hr_f at[3], across = hr_splat(0), down = across;
    HR_UNROLL
    for (int k = 0; k < 3; k++) {
        at[k] = first->at_origin[k] + first->per_x[k] * place.x + first->per_y[k] * place.y;
    }
    HR_UNROLL
    for (int k = 1; k < 3; k++) {
        hr_f x = (first->per_x[k] * at[0] - at[k] * first->per_x[0]) *
                 (frame->scale_x * aspect.raw[k - 1]);
        hr_f y = (first->per_y[k] * at[0] - at[k] * first->per_y[0]) *
                 (frame->scale_y * aspect.raw[k - 1]);
        across += x * x;
        down += y * y;
    }
    return hr_sqrt(hr_max(across, down));
}

// Lane i's triangle gets the state's quads of gradients, as number places[i] of those at `to`.
void HR_KERNEL(hr_triangle_gradients)(const hr_tile *tile, const hr_state *state,
                                      const hr_corners *corners, hr_i places, hr_gradient *to);

// Starts to load what the gradients of an entry need.
HR_INLINE void hr_prefetch_varyings(const hr_entry *entry, const hr_state *state) {
    if (state->is_card) {
        __builtin_prefetch(entry->record + sizeof(hr_card_record) + HR_QUAD_BYTES);
        return;
    }
    size_t pitch = ((const hr_vertex_record *)entry->record)->pitch;
    const char *row = entry->record;
    for (int quad = 0; quad < state->quads; quad++) {
        row += pitch;
        __builtin_prefetch(row);
        __builtin_prefetch(row + entry->to_corner[0]);
        __builtin_prefetch(row + entry->to_corner[1]);
    }
}

// A card lies at one distance, so its slots are kept as they are, and only the first quad varies.
HR_INLINE void hr_card_gradients(const hr_tile *tile, const hr_state *state,
                                 const hr_card_record *card, hr_gradient *gradients) {
    hr_f4 per_x = {0, card->s_dx * card->u_ds, card->t_dx * card->v_dt, 0};
    hr_f4 per_y = {0, card->s_dy * card->u_ds, card->t_dy * card->v_dt, 0};
    hr_f4 centre = {card->distance, card->u, card->v, card->flat[0]};
    gradients[0] = (hr_gradient){centre + per_x * ((float)tile->left + 0.5f - card->x) +
                                     per_y * ((float)tile->top + 0.5f - card->y),
                                 per_x, per_y};
    for (int i = 1; i < state->quads; i++) {
        memcpy(&gradients[i].at_origin, &card->flat[4 * i - 3], sizeof(hr_f4));
    }
}

HR_INLINE hr_f hr_gradient_at(const hr_gradient *quad, int k, hr_v2 place) {
    return place.x * quad->per_x[k] + (place.y * quad->per_y[k] + quad->at_origin[k]);
}

HR_INLINE hr_f hr_lod_of(hr_f footprint, hr_f w) {
    return hr_rough_log2(footprint * w * w);
}

enum { HR_MOST_SHARING = 4 }; // with more groups, their places no longer fit 16 registers

// Fills the slots of `groups` groups from `first` on, as if all their pixels belonged to one
// triangle or card: in all lanes, or in those of `only`. `count` is the state's number of varyings.
// As constants, these unroll the loops.
HR_INLINE void hr_interpolate(int count, bool textured, bool is_card, const hr_gradient *gradients,
                              hr_pixels *pixels, size_t first, int groups, const hr_i *only) {
    hr_v2 place[HR_MOST_SHARING];
    hr_f w[HR_MOST_SHARING];
    HR_UNROLL
    for (int i = 0; i < groups; i++) {
        place[i] = hr_place_in_tile(pixels, (int)first + i);
        w[i] = is_card ? hr_splat(1) : (hr_f)(1 / hr_gradient_at(gradients, 0, place[i]));
    }
    HR_UNROLL
    for (int k = 1; k <= count + 1; k++) {
        if (k > count && !textured) {
            break;
        }
        const hr_gradient *quad = &gradients[k / 4];
        const float at_origin = quad->at_origin[k % 4], per_x = quad->per_x[k % 4],
                    per_y = quad->per_y[k % 4];
        HR_UNROLL
        for (int i = 0; i < groups; i++) {
            hr_f value = hr_splat(at_origin), *slot = &pixels->internal.slot[first + i][k];
            if (k > count && !is_card) {
                value = hr_lod_of(value, w[i]);
            } else if (!is_card || k <= 2) {
                value = (place[i].x * per_x + (place[i].y * per_y + at_origin)) * w[i];
            }
            if (only) {
                hr_store_where(slot, *only, value);
            } else {
                *slot = value;
            }
        }
    }
}

// Calls `function` with a number of varyings, as a constant, and then the other arguments.
#define HR_WITH_VARYINGS(count, function, ...)                                                     \
    switch (count) {                                                                               \
        HR_FOUR_CASES(1, function, __VA_ARGS__)                                                    \
        HR_FOUR_CASES(5, function, __VA_ARGS__)                                                    \
        HR_FOUR_CASES(9, function, __VA_ARGS__)                                                    \
        HR_ONE_CASE(13, function, __VA_ARGS__)                                                     \
        HR_ONE_CASE(HR_MAX_VARYINGS, function, __VA_ARGS__)                                        \
    default:                                                                                       \
        break;                                                                                     \
    }
#define HR_FOUR_CASES(first, ...)                                                                  \
    HR_ONE_CASE(first, __VA_ARGS__)                                                                \
    HR_ONE_CASE((first) + 1, __VA_ARGS__)                                                          \
    HR_ONE_CASE((first) + 2, __VA_ARGS__)                                                          \
    HR_ONE_CASE((first) + 3, __VA_ARGS__)
#define HR_ONE_CASE(count, function, ...)                                                          \
    case count:                                                                                    \
        function(count, __VA_ARGS__);                                                              \
        break;
