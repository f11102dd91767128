#include "game/view/effects/props.h"

#include "engine/base/scalar.h"
#include "game/view/crowd/parts.h"

#define POWDER_YELLOW 0xffd21e // unlike either side's coats

// Lies along z, about the pen's origin.
static void add_keg(const part_kit *kit, vec3s centre) {
    part_begin(kit, BONE_HIPS, SIDE_LEFT);
    shape_move(kit->mesh, centre);
    shape_turn(kit->mesh, AT(1, 0, 0), HR_PI / 2);
    part_paint(kit, POWDER_YELLOW, FIGURE_ENAMEL);
    PART_LATHE(kit, {{0.31f, -0.6f}}, {{0.38f, -0.25f}}, {{0.38f, 0.25f}}, {{0.31f, 0.6f}});
    part_paint(kit, PART_SKIN, FIGURE_MATT);
    PART_LATHE(kit, {{0, -0.57f}}, {{0.32f, -0.57f}});
    PART_LATHE(kit, {{0.32f, 0.57f}}, {{0, 0.57f}});
    part_paint(kit, PART_IRON, FIGURE_METAL);
    PART_LATHE(kit, {{0.355f, -0.46f}}, {{0.375f, -0.36f}});
    PART_LATHE(kit, {{0.375f, 0.36f}}, {{0.355f, 0.46f}});
}

static void add_wheel(const part_kit *kit, int side) {
    enum { SPOKE_PAIRS = 3 };
    part_begin(kit, BONE_HIPS, side);
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    part_limb(kit, AT(0.55f, 0.72f, 0.8f), AT(0.45f, 0.1f, 2.2f), 0.05f, 0.04f);
    shape_move(kit->mesh, AT(0.95f, 0.62f, 0));
    shape_turn(kit->mesh, AT(0, 0, 1), HR_PI / 2);
    for (int i = 0; i < SPOKE_PAIRS; i++) {
        shape_box(kit->mesh, GLMS_VEC3_ZERO, AT(0.54f, 0.03f, 0.04f), 0);
        shape_turn(kit->mesh, AT(0, 1, 0), HR_PI / SPOKE_PAIRS);
    }
    PART_LATHE(kit, {{0.5f, -0.06f}}, {{0.62f, -0.06f}}, {{0.62f, 0.06f}}, {{0.5f, 0.06f}},
               {{0.5f, -0.06f}});
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_bead(kit, GLMS_VEC3_ZERO, 0.12f);
}

static void build_cart(const part_kit *kit) {
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    shape_box(kit->mesh, AT(0, 0.72f, 0), AT(0.85f, 0.07f, 0.9f), 0);
    part_paint(kit, PART_WHITE, FIGURE_MATT);
    part_limb(kit, AT(0, 2, 0), AT(0, PROP_FUSE_HEIGHT, 0), 0.03f, 0.02f);
    add_wheel(kit, SIDE_LEFT);
    add_wheel(kit, SIDE_RIGHT);
    add_keg(kit, AT(-0.39f, 1.15f, 0));
    add_keg(kit, AT(0.39f, 1.15f, 0));
    add_keg(kit, AT(0, 1.76f, 0.05f));
}

static void build_shell(const part_kit *kit) {
    part_paint(kit, PART_LEATHER, FIGURE_METAL);
    part_bead(kit, GLMS_VEC3_ZERO, 1);
    part_paint(kit, PART_FIRE, FIGURE_GLOWING);
    part_rod(kit, AT(0, 0.9f, 0), AT(0, 1.35f, 0), 0.3f, 0.25f);
}

static void build_clod(const part_kit *kit) {
    part_paint(kit, 0x4a3626, FIGURE_MATT);
    shape_stretch(kit->mesh, AT(1.2f, 0.65f, 0.9f));
    shape_geosphere(kit->mesh, 1);
}

static void build_cog(const part_kit *kit) {
    enum { TOOTH_PAIRS = 3 };
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    shape_rod(kit->mesh, AT(0, 0, -0.16f), AT(0, 0, 0.16f), 0.75f, 0.75f, 2 * TOOTH_PAIRS);
    for (int i = 0; i < TOOTH_PAIRS; i++) {
        shape_box(kit->mesh, GLMS_VEC3_ZERO, AT(1.05f, 0.2f, 0.12f), 0);
        shape_turn(kit->mesh, AT(0, 0, 1), HR_PI / TOOTH_PAIRS);
    }
}

hr_mesh *prop_build(prop_kind kind, hr_error *error) {
    static const struct {
        void (*build)(const part_kit *kit);
        float tolerance;
    } designs[PROP_COUNT] = {[PROP_CART] = {build_cart, 0.02f},
                             [PROP_SHELL] = {build_shell, 0.06f},
                             [PROP_CLOD] = {build_clod, 1},
                             [PROP_COG] = {build_cog, 1}};
    shape_mesh shape = shape_begin();
    designs[kind].build(&(part_kit){.mesh = &shape, .tolerance = designs[kind].tolerance});
    return shape_finish(&shape, error);
}
