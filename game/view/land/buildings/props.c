// The small things that stand about. Their sizes are those of world_prop_footprint.
#include "game/view/land/buildings/designs.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"

enum { BARK = 0x5e4a38, CUT_WOOD = 0xc8a070, MOSS = 0x66762e };

static void design_fence(kit *with) {
    kit_paint(with, KIT_OLD_WOOD, SURFACE_PLANKS);
    for (int i = 0; i < 2; i++) {
        float x = 2 * (float)i - 1;
        shape_rod(&with->mesh, AT(x, -0.5f, 0), AT(x + 0.05f, 1.2f + 0.06f * x, 0.03f * x), 0.1f,
                  0.08f, with->fine ? 5 : 3);
    }
    for (int i = 0; i < 3; i++) {
        float y = 0.32f + 0.34f * (float)i, tilt = i % 2 ? 0.04f : -0.03f;
        kit_beam(with, AT(-2.05f, y - tilt, 0.1f), AT(2.05f, y + tilt, 0.1f), 0.05f);
    }
}

// Dry stone, under a row of cope stones.
static void design_field_wall(kit *with) {
    const int copes = with->fine ? 9 : 3;
    hr_random random = {5};
    kit_paint(with, 0x989084, SURFACE_RUBBLE);
    kit_turn(with, HR_PI / 2);
    shape_prism(&with->mesh,
                (vec2s[]){{{-0.5f, -0.6f}}, {{0.5f, -0.6f}}, {{0.27f, 0.9f}}, {{-0.27f, 0.9f}}}, 4,
                2.02f);
    for (int i = 0; i < copes; i++) {
        shape_pen before = with->mesh.pen;
        kit_place(with, AT(0, 0.92f, 4 * ((float)i + 0.5f) / (float)copes - 2),
                  hr_random_range(&random, -0.022f, 0.022f) * (float)copes);
        shape_turn(&with->mesh, AT(1, 0, 0),
                   hr_random_range(&random, -0.028f, 0.028f) * (float)copes);
        kit_paint(with,
                  kit_shade(i % 4 == 1 ? 0x8a9060 : 0xa8a094, hr_random_range(&random, 0.8f, 1.1f)),
                  SURFACE_ROCK);
        shape_box(&with->mesh, GLMS_VEC3_ZERO,
                  AT(0.33f, hr_random_range(&random, 0.1f, 0.17f), 1.9f / (float)copes),
                  with->fine ? 0.07f : 0);
        with->mesh.pen = before;
    }
}

static void design_haystack(kit *with) {
    kit_paint(with, KIT_STRAW, SURFACE_THATCH);
    KIT_COLUMN(with, 11, {{1.35f, -0.4f}}, {{1.55f, 0.9f}}, {{1.4f, 1.7f}}, {{1.52f, 1.65f}},
               {{0.85f, 2.7f}}, {{0, 3.4f}});
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_beam(with, AT(0, 3, 0), AT(0.06f, 4.1f, 0), 0.04f);
}

static void design_wagon(kit *with) {
    kit_paint(with, KIT_WOOD, SURFACE_PLANKS);
    kit_box(with, AT(0, 0.95f, 0), AT(1.5f, 0.25f, 0.72f));
    for (int side = -1; side <= 1; side += 2) {
        float z = (float)side;
        kit_paint(with, KIT_OLD_WOOD, SURFACE_PLAIN);
        kit_beam(with, AT(1.3f, 0.75f, 0.4f * z), AT(3, 0.05f, 0.35f * z), 0.04f);
        kit_beam(with, AT(-1.6f, 1.45f, 0.86f * z), AT(1.6f, 1.45f, 0.86f * z), 0.04f);
        kit_wheel(with, AT(-0.9f, 0.6f, 0.88f * z), 0.62f);
        kit_wheel(with, AT(0.95f, 0.48f, 0.88f * z), 0.5f);
    }
    kit_paint(with, KIT_STRAW, SURFACE_THATCH);
    shape_ball(&with->mesh, AT(0, 1.3f, 0), AT(1.55f, 0.7f, 0.85f), with->fine ? 8 : 6);
}

static void design_barrels(kit *with) {
    kit_barrel(with, AT(-0.5f, 0, -0.25f));
    kit_barrel(with, AT(0.42f, 0, -0.32f));
    kit_barrel(with, AT(0.02f, -0.1f, 0.45f));
}

