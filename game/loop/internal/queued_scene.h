// A scene from its recording to the end of its rendering, and what the display's scene thread does
// with it.
#pragma once

#include "game/loop/internal/journal.h"
#include "game/loop/internal/pipeline.h"
#include "game/loop/internal/steering.h"

typedef struct queued_scene {
    hr_draw_list list;
    steering_request request;
    int tear_threshold_percent;
    const hr_filter *filter;
    bool unstretched;
    pipeline *pipeline;
    steering *steering;
    journal_entry *entry; // its decision has the detail and the interval that were recorded
} queued_scene;

// For hr_display_frame, with a queued_scene as the context.
hr_scene_choice queued_scene_choose(void *context);
bool queued_scene_draw(void *context, const hr_planes *target, hr_error *error);
