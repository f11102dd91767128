// The valley floor: water, roads, and level ground for what is built.
#include "tools/baker/valley/bake.h"

#include <math.h>

#define FAR 60.0f             // distances to water and paths are cut off here
#define LOWLAND_REACH 1900.0f // nothing here lies farther from the origin
#define ROAD_HALF_WIDTH 2.3f
#define TRAIL_HALF_WIDTH 0.8f
#define RIVER_HALF_WIDTH 13.0f

typedef struct disc {
    float x, z, radius;
} disc;

static const disc lake[] = {
    {WORLD_LAKE_X, WORLD_LAKE_Z, 335}, {250, -310, 125}, {60, -900, 230}, {120, -1220, 150}};
static const disc islands[] = {{300, -520, 26}, {338, -548, 15}, {-20, -760, 20}};

static const world_point river[] = {
    {70, -300},   {10, -215},   {-45, -180},  {WORLD_BRIDGE_X, WORLD_BRIDGE_Z},
    {-140, -172}, {-220, -150}, {-320, -185}, {-410, -280},
    {-540, -310}, {-680, -400}, {-860, -430}, {-1050, -560},
};

static const world_point village_lane[] = {{4, 35},     {60, -20},   {110, -90}, {160, -124},
                                           {205, -127}, {250, -132}, {282, -150}};
static const world_point east_trail[] = {{8, 95},   {90, 72},  {170, 28},
                                         {245, 10}, {340, 40}, {450, 20}};
static const world_point west_trail[] = {{-26, -35},  {-100, -12}, {-170, -38},
                                         {-240, -30}, {-330, -60}, {-450, -50}};
static const world_point north_trail[] = {{-150, -265}, {-195, -330}, {-205, -420}, {-240, -500}};

static float disc_distance(disc shape, float x, float z) {
    return sqrtf((x - shape.x) * (x - shape.x) + (z - shape.z) * (z - shape.z)) - shape.radius;
}

// The lesser of two, with the corner rounded over `width`.
static float smooth_min(float a, float b, float width) {
    float overlap = hr_maxf(width - fabsf(a - b), 0);
    return hr_minf(a, b) - overlap * overlap / (4 * width);
}

float lowland_lake_distance(float x, float z) {
    float distance = disc_distance(lake[0], x, z);
    for (int i = 1; i < HR_COUNT(lake); i++) {
        distance = smooth_min(distance, disc_distance(lake[i], x, z), 50);
    }
    return distance;
}

// A Catmull-Rom curve through the points; `along` counts them.
static world_point curve_point(const world_point *points, int count, float along) {
    int at = hr_mini((int)along, count - 2);
    float t = along - (float)at, s = 1 - t;
    float weights[4] = {-t * s * s / 2, 1 + t * t * (1.5f * t - 2.5f),
                        1 + s * s * (1.5f * s - 2.5f), -s * t * t / 2};
    world_point sum = {0, 0};
    for (int i = 0; i < 4; i++) {
        world_point point = points[hr_clampi(at + i - 1, 0, count - 1)];
        sum.x += weights[i] * point.x;
        sum.z += weights[i] * point.z;
    }
    return sum;
}

// Lowers `field` to the distance from the edge of a band along a curve, out to `reach`.
static void draw_band(const world_grid *field, const world_point *points, int count,
                      float half_width, float reach) {
    enum { PIECES = 6 };
    reach += half_width;
    for (int piece = 0; piece < (count - 1) * PIECES; piece++) {
        world_point from = curve_point(points, count, (float)piece / PIECES);
        world_point to = curve_point(points, count, (float)(piece + 1) / PIECES);
        bake_range rows =
            bake_range_of(field, hr_minf(from.z, to.z) - reach, hr_maxf(from.z, to.z) + reach);
        bake_range columns =
            bake_range_of(field, hr_minf(from.x, to.x) - reach, hr_maxf(from.x, to.x) + reach);
        for (int row = rows.first; row <= rows.last; row++) {
            for (int column = columns.first; column <= columns.last; column++) {
                world_point place = {world_grid_place(field, column), world_grid_place(field, row)};
                float share, *value = &world_grid_row(field, row)[column];
                *value =
                    hr_minf(*value, bake_segment_distance(place, from, to, &share) - half_width);
            }
        }
    }
}

static float shore_distance(const bake *work, float x, float z, float to_river) {
    float to_lake = lowland_lake_distance(x, z);
    if (to_lake > 2 * FAR && to_river >= FAR) {
        return FAR;
    }
    // The shore is left as planned where the village and the bridge depend on it.
    float freedom = hr_smoothstepf(-200, -420, z);
    to_lake += (5 + 30 * freedom) * bake_mottle(work, x, z, 170, 1);
    float by_bridge = hr_smoothstepf(70, 15, fabsf(x - WORLD_BRIDGE_X));
    to_river += 5 * (1 - by_bridge) * bake_mottle(work, x, z, 60, 2) +
                RIVER_HALF_WIDTH * hr_smoothstepf(-650, -1100, x);
    float distance = hr_minf(hr_minf(to_lake, to_river), FAR);
    for (int i = 0; i < HR_COUNT(islands) && to_lake < 0; i++) {
        float inland = 7 * bake_mottle(work, x, z, 40, 3) - disc_distance(islands[i], x, z);
        distance = hr_maxf(distance, inland);
    }
    return distance;
}

