// A decal that darkens whatever lies under a map of shadows. Its instances are patches of ground
// that say which pixels to look up; the mesh is a square with the attributes u and v, 0 or 1.
#pragma once

#include "engine/render/vectors.h"
#include <stdint.h>

#define CROWD_SHADOW_DEPTH 0.85f // the share of the sun that a figure's shadow takes

enum { CROWD_SHADOW_SLACK = 16 }; // bytes that may be read past the map's end

// The point (x, z) lies at column `to_column` . (x, z, 1), and likewise for the row. The map's rim
// is empty.
typedef struct crowd_shadow_map {
    uint8_t *texels; // the share of the sun that is taken, of 255
    int columns, rows;
    vec3s to_column, to_row;
} crowd_shadow_map;

typedef struct crowd_shadow_patch {
    vec3s corners[2][2]; // [v][u]
} crowd_shadow_patch;
