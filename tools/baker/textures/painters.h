// The landscape's textures. docs/assets.md says what each channel means.
#pragma once

#include "engine/image/image.h"

#include <cglm/types-struct.h>

// The value of a tiling texture at (u, v), each from 0 to 1.
typedef vec4s painter(float u, float v, uint32_t seed);

painter paint_ground, paint_clouds, paint_ripples, paint_masonry;
