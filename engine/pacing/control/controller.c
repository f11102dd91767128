// The controller's inputs: options, finished frames, hints and the system's reservation.
#include "engine/pacing/controller.h"

#include "engine/pacing/control/cost_model.h"
#include "engine/pacing/control/fallback.h"
#include "engine/pacing/control/hints.h"
#include "engine/pacing/control/outlook.h"
#include "engine/pacing/control/sizes.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static const double reserved_most = 0.5;
static const double reserved_frames = 8;

// Costs are held within these multiples of the budget, which keeps the arithmetic finite.
static const double cost_least = 1e-3;
static const double cost_most = 1e3;

hr_controller_options hr_controller_defaults(int width, int height, double refresh_hz) {
    return (hr_controller_options){.width = width,
                                   .height = height,
                                   .refresh_hz = refresh_hz,
                                   .interval = 1,
                                   .buffers = 3,
                                   .min_scale = 0.5,
                                   .max_scale = 1,
                                   .step = 8,
                                   .margin = 0.05,
                                   .hold_ms = 500,
                                   .quiet_wait_ms = 8000};
}

static void take_options(hr_controller *controller, const hr_controller_options *options) {
    assert(options->width > 0 && options->height > 0 && options->step > 0);
    assert(options->refresh_hz > 0 && options->interval >= 0 && options->buffers >= 2);
    assert(options->min_scale > 0 && options->min_scale <= options->max_scale);
    assert(options->max_scale <= 2);
    assert(options->margin >= 0 && options->margin <= 0.5);
    assert(options->hold_ms >= 0 && options->quiet_wait_ms >= 0);
    assert(options->detail_levels >= 0 && options->detail_levels <= HR_DETAIL_LEVELS_MAX);
    controller->options = *options;
}

void hr_controller_init(hr_controller *controller, const hr_controller_options *options) {
    hr_controller_options copy = *options; // they may be the controller's own
    *controller = (hr_controller){.model = hr_model_start()};
    take_options(controller, &copy);
    hr_hints_start(&controller->hints);
    controller->width = hr_smallest_width(&copy);
    controller->recovery_width = hr_largest_width(&copy);
}

void hr_controller_configure(hr_controller *controller, const hr_controller_options *options) {
    hr_controller_options old = controller->options;
    take_options(controller, options);
    hr_fallback_configure(&controller->fallback, options);

    double growth = (double)options->width * options->height / old.width / old.height;
    if (growth != 1 && controller->model.samples > 0) {
        double factor = hr_cost_shape(controller->model.fixed_share, growth);
        hr_model_expect(&controller->model, factor, fabs(log(factor)));
        controller->observed = controller->last.frame; // those under way are of the old display
    }
    double width = (double)controller->width * options->width / old.width;
    controller->width = hr_allowed_width(options, width);
    if (growth != 1 || options->margin != old.margin || options->buffers != old.buffers ||
        options->max_scale != old.max_scale || options->both_axes != old.both_axes ||
        hr_period_ms(options, options->interval) != hr_period_ms(&old, old.interval)) {
        controller->reconfigured = true;
        controller->backlog_ms = 0;
    }
}

void hr_controller_set_width(hr_controller *controller, int width) {
    const hr_controller_options *options = &controller->options;
    controller->width = hr_allowed_width(options, width + (options->step - 1) / 2.0);
    controller->recovery_width = 0;
}

void hr_controller_largest_size(const hr_controller_options *options, int *width, int *height) {
    *width = hr_largest_width(options);
    *height = hr_height_at(options, *width);
}

void hr_controller_hint(hr_controller *controller, hr_hint hint) {
    assert(hint.kind >= 0 && hint.kind < HR_HINT_KINDS);
    if (!(hint.load > 0)) {
        return;
    }
    double period_ms = hr_current_period_ms(controller);
    double frames = fmin(fmax(hint.delay_ms / period_ms + 1e-6, 0), INT32_MAX);
    double budget_ms = hr_period_ms(&controller->options, controller->options.interval);
    hr_hints_add(&controller->hints,
                 (struct hr_pending_hint){.frame = controller->last.frame + 1 + (uint64_t)frames,
                                          .kind = hint.kind,
                                          .load_ms = fmin(hint.load, cost_most) * budget_ms});
}

