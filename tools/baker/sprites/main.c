// Paints the textures of explosions and of solid clouds. shaders_sw/puff.h, mark.h and billows.h
// say what their channels mean.
#include "engine/base/random.h"
#include "game/support/cli/program.h"
#include "shaders_sw/billows.h"
#include "tools/baker/command.h"
#include "tools/baker/noise.h"
#include "tools/baker/picture.h"

#include <math.h>

enum { PUFFS = 4, BILLOWS = 44 };

// A puff is a cauliflower: balls that grow smaller towards its rim, on the surface of a large one.
typedef struct puff {
    struct {
        float x, y, z, radius;
    } billows[BILLOWS];
    uint32_t seed;
} puff;

static puff design_puff(uint32_t seed) {
    puff made = {.billows = {{0, 0, 0, 0.6f}}, .seed = seed};
    hr_random random = {seed};
    for (int i = 1; i < BILLOWS; i++) {
        float angle = 2.4f * (float)i + hr_random_range(&random, -0.5f, 0.5f);
        float out = sqrtf(hr_random_unit(&random)), fineness = (float)i / BILLOWS;
        float radius =
            hr_mixf(0.44f, 0.1f, sqrtf(fineness)) * hr_random_range(&random, 0.85f, 1.1f);
        float shell = hr_random_range(&random, 0.8f, 0.93f) - radius;
        made.billows[i].x = shell * sqrtf(out) * cosf(angle);
        made.billows[i].y = shell * sqrtf(out) * sinf(angle);
        made.billows[i].z = shell * sqrtf(1 - out);
        made.billows[i].radius = radius;
    }
    return made;
}

// One ball in each of `cells` cubed cells: 1 in the middle of the nearest, and 0 a cell from it.
static float balls_at(vec3s place, int cells, uint32_t seed) {
    float nearest = 1;
    for (int i = 0; i < 27; i++) {
        const int steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        int cell[3], index = 0;
        for (int axis = 0; axis < 3; axis++) {
            cell[axis] = noise_floor(place.raw[axis] * (float)cells) + steps[axis];
            index = index * cells + (cell[axis] + 2 * cells) % cells;
        }
        uint32_t bits = noise_hash(index, cells, seed);
        float squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            float way = (float)cell[axis] + noise_byte(bits, axis) - place.raw[axis] * (float)cells;
            squared += way * way;
        }
        nearest = hr_minf(nearest, squared);
    }
    return 1 - nearest;
}

// Small balls on the large ones, about 0. They crowd towards the rim, as on a sphere.
static float curls_at(float x, float y, uint32_t seed) {
    vec3s place = {
        {0.5f + 0.5f * x, 0.5f + 0.5f * y, 0.4f * sqrtf(hr_maxf(1.1f - x * x - y * y, 0))}};
    return balls_at(place, 11, seed) + 0.6f * balls_at(place, 25, seed) +
           0.35f * balls_at(place, 53, seed) - 1.38f;
}

// The balls' normals are averaged, with weights that strongly favour the one in front. Here
// and below, x runs right and y up, from -1 to 1.
static vec4s puff_at(float x, float y, const puff *shape) {
    float u = x + 0.06f * noise_fractal(3 * x, 3 * y, 0, 4, 0.6f, shape->seed);
    float v = y + 0.06f * noise_fractal(3 * x, 3 * y, 0, 4, 0.6f, shape->seed + 1);
    float total = 1e-9f, normal_x = 0, normal_y = 0, crease = 1e-9f, clearness = 1;
    for (int i = 0; i < BILLOWS; i++) {
        float across = (u - shape->billows[i].x) / shape->billows[i].radius;
        float up = (v - shape->billows[i].y) / shape->billows[i].radius;
        float inside = 1 - across * across - up * up;
        if (inside > 0) {
            float front = shape->billows[i].z + shape->billows[i].radius * sqrtf(inside);
            float weight = expf(20 * front) * inside * inside;
            total += weight;
            normal_x += weight * across;
            normal_y += weight * up;
            crease += weight * (1 - inside);
            clearness *= 1 - 0.6f * inside;
        }
    }
    float wisps = noise_fractal(3 * x, 3 * y, 0, 4, 0.55f, shape->seed + 2);
    float flames = noise_fractal(1.7f * u, 1.7f * v, 0, 6, 0.68f, shape->seed + 3);
    const float step = 0.01f;
    float curls = curls_at(u, v, shape->seed);
    normal_x = normal_x / total + 2.2f * (curls - curls_at(u + step, v, shape->seed));
    normal_y = normal_y / total + 2.2f * (curls - curls_at(u, v + step, shape->seed));
    float reach = hypotf(x, y);
    float thickness = (1 - clearness + 0.5f * clearness * hr_minf(curls - 0.2f, 0)) *
                      (0.97f - 0.45f * reach * reach + 0.22f * wisps + 0.14f * curls);
    return (vec4s){
        {0.5f + 0.3f * normal_x + 0.33f * x, 0.5f + 0.3f * normal_y + 0.33f * y,
         0.6f * crease / total + 0.5f - 0.5f * reach * reach + 0.34f * flames - 0.55f * curls,
         thickness * hr_smoothstepf(0.98f, 0.9f, reach)}};
}

