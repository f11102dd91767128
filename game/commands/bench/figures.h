// The figures that sum up a run, from one table that the text, JSON, HTML and baseline all follow.
#pragma once

#include "game/commands/bench/options.h"
#include "game/loop/record.h"

typedef enum figure_id {
    FIG_FRAMES,
    FIG_FPS,
    FIG_LOW_1,
    FIG_LOW_01,
    FIG_DROPPED,
    FIG_TORN,
    FIG_DISCARDED, // figures_of leaves it to the caller
    FIG_FRAME_P50,
    FIG_FRAME_P95,
    FIG_FRAME_P99,
    FIG_FRAME_MAX,
    FIG_RENDER_MEAN,
    FIG_RENDER_P50,
    FIG_RENDER_P90,
    FIG_RENDER_P99,
    FIG_RENDER_MAX,
    FIG_GAME_P50,
    FIG_GAME_P99,
    FIG_LATENCY_P50,
    FIG_LATENCY_P99,
    FIG_WIDTH_MIN,
    FIG_WIDTH_MEAN,
    FIG_WIDTH_MAX,
    FIG_WIDTH_CHANGES,
    FIG_SHED,
    FIG_CHARACTERS,
    FIG_CHARACTERS_DRAWN,
    FIG_PARTICLES,
    FIG_TRIANGLE_RATE,
    FIG_PIXEL_RATE,
    FIG_FIRST_STAGE, // the mean time of each loop_stage
    FIG_COUNT = FIG_FIRST_STAGE + LOOP_STAGE_COUNT
} figure_id;

typedef enum figure_sense { LOWER_IS_BETTER = -1, NO_BETTER, HIGHER_IS_BETTER } figure_sense;

typedef struct figure_info {
    const char *group, *key; // in JSON: {"group": {"key": value}}, or without a NULL group
    const char *label;
    int decimals;
    figure_sense sense;
} figure_info;

extern const figure_info figure_table[FIG_COUNT];

// NaN where a run gave no such figure.
typedef struct figures {
    double value[FIG_COUNT];
} figures;

// What is kept of each frame. The first two are NaN for a frame after a pause.
typedef enum sample_column {
    SAMPLE_FRAME_MS, // from the flip before
    SAMPLE_LATENCY_MS,
    SAMPLE_SECONDS, // on the path
    SAMPLE_RENDER_MS,
    SAMPLE_GAME_MS,
    SAMPLE_WIDTH,
    SAMPLE_DROPPED,
    SAMPLE_TORN,
    SAMPLE_SHED,
    SAMPLE_CHARACTERS,
    SAMPLE_CHARACTERS_DRAWN,
    SAMPLE_PARTICLES,
    SAMPLE_TRIANGLES,
    SAMPLE_PIXELS,
    SAMPLE_FIRST_STAGE,
    SAMPLE_COLUMNS = SAMPLE_FIRST_STAGE + LOOP_STAGE_COUNT
} sample_column;

// The frames of one run. All zero is empty, with no room.
typedef struct samples {
    float *columns[SAMPLE_COLUMNS];
    float *scratch;
    int count, capacity;
} samples;

bool samples_create(samples *frames, int capacity, hr_error *error);
void samples_free(samples *frames);
void samples_add(samples *frames, const loop_record *record, double seconds);

// Percentiles are by nearest rank. A low is the frame rate over that share of the slowest frames.
figures figures_of(const samples *frames);

// Each figure's median over the runs (of two middle values, the worse), and its spread: the largest
// less the smallest, or NaN for one run.
void figures_combine(const figures *runs, int count, figures *median, figures *spread);
