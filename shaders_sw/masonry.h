// Buildings and rocks: meshes from game/view/shapes.h, with a pattern laid on from the world's
// coordinates. The uniforms are the patterns' hr_texture, one in each lone channel.
#pragma once

#include "engine/render/vectors.h"

// The values of shape_vertex.surface.
typedef enum masonry_surface {
    MASONRY_STONE,
    MASONRY_SHINGLES,
    MASONRY_PLAIN,
    MASONRY_ROCK,
    MASONRY_LAMP, // glows
} masonry_surface;

typedef struct masonry_instance {
    vec3s place;
    float scale;
    float sine, cosine; // of its yaw
} masonry_instance;
