#include "game/view/defences/models.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "game/view/crowd/parts.h"

enum { STONE = 0xb5a794, DARK_STONE = 0x857a6e, TIMBER = 0x9a6a3c, CUT_WOOD = 0xe6c48e };
enum { SACKING = 0xf0e8d4, FOOTING_DEPTH = 2 }; // metres below the foot, for sloping ground

#define TOLERANCE 0.03f

static void turn_about_y(const part_kit *kit, float radians) {
    shape_turn(kit->mesh, AT(0, 1, 0), radians);
}

// Crossed stakes through a beam, and sacks behind.
static void build_barricade(const part_kit *kit) {
    enum { STAKES = 14, SACKS = 9 };
    const float half = SIM_BARRICADE_LENGTH / 2;
    hr_random random = {1};
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    shape_rod(kit->mesh, AT(-half, 1.05f, 0.2f), AT(half, 1.05f, 0.2f), 0.24f, 0.24f, 6);
    for (int i = 0; i < 2 * STAKES; i++) {
        float x = half * (((float)i + 0.5f) / STAKES - 1), side = i % 2 ? 1 : -0.8f;
        vec3s way = AT(hr_random_range(&random, -0.1f, 0.1f), 1, side);
        vec3s middle = AT(x, 1.05f, 0.2f), neck = glms_vec3_muladds(way, 0.85f, middle);
        part_paint(kit, i % 3 ? TIMBER : PART_WOOD, FIGURE_MATT);
        shape_tube(kit->mesh, glms_vec3_muladds(way, -1.5f, middle), neck, 0.13f, 0.13f, 5);
        part_paint(kit, CUT_WOOD, FIGURE_MATT);
        shape_tube(kit->mesh, neck, glms_vec3_muladds(way, 1.25f, middle), 0.13f, 0, 5);
    }
    part_paint(kit, SACKING, FIGURE_MATT);
    for (int i = 0; i < 2 * SACKS - 1; i++) {
        float x = (half - 0.6f) * ((float)i / (SACKS - 1) - 1);
        shape_ball(kit->mesh, AT(x, i % 2 ? 0.65f : 0.2f, -1), AT(0.72f, 0.32f, 0.45f), 6);
    }
}

// A ring of `count` blocks about the y axis, each of its own shade.
static void add_course(const part_kit *kit, int count, float radius, float y, vec3s half_size) {
    static const uint32_t shades[] = {STONE, 0xa89a88, 0xc2b5a0, 0x9f9486};
    shape_pen before = kit->mesh->pen;
    turn_about_y(kit, 1.7f * y);
    for (int i = 0; i < count; i++) {
        part_paint(kit, shades[hr_hash64((uint64_t)i + (uint64_t)(40 * y)) % HR_COUNT(shades)],
                   FIGURE_MATT);
        shape_box(kit->mesh, AT(0, y, radius), half_size, 0);
        turn_about_y(kit, 2 * HR_PI / (float)count);
    }
    kit->mesh->pen = before;
}

// A round tower of coursed stone, with a blue band, a deck and battlements.
static void add_tower(const part_kit *kit, float radius, float deck) {
    enum { BLOCKS = 11 };
    const float course = 0.8f;
    part_paint(kit, DARK_STONE, FIGURE_MATT);
    PART_LATHE(kit, {{radius + 0.7f, -FOOTING_DEPTH}}, {{radius + 0.3f, 0.5f}},
               {{radius - 0.1f, 0.6f}}, {{radius - 0.1f, deck - 0.5f}});
    for (int i = 1; course * (float)i < deck - 0.9f; i++) {
        add_course(kit, BLOCKS, radius - 0.15f, course * (float)i + 0.1f,
                   AT(0.27f * radius, 0.46f * course, 0.2f));
    }
    part_paint(kit, figure_liveries[SIM_DEFENDERS].coat, FIGURE_ENAMEL);
    PART_LATHE(kit, {{radius, deck - 1.1f}}, {{radius + 0.5f, deck - 0.5f}},
               {{radius + 0.5f, deck - 0.5f}}, {{radius + 0.5f, deck}});
    part_paint(kit, TIMBER, FIGURE_MATT);
    PART_LATHE(kit, {{radius + 0.5f, deck}}, {{0, deck}});
    add_course(kit, BLOCKS - 2, radius + 0.28f, deck + 0.3f, AT(0.2f * radius, 0.35f, 0.24f));
}

