#include "game/commands/bench/figures.h"

#include "engine/base/scalar.h"
#include "engine/base/sort.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#define STAGE(stage, name)                                                                         \
    [FIG_FIRST_STAGE + (stage)] = {"stage_ms", name, "Stage: " name " (ms)", 2, LOWER_IS_BETTER}

const figure_info figure_table[FIG_COUNT] = {
    [FIG_FRAMES] = {NULL, "frames", "Frames", 0, NO_BETTER},
    [FIG_FPS] = {NULL, "fps", "Frames a second", 2, HIGHER_IS_BETTER},
    [FIG_LOW_1] = {NULL, "fps_low_1_percent", "Low, slowest 1% (fps)", 1, HIGHER_IS_BETTER},
    [FIG_LOW_01] = {NULL, "fps_low_0_1_percent", "Low, slowest 0.1% (fps)", 1, HIGHER_IS_BETTER},
    [FIG_DROPPED] = {NULL, "dropped", "Dropped frames", 0, LOWER_IS_BETTER},
    [FIG_TORN] = {NULL, "torn", "Torn frames", 0, LOWER_IS_BETTER},
    [FIG_DISCARDED] = {NULL, "discarded", "Pictures the desktop missed", 0, LOWER_IS_BETTER},
    [FIG_FRAME_P50] = {"frame_ms", "p50", "Frame time, median (ms)", 2, LOWER_IS_BETTER},
    [FIG_FRAME_P95] = {"frame_ms", "p95", "Frame time, 95% (ms)", 2, LOWER_IS_BETTER},
    [FIG_FRAME_P99] = {"frame_ms", "p99", "Frame time, 99% (ms)", 2, LOWER_IS_BETTER},
    [FIG_FRAME_MAX] = {"frame_ms", "max", "Frame time, longest (ms)", 2, LOWER_IS_BETTER},
    [FIG_RENDER_MEAN] = {"render_ms", "mean", "Render time, mean (ms)", 2, LOWER_IS_BETTER},
    [FIG_RENDER_P50] = {"render_ms", "p50", "Render time, median (ms)", 2, LOWER_IS_BETTER},
    [FIG_RENDER_P90] = {"render_ms", "p90", "Render time, 90% (ms)", 2, LOWER_IS_BETTER},
    [FIG_RENDER_P99] = {"render_ms", "p99", "Render time, 99% (ms)", 2, LOWER_IS_BETTER},
    [FIG_RENDER_MAX] = {"render_ms", "max", "Render time, longest (ms)", 2, LOWER_IS_BETTER},
    [FIG_GAME_P50] = {"game_thread_ms", "p50", "Game thread, median (ms)", 2, LOWER_IS_BETTER},
    [FIG_GAME_P99] = {"game_thread_ms", "p99", "Game thread, 99% (ms)", 2, LOWER_IS_BETTER},
    [FIG_LATENCY_P50] = {"latency_ms", "p50", "Input to flip, median (ms)", 1, LOWER_IS_BETTER},
    [FIG_LATENCY_P99] = {"latency_ms", "p99", "Input to flip, 99% (ms)", 1, LOWER_IS_BETTER},
    [FIG_WIDTH_MIN] = {"scene_width", "min", "Scene width, least", 0, HIGHER_IS_BETTER},
    [FIG_WIDTH_MEAN] = {"scene_width", "mean", "Scene width, mean", 1, HIGHER_IS_BETTER},
    [FIG_WIDTH_MAX] = {"scene_width", "max", "Scene width, most", 0, HIGHER_IS_BETTER},
    [FIG_WIDTH_CHANGES] = {"scene_width", "changes", "Changes of width", 0, LOWER_IS_BETTER},
    [FIG_SHED] = {NULL, "frames_with_detail_shed", "Frames with detail shed", 0, LOWER_IS_BETTER},
    [FIG_CHARACTERS] = {NULL, "characters_max", "Soldiers, most", 0, NO_BETTER},
    [FIG_CHARACTERS_DRAWN] = {NULL, "characters_drawn_max", "Soldiers in view, most", 0, NO_BETTER},
    [FIG_PARTICLES] = {NULL, "particles_max", "Particles in view, most", 0, NO_BETTER},
    [FIG_TRIANGLE_RATE] = {"millions_per_second", "triangles", "Triangles a second (millions)", 1,
                           HIGHER_IS_BETTER},
    [FIG_PIXEL_RATE] = {"millions_per_second", "pixels", "Scene pixels a second (millions)", 1,
                        HIGHER_IS_BETTER},
    STAGE(LOOP_STAGE_PREPARE, "prepare"),
    STAGE(LOOP_STAGE_OFFSCREEN, "offscreen"),
    STAGE(LOOP_STAGE_GEOMETRY, "geometry"),
    STAGE(LOOP_STAGE_TILES, "tiles"),
    STAGE(LOOP_STAGE_POST, "post"),
    STAGE(LOOP_STAGE_UI, "ui"),
    STAGE(LOOP_STAGE_SCALE, "scale"),
};

