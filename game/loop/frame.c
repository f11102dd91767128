// One turn of the loop: origin, recording and present.
#include "game/loop/internal/state.h"

#include "engine/base/scalar.h"
#include "game/loop/internal/work.h"

#include <math.h>

static const double longest_elapsed_seconds = 0.1;

static bool splits_planes(const loop *frames) {
    return frames->settings.rates == LOOP_RATES_HALF_SCENE;
}

// At half rate a scene is recorded only if it can be queued at once, so the UI never waits for it.
static bool scene_is_due(const loop *frames) {
    bool fills_queue = frames->settings.latency == LOOP_LATENCY_SMOOTH;
    return !splits_planes(frames) || (hr_pacer_has_room(frames->pipeline.pacer, HR_PLANE_SCENE) &&
                                      (fills_queue || frames->turns_since_scene >= 2));
}

// On a display clock the game advances by whole refreshes, so that motion is even however unevenly
// the frames begin. Refreshes that late frames have lost are made up when they become known. A
// pause counts as one frame.
static double elapsed_seconds(loop *frames, hr_ticks since_last) {
    const loop_settings *settings = &frames->settings;
    int interval = splits_planes(frames) ? settings->interval : frames->plan.interval;
    int64_t blanks = hr_maxi(interval, 1) + (frames->paused ? 0 : frames->journal.blanks_lost);
    bool unclocked = (settings->uncapped || interval == 0) && !frames->paused;
    double seconds =
        unclocked ? hr_ticks_to_ms(since_last) / 1000 : (double)blanks / frames->refresh_hz;
    frames->journal.blanks_lost = 0;
    frames->paused = false;
    return fmin(seconds, longest_elapsed_seconds);
}

loop_frame loop_begin(loop *frames) {
    const loop_settings *settings = &frames->settings;
    hr_pacer *pacer = frames->pipeline.pacer;
    frames->token = hr_pacer_wait_origin(pacer);
    hr_ticks last_began = frames->began;
    frames->began = hr_pacer_now(pacer);
    loop_collect(frames);
    frames->reservation_is_news |= hr_event_wait(frames->availability, 0);

    loop_frame *frame = &frames->frame;
    frame->has_scene = scene_is_due(frames);
    frames->plan = steering_plan(settings, frames->refresh_hz, frames->journal.advice);
    frame->number = frames->frames_begun++;
    frame->elapsed_seconds = elapsed_seconds(frames, frames->began - last_began);
    frame->step_seconds = hr_maxi(settings->interval, 1) / frames->refresh_hz;
    frame->width = frames->plan.width;
    frame->ui = frames->pipeline.uis[frames->uis_presented % HR_BUFFERS_MAX];
    hr_ui_begin(frame->ui);
    hr_pacer_mark_input(pacer, frames->token);
    return *frame;
}

static queued_scene *next_scene(loop *frames) {
    return &frames->scenes[frames->scenes_presented % HR_BUFFERS_MAX];
}

static steering_request make_request(loop *frames, const loop_settings *settings,
                                     const loop_scene *scene) {
    steering_request request = steering_request_for(settings, frames->refresh_hz);
    request.number = frames->scenes_presented + 1;
    request.quality = settings->quality;
    request.after_pause = frames->scene_follows_pause;
    request.reserves = frames->reservation_is_news;
    request.reserved = loop_reserved_share(frames);
    request.situation.moving = forecast_is_moving(&frames->last_camera, &scene->view,
                                                  (float)frames->frame.elapsed_seconds);
    if (request.automatic && settings->hints && scene->battle) {
        request.hints = forecast_news(&frames->forecast, scene->battle, &scene->view.camera);
    }
    frames->scene_follows_pause = frames->reservation_is_news = false;
    frames->last_camera = scene->view.camera;
    return request;
}

