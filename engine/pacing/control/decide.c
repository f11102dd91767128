// The policy: when to fall, when to rise, and how far.
#include "engine/pacing/controller.h"

#include "engine/pacing/control/cost_model.h"
#include "engine/pacing/control/fallback.h"
#include "engine/pacing/control/outlook.h"
#include "engine/pacing/control/sizes.h"

#include <math.h>

enum { SETTLE_FRAMES = 6 }; // measured at one size, before a hasty fall is undone

static const double overrun_allowed = 0.2; // budgets taken out of the margin before a fall
static const double queue_horizon = 2;     // frames until another fall could take effect
static const double queue_alarm = 0.8;     // share of the slack
static const double queue_drain = 6;       // frames in which a fall is to clear the backlog
static const double queue_calm = 0.25;     // share of the slack; above it, no rise
static const double drop_fall = 0.85;      // of the cost, at least
static const double least_fall = 0.02;     // of the cost
static const double least_rise = 0.025;    // of the cost
static const double settled_rise = 0.05;
static const double change_price_ms = 40; // in forgone share of the width, times time
static const double recovery_ms = 1000;   // after this, a hasty fall was evidently needed

typedef struct choice {
    int width;
    hr_reason reason;
} choice;

// The width at which a frame that now costs `cost_ms` would cost `target_ms`.
static int width_for(const hr_controller *controller, const hr_outlook *outlook, double cost_ms,
                     double target_ms) {
    double pixels = hr_model_pixels_for(&controller->model, cost_ms, outlook->pixels, target_ms);
    return hr_width_for(&controller->options, pixels);
}

static choice fall_to(const hr_controller *controller, const hr_outlook *outlook, double cost_ms,
                      double target_ms, hr_reason reason) {
    target_ms = fmin(target_ms, cost_ms * (1 - least_fall));
    return (choice){width_for(controller, outlook, cost_ms, target_ms), reason};
}

// A fall for which there is no time to gather evidence. The reason is STEADY if none is needed.
static choice urgent_fall(const hr_controller *controller, const hr_outlook *outlook) {
    double cost_ms = fmax(outlook->feared_ms, outlook->hinted_ms);
    double target_ms =
        fmin(outlook->aim_ms, outlook->budget_ms - outlook->backlog_ms / queue_drain);
    if (controller->dropped && !outlook->cpu_bound) {
        return fall_to(controller, outlook, cost_ms, fmin(target_ms, cost_ms * drop_fall),
                       HR_REASON_DROP);
    }
    if (outlook->hinted_ms > outlook->cost_ms && outlook->hinted_ms > outlook->budget_ms) {
        return fall_to(controller, outlook, cost_ms, target_ms, HR_REASON_HINT);
    }
    double growth_ms = queue_horizon * (outlook->feared_ms - outlook->budget_ms);
    if (!outlook->cpu_bound && outlook->feared_ms > outlook->limit_ms &&
        outlook->backlog_ms + growth_ms > queue_alarm * outlook->slack_ms) {
        return fall_to(controller, outlook, cost_ms, target_ms, HR_REASON_QUEUE);
    }
    return (choice){controller->width, HR_REASON_STEADY};
}

// A fall because the load has settled above the limit.
static choice measured_fall(hr_controller *controller, const hr_outlook *outlook) {
    double over_ms = outlook->cost_ms - outlook->limit_ms;
    controller->overrun_ms = fmax(controller->overrun_ms + over_ms, 0);
    hr_reason reason = HR_REASON_LOAD;
    if (controller->announced > controller->last.frame) {
        reason = HR_REASON_RESERVATION;
    } else if (controller->reconfigured) {
        reason = HR_REASON_OPTIONS;
    }
    // A known cause needs no evidence. Without slack there is nothing to borrow while that grows.
    bool proven = over_ms > 0 && controller->overrun_ms > overrun_allowed * outlook->slack_ms;
    if (reason == HR_REASON_LOAD ? proven : outlook->cost_ms > outlook->aim_ms) {
        return fall_to(controller, outlook, outlook->hinted_ms, outlook->aim_ms, reason);
    }
    return (choice){controller->width, HR_REASON_STEADY};
}

// The width that could be kept, if it is enough of a gain; otherwise the present one.
static int roomy_width(const hr_controller *controller, const hr_outlook *outlook) {
    const hr_controller_options *options = &controller->options;
    int width = width_for(controller, outlook, outlook->lasting_ms, outlook->aim_ms);
    double least = least_rise + (settled_rise - least_rise) * outlook->settled;
    bool enough = outlook->lasting_ms * (1 + least) < outlook->aim_ms;
    // The display's own width needs no scaling, and the largest ends the climb: both are worth
    // even a small step.
    bool landmark = width == hr_largest_width(options) ||
                    (controller->width < options->width && width >= options->width);
    return width > controller->width && (enough || landmark) ? width : controller->width;
}

// Each change has a price, so a rise waits until the pixels forgone add up to it: a large gain is
// taken soon, and a small one only if it lasts.
static choice rise(hr_controller *controller, const hr_outlook *outlook, bool moving) {
    const hr_controller_options *options = &controller->options;
    int width = roomy_width(controller, outlook);
    choice stay = {controller->width, HR_REASON_STEADY};
    if (width == controller->width) {
        controller->missed_ms *= 0.9;
        controller->room_ms = 0;
        return stay;
    }
    double gain = fmax((double)(width - controller->width) / options->width, least_rise);
    controller->missed_ms += gain * outlook->period_ms;
    controller->room_ms += outlook->period_ms;

    stay.reason = HR_REASON_HOLDING;
    if (outlook->backlog_ms > queue_calm * outlook->slack_ms || controller->model.surprise > 0) {
        return stay;
    }
    if (controller->reconfigured) {
        return (choice){width, HR_REASON_OPTIONS};
    }
    if (controller->recovery_width > controller->width &&
        controller->observed >= controller->changed + SETTLE_FRAMES) {
        bool capped = !moving && width > controller->recovery_width;
        return (choice){capped ? controller->recovery_width : width, HR_REASON_RECOVERED};
    }
    if (controller->held_ms < options->hold_ms || controller->missed_ms < change_price_ms) {
        return stay;
    }
    if (!moving && controller->room_ms < options->quiet_wait_ms) {
        return (choice){controller->width, HR_REASON_STILL};
    }
    return (choice){width, HR_REASON_ROOM};
}

