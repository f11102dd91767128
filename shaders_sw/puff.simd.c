#include "shaders_sw/puff.h"

#include "shaders_sw/lighting.h"

enum { UV = 0, SHADE = 2, SUNLIT = 5, SUN = 8, OPACITY = 11, HEAT, DECAY, VARYING_COUNT };

HR_INLINE void light_card(const hr_cards *cards, hr_shaded_cards *out, hr_v3 centre, hr_v3 albedo,
                          hr_v2 turn) {
    const scene_uniforms *scene = cards->globals;
    const hr_camera *camera = cards->camera;
    const hr_v3 sun = hr_splat3(SCENE_SUN_DIRECTION);
    scene_haze haze = scene_haze_at(scene, centre);
    albedo = hr_scale3(albedo, haze.clear);
    hr_v3 shade = hr_mul3(albedo, scene_daylight(hr_splat(0.1f), hr_splat(0.9f)));
    hr_store3(&out->varying[SHADE], hr_add3(shade, haze.veil));
    hr_f8 sunlight = 0.15f + 0.85f * scene_sunlight(scene, centre);
    hr_store3(&out->varying[SUNLIT], hr_mul3(albedo, scene_daylight(sunlight, hr_splat(0))));

    // The light in the picture's own axes, from a little higher than the sun to model the billows.
    hr_f8 right = hr_dot3(sun, hr_splat3(camera->right));
    hr_f8 up = hr_dot3(sun, hr_splat3(camera->up)) + 0.35f;
    out->varying[SUN] = right * turn.x + up * turn.y;
    out->varying[SUN + 1] = up * turn.x - right * turn.y;
    out->varying[SUN + 2] = 0.22f - 0.12f * hr_dot3(sun, hr_splat3(camera->forward));
}

static void card(const hr_cards *cards) {
    for (int i = 0; i < cards->count; i++) {
        hr_v4 place = hr_card_floats(cards, i, offsetof(puff_instance, centre));
        hr_v4 paint = hr_card_floats(cards, i, offsetof(puff_instance, albedo));
        hr_v4 look = hr_card_floats(cards, i, offsetof(puff_instance, turns));
        hr_v2 turn = {hr_cos_turns(look.x), hr_sin_turns(look.x)};
        hr_f8 row = hr_floor(look.y * 0.5f);

        hr_shaded_cards *out = &cards->out[i];
        out->centre = hr_project(cards->camera, hr_xyz(place));
        out->right = hr_card_side(cards->camera, turn.x * place.w, turn.y * place.w);
        out->up = hr_card_side(cards->camera, -turn.y * place.w, turn.x * place.w);
        out->uv_low = (hr_v2){look.y * 0.5f - row, row * 0.5f};
        out->uv_high = (hr_v2){out->uv_low.x + 0.5f, out->uv_low.y + 0.5f};
        out->softness = 0.6f * place.w;
        out->varying[OPACITY] = paint.w;
        out->varying[HEAT] = look.z;
        out->varying[DECAY] = look.w;
        light_card(cards, out, hr_xyz(place), hr_xyz(paint), turn);
    }
}

// From dull red through orange to pale yellow.
HR_INLINE hr_v3 fire_colour(hr_f8 temperature) {
    hr_f8 squared = temperature * temperature, fourth = squared * squared;
    return (hr_v3){6.0f * squared, 0.6f * squared + 1.9f * fourth, 0.5f * fourth * squared};
}

HR_INLINE void shade_batch(hr_pixels *pixels, const hr_packed *texels, bool burning) {
    const float *flat = pixels->flat;
    const float edge = 0.01f + 0.9f * flat[DECAY], crispness = 1 / (0.3f + 0.6f * flat[DECAY]);
    const float opacity = flat[OPACITY], heat = flat[HEAT];
    const vec3s sun = {
        {2 * flat[SUN], 2 * flat[SUN + 1], flat[SUN + 2] - flat[SUN] - flat[SUN + 1]}};
    const hr_v3 shade = hr_rgb(flat[SHADE], flat[SHADE + 1], flat[SHADE + 2]);
    const hr_v3 sunlit = hr_rgb(flat[SUNLIT], flat[SUNLIT + 1], flat[SUNLIT + 2]);
    for (int i = 0; i < pixels->count; i++) {
        hr_v4 texel = hr_unpack_texel(texels[i]);
        hr_f8 alpha = hr_saturate((texel.w - edge) * crispness) * opacity;
        hr_f8 facing = hr_saturate(texel.x * sun.x + texel.y * sun.y + sun.z);
        hr_v3 colour = hr_scale3(hr_add_scaled3(shade, sunlit, facing), 1.1f - 0.45f * texel.z);
        if (burning) {
            hr_f8 temperature =
                heat * (0.75f + 0.5f * texel.w) + (texel.z - 0.8f) * (0.45f + 0.3f * heat);
            colour = hr_add3(colour, fire_colour(hr_clamp(temperature, 0, 1.1f)));
        }
        colour = hr_scale3(colour, alpha);
        hr_output_blended(pixels, i, (hr_v4){colour.x, colour.y, colour.z, alpha});
    }
}

static void pixel(hr_pixels *pixels) {
    hr_packed texels[HR_BATCH];
    hr_sample_card_batch(pixels, pixels->uniforms, texels);
    if (pixels->flat[HEAT] > 0) {
        shade_batch(pixels, texels, true);
    } else {
        shade_batch(pixels, texels, false);
    }
}

HR_MATERIAL(puff, .card = card, .pixel = pixel, .varying_count = VARYING_COUNT, .textured = true);
