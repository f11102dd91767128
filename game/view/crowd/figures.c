#include "game/view/crowd/figures.h"

#include "engine/base/scalar.h"
#include "game/view/crowd/parts.h"

const figure_livery figure_liveries[SIM_TEAM_COUNT] = {
    [SIM_DEFENDERS] = {.coat = 0x2456b8, .trim = PART_WHITE, .trousers = 0x8f9db8, .hat = 0x1a2142},
    [SIM_ATTACKERS] = {.coat = 0xdf4623, .trim = 0xffd98a, .trousers = 0xd2c2a2, .hat = PART_BRASS},
};

// Puts the pen on the weapon, with the grip at the origin.
static void begin_weapon(const part_kit *kit) {
    part_begin(kit, BONE_WEAPON, SIDE_LEFT);
    shape_move(kit->mesh, AT(-kit->joints->shoulder_width, kit->joints->hand, 0));
}

static void add_moustache(const part_kit *kit, float y, float front, float size) {
    part_paint(kit, PART_HAIR, FIGURE_MOUSTACHE);
    for (int side = 0; side < SIDE_COUNT; side++) {
        part_begin(kit, BONE_HEAD, side);
        shape_move(kit->mesh, AT(0.8f * size, y, front - 0.25f * size));
        shape_turn(kit->mesh, AT(0, 1, 0), 0.4f);
        shape_turn(kit->mesh, AT(0, 0, 1), kit->team == SIM_DEFENDERS ? -0.35f : 0.3f);
        part_ball(kit, GLMS_VEC3_ZERO, AT(size, 0.36f * size, 0.36f * size));
    }
}

// The defenders' hat is a tall dark drum with a plume; its brim is at the origin.
static void add_shako(const part_kit *kit) {
    part_paint(kit, kit->livery->hat, FIGURE_MATT);
    PART_LATHE(kit, {{0.165f, -0.01f}}, {{0.205f, 0.31f}}, {{0.205f, 0.31f}}, {{0, 0.32f}});
    part_paint(kit, PART_LEATHER, FIGURE_ENAMEL);
    if (part_shows(kit, 0.05f)) {
        part_ball(kit, AT(0, 0.015f, 0.11f), AT(0.16f, 0.022f, 0.15f));
    }
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_band(kit, 0.212f, 0.285f, 0.018f);
    part_cog(kit, AT(0, 0.155f, 0.19f), 0.062f);
    part_paint(kit, PART_WHITE, FIGURE_MATT);
    part_ball(kit, AT(0, 0.40f, 0.15f), AT(0.06f, 0.125f, 0.06f));
}

// The attackers' is a wide bright kettle with a spike.
static void add_kettle(const part_kit *kit) {
    part_paint(kit, kit->livery->hat, FIGURE_METAL);
    PART_LATHE(kit, {{0, 0.02f}}, {{0.30f, -0.035f}}, {{0.30f, -0.035f}}, {{0.195f, 0.035f}},
               {{0.17f, 0.11f}}, {{0.11f, 0.17f}}, {{0, 0.2f}});
    part_paint(kit, kit->livery->coat, FIGURE_COAT + FIGURE_ENAMEL);
    part_band(kit, 0.203f, 0.05f, 0.02f);
    part_paint(kit, PART_STEEL, FIGURE_METAL);
    part_limb(kit, AT(0, 0.17f, 0), AT(0, 0.37f, 0), 0.04f, 0);
}

static void add_shield(const part_kit *kit) {
    part_begin(kit, BONE_FOREARM, SIDE_LEFT);
    shape_move(kit->mesh, AT(kit->joints->shoulder_width + 0.025f, kit->joints->hand - 0.01f, 0));
    shape_turn(kit->mesh, AT(0, 0, 1), -0.8f * HR_PI); // its axis, y, now points ahead and out
    part_paint(kit, kit->livery->coat, FIGURE_COAT + FIGURE_ENAMEL);
    PART_LATHE(kit, {{0, 0.02f}}, {{0.25f, 0.02f}}, {{0.25f, 0.02f}}, {{0.15f, 0.075f}},
               {{0, 0.095f}});
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_band(kit, 0.268f, 0.025f, 0.022f);
    part_paint(kit, kit->livery->trim, FIGURE_ENAMEL);
    shape_turn(kit->mesh, AT(1, 0, 0), -HR_PI / 2);
    part_cog(kit, AT(0, 0, 0.092f), 0.115f);
}

