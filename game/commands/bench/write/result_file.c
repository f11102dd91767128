#include "game/commands/bench/write/result_file.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "game/support/report/json_writer.h"
#include "game/support/text/text_file.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

static json_t *with_figures(json_t *object, const figures *values) {
    for (int id = 0; id < FIG_COUNT; id++) {
        figure_info figure = figure_table[id];
        double value = values->value[id];
        json_t *number = figure.decimals == 0 && isfinite(value)
                             ? json_integer(llround(value))
                             : json_rounded(value, figure.decimals + 1);
        if (figure.group) {
            json_t *group = json_incref(json_object_get(object, figure.group));
            object = json_with(object, figure.group,
                               json_with(group ? group : json_object(), figure.key, number));
        } else {
            object = json_with(object, figure.key, number);
        }
    }
    return object;
}

static json_t *omissions_list(const bench_case *flown) {
    json_t *list = json_array();
    for (int i = 0; i < flown->omissions.count; i++) {
        list = json_followed_by(
            list, json_text(path_omission_message(flown->flight, &flown->omissions.lines[i]).text));
    }
    return list;
}

static json_t *case_entry(const bench_results *results, const bench_case *flown) {
    json_t *entry = json_pack("{so so ss sb}", "name", json_text(flown->flight->name), "title",
                              json_text(flown->flight->title), "variant", flown->variant, "partial",
                              flown->partial);
    entry = with_figures(entry, &flown->median);
    entry = json_with(entry, "picture_width", json_integer(flown->picture_width));
    entry =
        json_with(entry, "picture_hash",
                  flown->partial ? json_null() : json_sprintf("%016" PRIx64, flown->picture_hash));
    entry = json_with(entry, "summary", json_text(results_line_to_paste(results, flown).text));
    entry = json_with(entry, "lighter", json_boolean(flown->omissions.count));
    entry = json_with(entry, "omissions", omissions_list(flown));
    if (results->options.mode == BENCH_SCALING) {
        entry = json_with(entry, "threads", json_integer(flown->settings.threads));
        entry = json_with(entry, "speed_up", json_rounded(results_speed_up(results, flown), 3));
    }
    if (results->options.fit) {
        entry = json_with(entry, "fitted",
                          json_pack("{si si}", "gpu_speed", flown->settings.gpu_speed_percent,
                                    "interval", flown->settings.interval));
    }
    if (flown->run_count == 1) {
        return entry;
    }
    entry = json_with(entry, "spread", with_figures(json_object(), &flown->spread));
    if (results->options.score) {
        return entry; // its many rounds would swell a file that is made to be passed round
    }
    json_t *runs = json_array();
    for (int i = 0; i < flown->run_count; i++) {
        runs = json_followed_by(runs, with_figures(json_object(), &flown->runs[i]));
    }
    return json_with(entry, "runs", runs);
}

// Each as it would be typed. The system block has the threads and the instruction set.
static json_t *settings_block(const bench_results *results) {
    const cli_option *const tables[] = {loop_picture_options, loop_pacing_options,
                                        loop_controller_options};
    const bench_options *options = &results->options;
    loop_settings used = results->settings;
    used.filter = hr_filter_index(loop_filter(&used));
    json_t *block = json_pack("{sb sb sb si sf si si}", "fit", options->fit, "uncapped",
                              results->settings.uncapped, "headless", !results->windowed, "frames",
                              options->frames, "start", options->start_seconds, "excerpts",
                              options->excerpts, "warm-up", options->warm_up);
    for (int i = 0; i < HR_COUNT(tables); i++) {
        for (const cli_option *option = tables[i]; option->name; option++) {
            if (strcmp(option->name, "threads") != 0 && strcmp(option->name, "isa") != 0) {
                block =
                    json_with(block, option->name, json_text(cli_value_text(option, &used).text));
            }
        }
    }
    return block;
}

static json_t *known(int number) {
    return number > 0 ? json_integer(number) : json_null();
}

static json_t *system_block(const bench_results *results) {
    const hr_machine *machine = &results->machine;
    char system[256];
    hr_system_name(system, sizeof system);
    return json_pack("{so si ss si so so so so so so ss}", "cpu", json_text(results->processor),
                     "threads", results->workers, "isa", hr_isa_name(results->settings.isa),
                     "processors", hr_processor_count(), "cores", known(machine->cores),
                     "hardware_threads", known(machine->threads), "clock_mhz",
                     known(machine->clock_mhz), "memory_mib", known(machine->memory_mib),
                     "governor", machine->governor[0] ? json_text(machine->governor) : json_null(),
                     "os", json_text(system), "compiler", __VERSION__);
}

static json_t *score_block(const bench_results *results) {
    const bench_score *score = &results->score;
    return json_pack("{si so so so so ss? so}", "version", score->version, "single",
                     json_rounded(score->single, 0), "multi", json_rounded(score->multi, 0),
                     "ratio", json_rounded(score->multi / score->single, 2), "spread",
                     json_rounded(score->spread, 4), "doubt", score->doubt, "summary",
                     json_text(results_score_to_paste(results).text));
}

