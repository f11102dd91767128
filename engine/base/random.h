// Seeded random streams and hashes that give the same bits on every machine.
#pragma once

#include <stddef.h>
#include <stdint.h>

// A SplitMix64 stream. Any state is a good seed: `hr_random random = {seed};`
typedef struct hr_random {
    uint64_t state;
} hr_random;

// Scrambles `value`, so that neighbouring inputs give unrelated outputs.
static inline uint64_t hr_hash64(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9u;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebu;
    return value ^ (value >> 31);
}

// Folds `size` bytes into `hash` (FNV-1a's step). Start from 0.
static inline uint64_t hr_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    }
    return hr_hash64(hash + size);
}

static inline uint32_t hr_random_bits(hr_random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    return (uint32_t)(hr_hash64(random->state) >> 32);
}

// 0 to count - 1, for count > 0.
static inline int hr_random_below(hr_random *random, int count) {
    return (int)(((uint64_t)hr_random_bits(random) * (uint32_t)count) >> 32);
}

// At least 0 and below 1.
static inline float hr_random_unit(hr_random *random) {
    return (float)(hr_random_bits(random) >> 8) * 0x1p-24f;
}

static inline float hr_random_range(hr_random *random, float low, float high) {
    return low + (high - low) * hr_random_unit(random);
}
