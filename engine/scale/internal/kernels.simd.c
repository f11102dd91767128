#include "engine/scale/internal/kernels.h"

#include "engine/base/scalar.h"
#include "engine/base/simd_filters.h"

enum {
    // When enlarging, outputs start within HR_LANES bytes, so one window serves several pairs of
    // taps.
    PAIRS_IN_WINDOW = HR_LANES == 8 ? 4 : 5,
    NEXT_PAIR = 0x00020002, // added to picks
    TARGET_AHEAD = 256,     // bytes
    WEIGHT_ONE = 1 << HR_WEIGHT_BITS,
};

// The low (0) or high (1) half of each lane, on the scale of a sum that started at `rounding`.
HR_INLINE hr_i half_as_sum(hr_i pairs, int half, int rounding) {
    return hr_add_dot_pairs(hr_splat_int(rounding), pairs, hr_splat_int(WEIGHT_ONE << 16 * half));
}

// Pulls `sum` towards the range between `a` and `b`.
HR_INLINE hr_i limit_ringing(hr_i sum, hr_i a, hr_i b, int antiring) {
    hr_i limited = hr_min_int(hr_max_int(sum, hr_min_int(a, b)), hr_max_int(a, b));
    return sum + ((limited - sum) >> HR_ANTIRING_BITS) * antiring;
}

// What a kernel is specialised for. With constants here, a group's weights stay in registers.
typedef struct across_shape {
    int pairs, pairs_in_window, antiring;
    bool outer_bytes;
} across_shape;

typedef struct group {
    hr_i picks, nearest, outer_picks, outer_weights;
    hr_i weights[HR_MAX_PAIRS_ACROSS];
} group;

HR_INLINE void load_group(group *to, const hr_across *across, across_shape shape, int index) {
    const hr_i *vectors = (const hr_i *)across->groups + index * hr_group_vectors(shape.pairs);
    to->picks = vectors[HR_GROUP_PICKS];
    to->nearest = vectors[HR_GROUP_NEAR];
    to->outer_picks = vectors[hr_group_vectors(shape.pairs) - 2];
    to->outer_weights = vectors[hr_group_vectors(shape.pairs) - 1];
    HR_UNROLL
    for (int i = 0; i < HR_MAX_PAIRS_ACROSS; i++) {
        to->weights[i] = i < shape.pairs ? vectors[HR_GROUP_WEIGHTS + i] : hr_splat_int(0);
    }
}

// Filters each channel from `offset` on, where the group starts, with HR_WEIGHT_BITS of fraction.
// The three sums advance together, so that none waits for its own last product.
HR_INLINE void filter_across(const group *taps, across_shape shape, const hr_planes *source,
                             int64_t offset, int rounding, hr_i sums[3]) {
    sums[0] = sums[1] = sums[2] = hr_splat_int(rounding);
    HR_UNROLL
    for (int i = 0; i < HR_MAX_PAIRS_ACROSS; i++) {
        int within = i % shape.pairs_in_window;
        HR_UNROLL
        for (int c = 0; c < 3; c++) {
            if (shape.outer_bytes && i == 0) {
                hr_i outer = hr_shuffle_bytes(hr_load_window(source->channel[c] + offset),
                                              taps->outer_picks);
                sums[c] = hr_add_dot_pairs(sums[c], hr_dot_byte_pairs(outer, taps->outer_weights),
                                           hr_splat16(HR_OUTER_STEP));
            } else if (i < shape.pairs - shape.outer_bytes) {
                hr_i window = hr_load_window(source->channel[c] + offset + 2 * (i - within));
                hr_i samples = hr_pick_pairs(window, taps->picks + within * NEXT_PAIR);
                sums[c] = hr_add_dot_pairs(sums[c], samples, taps->weights[i]);
            }
        }
    }
    HR_UNROLL
    for (int c = 0; c < 3; c++) {
        if (shape.antiring) {
            hr_i nearest =
                hr_pick_pairs(hr_load_window(source->channel[c] + offset), taps->nearest);
            sums[c] = limit_ringing(sums[c], half_as_sum(nearest, 0, rounding),
                                    half_as_sum(nearest, 1, rounding), shape.antiring);
        }
    }
}

