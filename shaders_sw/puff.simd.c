// Smoke is drawn many layers deep, so its pixels are shaded in 16 bits, two channels at a time.
// The card shader leaves each constant ready as a pair of 16-bit numbers in a varying's bits.
#include "shaders_sw/puff.h"

#include "shaders_sw/shadows.h"

// The comments give what stands for 1. hr_mul16 divides the product of two such units by 32768.
enum {
    SHADE_RG = 2, // HR_BLEND_COLOUR_ONE
    SHADE_B,
    SUNLIT_RG, // HALF
    SUNLIT_B,
    SUN_XY, // QUARTER: how the red and the green of a texel turn it to the sun
    SUN_BIAS,
    EDGE_CRISPNESS, // WHOLE and QUARTER
    OPACITY,        // WHOLE
    HEAT_BA,        // HALF: what the blue and the alpha of a texel add to the temperature
    HEAT_BIAS,
    VARYING_COUNT
};

#define WHOLE 32767.0f
#define HALF 16384.0f
#define QUARTER 8192.0f
#define HOTTEST 1.1f       // temperatures are kept as shares of this
#define CREASE_DARK 0.41f  // the share of the light that the deepest crease loses
#define SHADOW_SHARE 0.55f // and that of the sun which the thickest smoke takes

HR_INLINE hr_i pair(hr_f low, hr_f high, float one) {
    hr_u first = (hr_u)hr_truncate(hr_clamp(low * one, INT16_MIN, INT16_MAX));
    hr_u second = (hr_u)hr_truncate(hr_clamp(high * one, INT16_MIN, INT16_MAX));
    return (hr_i)((first & 0xffff) | second << 16);
}

HR_INLINE hr_i constant_pair(float low, float high, float one) {
    return hr_splat_int((int)(low * one) | (int)(high * one) << 16);
}

HR_INLINE void set_pair(hr_shaded_cards *out, int varying, hr_f low, hr_f high, float one) {
    out->varying[varying] = (hr_f)pair(low, high, one);
}

// From points along a slant through the puff, so that it darkens gradually as it drifts. It lies in
// the shadow of all smoke, its own too, so that is left out.
HR_INLINE hr_f share_outside_shadows(const scene_uniforms *scene, hr_v3 centre, hr_f radius) {
    enum { POINTS = 12 };
    if (!scene->shadows) {
        return hr_splat(1);
    }
    hr_shadows solids = *scene->shadows;
    solids.haze = NULL;
    hr_v3 half = hr_scale3(hr_rgb(0.6f * SCENE_SUN_Z, 0.6f, -0.6f * SCENE_SUN_X), radius);
    return hr_light_along(&solids, hr_sub3(centre, half), hr_add3(half, half), POINTS);
}

HR_INLINE void light_card(const hr_cards *cards, hr_shaded_cards *out, hr_v3 centre, hr_v3 albedo,
                          hr_v2 turn, hr_f radius) {
    const scene_uniforms *scene = cards->globals;
    const hr_camera *camera = cards->camera;
    const hr_v3 sun = hr_splat3(SCENE_SUN_DIRECTION);
    const hr_f none = hr_splat(0);
    scene_haze haze = scene_haze_at(scene, centre);
    albedo = hr_scale3(albedo, 1.1f * haze.clear);
    hr_v3 shade = hr_add_scaled3(hr_mul3(albedo, scene_daylight(hr_splat(0.1f), hr_splat(0.9f))),
                                 haze.veil, hr_splat(1.2f));
    hr_f sunlight = scene_sunlight(scene, centre) * share_outside_shadows(scene, centre, radius);
    hr_v3 sunlit = hr_mul3(albedo, scene_daylight(0.15f + 0.8f * sunlight, none));
    set_pair(out, SHADE_RG, shade.x, shade.y, HR_BLEND_COLOUR_ONE);
    set_pair(out, SHADE_B, shade.z, none, HR_BLEND_COLOUR_ONE);
    set_pair(out, SUNLIT_RG, sunlit.x, sunlit.y, HALF);
    set_pair(out, SUNLIT_B, sunlit.z, none, HALF);

    // The light in the picture's own axes, from a little higher than the sun to model the billows.
    hr_f right = hr_dot3(sun, hr_splat3(camera->right));
    hr_f up = hr_dot3(sun, hr_splat3(camera->up)) + 0.35f;
    hr_f x = right * turn.x + up * turn.y, y = up * turn.x - right * turn.y;
    hr_f bias = 0.22f - 0.12f * hr_dot3(sun, hr_splat3(camera->forward)) - x - y;
    set_pair(out, SUN_XY, 2 * x, 2 * y, QUARTER);
    set_pair(out, SUN_BIAS, bias, bias, QUARTER);
}