static hr_reason reason_to_stay(const hr_controller *controller, const hr_outlook *outlook) {
    if (outlook->cpu_bound) {
        return HR_REASON_CPU_BOUND;
    }
    if (outlook->feared_ms > outlook->budget_ms && outlook->cost_ms <= outlook->limit_ms) {
        return HR_REASON_SPIKE;
    }
    return controller->width == hr_largest_width(&controller->options) ? HR_REASON_LARGEST
                                                                       : HR_REASON_STEADY;
}

static choice choose_size(hr_controller *controller, const hr_outlook *outlook, bool moving) {
    choice next = urgent_fall(controller, outlook);
    if (next.width < controller->width) {
        if (next.reason != HR_REASON_HINT && controller->recovery_width < controller->width) {
            controller->recovery_width = controller->width;
        }
        return next;
    }
    next = measured_fall(controller, outlook);
    if (next.width < controller->width) {
        return next;
    }
    next = rise(controller, outlook, moving);
    if (next.reason == HR_REASON_STEADY) {
        next.reason = reason_to_stay(controller, outlook);
    }
    return next;
}

static double cost_at(const hr_controller *controller, const hr_outlook *outlook, double cost_ms,
                      int width) {
    double share = controller->model.fixed_share;
    return cost_ms * hr_cost_shape(share, hr_pixels_at(&controller->options, width)) /
           hr_cost_shape(share, outlook->pixels);
}

// Detail and rate come before size: a change in either sets the size afresh.
static choice choose(hr_controller *controller, hr_outlook *outlook, hr_situation situation,
                     bool *too_slow) {
    const hr_controller_options *options = &controller->options;
    int smallest = hr_smallest_width(options);
    hr_fallback_input input = {
        .period_ms = outlook->period_ms,
        .smallest_ms = cost_at(controller, outlook, outlook->cost_ms, smallest),
        .limit_ms = outlook->budget_ms,
        .aim_ms = outlook->aim_ms,
        .at_smallest = controller->width == smallest,
        .cpu_allows_full_rate = hr_slowest_cpu_ms(controller) < outlook->period_ms / 2};
    *too_slow = input.at_smallest && input.smallest_ms > input.limit_ms;

    hr_reason reason;
    if (hr_fallback_update(&controller->fallback, options, &controller->model, &input, &reason)) {
        *outlook = hr_look_ahead(controller, 0);
        return (choice){width_for(controller, outlook, outlook->lasting_ms, outlook->aim_ms),
                        reason};
    }
    choice next = choose_size(controller, outlook, situation.moving);
    if (*too_slow) {
        next.reason = HR_REASON_TOO_SLOW;
    }
    return next;
}

static void note_size(hr_controller *controller, choice next, double period_ms) {
    controller->held_ms += period_ms;
    if (next.width != controller->last.width) {
        controller->changed = controller->last.frame + 1;
        controller->held_ms = controller->overrun_ms = 0;
        controller->missed_ms = controller->room_ms = 0;
    }
    if (controller->held_ms > recovery_ms || next.width >= controller->recovery_width) {
        controller->recovery_width = 0;
    }
    controller->width = next.width;
    controller->dropped = controller->reconfigured = false;
}

hr_decision hr_controller_decide(hr_controller *controller, hr_situation situation) {
    const hr_controller_options *options = &controller->options;
    hr_outlook outlook = hr_look_ahead(controller, situation.running_ms);
    hr_decision decision = {.frame = controller->last.frame + 1,
                            .last_change = controller->last.last_change};
    choice next = {controller->width, HR_REASON_STARTING};
    if (controller->model.samples > 0) {
        next = choose(controller, &outlook, situation, &decision.too_slow);
        if (next.width == controller->width && next.width != controller->last.width) {
            next.reason = HR_REASON_OPTIONS;
        }
    }
    // A frame of a new size cannot tear, so the leave lasts until one keeps its size.
    decision.may_tear = options->allow_tearing &&
                        (controller->dropped || (controller->last.may_tear &&
                                                 controller->changed == controller->last.frame));
    note_size(controller, next, outlook.period_ms);

    decision.width = next.width;
    decision.height = hr_height_at(options, next.width);
    decision.detail_shed = hr_fallback_detail(&controller->fallback, options);
    decision.interval = hr_fallback_interval(&controller->fallback, options);
    decision.reason = next.reason;
    if (next.reason >= HR_REASON_ROOM) {
        decision.last_change = next.reason;
    }
    decision.budget_ms = outlook.budget_ms;
    decision.predicted_ms = cost_at(controller, &outlook, outlook.hinted_ms, next.width);
    decision.margin_ms = outlook.budget_ms - outlook.aim_ms;
    decision.fixed_share = controller->model.fixed_share;

    controller->history[decision.frame % HR_CONTROLLER_HISTORY] =
        (struct hr_frame_record){hr_pixels_at(options, next.width), decision.detail_shed};
    controller->last = decision;
    return decision;
}
