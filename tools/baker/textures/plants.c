#include "tools/baker/textures/plants.h"

#include "engine/base/random.h"
#include "game/view/land/tree_model.h"
#include "shaders_sw/grass.h"
#include "tools/baker/noise.h"
#include "tools/baker/picture.h"
#include "tools/baker/textures/canvas.h"

#include <stdlib.h>

#define AT(x, y) ((vec2s){{x, y}})

enum { SPRAY_SIDE = 256, TUFT_WIDTH = 128, TUFT_HEIGHT = 64 };

// Places are in heights of the canvas, from its bottom left corner. Angles turn left from +x.
typedef struct brush {
    canvas sheet;
    hr_random random;
    float depth;
    vec3s colours[2]; // at a stroke's start and end
} brush;

static float between(brush *pen, float low, float high) {
    return hr_random_range(&pen->random, low, high);
}

static vec2s ahead(vec2s from, float angle, float length) {
    return AT(from.x + length * cosf(angle), from.y + length * sinf(angle));
}

// It turns by `curl` on its way, and its radius passes through the three `radii`. Returns its end.
static vec2s stroke(brush *pen, vec2s from, float angle, float length, float curl, vec3s radii) {
    float scale = (float)pen->sheet.height;
    int steps = 2 + (int)(length * scale);
    for (int step = 0; step <= steps; step++) {
        float t = (float)step / (float)steps, x = from.x * scale, y = (1 - from.y) * scale;
        float bulge = 2 * radii.y - (radii.x + radii.z) / 2;
        float radius = scale * hr_mixf(hr_mixf(radii.x, bulge, t), hr_mixf(bulge, radii.z, t), t);
        canvas_sample sample = {
            pen->depth, {glms_vec4(glms_vec3_lerp(pen->colours[0], pen->colours[1], t), 1)}};
        for (int row = (int)(y - radius); row <= (int)(y + radius); row++) {
            for (int column = (int)(x - radius); column <= (int)(x + radius); column++) {
                if (hypotf((float)column + 0.5f - x, (float)row + 0.5f - y) <= radius) {
                    canvas_put(&pen->sheet, column, row, &sample);
                }
            }
        }
        from = ahead(from, angle + curl * t, length / (float)steps);
    }
    return from;
}

// Foliage stores the square root of half a factor. Brighter is also yellower, as new growth is.
static vec3s factor(float value, float warmth) {
    return (vec3s){{sqrtf(value * (1 + warmth) / 2), sqrtf(value / 2),
                    sqrtf(value * (1 - 0.5f * warmth) / 2)}};
}

// What lies deeper is darker.
static void dip_in_green(brush *pen) {
    pen->depth = between(pen, 0, 1);
    float value = 0.5f + 0.8f * pen->depth, warmth = between(pen, -0.15f, 0.2f);
    pen->colours[0] = factor(0.75f * value, warmth - 0.1f);
    pen->colours[1] = factor(1.3f * value, warmth + 0.1f);
}

static void add_twig(brush *pen, vec2s from, float angle, float length, float radius) {
    pen->depth = 0.4f;
    pen->colours[0] = pen->colours[1] = factor(0.3f, 1);
    stroke(pen, from, angle, length, 0, (vec3s){{radius, 0.7f * radius, 0.3f * radius}});
}

// A shoot with needles on both sides.
static void add_shoot(brush *pen, vec2s from, float angle, float length, float needle) {
    dip_in_green(pen);
    stroke(pen, from, angle, length, 0, (vec3s){{0.3f * needle, 0.32f * needle, 0.15f * needle}});
    vec3s inner = pen->colours[0], outer = pen->colours[1];
    int count = (int)(length / 0.006f);
    for (int i = 0; i < count; i++) {
        float t = (float)i / (float)count;
        pen->colours[0] = glms_vec3_scale(glms_vec3_lerp(inner, outer, t), 0.88f);
        pen->colours[1] = glms_vec3_scale(glms_vec3_lerp(inner, outer, t), 1.08f);
        stroke(pen, ahead(from, angle, t * length),
               angle + (i % 2 ? 1 : -1) * between(pen, 0.5f, 0.9f), needle, 0,
               (vec3s){{0.004f, 0.0035f, 0.002f}});
    }
}