static float fort_hill(float x, float z, float height) {
    float east = x - WORLD_FORT_X, south = z - WORLD_FORT_Z;
    float distance = sqrtf(east * east + south * south);
    return hr_mixf(height, WORLD_FORT_GROUND, hr_smoothstepf(125, 37, distance));
}

// Brings the road to the height of the bridge's ends.
static float bridge_ramps(float x, float z, float height) {
    float along = fabsf(z - WORLD_BRIDGE_Z) - WORLD_BRIDGE_HALF_LENGTH;
    float share = hr_smoothstepf(22, WORLD_BRIDGE_HALF_WIDTH + 1, fabsf(x - WORLD_BRIDGE_X)) *
                  hr_smoothstepf(-9, -1, along) * hr_smoothstepf(40, 3, along);
    return hr_mixf(height, WORLD_BRIDGE_END_HEIGHT - 0.04f, share);
}

typedef struct carving {
    const bake *work;
    bake_ring *ring;
} carving;

static void carve_row(void *context, int row, int worker) {
    (void)worker;
    const carving *job = context;
    const bake_ring *ring = job->ring;
    float z = world_grid_place(&ring->height, row);
    bake_range columns = bake_range_of(&ring->height, -LOWLAND_REACH, LOWLAND_REACH);
    for (int column = columns.first; column <= columns.last && fabsf(z) < LOWLAND_REACH; column++) {
        float x = world_grid_place(&ring->height, column);
        float *shore = &world_grid_row(&ring->shore, row)[column];
        float *height = &world_grid_row(&ring->height, row)[column];
        *shore = shore_distance(job->work, x, z, *shore);
        float beach =
            *shore < 0 ? hr_maxf(*shore * (0.13f - 0.006f * *shore), -14) : 0.13f * *shore;
        float bank_width = hr_minf(16 + 1.6f * *height, FAR - 10);
        float land = hr_mixf(beach, *height, hr_smoothstepf(1, bank_width, *shore));
        *height = WORLD_WATER_LEVEL + bridge_ramps(x, z, fort_hill(x, z, land));
    }
}

static void level_site(bake_ring *ring, const world_footprint *site) {
    const float apron = 7;
    const world_grid *grid = &ring->height;
    float level = world_grid_sample(grid, site->centre.x, site->centre.z);
    float reach = site->half_width + site->half_depth + apron;
    bake_range rows = bake_range_of(grid, site->centre.z - reach, site->centre.z + reach);
    bake_range columns = bake_range_of(grid, site->centre.x - reach, site->centre.x + reach);
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            float distance = world_footprint_distance(site, world_grid_place(grid, column),
                                                      world_grid_place(grid, row));
            float *height = &world_grid_row(grid, row)[column];
            *height = hr_mixf(*height, level, hr_smoothstepf(apron, 1, distance));
            float *path = &world_grid_row(&ring->path, row)[column];
            *path = hr_minf(*path, distance - 0.8f); // the earth is trodden bare along walls
        }
    }
}

static void draw_paths(const world_grid *path) {
    const float verge = 14;
    const world_point yard[] = {{WORLD_FORT_X, WORLD_FORT_Z - 6}, {WORLD_FORT_X, WORLD_FORT_Z + 5}};
    draw_band(path, world_road, WORLD_ROAD_POINTS, ROAD_HALF_WIDTH, verge);
    draw_band(path, yard, HR_COUNT(yard), 12, verge);
    draw_band(path, village_lane, HR_COUNT(village_lane), 0.7f * ROAD_HALF_WIDTH, verge);
    draw_band(path, east_trail, HR_COUNT(east_trail), TRAIL_HALF_WIDTH, verge);
    draw_band(path, west_trail, HR_COUNT(west_trail), TRAIL_HALF_WIDTH, verge);
    draw_band(path, north_trail, HR_COUNT(north_trail), 1.6f * TRAIL_HALF_WIDTH, verge);
}

void lowland_bake(bake *work, bake_ring *ring) {
    int side = ring->height.cells + 1;
    for (int i = 0; i < side * side; i++) {
        ring->shore.values[i] = ring->path.values[i] = FAR;
    }
    draw_band(&ring->shore, river, HR_COUNT(river), RIVER_HALF_WIDTH, FAR);
    draw_paths(&ring->path);
    hr_jobs_for(work->jobs, "lowland", side, carve_row, &(carving){work, ring});
    for (int i = 0; i < WORLD_BUILDING_COUNT; i++) {
        level_site(ring, &world_buildings[i].footprint);
    }
}
