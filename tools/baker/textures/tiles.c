// Textures that tile. Where one holds light, it is the slope of a height field towards the sun.
#include "tools/baker/textures/tiles.h"

#include "shaders_sw/sun.h"
#include "tools/baker/noise.h"

#include <math.h>

typedef float height_field(float u, float v, uint32_t seed);

static float fractal(float u, float v, int period, int octaves, float gain, uint32_t seed) {
    return noise_fractal(u * (float)period, v * (float)period, period, octaves, gain, seed);
}

// How much the field falls over `step` towards the sun.
static float relief(height_field *field, float u, float v, float step, uint32_t seed) {
    return field(u, v, seed) - field(u + SCENE_SUN_X * step, v + SCENE_SUN_Z * step, seed);
}

// The highest of the domes that stand one in each of `period` squared cells, in cells.
static float domes(float u, float v, int period, float share, uint32_t seed) {
    float x = u * (float)period, y = v * (float)period, highest = 0;
    for (int i = 0; i < 9; i++) {
        int column = noise_floor(x) + i % 3 - 1, row = noise_floor(y) + i / 3 - 1;
        uint32_t hash = noise_hash(column & (period - 1), row & (period - 1), seed);
        float across = x - (float)column - noise_byte(hash, 0);
        float down = y - (float)row - noise_byte(hash, 1);
        float radius = noise_byte(hash, 3) < share ? 0.25f + 0.6f * noise_byte(hash, 2) : 0;
        highest = hr_maxf(highest, radius * radius - across * across - down * down);
    }
    return sqrtf(highest);
}

static float turf(float u, float v, uint32_t seed) {
    return 0.55f * fractal(u, v, 32, 4, 0.95f, seed) + 0.45f * domes(u, v, 64, 0.7f, seed + 1);
}

static float earth(float u, float v, uint32_t seed) {
    float gravel = hr_smoothstepf(-0.4f, 0.5f, fractal(u, v, 8, 2, 0.6f, seed + 22));
    float wobble = 0.004f * fractal(u, v, 64, 1, 0, seed + 23);
    return 0.55f * fractal(u, v, 8, 6, 0.8f, seed + 2) +
           1.5f * domes(u + wobble, v - wobble, 32, 0.07f, seed + 3) +
           gravel * (1.3f * domes(u + wobble, v, 64, 0.22f, seed + 24) +
                     0.8f * domes(u, v, 128, 0.4f, seed + 4));
}

// Light, about 0: flat faces that each meet the sun at an angle of their own, and cracks between
// some.
static float crags(float u, float v, uint32_t seed) {
    float light = 0.035f * fractal(u, v, 64, 3, 0.9f, seed + 17), strength = 0.38f;
    float open = hr_smoothstepf(-0.2f, 0.5f, fractal(u, v, 16, 2, 0.6f, seed + 16));
    u += 0.012f * fractal(u, v, 8, 5, 0.55f, seed + 5);
    v += 0.012f * fractal(u, v, 8, 5, 0.55f, seed + 19);
    for (int period = 16; period <= 128; period *= 2) {
        noise_block block =
            noise_block_at(u * (float)period, 0.4f, v * (float)period, period, seed + period);
        float crack = open * hr_smoothstepf(0.03f + 0.001f * (float)period, 0, block.inside);
        light += strength * (noise_byte(block.hash, 3) - 0.42f - 0.8f * crack +
                             0.4f * (SCENE_SUN_X * block.east + SCENE_SUN_Z * block.south));
        strength *= 0.76f;
    }
    return light;
}

