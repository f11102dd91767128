// The ground maps: what covers the land, and the light on it. Colours are linear albedo. The
// terrain's shader tells turf from bare ground by how little blue it has.
#include "tools/baker/noise.h"
#include "tools/baker/valley/bake.h"

#include <math.h>
#include <string.h>

#define SNOW_LINE 590.0f
#define RUT_OFFSET 1.3f // from the middle of a road

typedef struct colour {
    float r, g, b;
} colour;

static const colour lush_grass = {0.060f, 0.135f, 0.028f}, grass = {0.125f, 0.185f, 0.036f},
                    dry_grass = {0.290f, 0.225f, 0.056f}, heath = {0.240f, 0.110f, 0.045f},
                    moss = {0.115f, 0.190f, 0.032f}, needles = {0.250f, 0.155f, 0.055f},
                    canopy = {0.030f, 0.062f, 0.022f}, larches = {0.200f, 0.150f, 0.025f},
                    earth = {0.350f, 0.235f, 0.146f}, shingle = {0.380f, 0.335f, 0.260f},
                    scree = {0.270f, 0.235f, 0.215f}, dark_rock = {0.105f, 0.100f, 0.120f},
                    warm_rock = {0.340f, 0.225f, 0.170f}, snow = {0.860f, 0.870f, 0.920f},
                    wheat = {0.420f, 0.270f, 0.060f}, stubble = {0.215f, 0.225f, 0.050f},
                    hay = {0.420f, 0.300f, 0.085f}, soil = {0.170f, 0.110f, 0.068f},
                    greens = {0.120f, 0.250f, 0.050f}, lavender = {0.200f, 0.120f, 0.360f},
                    poppies = {0.520f, 0.085f, 0.030f}, buttercups = {0.520f, 0.420f, 0.035f},
                    shallows = {0.060f, 0.200f, 0.160f}, depths = {0.004f, 0.045f, 0.060f};

typedef struct texel {
    const bake *work;
    float x, z, spacing;
    float height, slope, crest, shore, path, rut;
    float facing; // the cosine of the angle to the sun
    float grain;  // noise of a few texels' size
    colour albedo;
    world_plant plant;
    float relief;  // added to `facing`: furrows and ruts too fine for the heights
    float upright; // how much of the cover is blades and twigs, which catch a low sun
} texel;

static colour mix(colour from, colour to, float share) {
    return (colour){hr_mixf(from.r, to.r, share), hr_mixf(from.g, to.g, share),
                    hr_mixf(from.b, to.b, share)};
}

static colour scaled(colour value, float scale) {
    return (colour){value.r * scale, value.g * scale, value.b * scale};
}

static float mottle(const texel *at, float size, int layer) {
    return bake_mottle(at->work, at->x, at->z, size, layer);
}

static void cover_with(texel *at, colour albedo, float upright, float share) {
    at->albedo = mix(at->albedo, albedo, share);
    at->upright = hr_mixf(at->upright, upright, share);
}

// Each plot of the pasture is grazed in its own way, and has a balk of rank grass about it.
typedef struct plot {
    float dryness, stripes, balk;
} plot;

static plot plot_at(const texel *at) {
    float farmed = hr_smoothstepf(330, 230, hypotf(at->x - 40, at->z - 10)) *
                   hr_smoothstepf(15, 40, at->shore);
    if (farmed == 0) {
        return (plot){0};
    }
    bake_plot own = farmland_plot_at(at->work, at->x, at->z);
    float balk = hr_smoothstepf(3.2f, 0.8f, 2 * own.inside + 2.5f * at->grain);
    float mown = own.hash % 3 == 0 && at->spacing < 1 ? sinf(1.5f * own.across) : 0;
    return (plot){farmed * 0.75f * (noise_byte(own.hash, 2) - 0.5f), farmed * mown, farmed * balk};
}

