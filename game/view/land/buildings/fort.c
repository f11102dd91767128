#include "game/view/land/buildings/designs.h"

#include "engine/base/scalar.h"

#define QUARTER (HR_PI / 2)
#define PARAPET 0.5f // its height between the merlons

// Walls are darker than towers, which parts them where the sun shines straight on both.
enum { PAVING = 0x9c9080, CURTAIN_STONE = 0x7e7a70 };

// A parapet with merlons, carried out on corbels, whose outer face is at `z`.
static void add_battlement(kit *with, float half_length, float z, float y) {
    int count = (int)(half_length / 0.9f) + 1;
    kit_paint(with, KIT_PALE_STONE, SURFACE_STONE);
    kit_box(with, AT(0, y + (PARAPET - 0.5f) / 2, z - 0.25f),
            AT(half_length, (PARAPET + 0.5f) / 2, 0.25f));
    for (int i = 0; i < count; i++) {
        float x = (half_length - 0.52f) * (2 * (float)i / (float)(count - 1) - 1);
        kit_paint(with, kit_shade(KIT_PALE_STONE, 0.92f + 0.04f * (float)(i * 7 % 4)),
                  SURFACE_STONE);
        kit_box(with, AT(x, y + PARAPET + 0.33f, z - 0.25f), AT(0.5f, 0.33f, 0.25f));
        if (with->fine) {
            kit_paint(with, KIT_PALE_STONE, SURFACE_ROCK);
            kit_box(with, AT(x, y + PARAPET + 0.7f, z - 0.25f), AT(0.55f, 0.05f, 0.3f));
        }
        kit_paint(with, KIT_DARK_STONE, SURFACE_ROCK);
        kit_box(with, AT(x, y - 0.75f, z - 0.27f), AT(0.17f, 0.25f, 0.22f));
    }
}

static void add_arrow_slit(kit *with, vec3s sill) {
    kit_paint(with, KIT_PALE_STONE, SURFACE_ROCK);
    kit_panel(with, AT(sill.x, sill.y - 0.2f, sill.z + KIT_LAYER), 0.3f, 1.6f, true);
    kit_paint(with, KIT_GLOOM, SURFACE_PLAIN);
    kit_panel(with, AT(sill.x, sill.y, sill.z + 2 * KIT_LAYER), 0.09f, 1.2f, false);
}

static void add_cannon(kit *with, vec3s foot) {
    shape_pen before = with->mesh.pen;
    shape_move(&with->mesh, foot);
    kit_paint(with, 0x8c3424, SURFACE_PLANKS);
    kit_box(with, AT(0, 0.4f, -0.15f), AT(0.3f, 0.22f, 0.6f));
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    for (int i = 0; with->fine && i < 4; i++) {
        shape_ball(&with->mesh,
                   i < 3 ? AT(0.95f + 0.16f * (float)i, 0.15f, 0.27f * (float)(i % 2))
                         : AT(1.11f, 0.38f, 0.09f),
                   AT(0.16f, 0.16f, 0.16f), 6);
    }
    shape_pen on_foot = with->mesh.pen;
    shape_move(&with->mesh, AT(0, 0.72f, -0.6f));
    shape_turn(&with->mesh, AT(1, 0, 0), QUARTER - 0.1f);
    kit_paint(with, 0xa87c38, SURFACE_PLAIN);
    shape_lathe(&with->mesh,
                (vec2s[]){{{0, -0.2f}},
                          {{0.26f, 0}},
                          {{0.17f, 1.9f}},
                          {{0.23f, 2}},
                          {{0.22f, 2.1f}},
                          {{0.12f, 2.1f}},
                          {{0, 1.4f}}},
                7, with->fine ? 9 : 5);
    with->mesh.pen = on_foot;
    kit_turn(with, QUARTER);
    kit_wheel(with, AT(0, 0.38f, 0.4f), 0.38f);
    kit_wheel(with, AT(0, 0.38f, -0.4f), 0.38f);
    with->mesh.pen = before;
}

