// Solid clouds, on one slab beyond the mountains. They stand on the flat ones of clouds.h, whose
// shadows lie on the land. Rays step through a field that says roughly how many metres deep in a
// cloud a point is. The same field, some way towards the sun, says how much light gets there.
#include "shaders_sw/air_math.h"
#include "shaders_sw/clouds.h"

// Lengths are metres, and all were chosen by eye.
#define TALLEST 950.0f
#define UNDERSIDE 60.0f       // billows hang this far below the base
#define EDGE 0.42f            // the thickness of the flat layer at which a cloud begins
#define PER_THICKNESS 1500.0f // of depth
#define BILLOW_CUBE (SCENE_CLOUD_TILE / 7)
#define BILLOW_DEPTH 380.0f
#define CURL_CUBE (SCENE_CLOUD_TILE / 23) // curls are small billows
#define CURL_DEPTH 170.0f
#define CURL_REACH (0.3f * CURL_DEPTH) // the most that they stand out
#define TO_SUN 240.0f
#define SKIN 50.0f       // at this depth a cloud has its full density
#define FREE_PATH 60.0f  // of light, at that density
#define STRIDE 1.15f     // a step outside, for each metre that the field gives
#define LOWEST_RAY 0.05f // the sine below which haze has hidden the clouds
#define OPAQUE 0.02f     // a ray ends when this share of it is left

enum { MOST_STEPS = 32, MAP_LEVEL = 3 };

typedef struct ray {
    hr_v3 start, way; // from the corner of the clouds' tile, at their base
    hr_f clearing;    // taken off the field
    hr_f along, step, depth;
    hr_f clear;    // the share of the sky that still shows
    hr_f sun, sky; // the light of what hides the rest
} ray;

// The field at the next points of some rays: x there, and y towards the sun.
typedef struct samples {
    int count;
    ray *rays[HR_BATCH];
    hr_v3 points[HR_BATCH];
    hr_v2 billows[HR_BATCH];
    hr_f depths[HR_BATCH];
} samples;

HR_INLINE void find_domes(const air_uniforms *air, const samples *at, float sunward, hr_f *domes) {
    hr_v2 places[HR_BATCH];
    for (int i = 0; i < at->count; i++) {
        places[i].x = (at->points[i].x + sunward * BILLOW_LIGHT_X) * (1 / SCENE_CLOUD_TILE);
        places[i].y = (at->points[i].z + sunward * BILLOW_LIGHT_Z) * (1 / SCENE_CLOUD_TILE);
    }
    air_sample_red(&air->clouds, places, MAP_LEVEL, at->count, domes);
    for (int i = 0; i < at->count; i++) {
        hr_f height = at->points[i].y + sunward * BILLOW_LIGHT_Y;
        domes[i] = (domes[i] - EDGE) * PER_THICKNESS - at->rays[i]->clearing -
                   height * (0.3f + height * (0.45f / TALLEST));
    }
}

// The density, summed from the cloud's edge to this depth.
HR_INLINE hr_f mass_to(hr_f depth) {
    hr_f skin = hr_clamp(depth, 0, SKIN);
    return skin * skin * (0.5f / SKIN) + hr_max(depth - SKIN, hr_splat(0));
}

// The field is taken as straight between two steps, so that they do not show as bands.
HR_INLINE void gather_light(const air_uniforms *air, const samples *at) {
    hr_v2 curls[HR_BATCH];
    hr_f domes[HR_BATCH];
    air_sample_billows(&air->billows, at->points, 1 / CURL_CUBE, at->count, curls);
    find_domes(air, at, TO_SUN, domes);
    for (int i = 0; i < at->count; i++) {
        ray *own = at->rays[i];
        hr_f depth = at->depths[i] + hr_min(curls[i].x * CURL_DEPTH, hr_splat(CURL_REACH));
        depth = hr_select(at->depths[i] > -CURL_REACH, depth, at->depths[i]);
        hr_f low = hr_min(depth, own->depth) - 0.5f, high = hr_max(depth, own->depth) + 0.5f;
        hr_f optical = (mass_to(high) - mass_to(low)) * own->step / ((high - low) * FREE_PATH);
        hr_f stopped = own->clear - own->clear / (1 + optical * (1 + 0.6f * optical));
        stopped =
            hr_select((own->clear > OPAQUE) & (at->depths[i] > -CURL_REACH), stopped, hr_splat(0));
        hr_v2 billow = at->billows[i];
        hr_f open = hr_ramp(190, -190, domes[i] + billow.y * BILLOW_DEPTH);
        hr_f facing =
            hr_saturate(0.5f + 2.2f * (billow.x - billow.y) + 1.3f * (curls[i].x - curls[i].y));
        own->sun += stopped * (0.03f + 1.25f * open * open * open) * (0.1f + 1.2f * facing);
        own->sky +=
            stopped * (0.8f + at->points[i].y * (1 / TALLEST) + billow.x + 0.5f * curls[i].x);
        own->clear -= stopped;
        own->depth = depth;
    }
}

