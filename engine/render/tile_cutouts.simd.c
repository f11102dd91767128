// Cutout cards: which of their pixels are in front and pass the alpha test.
#include "engine/render/visibility.h"

// The blocks of the span where the card is nearer than all that is there. Returns how many.
HR_INLINE int list_open_blocks(const hr_tile *tile, hr_span span, hr_f8 depth, uint8_t *blocks) {
    int count = 0, columns = (2 << span.right) - (1 << span.left);
    for (int band = span.top / HR_BAND_ROWS; band <= span.bottom / HR_BAND_ROWS; band++) {
        int top = hr_maxi(span.top, band * HR_BAND_ROWS),
            bottom = hr_mini(span.bottom, (band + 1) * HR_BAND_ROWS - 1);
        for (int open = columns & hr_mask_bits(depth > tile->farthest[band]); open;
             open &= open - 1) {
            int column = __builtin_ctz(open);
            for (int block = top * HR_ROW_BLOCKS + column; block <= bottom * HR_ROW_BLOCKS + column;
                 block += HR_ROW_BLOCKS) {
                blocks[count] = (uint8_t)block;
                count += hr_any(depth > tile->depth[block]);
            }
        }
    }
    return count;
}

// One texture coordinate of a card as hr_spot has it, at the span's first block, with its steps and
// the range within the card. Steps wrap harmlessly: only values in the range are used.
typedef struct card_axis {
    hr_u8 first;
    uint32_t per_column, per_row;
    int32_t low, high;
} card_axis;

HR_INLINE int32_t to_fixed(float value) {
    return (int32_t)hr_clampf(value, -0x1p30f, 0x1p30f);
}

// `at` is s or t at the first block. The card maps that to `middle` + `at` * `half`.
HR_INLINE card_axis make_axis(hr_f8 at, float per_x, float per_y, float middle, float half,
                              int size, int start) {
    float scale = (float)(size << HR_TEXEL_BITS), reach = fabsf(half);
    int32_t shift = (start << HR_TEXEL_BITS) + (1 << (HR_TEXEL_BITS - 1));
    return (card_axis){
        (hr_u8)hr_truncate(hr_clamp((at * half + middle) * scale, -0x1p30f, 0x1p30f)) +
            (uint32_t)shift,
        to_fixed(per_x * half * scale * HR_LANES), to_fixed(per_y * half * scale),
        (int32_t)(hr_clampf(middle - reach, 0, 1) * scale) + shift,
        (int32_t)(hr_clampf(middle + reach, 0, 1) * scale) + shift};
}

typedef struct card_test {
    card_axis u, v;
    hr_f8 depth;
    hr_i8 cutoff, identity; // alpha must be above the first
    const int32_t *alpha;
    int width; // of the mask's level
    hr_span span;
    const uint8_t *blocks;
    int count;
} card_test;

// Any card: one loop finds where the blocks lie in the mask, and the next what is there. Returns
// the lanes that won in any block.
HR_INLINE hr_i8 test_turned(hr_tile *tile, const card_test *test) {
    const card_axis u = test->u, v = test->v;
    hr_spot spots[HR_TILE_BLOCKS];
    hr_f8 depths[HR_TILE_BLOCKS]; // 0 outside the card
    for (int i = 0; i < test->count; i++) {
        uint32_t column = test->blocks[i] % HR_ROW_BLOCKS - test->span.left, row = test->blocks[i] / HR_ROW_BLOCKS - test->span.top;
        hr_i8 x = (hr_i8)(u.first + (column * u.per_column + row * u.per_row));
        hr_i8 y = (hr_i8)(v.first + (column * v.per_column + row * v.per_row));
        spots[i].x = hr_clamp_int(x, u.low, u.high);
        spots[i].y = hr_clamp_int(y, v.low, v.high);
        spots[i].cell = hr_cell_at(spots[i].x, spots[i].y, hr_splat_int(test->width));
        depths[i] = (hr_f8)((spots[i].x == x) & (spots[i].y == y) & (hr_i8)test->depth);
    }
    hr_i8 won = hr_splat_int(0);
    for (int i = 0; i < test->count; i++) {
        int block = test->blocks[i];
        hr_i8 wins = (depths[i] > tile->depth[block]) & (hr_fetch_channel(test->alpha, &spots[i]) > test->cutoff);
        hr_claim(tile, block, wins, test->depth, test->identity);
        won |= wins;
    }
    return won;
}

