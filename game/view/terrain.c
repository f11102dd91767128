#include "game/view/terrain.h"

#include "engine/base/scalar.h"
#include "game/world/world.h"
#include "shaders_sw/materials.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF_DEPTH = 9, MAX_PATCHES = 2048, MAX_GRID_CELLS = 32 };

// Powers of two, so that neighbouring patches compute their shared vertices to the same bits.
static const int grid_cells[TERRAIN_GRID_COUNT] = {8, 16, MAX_GRID_CELLS};

typedef struct node {
    int depth, column, row;
} node;

static float node_size(node at) {
    return 2 * world_rings[WORLD_RING_COUNT - 1].extent / (float)(1 << at.depth);
}

static vec2s node_corner(node at) {
    float extent = world_rings[WORLD_RING_COUNT - 1].extent, size = node_size(at);
    return (vec2s){{(float)at.column * size - extent, (float)at.row * size - extent}};
}

static node node_child(node at, int quarter) {
    return (node){at.depth + 1, 2 * at.column + quarter % 2, 2 * at.row + quarter / 2};
}

// Depth d starts after the (4^d - 1) / 3 nodes above it.
static int node_index(node at) {
    return ((1 << 2 * at.depth) - 1) / 3 + (at.row << at.depth) + at.column;
}

static vec2s measure_leaf(const world *valley, node at) {
    const float slack = 12; // for what lies between the samples
    vec2s corner = node_corner(at);
    float height = world_terrain_height(valley, corner.x, corner.y);
    return (vec2s){{height - slack, height + slack}};
}

// A leaf's bounds come from its corners, so each node's take in those east and south of it too.
static void measure(terrain *ground, const world *valley) {
    for (int depth = LEAF_DEPTH; depth >= 0; depth--) {
        for (int i = 0; i < 1 << 2 * depth; i++) {
            node at = {depth, i & ((1 << depth) - 1), i >> depth};
            vec2s bounds = {{INFINITY, -INFINITY}};
            for (int quarter = 0; quarter < 4; quarter++) {
                vec2s part = depth == LEAF_DEPTH
                                 ? measure_leaf(valley, (node){depth, at.column + quarter % 2,
                                                               at.row + quarter / 2})
                                 : ground->bounds[node_index(node_child(at, quarter))];
                bounds = (vec2s){{hr_minf(bounds.x, part.x), hr_maxf(bounds.y, part.y)}};
            }
            ground->bounds[node_index(at)] = bounds;
        }
    }
}

static hr_mesh *make_grid(int cells, hr_error *error) {
    vec2s vertices[(MAX_GRID_CELLS + 1) * (MAX_GRID_CELLS + 1)];
    uint32_t indices[6 * MAX_GRID_CELLS * MAX_GRID_CELLS], *index = indices;
    uint32_t pitch = cells + 1;
    for (uint32_t row = 0, i = 0; row < pitch; row++) {
        for (uint32_t column = 0; column < pitch; column++, i++) {
            vertices[i] = (vec2s){{(float)column, (float)row}};
            const uint32_t quad[6] = {i, i + pitch, i + pitch + 1, i, i + pitch + 1, i + 1};
            for (int corner = 0; corner < 6 && column + 1 < pitch && row + 1 < pitch; corner++) {
                *index++ = quad[corner];
            }
        }
    }
    return hr_mesh_create(&(hr_mesh_options){.vertices = vertices[0].raw,
                                             .attribute_count = 2,
                                             .vertex_count = (int)(pitch * pitch),
                                             .indices = indices,
                                             .triangle_count = 2 * cells * cells},
                          error);
}

