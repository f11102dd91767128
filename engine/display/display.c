#include "engine/display/internal/swap_chain.h"

#include "engine/base/scalar.h"

#include <assert.h>
#include <stdlib.h>

static bool create_buffers(hr_display *display, hr_error *error) {
    const hr_display_options *options = &display->options;
    for (int i = 0; i < HR_BUFFERS_MAX; i++) {
        scene_buffer *scene = &display->scenes[i];
        scene->frame.scene.disable = true;
        scene->composed_with = NOT_COMPOSED;
        display->uis[i].frame.ui.disable = true;
        if (!hr_planes_create(&scene->planes, hr_mini(options->scene_max_width, options->width),
                              hr_mini(options->scene_max_height, options->height), error) ||
            !hr_image_create(&scene->picture, options->width, options->height, error) ||
            !hr_ui_plane_create(&display->uis[i].plane, options->width, options->height,
                                options->isa, error)) {
            return false;
        }
        hr_ui_plane_prepare(&display->uis[i].plane, options->large_ui);
    }
    hr_scaler_options scaling = {
        .max_width = hr_maxi(options->width, options->scene_max_width),
        .max_height = hr_maxi(options->height, options->scene_max_height),
        .workers = hr_jobs_worker_count(options->jobs),
        .isa = options->isa,
    };
    display->scaler = hr_scaler_create(&scaling, error);
    display->screen.scaler = display->scaler ? hr_scaler_create(&scaling, error) : NULL;
    return display->screen.scaler &&
           hr_image_create(&display->screen.torn, options->width, options->height, error);
}

static bool start_threads(hr_display *display, hr_error *error) {
    hr_thread_function *const mains[THREAD_COUNT] = {
        [SCENE_THREAD] = hr_display_scene_thread,
        [UI_THREAD] = hr_display_ui_thread,
        [DISPLAY_THREAD] = hr_display_scan_out_thread,
    };
    for (; display->thread_count < THREAD_COUNT; display->thread_count++) {
        int index = display->thread_count;
        if (!hr_thread_start(&display->threads[index], mains[index], display, error)) {
            return false;
        }
    }
    return true;
}

hr_display *hr_display_create(const hr_display_options *options, hr_error *error) {
    const char *problem = hr_pacer_check(&options->pacing);
    if (problem) {
        hr_fail(error, HR_ERROR_USAGE, "%s", problem);
        return NULL;
    }
    hr_display *display = calloc(1, sizeof *display);
    hr_pacer *pacer = display ? hr_pacer_create(HR_TIME_REAL, &options->pacing) : NULL;
    if (!pacer) {
        free(display);
        hr_fail_memory(error);
        return NULL;
    }
    display->options = *options;
    display->pacer = pacer;
    display->ui_in_use = NOT_COMPOSED;
    display->screen.torn_until = HR_NEVER;
    display->withholder.pacer = pacer;
    display->withholder.next_observer = options->job_observer;
    display->withholder.next_context = options->job_observer_context;
    hr_display_configure(display, &options->pacing, 100);
    hr_jobs_observe(options->jobs, hr_withhold_after_job, &display->withholder);
    if (!create_buffers(display, error) || !start_threads(display, error)) {
        hr_display_destroy(display);
        return NULL;
    }
    return display;
}

static void stop_threads(hr_display *display) {
    hr_display_drain(display);
    hr_lock_take(&display->lock);
    display->stopping = true;
    for (int plane = 0; plane < HR_PLANE_COUNT; plane++) {
        hr_condition_wake_one(&display->planes[plane].work_offered);
    }
    hr_lock_release(&display->lock);
    hr_pacer_close(display->pacer);
    for (int i = 0; i < display->thread_count; i++) {
        hr_thread_join(&display->threads[i]);
    }
}

void hr_display_destroy(hr_display *display) {
    if (!display) {
        return;
    }
    stop_threads(display);
    hr_jobs_observe(display->options.jobs, NULL, NULL);
    for (int i = 0; i < HR_BUFFERS_MAX; i++) {
        hr_planes_free(&display->scenes[i].planes);
        hr_image_free(&display->scenes[i].picture);
        hr_ui_plane_free(&display->uis[i].plane);
    }
    hr_image_free(&display->screen.torn);
    hr_scaler_destroy(display->screen.scaler);
    hr_scaler_destroy(display->scaler);
    hr_pacer_destroy(display->pacer);
    free(display);
}

hr_pacer *hr_display_pacer(const hr_display *display) {
    return display->pacer;
}

