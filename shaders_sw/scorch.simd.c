#include "shaders_sw/mark_math.h"

enum { UV = 0, EMBERS = 2, VARYING_COUNT };

static void vertex(const hr_vertices *vertices) {
    const mark_instance *mark = vertices->instance;
    for (int i = 0; i < vertices->count; i++) {
        hr_v2 place = hr_attribute2(vertices, i, MARK_X);
        mark_place(vertices, i);
        hr_set_varying2(vertices, i, UV, (hr_v2){0.5f + 0.5f * place.x, 0.5f + 0.5f * place.y});
        hr_set_varying(vertices, i, EMBERS, hr_splat(mark->strength));
    }
}

static void pixel(hr_pixels *pixels) {
    const hr_texture texture = *(const hr_texture *)pixels->uniforms;
    const hr_f8 none = hr_splat(0);
    for (int i = 0; i < pixels->count; i++) {
        hr_v4 texel = hr_sample(&texture, hr_varying2(pixels, i, UV), hr_lod(pixels, i) - 1);
        hr_output_decal(pixels, i,
                        (hr_v4){none, texel.w, none, texel.x * hr_varying(pixels, i, EMBERS)});
    }
}

HR_MATERIAL(scorch, .vertex = vertex, .pixel = pixel, .varying_count = VARYING_COUNT,
            .textured = true);