void design_wall(kit *with, const world_building *building) {
    float length = building->footprint.half_width, depth = building->footprint.half_depth - 0.1f;
    float walk = WORLD_WALL_WALK;
    kit_paint(with, CURTAIN_STONE, SURFACE_STONE);
    kit_walls(with, (vec2s){{length, depth}}, 0, walk - 0.1f, 0);
    kit_paint(with, KIT_DARK_STONE, SURFACE_RUBBLE);
    kit_block(with, length, depth + 0.22f, -KIT_FOUNDATION, 1.1f);
    kit_paint(with, KIT_OLD_WOOD, SURFACE_PLANKS);
    kit_box(with, AT(0, walk - 0.1f, -0.2f), AT(length, 0.1f, depth + 0.15f));
    add_battlement(with, length, depth + 0.4f, walk);
    int bays = (int)(length / 2.2f);
    for (int i = 0; i < bays; i++) {
        float x = length * ((float)(2 * i + 1) / (float)bays - 1), bay = length / (float)bays;
        add_arrow_slit(with, AT(x, 2.2f, depth));
        if (i % 3 == 1) {
            add_cannon(with, AT(x - 0.7f, walk, 0.2f));
        }
        if (i > 0) {
            kit_paint(with, KIT_STONE, SURFACE_STONE);
            shape_pen before = with->mesh.pen;
            kit_place(with, AT(x - bay, 0, depth), -QUARTER);
            shape_prism(&with->mesh,
                        (vec2s[]){{{0, -1}}, {{0.7f, -1}}, {{0.55f, 2.6f}}, {{0, 3.6f}}}, 4, 0.4f);
            with->mesh.pen = before;
        }
        kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
        kit_beam(with, AT(x, walk - 1.3f, -depth), AT(x, walk - 0.15f, -depth - 0.3f), 0.1f);
    }
}

// A square shaft on a battered foot, with cornerstones.
static void add_shaft(kit *with, float half, float top) {
    kit_paint(with, KIT_DARK_STONE, SURFACE_RUBBLE);
    KIT_COLUMN(with, 4, {{half + 0.45f, -KIT_FOUNDATION}}, {{half + 0.1f, 1.7f}}, {{half, 1.8f}});
    kit_paint(with, KIT_STONE, SURFACE_STONE);
    kit_walls(with, (vec2s){{half, half}}, 0, top, 0);
    for (int i = 0; i < 4 * (int)(top - 2.4f); i++) {
        int course = i / 4;
        float x = i & 1 ? 1 : -1, z = i & 2 ? 1 : -1, wide = course % 2 ? 0.5f : 0.3f;
        kit_paint(with, kit_shade(KIT_PALE_STONE, 0.9f + 0.03f * (float)(i * 5 % 4)), SURFACE_ROCK);
        if (with->fine) {
            kit_box(with,
                    AT(x * (half + KIT_LAYER - wide), 2.25f + (float)course,
                       z * (half + KIT_LAYER - 0.8f + wide)),
                    AT(wide, 0.25f, 0.8f - wide));
        }
    }
}

static void add_crown(kit *with, float half, float deck, structure_surface floor) {
    kit_paint(with, floor == SURFACE_PLANKS ? KIT_OLD_WOOD : PAVING, floor);
    kit_block(with, half + 0.2f, half + 0.2f, deck - 0.4f, deck);
    for (int side = 0; side < 4; side++) {
        add_battlement(with, half + 0.4f - (side % 2 ? 0.52f : 0), half + 0.4f, deck);
        kit_turn(with, QUARTER);
    }
}

static kit_window tower_window(bool lit) {
    return (kit_window){
        .half_width = 0.32f, .height = 1.25f, .round = true, .lit = lit, .frame = KIT_PALE_STONE};
}

void design_tower(kit *with, const world_building *building) {
    float half = building->footprint.half_width - 0.1f, deck = building->footprint.height;
    add_shaft(with, half, deck - 0.3f);
    add_crown(with, half, deck, SURFACE_PLANKS);
    kit_flag(with, AT(half - 0.3f, deck, half - 0.3f), 5, 3, building->footprint.yaw);
    for (int side = 0; side < 4; side++) {
        if (side == 0) {
            kit_banner(with, AT(0, deck - 1.3f, half), 0.8f, 4.6f);
        } else {
            kit_add_window(with, AT(0, deck - 2.7f, half), tower_window(side % 2));
        }
        add_arrow_slit(with, AT(side ? 0 : 1.9f, 3, half));
        kit_turn(with, QUARTER);
    }
}