static void paint_turf(texel *at) {
    plot own = plot_at(at);
    float dryness =
        own.dryness + 0.08f * own.stripes - 0.5f * own.balk + 0.7f * mottle(at, 110, 7) +
        0.55f * mottle(at, 21, 8) + 0.4f * at->crest + 0.5f * hr_smoothstepf(120, 480, at->height) -
        0.45f * hr_smoothstepf(35, 4, at->shore) + 0.3f * hr_smoothstepf(5, 0, at->path);
    colour turf = mix(lush_grass, grass, hr_smoothstepf(-0.6f, 0, dryness));
    turf = mix(turf, dry_grass, hr_smoothstepf(0, 0.65f, dryness));
    turf = mix(turf, heath, 0.7f * hr_smoothstepf(0.6f, 1.1f, dryness));
    at->albedo = scaled(turf, 1 + 0.16f * at->grain - 0.2f * own.balk);
    at->plant =
        own.balk + 0.5f * hr_smoothstepf(2.5f, 0.5f, hr_minf(at->path, at->shore - 5)) + at->grain >
                0.6f
            ? WORLD_WEEDS
            : WORLD_GRASS;
    at->relief = 0.025f * own.stripes + 0.25f * own.balk * at->grain;
    // The meadow rolls so gently that its light is overstated, or it would look level.
    at->relief += 2.2f * (at->facing - SCENE_SUN_Y) * hr_smoothstepf(0.2f, 0.04f, at->slope);
    at->upright = 1;
}

// Drifts of flowers, as specks of a texel each.
static void paint_flowers(texel *at) {
    float drift = mottle(at, 46, 17), specks = hr_smoothstepf(0.05f, 0.4f, at->grain);
    cover_with(at, drift > 0 ? poppies : buttercups, 1,
               0.3f * specks * hr_smoothstepf(0.42f, 0.62f, fabsf(drift)));
    if (fabsf(drift) + 0.3f * at->grain > 0.36f) {
        at->plant = drift > 0 ? WORLD_POPPIES : WORLD_BUTTERCUPS;
    } else if (fabsf(drift + 0.2f * at->grain) < 0.04f) {
        at->plant = WORLD_DAISIES;
    }
}

static void paint_field(texel *at) {
    static const struct {
        const colour *ridge, *furrow;
        float spacing;   // of its rows; under three texels they would beat against the map's
        float width;     // the share of that which the ridge takes
        float steepness; // of the ridge's flanks
        float upright;
    } crops[] = {[BAKE_HAY] = {&hay, &stubble, 5.2f, 0.2f, 0.1f, 0.9f},
                 [BAKE_WHEAT] = {&wheat, &dry_grass, 3.6f, 0.8f, 0.07f, 1},
                 [BAKE_PLOUGHED] = {&soil, &soil, 1.9f, 0.5f, 0.24f, 0.4f},
                 [BAKE_GREENS] = {&greens, &soil, 2.2f, 0.6f, 0.12f, 0.8f},
                 [BAKE_LAVENDER] = {&lavender, &grass, 2.6f, 0.6f, 0.14f, 0.9f}};
    const bake_field *field = farmland_field_at(at->x, at->z);
    if (!field) {
        return;
    }
    float inside = -world_footprint_distance(&field->site, at->x, at->z) +
                   0.9f * mottle(at, 9, 18) + 2.5f * hr_minf(mottle(at, 40, 24), 0);
    float across =
        bake_to_footprint(&field->site, (world_point){at->x, at->z}).x + 0.7f * mottle(at, 50, 19);
    float angle = 2 * HR_PI * across / crops[field->crop].spacing;
    float edge = cosf(HR_PI * crops[field->crop].width), sown = hr_smoothstepf(1.4f, 2.1f, inside);
    float rows = hr_smoothstepf(edge - 0.5f, edge + 0.5f, cosf(angle) + 0.5f * at->grain);
    colour crop =
        mix(*crops[field->crop].furrow, *crops[field->crop].ridge, at->spacing < 1 ? rows : 0.5f);
    cover_with(at, scaled(lush_grass, 0.9f + 0.5f * at->grain), 1,
               0.8f * hr_smoothstepf(0.3f, 0.9f, inside));
    cover_with(at, scaled(crop, 1 + 0.16f * at->grain + 0.22f * mottle(at, 24, 20)),
               crops[field->crop].upright, sown);
    at->plant = sown < 0.5f ? at->plant : field->crop == BAKE_WHEAT ? WORLD_WHEAT : WORLD_MOWN;
    at->relief -= (at->spacing < 1) * sown * crops[field->crop].steepness * sinf(angle);
}

