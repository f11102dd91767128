// The interface for shaders. A material is one file named *.simd.c, which is built for every
// instruction set. Each shader is given a batch of groups, HR_LANES lanes to a group, and loops:
//
//     static void vertex(const hr_vertices *vertices) {
//         for (int i = 0; i < vertices->count; i++) {
//             hr_v3 position = hr_attribute3(vertices, i, 0);
//             hr_set_position(vertices, i, hr_project(vertices->camera, position));
//             hr_set_varying3(vertices, i, 0, hr_attribute3(vertices, i, 3));
//         }
//     }
//
//     static void pixel(hr_pixels *pixels) {
//         for (int i = 0; i < pixels->count; i++) {
//             hr_output_colour(pixels, i, hr_varying3(pixels, i, 0));
//         }
//     }
//
//     HR_MATERIAL(painted, .vertex = vertex, .pixel = pixel, .varying_count = 3);
//
// A long pixel shader runs faster as several short loops, such as one for each texture and one for
// the light, with arrays of HR_BATCH between them. Every lane holds a real vertex or pixel, if only
// a repeated one. Lanes of a group need not be neighbours, and shaders run on any worker at once.
#pragma once

#include "engine/render/camera.h"
#include "engine/render/material.h"
#include "engine/render/mesh.h"
#include "engine/render/sampler.h"

enum {
    // The most groups that a card or pixel shader is given at once. More overflow the first cache.
    HR_BATCH = HR_LANES == 4 ? 32 : 16,
    HR_VERTEX_BATCH = HR_PART_VERTICES / HR_LANES, // and a vertex shader
};

// World space to clip space.
HR_INLINE hr_v4 hr_project(const hr_camera *camera, hr_v3 position) {
    return hr_transform(&camera->view_projection, position);
}

// Vertex shaders: one call for each instance (and part) of a mesh.

typedef struct hr_shaded_vertices {
    hr_v4 position; // in clip space
    hr_f varying[HR_MAX_VARYINGS];
} hr_shaded_vertices;

struct hr_vertices {
    const hr_camera *camera;
    const void *globals, *uniforms, *instance;
    bool depth_only; // no varyings will be read but a cutout's first two
    int count;
    int attribute_pitch; // in groups
    const hr_f *attributes;
    hr_shaded_vertices *out;
};

// Attributes and varyings are numbered by their first float.
HR_INLINE hr_f hr_attribute(const hr_vertices *vertices, int i, int attribute) {
    return vertices->attributes[attribute * vertices->attribute_pitch + i];
}

HR_INLINE hr_v2 hr_attribute2(const hr_vertices *vertices, int i, int first) {
    return (hr_v2){hr_attribute(vertices, i, first), hr_attribute(vertices, i, first + 1)};
}

HR_INLINE hr_v3 hr_attribute3(const hr_vertices *vertices, int i, int first) {
    return (hr_v3){hr_attribute(vertices, i, first), hr_attribute(vertices, i, first + 1),
                   hr_attribute(vertices, i, first + 2)};
}

HR_INLINE void hr_set_position(const hr_vertices *vertices, int i, hr_v4 clip) {
    hr_v4 *position = &vertices->out[i].position;
    position->x = clip.x;
    position->y = clip.y;
    position->z = clip.z;
    position->w = clip.w;
}

// Writes three floats one by one; compilers copy a whole hr_v3 through the stack.
HR_INLINE void hr_store3(hr_f *to, hr_v3 value) {
    to[0] = value.x;
    to[1] = value.y;
    to[2] = value.z;
}

HR_INLINE void hr_set_varying(const hr_vertices *vertices, int i, int varying, hr_f value) {
    vertices->out[i].varying[varying] = value;
}

HR_INLINE void hr_set_varying2(const hr_vertices *vertices, int i, int first, hr_v2 value) {
    hr_set_varying(vertices, i, first, value.x);
    hr_set_varying(vertices, i, first + 1, value.y);
}

HR_INLINE void hr_set_varying3(const hr_vertices *vertices, int i, int first, hr_v3 value) {
    hr_store3(&vertices->out[i].varying[first], value);
}