static void add_crate(kit *with, vec3s centre, float half, float yaw) {
    shape_pen before = with->mesh.pen;
    kit_place(with, centre, yaw);
    kit_paint(with, 0xb08c5c, SURFACE_PLANKS);
    kit_block(with, half, half, -half, half);
    kit_paint(with, KIT_WOOD, SURFACE_PLAIN);
    for (int side = 0; with->fine && side < 4; side++) {
        kit_box(with, AT(half - 0.03f, 0, half - 0.03f), AT(0.06f, half + 0.02f, 0.06f));
        kit_box(with, AT(0, half - 0.03f, half - 0.03f), AT(half, 0.055f, 0.055f));
        kit_strip(with, (vec2s){{-half, -half}}, (vec2s){{half, half}}, 0.05f, half + 0.02f);
        kit_turn(with, HR_PI / 2);
    }
    with->mesh.pen = before;
}

static void design_crates(kit *with) {
    add_crate(with, AT(-0.6f, 0.42f, 0), 0.46f, 0.1f);
    add_crate(with, AT(0.45f, 0.4f, 0.05f), 0.44f, -0.15f);
    add_crate(with, AT(-0.15f, 1.2f, 0), 0.34f, 0.5f);
}

// With pale ends.
static void add_timber(kit *with, vec3s from, vec3s to, float radius) {
    vec3s overhang = glms_vec3_scale_as(glms_vec3_sub(to, from), 0.03f);
    kit_paint(with, BARK, SURFACE_THATCH);
    kit_log(with, from, to, radius);
    kit_paint(with, CUT_WOOD, SURFACE_ROCK);
    kit_log(with, glms_vec3_sub(from, overhang), glms_vec3_add(to, overhang), 0.82f * radius);
}

static void design_woodpile(kit *with) {
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 6 - row; i++) {
            float x = 0.46f * ((float)i + 0.5f * (float)row - 2.5f), y = 0.2f + 0.39f * (float)row,
                  z = 0.04f * (float)((i + row) % 3);
            add_timber(with, AT(x, y, z - 0.5f), AT(x, y, z + 0.45f), 0.24f);
        }
    }
}

static void design_well(kit *with) {
    kit_paint(with, KIT_STONE, SURFACE_RUBBLE);
    KIT_COLUMN(with, 10, {{1.05f, -0.4f}}, {{1, 0.9f}}, {{0.72f, 0.9f}}, {{0.72f, 0.3f}});
    kit_paint(with, 0x14202c, SURFACE_PLAIN);
    KIT_COLUMN(with, 10, {{0.72f, 0.3f}}, {{0, 0.3f}});
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_beam(with, AT(-0.88f, 0.8f, 0), AT(-0.88f, 2.8f, 0), 0.07f);
    kit_beam(with, AT(0.88f, 0.8f, 0), AT(0.88f, 2.8f, 0), 0.07f);
    kit_log(with, AT(-1.15f, 1.65f, 0), AT(1, 1.65f, 0), 0.1f);
    shape_stretch(&with->mesh, AT(0.5f, 0.5f, 0.5f));
    kit_paint(with, 0xb25c3a, SURFACE_TILES);
    kit_roof(with, 1.9f, 1.4f, 4.6f, 5.8f);
}

static void design_tent(kit *with) {
    enum { PANELS = 12 };
    int first = with->mesh.vertex_count;
    kit_paint(with, KIT_CANVAS, SURFACE_PLAIN);
    KIT_COLUMN(with, PANELS, {{1.9f, -0.2f}}, {{1.7f, 1.6f}}, {{1.85f, 1.5f}}, {{1.8f, 1.85f}},
               {{0.7f, 2.7f}}, {{0, 3.6f}});
    for (int i = first; i < with->mesh.vertex_count; i++) {
        bool striped = (i - first) * PANELS / (with->mesh.vertex_count - first) % 2;
        with->mesh.vertices[i].colour = striped ? KIT_BLUE : KIT_CANVAS;
    }
    kit_paint(with, KIT_GLOOM, SURFACE_PLAIN);
    shape_polygon(&with->mesh,
                  (vec3s[]){AT(-0.5f, 0, 1.94f), AT(0.5f, 0, 1.94f), AT(0, 1.5f, 1.77f)}, 3);
    kit_paint(with, KIT_GOLD, SURFACE_PLAIN);
    shape_ball(&with->mesh, AT(0, 3.65f, 0), AT(0.13f, 0.18f, 0.13f), 5);
}

