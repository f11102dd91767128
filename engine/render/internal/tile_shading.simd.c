// Shades each visible pixel once, a state at a time. Blocks that a state fills go to its shader as
// they are; its pixels in other blocks are packed into full groups first.
#include "engine/render/internal/gradients.h"

// The least and the greatest identity in each block.
typedef struct block_ranges {
    _Alignas(hr_i) int32_t least[HR_TILE_BLOCKS];
    int32_t most[HR_TILE_BLOCKS];
} block_ranges;

typedef struct block_list {
    int32_t blocks[HR_TILE_BLOCKS + HR_BATCH + HR_LANES], *end;
} block_list;

static void find_ranges(const hr_tile *tile, block_ranges *ranges) {
    for (int block = 0; block < HR_TILE_BLOCKS; block += 4) {
        hr_store_quad(&ranges->least[block], hr_extremes_of_four(&tile->identity[block], false), 0);
        hr_store_quad(&ranges->most[block], hr_extremes_of_four(&tile->identity[block], true), 0);
    }
}

// Fills the tile's `first_shown` and `next_shown`.
static void list_shown(hr_tile *tile, const block_ranges *ranges) {
    uint8_t shown[HR_MAX_CANDIDATES];
    memset(shown, 0, tile->candidate_count);
    block_list mixed;
    mixed.end = mixed.blocks;
    for (int first = 0; first < HR_TILE_BLOCKS; first += HR_LANES) {
        mixed.end = hr_append_lanes(
            mixed.end, hr_lane_index() + first,
            hr_mask_bits(hr_load_int(&ranges->least[first]) - hr_load_int(&ranges->most[first])));
        HR_UNROLL
        for (int i = 0; i < HR_LANES; i++) {
            shown[ranges->least[first + i] & 0xffff] = 1;
        }
    }
    for (const int32_t *block = mixed.blocks; block < mixed.end; block++) {
        const hr_lane *identity = (const hr_lane *)&tile->identity[*block];
        HR_UNROLL
        for (int lane = 0; lane < HR_LANES; lane++) {
            shown[identity[lane] & 0xffff] = 1;
        }
    }
    uint16_t numbers[HR_MAX_CANDIDATES];
    int count = 0;
    for (int i = 1; i < tile->candidate_count; i++) {
        numbers[count] = (uint16_t)i;
        count += shown[i];
    }
    for (int i = 0; i < count; i++) {
        const hr_entry *entry = &tile->candidates[numbers[i]];
        hr_prefetch_varyings(entry, &tile->frame->states[entry->state]);
        uint16_t *first = &tile->first_shown[entry->state];
        tile->next_shown[numbers[i]] = *first;
        *first = numbers[i];
    }
}

// Returns the number of triangles.
static int build_gradients(hr_tile *tile, const hr_state *state, int number) {
    int triangles = 0;
    for (; state->is_card && number != HR_MAX_CANDIDATES; number = tile->next_shown[number]) {
        hr_card_gradients(tile, state, (const hr_card_record *)tile->candidates[number].record,
                          &tile->gradients[number * state->quads]);
    }
    while (number != HR_MAX_CANDIDATES) {
        hr_group group;
        hr_i places = hr_splat_int(HR_MAX_CANDIDATES); // spare lanes write past the last
        for (group.count = 0; group.count < HR_LANES && number != HR_MAX_CANDIDATES;
             group.count++) {
            group.entries[group.count] = &tile->candidates[number];
            ((hr_lane *)&places)[group.count] = number;
            number = tile->next_shown[number];
        }
        hr_corners corners;
        hr_read_corners(tile, &group, &corners);
        HR_KERNEL(hr_triangle_gradients)(tile, state, &corners, places, tile->gradients);
        triangles += group.count;
    }
    return triangles;
}

// The pixels of one state from blocks that it shares, one after another in the loose blocks.
typedef struct packing {
    block_list from;           // may also list blocks without the state
    int lanes[HR_TILE_BLOCKS]; // which each of them gave, as bits
} packing;