static void paint_bough(brush *pen, int branches, float needle) {
    const float diagonal = HR_PI / 4, length = 1.33f;
    add_twig(pen, AT(0, 0), diagonal, 0.9f * length, 0.016f);
    add_shoot(pen, ahead(AT(0, 0), diagonal, 0.8f * length), diagonal, 0.2f * length, needle);
    for (int i = 0; i < branches; i++) {
        float t = 0.1f + 0.8f * (float)i / (float)branches, side = i % 2 ? 1 : -1;
        float angle = diagonal + side * between(pen, 0.68f, 0.95f);
        float reach = hr_minf(0.93f * (1 - t), 0.12f + 2.4f * t) * between(pen, 0.72f, 0.98f);
        vec2s root = ahead(AT(0, 0), diagonal, t * length);
        add_shoot(pen, root, angle, reach, needle);
        for (int k = 1; k < (int)(reach / 0.045f); k++) {
            float along = 0.045f * (float)k;
            add_shoot(pen, ahead(root, angle, along), angle + (k % 2 ? 0.65f : -0.65f),
                      hr_minf(0.5f * (reach - along), 0.12f) * between(pen, 0.7f, 1.1f),
                      0.85f * needle);
        }
    }
}

static void add_leaf(brush *pen, tree_cell kind, vec2s at, float angle) {
    dip_in_green(pen);
    if (kind == TREE_PINE_TUFTS) {
        for (int i = 0; i < 22; i++) {
            stroke(pen, at, angle + between(pen, -1.5f, 1.5f), between(pen, 0.05f, 0.085f), 0,
                   (vec3s){{0.005f, 0.004f, 0.002f}});
        }
    } else if (kind == TREE_BROAD_LEAVES) {
        for (int lobe = -2; lobe <= 2; lobe++) {
            stroke(pen, at, angle + 0.75f * (float)lobe, 0.062f - 0.011f * (float)abs(lobe), 0,
                   (vec3s){{0.008f, 0.012f, 0.001f}});
        }
    } else {
        float size = (kind == TREE_HEDGE_LEAVES ? 0.07f : 0.052f) * between(pen, 0.8f, 1.2f);
        stroke(pen, at, angle, size, 0, glms_vec3_scale((vec3s){{0.08f, 0.3f, 0.02f}}, size));
    }
}

// Twigs fan out from near the middle, and their leaves fill a ragged disc.
static void paint_leaves(brush *pen, tree_cell kind, int leaves_to_a_twig) {
    enum { TWIGS = 13 };
    for (int twig = 0; twig < TWIGS; twig++) {
        float angle = 2 * HR_PI * ((float)twig + between(pen, -0.3f, 0.3f)) / TWIGS;
        float length = between(pen, 0.28f, 0.4f) /
                       hr_maxf(hr_maxf(fabsf(cosf(angle)), fabsf(sinf(angle))), 0.82f);
        add_twig(pen, AT(0.5f, 0.5f), angle, 0.9f * length, 0.006f);
        for (int leaf = 0; leaf < leaves_to_a_twig; leaf++) {
            vec2s at = ahead(AT(0.5f, 0.5f), angle, length * powf(between(pen, 0, 1), 0.65f));
            add_leaf(pen, kind, ahead(at, between(pen, 0, 2 * HR_PI), between(pen, 0, 0.05f)),
                     angle + between(pen, -1.3f, 1.3f));
        }
    }
}

// Plates parted by furrows, or a birch's white skin with dark scars. It tiles across.
static void paint_bark(const hr_image *cell, bool birch, uint32_t seed) {
    for (int i = 0; i < cell->width * cell->height; i++) {
        int x = i % cell->width, y = i / cell->width;
        float u = (float)x / (float)cell->width, v = (float)y / (float)cell->height;
        float rough = noise_fractal(32 * u, 32 * v, 32, 3, 0.7f, seed);
        float plates = fabsf(noise_fractal(16 * u, 3 * v, 16, 3, 0.45f, seed + 1));
        float scars = noise_fractal(4 * u, 22 * v, 4, 3, 0.6f, seed + 2) +
                      0.5f * noise_smooth(2 * u, 4 * v, 2, seed + 3);
        float value =
            birch ? hr_mixf(1.15f + 0.15f * rough, 0.08f, hr_smoothstepf(0.36f, 0.5f, scars))
                  : hr_mixf(0.28f, 1.2f + 0.5f * rough + 0.5f * plates,
                            hr_smoothstepf(0.02f, 0.28f, plates));
        picture_put(cell, x, y, glms_vec4(factor(hr_maxf(value, 0), birch ? 0 : 0.25f * rough), 1));
    }
}