// The kernels read too many rows at once for the hardware to foresee. So each group fetches its
// place in the rows of the next call, in one channel; a cache line serves at least four groups.
HR_INLINE const uint8_t *upcoming_rows(const hr_planes *source, int index) {
    unsigned turn = (unsigned)index % 3;
    const uint8_t *channel = turn == 0   ? source->channel[0]
                             : turn == 1 ? source->channel[1]
                                         : source->channel[2];
    return channel + (ptrdiff_t)source->height * source->pitch;
}

// Two sums as the halves of one vector, with HR_BETWEEN_BITS of fraction.
HR_INLINE hr_i join_sums(hr_i low, hr_i high) {
    enum { DROPPED_BITS = HR_WEIGHT_BITS - HR_BETWEEN_BITS }; // too small to be worth rounding
    return hr_join_halves(low >> DROPPED_BITS, (hr_i)((hr_u)high << (16 - DROPPED_BITS)));
}

// With 16 lanes a sum starts from its rounding at no cost. With fewer that takes an addition, so
// red and green are rounded afterwards, as the halves of one vector.
enum { EARLY_ROUNDING = HR_LANES == 16 ? WEIGHT_ONE / 2 : 0 };

HR_INLINE hr_i pixels_from_sums(const hr_i sums[3]) {
    if (EARLY_ROUNDING) {
        return hr_pixels_from_levels(sums[0] >> HR_WEIGHT_BITS, sums[1] >> HR_WEIGHT_BITS,
                                     sums[2] >> HR_WEIGHT_BITS);
    }
    hr_i red_green = hr_mul16(join_sums(sums[0], sums[1]), hr_splat16(1 << (15 - HR_BETWEEN_BITS)));
    hr_i blue_alpha =
        hr_join_halves((sums[2] + WEIGHT_ONE / 2) >> HR_WEIGHT_BITS, hr_splat16(UINT8_MAX));
    // Each quad has four pairs of red and green, and then four of blue and alpha.
    return hr_shuffle_bytes(hr_narrow_to8(red_green, blue_alpha),
                            (hr_lane_index() & 3) * 0x02020202 + 0x09080100);
}

// The `count` outputs of group `index`, in every row.
HR_INLINE void group_to_pixels(across_shape shape, const hr_across *across, const hr_planes *source,
                               const hr_image *target, int index, int count) {
    group taps;
    load_group(&taps, across, shape, index);
    int64_t from = across->starts[index];
    const uint8_t *upcoming = upcoming_rows(source, index);
    uint8_t *to = hr_image_pixel(target, index * HR_LANES, 0);
    for (int y = 0; y < source->height; y++, from += source->pitch, to += target->pitch) {
        hr_i sums[3];
        filter_across(&taps, shape, source, from, EARLY_ROUNDING, sums);
        __builtin_prefetch(upcoming + from);
        __builtin_prefetch(to + TARGET_AHEAD, 1);
        hr_store_first(to, pixels_from_sums(sums), count);
    }
}

HR_INLINE void across_to_pixels_as(across_shape shape, hr_across across, hr_planes source,
                                   hr_image target) {
    int whole = across.width / HR_LANES;
    // With 16 lanes a pair takes two instructions, and there is nothing to gain.
    bool ten_taps = HR_LANES < 16 && shape.pairs == HR_OUTER_PAIRS && shape.pairs_in_window > 1;
    for (int index = 0; index < whole; index++) {
        if (ten_taps && across.outer_bytes[index]) {
            across_shape shorter = shape;
            shorter.outer_bytes = true;
            group_to_pixels(shorter, &across, &source, &target, index, HR_LANES);
        } else {
            group_to_pixels(shape, &across, &source, &target, index, HR_LANES);
        }
    }
    if (across.width % HR_LANES) {
        group_to_pixels(shape, &across, &source, &target, whole, across.width % HR_LANES);
    }
}

