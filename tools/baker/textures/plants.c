#include "tools/baker/textures/plants.h"

#include "engine/base/scalar.h"

#define AT(x, y, z) ((vec3s){{x, y, z}})

typedef struct species {
    float foot, radius; // of the crown
    vec3s leaves[2];    // by variant
    vec3s bark;
    int count;   // of whorls, or of clumps
    float droop; // of branches; for clumps, their radius
    float lush;  // twigs to a branch, or leaves to a clump
    bool whorled;
} species;

static const species kinds[WORLD_TREE_KIND_COUNT] = {
    [WORLD_SPRUCE] = {0.1f,
                      0.21f,
                      {{{0.045f, 0.105f, 0.04f}}, {{0.06f, 0.115f, 0.03f}}},
                      {{0.1f, 0.06f, 0.04f}},
                      17,
                      0.55f,
                      46,
                      true},
    [WORLD_FIR] = {0.1f,
                   0.18f,
                   {{{0.035f, 0.1f, 0.06f}}, {{0.05f, 0.125f, 0.05f}}},
                   {{0.1f, 0.07f, 0.05f}},
                   20,
                   0.28f,
                   40,
                   true},
    [WORLD_PINE] = {0.42f,
                    0.2f,
                    {{{0.07f, 0.13f, 0.04f}}, {{0.085f, 0.135f, 0.035f}}},
                    {{0.3f, 0.13f, 0.06f}},
                    26,
                    0.058f,
                    1100,
                    false},
    [WORLD_LARCH] = {0.16f,
                     0.2f,
                     {{{0.42f, 0.27f, 0.035f}}, {{0.26f, 0.26f, 0.04f}}},
                     {{0.12f, 0.075f, 0.05f}},
                     16,
                     0.4f,
                     26,
                     true},
    [WORLD_BIRCH] = {0.24f,
                     0.2f,
                     {{{0.47f, 0.36f, 0.04f}}, {{0.22f, 0.3f, 0.045f}}},
                     {{0.7f, 0.68f, 0.62f}},
                     52,
                     0.055f,
                     330,
                     false},
    [WORLD_MAPLE] = {0.2f,
                     0.34f,
                     {{{0.5f, 0.13f, 0.025f}}, {{0.5f, 0.24f, 0.03f}}},
                     {{0.12f, 0.08f, 0.06f}},
                     60,
                     0.09f,
                     700,
                     false},
    [WORLD_SNAG] = {0.3f, 0.16f, {{{0}}}, {{0.26f, 0.22f, 0.19f}}, 9, 0.3f, 0, true},
    [WORLD_BUSH] = {-0.5f,
                    0.56f,
                    {{{0.1f, 0.17f, 0.035f}}, {{0.26f, 0.2f, 0.04f}}},
                    {{0.1f, 0.07f, 0.05f}},
                    44,
                    0.17f,
                    1100,
                    false},
};

static float between(plant *grown, float low, float high) {
    return hr_random_range(&grown->random, low, high);
}

static vec3s any_direction(plant *grown) {
    float y = between(grown, -1, 1), angle = between(grown, 0, 2 * HR_PI), out = sqrtf(1 - y * y);
    return AT(out * cosf(angle), y, out * sinf(angle));
}

static void add_dot(plant *grown, vec3s position, vec3s colour, float radius) {
    if (grown->count < PLANT_MAX_DOTS) {
        grown->dots[grown->count++] = (plant_dot){position, colour, radius};
    }
}

// A stroke that bends by `sag` in its middle and tapers to `end_radius`.
static void add_stroke(plant *grown, vec3s from, vec3s to, vec3s sag, float radius,
                       float end_radius, vec3s colour) {
    int steps = 1 + (int)(glms_vec3_distance(from, to) / (0.5f * (radius + end_radius)) * 1.2f);
    for (int i = 0; i <= steps; i++) {
        float t = (float)i / (float)steps;
        add_dot(grown, glms_vec3_muladds(sag, 4 * t * (1 - t), glms_vec3_lerp(from, to, t)), colour,
                hr_mixf(radius, end_radius, t));
    }
}

// A bough that sags and turns up at its tip, hung with twigs.
static void add_bough(plant *tree, const species *kind, vec3s leaves, float height, float length) {
    float angle = between(tree, 0, 2 * HR_PI),
          fall = length * (kind->droop - 0.75f * height * height);
    vec3s out = AT(cosf(angle), 0, sinf(angle)), root = AT(0, height, 0);
    vec3s tip = AT(out.x * length, height - fall, out.z * length), sag = AT(0, -0.1f * length, 0);
    add_stroke(tree, root, tip, sag, 0.003f, 0.0012f, kind->bark);
    leaves = glms_vec3_scale(leaves, between(tree, 0.8f, 1.2f));
    for (int i = 0; i < (int)(kind->lush * (0.25f + length / kind->radius)); i++) {
        float t = sqrtf(between(tree, 0.03f, 1)), side = between(tree, -1, 1);
        float reach = (0.012f + 0.36f * length * (1.08f - t)) * between(tree, 0.6f, 1.1f);
        vec3s from = glms_vec3_muladds(sag, 4 * t * (1 - t), glms_vec3_lerp(root, tip, t));
        vec3s way = AT(0.5f * out.x + side * out.z, -0.75f * (1.15f - fabsf(side)),
                       0.5f * out.z - side * out.x);
        add_stroke(tree, from, glms_vec3_muladds(way, reach, from), GLMS_VEC3_ZERO, 0.0036f,
                   0.0014f, glms_vec3_scale(leaves, 0.7f + 0.6f * t));
    }
}

