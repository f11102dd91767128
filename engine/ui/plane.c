// Finds the cells whose elements have changed, and has them painted.
#include "engine/ui/paint.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "engine/base/system.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 32000, SET_WORDS = HR_UI_MAX_ELEMENTS / 64 };

// Each row and each column of cells has a set of the elements that reach into it, one bit for each.
// A cell's elements are those in both its sets, and come out in the order of drawing.
struct hr_ui_cache {
    const hr_ui_painter *painter;
    uint64_t *shown, *wanted; // each cell's digest; 0 for no element
    uint64_t *row_sets, *column_sets;
    int set_words; // in this frame
    uint64_t memory[];
};

bool hr_ui_plane_create(hr_ui_plane *plane, int width, int height, hr_isa isa, hr_error *error) {
    assert(width > 0 && width <= MAX_SIDE && height > 0 && height <= MAX_SIDE);
    *plane = (hr_ui_plane){
        .width = width,
        .height = height,
        .pitch = (int)hr_round_up(width, 64),
        .columns = hr_divide_up(width, HR_UI_CELL_WIDTH),
        .rows = hr_divide_up(height, HR_UI_CELL_HEIGHT),
    };
    size_t cells = (size_t)plane->columns * plane->rows;
    size_t words = 2 * cells + (size_t)(plane->columns + plane->rows) * SET_WORDS;
    size_t channel_size = (size_t)plane->pitch * plane->rows * HR_UI_CELL_HEIGHT;
    plane->channel[0] = hr_allocate_large(4 * channel_size + cells);
    hr_ui_cache *cache = plane->cache = calloc(1, sizeof *cache + words * sizeof(uint64_t));
    if (!plane->channel[0] || !cache) {
        hr_ui_plane_free(plane);
        return hr_fail_memory(error);
    }
    for (int channel = 1; channel < 4; channel++) {
        plane->channel[channel] = plane->channel[channel - 1] + channel_size;
    }
    plane->occupied = plane->channel[3] + channel_size;
    cache->painter = HR_PICK_KERNEL(hr_ui_painter, isa);
    cache->shown = cache->memory;
    cache->wanted = cache->shown + cells;
    cache->row_sets = cache->wanted + cells;
    cache->column_sets = cache->row_sets + (size_t)plane->rows * SET_WORDS;
    return true;
}

void hr_ui_plane_free(hr_ui_plane *plane) {
    free(plane->channel[0]);
    free(plane->cache);
    *plane = (hr_ui_plane){0};
}

static uint64_t fold(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9e3779b97f4a7c15u;
    return digest ^ digest >> 29;
}

static uint64_t digest_of(const hr_ui_element *element) {
    uint64_t words[sizeof *element / sizeof(uint64_t)];
    memcpy(words, element, sizeof words);
    uint64_t digest = 0;
    for (int i = 0; i < HR_COUNT(words); i++) {
        digest = fold(digest, words[i]);
    }
    return hr_hash64(digest);
}

static void enter_element(hr_ui_plane *plane, const hr_ui_element *element, int index) {
    hr_ui_cache *cache = plane->cache;
    int first_column = element->bounds.left / HR_UI_CELL_WIDTH;
    int last_column = (element->bounds.right - 1) / HR_UI_CELL_WIDTH;
    int last_row = (element->bounds.bottom - 1) / HR_UI_CELL_HEIGHT;
    uint64_t bit = (uint64_t)1 << index % 64;
    uint64_t digest = digest_of(element);
    for (int column = first_column; column <= last_column; column++) {
        cache->column_sets[column * cache->set_words + index / 64] |= bit;
    }
    for (int row = element->bounds.top / HR_UI_CELL_HEIGHT; row <= last_row; row++) {
        cache->row_sets[row * cache->set_words + index / 64] |= bit;
        for (int column = first_column; column <= last_column; column++) {
            hr_ui_cover covered =
                cache->painter->cover(element, column * HR_UI_CELL_WIDTH, row * HR_UI_CELL_HEIGHT);
            // Within a shape only its colour matters, so one that moves dirties just its edges.
            if (covered != HR_COVER_NONE) {
                uint64_t *wanted = &cache->wanted[row * plane->columns + column];
                *wanted = fold(*wanted + 1, covered == HR_COVER_ALL ? element->colour : digest);
            }
        }
    }
}

static void redraw_cell(hr_ui_plane *plane, const hr_ui *ui, int column, int row) {
    const hr_ui_cache *cache = plane->cache;
    const uint64_t *in_row = &cache->row_sets[row * cache->set_words];
    const uint64_t *in_column = &cache->column_sets[column * cache->set_words];
    hr_ui_canvas canvas; // its levels are set when they are first needed
    canvas.x = column * HR_UI_CELL_WIDTH;
    canvas.y = row * HR_UI_CELL_HEIGHT;
    canvas.flat = true;
    memset(canvas.flat_levels, 0, sizeof canvas.flat_levels);
    for (int word = 0; word < cache->set_words; word++) {
        for (uint64_t bits = in_row[word] & in_column[word]; bits; bits &= bits - 1) {
            cache->painter->paint(&canvas, &ui->elements[word * 64 + __builtin_ctzll(bits)]);
        }
    }
    cache->painter->store(&canvas, plane);
    plane->occupied[row * plane->columns + column] = !canvas.flat || canvas.flat_levels[3] > 0;
}

void hr_ui_plane_draw(hr_ui_plane *plane, const hr_ui *ui) {
    assert(plane->width == ui->width && plane->height == ui->height);
    hr_ui_cache *cache = plane->cache;
    int cells = plane->columns * plane->rows;
    cache->set_words = hr_divide_up(ui->count, 64);
    memset(cache->wanted, 0, cells * sizeof(uint64_t));
    memset(cache->row_sets, 0, sizeof(uint64_t) * plane->rows * cache->set_words);
    memset(cache->column_sets, 0, sizeof(uint64_t) * plane->columns * cache->set_words);
    for (int i = 0; i < ui->count; i++) {
        enter_element(plane, &ui->elements[i], i);
    }
    plane->cells_redrawn = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (cache->shown[cell] != cache->wanted[cell]) {
            cache->shown[cell] = cache->wanted[cell];
            redraw_cell(plane, ui, cell % plane->columns, cell / plane->columns);
            plane->cells_redrawn++;
        }
    }
}
