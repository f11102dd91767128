// The ground's height and colour anywhere in the valley, for any kind of shader.
#pragma once

#include "shaders_sw/lighting.h"
#include "shaders_sw/terrain.h"

// As world_ring_at.
HR_INLINE hr_i8 ground_ring(const terrain_uniforms *land, hr_f8 x, hr_f8 z) {
    hr_f8 out = hr_max(hr_abs(x), hr_abs(z));
    return -((out > land->extents[0]) + (out > land->extents[1]) + (out > land->extents[2]));
}

// As world_terrain_height.
HR_INLINE hr_f8 ground_height(const terrain_uniforms *land, hr_f8 x, hr_f8 z) {
    const float middle = WORLD_GRID_CELLS / 2.0f, last = WORLD_GRID_CELLS - 0.001f;
    const float *e = land->extents;
    hr_i8 ring = ground_ring(land, x, z);
    hr_f8 per_metre = middle / hr_permute((hr_f8){e[0], e[1], e[2], e[3]}, ring);
    hr_f8 u = hr_clamp(x * per_metre + middle, 0, last),
          v = hr_clamp(z * per_metre + middle, 0, last);
    hr_i8 column = hr_truncate(u), row = hr_truncate(v);
    hr_i8 offset = (ring * WORLD_GRID_VALUES + row * (WORLD_GRID_CELLS + 1) + column) << 2;
    hr_v4 north = hr_gather4(land->heights, offset);
    hr_v4 south = hr_gather4(land->heights + WORLD_GRID_CELLS + 1, offset);
    u -= hr_to_float(column);
    return hr_mix(hr_mix(north.x, north.y, u), hr_mix(south.x, south.y, u), v - hr_to_float(row));
}

// `lod` is the base-2 logarithm of a pixel's size in metres.
HR_INLINE hr_packed ground_ring_texel(const terrain_uniforms *land, int ring, hr_f8 x, hr_f8 z,
                                      hr_f8 lod) {
    const hr_texture *map = &land->maps[ring];
    float per_metre = 0.5f / land->extents[ring], middle = 0.5f + 0.5f / (float)map->width;
    return hr_sample_packed(map, (hr_v2){x * per_metre + middle, z * per_metre + middle},
                            lod + hr_rough_log2(hr_splat(per_metre)));
}

// A ground map's texel, as baked.h describes it.
HR_INLINE hr_packed ground_texel(const terrain_uniforms *land, hr_f8 x, hr_f8 z, hr_f8 lod) {
    hr_i8 ring = ground_ring(land, x, z);
    hr_packed texel = ground_ring_texel(land, ring[0], x, z, lod);
    for (int lanes = hr_mask_bits(ring != ring[0]); __builtin_expect(lanes, 0);) {
        int other = ring[__builtin_ctz(lanes)];
        hr_packed found = ground_ring_texel(land, other, x, z, lod);
        texel.red_green = hr_select_int(ring == other, found.red_green, texel.red_green);
        texel.blue_alpha = hr_select_int(ring == other, found.blue_alpha, texel.blue_alpha);
        lanes &= hr_mask_bits(ring != other);
    }
    return texel;
}

// 1 on turf, which has little blue, and 0 on earth, stone and snow.
HR_INLINE hr_f8 ground_turf(hr_v4 texel) {
    return hr_ramp(0, 0.06f, 0.74f * texel.y - texel.z);
}
