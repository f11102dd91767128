#include "engine/render/internal/cutouts.h"

// Each lane's footprint in a lone channel. On an upright shape, a quad's four mostly lie in one row
// and within the 16 bytes from the first on, so one load and a shuffle take the place of four
// loads.
HR_INLINE hr_i footprints_at(const int16_t *channel, const hr_i *cell) {
    enum { LAST_IN_REACH = HR_QUAD_BYTES / sizeof *channel - 2 };
    hr_i past_first = *cell - hr_permute_in_quads(*cell, hr_splat_int(0));
    if (hr_any(past_first | (LAST_IN_REACH - past_first))) {
        return hr_gather_at(channel, cell, sizeof *channel);
    }
    // Each lane takes the bytes from 2 * past_first to 3 more.
    return hr_shuffle_bytes(hr_gather_quads(channel, cell, sizeof *channel, 0),
                            hr_order_bytes(past_first + past_first, 0) + 0x03020100);
}

void HR_KERNEL(hr_run_mask_tests)(hr_tile *tile, hr_mask_tests *queue) {
    const hr_mask_test *end = queue->tests + queue->count;
    for (hr_mask_test *test = queue->tests; test < end; test++) {
        const int16_t *alpha = test->alpha;
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            test->cell[part] = footprints_at(alpha, &test->cell[part]);
        }
    }
    uint64_t stale = 0;
    for (const hr_mask_test *test = queue->tests; test < end; test++) {
        size_t cell = (uint32_t)test->tile_cell;
        int32_t cutoff = test->cutoff, identity = test->identity;
        HR_UNROLL
        for (size_t part = 0; part < HR_CELL_BLOCKS; part++) {
            hr_i level =
                hr_filter_channel(test->cell[part], hr_weights_down(test->y[part]), test->x[part]);
            hr_i depth = (hr_i)test->depth[part] | ((level - cutoff) & INT32_MIN);
            hr_claim(tile, cell * HR_CELL_BLOCKS + part, (hr_f)depth, identity);
        }
        stale |= hr_stale_bit(cell);
    }
    queue->count = 0;
    hr_update_farthest(tile, stale);
}
