// Sun, sky, shadows and haze, for any kind of shader. A lit surface is:
//
//     const scene_uniforms *scene = pixels->globals;
//     hr_v3 light = scene_light(normal, scene_sunlight(scene, position), occlusion);
//     hr_v3 colour = scene_through(scene_haze_at(scene, position), hr_mul3(albedo, light));
//
// Sunlight and haze change slowly, so small things may find them once, in a vertex or card shader.
#pragma once

#include "engine/render/shader.h"
#include "shaders_sw/scene.h"

// The share of sunlight that the clouds let through.
HR_INLINE hr_f8 scene_cloud_light(const scene_uniforms *scene, hr_v3 position) {
    const float per_metre = SCENE_CLOUD_CELLS / SCENE_CLOUD_TILE;
    const float east = WORLD_SUN_X / WORLD_SUN_Y, south = WORLD_SUN_Z / WORLD_SUN_Y;
    hr_f8 below = SCENE_CLOUD_HEIGHT - position.y;
    hr_f8 u = (position.x + below * east) * per_metre + scene->cloud_drift.x * SCENE_CLOUD_CELLS;
    hr_f8 v = (position.z + below * south) * per_metre + scene->cloud_drift.y * SCENE_CLOUD_CELLS;
    hr_f8 column = hr_floor(u), row = hr_floor(v);
    hr_i8 index = (hr_truncate(row) & (SCENE_CLOUD_CELLS - 1)) * SCENE_CLOUD_CELLS +
                  (hr_truncate(column) & (SCENE_CLOUD_CELLS - 1));
    hr_v4 cell = hr_gather4(scene->cloud_cells, index * (int)sizeof(vec4s));
    u -= column;
    return cell.x + cell.y * u + (cell.z + cell.w * u) * (v - row);
}

// The share that mountains, trees and buildings let through, within the battlefield. A building
// should ask about a point a metre or so out from its wall.
HR_INLINE hr_f8 scene_baked_light(const scene_uniforms *scene, hr_v3 position) {
    const float middle = SCENE_SHADE_CELLS / 2.0f, last = SCENE_SHADE_CELLS - 4;
    const int pitch = SCENE_SHADE_CELLS + 1;
    hr_f8 u = hr_clamp(position.x + middle, 0, last), v = hr_clamp(position.z + middle, 0, last);
    hr_i8 column = hr_truncate(u), row = hr_truncate(v);
    hr_i8 offset = (row * pitch + column) * (int)sizeof(float);
    hr_v4 north = hr_gather4(scene->shade_heights, offset);
    hr_v4 south = hr_gather4(scene->shade_heights + pitch, offset);
    u -= hr_to_float(column);
    hr_f8 shade =
        hr_mix(hr_mix(north.x, north.y, u), hr_mix(south.x, south.y, u), v - hr_to_float(row));
    return hr_saturate((position.y - shade) * (1 / WORLD_PENUMBRA) + 0.5f);
}

// Both: how much of the sun reaches `position`, from 0 to 1.
HR_INLINE hr_f8 scene_sunlight(const scene_uniforms *scene, hr_v3 position) {
    return scene_baked_light(scene, position) * scene_cloud_light(scene, position);
}

// The light from these shares of the sun and of the sky.
HR_INLINE hr_v3 scene_daylight(hr_f8 sun, hr_f8 sky) {
    return hr_add_scaled3(hr_scale3(hr_splat3(SCENE_SKY_COLOUR), sky), hr_splat3(SCENE_SUN_COLOUR),
                          sun);
}

// The light on a matt surface. `normal` is a unit vector; `occlusion` is 1 in the open.
HR_INLINE hr_v3 scene_light(hr_v3 normal, hr_f8 sunlight, hr_f8 occlusion) {
    hr_f8 facing = hr_dot3(normal, hr_splat3(SCENE_SUN_DIRECTION));
    hr_f8 up = 0.5f + 0.5f * normal.y;
    hr_v3 light = scene_daylight(hr_max(facing, hr_splat(0)) * sunlight,
                                 (0.3f + 0.7f * up + 0.1f * facing) * occlusion);
    return hr_add_scaled3(light, hr_splat3(SCENE_BOUNCE_COLOUR), (1 - up) * occlusion);
}

// The colour of a surface under the decal layer: x is shadow, y scorch, z fire light and w a glow
// of the surface itself. `sun` is as for scene_daylight.
HR_INLINE hr_v3 scene_marked(hr_v3 albedo, hr_f8 sun, hr_v4 marks) {
    hr_v3 light = scene_daylight(sun * (1 - marks.x), 1 - 0.25f * marks.x);
    light = hr_add_scaled3(light, hr_splat3(SCENE_FIRE_COLOUR), marks.z);
    albedo = hr_mix3(albedo, hr_rgb(0.018f, 0.014f, 0.012f), marks.y);
    return hr_add_scaled3(hr_mul3(albedo, light), hr_splat3(SCENE_GLOW_COLOUR), marks.w);
}

// 1 towards the sun and 0 away from it, from the cosine of the angle to it.
HR_INLINE hr_f8 scene_glow(hr_f8 sun_cosine) {
    hr_f8 near = 0.5f + 0.5f * sun_cosine;
    near *= near;
    return near * near;
}

// The colour of endless haze: the sky at the horizon.
HR_INLINE hr_v3 scene_horizon(hr_f8 glow) {
    return hr_mix3(hr_rgb(0.56f, 0.42f, 0.46f), hr_rgb(1.55f, 0.80f, 0.33f), glow);
}

// What the air between the eye and a point does: colour * clear + veil.
typedef struct scene_haze {
    hr_v3 veil;
    hr_f8 clear;
} scene_haze;

// For a point at `offset` from the eye, which is `distance` long.
HR_INLINE scene_haze scene_haze_along(const scene_uniforms *scene, hr_v3 offset, hr_f8 distance) {
    // The air thins with height, so the foot of each ridge is paler than the crest before it.
    hr_f8 height = hr_abs(offset.y + 2 * scene->eye.y);
    hr_f8 depth = distance * (0.00005f + 0.105f / (330 + height));
    hr_f8 clear = 1 / (1 + depth * (1 + 0.6f * depth)), thick = 1 - clear;
    hr_f8 glow = scene_glow(hr_dot3(offset, hr_splat3(SCENE_SUN_DIRECTION)) / distance);
    // Thin haze is blue; the horizon's colour comes with depth, and sooner towards the sun.
    hr_v3 tint =
        hr_mix3(hr_rgb(0.13f, 0.21f, 0.36f), scene_horizon(glow), thick + clear * glow * 0.55f);
    return (scene_haze){hr_scale3(tint, thick), clear};
}

HR_INLINE scene_haze scene_haze_at(const scene_uniforms *scene, hr_v3 position) {
    hr_v3 offset = hr_sub3(position, hr_splat3(scene->eye));
    return scene_haze_along(scene, offset, hr_length3(offset) + 1e-3f);
}

HR_INLINE hr_v3 scene_through(scene_haze haze, hr_v3 colour) {
    return hr_add_scaled3(haze.veil, colour, haze.clear);
}
