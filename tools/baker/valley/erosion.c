// Erosion from coarse to fine. Each pass cuts gullies of one width straight down the slopes that
// the passes before it left, so they branch as water would make them. A ring starts from the middle
// of the ring around it, at twice the resolution each time, and gets the passes that then fit.
#include "tools/baker/noise.h"
#include "tools/baker/valley/bake.h"

#include <math.h>
#include <string.h>

#define WIDEST_GULLY 620.0f // metres from one to the next
#define GULLY_CELLS 4.5f    // the narrowest that a grid can show
#define GULLY_DEPTH 0.088f  // as a share of the width, on a slope of one in one
#define WIDEST_JOIN 200.0f  // between wider gullies stand the peaks, which are wanted
#define JOIN_REACH 0.33f    // of a gully's width: the spikes that it leaves are about this wide
#define JOIN_SHARE 0.65f    // of a spike is cut off
#define BORDER_CELLS 24.0f  // over which a ring's own detail fades, to meet the ring around it

typedef struct pass {
    const bake *work;
    world_grid from, to, crest;
    float width;
    bool has_border;
} pass;

// A sine with a period of one, from two parabolas.
static float wave(float turns) {
    float t = turns - (float)noise_floor(turns) - 0.5f;
    return 16 * t * (fabsf(t) - 0.5f);
}

// Stripes along the slope, one to a unit, from -1 to 1 with sharp tops. Each corner of a lattice
// starts its own stripes; blending them as phases keeps their depth where they meet.
static float stripes(float x, float z, world_point across, uint32_t seed) {
    const float cell = 1.25f;
    x /= cell;
    z /= cell;
    int column = noise_floor(x), row = noise_floor(z);
    x -= (float)column;
    z -= (float)row;
    float east = hr_smoothstepf(0, 1, x), south = hr_smoothstepf(0, 1, z), sine = 0, cosine = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, down = corner >> 1;
        uint32_t hash = noise_hash(column + right, row + down, seed);
        float turns = ((x - (float)right + noise_byte(hash, 0) - 0.5f) * across.x +
                       (z - (float)down + noise_byte(hash, 1) - 0.5f) * across.z) *
                      cell;
        float weight = (right ? east : 1 - east) * (down ? south : 1 - south);
        sine += weight * wave(turns);
        cosine += weight * wave(turns + 0.25f);
    }
    float length = sqrtf(sine * sine + cosine * cosine) + 1e-6f;
    float from_top = sqrtf(hr_maxf(0.5f - 0.5f * cosine / length, 0)); // |sin| of half the phase
    return (1.15f - from_top * (1.5f + 0.5f * from_top * from_top)) * hr_minf(2 * length, 1);
}

static void cut_row(void *context, int row, int worker) {
    (void)worker;
    const pass *cut = context;
    int cells = cut->from.cells;
    float z = world_grid_place(&cut->from, row);
    uint32_t seed = cut->work->seed + (uint32_t)(cut->width * 16);
    // Wide gullies are cut everywhere; narrow ones only in bare rock, as turf smooths them over.
    float turf = hr_smoothstepf(130, 25, cut->width);
    // Narrow ones are shallower, or they would crumple the large forms.
    float depth = GULLY_DEPTH * cut->width * hr_mixf(0.38f, 1, hr_smoothstepf(20, 330, cut->width));
    for (int column = 0; column <= cells; column++) {
        float x = world_grid_place(&cut->from, column);
        float height = world_grid_row(&cut->from, row)[column];
        world_point rise = bake_gradient(&cut->from, column, row);
        float slope = sqrtf(rise.x * rise.x + rise.z * rise.z) + 1e-6f;
        float *crest = &world_grid_row(&cut->crest, row)[column];
        float bare = hr_smoothstepf(0.55f, 1.1f, slope + height / 2200 + 0.25f * *crest);
        float strength = hr_minf(slope, 0.85f) * hr_smoothstepf(10, 20 + cut->width / 4, height) *
                         hr_mixf(1, 0.1f + 0.9f * bare, turf);
        if (cut->has_border) {
            int inset = hr_mini(hr_mini(row, cells - row), hr_mini(column, cells - column));
            strength *= hr_minf((float)inset / BORDER_CELLS, 1);
        }
        if (strength > 0) {
            world_point across = {-rise.z / slope, rise.x / slope};
            float shape = stripes(x / cut->width, z / cut->width, across, seed);
            float crags = noise_smooth(1.3f * x / cut->width, 1.3f * z / cut->width, 0, seed);
            shape = shape * (1 - 0.3f * turf) + crags * (0.25f + 0.6f * turf);
            height += depth * strength * shape;
            *crest = *crest * (1 - 0.18f * strength) + 0.42f * strength * shape;
        }
        world_grid_row(&cut->to, row)[column] = height;
    }
}