// Card shaders: each lane is one instance. They must fill every field that applies.

typedef struct hr_shaded_cards {
    hr_v4 centre;    // in clip space; a card whose centre is before the near plane is left out
    hr_v2 right, up; // from there to the middles of those sides, in clip space; zero hides a card
    hr_v2 uv_low, uv_high; // at the top left and bottom right, 0 to 1: varyings 0 and 1
    hr_f cutoff;           // cutouts: the least alpha that shows; 0.5, or more to dissolve
    hr_f softness;         // decals and blending: as in hr_draw
    hr_f varying[HR_MAX_VARYINGS + 4]; // from 2 on; each is the same all over a card

    // Optional, for a cutout that tapers: its picture fills at most these shares of the card's
    // width at the top and at the bottom, about the middle. The rest may be skipped. Both start
    // as 1.
    hr_f top_share, bottom_share;
} hr_shaded_cards;

struct hr_cards {
    const hr_camera *camera;
    const void *globals, *uniforms;
    int count;
    const void *instances;
    int instance_count, instance_size;
    hr_shaded_cards *out;
};

// Four floats of each instance, from `byte_offset` (an offsetof) on.
HR_INLINE hr_v4 hr_card_floats(const hr_cards *cards, int i, size_t byte_offset) {
    hr_i index =
        hr_min_int(hr_lane_index() + i * HR_LANES, hr_splat_int(cards->instance_count - 1));
    return hr_gather4((const char *)cards->instances + byte_offset, index * cards->instance_size);
}

// A card's side from lengths in the world along the camera's right and up.
HR_INLINE hr_v2 hr_card_side(const hr_camera *camera, hr_f right, hr_f up) {
    return (hr_v2){right * (1 / camera->tangent_x), up * (1 / camera->tangent_y)};
}

// A card's side from a vector in the world, such as half a trunk or half a streak.
HR_INLINE hr_v2 hr_card_side_along(const hr_camera *camera, hr_v4 centre, hr_v3 vector) {
    hr_v4 step = hr_transform_direction(&camera->view_projection, vector);
    hr_f recession = step.w / centre.w;
    return (hr_v2){step.x - centre.x * recession, step.y - centre.y * recession};
}

// Pixel shaders.

enum {
    HR_MAX_SLOTS = HR_MAX_VARYINGS + 2,
    HR_TILE_BLOCKS = HR_TILE_WIDTH * HR_TILE_HEIGHT / HR_LANES,
    // With five cells more, because rows a multiple of 4 KiB apart would seem to overlap.
    HR_MOST_BLOCKS = 2 * HR_TILE_BLOCKS + 5 * 16 / HR_LANES,
};

// The renderer's own: a tile's pixels, a vector to a block. The first HR_TILE_BLOCKS lie in their
// places, and share an x for each column and a y for each row. The others are loose: any pixels.
typedef struct hr_blocks {
    hr_f depth[HR_MOST_BLOCKS], colour[3][HR_MOST_BLOCKS];
    hr_f x[HR_MOST_BLOCKS], y[HR_MOST_BLOCKS];
    hr_i decal[HR_MOST_BLOCKS];
} hr_blocks;

#define HR_BYTES_INTO(row, bytes) (*(__typeof__(&*(row)))((char *)(row) + (uint32_t)(bytes)))

// All pixels of a batch lie in one tile.
struct hr_pixels {
    const hr_camera *camera;
    const void *globals, *uniforms;
    int count;
    bool has_decals; // if not, hr_decal gives zeros

    // The renderer's own: shaders use the functions below.
    struct {
        const hr_material *material;
        const float *flat;
        vec2s screen_origin, screen_step;
        vec3s ray_origin, ray_per_x, ray_per_y;
        int lod_slot; // 0 if there is none
        // Where each group is in the rows of `blocks`, in bytes.
        _Alignas(hr_i) int32_t block[HR_BATCH], column[HR_BATCH], row[HR_BATCH];
        hr_packed layer[HR_BATCH];
        hr_f slot[HR_BATCH][HR_MAX_SLOTS + 1]; // from 1 on: the varyings, and then the lod
    } internal;
    hr_blocks blocks;
};

