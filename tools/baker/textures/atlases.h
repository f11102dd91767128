// Pictures of plants, side by side. Each function creates its images, which the caller frees.
#pragma once

#include "engine/image/image.h"

bool paint_trees(hr_image *colours, hr_image *light, uint32_t seed, hr_error *error);
bool paint_grass(hr_image *blades, uint32_t seed, hr_error *error);
