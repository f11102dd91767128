// The tables of simd_lanes.h, for instruction sets that cannot pack lanes themselves.
#include <stdint.h>

#define BEFORE(set, lane) __builtin_popcount((set) & ((1 << (lane)) - 1))

// The n-th lane of a set is the number of lanes up to which it has n or fewer.
#define NTH(set, n)                                                                                \
    ((BEFORE(set, 1) <= (n)) + (BEFORE(set, 2) <= (n)) + (BEFORE(set, 3) <= (n)) +                 \
     (BEFORE(set, 4) <= (n)) + (BEFORE(set, 5) <= (n)) + (BEFORE(set, 6) <= (n)) +                 \
     (BEFORE(set, 7) <= (n)))

#define ROW(f, set)                                                                                \
    { f(set, 0), f(set, 1), f(set, 2), f(set, 3), f(set, 4), f(set, 5), f(set, 6), f(set, 7) }
#define ROWS_4(f, set) ROW(f, set), ROW(f, (set) + 1), ROW(f, (set) + 2), ROW(f, (set) + 3)
#define ROWS_16(f, set)                                                                            \
    ROWS_4(f, set), ROWS_4(f, (set) + 4), ROWS_4(f, (set) + 8), ROWS_4(f, (set) + 12)
#define ROWS_64(f, set)                                                                            \
    ROWS_16(f, set), ROWS_16(f, (set) + 16), ROWS_16(f, (set) + 32), ROWS_16(f, (set) + 48)
#define ROWS_256(f) ROWS_64(f, 0), ROWS_64(f, 64), ROWS_64(f, 128), ROWS_64(f, 192)

const uint8_t hr_lanes_in_set[256][8] = {ROWS_256(NTH)};
const uint8_t hr_lanes_before[256][8] = {ROWS_256(BEFORE)};