bool samples_create(samples *frames, int capacity, hr_error *error) {
    float *memory = calloc((size_t)capacity + 1, (SAMPLE_COLUMNS + 1) * sizeof *memory);
    *frames = (samples){.scratch = memory, .capacity = memory ? capacity : 0};
    for (int i = 0; memory && i < SAMPLE_COLUMNS; i++) {
        frames->columns[i] = memory + (size_t)(i + 1) * capacity;
    }
    return memory || hr_fail_memory(error);
}

void samples_free(samples *frames) {
    free(frames->scratch);
    *frames = (samples){0};
}

void samples_add(samples *frames, const loop_record *record, double seconds) {
    assert(frames->count < frames->capacity);
    double row[SAMPLE_COLUMNS] = {
        [SAMPLE_FRAME_MS] = record->after_pause ? NAN : record->frame_ms,
        [SAMPLE_LATENCY_MS] = record->after_pause ? NAN : record->derived.input_latency_ms,
        [SAMPLE_SECONDS] = seconds,
        [SAMPLE_RENDER_MS] = record->render_ms,
        [SAMPLE_GAME_MS] = record->cpu_ms,
        [SAMPLE_WIDTH] = record->width,
        [SAMPLE_DROPPED] = record->dropped,
        [SAMPLE_TORN] = record->torn,
        [SAMPLE_SHED] = record->decision.detail_shed > 0,
        [SAMPLE_CHARACTERS] = record->soldiers,
        [SAMPLE_CHARACTERS_DRAWN] = record->counts.soldiers,
        [SAMPLE_PARTICLES] = record->counts.particles,
        [SAMPLE_TRIANGLES] = (double)record->triangles_submitted,
        [SAMPLE_PIXELS] = (double)record->width * record->height,
    };
    for (int i = 0; i < LOOP_STAGE_COUNT; i++) {
        row[SAMPLE_FIRST_STAGE + i] = record->stage_ms[i];
    }
    for (int i = 0; i < SAMPLE_COLUMNS; i++) {
        frames->columns[i][frames->count] = (float)row[i];
    }
    frames->count++;
}

// Numbers in rising order, without NaN.
typedef struct ranking {
    const float *values;
    int count;
} ranking;

// It lasts until the next is made.
static ranking rank(const samples *frames, sample_column column) {
    int count = 0;
    for (int i = 0; i < frames->count; i++) {
        frames->scratch[count] = frames->columns[column][i];
        count += !isnan(frames->scratch[count]);
    }
    hr_sort_floats(frames->scratch, count);
    return (ranking){frames->scratch, count};
}

static double percentile(ranking sorted, int percent) {
    int place = hr_maxi(hr_divide_up(sorted.count * percent, 100) - 1, 0);
    return sorted.count ? sorted.values[place] : NAN;
}

static double sum(const float *values, int count) {
    double total = 0;
    for (int i = 0; i < count; i++) {
        total += values[i];
    }
    return total;
}

// Frames a second over the slowest of each `one_in` frames.
static double rate_of_slowest(ranking frame_ms, int one_in) {
    int count = hr_divide_up(frame_ms.count, one_in);
    return count ? 1000.0 * count / sum(frame_ms.values + frame_ms.count - count, count) : NAN;
}

static double total(const samples *frames, int column) {
    return sum(frames->columns[column], frames->count);
}