HR_INLINE void across_to_pair_as(across_shape shape, hr_across across, hr_planes source,
                                 hr_i *pair) {
    int to_odd = source.height > 1 ? source.pitch : 0;
    for (int index = 0; index * HR_LANES < across.width; index++) {
        group taps;
        load_group(&taps, &across, shape, index);
        const uint8_t *upcoming = upcoming_rows(&source, index) + across.starts[index];
        __builtin_prefetch(upcoming);
        __builtin_prefetch(upcoming + to_odd);
        hr_i even[3], odd[3];
        filter_across(&taps, shape, &source, across.starts[index], 0, even);
        filter_across(&taps, shape, &source, across.starts[index] + to_odd, 0, odd);
        HR_UNROLL
        for (int c = 0; c < 3; c++) {
            *pair++ = join_sums(even[c], odd[c]);
        }
    }
}

// Calls `kernel` with a constant shape for each filter that enlarges, and a general one otherwise.
#define SPECIALISE(kernel, across, ...)                                                            \
    switch ((across)->enlarging ? (across)->pairs : 0) {                                           \
        SHAPE(1, kernel, across, __VA_ARGS__)                                                      \
        SHAPE(2, kernel, across, __VA_ARGS__)                                                      \
        SHAPE(3, kernel, across, __VA_ARGS__)                                                      \
        SHAPE(4, kernel, across, __VA_ARGS__)                                                      \
        SHAPE(5, kernel, across, __VA_ARGS__)                                                      \
    default:                                                                                       \
        kernel((across_shape){(across)->pairs, 1, 0, false}, *(across), __VA_ARGS__);              \
    }
#define SHAPE(pairs, kernel, across, ...)                                                          \
    case pairs:                                                                                    \
        if ((across)->antiring) {                                                                  \
            kernel((across_shape){pairs, PAIRS_IN_WINDOW, (across)->antiring, false}, *(across),   \
                   __VA_ARGS__);                                                                   \
        } else {                                                                                   \
            kernel((across_shape){pairs, PAIRS_IN_WINDOW, 0, false}, *(across), __VA_ARGS__);      \
        }                                                                                          \
        break;

static void across_to_pixels(const hr_across *across, const hr_planes *source,
                             const hr_image *target) {
    SPECIALISE(across_to_pixels_as, across, *source, *target);
}

static void across_to_pair(const hr_across *across, const hr_planes *source, uint32_t *pair) {
    SPECIALISE(across_to_pair_as, across, *source, (hr_i *)pair);
}

HR_INLINE void down_to_pixels_as(int pairs, int antiring, const hr_down *down, uint8_t *target,
                                 int width) {
    enum { FRACTION_BITS = HR_WEIGHT_BITS + HR_BETWEEN_BITS, ROUNDING = 1 << (FRACTION_BITS - 1) };
    const hr_i *rows[HR_MAX_PAIRS_DOWN];
    hr_i weights[HR_MAX_PAIRS_DOWN];
    HR_UNROLL
    for (int i = 0; i < HR_MAX_PAIRS_DOWN; i++) {
        rows[i] = (const hr_i *)down->rows[i < pairs ? i : 0];
        weights[i] = hr_splat_int((int32_t)down->weights[i < pairs ? i : 0]);
    }
    int above = down->nearest[0], below = down->nearest[1];
    const hr_i *row_above = (const hr_i *)down->rows[above / 2];
    const hr_i *row_below = (const hr_i *)down->rows[below / 2];

    const uint8_t *upcoming = down->upcoming;

    for (int x = 0, at = 0; x < width; x += HR_LANES) {
        __builtin_prefetch(upcoming + 4 * x, 1);
        hr_i level[3];
        HR_UNROLL
        for (int c = 0; c < 3; c++, at++) {
            hr_i sum = hr_splat_int(ROUNDING);
            HR_UNROLL
            for (int i = 0; i < HR_MAX_PAIRS_DOWN; i++) {
                if (i < pairs) {
                    sum = hr_add_dot_pairs(sum, rows[i][at], weights[i]);
                }
            }
            if (antiring) {
                sum = limit_ringing(sum, half_as_sum(row_above[at], above & 1, ROUNDING),
                                    half_as_sum(row_below[at], below & 1, ROUNDING), antiring);
            }
            level[c] = sum >> FRACTION_BITS;
        }
        hr_store_first(target + 4 * x, hr_pixels_from_levels(level[0], level[1], level[2]),
                       width - x);
    }
}