static hr_texture *load_maps(const char *baked_folder, hr_error *error) {
    enum { SIDE = TERRAIN_MAP_SIZE };
    hr_image all;
    bool loaded = hr_image_create(&all, 2 * SIDE, 2 * SIDE, error);
    for (int ring = 0; loaded && ring < WORLD_RING_COUNT; ring++) {
        hr_image map = {.width = SIDE, .height = SIDE, .pitch = 4 * SIDE};
        map.pixels =
            baked_load(baked_folder, world_rings[ring].map_file, (size_t)map.pitch * SIDE, error);
        loaded = map.pixels != NULL;
        if (loaded) {
            hr_image quarter =
                hr_image_view(&all, (hr_rect){ring % 2 * SIDE, ring / 2 * SIDE, SIDE, SIDE});
            hr_image_copy(&quarter, &map);
        }
        free(map.pixels);
    }
    hr_texture_options options = {.clamp = true, .levels = TERRAIN_MAP_LEVELS};
    hr_texture *maps = loaded ? hr_texture_create(&all, &options, error) : NULL;
    hr_image_free(&all);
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
                                   .maps = *ground->maps,
                                   .detail = *ground->detail};
    for (int ring = 0; ring < WORLD_RING_COUNT; ring++) {
        float per_metre = TERRAIN_MAP_SIZE / (2 * world_rings[ring].extent);
        uniforms->extents[ring] = world_rings[ring].extent;
        uniforms->texels_per_metre[ring] = per_metre * 32768;
        uniforms->level_bias[ring] = log2f(per_metre);
    }
    for (int i = 0; i < TERRAIN_GRID_COUNT; i++) {
        ground->grids[i] = make_grid(grid_cells[i], error);
        if (!ground->grids[i]) {
            return false;
        }
    }
    ground->bounds = calloc(node_index((node){LEAF_DEPTH + 1, 0, 0}), sizeof(vec2s));
    if (!ground->bounds) {
        return hr_fail_memory(error);
    }
    measure(ground, valley);
    return true;
}

void terrain_free(terrain *ground) {
    hr_texture_destroy(ground->maps);
    for (int i = 0; i < TERRAIN_GRID_COUNT; i++) {
        hr_mesh_destroy(ground->grids[i]);
    }
    hr_texture_destroy(ground->detail);
    free(ground->bounds);
}

static int pick_grid(const view_context *context) {
    int grid = 1 + (context->detail > 1.2f);
    return context->mirrored ? grid - 1 : grid;
}

int terrain_record(const terrain *ground, const view_context *context) {
    terrain_patch *patches = hr_draw_list_allocate(context->list, MAX_PATCHES * sizeof *patches);
    vec3s eye = context->frame->camera.eye;
    float eye_height = hr_maxf(eye.y - world_terrain_height(context->valley, eye.x, eye.z), 0);
    int grid = pick_grid(context), count = 0;
    node stack[3 * LEAF_DEPTH + 4] = {{0}};
    for (int top = 1; patches && top > 0 && count < MAX_PATCHES;) {
        node at = stack[--top];
        vec2s corner = node_corner(at), bounds = ground->bounds[node_index(at)];
        float size = node_size(at), half = size / 2;
        if (!hr_camera_sees_box(&context->list->view.camera,
                                (vec3s){{corner.x, bounds.x, corner.y}},
                                (vec3s){{corner.x + size, bounds.y, corner.y + size}})) {
            continue;
        }
        float east = eye.x - corner.x - half, south = eye.z - corner.y - half;
        float x = hr_maxf(fabsf(east) - half, 0), z = hr_maxf(fabsf(south) - half, 0);
        if (at.depth < LEAF_DEPTH &&
            sqrtf(x * x + z * z + eye_height * eye_height) < TERRAIN_REACH * half) {
            int nearest = (east > 0) + 2 * (south > 0);
            for (int i = 3; i >= 0; i--) { // the nearest quarter comes off the stack first
                stack[top++] = node_child(at, nearest ^ i);
            }
            continue;
        }
        patches[count++] =
            (terrain_patch){.x = corner.x,
                            .z = corner.y,
                            .size = size,
                            .cell = size / (float)grid_cells[grid],
                            .eye_height = eye_height,
                            .floor = context->mirrored ? WORLD_WATER_LEVEL : -INFINITY};
    }
    if (count) {
        hr_draw_list_add(context->list, &(hr_draw){.material = &material_terrain,
                                                   .uniforms = &ground->uniforms,
                                                   .mesh = ground->grids[grid],
                                                   .instances = patches,
                                                   .instance_size = sizeof *patches,
                                                   .instance_count = count});
    }
    return count;
}
