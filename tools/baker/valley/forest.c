// Where trees and rocks stand.
#include "engine/base/random.h"
#include "tools/baker/noise.h"
#include "tools/baker/valley/bake.h"

#include <math.h>

#define TREE_LINE 430.0f
#define SMALLEST_OBSTACLE 0.7f // a rock's radius
#define PLOTS_EXTENT (WORLD_PLOTS_ACROSS * WORLD_PLOT_SIZE / 2.0f)

enum { SITES_ACROSS_MAX = 10, ROCK_TRIES = 40 };

// Trees placed for the picture's sake, whatever the seed.
static const struct {
    float x, z, height;
    world_tree_kind kind;
} landmarks[] = {
    {-52, 208, 19, WORLD_PINE},    {-66, 214, 23, WORLD_SPRUCE},  {-44, 222, 15, WORLD_FIR},
    {52, 166, 11, WORLD_MAPLE},    {62, 208, 21, WORLD_LARCH},    {-116, -146, 14, WORLD_BIRCH},
    {-58, -150, 12, WORLD_MAPLE},  {156, -140, 14, WORLD_MAPLE},  {211, -110, 13, WORLD_MAPLE},
    {296, -116, 16, WORLD_BIRCH},  {60, -168, 17, WORLD_PINE},    {72, -160, 12, WORLD_BIRCH},
    {-176, 62, 24, WORLD_SPRUCE},  {-172, 84, 19, WORLD_LARCH},   {-163, -72, 22, WORLD_PINE},
    {-50, 158, 12, WORLD_BIRCH},   {-144, 4, 13, WORLD_MAPLE},    {146, 66, 14, WORLD_MAPLE},
    {162, -58, 15, WORLD_BIRCH},   {18, -128, 14, WORLD_MAPLE},   {30, -134, 20, WORLD_SPRUCE},
    {234, -156, 12, WORLD_BIRCH},  {180, -152, 11, WORLD_BIRCH},  {252, -106, 7, WORLD_MAPLE},
    {-140, -116, 13, WORLD_MAPLE}, {272, -162, 17, WORLD_SPRUCE}, {166, -106, 8, WORLD_BIRCH},
    {300, -520, 22, WORLD_PINE},   {308, -512, 16, WORLD_LARCH},  {338, -548, 17, WORLD_SPRUCE},
};

// Two woods on the fort's flanks are too thick for an army, so the side roads go round them.
static const world_point thickets[][2] = {{{-135, 150}, {-78, 118}}, {{135, 150}, {78, 118}}};
#define THICKET_RADIUS 10.0f
#define THICKET_SPACING 4.6f // between trees, whose undergrowth blocks the way between them

static float distance_to_glades(float x, float z) {
    float east = hr_maxf(fabsf(x) - WORLD_MEADOW_HALF_WIDTH, 0);
    float south = hr_maxf(fabsf(z) - WORLD_MEADOW_HALF_DEPTH, 0);
    float distance = sqrtf(east * east + south * south) - 4;
    const struct {
        world_point centre;
        float radius;
    } glades[] = {
        {{WORLD_FORT_X, WORLD_FORT_Z - 25}, 72},
        {{-105, 135}, 52},
        {{105, 135}, 52},
        {{WORLD_FORD_X, WORLD_FORD_Z}, 26},
        {{WORLD_BRIDGE_X, WORLD_BRIDGE_Z}, 62},
        {{225, -125}, 68},
        {{40, -150}, 75},
        {{-185, -25}, 42},
        {{195, 15}, 42},
        {world_entries[0], WORLD_ENTRY_RADIUS},
        {world_entries[1], WORLD_ENTRY_RADIUS},
        {world_entries[2], WORLD_ENTRY_RADIUS},
    };
    for (int i = 0; i < HR_COUNT(glades); i++) {
        east = x - glades[i].centre.x;
        south = z - glades[i].centre.z;
        distance = hr_minf(distance, sqrtf(east * east + south * south) - glades[i].radius);
    }
    return distance;
}

