#include "engine/render/internal/mips.h"

#include "engine/base/scalar.h"

#include <math.h>

enum { ALPHA = 3, LEVELS = 256, HALF = 128 };

// The four texels and Catmull-Rom weights for place `i` of a side that grows from `from` to `to`.
typedef struct taps {
    int at[4];
    float weight[4];
} taps;

static taps taps_of(int i, int from, int to, bool clamp) {
    float place = ((float)i + 0.5f) * (float)from / (float)to - 0.5f;
    taps own;
    for (int k = 0; k < 4; k++) {
        int at = (int)floorf(place) - 1 + k;
        own.weight[k] = (float)hr_cubic(fabsf((float)at - place), 0, 0.5);
        own.at[k] = clamp ? hr_clampi(at, 0, from - 1) : (at + 2 * from) % from;
    }
    return own;
}

// Unlike the display's scaler, this can wrap, and alpha is a channel like the others.
static void stretch(const hr_image *to, const hr_image *from, bool clamp) {
    for (int y = 0; y < to->height; y++) {
        taps down = taps_of(y, from->height, to->height, clamp);
        for (int x = 0; x < to->width; x++) {
            taps across = taps_of(x, from->width, to->width, clamp);
            float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
            for (int k = 0; k < 16; k++) {
                const uint8_t *texel = hr_image_pixel(from, across.at[k % 4], down.at[k / 4]);
                for (int i = 0; i < 4; i++) {
                    sums[i] += (float)texel[i] * (across.weight[k % 4] * down.weight[k / 4]);
                }
            }
            for (int i = 0; i < 4; i++) {
                hr_image_pixel(to, x, y)[i] = (uint8_t)hr_clampf(sums[i], 0, 255);
            }
        }
    }
}

static void premultiply(const hr_image *image) {
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *texel = hr_image_pixel(image, x, y);
            for (int channel = 0; channel < ALPHA; channel++) {
                texel[channel] = (uint8_t)((texel[channel] * texel[ALPHA] + 127) / 255);
            }
        }
    }
}

static void average(uint8_t *to, const uint8_t *above, const uint8_t *below) {
    for (int i = 0; i < 4; i++) {
        to[i] = (uint8_t)((above[i] + above[4 + i] + below[i] + below[4 + i] + 2) / 4);
    }
}

// What is cut away lends its colour only where all four are.
static void average_by_alpha(uint8_t *to, const uint8_t *above, const uint8_t *below) {
    const uint8_t *texels[4] = {above, above + 4, below, below + 4};
    int sums[ALPHA] = {0}, total = 0;
    for (int i = 0; i < 4; i++) {
        int weight = 16 * texels[i][ALPHA] + 1;
        total += weight;
        for (int channel = 0; channel < ALPHA; channel++) {
            sums[channel] += weight * texels[i][channel];
        }
    }
    to[ALPHA] = (uint8_t)((total + 28) / 64);
    for (int channel = 0; channel < ALPHA; channel++) {
        to[channel] = (uint8_t)((sums[channel] + total / 2) / total);
    }
}

// Returns the top left of `scratch`, which `from` may be as well: each texel is written after the
// last read of where it goes.
static hr_image halve(const hr_image *from, const hr_image *scratch, hr_texture_alpha alpha) {
    hr_image half = hr_image_view(scratch, (hr_rect){0, 0, from->width / 2, from->height / 2});
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            uint8_t *to = hr_image_pixel(&half, x, y);
            const uint8_t *above = hr_image_pixel(from, 2 * x, 2 * y);
            if (alpha == HR_ALPHA_CUTOUT) {
                average_by_alpha(to, above, above + from->pitch);
            } else {
                average(to, above, above + from->pitch);
            }
        }
    }
    return half;
}

// shares[a] is the share of texels whose alpha is at least a.
static void measure_alpha(const hr_image *image, double shares[LEVELS]) {
    int counts[LEVELS] = {0};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            counts[hr_image_pixel(image, x, y)[ALPHA]]++;
        }
    }
    double sum = 0;
    for (int alpha = LEVELS - 1; alpha >= 0; alpha--) {
        sum += counts[alpha];
        shares[alpha] = sum / ((double)image->width * image->height);
    }
}

// Averaging thins out leaves and blades. This copies `from` with its alpha scaled, so that `share`
// of it passes the test again.
static void restore_coverage(const hr_image *to, const hr_image *from, double share) {
    double shares[LEVELS];
    measure_alpha(from, shares);
    int cutoff = HALF;
    while (cutoff > HALF / 4 && shares[cutoff] < share) {
        cutoff--;
    }
    hr_image_copy(to, from);
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            uint8_t *alpha = hr_image_pixel(to, x, y) + ALPHA;
            *alpha = (uint8_t)hr_mini(*alpha * HALF / cutoff, 255);
        }
    }
}

// `largest` has the texture's size.
static bool make_levels(const hr_mips *mips, const hr_image *largest, hr_error *error) {
    mips->take(mips->context, 0, largest);
    if (mips->last_level == 0) {
        return true;
    }
    hr_texture_alpha alpha = mips->options->alpha;
    bool cutout = alpha == HR_ALPHA_CUTOUT;
    int half_width = largest->width / 2, half_height = largest->height / 2;
    hr_image scratch; // for the level; and below that, for a cutout's scaled copy of it
    if (!hr_image_create(&scratch, half_width, cutout ? 2 * half_height : half_height, error)) {
        return false;
    }
    double shares[LEVELS] = {0};
    if (cutout) {
        measure_alpha(largest, shares);
    }
    hr_image image = *largest;
    for (int level = 1; level <= mips->last_level; level++) {
        image = halve(&image, &scratch, alpha);
        hr_image shown = image;
        if (cutout) {
            shown = hr_image_view(&scratch, (hr_rect){0, half_height, image.width, image.height});
            restore_coverage(&shown, &image, shares[HALF]);
        }
        mips->take(mips->context, level, &shown);
    }
    hr_image_free(&scratch);
    return true;
}

bool hr_make_mips(const hr_mips *mips, const hr_image *image, hr_error *error) {
    bool fits = hr_same_size(mips->size, (hr_size){image->width, image->height});
    bool multiplied = mips->options->alpha == HR_ALPHA_PREMULTIPLY;
    if (fits && !multiplied) {
        return make_levels(mips, image, error);
    }
    hr_image copy;
    if (!hr_image_create(&copy, mips->size.width, mips->size.height, error)) {
        return false;
    }
    if (fits) {
        hr_image_copy(&copy, image);
    } else {
        stretch(&copy, image, mips->options->clamp);
    }
    if (multiplied) {
        premultiply(&copy);
    }
    bool made = make_levels(mips, &copy, error);
    hr_image_free(&copy);
    return made;
}
