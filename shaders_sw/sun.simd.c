// The sun's disc: one additive card, because the sky is shaded too coarsely for a sharp edge. It
// needs no instance data. The uniforms are the clouds' hr_texture.
#include "shaders_sw/clouds.h"

#define DISTANCE 40000.0f // metres: behind every mountain
#define RADIUS 0.02f      // radians: four times the true one, as a low sun seems
#define EDGE 0.08f        // the share of that over which it fades

static void card(const hr_cards *cards) {
    hr_shaded_cards *out = cards->out;
    out->centre = hr_project(cards->camera,
                             hr_add_scaled3(hr_splat3(cards->camera->eye),
                                            hr_splat3(SCENE_SUN_DIRECTION), hr_splat(DISTANCE)));
    out->right = hr_card_side(cards->camera, RADIUS * out->centre.w, hr_splat(0));
    out->up = hr_card_side(cards->camera, hr_splat(0), RADIUS * out->centre.w);
    out->uv_low = (hr_v2){hr_splat(0), hr_splat(0)};
    out->uv_high = (hr_v2){hr_splat(1), hr_splat(1)};
    out->softness = hr_splat(1);
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    float lod = clouds_lod_at_zenith(pixels->camera);
    for (int i = 0; i < pixels->count; i++) {
        hr_f x = 2 * hr_varying(pixels, i, 0) - 1, y = 2 * hr_varying(pixels, i, 1) - 1;
        clouds_place place = clouds_meet(hr_normalize3(hr_view_ray(pixels, i)), lod);
        hr_spot spot;
        clouds_locate(&spot, pixels->globals, pixels->uniforms, &place);
        hr_f clear = hr_splat(1);
        if (clouds_are_flat(pixels->globals)) {
            clear -= clouds_cover(pixels->uniforms, &spot);
        }
        hr_f disc = hr_ramp(1, 1 - EDGE, hr_sqrt(x * x + y * y)) * clear;
        disc *= disc; // the tone curve would make a straight ramp look like a step
        hr_output_blended(pixels, i, (hr_v4){7.9f * disc, 6.5f * disc, 3.6f * disc, hr_splat(0)});
    }
}

HR_MATERIAL(sun, .card = card, .pixel = pixel, .varying_count = 2, .textured = true);
