#include "game/commands/bench/write/baseline.h"

#include "engine/base/scalar.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Half of the last digit shown, and of the one more that a result file has.
static double rounding(figure_info figure) {
    return 0.55 * pow(10, -figure.decimals);
}

static bool looks_the_same(figure_info figure, double before, double now) {
    return fabs(now - before) < rounding(figure);
}

const char *baseline_verdict(figure_info figure, double before, double before_spread, double now,
                             double now_spread) {
    double spread = fmax(before_spread, now_spread); // NaN only if both are
    if (looks_the_same(figure, before, now)) {
        return "same";
    }
    if (figure.sense == NO_BETTER) {
        return "differs";
    }
    if (isnan(spread)) {
        return "no spread to judge by";
    }
    if (fabs(now - before) < spread + rounding(figure)) {
        return "within the spread";
    }
    return (now > before) == (figure.sense == HIGHER_IS_BETTER) ? "better" : "worse";
}

static void add_change(table *rows, const bench_results *results, const bench_case *flown,
                       const json_t *entry, int id) {
    figure_info figure = figure_table[id];
    double before = result_file_figure(entry, figure), now = flown->median.value[id];
    double before_spread = result_file_figure(json_object_get(entry, "spread"), figure);
    if (isnan(before) || isnan(now) || !results_has_figure(results, id)) {
        return;
    }
    char change[32] = "";
    if (before > 0 && !looks_the_same(figure, before, now)) {
        snprintf(change, sizeof change, "%+.1f%%", 100 * (now - before) / before);
    }
    table_row(rows, "%s\t%s\t%s\t%s\t%s\t%s", figure.label,
              results_number(before, figure.decimals).text,
              results_number(now, figure.decimals).text, change,
              results_number(fmax(before_spread, flown->spread.value[id]), figure.decimals).text,
              baseline_verdict(figure, before, before_spread, now, flown->spread.value[id]));
}

table baseline_changes(const bench_results *results, const bench_case *flown, const json_t *old) {
    table rows = {0};
    const json_t *entry = result_file_find(old, flown);
    if (!entry) {
        return rows;
    }
    table_row(&rows, "%s\tBaseline%s\tNow%s\tChange\tSpread\tVerdict", flown->label,
              results_mark(json_is_true(json_object_get(entry, "partial")),
                           json_is_true(json_object_get(entry, "lighter"))),
              results_mark(flown->partial, flown->omissions.count > 0));
    for (int id = 0; id < FIG_COUNT; id++) {
        add_change(&rows, results, flown, entry, id);
    }
    const char *hash = json_string_value(json_object_get(entry, "picture_hash"));
    if (hash && !flown->partial) {
        table_row(&rows, "Pictures\t\t\t\t\t%s",
                  strtoull(hash, NULL, 16) == flown->picture_hash ? "same" : "differ");
    }
    return rows;
}

// As JSON, which escapes what a terminal would obey.
static bench_text value_text(const json_t *value) {
    if (json_is_number(value)) {
        return results_text("%.10g", json_number_value(value));
    }
    char *whole = json_dumps(value, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    bench_text text = results_text("%.60s", whole ? whole : "");
    free(whole);
    return text;
}

static bool same_value(const json_t *a, const json_t *b) {
    bool numbers = json_is_number(a) && json_is_number(b);
    return numbers ? fabs(json_number_value(a) - json_number_value(b)) < 1e-6 : json_equal(a, b);
}

table baseline_conditions(const bench_results *results, const json_t *old) {
    static const char *const blocks[] = {"system", "settings"};
    table rows = {0};
    json_t *new = result_file_make(results);
    for (int i = 0; i < HR_COUNT(blocks); i++) {
        const char *key;
        json_t *now;
        json_object_foreach(json_object_get(new, blocks[i]), key, now) {
            const json_t *before = json_object_get(json_object_get(old, blocks[i]), key);
            if (!before || same_value(before, now)) {
                continue;
            }
            if (rows.count == 0) {
                table_row(&rows, "Conditions that differ\tBaseline\tNow");
            }
            table_row(&rows, "%s\t%s\t%s", key, value_text(before).text, value_text(now).text);
        }
    }
    json_decref(new);
    return rows;
}
