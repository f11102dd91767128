// The description of one frame: a view, and draws. It does not depend on the size at which it is
// rendered. One thread records a list while the renderer works on another.
//
//     hr_draw_list_begin(list, &(hr_view){.camera = camera, .tone = HR_TONE_FILMIC});
//     hr_draw_list_add(list, &(hr_draw){.material = &material_rock, .mesh = rock,
//                                       .instances = places, .instance_size = sizeof *places,
//                                       .instance_count = count});
//     hr_render(renderer, list, &planes, &stats, &error);
//
// A list keeps pointers, not copies. What they point to must stay unchanged until the list has been
// rendered: take memory for this frame's uniforms and instances from hr_draw_list_allocate.
#pragma once

#include "engine/base/arena.h"
#include "engine/base/jobs.h"
#include "engine/render/camera.h"
#include "engine/render/material.h"
#include "engine/render/mesh.h"
#include "engine/render/texture.h"

HR_BEGIN_C

// A tile goes through these in order, whatever the order of the draws.
typedef enum hr_pass {
    HR_PASS_OPAQUE, // meshes, in any order
    HR_PASS_CUTOUT, // opaque where the alpha of `mask` is at least a half; likewise

    // Marks on surfaces, such as shadows and firelight. They go to a layer of four values from 0 to
    // 1 a pixel, which opaque and cutout shaders may read with hr_decal. Where decals overlap, each
    // keeps the largest value, or the sum if the view's `decal_sums` says so.
    HR_PASS_DECAL,

    // Premultiplied colour, from back to front. An alpha of 0 makes it additive.
    HR_PASS_BLEND,

    // Shades the pixels that nothing opaque covers. It has no geometry. Without one they are black.
    HR_PASS_BACKGROUND,
    HR_PASS_COUNT
} hr_pass;

typedef struct hr_draw {
    const hr_material *material;
    hr_pass pass;
    const void *uniforms; // draws that share these and the material are shaded together

    // Drawn once for each instance. If NULL, each instance is a card: a textured parallelogram at
    // one depth, several times cheaper than two triangles. Cards are never in the opaque pass.
    const hr_mesh *mesh;
    const void *instances;
    size_t instance_size; // for cards, a multiple of 16
    int instance_count;   // for a mesh without `instances`, 0 means once

    bool two_sided;         // back faces are drawn too
    const hr_texture *mask; // cutouts only; made with HR_ALPHA_CUTOUT

    // A distance along the view, for meshes; cards state their own. Blended pixels fade out as they
    // come this near to what is behind them. Decals show through surfaces this far before them.
    float softness;

    // Blended cards only: if above 0, a card is shaded at every 2nd, 4th or 8th pixel, the coarsest
    // that keeps samples this close in texture coordinates (1.0f / 128 is one for each texel of a
    // 128-texel texture), and enlarged. The depth test stays exact. Its rim must be transparent.
    float sample_spacing;

    // The background only: it is smooth, so it is shaded at about every 4th pixel of every 2nd row.
    bool coarse;

    // For an hr_guide, 0 to 1: how much these opaque pixels change from frame to frame in ways that
    // their motion does not tell, as water does.
    float distrust;

    bool thin; // it hides little of the sky, as grass does, so it adds little contact darkening
} hr_draw;

// How shaded colour, times the exposure, becomes stored values.
typedef enum hr_tone {
    HR_TONE_NONE,   // as it is, clamped to 1
    HR_TONE_SQRT,   // its square root, for textures that a shader will square again
    HR_TONE_FILMIC, // from linear light to sRGB with a soft shoulder, dithered; 0.18 shows as 0.5
} hr_tone;

// What a temporal filter needs of each pixel besides its colour: a word with the bits of its depth,
// whose lowest byte says how far to distrust earlier frames there. That is the draw's `distrust`,
// or the opacity or the glow of what is blended over it, whichever is most. The bit above says
// that the draw is `thin`.
typedef struct hr_guide {
    uint32_t *words; // NULL for none
    int pitch;       // in words, at least the target's width rounded up to 4
} hr_guide;

