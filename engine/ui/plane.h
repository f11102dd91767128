// The UI plane: a full-size picture that starts as transparent black and accumulates alpha, so that
// laying it over the scene equals drawing its elements straight onto the scene:
//
//     colour = source_colour * source_alpha + colour * (1 - source_alpha)
//     alpha  = alpha + (1 - alpha) * source_alpha
//     final  = colour + scene * (1 - alpha)
//
// The plane is a grid of cells. Each remembers a digest of the elements that it shows, and is
// redrawn only when that changes. A swap chain keeps one plane for each of its buffers.
#pragma once

#include "engine/base/isa.h"
#include "engine/ui/ui.h"

enum { HR_UI_CELL_WIDTH = 32, HR_UI_CELL_HEIGHT = 16 };

typedef struct hr_ui_cache hr_ui_cache;

// Read the fields freely; only hr_ui_plane_draw writes them.
typedef struct hr_ui_plane {
    // Planes of bytes: red, green and blue (sRGB, multiplied by alpha, never above it), and alpha.
    // They cover whole cells, and each row starts on a 64-byte boundary.
    uint8_t *channel[4];
    int width, height;
    int pitch; // bytes from one row to the next

    // One byte for each cell, row by row. Where it is 0, all the cell's pixels are 0 too.
    uint8_t *occupied;
    int columns, rows;

    int cells_redrawn; // by the latest draw
    hr_ui_cache *cache;
} hr_ui_plane;

// A transparent plane. Both sides are 1 to 32,000.
bool hr_ui_plane_create(hr_ui_plane *plane, int width, int height, hr_isa isa, hr_error *error);

// Does nothing to a plane that is all zero.
void hr_ui_plane_free(hr_ui_plane *plane);

// Makes the plane show `ui`, a list for a display of the same size. It runs on the calling thread,
// allocates nothing and does not change the list.
void hr_ui_plane_draw(hr_ui_plane *plane, const hr_ui *ui);

static inline const uint8_t *hr_ui_plane_row(const hr_ui_plane *plane, int channel, int y) {
    return plane->channel[channel] + (int64_t)y * plane->pitch;
}

// The `occupied` bytes of the cells that pixel row `y` runs through.
static inline const uint8_t *hr_ui_plane_occupancy(const hr_ui_plane *plane, int y) {
    return plane->occupied + (int64_t)(y / HR_UI_CELL_HEIGHT) * plane->columns;
}
