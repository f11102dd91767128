// Cards that stand in for distant figures, from an atlas of square cells.
//
//     material_impostor         a cutout, whose mask is the atlas
//     material_impostor_shadow  a decal: the outline that the sun sees, laid on the ground
#pragma once

#include "engine/render/texture.h"
#include "shaders_sw/fire_light.h"

enum { IMPOSTOR_CELLS = 32 }; // along each side of the atlas

#define IMPOSTOR_HALF_SIZE 1.4f // of a cell, in the model's metres
#define IMPOSTOR_MIDDLE 1.1f    // the height of the point in the middle of a cell

// The part of a cell that casts a shadow, in the model's metres.
#define IMPOSTOR_SHADOW_HALF_WIDTH 0.5f
#define IMPOSTOR_SHADOW_HEIGHT 2.05f

#define IMPOSTOR_SHADOW_DEPTH 0.85f // the share of the sun that a figure's shadow takes

typedef struct impostor_uniforms {
    const hr_texture *atlas;
    const fire_lights *fires;
} impostor_uniforms;

typedef struct impostor_instance {
    vec3s centre;
    float cell; // row * IMPOSTOR_CELLS + column
    vec2s up;   // a unit vector on the screen, times the figure's scale
    float brightness, flash;
} impostor_instance;

typedef struct impostor_shadow_instance {
    vec3s foot; // where the shadows of the soles and of the top fall
    float cell;
    vec3s tip;
    float scale; // of its width
} impostor_shadow_instance;