// Returns how many there are.
static int pack_pixels(hr_tile *tile, int state, packing *packed) {
    hr_blocks *blocks = &tile->pixels.blocks;
    hr_lane *const rows[] = {
        (hr_lane *)&blocks->x[HR_TILE_BLOCKS], (hr_lane *)&blocks->y[HR_TILE_BLOCKS],
        (hr_lane *)&blocks->depth[HR_TILE_BLOCKS], (hr_lane *)&tile->identity[HR_TILE_BLOCKS],
        (hr_lane *)&blocks->decal[HR_TILE_BLOCKS]};
    const int row_count = HR_COUNT(rows) - !tile->has_decals;
    size_t count = 0;
    int *lanes = packed->lanes;
    for (const int32_t *block = packed->from.blocks, *end = packed->from.end; block < end;
         block++) {
        hr_v2 place = hr_block_place(tile, (uint32_t)*block);
        hr_i identity = tile->identity[*block];
        const hr_i values[] = {(hr_i)place.x, (hr_i)place.y, (hr_i)blocks->depth[*block], identity,
                               blocks->decal[*block]};
        int bits = *lanes++ = hr_mask_bits(((identity >> 16) ^ state) - 1);
        hr_i order = hr_pack_lanes(hr_lane_index(), bits);
        HR_UNROLL
        for (int i = 0; i < HR_COUNT(rows); i++) {
            if (i < HR_COUNT(rows) - 1 || i < row_count) {
                hr_store_int(rows[i] + count, hr_permute_int(values[i], order));
            }
        }
        count += hr_count_lanes(bits);
    }
    // The last group is filled with repeats of the first pixel.
    for (int i = 0; count && i < row_count; i++) {
        hr_store_int(rows[i] + count, hr_splat_int((int32_t)*rows[i]));
    }
    return (int)count;
}

static void unpack_colours(hr_blocks *blocks, const packing *packed) {
    const float *from = (const float *)&blocks->colour[0][HR_TILE_BLOCKS];
    const int *lanes = packed->lanes;
    for (const int32_t *block = packed->from.blocks, *end = packed->from.end; block < end;
         block++) {
        int bits = *lanes++;
        hr_f *colour = &blocks->colour[0][*block];
        HR_UNROLL
        for (size_t channel = 0; channel < 3; channel++, colour += HR_MOST_BLOCKS) {
            *colour = (hr_f)hr_unpack_lanes(hr_load_int(from + channel * HR_MOST_BLOCKS * HR_LANES),
                                            bits, (hr_i)*colour);
        }
        from += hr_count_lanes(bits);
    }
}

HR_INLINE const hr_i *identities_of(const hr_tile *tile, size_t group) {
    return &HR_BYTES_INTO(tile->identity, tile->pixels.internal.block[group]);
}

// A group's pixels may belong to many triangles or cards. All groups are first filled from that of
// one pixel, `sharing` groups at a time. Those with other pixels left then take one more in each
// round, so no branch depends on a single group.
HR_INLINE void interpolate_batch(int varyings, bool is_card, int sharing, hr_tile *tile,
                                 const hr_state *state) {
    hr_pixels *pixels = &tile->pixels;
    const bool textured = state->lod_slot;
    const size_t quads = state->quads, count = pixels->count;
    uint32_t open[HR_BATCH] = {0}; // lanes yet to fill << 8 | group
    size_t open_count = 0;
    for (size_t first = 0; first < count; first += sharing) {
        int32_t identity = (*identities_of(tile, first + sharing / 2))[0];
        HR_UNROLL
        for (size_t i = 0; i < (size_t)sharing; i++) {
            uint32_t others = hr_bits_other_than(*identities_of(tile, first + i), identity);
            open[open_count] = others << 8 | (uint32_t)(first + i);
            open_count += others != 0;
        }
        hr_interpolate(varyings, textured, is_card, &tile->gradients[(identity & 0xffff) * quads],
                       pixels, first, sharing, NULL);
    }
    while (open_count) {
        size_t waiting = open_count;
        open_count = 0;
        for (size_t k = 0; k < waiting; k++) {
            uint32_t i = open[k] & 0xff, lanes = open[k] >> 8;
            const hr_i *identities = identities_of(tile, i);
            int32_t identity = (int32_t)((const hr_lane *)identities)[__builtin_ctz(lanes)];
            hr_i own = *identities == identity;
            lanes &= hr_bits_other_than(*identities, identity);
            open[open_count] = lanes << 8 | i;
            open_count += lanes != 0;
            hr_interpolate(varyings, textured, is_card,
                           &tile->gradients[(identity & 0xffff) * quads], pixels, i, 1, &own);
        }
    }
}

// With `large`, neighbouring groups mostly lie in one triangle.
HR_FUSED static void shade_batch(hr_tile *tile, const hr_state *state, bool large) {
    int varyings = state->shader->varying_count;
    if (state->is_card) {
        HR_WITH_VARYINGS(varyings, interpolate_batch, true, 1, tile, state)
    } else if (large) {
        HR_WITH_VARYINGS(varyings, interpolate_batch, false, HR_MOST_SHARING, tile, state)
    } else {
        HR_WITH_VARYINGS(varyings, interpolate_batch, false, HR_CELL_BLOCKS, tile, state)
    }
    state->shader->pixel(&tile->pixels);
}