HR_INLINE hr_f hr_varying(const hr_pixels *pixels, int i, int varying) {
    return pixels->internal.slot[i][1 + varying];
}

// Blended and decal cards come one to a batch. hr_varying has only their texture coordinates, and
// this the varyings from 2 on, bit for bit.
HR_INLINE hr_f hr_flat_varying(const hr_pixels *pixels, int varying) {
    return (hr_f)hr_splat_int((int32_t)((const hr_lane *)pixels->internal.flat)[varying]);
}

HR_INLINE hr_v2 hr_varying2(const hr_pixels *pixels, int i, int first) {
    return (hr_v2){hr_varying(pixels, i, first), hr_varying(pixels, i, first + 1)};
}

HR_INLINE hr_v3 hr_varying3(const hr_pixels *pixels, int i, int first) {
    return (hr_v3){hr_varying(pixels, i, first), hr_varying(pixels, i, first + 1),
                   hr_varying(pixels, i, first + 2)};
}

// The level of detail of varyings 0 and 1, for a texture shaped like the mask, or else square.
HR_INLINE hr_f hr_lod(const hr_pixels *pixels, int i) {
    if (!pixels->internal.lod_slot) {
        hr_abort_untextured(pixels->internal.material);
    }
    return pixels->internal.slot[i][pixels->internal.lod_slot];
}

// Where varyings 0 and 1 lie in the nearest level. Textures of one size can share the result.
HR_INLINE void hr_locate_batch(const hr_pixels *pixels, const hr_texture *in,
                               hr_spot spots[HR_BATCH]) {
    const hr_texture texture = *in;
    for (int i = 0, count = pixels->count; i < count; i++) {
        hr_locate(&spots[i], &texture, hr_varying2(pixels, i, 0),
                  hr_nearest_level(&texture, hr_lod(pixels, i)));
    }
}

// Asks memory for all of a batch's texels at once. A fetch alone waits for a few at a time.
HR_INLINE void hr_prefetch_batch(const hr_pixels *pixels, const hr_texture *from,
                                 const hr_spot spots[HR_BATCH]) {
    const hr_texture texture = *from;
    enum { CACHED_TEXELS = 256 * 256 }; // so few stay in the cache
    int count = texture.width * texture.height > CACHED_TEXELS ? pixels->count : 0;
    for (int i = 0; i < count; i++) {
        hr_prefetch(&texture, &spots[i]);
    }
}

HR_INLINE void hr_fetch_batch(const hr_pixels *pixels, const hr_texture *from,
                              const hr_spot spots[HR_BATCH], hr_packed texels[HR_BATCH]) {
    const hr_texture texture = *from;
    const int count = pixels->count;
    for (int i = 0; texture.paired && i < count; i++) {
        texels[i] = hr_fetch_as(true, &texture, &spots[i]);
    }
    for (int i = 0; !texture.paired && i < count; i++) {
        texels[i] = hr_fetch_as(false, &texture, &spots[i]);
    }
}

// Samples a texture at varyings 0 and 1 for the whole batch, bilinearly in the nearest level.
HR_INLINE void hr_sample_batch(const hr_pixels *pixels, const hr_texture *from,
                               hr_packed texels[HR_BATCH]) {
    hr_spot spots[HR_BATCH];
    hr_locate_batch(pixels, from, spots);
    hr_prefetch_batch(pixels, from, spots);
    hr_fetch_batch(pixels, from, spots, texels);
}

// The same at one level of detail.
HR_INLINE void hr_sample_batch_at(const hr_pixels *pixels, const hr_texture *from, hr_f lod,
                                  hr_packed texels[HR_BATCH]) {
    const hr_texture texture = *from;
    const hr_i level = hr_nearest_level(&texture, lod);
    hr_spot spots[HR_BATCH];
    for (int i = 0, count = pixels->count; i < count; i++) {
        hr_locate(&spots[i], &texture, hr_varying2(pixels, i, 0), level);
    }
    hr_fetch_batch(pixels, from, spots, texels);
}

