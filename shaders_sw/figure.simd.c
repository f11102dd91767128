#include "shaders_sw/figure_math.h"
#include "shaders_sw/shadows.h"

// These were chosen by eye.
#define EMBER_BRIGHTNESS 5.0f
#define METAL_DIFFUSE 0.16f // of a matt surface's light
#define ENAMEL_MIRROR 0.03f

enum { SHADOWED = 3, SHADED_VARYING_COUNT = 6 }; // the colour without the sun follows the one with
enum { UNLIT = 0, SUNLIT = 3, MIRROR = 6, NORMAL = 9, SUNLIGHT = 12, NEAR_VARYING_COUNT };

typedef enum variant { PLAIN, SHADED, NEAR } variant;

static const figure_looks plain_looks = {{{1, 1, 1}}, {{1, 1, 1}}, {{1, 1, 1}}, FIGURE_BEARD, 1, 1};

// What is the same all over one figure.
typedef struct surroundings {
    hr_v3 to_eye;
    hr_f sunlight, backlight;
    hr_v4 fire;
    scene_haze haze;
} surroundings;

HR_INLINE surroundings look_around(const hr_vertices *vertices) {
    const scene_uniforms *scene = vertices->globals;
    const figure_instance *figure = vertices->instance;
    hr_v3 chest = figure_place(figure, hr_rgb(0, 1.1f, 0));
    hr_v3 offset = hr_sub3(chest, hr_splat3(scene->eye));
    hr_f distance = hr_length3(offset) + 1e-3f;
    surroundings around = {.to_eye = hr_scale3(offset, -1 / distance),
                           .sunlight = scene_sunlight(scene, chest),
                           .fire = figure_fire(vertices->uniforms, chest),
                           .haze = scene_haze_along(scene, offset, distance)};
    around.backlight = hr_saturate(0.35f - hr_dot3(around.to_eye, hr_splat3(SCENE_SUN_DIRECTION)));
    around.haze.clear *= figure->brightness + FIGURE_FLASH * figure->flash * figure->flash;
    return around;
}

// Through the haze, a surface is unlit + sunlit * sun + mirror * what it reflects.
typedef struct response {
    hr_v3 unlit, sunlit, mirror;
} response;

HR_INLINE response respond(const surroundings *around, hr_v3 normal, hr_v3 paint, hr_f finish,
                           hr_f openness, float polish) {
    hr_v3 light = scene_light(normal, hr_splat(0), openness * FIGURE_FILL);
    hr_f fire = hr_max(hr_dot3(normal, hr_xyz(around->fire)), hr_splat(0));
    light = hr_add_scaled3(light, hr_splat3(SCENE_FIRE_COLOUR), fire + 0.12f * around->fire.w);
    light = hr_select3(finish == (float)FIGURE_GLOWING,
                       hr_rgb(EMBER_BRIGHTNESS, EMBER_BRIGHTNESS, EMBER_BRIGHTNESS), light);

    // A rim of sunlight lies on figures that are seen against it.
    hr_f facing = hr_dot3(normal, hr_splat3(SCENE_SUN_DIRECTION));
    hr_f rim = hr_saturate(1 - hr_dot3(normal, around->to_eye));
    rim *= rim * hr_saturate(facing + 0.45f) * around->backlight;
    hr_f sun = (hr_max(facing, hr_splat(0)) + 0.5f * rim) * around->sunlight;

    hr_i metal = finish == (float)FIGURE_METAL;
    hr_f clear = around->haze.clear;
    hr_v3 diffuse = hr_scale3(paint, hr_select(metal, clear * METAL_DIFFUSE, clear));
    hr_f enamel = hr_min(finish, hr_splat(1)) * ENAMEL_MIRROR;
    hr_v3 mirror =
        hr_select3(metal, hr_scale3(paint, hr_splat(polish)), (hr_v3){enamel, enamel, enamel});
    return (response){hr_add3(hr_mul3(diffuse, light), around->haze.veil),
                      hr_scale3(hr_mul3(diffuse, hr_splat3(SCENE_SUN_COLOUR)), sun),
                      hr_scale3(mirror, clear * openness)};
}

// What a mirror shows: dark ground, a bright horizon, a dim sky with a band of cloud; and the sun.
typedef struct reflection {
    hr_f land, sun;
} reflection;

// Only pixels can show it `sharp`: between vertices, it would flicker.
HR_INLINE reflection reflect(hr_v3 normal, hr_v3 to_eye, bool sharp) {
    hr_v3 way = hr_sub3(hr_scale3(normal, 2 * hr_dot3(normal, to_eye)), to_eye);
    const float blur = sharp ? 0.06f : 0.25f;
    hr_f sunward = hr_saturate(0.5f + 0.5f * hr_dot3(way, hr_splat3(SCENE_SUN_DIRECTION)));
    hr_f low = 1 - hr_abs(way.y);
    hr_f land = 0.06f + hr_ramp(-blur, blur, way.y) * (0.1f + 1.5f * low * low) * (0.6f + sunward);
    hr_f cloud = sharp ? hr_ramp(0.16f, 0.07f, hr_abs(way.y - 0.62f)) : hr_splat(0.1f);
    land += 0.75f * cloud;
    hr_f glow = sunward;
    HR_UNROLL
    for (int i = 0; i < 4; i++) {
        glow *= glow;
    }
    hr_f glint = glow;
    HR_UNROLL
    for (int i = 0; i < 3; i++) {
        glint *= glint;
    }
    return (reflection){land, sharp ? 0.7f * glow + 9 * glint : 1.8f * glow};
}

HR_INLINE hr_v3 in_shadow(const response *surface, reflection seen) {
    return hr_add_scaled3(surface->unlit, surface->mirror, seen.land);
}