static void build_cannon_tower(const part_kit *kit) {
    add_tower(kit, 1.9f, 6.3f);
}

static void build_mortar_tower(const part_kit *kit) {
    add_tower(kit, 2.5f, 3.3f);
}

// Two cheeks on a turntable, 1.3 m below the pivot.
static void add_cheeks(const part_kit *kit, sim_team team) {
    for (int side = -1; side <= 1; side += 2) {
        shape_pen before = kit->mesh->pen;
        shape_move(kit->mesh, AT(0.85f * (float)side, 0, 0));
        turn_about_y(kit, HR_PI / 2);
        part_paint(kit, figure_liveries[team].coat, FIGURE_ENAMEL);
        PART_PLATE(kit, 0.12f, {{-1, -1.1f}}, {{1.2f, -1.1f}}, {{0.35f, 0.25f}}, {{-0.35f, 0.25f}});
        turn_about_y(kit, side < 0 ? HR_PI : 0);
        part_paint(kit, PART_BRASS, FIGURE_METAL);
        part_cog(kit, AT(0, 0, 0.16f), 0.42f);
        kit->mesh->pen = before;
    }
}

static void build_carriage(const part_kit *kit) {
    part_paint(kit, PART_IRON, FIGURE_ENAMEL);
    shape_rod(kit->mesh, AT(0, -1.4f, 0), AT(0, -1.05f, 0), 1.5f, 1.4f, 12);
    add_cheeks(kit, SIM_DEFENDERS);
}

static void build_siege_carriage(const part_kit *kit) {
    add_cheeks(kit, SIM_ATTACKERS);
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    shape_box(kit->mesh, AT(0, -1.1f, -0.3f), AT(1.1f, 0.15f, 1.9f), 0);
    for (int wheel = 0; wheel < 4; wheel++) {
        float side = wheel & 1 ? 1 : -1, z = wheel & 2 ? 1 : -1.5f;
        part_paint(kit, figure_liveries[SIM_ATTACKERS].coat, FIGURE_ENAMEL);
        shape_rod(kit->mesh, AT(1.1f * side, -1, z), AT(1.4f * side, -1, z), 0.85f, 0.8f, 10);
        part_paint(kit, PART_BRASS, FIGURE_METAL);
        part_bead(kit, AT(1.4f * side, -1, z), 0.22f);
    }
}

// Along z: a round breech, brass hoops and a dark bore.
static void add_barrel(const part_kit *kit, float length, float breech, float muzzle) {
    shape_turn(kit->mesh, AT(1, 0, 0), HR_PI / 2);
    part_paint(kit, PART_IRON, FIGURE_METAL);
    PART_LATHE(kit, {{0, -0.5f - breech}}, {{0.7f * breech, -0.5f - 0.7f * breech}},
               {{breech, -0.5f}}, {{muzzle, length}});
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_band(kit, breech + 0.07f, -0.3f, 0.12f);
    part_band(kit, (breech + muzzle) / 2 + 0.06f, 0.4f * length, 0.09f);
    PART_LATHE(kit, {{muzzle, length - 0.35f}}, {{muzzle + 0.15f, length - 0.1f}},
               {{muzzle + 0.1f, length}}, {{0.75f * muzzle, length + 0.02f}});
    part_paint(kit, 0x0c0a0a, FIGURE_MATT);
    PART_LATHE(kit, {{0.76f * muzzle, length + 0.02f}}, {{0, length + 0.02f}});
}

static void build_cannon(const part_kit *kit) {
    add_barrel(kit, MODEL_CANNON_LENGTH, 0.55f, 0.36f);
}

static void build_mortar(const part_kit *kit) {
    add_barrel(kit, MODEL_MORTAR_LENGTH, 0.66f, 0.74f);
}

static void add_flag(const part_kit *kit, uint32_t cloth) {
    part_paint(kit, PART_WHITE, FIGURE_MATT);
    shape_tube(kit->mesh, GLMS_VEC3_ZERO, AT(0, 4.6f, 0), 0.06f, 0.05f, 5);
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_bead(kit, AT(0, 4.65f, 0), 0.14f);
    turn_about_y(kit, -HR_PI / 2);
    part_paint(kit, cloth, FIGURE_ENAMEL);
    PART_PLATE(kit, 0.02f, {{1.3f, 3.9f}}, {{1.9f, 4.5f}}, {{0, 4.5f}}, {{0, 3.3f}},
               {{1.9f, 3.3f}});
}

