#include "game/view/land/buildings/designs.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"

#define QUARTER (HR_PI / 2)
#define PICK(random, table) (table)[hr_random_below(random, HR_COUNT(table))]

enum { WHITEWASH = 0xeee4d2, FIELDSTONE = 0x9a9080, RED_TILES = 0xb25c3a };

// What a house's builder chose.
typedef struct house_style {
    hr_random random;
    uint32_t plaster, paint;
} house_style;

static void add_flower_box(kit *with, vec3s sill, house_style *style) {
    static const uint32_t blooms[] = {0xd83434, 0xe86aa0, 0xf0c030};
    uint32_t bloom = PICK(&style->random, blooms);
    for (int i = 0; with->fine && i < 5; i++) {
        kit_paint(with, i % 2 ? 0x4a7a2c : bloom, SURFACE_RUBBLE);
        shape_ball(&with->mesh, AT(sill.x + 0.19f * (float)(i - 2), sill.y + 0.02f, sill.z + 0.24f),
                   AT(0.15f, 0.13f, 0.13f), 4);
    }
}

static void add_house_window(kit *with, vec3s sill, house_style *style) {
    kit_add_window(with, sill,
                   (kit_window){.half_width = 0.33f,
                                .height = 0.95f,
                                .lit = hr_random_below(&style->random, 5) < 2,
                                .frame = WHITEWASH,
                                .shutters = style->paint});
}

// One storey of a wall at `z`: posts, with braces in the end bays and windows in some others.
static void add_framing(kit *with, float half_length, float z, vec2s storey, bool door,
                        house_style *style) {
    int bays = (int)(half_length / 1.7f) * 2 + 1;
    float bay = 2 * half_length / (float)bays, beams = z + KIT_LAYER;
    for (int i = 0; i <= bays; i++) {
        float x = bay * (float)i - half_length, middle = x + bay / 2;
        kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
        if (with->fine) {
            kit_beam(with, AT(x, storey.x, z), AT(x, storey.y, z), 0.09f);
        } else {
            kit_strip(with, (vec2s){{x, storey.x}}, (vec2s){{x, storey.y}}, 0.1f, beams);
        }
        if (i == bays || (door && 2 * i + 1 == bays)) {
            continue;
        }
        if (i % 2 == (bays > 3)) {
            vec3s sill = AT(middle, storey.y - 1.55f, z);
            kit_strip(with, (vec2s){{x, sill.y - 0.22f}}, (vec2s){{x + bay, sill.y - 0.22f}}, 0.07f,
                      beams);
            add_house_window(with, sill, style);
            add_flower_box(with, sill, style);
        } else {
            kit_strip(with, (vec2s){{x, storey.x}}, (vec2s){{x + bay, storey.y}}, 0.075f, beams);
            kit_strip(with, (vec2s){{x + bay, storey.x}}, (vec2s){{x, storey.y}}, 0.075f,
                      beams + 0.01f);
        }
    }
}

static void add_gable_framing(kit *with, float half, float z, vec2s span, house_style *style) {
    float collar = hr_mixf(span.x, span.y, 0.55f), reach = 0.45f * half;
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_strip(with, (vec2s){{-reach, collar}}, (vec2s){{reach, collar}}, 0.09f, z + KIT_LAYER);
    kit_strip(with, (vec2s){{0, collar}}, (vec2s){{0, span.y}}, 0.08f, z + KIT_LAYER);
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side * reach * 0.85f;
        kit_strip(with, (vec2s){{x, span.x}}, (vec2s){{x, collar}}, 0.08f, z + KIT_LAYER);
        kit_strip(with, (vec2s){{(float)side * half, span.x - 0.1f}}, (vec2s){{0, span.y - 0.1f}},
                  0.13f, z + 1.4f * KIT_LAYER);
    }
    add_house_window(with, AT(0, span.x + 0.45f, z), style);
}

static void add_chimney(kit *with, vec3s top) {
    kit_paint(with, FIELDSTONE, SURFACE_RUBBLE);
    kit_box(with, AT(top.x, top.y - 1.4f, top.z), AT(0.42f, 1.4f, 0.42f));
    kit_paint(with, KIT_DARK_STONE, SURFACE_ROCK);
    kit_box(with, top, AT(0.52f, 0.08f, 0.52f));
    kit_paint(with, RED_TILES, SURFACE_PLAIN);
    kit_log(with, top, AT(top.x, top.y + 0.5f, top.z), 0.17f);
}

