// One entry for each presented frame. The game thread opens it, the display's threads
// fill in their costs, and it becomes a loop_record once the frame has flipped.
#pragma once

#include "engine/display/display.h"
#include "engine/render/renderer.h"
#include "game/loop/record.h"

enum { JOURNAL_READABLE = 512, JOURNAL_CAPACITY = 2 * JOURNAL_READABLE };

typedef struct journal_entry {
    loop_record record;
    hr_token token;
    bool paces_game; // one such frame is presented in each turn of the loop
    hr_display_costs costs;

    // For frames with a scene.
    hr_decision advice; // the controller's, whole
    hr_render_stats rendering;
    hr_planes planes; // as drawn; they last until the third scene after this one is presented
} journal_entry;

typedef struct journal {
    bool hash_pictures;
    uint64_t opened, closed; // counts of entries
    uint64_t judged_from;    // open entries before this one met a pause
    hr_decision advice;      // of the newest closed entry with a scene
    hr_ticks last_scene_flip;
    int64_t last_vsync_count;
    int64_t blanks_lost; // by late frames, since the reader last cleared it
    journal_entry entries[JOURNAL_CAPACITY];
} journal;

// A cleared entry. It may wait for old frames to flip.
journal_entry *journal_open(journal *self, hr_pacer *pacer);

// Takes back the newest entry, whose frame was not presented.
void journal_cancel(journal *self);

// Closes the entries whose frames have flipped.
void journal_collect(journal *self, hr_pacer *pacer);

// The open entries, and the next of each plane, are not judged.
void journal_pause(journal *self, bool planes_apart);

const loop_record *journal_next(const journal *self, uint64_t *cursor);