static void paint_spray(brush *pen, tree_cell kind) {
    static const int leaves[TREE_CELLS] = {[TREE_PINE_TUFTS] = 10,
                                           [TREE_SMALL_LEAVES] = 40,
                                           [TREE_BROAD_LEAVES] = 24,
                                           [TREE_HEDGE_LEAVES] = 40};
    if (leaves[kind]) {
        paint_leaves(pen, kind, leaves[kind]);
    } else {
        paint_bough(pen, kind == TREE_NEEDLES ? 22 : 17, kind == TREE_NEEDLES ? 0.028f : 0.022f);
    }
}

// Red is shade, green is ripeness or the petals' hue, and blue is petals. With `splay`, up to 1,
// blades fan out from the middle.
static vec2s add_blade(brush *pen, float x, float height, float radius, float ripeness,
                       float splay) {
    float shade = between(pen, -0.22f, 0.22f);
    pen->depth = between(pen, 0, 1);
    pen->colours[0] = (vec3s){{0.22f + 0.5f * shade, 0, 0}};
    pen->colours[1] = (vec3s){{0.42f + shade + 0.5f * height, ripeness * height, 0}};
    return stroke(pen, AT(1 + x * (1 - splay), 0),
                  HR_PI / 2 - (0.1f + 1.4f * splay) * x + between(pen, -0.15f, 0.15f), height,
                  between(pen, -0.5f, 0.5f) - (0.3f + 2 * splay) * x,
                  (vec3s){{radius, 0.8f * radius, 0.35f * radius}});
}

static void paint_flowers(brush *pen, float hue) {
    for (int flower = 0; flower < 5; flower++) {
        vec2s head =
            add_blade(pen, between(pen, -0.6f, 0.6f), between(pen, 0.55f, 0.82f), 0.014f, 0, 0);
        pen->depth = 2;
        pen->colours[0] = (vec3s){{0.1f, hr_maxf(hue, 0.5f), 1}};
        pen->colours[1] = (vec3s){{0.7f, hue, 1}};
        for (int petal = 0; petal < 5; petal++) { // a cup, seen from the side
            float angle = HR_PI / 2 + 0.68f * (float)(petal - 2);
            stroke(pen, head, angle, (0.045f + 0.015f * hue) * (1.3f - 0.4f * sinf(angle)), 0,
                   (vec3s){{0.008f, 0.014f + 0.006f * hue, 0.012f}});
        }
    }
}

// An ear is grains that lean to either side in turn.
static void paint_wheat(brush *pen) {
    enum { GRAINS = 5 };
    for (int stalk = 0; stalk < 20; stalk++) {
        vec2s head =
            add_blade(pen, between(pen, -0.75f, 0.75f), between(pen, 0.5f, 0.76f), 0.012f, 0, 0);
        float angle = HR_PI / 2 + between(pen, -0.5f, 0.5f), shade = between(pen, 0.3f, 0.75f);
        pen->colours[0] = (vec3s){{shade - 0.25f, 0, 0}};
        pen->colours[1] = (vec3s){{shade + 0.25f, 0, 0}};
        for (int grain = 0; grain < GRAINS; grain++) {
            stroke(pen, ahead(head, angle, 0.028f * (float)grain),
                   angle + (grain % 2 ? 0.5f : -0.5f), 0.055f, 0,
                   (vec3s){{0.009f, 0.013f, 0.004f}});
        }
    }
}

