#include "game/commands/bench/chart/chart.h"

#include "game/commands/bench/chart/ranking.h"
#include "game/commands/bench/write/prose.h"
#include "game/support/cli/files.h"
#include "game/support/report/bars.h"
#include "game/support/report/html.h"

#include <ctype.h>
#include <math.h>

// Text from a file, without what a terminal or a table would obey.
static bench_text plain(const char *text) {
    bench_text copy = results_text("%.100s", text ? text : "-");
    for (char *letter = copy.text; *letter; letter++) {
        *letter = iscntrl((unsigned char)*letter) ? ' ' : *letter;
    }
    return copy;
}

static bench_text text_of(const json_t *object, const char *key) {
    return plain(json_string_value(json_object_get(object, key)));
}

static int count_of(const json_t *object, const char *key) {
    return (int)fmin(fmax(json_number_value(json_object_get(object, key)), 0), 1e9);
}

static const json_t *system_of(const ranking_entry *entry) {
    return json_object_get(entry->root, "system");
}

static int threads_of(const ranking_entry *entry) {
    int own = count_of(entry->run, "threads");
    return own ? own : count_of(system_of(entry), "threads");
}

static bench_text machine_of(const ranking_entry *entry) {
    const json_t *system = system_of(entry);
    hr_machine machine = {count_of(system, "cores"), count_of(system, "hardware_threads"),
                          count_of(system, "clock_mhz"), count_of(system, "memory_mib"), ""};
    if (json_is_string(json_object_get(system, "governor"))) {
        snprintf(machine.governor, sizeof machine.governor, "%.31s",
                 text_of(system, "governor").text);
    }
    return results_machine(&machine);
}

static bench_text name_of(const ranking_entry *entry) {
    return results_text("%s%s%s", text_of(system_of(entry), "cpu").text,
                        result_file_score(entry->root).doubt ? " (unsteady)" : "",
                        results_mark(false, json_is_true(json_object_get(entry->run, "lighter"))));
}

static bench_text figure_of(const ranking_entry *entry, figure_id id) {
    return results_number(result_file_figure(entry->run, figure_table[id]),
                          figure_table[id].decimals);
}

static bench_text title_of(const ranking_entry *entry) {
    if (!entry->run) {
        return results_text("Score, version %d", result_file_score(entry->root).version);
    }
    const json_t *settings = json_object_get(entry->root, "settings");
    bool has_variant = json_string_length(json_object_get(entry->run, "variant")) > 0;
    return results_text(
        "%s%s%s: Headroom %s, %s, %s quality, %s", text_of(entry->run, "name").text,
        has_variant ? ", " : "", has_variant ? text_of(entry->run, "variant").text : "",
        text_of(entry->root, "version").text, text_of(settings, "size").text,
        text_of(settings, "quality").text,
        json_is_true(json_object_get(settings, "uncapped")) ? "uncapped" : "capped");
}

// Says why a group is not one with the group before it, where their titles do not.
static void explain_split(const ranking_entry *entry, const ranking_entry *before,
                          const prose *out) {
    if (!entry->run) {
        prose_say(out, "This version measures other work, so it is ranked apart.");
        return;
    }
    if (!json_equal(json_object_get(entry->run, "name"), json_object_get(before->run, "name"))) {
        return;
    }
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(entry->root, "settings"), key, value) {
        const json_t *other = json_object_get(json_object_get(before->root, "settings"), key);
        if (other && !json_equal(value, other)) {
            prose_say(out, "Ranked apart: the runs differ in --%s.", plain(key).text);
            return;
        }
    }
}

static void bar_values(const ranking_entry *entry, double values[BARS_MAX_SERIES]) {
    values[0] = entry->run ? result_file_figure(entry->run, figure_table[FIG_FPS]) : entry->keys[0];
    values[1] = entry->run ? 0 : entry->keys[1];
}

