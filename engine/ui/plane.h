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
#include "engine/image/overlay.h"
#include "engine/ui/ui.h"

typedef struct hr_ui_cache hr_ui_cache;

// Read the fields freely; only hr_ui_plane_draw writes them.
typedef struct hr_ui_plane {
    hr_overlay overlay; // for the scaler; the pixels of a cell that is not occupied are stale
    int cells_painted;  // by the latest draw; emptying a cell paints nothing
    hr_ui_cache *cache;
} hr_ui_plane;

// A transparent plane. Both sides are 1 to 32,000.
bool hr_ui_plane_create(hr_ui_plane *plane, int width, int height, hr_isa isa, hr_error *error);

// Spares frames the wait for a new plane's memory. For a `large` UI it takes all of it now: paging
// it in would double the cost of a new screen. Else it keeps to small pages, which are taken only
// where something is drawn.
void hr_ui_plane_prepare(hr_ui_plane *plane, bool large);

// Does nothing to a plane that is all zero.
void hr_ui_plane_free(hr_ui_plane *plane);

// Makes the plane show `ui`, a list for a display of the same size. It runs on the calling thread,
// allocates nothing and does not change the list.
void hr_ui_plane_draw(hr_ui_plane *plane, const hr_ui *ui);