// Under trees that are drawn it is the forest's floor; beyond them, its roof.
static void paint_forest(texel *at, float *sun) {
    float density = forest_density(at->work, at->x, at->z, at->height, at->slope);
    if (density == 0) {
        return;
    }
    float remote = hr_smoothstepf(500, 1500, hr_maxf(fabsf(at->x), fabsf(at->z)));
    float crowns = hr_smoothstepf(-0.35f, 0.35f, density - 0.5f + 0.6f * at->grain);
    colour roof = mix(canopy, larches,
                      0.6f * hr_smoothstepf(0.3f, 0.8f, mottle(at, 130, 5) + at->height / 1100));
    colour floor = remote < 1
                       ? mix(moss, needles,
                             hr_smoothstepf(-0.25f, 0.25f, mottle(at, 13, 16) + 0.3f * at->grain))
                       : roof;
    cover_with(at, mix(floor, roof, remote), 1, hr_mixf(0.8f * density, crowns, remote));
    at->plant = density + at->grain > 0.6f ? WORLD_FERNS : at->plant;
    *sun *= 1 - remote * crowns * hr_smoothstepf(0.4f, -0.4f, at->grain) * 0.75f;
}

// How much more the blocks of a rock face are turned to the sun than the face is: about 0. They lie
// in beds, which dip to the east.
static float crags_at(const texel *at) {
    float sum = 0, strength = 1.35f,
          bed = 1.5f * (at->height + 0.22f * at->x) + 12 * mottle(at, 90, 25);
    for (int size = 54; (float)size > 1.5f * at->spacing && size > 2; size = size * 2 / 5) {
        float per_metre = 1 / (float)size;
        noise_block block = noise_block_at(at->x * per_metre, bed * per_metre, at->z * per_metre, 0,
                                           at->work->seed + (uint32_t)size);
        sum += strength * (noise_byte(block.hash, 3) - 0.5f +
                           0.4f * (SCENE_SUN_X * block.east + SCENE_SUN_Z * block.south));
        strength *= 0.72f;
    }
    return sum;
}

static void paint_mountain(texel *at) {
    float patches = mottle(at, 260, 9), altitude = hr_smoothstepf(250, 700, at->height);
    float crags = at->slope > 0.3f || altitude > 0 ? crags_at(at) : 0;
    float barren = at->slope + 0.62f * altitude + 0.14f * patches + 0.07f * (at->grain + crags);
    // Stones gather in gullies and at the foot of cliffs, at the angle at which they come to rest.
    float loose = hr_smoothstepf(0.92f, 1.06f, barren - 0.55f * hr_minf(at->crest, 0));
    cover_with(at, scaled(scree, 1 + 0.1f * at->grain + 0.15f * patches), 0, loose);

    float cliff = hr_smoothstepf(0.84f, 1.0f, at->slope + 0.3f * at->crest + 0.12f * at->grain) *
                  hr_smoothstepf(0.9f, 1.1f, barren);
    if (cliff > 0) {
        float beds =
            bake_mottle(at->work, 0.06f * at->x, at->height + 0.22f * at->x + 25 * patches, 70, 10);
        cover_with(at,
                   mix(dark_rock, warm_rock, hr_smoothstepf(-0.7f, 0.6f, beds + 0.5f * at->crest)),
                   0, cliff);
    }
    float rock = hr_maxf(0.7f * loose, cliff);
    at->albedo = scaled(at->albedo, 1 + rock * (0.2f * crags + 0.1f * at->grain));
    at->relief += rock * crags * (0.04f + 0.24f * hr_maxf(at->facing, 0));

    float cold = (at->height - SNOW_LINE) / 420 + 0.4f * patches - 0.4f * at->crest -
                 0.3f * at->facing + 0.08f * at->grain;
    float hold = hr_minf(cold, 0.9f) - 0.5f * hr_maxf(at->slope - 0.6f, 0) - 0.2f * crags;
    cover_with(at, snow, 0.25f, hr_smoothstepf(-0.05f, 0.05f, hold));
}

