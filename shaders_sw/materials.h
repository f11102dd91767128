// The table of materials: one row for each NAME.simd.c in this folder. A material that takes
// uniforms or instances describes them in NAME.h.
#pragma once

#include "engine/render/material.h"

HR_DECLARE_MATERIAL(sprite);
HR_DECLARE_MATERIAL(sky);
HR_DECLARE_MATERIAL(terrain);