static json_t *sweeps_block(const bench_results *results) {
    json_t *sweeps = json_array();
    for (int i = 0; i < results->cases_run; i += results->options.variants) {
        sweep_fit fit;
        if (results_sweep(results, i, &fit)) {
            sweeps = json_followed_by(sweeps,
                                      json_pack("{so so so so}", "name",
                                                json_text(results->cases[i].flight->name),
                                                "fixed_ms", json_rounded(fit.fixed_ms, 3),
                                                "full_width_ms", json_rounded(fit.full_width_ms, 3),
                                                "fixed_share", json_rounded(fit.fixed_share, 3)));
        }
    }
    return sweeps;
}

static json_t *trace_block(const trace_summary *summary) {
    json_t *projections = json_array();
    for (int i = 0; i < TRACE_PROJECTIONS; i++) {
        projections = json_followed_by(
            projections, json_pack("{si so}", "cores", trace_projected_cores[i], "speed_up",
                                   json_rounded(summary->speed_up[i], 2)));
    }
    return json_pack("{si so so}", "frames", summary->frames, "serial_share",
                     json_rounded(summary->serial_share, 4), "projections", projections);
}

json_t *result_file_make(const bench_results *results) {
    json_t *paths = json_array();
    for (int i = 0; i < results->cases_run; i++) {
        paths = json_followed_by(paths, case_entry(results, &results->cases[i]));
    }
    json_t *root =
        json_pack("{si ss sb so so so}", "format", BENCH_FORMAT, "version", HEADROOM_VERSION,
                  "partial", results->partial, "system", system_block(results), "settings",
                  settings_block(results), "paths", paths);
    root = results->options.sweep ? json_with(root, "sweeps", sweeps_block(results)) : root;
    root = results->options.score ? json_with(root, "score", score_block(results)) : root;
    return results->traced ? json_with(root, "trace", trace_block(&results->trace)) : root;
}

bench_score result_file_score(const json_t *file) {
    const json_t *score = json_object_get(file, "score");
    return (bench_score){
        (int)fmin(fmax(json_number_value(json_object_get(score, "version")), 0), INT_MAX),
        json_number_value(json_object_get(score, "single")),
        json_number_value(json_object_get(score, "multi")),
        json_number_value(json_object_get(score, "spread")),
        json_string_value(json_object_get(score, "doubt")),
    };
}

static bool check(const json_t *root, const char *name, hr_error *error) {
    const json_t *format = json_object_get(root, "format"), *paths = json_object_get(root, "paths");
    if (json_is_number(format) && json_number_value(format) != BENCH_FORMAT) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: is in format %g, and this version reads %d",
                       name, json_number_value(format), BENCH_FORMAT);
    }
    if (!json_is_number(format) || !json_is_array(paths)) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: is not a result of 'headroom bench --json'",
                       name);
    }
    bench_score score = result_file_score(root);
    if (json_object_get(root, "score") &&
        !(score.version > 0 && score.single > 0 && score.multi > 0)) {
        return hr_fail(error, HR_ERROR_FORMAT,
                       "%s: its score lacks a version, or a number for single or multi", name);
    }
    for (size_t i = 0; i < json_array_size(paths); i++) {
        if (!json_is_string(json_object_get(json_array_get(paths, i), "name"))) {
            return hr_fail(error, HR_ERROR_FORMAT, "%s: path %zu has no name", name, i + 1);
        }
    }
    return true;
}

json_t *result_file_parse(const char *text, const char *name, hr_error *error) {
    if (!text[0]) {
        hr_error_set(error, HR_ERROR_FORMAT, "%s: is empty", name);
        return NULL;
    }
    json_error_t cause;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL, &cause); // 0 then equals 0.0
    if (!root) {
        hr_error_set(error, HR_ERROR_FORMAT, "%s:%d: not valid JSON: %s", name,
                     hr_maxi(cause.line, 1), cause.text);
    } else if (!check(root, name, error)) {
        json_decref(root);
        root = NULL;
    }
    return root;
}

json_t *result_file_load(const char *file, hr_error *error) {
    text_file content;
    if (!text_file_read(&content, file, RESULT_FILE_MAX_BYTES, error)) {
        return NULL;
    }
    json_t *root = result_file_parse(content.text, file, error);
    text_file_free(&content);
    return root;
}

const json_t *result_file_find(const json_t *file, const bench_case *flown) {
    const json_t *paths = json_object_get(file, "paths"), *found = NULL;
    int to_skip = flown->namesakes;
    json_t *name = json_text(flown->flight->name);
    for (size_t i = 0; !found && i < json_array_size(paths); i++) {
        const json_t *entry = json_array_get(paths, i);
        const char *variant = json_string_value(json_object_get(entry, "variant"));
        if (json_equal(name, json_object_get(entry, "name")) &&
            strcmp(variant ? variant : "", flown->variant) == 0 && to_skip-- == 0) {
            found = entry;
        }
    }
    json_decref(name);
    return found;
}

double result_file_figure(const json_t *entry, figure_info figure) {
    const json_t *number =
        json_object_get(figure.group ? json_object_get(entry, figure.group) : entry, figure.key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}
