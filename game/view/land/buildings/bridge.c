// Three arches on two piers. It runs along x, and stands on the water's level.
#include "game/view/land/buildings/designs.h"

#include "engine/base/scalar.h"

#define SPAN 10.4f     // from the middle of one arch to the next
#define OPENING 4.3f   // half of one
#define PIER_FOOT (-3) // in the river's bed

enum { SANDSTONE = 0xb89c78 };

static float deck_at(float x) {
    return world_bridge_deck(WORLD_BRIDGE_Z + x);
}

static float crown_of(float middle) {
    return deck_at(middle) - 1.25f;
}

// The body between two values of x, over these undersides.
static void add_body(kit *with, vec2s x, vec2s underside) {
    kit_paint(with, SANDSTONE, SURFACE_RUBBLE);
    kit_slice(with, x, underside, (vec2s){{deck_at(x.x) - 0.2f, deck_at(x.y) - 0.2f}},
              WORLD_BRIDGE_HALF_WIDTH - 0.15f);
}

static void add_arch(kit *with, float middle) {
    const int slices = with->fine ? 15 : 7;
    float crown = crown_of(middle);
    for (int i = 0; i < slices; i++) {
        float from = HR_PI * (float)i / (float)slices, to = HR_PI * (float)(i + 1) / (float)slices;
        add_body(with, (vec2s){{middle - OPENING * cosf(from), middle - OPENING * cosf(to)}},
                 (vec2s){{crown * sinf(from), crown * sinf(to)}});
    }
    kit_arch(with, (vec2s){{middle, 0}}, (vec2s){{OPENING, crown}},
             WORLD_BRIDGE_HALF_WIDTH - 0.05f);
}

// With a cutwater at each end, which carries a lamp.
static void add_pier(kit *with, float x) {
    const float half = SPAN / 2 - OPENING, width = WORLD_BRIDGE_HALF_WIDTH;
    add_body(with, (vec2s){{x - half, x + half}}, (vec2s){{0, 0}});
    kit_paint(with, KIT_DARK_STONE, SURFACE_STONE);
    kit_box(with, AT(x, PIER_FOOT / 2.0f, 0), AT(half + 0.1f, 0.3f - PIER_FOOT / 2.0f, width));
    kit_box(with, AT(x + half, 2, 0), AT(half, 2, width - 0.3f)); // a core, seen once an arch falls
    for (int side = -1; side <= 1; side += 2) {
        shape_pen before = with->mesh.pen;
        kit_place(with, AT(x, 0, (float)side * (width - 0.1f)), HR_PI / 4);
        kit_paint(with, kit_shade(SANDSTONE, 0.85f), SURFACE_STONE);
        KIT_COLUMN(with, 4, {{0.85f, PIER_FOOT}}, {{0.75f, 1.7f}}, {{0.45f, 2.5f}},
                   {{0.45f, deck_at(x) + 1.2f}}, {{0.56f, deck_at(x) + 1.3f}},
                   {{0, deck_at(x) + 1.6f}});
        kit_lamp(with, AT(0, deck_at(x) + 1.8f, 0));
        with->mesh.pen = before;
    }
}

static void add_roadway(kit *with) {
    const int slices = with->fine ? 22 : 8;
    const float length = WORLD_BRIDGE_HALF_LENGTH, width = WORLD_BRIDGE_HALF_WIDTH;
    for (int i = 0; i < slices; i++) {
        vec2s x = {{length * (2 * (float)i / (float)slices - 1),
                    length * (2 * (float)(i + 1) / (float)slices - 1)}};
        vec2s deck = {{deck_at(x.x), deck_at(x.y)}};
        kit_paint(with, 0x9c9080, SURFACE_RUBBLE);
        kit_slice(with, x, glms_vec2_subs(deck, 0.3f), deck, width - 0.5f);
        for (int side = -1; side <= 1; side += 2) {
            shape_pen before = with->mesh.pen;
            shape_move(&with->mesh, AT(0, 0, (float)side * (width - 0.35f)));
            kit_paint(with, SANDSTONE, SURFACE_STONE);
            kit_slice(with, x, deck, glms_vec2_adds(deck, 0.8f), 0.27f);
            kit_paint(with, kit_shade(KIT_PALE_STONE, i % 2 ? 1 : 0.92f), SURFACE_ROCK);
            kit_slice(with, x, glms_vec2_subs(deck, 0.25f), glms_vec2_adds(deck, 0.05f), 0.42f);
            kit_slice(with, x, glms_vec2_adds(deck, 0.8f), glms_vec2_adds(deck, 0.98f), 0.37f);
            with->mesh.pen = before;
        }
    }
}

void design_bridge(kit *with, const world_building *building) {
    const float length = building->footprint.half_width, width = building->footprint.half_depth;
    add_roadway(with);
    add_arch(with, 0);
    for (int end = 0; end < 2; end++) {
        add_arch(with, SPAN);
        add_pier(with, SPAN / 2);
        add_body(with, (vec2s){{SPAN + OPENING, length}}, (vec2s){{0, 0}});
        kit_box(with, AT((SPAN + OPENING + length) / 2, PIER_FOOT / 2.0f, 0),
                AT((length - SPAN - OPENING) / 2, -PIER_FOOT / 2.0f, width - 0.15f));
        for (int side = -1; side <= 1; side += 2) {
            shape_pen before = with->mesh.pen;
            shape_move(&with->mesh, AT(length, deck_at(length), (float)side * (width - 0.35f)));
            kit_paint(with, SANDSTONE, SURFACE_STONE);
            KIT_COLUMN(with, 4, {{0.55f, -3}}, {{0.55f, 1.4f}}, {{0.68f, 1.5f}}, {{0, 1.9f}});
            kit_paint(with, KIT_PALE_STONE, SURFACE_ROCK);
            shape_ball(&with->mesh, AT(0, 2.05f, 0), AT(0.3f, 0.3f, 0.3f), with->fine ? 8 : 4);
            with->mesh.pen = before;
        }
        kit_turn(with, HR_PI);
    }
}
