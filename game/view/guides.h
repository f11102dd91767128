// What a player is shown in the valley besides what is there: rings, routes, flags and plans.
#pragma once

#include "game/sim/state.h"

enum { VIEW_MAX_MARKS = 1600 };

// Each reaches from a mark's `from` to its `to`.
typedef enum view_shape {
    VIEW_BAR,
    VIEW_ARROW,
    VIEW_BEAD,
    VIEW_FLAG, // stands at `from`, `width` times life size, in the livery of its tint's side
    VIEW_SHAPE_COUNT
} view_shape;

typedef enum view_tint {
    VIEW_TINT_AIM,
    VIEW_TINT_WARNING,
    VIEW_TINT_DEFENDERS,
    VIEW_TINT_ATTACKERS,
    VIEW_TINT_ROUTE,
    VIEW_TINT_HINT,
    VIEW_TINT_COUNT
} view_tint;

typedef struct view_mark {
    vec3s from, to;
    float width;
    view_shape shape;
    view_tint tint;
} view_mark;

typedef struct view_guides {
    sim_structure plan; // shown pale, if its `health` is not 0
    float enlargement;  // of soldiers and carts, to make them out from afar; 0 is life size
    int mark_count;
    view_mark marks[VIEW_MAX_MARKS];
} view_guides;
