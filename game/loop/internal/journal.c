#include "game/loop/internal/journal.h"

#include "engine/base/scalar.h"

#include <libdeflate.h>

journal_entry *journal_open(journal *self, hr_pacer *pacer) {
    if (self->opened - self->closed >= JOURNAL_CAPACITY - JOURNAL_READABLE - 1) {
        hr_pacer_drain(pacer);
        journal_collect(self, pacer);
    }
    journal_entry *entry = &self->entries[self->opened++ % JOURNAL_CAPACITY];
    *entry = (journal_entry){0};
    return entry;
}

void journal_cancel(journal *self) {
    self->opened--;
}

static uint64_t hash_planes(const hr_planes *planes) {
    uint32_t sum = 0;
    for (int channel = 0; channel < HR_COUNT(planes->channel); channel++) {
        for (int y = 0; y < planes->height; y++) {
            sum = libdeflate_crc32(sum, hr_planes_row(planes, channel, y), (size_t)planes->width);
        }
    }
    return (uint64_t)planes->width << 48 | (uint64_t)planes->height << 32 | sum;
}

static void note_scene(journal_entry *entry) {
    const hr_render_stats *rendering = &entry->rendering;
    const int64_t stage_ns[LOOP_STAGE_COUNT] = {
        [LOOP_STAGE_PREPARE] = rendering->prepare_ns,
        [LOOP_STAGE_OFFSCREEN] = rendering->offscreen_ns,
        [LOOP_STAGE_GEOMETRY] = rendering->geometry_ns,
        [LOOP_STAGE_TILES] = rendering->tiles_ns,
        [LOOP_STAGE_POST] = rendering->post_ns,
        [LOOP_STAGE_UI] = entry->costs.ui_ns,
        [LOOP_STAGE_SCALE] = entry->costs.scale_ns + rendering->temporal_ns,
    };
    loop_record *record = &entry->record;
    for (int i = 0; i < LOOP_STAGE_COUNT; i++) {
        record->stage_ms[i] = hr_ticks_to_ms(stage_ns[i]);
    }
    record->triangles_submitted = rendering->triangles;
    record->triangles_drawn = rendering->triangles_drawn;
}

static void close_entry(journal *self, journal_entry *entry) {
    loop_record *record = &entry->record;
    const hr_frame_statistics *frame = &record->statistics;
    record->after_pause = self->closed < self->judged_from;
    record->dropped = !record->after_pause &&
                      (frame->planes[HR_PLANE_SCENE].dropped || frame->planes[HR_PLANE_UI].dropped);
    record->torn = frame->percent_scanned > 0;
    record->render_ms = hr_gpu_ticks_to_ms(frame->gpu_title_used);
    record->system_ms = hr_gpu_ticks_to_ms(frame->gpu_system_used);
    if (record->has_scene) {
        note_scene(entry);
        record->frame_ms = hr_ticks_to_ms(frame->cpu_flip - self->last_scene_flip);
        self->last_scene_flip = frame->cpu_flip;
        self->advice = entry->advice;
        record->picture_hash = self->hash_pictures ? hash_planes(&entry->planes) : 0;
    }
    if (entry->paces_game) {
        int64_t lost = frame->vsync_count - self->last_vsync_count - hr_maxi(frame->interval, 1);
        self->blanks_lost += lost > 0 && !record->after_pause ? lost : 0;
        self->last_vsync_count = frame->vsync_count;
    }
    self->closed++;
}

void journal_collect(journal *self, hr_pacer *pacer) {
    while (self->closed < self->opened) {
        journal_entry *entry = &self->entries[self->closed % JOURNAL_CAPACITY];
        loop_record *record = &entry->record;
        if (!hr_pacer_derive(pacer, entry->token, &record->statistics, &record->derived) ||
            record->statistics.cpu_vsync == 0) {
            return;
        }
        close_entry(self, entry);
    }
}

void journal_pause(journal *self, bool planes_apart) {
    self->judged_from = self->opened + 1 + (uint64_t)planes_apart;
}

const loop_record *journal_next(const journal *self, uint64_t *cursor) {
    if (*cursor >= self->closed) {
        return NULL;
    }
    if (self->closed - *cursor > JOURNAL_READABLE) {
        *cursor = self->closed - JOURNAL_READABLE;
    }
    return &self->entries[(*cursor)++ % JOURNAL_CAPACITY].record;
}