static void design_stall(kit *with) {
    static const uint32_t wares[] = {0xd8482c, 0xe8a028, 0x6a9c34};
    kit_paint(with, KIT_WOOD, SURFACE_PLANKS);
    kit_box(with, AT(0, 0.4f, 0.3f), AT(1.45f, 0.48f, 0.5f));
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? 1.5f : -1.5f, z = i & 2 ? 0.85f : -0.85f;
        kit_beam(with, AT(x, -0.3f, z), AT(x, 2.35f - 0.25f * z, z), 0.05f);
    }
    for (int i = 0; with->fine && i < 18; i++) {
        kit_paint(with, wares[i / 6], SURFACE_PLAIN);
        shape_ball(&with->mesh,
                   AT(0.145f * (float)i - 1.25f, 0.98f, 0.15f + 0.32f * (float)(i % 2)),
                   AT(0.15f, 0.13f, 0.15f), 5);
    }
    shape_move(&with->mesh, AT(0, 2.38f, 0));
    shape_turn(&with->mesh, AT(1, 0, 0), 0.245f);
    for (int i = 0; i < 7; i++) {
        kit_paint(with, i % 2 ? KIT_CANVAS : 0xc03c30, SURFACE_PLAIN);
        kit_box(with, AT(0.48f * (float)(i - 3), 0, 0.05f), AT(0.24f, 0.03f, 1.1f));
        kit_box(with, AT(0.48f * (float)(i - 3), -0.13f, 1.15f), AT(0.24f, 0.15f, 0.02f));
    }
}

static void design_lantern(kit *with) {
    kit_paint(with, KIT_TIMBER, SURFACE_PLANKS);
    kit_block(with, 0.08f, 0.08f, -0.5f, 3.2f);
    kit_box(with, AT(0.3f, 3, 0), AT(0.45f, 0.05f, 0.05f));
    kit_beam(with, AT(0, 2.5f, 0), AT(0.4f, 3, 0), 0.035f);
    kit_lamp(with, AT(0.62f, 2.6f, 0));
}

static void design_signpost(kit *with) {
    kit_paint(with, KIT_OLD_WOOD, SURFACE_PLANKS);
    kit_block(with, 0.07f, 0.07f, -0.5f, 2.6f);
    for (int i = 0; i < 3; i++) {
        float y = 2.3f - 0.34f * (float)i;
        kit_paint(with, i == 1 ? 0xa43c2c : KIT_CANVAS, SURFACE_PLAIN);
        shape_prism(&with->mesh,
                    (vec2s[]){{{0, y - 0.11f}},
                              {{0.8f, y - 0.11f}},
                              {{0.98f, y}},
                              {{0.8f, y + 0.11f}},
                              {{0, y + 0.11f}}},
                    5, 0.03f);
        kit_turn(with, 2.2f);
    }
}

// A round tub, drawn out into a hull that sweeps up to a point at each end.
static void design_boat(kit *with) {
    int sides = with->fine ? 18 : 10, first = with->mesh.vertex_count;
    kit_paint(with, KIT_WOOD, SURFACE_PLANKS);
    KIT_COLUMN(with, sides, {{0.7f, 0.48f}}, {{0.55f, 0.12f}}, {{0, 0.1f}});
    kit_paint(with, KIT_CANVAS, SURFACE_PLAIN);
    KIT_COLUMN(with, sides, {{0.77f, 0.38f}}, {{0.81f, 0.5f}}, {{0.7f, 0.48f}});
    kit_paint(with, 0x3a6a9c, SURFACE_PLAIN);
    KIT_COLUMN(with, sides, {{0.4f, -0.2f}}, {{0.68f, 0.15f}}, {{0.77f, 0.38f}});
    for (shape_vertex *at = with->mesh.vertices + first;
         at < with->mesh.vertices + with->mesh.vertex_count; at++) {
        float end = at->position.x * at->position.x;
        at->position = glms_vec3_mul(at->position, AT(2.75f, 1 + 0.9f * end, 1 - 0.8f * end));
        at->normal = glms_vec3_normalize(glms_vec3_mul(at->normal, AT(0.5f, 1, 1)));
    }
    kit_paint(with, KIT_WOOD, SURFACE_PLANKS);
    kit_box(with, AT(-0.7f, 0.36f, 0), AT(0.16f, 0.03f, 0.6f));
    kit_box(with, AT(0.6f, 0.36f, 0), AT(0.16f, 0.03f, 0.62f));
    kit_log(with, AT(-1.3f, 0.3f, 0.1f), AT(1.1f, 0.7f, -0.6f), 0.035f);
}

