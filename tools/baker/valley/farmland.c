// The fields with their hedges, walls and fences, and the things that people have left about.
// Where armies march, in the middle of the meadow and along the roads, nothing long blocks the way.
#include "engine/base/random.h"
#include "tools/baker/noise.h"
#include "tools/baker/valley/bake.h"

#include <math.h>

#define BUSH_SPACING 1.35f
#define HEDGE_HALF_THICKNESS 1.0f // which leaves no gap in a slanting hedge
#define LONGEST_RUN 24.0f         // of a border; then comes a gap
#define GAP 8.0f

enum { SCRUB_TRIES = 40000 }; // places on the meadow, of which about one in a hundred gets a bush

const bake_field farmland_fields[] = {
    {{{-46, 52}, 32, 25, 0.12f, 0}, BAKE_HAY, "----"},
    {{{16, -74}, 34, 24, 0.5f, 0}, BAKE_HAY, "----"},
    {{{-126, 30}, 20, 28, 0.1f, 0}, BAKE_WHEAT, "h-hh"},
    {{{-122, 82}, 23, 17, 0.1f, 0}, BAKE_PLOUGHED, "--ww"},
    {{{-132, -66}, 22, 22, 0.5f, 0}, BAKE_WHEAT, "f-hh"},
    {{{-84, 163}, 22, 12, -0.25f, 0}, BAKE_GREENS, "--ww"},
    {{{88, 164}, 24, 12, 0.25f, 0}, BAKE_WHEAT, "-hf-"},
    {{{46, 122}, 20, 15, -0.2f, 0}, BAKE_HAY, "----"},
    {{{-38, 112}, 21, 14, 0.2f, 0}, BAKE_WHEAT, "----"},
    {{{132, -6}, 21, 30, -0.3f, 0}, BAKE_WHEAT, "hhw-"},
    {{{126, 92}, 21, 16, -0.15f, 0}, BAKE_PLOUGHED, "hh--"},
    {{{116, -128}, 17, 13, 0.5f, 0}, BAKE_LAVENDER, "w-ww"},
    {{{186, -80}, 20, 15, 0.1f, 0}, BAKE_PLOUGHED, "f-hh"},
    {{{228, -78}, 20, 16, 0.1f, 0}, BAKE_WHEAT, "fhh-"},
    {{{272, -98}, 13, 12, 0.4f, 0}, BAKE_GREENS, "ffff"},
    {{{178, -166}, 13, 8, 0, 0}, BAKE_GREENS, "ffff"},
    {{{250, -170}, 10, 6, 0.35f, 0}, BAKE_LAVENDER, "ffff"},
};

const int farmland_field_count = HR_COUNT(farmland_fields);

// Borders of no field.
static const struct {
    world_point from, to;
    char kind;
} borders[] = {
    {{-13, 146}, {-10, 126}, 'w'},   {{17, 122}, {16, 142}, 'f'},
    {{-58, 134}, {-36, 132}, 'h'},   {{34, 143}, {56, 146}, 'h'},
    {{-99, -148}, {-95, -124}, 'f'}, {{-81, -148}, {-78, -132}, 'w'},
    {{-82, 76}, {-84, 54}, 'h'},     {{146, -124}, {164, -131}, 'w'},
    {{228, -124}, {236, -125}, 'f'}, {{164, -119}, {173, -121}, 'f'},
    {{227, -133}, {238, -136}, 'w'}, {{-44, 177}, {-60, 178}, 'f'},
    {{44, 192}, {68, 192}, 'w'},
};

