// What the materials of air.h share.
#pragma once

#include "shaders_sw/air.h"
#include "shaders_sw/billows.h"
#include "shaders_sw/lighting.h"

enum { AIR_FRONT = 2, AIR_THICKNESS, AIR_VARYING_COUNT };

HR_INLINE void air_place_slabs(const hr_cards *cards) {
    const hr_f none = hr_splat(0), all = hr_splat(1);
    for (int i = 0; i < cards->count; i++) {
        hr_v4 slab = hr_card_floats(cards, i, offsetof(air_slab, front));
        hr_shaded_cards *out = &cards->out[i];
        out->centre = (hr_v4){none, none, hr_splat(cards->camera->near), slab.x};
        out->right = (hr_v2){AIR_OVERHANG * slab.x, none};
        out->up = (hr_v2){none, AIR_OVERHANG * slab.x};
        out->uv_low = (hr_v2){none, none};
        out->uv_high = (hr_v2){all, all};
        out->softness = out->varying[AIR_THICKNESS] = slab.y - slab.x;
        out->varying[AIR_FRONT] = slab.x;
    }
}

// The billows at a batch of points, and as y towards the light: about 0, and highest in the middle
// of a ball. `scale` turns lengths into cubes.
HR_INLINE void air_sample_billows(const hr_texture *from, const hr_v3 *points, float scale,
                                  int count, hr_v2 *values) {
    enum { ACROSS = BILLOW_SLICES_ACROSS, TEXEL = 1 << HR_TEXEL_BITS };
    const float period = (BILLOW_SLICE_SIDE - 1) * TEXEL;
    const hr_texture billows = *from;
    const hr_i side = hr_splat_int(BILLOW_PICTURE_SIDE);
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < count; i++) {
        hr_v3 place = hr_scale3(points[i], hr_splat(scale));
        hr_f height = hr_fract(place.y) * (float)(ACROSS * ACROSS);
        hr_i slice = hr_truncate(height);
        hr_i x = hr_truncate(hr_saturate(hr_fract(place.x)) * period + 0.5f * TEXEL);
        hr_i y = hr_truncate(hr_saturate(hr_fract(place.z)) * period + 0.5f * TEXEL);
        hr_locate_position(
            &spots[i], side, side, x + (slice & (ACROSS - 1)) * (BILLOW_SLICE_SIDE * TEXEL),
            y + (slice & (ACROSS - 1) * ACROSS) * (BILLOW_SLICE_SIDE * TEXEL / ACROSS),
            hr_splat_int(0));
        values[i].x = hr_fract(height);
    }
    for (int i = 0; i < count; i++) {
        hr_v4 texel = hr_unpack_texel(hr_fetch_as(true, &billows, &spots[i]));
        values[i].y = hr_mix(texel.z, texel.w, values[i].x) - 0.5f;
        values[i].x = hr_mix(texel.x, texel.y, values[i].x) - 0.5f;
    }
}

// Red, bilinearly, from 0 to 1. It must be a lone channel.
HR_INLINE void air_sample_red(const hr_texture *from, const hr_v2 *places, int level, int count,
                              hr_f *values) {
    const hr_texture texture = *from;
    const hr_i own_level = hr_min_int(hr_splat_int(level), hr_splat_int(texture.last_level));
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < count; i++) {
        hr_locate(&spots[i], &texture, places[i], own_level);
    }
    for (int i = 0; i < count; i++) {
        values[i] = hr_unpack_channel(hr_fetch_channel(&texture, 0, &spots[i])) + 0.5f;
    }
}
