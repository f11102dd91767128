#include "game/view/land/sky.h"

#include "engine/base/file.h"
#include "engine/base/scalar.h"
#include "shaders_sw/materials.h"

#include <math.h>

#define CLOUD_SPEED 22.0 // metres a second
#define DEEPEST_SHADOW 0.72f

static float light_at_corner(const hr_image *clouds, int column, int row) {
    int x = column % SCENE_CLOUD_CELLS * clouds->width / SCENE_CLOUD_CELLS;
    int y = row % SCENE_CLOUD_CELLS * clouds->height / SCENE_CLOUD_CELLS;
    return 1 - DEEPEST_SHADOW * hr_smoothstepf(120, 190, hr_image_pixel(clouds, x, y)[0]);
}

bool sky_load(sky *weather, const world *valley, const char *texture_folder, hr_error *error) {
    hr_path path;
    hr_image clouds;
    if (!hr_path_format(&path, error, "%s/clouds.png", texture_folder) ||
        !hr_image_load(&clouds, path.text, error)) {
        return false;
    }
    for (int row = 0; row < SCENE_CLOUD_CELLS; row++) {
        for (int column = 0; column < SCENE_CLOUD_CELLS; column++) {
            float own = light_at_corner(&clouds, column, row);
            float east = light_at_corner(&clouds, column + 1, row) - own;
            float south = light_at_corner(&clouds, column, row + 1) - own;
            float twist = light_at_corner(&clouds, column + 1, row + 1) - own - east - south;
            weather->cloud_cells[row * SCENE_CLOUD_CELLS + column] =
                (vec4s){{own, east, south, twist}};
        }
    }
    weather->clouds =
        hr_texture_create(&clouds, &(hr_texture_options){.lone_channels = 1 << 0 | 1 << 2}, error);
    hr_image_free(&clouds);
    return weather->clouds && air_load(&weather->volume, valley, texture_folder, error);
}

void sky_free(sky *weather) {
    hr_texture_destroy(weather->clouds);
    air_free(&weather->volume);
}

vec2s sky_cloud_drift(double seconds) {
    double tiles = seconds * CLOUD_SPEED / SCENE_CLOUD_TILE;
    return (vec2s){
        {1 - (float)fmod(tiles * SCENE_WIND_X, 1), 1 - (float)fmod(tiles * SCENE_WIND_Z, 1)}};
}

void sky_record(const sky *weather, const view_context *context) {
    hr_draw_list_add(context->list, &(hr_draw){.material = &material_sky,
                                               .pass = HR_PASS_BACKGROUND,
                                               .uniforms = weather->clouds,
                                               .coarse = true});
    static const vec4s no_data;
    hr_draw_list_add(context->list, &(hr_draw){.material = &material_sun,
                                               .pass = HR_PASS_BLEND,
                                               .uniforms = weather->clouds,
                                               .instances = &no_data,
                                               .instance_size = sizeof no_data,
                                               .instance_count = 1});
    air_record(&weather->volume, weather->clouds, context);
}