static loop_record record_scene(loop *frames, const loop_scene *scene) {
    hr_ticks start = hr_pacer_now(frames->pipeline.pacer);
    queued_scene *queued = next_scene(frames);
    loop_settings settings = frames->settings;
    frames->rests = scene->frozen ? frames->rests : scene->rests;
    settings.save_power |= frames->rests || frames->plan.half_rate; // that time is not spare
    settings.quality = auto_quality_for(&frames->timing, &settings);
    view_frame shown = scene->view;
    shown.shed = frames->plan.detail_shed;
    view_counts counts = scenery_record(&frames->scenery, &settings, shown, &queued->list);
    queued->filter = loop_filter(&settings);
    queued->unstretched = scene->unstretched;
    queued->request = make_request(frames, &settings, scene);
    if (queued->request.automatic && queued->request.predicts) {
        queued->request.situation.work = work_of(&queued->list, &counts, frames->scenery.valley);
    }
    return (loop_record){.has_scene = true,
                         .display_size = frames->settings.size,
                         .record_ms = hr_ticks_to_ms(hr_pacer_now(frames->pipeline.pacer) - start),
                         .automatic = queued->request.automatic,
                         .decision = frames->plan,
                         .quality = settings.quality,
                         .counts = counts,
                         .soldiers = shown.state ? shown.state->soldier_count : 0};
}

static void add_scene(loop *frames, journal_entry *entry, hr_display_frame *queued) {
    queued_scene *scene = next_scene(frames);
    scene->tear_threshold_percent = frames->settings.tear_threshold_percent;
    scene->pipeline = &frames->pipeline;
    scene->steering = &frames->steering;
    scene->entry = entry;
    queued->interval = hr_mini(frames->plan.interval, HR_INTERVAL_MAX);
    queued->scene = (struct hr_display_scene){.choose = queued_scene_choose,
                                              .draw = queued_scene_draw,
                                              .draw_context = scene,
                                              .style.filter = scene->filter,
                                              .style.sharpen = frames->settings.sharpen,
                                              .cookie = scene->request.number};
    frames->scenes_presented++;
    frames->turns_since_scene = 0;
}

static void add_ui(loop *frames, bool disable, hr_display_frame *queued) {
    queued->ui = (struct hr_display_ui){
        .disable = disable, .list = frames->frame.ui, .cookie = frames->frame.number + 1};
    frames->uis_presented++;
    frames->turns_since_ui = 0;
}

// Presents the planes that `record` has. The first frame of a turn takes its token.
static bool present(loop *frames, const loop_record *record, bool no_ui, hr_error *error) {
    journal_entry *entry = journal_open(&frames->journal, frames->pipeline.pacer);
    entry->record = *record;
    entry->record.number = frames->frame.number;
    entry->paces_game = frames->token != 0;
    hr_display_frame queued = {.token = frames->token,
                               .interval = frames->settings.interval,
                               .tear_threshold_percent = frames->settings.tear_threshold_percent,
                               .scene.use_previous = true,
                               .ui.use_previous = true,
                               .costs = &entry->costs};
    frames->token = 0;
    if (record->has_scene) {
        add_scene(frames, entry, &queued);
    }
    if (record->has_ui) {
        add_ui(frames, no_ui, &queued);
    }
    entry->token = hr_display_present(frames->pipeline.display, &queued, error);
    if (!entry->token) {
        journal_cancel(&frames->journal);
        return false;
    }
    loop_collect(frames);
    return true;
}

bool loop_present(loop *frames, const loop_scene *scene, hr_error *error) {
    const loop_settings *settings = &frames->settings;
    hr_pacer *pacer = frames->pipeline.pacer;
    hr_pacer_sleep(pacer, hr_ticks_from_ms(settings->cpu_load_ms));
    bool kept = scene->frozen && frames->holds_frozen_scene;
    bool draws = frames->frame.has_scene && !kept;
    frames->holds_frozen_scene = kept || (scene->frozen && draws);
    frames->scene_follows_pause |= kept;
    loop_record record = draws ? record_scene(frames, scene) : (loop_record){0};
    record.cpu_ms = hr_ticks_to_ms(hr_pacer_now(pacer) - frames->began);

    bool done;
    if (splits_planes(frames)) {
        loop_record ui = {.has_ui = true, .cpu_ms = record.cpu_ms - record.record_ms};
        done = present(frames, &ui, scene->no_ui, error) &&
               (!record.has_scene || present(frames, &record, scene->no_ui, error));
    } else {
        record.has_ui = kept || settings->rates == LOOP_RATES_SAME || frames->turns_since_ui >= 2;
        done = present(frames, &record, scene->no_ui, error);
    }
    frames->turns_since_scene = hr_mini(frames->turns_since_scene + 1, 2);
    frames->turns_since_ui = hr_mini(frames->turns_since_ui + 1, 2);
    return done;
}