void design_gate_tower(kit *with, const world_building *building) {
    float half = building->footprint.half_width, eaves = world_eaves_height(building),
          top = building->footprint.height;
    float loft = eaves - 1.7f, depth = building->footprint.half_depth;
    kit_flag(with, AT(0, top - 0.3f, 0), 1.9f, 1.9f, building->footprint.yaw);
    kit_lamp(with, AT(0, 3.4f, depth + 0.3f));
    kit_banner(with, AT(0, loft - 0.6f, depth), 0.7f, 4.2f);
    shape_stretch(&with->mesh, AT(1, 1, depth / half));
    add_shaft(with, half, loft);
    kit_paint(with, KIT_WOOD, SURFACE_PLANKS);
    kit_walls(with, (vec2s){{half + 0.3f, half + 0.3f}}, loft, eaves + 0.2f, 0);
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_block(with, half + 0.36f, half + 0.36f, loft - 0.05f, loft + 0.15f);
    kit_paint(with, KIT_SLATE, SURFACE_SHINGLES);
    KIT_COLUMN(with, 4, {{0, eaves}}, {{half + 0.85f, eaves - 0.1f}}, {{half + 0.85f, eaves}},
               {{0.62f * half, eaves + 1.2f}}, {{0, top}});
    for (int side = 0; side < 4; side++) {
        for (int i = -1; i <= 1; i++) {
            float x = 0.68f * half * (float)i;
            kit_paint(with, KIT_GLOOM, SURFACE_PLAIN);
            kit_panel(with, AT(x, loft + 0.7f, half + 0.3f + KIT_LAYER), 0.3f, 0.6f, false);
            kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
            kit_beam(with, AT(x, loft - 0.7f, half - 0.05f), AT(x, loft + 0.05f, half + 0.25f),
                     0.09f);
        }
        if (side == 2) {
            kit_add_window(with, AT(0, 6, half), tower_window(true));
            kit_door(with, AT(0, 0.1f, half + 0.25f), 0.55f, 2.1f, KIT_WOOD);
        }
        kit_turn(with, QUARTER);
    }
}

// A leaf of the gate, swung back into the yard.
static void add_leaf(kit *with, float x) {
    kit_paint(with, 0x7c5030, SURFACE_PLANKS);
    kit_box(with, AT(x, 2.5f, -3.4f), AT(0.12f, 2.4f, 2));
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    for (int band = 0; band < 3; band++) {
        kit_box(with, AT(x, 0.9f + 1.6f * (float)band, -3.4f), AT(0.17f, 0.1f, 2.03f));
    }
}

void design_gate(kit *with, const world_building *building) {
    enum { SLICES = 15, BARS = 13 };
    const float spring = 4.4f, rise = WORLD_GATE_HEADROOM - spring;
    float half = building->footprint.half_width, depth = building->footprint.half_depth,
          deck = building->footprint.height;
    kit_paint(with, CURTAIN_STONE, SURFACE_STONE);
    for (int i = 0; i < SLICES; i++) {
        float from = HR_PI * (float)i / SLICES, to = HR_PI * (float)(i + 1) / SLICES;
        kit_slice(with, (vec2s){{-half * cosf(from), -half * cosf(to)}},
                  (vec2s){{spring + rise * sinf(from), spring + rise * sinf(to)}},
                  (vec2s){{deck, deck}}, depth);
    }
    kit_arch(with, (vec2s){{0, spring}}, (vec2s){{half, rise}}, depth + 0.1f);
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    for (int i = 0; i < BARS; i++) { // the portcullis, drawn up
        float x = 0.62f * (float)(2 * i + 1 - BARS) / 2;
        shape_tube(&with->mesh, AT(x, 6, 0.7f), AT(x, deck - 1, 0.7f), 0.04f, 0.13f, 4);
    }
    kit_box(with, AT(0, 6.6f, 0.7f), AT(4, 0.06f, 0.06f));
    kit_box(with, AT(0, 7.15f, 0.7f), AT(3, 0.06f, 0.06f));
    for (int side = 0; side < 2; side++) {
        add_leaf(with, (side ? 1 : -1) * (half - 0.15f));
    }
    kit_paint(with, PAVING, SURFACE_RUBBLE);
    kit_box(with, AT(0, -0.2f, -4.5f), AT(half - 1.2f, 0.24f, 9.5f));
    shape_pen before = with->mesh.pen;
    shape_move(&with->mesh, AT(0, deck - 0.3f, depth + 0.45f));
    kit_paint(with, KIT_BLUE, SURFACE_PLAIN);
    shape_prism(
        &with->mesh,
        (vec2s[]){
            {{0, -0.9f}}, {{0.6f, -0.3f}}, {{0.65f, 0.7f}}, {{-0.65f, 0.7f}}, {{-0.6f, -0.3f}}},
        5, 0.08f);
    kit_paint(with, KIT_GOLD, SURFACE_PLAIN);
    kit_log(with, AT(0, 0.05f, 0), AT(0, 0.05f, 0.15f), 0.36f);
    with->mesh.pen = before;
    for (int side = 0; side < 2; side++) {
        add_battlement(with, half, depth + 0.4f, deck);
        kit_turn(with, HR_PI);
    }
}

