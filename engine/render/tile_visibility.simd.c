// The opaque and cutout passes: the depth of each pixel, and the identity of what is nearest.
#include "engine/render/coverage.h"
#include "engine/render/gradients.h"

// In blocks walked. Coarse depths are brought up to date when that is cheap beside the work done.
enum { SETUP_WORK = 12, WORK_BETWEEN_UPDATES = 400 };

static void update_farthest(hr_tile *tile) {
    for (int band = 0; band < HR_TILE_BANDS; band++) {
        if (!(tile->stale_rows >> band * HR_BAND_ROWS & 0xff)) {
            continue;
        }
        const hr_f8 *depth = &tile->depth[band * HR_BAND_ROWS * HR_ROW_BLOCKS];
        hr_f8 least[HR_ROW_BLOCKS];
        HR_UNROLL
        for (int column = 0; column < HR_ROW_BLOCKS; column++) {
            least[column] = depth[column];
            HR_UNROLL
            for (int y = 1; y < HR_BAND_ROWS; y++) {
                least[column] = hr_min(least[column], depth[y * HR_ROW_BLOCKS + column]);
            }
        }
        HR_REDUCE_EACH(tile->farthest[band], least, hr_f8, hr_min);
        tile->farthest_of_band[band] = hr_least(tile->farthest[band]);
    }
    tile->stale_rows = 0;
    tile->stale_work = 0;
}

HR_INLINE void update_farthest_if_due(hr_tile *tile) {
    if (tile->stale_work > WORK_BETWEEN_UPDATES) {
        update_farthest(tile);
    }
}

// Keeps only the winners that still hold a pixel, which frees at least half of the list.
static void forget_losers(hr_tile *tile) {
    uint16_t renamed[HR_MAX_WINNERS] = {0};
    uint32_t *identity = (uint32_t *)tile->identity;
    for (int i = 0; i < HR_TILE_PIXELS; i++) {
        renamed[identity[i] & 0xffff] = 1;
    }
    int count = 1;
    renamed[0] = 0;
    for (int i = 1; i < HR_MAX_WINNERS; i++) {
        if (renamed[i]) {
            tile->winners[count] = tile->winners[i];
            renamed[i] = (uint16_t)count++;
        }
    }
    for (int i = 0; i < HR_TILE_PIXELS; i++) {
        identity[i] = (identity[i] & 0xffff0000u) | renamed[identity[i] & 0xffff];
    }
    tile->winner_count = count;
}

// The identity that `entry` will have if it wins a pixel. Without varyings it is winner 0, so that
// all of a terrain's triangles are one surface to the shading step.
HR_INLINE hr_i8 offer_identity(hr_tile *tile, const hr_entry *entry, const hr_state *state) {
    if (tile->winner_count == HR_MAX_WINNERS) {
        forget_losers(tile);
    }
    tile->winners[tile->winner_count] = *entry;
    return hr_splat_int(entry->state << 16 | (state->quads ? tile->winner_count : 0));
}

// Written without branches: whether a small triangle wins is a coin toss.
HR_INLINE void note_result(hr_tile *tile, const hr_entry *entry, const hr_state *state,
                           hr_span span, bool won) {
    uint32_t rows = ((2u << span.bottom) - (1u << span.top)) & -(uint32_t)won;
    tile->winner_count += won & (state->quads > 0);
    tile->states[tile->state_count] = entry->state;
    tile->state_count += won & !tile->rows_of_state[entry->state];
    tile->rows_of_state[entry->state] |= rows;
    tile->stale_rows |= rows;
    tile->stale_work += (span.right - span.left + 1) * (span.bottom - span.top + 1) + SETUP_WORK;
}

HR_INLINE void claim(hr_tile *tile, int block, hr_i8 wins, hr_f8 depth, hr_i8 identity) {
    depth = hr_select(wins, depth, tile->depth[block]);
    identity = hr_select_int(wins, identity, tile->identity[block]);
    tile->depth[block] = depth;
    tile->identity[block] = identity;
}

