// The trees, drawn plot by plot from the eye outwards, and thinned with distance.
#pragma once

#include "game/view/context.h"
#include "shaders_sw/tree.h"

// All zero holds nothing.
typedef struct forest {
    hr_texture *colours, *light;
    tree_instance *trees;          // in the order of world_data's features
    vec4s bounds[WORLD_PLOT_COUNT]; // a sphere about each plot's trees
} forest;

bool forest_load(forest *woods, const world *valley, const char *texture_folder, hr_error *error);
void forest_free(forest *woods);

// Returns how many trees are in view.
int forest_record(const forest *woods, const view_context *context);