static void card(const hr_cards *cards) {
    for (int i = 0; i < cards->count; i++) {
        hr_v4 place = hr_card_floats(cards, i, offsetof(puff_instance, centre));
        hr_v4 paint = hr_card_floats(cards, i, offsetof(puff_instance, albedo));
        hr_v4 look = hr_card_floats(cards, i, offsetof(puff_instance, turns));
        hr_v2 turn = {hr_cos_turns(look.x), hr_sin_turns(look.x)};
        hr_f heat = look.z, decay = look.w;

        // A decaying puff has lost its rim, so less of its picture is drawn.
        hr_f kept = 0.96f - 0.2f * decay, radius = place.w * kept, picture = hr_floor(look.y),
             row = hr_floor(picture * 0.5f);
        hr_f wide = radius * (1 - 0.35f * (look.y - picture)),
             high = radius * (1 + (look.y - picture));
        hr_v2 middle = {picture * 0.5f - row + 0.25f, row * 0.5f + 0.25f};
        hr_shaded_cards *out = &cards->out[i];
        out->centre = hr_project(cards->camera, hr_xyz(place));
        out->right = hr_card_side(cards->camera, turn.x * wide, turn.y * high);
        out->up = hr_card_side(cards->camera, -turn.y * wide, turn.x * high);
        out->uv_low = (hr_v2){middle.x - 0.25f * kept, middle.y - 0.25f * kept};
        out->uv_high = (hr_v2){middle.x + 0.25f * kept, middle.y + 0.25f * kept};
        out->softness = 0.6f * place.w;

        hr_f per_crease = hr_select(heat > 0, 0.45f + 0.3f * heat, hr_splat(0));
        hr_f bias = 0.75f * heat - 0.8f * per_crease;
        set_pair(out, EDGE_CRISPNESS, 0.01f + 0.9f * decay, 0.25f / (0.255f + 0.65f * decay),
                 WHOLE);
        set_pair(out, OPACITY, paint.w, paint.w, WHOLE);
        set_pair(out, HEAT_BA, per_crease, 0.5f * heat, HALF / HOTTEST);
        set_pair(out, HEAT_BIAS, bias, bias, HALF / HOTTEST);
        light_card(cards, out, hr_xyz(place), hr_xyz(paint), turn, place.w);
    }
}

HR_INLINE hr_i flat_pair(const hr_pixels *pixels, int varying) {
    return (hr_i)hr_flat_varying(pixels, varying);
}

// The sum of both halves' products and of `bias`, at least 0, in both halves.
HR_INLINE hr_i weigh(hr_i channels, hr_i weights, hr_i bias) {
    hr_i products = hr_mul16(channels, weights);
    hr_i sum = hr_add16(hr_add16(hr_both_low(products), hr_both_high(products)), bias);
    return hr_max16(sum, hr_splat_int(0));
}

HR_INLINE hr_i doubled(hr_i value) {
    return hr_add16_saturating(value, value);
}