figures figures_of(const samples *frames) {
    static const struct {
        figure_id id;
        sample_column column;
        int percent;
    } ranks[] = {
        {FIG_FRAME_P50, SAMPLE_FRAME_MS, 50},
        {FIG_FRAME_P95, SAMPLE_FRAME_MS, 95},
        {FIG_FRAME_P99, SAMPLE_FRAME_MS, 99},
        {FIG_FRAME_MAX, SAMPLE_FRAME_MS, 100},
        {FIG_RENDER_P50, SAMPLE_RENDER_MS, 50},
        {FIG_RENDER_P90, SAMPLE_RENDER_MS, 90},
        {FIG_RENDER_P99, SAMPLE_RENDER_MS, 99},
        {FIG_RENDER_MAX, SAMPLE_RENDER_MS, 100},
        {FIG_GAME_P50, SAMPLE_GAME_MS, 50},
        {FIG_GAME_P99, SAMPLE_GAME_MS, 99},
        {FIG_LATENCY_P50, SAMPLE_LATENCY_MS, 50},
        {FIG_LATENCY_P99, SAMPLE_LATENCY_MS, 99},
        {FIG_WIDTH_MIN, SAMPLE_WIDTH, 0},
        {FIG_WIDTH_MAX, SAMPLE_WIDTH, 100},
        {FIG_CHARACTERS, SAMPLE_CHARACTERS, 100},
        {FIG_PARTICLES, SAMPLE_PARTICLES, 100},
        {FIG_CHARACTERS_DRAWN, SAMPLE_CHARACTERS_DRAWN, 100},
    };
    assert(frames->count > 0);
    double render_ms = total(frames, SAMPLE_RENDER_MS);
    ranking sorted = rank(frames, SAMPLE_FRAME_MS);
    figures made = {{
        [FIG_FRAMES] = frames->count,
        [FIG_FPS] = rate_of_slowest(sorted, 1),
        [FIG_LOW_1] = rate_of_slowest(sorted, 100),
        [FIG_LOW_01] = rate_of_slowest(sorted, 1000),
        [FIG_DROPPED] = total(frames, SAMPLE_DROPPED),
        [FIG_TORN] = total(frames, SAMPLE_TORN),
        [FIG_DISCARDED] = NAN,
        [FIG_RENDER_MEAN] = render_ms / frames->count,
        [FIG_WIDTH_MEAN] = total(frames, SAMPLE_WIDTH) / frames->count,
        [FIG_SHED] = total(frames, SAMPLE_SHED),
        [FIG_TRIANGLE_RATE] = total(frames, SAMPLE_TRIANGLES) / render_ms / 1000,
        [FIG_PIXEL_RATE] = total(frames, SAMPLE_PIXELS) / render_ms / 1000,
    }};
    for (int i = 0; i < HR_COUNT(ranks); i++) {
        if (i == 0 || ranks[i].column != ranks[i - 1].column) {
            sorted = rank(frames, ranks[i].column);
        }
        made.value[ranks[i].id] = percentile(sorted, ranks[i].percent);
    }
    const float *widths = frames->columns[SAMPLE_WIDTH];
    for (int i = 1; i < frames->count; i++) {
        made.value[FIG_WIDTH_CHANGES] += widths[i] != widths[i - 1];
    }
    for (int i = 0; i < LOOP_STAGE_COUNT; i++) {
        made.value[FIG_FIRST_STAGE + i] = total(frames, SAMPLE_FIRST_STAGE + i) / frames->count;
    }
    return made;
}

void figures_combine(const figures *runs, int count, figures *median, figures *spread) {
    assert(count <= BENCH_MAX_RUNS);
    for (int id = 0; id < FIG_COUNT; id++) {
        float values[BENCH_MAX_RUNS];
        int known = 0;
        for (int i = 0; i < count; i++) {
            values[known] = (float)runs[i].value[id];
            known += !isnan(values[known]);
        }
        hr_sort_floats(values, known);
        bool higher_is_better = figure_table[id].sense == HIGHER_IS_BETTER;
        median->value[id] = known ? values[(known - higher_is_better) / 2] : NAN;
        spread->value[id] = known > 1 ? values[known - 1] - values[0] : NAN;
    }
}
