// The air of the high qualities: solid clouds, shafts of sunlight, and mist. Each instance is a
// slab across the whole view: a blended card at its near side, which fades in over its thickness.
#pragma once

#include "engine/render/texture.h"

#define AIR_OVERHANG 1.25f // a slab's size, in views: a coarse card's rim must lie outside

// The map of the mountains' shadows lies about the origin, with the sun to its left. Red is the
// height below which the sun is hidden.
#define AIR_RIDGES_SIDE 12000.0f // metres
#define AIR_RIDGES_TOP 2000.0f

typedef struct air_slab {
    float front, back; // metres along the view
    float padding[2];
} air_slab;

typedef struct air_uniforms {
    hr_texture clouds, billows, ridges; // see clouds.h and billows.h
    int steps;                          // through a slab of beams
    float cloud_step;                   // the least, in metres
    bool misty;
} air_uniforms;
