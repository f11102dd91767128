#include "shaders_sw/grass.h"

#include "shaders_sw/card_math.h"
#include "shaders_sw/ground.h"

#define TALL 2.1f               // the size of clumps, ferns and wheat, as a multiple of a tuft's
#define FLOWERS_TALL_FROM 40.0f // metres; nearer, so large a petal would be a blot
#define FERN_ALBEDO hr_rgb(0.05f, 0.13f, 0.03f) // which is mixed with the ground's

// In a blast, as shares of its height. Any flatter, and a card would be seen edge on.
#define LEAN 0.6f
#define FLATTENING 0.5f

enum { UV = 0, SUN = 2, ALBEDO, VARYING_COUNT = ALBEDO + 3 };

// A blast presses the grass outwards, to twice its radius and more, and it is slow to rise again.
// Returns the push, whose length is at most about 1.
HR_INLINE hr_v2 find_push(const scene_shocks *shocks, hr_f x, hr_f z) {
    hr_v2 push = {hr_splat(0), hr_splat(0)};
    for (const scene_shock *shock = shocks->list; shock < shocks->list + shocks->count; shock++) {
        hr_f east = x - shock->x, south = z - shock->z;
        hr_f distance = hr_sqrt(east * east + south * south + 1e-3f), out = distance / shock->size;
        hr_f pressed = hr_saturate(40 * shock->share - out) *
                       hr_saturate((3 - out) * (1 - shock->share) * (1 - shock->share)) / distance;
        push = (hr_v2){push.x + east * pressed, push.y + south * pressed};
    }
    return (hr_v2){hr_clamp(push.x, -1, 1), hr_clamp(push.y, -1, 1)};
}

static void card(const hr_cards *cards) {
    const scene_uniforms *scene = cards->globals;
    const terrain_uniforms *land = ((const grass_uniforms *)cards->uniforms)->land;
    float turns = scene->seconds * (540.0f / SCENE_PERIOD_SECONDS);
    for (int i = 0; i < cards->count; i++) {
        hr_v4 tuft = hr_card_floats(cards, i, 0);
        hr_shaded_cards *out = &cards->out[i];
        ground_place place;
        ground_find(&place, land, tuft.x, tuft.y);
        hr_v3 foot = {tuft.x, ground_height(land, &place), tuft.y};
        if (scene->dents) {
            foot.y += ground_dent(scene, tuft.x, tuft.y);
        }
        hr_v4 ground = ground_texel(land, tuft.x, tuft.y);
        hr_f distance = hr_length3(hr_sub3(foot, hr_splat3(scene->eye)));
        hr_f patches = hr_sin_turns(0.043f * tuft.x + 0.2f * hr_sin_turns(0.05f * tuft.y)) *
                       hr_sin_turns(0.037f * tuft.y + 0.013f * tuft.x);
        hr_f size =
            hr_ramp(1, 0.7f, distance / tuft.z) * ground_turf(ground) * hr_ramp(0.3f, 0.6f, foot.y);
        hr_f chance = hr_fract(tuft.w),
             picture = hr_to_float(hr_truncate(tuft.w) & (GRASS_PICTURES - 1));
        hr_f tall =
            hr_select((picture >= (float)GRASS_FLOWERS) & (picture < (float)GRASS_FERNS),
                      1 + (TALL - 1) * hr_ramp(0, FLOWERS_TALL_FROM, distance), hr_splat(TALL));
        size *= hr_select(tuft.w >= (float)GRASS_FERNS, tall, hr_splat(1));
        hr_f half = size * (0.14f + 0.11f * chance + 0.05f * patches);
        hr_f bend =
            half *
            (0.16f + 0.17f * hr_sin_turns(turns - 0.07f * tuft.x - 0.03f * tuft.y + 0.3f * chance));
        hr_v2 push = find_push(&scene->in_grass, tuft.x, tuft.y);
        hr_v3 stalk = {bend * SCENE_WIND_X + LEAN * half * push.x,
                       half * (1 - FLATTENING * hr_saturate(push.x * push.x + push.y * push.y)),
                       bend * SCENE_WIND_Z + LEAN * half * push.y};
        out->centre = hr_project(cards->camera, hr_add_scaled3(foot, stalk, hr_splat(0.85f)));
        // So far off to the side of the view, it is out of sight, but its flat card would not be.
        size = hr_select(out->centre.w > 0.25f * distance, size, hr_splat(0));
        // From above it leans back, or it would thin to a line.
        hr_f lean = half * hr_ramp(0.3f, 1.3f, (scene->eye.y - foot.y) / distance);
        out->up = hr_card_side_along(cards->camera, out->centre,
                                     hr_add_scaled3(stalk, hr_splat3(cards->camera->up), lean));
        out->right = hr_card_side(
            cards->camera, card_size_in_view(cards->camera, out->centre, 0.4f * size, size) * 0.31f,
            hr_splat(0));
        out->uv_low = (hr_v2){picture * (1.0f / GRASS_PICTURES), hr_splat(0)};
        out->uv_high = (hr_v2){out->uv_low.x + 1.0f / GRASS_PICTURES, hr_splat(1)};
        out->cutoff = hr_splat(0.5f);
        ground.w =
            scene->shadows ? ground_bare_sunlight(land, foot, ground.w, hr_splat(1)) : ground.w;
        out->varying[SUN] = ground.w * SCENE_BAKED_SUN_RANGE * scene_cloud_light(scene, foot);
        hr_i fern = (picture >= (float)GRASS_FERNS) & (picture < (float)GRASS_WHEAT);
        hr_v3 albedo =
            hr_mix3(hr_linear3(ground), FERN_ALBEDO, hr_select(fern, hr_splat(0.55f), hr_splat(0)));
        hr_store3(&out->varying[ALBEDO],
                  hr_scale3(albedo, hr_select(tuft.w >= (float)GRASS_FERNS, hr_splat(0.68f),
                                              hr_splat(0.85f)) +
                                        0.3f * hr_fract(chance * 7)));
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    hr_packed texels[HR_BATCH];
    hr_sample_batch(pixels, &((const grass_uniforms *)pixels->uniforms)->blades, texels);
    hr_shadow shadows[HR_BATCH];
    if (scene->shadows) {
        shadows_on_pixels(pixels, 0, 0, shadows);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_v4 texel = hr_unpack_texel(texels[i]);
        hr_v3 petals = {hr_splat(0.75f), 0.75f - 0.72f * texel.y * texel.y,
                        hr_ramp(0.5f, -0.15f, texel.y)}; // from white by yellow to red
        hr_v3 albedo = hr_scale3(hr_varying3(pixels, i, ALBEDO), 0.35f + 1.2f * texel.x);
        albedo = hr_mix3(albedo, hr_rgb(0.42f, 0.33f, 0.1f), 0.5f * texel.y);
        albedo = hr_mix3(albedo, petals, texel.z);
        hr_f sun = hr_varying(pixels, i, SUN) * (0.2f + 1.5f * texel.x);
        if (scene->shadows) {
            sun *= shadows[i].light;
            albedo = hr_scale3(albedo, shadow_depth(shadows[i]));
        }
        hr_v3 colour = pixels->has_decals ? scene_marked(albedo, sun, hr_decal(pixels, i))
                                          : hr_mul3(albedo, scene_daylight(sun, hr_splat(1)));
        hr_output_colour(pixels, i, colour);
    }
}

HR_MATERIAL(grass, .card = card, .pixel = pixel, .varying_count = VARYING_COUNT, .textured = true);
