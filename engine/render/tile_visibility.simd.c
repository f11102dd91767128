// The opaque and cutout passes: the depth of each pixel, and the identity of what is nearest.
#include "engine/render/coverage.h"
#include "engine/render/gradients.h"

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
}

HR_INLINE void claim(hr_tile *tile, int block, hr_i8 wins, hr_f8 depth, hr_i8 identity) {
    tile->depth[block] = hr_select(wins, depth, tile->depth[block]);
    tile->identity[block] = hr_select_int(wins, identity, tile->identity[block]);
}

HR_INLINE hr_i8 alpha_of(hr_packed texel) {
    return texel.blue_alpha >> 16;
}

HR_INLINE hr_i8 mask_passes(const hr_state *state, const hr_gradient *gradients, int block) {
    hr_f8 slots[HR_MAX_SLOTS];
    hr_interpolate(state, gradients, hr_block_place(block), slots);
    hr_packed texel = hr_sample_packed(state->mask, (hr_v2){slots[1], slots[2]},
                                       slots[1 + state->shader->varying_count]);
    return alpha_of(texel) >= HR_TEXEL_ONE / 2;
}

HR_INLINE void draw_triangles(hr_tile *tile, hr_triangles *group, bool cutout) {
    for (int lanes = hr_set_up_triangles(tile, group); lanes; lanes &= lanes - 1) {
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
            int block = span.top * HR_ROW_BLOCKS + column, last = span.bottom * HR_ROW_BLOCKS + column;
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

// First lists the blocks where the card is in front, and then samples its mask in those alone.
static void draw_card(hr_tile *tile, const hr_entry *entry, const hr_state *state) {
    const hr_card_record card = *(const hr_card_record *)entry->records;
    hr_span span = hr_card_span(tile, &card);
    hr_f8 depth = hr_splat(card.depth);
    struct {
        hr_v2 at;
        hr_i8 wins;
    } found[HR_TILE_BLOCKS + 1];
    int blocks[HR_TILE_BLOCKS + 1], count = 0;
    for (int column = span.left; column <= span.right; column++) {
        hr_v2 at = hr_card_column(tile, &card, column, span.top);
        for (int y = span.top; y <= span.bottom; y++, at.x += card.s_dy, at.y += card.t_dy) {
            int block = y * HR_ROW_BLOCKS + column;
            hr_i8 wins = hr_card_covers(at) & (depth > tile->depth[block]);
            found[count].at.x = at.x;
            found[count].at.y = at.y;
            found[count].wins = wins;
            blocks[count] = block;
            count += hr_any(wins);
        }
    }
    if (!count) {
        return;
    }
    const hr_texture mask = *state->mask;
    hr_i8 identity = offer_identity(tile, entry, state), won = hr_splat_int(0);
    hr_i8 level = hr_truncate(hr_mip_level(&mask, hr_splat(card.lod), 0.5f));
    int cutoff = (int)(hr_clampf(card.limit, 0, 2) * HR_TEXEL_ONE);
    for (int i = 0; i < count; i++) {
        hr_packed texel = hr_sample_level_packed(&mask, hr_card_uv(&card, found[i].at), level);
        hr_i8 wins = found[i].wins & (alpha_of(texel) >= cutoff);
        claim(tile, blocks[i], wins, depth, identity);
        won |= wins;
    }
    note_result(tile, entry, state, span, hr_any(won));
}

static float farthest_depth(const hr_tile *tile) {
    hr_f8 least[2] = {tile->depth[0], tile->depth[1]};
    for (int block = 2; block < tile->height * HR_ROW_BLOCKS; block += 2) {
        least[0] = hr_min(least[0], tile->depth[block]);
        least[1] = hr_min(least[1], tile->depth[block + 1]);
    }
    return hr_least(hr_min(least[0], least[1]));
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
    float farthest = farthest_depth(tile);
    for (int slice = first_slice[HR_PASS_CUTOUT]; slice < first_slice[HR_PASS_DECAL]; slice++) {
        hr_bin bin = hr_tile_bin(tile, slice);
        for (int i = 0; i < bin.count; i++) {
            const hr_entry *entry = &bin.entries[i];
            const hr_state *state = &tile->frame->states[entry->state];
            if (!state->is_card) {
                group->entries[group->count++] = *entry;
            }
            if (group->count == HR_LANES || (state->is_card && group->count)) {
                draw_cutout_triangles(tile, group);
            }
            if (state->is_card && ((const hr_card_record *)entry->records)->depth > farthest) {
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
    tile->winner_count = 1;
    tile->state_count = 0;
    hr_triangles group;
    group.count = 0;
    draw_opaque_pass(tile, &group);
    if (hr_tile_has_pass(tile, HR_PASS_CUTOUT)) {
        draw_cutout_pass(tile, &group);
    }
}
