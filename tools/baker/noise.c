#include "tools/baker/noise.h"

#include <math.h>

static float corner(int column, int row, int wrap, uint32_t seed, float x, float y) {
    uint32_t hash = noise_hash(column & wrap, row & wrap, seed);
    return (noise_byte(hash, 0) - 0.5f) * x + (noise_byte(hash, 1) - 0.5f) * y;
}

static float ease(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float noise_smooth(float x, float y, int period, uint32_t seed) {
    int column = noise_floor(x), row = noise_floor(y), wrap = period - 1;
    x -= (float)column;
    y -= (float)row;
    float across = ease(x);
    float upper = hr_mixf(corner(column, row, wrap, seed, x, y),
                          corner(column + 1, row, wrap, seed, x - 1, y), across);
    float lower = hr_mixf(corner(column, row + 1, wrap, seed, x, y - 1),
                          corner(column + 1, row + 1, wrap, seed, x - 1, y - 1), across);
    return 3.2f * hr_mixf(upper, lower, ease(y));
}

float noise_fractal(float x, float y, int period, int octaves, float gain, uint32_t seed) {
    float sum = 0, strength = 1;
    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * noise_smooth(x, y, period << octave, seed + (uint32_t)octave * 101);
        strength *= gain;
        // The offsets keep the octaves' lattices apart.
        x = 2 * x + 0.37f;
        y = 2 * y + 0.71f;
    }
    return sum;
}

float noise_ridged(float x, float y, int period, int octaves, uint32_t seed) {
    float sum = 0, strength = 0.55f;
    for (int octave = 0; octave < octaves; octave++) {
        float wave = noise_smooth(x, y, period << octave, seed + (uint32_t)octave * 101);
        float crest = hr_maxf(1 - fabsf(wave), 0);
        sum += strength * crest * crest;
        strength *= 0.25f + 0.3f * crest;
        x = 2 * x + 0.37f;
        y = 2 * y + 0.71f;
    }
    return sum;
}

noise_block noise_block_at(float x, float y, float z, int period, uint32_t seed) {
    const float jitter = 0.62f; // with more, a corner of another cell could be the nearest
    noise_block block = {0};
    float nearest = 9, next = 9;
    for (int i = 0; i < 8; i++) {
        int column = noise_floor(x) + (i & 1), layer = noise_floor(y) + (i >> 1 & 1),
            row = noise_floor(z) + (i >> 2);
        uint32_t hash =
            noise_hash(column & (period - 1), row & (period - 1), seed + 977 * (uint32_t)layer);
        float east = x - (float)column + jitter * (noise_byte(hash, 0) - 0.5f),
              up = y - (float)layer + jitter * (noise_byte(hash, 1) - 0.5f),
              south = z - (float)row + jitter * (noise_byte(hash, 2) - 0.5f);
        float squared = east * east + up * up + south * south;
        next = hr_minf(next, hr_maxf(squared, nearest));
        if (squared < nearest) {
            nearest = squared;
            block = (noise_block){hash, 0, east, south};
        }
    }
    block.inside = (next - nearest) / 2;
    return block;
}
