// Materials for test_light.c. Their corners are in the world, on level ground.
#include "engine/render/anisotropy.h"
#include "engine/render/shader.h"
#include "engine/render/shadow_sampler.h"

static void vertex(const hr_vertices *vertices) {
    for (int i = 0; i < vertices->count; i++) {
        hr_set_position(vertices, i, hr_project(vertices->camera, hr_attribute3(vertices, i, 0)));
    }
}

// The uniforms are hr_shadows. Red is the light, green is whether that is known, and blue is the
// light in the air before it.
static void show_light(hr_pixels *pixels) {
    hr_v3 eye = hr_splat3(pixels->camera->eye);
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 at = hr_world_position(pixels, i);
        hr_v3 up = hr_rgb(0, 1, 0);
        hr_shadow shadow;
        hr_sample_shadows(pixels->uniforms, &at, &up, 0, 1, &shadow);
        hr_f air = hr_light_along(pixels->uniforms, eye, hr_sub3(at, eye), 40);
        hr_output_colour(pixels, i, (hr_v3){shadow.light, shadow.known, air});
    }
}

// The uniforms are a texture, a metre wide. Red has one tap of it, and green eight.
static void filter(hr_pixels *pixels) {
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 position = hr_world_position(pixels, i);
        hr_packed means[2] = {0};
        for (int k = 0, taps = 1; k < 2; k++, taps = 8) {
            hr_footprint patch = hr_footprint_on(pixels->camera, position, hr_rgb(0, 1, 0), taps);
            for (int tap = 0; tap < taps; tap++) {
                hr_v3 at = hr_footprint_tap(&patch, position, tap, taps);
                means[k] = hr_add_tap(
                    means[k], hr_sample_packed(pixels->uniforms, (hr_v2){at.x, at.z}, patch.lod),
                    tap);
            }
        }
        hr_output_colour(
            pixels, i,
            (hr_v3){hr_unpack_texel(means[0]).x, hr_unpack_texel(means[1]).x, hr_splat(0)});
    }
}

HR_MATERIAL(sunlit, .vertex = vertex, .pixel = show_light);
HR_MATERIAL(slanted, .vertex = vertex, .pixel = filter);
