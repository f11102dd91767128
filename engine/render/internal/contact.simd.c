// Contact darkening: creases and corners get less light. It is found from the guide's depths.
//
// Depth is linear across any plane on the screen. So where the mean of two opposite neighbours is
// nearer than the pixel between them, that pixel lies in a hollow, whatever way the surface faces.
// The pairs lie on a spiral, and are the same for all pixels: plain loads, and no noise. Even and
// odd rows take half of the pairs each, and a row is darkened by its own and by those of the last.
#include "engine/base/scalar.h"
#include "engine/render/internal/frame.h"
#include "engine/render/shader_math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAIRS = 10, RUN = 64 }; // RUN pixels are darkened at once

// From the pixel, in heights of the picture. All but the golden angle were chosen by eye.
#define NEAREST (2.0f / 1080)
#define FARTHEST (32.0f / 1080)
#define GOLDEN_ANGLE 2.39996f
#define SPREAD 0.06f       // the radius grows by this share of the distance
#define HALF_FADED 1300.0f // radii from the eye
#define DARKEST 0.5f
#define FLATTEST 0.08f  // the slope of a hollow's sides that does not count yet
#define THIN_SHARE 0.2f // of the darkening is left by a thin draw

typedef struct pair {
    ptrdiff_t offset; // in words
    int columns, rows;
    float per_length; // at a distance of 1
} pair;

static void lay_pairs(const hr_frame *frame, pair pairs[PAIRS]) {
    const hr_camera *camera = &frame->list->view.camera;
    vec2s pixel = {{2 * camera->tangent_x / (float)frame->width,
                    2 * camera->tangent_y / (float)frame->height}};
    for (int i = 0; i < PAIRS; i++) {
        float length =
            2 * camera->tangent_y * NEAREST * powf(FARTHEST / NEAREST, (float)i / (PAIRS - 1));
        int x = (int)lroundf(length * cosf(GOLDEN_ANGLE * (float)i) / pixel.x);
        int y = (int)lroundf(length * sinf(GOLDEN_ANGLE * (float)i) / pixel.y);
        pairs[i] = (pair){(ptrdiff_t)y * frame->guide.pitch + x, abs(x), abs(y),
                          1 / hr_maxf(hypotf((float)x * pixel.x, (float)y * pixel.y), length)};
    }
}

// From 0 to 1. A pair that leaves the picture counts as level; without `at_rim`, none does.
HR_INLINE hr_f hollowness(const hr_frame *frame, const pair pairs[PAIRS], int x, int y,
                          bool at_rim) {
    const hr_view *view = &frame->list->view;
    const uint32_t *words = hr_guide_row(&frame->guide, y) + x;
    hr_i own = hr_load_int(words), column = hr_lane_index() + x;
    if (!hr_any(own > (HR_GUIDE_DISTRUST | HR_GUIDE_THIN))) { // the background
        return hr_splat(0);
    }
    hr_f depth = hr_max((hr_f)own, hr_splat(1e-20f)), half_per_depth = 0.5f / depth;
    hr_f radii = 1 / (depth * (view->contact_radius / view->camera.near) + SPREAD); // the distance
    hr_i room = hr_min_int(column, frame->width - 1 - column);
    int rows = hr_mini(y, frame->height - 2 - y);
    hr_f sum = hr_splat(0);
    HR_UNROLL
    for (int i = 0; i < PAIRS; i += 2) {
        const pair *at = &pairs[i + (y & 1)];
        if (at_rim && (at->rows >= rows || 2 * at->columns >= frame->width)) {
            continue;
        }
        hr_i one = hr_load_int(words + at->offset), other = hr_load_int(words - at->offset);
        hr_f lift = ((hr_f)one + (hr_f)other) * half_per_depth - 1;
        lift = at_rim ? hr_select(room >= at->columns, lift, hr_splat(0)) : lift;
        hr_f weight =
            hr_select(((one | other) & HR_GUIDE_THIN) != 0, hr_splat(THIN_SHARE), hr_splat(1));
        // What stands far before the pixel does not touch it.
        sum += weight *
               hr_max(hr_min(lift * at->per_length - FLATTEST, 1 - lift * radii), hr_splat(0));
    }
    return sum * (2.0f / PAIRS);
}