// The pen has the roof's paint.
static void add_dormer(kit *with, vec3s foot, house_style *style) {
    shape_pen before = with->mesh.pen;
    kit_place(with, foot, QUARTER);
    shape_stretch(&with->mesh, AT(0.5f, 0.5f, 0.5f));
    kit_roof(with, 2, 1.6f, 2.8f, 4.2f);
    kit_paint(with, style->plaster, SURFACE_PLAIN);
    kit_walls(with, (vec2s){{2, 1.6f}}, -1, 2.8f, 4.2f);
    with->mesh.pen = before;
    kit_add_window(with, AT(foot.x, foot.y + 0.55f, foot.z + 1),
                   (kit_window){0.33f, 0.8f, .lit = true, .frame = KIT_TIMBER});
    with->mesh.pen = before;
}

// A tall house has a ground floor of stone, and its upper floor juts out.
void design_house(kit *with, const world_building *building) {
    static const uint32_t plasters[] = {0xeadfc8, 0xecc88c, 0xe4dad0, 0xe0b094, 0xd4dcc0},
                          paints[] = {0x3c7a5c, 0x3a6a9c, 0xa43c2c},
                          tiles[] = {RED_TILES, 0x9a5238, 0xc4764a};
    const world_footprint *site = &building->footprint;
    house_style style = {.random = {(uint64_t)site->centre.x}};
    style.plaster = PICK(&style.random, plasters);
    style.paint = PICK(&style.random, paints);
    float ridge = site->height, eaves = world_eaves_height(building);
    bool tall = ridge > 8;
    float floor = tall ? 2.5f : 0.9f, inset = tall ? 0.3f : -0.1f, width = site->half_width,
          depth = site->half_depth;
    kit_paint(with, FIELDSTONE, SURFACE_RUBBLE);
    if (tall) {
        kit_walls(with, (vec2s){{width - inset, depth - inset}}, -KIT_FOUNDATION, floor, 0);
    } else {
        kit_block(with, width - inset, depth - inset, -KIT_FOUNDATION, floor);
    }
    kit_paint(with, style.plaster, SURFACE_PLAIN);
    kit_walls(with, (vec2s){{width, depth}}, floor, eaves, ridge);
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_block(with, width + 0.1f, depth + 0.1f, floor - 0.1f, floor + 0.12f);
    kit_block(with, width + 0.1f, depth + 0.1f, eaves - 0.2f, eaves + 0.02f);
    kit_door(with, AT(0, 0.1f, depth - inset + 0.02f), 0.55f, 2.05f, style.paint);
    kit_lamp(with, AT(1.05f, 2, depth - inset + 0.25f));
    add_chimney(with, AT(0.55f * width, ridge + 0.9f, -0.25f * depth));
    kit_paint(with, tall ? PICK(&style.random, tiles) : 0xb8985c,
              tall ? SURFACE_TILES : SURFACE_THATCH);
    for (int side = 0; tall && side < 2; side++) {
        add_dormer(with, AT(-0.35f * width, eaves + 0.6f, depth - 1.5f), &style);
        kit_turn(with, HR_PI);
    }
    kit_roof(with, width, depth, eaves, ridge);
    for (int side = 0; side < 4; side++) {
        float half = side % 2 ? depth : width, z = side % 2 ? width : depth;
        add_framing(with, half, z, (vec2s){{floor, eaves}}, side == 0 && !tall, &style);
        for (int i = -1; tall && i <= 1; i += 2) {
            add_house_window(with, AT(0.56f * half * (float)i, 1.05f, z - inset), &style);
        }
        if (side % 2) {
            add_gable_framing(with, half, z, (vec2s){{eaves, ridge}}, &style);
        }
        kit_turn(with, QUARTER);
    }
}

void design_barn(kit *with, const world_building *building) {
    const world_footprint *site = &building->footprint;
    float width = site->half_width, depth = site->half_depth, eaves = world_eaves_height(building);
    kit_paint(with, FIELDSTONE, SURFACE_RUBBLE);
    kit_block(with, width + 0.1f, depth + 0.1f, -KIT_FOUNDATION, 0.8f);
    kit_paint(with, site->height > 8 ? 0x9c4834 : KIT_WOOD, SURFACE_PLANKS);
    kit_walls(with, (vec2s){{width, depth}}, 0, eaves, site->height);
    kit_paint(with, 0xa89060, SURFACE_THATCH);
    kit_roof(with, width, depth, eaves, site->height);
    for (int side = 0; side < 4; side++) {
        float z = (side % 2 ? width : depth) + 0.1f, half = side % 2 ? depth : width;
        kit_paint(with, KIT_TIMBER, SURFACE_PLANKS);
        kit_panel(with, AT(0, 0, z + KIT_LAYER), 1.6f, 3, false);
        kit_box(with, AT(half, eaves / 2, z - 0.1f), AT(0.14f, eaves / 2, 0.14f));
        kit_paint(with, KIT_OLD_WOOD, SURFACE_PLAIN);
        for (int i = -1; i <= 1; i++) {
            float x = 1.6f * (float)i;
            kit_strip(with, (vec2s){{x, 0}}, (vec2s){{x, 3}}, 0.09f, z + 2 * KIT_LAYER);
            kit_strip(with, i ? (vec2s){{x, 0}} : (vec2s){{-1.7f, 3}}, (vec2s){{i ? 0 : 1.7f, 3}},
                      0.09f, z + 2.4f * KIT_LAYER);
        }
        kit_paint(with, KIT_GLOOM, SURFACE_PLAIN);
        if (side % 2) {
            kit_panel(with, AT(0, eaves + 0.7f, z), 0.6f, 1.4f, false);
        }
        kit_turn(with, QUARTER);
    }
}

