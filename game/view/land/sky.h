// The sky, and the shadows that its clouds cast.
#pragma once

#include "game/view/context.h"
#include "game/view/land/air.h"
#include "shaders_sw/scene.h"

// All zero holds nothing.
typedef struct sky {
    hr_texture *clouds;
    air volume;
    vec4s cloud_cells[SCENE_CLOUD_CELLS * SCENE_CLOUD_CELLS]; // for scene_uniforms
} sky;

bool sky_load(sky *weather, const world *valley, const char *texture_folder, hr_error *error);
void sky_free(sky *weather);

vec2s sky_cloud_drift(double seconds);
void sky_record(const sky *weather, const view_context *context);