// Where the eye's way is clear of smoke and haze, 1.
HR_INLINE hr_f clearness(const hr_view *view, hr_i word) {
    hr_f depth = (hr_f)(word & ~(HR_GUIDE_DISTRUST | HR_GUIDE_THIN));
    hr_f close = depth * (HALF_FADED * view->contact_radius / view->camera.near);
    hr_f clear = 1 - hr_to_float(word & HR_GUIDE_DISTRUST) * (1.0f / HR_GUIDE_DISTRUST);
    return clear * clear * (1 - 1 / (1 + close * close));
}

HR_INLINE void darken(uint8_t *restrict levels, const int32_t *restrict kept) {
    for (int i = 0; i < RUN; i++) {
        levels[i] = (uint8_t)(levels[i] * kept[i] >> 8);
    }
}

// `above` has the hollowness of the row before, and gets this one's. The guide's last row is never
// read, so no load passes its end.
HR_INLINE void darken_run(const hr_frame *frame, const pair pairs[PAIRS], int left, int y,
                          bool at_rim, bool shown, float *above) {
    const hr_view *view = &frame->list->view;
    int32_t kept[RUN];
    for (int i = 0, x = left; i < RUN; i += HR_LANES, x += HR_LANES) {
        hr_f own = hollowness(frame, pairs, x, y, at_rim);
        hr_f lost = (own + hr_load(above + x)) * (0.5f * view->contact_darkness) *
                    clearness(view, hr_load_int(hr_guide_row(&frame->guide, y) + x));
        lost = at_rim ? hr_select(hr_lane_index() + x < frame->width, lost, hr_splat(0)) : lost;
        hr_store(above + x, own);
        hr_store_int(&kept[i], hr_truncate(hr_clamp(1 - lost, DARKEST, 1) * 256 + 0.5f));
    }
    for (int channel = 0; shown && channel < 3; channel++) {
        darken(hr_planes_row(&frame->planes, channel, y) + left, kept);
    }
}

HR_INLINE void prefetch_run(const hr_frame *frame, int left, int planes_row, int guide_row) {
    enum { WORDS_IN_LINE = 16 };
    for (int x = left; x < left + RUN; x += WORDS_IN_LINE) {
        __builtin_prefetch(hr_guide_row(&frame->guide, hr_mini(guide_row, frame->height - 1)) + x,
                           0, 2);
    }
    for (int channel = 0; channel < 3; channel++) {
        __builtin_prefetch(hr_planes_row(&frame->planes, channel, planes_row) + left);
    }
}

HR_FUSED void HR_KERNEL(hr_contact_job)(void *context, int index, int worker) {
    const hr_frame *frame = context;
    float *above = frame->workers[worker].scratch;
    memset(above, 0, hr_round_up(frame->width, RUN) * sizeof *above);
    pair pairs[PAIRS];
    lay_pairs(frame, pairs);
    int columns = 0, rows = 0, first = index * HR_BAND_ROWS;
    for (int i = 0; i < PAIRS; i++) {
        columns = hr_maxi(columns, pairs[i].columns);
        rows = hr_maxi(rows, pairs[i].rows);
    }
    int end = frame->width < RUN ? 0 : hr_mini(first + HR_BAND_ROWS, frame->height - 1);
    for (int y = hr_maxi(first - 1, 0); y < end; y++) {
        for (int left = 0; left < frame->width; left += RUN) {
            prefetch_run(frame, left, y + 1, y + rows + 1);
            if (hr_mini(y, frame->height - 2 - y) <= rows ||
                hr_mini(left, frame->width - left - RUN) < columns) {
                darken_run(frame, pairs, left, y, true, y >= first, above);
            } else {
                darken_run(frame, pairs, left, y, false, y >= first, above);
            }
        }
    }
}