// The least value from hr_fetch_channel that shows.
HR_INLINE int cutoff_of(float alpha) {
    return (int)((hr_clampf(alpha, 0, 1.01f) * 255 - 128) * HR_CHANNEL_LEVEL);
}

HR_INLINE hr_i8 mask_passes(const hr_state *state, const hr_gradient *gradients, int block) {
    hr_f8 slots[HR_MAX_SLOTS];
    hr_interpolate(state, gradients, hr_block_place(block), slots);
    hr_spot spot;
    hr_locate(&spot, state->mask, (hr_v2){slots[1], slots[2]},
              hr_nearest_level(state->mask, slots[1 + state->shader->varying_count]));
    return hr_fetch_channel(state->mask->channels[3], &spot) >= cutoff_of(0.5f);
}

HR_INLINE void draw_triangles(hr_tile *tile, hr_triangles *group, bool cutout) {
    update_farthest_if_due(tile);
    for (int lanes = hr_set_up_triangles(tile, group, 1); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const hr_entry *entry = &group->entries[lane];
        const hr_state *state = &tile->frame->states[entry->state];
        hr_i8 identity = offer_identity(tile, entry, state), won = hr_splat_int(0);
        hr_span span = hr_triangle_span(group, lane);
        hr_gradient gradients[HR_MAX_QUADS];
        if (cutout) {
            hr_triangle_gradients(tile, state, entry, gradients);
        }
        for (int column = span.left; column <= span.right; column++) {
            hr_walk walk = hr_walk_column(group, lane, column - span.left);
            int block = span.top * HR_ROW_BLOCKS + column,
                last = span.bottom * HR_ROW_BLOCKS + column;
            for (; block <= last; block += HR_ROW_BLOCKS, hr_walk_down(&walk)) {
                hr_i8 wins = ~hr_walk_outside(&walk) & (walk.depth > tile->depth[block]);
                if (cutout && hr_any(wins)) {
                    wins &= mask_passes(state, gradients, block);
                }
                claim(tile, block, wins, walk.depth, identity);
                won |= wins;
            }
        }
        note_result(tile, entry, state, span, hr_any(won));
    }
}

static void draw_opaque_triangles(hr_tile *tile, hr_triangles *group) {
    draw_triangles(tile, group, false);
}

static void draw_cutout_triangles(hr_tile *tile, hr_triangles *group) {
    draw_triangles(tile, group, true);
}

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

// Three short loops: which blocks are open, where they lie in the mask, and what is there.
static void draw_card(hr_tile *tile, const hr_entry *entry, const hr_state *state) {
    const hr_card_record *card = (const hr_card_record *)entry->records;
    hr_span span = hr_card_span(tile, card);
    hr_f8 depth = hr_splat(card->depth);
    uint8_t blocks[HR_TILE_BLOCKS + 1];
    int count = list_open_blocks(tile, span, depth, blocks);
    if (!count) {
        return;
    }
    const hr_texture *mask = state->mask;
    int level = (int)hr_clampf(card->lod + mask->log2_size + 0.5f, 0, (float)mask->last_level);
    int width = mask->width >> level, height = mask->height >> level;
    hr_v2 at = hr_card_column(tile, card, span.left, span.top);
    card_axis u = make_axis(at.x, card->s_dx, card->s_dy, card->u, card->u_ds, width, 0);
    card_axis v = make_axis(at.y, card->t_dx, card->t_dy, card->v, card->v_dt, height, height);
    hr_spot spots[HR_TILE_BLOCKS];
    hr_f8 depths[HR_TILE_BLOCKS]; // 0 outside the card
    for (int i = 0; i < count; i++) {
        uint32_t column = blocks[i] % HR_ROW_BLOCKS - span.left,
                 row = blocks[i] / HR_ROW_BLOCKS - span.top;
        hr_i8 x = (hr_i8)(u.first + (column * u.per_column + row * u.per_row));
        hr_i8 y = (hr_i8)(v.first + (column * v.per_column + row * v.per_row));
        spots[i].x = hr_clamp_int(x, u.low, u.high);
        spots[i].y = hr_clamp_int(y, v.low, v.high);
        spots[i].cell = hr_cell_at(spots[i].x, spots[i].y, hr_splat_int(width));
        depths[i] = (hr_f8)((spots[i].x == x) & (spots[i].y == y) & (hr_i8)depth);
    }
    hr_i8 identity = offer_identity(tile, entry, state), won = hr_splat_int(0);
    hr_i8 cutoff = hr_splat_int(cutoff_of(card->limit) - 1);
    const int32_t *alpha = mask->channels[3];
    for (int i = 0; i < count; i++) {
        int block = blocks[i];
        hr_i8 wins =
            (depths[i] > tile->depth[block]) & (hr_fetch_channel(alpha, &spots[i]) > cutoff);
        claim(tile, block, wins, depth, identity);
        won |= wins;
    }
    note_result(tile, entry, state, span, hr_any(won));
    update_farthest_if_due(tile);
}

