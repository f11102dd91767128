// The land. Its colour and sunlight are baked; its pixels find their place from their depth.
#include "shaders_sw/ground.h"

#define FINE_TILE 3.4f    // metres
#define COARSE_TILE 47.0f // likewise, on turf
#define CRAG_TILE 310.0f
#define FINE_REACH 75.0f

static void vertex(const hr_vertices *vertices) {
    const terrain_uniforms *land = vertices->uniforms;
    const terrain_patch patch = *(const terrain_patch *)vertices->instance;
    vec3s eye = vertices->camera->eye;
    float reach = TERRAIN_REACH * patch.size;
    for (int i = 0; i < vertices->count; i++) {
        hr_v2 cell = hr_attribute2(vertices, i, 0);
        hr_v3 at = {cell.x * patch.cell + patch.x, {0}, cell.y * patch.cell + patch.z};
        at.y = ground_height(land, at.x, at.z);
        hr_v3 offset = {at.x - eye.x, hr_splat(patch.eye_height), at.z - eye.z};
        hr_f8 morph = hr_ramp(TERRAIN_MORPH_START * reach, 0.99f * reach, hr_length3(offset));
        if (hr_any(morph > 0)) {
            hr_v3 even = {hr_floor(cell.x * 0.5f) * (2 * patch.cell) + patch.x,
                          {0},
                          hr_floor(cell.y * 0.5f) * (2 * patch.cell) + patch.z};
            even.y = ground_height(land, even.x, even.z);
            at = hr_select3(morph >= 1, even, hr_mix3(at, even, morph));
        }
        at.y = hr_max(at.y, hr_splat(patch.floor));
        hr_set_position(vertices, i, hr_project(vertices->camera, at));
    }
}

typedef struct spot {
    hr_v3 position;
    hr_f8 distance, lod;
    hr_f8 turf, grain; // grain is about 0
    hr_packed texel;
} spot;

// Far out the detail is crags, laid on a tilted plane so that cliffs do not stretch it.
HR_INLINE void add_coarse_grain(const terrain_uniforms *land, spot *at) {
    hr_v3 p = at->position;
    hr_i8 high = p.y > 60;
    hr_f8 per_metre = hr_select(high, hr_splat(1 / CRAG_TILE), hr_splat(1 / COARSE_TILE));
    hr_v2 uv = {(p.x + 0.7f * p.y) * per_metre, (p.z - 0.9f * p.y) * per_metre};
    hr_packed texel = hr_sample_packed(&land->detail, uv, at->lod + hr_rough_log2(per_metre));
    hr_v4 detail = hr_unpack_texel(texel);
    hr_f8 grain = hr_mix(hr_select(high, detail.z, detail.w), detail.w, at->turf) - 0.5f;
    at->grain = grain * hr_ramp(0, 12, hr_abs(p.y - 60));
}

HR_INLINE void add_fine_grain(const terrain_uniforms *land, spot *at) {
    hr_v2 uv = {at->position.x * (1 / FINE_TILE), at->position.z * (1 / FINE_TILE)};
    hr_v4 detail =
        hr_unpack_texel(hr_sample_packed(&land->detail, uv, at->lod - __builtin_log2f(FINE_TILE)));
    at->grain += (hr_mix(detail.y, detail.x, at->turf) - 0.5f) *
                 hr_ramp(FINE_REACH, 0.3f * FINE_REACH, at->distance);
}

static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    const terrain_uniforms *land = pixels->uniforms;
    spot spots[HR_BATCH];
    float per_pixel = 1 / pixels->camera->pixels_per_unit;
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 position = hr_world_position(pixels, i);
        hr_v3 offset = hr_sub3(position, hr_splat3(scene->eye));
        hr_f8 distance = hr_length3(offset);
        // The lowland is level, so a pixel is stretched along it; slopes face the eye more.
        hr_f8 facing = hr_abs(offset.y) / distance + 0.02f + hr_clamp(position.y * 0.002f, 0, 0.3f);
        hr_store3(&spots[i].position.x, position);
        spots[i].distance = distance;
        spots[i].lod = hr_rough_log2(distance * per_pixel) - 0.5f * hr_rough_log2(facing);
    }
    for (int i = 0; i < pixels->count; i++) {
        spot *at = &spots[i];
        at->texel = ground_texel(land, at->position.x, at->position.z, at->lod - 0.6f);
        at->turf = ground_turf(hr_unpack_texel(at->texel));
    }
    for (int i = 0; i < pixels->count; i++) {
        add_coarse_grain(land, &spots[i]);
    }
    for (int i = 0; i < pixels->count; i++) {
        if (hr_any(spots[i].distance < FINE_REACH)) {
            add_fine_grain(land, &spots[i]);
        }
    }
    for (int i = 0; i < pixels->count; i++) {
        const spot *at = &spots[i];
        hr_v4 texel = hr_unpack_texel(at->texel);
        hr_f8 grain = hr_max(at->grain, hr_splat(-0.55f));
        hr_v3 albedo = hr_scale3(hr_linear3(texel), 1 + 0.9f * grain);
        hr_f8 sun = texel.w * WORLD_MAP_SUN_RANGE * (1 + 1.3f * grain) *
                    scene_cloud_light(scene, at->position);
        hr_output_colour(pixels, i,
                         pixels->has_decals ? scene_marked(albedo, sun, hr_decal(pixels, i))
                                            : hr_mul3(albedo, scene_daylight(sun, hr_splat(1))));
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 offset = hr_sub3(spots[i].position, hr_splat3(scene->eye));
        scene_haze haze = scene_haze_along(scene, offset, spots[i].distance);
        hr_output_colour(pixels, i, scene_through(haze, *pixels->colour[i]));
    }
}

HR_MATERIAL(terrain, .vertex = vertex, .pixel = pixel);