static void build_flag(const part_kit *kit) {
    add_flag(kit, figure_liveries[SIM_DEFENDERS].coat);
}

// Redder than their coats, to stand out from ripe fields.
static void build_attackers_flag(const part_kit *kit) {
    add_flag(kit, 0xe0140c);
}

static void build_wreck(const part_kit *kit) {
    enum { PIECES = 16 };
    hr_random random = {2};
    for (int i = 0; i < PIECES; i++) {
        shape_pen before = kit->mesh->pen;
        turn_about_y(kit, 2.4f * (float)i);
        shape_move(kit->mesh, AT(0, 0.3f, 2.8f * sqrtf((float)i / PIECES)));
        shape_turn(kit->mesh, AT(1, 1, 0.3f), hr_random_range(&random, -1, 1));
        part_paint(kit, i % 2 ? DARK_STONE : PART_WOOD, FIGURE_MATT);
        shape_box(kit->mesh, GLMS_VEC3_ZERO, i % 2 ? AT(0.6f, 0.4f, 0.4f) : AT(1.5f, 0.13f, 0.13f),
                  0);
        kit->mesh->pen = before;
    }
}

// The paint is dark because a glowing surface shows it several times as bright.
static void build_mark(const part_kit *kit, view_shape shape, view_tint tint) {
    static const uint32_t paints[VIEW_TINT_COUNT] = {
        [VIEW_TINT_AIM] = 0xa89868,       [VIEW_TINT_WARNING] = 0xb81410,
        [VIEW_TINT_DEFENDERS] = 0x28609c, [VIEW_TINT_ATTACKERS] = 0x80160c,
        [VIEW_TINT_ROUTE] = 0x8458b0,     [VIEW_TINT_HINT] = 0x38a484};
    part_paint(kit, paints[tint], FIGURE_GLOWING);
    if (shape == VIEW_BAR) {
        shape_box(kit->mesh, AT(0, 0, 0.5f), AT(0.5f, 0.5f, 0.5f), 0);
    } else if (shape == VIEW_BEAD) {
        shape_move(kit->mesh, AT(0, 0, 0.5f));
        shape_stretch(kit->mesh, AT(0.5f, 0.5f, 0.5f));
        shape_geosphere(kit->mesh, 1);
    } else {
        shape_turn(kit->mesh, AT(1, 0, 0), HR_PI / 2);
        PART_PLATE(kit, 0.03f, {{0, 0.4f}}, {{0.5f, 0}}, {{0.5f, 0.55f}}, {{0, 1}},
                   {{-0.5f, 0.55f}}, {{-0.5f, 0}});
    }
    for (int i = 0; i < kit->mesh->vertex_count; i++) {
        kit->mesh->vertices[i].normal = GLMS_VEC3_ZERO; // or stretching it would make it glint
    }
}

hr_mesh *defence_model_build(defence_model model, hr_error *error) {
    static void (*const builders[MODEL_FIRST_MARK])(const part_kit *) = {
        [MODEL_BARRICADE] = build_barricade,
        [MODEL_CANNON_TOWER] = build_cannon_tower,
        [MODEL_MORTAR_TOWER] = build_mortar_tower,
        [MODEL_CARRIAGE] = build_carriage,
        [MODEL_SIEGE_CARRIAGE] = build_siege_carriage,
        [MODEL_CANNON] = build_cannon,
        [MODEL_MORTAR] = build_mortar,
        [MODEL_FLAG] = build_flag,
        [MODEL_ATTACKERS_FLAG] = build_attackers_flag,
        [MODEL_WRECK] = build_wreck};
    shape_mesh shape = shape_begin();
    part_kit kit = {.mesh = &shape, .tolerance = TOLERANCE};
    int mark = (int)model - MODEL_FIRST_MARK;
    if (mark < 0) {
        builders[model](&kit);
    } else {
        build_mark(&kit, (view_shape)(mark / VIEW_TINT_COUNT), (view_tint)(mark % VIEW_TINT_COUNT));
    }
    return shape_finish(&shape, error);
}
