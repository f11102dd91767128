// The evening sky, without the sun's disc. The uniforms are the clouds' hr_texture.
#include "shaders_sw/clouds.h"

#define CIRRUS_SPREAD 0.37f // tiles of cirrus to one of cumulus, as they appear

enum { CIRRUS = 2 }; // its channel

typedef struct sky_batch {
    hr_f low[HR_BATCH]; // 1 at the horizon, and 0 overhead
    hr_f glow[HR_BATCH], halo[HR_BATCH];
    clouds_place places[HR_BATCH];
    hr_v3 colours[HR_BATCH];
} sky_batch;

HR_INLINE void find_clear_sky(const hr_pixels *pixels, sky_batch *sky) {
    hr_f rise[HR_BATCH], sun_cosine[HR_BATCH];
    float lod = clouds_lod_at_zenith(pixels->camera);
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 ray = hr_normalize3(hr_view_ray(pixels, i));
        rise[i] = hr_max(ray.y, hr_splat(0));
        sun_cosine[i] = hr_dot3(ray, hr_splat3(SCENE_SUN_DIRECTION));
        clouds_place place = clouds_meet(ray, lod);
        sky->places[i].offset.x = place.offset.x;
        sky->places[i].offset.y = place.offset.y;
        sky->places[i].lod = place.lod;
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_f glow = sky->glow[i] = scene_glow(sun_cosine[i]), from_sun = 1 - sun_cosine[i];
        hr_f low = sky->low[i] = 1 / (1 + rise[i] * (3.6f + rise[i] * (36 - 19 * glow)));
        hr_f halo = sky->halo[i] = 1 / (1 + 95 * from_sun), corona = 1 / (0.5f + 1100 * from_sun);
        hr_v3 above = hr_mix3(hr_rgb(0.03f, 0.125f, 0.36f), hr_rgb(0.06f, 0.2f, 0.36f), glow);
        hr_store3(&sky->colours[i].x, hr_add_scaled3(hr_mix3(above, scene_horizon(glow), low),
                                                     hr_rgb(1.9f, 1.15f, 0.45f), halo + corona));
    }
}

HR_INLINE hr_v3 sunlit_cloud(const sky_batch *sky, int i) {
    return hr_mix3(hr_rgb(1.5f, 0.74f, 0.46f), hr_rgb(2.2f, 1.15f, 0.48f),
                   sky->glow[i] + sky->halo[i]);
}

HR_INLINE void add_cirrus(const hr_pixels *pixels, const hr_texture *clouds, sky_batch *sky) {
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < pixels->count; i++) {
        hr_v2 offset = sky->places[i].offset;
        hr_locate(&spots[i], clouds, (hr_v2){offset.x * CIRRUS_SPREAD, offset.y * CIRRUS_SPREAD},
                  hr_splat_int(0));
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_f wisps = 0.1f + 0.2f * hr_unpack_channel(hr_fetch_channel(clouds, CIRRUS, &spots[i]));
        hr_store3(&sky->colours[i].x,
                  hr_mix3(sky->colours[i], sunlit_cloud(sky, i), wisps * (1 - sky->low[i])));
    }
}

// Most of the sky has none, which its thickness alone tells.
HR_INLINE void add_cumulus(const hr_pixels *pixels, const hr_texture *clouds, sky_batch *sky) {
    hr_spot spots[HR_BATCH];
    hr_f covers[HR_BATCH];
    hr_i any = hr_splat_int(0);
    for (int i = 0; i < pixels->count; i++) {
        clouds_locate(&spots[i], pixels->globals, clouds, &sky->places[i]);
    }
    for (int i = 0; i < pixels->count; i++) {
        covers[i] = clouds_cover(clouds, &spots[i]);
        any |= covers[i] > 0;
    }
    for (int i = 0, count = hr_any(any) ? pixels->count : 0; i < count; i++) {
        hr_f sun = hr_unpack_texel(hr_fetch(clouds, &spots[i])).y;
        hr_v3 shaded =
            hr_mix3(hr_rgb(0.20f, 0.18f, 0.29f), hr_rgb(0.42f, 0.26f, 0.27f), sky->glow[i]);
        hr_store3(&sky->colours[i].x,
                  hr_mix3(sky->colours[i], hr_mix3(shaded, sunlit_cloud(sky, i), sun * sun),
                          covers[i] * hr_ramp(0.95f, 0.35f, sky->low[i])));
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    hr_texture clouds = *(const hr_texture *)pixels->uniforms;
    clouds.clamp = false; // as it is; this tells the compiler
    sky_batch sky;
    find_clear_sky(pixels, &sky);
    add_cirrus(pixels, &clouds, &sky);
    if (clouds_are_flat(pixels->globals)) {
        add_cumulus(pixels, &clouds, &sky);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_output_colour(pixels, i, sky.colours[i]);
    }
}

HR_MATERIAL(sky, .pixel = pixel);