static void design_log(kit *with) {
    add_timber(with, AT(-3, 0.2f, 0), AT(3, 0.16f, 0), 0.34f);
    kit_paint(with, BARK, SURFACE_THATCH);
    for (int i = 0; with->fine && i < 4; i++) {
        float x = 1.1f * (float)i - 1.2f;
        shape_tube(&with->mesh, AT(x, 0.3f, 0),
                   AT(x + 0.3f, 1.1f - 0.12f * (float)i, i % 2 ? 0.6f : -0.4f), 0.08f, 0.02f, 4);
    }
    kit_paint(with, MOSS, SURFACE_ROCK);
    shape_ball(&with->mesh, AT(-1.3f, 0.3f, 0), AT(1.3f, 0.28f, 0.3f), 6);
}

static void design_stump(kit *with) {
    kit_paint(with, BARK, SURFACE_THATCH);
    KIT_COLUMN(with, 7, {{0.75f, -0.25f}}, {{0.4f, 0.15f}}, {{0.33f, 0.6f}});
    kit_paint(with, CUT_WOOD, SURFACE_ROCK);
    KIT_COLUMN(with, 7, {{0.33f, 0.6f}}, {{0, 0.57f}});
}

void design_prop(kit *with, world_prop_kind kind) {
    static void (*const designs[WORLD_PROP_KIND_COUNT])(kit *) = {
        [WORLD_FENCE] = design_fence,       [WORLD_FIELD_WALL] = design_field_wall,
        [WORLD_HAYSTACK] = design_haystack, [WORLD_WAGON] = design_wagon,
        [WORLD_BARRELS] = design_barrels,   [WORLD_CRATES] = design_crates,
        [WORLD_WOODPILE] = design_woodpile, [WORLD_WELL] = design_well,
        [WORLD_TENT] = design_tent,         [WORLD_STALL] = design_stall,
        [WORLD_LANTERN] = design_lantern,   [WORLD_SIGNPOST] = design_signpost,
        [WORLD_BOAT] = design_boat,         [WORLD_LOG] = design_log,
        [WORLD_STUMP] = design_stump,
    };
    designs[kind](with);
}

// A ball, cut by planes as frost splits a boulder. Moss grows on what faces up.
void design_rock(kit *with, int kind, int divisions) {
    shape_mesh *mesh = &with->mesh;
    mesh->pen.surface = SURFACE_ROCK;
    shape_geosphere(mesh, divisions);
    hr_random random = {(uint64_t)kind + 11};
    for (int cut = 0; cut < 16; cut++) {
        vec3s normal;
        for (int i = 0; i < 3; i++) {
            normal.raw[i] = hr_random_range(&random, -1, 1);
        }
        normal = glms_vec3_normalize(normal);
        float offset = hr_random_range(&random, 0.62f, 0.9f);
        for (shape_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++) {
            at->position = glms_vec3_muladds(
                normal, hr_minf(offset - glms_vec3_dot(at->position, normal), 0), at->position);
        }
    }
    float bulk = divisions == 1 ? 1.2f : 1; // an octahedron is much smaller than its ball
    for (int i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i].position = glms_vec3_mul(mesh->vertices[i].position,
                                                   glms_vec3_scale(AT(1.2f, 0.92f, 1.05f), bulk));
    }
    shape_facet(mesh, 0);
    for (shape_vertex *at = mesh->vertices; at < mesh->vertices + mesh->vertex_count; at++) {
        bool mossy = kind % 2 && at->normal.y > 0.8f;
        at->colour = mossy ? 0x8c9448 : 0xa09484;
        at->colour = at->position.y < 0.1f ? 0x8a8070 : at->colour;
    }
}