static void add_whorls(plant *tree, const species *kind, vec3s leaves) {
    for (int whorl = 0; whorl < kind->count; whorl++) {
        float up = powf((float)whorl / (float)(kind->count - 1), 0.88f);
        float length = kind->radius * (1.05f - up) * between(tree, 0.78f, 1.05f);
        for (int i = 0; i < (kind->lush > 0 ? 10 : 2); i++) {
            add_bough(tree, kind, leaves,
                      hr_mixf(kind->foot + 0.08f, 0.96f, up) + between(tree, -0.008f, 0.008f),
                      length * between(tree, 0.7f, 1));
        }
    }
}

static void add_clumps(plant *tree, const species *kind, vec3s leaves, float flatness) {
    float half = (0.98f - kind->droop - kind->foot) / 2;
    for (int clump = 0; clump < kind->count; clump++) {
        vec3s way = glms_vec3_scale(any_direction(tree), between(tree, 0.6f, 1));
        float taper = 1 - 0.25f * way.y, radius = kind->droop * between(tree, 0.7f, 1.15f);
        vec3s middle = AT(way.x * kind->radius * taper * 0.9f, kind->foot + half * (1 + way.y),
                          way.z * kind->radius * taper * 0.9f);
        float fork = hr_maxf(hr_mixf(0.7f * kind->foot, middle.y, 0.55f), 0);
        add_stroke(tree, AT(0, fork, 0), middle, AT(0, -0.015f, 0), 0.005f, 0.002f, kind->bark);
        vec3s tint =
            glms_vec3_mul(leaves, AT(between(tree, 0.8f, 1.15f), between(tree, 0.8f, 1.25f), 1));
        for (int i = 0; i < (int)kind->lush; i++) {
            vec3s offset =
                glms_vec3_scale(any_direction(tree), radius * between(tree, 0.55f, 1.1f));
            offset.y *= flatness;
            add_dot(tree, glms_vec3_add(middle, offset),
                    glms_vec3_scale(tint, between(tree, 0.8f, 1.2f)),
                    kind->droop * between(tree, 0.04f, 0.085f));
        }
    }
}

void plant_grow_tree(plant *tree, world_tree_kind kind, int variant) {
    const species *own = &kinds[kind];
    vec3s bend = AT(own->whorled ? 0 : between(tree, -0.012f, 0.012f), 0, 0);
    add_stroke(tree, GLMS_VEC3_ZERO, AT(0, own->whorled ? 0.99f : 0.8f, 0), bend,
               kind == WORLD_MAPLE ? 0.026f : 0.014f, 0.0015f, own->bark);
    if (own->whorled) {
        add_whorls(tree, own, own->leaves[variant]);
    } else {
        add_clumps(tree, own, own->leaves[variant], kind == WORLD_PINE ? 0.5f : 0.85f);
    }
}

void plant_grow_tuft(plant *tuft, bool flowers) {
    for (int blade = 0; blade < 22; blade++) {
        float x = between(tuft, -0.6f, 0.6f),
              height = between(tuft, 0.4f, 0.92f) * (1 - 0.7f * x * x);
        vec3s tip = AT(x * 1.05f + between(tuft, -0.26f, 0.26f), height, between(tuft, -1, 1));
        int first = tuft->count;
        add_stroke(tuft, AT(x, 0, tip.z), tip, AT(0.25f * (x - tip.x), 0.05f, 0), 0.021f, 0.007f,
                   GLMS_VEC3_ZERO);
        float shade = between(tuft, -0.22f, 0.22f), ripeness = between(tuft, -1, 1);
        for (plant_dot *dot = &tuft->dots[first]; dot < &tuft->dots[tuft->count]; dot++) {
            dot->colour = AT(0.33f + shade + 0.5f * dot->position.y, ripeness * dot->position.y, 0);
        }
        for (int petal = 0; flowers && blade < 4 && petal < 6; petal++) {
            vec3s at = glms_vec3_muladds(any_direction(tuft), 0.035f, AT(tip.x, tip.y, 2));
            add_dot(tuft, at, AT(0.5f, 0, 1), 0.026f);
        }
    }
}
