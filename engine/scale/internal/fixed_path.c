#include "engine/scale/internal/fixed_path.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "engine/scale/internal/edge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROWS_AT_ONCE = 16, // that share one load of a group's weights; `edge` needs 4
    STRIP_WIDTH = 480, // outputs, when scaling both axes: the rows under the kernel then fit L1
    RING_PAIRS = 8,    // a power of two, at least HR_MAX_PAIRS_DOWN
    ROWS_AHEAD = 3,    // of the target are fetched: one row takes less time than the memory does
    WINDOW_BYTES = 16, // that one shuffle chooses from
    PAIR_WORDS = 3 * STRIP_WIDTH,
};

typedef struct down_row {
    int first_pair, pairs;
    int nearest[2];
    uint32_t weights[HR_MAX_PAIRS_DOWN];
} down_row;

typedef struct scratch {
    hr_planes unpacked; // ROWS_AT_ONCE rows of a packed source
    uint32_t *ring;     // RING_PAIRS pairs of rows, filtered across
} scratch;

struct hr_fixed_path {
    const hr_scale_kernels *kernels;
    hr_edge_function *draw_edge;
    int *starts;
    uint32_t *groups;
    bool *outer_bytes;
    down_row *rows;
    int workers;
    scratch scratch[];
};

hr_fixed_path *hr_fixed_path_create(const hr_scaler_options *options,
                                    const hr_scale_kernels *kernels) {
    hr_fixed_path *path = calloc(1, sizeof *path + options->workers * sizeof(scratch));
    if (!path) {
        return NULL;
    }
    size_t columns = hr_round_up(options->max_width, HR_MOST_LANES);
    path->kernels = kernels;
    path->draw_edge = HR_PICK_KERNEL(hr_edge_draw, options->isa);
    path->workers = options->workers;
    path->starts = calloc(columns / path->kernels->lanes, sizeof(int));
    path->outer_bytes = calloc(columns / path->kernels->lanes, sizeof(bool));
    path->groups =
        hr_allocate_large(columns * hr_group_vectors(HR_MAX_PAIRS_ACROSS) * sizeof(uint32_t));
    path->rows = calloc(options->max_height, sizeof(down_row));
    bool complete = path->starts && path->outer_bytes && path->groups && path->rows;
    for (int i = 0; complete && i < path->workers; i++) {
        scratch *own = &path->scratch[i];
        own->ring = hr_allocate_large(sizeof(uint32_t) * RING_PAIRS * PAIR_WORDS);
        complete =
            own->ring && hr_planes_create(&own->unpacked, options->max_width, ROWS_AT_ONCE, NULL);
    }
    if (!complete) {
        hr_fixed_path_destroy(path);
        return NULL;
    }
    return path;
}

void hr_fixed_path_destroy(hr_fixed_path *path) {
    if (!path) {
        return;
    }
    for (int i = 0; i < path->workers; i++) {
        hr_planes_free(&path->scratch[i].unpacked);
        hr_free_large(path->scratch[i].ring);
    }
    free(path->starts);
    free(path->outer_bytes);
    hr_free_large(path->groups);
    free(path->rows);
    free(path);
}

// Eight neighbouring outputs must find a pair of taps each within a window of 16 bytes, so their
// first taps may be at most 14 apart: a ratio of 2. Anti-ringing looks at two pixels, which only
// covers the main lobe when enlarging.
static bool axis_suits(const hr_weights *weights, const hr_scale_style *style) {
    return weights->in <= (style->antiring > 0 ? 1 : 2) * weights->out;
}

bool hr_fixed_path_suits(const hr_scale_plan *plan) {
    return !plan->alpha && !plan->style.linear && axis_suits(&plan->across, &plan->style) &&
           axis_suits(&plan->down, &plan->style);
}

