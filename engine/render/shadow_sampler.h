// How much of a light reaches a point, from the cascades of engine/render/shadows.h. Any position
// is safe, NaN included, in any kind of shader but those that draw the cascades.
#pragma once

#include "engine/base/scalar.h"
#include "engine/render/shader.h"
#include "engine/render/shadows.h"

#define HR_CASCADE_SEAM 0.88f // from this share of the way to its rim, a cascade fades to the next

// In texels: the filter's reach, by which a surface would otherwise shade itself.
#define HR_SHADOW_LIFT 1.6f

typedef struct hr_shadow {
    hr_f light; // the share that passes: 1 where nothing is `known`
    hr_f known; // 1 within the cascades, falling to 0 at the rim of the last
} hr_shadow;

HR_INLINE hr_v3 hr_along_light(const hr_shadows *shadows, hr_v3 v) {
    return (hr_v3){hr_dot3(v, hr_splat3(shadows->axes[0])), hr_dot3(v, hr_splat3(shadows->axes[1])),
                   hr_dot3(v, hr_splat3(shadows->axes[2]))};
}

HR_INLINE hr_v3 hr_in_cascade(const hr_shadows *shadows, hr_v3 point, hr_i cascade) {
    return (hr_v3){
        (point.x - hr_pick(shadows->middles[0], cascade)) * hr_pick(shadows->scales[0], cascade),
        (point.y - hr_pick(shadows->middles[1], cascade)) * hr_pick(shadows->scales[1], cascade),
        (point.z - hr_pick(shadows->middles[2], cascade)) * hr_pick(shadows->scales[2], cascade)};
}

// From 0 in the middle of a cascade to 1 at its rim.
HR_INLINE hr_f hr_way_out(const hr_shadows *shadows, hr_v3 point, int i) {
    return hr_max(hr_max(hr_abs(point.x - shadows->middles[0][i]) * shadows->scales[0][i],
                         hr_abs(point.y - shadows->middles[1][i]) * shadows->scales[1][i]),
                  hr_abs(point.z - shadows->middles[2][i]) * shadows->scales[2][i]);
}

// The finest cascade that holds each point, or else the last. `out` is the way to its rim, 0 to 1.
HR_INLINE hr_i hr_find_cascade(const hr_shadows *shadows, hr_v3 point, hr_f *out) {
    hr_i cascade = hr_splat_int(shadows->cascade_count - 1);
    *out = hr_splat(1);
    for (int i = shadows->cascade_count - 1; i >= 0; i--) {
        hr_f own = hr_way_out(shadows, point, i);
        cascade = hr_select_int(own < 1, hr_splat_int(i), cascade);
        *out = hr_select(own < 1, own, *out);
    }
    return cascade;
}

// The first of 3 by 3 texels about a point, how far past it the filter begins, and its own level.
typedef struct hr_shadow_spot {
    hr_i texel, level;
    hr_f across, down;
} hr_shadow_spot;

HR_INLINE void hr_locate_shadow(hr_shadow_spot *spot, const hr_shadows *shadows, hr_v3 point,
                                hr_i cascade) {
    const float half = 0.5f * (float)shadows->size, last = (float)shadows->size - 3;
    hr_v3 at = hr_in_cascade(shadows, point, cascade);
    hr_f x = hr_clamp(at.x * half + (half - 1), 0, last);
    hr_f y = hr_clamp(at.y * half + (half - 1), 0, last);
    hr_i column = hr_truncate(x), row = hr_truncate(y);
    hr_f level = hr_clamp((at.z + 1) * (0.5f * HR_DEPTH_LEVELS), 0, HR_DEPTH_LEVELS - 1);
    spot->texel = (cascade * shadows->size + row) * shadows->size + column;
    spot->level = hr_truncate(level);
    spot->across = x - hr_to_float(column);
    spot->down = y - hr_to_float(row);
}

// The share of a square of 2 by 2 texels that hides each point. It touches three rows and columns,
// of which the outer ones count in part. Two columns are compared at once, in 16 bits.
HR_INLINE void hr_filter_shadows(const hr_shadows *shadows, const hr_v3 *points,
                                 const hr_v3 *normals, const hr_i *cascades, int count,
                                 hr_f *hidden) {
    enum { ONE = 256 };
    hr_shadow_spot spots[HR_BATCH];
    for (int i = 0; i < count; i++) {
        hr_v3 normal = normals ? hr_along_light(shadows, normals[i]) : hr_rgb(0, 0, 1);
        hr_f lift = HR_SHADOW_LIFT * hr_pick(shadows->texels, cascades[i]);
        hr_locate_shadow(&spots[i], shadows, hr_add_scaled3(points[i], normal, lift), cascades[i]);
        hr_prefetch_cells(shadows->levels + shadows->size, sizeof *shadows->levels,
                          &spots[i].texel);
    }
    for (int i = 0; i < count; i++) {
        hr_i level = hr_both_low(spots[i].level), past = hr_truncate(spots[i].across * (float)ONE);
        hr_i first_two = (ONE - past) | ONE << 16;
        hr_f rows[3];
        HR_UNROLL
        for (ptrdiff_t row = 0; row < 3; row++) {
            hr_i words[4];
            HR_UNROLL
            for (int k = 0; k < 4; k++) {
                words[k] = hr_gather_quads(shadows->levels + row * shadows->size, &spots[i].texel,
                                           sizeof *shadows->levels, k);
            }
            hr_transpose_quads(words);
            rows[row] =
                hr_to_float(hr_dot_pairs(hr_sub16(level, words[0]) >> 15 & 0x10001, first_two) +
                            hr_dot_pairs(hr_sub16(level, words[1]) >> 15 & 1, past));
        }
        hidden[i] = (hr_mix(rows[0], rows[2], spots[i].down) + rows[1]) * (1.0f / (4 * ONE));
    }
}

