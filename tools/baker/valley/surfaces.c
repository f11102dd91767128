// What can be walked on, in cells of one metre.
#include "game/world/world.h"
#include "tools/baker/noise.h"
#include "tools/baker/valley/bake.h"

#include <math.h>

#define WADING_DEPTH 0.3f
#define STEEPEST_SLOPE 0.85f
#define PARAPET_WIDTH 1.0f
#define SMALLEST_OBSTACLE 0.7f // a rock's radius

enum { HALF = WORLD_GRID_CELLS / 2 };

static world_surface natural_surface(const world_grid *height, int column, int row) {
    // The ground map has two cells to a metre, so it has a corner in the middle of this cell.
    world_point rise = bake_gradient(height, 2 * column + 1, 2 * row + 1);
    float x = (float)(column - HALF) + 0.5f, z = (float)(row - HALF) + 0.5f;
    if (world_is_on_bridge(x, z)) {
        bool parapet = fabsf(x - WORLD_BRIDGE_X) > WORLD_BRIDGE_HALF_WIDTH - PARAPET_WIDTH;
        return parapet ? WORLD_BLOCKED : WORLD_OPEN;
    }
    if (world_grid_sample(height, x, z) < WORLD_WATER_LEVEL - WADING_DEPTH) {
        return WORLD_WATER;
    }
    bool steep = rise.x * rise.x + rise.z * rise.z > STEEPEST_SLOPE * STEEPEST_SLOPE;
    return steep ? WORLD_CLIFF : WORLD_OPEN;
}

// Blocks the cells whose middle is within `margin` of the footprint.
static void block(uint8_t *surfaces, const world_footprint *footprint, float margin) {
    int reach = (int)(footprint->half_width + footprint->half_depth + margin) + 1;
    int middle_column = noise_floor(footprint->centre.x) + HALF;
    int middle_row = noise_floor(footprint->centre.z) + HALF;
    for (int row = hr_maxi(middle_row - reach, 0);
         row <= hr_mini(middle_row + reach, WORLD_GRID_CELLS - 1); row++) {
        for (int column = hr_maxi(middle_column - reach, 0);
             column <= hr_mini(middle_column + reach, WORLD_GRID_CELLS - 1); column++) {
            if (world_footprint_distance(footprint, (float)(column - HALF) + 0.5f,
                                         (float)(row - HALF) + 0.5f) <= margin) {
                surfaces[row * WORLD_GRID_CELLS + column] = WORLD_BLOCKED;
            }
        }
    }
}

void surfaces_bake(bake *work) {
    uint8_t *surfaces = work->data->surfaces;
    for (int row = 0; row < WORLD_GRID_CELLS; row++) {
        for (int column = 0; column < WORLD_GRID_CELLS; column++) {
            surfaces[row * WORLD_GRID_CELLS + column] =
                (uint8_t)natural_surface(&work->rings[0].height, column, row);
        }
    }
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        block(surfaces, &world_buildings[i].footprint, 0.4f);
    }
    for (int i = 0; i < work->feature_count; i++) {
        const world_feature *feature = &work->data->features[i];
        world_footprint point = {.centre = {feature->x, feature->z}};
        if (i < work->tree_count && feature->kind != WORLD_BUSH) {
            block(surfaces, &point, 0.71f);
        } else if (i >= work->tree_count && feature->size > SMALLEST_OBSTACLE) {
            block(surfaces, &point, feature->size);
        }
    }
}
