#include "game/view/land/terrain.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "game/world/baked.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"
#include "shaders_sw/scene.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

static_assert((int)TERRAIN_HEIGHT_CELLS == WORLD_GRID_CELLS,
              "the shaders read the world's heights");

enum { LEAF_DEPTH = 9, MAX_GRID_CELLS = 32 };

// Powers of two, so that neighbouring patches compute their shared vertices to the same bits.
static const int grid_cells[TERRAIN_GRID_COUNT] = {4, 8, 16, MAX_GRID_CELLS};

typedef struct node {
    int depth, column, row;
} node;

static float node_size(node at) {
    return 2 * world_ring_extents[WORLD_RING_COUNT - 1] / (float)(1 << at.depth);
}

static vec2s node_corner(node at) {
    float extent = world_ring_extents[WORLD_RING_COUNT - 1], size = node_size(at);
    return (vec2s){{(float)at.column * size - extent, (float)at.row * size - extent}};
}

static node node_child(node at, int quarter) {
    return (node){at.depth + 1, 2 * at.column + quarter % 2, 2 * at.row + quarter / 2};
}

// The distance out to which patches of this size are drawn. The large ones make the skyline, which
// shows every facet; in a slope that is lit by its map they do not show.
static float reach_of(float size) {
    return size * (size < 512 ? 4.5f : size < 1024 ? 5 : 6);
}

// Depth d starts after the (4^d - 1) / 3 nodes above it.
static int node_index(node at) {
    return ((1 << 2 * at.depth) - 1) / 3 + (at.row << at.depth) + at.column;
}

enum { SPAN_STEPS = 8 }; // to a metre

static terrain_span span_at_corner(const world *valley, node at) {
    vec2s corner = node_corner(at);
    float steps = SPAN_STEPS * world_terrain_height(valley, corner.x, corner.y);
    int16_t height = (int16_t)hr_clampf(steps, INT16_MIN, INT16_MAX);
    return (terrain_span){height, height};
}

static void measure(terrain *ground, const world *valley) {
    for (int depth = LEAF_DEPTH; depth >= 0; depth--) {
        for (int i = 0; i < 1 << 2 * depth; i++) {
            node at = {depth, i & ((1 << depth) - 1), i >> depth};
            terrain_span whole = {INT16_MAX, INT16_MIN};
            for (int quarter = 0; quarter < 4; quarter++) {
                terrain_span part =
                    depth == LEAF_DEPTH
                        ? span_at_corner(
                              valley, (node){depth, at.column + quarter % 2, at.row + quarter / 2})
                        : ground->spans[node_index(node_child(at, quarter))];
                whole.low = (int16_t)hr_mini(whole.low, part.low);
                whole.high = (int16_t)hr_maxi(whole.high, part.high);
            }
            ground->spans[node_index(at)] = whole;
        }
    }
}

// A node's least and greatest height.
static vec2s bounds_of(const terrain *ground, node at) {
    terrain_span span = ground->spans[node_index(at)];
    return (vec2s){{(float)span.low / SPAN_STEPS, (float)span.high / SPAN_STEPS}};
}

// Every cell is cut from north-west to south-east, as sliding vertices leave it.
static uint32_t *add_cell(uint32_t *index, uint32_t first, uint32_t east, uint32_t south) {
    const uint32_t corners[] = {0, south, south + east, 0, south + east, east};
    for (int i = 0; i < HR_COUNT(corners); i++) {
        *index++ = first + corners[i];
    }
    return index;
}

// Two by two cells as a fan about their middle, which leaves out the middle of a side unless that
// side's bit is set in `sides` (west, south, east, north).
static uint32_t *add_fan(uint32_t *index, uint32_t first, uint32_t pitch, int sides) {
    const uint32_t rim[9] = {0, pitch, 2 * pitch, 2 * pitch + 1, 2 * pitch + 2, pitch + 2, 2, 1, 0};
    for (int from = 0; from < 8;) {
        int to = from + (sides >> from / 2 & 1 ? 1 : 2);
        *index++ = first + pitch + 1;
        *index++ = first + rim[from];
        *index++ = first + rim[to];
        from = to;
    }
    return index;
}

