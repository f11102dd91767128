// The fort's stairs and wall walks, for the player on foot. Soldiers keep to the ground.
#pragma once

#include <cglm/types-struct.h>
#include <stdbool.h>

// Whether `place` is on or just beside one. There the simulation's square metres are too coarse.
bool ramparts_are_near(vec2s place);

// The top of whatever is built at such a place, or -INFINITY for nothing.
float ramparts_height(vec2s place);

// Moves `place` to the middle of a wall walk, if it is on or beside one.
bool ramparts_mount(vec2s *place);