static void paint_lowland(texel *at) {
    float ragged = 0.7f * mottle(at, 7, 11), soft = 0.3f + 0.4f * at->spacing;
    float trodden = hr_smoothstepf(soft, -soft, at->path + ragged);
    // Grass holds out along the middle of the road, between the ruts.
    float middle = hr_smoothstepf(0.75f, 0.25f, at->rut) * (at->path > -3);
    trodden *= 1 - 0.85f * middle * hr_smoothstepf(-0.45f, 0.1f, mottle(at, 16, 12));
    cover_with(at, scaled(earth, 1 + 0.14f * at->grain + 0.2f * ragged), 0.45f, trodden);
    float rut =
        hr_smoothstepf(0.62f, 0.08f, fabsf(at->rut - RUT_OFFSET + 0.3f * mottle(at, 30, 21)));
    cover_with(at, soil, 0.3f, rut * (0.6f + 0.5f * mottle(at, 19, 22)));

    float beach = 0.42f + 0.4f * mottle(at, 45, 13) + 0.2f * ragged;
    float wet = hr_mixf(0.55f, 1, hr_smoothstepf(0.03f, 0.16f, at->height));
    cover_with(at, scaled(shingle, wet * (1 + 0.2f * at->grain)), 0.4f,
               hr_smoothstepf(0.12f, -0.12f, at->height - hr_maxf(beach, 0.15f)));
    cover_with(at, shallows, 0.3f, hr_smoothstepf(0.1f, -1.3f, at->height));
    cover_with(at, depths, 0.3f, hr_smoothstepf(-0.4f, -5, at->height));
}

static uint8_t to_byte(float value) {
    return (uint8_t)(255 * hr_clampf(value, 0, 1) + 0.5f);
}

typedef struct paint_job {
    const bake *work;
    const bake_ring *ring;
    const bake_shadows *shadows;
} paint_job;

static bool is_near_shadow(const world_grid *sun, float x, float z) {
    const world_point place = {x, z};
    bool near = false;
    for (bake_walk at = bake_walk_about(sun, place, place, 1.5f); !near && bake_step(&at);) {
        near = sun->values[at.index] < 0.98f;
    }
    return near;
}