// In metres, on a tile of 40. They stand in drifts, with smooth turf between.
static float tussocks(float u, float v, uint32_t seed) {
    float drifts = hr_smoothstepf(-0.5f, 0.5f, fractal(u, v, 8, 3, 0.6f, seed + 6));
    float blades = fractal(u, v, 128, 2, 1, seed + 15);
    u += 0.003f * blades;
    v += 0.003f * fractal(u, v, 128, 2, 1, seed + 9);
    return (0.13f * drifts * domes(u, v, 64, 0.3f, seed + 7) +
            0.13f * (0.4f + drifts) * domes(u, v, 128, 0.55f, seed + 8)) *
               (1 + 0.7f * blades) +
           0.022f * blades + 0.03f * fractal(u, v, 32, 2, 0.8f, seed + 18);
}

// The share of the low sun that the tussocks before a point let through.
static float past_tussocks(float u, float v, uint32_t seed) {
    const float tile = 40, step = 0.09f; // metres
    float own = tussocks(u, v, seed), over = 0;
    for (int i = 1; i <= 6; i++) {
        float reach = step * (float)i;
        over = hr_maxf(
            over, tussocks(u + SCENE_SUN_X * reach / tile, v + SCENE_SUN_Z * reach / tile, seed) -
                      own - SCENE_SUN_Y * reach);
    }
    return hr_smoothstepf(0.05f, 0, over);
}

vec4s paint_ground(float u, float v, const void *design) {
    uint32_t seed = *(const uint32_t *)design;
    const float step = 1.0f / 300;
    return (vec4s){
        {0.42f + 0.24f * turf(u, v, seed) + 0.32f * relief(turf, u, v, step, seed),
         0.46f + 0.24f * earth(u, v, seed) + 0.5f * relief(earth, u, v, 1.5f * step, seed),
         0.5f + crags(u, v, seed),
         0.315f + 0.7f * tussocks(u, v, seed) + 0.22f * past_tussocks(u, v, seed) +
             1.3f * relief(tussocks, u, v, step / 2, seed)}};
}

// Above 0 inside a cloud.
static float cumulus(float u, float v, uint32_t seed) {
    float weather = fractal(u, v, 2, 2, 0.5f, seed + 10), puffs = 0;
    for (int period = 32; period <= 128; period *= 2) {
        puffs += (domes(u, v, period, 1, seed + period) - 0.45f) * 9 / (float)period;
    }
    return 0.35f * weather + 0.8f * fractal(u, v, 8, 6, 0.5f, seed + 11) + puffs - 0.13f;
}

vec4s paint_clouds(float u, float v, const void *design) {
    uint32_t seed = *(const uint32_t *)design;
    float thickness = cumulus(u, v, seed), behind = 0;
    for (int i = 1; i <= 6; i++) {
        float reach = 0.0011f * (float)(i * (i + 1)) / 2;
        behind += hr_maxf(cumulus(u + SCENE_SUN_X * reach, v + SCENE_SUN_Z * reach, seed), 0);
    }
    float light =
        0.85f * expf(-0.75f * behind) + 0.12f + 1.3f * relief(cumulus, u, v, 0.003f, seed);
    float bend = 0.05f * fractal(u, v, 4, 3, 0.5f, seed + 12);
    float streaks = fractal(u + v, 5 * (v + bend), 4, 5, 0.62f, seed + 13);
    float cirrus =
        hr_smoothstepf(-0.1f, 0.9f, 0.6f * streaks + 0.8f * fractal(u, v, 4, 2, 0.5f, seed + 14));
    return (vec4s){{0.5f + 0.6f * thickness, light, cirrus, 1}};
}

static float waves(float u, float v, uint32_t seed) {
    return fractal(u, 2 * v, 8, 3, 0.42f, seed + 20);
}

vec4s paint_ripples(float u, float v, const void *design) {
    uint32_t seed = *(const uint32_t *)design;
    const float step = 1.0f / 256;
    float here = waves(u, v, seed);
    return (vec4s){{0.5f + 2.6f * (here - waves(u + step, v, seed)),
                    0.5f + 2.0f * (here - waves(u, v + step, seed)),
                    0.5f + 0.6f * fractal(u, v, 4, 3, 0.5f, seed + 21), 1}};
}
