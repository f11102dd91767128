// What every part of the view knows about the frame that is being recorded.
#pragma once

#include "game/view/view.h"

typedef struct scene_uniforms scene_uniforms; // shaders_sw/scene.h

enum { VIEW_SIDE_PLANES = 4 };

typedef struct view_context {
    const view_frame *frame; // made harmless; `state` is never NULL
    const world *valley;
    hr_draw_list *list;
    const scene_uniforms *uniforms; // lives as long as the list
    vec3s eye, right, up, forward;  // the last three are unit vectors
    float focal_pixels;             // output pixels that one metre covers at a depth of one metre
    // Scales the distances at which detail is dropped: 1 at medium quality, from 0.3 (low, all
    // shed) to 2.2 (ultra).
    float detail;
    vec3s sides[VIEW_SIDE_PLANES]; // inward unit normals of the frustum's sides, through the eye
} view_context;

// Whether any of the sphere may be in view.
static inline bool view_sees(const view_context *context, vec3s centre, float radius) {
    float x = centre.x - context->eye.x, y = centre.y - context->eye.y;
    float z = centre.z - context->eye.z;
    bool inside = true;
    for (int i = 0; i < VIEW_SIDE_PLANES; i++) {
        vec3s side = context->sides[i];
        inside &= side.x * x + side.y * y + side.z * z > -radius;
    }
    return inside;
}
