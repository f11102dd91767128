// A cube of noise that tiles: heaped balls of three sizes, as on a cumulus. Its picture has 8 by 8
// slices. Red is a slice and green the next, so one bilinear fetch filters in three dimensions.
// Blue and alpha are the same, a little way towards the light.
#pragma once

#include "shaders_sw/sun.h"

// The light stands higher than the sun, which models the billows better.
#define BILLOW_LIGHT_X (0.88f * SCENE_SUN_X)
#define BILLOW_LIGHT_Y 0.53f
#define BILLOW_LIGHT_Z (0.88f * SCENE_SUN_Z)
#define BILLOW_LIGHT_WAY 0.03f // of the cube's side

enum {
    BILLOW_SLICES_ACROSS = 8,
    BILLOW_SLICE_SIDE = 64, // texels; the last row and column repeat the first
    BILLOW_PICTURE_SIDE = BILLOW_SLICES_ACROSS * BILLOW_SLICE_SIDE,
};
