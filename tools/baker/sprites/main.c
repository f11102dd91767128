// Paints the textures of explosions. shaders_sw/puff.h and mark.h say what their channels mean.
#include "engine/base/random.h"
#include "engine/image/image.h"
#include "tools/baker/command.h"
#include "tools/baker/noise.h"

#include <limits.h>
#include <math.h>

enum { PUFF_SIDE = 256, GLOW_SIDE = 128, SCORCH_SIDE = 256, BILLOWS = 44 };

typedef struct colour {
    float channels[4];
} colour;

// x runs right and y up, from -1 to 1.
typedef colour painter(float x, float y, const void *design);

static void paint(const hr_image *image, painter *colour_at, const void *design) {
    for (int row = 0; row < image->height; row++) {
        for (int column = 0; column < image->width; column++) {
            colour value = colour_at((float)(2 * column + 1) / (float)image->width - 1,
                                     1 - (float)(2 * row + 1) / (float)image->height, design);
            for (int i = 0; i < 4; i++) {
                hr_image_pixel(image, column, row)[i] =
                    (uint8_t)(hr_clampf(value.channels[i], 0, 1) * 255 + 0.5f);
            }
        }
    }
}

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

// The balls' normals are averaged, with weights that strongly favour the one in front.
static colour puff_at(float x, float y, const void *design) {
    const puff *shape = design;
    float u = x + 0.06f * noise_fractal(3 * x, 3 * y, 0, 4, 0.6f, shape->seed);
    float v = y + 0.06f * noise_fractal(3 * x, 3 * y, 0, 4, 0.6f, shape->seed + 1);
    float total = 1e-9f, normal_x = 0, normal_y = 0, crease = 1e-9f, clearness = 1;
    for (int i = 0; i < BILLOWS; i++) {
        float across = (u - shape->billows[i].x) / shape->billows[i].radius;
        float up = (v - shape->billows[i].y) / shape->billows[i].radius;
        float inside = 1 - across * across - up * up;
        if (inside > 0) {
            float front = shape->billows[i].z + shape->billows[i].radius * sqrtf(inside);
            float weight = expf(13 * front) * inside * inside;
            total += weight;
            normal_x += weight * across;
            normal_y += weight * up;
            crease += weight * (1 - inside);
            clearness *= 1 - 0.6f * inside;
        }
    }
    float wisps = noise_fractal(3 * x, 3 * y, 0, 4, 0.55f, shape->seed + 2);
    float flames = noise_fractal(1.7f * u, 1.7f * v, 0, 5, 0.6f, shape->seed + 3);
    float reach = hypotf(x, y);
    float thickness = (1 - clearness) * (0.95f - 0.45f * reach * reach + 0.22f * wisps);
    return (colour){{0.5f + 0.3f * normal_x / total + 0.33f * x,
                     0.5f + 0.3f * normal_y / total + 0.33f * y,
                     0.6f * crease / total + 0.5f - 0.5f * reach * reach + 0.36f * flames,
                     thickness * hr_smoothstepf(0.98f, 0.9f, reach)}};
}

static void paint_puffs(const hr_image *image, uint32_t seed) {
    for (int i = 0; i < 4; i++) {
        puff shape = design_puff(noise_hash(i, 0, seed));
        hr_image quarter = hr_image_view(
            image, (hr_rect){i % 2 * PUFF_SIDE, i / 2 * PUFF_SIDE, PUFF_SIDE, PUFF_SIDE});
        paint(&quarter, puff_at, &shape);
    }
}

// White, with a bright core and a wide skirt.
static colour glow_at(float x, float y, const void *design) {
    (void)design;
    float squared = x * x + y * y, skirt = hr_maxf(1 - squared, 0);
    return (colour){{1, 1, 1, skirt * skirt * (0.3f + 0.7f * expf(-9 * squared))}};
}

static void paint_glow(const hr_image *image, uint32_t seed) {
    paint(image, glow_at, &seed);
}

// A blot with rays, and specks of ember in its middle.
static colour scorch_at(float x, float y, const void *design) {
    uint32_t seed = *(const uint32_t *)design;
    float reach = hypotf(x, y), turns = atan2f(y, x) / (2 * HR_PI) + 0.5f;
    float rays = noise_fractal(16 * turns, 0.8f * reach, 16, 3, 0.7f, seed);
    float grain = noise_fractal(7 * x, 7 * y, 0, 4, 0.65f, seed + 1);
    float soot = hr_smoothstepf(0.92f, 0.35f, reach * (1 + 0.32f * rays) + 0.12f * grain);
    float specks = noise_fractal(13 * x, 13 * y, 0, 2, 0.6f, seed + 2);
    float embers = hr_smoothstepf(0.1f, 0.9f, specks + 0.35f - 1.5f * reach);
    return (colour){{embers, 0.4f * embers, 0,
                     soot * (0.9f + 0.08f * grain) * hr_smoothstepf(0.92f, 0.78f, reach)}};
}

static void paint_scorch(const hr_image *image, uint32_t seed) {
    paint(image, scorch_at, &seed);
}

static bool bake_sprites(hr_jobs *jobs, uint32_t seed, const char *folder, hr_error *error) {
    (void)jobs;
    static const struct {
        const char *name;
        int side;
        void (*paint_whole)(const hr_image *image, uint32_t seed);
    } sprites[] = {{"puffs.png", 2 * PUFF_SIDE, paint_puffs},
                   {"glow.png", GLOW_SIDE, paint_glow},
                   {"scorch.png", SCORCH_SIDE, paint_scorch}};
    bool saved = true;
    for (int i = 0; saved && i < HR_COUNT(sprites); i++) {
        hr_image image;
        if (!hr_image_create(&image, sprites[i].side, sprites[i].side, error)) {
            return false;
        }
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, sprites[i].name);
        sprites[i].paint_whole(&image, seed);
        saved = hr_image_save_png(&image, path, error);
        hr_image_free(&image);
    }
    return saved;
}

int main(int argc, char **argv) {
    return baker_command(argc, argv, "Paints the textures of smoke, sparks and scorch marks.",
                         bake_sprites);
}