static const struct {
    world_prop_kind kind;
    world_point place;
    float yaw;
} props[] = {
    {WORLD_TENT, WORLD_IN_FORT(16.5f, 16.6f), 3.9f},
    {WORLD_TENT, WORLD_IN_FORT(11, 17.8f), 3.2f},
    {WORLD_CRATES, WORLD_IN_FORT(5.6f, 19.6f), 0},
    {WORLD_BARRELS, WORLD_IN_FORT(2.6f, 19.4f), 0.2f},
    {WORLD_WOODPILE, WORLD_IN_FORT(-2.4f, 20), 0},
    {WORLD_WELL, WORLD_IN_FORT(-13.5f, -12.5f), 0.6f},
    {WORLD_BARRELS, WORLD_IN_FORT(-19.2f, -15), 1.4f},
    {WORLD_CRATES, WORLD_IN_FORT(-19.5f, -12), 1.6f},
    {WORLD_WAGON, WORLD_IN_FORT(14, -18.6f), 0.1f},
    {WORLD_BARRELS, WORLD_IN_FORT(19.2f, 11.6f), 1.7f},
    {WORLD_CRATES, WORLD_IN_FORT(-19.4f, 11.6f), 1.5f},
    {WORLD_LANTERN, WORLD_IN_FORT(-7.5f, -29), 0},
    {WORLD_LANTERN, WORLD_IN_FORT(7.5f, -29), 3.14f},
    {WORLD_SIGNPOST, {12.5f, 99}, 0.4f},
    {WORLD_SIGNPOST, {-1, 37}, 2.2f},
    {WORLD_SIGNPOST, {-83, -120}, 1.2f},
    {WORLD_HAYSTACK, {62, 136}, 0},
    {WORLD_HAYSTACK, {58, 140.5f}, 2},
    {WORLD_WAGON, {52, 139}, 0.7f},
    {WORLD_HAYSTACK, {-80, 40}, 1},
    {WORLD_HAYSTACK, {-79, 34}, 3},
    {WORLD_HAYSTACK, {-118, -112}, 4},
    {WORLD_WAGON, {-122, -100}, 0.9f},
    {WORLD_WOODPILE, {-136, -104}, 2.17f},
    {WORLD_WELL, {208, -121}, 0.3f},
    {WORLD_STALL, {216, -120}, 3.3f},
    {WORLD_STALL, {203, -133.5f}, 0.1f},
    {WORLD_LANTERN, {194, -130.5f}, 4.7f},
    {WORLD_LANTERN, {226, -124.5f}, 1.6f},
    {WORLD_LANTERN, {254, -138}, 5},
    {WORLD_LANTERN, {168, -121.5f}, 1.6f},
    {WORLD_BARRELS, {187.6f, -117}, 0.4f},
    {WORLD_CRATES, {219, -119}, 2.8f},
    {WORLD_WOODPILE, {179, -137}, 1.42f},
    {WORLD_WOODPILE, {249.4f, -119}, 1.83f},
    {WORLD_BARRELS, {237, -140}, 1},
    {WORLD_WAGON, {191, -121.5f}, 0.15f},
    {WORLD_WAGON, {276, -139}, 2.4f},
    {WORLD_HAYSTACK, {292, -144}, 0},
    {WORLD_HAYSTACK, {160, -95}, 1},
    {WORLD_HAYSTACK, {143, -95}, 5},
    {WORLD_CRATES, {124, -61}, 0.4f},
    {WORLD_WAGON, {120, -76}, 2.2f},
    {WORLD_BARRELS, {268.5f, -128}, 2},
    {WORLD_BOAT, {224, -193}, 1.2f},
    {WORLD_BOAT, {231, -192}, 1.9f},
    {WORLD_BOAT, {214, -202}, 0.4f},
};

const bake_field *farmland_field_at(float x, float z) {
    for (const bake_field *field = farmland_fields; field < farmland_fields + farmland_field_count;
         field++) {
        const world_footprint *site = &field->site;
        float reach = site->half_width + site->half_depth;
        if (fabsf(x - site->centre.x) < reach && fabsf(z - site->centre.z) < reach &&
            world_footprint_distance(site, x, z) < 0) {
            return field;
        }
    }
    return NULL;
}

// They are the cells about the jittered corners of a slanted lattice.
bake_plot farmland_plot_at(const bake *work, float x, float z) {
    const float size = 52;
    float wander = 5 * bake_mottle(work, x, z, 60, 23), nearest = 9, next = 9;
    float u = (x + 0.25f * z + wander) / size, v = (z - 0.2f * x - wander) / size;
    uint32_t own = 0;
    for (int i = 0; i < 4; i++) {
        int column = noise_floor(u) + i % 2, row = noise_floor(v) + i / 2;
        uint32_t hash = noise_hash(column, row, 1);
        float distance = hypotf(u - (float)column + 0.4f * (noise_byte(hash, 0) - 0.5f),
                                v - (float)row + 0.4f * (noise_byte(hash, 1) - 0.5f));
        next = hr_minf(next, hr_maxf(distance, nearest));
        own = distance < nearest ? hash : own;
        nearest = hr_minf(nearest, distance);
    }
    return (bake_plot){own, (next - nearest) * size / 2, (own & 8 ? u : v) * size};
}

