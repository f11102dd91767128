// Draws the buildings, the props and the rocks, each piece by itself.
#pragma once

#include "game/view/context.h"
#include "game/view/ruin/debris.h"
#include "game/world/baked.h"

enum {
    STRUCTURES_MODELS =
        WORLD_BUILDING_COUNT + WORLD_PROP_KIND_COUNT + 1, // the last is a mill's sails
    STRUCTURES_ROCK_LEVELS = 4,
};

typedef struct structure_model {
    hr_mesh *meshes[2]; // without the thin parts, and with them
    vec3s middle;
    float radius; // about the middle
} structure_model;

// All zero holds nothing.
typedef struct structures {
    hr_texture *patterns;
    structure_model models[STRUCTURES_MODELS];
    // By model. Each is cut when it first breaks, which spares memory and start-up.
    pieces *parts;
    hr_mesh *rocks[WORLD_ROCK_KIND_COUNT][STRUCTURES_ROCK_LEVELS]; // from the coarsest
    debris litter;
} structures;

bool structures_load(structures *built, const char *texture_folder, hr_error *error);
void structures_free(structures *built);
void structures_record(const structures *built, const view_context *context);