// Writes output `x`'s weights as 16-bit pairs, `stride` words apart, after `skip` (0 or 1) empty
// places. Rounding the running total, not each weight, makes the set sum to exactly one.
static void quantise(const hr_weights *weights, int x, int skip, uint32_t *pairs, int stride) {
    enum { ONE = 1 << HR_WEIGHT_BITS, BIAS = 4 * ONE }; // the bias makes truncation round down
    const float *set = weights->sets + (size_t)x * weights->count;
    float total = 0;
    int given = 0;
    uint32_t pair = 0;
    for (int i = 0, place = skip; i < weights->count; i++, place++) {
        total += set[i];
        int due = (int)(hr_clampf(total, -3, 3) * ONE + (BIAS + 0.5f)) - BIAS;
        due = i == weights->count - 1 ? ONE : due;
        uint32_t weight = (uint16_t)(due - given);
        given = due;
        pair = place & 1 ? pair | weight << 16 : weight;
        pairs[place / 2 * stride] = pair;
    }
}

// Rounds the outer four of ten weights to steps, and gives them as bytes; or changes nothing and
// fails, if they are too heavy. The middle takes up the difference, of at most 8 in 16,384.
static bool round_outer(uint32_t *pairs, int stride, uint32_t *bytes) {
    int16_t set[2 * HR_OUTER_PAIRS];
    for (int i = 0; i < HR_OUTER_PAIRS; i++) {
        memcpy(&set[2 * i], &pairs[i * stride], sizeof *pairs);
    }
    int16_t *outer[] = {&set[0], &set[1], &set[8], &set[9]};
    int8_t steps[4];
    for (int i = 0; i < 4; i++) {
        int weight = *outer[i],
            count = (2 * weight + (weight < 0 ? -1 : 1) * HR_OUTER_STEP) / (2 * HR_OUTER_STEP);
        // The sum of a pair's products must not saturate.
        if (abs(count) > INT8_MAX || (i % 2 && abs(count + steps[i - 1]) > INT8_MAX)) {
            return false;
        }
        steps[i] = (int8_t)count;
        *outer[i] = (int16_t)(count * HR_OUTER_STEP);
        set[4 + i / 2] = (int16_t)(set[4 + i / 2] + weight - *outer[i]);
    }
    for (int i = 0; i < HR_OUTER_PAIRS; i++) {
        memcpy(&pairs[i * stride], &set[2 * i], sizeof *pairs);
    }
    memcpy(bytes, steps, sizeof steps);
    return true;
}

static int pairs_across(const hr_weights *weights) {
    return hr_divide_up(weights->count, 2);
}

static void load_across(hr_fixed_path *path, const hr_weights *weights) {
    int lanes = path->kernels->lanes;
    size_t vectors = hr_group_vectors(pairs_across(weights));
    for (int place = 0, start = 0; place < (int)hr_round_up(weights->out, lanes); place++) {
        int x = hr_mini(place, weights->out - 1), lane = place & (lanes - 1);
        hr_taps taps = weights->taps[x];
        if (lane == 0) {
            path->starts[place / lanes] = start = taps.first;
            path->outer_bytes[place / lanes] = true;
        }
        uint32_t *own = path->groups + (place - lane) * vectors + lane;
        own[HR_GROUP_PICKS * lanes] = hr_pick_pair(taps.first - start, taps.first - start + 1);
        own[HR_GROUP_NEAR * lanes] = hr_pick_pair(taps.near_first - start, taps.near_last - start);
        quantise(weights, x, 0, &own[HR_GROUP_WEIGHTS * lanes], lanes);
        if (pairs_across(weights) == HR_OUTER_PAIRS) {
            // Every instruction set gets the rounded weights, so that all give the same bytes.
            int first = taps.first - start;
            own[(vectors - 2) * lanes] = first * 0x01010101u + 0x09080100;
            path->outer_bytes[place / lanes] &=
                round_outer(&own[HR_GROUP_WEIGHTS * lanes], lanes, &own[(vectors - 1) * lanes]) &&
                first + 2 * HR_OUTER_PAIRS <= WINDOW_BYTES;
        }
    }
}