static void map_clearing(bake *work) {
    const world_grid *clearing = &work->clearing;
    const world_point origin = {0, 0};
    for (bake_walk at = bake_walk_about(clearing, origin, origin, 2 * clearing->extent);
         bake_step(&at);) {
        float *distance = &clearing->values[at.index];
        *distance = distance_to_glades(at.place.x, at.place.z);
        for (int i = 0; i < farmland_field_count; i++) {
            *distance = hr_minf(
                *distance,
                world_footprint_distance(&farmland_fields[i].site, at.place.x, at.place.z) - 4);
        }
    }
    for (int i = 0; i < WORLD_GATE_COUNT; i++) {
        bake_draw_band(clearing, world_roads[i], 11, 60);
    }
}

static float clearing_distance(const bake *work, float x, float z) {
    return world_grid_sample(&work->clearing, x, z);
}

static float thicket_distance(world_point place) {
    float share;
    return hr_minf(bake_segment_distance(place, thickets[0][0], thickets[0][1], &share),
                   bake_segment_distance(place, thickets[1][0], thickets[1][1], &share)) -
           THICKET_RADIUS;
}

float forest_density(const bake *work, float x, float z, float height, float slope) {
    if (height > TREE_LINE + 200) {
        return 0;
    }
    float patches = bake_mottle(work, x, z, 360, 4);
    float vigour = patches + 0.12f + 0.3f * hr_smoothstepf(12, 70, height) -
                   1.5f * hr_smoothstepf(TREE_LINE - 220, TREE_LINE + 200, height) -
                   1.5f * hr_smoothstepf(0.75f, 1.3f, slope);
    if (fabsf(x) < world_ring_extents[0] && fabsf(z) < world_ring_extents[0]) {
        float distance = clearing_distance(work, x, z);
        vigour += 0.3f * hr_smoothstepf(170, 60, distance) - hr_smoothstepf(36, -25, distance);
        vigour = distance < 0 ? -0.03f * thicket_distance((world_point){x, z}) + 0.1f : vigour;
    }
    return hr_smoothstepf(-0.08f, 0.2f, vigour);
}

float forest_crown_radius(world_tree_kind kind, float share) {
    static const struct {
        float foot, radius; // of the crown, as shares of the tree's height
        bool round;
    } crowns[WORLD_TREE_KIND_COUNT] = {
        [WORLD_SPRUCE] = {0.08f, 0.2f, false}, [WORLD_FIR] = {0.1f, 0.17f, false},
        [WORLD_PINE] = {0.4f, 0.2f, true},     [WORLD_LARCH] = {0.15f, 0.2f, false},
        [WORLD_BIRCH] = {0.25f, 0.2f, true},   [WORLD_MAPLE] = {0.2f, 0.36f, true},
        [WORLD_SNAG] = {0.3f, 0.04f, false},   [WORLD_BUSH] = {-0.3f, 0.6f, true},
    };
    const float trunk_radius = 0.015f;
    float up = (share - crowns[kind].foot) / (1 - crowns[kind].foot);
    if (up < 0 || up > 1) {
        return up < 0 ? trunk_radius : 0;
    }
    return crowns[kind].radius * (crowns[kind].round ? 2 * sqrtf(up * (1 - up)) : 1 - up);
}

typedef struct site {
    float x, z, height, slope, shore, path, forest;
} site;

static site survey(const bake *work, float x, float z) {
    const bake_ring *ring = &work->rings[world_ring_at(x, z)];
    float height = world_grid_sample(&ring->height, x, z);
    float east = (world_grid_sample(&ring->height, x + 2, z) - height) / 2;
    float south = (world_grid_sample(&ring->height, x, z + 2) - height) / 2;
    float slope = sqrtf(east * east + south * south);
    return (site){x,
                  z,
                  height,
                  slope,
                  world_grid_sample(&ring->shore, x, z),
                  world_grid_sample(&ring->path, x, z),
                  forest_density(work, x, z, height, slope)};
}

static void add_feature(bake *work, const site *at, float size, float obstacle, int kind,
                        hr_random *random) {
    if (work->feature_count < WORLD_FEATURES_MAX) {
        work->data->features[work->feature_count++] =
            (world_feature){at->x,
                            at->height,
                            at->z,
                            size,
                            obstacle,
                            (uint8_t)kind,
                            (uint8_t)hr_random_bits(random),
                            0,
                            0};
    }
}

static void add_tree(bake *work, const site *at, float height, world_tree_kind kind,
                     hr_random *random) {
    const float trunk = 0.71f; // reaches the middle of at least one cell
    add_feature(work, at, height, kind == WORLD_BUSH ? 0 : trunk, (int)kind, random);
}

