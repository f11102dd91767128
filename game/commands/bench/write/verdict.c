#include "game/commands/bench/write/verdict.h"

#include "game/support/report/html.h"

#include <math.h>

static void write_score(const bench_results *results, prose *out) {
    const bench_score *score = &results->score;
    bench_text all = results_text("Score on all threads (%d)", results->workers);
    html_card cards[] = {{"Score on one thread", ""}, {all.text, ""}, {"Ratio", ""}};
    snprintf(cards[0].value, sizeof cards[0].value, "%.0f", score->single);
    snprintf(cards[1].value, sizeof cards[1].value, "%.0f", score->multi);
    snprintf(cards[2].value, sizeof cards[2].value, "%.2fx", score->multi / score->single);
    if (out->html) {
        html_cards(out->file, cards, 3);
    } else {
        table rows = {0};
        for (int i = 0; i < 3; i++) {
            table_row(&rows, "%s\t%s", cards[i].label, cards[i].value);
        }
        prose_table(out, rows);
    }
    if (score->doubt) {
        prose_warn(out, results_text("UNSTEADY: %s, so another run may differ by more than 3%%. "
                                     "This one's rounds spread over %.1f%%.",
                                     score->doubt, 100 * score->spread)
                            .text);
    }
}

// The last column is what the kind of run is about.
static table main_figures(const bench_results *results) {
    bool scaling = results->options.mode == BENCH_SCALING, capped = !results->settings.uncapped;
    table rows = {0};
    table_row(&rows, "Path\tFrames a second\t1%% low\tRender (ms)\tWidth\t%s",
              scaling  ? "Speed-up"
              : capped ? "Dropped"
                       : "Frames");
    for (const bench_case *flown = results->cases; flown < results->cases + results->cases_run;
         flown++) {
        const double *value = flown->median.value;
        bench_text last = results_number(value[FIG_FRAMES], 0);
        if (scaling) {
            last = results_text("%.2fx", results_speed_up(results, flown));
        } else if (capped) {
            last = results_text("%.0f of %.0f", value[FIG_DROPPED], value[FIG_FRAMES]);
        }
        table_row(&rows, "%s%s\t%s\t%s\t%.2f\t%.0f\t%s", flown->label,
                  results_mark(flown->partial, flown->omissions.count > 0),
                  results_number(value[FIG_FPS], 2).text, results_number(value[FIG_LOW_1], 1).text,
                  value[FIG_RENDER_P50], value[FIG_WIDTH_MEAN], last.text);
    }
    return rows;
}

static double dropped_percent(const bench_case *flown) {
    return 100 * flown->median.value[FIG_DROPPED] / flown->median.value[FIG_FRAMES];
}

static void write_versus(const bench_results *results, const bench_case *pair, const prose *out) {
    const char *name = pair->flight->name;
    if (results->options.fit) {
        prose_say(out,
                  "%s: the load was fitted to this machine, as with --gpu-speed %d --interval %d "
                  "--min-scale %d.",
                  name, pair->settings.gpu_speed_percent, pair->settings.interval,
                  pair->settings.min_scale_percent);
    }
    prose_say(out,
              "%s: width %d dropped %.1f%% of its frames, and dynamic resolution %.1f%% at a mean "
              "width of %.0f.",
              name, pair[1].settings.scene_width, dropped_percent(&pair[1]), dropped_percent(pair),
              pair->median.value[FIG_WIDTH_MEAN]);
    if (!results->options.fit && dropped_percent(&pair[1]) < 1) {
        prose_say(out,
                  "%s: this machine holds the fixed width; --fit slows it until the two differ.",
                  name);
    }
}

static void write_sweep(const bench_results *results, int first, const prose *out) {
    const char *name = results->cases[first].flight->name;
    sweep_fit fit;
    if (!results_sweep(results, first, &fit)) {
        return;
    }
    if (isnan(fit.fixed_share)) {
        prose_say(
            out,
            "%s: the times are too uneven to give the fixed share of the cost; try --repeat 3.",
            name);
    } else {
        prose_say(out, "%s: the fixed share of the cost is %.0f%%: %.2f of %.2f ms at width %d.",
                  name, 100 * fit.fixed_share, fit.fixed_ms, fit.full_width_ms,
                  results->settings.size.width);
    }
}

static void warn_of_discarded(const bench_results *results, const prose *out) {
    for (int i = 0; i < results->cases_run; i++) {
        const double *value = results->cases[i].median.value;
        if (value[FIG_DISCARDED] > 0) {
            prose_warn(out, results_text("%s: the desktop was too slow to take %.0f pictures. They "
                                         "were drawn, and count above, but were never seen.",
                                         results->cases[i].label, value[FIG_DISCARDED])
                                .text);
        }
    }
}

static void write_findings(const bench_results *results, const prose *out) {
    bool dynamic = !results->settings.uncapped && results->settings.scene_width == 0;
    for (int i = 0; i < results->cases_run; i += results->options.variants) {
        const bench_case *first = &results->cases[i];
        for (int k = 0; k < first->omissions.count; k++) {
            prose_warn(
                out,
                results_text("LIGHTER than written: %s.",
                             path_omission_message(first->flight, &first->omissions.lines[k]).text)
                    .text);
        }
        if (results->options.mode == BENCH_VERSUS && dynamic && i + 1 < results->cases_run) {
            write_versus(results, first, out);
        }
        write_sweep(results, i, out);
    }
    const trace_summary *traced = &results->trace;
    if (results->traced && !isnan(traced->serial_share)) {
        prose_say(
            out,
            "Serial share of rendering in %d traced frames: %.1f%%. Projection, against one core: "
            "%.1fx on %d cores, %.1fx on %d.",
            traced->frames, 100 * traced->serial_share, traced->speed_up[0],
            trace_projected_cores[0], traced->speed_up[1], trace_projected_cores[1]);
    }
}

void verdict_write(const bench_results *results, prose *out) {
    if (results->partial) {
        prose_warn(out, "PARTIAL: the benchmark was stopped. These results cover what ran.");
    }
    if (results->options.score) {
        write_score(results, out);
    } else {
        prose_table(out, main_figures(results));
        warn_of_discarded(results, out);
        write_findings(results, out);
    }
}
