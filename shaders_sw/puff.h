// Blended cards of smoke, dust and fire. The texture has 2x2 pictures, whose
// red and green are a normal's x and y, blue is how deep in a crease a point lies, and alpha is how
// thick the puff is there. Creases are darker in smoke, and stay hot longer in fire.
#pragma once

#include "engine/render/texture.h"

#include "engine/render/vectors.h"

enum { PUFF_PICTURES = 4 };

typedef struct puff_uniforms {
    const hr_texture *texture;
    float least_lod; // large cards are sampled sparsely, and finer levels would only miss the cache
} puff_uniforms;

typedef struct puff_instance {
    vec3s centre;
    float radius;
    vec3s albedo;
    float opacity;
    float turns;   // about the line of sight, anticlockwise
    float picture; // 0 to PUFF_PICTURES - 1; a fraction draws it up into a tongue
    float heat;    // 0 for smoke, to 1 for white fire
    float decay;   // 0 to 1: eats the puff away, thinnest parts first
} puff_instance;