// One in each quarter.
static vec4s paint_puffs(float u, float v, const void *design) {
    const puff *shapes = design;
    int column = u > 0.5f, row = v > 0.5f;
    return puff_at(2 * (2 * u - (float)column) - 1, 1 - 2 * (2 * v - (float)row),
                   &shapes[2 * row + column]);
}

// White, with a bright core and a wide skirt.
static vec4s paint_glow(float u, float v, const void *design) {
    (void)design;
    float x = 2 * u - 1, y = 1 - 2 * v;
    float squared = x * x + y * y, skirt = hr_maxf(1 - squared, 0);
    return (vec4s){{1, 1, 1, skirt * skirt * (0.3f + 0.7f * expf(-9 * squared))}};
}

// A blot with rays, and specks of ember in its middle.
static vec4s paint_scorch(float u, float v, const void *design) {
    uint32_t seed = *(const uint32_t *)design;
    float x = 2 * u - 1, y = 1 - 2 * v;
    float reach = hypotf(x, y), turns = atan2f(y, x) / (2 * HR_PI) + 0.5f;
    float rays = noise_fractal(16 * turns, 0.8f * reach, 16, 3, 0.7f, seed);
    float grain = noise_fractal(7 * x, 7 * y, 0, 4, 0.65f, seed + 1);
    float soot = hr_smoothstepf(0.92f, 0.35f, reach * (1 + 0.32f * rays) + 0.12f * grain);
    float specks = noise_fractal(13 * x, 13 * y, 0, 2, 0.6f, seed + 2);
    float embers = hr_smoothstepf(0.1f, 0.9f, specks + 0.35f - 1.5f * reach);
    return (vec4s){{embers, 0.4f * embers, 0,
                    soot * (0.9f + 0.08f * grain) * hr_smoothstepf(0.92f, 0.78f, reach)}};
}

static vec4s paint_billows(float u, float v, const void *design) {
    enum { SIDE = BILLOW_SLICE_SIDE, ACROSS = BILLOW_SLICES_ACROSS };
    uint32_t seed = *(const uint32_t *)design;
    int x = (int)(u * BILLOW_PICTURE_SIDE), y = (int)(v * BILLOW_PICTURE_SIDE);
    vec4s texel;
    for (int channel = 0; channel < 4; channel++) {
        int slice = y / SIDE * ACROSS + x / SIDE + channel % 2;
        float way = channel < 2 ? 0 : BILLOW_LIGHT_WAY;
        vec3s place = {{(float)(x % SIDE) / (SIDE - 1) + way * BILLOW_LIGHT_X,
                        (float)slice / (ACROSS * ACROSS) + way * BILLOW_LIGHT_Y,
                        (float)(y % SIDE) / (SIDE - 1) + way * BILLOW_LIGHT_Z}};
        texel.raw[channel] = 0.7f * balls_at(place, 4, seed) + 0.36f * balls_at(place, 9, seed) +
                             0.16f * balls_at(place, 19, seed) - 0.35f;
    }
    return texel;
}

static bool bake_sprites(hr_jobs *jobs, uint32_t seed, const char *folder, hr_error *error) {
    puff shapes[PUFFS];
    for (int i = 0; i < PUFFS; i++) {
        shapes[i] = design_puff(noise_hash(i, 0, seed));
    }
    const picture sprites[] = {
        {"puffs.png", 512, paint_puffs, shapes, .at_centres = true},
        {"glow.png", 128, paint_glow, NULL, .at_centres = true},
        {"scorch.png", 256, paint_scorch, &seed, .at_centres = true},
        {"billows.png", BILLOW_PICTURE_SIDE, paint_billows, &seed, .at_centres = true},
    };
    return pictures_bake(jobs, sprites, HR_COUNT(sprites), folder, error);
}

static bool run(int argc, char **argv, hr_error *error) {
    return baker_command(argc, argv,
                         "Paints the textures of smoke, sparks, scorch marks and clouds.",
                         bake_sprites, error);
}

int main(int argc, char **argv) {
    return cli_run_program(argv[0], run, argc, argv);
}