// From dull red through orange to pale yellow, by the square of the temperature and its powers.
HR_INLINE hr_packed add_fire(hr_packed colour, hr_i temperature) {
    const float one = HR_BLEND_COLOUR_ONE;
    hr_i second = hr_mul16(temperature, temperature), fourth = hr_mul16(second, second);
    hr_i red_green = hr_add16(hr_mul16(second, constant_pair(7.2f, 0.73f, one)),
                              hr_mul16(fourth, constant_pair(0, 2.8f, one)));
    hr_i blue = hr_mul16(fourth, hr_mul16(second, constant_pair(0.9f, 0, one)));
    return (hr_packed){hr_add16_saturating(colour.red_green, red_green),
                       hr_add16(colour.blue_alpha, blue)};
}

// In both halves.
HR_INLINE hr_i alpha_of(hr_packed texel, hr_i edge_crispness, hr_i opacity) {
    hr_i thickness = hr_max16(hr_sub16(hr_both_high(texel.blue_alpha), hr_both_low(edge_crispness)),
                              hr_splat_int(0));
    return hr_mul16(doubled(doubled(hr_mul16(thickness, hr_both_high(edge_crispness)))), opacity);
}

HR_INLINE void shade_batch(hr_pixels *pixels, const hr_packed *texels, bool burning) {
    const hr_i edge_crispness = flat_pair(pixels, EDGE_CRISPNESS);
    const hr_i opaque = constant_pair(0, 1, WHOLE), all = constant_pair(1, 1, WHOLE);
    for (int i = 0, count = pixels->count; i < count; i++) {
        hr_packed texel = texels[i];
        hr_i alpha = alpha_of(texel, edge_crispness, flat_pair(pixels, OPACITY));
        hr_i facing =
            weigh(texel.red_green, flat_pair(pixels, SUN_XY), flat_pair(pixels, SUN_BIAS));
        hr_i open = hr_sub16(all, hr_mul16(hr_both_low(texel.blue_alpha),
                                           constant_pair(CREASE_DARK, CREASE_DARK, WHOLE)));
        hr_packed colour = {
            hr_add16(flat_pair(pixels, SHADE_RG), hr_mul16(facing, flat_pair(pixels, SUNLIT_RG))),
            hr_add16(flat_pair(pixels, SHADE_B), hr_mul16(facing, flat_pair(pixels, SUNLIT_B)))};
        colour = hr_mul_packed(colour, (hr_packed){open, open});
        if (burning) {
            colour = add_fire(colour, doubled(weigh(texel.blue_alpha, flat_pair(pixels, HEAT_BA),
                                                    flat_pair(pixels, HEAT_BIAS))));
        }
        colour.blue_alpha |= opaque;
        hr_output_packed(pixels, i, hr_mul_packed(colour, (hr_packed){alpha, alpha}));
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const puff_uniforms *uniforms = pixels->uniforms;
    hr_f lod = hr_max(hr_lod(pixels, 0) + 0.4f, hr_splat(uniforms->least_lod));
    hr_packed texels[HR_BATCH];
    hr_sample_batch_at(pixels, uniforms->texture, lod, texels);
    if (flat_pair(pixels, HEAT_BA)[0] != 0) {
        shade_batch(pixels, texels, true);
    } else {
        shade_batch(pixels, texels, false);
    }
}

// Red is the share of the sun that the puff takes.
HR_FUSED static void shadow_pixel(hr_pixels *pixels) {
    const hr_i red = constant_pair(SHADOW_SHARE, 0, HR_BLEND_COLOUR_ONE);
    hr_packed texels[HR_BATCH];
    hr_sample_card_batch(pixels, ((const puff_uniforms *)pixels->uniforms)->texture, texels);
    for (int i = 0; i < pixels->count; i++) {
        hr_i alpha =
            alpha_of(texels[i], flat_pair(pixels, EDGE_CRISPNESS), flat_pair(pixels, OPACITY));
        hr_output_packed(pixels, i, (hr_packed){hr_mul16(alpha, red), alpha & ~0xffff});
    }
}

HR_MATERIAL(puff_shadow, .card = card, .pixel = shadow_pixel, .varying_count = VARYING_COUNT,
            .textured = true);
HR_MATERIAL(puff, .card = card, .pixel = pixel, .varying_count = VARYING_COUNT, .textured = true);