static void load_down(hr_fixed_path *path, const hr_weights *weights) {
    for (int y = 0; y < weights->out; y++) {
        hr_taps taps = weights->taps[y];
        int odd = taps.first & 1, top = taps.first - odd;
        path->rows[y] = (down_row){.first_pair = top / 2,
                                   .pairs = hr_divide_up(odd + weights->count, 2),
                                   .nearest = {taps.near_first - top, taps.near_last - top}};
        quantise(weights, y, odd, path->rows[y].weights, 1);
    }
}

// Where output `x` lies among the source's pixels, in 32768ths. It may be before the first.
static int64_t position_of(const hr_weights *axis, int x) {
    return ((int64_t)(2 * x + 1) * axis->in * (1 << 14)) / axis->out - (1 << 14);
}

// The source pixel that lies `offset` past the one at or before `position`.
static int pixel_near(const hr_weights *axis, int64_t position, int offset) {
    return hr_clampi((int)(position >> 15) + offset, 0, axis->in - 1);
}

static void load_edge(hr_fixed_path *path, const hr_weights *across) {
    int lanes = path->kernels->lanes;
    for (int place = 0, start = 0; place < (int)hr_round_up(across->out, lanes); place++) {
        int64_t position = position_of(across, hr_mini(place, across->out - 1));
        int lane = place & (lanes - 1);
        if (lane == 0) {
            path->starts[place / lanes] = start = pixel_near(across, position, -1);
        }
        uint32_t *own = path->groups + (size_t)(place - lane) * HR_EDGE_VECTORS + lane;
        for (int i = HR_EDGE_LEFT; i <= HR_EDGE_RIGHT; i++) {
            own[i * lanes] =
                hr_pick_pair(pixel_near(across, position, i - HR_EDGE_INNER) - start,
                             pixel_near(across, position, i - HR_EDGE_INNER + 1) - start);
        }
        own[HR_EDGE_FRACTION * lanes] = (uint32_t)(position & INT16_MAX) * 0x10001;
    }
}

static bool follows_edges(const hr_scale_plan *plan) {
    const hr_weights *across = &plan->across, *down = &plan->down;
    return plan->style.filter->kind == HR_FILTER_EDGE && across->in <= across->out &&
           down->in <= down->out && (across->in < across->out || down->in < down->out);
}

void hr_fixed_path_load(hr_fixed_path *path, const hr_scale_plan *plan) {
    if (follows_edges(plan)) {
        load_edge(path, &plan->across);
    } else {
        load_across(path, &plan->across);
        load_down(path, &plan->down);
    }
}

// The outputs from `x` on, where a group starts.
static hr_across across_run(const hr_fixed_path *path, const hr_scale_plan *plan, int x,
                            int width) {
    int pairs = pairs_across(&plan->across);
    return (hr_across){
        .starts = path->starts + x / path->kernels->lanes,
        .groups = path->groups + (size_t)x * hr_group_vectors(pairs),
        .outer_bytes = path->outer_bytes + x / path->kernels->lanes,
        .width = width,
        .pairs = pairs,
        .enlarging = plan->across.in <= plan->across.out,
        .antiring = (int)lrintf(plan->style.antiring * (1 << HR_ANTIRING_BITS)),
    };
}

// The source's rows for the outputs in `part`, whose y and height count source rows. A packed
// source is unpacked, in the columns that those outputs read.
static hr_planes source_rows(const hr_fixed_path *path, const hr_scale_plan *plan, hr_rect part,
                             const scratch *own) {
    if (!plan->image.pixels) {
        const hr_planes *all = &plan->planes; // hr_planes_view would cost 8% of a pass
        return (hr_planes){{hr_planes_row(all, 0, part.y), hr_planes_row(all, 1, part.y),
                            hr_planes_row(all, 2, part.y)},
                           all->width,
                           part.height,
                           .pitch = all->pitch};
    }
    const hr_weights *across = &plan->across;
    int left = across->taps[part.x].first;
    int width = across->taps[part.x + part.width - 1].first + across->count - left;
    hr_image packed = hr_image_view(&plan->image, (hr_rect){left, part.y, width, part.height});
    hr_planes unpacked = hr_planes_view(&own->unpacked, left, 0, width, part.height);
    path->kernels->unpack(&packed, &unpacked);
    return hr_planes_view(&own->unpacked, 0, 0, across->in, part.height);
}

