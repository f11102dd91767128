// Blended cards that face the camera: a premultiplied texture times a tint. The draw's uniforms are
// the hr_texture.
#pragma once

#include "engine/render/vectors.h"

typedef struct sprite_instance {
    vec3s centre;
    float softness;
    vec2s right, up; // from the centre to those sides, along the camera's right and up
    vec2s uv_low, uv_high;
    vec4s tint; // premultiplied
} sprite_instance;