// A sparse grid, for level ground, has the same rim as a full one and half the cells within.
static hr_mesh *make_grid(int cells, bool sparse, hr_error *error) {
    vec2s vertices[(MAX_GRID_CELLS + 1) * (MAX_GRID_CELLS + 1)];
    uint32_t indices[6 * MAX_GRID_CELLS * MAX_GRID_CELLS], *index = indices;
    int pitch = cells + 1;
    for (int row = 0; row < pitch; row++) {
        for (int column = 0; column < pitch; column++) {
            vertices[row * pitch + column] = (vec2s){{(float)column, (float)row}};
            int sides = (column == 0) | (row == cells - 2) << 1 | (column == cells - 2) << 2 |
                        (row == 0) << 3;
            int first = row * pitch + column;
            if (row == cells || column == cells) {
                continue;
            }
            if (!sparse) {
                index = add_cell(index, first, 1, pitch);
            } else if (row % 2 == 0 && column % 2 == 0) {
                index = sides ? add_fan(index, first, pitch, sides)
                              : add_cell(index, first, 2, 2 * pitch);
            }
        }
    }
    return hr_mesh_create(&(hr_mesh_options){.vertices = vertices[0].raw,
                                             .attribute_count = 2,
                                             .vertex_count = pitch * pitch,
                                             .indices = indices,
                                             .triangle_count = (int)(index - indices) / 3},
                          error);
}

static hr_texture *load_maps(const char *baked_folder, hr_error *error) {
    enum { SIDE = 2 * TERRAIN_MAP_SIZE };
    hr_image all = {.width = SIDE, .height = SIDE, .pitch = 4 * SIDE};
    all.pixels = baked_load(baked_folder, "ground.bin", (size_t)all.pitch * SIDE, error);
    hr_texture_options options = {.clamp = true, .levels = TERRAIN_MAP_LEVELS};
    hr_texture *maps = all.pixels ? hr_texture_create(&all, &options, error) : NULL;
    hr_free_large(all.pixels);
    return maps;
}

bool terrain_load(terrain *ground, const world *valley, const char *baked_folder,
                  const char *texture_folder, hr_error *error) {
    ground->detail = view_load_texture(texture_folder, "ground.png",
                                       (hr_texture_options){.lone_channels = 15}, error);
    ground->maps = ground->detail ? load_maps(baked_folder, error) : NULL;
    if (!ground->maps) {
        return false;
    }
    terrain_uniforms *uniforms = &ground->uniforms;
    *uniforms = (terrain_uniforms){.heights = (const float *)world_get_data(valley)->heights,
                                   .bare_sunlight = world_get_data(valley)->bare_sunlight[0],
                                   .maps = *ground->maps,
                                   .detail = *ground->detail};
    for (int ring = 0; ring < WORLD_RING_COUNT; ring++) {
        float per_metre = TERRAIN_MAP_SIZE / (2 * world_ring_extents[ring]);
        uniforms->extents[ring] = world_ring_extents[ring];
        uniforms->texels_per_metre[ring] = per_metre * (1 << HR_TEXEL_BITS);
        uniforms->level_bias[ring] = log2f(per_metre) + 0.3f;
    }
    for (int i = 0; i < 2 * TERRAIN_GRID_COUNT; i++) {
        ground->grids[i / 2][i % 2] = make_grid(grid_cells[i / 2], i % 2, error);
        if (!ground->grids[i / 2][i % 2]) {
            return false;
        }
    }
    ground->spans = calloc(node_index((node){LEAF_DEPTH + 1, 0, 0}), sizeof *ground->spans);
    if (!ground->spans) {
        return hr_fail_memory(error);
    }
    measure(ground, valley);
    return true;
}

void terrain_free(terrain *ground) {
    hr_texture_destroy(ground->maps);
    for (int i = 0; i < TERRAIN_GRID_COUNT; i++) {
        hr_mesh_destroy(ground->grids[i][0]);
        hr_mesh_destroy(ground->grids[i][1]);
    }
    hr_texture_destroy(ground->detail);
    free(ground->spans);
}

static int pick_grid(const view_context *context) {
    int grid = 2 + (context->detail > 1.2f);
    return context->mirrored ? grid - 1 : grid;
}

static bool shows(const view_context *context, vec2s corner, float size, vec2s bounds) {
    float slack = hr_clampf(0.5f * bounds.y, 4, 14); // for what lies between the corners
    bool drowned =
        bounds.y + slack < WORLD_WATER_LEVEL && context->frame->camera.eye.y > WORLD_WATER_LEVEL;
    return !drowned &&
           hr_camera_sees_box(&context->list->view.camera,
                              (vec3s){{corner.x, bounds.x - slack, corner.y}},
                              (vec3s){{corner.x + size, bounds.y + slack, corner.y + size}});
}

