#include "game/commands/bench/write/summary.h"

#include "engine/base/scalar.h"
#include "game/commands/bench/write/baseline.h"
#include "game/commands/bench/write/verdict.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 4 }; // of cases in one table, unless one path has more

void summary_write_conditions(const bench_results *results, const prose *out) {
    if (results->options.score) {
        prose_say(out, "%s", results_score_to_paste(results).text);
        return;
    }
    prose_say(out, "System: %s (%s)", results_system(results).text,
              results_machine(&results->machine).text);
    prose_say(out, "Display: %s", results_conditions(results, &results->settings).text);
    prose_say(out, "To paste:");
    for (int i = 0; i < results->cases_run; i++) {
        prose_say(out, "%s", results_line_to_paste(results, &results->cases[i]).text);
    }
}

// Row -1 is the heading, and the row after the figures has the pictures' hash.
static bench_text cell(const bench_case *flown, int row) {
    if (row < 0) {
        return results_text("%s%s", flown->label,
                            results_mark(flown->partial, flown->omissions.count > 0));
    }
    if (row == FIG_COUNT) {
        return results_text(flown->partial ? "-" : "0x%08" PRIx64, flown->picture_hash >> 32);
    }
    int decimals = figure_table[row].decimals;
    double spread = flown->spread.value[row];
    return results_text(isnan(spread) ? "%s" : "%s (%.*f)",
                        results_number(flown->median.value[row], decimals).text, decimals, spread);
}

static table figure_rows(const bench_results *results, int first, int end) {
    table rows = {0};
    for (int row = -1; row <= FIG_COUNT; row++) {
        char line[(BENCH_MAX_VARIANTS + 1) * sizeof(bench_text)] = "Figure";
        if (row >= 0) {
            snprintf(line, sizeof line, "%s",
                     row < FIG_COUNT ? figure_table[row].label : "Picture hash");
        }
        for (int i = first; i < end; i++) {
            size_t used = strlen(line);
            snprintf(line + used, sizeof line - used, "\t%s", cell(&results->cases[i], row).text);
        }
        if (results_has_figure(results, row)) {
            table_row(&rows, "%s", line);
        }
    }
    return rows;
}

void summary_write_figures(const bench_results *results, prose *out) {
    int columns = hr_maxi(MOST_COLUMNS, results->options.variants);
    for (int i = 0; i < results->cases_run; i += columns) {
        prose_table(out, figure_rows(results, i, hr_mini(i + columns, results->cases_run)));
    }
    prose_say(out,
              "A low is the frame rate from the mean time of that share of the slowest frames.");
    if (results->options.repeat > 1) {
        prose_say(
            out,
            "Each figure is the median of the runs; in brackets, the largest less the smallest.");
    }
}

static void write_score_changes(bench_score before, bench_score now, prose *out) {
    if (before.version == 0) {
        prose_say(out, "It has no score.");
    } else if (before.version != now.version) {
        prose_say(out,
                  "Its score is of version %d, and this one of version %d. They measure different "
                  "work, and are not compared.",
                  before.version, now.version);
    } else {
        table rows = {0};
        table_row(&rows, "Score\tBaseline%s\tNow%s\tChange", before.doubt ? " (unsteady)" : "",
                  now.doubt ? " (unsteady)" : "");
        table_row(&rows, "One thread\t%s\t%.0f\t%+.1f%%", results_number(before.single, 0).text,
                  now.single, 100 * (now.single / before.single - 1));
        table_row(&rows, "All threads\t%s\t%.0f\t%+.1f%%", results_number(before.multi, 0).text,
                  now.multi, 100 * (now.multi / before.multi - 1));
        prose_table(out, rows);
    }
}

void summary_write_changes(const bench_results *results, const json_t *old, prose *out) {
    prose_heading(out, results_text("Against %s", results->options.baseline).text);
    prose_table(out, baseline_conditions(results, old));
    bench_score before = result_file_score(old);
    if (results->options.score) {
        write_score_changes(before, results->score, out);
        if (before.version != results->score.version || !results->options.details) {
            return;
        }
    }
    for (int i = 0; i < results->cases_run; i++) {
        if (!result_file_find(old, &results->cases[i])) {
            prose_say(out, "%s is not in the baseline.", results->cases[i].label);
        }
        prose_table(out, baseline_changes(results, &results->cases[i], old));
    }
}

void summary_print(const bench_results *results, const json_t *old, FILE *file) {
    prose out = {.file = file};
    verdict_write(results, &out);
    summary_write_conditions(results, &out);
    if (results->options.details) {
        fputc('\n', file);
        summary_write_figures(results, &out);
    }
    if (old) {
        fputc('\n', file);
        summary_write_changes(results, old, &out);
    }
}
