// Texture filtering for shaders. `lod` is the base-2 logarithm of the distance between two pixels
// in texture coordinates, as hr_lod gives it; add to it to blur. Any coordinates are safe, NaN
// included. Channels run from 0 to 1, and those that a shader does not use cost nothing.
#pragma once

#include "engine/render/packed.h"
#include "engine/render/texture.h"

enum { HR_TEXEL_BITS = 15 }; // of the fraction in a fixed-point texel position

HR_SIMDE_BINARY(hr_i8, hr_dot_byte_pairs, simde__m256i, simde_mm256_maddubs_epi16)
HR_SIMDE_BINARY(hr_i8, hr_min_unsigned, simde__m256i, simde_mm256_min_epu32)

// A position along a side of level 0, in fixed point: 0 to size.
HR_INLINE hr_i8 hr_texel_position(const hr_texture *texture, hr_f8 coordinate, int size) {
    hr_f8 wrapped = texture->clamp ? hr_saturate(coordinate) : hr_fract(coordinate);
    int end = size << HR_TEXEL_BITS;
    return hr_min_unsigned(hr_truncate(wrapped * (float)end), hr_splat_int(end));
}

// The bilinear filter at positions from hr_texel_position, in units of HR_TEXEL_ONE.
HR_INLINE hr_packed hr_filter(const hr_texture *texture, hr_i8 x, hr_i8 y, hr_i8 level) {
    // Cells lie half a texel up and to the left, and a level begins as many rows in as it is high.
    const int half = 1 << (HR_TEXEL_BITS - 1);
    x = (x >> level) + half;
    y = ((y + (texture->height << HR_TEXEL_BITS)) >> level) + half;
    hr_i8 pitch = (hr_splat_int(texture->width) >> level) + 2;
    hr_i8 words[4];
    hr_gather_words(texture->cells, ((y >> HR_TEXEL_BITS) * pitch + (x >> HR_TEXEL_BITS)) << 3,
                    words);

    // Down first, with the byte weights (128 - f, f) for each pair of texels, and then across.
    hr_i8 down = hr_both_low(((y >> 8) & 127) * 255 + 128);
    hr_packed left = {hr_dot_byte_pairs(down, words[0]), hr_dot_byte_pairs(down, words[1])};
    hr_packed right = {hr_dot_byte_pairs(down, words[2]), hr_dot_byte_pairs(down, words[3])};
    hr_packed less_bias = hr_mix_packed(left, right, hr_both_low(x & (2 * half - 1)));
    hr_i8 bias = hr_splat_int(128 * 128 * 0x10001);
    return (hr_packed){hr_add16(less_bias.red_green, bias), hr_add16(less_bias.blue_alpha, bias)};
}

// The fractional mip level for `lod`, plus `bias`, within the texture's levels.
HR_INLINE hr_f8 hr_mip_level(const hr_texture *texture, hr_f8 lod, float bias) {
    return hr_clamp(lod + (texture->log2_size + bias), 0, (float)texture->last_level);
}

HR_INLINE hr_packed hr_sample_level_packed(const hr_texture *texture, hr_v2 uv, hr_i8 level) {
    return hr_filter(texture, hr_texel_position(texture, uv.x, texture->width),
                     hr_texel_position(texture, uv.y, texture->height), level);
}

HR_INLINE hr_v4 hr_unpack_texel(hr_packed texel) {
    return hr_unpack(texel, HR_TEXEL_ONE, HR_TEXEL_ONE);
}

// Bilinear, in level 0.
HR_INLINE hr_v4 hr_sample_sharp(const hr_texture *texture, hr_v2 uv) {
    return hr_unpack_texel(hr_sample_level_packed(texture, uv, hr_splat_int(0)));
}

// Bilinear, in the nearest level.
HR_INLINE hr_packed hr_sample_packed(const hr_texture *texture, hr_v2 uv, hr_f8 lod) {
    return hr_sample_level_packed(texture, uv, hr_truncate(hr_mip_level(texture, lod, 0.5f)));
}

HR_INLINE hr_v4 hr_sample(const hr_texture *texture, hr_v2 uv, hr_f8 lod) {
    return hr_unpack_texel(hr_sample_packed(texture, uv, lod));
}

// Bilinear in two levels, mixed. Where the texture is magnified it costs no more than hr_sample.
HR_INLINE hr_v4 hr_sample_trilinear(const hr_texture *texture, hr_v2 uv, hr_f8 lod) {
    hr_i8 x = hr_texel_position(texture, uv.x, texture->width);
    hr_i8 y = hr_texel_position(texture, uv.y, texture->height);
    hr_i8 fixed = hr_truncate(hr_mip_level(texture, lod, 0) * 32768.0f);
    hr_i8 level = fixed >> 15, share = fixed & 32767;
    hr_packed texel = hr_filter(texture, x, y, level);
    hr_i8 between = share > 0;
    if (hr_any(between)) {
        texel = hr_mix_packed(texel, hr_filter(texture, x, y, level - between), hr_both_low(share));
    }
    return hr_unpack_texel(texel);
}
