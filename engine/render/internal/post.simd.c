// The post pass: smooths edges and adds the bloom, a vector of each plane's bytes at a time.
#include "engine/base/scalar.h"
#include "engine/render/internal/bloom.h"
#include "engine/render/packed.h"

#include <assert.h>

enum {
    RUN = sizeof(hr_i), // pixels in a vector
    GREEN = 1,          // stands for brightness
    REACH = 2,          // of the blur along an edge
    EDGE = 26,          // levels of contrast, summed over both neighbours, that make an edge
    ALONG = 22, // how much more of it must lie across one axis for a long blur along the other
};

HR_INLINE hr_i gap(hr_i a, hr_i b) {
    return hr_sub8_saturating(a, b) | hr_sub8_saturating(b, a);
}

HR_INLINE hr_i at_most(hr_i value, int limit) {
    return hr_at_most8(value, hr_splat_int(limit * 0x01010101));
}

// Rounds down, to balance the means that round up.
HR_INLINE hr_i mean_down(hr_i a, hr_i b) {
    return ~hr_mean8(~a, ~b);
}

// The rows about one, as offsets from it.
typedef struct neighbours {
    ptrdiff_t row[2 * REACH + 1];
} neighbours;

// A step in a staircase is spread along the edge: over five pixels if that is nearly level or
// upright, and over three if it is steep.
HR_INLINE void smooth(const uint8_t *const from[3], const neighbours *about, hr_i levels[3]) {
    const uint8_t *green = from[GREEN];
    hr_i centre = levels[GREEN];
    hr_i down = hr_add8_saturating(gap(hr_load_int(green + about->row[1]), centre),
                                   gap(hr_load_int(green + about->row[3]), centre));
    hr_i across = hr_add8_saturating(gap(hr_load_int(green - 1), centre),
                                     gap(hr_load_int(green + 1), centre));
    hr_i flat = at_most(down, EDGE) & at_most(across, EDGE);
    if (hr_is_zero(~flat)) {
        return;
    }
    hr_i upright = at_most(hr_sub8_saturating(down, across), 0),
         steep = at_most(gap(down, across), ALONG);
    HR_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        const uint8_t *at = from[channel];
        hr_i own = levels[channel];
        hr_i next = hr_select_bits(
            upright, hr_mean8(hr_load_int(at + about->row[1]), hr_load_int(at + about->row[3])),
            hr_mean8(hr_load_int(at - 1), hr_load_int(at + 1)));
        hr_i outer = hr_select_bits(
            upright, hr_mean8(hr_load_int(at + about->row[0]), hr_load_int(at + about->row[4])),
            hr_mean8(hr_load_int(at - 2), hr_load_int(at + 2)));
        hr_i blurred = mean_down(next, hr_select_bits(steep, own, hr_mean8(own, outer)));
        levels[channel] = hr_select_bits(flat, own, blurred);
    }
}

// A row of cells, widened to pixels: for each run, the 16-bit values that go with its
// low and high bytes, and whether any is above zero.
typedef struct wide_glow {
    hr_i values[HR_RENDER_MAX_SIDE / RUN][3][2];
    bool lit[HR_RENDER_MAX_SIDE / RUN];
} wide_glow;

static_assert(2 * sizeof(wide_glow) <= HR_SCRATCH_BYTES / 2, "two rows fit the scratch memory");

// Each quad of a run is one cell. Its low half lies between the middles of the cell before and of
// its own, and its high half between that and the next.
static void widen_glow(const hr_frame *frame, int row, wide_glow *wide) {
    enum { FAINTEST = 64 };
    static const int16_t ramp[8] = {1024, 3072, 5120, 7168, 9216, 11264, 13312, 15360};
    hr_glow_row glow;
    hr_bloom_row(frame, row, &glow);
    for (int run = 0; run * RUN < frame->width; run++) {
        hr_i any = hr_splat_int(0), share = hr_splat_quad(ramp);
        for (int channel = 0; channel < 3; channel++) {
            hr_i cells =
                hr_load_quads_apart(&glow.channel[channel][HR_QUADS * run], sizeof(int16_t));
            hr_i before = hr_shuffle_bytes(cells, hr_splat_int(0x01000100));
            hr_i own = hr_shuffle_bytes(cells, hr_splat_int(0x03020302));
            hr_i next = hr_shuffle_bytes(cells, hr_splat_int(0x05040504));
            wide->values[run][channel][0] = hr_mix16(before, own, share + 16384 * 0x10001);
            wide->values[run][channel][1] = hr_mix16(own, next, share);
            any |= before | own | next;
        }
        wide->lit[run] = hr_any(any >> 16 >= FAINTEST);
    }
}