// Near shores keep their detail, because the waterline shows every facet.
static bool is_level(float size, vec2s bounds) {
    return bounds.y - bounds.x < 0.09f * size && (bounds.x > WORLD_WATER_LEVEL + 3 || size > 100);
}

static bool has_crater(const view_context *context, vec2s corner, float size) {
    const sim_ruins *ruins = &context->frame->state->ruins;
    float x = corner.x + size / 2, z = corner.y + size / 2;
    bool possible =
        context->uniforms->dents && hr_maxf(fabsf(x), fabsf(z)) < WORLD_PLAY_EXTENT + size;
    for (int i = 0; possible && i < ruins->crater_count; i++) {
        const sim_crater *crater = &ruins->craters[i];
        if (hr_maxf(fabsf(crater->place.x - x), fabsf(crater->place.y - z)) <
            size / 2 + SIM_CRATER_SKIRT * crater->radius + SIM_DENT_SPACING) {
            return true;
        }
    }
    return false;
}

// How far the eye is from the nearest point of a square, and from the farthest.
static vec2s distances_to(vec2s offset, float half, float eye_height) {
    vec2s distances;
    for (int i = 0; i < 2; i++) {
        float x = hr_maxf(fabsf(offset.x) + (i ? half : -half), 0),
              z = hr_maxf(fabsf(offset.y) + (i ? half : -half), 0);
        distances.raw[i] = sqrtf(x * x + z * z + eye_height * eye_height);
    }
    return distances;
}

static void record_patch(const terrain *ground, const view_context *context, node at,
                         vec2s distances, float eye_height) {
    vec2s corner = node_corner(at);
    float size = node_size(at);
    // The morph begins beyond the farthest corner of any finer neighbour. It ends a little early,
    // so that rounding leaves no vertex short at the seam.
    float from = reach_of(size / 2) + 1.5f * size, to = 0.99f * reach_of(size);
    // Where every vertex has slid, the next coarser grid has the same triangles.
    bool slid = distances.x > to, slides = !slid && distances.y > from;
    int grid = pick_grid(context) - slid;
    terrain_patch patch = {.x = corner.x,
                           .z = corner.y,
                           .cell = size / (float)grid_cells[grid],
                           .morph_from = slides ? from : 0,
                           .morph_to = slides ? to : 0,
                           .eye_height = eye_height,
                           .floor = context->mirrored ? WORLD_WATER_LEVEL : -INFINITY,
                           .dented = has_crater(context, corner, size)};
    bool sparse =
        !slid && is_level(size, bounds_of(ground, at)) && !(patch.dented && at.depth == LEAF_DEPTH);
    const terrain_patch *kept = hr_draw_list_copy(context->list, &patch, sizeof patch);
    if (kept) {
        hr_draw_list_add(context->list, &(hr_draw){.material = &material_terrain,
                                                   .uniforms = &ground->uniforms,
                                                   .mesh = ground->grids[grid][sparse],
                                                   .instances = kept,
                                                   .instance_count = 1});
    }
}

int terrain_record(const terrain *ground, const view_context *context) {
    vec3s eye = context->frame->camera.eye;
    float eye_height = hr_maxf(eye.y - world_terrain_height(context->valley, eye.x, eye.z), 0);
    int count = 0;
    node stack[3 * LEAF_DEPTH + 4] = {{0}};
    for (int top = 1; top > 0;) {
        node at = stack[--top];
        vec2s corner = node_corner(at);
        float size = node_size(at), half = size / 2;
        if (!shows(context, corner, size, bounds_of(ground, at))) {
            continue;
        }
        vec2s offset = {{eye.x - corner.x - half, eye.z - corner.y - half}};
        vec2s distances = distances_to(offset, half, eye_height);
        if (at.depth == LEAF_DEPTH || distances.x >= reach_of(half)) {
            record_patch(ground, context, at, distances, eye_height);
            count++;
            continue;
        }
        int nearest = (offset.x > 0) + 2 * (offset.y > 0);
        for (int i = 3; i >= 0; i--) { // the nearest quarter comes off the stack first
            stack[top++] = node_child(at, nearest ^ i);
        }
    }
    return count;
}
