#include "game/loop/still.h"

#include "engine/base/scalar.h"
#include "engine/render/renderer.h"
#include "engine/scale/scaler.h"
#include "engine/ui/plane.h"
#include "game/loop/scenery.h"

#include <stdlib.h>

struct still {
    loop_settings settings;
    hr_size scene_size;
    scenery scenery;
    hr_jobs *jobs;
    hr_renderer *renderer;
    hr_draw_list list;

    // Made when they are first needed.
    hr_planes planes;
    hr_temporal *temporal;
    hr_scaler *scaler;
    hr_font *font;
    hr_ui *ui;
    hr_ui_plane ui_plane;
};

still *still_create(const loop_settings *settings, hr_error *error) {
    still *stills = calloc(1, sizeof *stills);
    if (!stills) {
        hr_fail_memory(error);
        return NULL;
    }
    stills->settings = *settings;
    stills->scene_size = loop_fixed_scene_size(settings);
    if (loop_check_settings(settings, error) && scenery_load(&stills->scenery, settings, error)) {
        stills->jobs = hr_jobs_create(settings->threads, error);
    }
    if (stills->jobs) {
        stills->renderer = hr_renderer_create(stills->jobs, settings->isa, error);
    }
    if (!stills->renderer) {
        still_destroy(stills);
        return NULL;
    }
    return stills;
}

void still_destroy(still *stills) {
    if (!stills) {
        return;
    }
    hr_ui_plane_free(&stills->ui_plane);
    hr_ui_destroy(stills->ui);
    hr_font_destroy(stills->font);
    hr_scaler_destroy(stills->scaler);
    hr_temporal_destroy(stills->temporal);
    hr_planes_free(&stills->planes);
    hr_draw_list_free(&stills->list);
    hr_renderer_destroy(stills->renderer);
    hr_jobs_destroy(stills->jobs);
    scenery_free(&stills->scenery);
    free(stills);
}

const world *still_world(const still *stills) {
    return stills->scenery.valley;
}

hr_jobs *still_jobs(const still *stills) {
    return stills->jobs;
}

view_counts still_record(still *stills, const view_frame *frame) {
    return scenery_record(&stills->scenery, &stills->settings, *frame, &stills->list);
}

bool still_render(still *stills, const hr_planes *target, hr_error *error) {
    return hr_render(stills->renderer, &stills->list, target, NULL, error);
}

bool still_accumulate(still *stills, const view_frame *frame, hr_size scene,
                      const hr_planes *result, int64_t *resolve_ns, hr_error *error) {
    const loop_settings *settings = &stills->settings;
    if (!stills->temporal) {
        stills->temporal = hr_temporal_create(settings->size, stills->jobs, settings->isa, error);
    }
    view_frame moving = *frame;
    moving.with_movers = true;
    still_record(stills, &moving);
    hr_render_stats stats = {0};
    bool done = stills->temporal && hr_temporal_render(stills->temporal, stills->renderer,
                                                       &stills->list, scene, result, &stats, error);
    if (resolve_ns) {
        *resolve_ns = stats.temporal_ns;
    }
    return done;
}

void still_forget(still *stills) {
    if (stills->temporal) {
        hr_temporal_forget(stills->temporal);
    }
}

hr_ui *still_begin_ui(still *stills, hr_error *error) {
    hr_size size = stills->settings.size;
    if (!stills->font) {
        stills->font = hr_font_create(error);
    }
    if (stills->font && !stills->ui) {
        stills->ui = hr_ui_create(stills->font, size.width, size.height, error);
    }
    if (stills->ui) {
        hr_ui_begin(stills->ui);
    }
    return stills->ui;
}

void still_set_scene_size(still *stills, hr_size size) {
    if (size.width != stills->scene_size.width || size.height != stills->scene_size.height) {
        hr_planes_free(&stills->planes);
        hr_scaler_destroy(stills->scaler);
        stills->scaler = NULL;
        stills->scene_size = size;
    }
}

static bool is_temporal(const still *stills) {
    return loop_is_temporal(loop_filter(&stills->settings), stills->scene_size,
                            stills->settings.size);
}

static bool prepare_scaling(still *stills, hr_error *error) {
    const loop_settings *settings = &stills->settings;
    hr_size scene = is_temporal(stills) ? settings->size : stills->scene_size;
    if (!stills->planes.memory &&
        !hr_planes_create(&stills->planes, scene.width, scene.height, error)) {
        return false;
    }
    if (!stills->scaler) {
        hr_scaler_options options = {.max_width = hr_maxi(scene.width, settings->size.width),
                                     .max_height = hr_maxi(scene.height, settings->size.height),
                                     .workers = hr_jobs_worker_count(stills->jobs),
                                     .isa = settings->isa};
        stills->scaler = hr_scaler_create(&options, error);
    }
    return stills->scaler != NULL;
}

static bool draw_ui(still *stills, const hr_ui *ui, hr_error *error) {
    const loop_settings *settings = &stills->settings;
    if (!stills->ui_plane.cache &&
        !hr_ui_plane_create(&stills->ui_plane, settings->size.width, settings->size.height,
                            settings->isa, error)) {
        return false;
    }
    hr_ui_plane_draw(&stills->ui_plane, ui);
    return true;
}

bool still_draw_scene(still *stills, const view_frame *frame, hr_error *error) {
    if (!prepare_scaling(stills, error)) {
        return false;
    }
    if (is_temporal(stills)) {
        return still_accumulate(stills, frame, stills->scene_size, &stills->planes, NULL, error);
    }
    still_record(stills, frame);
    return still_render(stills, &stills->planes, error);
}

bool still_picture(still *stills, const view_frame *frame, const hr_ui *ui, hr_image *picture,
                   hr_error *error) {
    const loop_settings *settings = &stills->settings;
    if (!still_draw_scene(stills, frame, error) || (ui && !draw_ui(stills, ui, error)) ||
        !hr_image_create(picture, settings->size.width, settings->size.height, error)) {
        return false;
    }
    hr_scale_pass pass = {.planes = &stills->planes,
                          .target = picture,
                          .overlay = ui ? &stills->ui_plane.overlay : NULL,
                          .style.filter = loop_filter(settings),
                          .style.sharpen = settings->sharpen};
    hr_scaler_run(stills->scaler, &pass, stills->jobs);
    return true;
}
