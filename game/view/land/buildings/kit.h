// The parts that buildings and props are made of, for material_structure. Lengths are metres. What
// belongs on a wall is made for one that faces +z: turn the pen for the others.
#pragma once

#include "game/view/shapes.h"
#include "shaders_sw/structure.h"

#define KIT_FOUNDATION 1.5f // below the ground, which is coarser from afar

// Layers on a wall stand this far apart, so that their depths can be told apart from afar.
#define KIT_LAYER 0.05f

enum {
    KIT_STONE = 0x9d917e,
    KIT_DARK_STONE = 0x6c685c,
    KIT_PALE_STONE = 0xb8aa90,
    KIT_TIMBER = 0x634733,
    KIT_WOOD = 0x8a6440,
    KIT_OLD_WOOD = 0x8c7c68,
    KIT_SLATE = 0x566886,
    KIT_IRON = 0x38363c,
    KIT_GLOOM = 0x1a1820,
    KIT_CANVAS = 0xe8dcc4,
    KIT_STRAW = 0xc9a458,
    KIT_BLUE = 0x2a5cc0,
    KIT_GOLD = 0xe6b04a,
};

typedef struct kit {
    shape_mesh mesh;
    bool fine; // parts thinner than about 0.12 m are wanted too
} kit;

void kit_paint(kit *with, uint32_t colour, structure_surface surface);

// Turns the pen about y; moves it and then turns it.
void kit_turn(kit *with, float yaw);
void kit_place(kit *with, vec3s offset, float yaw);

// `colour` times `factor`.
uint32_t kit_shade(uint32_t colour, float factor);

void kit_box(kit *with, vec3s centre, vec3s half_size);

// A box about the y axis, from `bottom` to `top`.
void kit_block(kit *with, float half_width, float half_depth, float bottom, float top);

// A square timber with open ends, and a log with flat ones.
void kit_beam(kit *with, vec3s from, vec3s to, float half_side);
void kit_log(kit *with, vec3s from, vec3s to, float radius);

// shape_lathe with flat faces. The profile's radii reach the middles of the faces.
void kit_column(kit *with, const vec2s *profile, int count, int sides);
#define KIT_COLUMN(with, sides, ...)                                                               \
    kit_column(with, (vec2s[]){__VA_ARGS__}, sizeof((vec2s[]){__VA_ARGS__}) / sizeof(vec2s), sides)

// A flat strip on the wall at `z`, between two points of it.
void kit_strip(kit *with, vec2s from, vec2s to, float half_width, float z);

// An upright panel on its `sill`, with a round top or a level one.
void kit_panel(kit *with, vec3s sill, float half_width, float height, bool round);

// A slice of a wall between two values of x, each with its own bottom and top. Its ends are open.
void kit_slice(kit *with, vec2s x, vec2s bottom, vec2s top, float half_depth);

// The ring of stones about half an ellipse, whose middle is `centre`.
void kit_arch(kit *with, vec2s centre, vec2s radii, float half_depth);

typedef struct kit_window {
    float half_width, height;
    bool round, lit;
    uint32_t frame;
    uint32_t shutters; // their colour, or 0 for none
} kit_window;

// These set the paint themselves.
void kit_add_window(kit *with, vec3s sill, kit_window window);
void kit_door(kit *with, vec3s sill, float half_width, float height, uint32_t colour);
void kit_lamp(kit *with, vec3s centre);
void kit_barrel(kit *with, vec3s foot);
void kit_wheel(kit *with, vec3s hub, float radius); // its axle lies along z

// Cloth that the wind moves: one hangs from `top`, and one flies from a pole that stands on `foot`.
void kit_banner(kit *with, vec3s top, float half_width, float length);
void kit_flag(kit *with, vec3s foot, float pole, float length, float building_yaw);

// The two slopes of a roof whose ridge lies along x, over walls of these half sizes.
void kit_roof(kit *with, float half_width, float half_depth, float eaves, float ridge);

// Four walls, darker where they near what overhangs them. With a `ridge` above the `eaves`, they
// have the gables of such a roof.
void kit_walls(kit *with, vec2s half_size, float bottom, float eaves, float ridge);
