#include "shaders_sw/impostor.h"
#include "shaders_sw/lighting.h"

// Both ends are projected, so the shadow starts at the feet although a card has no perspective.
static void card(const hr_cards *cards) {
    const hr_camera *camera = cards->camera;
    const float cell = 1.0f / IMPOSTOR_CELLS, per_metre = cell / (2 * IMPOSTOR_HALF_SIZE);
    for (int i = 0; i < cards->count; i++) {
        hr_v4 foot = hr_card_floats(cards, i, offsetof(impostor_shadow_instance, foot));
        hr_v4 tip = hr_card_floats(cards, i, offsetof(impostor_shadow_instance, tip));
        hr_v4 from = hr_project(camera, hr_xyz(foot)), to = hr_project(camera, hr_xyz(tip));
        hr_f8 nearer = hr_min(from.w, to.w);
        hr_f8 from_share = 0.5f * nearer / from.w, to_share = 0.5f * nearer / to.w;
        hr_f8 half_width = tip.w * IMPOSTOR_SHADOW_HALF_WIDTH * (from_share + to_share);

        hr_shaded_cards *out = &cards->out[i];
        out->centre = (hr_v4){to.x * to_share + from.x * from_share,
                              to.y * to_share + from.y * from_share, from.z, nearer};
        out->up =
            (hr_v2){to.x * to_share - from.x * from_share, to.y * to_share - from.y * from_share};
        out->right = hr_card_side_along(
            camera, out->centre, hr_scale3(hr_rgb(WORLD_SUN_Z, 0, -WORLD_SUN_X), half_width));
        out->softness = 1 + 0.02f * nearer;

        hr_f8 row = hr_floor(foot.w * cell);
        hr_f8 u = (foot.w + 0.5f) * cell - row;
        hr_f8 soles = (row + 0.5f) * cell + IMPOSTOR_MIDDLE * per_metre;
        out->uv_low = (hr_v2){u - IMPOSTOR_SHADOW_HALF_WIDTH * per_metre,
                              soles - IMPOSTOR_SHADOW_HEIGHT * per_metre};
        out->uv_high = (hr_v2){u + IMPOSTOR_SHADOW_HALF_WIDTH * per_metre, soles};
    }
}

// Alpha goes straight to the layer's first byte.
static void pixel(hr_pixels *pixels) {
    const hr_texture atlas = *((const impostor_uniforms *)pixels->uniforms)->atlas;
    const hr_i8 level = hr_truncate(hr_mip_level(&atlas, hr_lod(pixels, 0), -0.5f));
    const hr_i8 deepest = hr_splat_int((int)(IMPOSTOR_SHADOW_DEPTH * 255));
    for (int i = 0; i < pixels->count; i++) {
        hr_packed texel = hr_sample_level_packed(&atlas, hr_varying2(pixels, i, 0), level);
        pixels->layer[i].red_green = hr_min_int(texel.blue_alpha >> 23, deepest);
    }
}

HR_MATERIAL(impostor_shadow, .card = card, .pixel = pixel, .varying_count = 2, .textured = true);
