#include "game/bench/outputs.h"

#include "engine/base/scalar.h"
#include "game/bench/report.h"
#include "game/report/json_writer.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Whether two names, of files that need not exist yet, are one name in one folder.
static bool same_place(const char *a, const char *b) {
    const char *names[] = {a, b};
    char folders[2][PATH_MAX];
    for (int i = 0; i < HR_COUNT(names); i++) {
        const char *slash = strrchr(names[i], '/');
        snprintf(folders[i], sizeof folders[i], "%.*s.", slash ? (int)(slash + 1 - names[i]) : 0,
                 names[i]);
        names[i] = slash ? slash + 1 : names[i];
    }
    return hr_same_file(a, b) ||
           (strcmp(names[0], names[1]) == 0 && hr_same_file(folders[0], folders[1]));
}

bool outputs_open(outputs *files, const bench_options *options, const char *const *inputs,
                  int input_count, hr_error *error) {
    const struct {
        const char *option, *file;
        hr_output *output;
    } wanted[] = {{"json", options->json, &files->json},
                  {"report", options->report, &files->report},
                  {"trace", options->trace, &files->trace},
                  {"csv", options->csv, &files->csv.output}};
    for (int i = 0; i < HR_COUNT(wanted); i++) {
        const char *file = wanted[i].file;
        hr_output *output = wanted[i].output;
        if (!file) {
            continue;
        }
        // A new result may replace its baseline, which has been read by now.
        bool is_input =
            output != &files->json && options->baseline && hr_same_file(file, options->baseline);
        for (int k = 0; k < input_count; k++) {
            is_input |= hr_same_file(file, inputs[k]);
        }
        if (is_input) {
            return hr_fail(error, HR_ERROR_USAGE, "--%s %s: that file is an input",
                           wanted[i].option, file);
        }
        if (!(output == &files->csv.output ? frame_csv_open(&files->csv, file, error)
                                           : hr_output_open(output, file, error))) {
            return false;
        }
        for (int k = 0; k < i; k++) {
            if (wanted[k].file && output->temporary && same_place(file, wanted[k].file)) {
                return hr_fail(error, HR_ERROR_USAGE, "--%s and --%s: both name %s",
                               wanted[k].option, wanted[i].option, file);
            }
        }
        files->use_standard_output |=
            hr_same_file(file, "/dev/stdout") && !hr_same_file(file, "/dev/null");
    }
    return true;
}

bool outputs_commit(outputs *files, const bench_results *results, const json_t *old,
                    const trace *jobs, hr_error *error) {
    bool done = !files->json.file || json_commit(result_file_make(results), &files->json, error);
    done &= frame_csv_commit(&files->csv, done ? error : NULL);
    if (files->report.file) {
        report_write(results, old, files->report.file);
        done &= hr_output_commit(&files->report, done ? error : NULL);
    }
    if (files->trace.file) {
        trace_write(jobs, files->trace.file);
        done &= hr_output_commit(&files->trace, done ? error : NULL);
    }
    return done;
}

void outputs_discard(outputs *files) {
    hr_output_discard(&files->json);
    hr_output_discard(&files->report);
    hr_output_discard(&files->trace);
    hr_output_discard(&files->csv.output);
}
