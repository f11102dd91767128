#include "game/view/land/buildings/kit.h"

#include "engine/base/scalar.h"
#include "shaders_sw/scene.h"

// Under eaves or a battlement, a wall darkens over this many metres to this share of its colour.
#define SHELTERED_HEIGHT 1.9f
#define SHELTERED_SHADE 0.46f

enum { FLAME = 0xffc060, EMBER = 0xd85a14, DARK_GLASS = 0x232c40 };

void kit_paint(kit *with, uint32_t colour, structure_surface surface) {
    with->mesh.pen.colour = colour;
    with->mesh.pen.surface = (uint8_t)surface;
}

void kit_turn(kit *with, float yaw) {
    shape_turn(&with->mesh, AT(0, 1, 0), yaw);
}

void kit_place(kit *with, vec3s offset, float yaw) {
    shape_move(&with->mesh, offset);
    kit_turn(with, yaw);
}

uint32_t kit_shade(uint32_t colour, float factor) {
    uint32_t shaded = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        shaded |= (uint32_t)hr_minf((float)(colour >> shift & 255) * factor, 255) << shift;
    }
    return shaded;
}

void kit_box(kit *with, vec3s centre, vec3s half_size) {
    shape_box(&with->mesh, centre, half_size, 0);
}

void kit_block(kit *with, float half_width, float half_depth, float bottom, float top) {
    kit_box(with, AT(0, (bottom + top) / 2, 0), AT(half_width, (top - bottom) / 2, half_depth));
}

void kit_beam(kit *with, vec3s from, vec3s to, float half_side) {
    shape_tube(&with->mesh, from, to, 1.41f * half_side, 1.41f * half_side, 4);
}

void kit_log(kit *with, vec3s from, vec3s to, float radius) {
    shape_rod(&with->mesh, from, to, radius, radius, with->fine ? 7 : 4);
}

void kit_column(kit *with, const vec2s *profile, int count, int sides) {
    float reach = tanf(HR_PI / (float)sides); // half a face, for each metre of radius
    shape_pen before = with->mesh.pen;
    for (int side = 0; side < sides; side++) {
        for (const vec2s *low = profile, *high = low + 1; high < profile + count; low++, high++) {
            vec3s corners[] = {
                AT(-low->x * reach, low->y, low->x), AT(low->x * reach, low->y, low->x),
                AT(high->x * reach, high->y, high->x), AT(-high->x * reach, high->y, high->x)};
            shape_polygon(&with->mesh, corners + (low->x == 0), 4 - (low->x == 0 || high->x == 0));
        }
        kit_turn(with, 2 * HR_PI / (float)sides);
    }
    with->mesh.pen = before;
}

void kit_strip(kit *with, vec2s from, vec2s to, float half_width, float z) {
    vec2s side = glms_vec2_scale_as((vec2s){{to.y - from.y, from.x - to.x}}, half_width);
    shape_polygon(
        &with->mesh,
        (vec3s[]){AT(from.x - side.x, from.y - side.y, z), AT(from.x + side.x, from.y + side.y, z),
                  AT(to.x + side.x, to.y + side.y, z), AT(to.x - side.x, to.y - side.y, z)},
        4);
}

void kit_panel(kit *with, vec3s sill, float half_width, float height, bool round) {
    enum { MOST_STEPS = 6 };
    int steps = round ? (with->fine ? MOST_STEPS : 3) : 1;
    vec3s corners[MOST_STEPS + 3] = {AT(-half_width, 0, 0), AT(half_width, 0, 0)};
    for (int i = 0; i <= steps; i++) {
        float angle = HR_PI * (float)i / (float)steps;
        corners[2 + i] =
            AT(half_width * cosf(angle), height + (round ? half_width * (sinf(angle) - 1) : 0), 0);
    }
    for (int i = 0; i < steps + 3; i++) {
        corners[i] = glms_vec3_add(corners[i], sill);
    }
    shape_polygon(&with->mesh, corners, steps + 3);
}

void kit_slice(kit *with, vec2s x, vec2s bottom, vec2s top, float half_depth) {
    const vec2s around[5] = {{{bottom.x, half_depth}},
                             {{top.x, half_depth}},
                             {{top.x, -half_depth}},
                             {{bottom.x, -half_depth}},
                             {{bottom.x, half_depth}}};
    const float far[5] = {bottom.y, top.y, top.y, bottom.y, bottom.y};
    for (int i = 0; i < 4; i++) {
        shape_polygon(&with->mesh,
                      (vec3s[]){AT(x.x, around[i].x, around[i].y), AT(x.y, far[i], around[i].y),
                                AT(x.y, far[i + 1], around[i + 1].y),
                                AT(x.x, around[i + 1].x, around[i + 1].y)},
                      4);
    }
}