void hr_controller_reserve(hr_controller *controller, double share) {
    assert(share >= 0 && share <= reserved_most);
    if (share > controller->reserved) {
        controller->announced = controller->last.frame + 1;
    }
    controller->reserved = share;
}

static double measured_ms(double time_ms, double period_ms) {
    return time_ms > 0 ? fmin(time_ms, cost_most * period_ms) : 0;
}

// The backlog is how long the next frame must wait for the GPU. A frame is late once that passes
// the slack; the display then shows the last one again, and the queue gains that refresh.
static void follow_queue(hr_controller *controller, const hr_frame_cost *cost, double busy_ms) {
    double period_ms = hr_current_period_ms(controller);
    double slack_ms = hr_slack_ms(controller);
    double backlog_ms = controller->backlog_ms + busy_ms - period_ms;
    bool cpu_late = hr_slowest_cpu_ms(controller) > period_ms;
    if (cost->has_time_left && isfinite(cost->time_left_ms)) {
        double seen_ms = slack_ms - cost->time_left_ms;
        backlog_ms = cpu_late ? fmin(backlog_ms, seen_ms) : seen_ms;
    }
    if (backlog_ms > slack_ms) {
        controller->dropped |= busy_ms > fmax(period_ms, cost->cpu_ms);
        double refresh_ms = hr_period_ms(&controller->options, 1);
        backlog_ms -= ceil((backlog_ms - slack_ms) / refresh_ms) * refresh_ms;
    }
    controller->backlog_ms = fmax(backlog_ms, 0);
}

static void learn_cost(hr_controller *controller, uint64_t frame, double gpu_ms, double pixels) {
    hr_cost_model *model = &controller->model;
    double hinted_ms = hr_hints_arrive(&controller->hints, frame, model->level_ms);
    if (hinted_ms > 0 && model->samples > 0) {
        hr_model_expect(model, 1, hinted_ms / model->level_ms);
    }
    double error = hr_model_observe(model, gpu_ms, pixels);
    hr_hints_learn(&controller->hints, frame, model->level_ms);

    // No size would have saved a stall, so it is no reason for a wider margin.
    const hr_controller_options *options = &controller->options;
    double smallest = hr_pixels_at(options, hr_smallest_width(options));
    double smallest_ms = gpu_ms * hr_cost_shape(model->fixed_share, smallest) /
                         hr_cost_shape(model->fixed_share, pixels);
    bool stall = smallest_ms > hr_current_period_ms(controller) + hr_slack_ms(controller);
    hr_bursts_observe(&controller->bursts, stall || hinted_ms > 0 ? 0 : error);
}

void hr_controller_observe(hr_controller *controller, const hr_frame_cost *cost) {
    if (cost->frame <= controller->observed || cost->frame > controller->last.frame ||
        controller->last.frame - cost->frame >= HR_CONTROLLER_HISTORY) {
        return;
    }
    controller->observed = cost->frame;
    const hr_controller_options *options = &controller->options;
    double period_ms = hr_current_period_ms(controller);
    double gpu_ms = measured_ms(cost->gpu_ms, period_ms);
    double system_ms = measured_ms(cost->system_ms, period_ms);

    memmove(controller->cpu_ms + 1, controller->cpu_ms,
            sizeof controller->cpu_ms - sizeof controller->cpu_ms[0]);
    controller->cpu_ms[0] = measured_ms(cost->cpu_ms, period_ms);
    follow_queue(controller, cost, gpu_ms + system_ms);
    if (gpu_ms == 0) {
        return;
    }
    if (cost->frame >= controller->announced) {
        double share = fmin(system_ms / fmax(period_ms, gpu_ms + system_ms), reserved_most);
        controller->reserved += (share - controller->reserved) / reserved_frames;
    }

    struct hr_frame_record record = controller->history[cost->frame % HR_CONTROLLER_HISTORY];
    if (cost->width > 0) {
        int height = cost->height > 0 ? cost->height : hr_height_at(options, cost->width);
        record.pixels = (double)cost->width * height / options->width / options->height;
    }
    if (record.detail_shed == controller->last.detail_shed) {
        learn_cost(controller, cost->frame, fmax(gpu_ms, cost_least * period_ms), record.pixels);
    }
}
