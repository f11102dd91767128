// What the renderer's stages share while they draw one list.
#pragma once

#include "engine/render/renderer.h"

#include <stdatomic.h>

enum {
    HR_SUBPIXEL_BITS = 8,
    HR_GUARD_BAND = 16384,  // pixels from the target's centre; edge functions then fit 32 bits
    HR_NEARNESS_SHIFT = 14, // a depth is at most 1, so its bits are below 2^30
    HR_BAND_ROWS = 32,      // of a job that finishes a picture
    HR_BLOOM_CELL = 16,     // pixels on a side
};

// What the pixels of several draws have in common. State 0 is the background.
typedef struct hr_state {
    const hr_material *material;
    const hr_shader *shader; // NULL for a black background
    const void *uniforms;
    const hr_texture *mask;
    float softness, sample_spacing, distrust;
    vec2s aspect; // the mask's sides over the longer one: the weights of u and v in the lod
    int is_card, coarse, thin;
    int quads;    // of interpolated slots; 0 if the shader has no varyings
    int lod_slot; // 0 if it is not textured
} hr_state;

// A vertex on the screen. Records are made of quads: four 32-bit words. Those of a mesh's part lie
// in rows: first these, and then a row for each of the state's quads, with 1 / w and each varying
// over w.
typedef struct hr_vertex_record {
    int32_t x, y; // snapped, from the top left
    float depth;
    uint16_t flags;
    uint16_t pitch; // bytes from one row to the next
} hr_vertex_record;

// A card on the screen. s and t run from -1 to 1, rightwards and downwards across it.
typedef struct hr_card_record {
    float x, y, depth, distance; // of its centre
    float s_dx, s_dy, t_dx, t_dy;
    float u, v, u_ds, v_dt;
    float lod;
    float limit;                       // a cutout's cutoff, or else the softness
    uint16_t left, top, right, bottom; // the first and last pixels of its box
    float share, share_dt;             // a cutout's picture lies where |s| <= share + share_dt * t
    float padding[2];
    float flat[]; // varyings from 2 on, and `lod` again, in as many quads as its state has
} hr_card_record;

// A triangle or a card in a bin.
typedef struct hr_entry {
    const char *record;   // the card's, or the first corner's
    int16_t to_corner[2]; // bytes from there to the others', clockwise on the screen
    uint16_t state;
    uint16_t nearness; // its greatest depth: that float's bits >> HR_NEARNESS_SHIFT, rounded up
} hr_entry;

enum { HR_CACHE_LINE = 64, HR_ENTRIES_IN_LINE = HR_CACHE_LINE / sizeof(hr_entry) };

// A place in the sorted draws. A unit is one part of one instance of a mesh, or one card.
typedef struct hr_cursor {
    int draw;
    int64_t unit;
} hr_cursor;

typedef struct hr_sorted_draw {
    const hr_draw *draw;
    const hr_mesh *mesh; // the draw's, or its sorted twin
    int state;
    int64_t unit_count;
} hr_sorted_draw;

// A geometry job: its share of one pass, and the bins that it fills. Tile t has the entries from
// starts[t] to before starts[t + 1].
typedef struct hr_slice {
    hr_cursor first, end;
    const uint32_t *starts; // NULL if nothing is in view
    const hr_entry *entries;
} hr_slice;

// Entries on their way to the bins, each to those of a box of tiles.
typedef struct hr_items {
    hr_entry *entries;
    int32_t *first_tiles;
    int32_t *reaches; // further rows << 16 | further columns
    size_t count, capacity;
} hr_items;

// Memory for records and bins that has been touched beforehand. The workers take it in pieces, so
// it lasts however unevenly they share a frame's jobs.
typedef struct hr_stock {
    char *bytes;
    size_t size;
    atomic_size_t taken; // may pass the size
} hr_stock;

typedef struct hr_worker {
    _Alignas(64) char *piece; // for records and bins: from the stock, and after that from `arena`
    size_t piece_left;
    hr_stock *stock;
    hr_arena arena;
    hr_arena passing; // for what one job needs
    hr_items items;
    void *scratch; // the lower half is for whichever kernel is running, the upper for tiles
    bool out_of_memory;
    hr_render_stats counts;
} hr_worker;

typedef struct hr_frame {
    const hr_draw_list *list;
    hr_isa isa;
    int width, height;
    int columns, rows; // of tiles
    int bands;
    float scale_x, scale_y;        // target pixels to an output pixel
    int strip_count, strip_length; // the first tile jobs take so many tiles each, and the rest one

    // Tiles go to one of these. With `post`, the planes are the renderer's own.
    hr_planes planes;
    hr_image image;
    hr_guide guide; // the view's, or for contact darkening the renderer's own
    bool post;
    hr_planes post_target;
    vec4s *bloom; // the mean excess of light in each cell, row by row
    int bloom_columns, bloom_rows;

    hr_state states[HR_RENDER_MAX_STATES + 1];
    hr_sorted_draw *draws;
    hr_slice *slices;
    int first_slice[HR_PASS_COUNT]; // of each pass; the background's is the number of slices

    hr_stock stock;
    hr_worker *workers;
    int worker_count;
} hr_frame;

enum { HR_SCRATCH_BYTES = 4 << 20 };

// The jobs of each stage. Their context is the hr_frame.
HR_DECLARE_KERNELS(hr_job_function, hr_geometry_job); // one for each slice
HR_DECLARE_KERNELS(hr_job_function, hr_tile_job);     // as hr_plan_tile_jobs counts them
HR_DECLARE_KERNELS(hr_job_function, hr_contact_job);  // one for each band
HR_DECLARE_KERNELS(hr_job_function, hr_post_job);     // likewise