// The same for a blended or decal card, all of which has one level.
HR_INLINE void hr_sample_card_batch(const hr_pixels *pixels, const hr_texture *from,
                                    hr_packed texels[HR_BATCH]) {
    hr_sample_batch_at(pixels, from, hr_lod(pixels, 0), texels);
}

// Where a batch lies in two levels, and how far it is from the first to the second.
typedef struct hr_spot_pairs {
    hr_spot spots[2][HR_BATCH];
    hr_i level[HR_BATCH]; // in 32768ths
    bool both;            // where the texture is magnified, the second is not needed
} hr_spot_pairs;

// As hr_locate_batch and hr_prefetch_batch, for a mix of two levels.
HR_INLINE void hr_locate_batch_trilinear(const hr_pixels *pixels, const hr_texture *in,
                                         hr_spot_pairs *pairs) {
    const hr_texture texture = *in;
    const hr_i width = hr_splat_int(texture.width), height = hr_splat_int(texture.height);
    hr_i x[HR_BATCH], y[HR_BATCH], fractions = hr_splat_int(0);
    const int count = pixels->count;
    for (int i = 0; i < count; i++) {
        x[i] = hr_texel_position(&texture, hr_varying(pixels, i, 0), texture.width);
        y[i] = hr_texel_position(&texture, hr_varying(pixels, i, 1), texture.height);
        pairs->level[i] = hr_truncate(hr_mip_level(&texture, hr_lod(pixels, i), 0) * 32768.0f);
        fractions |= pairs->level[i];
    }
    pairs->both = !hr_is_zero(fractions & INT16_MAX);
    for (int second = 0; second <= pairs->both; second++) {
        for (int i = 0; i < count; i++) {
            hr_locate_position(&pairs->spots[second][i], width, height, x[i], y[i],
                               (pairs->level[i] + second * INT16_MAX) >> 15);
        }
        hr_prefetch_batch(pixels, in, pairs->spots[second]);
    }
}

HR_INLINE void hr_fetch_batch_trilinear(const hr_pixels *pixels, const hr_texture *from,
                                        const hr_spot_pairs *pairs, hr_packed texels[HR_BATCH]) {
    const hr_texture texture = *from;
    const int count = pairs->both ? pixels->count : 0;
    hr_fetch_batch(pixels, from, pairs->spots[0], texels);
    HR_UNROLL
    for (int paired = 0; paired < 2; paired++) {
        for (int i = 0; texture.paired == paired && i < count; i++) {
            texels[i] = hr_mix_packed(texels[i], hr_fetch_as(paired, &texture, &pairs->spots[1][i]),
                                      hr_both_low(pairs->level[i] & INT16_MAX));
        }
    }
}

// As hr_sample_batch, in two levels, mixed.
HR_INLINE void hr_sample_batch_trilinear(const hr_pixels *pixels, const hr_texture *from,
                                         hr_packed texels[HR_BATCH]) {
    hr_spot_pairs pairs;
    hr_locate_batch_trilinear(pixels, from, &pairs);
    hr_fetch_batch_trilinear(pixels, from, &pairs, texels);
}

// Where the pixel is in its tile: from (0, 0) to HR_TILE_WIDTH and HR_TILE_HEIGHT. What changes
// slowly can be found at a few such places, and interpolated.
HR_INLINE hr_v2 hr_place_in_tile(const hr_pixels *pixels, int i) {
    const hr_blocks *blocks = &pixels->blocks;
    return (hr_v2){HR_BYTES_INTO(blocks->x, pixels->internal.column[i]),
                   HR_BYTES_INTO(blocks->y, pixels->internal.row[i])};
}

// Where the pixel is on the screen, from -1 to 1 with y up.
HR_INLINE hr_v2 hr_screen(const hr_pixels *pixels, int i) {
    hr_v2 place = hr_place_in_tile(pixels, i);
    vec2s origin = pixels->internal.screen_origin, step = pixels->internal.screen_step;
    return (hr_v2){place.x * step.x + origin.x, place.y * step.y + origin.y};
}

