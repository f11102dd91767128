#include "game/view/land/tree_model.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/view/shapes.h"
#include "game/world/baked.h"
#include "shaders_sw/scene.h"

#include <assert.h>
#include <string.h>

#define CELL_RIM 0.012f    // of a cell is left out, where the filter would reach the next
#define SPRAY_OPACITY 0.5f // the share of a spray's area that stops light, from any side
#define UP AT(0, 1, 0)

// Lengths are shares of the tree's height.
typedef struct species {
    float half_width;   // of its card
    float foot, radius; // of the crown
    float trunk;        // its radius at the ground
    int whorls;         // of boughs; or 0, and clumps
    float droop;
    int clumps;
    float clump, flatness; // their radius, and their height over their width
    tree_cell spray, bark;
    vec3s leaves[TREE_VARIANTS], wood; // albedo
} species;

static const species kinds[TREE_KINDS] = {
    [WORLD_SPRUCE] = {0.25f,
                      0.1f,
                      0.235f,
                      0.016f,
                      .whorls = 18,
                      .droop = 0.5f,
                      .spray = TREE_NEEDLES,
                      TREE_ROUGH_BARK,
                      {{{0.05f, 0.11f, 0.04f}}, {{0.065f, 0.12f, 0.03f}}},
                      {{0.15f, 0.095f, 0.065f}}},
    [WORLD_FIR] = {0.22f,
                   0.08f,
                   0.205f,
                   0.016f,
                   .whorls = 20,
                   .droop = 0.3f,
                   .spray = TREE_NEEDLES,
                   TREE_ROUGH_BARK,
                   {{{0.04f, 0.105f, 0.06f}}, {{0.055f, 0.13f, 0.05f}}},
                   {{0.15f, 0.11f, 0.08f}}},
    [WORLD_PINE] = {0.28f,
                    0.42f,
                    0.2f,
                    0.016f,
                    .clumps = 30,
                    .clump = 0.066f,
                    .flatness = 0.55f,
                    TREE_PINE_TUFTS,
                    TREE_ROUGH_BARK,
                    {{{0.07f, 0.135f, 0.04f}}, {{0.09f, 0.14f, 0.035f}}},
                    {{0.3f, 0.145f, 0.075f}}},
    [WORLD_LARCH] = {0.25f,
                     0.14f,
                     0.23f,
                     0.015f,
                     .whorls = 17,
                     .droop = 0.38f,
                     .spray = TREE_SPARSE_NEEDLES,
                     TREE_ROUGH_BARK,
                     {{{0.42f, 0.27f, 0.035f}}, {{0.26f, 0.26f, 0.04f}}},
                     {{0.16f, 0.1f, 0.07f}}},
    [WORLD_BIRCH] = {0.3f,
                     0.24f,
                     0.2f,
                     0.014f,
                     .clumps = 44,
                     .clump = 0.066f,
                     .flatness = 1.15f,
                     TREE_SMALL_LEAVES,
                     TREE_BIRCH_BARK,
                     {{{0.47f, 0.36f, 0.04f}}, {{0.22f, 0.3f, 0.045f}}},
                     {{0.6f, 0.58f, 0.53f}}},
    [WORLD_MAPLE] = {0.46f,
                     0.2f,
                     0.35f,
                     0.03f,
                     .clumps = 54,
                     .clump = 0.095f,
                     .flatness = 0.8f,
                     TREE_BROAD_LEAVES,
                     TREE_ROUGH_BARK,
                     {{{0.46f, 0.13f, 0.025f}}, {{0.48f, 0.24f, 0.03f}}},
                     {{0.15f, 0.11f, 0.08f}}},
    [WORLD_SNAG] = {0.2f, 0.3f, 0.16f, 0.02f, .whorls = 9, .droop = 0.3f, .spray = TREE_CELLS,
                    TREE_ROUGH_BARK, .wood = {{0.26f, 0.22f, 0.19f}}},
    [WORLD_BUSH] = {0.85f,
                    -0.15f,
                    0.52f,
                    0.02f,
                    .clumps = 20,
                    .clump = 0.27f,
                    .flatness = 0.9f,
                    TREE_HEDGE_LEAVES,
                    TREE_ROUGH_BARK,
                    {{{0.06f, 0.125f, 0.035f}}, {{0.115f, 0.14f, 0.03f}}},
                    {{0.1f, 0.07f, 0.05f}}},
};

