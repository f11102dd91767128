#include "game/commands/bench/write/report.h"

#include "engine/base/scalar.h"
#include "game/commands/bench/write/summary.h"
#include "game/commands/bench/write/verdict.h"
#include "game/support/report/html.h"
#include "game/support/report/plot.h"

#include <math.h>

// The cases of one path.
typedef struct section {
    const bench_results *results;
    const bench_case *cases;
    int count;
    FILE *file;
} section;

static bench_text name_of(const bench_case *flown) {
    if (flown->variant[0]) {
        return results_text("%s", flown->variant);
    }
    if (flown->settings.scene_width == 0 && !flown->settings.uncapped) {
        return results_text("dynamic width");
    }
    return results_text("width %d", loop_fixed_scene_size(&flown->settings).width);
}

// A run that starts over, or leaps, is plotted against its frames' numbers instead of the time.
static bool follows_the_path(const section *part) {
    bool follows = part->results->options.excerpts == 0;
    const samples *frames = &part->cases[0].frames;
    for (int i = 1; i < frames->count; i++) {
        follows &= frames->columns[SAMPLE_SECONDS][i] > frames->columns[SAMPLE_SECONDS][i - 1];
    }
    return follows;
}

static plot_series series_of(const bench_case *flown, int column, const char *name) {
    return (plot_series){name,
                         flown->frames.columns[SAMPLE_SECONDS],
                         flown->frames.columns[column],
                         flown->frames.count,
                         PLOT_LINE,
                         PLOT_AUTOMATIC};
}

static void write_plot(const section *part, plot chart, plot_series *series, int count) {
    bool timed = follows_the_path(part);
    for (int i = 0; !timed && i < count; i++) {
        series[i].x = NULL;
    }
    chart.series = series;
    chart.series_count = count;
    chart.x_label = timed ? "seconds along the path" : "frame of the run";
    plot_write(part->file, &chart);
}

static void plot_cases(const section *part, plot chart, sample_column column) {
    plot_series series[BENCH_MAX_VARIANTS];
    bench_text names[BENCH_MAX_VARIANTS];
    for (int i = 0; i < part->count; i++) {
        names[i] = name_of(&part->cases[i]);
        series[i] = series_of(&part->cases[i], column, names[i].text);
    }
    write_plot(part, chart, series, part->count);
}

static void plot_frame_times(const section *part, const bench_case *flown) {
    bench_text title = results_text("Time from flip to flip, at %s", name_of(flown).text);
    plot_series series[] = {series_of(flown, SAMPLE_DROPPED, "dropped"),
                            series_of(flown, SAMPLE_FRAME_MS, "frame time")};
    series[0].style = PLOT_EVENTS;
    series[0].colour = PLOT_RED;
    series[1].colour = PLOT_BLUE;
    int first = flown->settings.uncapped;
    write_plot(part, (plot){.title = title.text, .y_label = "ms", .height = 170}, series + first,
               HR_COUNT(series) - first);
}

// The budget, and a width that moves, come with a display clock.
static void plot_costs(const section *part) {
    const loop_settings *settings = &part->cases->settings;
    plot times = {.title = "Render time", .y_label = "ms"};
    if (!settings->uncapped) {
        int blanks =
            hr_maxi(settings->interval, 1) * (settings->rates == LOOP_RATES_HALF_SCENE ? 2 : 1);
        times.rule = 1000 * blanks / part->results->refresh_hz;
        times.rule_label = "budget";
    }
    plot_cases(part, times, SAMPLE_RENDER_MS);
    if (!settings->uncapped) {
        plot_cases(part, (plot){.title = "Scene width", .y_label = "pixels", .height = 170},
                   SAMPLE_WIDTH);
    }
}

static void plot_load(const section *part) {
    plot_series stages[LOOP_STAGE_COUNT];
    for (int i = 0; i < LOOP_STAGE_COUNT; i++) {
        stages[i] =
            series_of(part->cases, SAMPLE_FIRST_STAGE + i, figure_table[FIG_FIRST_STAGE + i].key);
    }
    bench_text title = results_text("Time in each stage, at %s", name_of(part->cases).text);
    write_plot(part, (plot){.title = title.text, .y_label = "ms"}, stages, LOOP_STAGE_COUNT);
    plot_series counts[] = {series_of(part->cases, SAMPLE_CHARACTERS_DRAWN, "soldiers"),
                            series_of(part->cases, SAMPLE_PARTICLES, "particles")};
    write_plot(part, (plot){.title = "In view", .height = 170}, counts, HR_COUNT(counts));
}

