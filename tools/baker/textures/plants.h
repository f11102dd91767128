// Plants as clouds of small coloured dots. A plant is 1 tall, stands on the origin, and is seen
// from +z.
#pragma once

#include "engine/base/random.h"
#include "game/world/baked.h"

#include <cglm/struct.h>

enum { PLANT_MAX_DOTS = 160000 };

typedef struct plant_dot {
    vec3s position, colour;
    float radius;
} plant_dot;

typedef struct plant {
    hr_random random;
    int count;
    plant_dot dots[PLANT_MAX_DOTS];
} plant;

// Colours are linear albedo.
void plant_grow_tree(plant *tree, world_tree_kind kind, int variant);

// Colours are as shaders_sw/grass.h describes them. The tuft is 2 wide.
void plant_grow_tuft(plant *tuft, bool flowers);