static void paint_fern(brush *pen) {
    enum { FRONDS = 7, PAIRS = 13 };
    for (int frond = 0; frond < FRONDS; frond++) {
        float lean = 2 * (float)frond / (FRONDS - 1) - 1 + between(pen, -0.1f, 0.1f),
              shade = between(pen, 0.35f, 0.72f);
        float angle = HR_PI / 2 - 0.5f * lean, step = (0.82f + 0.25f * fabsf(lean)) / PAIRS;
        vec2s at = AT(1, 0);
        pen->depth = between(pen, 0, 1);
        for (int pair = 0; pair < PAIRS; pair++) {
            float t = (float)pair / PAIRS, leaflet = 0.03f + 0.6f * t * (1 - t) * (1.1f - 0.5f * t);
            pen->colours[0] = (vec3s){{shade * (0.1f + 1.1f * t), 0, 0}};
            pen->colours[1] = (vec3s){{shade * (0.3f + 1.2f * t), 0.3f * t * t, 0}};
            stroke(pen, at, angle + 1.1f, leaflet, 0, (vec3s){{0.02f, 0.018f, 0.004f}});
            stroke(pen, at, angle - 1.1f, leaflet, 0, (vec3s){{0.02f, 0.018f, 0.004f}});
            at = stroke(pen, at, angle, step, 0, glms_vec3_broadcast(0.012f));
            angle -= 0.12f * lean;
        }
    }
}

static void paint_tuft(brush *pen, int index) {
    if (index >= GRASS_FERNS) {
        (index >= GRASS_WHEAT ? paint_wheat : paint_fern)(pen);
        return;
    }
    for (int blade = 0; blade < (index == GRASS_TUSSOCK  ? 70
                                 : index < GRASS_FLOWERS ? 24
                                                         : 12);
         blade++) {
        float x = between(pen, -0.6f, 0.6f);
        add_blade(pen, x, between(pen, 0.4f, 0.92f) * (1 - 0.4f * x * x), 0.02f,
                  between(pen, -1, 1), index == GRASS_TUSSOCK ? 0.6f : 0.25f);
    }
    if (index >= GRASS_FLOWERS) {
        paint_flowers(pen, (float)(index - GRASS_FLOWERS) / (GRASS_FERNS - GRASS_FLOWERS - 1));
    }
}

// The picture's cells are counted row by row.
static bool paint_cells(hr_image *image, hr_size cell, hr_size cells, uint32_t seed,
                        void (*paint)(brush *, int, const hr_image *), hr_error *error) {
    brush *pen = malloc(sizeof *pen);
    bool made = (pen || hr_fail_memory(error)) &&
                hr_image_create(image, cell.width * cells.width, cell.height * cells.height, error);
    for (int i = 0; made && i < cells.width * cells.height; i++) {
        hr_image own =
            hr_image_view(image, (hr_rect){i % cells.width * cell.width,
                                           i / cells.width * cell.height, cell.width, cell.height});
        pen->random.state = hr_hash64((uint64_t)seed << 32 | (uint32_t)i);
        canvas_begin(&pen->sheet, cell.width, cell.height);
        paint(pen, i, &own);
    }
    free(pen);
    return made;
}

static void paint_foliage_cell(brush *pen, int index, const hr_image *cell) {
    if (index >= TREE_ROUGH_BARK) {
        paint_bark(cell, index == TREE_BIRCH_BARK, (uint32_t)pen->random.state);
    } else {
        paint_spray(pen, (tree_cell)index);
        canvas_resolve(&pen->sheet, 0, cell);
    }
}

static void paint_grass_cell(brush *pen, int index, const hr_image *cell) {
    paint_tuft(pen, index);
    canvas_resolve(&pen->sheet, 0, cell);
}

bool paint_foliage(hr_image *foliage, uint32_t seed, hr_error *error) {
    return paint_cells(foliage, (hr_size){SPRAY_SIDE, SPRAY_SIDE},
                       (hr_size){TREE_CELLS_ACROSS, TREE_CELLS_DOWN}, seed, paint_foliage_cell,
                       error);
}

bool paint_grass(hr_image *blades, uint32_t seed, hr_error *error) {
    return paint_cells(blades, (hr_size){TUFT_WIDTH, TUFT_HEIGHT}, (hr_size){GRASS_PICTURES, 1},
                       seed, paint_grass_cell, error);
}
