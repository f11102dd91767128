// A tile job: from the bins to finished pixels.
#include "engine/render/internal/tile.h"

#include "engine/base/scalar.h"

#include <assert.h>

static_assert(sizeof(hr_tile) <= HR_SCRATCH_BYTES / 2,
              "a tile fits its half of the scratch memory");

static bool is_in_window(const hr_tile *tile) {
    vec4s window = tile->pixels.camera->window;
    vec2s first = tile->pixels.internal.screen_origin, step = tile->pixels.internal.screen_step;
    return !(first.x > window.z || first.x + step.x * HR_TILE_WIDTH < window.x ||
             first.y < window.y || first.y + step.y * HR_TILE_HEIGHT > window.w);
}

// Memory is far: its latency is that of drawing dozens of triangles. So a tile asks for the next
// one's entries.
static void prefetch_next_bins(const hr_tile *tile) {
    const hr_frame *frame = tile->frame;
    for (int i = 0; i < frame->first_slice[HR_PASS_BACKGROUND]; i++) {
        const hr_slice *slice = &frame->slices[i];
        if (slice->starts) {
            const uint32_t *next = &slice->starts[tile->index + 1];
            for (uint32_t at = next[0]; at < next[1]; at += HR_ENTRIES_IN_LINE) {
                __builtin_prefetch(&slice->entries[at + HR_ENTRIES_IN_LINE - 1]);
            }
        }
    }
}

static void draw_tile(hr_tile *tile, int index) {
    const hr_frame *frame = tile->frame;
    tile->index = index;
    tile->left = index % frame->columns * HR_TILE_WIDTH;
    tile->top = index / frame->columns * HR_TILE_HEIGHT;
    tile->width = hr_mini(HR_TILE_WIDTH, frame->width - tile->left);
    tile->height = hr_mini(HR_TILE_HEIGHT, frame->height - tile->top);

    hr_pixels *pixels = &tile->pixels;
    pixels->camera = &frame->list->view.camera;
    pixels->globals = frame->list->view.globals;
    pixels->has_decals = false;
    hr_tile_space_samples(tile, 1, 1);

    if (frame->image.pixels && !is_in_window(tile)) {
        for (int y = tile->top; y < tile->top + tile->height; y++) {
            memset(hr_image_pixel(&frame->image, tile->left, y), 0, (size_t)4 * tile->width);
        }
        return;
    }
    HR_KERNEL(hr_tile_find_visible)(tile);
    prefetch_next_bins(tile);
    if (frame->list->depth_target.levels) {
        for (int i = 0; i < tile->state_count; i++) {
            tile->first_shown[tile->states[i]] = 0;
        }
        HR_KERNEL(hr_tile_store_depth)(tile);
        return;
    }
    HR_KERNEL(hr_tile_draw_layers)(tile);
    HR_KERNEL(hr_tile_shade)(tile);
    HR_KERNEL(hr_tile_resolve)(tile);
}

void HR_KERNEL(hr_tile_job)(void *context, int index, int worker) {
    const hr_frame *frame = context;
    int first = index + hr_mini(index, frame->strip_count) * (frame->strip_length - 1);
    int end = first + (index < frame->strip_count ? frame->strip_length : 1);
    // The upper half is the tile's alone: `first_shown` stays zero from one tile to the next.
    hr_tile *tile = (hr_tile *)((char *)frame->workers[worker].scratch + HR_SCRATCH_BYTES / 2);
    tile->frame = frame;
    tile->worker = &frame->workers[worker];
    for (int i = 0; i < HR_CELL_COLUMNS; i++) {
        tile->pixels.blocks.x[i] = hr_to_float(hr_square_x() + i * HR_CELL);
    }
    for (int i = 0; i < HR_CELL_ROWS * HR_CELL_BLOCKS; i++) {
        tile->pixels.blocks.y[i] = hr_to_float(hr_square_y(i));
    }
    for (int i = first; i < end; i++) {
        draw_tile(tile, i);
    }
}