// They climb towards +x.
void design_stairs(kit *with, const world_building *building) {
    enum { STEPS = 16 };
    const world_footprint *site = &building->footprint;
    float tread = 2 * site->half_width / (STEPS + 2);
    for (int i = 0; i < STEPS; i++) {
        float top = site->height * (float)(i + 1) / STEPS,
              half = (i + 1 < STEPS ? 0.5f : 1.5f) * tread;
        float x = (float)i * tread + half - site->half_width;
        kit_paint(with, KIT_STONE, SURFACE_STONE);
        kit_box(with, AT(x, top / 2 - 0.1f, 0), AT(half, top / 2, site->half_depth));
        kit_paint(with, kit_shade(KIT_PALE_STONE, i % 2 ? 1 : 0.9f), SURFACE_ROCK);
        kit_box(with, AT(x - 0.03f, top - 0.05f, 0.03f),
                AT(half + 0.03f, 0.05f, site->half_depth + 0.03f));
    }
    kit_door(with, AT(0.6f * site->half_width, 0, site->half_depth), 0.6f, 2.1f, KIT_WOOD);
}

// An iron basket of embers.
static void add_brazier(kit *with, float deck) {
    enum { RIBS = 12 };
    kit_paint(with, KIT_DARK_STONE, SURFACE_STONE);
    KIT_COLUMN(with, 8, {{1.5f, deck}}, {{1.4f, deck + 0.5f}}, {{0, deck + 0.5f}});
    kit_paint(with, 0xb8380a, SURFACE_LAMP);
    KIT_COLUMN(with, 8, {{0.6f, deck + 0.5f}}, {{1.45f, deck + 1.3f}}, {{1.3f, deck + 1.8f}},
               {{0, deck + 2.1f}});
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    KIT_COLUMN(with, RIBS, {{1.7f, deck + 1.45f}}, {{1.85f, deck + 1.45f}}, {{1.9f, deck + 1.65f}},
               {{1.7f, deck + 1.65f}}, {{1.7f, deck + 1.45f}});
    for (int i = 0; i < RIBS; i++) {
        kit_beam(with, AT(0, deck + 0.45f, 0.8f), AT(0, deck + 1.3f, 1.7f), 0.1f);
        shape_tube(&with->mesh, AT(0, deck + 1.25f, 1.68f), AT(0, deck + 2.4f, 2.05f), 0.14f, 0.03f,
                   4);
        kit_turn(with, 2 * HR_PI / RIBS);
    }
}

void design_beacon(kit *with, const world_building *building) {
    float half = building->footprint.half_width - 0.1f, deck = building->footprint.height - 1.6f;
    add_shaft(with, half, deck - 0.3f);
    add_crown(with, half, deck, SURFACE_RUBBLE);
    add_brazier(with, deck);
    kit_paint(with, KIT_PALE_STONE, SURFACE_ROCK);
    kit_block(with, half + 0.15f, half + 0.15f, 8.55f, 8.85f);
    kit_door(with, AT(0, 0.2f, half + 0.3f), 0.95f, 3, 0x7c5030);
    for (int side = 0; side < 4; side++) {
        kit_banner(with, AT(0, deck - 1.5f, half), 1, 5.8f);
        kit_add_window(with, AT(-1.2f, 5.8f, half), tower_window(true));
        kit_add_window(with, AT(1.2f, 5.8f, half), tower_window(side % 2));
        kit_lamp(with, AT(side ? 0 : 1.8f, 3.2f, half + 0.3f));
        kit_turn(with, QUARTER);
    }
    kit_place(with, AT(0, 0, 3.5f), 0); // the yard's paving, where the three roads meet
    kit_paint(with, kit_shade(PAVING, 1.08f), SURFACE_RUBBLE);
    KIT_COLUMN(with, 16, {{11.4f, -0.2f}}, {{11.3f, 0.08f}}, {{0, 0.08f}});
    kit_paint(with, KIT_PALE_STONE, SURFACE_STONE);
    KIT_COLUMN(with, 16, {{11.9f, -0.2f}}, {{11.8f, 0.12f}}, {{11.1f, 0.12f}}, {{11.1f, 0}});
}