HR_INLINE hr_v3 from_sun(const response *surface, reflection seen, hr_f sunlight) {
    return hr_add_scaled3(surface->sunlit, hr_mul3(surface->mirror, hr_splat3(SCENE_SUN_COLOUR)),
                          seen.sun * sunlight);
}

HR_INLINE hr_v3 dye(const figure_looks *looks, hr_v3 paint, hr_f surface) {
    hr_v3 factor =
        hr_select3(surface >= (float)FIGURE_COAT, hr_splat3(looks->coat), hr_rgb(1, 1, 1));
    factor = hr_select3(surface >= (float)FIGURE_SKIN, hr_splat3(looks->skin), factor);
    return hr_mul3(paint,
                   hr_select3(surface >= (float)FIGURE_HAIR, hr_splat3(looks->hair), factor));
}

// Leaves the normal and the openness in the first four varyings. What is shaved shrinks to a line.
HR_INLINE void place_vertices(const hr_vertices *vertices, const figure_looks *looks) {
    const figure_instance figure = *(const figure_instance *)vertices->instance;
    for (int i = 0; i < vertices->count; i++) {
        figure_vertex posed = figure_pose(vertices, i);
        hr_f girth = hr_select(hr_attribute(vertices, i, SHAPE_SURFACE) < looks->shaved_from,
                               hr_splat(looks->girth), hr_splat(0));
        posed.position.x *= girth;
        posed.position.z *= girth;
        hr_set_position(vertices, i,
                        hr_project(vertices->camera, figure_place(&figure, posed.position)));
        hr_set_varying3(vertices, i, 0, figure_turn(&figure, posed.normal));
        hr_set_varying(vertices, i, 3, figure_openness(posed.position.y));
    }
}

HR_INLINE void light_vertices(const hr_vertices *vertices, variant kind) {
    const figure_instance *figure = vertices->instance;
    const figure_looks looks = figure->looks ? *figure->looks : plain_looks;
    place_vertices(vertices, &looks);
    if (vertices->depth_only) {
        return;
    }
    const surroundings around = look_around(vertices);
    for (int i = 0; i < vertices->count; i++) {
        const hr_f *kept = vertices->out[i].varying;
        hr_v3 normal = {kept[0], kept[1], kept[2]};
        hr_f code = hr_attribute(vertices, i, SHAPE_SURFACE);
        hr_v3 paint = dye(&looks, hr_attribute3(vertices, i, SHAPE_COLOUR), code);
        response surface =
            respond(&around, normal, paint, figure_finish(code), kept[3], looks.polish);
        if (kind == NEAR) {
            hr_set_varying3(vertices, i, UNLIT, surface.unlit);
            hr_set_varying3(vertices, i, SUNLIT, surface.sunlit);
            hr_set_varying3(vertices, i, MIRROR, surface.mirror);
            hr_set_varying3(vertices, i, NORMAL, normal);
            hr_set_varying(vertices, i, SUNLIGHT, around.sunlight);
            continue;
        }
        reflection seen = reflect(normal, around.to_eye, false);
        hr_v3 shadowed = in_shadow(&surface, seen);
        hr_set_varying3(vertices, i, 0,
                        hr_add3(shadowed, from_sun(&surface, seen, around.sunlight)));
        if (kind == SHADED) {
            hr_set_varying3(vertices, i, SHADOWED, shadowed);
        }
    }
}

static void vertex(const hr_vertices *vertices) {
    light_vertices(vertices, PLAIN);
}

static void shaded_vertex(const hr_vertices *vertices) {
    light_vertices(vertices, SHADED);
}

static void near_vertex(const hr_vertices *vertices) {
    light_vertices(vertices, NEAR);
}

HR_FUSED static void pixel(hr_pixels *pixels) {
    figure_show_varying(pixels);
}

HR_FUSED static void shaded_pixel(hr_pixels *pixels) {
    hr_shadow shadows[HR_BATCH];
    shadows_on_pixels(pixels, 0, FIGURE_CLEARANCE, shadows);
    for (int i = 0; i < pixels->count; i++) {
        hr_output_colour(
            pixels, i,
            hr_mix3(hr_varying3(pixels, i, SHADOWED), hr_varying3(pixels, i, 0), shadows[i].light));
    }
}

HR_FUSED static void near_pixel(hr_pixels *pixels) {
    const scene_uniforms *scene = pixels->globals;
    hr_shadow shadows[HR_BATCH];
    if (scene->shadows) {
        shadows_on_pixels(pixels, 0, FIGURE_CLEARANCE, shadows);
    }
    for (int i = 0; i < pixels->count; i++) {
        response surface = {hr_varying3(pixels, i, UNLIT), hr_varying3(pixels, i, SUNLIT),
                            hr_varying3(pixels, i, MIRROR)};
        hr_v3 to_eye = hr_scale3(hr_normalize3(hr_view_ray(pixels, i)), hr_splat(-1));
        reflection seen = reflect(hr_normalize3(hr_varying3(pixels, i, NORMAL)), to_eye, true);
        hr_output_colour(pixels, i,
                         hr_add_scaled3(in_shadow(&surface, seen),
                                        from_sun(&surface, seen, hr_varying(pixels, i, SUNLIGHT)),
                                        scene->shadows ? shadows[i].light : hr_splat(1)));
    }
}

HR_MATERIAL(figure, .vertex = vertex, .pixel = pixel, .varying_count = 3);
HR_MATERIAL(figure_shaded, .vertex = shaded_vertex, .pixel = shaded_pixel,
            .varying_count = SHADED_VARYING_COUNT);
HR_MATERIAL(figure_near, .vertex = near_vertex, .pixel = near_pixel,
            .varying_count = NEAR_VARYING_COUNT);