// A card whose top is level: a block then lies along one row of the mask, within `windows` runs of
// eight cells, and permutations take the place of a gather.
HR_INLINE hr_i8 test_level(hr_tile *tile, const card_test *from, int windows) {
    const card_test test = *from;
    const card_axis u = test.u, v = test.v;
    hr_i8 won = hr_splat_int(0);
    for (int i = 0; i < test.count; i++) {
        int block = test.blocks[i];
        uint32_t column = (uint32_t)block % HR_ROW_BLOCKS - test.span.left, row = (uint32_t)block / HR_ROW_BLOCKS - test.span.top;
        uint32_t shift = column * u.per_column + row * u.per_row;
        int y = hr_clampi((int32_t)(v.first[0] + row * v.per_row), v.low, v.high);
        int left = hr_clampi((int32_t)(u.first[0] + shift), u.low, u.high) >> HR_TEXEL_BITS;
        const int32_t *cells = test.alpha + (ptrdiff_t)(y >> HR_TEXEL_BITS) * (test.width + 2) + left;
        hr_spot spot = {.x = (hr_i8)(u.first + shift), .y = hr_splat_int(y)};
        hr_i8 index = (spot.x >> HR_TEXEL_BITS) - left, words = hr_permute_int(hr_load_int(cells), index);
        HR_UNROLL
        for (int window = 1; window < windows; window++) {
            words = hr_select_int(index >= window * HR_LANES, hr_permute_int(hr_load_int(cells + window * HR_LANES), index), words);
        }
        hr_i8 wins = ~((spot.x - u.low) | (u.high - spot.x)) & (test.depth > tile->depth[block]) & (hr_filter_channel(words, &spot) > test.cutoff);
        hr_claim(tile, block, wins, test.depth, test.identity);
        won |= wins;
    }
    return won;
}

void HR_KERNEL(hr_tile_draw_cutout_card)(hr_tile *tile, const hr_entry *entry, const hr_state *state) {
    const hr_card_record *card = (const hr_card_record *)entry->records;
    hr_span span = hr_card_span(tile, card);
    uint8_t blocks[HR_TILE_BLOCKS + 1];
    int count = list_open_blocks(tile, span, hr_splat(card->depth), blocks);
    if (!count) {
        return;
    }
    const hr_texture *mask = state->mask;
    int level = (int)hr_clampf(card->lod + mask->log2_size + 0.5f, 0, (float)mask->last_level);
    int width = mask->width >> level, height = mask->height >> level;
    hr_v2 at = hr_card_column(tile, card, span.left, span.top);
    card_test test = {.u = make_axis(at.x, card->s_dx, card->s_dy, card->u, card->u_ds, width, 0),
                      .v = make_axis(at.y, card->t_dx, card->t_dy, card->v, card->v_dt, height, height),
                      .depth = hr_splat(card->depth),
                      .cutoff = hr_splat_int(hr_cutoff_of(card->limit) - 1),
                      .identity = hr_offer_identity(tile, entry, state),
                      .alpha = mask->channels[3],
                      .width = width,
                      .span = span,
                      .blocks = blocks,
                      .count = count};
    // A mirrored card's step is negative, and so past both limits.
    uint32_t cells = test.v.per_column ? UINT32_MAX : test.u.per_column >> HR_TEXEL_BITS;
    hr_i8 won;
    if (cells < 2 * HR_LANES) {
        won = test_level(tile, &test, 2);
    } else if (cells < HR_CHANNEL_PADDING) {
        won = test_level(tile, &test, HR_CHANNEL_PADDING / HR_LANES);
    } else {
        won = test_turned(tile, &test);
    }
    hr_note_result(tile, entry, state, span, hr_any(won));
    hr_update_farthest_if_due(tile);
}
