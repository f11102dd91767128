#include "game/loop/frame_csv.h"

#include "engine/base/system.h"
#include "game/support/report/csv_writer.h"

#include <math.h>

enum { MS_DECIMALS = 4, STEP_DECIMALS = 9 };

static const char own_heading[] =
    ",SceneWidth,SceneHeight,MissedVSync,Torn,Path,Run,Frame,Reason,DetailShed,msSystem,msHeadroom,"
    "msGPUTimeLeft,msInputToFlip,msGameThread,msDrawList,Characters,CharactersDrawn,Particles,"
    "TrianglesSubmitted,TrianglesDrawn,msBudget,msPathStep,msStagePrepare,msStageOffscreen,"
    "msStageGeometry,msStageTiles,msStagePost,msStageUi,msStageScale,DisplayWidth,DisplayHeight";

bool frame_csv_open(frame_csv *csv, const char *file, hr_error *error) {
    *csv = (frame_csv){.stream = {.application = "headroom", .process = hr_process_id()}};
    if (!hr_output_open(&csv->output, file, error)) {
        return false;
    }
    csv_writer heading = {.file = csv->output.file};
    presentmon_put_heading(&heading);
    fputs(own_heading, heading.file);
    csv_end_row(&heading);
    return true;
}

static void put_own_columns(csv_writer *row, const loop_record *record, const char *label,
                            int run) {
    csv_put_integer(row, record->width);
    csv_put_integer(row, record->height);
    csv_put_integer(row, record->dropped);
    csv_put_integer(row, record->torn);
    csv_put_text(row, label);
    csv_put_integer(row, run);
    csv_put_integer(row, (long long)record->number);
    csv_put_text(row, record->automatic ? hr_reason_name(record->decision.reason) : "fixed");
    csv_put_integer(row, record->decision.detail_shed);
    csv_put_number(row, record->system_ms, MS_DECIMALS);
    csv_put_number(row, record->derived.headroom_ms, MS_DECIMALS);
    csv_put_number(row, record->derived.gpu_time_left_ms, MS_DECIMALS);
    csv_put_number(row, record->derived.input_latency_ms, MS_DECIMALS);
    csv_put_number(row, record->cpu_ms, MS_DECIMALS);
    csv_put_number(row, record->record_ms, MS_DECIMALS);
    csv_put_integer(row, record->soldiers);
    csv_put_integer(row, record->counts.soldiers);
    csv_put_integer(row, record->counts.particles);
    csv_put_integer(row, record->triangles_submitted);
    csv_put_integer(row, record->triangles_drawn);
}

void frame_csv_skip(frame_csv *csv, const loop_record *record) {
    csv->stream.last_present = record->statistics.cpu_present_called;
    csv->stream.last_flip = record->statistics.cpu_flip;
}

// A pause is not a frame. The frame after one lasts as long as its rendering, or its budget if that
// is longer.
static void leave_out_pause(frame_csv *csv, const loop_record *record, double budget_ms) {
    hr_ticks length = hr_ticks_from_ms(fmax(record->render_ms, budget_ms));
    csv->stream.last_present = record->statistics.cpu_present_called - length;
    csv->stream.last_flip = record->statistics.cpu_flip - length;
}

void frame_csv_add(frame_csv *csv, const loop_record *record, const char *label, int run) {
    if (!csv->output.file || !record->has_scene) {
        return;
    }
    csv_writer row = {.file = csv->output.file};
    double budget_ms = record->statistics.uncapped ? NAN : record->decision.budget_ms;
    if (record->after_pause) {
        leave_out_pause(csv, record, budget_ms);
    }
    presentmon_put_frame(&row, &csv->stream, &record->statistics, record->render_ms);
    put_own_columns(&row, record, label, run);
    csv_put_number(&row, budget_ms, MS_DECIMALS);
    csv_put_number(&row, csv->path_step_ms > 0 ? csv->path_step_ms : NAN, STEP_DECIMALS);
    for (int i = 0; i < LOOP_STAGE_COUNT; i++) {
        csv_put_number(&row, record->stage_ms[i], MS_DECIMALS);
    }
    csv_put_integer(&row, record->display_size.width);
    csv_put_integer(&row, record->display_size.height);
    csv_end_row(&row);
}

bool frame_csv_commit(frame_csv *csv, hr_error *error) {
    return !csv->output.file || hr_output_commit(&csv->output, error);
}