// Kinds grow in stands: broad leaves by water and open ground, larches high up.
static world_tree_kind pick_kind(const bake *work, const site *at, hr_random *random) {
    float stand = bake_mottle(work, at->x, at->z, 130, 5) + hr_random_range(random, -0.3f, 0.3f);
    float chance = hr_random_unit(random);
    bool open = at->height < 45 && (at->forest < 0.7f || at->shore < 22);
    if (open && chance < 0.3f) {
        return WORLD_BUSH;
    }
    if (open && stand > 0.1f) {
        return chance < 0.72f ? WORLD_BIRCH : WORLD_MAPLE;
    }
    if (chance > 0.988f) {
        return WORLD_SNAG;
    }
    if (stand + at->height / 1100 > 0.5f) {
        return WORLD_LARCH;
    }
    if (stand < -0.45f) {
        return WORLD_PINE;
    }
    return chance < 0.62f ? WORLD_SPRUCE : WORLD_FIR;
}

static void try_tree(bake *work, float x, float z, float stature, hr_random *random) {
    static const float heights[WORLD_TREE_KIND_COUNT] = {21, 18, 19, 19, 14, 12, 13, 2.6f};
    site at = survey(work, x, z);
    float strays = at.height < TREE_LINE && at.slope < 0.8f ? 0.014f : 0;
    if (at.shore < 4 || at.path < 4 || clearing_distance(work, x, z) < 0 ||
        hr_random_unit(random) >= hr_maxf(at.forest * at.forest, strays) + 0.3f * (at.shore < 12)) {
        return;
    }
    world_tree_kind kind = pick_kind(work, &at, random);
    float growth = hr_random_range(random, 0.62f, 1.2f) * (0.8f + 0.2f * at.forest);
    add_tree(work, &at, heights[kind] * growth * stature, kind, random);
    if (hr_maxf(fabsf(x), fabsf(z)) < WORLD_PLAY_EXTENT && hr_random_unit(random) < 0.1f) {
        farmland_add_prop(work, hr_random_below(random, 2) ? WORLD_LOG : WORLD_STUMP,
                          (world_point){x + 2.5f, z + 2}, hr_random_range(random, 0, 2 * HR_PI));
    }
}

static bool is_in_plot(world_point corner, float x, float z) {
    return x >= corner.x && x < corner.x + WORLD_PLOT_SIZE && z >= corner.z &&
           z < corner.z + WORLD_PLOT_SIZE;
}

static void plant_thickets(bake *work, world_point corner, hr_random *random) {
    static const world_tree_kind kinds[] = {WORLD_SPRUCE, WORLD_FIR,   WORLD_FIR, WORLD_SPRUCE,
                                            WORLD_BIRCH,  WORLD_LARCH, WORLD_PINE};
    const int across = (int)(WORLD_PLOT_SIZE / THICKET_SPACING) + 1;
    for (int i = 0; i < across * across; i++) {
        int column = i % across, row = i / across;
        world_point place = {
            corner.x + THICKET_SPACING * ((float)column + hr_random_range(random, 0.2f, 0.8f)),
            corner.z + THICKET_SPACING * ((float)row + hr_random_range(random, 0.2f, 0.8f))};
        float inside = -thicket_distance(place);
        if (inside > -2.5f) {
            site at = survey(work, place.x, place.z);
            float growth = hr_random_range(random, 0.75f, 1.1f);
            if (inside < 0) {
                add_tree(work, &at, 2.8f * growth, WORLD_BUSH, random);
            } else {
                add_feature(work, &at, (10.5f + 0.65f * inside) * growth, 0.75f * THICKET_SPACING,
                            (int)kinds[hr_random_below(random, HR_COUNT(kinds))], random);
            }
        }
    }
}

// What is there by design: landmarks, thickets and hedges.
static void plant_by_plan(bake *work, world_point corner, hr_random *random) {
    for (int i = 0; i < HR_COUNT(landmarks); i++) {
        if (is_in_plot(corner, landmarks[i].x, landmarks[i].z)) {
            site at = survey(work, landmarks[i].x, landmarks[i].z);
            add_tree(work, &at, landmarks[i].height, landmarks[i].kind, random);
        }
    }
    plant_thickets(work, corner, random);
    for (const bake_bush *bush = work->bushes; bush < work->bushes + work->bush_count; bush++) {
        if (is_in_plot(corner, bush->x, bush->z)) {
            site at = survey(work, bush->x, bush->z);
            add_feature(work, &at, bush->height, bush->obstacle, WORLD_BUSH, random);
        }
    }
}