static void plot_sweep(const section *part, const sweep_fit *fit) {
    float widths[BENCH_SWEEP_WIDTHS], times[BENCH_SWEEP_WIDTHS];
    for (int i = 0; i < part->count; i++) {
        widths[i] = (float)part->cases[i].settings.scene_width;
        times[i] = (float)part->cases[i].median.value[FIG_RENDER_MEAN];
    }
    plot_series series = {"mean render time", widths, times, part->count, PLOT_POINTS, PLOT_BLUE};
    plot_write(part->file, &(plot){.title = "Cost against width",
                                   .x_label = "scene width",
                                   .y_label = "ms",
                                   .series = &series,
                                   .series_count = 1,
                                   .rule = isnan(fit->fixed_ms) ? 0 : fit->fixed_ms,
                                   .rule_label = isnan(fit->fixed_ms) ? NULL : "fixed cost"});
}

static void plot_speed_up(const section *part) {
    float threads[BENCH_MAX_VARIANTS], measured[BENCH_MAX_VARIANTS], ideal[BENCH_MAX_VARIANTS];
    for (int i = 0; i < part->count; i++) {
        threads[i] = (float)part->cases[i].settings.threads;
        measured[i] = (float)results_speed_up(part->results, &part->cases[i]);
        ideal[i] = threads[i] / threads[0];
    }
    plot_series series[] = {{"in proportion", threads, ideal, part->count, PLOT_LINE, PLOT_GREY},
                            {"measured", threads, measured, part->count, PLOT_POINTS, PLOT_BLUE}};
    plot_write(part->file,
               &(plot){.title = results_text("Speed-up over %s", part->cases->variant).text,
                       .x_label = "threads",
                       .y_label = "times as fast",
                       .series = series,
                       .series_count = HR_COUNT(series),
                       .height = 300});
}

static void write_pictures(const section *part) {
    fputs("<div class=\"grid\">\n", part->file);
    for (int i = 0; i < part->cases->picture_count; i++) {
        const bench_picture *picture = &part->cases->pictures[i];
        char caption[32];
        snprintf(caption, sizeof caption, "%.1f s", picture->seconds);
        if (picture->jpeg) {
            html_figure(part->file, "image/jpeg", picture->jpeg, picture->size, caption);
        }
    }
    fputs("</div>\n", part->file);
}

static void write_section(const section *part) {
    const bench_results *results = part->results;
    const path *flight = part->cases->flight;
    html_element(part->file, "h2", "%s%s%s", flight->name, flight->title[0] ? ": " : "",
                 flight->title);
    write_pictures(part);
    bench_mode mode = results->options.mode;
    if (mode == BENCH_SCORE) {
        return; // its moments do not follow each other
    }
    sweep_fit fit;
    if (results_sweep(results, (int)(part->cases - results->cases), &fit)) {
        plot_sweep(part, &fit);
    }
    if (mode == BENCH_SCALING) {
        plot_speed_up(part);
    }
    for (int i = 0; (mode == BENCH_PLAIN || mode == BENCH_VERSUS) && i < part->count; i++) {
        plot_frame_times(part, &part->cases[i]);
    }
    plot_costs(part);
    plot_load(part);
}

bool report_write(const bench_results *results, const json_t *old, FILE *file) {
    prose out = {.file = file, .html = true};
    html_begin(file, results->partial ? "Headroom benchmark (partial)" : "Headroom benchmark",
               results_system(results).text,
               ".grid { display: grid; grid-template-columns: repeat(3, 1fr); }");
    verdict_write(results, &out);
    if (results->options.repeat > 1 && !results->options.score) {
        prose_say(&out, "Figures are medians over the runs, and plots show the first run.");
    }
    int variants = results->options.variants;
    for (int i = 0; i < results->cases_run; i += variants) {
        write_section(&(section){results, &results->cases[i],
                                 hr_mini(variants, results->cases_run - i), file});
    }
    prose_heading(&out, "All figures");
    summary_write_figures(results, &out);
    summary_write_conditions(results, &out);
    if (old) {
        summary_write_changes(results, old, &out);
    }
    html_end(file);
    return !out.incomplete;
}
