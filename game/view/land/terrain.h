// The land as a quadtree of patches, finer towards the eye.
#pragma once

#include "game/view/context.h"
#include "shaders_sw/terrain.h"

enum { TERRAIN_GRID_COUNT = 4 };

typedef struct terrain_span {
    int16_t low, high; // in eighths of a metre
} terrain_span;

// All zero holds nothing.
typedef struct terrain {
    terrain_uniforms uniforms;
    hr_texture *maps, *detail;
    hr_mesh *grids[TERRAIN_GRID_COUNT][2]; // from the coarsest; full and sparse
    terrain_span *spans;                   // of the heights at the corners of each node's leaves
} terrain;

bool terrain_load(terrain *ground, const world *valley, const char *baked_folder,
                  const char *texture_folder, hr_error *error);
void terrain_free(terrain *ground);

// Returns how many patches are in view.
int terrain_record(const terrain *ground, const view_context *context);
