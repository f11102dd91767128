// The land: square patches that all share one flat grid, whose two attributes count its cells.
#pragma once

#include "engine/render/texture.h"
#include "game/world/baked.h"

// A patch is drawn out to this many times its size. On the last stretch its odd vertices slide on
// to even ones, so that it meets the next coarser patch without a crack or a pop.
#define TERRAIN_REACH 6.0f
#define TERRAIN_MORPH_START 0.76f

enum { TERRAIN_MAP_LEVELS = 5 };

typedef struct terrain_patch {
    float x, z; // the north-west corner
    float size, cell;
    float eye_height; // over the ground, as counted in the distance
    float floor;      // the least height that is drawn
} terrain_patch;

// Also for the water and the grass, which take their colour from the ground.
typedef struct terrain_uniforms {
    const float *heights; // world_data's
    hr_texture maps;      // the rings' ground maps, two by two
    // Lone channels of about a half: red is turf, green is earth, blue is crags, alpha is swells
    hr_texture detail;
    // By ring, with room for a vector's load. The second is in hr_spot's fixed point.
    float extents[8], texels_per_metre[8], level_bias[8];
} terrain_uniforms;