static void write_bars(const ranking_entry *group, int count, FILE *file) {
    bars chart = group->run ? (bars){file, {"frames a second"}, .decimals = 1}
                            : (bars){file, {"all threads", "one thread"}, .decimals = 0};
    double values[BARS_MAX_SERIES];
    for (int i = 0; i < count; i++) {
        bar_values(&group[i], values);
        chart.largest = fmax(chart.largest, fmax(values[0], values[1]));
    }
    bars_begin(&chart, "Higher is better");
    for (int i = 0; i < count; i++) {
        bar_values(&group[i], values);
        int threads = threads_of(&group[i]);
        bars_add(&chart,
                 results_text("%d. %s, %d thread%s, %s", i + 1, name_of(&group[i]).text, threads,
                              threads == 1 ? "" : "s", text_of(system_of(&group[i]), "isa").text)
                     .text,
                 values);
    }
    bars_end(&chart);
}

static bench_text result_cells(const ranking_entry *entry) {
    if (entry->run) {
        return results_text("%s\t%s\t%s", figure_of(entry, FIG_FPS).text,
                            figure_of(entry, FIG_WIDTH_MEAN).text,
                            figure_of(entry, FIG_RENDER_P50).text);
    }
    bench_score score = result_file_score(entry->root);
    return results_text("%s\t%s\t%sx", results_number(score.multi, 0).text,
                        results_number(score.single, 0).text,
                        results_number(score.multi / score.single, 2).text);
}

static table group_rows(const ranking_entry *group, int count) {
    table rows = {0};
    table_row(&rows, "Rank\tProcessor\t%s\tThreads\tISA\tMachine\tHeadroom\tFile",
              group->run ? "Frames a second\tWidth\tRender (ms)" : "Multi\tSingle\tRatio");
    for (const ranking_entry *entry = group; entry < group + count; entry++) {
        table_row(&rows, "%d\t%s\t%s\t%d\t%s\t%s\t%s\t%s", (int)(entry - group) + 1,
                  name_of(entry).text, result_cells(entry).text, threads_of(entry),
                  text_of(system_of(entry), "isa").text, machine_of(entry).text,
                  text_of(entry->root, "version").text, plain(entry->file).text);
    }
    return rows;
}

static void write_groups(const ranking *ranks, prose *out) {
    for (int first = 0, count = 0; first < ranks->count; first += count) {
        const ranking_entry *group = &ranks->entries[first];
        count = ranking_group_size(ranks, first);
        prose_heading(out, title_of(group).text);
        if (first > 0) {
            explain_split(group, group - 1, out);
        }
        if (out->html) {
            write_bars(group, count, out->file);
        }
        prose_table(out, group_rows(group, count));
    }
}

// Returns how many files were left out, in whole or in part. The page, if there is one, names them.
static int read_files(ranking *ranks, const char *const *files, int count, FILE *page) {
    int faulty = 0;
    for (int i = 0; i < count; i++) {
        hr_error cause;
        json_t *root = result_file_load(files[i], &cause);
        if (!root || !ranking_add(ranks, root, files[i], &cause)) {
            faulty++;
            fprintf(stderr, "headroom: %s\n", cause.message);
            if (page) {
                html_warning(page, results_text("Left out: %s.", cause.message).text);
            }
        }
        json_decref(root);
    }
    ranking_sort(ranks);
    return faulty;
}

bool chart_results(const char *const *files, int count, const char *report, hr_error *error) {
    hr_output page = {0};
    if (report &&
        !(cli_check_outputs(&(cli_output_name){"report", report}, 1, files, count, error) &&
          hr_output_open(&page, report, error))) {
        return false;
    }
    if (report) {
        html_begin(page.file, "Headroom: machines", NULL, NULL);
    }
    ranking ranks = {0};
    int faulty = read_files(&ranks, files, count, page.file);
    write_groups(&ranks,
                 &(prose){.file = report && hr_is_standard_output(report) ? stderr : stdout});
    bool done = ranks.count > 0 || hr_fail(error, HR_ERROR_FORMAT, "there is nothing to rank");
    if (done && report) {
        prose out = {.file = page.file, .html = true};
        write_groups(&ranks, &out);
        html_end(page.file);
        done = out.incomplete ? hr_fail_memory(error) : hr_output_commit(&page, error);
    }
    hr_output_discard(&page);
    ranking_free(&ranks);
    return done &&
           (faulty == 0 ||
            hr_fail(error, HR_ERROR_FORMAT,
                    "%d of %d files could not be ranked in full; the rest are", faulty, count));
}
