// The layer of cumulus, as the sky and the sun see it. In the clouds' hr_texture, red is its
// thickness, whose edge lies at a half; green is the sunlight on it; blue is the cirrus far above.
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

HR_INLINE hr_packed clouds_sample(const scene_uniforms *scene, const hr_texture *clouds,
                                  const clouds_place *place) {
    hr_v2 uv = {place->offset.x + (scene->eye.x / SCENE_CLOUD_TILE + scene->cloud_drift.x),
                place->offset.y + (scene->eye.z / SCENE_CLOUD_TILE + scene->cloud_drift.y)};
    return hr_sample_packed(clouds, uv, place->lod);
}

// The share of the sky that a cloud of this thickness hides. The high qualities have solid clouds
// in their place.
HR_INLINE hr_f clouds_cover(const scene_uniforms *scene, hr_f thickness) {
    return scene->shadows ? hr_splat(0) : hr_smoothstep(0.46f, 0.58f, thickness);
}