enum { HR_GUIDE_DISTRUST = 0xff, HR_GUIDE_THIN = 0x100 };

static inline uint32_t *hr_guide_row(const hr_guide *guide, int y) {
    return guide->words + (int64_t)y * guide->pitch;
}

// Something that moves by itself: the surfaces within a sphere.
typedef struct hr_mover {
    vec3s centre;
    float radius;
    vec3s velocity; // per second
    float distrust; // 0 to 1: how much it has turned or changed its shape since the last frame
} hr_mover;

typedef struct hr_view {
    hr_camera camera;
    const void *globals; // for every shader
    hr_tone tone;
    float exposure; // 0 means 1

    // These four apply when rendering to planes.
    float bloom; // the share of light above 1 that spreads as a glow; about 0.3, or 0 for none
    bool smooth_edges; // blurs contrasting edges along their length

    // Hollows up to about this radius in the world are darkened: by a half in a room's corner if
    // the darkness is about 1.5, or not at all if it is 0. The radius grows with distance, and the
    // effect fades to a half at 1,300 radii, where haze would show it up.
    float contact_radius, contact_darkness;

    // For engine/temporal, which supplies the guide itself.
    hr_guide guide;
    double seconds; // the time that the frame shows
    const hr_mover *movers;
    int mover_count;

    bool decal_sums[4]; // which of the decal layer's values add up
} hr_view;

// A square of distances from an orthographic camera. A level is 0 for nothing, or for what lies
// `span` or more behind the camera's `parallel_at`, and rises evenly to the last at `span` before
// it.
typedef struct hr_depth_target {
    uint16_t *levels; // row by row, from the top
    int size;         // a multiple of HR_TILE_WIDTH
    float span;       // at most `parallel_at`
} hr_depth_target;

enum { HR_DEPTH_LEVELS = 1 << 15, HR_MAX_PREPARATIONS = 16 };

// All zero is an empty list. Read the fields freely; change them through the functions.
typedef struct hr_draw_list {
    hr_view view;
    hr_draw *draws;
    int draw_count, draw_capacity;
    hr_stage preparations[HR_MAX_PREPARATIONS];
    int preparation_count;
    struct hr_draw_list *offscreen; // the first list to render before this one
    struct hr_draw_list *next;      // in an offscreen list: the one after it
    hr_texture *target;             // in an offscreen list, this
    hr_depth_target depth_target;   // or this
    struct hr_draw_list *owner;     // in an offscreen list: the one whose arena it uses
    hr_arena arena;
    bool out_of_memory;
} hr_draw_list;

// Empties the list and keeps its memory.
void hr_draw_list_begin(hr_draw_list *list, const hr_view *view);
void hr_draw_list_free(hr_draw_list *list);

// Uninitialised memory, aligned to 64 bytes, that lasts until the list begins again. On NULL, just
// leave the draw out: hr_render will report the lack of memory.
void *hr_draw_list_allocate(hr_draw_list *list, size_t size);

// The same, filled from `data`.
void *hr_draw_list_copy(hr_draw_list *list, const void *data, size_t size);

// A draw with no instances or triangles is left out.
void hr_draw_list_add(hr_draw_list *list, const hr_draw *draw);

// Has the workers run jobs 0 to count - 1 before anything is drawn, to fill tables or instances in
// the list's memory. The jobs of all such calls run at once, and again if the list is drawn again.
void hr_draw_list_prepare(hr_draw_list *list, hr_job_function *run, void *context, int count);

// A list for a reflection, a table or the like, which is rendered into `target` (from
// hr_texture_create_target) just before `list`, and after those asked for earlier. Only one
// renderer at a time may use that target. NULL without memory.
hr_draw_list *hr_draw_list_offscreen(hr_draw_list *list, hr_texture *target, const hr_view *view);

// The same for depth alone. Only opaque and cutout draws count, and no pixel shader runs.
hr_draw_list *hr_draw_list_depth(hr_draw_list *list, const hr_depth_target *target,
                                 const hr_view *view);

HR_END_C
