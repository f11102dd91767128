// Tufts of grass near the eye: cutout cards that take their colour and light from the ground.
#pragma once

#include "shaders_sw/terrain.h"

enum { GRASS_PICTURES = 8 }; // side by side in the texture; the last two have flowers

typedef struct grass_tuft {
    float x, z;
    float reach;  // it shrinks away at this distance
    float chance; // 0 to 1
} grass_tuft;

typedef struct grass_uniforms {
    const terrain_uniforms *land;
    hr_texture blades; // red is shade, green is ripeness, blue is petals
} grass_uniforms;