typedef struct growth {
    tree_model *model;
    const species *kind;
    vec3s leaves, lean; // the trunk's, at its middle
    hr_random random;
} growth;

static float between(growth *tree, float low, float high) {
    return hr_random_range(&tree->random, low, high);
}

static vec3s heading(float angle) {
    return AT(cosf(angle), 0, sinf(angle));
}

static float *voxel_at(const tree_model *model, vec3s at) {
    float x = 0.5f + at.x / (2 * model->half_width), z = 0.5f + at.z / (2 * model->half_width);
    bool inside = hr_minf(hr_minf(x, z), at.y) >= 0 && hr_maxf(hr_maxf(x, z), at.y) < 0.9999f;
    return inside ? (float *)&model->density[(int)(x * TREE_VOXELS)][(int)(at.y * TREE_VOXELS)]
                                            [(int)(z * TREE_VOXELS)]
                  : NULL;
}

// Its `uv` is within the cell.
static void add_vertex(growth *tree, tree_vertex vertex, tree_cell cell, vec3s normal) {
    tree_model *model = tree->model;
    assert(model->vertex_count < TREE_MAX_VERTICES);
    int column = (int)cell % TREE_CELLS_ACROSS, row = (int)cell / TREE_CELLS_ACROSS;
    vertex.uv.x =
        ((float)column + hr_mixf(CELL_RIM, 1 - CELL_RIM, vertex.uv.x)) / TREE_CELLS_ACROSS;
    vertex.uv.y = ((float)row + hr_mixf(CELL_RIM, 1 - CELL_RIM, vertex.uv.y)) / TREE_CELLS_DOWN;
    model->normals[model->vertex_count] = normal;
    model->vertices[model->vertex_count++] = vertex;
}

// The corners count back from the last vertex, which is 0.
static void add_triangle(tree_model *model, int a, int b, int c) {
    assert(model->triangle_count < TREE_MAX_TRIANGLES);
    const int last = model->vertex_count - 1;
    memcpy(model->triangles[model->triangle_count++], (uint32_t[]){last - a, last - b, last - c},
           sizeof model->triangles[0]);
}

// A tube about a bowed line. Its bark is mirrored from ring to ring.
static void add_limb(growth *tree, vec3s from, vec3s to, vec3s bow, vec2s radii, int rings,
                     int sides) {
    vec3s along = glms_vec3_normalize(glms_vec3_sub(to, from));
    vec3s across = glms_vec3_normalize(glms_vec3_cross(along, AT(0.1f, 0.05f, 1)));
    for (int ring = 0; ring < rings; ring++) {
        float t = (float)ring / (float)(rings - 1);
        vec3s axis = glms_vec3_muladds(bow, 4 * t * (1 - t), glms_vec3_lerp(from, to, t));
        float radius =
            hr_mixf(radii.y, radii.x, powf(1 - t, 1.3f)) * (axis.y <= 0 ? 1.6f : 1); // roots flare
        for (int side = 0; side <= sides; side++) {
            float around = (float)side / (float)sides;
            vec3s normal = glms_vec3_rotate(across, 2 * HR_PI * around, along);
            add_vertex(tree,
                       (tree_vertex){glms_vec3_muladds(normal, radius, axis),
                                     axis,
                                     {{around, (float)(ring % 2)}},
                                     tree->kind->wood,
                                     .lateness = 0},
                       tree->kind->bark, normal);
            if (ring > 0 && side > 0) {
                add_triangle(tree->model, 0, 1, sides + 1);
                add_triangle(tree->model, 1, sides + 2, sides + 1);
            }
        }
    }
}

