// Seeded noise that tiles and gives the same bits on every machine.
#pragma once

#include "engine/base/scalar.h"

#include <stdint.h>

static inline uint32_t noise_hash(int x, int y, uint32_t seed) {
    uint32_t bits = (uint32_t)x * 0x9e3779b1u + (uint32_t)y * 0x85ebca77u + seed * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39u;
    return bits ^ (bits >> 16);
}

// Byte `index` (0 to 3) of a hash, from 0 to 1.
static inline float noise_byte(uint32_t hash, int index) {
    return (float)((hash >> (8 * index)) & 255) * (1.0f / 255);
}

// floorf as an integer, without the call that baseline x86-64 needs.
static inline int noise_floor(float value) {
    int whole = (int)value;
    return whole - ((float)whole > value);
}

// Gradient noise with one bump to a unit, within about +-1. It repeats after `period` units, which
// is a power of two; 0 never repeats.
float noise_smooth(float x, float y, int period, uint32_t seed);

// Octaves of noise_smooth, each twice as fine and `gain` times as strong as the last.
float noise_fractal(float x, float y, int period, int octaves, float gain, uint32_t seed);

// Octaves of sharp crests, from 0 to about 1. Fine crests grow mostly on coarse ones.
float noise_ridged(float x, float y, int period, int octaves, uint32_t seed);

// Space as broken stone: a point belongs to the nearest of the jittered corners of a lattice.
typedef struct noise_block {
    uint32_t hash;     // the same all over one block
    float inside;      // 0 at its faces, and about a half at its heart
    float east, south; // from its heart
} noise_block;

// It repeats along x and z, as noise_smooth does.
noise_block noise_block_at(float x, float y, float z, int period, uint32_t seed);
