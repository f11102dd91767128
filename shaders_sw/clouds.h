// The layer of cumulus, as the sky and the sun see it. In the clouds' hr_texture, red is its
// thickness, whose edge lies at a half; green is the sunlight on it; blue is the cirrus far above.
// Red and blue are lone channels.
#pragma once

#include "shaders_sw/lighting.h"

// Where a unit ray meets the layer: in tiles from over the eye, and the level of detail there.
typedef struct clouds_place {
    hr_v2 offset;
    hr_f lod;
} clouds_place;

// The layer curves down to the horizon, which keeps far clouds from thinning to lines.
HR_INLINE hr_f clouds_rise(hr_v3 ray) {
    return hr_max(ray.y, hr_splat(0)) + 0.09f;
}

HR_INLINE clouds_place clouds_meet(hr_v3 ray, float lod_at_zenith) {
    hr_f reach = 1 / clouds_rise(ray), tiles = reach * (SCENE_CLOUD_HEIGHT / SCENE_CLOUD_TILE);
    return (clouds_place){{ray.x * tiles, ray.z * tiles},
                          1.5f * hr_rough_log2(reach) + lod_at_zenith};
}

HR_INLINE float clouds_lod_at_zenith(const hr_camera *camera) {
    return __builtin_log2f(SCENE_CLOUD_HEIGHT / SCENE_CLOUD_TILE / camera->pixels_per_unit);
}

HR_INLINE void clouds_locate(hr_spot *spot, const scene_uniforms *scene, const hr_texture *clouds,
                             const clouds_place *place) {
    hr_v2 uv = {place->offset.x + (scene->eye.x / SCENE_CLOUD_TILE + scene->cloud_drift.x),
                place->offset.y + (scene->eye.z / SCENE_CLOUD_TILE + scene->cloud_drift.y)};
    hr_locate(spot, clouds, uv, hr_nearest_level(clouds, place->lod));
}

// The share of the sky that the layer hides there.
HR_INLINE hr_f clouds_cover(const hr_texture *clouds, const hr_spot *spot) {
    return hr_smoothstep(-0.04f, 0.08f, hr_unpack_channel(hr_fetch_channel(clouds, 0, spot)));
}

// The high qualities draw solid clouds in its place.
HR_INLINE bool clouds_are_flat(const scene_uniforms *scene) {
    return !scene->shadows;
}
