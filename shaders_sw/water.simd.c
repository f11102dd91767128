#include "shaders_sw/water.h"

#include "shaders_sw/ground.h"

#define FOAM_COLOUR hr_rgb(1.0f, 0.85f, 0.78f) // in the evening's light

static void vertex(const hr_vertices *vertices) {
    for (int i = 0; i < vertices->count; i++) {
        hr_v2 at = hr_attribute2(vertices, i, 0);
        hr_set_position(vertices, i,
                        hr_project(vertices->camera, (hr_v3){at.x, hr_splat(0), at.y}));
    }
}

// One train of ripples, `tile` metres wide, which moves by whole tiles in the scene's period.
HR_INLINE void fetch_ripples(const hr_pixels *pixels, const scene_batch *at, const hr_f *lod,
                             float tile, vec2s drift, hr_packed *texels) {
    hr_texture ripples = *((const water_uniforms *)pixels->uniforms)->ripples;
    ripples.clamp = false; // as it is; this tells the compiler
    float turns = ((const scene_uniforms *)pixels->globals)->seconds / SCENE_PERIOD_SECONDS;
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < at->count; i++) {
        hr_v2 uv = {at->position[i].x * (1 / tile) + drift.x * turns,
                    at->position[i].z * (1 / tile) + drift.y * turns};
        hr_locate(&spots[i], &ripples, uv,
                  hr_nearest_level(&ripples, lod[i] - __builtin_log2f(tile)));
    }
    hr_fetch_batch(pixels, &ripples, spots, texels);
}

// Two trains cross. The larger also says where the wind ruffles the surface.
HR_INLINE void find_slopes(const hr_pixels *pixels, const scene_batch *at, const hr_f *lod,
                           hr_v2 *slopes) {
    hr_packed small[HR_BATCH], large[HR_BATCH];
    fetch_ripples(pixels, at, lod, 7, (vec2s){{-31, -43}}, small);
    fetch_ripples(pixels, at, lod, 61, (vec2s){{-7, 9}}, large);
    for (int i = 0; i < at->count; i++) {
        hr_u sums = (hr_u)small[i].red_green + (hr_u)large[i].red_green;
        hr_f wind = hr_unpack_texel(large[i]).z;
        wind = (0.025f + 0.2f * wind * wind) * (1.0f / HR_TEXEL_ONE);
        slopes[i].x = hr_to_float((hr_i)(sums & 0xffff) - HR_TEXEL_ONE) * wind;
        slopes[i].y = hr_to_float((hr_i)(sums >> 16) - HR_TEXEL_ONE) * wind;
    }
}

// Rings spread from each blast, and foam lies within them. `out` and `front` are in blast sizes.
HR_INLINE void add_rings(const scene_shock *shock, const scene_batch *at, hr_v2 *slopes,
                         hr_f *foam) {
    float left = 1 - shock->share,
          front = 3 * (1 - left * left * left) * (0.75f + 0.25f * shock->share);
    for (int i = 0; i < at->count; i++) {
        hr_f east = at->position[i].x - shock->x, south = at->position[i].z - shock->z;
        hr_f distance = hr_sqrt(east * east + south * south + 1e-3f), out = distance / shock->size;
        if (hr_any(out < front)) {
            hr_f behind = hr_max(front - out, hr_splat(0));
            hr_f wave =
                hr_sin_turns(behind * (2 + behind)) * left * hr_saturate(1.1f - 0.5f * behind);
            hr_f churn = 1 + 14 * (slopes[i].x - slopes[i].y);
            foam[i] += hr_saturate(churn * left *
                                   (hr_saturate(4 * behind) * hr_ramp(1, 0.1f, out) +
                                    hr_max(wave - 0.35f, hr_splat(0))));
            slopes[i].x += 0.22f * wave * east / distance;
            slopes[i].y += 0.22f * wave * south / distance;
        }
    }
}

HR_INLINE void fetch_reflection(const hr_pixels *pixels, const hr_v2 *slopes, hr_packed *texels) {
    hr_texture reflection = *((const water_uniforms *)pixels->uniforms)->reflection;
    reflection.clamp = true; // likewise
    vec3s right = pixels->camera->right;
    hr_spot spots[HR_BATCH];
    for (int i = 0; i < pixels->count; i++) {
        hr_v2 screen = hr_screen(pixels, i);
        hr_f across = slopes[i].x * right.x + slopes[i].y * right.z,
             along = slopes[i].y * right.x - slopes[i].x * right.z;
        hr_locate(&spots[i], &reflection,
                  (hr_v2){0.5f + 0.5f * screen.x + 0.12f * across,
                          0.5f + 0.5f * (screen.y +
                                         hr_clamp(along, -WATER_RIPPLE_REACH, WATER_RIPPLE_REACH))},
                  hr_splat_int(0));
    }
    hr_fetch_batch(pixels, &reflection, spots, texels);
}

