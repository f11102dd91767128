#include "shaders_sw/water.h"

#include "shaders_sw/ground.h"

static void vertex(const hr_vertices *vertices) {
    for (int i = 0; i < vertices->count; i++) {
        hr_v2 at = hr_attribute2(vertices, i, 0);
        hr_set_position(vertices, i,
                        hr_project(vertices->camera, (hr_v3){at.x, hr_splat(WORLD_WATER_LEVEL), at.y}));
    }
}

typedef struct spot {
    hr_v3 offset; // from the eye
    hr_f8 distance, lod;
    hr_v2 slope;
    hr_packed bed, mirrored;
} spot;

// Two trains of ripples that cross. The larger also says where the wind ruffles the surface.
HR_INLINE void find_slope(const scene_uniforms *scene, const hr_texture *ripples, spot *at) {
    const float small = 1 / 7.0f, large = 1 / 61.0f;
    float turns = scene->seconds / SCENE_PERIOD_SECONDS;
    hr_f8 x = at->offset.x + scene->eye.x, z = at->offset.z + scene->eye.z;
    hr_v4 a = hr_sample(ripples, (hr_v2){x * small - 31 * turns, z * small - 43 * turns},
                        at->lod + __builtin_log2f(small));
    hr_v4 b = hr_sample(ripples, (hr_v2){(x + z * 0.3f) * large - 7 * turns, z * large + 9 * turns},
                        at->lod + __builtin_log2f(large));
    hr_f8 wind = 0.05f + 0.3f * b.z * b.z;
    at->slope = (hr_v2){(a.x + b.x - 1) * wind, (a.y + b.y - 1) * wind};
}

HR_INLINE hr_v3 shade(const scene_uniforms *scene, const spot *at) {
    hr_v3 ray = hr_scale3(at->offset, 1 / at->distance);
    hr_f8 into = hr_saturate(-ray.y - ray.x * at->slope.x - ray.z * at->slope.y);
    hr_v3 bounced = {ray.x + 2 * into * at->slope.x, ray.y + 2 * into, ray.z + 2 * into * at->slope.y};
    hr_v3 miss = hr_sub3(bounced, hr_splat3(SCENE_SUN_DIRECTION));
    hr_v4 bed = hr_unpack_texel(at->bed);
    hr_f8 sun = bed.w * WORLD_MAP_SUN_RANGE;
    hr_f8 glint = hr_ramp(0.009f, 0, hr_dot3(miss, miss));

    // The bed is red only where the water is shallow, and there the mirror gives way to it.
    hr_f8 grazing = (1 - into) * (1 - into);
    hr_f8 mirror = (0.1f + 0.82f * grazing * grazing) * (1 - 0.6f * hr_ramp(0.25f, 0.42f, bed.x));
    hr_v3 below = hr_mul3(hr_linear3(bed), scene_daylight(sun, hr_splat(1)));
    below = scene_through(scene_haze_along(scene, at->offset, at->distance), below);
    hr_v3 above = hr_scale3(hr_linear3(hr_unpack_texel(at->mirrored)), hr_splat(1 / WATER_REFLECTION_EXPOSURE));
    return hr_add_scaled3(hr_mix3(below, above, mirror), hr_splat3(SCENE_SUN_COLOUR),
                          9 * glint * glint * sun);
}

static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    const water_uniforms *water = pixels->uniforms;
    const hr_texture ripples = *water->ripples, reflection = *water->reflection;
    const hr_camera *camera = pixels->camera;
    spot spots[HR_BATCH];
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 offset = hr_scale3(hr_view_ray(pixels, i), hr_distance(pixels, i));
        hr_f8 distance = hr_length3(offset);
        hr_store3(&spots[i].offset.x, offset);
        spots[i].distance = distance;
        spots[i].lod = hr_rough_log2(distance * (1 / camera->pixels_per_unit)) -
                       0.7f * hr_rough_log2(hr_abs(offset.y) / distance + 0.002f);
    }
    for (int i = 0; i < pixels->count; i++) {
        find_slope(scene, &ripples, &spots[i]);
    }
    for (int i = 0; i < pixels->count; i++) {
        spot *at = &spots[i];
        at->bed = ground_texel(water->land, at->offset.x + scene->eye.x + 3 * at->slope.x,
                               at->offset.z + scene->eye.z + 3 * at->slope.y, at->lod);
    }
    for (int i = 0; i < pixels->count; i++) {
        spot *at = &spots[i];
        hr_v2 screen = hr_screen(pixels, i);
        hr_f8 across = at->slope.x * camera->right.x + at->slope.y * camera->right.z;
        hr_f8 along = at->slope.y * camera->right.x - at->slope.x * camera->right.z;
        hr_v2 uv = {0.5f + 0.5f * screen.x + 0.12f * across, 0.5f + 0.5f * screen.y + 0.5f * along};
        at->mirrored = hr_sample_level_packed(&reflection, uv, hr_splat_int(0));
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 colour = shade(scene, &spots[i]);
        if (pixels->has_decals) {
            colour = hr_add_scaled3(colour, hr_splat3(SCENE_FIRE_COLOUR), 0.08f * hr_decal(pixels, i).z);
        }
        hr_output_colour(pixels, i, colour);
    }
}

HR_MATERIAL(water, .vertex = vertex, .pixel = pixel);