void design_hall(kit *with, const world_building *building) {
    const world_footprint *site = &building->footprint;
    float width = site->half_width, depth = site->half_depth, eaves = world_eaves_height(building);
    kit_window window = {0.4f, 0.42f * eaves, .round = true, .frame = KIT_PALE_STONE};
    kit_paint(with, KIT_DARK_STONE, SURFACE_STONE);
    kit_block(with, width + 0.1f, depth + 0.1f, -KIT_FOUNDATION, 0.9f);
    kit_paint(with, 0xc0b098, SURFACE_RUBBLE);
    kit_walls(with, (vec2s){{width, depth}}, 0, eaves, site->height);
    kit_paint(with, KIT_SLATE, SURFACE_SHINGLES);
    kit_roof(with, width, depth, eaves, site->height);
    add_chimney(with, AT(0.7f * width, site->height + 0.5f, -0.3f * depth));
    kit_door(with, AT(0, 0.1f, depth + 0.1f), 0.7f, 2.4f, KIT_WOOD);
    for (int side = 0; side < 2; side++) {
        for (int i = -2; i <= 2; i++) {
            float x = 0.38f * width * (float)i;
            window.lit = (i + side) % 3 != 0;
            if (i || side) {
                kit_add_window(with, AT(x, 0.36f * eaves, depth), window);
            }
            kit_paint(with, KIT_PALE_STONE, SURFACE_STONE);
            kit_box(with, AT(x + 0.19f * width, 0.35f * eaves, depth + 0.1f),
                    AT(0.24f, 0.4f * eaves, 0.26f));
        }
        kit_turn(with, QUARTER);
        kit_add_window(with, AT(0, 0.7f * eaves, width), window);
        kit_turn(with, QUARTER);
    }
}

// It says ten past seven, as the sun does.
static void add_clock(kit *with, vec2s centre, float z) {
    const float radius = 1.05f, hands[2][2] = {{7.17f, 0.52f}, {2, 0.8f}}; // in hours, and radii
    kit_paint(with, KIT_GOLD, SURFACE_PLAIN);
    shape_rod(&with->mesh, AT(centre.x, centre.y, z), AT(centre.x, centre.y, z + KIT_LAYER),
              radius + 0.1f, radius + 0.1f, 16);
    kit_paint(with, 0x24386c, SURFACE_PLAIN);
    shape_rod(&with->mesh, AT(centre.x, centre.y, z), AT(centre.x, centre.y, z + 2 * KIT_LAYER),
              radius, radius, 16);
    kit_paint(with, KIT_GOLD, SURFACE_PLAIN);
    for (int i = 0; with->fine && i < 14; i++) {
        float angle = HR_PI / 6 * (i < 12 ? (float)i : hands[i - 12][0]);
        vec2s way = {{radius * sinf(angle), radius * cosf(angle)}};
        kit_strip(with, glms_vec2_muladds(way, i < 12 ? 0.72f : -0.15f, centre),
                  glms_vec2_muladds(way, i < 12 ? 0.92f : hands[i - 12][1], centre), 0.05f,
                  z + 3 * KIT_LAYER);
    }
}