// A boat floats.
static float height_under(const bake *work, const world_footprint *site, float along) {
    world_point place = bake_from_footprint(site, (world_point){along, 0});
    return hr_maxf(world_grid_sample(&work->rings[0].height, place.x, place.z), WORLD_WATER_LEVEL);
}

void farmland_add_prop(bake *work, world_prop_kind kind, world_point place, float yaw) {
    world_prop prop = {.x = place.x, .z = place.z, .yaw = yaw, .kind = kind};
    world_footprint site = world_prop_footprint(&prop);
    float left = height_under(work, &site, -site.half_width),
          right = height_under(work, &site, site.half_width);
    prop.y = (left + right) / 2;
    prop.rise = (right - left) / (2 * site.half_width);
    if (work->data->prop_count < WORLD_PROPS_MAX) {
        work->data->props[work->data->prop_count++] = prop;
    }
}

static void add_bush(bake *work, world_point place, float height, float obstacle) {
    if (work->bush_count < BAKE_BUSHES_MAX) {
        work->bushes[work->bush_count++] = (bake_bush){place.x, place.z, height, obstacle};
    }
}

// What is left of old hedges on the meadow's balks: short runs, thin enough to push through.
static void add_scrub(bake *work, hr_random *random) {
    const bake_ring *ring = &work->rings[0];
    for (int i = 0; i < SCRUB_TRIES; i++) {
        float x = hr_random_range(random, -1.2f, 1.2f) * WORLD_MEADOW_HALF_WIDTH;
        float z = hr_random_range(random, -1.25f, 1.25f) * WORLD_MEADOW_HALF_DEPTH;
        float vigour = bake_mottle(work, x, z, 24, 26);
        if (vigour > 0.03f && farmland_plot_at(work, x, z).inside < 0.55f &&
            !farmland_field_at(x, z) && world_grid_sample(&ring->path, x, z) > 1.5f &&
            world_grid_sample(&ring->shore, x, z) > 25) {
            add_bush(work, (world_point){x, z},
                     hr_minf(0.9f + 1.8f * vigour, 1.7f) * hr_random_range(random, 0.7f, 1.1f), 0);
        }
    }
}

static void add_border(bake *work, world_point from, world_point to, char kind, hr_random *random) {
    world_prop_kind piece = kind == 'f' ? WORLD_FENCE : WORLD_FIELD_WALL;
    float step = kind == 'h' ? BUSH_SPACING
                             : 2 * world_prop_footprint(&(world_prop){.kind = piece}).half_width;
    float length = hypotf(to.x - from.x, to.z - from.z), yaw = atan2f(from.z - to.z, to.x - from.x);
    for (int i = 0; kind != '-' && i < (int)(length / step + 0.3f); i++) {
        float along = ((float)i + 0.5f) * step;
        world_point place = {hr_mixf(from.x, to.x, along / length),
                             hr_mixf(from.z, to.z, along / length)};
        if (fmodf(along, LONGEST_RUN + GAP) > LONGEST_RUN ||
            world_grid_sample(&work->rings[0].path, place.x, place.z) < 0.8f) {
            continue;
        }
        if (kind != 'h') {
            farmland_add_prop(work, piece, place, yaw + HR_PI * (float)hr_random_below(random, 2));
        } else {
            place.x += hr_random_range(random, -0.3f, 0.3f);
            place.z += hr_random_range(random, -0.3f, 0.3f);
            add_bush(work, place, hr_random_range(random, 1.5f, 2.3f), HEDGE_HALF_THICKNESS);
        }
    }
}

void farmland_bake(bake *work) {
    static const world_point corners[5] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    hr_random random = {work->seed};
    for (int i = 0; i < HR_COUNT(props); i++) {
        farmland_add_prop(work, props[i].kind, props[i].place, props[i].yaw);
    }
    for (int i = 0; i < HR_COUNT(borders); i++) {
        add_border(work, borders[i].from, borders[i].to, borders[i].kind, &random);
    }
    for (int i = 0; i < 4 * farmland_field_count; i++) {
        const world_footprint *site = &farmland_fields[i / 4].site;
        world_point ends[2];
        for (int end = 0; end < 2; end++) {
            world_point corner = corners[i % 4 + end];
            ends[end] = bake_from_footprint(
                site, (world_point){corner.x * site->half_width, corner.z * site->half_depth});
        }
        add_border(work, ends[0], ends[1], farmland_fields[i / 4].borders[i % 4], &random);
    }
    add_scrub(work, &random);
}
