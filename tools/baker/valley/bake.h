// The steps that make the valley from a seed, and what they hand on to one another. Their results
// are the same for any number of workers.
#pragma once

#include "engine/base/jobs.h"
#include "game/world/baked.h"
#include "game/world/grid.h"
#include "game/world/layout.h"
#include "shaders_sw/sun.h"
#include "shaders_sw/terrain.h"

// One ring at the resolution of its ground map.
typedef struct bake_ring {
    world_grid height;
    world_grid crest;        // about -1 in gullies to 1 on ridges
    world_grid shore;        // metres to the water's edge, negative in the water
    world_grid path;         // metres to the edge of a road or trail, negative on it
    world_grid rut;          // metres to the middle of a road that carts use
    world_grid shade_height; // below this, mountains hide the sun
    world_grid shade_reach;  // metres to the mountain that does so
} bake_ring;

enum {
    BAKE_SPARE_COUNT = 4,
    BAKE_MOTTLE_SIZE = 512,
    BAKE_CLEARING_CELLS = 256,
    BAKE_BUSHES_MAX = 2048
};

typedef struct bake_bush {
    float x, z, height;
    float obstacle; // as in world_feature
} bake_bush;

typedef struct bake {
    hr_jobs *jobs;
    uint32_t seed;
    bake_ring rings[WORLD_RING_COUNT];
    float *spare[BAKE_SPARE_COUNT]; // each as large as the largest grid
    world_grid mottle;              // tiling fractal noise
    world_grid clearing; // over ring 0: metres to the ground that play needs clear, negative on it
    world_data *data;
    int tree_count, feature_count;     // the trees come first
    bake_bush bushes[BAKE_BUSHES_MAX]; // of hedges and balks
    int bush_count;
    uint8_t *map; // the ground maps, two by two
} bake;

// Bakes everything into `folder`, which exists.
bool bake_valley(hr_jobs *jobs, uint32_t seed, const char *folder, hr_error *error);

// Fractal noise within about +-1 whose largest blotches are `size` metres wide. It costs one
// look-up. Each `layer` is a different pattern.
float bake_mottle(const bake *work, float x, float z, float size, int layer);

// The rise per metre towards the east and the south at a corner of the grid.
world_point bake_gradient(const world_grid *grid, int column, int row);

// The columns or rows of `grid` from `low` to `high` metres. `first` > `last` if there are none.
typedef struct bake_range {
    int first, last;
} bake_range;

bake_range bake_range_of(const world_grid *grid, float low, float high);

// The corners of a grid within a box, row by row:
//
//     for (bake_walk at = bake_walk_about(grid, from, to, reach); bake_step(&at);) {
//         grid->values[at.index] = height_at(at.place);
//     }
typedef struct bake_walk {
    world_point place;
    size_t index; // among the grid's values
    const world_grid *grid;
    bake_range columns, rows;
    int column, row;
} bake_walk;

// The box holds all that is within `reach` of the segment between two points, which may be one.
bake_walk bake_walk_about(const world_grid *grid, world_point from, world_point to, float reach);
bake_walk bake_walk_footprint(const world_grid *grid, const world_footprint *site, float reach);
bool bake_step(bake_walk *walk);

// A point in a footprint's own coordinates, and back.
world_point bake_to_footprint(const world_footprint *site, world_point place);
world_point bake_from_footprint(const world_footprint *site, world_point own);

// Lowers `field` to the distance from the edge of a band along a curve, out to `reach`.
void bake_draw_band(const world_grid *field, world_line curve, float half_width, float reach);

#define BAKE_LINE(points) ((world_line){points, HR_COUNT(points)})

// The distance from `point` to a segment, and the share of the way along it that is nearest.
float bake_segment_distance(world_point point, world_point from, world_point to, float *share);

// ranges.c: the mountains before erosion.
float ranges_height(const bake *work, float x, float z);

// erosion.c: fills `height` and `crest` of every ring.
void erosion_bake(bake *work);

// lowland.c: cuts the lake, the river, roads and building sites into `height`, and fills `shore`,
// `path` and `rut`.
void lowland_bake(bake *work, bake_ring *ring);

// The distance to the lake's rough outline, negative inside.
float lowland_lake_distance(float x, float z);

// farmland.c: the fields, and where props stand.
typedef enum bake_crop {
    BAKE_HAY,
    BAKE_WHEAT,
    BAKE_PLOUGHED,
    BAKE_GREENS,
    BAKE_LAVENDER
} bake_crop;

typedef struct bake_field {
    world_footprint site; // its rows run along its depth
    bake_crop crop;
    // What bounds its north, east, south and west side: f, w and h for a fence, a wall and a hedge
    char borders[5];
} bake_field;

extern const bake_field farmland_fields[];
extern const int farmland_field_count;

// The field at (x, z), or NULL.
const bake_field *farmland_field_at(float x, float z);

// One of the plots that the pasture lies in.
typedef struct bake_plot {
    uint32_t hash;
    float inside, across; // metres from its edge, and across the way that it is mown
} bake_plot;

bake_plot farmland_plot_at(const bake *work, float x, float z);

// Places the props, and lists the bushes.
void farmland_bake(bake *work);

// Adds a prop on the ground, unless there are too many.
void farmland_add_prop(bake *work, world_prop_kind kind, world_point place, float yaw);

// forest.c: how much of the ground the forest covers, from 0 to 1.
float forest_density(const bake *work, float x, float z, float height, float slope);

// Places trees and rocks.
void forest_bake(bake *work);

// The radius of a tree's crown at `share` of its height, as a share of that height.
float forest_crown_radius(world_tree_kind kind, float share);

// surfaces.c: what can be walked on.
void surfaces_bake(bake *work);

// light.c: fills `shade_height` and `shade_reach` of every ring, the world's shade heights and the
// features' sunlight.
void light_bake(bake *work);

// How much of the sun the mountains let through to a point.
float light_past_mountains(float height, float shade_height, float shade_reach);

// shadows.c: the light that trees, rocks and buildings leave to the ground, each from 0 to 1.
typedef struct bake_shadows {
    world_grid sun, sky;
} bake_shadows;

bake_shadows shadows_bake(bake *work, int ring);

// A building or a prop, as the light meets it.
typedef struct bake_solid {
    world_footprint site;
    float ground;    // the height of its foot
    float eaves;     // above its foot; from there it slopes up to its height
    float gable;     // 1 if it slopes on all sides; very large if only along its depth
    float underside; // light passes below this height
    float opacity;
} bake_solid;

// Buildings and then props. False past the last.
bool shadows_solid(const bake *work, int index, bake_solid *solid);

// The height of a solid's top over its foot at `place`, or -1 beside it.
float shadows_roof_height(const bake_solid *solid, world_point place);

// paint.c: fills a ring's part of `map`.
void paint_bake(bake *work, int ring, const bake_shadows *shadows);
