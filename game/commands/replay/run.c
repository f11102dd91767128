#include "game/commands/replay/run.h"

#include "engine/pacing/feed.h"
#include "game/commands/replay/rivals.h"
#include "game/support/report/presentmon.h"

#include <assert.h>
#include <math.h>

enum { IN_FLIGHT = 2 * HR_BUFFERS_MAX };

static const double cost_most_ms = 60 * 1000; // any longer stall scores the same

static const struct {
    const char *name;
    rival_rule *rule;
} controllers[REPLAY_CONTROLLERS] = {
    {"headroom", NULL},       {"fixed", rival_fixed},       {"gdk", rival_gdk},
    {"unreal", rival_unreal}, {"filament", rival_filament}, {"doom3", rival_doom3},
    {"valve", rival_valve},
};

typedef struct frame_choice {
    hr_size size;
    const char *reason;
} frame_choice;

typedef struct runner {
    const replay_course *course;
    const replay_log *log;
    int controller;
    hr_pacer *pacer;
    hr_feed feed;
    hr_controller ours;
    rival theirs;
    frame_choice chosen[IN_FLIGHT]; // by frame
    presentmon_stream stream;
    double pixels; // the sum of the frames' shares
    replay_score score;
} runner;

const char *replay_controller_name(int controller) {
    return controller < REPLAY_CONTROLLERS ? controllers[controller].name : NULL;
}

replay_settings replay_defaults(void) {
    hr_pacer_options display = hr_pacer_defaults();
    hr_controller_options options = hr_controller_defaults(1920, 1080, display.refresh_hz);
    return (replay_settings){.fixed_share = 0.3,
                             .cpu_ms = 1,
                             .size = {options.width, options.height},
                             .refresh_hz = display.refresh_hz,
                             .interval = 1,
                             .buffers = display.buffers,
                             .min_scale_percent = 100 * options.min_scale,
                             .max_scale_percent = 100 * options.max_scale,
                             .step = options.step,
                             .margin_percent = 100 * options.margin,
                             .hold_ms = options.hold_ms};
}

static hr_controller_options controller_options(const replay_settings *settings) {
    hr_controller_options options =
        hr_controller_defaults(settings->size.width, settings->size.height, settings->refresh_hz);
    options.interval = settings->interval;
    options.buffers = settings->buffers;
    options.both_axes = settings->both_axes;
    options.min_scale = settings->min_scale_percent / 100;
    options.max_scale = settings->max_scale_percent / 100;
    options.step = settings->step;
    options.margin = settings->margin_percent / 100;
    options.hold_ms = settings->hold_ms;
    return options;
}

// Rounded as our controller rounds it.
static hr_size size_at_scale(const replay_settings *settings, double scale) {
    hr_controller_options options = controller_options(settings);
    options.min_scale = options.max_scale = scale;
    hr_size size;
    hr_controller_largest_size(&options, &size.width, &size.height);
    return size;
}

// Between a size and its share of the display's pixels.
static double share_of(const replay_settings *settings, hr_size size) {
    return (double)size.width * size.height /
           ((double)settings->size.width * settings->size.height);
}

static double scale_for(const replay_settings *settings, double share) {
    return settings->both_axes ? sqrt(share) : share;
}

double replay_budget_ms(const replay_settings *settings) {
    return settings->interval * 1000 / settings->refresh_hz;
}

double replay_cost_ms(const replay_course *course, int frame, hr_size size) {
    double fixed = course->settings.fixed_share;
    double shape = fixed + (1 - fixed) * share_of(&course->settings, size);
    return fmin(course->frames->ms[frame] * course->factor * shape, cost_most_ms);
}

// Every controller gets the same frames, through the same feed, at the same moment.
static frame_choice choose(runner *run) {
    if (run->controller == REPLAY_SMALLEST) {
        return (frame_choice){run->course->smallest, ""};
    }
    if (run->controller == REPLAY_HEADROOM) {
        hr_situation situation = {
            .moving = true, .running_ms = hr_feed_controller(&run->feed, run->pacer, &run->ours)};
        hr_decision decision = hr_controller_decide(&run->ours, situation);
        return (frame_choice){{decision.width, decision.height}, hr_reason_name(decision.reason)};
    }
    const replay_settings *settings = &run->course->settings;
    for (hr_frame_cost cost; hr_feed_next(&run->feed, run->pacer, &cost);) {
        hr_size size = run->chosen[(cost.frame - 1) % IN_FLIGHT].size;
        rival_observe(&run->theirs, controllers[run->controller].rule,
                      (rival_sample){cost.gpu_ms, cost.cpu_ms, share_of(settings, size)});
    }
    return (frame_choice){size_at_scale(settings, scale_for(settings, run->theirs.share)), ""};
}

static void present(runner *run, int frame) {
    const replay_settings *settings = &run->course->settings;
    frame_choice choice = choose(run);
    run->score.changes +=
        frame > 0 && choice.size.width != run->chosen[(frame - 1) % IN_FLIGHT].size.width;
    run->score.mean_width += choice.size.width;
    run->pixels += share_of(settings, choice.size);
    run->chosen[frame % IN_FLIGHT] = choice;

    hr_present request = {.interval = settings->interval,
                          .virtual_gpu_cost =
                              hr_ticks_from_ms(replay_cost_ms(run->course, frame, choice.size))};
    request.planes[HR_PLANE_SCENE] = (hr_present_plane){
        .source = {0, 0, choice.size.width, choice.size.height}, .cookie = (uint64_t)frame + 1};
    hr_pacer_sleep(run->pacer, hr_ticks_from_ms(settings->cpu_ms));
    hr_pacer_present(run->pacer, &request);
}