static void add_halberd(const part_kit *kit) {
    begin_weapon(kit);
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    part_limb(kit, AT(0, -0.6f, 0), AT(0, 1.05f, 0), 0.023f, 0.023f);
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_bead(kit, AT(0, -0.6f, 0), 0.035f);
    part_bead(kit, AT(0, 1.04f, 0), 0.04f);
    part_paint(kit, PART_STEEL, FIGURE_METAL);
    shape_turn(kit->mesh, AT(0, 1, 0), -HR_PI / 2);
    shape_pen blade = kit->mesh->pen;
    shape_stretch(kit->mesh, AT(1, 1, 0.5f));
    vec2s point[] = {{{0, 1.02f}}, {{0.06f, 1.13f}}, {{0, 1.4f}}};
    shape_lathe(kit->mesh, point, HR_COUNT(point), part_shows(kit, 0.05f) ? 4 : 3);
    kit->mesh->pen = blade;
    if (kit->team == SIM_ATTACKERS) {
        PART_PLATE(kit, 0.009f, {{0, 0.88f}}, {{0.17f, 0.76f}}, {{0.215f, 0.85f}},
                   {{0.215f, 0.95f}}, {{0.17f, 1.04f}}, {{0, 0.95f}});
    } else {
        PART_PLATE(kit, 0.009f, {{0, 1.03f}}, {{0.1f, 1.06f}}, {{0.15f, 1.17f}}, {{0, 1.09f}},
                   {{-0.15f, 1.17f}}, {{-0.1f, 1.06f}});
    }
}

static void add_footman_chest(const part_kit *kit) {
    part_begin(kit, BONE_CHEST, SIDE_LEFT);
    shape_stretch(kit->mesh, AT(1, 1, 0.82f));
    part_paint(kit, kit->livery->coat, FIGURE_COAT);
    PART_LATHE(kit, {{0, 0.68f}}, {{0.235f, 0.70f}}, {{0.235f, 0.70f}}, {{0.178f, 0.88f}},
               {{0.225f, 1.0f}}, {{0.262f, 1.13f}}, {{0.25f, 1.23f}}, {{0.17f, 1.305f}},
               {{0, 1.33f}});
    part_paint(kit, kit->livery->trim, FIGURE_ENAMEL);
    part_band(kit, 0.205f, 0.88f, 0.035f);
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_band(kit, 0.125f, 1.33f, 0.022f);
    part_band(kit, 0.243f, 0.71f, 0.013f);
    for (int side = 0; side < SIDE_COUNT; side++) {
        part_begin(kit, BONE_CHEST, side);
        part_bead(kit, AT(0.085f, 1.2f, 0.195f), 0.024f);
        part_bead(kit, AT(0.075f, 1.1f, 0.2f), 0.024f);
        part_bead(kit, AT(0.065f, 1.0f, 0.178f), 0.024f);
    }
    part_cog(kit, AT(0, 0.88f, 0.175f), 0.052f);
}

// Hair, a beard for those whose looks have one, and a strap across the chest.
static void add_near_details(const part_kit *kit) {
    part_begin(kit, BONE_HEAD, SIDE_LEFT);
    part_paint(kit, PART_HAIR, FIGURE_HAIR);
    part_ball(kit, AT(0, 1.52f, -0.05f), AT(0.2f, 0.15f, 0.16f));
    part_paint(kit, PART_HAIR, FIGURE_BEARD);
    part_ball(kit, AT(0, 1.345f, 0.085f), AT(0.125f, 0.085f, 0.1f));

    part_begin(kit, BONE_CHEST, SIDE_LEFT);
    part_paint(kit, kit->team == SIM_DEFENDERS ? PART_WHITE : PART_LEATHER, FIGURE_MATT);
    shape_move(kit->mesh, AT(-0.01f, 1.12f, 0));
    shape_turn(kit->mesh, AT(0, 0, 1), -0.72f);
    shape_stretch(kit->mesh, AT(1.03f, 1, 0.84f));
    PART_LATHE(kit, {{0.268f, -0.028f}}, {{0.268f, 0.028f}});
}