// Shades the listed blocks, and after them the packed pixels.
static void shade_blocks(hr_tile *tile, const hr_state *state, block_list *list, int packed,
                         int triangles) {
    enum { LARGE_BLOCKS = 8 }; // in the mean triangle; sharing was slower with fewer
    hr_pixels *pixels = hr_tile_batch(tile, state);
    int whole = (int)(list->end - list->blocks), loose = hr_divide_up(packed, HR_LANES);
    if (!whole && !loose) {
        return;
    }
    // The last block is repeated to fill a batch.
    int32_t last = loose ? HR_TILE_BLOCKS + loose - 1 : list->end[-1];
    for (int i = 0; i < loose + HR_BATCH; i += HR_LANES) {
        hr_store_int(list->end + i,
                     hr_min_int(hr_lane_index() + (HR_TILE_BLOCKS + i), hr_splat_int(last)));
    }
    for (int first = 0; first < whole + loose; first += HR_BATCH) {
        hr_choose_blocks(pixels, list->blocks + first, hr_mini(whole + loose - first, HR_BATCH));
        shade_batch(tile, state, first + HR_BATCH <= whole && whole >= LARGE_BLOCKS * triangles);
    }
    tile->worker->counts.pixels_shaded += whole * HR_LANES + packed;
}

static void paint_black(hr_pixels *pixels) {
    for (int i = 0; i < pixels->count; i++) {
        hr_output_colour(pixels, i, hr_rgb(0, 0, 0));
    }
}

static void shade_state(hr_tile *tile, int number, const block_ranges *ranges, int triangles) {
    static const hr_shader black = {.pixel = paint_black};
    hr_state state = tile->frame->states[number];
    state.shader = state.shader ? state.shader : &black;
    block_list whole;
    packing partial;
    int32_t *whole_end = whole.blocks, *partial_end = partial.from.blocks;
    for (int first = 0; first < HR_TILE_BLOCKS; first += HR_LANES) {
        hr_i least = hr_load_int(&ranges->least[first]) >> 16;
        hr_i most = hr_load_int(&ranges->most[first]) >> 16, blocks = hr_lane_index() + first;
        int within = hr_mask_bits(~((number - least) | (most - number)));
        int shared = hr_mask_bits(least - most);
        whole_end = hr_append_lanes(whole_end, blocks, within & ~shared);
        partial_end = hr_append_lanes(partial_end, blocks, within & shared);
    }
    whole.end = whole_end;
    partial.from.end = partial_end;
    shade_blocks(tile, &state, &whole, pack_pixels(tile, number, &partial), triangles);
    unpack_colours(&tile->pixels.blocks, &partial);
}

static void shade_coarse_background(hr_tile *tile, const block_ranges *ranges) {
    enum { ROW_BLOCKS = HR_CELL_COLUMNS * HR_CELL_BLOCKS };
    uint32_t rows = 0;
    for (int first = 0; first < HR_TILE_BLOCKS; first += HR_LANES) {
        rows |= (uint32_t)hr_any(hr_load_int(&ranges->least[first]) - 1) << first / ROW_BLOCKS;
    }
    if (rows) {
        HR_KERNEL(hr_tile_shade_coarse_background)
        (tile, __builtin_ctz(rows), 31 - __builtin_clz(rows));
    }
}

void HR_KERNEL(hr_tile_shade)(hr_tile *tile) {
    block_ranges ranges;
    find_ranges(tile, &ranges);
    if (tile->frame->states[0].coarse) {
        shade_coarse_background(tile, &ranges);
    } else {
        shade_state(tile, 0, &ranges, 0);
    }
    bool any_varyings = false;
    for (int i = 0; i < tile->state_count; i++) {
        any_varyings |= tile->frame->states[tile->states[i]].quads > 0;
    }
    if (any_varyings) {
        list_shown(tile, &ranges);
    }
    tile->pixels.has_decals = tile->has_decals;
    for (int i = 0; i < tile->state_count; i++) {
        int number = tile->states[i], first = tile->first_shown[number];
        const hr_state *state = &tile->frame->states[number];
        tile->first_shown[number] = 0;
        if (!state->quads || first != HR_MAX_CANDIDATES) {
            shade_state(tile, number, &ranges, build_gradients(tile, state, first));
        }
    }
}
