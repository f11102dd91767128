#include "engine/render/internal/bins.h"

#include "engine/base/scalar.h"

#include <stdlib.h>
#include <string.h>

// Returns `array`, moved or not.
static void *grown(hr_worker *worker, void *array, size_t size) {
    void *larger = realloc(array, size);
    worker->out_of_memory |= !larger;
    return larger ? larger : array;
}

bool hr_reserve_items(hr_worker *worker, size_t count) {
    hr_items *items = &worker->items;
    size_t needed = items->count + count + HR_MOST_LANES;
    if (needed > items->capacity) {
        items->entries = grown(worker, items->entries, 2 * needed * sizeof(hr_entry));
        items->first_tiles = grown(worker, items->first_tiles, 2 * needed * sizeof(int32_t));
        items->reaches = grown(worker, items->reaches, 2 * needed * sizeof(int32_t));
        items->capacity = worker->out_of_memory ? 0 : 2 * needed;
    }
    return !worker->out_of_memory;
}

static bool take_piece(hr_worker *worker, size_t least) {
    enum { PIECE_BYTES = 127 << 10 }; // an arena's block holds 16, and its heading
    hr_stock *stock = worker->stock;
    size_t size = least > PIECE_BYTES ? least : PIECE_BYTES;
    size_t start = atomic_fetch_add_explicit(&stock->taken, size, memory_order_relaxed);
    worker->piece = start + size <= stock->size ? stock->bytes + start
                                                : hr_arena_allocate(&worker->arena, size);
    worker->piece_left = worker->piece ? size : 0;
    worker->out_of_memory |= !worker->piece;
    return worker->piece != NULL;
}

void *hr_worker_allocate(hr_worker *worker, size_t size) {
    size = hr_round_up(size, HR_ARENA_ALIGNMENT);
    if (size > worker->piece_left && !take_piece(worker, size)) {
        return NULL;
    }
    void *memory = worker->piece;
    worker->piece += size;
    worker->piece_left -= size;
    return memory;
}

// One of an item's tiles.
typedef struct placing {
    int32_t tile, item;
} placing;

// Lists every item's tiles, in order. Nearly all have two by two at most; those four are written
// without a branch, and the wanted ones kept.
static void place_items(const hr_items *items, int columns, placing *next) {
    for (int32_t i = 0; i < (int32_t)items->count; i++) {
        int tile = items->first_tiles[i], across = items->reaches[i] & 0xffff,
            down = items->reaches[i] >> 16;
        if ((across | down) > 1) {
            for (int row = tile; row <= tile + down * columns; row += columns) {
                for (int column = 0; column <= across; column++) {
                    *next++ = (placing){row + column, i};
                }
            }
            continue;
        }
        next[0] = (placing){tile, i};
        next[1] = (placing){tile + 1, i};
        next[1 + across] = (placing){tile + columns, i};
        next[2 + across] = (placing){tile + columns + 1, i};
        next += (1 + across) << down;
    }
}

// A counting sort. starts[t + 1] is at first the count of tile t - 1, then the next free place of
// tile t, and so in the end the start of tile t + 1.
void hr_fill_bins(const hr_frame *frame, hr_worker *worker, hr_slice *slice) {
    enum { SPARE_PLACINGS = 3 };
    const hr_items items = worker->items;
    worker->items.count = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < items.count; i++) {
        total += (uint64_t)((items.reaches[i] & 0xffff) + 1) * ((items.reaches[i] >> 16) + 1);
    }
    worker->out_of_memory |= total > INT32_MAX;
    if (!total || worker->out_of_memory) {
        return;
    }
    int tile_count = frame->columns * frame->rows;
    hr_arena_reset(&worker->passing);
    placing *placings =
        hr_arena_allocate(&worker->passing, (total + SPARE_PLACINGS) * sizeof *placings);
    uint32_t *starts = hr_worker_allocate(worker, (tile_count + 2) * sizeof *starts);
    hr_entry *entries = hr_worker_allocate(worker, total * sizeof *entries);
    worker->out_of_memory |= !placings;
    if (worker->out_of_memory) {
        return;
    }
    for (size_t i = 0; i < total; i += HR_ENTRIES_IN_LINE) { // they are written in no order
        __builtin_prefetch(&entries[i], 1);
    }
    place_items(&items, frame->columns, placings);
    memset(starts, 0, (tile_count + 2) * sizeof *starts);
    for (size_t i = 0; i < total; i++) {
        starts[placings[i].tile + 2]++;
    }
    for (int i = 2; i < tile_count + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (size_t i = 0; i < total; i++) {
        entries[starts[placings[i].tile + 1]++] = items.entries[placings[i].item];
    }
    slice->starts = starts;
    slice->entries = entries;
}