static void add_footman_body(const part_kit *kit, void (*add_hat)(const part_kit *)) {
    add_footman_chest(kit);
    part_legs(kit, 0.064f, 0.27f);
    part_arms(kit, 0.055f, 0.07f);
    part_key(kit, 0.115f, -0.21f);

    part_begin(kit, BONE_HEAD, SIDE_LEFT);
    part_paint(kit, PART_SKIN, FIGURE_SKIN);
    part_ball(kit, AT(0, 1.5f, 0), AT(0.19f, 0.185f, 0.18f));
    part_paint(kit, 0xe0846c, FIGURE_SKIN);
    part_bead(kit, AT(0, 1.452f, 0.19f), 0.038f);
    shape_move(kit->mesh, AT(0, 1.615f, -0.025f));
    shape_turn(kit->mesh, AT(1, 0, 0), -0.16f);
    add_hat(kit);
    part_eyes(kit, 0.07f, 0.16f);
    add_moustache(kit, 1.405f, 0.17f, 0.075f);
    if (part_shows(kit, 0.03f)) {
        add_near_details(kit);
    }
}

static void build_footman(const part_kit *kit) {
    add_footman_body(kit, kit->team == SIM_DEFENDERS ? add_shako : add_kettle);
    add_shield(kit);
    add_halberd(kit);
}

// A wide hat with a feather, dark or pale as the side's others are.
static void add_slouch_hat(const part_kit *kit) {
    part_paint(kit, kit->team == SIM_DEFENDERS ? kit->livery->hat : PART_WHITE, FIGURE_MATT);
    PART_LATHE(kit, {{0, 0.01f}}, {{0.37f, 0.03f}}, {{0.37f, 0.03f}}, {{0.18f, 0.045f}},
               {{0.15f, 0.2f}}, {{0, 0.22f}});
    part_paint(kit, kit->team == SIM_DEFENDERS ? PART_WHITE : kit->livery->coat, FIGURE_MATT);
    part_ball(kit, AT(0.15f, 0.24f, -0.12f), AT(0.05f, 0.09f, 0.24f));
}

static void build_musketeer(const part_kit *kit) {
    add_footman_body(kit, add_slouch_hat);
    begin_weapon(kit);
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    part_limb(kit, AT(0, -0.38f, 0.03f), AT(0, 0.55f, 0), 0.065f, 0.03f);
    part_paint(kit, PART_IRON, FIGURE_METAL);
    part_limb(kit, AT(0, 0.05f, -0.03f), AT(0, 0.95f, -0.03f), 0.032f, 0.028f);
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_rod(kit, AT(0, 0.92f, -0.03f), AT(0, 1.1f, -0.03f), 0.03f, 0.075f);
}

static void add_runner_head(const part_kit *kit) {
    part_begin(kit, BONE_HEAD, SIDE_LEFT);
    part_paint(kit, PART_SKIN, FIGURE_SKIN);
    part_ball(kit, AT(0, 1.36f, 0), AT(0.165f, 0.16f, 0.165f));
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_limb(kit, AT(0, 1.315f, 0.12f), AT(0, 1.29f, 0.42f), 0.055f, 0);
    part_eyes(kit, 0.075f, 0.145f);

    part_begin(kit, BONE_HEAD, SIDE_LEFT);
    shape_move(kit->mesh, AT(0, 1.41f, -0.04f));
    shape_turn(kit->mesh, AT(1, 0, 0), kit->team == SIM_DEFENDERS ? -0.95f : -0.6f);
    if (kit->team == SIM_DEFENDERS) { // a nightcap that streams behind
        part_paint(kit, kit->livery->hat, FIGURE_MATT);
        PART_LATHE(kit, {{0.165f, 0}}, {{0.125f, 0.13f}}, {{0.05f, 0.3f}}, {{0, 0.46f}});
        part_paint(kit, PART_WHITE, FIGURE_MATT);
        part_band(kit, 0.178f, 0.005f, 0.022f);
        part_bead(kit, AT(0, 0.46f, 0), 0.06f);
        return;
    }
    part_paint(kit, kit->livery->hat, FIGURE_METAL); // a skullcap with a cock's comb
    PART_LATHE(kit, {{0.175f, -0.02f}}, {{0.155f, 0.07f}}, {{0.09f, 0.135f}}, {{0, 0.155f}});
    part_paint(kit, kit->livery->coat, FIGURE_COAT + FIGURE_ENAMEL);
    shape_turn(kit->mesh, AT(0, 1, 0), HR_PI / 2);
    PART_PLATE(kit, 0.016f, {{0, 0}}, {{0.27f, 0.06f}}, {{0.16f, 0.12f}}, {{0.2f, 0.27f}},
               {{0.06f, 0.2f}}, {{0.01f, 0.36f}}, {{-0.06f, 0.2f}}, {{-0.19f, 0.27f}},
               {{-0.15f, 0.06f}});
}