static void scale_across(const hr_fixed_path *path, const hr_scale_plan *plan, const hr_image *band,
                         int first_row, const scratch *own) {
    hr_across across = across_run(path, plan, 0, plan->across.out);
    for (int y = 0; y < band->height; y += ROWS_AT_ONCE) {
        hr_rect part = {0, y, across.width, hr_mini(ROWS_AT_ONCE, band->height - y)};
        hr_image target = hr_image_view(band, part);
        part.y += first_row;
        hr_planes source = source_rows(path, plan, part, own);
        if (plan->across.in == plan->across.out) {
            path->kernels->pack(&source, &target);
        } else {
            path->kernels->across_to_pixels(&across, &source, &target);
        }
    }
}

static uint32_t *ring_pair(const scratch *own, int pair) {
    return own->ring + (size_t)(pair & (RING_PAIRS - 1)) * PAIR_WORDS;
}

static void scale_strip(const hr_fixed_path *path, const hr_scale_plan *plan, const hr_image *band,
                        hr_rect strip, const scratch *own) {
    hr_across across = across_run(path, plan, strip.x, strip.width);
    int next_pair = 0;
    for (int y = strip.y; y < strip.y + strip.height; y++) {
        const down_row *row = &path->rows[y];
        next_pair = hr_maxi(next_pair, row->first_pair);
        for (; next_pair < row->first_pair + row->pairs; next_pair++) {
            int top = 2 * next_pair;
            hr_rect part = {strip.x, top, strip.width, hr_mini(2, plan->down.in - top)};
            hr_planes source = source_rows(path, plan, part, own);
            path->kernels->across_to_pair(&across, &source, ring_pair(own, next_pair));
        }
        hr_down down = {.weights = row->weights,
                        .pairs = row->pairs,
                        .nearest = {row->nearest[0], row->nearest[1]},
                        .antiring = across.antiring,
                        .upcoming = hr_image_pixel(
                            band, strip.x, hr_mini(y - strip.y + ROWS_AHEAD, strip.height - 1))};
        for (int i = 0; i < row->pairs; i++) {
            down.rows[i] = ring_pair(own, row->first_pair + i);
        }
        path->kernels->down_to_pixels(&down, hr_image_pixel(band, strip.x, y - strip.y),
                                      strip.width);
    }
}

static void scale_along_edges(const hr_fixed_path *path, const hr_scale_plan *plan,
                              const hr_image *band, int first_row, const scratch *own) {
    hr_edge_row row = {.starts = path->starts, .groups = path->groups, .width = band->width};
    for (int y = 0; y < band->height; y++) {
        int64_t position = position_of(&plan->down, first_row + y);
        int top = pixel_near(&plan->down, position, -1),
            bottom = pixel_near(&plan->down, position, 2);
        hr_planes source =
            source_rows(path, plan, (hr_rect){0, top, row.width, bottom - top + 1}, own);
        for (int i = 0; i < 4 * 3; i++) {
            row.source[i / 3][i % 3] =
                hr_planes_row(&source, i % 3, pixel_near(&plan->down, position, i / 3 - 1) - top);
        }
        row.fraction = (int)(position & INT16_MAX);
        row.target = hr_image_row(band, y);
        path->draw_edge(&row);
    }
}

void hr_fixed_path_rows(const hr_fixed_path *path, const hr_scale_plan *plan, const hr_image *band,
                        int first_row, int worker) {
    const scratch *own = &path->scratch[worker];
    if (follows_edges(plan)) {
        scale_along_edges(path, plan, band, first_row, own);
    } else if (plan->down.in == plan->down.out) {
        scale_across(path, plan, band, first_row, own);
    } else {
        for (int x = 0; x < band->width; x += STRIP_WIDTH) {
            hr_rect strip = {x, first_row, hr_mini(STRIP_WIDTH, band->width - x), band->height};
            scale_strip(path, plan, band, strip, own);
        }
    }
}