// Four triangles about a raised middle, like a kite: `rim` is its root, a wing, its tip and the
// other wing.
static void add_spray(growth *tree, const vec3s rim[4], vec3s middle, vec3s albedo) {
    static const vec2s corners[4] = {{{0, 1}}, {{0, 0}}, {{1, 0}}, {{1, 1}}};
    vec3s area = glms_vec3_cross(glms_vec3_sub(rim[2], rim[0]), glms_vec3_sub(rim[3], rim[1]));
    vec3s heart =
        glms_vec3_center(glms_vec3_center(rim[0], rim[2]), glms_vec3_center(rim[1], rim[3]));
    vec3s normal = glms_vec3_scale_as(
        area, glms_vec3_dot(area, glms_vec3_sub(middle, heart)) > 0 ? 0.25f : -0.25f);
    float lateness = between(tree, 0, 1),
          voxel = 4 * tree->model->half_width * tree->model->half_width / powf(TREE_VOXELS, 3);
    for (int i = 0; i < 4; i++) {
        vec3s outwards = glms_vec3_scale_as(glms_vec3_sub(rim[i], heart), 0.3f);
        add_vertex(tree, (tree_vertex){rim[i], rim[0], corners[i], albedo, .lateness = lateness},
                   tree->kind->spray, glms_vec3_add(normal, outwards));
        float *density = voxel_at(tree->model, glms_vec3_lerp(middle, rim[i], 0.45f));
        if (density) {
            *density += SPRAY_OPACITY * glms_vec3_norm(area) / (8 * voxel);
        }
    }
    add_vertex(tree, (tree_vertex){middle, rim[0], {{0.5f, 0.5f}}, albedo, .lateness = lateness},
               tree->kind->spray, normal);
    for (int i = 0; i < 4; i++) {
        add_triangle(tree->model, 0, 1 + i, 1 + (i + 1) % 4);
    }
}

static vec3s on_trunk(const growth *tree, float height) {
    float t = height / (tree->kind->whorls ? 1 : 0.82f);
    return glms_vec3_muladds(tree->lean, 4 * t * (1 - t), AT(0, height, 0));
}

// It sags, and its twigs hang from it on both sides. Near the top it rises.
static void add_bough(growth *tree, float height, float angle, float length) {
    vec3s out = heading(angle), aside = heading(angle + HR_PI / 2), root = on_trunk(tree, height);
    float fall = length * (tree->kind->droop - 0.55f * powf(height, 8) - 3 * powf(height, 40) +
                           0.25f * height + between(tree, -0.1f, 0.1f));
    vec3s tip = glms_vec3_add(root, AT(out.x * length, -fall, out.z * length));
    if (tree->kind->spray == TREE_CELLS) {
        add_limb(tree, root, tip, AT(0, -0.1f * length, 0), (vec2s){{0.005f, 0.001f}}, 3, 3);
        return;
    }
    float wing = 0.009f + 0.31f * length;
    vec3s middle = glms_vec3_lerp(root, tip, 0.55f), rim[4] = {root, middle, tip, middle};
    for (int i = 1; i < 4; i += 2) {
        rim[i] = glms_vec3_muladds(aside, (float)(i - 2) * wing, middle);
        rim[i].y -= wing * between(tree, 0.6f, 1.15f);
    }
    add_spray(tree, rim, middle, glms_vec3_scale(tree->leaves, between(tree, 0.8f, 1.2f)));
}

static void add_whorls(growth *tree) {
    const float golden_angle = 2.4f;
    const species *kind = tree->kind;
    float angle = between(tree, 0, 6);
    for (int whorl = 0; whorl < kind->whorls; whorl++) {
        float up = powf((float)whorl / (float)(kind->whorls - 1), 0.8f);
        float length = kind->radius * (1.15f - 1.05f * up) * between(tree, 0.76f, 0.89f);
        for (int i = 0; i < (kind->spray == TREE_CELLS ? 2 : 9 - (int)(3 * up)); i++) {
            angle += golden_angle + between(tree, -0.15f, 0.15f);
            float reach = length * between(tree, 0.75f, 1.05f); // arguments have no order
            add_bough(tree, hr_mixf(kind->foot + 0.13f, 0.965f, up) + between(tree, -0.014f, 0.01f),
                      angle, reach);
        }
    }
}

// Sprays wrapped about a ball: one on top, and the others round its sides.
static void add_clump(growth *tree, vec3s centre, float radius) {
    enum { SPRAYS = 4 };
    vec3s albedo =
        glms_vec3_mul(tree->leaves, AT(between(tree, 0.8f, 1.15f), between(tree, 0.8f, 1.25f), 1));
    vec3s radii = AT(radius, radius * tree->kind->flatness, radius);
    float angle = between(tree, 0, 6);
    for (int i = 0; i < SPRAYS; i++) {
        vec3s normal = heading(angle + 2 * HR_PI * (float)i / (SPRAYS - 1)), rim[4];
        normal =
            glms_vec3_normalize(glms_vec3_muladds(UP, i ? between(tree, -0.3f, 0.5f) : 3, normal));
        vec3s along = glms_vec3_normalize(glms_vec3_cross(normal, UP));
        along = glms_vec3_rotate(along, between(tree, 0, 6), normal);
        for (int corner = 0; corner < 4; corner++) {
            rim[corner] = glms_vec3_muladd(glms_vec3_scale(along, 1.45f), radii, centre);
            along = glms_vec3_cross(normal, along);
        }
        add_spray(tree, rim, glms_vec3_muladd(glms_vec3_scale(normal, 0.85f), radii, centre),
                  albedo);
    }
}

