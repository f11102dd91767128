// Sets of numbers, one bit for each.
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline bool bits_has(const uint8_t *bits, int index) {
    return bits[index / 8] >> index % 8 & 1;
}

static inline void bits_add(uint8_t *bits, int index) {
    bits[index / 8] |= (uint8_t)(1 << index % 8);
}
