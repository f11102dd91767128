// A twin_scene on llvmpipe. Everything is uploaded once, as static indexed triangles with one draw
// call to a batch: no setting gives llvmpipe less to do in a frame.
#pragma once

#include "tools/peers/llvmpipe.h"
#include "tools/peers/raster/twins.h"

typedef struct gl_side {
    const twin_scene *scene;
    GLuint programs[TWIN_MATERIAL_COUNT], sky;
    GLuint arrays[TWIN_MAX_BATCHES], textures[TWIN_MAX_BATCHES], buffers[TWIN_MAX_BATCHES][2];
} gl_side;

// False without memory. Free the side in either case.
bool gl_side_load(gl_side *side, const twin_scene *scene);
void gl_side_free(gl_side *side);

// Draws a frame of a gl_side, and waits for it.
void gl_side_draw(void *context);
