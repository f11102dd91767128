// The air across the valley: beams that fan out from the sun, the mountains' shadows, and mist.
#include "shaders_sw/air_math.h"

// Lengths are metres, and all were chosen by eye.
#define DUST 0.00017f      // the optical depth of a metre of it, at the lake
#define DUST_HEIGHT 300.0f // at which half is left
#define DUST_REACH 1700.0f // and likewise from the eye, so that the peaks stay clear
#define BEAM_CUBE 900.0f   // the billows that stand for gaps in the clouds
#define SUNLIT_DUST hr_rgb(1.6f, 0.72f, 0.2f)
#define SHADED_DUST hr_rgb(0.07f, 0.05f, 0.1f)
#define PENUMBRA 50.0f
#define MIST 0.0045f
#define MIST_CUBE (SCENE_CLOUD_TILE / 5)
#define MIST_FROM 290.0f // nearer, it would hide the battle

typedef struct slab_rays {
    int count;
    hr_v3 way[HR_BATCH]; // with a length of 1 along the view
    hr_f length[HR_BATCH], glow[HR_BATCH];
} slab_rays;

// A beam is a gap in the clouds, seen along the sun's rays. Summed along a view ray, many would
// average out, so each slab asks only once, on a circle about the sun's ray through the eye.
HR_INLINE void find_beams(const hr_pixels *pixels, const slab_rays *rays, hr_f front, hr_f *beams) {
    const scene_uniforms *scene = pixels->globals;
    const hr_v3 sun = hr_splat3(SCENE_SUN_DIRECTION);
    const hr_v3 across = hr_rgb(SCENE_SUN_Z / SCENE_SUN_LEVEL, 0, -SCENE_SUN_X / SCENE_SUN_LEVEL);
    const hr_v3 up = hr_cross3(sun, across), eye = hr_splat3(scene->eye);
    hr_v3 places[HR_BATCH];
    hr_f off_axis[HR_BATCH];
    for (int i = 0; i < rays->count; i++) {
        hr_f x = hr_dot3(rays->way[i], across), y = hr_dot3(rays->way[i], up);
        off_axis[i] = hr_sqrt(x * x + y * y) + 1e-6f;
        hr_f radius = 0.75f / off_axis[i];
        places[i] =
            (hr_v3){hr_dot3(eye, across) * (0.3f / BEAM_CUBE) + x * radius,
                    scene->seconds * (6.0f / SCENE_PERIOD_SECONDS) + front * (0.05f / BEAM_CUBE),
                    hr_dot3(eye, up) * (0.3f / BEAM_CUBE) + y * radius};
    }
    hr_v2 gaps[HR_BATCH];
    air_sample_billows(&((const air_uniforms *)pixels->uniforms)->billows, places, 1, rays->count,
                       gaps);
    for (int i = 0; i < rays->count; i++) {
        beams[i] = hr_mix(hr_splat(0.5f), hr_smoothstep(-0.1f, 0.18f, gaps[i].x),
                          hr_ramp(0.02f, 0.14f, off_axis[i]));
    }
}

// The share of the sun that the mountains leave.
HR_INLINE void find_sunlight(const air_uniforms *air, const hr_v3 *points, int count, hr_f *suns) {
    const float x = SCENE_SUN_X / (SCENE_SUN_LEVEL * AIR_RIDGES_SIDE),
                z = SCENE_SUN_Z / (SCENE_SUN_LEVEL * AIR_RIDGES_SIDE);
    hr_v2 places[HR_BATCH];
    for (int i = 0; i < count; i++) {
        places[i] = (hr_v2){0.5f - points[i].x * x - points[i].z * z,
                            0.5f + points[i].x * z - points[i].z * x};
    }
    air_sample_red(&air->ridges, places, 0, count, suns);
    for (int i = 0; i < count; i++) {
        suns[i] = hr_ramp(-PENUMBRA, PENUMBRA, points[i].y - suns[i] * AIR_RIDGES_TOP);
    }
}