void kit_arch(kit *with, vec2s centre, vec2s radii, float half_depth) {
    enum { STONES = 15 };
    for (int stone = 0; stone < STONES; stone++) {
        vec2s outline[4];
        float length = stone == STONES / 2 ? 0.85f : stone % 2 ? 0.7f : 0.55f;
        for (int i = 0; i < 4; i++) {
            float angle = HR_PI * (float)(stone + (i > 1)) / STONES,
                  out = i == 1 || i == 2 ? length : -0.06f;
            outline[i] = (vec2s){{centre.x + (radii.x + out) * cosf(angle),
                                  centre.y + (radii.y + out) * sinf(angle)}};
        }
        kit_paint(with, kit_shade(KIT_PALE_STONE, stone % 2 ? 1 : 0.86f), SURFACE_ROCK);
        shape_prism(&with->mesh, outline, 4, half_depth);
    }
}

// Paints the vertices from `first` on that lie above `height`.
static void paint_above(kit *with, int first, float height, uint32_t colour) {
    for (int i = first; i < with->mesh.vertex_count; i++) {
        if (with->mesh.vertices[i].position.y > with->mesh.vertices[first].position.y + height) {
            with->mesh.vertices[i].colour = colour;
        }
    }
}

void kit_add_window(kit *with, vec3s sill, kit_window window) {
    const float rim = 0.13f, half = window.half_width;
    kit_paint(with, window.frame, SURFACE_PLAIN);
    kit_panel(with, AT(sill.x, sill.y - rim, sill.z + KIT_LAYER), half + rim,
              window.height + 2 * rim, window.round);
    if (with->fine) {
        kit_box(with, AT(sill.x, sill.y - 0.07f, sill.z + 0.1f), AT(half + 0.2f, 0.06f, 0.14f));
        kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
        kit_strip(with, (vec2s){{sill.x, sill.y}}, (vec2s){{sill.x, sill.y + window.height}},
                  0.025f, sill.z + 2.6f * KIT_LAYER);
        for (int bar = 1; bar < 3; bar++) {
            float y = sill.y + window.height * (float)bar / 3;
            kit_strip(with, (vec2s){{sill.x - half, y}}, (vec2s){{sill.x + half, y}}, 0.02f,
                      sill.z + 2.6f * KIT_LAYER);
        }
    }
    // The light of a hearth comes from below, and dark glass shows the sky at its top.
    int first = with->mesh.vertex_count;
    kit_paint(with, window.lit ? FLAME : DARK_GLASS, window.lit ? SURFACE_LAMP : SURFACE_PLAIN);
    kit_panel(with, AT(sill.x, sill.y, sill.z + 2 * KIT_LAYER), half, window.height, window.round);
    paint_above(with, first, 0.1f, window.lit ? kit_shade(EMBER, 0.7f) : 0x5a6e96);
    kit_paint(with, window.shutters, SURFACE_PLANKS);
    for (int side = -1; window.shutters && side <= 1; side += 2) {
        kit_panel(
            with,
            AT(sill.x + (float)side * (1.5f * half + rim), sill.y - 0.04f, sill.z + 2 * KIT_LAYER),
            0.5f * half, window.height + 0.08f, false);
    }
}

void kit_door(kit *with, vec3s sill, float half_width, float height, uint32_t colour) {
    kit_paint(with, KIT_PALE_STONE, SURFACE_ROCK);
    kit_panel(with, AT(sill.x, sill.y, sill.z + KIT_LAYER), half_width + 0.25f, height + 0.25f,
              true);
    kit_box(with, AT(sill.x, sill.y - 0.05f, sill.z + 0.3f), AT(half_width + 0.35f, 0.18f, 0.35f));
    kit_paint(with, colour, SURFACE_PLANKS);
    kit_panel(with, AT(sill.x, sill.y, sill.z + 2 * KIT_LAYER), half_width, height, true);
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    for (int i = 0; with->fine && i < 2; i++) {
        float y = sill.y + height * (0.22f + 0.42f * (float)i);
        kit_strip(with, (vec2s){{sill.x - half_width, y}}, (vec2s){{sill.x + 0.6f * half_width, y}},
                  0.04f, sill.z + 2.6f * KIT_LAYER);
    }
}

