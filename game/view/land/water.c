#include "game/view/land/water.h"

#include "engine/base/scalar.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/water.h"

#include <cglm/struct.h>

enum { CELL = 64, ACROSS = 48, PITCH = ACROSS + 1, PROBE_STEP = 4 }; // metres, cells, metres

static float place(int index) {
    return (float)(index * CELL) - ACROSS * CELL / 2.0f;
}

static bool is_wet(const world *valley, int column, int row) {
    for (int z = 0; z <= CELL; z += PROBE_STEP) {
        for (int x = 0; x <= CELL; x += PROBE_STEP) {
            if (world_terrain_height(valley, place(column) + (float)x, place(row) + (float)z) <
                WORLD_WATER_LEVEL + 0.5f) {
                return true;
            }
        }
    }
    return false;
}

static hr_mesh *make_surface(water *lake, const world *valley, hr_error *error) {
    vec2s vertices[PITCH * PITCH];
    uint32_t indices[6 * WATER_MAX_CELLS];
    for (int i = 0; i < PITCH * PITCH; i++) {
        int column = i % PITCH, row = i / PITCH;
        vertices[i] = (vec2s){{place(column), place(row)}};
        if (column < ACROSS && row < ACROSS && lake->cell_count < WATER_MAX_CELLS &&
            is_wet(valley, column, row)) {
            const int quad[6] = {0, PITCH, PITCH + 1, 0, PITCH + 1, 1};
            for (int corner = 0; corner < 6; corner++) {
                indices[6 * lake->cell_count + corner] = i + quad[corner];
            }
            lake->cells[lake->cell_count++] =
                (vec3s){{place(column) + CELL / 2.0f, WORLD_WATER_LEVEL, place(row) + CELL / 2.0f}};
        }
    }
    return hr_mesh_create(&(hr_mesh_options){.vertices = vertices[0].raw,
                                             .attribute_count = 2,
                                             .vertex_count = HR_COUNT(vertices),
                                             .indices = indices,
                                             .triangle_count = 2 * lake->cell_count},
                          error);
}

bool water_load(water *lake, const world *valley, const char *texture_folder, hr_error *error) {
    static const int sizes[VIEW_QUALITY_COUNT][2] = {
        {384, 192}, {640, 288}, {832, 384}, {1280, 704}};
    for (int i = 0; i < VIEW_QUALITY_COUNT; i++) {
        lake->reflections[i] = hr_texture_create_target(sizes[i][0], sizes[i][1], error);
        if (!lake->reflections[i]) {
            return false;
        }
    }
    lake->ripples =
        view_load_texture(texture_folder, "ripples.png", (hr_texture_options){0}, error);
    lake->surface = lake->ripples ? make_surface(lake, valley, error) : NULL;
    return lake->surface != NULL;
}

void water_free(water *lake) {
    for (int i = 0; i < VIEW_QUALITY_COUNT; i++) {
        hr_texture_destroy(lake->reflections[i]);
    }
    hr_texture_destroy(lake->ripples);
    hr_mesh_destroy(lake->surface);
}

// The part of the mirrored camera's picture that the water shows, with room for its ripples. It is
// inside out if no water is in view.
static vec4s window_of(const water *lake, const view_context *context) {
    const hr_camera *camera = &context->list->view.camera;
    float horizon = camera->forward.y / (camera->up.y * camera->tangent_y + 1e-6f);
    vec2s low = {{INFINITY, INFINITY}}, high = {{-INFINITY, -INFINITY}};
    for (int i = 0; i < lake->cell_count; i++) {
        vec3s half = {{CELL / 2.0f, 0, CELL / 2.0f}};
        vec3s first = glms_vec3_sub(lake->cells[i], half);
        if (!hr_camera_sees_box(camera, first, glms_vec3_add(lake->cells[i], half))) {
            continue;
        }
        for (int corner = 0; corner < 4; corner++) {
            vec4s point = {
                {first.x + (corner & 1 ? CELL : 0), first.y, first.z + (corner & 2 ? CELL : 0), 1}};
            vec4s clip = glms_mat4_mulv(camera->view_projection, point);
            if (clip.w < camera->near) { // the square reaches under the eye
                low = (vec2s){{-1, hr_minf(low.y, horizon)}};
                high = (vec2s){{1, 1}};
                continue;
            }
            vec2s screen = {{clip.x / clip.w, -clip.y / clip.w}};
            low = glms_vec2_minv(low, screen);
            high = glms_vec2_maxv(high, screen);
        }
    }
    return (vec4s){{low.x - WATER_RIPPLE_REACH, low.y - WATER_RIPPLE_REACH,
                    high.x + WATER_RIPPLE_REACH, high.y + WATER_RIPPLE_REACH}};
}

bool water_record(const water *lake, const terrain_uniforms *land, const view_context *context,
                  view_context *mirrored) {
    vec4s window = window_of(lake, context);
    if (window.x > window.z || context->eye.y <= WORLD_WATER_LEVEL) {
        return false;
    }
    const view_frame *frame = context->frame;
    hr_texture *target = lake->reflections[hr_maxi((int)frame->quality - (frame->shed > 1), 0)];
    hr_view below = {.camera = hr_camera_mirror(&context->list->view.camera, WORLD_WATER_LEVEL),
                     .globals = context->uniforms,
                     .tone = HR_TONE_SQRT,
                     .exposure = WATER_REFLECTION_EXPOSURE};
    below.camera = hr_camera_narrow(&below.camera, window);
    below.camera.pixels_per_unit *= (float)target->height / (float)frame->output_height;
    below.camera.output_width = target->width;
    below.camera.output_height = target->height;
    water_uniforms uniforms = {land, lake->ripples, target};
    *mirrored = *context;
    mirrored->mirrored = true;
    mirrored->list = hr_draw_list_offscreen(context->list, target, &below);
    hr_draw draw = {.material = &material_water,
                    .uniforms = hr_draw_list_copy(context->list, &uniforms, sizeof uniforms),
                    .mesh = lake->surface,
                    .distrust = 0.4f};
    if (!draw.uniforms || !mirrored->list) {
        return false;
    }
    hr_draw_list_add(context->list, &draw);
    return true;
}
