// The sun's shadows of the high qualities, where the scene has `shadows`.
#pragma once

#include "engine/render/shadow_sampler.h"
#include "shaders_sw/lighting.h"

// Of the sun still reaches a shadow, as it does through the trees' baked ones.
#define SHADOW_FLOOR 0.06f

// What casts a shadow on the ground also hides some of its sky. This share of the light is left.
HR_INLINE hr_f shadow_depth(hr_shadow shadow) {
    return 1 - SCENE_SKY_IN_SHADOW * (1 - shadow.light);
}

// As hr_sample_shadows, out of line: the lower qualities' shaders stay as compact as they were.
HR_FUSED __attribute__((noinline, unused)) static void
shadows_on(const scene_uniforms *scene, const hr_v3 *positions, const hr_v3 *normals,
           float clearance, int count, hr_shadow *shadows) {
    hr_sample_shadows(scene->shadows, positions, normals, clearance, count, shadows);
    for (int i = 0; i < count; i++) {
        shadows[i].light = SHADOW_FLOOR + (1 - SHADOW_FLOOR) * shadows[i].light;
    }
}

// For the pixels of a thing that has no surface to speak of, such as a card, whose body lies
// `behind` them by so many metres. Casters within `clearance` metres are taken for the thing
// itself.
HR_INLINE void shadows_on_pixels(const hr_pixels *pixels, float behind, float clearance,
                                 hr_shadow *shadows) {
    hr_v3 positions[HR_BATCH];
    hr_store3(&positions[0].x, hr_rgb(0, 0, 0)); // GCC does not know that a batch is never empty
    for (int i = 0; i < pixels->count; i++) {
        hr_store3(&positions[i].x,
                  hr_add_scaled3(hr_splat3(pixels->camera->eye), hr_view_ray(pixels, i),
                                 hr_distance(pixels, i) + behind));
    }
    shadows_on(pixels->globals, positions, NULL, clearance, pixels->count, shadows);
}
