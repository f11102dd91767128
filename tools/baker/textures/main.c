#include "engine/base/scalar.h"
#include "tools/baker/command.h"
#include "tools/baker/textures/atlases.h"
#include "tools/baker/textures/painters.h"

#include <limits.h>

typedef struct painting {
    const char *file;
    int size;
    painter *paint;
    uint32_t seed;
    hr_image image;
} painting;

static void paint_row(void *context, int y, int worker) {
    (void)worker;
    const painting *job = context;
    for (int x = 0; x < job->size; x++) {
        vec4s value =
            job->paint((float)x / (float)job->size, (float)y / (float)job->size, job->seed);
        for (int i = 0; i < 4; i++) {
            hr_image_pixel(&job->image, x, y)[i] =
                (uint8_t)(255 * hr_clampf(value.raw[i], 0, 1) + 0.5f);
        }
    }
}

static bool save(hr_image *image, const char *folder, const char *file, hr_error *error) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    bool saved = hr_image_save_png(image, path, error);
    hr_image_free(image);
    return saved;
}

static bool bake_textures(hr_jobs *jobs, uint32_t seed, const char *folder, hr_error *error) {
    painting tiles[] = {
        {.file = "ground.png", .size = 512, .paint = paint_ground},
        {.file = "clouds.png", .size = 1024, .paint = paint_clouds},
        {.file = "ripples.png", .size = 256, .paint = paint_ripples},
        {.file = "masonry.png", .size = 512, .paint = paint_masonry},
    };
    for (painting *job = tiles; job < tiles + HR_COUNT(tiles); job++) {
        job->seed = seed;
        if (!hr_image_create(&job->image, job->size, job->size, error)) {
            return false;
        }
        hr_jobs_for(jobs, "paint", job->size, paint_row, job);
        if (!save(&job->image, folder, job->file, error)) {
            return false;
        }
    }
    hr_image trees = {0}, light = {0}, grass = {0};
    bool done = paint_trees(&trees, &light, seed, error) && paint_grass(&grass, seed, error) &&
                save(&trees, folder, "trees.png", error) &&
                save(&light, folder, "trees_light.png", error) &&
                save(&grass, folder, "grass.png", error);
    hr_image_free(&trees);
    hr_image_free(&light);
    hr_image_free(&grass);
    return done;
}

int main(int argc, char **argv) {
    return baker_command(argc, argv, "Paints the landscape's textures into FOLDER.", bake_textures);
}
