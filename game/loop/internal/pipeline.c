#include "game/loop/internal/pipeline.h"

#include "engine/platform/window.h"

static void show_in_window(void *window, const hr_image *picture) {
    hr_window_show(window, picture);
}

static bool create_renderer(pipeline *self, hr_error *error) {
    hr_size size = self->shape.display;
    self->jobs = hr_jobs_create(self->shape.threads, error);
    self->renderer = self->jobs ? hr_renderer_create(self->jobs, self->shape.isa, error) : NULL;
    return self->renderer && hr_renderer_reserve(self->renderer, size.width, size.height, error);
}

static bool create_ui(pipeline *self, hr_error *error) {
    hr_size size = self->shape.display;
    self->font = hr_font_create(error);
    bool done = self->font != NULL;
    for (int i = 0; done && i < HR_BUFFERS_MAX; i++) {
        self->uis[i] = hr_ui_create(self->font, size.width, size.height, error);
        done = self->uis[i] != NULL;
    }
    return done;
}

bool pipeline_create(pipeline *self, pipeline_shape shape, const hr_pacer_options *pacing,
                     const loop_options *options, hr_error *error) {
    *self = (pipeline){.shape = shape};
    if (create_renderer(self, error) && create_ui(self, error)) {
        hr_display_options display = {
            .width = shape.display.width,
            .height = shape.display.height,
            .scene_max_width = shape.largest_scene.width,
            .scene_max_height = shape.largest_scene.height,
            .large_ui = options->large_ui,
            .jobs = self->jobs,
            .isa = shape.isa,
            .pacing = *pacing,
            .show = options->window ? show_in_window : NULL,
            .show_context = options->window,
            .job_observer = options->job_observer,
            .job_observer_context = options->job_observer_context,
        };
        self->display = hr_display_create(&display, error);
    }
    if (!self->display) {
        pipeline_free(self);
        return false;
    }
    self->pacer = hr_display_pacer(self->display);
    return true;
}

void pipeline_free(pipeline *self) {
    hr_display_destroy(self->display);
    for (int i = 0; i < HR_BUFFERS_MAX; i++) {
        hr_ui_destroy(self->uis[i]);
    }
    hr_font_destroy(self->font);
    hr_temporal_destroy(self->temporal);
    hr_renderer_destroy(self->renderer);
    hr_jobs_destroy(self->jobs);
    *self = (pipeline){0};
}

bool pipeline_make_room(pipeline *self, hr_size scene, hr_error *error) {
    hr_size display = self->shape.display, largest = self->shape.largest_scene;
    if (self->has_grown || (scene.width <= display.width && scene.height <= display.height)) {
        return true;
    }
    self->has_grown = hr_renderer_reserve(self->renderer, largest.width, largest.height, error);
    return self->has_grown;
}

bool pipeline_suits(const pipeline *self, pipeline_shape shape) {
    const pipeline_shape *own = &self->shape;
    return own->display.width == shape.display.width &&
           own->display.height == shape.display.height &&
           own->largest_scene.width >= shape.largest_scene.width &&
           own->largest_scene.height >= shape.largest_scene.height &&
           own->threads == shape.threads && own->isa == shape.isa;
}
