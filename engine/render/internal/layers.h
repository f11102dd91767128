// What blending does to a block.
//
// It runs from front to back: each colour is added at the weight 1 - (alpha so far). That equals
// the usual order, and lets what lies behind thick smoke be skipped.
#pragma once

#include "engine/render/internal/coverage.h"

enum { HR_FAINTEST_WEIGHT = 96 }; // of 32768; what is weaker does not show

// The map from a surface's distance behind a blended pixel to that pixel's weight.
HR_INLINE float hr_fade_per_distance(float softness) {
    return HR_BLEND_ALPHA_ONE / hr_maxf(softness, 1e-20f);
}

// In both halves of each lane.
HR_INLINE hr_i hr_fade(hr_f gap, float per_distance) {
    return hr_both_low(hr_truncate(hr_clamp(gap * per_distance, 0, HR_BLEND_ALPHA_ONE)));
}

// 1 - (alpha so far), in both halves.
HR_INLINE hr_i hr_clearness(const hr_packed *layer) {
    return hr_both_high(layer->blue_alpha) ^ (HR_BLEND_ALPHA_ONE * 0x10001);
}

// Whether any lane of a weight in both halves would show: 1 or 0.
HR_INLINE int hr_weight_shows(hr_i weight) {
    return hr_count_any(hr_mask_bits((HR_FAINTEST_WEIGHT << 16) - weight));
}

HR_INLINE void hr_blend_under(hr_packed *layer, hr_packed colour, hr_i weight) {
    layer->red_green = hr_add16_saturating(layer->red_green, hr_mul16(colour.red_green, weight));
    layer->blue_alpha = hr_add16_saturating(layer->blue_alpha, hr_mul16(colour.blue_alpha, weight));
}

// Shades a blended card at every `step`-th pixel of every `step`-th row, and enlarges the result.
void HR_KERNEL(hr_tile_blend_coarse)(hr_tile *tile, const hr_state *state,
                                     const hr_card_record *card, int step);

// Readies the tile's batch for a card.
HR_INLINE hr_pixels *hr_card_batch(hr_tile *tile, const hr_state *state,
                                   const hr_card_record *card) {
    tile->pixels.internal.flat = (const float *)((const char *)card + sizeof *card) - 2;
    return hr_tile_batch(tile, state);
}

// Gives group `i` of the batch the card's varyings at `place`. Returns which of them it covers.
HR_INLINE hr_i hr_set_card_group(hr_tile *tile, int i, const hr_card_record *card, hr_v2 place) {
    hr_pixels *pixels = &tile->pixels;
    hr_v2 at = hr_card_at(tile, card, place), uv = hr_card_uv(card, at);
    pixels->internal.slot[i][1] = uv.x;
    pixels->internal.slot[i][2] = uv.y;
    pixels->internal.slot[i][pixels->internal.lod_slot] = hr_splat(card->lod);
    return hr_card_covers(at);
}
