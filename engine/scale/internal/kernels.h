// The fixed-point kernels, one table for each instruction set.
//
// Outputs are made a group at a time, one in each lane. The source is planar, so a group's samples
// lie within a few bytes: one load, then a byte shuffle and a multiply-add for each pair of taps.
#pragma once

#include "engine/base/isa.h"
#include "engine/image/image.h"
#include "engine/image/planes.h"

enum {
    HR_WEIGHT_BITS = 14,      // a weight of one is 1 << 14
    HR_BETWEEN_BITS = 6,      // of fraction in the 16 signed bits that are kept between the passes
    HR_ANTIRING_BITS = 8,     // full anti-ringing is 1 << 8
    HR_MAX_PAIRS_ACROSS = 10, // at the strongest shrinking that these kernels take
    HR_MAX_PAIRS_DOWN = 7,
};

// The vectors of a group, in order.
enum {
    HR_GROUP_PICKS,   // each output's first pair of taps, from the group's start
    HR_GROUP_NEAR,    // the two pixels next to it, for anti-ringing
    HR_GROUP_WEIGHTS, // then one vector for each pair of taps
};

// Of ten taps, the outer two at each end usually weigh so little that a byte holds each weight, in
// steps of HR_OUTER_STEP. The four then take four instructions and not six. Groups of ten taps have
// two more vectors for that, after their weights: those taps' shuffle indices, and their bytes.
enum { HR_OUTER_PAIRS = 5, HR_OUTER_STEP = 5 }; // lanczos5's outer weights reach 122 steps

static inline int hr_group_vectors(int pairs) {
    return HR_GROUP_WEIGHTS + pairs + (pairs == HR_OUTER_PAIRS ? 2 : 0);
}

// Shuffle indices that widen two source bytes to 16 bits. An index with its top bit set gives zero.
static inline uint32_t hr_pick_pair(int first, int second) {
    return 0x80008000u | (uint32_t)first | (uint32_t)second << 16;
}

// A run of outputs across, starting with a whole group.
typedef struct hr_across {
    const int *starts;       // the first source pixel of each group
    const uint32_t *groups;  // hr_group_vectors each, aligned
    const bool *outer_bytes; // for each group of ten taps: whether its last two vectors serve
    int width;
    int pairs;
    bool enlarging; // a group's outputs then start within `lanes` source pixels
    int antiring;
} hr_across;

// One output row, from rows that were filtered across. Those are kept in pairs: for each group a
// vector of red, of green and of blue, with the even row in the low half of each lane.
typedef struct hr_down {
    const uint32_t *rows[HR_MAX_PAIRS_DOWN];
    const uint32_t *weights;
    int pairs;
    int nearest[2]; // the rows next to the output, counted from the first pair's even row
    int antiring;
    // A later row of the target: a strip's rows are too short for the hardware to foresee.
    const uint8_t *upcoming;
} hr_down;

typedef struct hr_scale_kernels {
    int lanes;

    // Filters `source->height` rows across, straight to pixels.
    void (*across_to_pixels)(const hr_across *across, const hr_planes *source,
                             const hr_image *target);
    // Filters two rows across, to a pair. With a height of 1, the one row stands for both.
    void (*across_to_pair)(const hr_across *across, const hr_planes *source, uint32_t *pair);
    void (*down_to_pixels)(const hr_down *down, uint8_t *target, int width);

    // From planes to opaque pixels and back, without filtering. Both have the image's size.
    void (*pack)(const hr_planes *source, const hr_image *target);
    void (*unpack)(const hr_image *source, const hr_planes *target);

    // target = overlay + target * (1 - overlay's alpha)
    void (*blend)(uint8_t *target, const uint8_t *overlay, int width);
} hr_scale_kernels;

HR_DECLARE_KERNELS(const hr_scale_kernels, hr_scale_kernels);

// Sharpens the middle one of three rows of pixels, which go on for a pixel before their start and a
// vector past their end. `strength` is 0 to 1.
typedef void hr_sharpen_function(const uint8_t *const rows[3], uint8_t *target, int width,
                                 float strength);
HR_DECLARE_KERNELS(hr_sharpen_function, hr_sharpen_row);