static void build_runner(const part_kit *kit) {
    part_begin(kit, BONE_CHEST, SIDE_LEFT);
    part_paint(kit, kit->livery->coat, FIGURE_COAT + FIGURE_ENAMEL);
    PART_LATHE(kit, {{0, 0.745f}}, {{0.12f, 0.775f}}, {{0.19f, 0.86f}}, {{0.21f, 0.96f}},
               {{0.185f, 1.08f}}, {{0.11f, 1.18f}}, {{0, 1.22f}});
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_cog(kit, AT(0, 1.0f, 0.2f), 0.075f);
    part_paint(kit, kit->livery->trim, FIGURE_MATT);
    part_band(kit, 0.135f, 1.195f, 0.032f);
    part_band(kit, 0.203f, 0.87f, 0.02f);
    part_legs(kit, 0.044f, 0.33f);
    part_arms(kit, 0.04f, 0.058f);
    part_key(kit, 0.14f, -0.19f);
    add_runner_head(kit);

    begin_weapon(kit);
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_ball(kit, AT(0, 0.07f, 0), AT(0.06f, 0.02f, 0.095f));
    part_paint(kit, PART_STEEL, FIGURE_METAL);
    shape_turn(kit->mesh, AT(0, 1, 0), -HR_PI / 2);
    PART_PLATE(kit, 0.009f, {{0.03f, 0.07f}}, {{0.075f, 0.4f}}, {{0.06f, 0.62f}}, {{-0.08f, 0.84f}},
               {{-0.05f, 0.6f}}, {{-0.025f, 0.07f}});
}

static void add_boiler(const part_kit *kit) {
    part_begin(kit, BONE_CHEST, SIDE_LEFT);
    shape_stretch(kit->mesh, AT(1, 1, 0.85f));
    part_paint(kit, kit->livery->coat, FIGURE_COAT + FIGURE_ENAMEL);
    PART_LATHE(kit, {{0.24f, 0.68f}}, {{0.36f, 0.8f}}, {{0.44f, 0.97f}}, {{0.47f, 1.15f}},
               {{0.45f, 1.32f}}, {{0.37f, 1.45f}}, {{0.22f, 1.525f}}, {{0, 1.55f}});
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_band(kit, 0.468f, 1.31f, 0.026f);
    part_band(kit, 0.378f, 0.8f, 0.026f);
    part_band(kit, 0.19f, 1.53f, 0.026f);
    enum { RIVETS = 14 };
    for (int i = 0; i < RIVETS; i++) {
        shape_turn(kit->mesh, AT(0, 1, 0), 2 * HR_PI / RIVETS);
        part_bead(kit, AT(0, 1.395f, 0.405f), 0.018f);
    }

    // The furnace's door.
    part_begin(kit, BONE_CHEST, SIDE_LEFT);
    shape_move(kit->mesh, AT(0, 1.06f, 0.385f));
    shape_turn(kit->mesh, AT(1, 0, 0), 0.54f * HR_PI);
    part_band(kit, 0.19f, 0, 0.034f);
    part_paint(kit, PART_FIRE, FIGURE_GLOWING);
    PART_LATHE(kit, {{0.165f, 0.02f}}, {{0, 0.036f}});
    part_paint(kit, PART_IRON, FIGURE_MATT);
    for (int i = -1; i <= 1 && part_shows(kit, 0.04f); i++) {
        shape_box(kit->mesh, AT(0.075f * (float)i, 0.035f, 0), AT(0.016f, 0.012f, 0.155f), 0);
    }

    for (int side = 0; side < SIDE_COUNT; side++) {
        float top = side == SIDE_LEFT ? 1.98f : 1.84f;
        part_begin(kit, BONE_CHEST, side);
        shape_move(kit->mesh, AT(0.17f, 0, -0.2f));
        shape_turn(kit->mesh, AT(0, 0, 1), -0.05f);
        part_paint(kit, PART_IRON, FIGURE_ENAMEL);
        PART_LATHE(kit, {{0.055f, 1.35f}}, {{0.055f, top - 0.13f}}, {{0.095f, top}},
                   {{0.095f, top}}, {{0, top - 0.06f}});
        part_paint(kit, PART_BRASS, FIGURE_METAL);
        part_band(kit, 0.07f, top - 0.15f, 0.016f);
    }
}