void hr_display_configure(hr_display *display, const hr_pacer_options *pacing,
                          int gpu_speed_percent) {
    assert(gpu_speed_percent >= 1 && gpu_speed_percent <= 100);
    hr_pacer_configure(display->pacer, pacing);
    atomic_store(&display->withholder.speed_percent, gpu_speed_percent);
    atomic_store(&display->withholder.has_slices,
                 hr_reservation_slices(&pacing->reservation).total > 0);
}

static hr_rectangle for_pacer(hr_rect rect) {
    return (hr_rectangle){rect.x, rect.y, rect.width, rect.height};
}

// The pacer only asks whether two frames' filters differ. A style's parts go into one number: the
// place of the filter in memory, since it may be the caller's own, and its two options.
static int style_number(hr_scale_style style) {
    uintptr_t filter = (uintptr_t)(style.filter ? style.filter : hr_filter_default());
    uint32_t options = (uint32_t)(hr_clampf(style.antiring, 0, 1) * 255) << 1 | style.linear;
    return (int)((filter / sizeof(void *) << 9 | options) & INT32_MAX);
}

static hr_present describe(const hr_display_frame *frame) {
    return (hr_present){
        .token = frame->token,
        .interval = frame->interval,
        .tear_threshold_percent = frame->tear_threshold_percent,
        .planes[HR_PLANE_UI] = {.disable = frame->ui.disable,
                                .use_previous = frame->ui.use_previous,
                                .cookie = frame->ui.cookie},
        .planes[HR_PLANE_SCENE] = {.disable = frame->scene.disable,
                                   .use_previous = frame->scene.use_previous,
                                   .source = for_pacer(frame->scene.source),
                                   .destination = for_pacer(frame->scene.destination),
                                   .filter = style_number(frame->scene.style),
                                   .cookie = frame->scene.cookie},
    };
}

// The pacer has let the frame in, so the flip that frees its buffer has happened. The display
// thread may be a moment behind.
static uint64_t wait_for_buffer(hr_display *display, int plane_index) {
    const plane_progress *plane = &display->planes[plane_index];
    uint64_t content = plane->presented + 1;
    while (content >= plane->on_screen + HR_BUFFERS_MAX ||
           (plane_index == HR_PLANE_UI && display->ui_in_use != NOT_COMPOSED &&
            content >= display->ui_in_use + HR_BUFFERS_MAX)) {
        hr_condition_wait(&display->progressed, &display->lock);
    }
    return content;
}

static void offer(plane_progress *plane) {
    plane->presented++;
    hr_condition_wake_one(&plane->work_offered);
}

static void post(hr_display *display, const hr_display_frame *frame) {
    hr_lock_take(&display->lock);
    if (!frame->ui.use_previous) {
        uint64_t content = wait_for_buffer(display, HR_PLANE_UI);
        ui_holding(display, content)->frame = *frame;
        display->last_lone_ui = frame->scene.use_previous ? content : display->last_lone_ui;
        offer(&display->planes[HR_PLANE_UI]);
    }
    if (!frame->scene.use_previous) {
        scene_buffer *scene = scene_holding(display, wait_for_buffer(display, HR_PLANE_SCENE));
        scene->frame = *frame;
        scene->ui_content = display->planes[HR_PLANE_UI].presented;
        scene->composed_with = NOT_COMPOSED;
        offer(&display->planes[HR_PLANE_SCENE]);
    }
    hr_lock_release(&display->lock);
}

static bool has_failed(hr_display *display, hr_error *error) {
    hr_lock_take(&display->lock);
    bool failed = display->failure.kind != HR_OK;
    if (failed && error) {
        *error = display->failure;
    }
    hr_lock_release(&display->lock);
    return failed;
}

hr_token hr_display_present(hr_display *display, const hr_display_frame *frame, hr_error *error) {
    hr_display_frame queued = *frame;
    struct hr_display_scene *scene = &queued.scene;
    assert(!scene->use_previous || !frame->ui.use_previous);
    assert(scene->width <= display->options.scene_max_width);
    assert(scene->height <= display->options.scene_max_height);
    if (has_failed(display, error)) {
        return 0;
    }
    if (scene->source.width == 0) {
        scene->source = (hr_rect){0, 0, scene->width, scene->height};
    }
    if (queued.costs) {
        *queued.costs = (hr_display_costs){0};
    }
    hr_present present = describe(&queued);
    queued.token = hr_pacer_present(display->pacer, &present);
    assert(queued.token != 0);
    post(display, &queued);
    return queued.token;
}

void hr_display_drain(hr_display *display) {
    hr_lock_take(&display->lock);
    for (int plane = 0; plane < HR_PLANE_COUNT; plane++) {
        while (display->planes[plane].on_screen < display->planes[plane].presented) {
            hr_condition_wait(&display->progressed, &display->lock);
        }
    }
    hr_lock_release(&display->lock);
}
