#include "game/commands/bench/results.h"

#include "engine/base/scalar.h"
#include "engine/scale/filter.h"

#include <math.h>
#include <stdarg.h>

bench_text results_text(const char *format, ...) {
    bench_text made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

void results_add_run(bench_case *flown, figures run) {
    flown->runs[flown->run_count++] = run;
    figures_combine(flown->runs, flown->run_count, &flown->median, &flown->spread);
}

bool results_has_figure(const bench_results *results, int id) {
    if (id == FIG_DISCARDED) {
        return results->windowed;
    }
    return !results->settings.uncapped ||
           (id != FIG_DROPPED && id != FIG_TORN && id != FIG_WIDTH_CHANGES && id != FIG_SHED);
}

double results_speed_up(const bench_results *results, const bench_case *flown) {
    const bench_case *first = flown - (flown - results->cases) % results->options.variants;
    return first->median.value[FIG_RENDER_MEAN] / flown->median.value[FIG_RENDER_MEAN];
}

bench_text results_number(double value, int decimals) {
    if (!isfinite(value)) {
        return (bench_text){"-"};
    }
    return results_text(fabs(value) < 1e12 ? "%.*f" : "%.*e", decimals, value);
}

const char *results_mark(bool partial, bool lighter) {
    static const char *const marks[] = {"", " (partial)", " (lighter)", " (partial, lighter)"};
    return marks[partial + 2 * lighter];
}

// Least squares, against the share of the display's pixels.
bool results_sweep(const bench_results *results, int first, sweep_fit *fit) {
    int count = hr_mini(results->options.variants, results->cases_run - first);
    double x_sum = 0, y_sum = 0, xx_sum = 0, xy_sum = 0;
    for (int i = first; i < first + count; i++) {
        double x = (double)results->cases[i].settings.scene_width / results->settings.size.width;
        double y = results->cases[i].median.value[FIG_RENDER_MEAN];
        x *= results->settings.both_axes ? x : 1;
        x_sum += x;
        y_sum += y;
        xx_sum += x * x;
        xy_sum += x * y;
    }
    double variance = count * xx_sum - x_sum * x_sum;
    if (results->options.mode != BENCH_SWEEP || variance < 1e-9) {
        return false;
    }
    double slope = (count * xy_sum - x_sum * y_sum) / variance;
    double intercept = (y_sum - slope * x_sum) / count;
    fit->fixed_ms = slope >= 0 && intercept >= 0 ? intercept : NAN;
    fit->full_width_ms = fit->fixed_ms + slope;
    fit->fixed_share = fit->fixed_ms / fit->full_width_ms;
    return true;
}

static bench_text only_if(bool wanted, bench_text text) {
    return wanted ? text : (bench_text){""};
}

static bench_text system_with(const bench_results *results, int threads) {
    return results_text("%s, %d thread%s, %s", results->processor, threads, threads == 1 ? "" : "s",
                        hr_isa_name(results->settings.isa));
}

bench_text results_system(const bench_results *results) {
    return system_with(results, results->workers);
}

bench_text results_machine(const hr_machine *machine) {
    bench_text parts[] = {
        only_if(machine->cores, results_text(", %dC/%dT", machine->cores, machine->threads)),
        only_if(machine->clock_mhz > 0, results_text(", %.1f GHz", machine->clock_mhz / 1000.0)),
        only_if(machine->memory_mib > 0, results_text(", %.1f GiB", machine->memory_mib / 1024.0)),
        only_if(machine->governor[0], results_text(", %s governor", machine->governor)),
    };
    bench_text all =
        results_text("%s%s%s%s", parts[0].text, parts[1].text, parts[2].text, parts[3].text);
    return results_text("%s", all.text[0] ? all.text + 2 : "-");
}

bench_text results_conditions(const bench_results *results, const loop_settings *settings) {
    bench_text pacing = results_text(settings->uncapped ? "uncapped" : "%.5g Hz, interval %d",
                                     results->refresh_hz, settings->interval);
    bench_text speed = only_if(settings->gpu_speed_percent < 100,
                               results_text(", workers at %d%%", settings->gpu_speed_percent));
    return results_text("%dx%d, %s%s%s, %s quality, %s, %s", settings->size.width,
                        settings->size.height, pacing.text, speed.text,
                        results->options.fit ? ", load fitted" : "",
                        view_quality_names[settings->quality], loop_filter(settings)->name,
                        results->windowed ? "in a window" : "headless");
}

bench_text results_score_to_paste(const bench_results *results) {
    const bench_score *score = &results->score;
    return results_text("Headroom " HEADROOM_VERSION
                        " score v%d%s: %.0f single, %.0f multi, %.2fx | %s | %s",
                        score->version, score->doubt ? " (unsteady)" : "", score->single,
                        score->multi, score->multi / score->single, results_system(results).text,
                        results_machine(&results->machine).text);
}

bench_text results_line_to_paste(const bench_results *results, const bench_case *flown) {
    const double *value = flown->median.value;
    bench_text frames =
        results->settings.uncapped
            ? results_text("%.0f frames", value[FIG_FRAMES])
            : results_text("%.0f of %.0f dropped", value[FIG_DROPPED], value[FIG_FRAMES]);
    bench_text discarded =
        only_if(value[FIG_DISCARDED] > 0,
                results_text(", %.0f missed by the desktop", value[FIG_DISCARDED]));
    int threads = flown->settings.threads ? flown->settings.threads : results->workers;
    return results_text(
        "Headroom " HEADROOM_VERSION
        " %s%s: %s fps, 1%% low %s, %s%s, width %.0f, render %.2f ms | %s | %s",
        flown->label, results_mark(flown->partial, flown->omissions.count > 0),
        results_number(value[FIG_FPS], 2).text, results_number(value[FIG_LOW_1], 1).text,
        frames.text, discarded.text, value[FIG_WIDTH_MEAN], value[FIG_RENDER_P50],
        results_conditions(results, &flown->settings).text, system_with(results, threads).text);
}