static void add_hammer(const part_kit *kit) {
    begin_weapon(kit);
    part_paint(kit, PART_WOOD, FIGURE_MATT);
    part_limb(kit, AT(0, -0.26f, 0), AT(0, 0.7f, 0), 0.042f, 0.042f);
    part_paint(kit, PART_BRASS, FIGURE_METAL);
    part_bead(kit, AT(0, -0.26f, 0), 0.06f);
    shape_move(kit->mesh, AT(0, 0.78f, 0));
    shape_turn(kit->mesh, AT(1, 0, 0), HR_PI / 2);
    part_band(kit, 0.19f, 0.19f, 0.028f);
    part_band(kit, 0.19f, -0.19f, 0.028f);
    part_paint(kit, 0x6f7480, FIGURE_METAL);
    PART_LATHE(kit, {{0, -0.29f}}, {{0.15f, -0.28f}}, {{0.15f, -0.28f}}, {{0.19f, 0}},
               {{0.15f, 0.28f}}, {{0.15f, 0.28f}}, {{0, 0.29f}});
}

static void build_giant(const part_kit *kit) {
    add_boiler(kit);
    part_begin(kit, BONE_HIPS, SIDE_LEFT);
    part_paint(kit, PART_IRON, FIGURE_ENAMEL);
    part_ball(kit, AT(0, 0.68f, 0), AT(0.32f, 0.14f, 0.25f));
    part_legs(kit, 0.115f, 0.42f);
    part_arms(kit, 0.115f, 0.155f);
    part_key(kit, 0.19f, -0.39f);
    add_hammer(kit);

    part_begin(kit, BONE_HEAD, SIDE_LEFT);
    part_paint(kit, PART_SKIN, FIGURE_SKIN);
    part_ball(kit, AT(0, 1.63f, 0.03f), AT(0.14f, 0.135f, 0.135f));
    part_paint(kit, PART_STEEL, FIGURE_METAL); // the jaw
    part_ball(kit, AT(0, 1.545f, 0.1f), AT(0.15f, 0.055f, 0.125f));
    shape_move(kit->mesh, AT(0, 1.715f, 0.015f));
    shape_turn(kit->mesh, AT(0, 0, 1), 0.16f);
    shape_stretch(kit->mesh, AT(0.62f, 0.62f, 0.62f));
    part_kit hat_kit = *kit;
    hat_kit.tolerance /= 0.62f;
    (kit->team == SIM_DEFENDERS ? add_shako : add_kettle)(&hat_kit);
    part_eyes(kit, 0.05f, 0.15f);
}

void figure_build(shape_mesh *mesh, sim_kind kind, sim_team team, float tolerance) {
    static void (*const builders[SIM_KIND_COUNT])(const part_kit *) = {
        [SIM_FOOTMAN] = build_footman,
        [SIM_RUNNER] = build_runner,
        [SIM_GIANT] = build_giant,
        [SIM_MUSKETEER] = build_musketeer};
    builders[kind](&(part_kit){mesh, &skeletons[kind], &figure_liveries[team], team, tolerance});
}
