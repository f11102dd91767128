// The land: square patches that all share one flat grid, whose two attributes count its cells.
#pragma once

#include "engine/render/texture.h"

// The land is four squares about the origin, called rings, each coarser than the one inside it.
// Each has a grid of heights, at the corners of its cells, and a ground map. A map's texel lies on
// the north-west corner of its cell. Its red, green and blue are the square root of albedo times
// sky occlusion, and its alpha is sunlight: see SCENE_BAKED_SUN_RANGE.
enum {
    TERRAIN_HEIGHT_CELLS = 1024, // along a side
    TERRAIN_HEIGHT_VALUES = (TERRAIN_HEIGHT_CELLS + 1) * (TERRAIN_HEIGHT_CELLS + 1),
    TERRAIN_MAP_SIZE = 2048, // texels along a side
    TERRAIN_MAP_LEVELS = 5,
};

typedef struct terrain_patch {
    float x, z; // the north-west corner
    float cell;
    // Between these distances its odd vertices slide on to even ones, so that it meets the next
    // coarser patch without a crack or a pop. Both are 0 if none does.
    float morph_from, morph_to;
    float eye_height; // over the ground, as counted in the distance
    float floor;      // the least height that is drawn
    bool dented;      // by a crater
} terrain_patch;

// Also for the water and the grass, which take their colour from the ground.
typedef struct terrain_uniforms {
    const float *heights; // ring after ring, from the innermost
    // Two bytes for each metre of the innermost ring: its map's alpha without the shadows of what
    // stands there, and whether there are any. Elsewhere the map serves, which craters change.
    const uint8_t *bare_sunlight;
    hr_texture maps; // the rings' ground maps, two by two
    // Lone channels of about a half: red is turf, green is earth, blue is crags, alpha is tussocks
    hr_texture detail;
    // By ring. The second is in hr_spot's fixed point.
    float extents[4], texels_per_metre[4], level_bias[4];
} terrain_uniforms;