void replay_write_csv_heading(FILE *file) {
    csv_writer csv = {.file = file};
    presentmon_put_heading(&csv);
    fputs(",SceneWidth,SceneHeight,MissedVSync,Frame,Reason,msFullWidth,msHeadroom,msGPUTimeLeft,"
          "DisplayWidth,DisplayHeight",
          file);
    csv_end_row(&csv);
}

static void write_csv_row(runner *run, int frame, double cost_ms) {
    hr_frame_statistics statistics;
    hr_derived_statistics derived;
    hr_pacer_derive(run->pacer, (hr_token)frame + 1, &statistics, &derived);
    csv_writer csv = {.file = run->log->csv};
    presentmon_put_frame(&csv, &run->stream, &statistics, cost_ms);
    csv_put_integer(&csv, run->chosen[frame % IN_FLIGHT].size.width);
    csv_put_integer(&csv, run->chosen[frame % IN_FLIGHT].size.height);
    csv_put_integer(&csv, statistics.planes[HR_PLANE_SCENE].dropped);
    csv_put_integer(&csv, frame);
    csv_put_text(&csv, run->chosen[frame % IN_FLIGHT].reason);
    csv_put_number(&csv, replay_cost_ms(run->course, frame, run->course->settings.size), 4);
    csv_put_number(&csv, derived.headroom_ms, 4);
    csv_put_number(&csv, derived.gpu_time_left_ms, 4);
    csv_put_integer(&csv, run->course->settings.size.width);
    csv_put_integer(&csv, run->course->settings.size.height);
    csv_end_row(&csv);
}

// For a frame that has flipped.
static void record(runner *run, int frame) {
    hr_frame_statistics statistics = {0};
    hr_pacer_statistics(run->pacer, (hr_token)frame + 1, &statistics);
    assert(statistics.cpu_vsync != 0);
    bool dropped = statistics.planes[HR_PLANE_SCENE].dropped;
    run->score.dropped += dropped;

    const replay_log *log = run->log;
    hr_size size = run->chosen[frame % IN_FLIGHT].size;
    double cost_ms = replay_cost_ms(run->course, frame, size);
    if (log->width && log->cost_ms && log->dropped) {
        log->width[frame] = (float)size.width;
        log->cost_ms[frame] = (float)cost_ms;
        log->dropped[frame] = dropped;
    }
    if (log->csv) {
        write_csv_row(run, frame, cost_ms);
    }
}

static void finish_score(replay_score *score, const replay_course *course, double pixels) {
    int count = course->frames->count;
    score->pixels_percent = 100 * pixels / course->best_pixels;
    score->mean_width /= count;
    score->changes_per_second =
        score->changes * 1000 / (count * replay_budget_ms(&course->settings));
}

bool replay_run(const replay_course *course, int controller, const replay_log *log,
                replay_score *score) {
    const replay_settings *settings = &course->settings;
    hr_pacer_options display = hr_pacer_defaults();
    display.refresh_hz = settings->refresh_hz;
    display.buffers = settings->buffers;
    runner run = {
        .course = course,
        .log = log,
        .controller = controller,
        .pacer = hr_pacer_create(HR_TIME_VIRTUAL, &display),
        .theirs = rival_start(replay_budget_ms(settings), share_of(settings, course->smallest),
                              share_of(settings, course->largest)),
        .stream = {.application = replay_controller_name(controller), .process = controller + 1}};
    if (!run.pacer) {
        return false;
    }
    hr_controller_options options = controller_options(settings);
    hr_controller_init(&run.ours, &options);

    int count = course->frames->count, recorded = 0;
    for (int frame = 0; frame < count; frame++) {
        present(&run, frame);
        if (frame >= HR_BUFFERS_MAX) {
            record(&run, recorded++);
        }
    }
    hr_pacer_drain(run.pacer);
    while (recorded < count) {
        record(&run, recorded++);
    }
    hr_pacer_destroy(run.pacer);
    finish_score(&run.score, course, run.pixels);
    *score = run.score;
    return true;
}

// The largest size at which the frame fits the budget, or the smallest.
static hr_size best_size(const replay_course *course, int frame) {
    const replay_settings *settings = &course->settings;
    double budget_ms = replay_budget_ms(settings), fixed = settings->fixed_share;
    if (replay_cost_ms(course, frame, course->largest) <= budget_ms) {
        return course->largest;
    }
    double share =
        (budget_ms / replay_cost_ms(course, frame, settings->size) - fixed) / (1 - fixed);
    double width = floor(settings->size.width * scale_for(settings, fmax(share, 0)));
    return width > course->smallest.width ? size_at_scale(settings, width / settings->size.width)
                                          : course->smallest;
}

replay_course replay_course_for(const capture *frames, const replay_settings *settings) {
    assert(settings->fixed_share >= 0 && settings->fixed_share < 1);
    replay_course course = {.frames = frames,
                            .settings = *settings,
                            .factor = 1,
                            .smallest = size_at_scale(settings, settings->min_scale_percent / 100),
                            .largest = size_at_scale(settings, settings->max_scale_percent / 100)};
    if (settings->load > 0) {
        course.factor = settings->load * replay_budget_ms(settings) / frames->median_ms;
    }
    for (int frame = 0; frame < frames->count; frame++) {
        course.best_pixels += share_of(settings, best_size(&course, frame));
    }
    return course;
}