void kit_lamp(kit *with, vec3s centre) {
    shape_pen before = with->mesh.pen;
    shape_move(&with->mesh, centre);
    int first = with->mesh.vertex_count;
    kit_paint(with, FLAME, SURFACE_LAMP);
    KIT_COLUMN(with, 4, {{0.09f, -0.17f}}, {{0.14f, 0.15f}});
    paint_above(with, first, 0.1f, EMBER);
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    if (with->fine) {
        KIT_COLUMN(with, 4, {{0, 0.15f}}, {{0.2f, 0.15f}}, {{0, 0.36f}});
        KIT_COLUMN(with, 4, {{0, -0.28f}}, {{0.11f, -0.17f}});
    }
    with->mesh.pen = before;
}

void kit_barrel(kit *with, vec3s foot) {
    shape_pen before = with->mesh.pen;
    int sides = with->fine ? 10 : 5;
    shape_move(&with->mesh, foot);
    kit_paint(with, KIT_WOOD, SURFACE_PLANKS);
    KIT_COLUMN(with, sides, {{0.33f, -0.1f}}, {{0.42f, 0.33f}}, {{0.42f, 0.67f}}, {{0.34f, 1}},
               {{0, 0.94f}});
    kit_paint(with, KIT_IRON, SURFACE_PLAIN);
    if (with->fine) {
        KIT_COLUMN(with, sides, {{0.41f, 0.19f}}, {{0.43f, 0.27f}});
        KIT_COLUMN(with, sides, {{0.425f, 0.73f}}, {{0.405f, 0.81f}});
    }
    with->mesh.pen = before;
}

void kit_wheel(kit *with, vec3s hub, float radius) {
    shape_pen before = with->mesh.pen;
    shape_move(&with->mesh, hub);
    shape_turn(&with->mesh, AT(1, 0, 0), HR_PI / 2);
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    float inner = 0.8f * radius;
    KIT_COLUMN(with, with->fine ? 12 : 6, {{inner, -0.06f}}, {{radius, -0.06f}}, {{radius, 0.06f}},
               {{inner, 0.06f}}, {{inner, -0.06f}});
    kit_paint(with, KIT_WOOD, SURFACE_PLAIN);
    for (int i = 0; with->fine && i < 4; i++) {
        kit_beam(with, AT(-inner, 0, 0), AT(inner, 0, 0), 0.035f);
        kit_turn(with, HR_PI / 4);
    }
    with->mesh.pen = before;
}

// A band of cloth, seen from both sides, between two edges that run from `from` to `to`. It
// flutters more the farther along it is: `slack` says how much at its two ends, from 0 to 1.
static void add_cloth(kit *with, const vec3s from[2], const vec3s to[2], vec2s slack) {
    const int steps = with->fine ? 5 : 2;
    for (int i = 0; i < 2 * steps; i++) {
        int first = with->mesh.vertex_count, step = i / 2;
        vec3s corners[4];
        float along[4];
        for (int corner = 0; corner < 4; corner++) {
            int edge = (corner == 1 || corner == 2) ^ i % 2;
            along[corner] = (float)(step + (corner > 1)) / (float)steps;
            corners[corner] = glms_vec3_lerp(from[edge], to[edge], along[corner]);
        }
        shape_polygon(&with->mesh, corners, 4);
        for (int corner = 0; first + corner < with->mesh.vertex_count; corner++) {
            with->mesh.vertices[first + corner].bone =
                (uint8_t)(STRUCTURE_FULL_SLACK * hr_mixf(slack.x, slack.y, along[corner]) + 0.5f);
        }
    }
}

// Blue with a golden stripe, and a swallow's tail.
static void add_colours(kit *with, vec3s root, vec3s across, vec3s along, float taper,
                        float slack) {
    static const float edges[] = {-1, -0.22f, 0.22f, 1}, lengths[] = {1, 0.84f, 0.84f, 1};
    for (int stripe = 0; stripe < 3; stripe++) {
        vec3s from[2], to[2];
        for (int i = 0; i < 2; i++) {
            from[i] = glms_vec3_muladds(across, edges[stripe + i], root);
            to[i] = glms_vec3_muladds(along, lengths[stripe + i],
                                      glms_vec3_muladds(across, taper * edges[stripe + i], root));
        }
        kit_paint(with, stripe == 1 ? KIT_GOLD : KIT_BLUE, SURFACE_PLAIN);
        add_cloth(with, from, to, (vec2s){{0, slack}});
    }
}

