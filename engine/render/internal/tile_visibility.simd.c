// The opaque and cutout passes: the depth of each pixel, and the identity of what is nearest. A
// pass's entries are taken roughly from front to back, so that most hidden ones are never drawn.
#include "engine/render/internal/cutouts.h"

enum { SORT_BUCKETS = 32, MOST_ARRIVALS = HR_MAX_CANDIDATES - HR_TILE_PIXELS - 1 };

// Entries from the bins that are yet to be sorted.
typedef struct arrivals {
    hr_entry *entries;
    int count, farthest, nearest; // the last two bound their nearness
} arrivals;

// Keeps only the candidates that still hold a pixel, which frees half of the list.
static void forget_losers(hr_tile *tile) {
    uint16_t renamed[HR_MAX_CANDIDATES] = {0};
    hr_lane *identity = (hr_lane *)tile->identity;
    for (int i = 0; i < HR_TILE_PIXELS; i++) {
        renamed[identity[i] & 0xffff] = 1;
    }
    int count = 1;
    renamed[0] = 0;
    for (int i = 1; i < tile->candidate_count; i++) {
        if (renamed[i]) {
            tile->candidates[count] = tile->candidates[i];
            renamed[i] = (uint16_t)count++;
        }
    }
    for (int i = 0; i < HR_TILE_PIXELS; i++) {
        identity[i] = (identity[i] & 0xffff0000u) | renamed[identity[i] & 0xffff];
    }
    tile->candidate_count = count;
}

// A counting sort, so entries of one depth keep their order.
static void sort_by_nearness(hr_entry *to, arrivals from) {
    int shift = 0, nearest = from.nearest, starts[SORT_BUCKETS + 1] = {0};
    while ((nearest - from.farthest) >> shift >= SORT_BUCKETS) {
        shift++;
    }
    const hr_entry *end = from.entries + from.count;
    for (const hr_entry *entry = from.entries; entry < end; entry++) {
        __builtin_prefetch(entry->record);
        __builtin_prefetch(entry->record + entry->to_corner[0]);
        __builtin_prefetch(entry->record + entry->to_corner[1]);
        starts[((nearest - entry->nearness) >> shift) + 1]++;
    }
    for (int i = 1; i < SORT_BUCKETS; i++) {
        starts[i] += starts[i - 1];
    }
    for (const hr_entry *entry = from.entries; entry < end; entry++) {
        to[starts[(nearest - entry->nearness) >> shift]++] = *entry;
    }
}

// Triangles are set up a state at a time. In the order of depth the states take turns, so several
// groups fill at once.
static void draw_cutouts(hr_tile *tile, int first) {
    enum { GROUPS = 8 };
    hr_group groups[GROUPS];
    for (int i = 0; i < GROUPS; i++) {
        groups[i].count = 0;
    }
    hr_mask_tests queue;
    queue.count = 0;
    const hr_entry *end = &tile->candidates[tile->candidate_count];
    for (const hr_entry *entry = &tile->candidates[first]; entry < end; entry++) {
        if (tile->frame->states[entry->state].is_card) {
            HR_KERNEL(hr_queue_cutout_card)(tile, entry, &queue);
            continue;
        }
        hr_group *group = &groups[entry->state % GROUPS];
        if (!hr_group_takes(group, entry)) {
            HR_KERNEL(hr_queue_cutout_triangles)(tile, group, &queue);
        }
        group->entries[group->count++] = entry;
    }
    for (int i = 0; i < GROUPS; i++) {
        if (groups[i].count) {
            HR_KERNEL(hr_queue_cutout_triangles)(tile, &groups[i], &queue);
        }
    }
    HR_KERNEL(hr_run_mask_tests)(tile, &queue);
}

static void draw_arrivals(hr_tile *tile, hr_pass pass, arrivals waiting) {
    if (tile->candidate_count + waiting.count > HR_MAX_CANDIDATES) {
        forget_losers(tile);
    }
    int first = tile->candidate_count;
    sort_by_nearness(&tile->candidates[first], waiting);
    tile->candidate_count += waiting.count;
    if (pass == HR_PASS_OPAQUE) {
        HR_KERNEL(hr_tile_draw_opaque)(tile, first);
    } else {
        draw_cutouts(tile, first);
    }
}

static void draw_pass(hr_tile *tile, hr_pass pass) {
    const int *first_slice = tile->frame->first_slice;
    hr_entry entries[MOST_ARRIVALS];
    arrivals waiting = {entries, .farthest = UINT16_MAX};
    int state = 0;
    for (int slice = first_slice[pass]; slice < first_slice[pass + 1]; slice++) {
        hr_bin bin = hr_tile_bin(tile, slice);
        for (const hr_entry *entry = bin.entries; bin.count--; entry++) {
            if (entry->state != state) {
                state = entry->state;
                hr_tile_note_state(tile, state);
            }
            entries[waiting.count] = *entry;
            waiting.count += entry->nearness > tile->least_nearness;
            waiting.farthest = hr_mini(waiting.farthest, entry->nearness);
            waiting.nearest = hr_maxi(waiting.nearest, entry->nearness);
            if (waiting.count == MOST_ARRIVALS) {
                draw_arrivals(tile, pass, waiting);
                waiting.count = 0;
            }
        }
    }
    if (waiting.count) {
        draw_arrivals(tile, pass, waiting);
    }
}

// Cells past the target's edge are nearer than anything, so nothing is drawn there.
static void clear(hr_tile *tile) {
    for (int block = 0; block < HR_TILE_BLOCKS; block++) {
        tile->pixels.blocks.depth[block] = hr_splat(0);
        tile->identity[block] = hr_splat_int(0);
    }
    memset(tile->farthest, 0, sizeof tile->farthest);
    bool whole = tile->width == HR_TILE_WIDTH && tile->height == HR_TILE_HEIGHT;
    for (int block = 0; !whole && block < HR_TILE_BLOCKS; block++) {
        int cell = block / HR_CELL_BLOCKS;
        if (cell % HR_CELL_COLUMNS * HR_CELL >= tile->width ||
            cell / HR_CELL_COLUMNS * HR_CELL >= tile->height) {
            tile->farthest[cell] = INFINITY;
            tile->pixels.blocks.depth[block] = hr_splat(INFINITY);
            tile->identity[block] = hr_splat_int(HR_NOT_IN_TARGET);
        }
    }
    tile->least_nearness = 0;
    tile->candidate_count = 1;
    tile->state_count = 0;
}

void HR_KERNEL(hr_tile_find_visible)(hr_tile *tile) {
    clear(tile);
    draw_pass(tile, HR_PASS_OPAQUE);
    draw_pass(tile, HR_PASS_CUTOUT);
}