// The share of the light that the surface mirrors, and how much of the sun is in that.
HR_INLINE hr_v2 reflect(hr_v3 ray, hr_v2 slope) {
    hr_f into = hr_saturate(-ray.y - ray.x * slope.x - ray.z * slope.y), twice = into + into;
    hr_v3 miss = {ray.x + twice * slope.x - SCENE_SUN_X, ray.y + twice - SCENE_SUN_Y,
                  ray.z + twice * slope.y - SCENE_SUN_Z};
    hr_f glint = hr_ramp(0.009f, 0, hr_dot3(miss, miss)), grazing = (1 - into) * (1 - into);
    return (hr_v2){0.12f + 0.82f * grazing * grazing, 9 * glint * glint};
}

// A shadow takes the sun from the bed and from the glints, and with it some of the surface's sheen.
HR_INLINE void receive_shadows(const hr_pixels *pixels, const scene_batch *at, hr_packed *beds,
                               hr_v2 *shares) {
    hr_shadow shadows[HR_BATCH];
    shadows_on(pixels->globals, at->position, NULL, 0, at->count, shadows);
    for (int i = 0; i < at->count; i++) {
        hr_i kept = hr_truncate(shadows[i].light * (float)INT16_MAX) << 16 | INT16_MAX;
        beds[i].blue_alpha = hr_mul16(beds[i].blue_alpha, kept);
        shares[i].x *= shadow_depth(shadows[i]);
    }
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    const terrain_uniforms *land = ((const water_uniforms *)pixels->uniforms)->land;
    const scene_uniforms *scene = pixels->globals;
    const hr_camera *camera = pixels->camera;
    scene_batch at;
    hr_f lod[HR_BATCH];
    hr_v2 slopes[HR_BATCH], shares[HR_BATCH];
    hr_spot spots[HR_BATCH];
    hr_packed beds[HR_BATCH], mirrored[HR_BATCH];
    hr_v3 below[HR_BATCH];
    scene_place_batch(pixels, &at);
    float bias =
        -__builtin_log2f(camera->pixels_per_unit) - 0.7f * __builtin_log2f(camera->eye.y + 0.1f);
    for (int i = 0; i < at.count; i++) {
        lod[i] = 1.7f * hr_rough_log2(at.distance[i]) + bias;
    }
    ground_locate_batch(spots, land, &at, lod);
    hr_prefetch_batch(pixels, &land->maps, spots);
    find_slopes(pixels, &at, lod, slopes);
    const scene_shocks *shocks = &scene->in_water;
    hr_f foam[HR_BATCH];
    for (int i = 0; shocks->count > 0 && i < at.count; i++) {
        foam[i] = hr_splat(0);
    }
    for (int i = 0; i < shocks->count; i++) {
        add_rings(&shocks->list[i], &at, slopes, foam);
    }
    fetch_reflection(pixels, slopes, mirrored);
    hr_fetch_batch(pixels, &land->maps, spots, beds);
    for (int i = 0; i < at.count; i++) {
        hr_v2 share =
            reflect(hr_scale3(hr_sub3(at.position[i], hr_splat3(camera->eye)), 1 / at.distance[i]),
                    slopes[i]);
        shares[i].x = share.x;
        shares[i].y = share.y;
    }
    if (scene->shadows) {
        receive_shadows(pixels, &at, beds, shares);
    }
    // The reflection has its haze already; that of the bed hardly shows where the bed does.
    for (int i = 0; i < at.count; i++) {
        hr_v4 bed = hr_unpack_texel(beds[i]);
        hr_f sun = bed.w * SCENE_BAKED_SUN_RANGE;
        hr_store3(&below[i].x, hr_mul3(hr_linear3(bed), scene_daylight(sun, hr_splat(1))));
        // The bed is red only where the water is shallow, and there the mirror gives way to it.
        shares[i].x *= 1 - 0.6f * hr_ramp(0.25f, 0.42f, bed.x);
        shares[i].y = shares[i].y * sun + 0.25f * hr_decal(pixels, i).z;
        if (shocks->count > 0) {
            hr_f white = hr_saturate(foam[i]);
            hr_store3(&below[i].x, hr_mix3(below[i], FOAM_COLOUR, white));
            shares[i].x *= 1 - white;
        }
    }
    for (int i = 0; i < at.count; i++) {
        hr_v3 above = hr_scale3(hr_linear3(hr_unpack_texel(mirrored[i])),
                                hr_splat(1 / WATER_REFLECTION_EXPOSURE));
        hr_output_colour(pixels, i,
                         hr_add_scaled3(hr_mix3(below[i], above, shares[i].x),
                                        hr_splat3(SCENE_SUN_COLOUR), shares[i].y));
    }
}

HR_MATERIAL(water, .vertex = vertex, .pixel = pixel);