// The direction from the eye through a place in the tile, with a length of 1 along the camera's
// `forward`.
HR_INLINE hr_v3 hr_view_ray_at(const hr_pixels *pixels, hr_v2 place) {
    hr_v3 along_row = hr_add_scaled3(hr_splat3(pixels->internal.ray_origin),
                                     hr_splat3(pixels->internal.ray_per_x), place.x);
    return hr_add_scaled3(along_row, hr_splat3(pixels->internal.ray_per_y), place.y);
}

// The same through the pixel.
HR_INLINE hr_v3 hr_view_ray(const hr_pixels *pixels, int i) {
    return hr_view_ray_at(pixels, hr_place_in_tile(pixels, i));
}

// How far along `forward` the opaque surface at the pixel is: infinity on the background. Decal
// shaders so learn what they fall on. It is not there for blended cards.
HR_INLINE hr_f hr_distance(const hr_pixels *pixels, int i) {
    return pixels->camera->near / HR_BYTES_INTO(pixels->blocks.depth, pixels->internal.block[i]);
}

// Where that surface is in the world. With this, terrain and water need no varyings.
HR_INLINE hr_v3 hr_world_position(const hr_pixels *pixels, int i) {
    return hr_add_scaled3(hr_splat3(pixels->camera->eye), hr_view_ray(pixels, i),
                          hr_distance(pixels, i));
}

// The decal layer, for opaque and cutout shaders.
HR_INLINE hr_v4 hr_decal(const hr_pixels *pixels, int i) {
    hr_i bytes = pixels->has_decals ? HR_BYTES_INTO(pixels->blocks.decal, pixels->internal.block[i])
                                    : hr_splat_int(0);
    const float unit = 1.0f / 255;
    return (hr_v4){hr_to_float(bytes & 255) * unit, hr_to_float(bytes >> 8 & 255) * unit,
                   hr_to_float(bytes >> 16 & 255) * unit, hr_to_float(bytes >> 24 & 255) * unit};
}

// The result of an opaque, cutout or background shader.
HR_INLINE void hr_output_colour(hr_pixels *pixels, int i, hr_v3 colour) {
    hr_f *red = &HR_BYTES_INTO(pixels->blocks.colour[0], pixels->internal.block[i]);
    red[0] = colour.x;
    red[HR_MOST_BLOCKS] = colour.y;
    red[2 * HR_MOST_BLOCKS] = colour.z;
}

// The result of a blended shader, in the units of hr_pack.
HR_INLINE void hr_output_packed(hr_pixels *pixels, int i, hr_packed colour) {
    pixels->internal.layer[i].red_green = colour.red_green;
    pixels->internal.layer[i].blue_alpha = colour.blue_alpha;
}

// The result of a blended shader: premultiplied colour from 0 to 8, and alpha.
HR_INLINE void hr_output_blended(hr_pixels *pixels, int i, hr_v4 colour) {
    hr_output_packed(pixels, i, hr_pack(colour));
}

// The result of a decal shader: four values from 0 to 255, as each lane's bytes from the lowest up.
HR_INLINE void hr_output_decal_bytes(hr_pixels *pixels, int i, hr_i marks) {
    pixels->internal.layer[i].red_green = marks;
}

// The same from 0 to 1.
HR_INLINE void hr_output_decal(hr_pixels *pixels, int i, hr_v4 marks) {
    hr_output_decal_bytes(
        pixels, i,
        hr_pack_bytes(marks.x * 255.0f, marks.y * 255.0f, marks.z * 255.0f, marks.w * 255.0f));
}

// Defines material_NAME from the fields of an hr_shader.
#define HR_MATERIAL(name, ...)                                                                     \
    HR_DECLARE_KERNELS(const hr_shader, name##_shader);                                            \
    HR_MATERIAL_ONCE(name)                                                                         \
    const hr_shader HR_KERNEL(name##_shader) = {__VA_ARGS__}

#ifdef HR_ISA_IS_FIRST
#define HR_MATERIAL_ONCE(name)                                                                     \
    static const hr_shader *pick_##name(hr_isa isa) {                                              \
        return HR_PICK_KERNEL(name##_shader, isa);                                                 \
    }                                                                                              \
    const hr_material material_##name = {#name, pick_##name};
#else
#define HR_MATERIAL_ONCE(name)
#endif
