#include "shaders_sw/structure.h"

#include "shaders_sw/shadows.h"
#include "shaders_sw/shape_attributes.h"

#define FLUTTER 0.3f        // metres to each side, at full slack
#define FLUTTER_BEATS 1080  // in the scene's period
#define FLUTTER_LENGTH 2.4f // metres from wave to wave
#define DAMP_HEIGHT 2.5f    // metres over which a wall's foot gets less of the sky
#define GRAZING                                                                                    \
    0.15f // the cosine by which a face may turn from the sun, and its bumps still catch it
#define LAMP_LIGHT 3.0f

// The unit of the texture coordinates is the height of all the patterns together.
#define PER_METRE (1 / (STRUCTURE_PATTERNS * STRUCTURE_PATTERN_HEIGHT))

enum { UV = 0, NORMAL = 2, COLOUR = 5, SURFACE = 8, HEIGHT, VARYING_COUNT };

HR_INLINE hr_v3 turned(const structure_instance *instance, hr_v3 v) {
    hr_v3 level = hr_add_scaled3(hr_scale3(hr_splat3(instance->axes[0]), v.x),
                                 hr_splat3(instance->axes[2]), v.z);
    return hr_add_scaled3(level, hr_splat3(instance->axes[1]), v.y);
}

// Metres across a face and up it. Each face begins at a place of its own, which its normal gives.
HR_INLINE hr_v2 lay_pattern(hr_v3 position, hr_v3 normal) {
    hr_v3 across = hr_normalize3((hr_v3){normal.z + 1e-3f, hr_splat(0), -normal.x});
    return (hr_v2){hr_dot3(position, across) + 1.3f * normal.x + 0.9f * normal.z,
                   -hr_dot3(position, hr_cross3(normal, across))};
}

// Waves run down the wind and down the cloth, and push it aside.
HR_INLINE void flutter(const scene_uniforms *scene, hr_f slack, hr_v3 *position, hr_v3 *normal) {
    hr_f turns = scene->seconds * ((float)FLUTTER_BEATS / SCENE_PERIOD_SECONDS) -
                 (position->x * SCENE_WIND_X + position->z * SCENE_WIND_Z - 0.6f * position->y) *
                     (1 / FLUTTER_LENGTH);
    hr_v3 aside = hr_rgb(-SCENE_WIND_Z, 0.15f, SCENE_WIND_X);
    *position = hr_add_scaled3(*position, aside, FLUTTER * slack * hr_sin_turns(turns));
    *normal = hr_add_scaled3(*normal, hr_rgb(SCENE_WIND_X, -0.3f, SCENE_WIND_Z),
                             0.8f * slack * hr_cos_turns(turns) * hr_dot3(*normal, aside));
}

static void vertex(const hr_vertices *vertices) {
    const structure_instance own = *(const structure_instance *)vertices->instance;
    for (int i = 0; i < vertices->count; i++) {
        hr_v3 position = hr_scale3(hr_attribute3(vertices, i, SHAPE_POSITION), hr_splat(own.scale));
        hr_v3 normal = hr_attribute3(vertices, i, SHAPE_NORMAL);
        hr_v2 metres = lay_pattern(position, normal);
        hr_set_varying2(vertices, i, UV, (hr_v2){metres.x * PER_METRE, metres.y * PER_METRE});
        hr_set_varying(vertices, i, HEIGHT,
                       hr_abs(position.y) * (1 / DAMP_HEIGHT) + hr_abs(normal.y));
        position = hr_add3(hr_splat3(own.place), turned(&own, position));
        normal = turned(&own, normal);
        hr_f slack = hr_attribute(vertices, i, SHAPE_BONE);
        if (hr_any(slack > 0)) {
            flutter(vertices->globals, slack * (1.0f / STRUCTURE_FULL_SLACK), &position, &normal);
        }
        hr_set_position(vertices, i, hr_project(vertices->camera, position));
        hr_set_varying3(vertices, i, NORMAL, normal);
        hr_set_varying3(vertices, i, COLOUR, hr_attribute3(vertices, i, SHAPE_COLOUR));
        hr_set_varying(vertices, i, SURFACE, hr_attribute(vertices, i, SHAPE_SURFACE));
    }
}

HR_INLINE void fetch_patterns(const hr_pixels *pixels, hr_packed *texels) {
    hr_texture texture = *(const hr_texture *)pixels->uniforms;
    texture.clamp = false;    // as it is, but now the compiler knows
    const float rim = 0.004f; // of a pattern is left out, where the filter would reach the next
    hr_spot spots[HR_BATCH];
    hr_v2 places[HR_BATCH];
    for (int i = 0; i < pixels->count; i++) {
        hr_v2 uv = hr_varying2(pixels, i, UV);
        hr_f pattern = hr_floor(hr_clamp(hr_varying(pixels, i, SURFACE) + 0.5f, 0, SURFACE_ROCK));
        places[i].x = uv.x * (1 / (PER_METRE * STRUCTURE_PATTERN_WIDTH));
        places[i].y =
            (pattern + hr_clamp(hr_fract(uv.y * (float)STRUCTURE_PATTERNS), rim, 1 - rim)) *
            (1.0f / STRUCTURE_PATTERNS);
    }
    for (int i = 0; i < pixels->count; i++) {
        hr_locate(&spots[i], &texture, places[i], hr_nearest_level(&texture, hr_lod(pixels, i)));
    }
    hr_fetch_batch(pixels, &texture, spots, texels);
}