// They lie on a spiral over the crown, which spreads them evenly.
static void add_clumps(growth *tree) {
    const species *kind = tree->kind;
    float half = (0.98f - kind->clump * kind->flatness - kind->foot) / 2;
    for (int i = 0; i < kind->clumps; i++) {
        float up = 1 - 1.85f * ((float)i + 0.3f) / (float)kind->clumps;
        float out =
            sqrtf(1 - up * up) * (1 - 0.2f * up) * (i % 4 == 3 ? 0.45f : between(tree, 0.72f, 1));
        vec3s centre = glms_vec3_scale(heading(2.4f * (float)i + between(tree, -0.4f, 0.4f)),
                                       kind->radius * out);
        centre.y = kind->foot + half * (1 + up * between(tree, 0.88f, 1));
        if (kind->foot > 0 && (i % 2 || up < 0)) {
            add_limb(tree, on_trunk(tree, hr_mixf(0.9f * kind->foot, centre.y, 0.5f)), centre,
                     AT(0.15f * centre.x, -0.012f, 0.15f * centre.z),
                     (vec2s){{0.27f * kind->trunk, 0.1f * kind->trunk}}, 3, 3);
        }
        add_clump(tree, centre, kind->clump * between(tree, 0.75f, 1.15f));
    }
}

// The share of light from `way` that reaches a point.
static float openness(const tree_model *model, vec3s at, vec3s way) {
    float step = hr_minf(2.5f * model->half_width, 1) / TREE_VOXELS, depth = 0;
    way = glms_vec3_scale_as(way, step);
    at = glms_vec3_add(at, way);
    for (const float *voxel; (voxel = voxel_at(model, at)); at = glms_vec3_add(at, way)) {
        depth += *voxel * step;
    }
    return expf(-depth);
}

float tree_model_sunlight(const tree_model *model, int vertex, vec3s way) {
    vec3s normal = model->normals[vertex];
    float facing =
        1 - 0.7f * glms_vec3_norm2(normal) + glms_vec3_dot(normal, glms_vec3_normalize(way));
    return 0.06f +
           hr_clampf(facing, 0, 1.3f) * openness(model, model->vertices[vertex].position, way);
}

void tree_model_grow(tree_model *model, int picture) {
    const species *kind = &kinds[picture % TREE_KINDS];
    growth tree = {model, kind, kind->leaves[picture / TREE_KINDS],
                   .random = {hr_hash64((uint64_t)picture)}};
    model->vertex_count = model->triangle_count = 0;
    model->half_width = kind->half_width;
    memset(model->density, 0, sizeof model->density);
    tree.lean = glms_vec3_scale(heading(between(&tree, 0, 6)), kind->whorls ? 0.004f : 0.016f);
    if (kind->foot > 0) {
        add_limb(&tree, AT(0, -0.01f, 0), AT(0, kind->whorls ? 0.98f : 0.82f, 0), tree.lean,
                 (vec2s){{kind->trunk, 0.0015f}}, 14, 7);
    }
    (kind->whorls ? add_whorls : add_clumps)(&tree);
    for (int i = 0; i < model->vertex_count; i++) {
        tree_vertex *vertex = &model->vertices[i];
        vec3s outwards = AT(vertex->position.x + 0.02f * model->normals[i].x, 0.01f,
                            vertex->position.z + 0.02f * model->normals[i].z);
        vertex->sky = 0.32f + 0.42f * openness(model, vertex->position, UP) +
                      0.26f * openness(model, vertex->position, outwards);
        vertex->sun = tree_model_sunlight(model, i, SCENE_SUN_DIRECTION);
    }
}

tree_frame tree_model_frame(int picture, tree_layer layer) {
    const species *kind = &kinds[picture % TREE_KINDS];
    bool upper = layer == TREE_UPPER;
    float up = kind->whorls ? (upper ? 0.5f : 0.2f) : (upper ? 0.7f : 0.38f);
    return (tree_frame){kind->half_width * (upper && kind->whorls ? 0.62f : 1),
                        layer == TREE_SIDE ? 0.5f : hr_mixf(kind->foot, 1, up), 1, 1};
}