void design_chapel(kit *with, const world_building *building) {
    float half = building->footprint.half_width - 0.3f, eaves = world_eaves_height(building),
          top = building->footprint.height;
    kit_paint(with, 0xc0b098, SURFACE_RUBBLE);
    kit_block(with, half + 0.2f, half + 0.2f, -KIT_FOUNDATION, 4.2f);
    kit_paint(with, WHITEWASH, SURFACE_PLAIN);
    kit_walls(with, (vec2s){{half, half}}, 0, eaves, 0);
    kit_paint(with, KIT_PALE_STONE, SURFACE_STONE);
    kit_block(with, half + 0.3f, half + 0.3f, 4.2f, 4.45f);
    kit_block(with, half + 0.18f, half + 0.18f, eaves - 3.7f, eaves - 3.45f);
    kit_door(with, AT(0, 0.1f, half + 0.2f), 0.85f, 2.9f, 0x7c3428);
    for (int side = 0; side < 4; side++) {
        kit_paint(with, KIT_PALE_STONE, SURFACE_STONE);
        kit_box(with, AT(half - 0.22f, (eaves + 4) / 2, half - 0.22f),
                AT(0.3f, (eaves - 4) / 2, 0.3f));
        for (int i = -1; i <= 1; i += 2) {
            kit_add_window(with, AT(0.75f * (float)i, eaves - 2.9f, half),
                           (kit_window){0.42f, 2, .round = true, .frame = KIT_PALE_STONE});
        }
        kit_add_window(
            with, AT(0, 5.1f, half),
            (kit_window){0.25f, 1.1f, .round = true, .lit = true, .frame = KIT_PALE_STONE});
        add_clock(with, (vec2s){{0, eaves - 5.3f}}, half);
        kit_turn(with, QUARTER);
    }
    kit_paint(with, 0x4e8a7c, SURFACE_SHINGLES); // copper
    KIT_COLUMN(with, 4, {{0, eaves}}, {{half + 0.6f, eaves}}, {{half + 0.6f, eaves + 0.15f}},
               {{half - 1, eaves + 1.3f}});
    KIT_COLUMN(with, 8, {{half - 0.4f, eaves + 0.6f}}, {{0.9f, eaves + 3.6f}}, {{0, top + 0.5f}});
    kit_paint(with, KIT_GOLD, SURFACE_PLAIN);
    shape_ball(&with->mesh, AT(0, top + 0.4f, 0), AT(0.25f, 0.25f, 0.25f), 6);
    kit_beam(with, AT(0, top, 0), AT(0, top + 1.8f, 0), 0.05f);
    kit_box(with, AT(0.1f, top + 1.3f, 0), AT(0.5f, 0.09f, 0.04f));
}

void design_windmill(kit *with, const world_building *building) {
    float foot = building->footprint.half_width, eaves = world_eaves_height(building),
          neck = 0.66f * foot;
    kit_paint(with, FIELDSTONE, SURFACE_RUBBLE);
    KIT_COLUMN(with, 12, {{foot + 0.1f, -KIT_FOUNDATION}}, {{foot, 2.8f}}, {{foot - 0.4f, 3}});
    kit_paint(with, WHITEWASH, SURFACE_PLAIN);
    KIT_COLUMN(with, 12, {{foot - 0.2f, 2.8f}}, {{neck, eaves}});
    kit_paint(with, KIT_WOOD, SURFACE_SHINGLES);
    KIT_COLUMN(with, 12, {{0, eaves}}, {{neck + 0.45f, eaves}}, {{neck + 0.1f, eaves + 1.4f}},
               {{0.5f * neck, eaves + 2.7f}}, {{0, building->footprint.height}});
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_log(with, AT(0, DESIGN_SAILS_HUB.y, 0), DESIGN_SAILS_HUB, 0.3f);
    kit_door(with, AT(0, 0.1f, foot + 0.05f), 0.5f, 2.05f, 0x3c7a5c);
    for (int i = 0; i < 4; i++) {
        float y = 4.2f + 3 * (float)(i % 2);
        kit_add_window(with, AT(0, y, hr_mixf(foot - 0.2f, neck, (y - 2.8f) / (eaves - 2.8f))),
                       (kit_window){0.28f, 0.8f, .lit = i < 2, .frame = KIT_TIMBER});
        kit_turn(with, QUARTER);
    }
}

void design_sails(kit *with) {
    const float length = 8.2f, width = 1.9f;
    for (int sail = 0; sail < 4; sail++) {
        kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
        kit_box(with, AT(0, length / 2, 0.1f), AT(0.11f, length / 2, 0.11f));
        for (int bar = 0; with->fine && bar < 7; bar++) {
            kit_box(with, AT(width / 2 - 0.15f, 1.8f + 1.05f * (float)bar, 0.05f),
                    AT(width / 2 + 0.2f, 0.04f, 0.04f));
        }
        kit_paint(with, KIT_CANVAS, SURFACE_PLAIN);
        kit_box(with, AT(width / 2, length / 2 + 0.85f, -0.03f),
                AT(width / 2 - 0.1f, length / 2 - 0.95f, 0.02f));
        shape_turn(&with->mesh, AT(0, 0, 1), QUARTER);
    }
}
