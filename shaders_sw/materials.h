// The table of materials: one row for each, mostly of NAME.simd.c. A material that takes
// uniforms or instances describes them in NAME.h.
#pragma once

#include "engine/render/material.h"

HR_DECLARE_MATERIAL(figure);
HR_DECLARE_MATERIAL(figure_shaded);
HR_DECLARE_MATERIAL(figure_near);
HR_DECLARE_MATERIAL(figure_paint);
HR_DECLARE_MATERIAL(figure_shadow);
HR_DECLARE_MATERIAL(impostor);
HR_DECLARE_MATERIAL(crowd_shadow);
HR_DECLARE_MATERIAL(puff);
HR_DECLARE_MATERIAL(puff_shadow);
HR_DECLARE_MATERIAL(shafts);
HR_DECLARE_MATERIAL(beams);
HR_DECLARE_MATERIAL(cumulus);
HR_DECLARE_MATERIAL(halo);
HR_DECLARE_MATERIAL(scorch);
HR_DECLARE_MATERIAL(sprite);
HR_DECLARE_MATERIAL(structure);
HR_DECLARE_MATERIAL(sky);
HR_DECLARE_MATERIAL(sun);
HR_DECLARE_MATERIAL(grass);
HR_DECLARE_MATERIAL(tree);
HR_DECLARE_MATERIAL(foliage);
HR_DECLARE_MATERIAL(water);
HR_DECLARE_MATERIAL(terrain);
