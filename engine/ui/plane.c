// Finds the cells whose elements have changed, and has them painted.
#include "engine/ui/internal/paint.h"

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
    *plane = (hr_ui_plane){0};
    hr_overlay *overlay = &plane->overlay;
    // The memory holds whole cells, so that painting needs no special case at the edges.
    if (!hr_overlay_create(overlay, (int)hr_round_up(width, HR_OVERLAY_CELL_WIDTH),
                           (int)hr_round_up(height, HR_OVERLAY_CELL_HEIGHT), error)) {
        return false;
    }
    overlay->image.width = width;
    overlay->image.height = height;
    size_t cells = (size_t)overlay->columns * overlay->rows;
    size_t words = 2 * cells + (size_t)(overlay->columns + overlay->rows) * SET_WORDS;
    hr_ui_cache *cache = plane->cache = calloc(1, sizeof *cache + words * sizeof(uint64_t));
    if (!cache) {
        hr_ui_plane_free(plane);
        return hr_fail_memory(error);
    }
    cache->painter = HR_PICK_KERNEL(hr_ui_painter, isa);
    cache->shown = cache->memory;
    cache->wanted = cache->shown + cells;
    cache->row_sets = cache->wanted + cells;
    cache->column_sets = cache->row_sets + (size_t)plane->overlay.rows * SET_WORDS;
    return true;
}

void hr_ui_plane_free(hr_ui_plane *plane) {
    hr_overlay_free(&plane->overlay);
    free(plane->cache);
    *plane = (hr_ui_plane){0};
}

void hr_ui_plane_prepare(hr_ui_plane *plane, bool large) {
    const hr_image *image = &plane->overlay.image;
    size_t size = (size_t)image->pitch * (size_t)image->height;
    if (large) {
        memset(image->pixels, 0, size);
    } else {
        hr_discard(image->pixels, size);
    }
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
    int first_column = element->bounds.left / HR_OVERLAY_CELL_WIDTH;
    int last_column = (element->bounds.right - 1) / HR_OVERLAY_CELL_WIDTH;
    int last_row = (element->bounds.bottom - 1) / HR_OVERLAY_CELL_HEIGHT;
    uint64_t bit = (uint64_t)1 << index % 64;
    uint64_t digest = digest_of(element);
    for (int column = first_column; column <= last_column; column++) {
        cache->column_sets[column * cache->set_words + index / 64] |= bit;
    }
    for (int row = element->bounds.top / HR_OVERLAY_CELL_HEIGHT; row <= last_row; row++) {
        cache->row_sets[row * cache->set_words + index / 64] |= bit;
        for (int column = first_column; column <= last_column; column++) {
            hr_ui_cover covered = cache->painter->cover(element, column * HR_OVERLAY_CELL_WIDTH,
                                                        row * HR_OVERLAY_CELL_HEIGHT);
            // Within a shape only its colour matters, so one that moves dirties just its edges.
            if (covered != HR_COVER_NONE) {
                uint64_t *wanted = &cache->wanted[row * plane->overlay.columns + column];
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
    canvas.x = column * HR_OVERLAY_CELL_WIDTH;
    canvas.y = row * HR_OVERLAY_CELL_HEIGHT;
    canvas.flat = true;
    // The cell's pixels are seldom in the cache, and can arrive while it is being painted.
    bool wanted = cache->wanted[row * plane->overlay.columns + column] != 0;
    for (int y = canvas.y; wanted && y < canvas.y + HR_OVERLAY_CELL_HEIGHT; y++) {
        __builtin_prefetch(hr_image_pixel(&plane->overlay.image, canvas.x, y));
        __builtin_prefetch(
            hr_image_pixel(&plane->overlay.image, canvas.x + HR_OVERLAY_CELL_WIDTH / 2, y));
    }
    memset(canvas.flat_levels, 0, sizeof canvas.flat_levels);
    for (int word = 0; word < cache->set_words; word++) {
        for (uint64_t bits = in_row[word] & in_column[word]; bits; bits &= bits - 1) {
            cache->painter->paint(&canvas, &ui->elements[word * 64 + __builtin_ctzll(bits)]);
        }
    }
    bool occupied = !canvas.flat || canvas.flat_levels[3] > 0;
    plane->overlay.occupied[row * plane->overlay.columns + column] = occupied;
    if (occupied) {
        cache->painter->store(&canvas, &plane->overlay.image);
        plane->cells_painted++;
    }
}

void hr_ui_plane_draw(hr_ui_plane *plane, const hr_ui *ui) {
    assert(plane->overlay.image.width == ui->width && plane->overlay.image.height == ui->height);
    hr_ui_cache *cache = plane->cache;
    int cells = plane->overlay.columns * plane->overlay.rows;
    cache->set_words = hr_divide_up(ui->count, 64);
    memset(cache->wanted, 0, cells * sizeof(uint64_t));
    memset(cache->row_sets, 0, sizeof(uint64_t) * plane->overlay.rows * cache->set_words);
    memset(cache->column_sets, 0, sizeof(uint64_t) * plane->overlay.columns * cache->set_words);
    for (int i = 0; i < ui->count; i++) {
        enter_element(plane, &ui->elements[i], i);
    }
    plane->cells_painted = 0;
    for (int cell = 0; cell < cells; cell++) {
        if (cache->shown[cell] != cache->wanted[cell]) {
            cache->shown[cell] = cache->wanted[cell];
            redraw_cell(plane, ui, cell % plane->overlay.columns, cell / plane->overlay.columns);
        }
    }
}
