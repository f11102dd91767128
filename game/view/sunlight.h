// What the high qualities add to the light: the sun's shadows, contact darkening and
// anisotropic filtering.
#pragma once

#include "game/view/context.h"

typedef struct hr_shadow_map hr_shadow_map;
typedef struct hr_shadows hr_shadows;

// All zero is ready. A quality's memory is taken when it is first shown.
typedef struct sunlight {
    hr_shadow_map *maps[VIEW_QUALITY_COUNT];
    hr_shadows *shadows; // of the frame that is being recorded, or NULL if it has none
    hr_shadow_map *map;  // likewise
} sunlight;

void sunlight_free(sunlight *sun);

// Sets up the frame's list and uniforms for its quality, before anything is recorded. Returns the
// number of lists that want casters.
int sunlight_begin(sunlight *sun, const view_context *context, scene_uniforms *uniforms);

// The frame as the sun sees it, for recording the casters of one list. The last is the widest.
view_context sunlight_casters(const sunlight *sun, const view_context *context, int index);

// A list for puffs that cast shadows, over the widest casters. NULL without memory.
hr_draw_list *sunlight_smoke(const sunlight *sun, const view_context *context);