// Multiplies `light` by the share that the haze lets through, at points along the light's axes.
HR_INLINE void hr_dim_by_haze(const hr_shadows *shadows, const hr_v3 *points, int count,
                              hr_f *light) {
    hr_texture haze = *shadows->haze;
    haze.clamp = true; // as it is; this tells the compiler
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < count; i++) {
        hr_v3 at = hr_in_cascade(shadows, points[i], hr_splat_int(shadows->cascade_count - 1));
        hr_locate(&spots[i], &haze, (hr_v2){0.5f + 0.5f * at.x, 0.5f + 0.5f * at.y},
                  hr_splat_int(0));
    }
    for (int i = 0; i < count; i++) {
        light[i] *= 1 - hr_unpack_texel(hr_fetch(&haze, &spots[i])).x;
    }
}

// For up to HR_BATCH groups of a surface. `normals` are unit vectors, or NULL to face the light.
// Casters within `clearance` of the surface are passed over, such as a cruder model of itself.
HR_INLINE void hr_sample_shadows(const hr_shadows *from, const hr_v3 *positions,
                                 const hr_v3 *normals, float clearance, int count,
                                 hr_shadow *results) {
    const hr_shadows shadows = *from;
    hr_v3 points[HR_BATCH];
    hr_i cascades[HR_BATCH], within = hr_splat_int(0), at_seam = hr_splat_int(0);
    hr_f seams[HR_BATCH], light[HR_BATCH], coarser[HR_BATCH];
    for (int i = 0; i < count; i++) {
        hr_v3 point = hr_along_light(&shadows, positions[i]);
        point.z += clearance;
        hr_store3(&points[i].x, point);
        within |= hr_way_out(&shadows, point, shadows.cascade_count - 1) < 1;
        results[i].light = hr_splat(1);
        results[i].known = hr_splat(0);
    }
    if (!hr_any(within)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        hr_f out;
        cascades[i] = hr_find_cascade(&shadows, points[i], &out);
        hr_i last = cascades[i] == shadows.cascade_count - 1;
        hr_f seam = hr_ramp(HR_CASCADE_SEAM, 0.99f, out);
        seams[i] = hr_select(last, hr_splat(0), seam);
        results[i].known = hr_select(last, 1 - seam, hr_splat(1));
        at_seam |= seams[i] > 0;
    }
    hr_filter_shadows(&shadows, points, normals, cascades, count, light);
    if (hr_any(at_seam)) {
        for (int i = 0; i < count; i++) {
            cascades[i] -= seams[i] > 0;
        }
        hr_filter_shadows(&shadows, points, normals, cascades, count, coarser);
        for (int i = 0; i < count; i++) {
            light[i] = hr_mix(light[i], coarser[i], seams[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        light[i] = 1 - light[i];
    }
    if (shadows.haze) {
        hr_dim_by_haze(&shadows, points, count, light);
    }
    for (int i = 0; i < count; i++) {
        results[i].light = hr_mix(hr_splat(1), light[i], results[i].known);
    }
}

// The mean light in the air from `start` to `start` + `way`, in `steps` samples: for shafts of
// light.
HR_INLINE hr_f hr_light_along(const hr_shadows *shadows, hr_v3 start, hr_v3 way, int steps) {
    hr_v3 step = hr_scale3(hr_along_light(shadows, way), hr_splat(1 / (float)steps));
    hr_v3 point = hr_add_scaled3(hr_along_light(shadows, start), step, hr_splat(0.5f));
    hr_f sum = hr_splat(0);
    for (int first = 0; first < steps; first += HR_BATCH) {
        int count = hr_mini(HR_BATCH, steps - first);
        hr_v3 points[HR_BATCH];
        hr_shadow_spot spots[HR_BATCH];
        hr_f outs[HR_BATCH], light[HR_BATCH];
        for (int i = 0; i < count; i++, point = hr_add3(point, step)) {
            hr_store3(&points[i].x, point);
            hr_locate_shadow(&spots[i], shadows, point, hr_find_cascade(shadows, point, &outs[i]));
        }
        for (int i = 0; i < count; i++) {
            hr_i caster = hr_gather_at(shadows->levels + shadows->size + 1, &spots[i].texel,
                                       sizeof *shadows->levels) &
                          0xffff;
            light[i] = hr_select(caster > spots[i].level, hr_splat(0), hr_splat(1));
        }
        if (shadows->haze) {
            hr_dim_by_haze(shadows, points, count, light);
        }
        for (int i = 0; i < count; i++) {
            sum += hr_select(outs[i] < 1, light[i], hr_splat(1));
        }
    }
    return sum * (1 / (float)steps);
}