void kit_banner(kit *with, vec3s top, float half_width, float length) {
    add_colours(with, AT(top.x, top.y, top.z + 0.3f), AT(half_width, 0, 0), AT(0, -length, 0.1f), 1,
                0.5f);
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_box(with, AT(top.x, top.y, top.z + 0.2f), AT(half_width + 0.25f, 0.07f, 0.2f));
}

void kit_flag(kit *with, vec3s foot, float pole, float length, float building_yaw) {
    shape_pen before = with->mesh.pen;
    kit_place(with, foot, -building_yaw);
    kit_paint(with, KIT_TIMBER, SURFACE_PLAIN);
    kit_beam(with, GLMS_VEC3_ZERO, AT(0, pole, 0), 0.06f);
    float half = 0.24f * length;
    add_colours(with, AT(0, pole - half, 0), AT(0, half, 0),
                AT(SCENE_WIND_X * length, -0.12f * length, SCENE_WIND_Z * length), 0.55f, 1);
    with->mesh.pen = before;
}

// It runs out flatter over the eaves.
void kit_roof(kit *with, float half_width, float half_depth, float eaves, float ridge) {
    bool thatch = with->mesh.pen.surface == SURFACE_THATCH;
    float thick = thatch ? 0.5f : 0.2f, pitch = (ridge - eaves) / half_depth;
    vec2s knee = {{0.85f * half_depth, eaves + 0.15f * (ridge - eaves)}};
    vec2s rim = {{half_depth + 0.65f, knee.y - 0.62f * pitch * (half_depth + 0.65f - knee.x)}};
    shape_pen before = with->mesh.pen;
    for (int side = 0; side < 2; side++) {
        kit_turn(with, side ? HR_PI : HR_PI / 2);
        shape_prism(&with->mesh,
                    (vec2s[]){{{knee.x, knee.y + thick}},
                              {{0, ridge + thick}},
                              {{0, ridge}},
                              knee,
                              rim,
                              {{rim.x, rim.y + 0.8f * thick}}},
                    6, half_width + 0.55f);
    }
    with->mesh.pen = before;
    with->mesh.pen.colour = kit_shade(before.colour, 0.8f);
    kit_log(with, AT(-half_width - 0.6f, ridge + 0.6f * thick, 0),
            AT(half_width + 0.6f, ridge + 0.6f * thick, 0), 0.1f + 0.6f * thick);
}

// The wall at `z`, whose top rises from `eaves` at both ends to `ridge`.
static void add_wall(kit *with, float half, float z, float bottom, float eaves, float ridge) {
    const float band = hr_minf(SHELTERED_HEIGHT, 0.6f * (eaves - bottom));
    const int spans = ridge > eaves ? 2 : 1;
    vec3s open[5] = {AT(-half, bottom, z), AT(half, bottom, z)}, *below = open + 2, tops[3];
    for (int i = 0; i <= spans; i++) {
        tops[i] = AT(half * (1 - 2 * (float)i / (float)spans), i % spans ? ridge : eaves, z);
        below[i] = AT(tops[i].x, tops[i].y - band * (i % spans ? 1.5f : 1), z);
    }
    shape_polygon(&with->mesh, open, 3 + spans);
    for (int i = 0; i < spans; i++) {
        int first = with->mesh.vertex_count;
        shape_polygon(&with->mesh, (vec3s[]){below[i + 1], below[i], tops[i], tops[i + 1]}, 4);
        for (int top = first + 2; top < with->mesh.vertex_count; top++) {
            with->mesh.vertices[top].colour = kit_shade(with->mesh.pen.colour, SHELTERED_SHADE);
        }
    }
}

void kit_walls(kit *with, vec2s half_size, float bottom, float eaves, float ridge) {
    shape_pen before = with->mesh.pen;
    for (int side = 0; side < 4; side++) {
        add_wall(with, half_size.raw[side % 2], half_size.raw[1 - side % 2], bottom, eaves,
                 side % 2 ? ridge : eaves);
        kit_turn(with, HR_PI / 2);
    }
    with->mesh.pen = before;
}
