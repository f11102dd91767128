#include "game/commands/replay/page.h"

#include "engine/base/scalar.h"
#include "game/support/report/html.h"
#include "game/support/report/plot.h"

#include <stdlib.h>

static const double plotted_budgets = 2; // a stall would flatten everything else

static bool write_table(FILE *file, table rows) {
    bool whole = table_write_html(&rows, file);
    table_free(&rows);
    return whole;
}

static bool write_summary(const replay_results *results, FILE *file) {
    const capture *frames = results->course.frames;
    html_element(file, "p", "%s", results_describe_capture(frames).text);
    html_element(file, "p", "%s", results_describe_model(results).text);
    html_element(file, "p", "%s", results_describe_controller(&results->course).text);
    for (int i = 0; i < frames->warning_count; i++) {
        html_warning(file, frames->warnings[i]);
    }
    html_element(file, "h2", "Scores");
    bool whole = write_table(file, results_score_table(results));
    fputs("<p class=\"muted\">Avoidable drops are those beyond a run at the smallest size. Pixels "
          "compares the sizes drawn with the largest at which each frame alone fits its budget; "
          "it passes 100% where frames are late or borrow time from the queue. The rivals are "
          "re-implementations of published rules, adapted to width.</p>\n",
          file);
    if (results->has_margins) {
        html_element(file, "h2", "Safety margin");
        html_element(file, "p", "%s", results_advise_margin(results).text);
        whole &= write_table(file, results_margin_table(results));
    }
    return whole;
}

static void write_plots(const replay_course *course, const replay_log *log, const float *full_ms,
                        FILE *file) {
    int count = course->frames->count;
    double budget_ms = replay_budget_ms(&course->settings);
    plot_series drops = {"dropped", NULL, log->dropped, count, PLOT_EVENTS, PLOT_RED};
    plot_series costs[] = {{"at full size", NULL, full_ms, count, PLOT_LINE, PLOT_GREY},
                           {"as drawn", NULL, log->cost_ms, count, PLOT_LINE, PLOT_BLUE},
                           drops};
    plot_series widths[] = {{"width", NULL, log->width, count, PLOT_LINE, PLOT_GREEN}, drops};
    plot_write(file, &(plot){.title = "Cost",
                             .x_label = "frame",
                             .y_label = "ms",
                             .series = costs,
                             .series_count = HR_COUNT(costs),
                             .y_max = plotted_budgets * budget_ms,
                             .rule = budget_ms,
                             .rule_label = "budget"});
    plot_write(file, &(plot){.title = "Width",
                             .x_label = "frame",
                             .y_label = "pixels",
                             .series = widths,
                             .series_count = HR_COUNT(widths),
                             .y_min = 0.95 * course->smallest.width,
                             .y_max = 1.025 * course->largest.width,
                             .height = 160});
}

bool replay_write_page(const replay_results *results, FILE *file, hr_error *error) {
    enum { SERIES = 4 };
    const replay_course *course = &results->course;
    size_t count = (size_t)course->frames->count;
    float *full_ms = calloc(SERIES * count, sizeof *full_ms);
    if (!full_ms) {
        return hr_fail_memory(error);
    }
    replay_log log = {full_ms + count, full_ms + 2 * count, full_ms + 3 * count, NULL};
    for (size_t i = 0; i < count; i++) {
        full_ms[i] = (float)replay_cost_ms(course, (int)i, course->settings.size);
    }
    html_begin(file, "Headroom replay", course->frames->name, NULL);
    bool done = write_summary(results, file);
    for (int i = results->first; done && i < results->end; i++) {
        replay_score score;
        done = replay_run(course, i, &log, &score);
        html_element(file, "h2", "%s", replay_controller_name(i));
        write_plots(course, &log, full_ms, file);
    }
    html_end(file);
    free(full_ms);
    return done || hr_fail_memory(error);
}