// Moves each ray of `live` a step on, and drops those that have ended.
HR_INLINE void step_rays(const air_uniforms *air, samples *live, float least_step) {
    samples close;
    close.count = 0;
    find_domes(air, live, 0, live->depths);
    air_sample_billows(&air->billows, live->points, 1 / BILLOW_CUBE, live->count, live->billows);
    for (int i = 0; i < live->count; i++) {
        hr_f billow = live->billows[i].x * BILLOW_DEPTH, dome = live->depths[i];
        hr_f depth = hr_min(dome + billow, live->points[i].y + 0.2f * billow + 0.05f * dome - 30);
        depth = hr_min(depth, TALLEST - CURL_REACH - live->points[i].y);
        close.rays[close.count] = live->rays[i];
        hr_store3(&close.points[close.count].x, live->points[i]);
        close.billows[close.count].x = live->billows[i].x;
        close.billows[close.count].y = live->billows[i].y;
        close.depths[close.count] = live->depths[i] = depth;
        if (hr_any((depth > -CURL_REACH) & (live->rays[i]->clear > OPAQUE))) {
            close.count++;
        } else {
            live->rays[i]->depth = depth;
        }
    }
    gather_light(air, &close);
    int kept = 0;
    for (int i = 0; i < live->count; i++) {
        ray *own = live->rays[kept] = live->rays[i];
        own->step = hr_max(-STRIDE * live->depths[i], hr_splat(least_step));
        own->along += own->step;
        hr_v3 point = hr_add_scaled3(own->start, own->way, own->along);
        hr_store3(&live->points[kept].x, point);
        kept += hr_any((point.y < TALLEST) & (own->clear > OPAQUE));
    }
    live->count = kept;
}

HR_INLINE hr_v4 colour_of(const ray *ended, hr_v3 view) {
    hr_f sun_cosine = hr_dot3(view, hr_splat3(SCENE_SUN_DIRECTION));
    hr_f glow = scene_glow(sun_cosine), halo = 1 / (1 + 20 * (1 - sun_cosine));
    hr_f per_cover = 1 / (1.0001f - ended->clear);
    hr_f sun = ended->sun * per_cover + (0.4f * glow + 2 * halo) * ended->clear * ended->clear;
    hr_v3 shaded = hr_mix3(hr_rgb(0.13f, 0.135f, 0.25f), hr_rgb(0.25f, 0.17f, 0.22f), glow);
    hr_v3 sunlit =
        hr_mix3(hr_rgb(1.6f, 0.58f, 0.20f), hr_rgb(1.8f, 0.98f, 0.42f), hr_saturate(sun));
    hr_v3 colour =
        hr_add_scaled3(hr_scale3(shaded, ended->sky * per_cover), sunlit, sun * (1 + 2 * halo));
    colour = hr_mix3(colour, scene_horizon(glow), 0.6f * hr_ramp(0.3f, LOWEST_RAY, view.y));
    hr_f cover = hr_ramp(1, OPAQUE, ended->clear) * hr_smoothstep(LOWEST_RAY, 0.16f, view.y);
    return (hr_v4){colour.x * cover, colour.y * cover, colour.z * cover, cover};
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    const air_uniforms *air = pixels->uniforms;
    const hr_v3 eye =
        hr_rgb(scene->eye.x + scene->cloud_drift.x * SCENE_CLOUD_TILE, -SCENE_CLOUD_HEIGHT,
               scene->eye.z + scene->cloud_drift.y * SCENE_CLOUD_TILE);
    ray rays[HR_BATCH];
    hr_v3 views[HR_BATCH];
    samples live;
    live.count = 0;
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 view = views[i] = hr_normalize3(hr_view_ray(pixels, i));
        hr_v3 way = hr_normalize3((hr_v3){view.x, clouds_rise(view), view.z});
        rays[i] =
            (ray){.start = hr_add_scaled3(eye, way, (SCENE_CLOUD_HEIGHT - UNDERSIDE) / way.y),
                  .way = way,
                  // The land is mostly in sunlight, so the clouds part about the sun.
                  .clearing = 330 / (1 + 130 * (1 - hr_dot3(view, hr_splat3(SCENE_SUN_DIRECTION)))),
                  .clear = hr_splat(1)};
        live.rays[live.count] = &rays[i];
        live.points[live.count] = rays[i].start;
        live.count += hr_any(view.y > LOWEST_RAY);
    }
    for (int steps = 0; live.count && steps < MOST_STEPS; steps++) {
        step_rays(air, &live, air->cloud_step + 3 * (float)steps);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_output_blended(pixels, i, colour_of(&rays[i], views[i]));
    }
}

HR_MATERIAL(cumulus, .card = air_place_slabs, .pixel = pixel, .varying_count = AIR_VARYING_COUNT,
            .textured = true);
