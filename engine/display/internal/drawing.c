// The two threads that hand frames to the workers and report their completion.
#include "engine/display/internal/swap_chain.h"

#include "engine/base/system.h"

#include <assert.h>

int64_t hr_display_compose(hr_display *display, hr_scaler *scaler, scene_buffer *scene,
                           uint64_t ui_content) {
    int64_t start_ns = hr_now_ns();
    const struct hr_display_scene *settings = &scene->frame.scene;
    const ui_buffer *ui = ui_holding(display, ui_content);
    hr_scale_pass pass = {
        .target = &scene->picture,
        .overlay = ui->frame.ui.disable ? NULL : &ui->plane.overlay,
    };
    if (!settings->disable) {
        pass.planes = &scene->planes;
        pass.source = settings->source;
        pass.destination = settings->destination;
        pass.style = settings->style;
    }
    hr_scaler_prepare(scaler, &pass);
    hr_stage stage = hr_scaler_stage(scaler, 0, scene->picture.height);
    hr_jobs_run(display->options.jobs, HR_PRIORITY_HIGH, &stage, 1);
    scene->composed_with = ui_content;
    return hr_now_ns() - start_ns;
}

// The plane's next content to draw, or 0 when the display stops.
static uint64_t wait_for_work(hr_display *display, int plane_index) {
    plane_progress *plane = &display->planes[plane_index];
    hr_lock_take(&display->lock);
    while (plane->drawn == plane->presented && !display->stopping) {
        hr_condition_wait(&plane->work_offered, &display->lock);
    }
    uint64_t content = plane->drawn < plane->presented ? plane->drawn + 1 : 0;
    hr_lock_release(&display->lock);
    return content;
}

static void finish_work(hr_display *display, int plane_index) {
    hr_lock_take(&display->lock);
    display->planes[plane_index].drawn++;
    if (plane_index == HR_PLANE_SCENE) {
        display->ui_in_use = NOT_COMPOSED;
    }
    hr_condition_wake_all(&display->progressed);
    hr_lock_release(&display->lock);
}

static void choose_size(hr_display *display, hr_display_frame *frame) {
    struct hr_display_scene *settings = &frame->scene;
    hr_scene_choice choice = settings->choose(settings->draw_context);
    hr_size whole = {display->options.width, display->options.height};
    hr_size size = choice.upscales ? whole : choice.size;
    assert(size.width <= display->options.scene_max_width);
    assert(size.height <= display->options.scene_max_height);
    settings->width = size.width;
    settings->height = size.height;
    settings->source = (hr_rect){0, 0, size.width, size.height};
    settings->destination = choice.destination;
    hr_pacer_amend(display->pacer, frame->token,
                   (hr_rectangle){0, 0, choice.size.width, choice.size.height},
                   choice.tear_threshold_percent);
}

static bool make_room(const hr_display_options *options, scene_buffer *scene, hr_error *error) {
    const struct hr_display_scene *settings = &scene->frame.scene;
    if (settings->width <= scene->planes.width && settings->height <= scene->planes.height) {
        return true;
    }
    hr_planes_free(&scene->planes);
    return hr_planes_create(&scene->planes, options->scene_max_width, options->scene_max_height,
                            error);
}

static void draw_scene(hr_display *display, scene_buffer *scene) {
    struct hr_display_scene *settings = &scene->frame.scene;
    if (settings->disable) {
        return;
    }
    hr_error error = {0};
    settings->disable = !make_room(&display->options, scene, &error);
    hr_planes target = scene->planes;
    target.width = settings->width;
    target.height = settings->height;
    if (settings->disable || !settings->draw(settings->draw_context, &target, &error)) {
        hr_lock_take(&display->lock);
        display->failure = error;
        hr_lock_release(&display->lock);
    }
}

// Waits for the UI that the scene will be shown under, and keeps its buffer from being reused.
// False if the UI has frames of its own, so that it is not known yet which that will be.
static bool claim_ui(hr_display *display, const scene_buffer *scene) {
    hr_lock_take(&display->lock);
    bool known = !scene->frame.ui.use_previous || display->last_lone_ui == 0 ||
                 display->last_lone_ui < scene->ui_content;
    if (known) {
        display->ui_in_use = scene->ui_content;
        while (display->planes[HR_PLANE_UI].drawn < scene->ui_content) {
            hr_condition_wait(&display->progressed, &display->lock);
        }
    }
    hr_lock_release(&display->lock);
    return known;
}

void hr_display_scene_thread(void *argument) {
    hr_display *display = argument;
    for (uint64_t content = 0; (content = wait_for_work(display, HR_PLANE_SCENE)) != 0;) {
        scene_buffer *scene = scene_holding(display, content);
        if (scene->frame.scene.choose) {
            choose_size(display, &scene->frame);
        }
        draw_scene(display, scene);
        if (claim_ui(display, scene)) {
            int64_t ns = hr_display_compose(display, display->scaler, scene, scene->ui_content);
            if (scene->frame.costs) {
                scene->frame.costs->scale_ns = ns;
            }
        }
        hr_token token = scene->frame.token;
        finish_work(display, HR_PLANE_SCENE);
        hr_pacer_complete(display->pacer, token);
    }
}

static void draw_ui_job(void *context, int index, int worker) {
    (void)index;
    (void)worker;
    ui_buffer *ui = context;
    hr_ui_plane_draw(&ui->plane, ui->frame.ui.list);
}

void hr_display_ui_thread(void *argument) {
    hr_display *display = argument;
    for (uint64_t content = 0; (content = wait_for_work(display, HR_PLANE_UI)) != 0;) {
        ui_buffer *ui = ui_holding(display, content);
        hr_stage stage = {"ui", draw_ui_job, ui, ui->frame.ui.disable ? 0 : 1, 0};
        hr_jobs_run(display->options.jobs, HR_PRIORITY_HIGH, &stage, 1);
        if (ui->frame.costs) {
            ui->frame.costs->ui_ns = stage.elapsed_ns;
        }
        hr_token own_frame = ui->frame.scene.use_previous ? ui->frame.token : 0;
        finish_work(display, HR_PLANE_UI);
        if (own_frame) {
            hr_pacer_complete(display->pacer, own_frame);
        }
    }
}