static void paint_texel(const paint_job *job, int column, int row, uint8_t *out) {
    const bake_ring *ring = job->ring;
    size_t index = (size_t)row * (size_t)(ring->height.cells + 1) + (size_t)column;
    texel at = {.work = job->work,
                .x = world_grid_place(&ring->height, column),
                .z = world_grid_place(&ring->height, row),
                .spacing = world_grid_spacing(&ring->height),
                .height = ring->height.values[index],
                .crest = ring->crest.values[index],
                .shore = ring->shore.values[index],
                .path = ring->path.values[index],
                .rut = ring->rut.values[index]};
    world_point rise = at.height > 0 ? bake_gradient(&ring->height, column, row) : (world_point){0};
    at.slope = sqrtf(rise.x * rise.x + rise.z * rise.z);
    float level = 1 / sqrtf(1 + at.slope * at.slope);
    at.facing = (SCENE_SUN_Y - rise.x * SCENE_SUN_X - rise.z * SCENE_SUN_Z) * level;
    at.grain = 0.8f * mottle(&at, 7 * at.spacing, 14) +
               0.6f * (noise_byte(noise_hash(column, row, job->work->seed), 0) - 0.5f);

    float sun = light_past_mountains(hr_maxf(at.height, 0), ring->shade_height.values[index],
                                     ring->shade_reach.values[index]);
    paint_turf(&at);
    if (hr_maxf(fabsf(at.x), fabsf(at.z)) < WORLD_PLAY_EXTENT) {
        paint_flowers(&at);
        paint_field(&at);
    }
    paint_forest(&at, &sun);
    if (at.height > 25) {
        paint_mountain(&at);
    }
    if (at.path < 3 || at.height < 2) {
        paint_lowland(&at);
    }

    // Hummocks too low for the mesh still catch so low a sun.
    float hummocks = at.upright == 0 || at.height <= 0
                         ? 0
                         : mottle(&at, 34, 15) - bake_mottle(job->work, at.x + 1.6f * SCENE_SUN_X,
                                                             at.z + 1.6f * SCENE_SUN_Z, 34, 15);
    float facing =
        hr_maxf(at.facing + at.relief + at.upright * (0.04f * at.grain + 0.9f * hummocks), 0);
    sun *= hr_mixf(facing, 0.92f * sqrtf(facing), at.upright);
    // Slopes that face the glow in the west get more of the sky than those that face away.
    float sky = (0.62f + 0.38f * level) * hr_clampf(0.94f + 0.42f * at.crest, 0.55f, 1) *
                (0.93f + (0.45f - 0.21f * at.upright) * at.facing) *
                (0.42f + 0.58f * job->shadows->sky.values[index]);
    if (ring == job->work->rings && column % 2 && row % 2) { // the middle of a cell of one metre
        job->work->data->plants[row / 2 * WORLD_GRID_CELLS + column / 2] = (uint8_t)at.plant;
        uint8_t *bare = job->work->data->bare_sunlight[row / 2 * WORLD_GRID_CELLS + column / 2];
        bare[0] = to_byte(sun / (sky * SCENE_BAKED_SUN_RANGE));
        bare[1] = is_near_shadow(&job->shadows->sun, at.x, at.z) ? UINT8_MAX : 0;
    }
    out[0] = to_byte(sqrtf(at.albedo.r * sky));
    out[1] = to_byte(sqrtf(at.albedo.g * sky));
    out[2] = to_byte(sqrtf(at.albedo.b * sky));
    out[3] = to_byte(sun * job->shadows->sun.values[index] / (sky * SCENE_BAKED_SUN_RANGE));
}

static uint8_t *map_row(const paint_job *job, int row) {
    size_t size = TERRAIN_MAP_SIZE, ring = (size_t)(job->ring - job->work->rings);
    return job->work->map + 4 * ((ring / 2 * size + (size_t)row) * 2 * size + ring % 2 * size);
}

static void paint_row(void *context, int row, int worker) {
    (void)worker;
    const paint_job *job = context;
    size_t size = (size_t)job->ring->height.cells;
    ptrdiff_t ring = job->ring - job->work->rings;
    // The middle of a map is never seen, where a finer one lies over it, but for what mips mix in.
    const world_grid *grid = &job->ring->height;
    float hole = ring > 0 ? 0.8f * world_ring_extents[ring - 1] : 0;
    for (size_t column = 0; column < size; column++) {
        if (hr_maxf(fabsf(world_grid_place(grid, (int)column)),
                    fabsf(world_grid_place(grid, row))) < hole) {
            continue;
        }
        paint_texel(job, (int)column, row, map_row(job, row) + 4 * column);
    }
}

// The outer maps are seen at about a texel to a pixel, with no grain on them. This makes up for
// what the bilinear filter then blurs.
static void sharpen(const paint_job *job) {
    enum { ROW_BYTES = 4 * TERRAIN_MAP_SIZE };
    uint8_t above[ROW_BYTES], own[ROW_BYTES];
    memcpy(own, map_row(job, 0), sizeof own);
    for (int row = 1; row < TERRAIN_MAP_SIZE - 1; row++) {
        uint8_t *out = map_row(job, row);
        const uint8_t *below = map_row(job, row + 1);
        memcpy(above, own, sizeof own);
        memcpy(own, out, sizeof own);
        for (int i = 4; i < ROW_BYTES - 4; i++) {
            int around = above[i] + below[i] + own[i - 4] + own[i + 4];
            out[i] = (uint8_t)hr_clampi((10 * own[i] - around + 3) / 6, 0, UINT8_MAX);
        }
    }
}

void paint_bake(bake *work, int ring, const bake_shadows *shadows) {
    paint_job job = {work, &work->rings[ring], shadows};
    hr_jobs_for(work->jobs, "paint", job.ring->height.cells, paint_row, &job);
    if (ring > 0) {
        sharpen(&job);
    }
}
