// What the vertex shaders of mark.h share.
#pragma once

#include "engine/render/shader.h"
#include "shaders_sw/mark.h"

HR_INLINE void mark_place(const hr_vertices *vertices, int i) {
    const mark_instance *mark = vertices->instance;
    hr_v3 position = hr_add_scaled3(hr_splat3(mark->centre), hr_splat3(mark->across),
                                    hr_attribute(vertices, i, MARK_X));
    position = hr_add_scaled3(position, hr_splat3(mark->along), hr_attribute(vertices, i, MARK_Z));
    hr_set_position(vertices, i, hr_project(vertices->camera, position));
}
