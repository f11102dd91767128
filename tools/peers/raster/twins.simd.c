// Our side's shaders. gl_side.c has the same in GLSL.
#include "tools/peers/raster/twins.h"

#include "engine/render/shader.h"

enum { UV = 0, NORMAL = 2, STRENGTH = 2 };

// The share of a surface's colour that the fog leaves.
HR_INLINE hr_f clearness(const hr_pixels *pixels, int i) {
    return hr_exp2(hr_distance(pixels, i) * -TWIN_FOG_DENSITY);
}

static void lit_vertex(const hr_vertices *vertices) {
    for (int i = 0; i < vertices->count; i++) {
        hr_set_position(vertices, i, hr_project(vertices->camera, hr_attribute3(vertices, i, 0)));
        hr_set_varying3(vertices, i, NORMAL, hr_attribute3(vertices, i, 3));
        hr_set_varying2(vertices, i, UV, hr_attribute2(vertices, i, 6));
    }
}

HR_FUSED static void lit_pixel(hr_pixels *pixels) {
    const int count = pixels->count;
    hr_packed texels[HR_BATCH];
    hr_f facing[HR_BATCH], clear[HR_BATCH];
    hr_spot_pairs spots;
    hr_locate_batch_trilinear(pixels, pixels->uniforms, &spots);
    for (int i = 0; i < count; i++) {
        hr_v3 normal = hr_varying3(pixels, i, NORMAL);
        facing[i] = hr_saturate(hr_dot3(normal, hr_rgb(TWIN_SUN)) *
                                hr_rough_inverse_sqrt(hr_dot3(normal, normal)));
        clear[i] = clearness(pixels, i);
    }
    hr_fetch_batch_trilinear(pixels, pixels->uniforms, &spots, texels);
    const hr_f unit = hr_splat(1.0f / HR_TEXEL_ONE);
    for (int i = 0; i < count; i++) {
        hr_v3 light = hr_add_scaled3(hr_scale3(hr_rgb(TWIN_SKY_COLOUR), unit),
                                     hr_scale3(hr_rgb(TWIN_SUN_COLOUR), unit), facing[i]);
        hr_v3 lit = hr_mul3(hr_xyz(hr_unpack(texels[i], 1, 1)), light);
        hr_output_colour(pixels, i, hr_mix3(hr_rgb(TWIN_FOG_COLOUR), lit, clear[i]));
    }
}

static void cutout_vertex(const hr_vertices *vertices) {
    for (int i = 0; i < vertices->count; i++) {
        hr_set_position(vertices, i, hr_project(vertices->camera, hr_attribute3(vertices, i, 0)));
        hr_set_varying2(vertices, i, UV, hr_attribute2(vertices, i, 6));
    }
}

static void particle_vertex(const hr_vertices *vertices) {
    cutout_vertex(vertices);
    for (int i = 0; i < vertices->count; i++) {
        hr_set_varying(vertices, i, STRENGTH, hr_attribute(vertices, i, 3));
    }
}

static void card(const hr_cards *cards) {
    for (int i = 0; i < cards->count; i++) {
        hr_v4 place = hr_card_floats(cards, i, offsetof(twin_card, centre));
        hr_v4 sides = hr_card_floats(cards, i, offsetof(twin_card, right));
        hr_v4 uv = hr_card_floats(cards, i, offsetof(twin_card, uv_low));
        hr_shaded_cards *out = &cards->out[i];
        out->centre = hr_project(cards->camera, hr_xyz(place));
        out->right = (hr_v2){sides.x, sides.y};
        out->up = (hr_v2){sides.z, sides.w};
        out->uv_low = (hr_v2){uv.x, uv.y};
        out->uv_high = (hr_v2){uv.z, uv.w};
        out->cutoff = hr_splat(0.5f);
        out->softness = hr_splat(0);
        out->varying[STRENGTH] = place.w;
    }
}

HR_FUSED static void cutout_pixel(hr_pixels *pixels) {
    const int count = pixels->count;
    hr_spot spots[HR_BATCH];
    hr_packed texels[HR_BATCH];
    hr_f clear[HR_BATCH];
    hr_locate_batch(pixels, pixels->uniforms, spots);
    hr_prefetch_batch(pixels, pixels->uniforms, spots);
    for (int i = 0; i < count; i++) {
        clear[i] = clearness(pixels, i);
    }
    hr_fetch_batch(pixels, pixels->uniforms, spots, texels);
    for (int i = 0; i < count; i++) {
        hr_v3 colour = hr_xyz(hr_unpack_texel(texels[i]));
        hr_output_colour(pixels, i, hr_mix3(hr_rgb(TWIN_FOG_COLOUR), colour, clear[i]));
    }
}

HR_FUSED static void particle_pixel(hr_pixels *pixels) {
    hr_packed texels[HR_BATCH];
    hr_sample_batch(pixels, pixels->uniforms, texels);
    for (int i = 0; i < pixels->count; i++) {
        hr_f strength = hr_varying(pixels, i, STRENGTH);
        hr_packed tint = hr_pack((hr_v4){strength, strength, strength, strength});
        hr_output_packed(pixels, i, hr_mul_packed(texels[i], tint));
    }
}

HR_FUSED static void particle_card_pixel(hr_pixels *pixels) {
    hr_packed texels[HR_BATCH];
    hr_sample_card_batch(pixels, pixels->uniforms, texels);
    hr_f strength = hr_flat_varying(pixels, STRENGTH);
    hr_packed tint = hr_pack((hr_v4){strength, strength, strength, strength});
    for (int i = 0; i < pixels->count; i++) {
        hr_output_packed(pixels, i, hr_mul_packed(texels[i], tint));
    }
}

HR_FUSED static void sky_pixel(hr_pixels *pixels) {
    for (int i = 0; i < pixels->count; i++) {
        hr_output_colour(pixels, i,
                         hr_mix3(hr_rgb(TWIN_FOG_COLOUR), hr_rgb(TWIN_SKY_COLOUR),
                                 hr_saturate(hr_screen(pixels, i).y)));
    }
}

HR_MATERIAL(twin_lit, .vertex = lit_vertex, .pixel = lit_pixel, .varying_count = 5,
            .textured = true);
HR_MATERIAL(twin_cutout, .vertex = cutout_vertex, .card = card, .pixel = cutout_pixel,
            .varying_count = 2, .textured = true);
HR_MATERIAL(twin_particle, .vertex = particle_vertex, .pixel = particle_pixel, .varying_count = 3,
            .textured = true);
HR_MATERIAL(twin_particle_card, .card = card, .pixel = particle_card_pixel, .varying_count = 3,
            .textured = true);
HR_MATERIAL(twin_sky, .pixel = sky_pixel);