// Gullies that meet from all sides leave spikes. A point may stand only a little above the best of
// the four lines through it, so a ridge stays, and a spike is cut back into one.
static void join_row(void *context, int row, int worker) {
    (void)worker;
    const pass *join = context;
    const world_grid *from = &join->from;
    int reach = hr_maxi((int)(JOIN_REACH * join->width / world_grid_spacing(from) + 0.5f), 1);
    ptrdiff_t down = (ptrdiff_t)reach * (from->cells + 1);
    const ptrdiff_t lines[4] = {reach, down, down + reach, down - reach};
    for (int column = 0; column <= from->cells; column++) {
        int inset = hr_mini(hr_mini(row, from->cells - row), hr_mini(column, from->cells - column));
        const float *at = &world_grid_row(from, row)[column];
        float best = inset < reach ? *at : -INFINITY;
        for (int i = 0; inset >= reach && i < 4; i++) {
            best = hr_maxf(best, 0.5f * (at[lines[i]] + at[-lines[i]]));
        }
        float share =
            JOIN_SHARE * hr_minf((float)inset / BORDER_CELLS, 1) * hr_smoothstepf(20, 60, *at);
        world_grid_row(&join->to, row)[column] = *at - share * hr_maxf(*at - best, 0);
    }
}

static void copy_grid(world_grid *to, const world_grid *from) {
    size_t side = (size_t)from->cells + 1;
    memcpy(to->values, from->values, side * side * sizeof(float));
    to->cells = from->cells;
    to->extent = from->extent;
}

// Makes every pass from `width` down that the ring's grid can show. Returns the next width.
static float cut_gullies(bake *work, bake_ring *ring, float width) {
    pass cut = {work,         {.values = work->spare[0]},
                ring->height, ring->crest,
                width,        ring != &work->rings[WORLD_RING_COUNT - 1]};
    while (cut.width >= GULLY_CELLS * world_grid_spacing(&ring->height)) {
        copy_grid(&cut.from, &ring->height);
        hr_jobs_for(work->jobs, "gullies", cut.from.cells + 1, cut_row, &cut);
        if (cut.width < WIDEST_JOIN) {
            copy_grid(&cut.from, &ring->height);
            hr_jobs_for(work->jobs, "ridges", cut.from.cells + 1, join_row, &cut);
        }
        cut.width /= 2;
    }
    return cut.width;
}

// Value `index` of a row or column at twice its resolution, by the four-point rule.
static float doubled(const float *line, size_t stride, int index, int last) {
    int at = index / 2;
    if (index % 2 == 0) {
        return line[at * stride];
    }
    float outer = line[hr_maxi(at - 1, 0) * stride] + line[hr_mini(at + 2, last) * stride];
    return (9 * (line[at * stride] + line[(at + 1) * stride]) - outer) / 16;
}

static void refine_row(void *context, int row, int worker) {
    (void)worker;
    enum { WIDEST = 2049 };
    const pass *step = context;
    int cells = step->from.cells, offset = cells - step->to.cells / 2;
    float line[WIDEST] = {0};
    for (int column = 0; column <= cells; column++) {
        line[column] = doubled(step->from.values + column, (size_t)cells + 1, row + offset, cells);
    }
    for (int column = 0; column <= step->to.cells; column++) {
        world_grid_row(&step->to, row)[column] = doubled(line, 1, column + offset, cells);
    }
}

// Makes `to` the middle of `from`, out to `extent`, at twice the resolution. They may be the same.
static void refine(bake *work, world_grid *to, const world_grid *from, float extent) {
    pass step = {.from = {.values = work->spare[0]}};
    copy_grid(&step.from, from);
    to->cells = (int)(4 * extent / world_grid_spacing(&step.from));
    to->extent = extent;
    step.to = *to;
    hr_jobs_for(work->jobs, "refine", to->cells + 1, refine_row, &step);
}

static void raise_row(void *context, int row, int worker) {
    (void)worker;
    const bake *work = context;
    const world_grid *height = &work->rings[WORLD_RING_COUNT - 1].height;
    for (int column = 0; column <= height->cells; column++) {
        world_grid_row(height, row)[column] =
            ranges_height(work, world_grid_place(height, column), world_grid_place(height, row));
    }
}

void erosion_bake(bake *work) {
    bake_ring *outermost = &work->rings[WORLD_RING_COUNT - 1];
    hr_jobs_for(work->jobs, "ranges", outermost->height.cells + 1, raise_row, work);
    float width = cut_gullies(work, outermost, WIDEST_GULLY);
    for (int index = WORLD_RING_COUNT - 2; index >= 0; index--) {
        bake_ring *ring = &work->rings[index];
        const bake_ring *source = ring + 1;
        do {
            refine(work, &ring->height, &source->height, world_ring_extents[index]);
            refine(work, &ring->crest, &source->crest, world_ring_extents[index]);
            width = cut_gullies(work, ring, width);
            source = ring;
        } while (ring->height.cells < TERRAIN_MAP_SIZE);
    }
}
