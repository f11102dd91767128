// What the high qualities put in the air: solid clouds, shafts of light, and mist.
#pragma once

#include "game/view/context.h"

// All zero holds nothing.
typedef struct air {
    hr_texture *billows, *ridges;
} air;

bool air_load(air *volume, const world *valley, const char *texture_folder, hr_error *error);
void air_free(air *volume);

// After the sun's disc, and before smoke.
void air_record(const air *volume, const hr_texture *clouds, const view_context *context);