HR_INLINE void add_glow(const wide_glow *above, const wide_glow *below, int run, hr_i share,
                        hr_i levels[3]) {
    HR_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        const hr_i *from = above->values[run][channel], *to = below->values[run][channel];
        hr_i to_white = ~levels[channel], zero = hr_splat_int(0);
        hr_i low = hr_mul16(hr_interleave_low8(to_white, zero), hr_mix16(from[0], to[0], share));
        hr_i high = hr_mul16(hr_interleave_high8(to_white, zero), hr_mix16(from[1], to[1], share));
        levels[channel] = hr_add8_saturating(levels[channel], hr_narrow_to8(low, high));
    }
}

// `above` is NULL without bloom.
static void finish_row(const hr_frame *frame, int y, const wide_glow *above,
                       const wide_glow *below) {
    const hr_planes source = frame->planes, target = frame->post_target;
    bool smooth_edges = frame->list->view.smooth_edges;
    neighbours about;
    for (int i = 0; i <= 2 * REACH; i++) {
        about.row[i] =
            (ptrdiff_t)(hr_clampi(y + i - REACH, 0, frame->height - 1) - y) * source.pitch;
    }
    int past_middle = (y + HR_BLOOM_CELL / 2) % HR_BLOOM_CELL;
    hr_i share = hr_splat_int((2 * past_middle + 1) * (16384 / HR_BLOOM_CELL) * 0x10001);
    const uint8_t *sources[3];
    uint8_t *targets[3];
    for (int channel = 0; channel < 3; channel++) {
        sources[channel] = hr_planes_row(&source, channel, y);
        targets[channel] = hr_planes_row(&target, channel, y);
    }
    // Each row asks memory for the next one that will be read, and the next to be written.
    ptrdiff_t read_next = (ptrdiff_t)hr_mini(REACH + 2, frame->height - 1 - y) * source.pitch,
              written_next = (ptrdiff_t)hr_mini(2, frame->height - 1 - y) * target.pitch;
    for (int x = 0, run = 0, width = frame->width; x < width; x += RUN, run++) {
        const uint8_t *from[3];
        hr_i levels[3];
        HR_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            from[channel] = sources[channel] + x;
            __builtin_prefetch(from[channel] + read_next, 0, 2);
            __builtin_prefetch(targets[channel] + x + written_next, 0, 2);
            levels[channel] = hr_load_int(from[channel]);
        }
        if (smooth_edges) {
            smooth(from, &about, levels);
        }
        if (above && (above->lit[run] | below->lit[run])) {
            add_glow(above, below, run, share, levels);
        }
        HR_UNROLL
        for (int channel = 0; channel < 3; channel++) {
            hr_store_int(targets[channel] + x, levels[channel]);
        }
    }
}

// A job's rows begin half a cell above its band, between the middles of two rows of cells.
void HR_KERNEL(hr_post_job)(void *context, int index, int worker) {
    const hr_frame *frame = context;
    wide_glow *glows = frame->list->view.bloom > 0 ? frame->workers[worker].scratch : NULL;
    int first = hr_maxi(index * HR_BAND_ROWS - HR_BLOOM_CELL / 2, 0);
    int end =
        index + 1 == frame->bands ? frame->height : (index + 1) * HR_BAND_ROWS - HR_BLOOM_CELL / 2;
    for (int y = first, widened = -1; y < end; y++) {
        int below = (y + HR_BLOOM_CELL / 2) / HR_BLOOM_CELL;
        if (glows && widened != below) {
            if (y == first) {
                widen_glow(frame, below - 1, &glows[~below & 1]);
            }
            widen_glow(frame, below, &glows[below & 1]);
            widened = below;
        }
        finish_row(frame, y, glows ? &glows[~below & 1] : NULL, glows ? &glows[below & 1] : NULL);
    }
}
