#include "tools/baker/picture.h"

#include "engine/base/path.h"
#include "engine/base/scalar.h"

#include <stdlib.h>

typedef struct painting {
    const picture *plan;
    hr_image image;
} painting;

void picture_put(const hr_image *image, int x, int y, vec4s value) {
    for (int i = 0; i < 4; i++) {
        hr_image_pixel(image, x, y)[i] = (uint8_t)(255 * hr_clampf(value.raw[i], 0, 1) + 0.5f);
    }
}

bool picture_save(const hr_image *image, const char *folder, const char *file, hr_error *error) {
    hr_path path;
    return hr_path_format(&path, error, "%s/%s", folder, file) &&
           hr_image_save_png(image, path.text, error);
}

static void paint_row(void *context, int y, int worker) {
    (void)worker;
    const painting *job = context;
    const picture *plan = job->plan;
    float side = (float)plan->side, inset = plan->at_centres ? 0.5f : 0;
    for (int x = 0; x < plan->side; x++) {
        float u = ((float)x + inset) / side, v = ((float)y + inset) / (float)job->image.height;
        picture_put(&job->image, x, y, plan->paint(u, v, plan->design));
    }
}

bool pictures_bake(hr_jobs *jobs, const picture *pictures, int count, const char *folder,
                   hr_error *error) {
    bool saved = true;
    for (const picture *plan = pictures; saved && plan < pictures + count; plan++) {
        painting job = {.plan = plan};
        if (!hr_image_create(&job.image, plan->side, plan->height ? plan->height : plan->side,
                             error)) {
            return false;
        }
        hr_jobs_for(jobs, "paint", job.image.height, paint_row, &job);
        saved = picture_save(&job.image, folder, plan->file, error);
        hr_image_free(&job.image);
    }
    return saved;
}