// The baked shade has cells of a metre and counts the building itself, so a wall asks about a
// point out in front of it.
HR_INLINE hr_v3 before_face(hr_v3 position, hr_v3 normal) {
    hr_v3 outside = hr_add3(position, (hr_v3){1.1f * normal.x, hr_splat(0.3f), 1.1f * normal.z});
    return hr_add_scaled3(outside, hr_splat3(SCENE_SUN_DIRECTION),
                          1.6f - 1.4f * normal.y * normal.y);
}

// The share of the sun that reaches each pixel. What faces away from it need not look that up.
HR_INLINE void find_sunlight(const hr_pixels *pixels, const scene_batch *at, hr_f *suns) {
    const scene_uniforms *scene = pixels->globals;
    hr_v3 normals[HR_BATCH];
    hr_f shares[HR_BATCH], most = hr_splat(0);
    for (int i = 0; i < at->count; i++) {
        hr_v3 normal = hr_varying3(pixels, i, NORMAL);
        hr_store3(&normals[i].x, normal);
        suns[i] = shares[i] = hr_ramp(-GRAZING, 0, hr_dot3(normal, hr_splat3(SCENE_SUN_DIRECTION)));
        most = hr_max(most, shares[i]);
    }
    if (!hr_any(most > 0)) {
        return;
    }
    hr_v3 outside[HR_BATCH];
    for (int i = 0; i < at->count; i++) {
        hr_store3(&outside[i].x, before_face(at->position[i], normals[i]));
    }
    scene_cloud_light_batch(scene, at->position, at->count, suns);
    for (int i = 0; i < at->count; i++) {
        suns[i] *= shares[i] * scene_baked_light(scene, outside[i]);
    }
    if (scene->shadows) {
        hr_shadow shadows[HR_BATCH];
        shadows_on(scene, at->position, normals, 0.03f, at->count, shadows);
        for (int i = 0; i < at->count; i++) {
            suns[i] *= shadows[i].light;
        }
    }
}

// Shadows and soot lie only on what is level.
HR_INLINE hr_f levelness(const hr_pixels *pixels, int i) {
    return hr_ramp(0.7f, 0.9f, hr_varying(pixels, i, NORMAL + 1));
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    scene_batch at;
    hr_packed texels[HR_BATCH];
    hr_f suns[HR_BATCH];
    hr_v3 colours[HR_BATCH];
    scene_place_batch(pixels, &at);
    fetch_patterns(pixels, texels);
    find_sunlight(pixels, &at, suns);
    for (int i = 0; pixels->has_decals && i < at.count; i++) {
        suns[i] *= 1 - hr_decal(pixels, i).x * levelness(pixels, i);
    }
    for (int i = 0; i < at.count; i++) {
        hr_v4 texel = hr_unpack_texel(texels[i]);
        hr_v3 normal = hr_varying3(pixels, i, NORMAL);
        hr_f across = 2 * texel.y - 1;
        hr_v3 bumped = {normal.x + across * (normal.z + normal.y * normal.y),
                        normal.y + 2 * texel.z - 1, normal.z - across * normal.x};
        hr_store3(
            &colours[i].x,
            scene_light(bumped, suns[i], 0.6f + 0.4f * hr_saturate(hr_varying(pixels, i, HEIGHT))));
    }
    for (int i = 0; pixels->has_decals && i < at.count; i++) {
        hr_v4 marks = hr_decal(pixels, i);
        hr_v3 light = hr_add_scaled3(colours[i], hr_splat3(SCENE_FIRE_COLOUR), 0.6f * marks.z);
        hr_store3(&colours[i].x, hr_scale3(light, 1 - 0.9f * marks.y * levelness(pixels, i)));
    }
    for (int i = 0; i < at.count; i++) {
        hr_v4 texel = hr_unpack_texel(texels[i]);
        hr_f shade = 4 * texel.x * texel.x, warmth = 0.7f * texel.w - 0.35f;
        hr_v3 light = hr_select3(hr_varying(pixels, i, SURFACE) > SURFACE_LAMP - 0.5f,
                                 hr_rgb(LAMP_LIGHT, LAMP_LIGHT, LAMP_LIGHT), colours[i]);
        hr_v3 albedo = hr_mul3(hr_varying3(pixels, i, COLOUR),
                               (hr_v3){shade + shade * warmth, shade, shade - shade * warmth});
        hr_store3(&colours[i].x, hr_mul3(albedo, light));
    }
    scene_output_batch(pixels, &at, colours);
}

HR_MATERIAL(structure, .vertex = vertex, .pixel = pixel, .varying_count = VARYING_COUNT,
            .textured = true);
