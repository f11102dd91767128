// Cutout cards: which of their pixels are in front and pass the alpha test.
#include "engine/render/internal/cutouts.h"

// One texture coordinate of a card, as hr_spot has it but from the card's own side: one unsigned
// comparison with `extent` then tells whether a pixel is on the card. Far from the card the sums
// wrap around, but no cell that far is tested.
typedef struct card_axis {
    hr_u within[HR_CELL_BLOCKS]; // at the pixels of the first cell
    uint32_t per_column, per_row, side, extent;
} card_axis;

HR_INLINE uint32_t to_fixed(float value) {
    return (uint32_t)(int32_t)hr_clampf(value, -0x1p30f, 0x1p30f);
}

// `at` is s or t at the first cell. The card maps that to `middle` + `at` * `half`, in a level of
// `size` texels that begins `start` rows in.
HR_INLINE card_axis make_axis(float at, float per_x, float per_y, float middle, float half,
                              int size, int start) {
    float scale = (float)(size << HR_TEXEL_BITS);
    uint32_t low = (uint32_t)(hr_clampf(middle - fabsf(half), 0, 1) * scale);
    uint32_t high = (uint32_t)(hr_clampf(middle + fabsf(half), 0, 1) * scale);
    uint32_t first = to_fixed((at * half + middle) * scale) - low;
    uint32_t across = to_fixed(per_x * half * scale), down = to_fixed(per_y * half * scale);
    card_axis axis = {.per_column = across * HR_CELL,
                      .per_row = down * HR_CELL,
                      .side = low + (start << HR_TEXEL_BITS) + (1 << (HR_TEXEL_BITS - 1)),
                      .extent = high - low};
    HR_UNROLL
    for (int part = 0; part < HR_CELL_BLOCKS; part++) {
        axis.within[part] = (hr_u)hr_square_x() * across + (hr_u)hr_square_y(part) * down + first;
    }
    return axis;
}

void HR_KERNEL(hr_queue_cutout_card)(hr_tile *tile, const hr_entry *entry, hr_mask_tests *queue) {
    const hr_texture *mask = tile->frame->states[entry->state].mask;
    const hr_card_record *card = (const hr_card_record *)entry->record;
    hr_ready_mask_tests(tile, queue);
    int32_t cells[HR_CARD_CELLS];
    int count = hr_card_cells(tile, card, card->depth, cells);
    if (!count) {
        return;
    }
    int level = (int)hr_clampf(card->lod + mask->log2_size + 0.5f, 0, (float)mask->last_level);
    int width = mask->width >> level, height = mask->height >> level;
    hr_span span = hr_card_span(tile, card);
    hr_v2 at = hr_card_at(tile, card, hr_place_of(tile, span.top * HR_CELL_COLUMNS + span.left, 0));
    const card_axis u = make_axis(at.x[0], card->s_dx, card->s_dy, card->u, card->u_ds, width, 0);
    const card_axis v =
        make_axis(at.y[0], card->t_dx, card->t_dy, card->v, card->v_dt, height, height);
    const hr_i depth = (hr_i)hr_splat(card->depth);
    int32_t cutoff = hr_cutoff_of(card->limit), identity = hr_identity_of(tile, entry);
    const int16_t *alpha = mask->channels[3];
    hr_mask_test *test = &queue->tests[queue->count];
    queue->count += count;
    for (int i = 0; i < count; i++, test++) {
        size_t cell = (uint32_t)cells[i];
        uint32_t column = (uint32_t)cell % HR_CELL_COLUMNS - span.left;
        uint32_t row = (uint32_t)cell / HR_CELL_COLUMNS - span.top;
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_i x = (hr_i)(u.within[part] + (column * u.per_column + row * u.per_row));
            hr_i y = (hr_i)(v.within[part] + (column * v.per_column + row * v.per_row));
            hr_i on_x = hr_min_unsigned(x, hr_splat_int((int32_t)u.extent));
            hr_i on_y = hr_min_unsigned(y, hr_splat_int((int32_t)v.extent));
            test->depth[part] = (hr_f)(depth & (((x ^ on_x) | (y ^ on_y)) == 0));
            hr_set_mask_test(test, part, on_x + (int32_t)u.side, on_y + (int32_t)v.side,
                             hr_splat_int(width));
        }
        test->alpha = alpha;
        test->tile_cell = (int32_t)cell;
        test->identity = identity;
        test->cutoff = cutoff;
    }
}