static void down_to_pixels(const hr_down *down, uint8_t *target, int width) {
    switch (down->antiring ? 0 : down->pairs) {
    case 2:
        down_to_pixels_as(2, 0, down, target, width);
        break;
    case 3:
        down_to_pixels_as(3, 0, down, target, width);
        break;
    case 4:
        down_to_pixels_as(4, 0, down, target, width);
        break;
    default:
        down_to_pixels_as(down->pairs, down->antiring, down, target, width);
    }
}

// The compiler turns these two into vector code when `count` is the constant RUN.
enum { RUN = 4 * HR_LANES };

HR_INLINE void pack_run(uint32_t *restrict pixels, const uint8_t *restrict red,
                        const uint8_t *restrict green, const uint8_t *restrict blue, int count) {
    for (int i = 0; i < count; i++) {
        uint16_t low = (uint16_t)(red[i] | green[i] << 8), high = (uint16_t)(blue[i] | 0xff00);
        pixels[i] = low | (uint32_t)high << 16;
    }
}

HR_INLINE void unpack_run(const uint32_t *restrict pixels, uint8_t *restrict red,
                          uint8_t *restrict green, uint8_t *restrict blue, int count) {
    for (int i = 0; i < count; i++) {
        red[i] = (uint8_t)pixels[i];
        green[i] = (uint8_t)(pixels[i] >> 8);
        blue[i] = (uint8_t)(pixels[i] >> 16);
    }
}

#define CONVERT_ROWS(convert_run, image, planes)                                                   \
    for (int y = 0, width = (image)->width; y < (image)->height; y++) {                            \
        uint32_t *pixels = (uint32_t *)hr_image_row(image, y);                                     \
        uint8_t *red = hr_planes_row(planes, 0, y), *green = hr_planes_row(planes, 1, y);          \
        uint8_t *blue = hr_planes_row(planes, 2, y);                                               \
        int x = 0;                                                                                 \
        for (; x + RUN <= width; x += RUN) {                                                       \
            convert_run(pixels + x, red + x, green + x, blue + x, RUN);                            \
        }                                                                                          \
        convert_run(pixels + x, red + x, green + x, blue + x, width - x);                          \
    }

static void pack(const hr_planes *source, const hr_image *target) {
    CONVERT_ROWS(pack_run, target, source);
}

static void unpack(const hr_image *source, const hr_planes *target) {
    CONVERT_ROWS(unpack_run, source, target);
}

// level * share / 255, rounded to nearest.
HR_INLINE hr_unsigned_halves scale_levels(hr_unsigned_halves level, hr_unsigned_halves share) {
    hr_unsigned_halves product = level * share + 128;
    return (product + (product >> 8)) >> 8;
}

HR_INLINE hr_i blend_pixels(hr_i behind, hr_i front) {
    hr_u clear = ~(hr_u)front >> 24;
    hr_unsigned_halves share = (hr_unsigned_halves)(clear | clear << 16),
                       levels = (hr_unsigned_halves)behind;
    hr_unsigned_halves through =
        scale_levels(levels & 0xff, share) | scale_levels(levels >> 8, share) << 8;
    return hr_add8_saturating((hr_i)through, front);
}

static void blend(uint8_t *target, const uint8_t *overlay, int width) {
    int x = 0;
    for (; x + HR_LANES <= width; x += HR_LANES) {
        hr_store_int(target + 4 * x,
                     blend_pixels(hr_load_int(target + 4 * x), hr_load_int(overlay + 4 * x)));
    }
    if (x < width) {
        hr_i behind = {0}, front = {0};
        memcpy(&behind, target + 4 * x, (size_t)4 * (width - x));
        memcpy(&front, overlay + 4 * x, (size_t)4 * (width - x));
        hr_store_first(target + 4 * x, blend_pixels(behind, front), width - x);
    }
}

const hr_scale_kernels HR_KERNEL(hr_scale_kernels) = {
    .lanes = HR_LANES,
    .across_to_pixels = across_to_pixels,
    .across_to_pair = across_to_pair,
    .down_to_pixels = down_to_pixels,
    .pack = pack,
    .unpack = unpack,
    .blend = blend,
};