// One try in each cell of a lattice, in a shuffled order, so that any first few are spread evenly.
static void plant_plot(bake *work, world_point corner, hr_random *random) {
    if (hr_maxf(fabsf(corner.x), fabsf(corner.z)) < world_ring_extents[0]) {
        plant_by_plan(work, corner, random);
    }
    // Far from where cameras mostly are, fewer and larger trees make the same picture.
    float remote = hr_smoothstepf(350, 1700, sqrtf(corner.x * corner.x + corner.z * corner.z));
    int across = (int)hr_mixf(7.9f, 5.2f, remote), order[SITES_ACROSS_MAX * SITES_ACROSS_MAX] = {0};
    for (int i = 0; i < across * across; i++) {
        int other = hr_random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    float spacing = (float)WORLD_PLOT_SIZE / (float)across;
    for (int i = 0; i < across * across; i++) {
        int column = order[i] % across, row = order[i] / across;
        float x = corner.x + spacing * ((float)column + hr_random_range(random, 0.08f, 0.92f));
        float z = corner.z + spacing * ((float)row + hr_random_range(random, 0.08f, 0.92f));
        try_tree(work, x, z, 1 + 0.25f * remote, random);
    }
}

// Boulders lie in fields, along shores and on slopes, each with a few smaller stones about it.
static void strew_plot(bake *work, world_point corner, hr_random *random) {
    if (hr_maxf(fabsf(corner.x), fabsf(corner.z)) > 1.4f * world_ring_extents[0]) {
        return;
    }
    for (int i = 0; i < ROCK_TRIES; i++) {
        float x = corner.x + WORLD_PLOT_SIZE * hr_random_unit(random);
        float z = corner.z + WORLD_PLOT_SIZE * hr_random_unit(random);
        site at = survey(work, x, z);
        float odds = 0.1f * hr_smoothstepf(0.15f, 0.6f, bake_mottle(work, x, z, 120, 6)) +
                     0.12f * at.slope + (fabsf(at.shore) < 5 ? 0.45f : 0);
        float draw = hr_random_unit(random), size = 0.6f + 2.6f * draw * draw * draw;
        bool in_the_way = clearing_distance(work, x, z) < 6 && fabsf(at.shore) > 5;
        if (in_the_way) { // fields keep only stones that a soldier steps over
            odds = 0.2f;
            size = hr_minf(0.5f * size, SMALLEST_OBSTACLE);
        }
        if (farmland_field_at(x, z) || at.shore < -5 || at.path < (in_the_way ? 1.5f : 11) ||
            hr_random_unit(random) >= odds) {
            continue;
        }
        for (int stone = hr_random_below(random, 4); stone >= 0; stone--) {
            add_feature(work, &at, size, size > SMALLEST_OBSTACLE ? size : 0,
                        hr_random_below(random, WORLD_ROCK_KIND_COUNT), random);
            float next_x = at.x + size * hr_random_range(random, -1.6f, 1.6f);
            at = survey(work, next_x, at.z + size * hr_random_range(random, -1.6f, 1.6f));
            size *= hr_random_range(random, 0.45f, 0.7f);
        }
    }
}

static void fill_plots(bake *work, world_span *spans, uint64_t stream,
                       void (*fill)(bake *, world_point, hr_random *)) {
    for (int plot = 0; plot < WORLD_PLOT_COUNT; plot++) {
        int column = plot % WORLD_PLOTS_ACROSS, row = plot / WORLD_PLOTS_ACROSS;
        hr_random random = {hr_hash64(stream << 32 | noise_hash(column, row, work->seed))};
        spans[plot].first = (uint32_t)work->feature_count;
        fill(work,
             (world_point){(float)(column * WORLD_PLOT_SIZE) - PLOTS_EXTENT,
                           (float)(row * WORLD_PLOT_SIZE) - PLOTS_EXTENT},
             &random);
        spans[plot].count = (uint32_t)work->feature_count - spans[plot].first;
    }
}

void forest_bake(bake *work) {
    map_clearing(work);
    fill_plots(work, work->data->trees, 1, plant_plot);
    work->tree_count = work->feature_count;
    fill_plots(work, work->data->rocks, 2, strew_plot);
}