static void draw_opaque_pass(hr_tile *tile, hr_triangles *group) {
    const int *first_slice = tile->frame->first_slice;
    for (int slice = first_slice[HR_PASS_OPAQUE]; slice < first_slice[HR_PASS_CUTOUT]; slice++) {
        hr_bin bin = hr_tile_bin(tile, slice);
        for (int i = 0; i < bin.count; i++) {
            __builtin_prefetch(bin.entries[i].records + bin.entries[i].corner[0] * HR_QUAD_BYTES);
            group->entries[group->count++] = bin.entries[i];
            if (group->count == HR_LANES) {
                draw_opaque_triangles(tile, group);
            }
        }
    }
    if (group->count) {
        draw_opaque_triangles(tile, group);
    }
}

static void draw_cutout_pass(hr_tile *tile, hr_triangles *group) {
    const int *first_slice = tile->frame->first_slice;
    update_farthest(tile);
    for (int slice = first_slice[HR_PASS_CUTOUT]; slice < first_slice[HR_PASS_DECAL]; slice++) {
        hr_bin bin = hr_tile_bin(tile, slice);
        for (int i = 0; i < bin.count; i++) {
            const hr_entry *entry = &bin.entries[i];
            __builtin_prefetch(bin.entries[hr_mini(i + 2, bin.count - 1)].records);
            const hr_state *state = &tile->frame->states[entry->state];
            if (!state->is_card) {
                group->entries[group->count++] = *entry;
            }
            if (group->count == HR_LANES || (state->is_card && group->count)) {
                draw_cutout_triangles(tile, group);
            }
            if (state->is_card) {
                draw_card(tile, entry, state);
            }
        }
    }
    if (group->count) {
        draw_cutout_triangles(tile, group);
    }
}

void HR_KERNEL(hr_tile_find_visible)(hr_tile *tile) {
    for (int block = 0; block < HR_TILE_BLOCKS; block++) {
        tile->depth[block] = hr_splat(0);
        tile->identity[block] = hr_splat_int(0);
    }
    memset(tile->farthest, 0, sizeof tile->farthest);
    memset(tile->farthest_of_band, 0, sizeof tile->farthest_of_band);
    tile->stale_rows = 0;
    tile->stale_work = 0;
    tile->winner_count = 1;
    tile->state_count = 0;
    hr_triangles group;
    group.count = 0;
    draw_opaque_pass(tile, &group);
    if (hr_tile_has_pass(tile, HR_PASS_CUTOUT)) {
        draw_cutout_pass(tile, &group);
    }
    if (hr_tile_has_pass(tile, HR_PASS_BLEND)) {
        update_farthest(tile);
    }
}