// From 0 to 1: a sheet over the lake and the forest, and banks along the mountains' flanks.
HR_INLINE void find_mist(const hr_pixels *pixels, const hr_v3 *points, int count, hr_f *mist) {
    const vec2s drift = ((const scene_uniforms *)pixels->globals)->cloud_drift;
    hr_v3 places[HR_BATCH];
    for (int i = 0; i < count; i++) {
        places[i] =
            (hr_v3){points[i].x * (1 / MIST_CUBE) + drift.x, points[i].y * (3.5f / MIST_CUBE),
                    points[i].z * (1 / MIST_CUBE) + drift.y};
    }
    hr_v2 billows[HR_BATCH];
    air_sample_billows(&((const air_uniforms *)pixels->uniforms)->billows, places, 1, count,
                       billows);
    for (int i = 0; i < count; i++) {
        hr_v3 p = points[i];
        hr_f outside = hr_ramp(330 * 330, 800 * 800, p.x * p.x + p.z * p.z);
        hr_f sheet = 0.19f - p.y * (1 / 170.0f), bank = 0.05f - hr_abs(p.y - 170) * (1 / 210.0f);
        mist[i] = hr_ramp(0.1f, 0.24f, billows[i].x + hr_max(sheet, bank)) * outside;
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const air_uniforms *air = pixels->uniforms;
    const hr_f front = hr_flat_varying(pixels, AIR_FRONT),
               step = hr_flat_varying(pixels, AIR_THICKNESS) / (float)air->steps;
    const hr_v3 eye = hr_splat3(pixels->camera->eye);
    const int count = pixels->count;
    slab_rays rays;
    hr_f beams[HR_BATCH], lit[HR_BATCH], dust[HR_BATCH], lit_mist[HR_BATCH], mist[HR_BATCH];
    rays.count = count;
    for (int i = 0; i < count; i++) {
        hr_v3 way = hr_view_ray(pixels, i);
        hr_store3(&rays.way[i].x, way);
        rays.length[i] = hr_length3(way);
        rays.glow[i] = scene_glow(hr_dot3(way, hr_splat3(SCENE_SUN_DIRECTION)) / rays.length[i]);
        lit[i] = dust[i] = lit_mist[i] = mist[i] = hr_splat(0);
    }
    find_beams(pixels, &rays, front, beams);
    for (int k = 0; k < air->steps; k++) {
        hr_f distance = front + ((float)k + 0.5f) * step, suns[HR_BATCH], mists[HR_BATCH];
        hr_v3 points[HR_BATCH];
        for (int i = 0; i < count; i++) {
            hr_store3(&points[i].x, hr_add_scaled3(eye, rays.way[i], distance));
        }
        find_sunlight(air, points, count, suns);
        for (int i = 0; i < count; i++) {
            hr_f high = points[i].y * (1 / DUST_HEIGHT),
                 away = distance * rays.length[i] * (1 / DUST_REACH);
            hr_f own = 1 / ((1 + high * high) * (1 + away * away));
            dust[i] += own;
            lit[i] += own * suns[i];
        }
        if (air->misty) {
            find_mist(pixels, points, count, mists);
            for (int i = 0; i < count; i++) {
                hr_f own = mists[i] * hr_ramp(MIST_FROM, 2 * MIST_FROM, distance * rays.length[i]);
                mist[i] += own;
                lit_mist[i] += own * suns[i];
            }
        }
    }
    for (int i = 0; i < count; i++) {
        hr_f metres = step * rays.length[i], glow = rays.glow[i];
        hr_f shown = DUST * metres * (0.05f + glow), sunlit = lit[i] * beams[i];
        hr_f shade = shown * (dust[i] - sunlit) * 2.2f;
        hr_v3 colour = hr_add_scaled3(hr_scale3(SHADED_DUST, shade), SUNLIT_DUST, shown * sunlit);
        hr_f depth = MIST * metres * mist[i], cover = depth / (1 + depth);
        hr_f sun = lit_mist[i] / (mist[i] + 1e-6f) * (0.6f + 0.8f * beams[i]);
        colour = hr_mix3(
            colour, scene_daylight(0.04f + sun * (0.27f + 0.2f * glow), hr_splat(0.6f)), cover);
        hr_output_blended(pixels, i,
                          (hr_v4){colour.x, colour.y, colour.z, hr_mix(shade, hr_splat(1), cover)});
    }
}

HR_MATERIAL(beams, .card = air_place_slabs, .pixel = pixel, .varying_count = AIR_VARYING_COUNT,
            .textured = true);
