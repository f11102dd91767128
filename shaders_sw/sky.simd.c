// The evening sky, without the sun's disc. The uniforms are the clouds' hr_texture.
#include "shaders_sw/clouds.h"

#define CIRRUS_SPREAD 0.37f // tiles of cirrus to one of cumulus, as they appear

HR_FUSED static void pixel(hr_pixels *pixels) {
    const scene_uniforms scene = *(const scene_uniforms *)pixels->globals;
    const hr_texture clouds = *(const hr_texture *)pixels->uniforms;
    hr_f rise[HR_BATCH], sun_cosine[HR_BATCH];
    clouds_place places[HR_BATCH];
    hr_packed cumulus[HR_BATCH], cirrus[HR_BATCH];
    float lod = clouds_lod_at_zenith(pixels->camera);
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 ray = hr_normalize3(hr_view_ray(pixels, i));
        rise[i] = hr_max(ray.y, hr_splat(0));
        sun_cosine[i] = hr_dot3(ray, hr_splat3(SCENE_SUN_DIRECTION));
        places[i] = clouds_meet(ray, lod);
    }
    for (int i = 0; i < pixels->count; i++) {
        cumulus[i] = clouds_sample(&scene, &clouds, &places[i]);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_v2 uv = {places[i].offset.x * CIRRUS_SPREAD, places[i].offset.y * CIRRUS_SPREAD};
        cirrus[i].blue_alpha = hr_sample_level_packed(&clouds, uv, hr_splat_int(0)).blue_alpha;
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_f glow = scene_glow(sun_cosine[i]), from_sun = 1 - sun_cosine[i];
        hr_f low = 1 / (1 + rise[i] * (3.6f + rise[i] * (36 - 19 * glow)));
        hr_f halo = 1 / (1 + 95 * from_sun), corona = 1 / (0.5f + 1100 * from_sun);
        hr_v3 above = hr_mix3(hr_rgb(0.03f, 0.125f, 0.36f), hr_rgb(0.06f, 0.2f, 0.36f), glow);
        hr_v3 colour = hr_mix3(above, scene_horizon(glow), low);
        colour = hr_add_scaled3(colour, hr_rgb(1.9f, 1.15f, 0.45f), halo + corona);

        hr_v3 sunlit = hr_mix3(hr_rgb(1.5f, 0.74f, 0.46f), hr_rgb(2.2f, 1.15f, 0.48f), glow + halo);
        hr_f wisps = hr_to_float(cirrus[i].blue_alpha & 0xffff) * (0.2f / HR_TEXEL_ONE);
        colour = hr_mix3(colour, sunlit, wisps * (1 - low));

        hr_v4 cloud = hr_unpack_texel(cumulus[i]);
        hr_v3 shaded = hr_mix3(hr_rgb(0.20f, 0.18f, 0.29f), hr_rgb(0.42f, 0.26f, 0.27f), glow);
        hr_f cover = clouds_cover(&scene, cloud.x) * hr_ramp(0.95f, 0.35f, low);
        hr_output_colour(pixels, i,
                         hr_mix3(colour, hr_mix3(shaded, sunlit, cloud.y * cloud.y), cover));
    }
}

HR_MATERIAL(sky, .pixel = pixel);
