// Draws explosions, shells, powder carts, scorch marks, the mortar's aim and the beacon's fire.
// All of it is a pure function of the simulation's state and the frame's time.
#pragma once

#include "game/view/context.h"

typedef struct effects effects;

// Loads the sprites from `texture_folder`.
effects *effects_create(const char *texture_folder, hr_error *error);
void effects_destroy(effects *sprites);

// Returns how many particles are in view.
int effects_record(effects *sprites, const view_context *context);
