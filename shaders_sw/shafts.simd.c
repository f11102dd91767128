// Shafts of sunlight between the shadows near the eye, in the evening's dust.
#include "shaders_sw/air_math.h"
#include "shaders_sw/shadows.h"

// All chosen by eye. The dust lies low, and thins with distance so that the far view stays clear.
#define DUST 0.013f       // the share of the sun's light that a metre of it sends on, at most
#define DUST_HEIGHT 45.0f // metres over the lake, at which half is left
#define DUST_REACH 25.0f  // and metres from the eye
#define FAINTEST 0.1f     // of that is left far from the sun, where no shafts are drawn
#define SHADE 1.5f        // how much shadowed air darkens the haze behind it, against that share

enum { SLAB_STEPS = 12 };
enum { DENSITY = AIR_VARYING_COUNT, VARYING_COUNT };

// The more shadows cross a line over the eye, the more dust shows: in the open it would only veil
// the view. The line is long and finely sampled, so that this changes slowly as the eye moves.
HR_INLINE hr_f find_density(const scene_uniforms *scene) {
    enum { STEPS = 128 };
    const float half = 11, above = 2.5f; // metres; it clears the soldiers
    hr_v3 across = hr_rgb(half * SCENE_SUN_Z, 0, -half * SCENE_SUN_X);
    hr_v3 start = hr_sub3(hr_splat3(scene->eye), across);
    start.y += above;
    hr_shadows solids = *scene->shadows;
    solids.haze = NULL;
    hr_f lit = hr_light_along(&solids, start, hr_add3(across, across), STEPS);
    return DUST * hr_smoothstep(1, 0.3f, lit);
}

static void card(const hr_cards *cards) {
    air_place_slabs(cards);
    for (int i = 0; i < cards->count; i++) {
        hr_shaded_cards *out = &cards->out[i];
        out->varying[DENSITY] = find_density(cards->globals);
        out->right.x = hr_select(out->varying[DENSITY] > 0, out->right.x, hr_splat(0));
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    const hr_f front = hr_flat_varying(pixels, AIR_FRONT),
               thickness = hr_flat_varying(pixels, AIR_THICKNESS);
    for (int i = 0; i < pixels->count; i++) {
        hr_v3 ray = hr_view_ray(pixels, i), way = hr_scale3(ray, thickness);
        hr_v3 start = hr_add_scaled3(hr_splat3(scene->eye), ray, front);
        hr_v3 middle = hr_add_scaled3(start, way, hr_splat(0.5f));
        hr_f length = hr_length3(ray);
        hr_f glow = scene_glow(hr_dot3(ray, hr_splat3(SCENE_SUN_DIRECTION)) / length);
        hr_f high = middle.y * (1 / DUST_HEIGHT),
             away = (front + 0.5f * thickness) * length * (1 / DUST_REACH);
        hr_f dust = hr_flat_varying(pixels, DENSITY) * thickness * length /
                    ((1 + high * high) * (1 + away * away));
        dust *= hr_max(glow * glow - FAINTEST, hr_splat(0));
        if (!hr_any(dust > 0)) {
            hr_output_packed(pixels, i, (hr_packed){{0}, {0}});
            continue;
        }
        dust *= scene_cloud_light(scene, middle);
        hr_f lit = hr_light_along(scene->shadows, start, way, SLAB_STEPS);
        hr_v3 colour = hr_scale3(hr_splat3(SCENE_SUN_COLOUR), dust * lit);
        hr_output_blended(pixels, i,
                          (hr_v4){colour.x, colour.y, colour.z, SHADE * dust * (1 - lit)});
    }
}

HR_MATERIAL(shafts, .card = card, .pixel = pixel, .varying_count = VARYING_COUNT, .textured = true);
