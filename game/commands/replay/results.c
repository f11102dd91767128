#include "game/commands/replay/results.h"

#include "engine/base/jobs.h"
#include "engine/base/scalar.h"
#include "engine/base/system.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum { JSON_FORMAT = 1 };

static const double margins_percent[REPLAY_MARGINS] = {0, 2, 4, 6, 8, 10, 15, 20, 30, 40, 50};

// The runs do not depend on each other. Each trial is one of them, for any worker.
typedef struct trial {
    replay_course course;
    int controller;
    replay_log log;
    replay_score *score;
    bool done;
} trial;

static void run_trial(void *trials, int index, int worker) {
    (void)worker;
    trial *own = (trial *)trials + index;
    own->done = replay_run(&own->course, own->controller, &own->log, own->score);
}

bool results_score(replay_results *results, FILE *csv, hr_error *error) {
    trial trials[REPLAY_CONTROLLERS + 1 + REPLAY_MARGINS];
    int count = 0;
    for (int i = results->first; i < results->end; i++) {
        trials[count++] = (trial){results->course, i, {.csv = csv}, .score = &results->scores[i]};
    }
    int in_turn = csv ? count - 1 : 0; // so that their rows do not mix
    trials[count++] = (trial){results->course, REPLAY_SMALLEST, .score = &results->smallest};
    for (int i = 0; results->has_margins && i < REPLAY_MARGINS; i++) {
        trials[count] =
            (trial){results->course, REPLAY_HEADROOM, .score = &results->margin_scores[i]};
        trials[count++].course.settings.margin_percent = margins_percent[i];
    }
    hr_jobs *jobs = hr_jobs_create(hr_mini(hr_processor_count(), count), error);
    if (!jobs) {
        return false;
    }
    if (csv) {
        replay_write_csv_heading(csv);
    }
    for (int i = 0; i < in_turn; i++) {
        run_trial(trials, i, 0);
    }
    hr_jobs_for(jobs, "replay", count - in_turn, run_trial, trials + in_turn);
    hr_jobs_destroy(jobs);
    bool done = true;
    for (int i = 0; i < count; i++) {
        done &= trials[i].done;
    }
    return done || hr_fail_memory(error);
}

int results_avoidable_drops(const replay_results *results, const replay_score *score) {
    return hr_maxi(score->dropped - results->smallest.dropped, 0);
}

static double avoidable_percent(const replay_results *results, const replay_score *score) {
    return 100.0 * results_avoidable_drops(results, score) / results->course.frames->count;
}

HR_PRINTF(2, 3) static void append(results_text *to, const char *format, ...) {
    size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

static void describe_process(results_text *line, const capture *frames) {
    if (frames->process[0]) {
        append(line, " Process: %s", frames->process);
        if (frames->process_count > 1) {
            append(line, ", one of %d", frames->process_count);
        }
        append(line, ".");
    }
    if (frames->swap_chain_count > 1) {
        append(line, " Swap chain: %s, one of %d.", frames->swap_chain, frames->swap_chain_count);
    }
}

results_text results_describe_capture(const capture *frames) {
    static const char *const sources[] = {
        [CAPTURE_GPU_TIME] = "GPU time",
        [CAPTURE_INTERVAL] = "the frame interval, standing in for GPU time",
        [CAPTURE_STAMPS] = "time stamps, whose differences stand in for GPU time",
        [CAPTURE_UNNAMED] = "taken as GPU time",
    };
    results_text line = {""};
    append(&line, "%d frames with a median of %.2f ms, from %s%s (%s).", frames->count,
           frames->median_ms, frames->column[0] ? "the column " : "the only column", frames->column,
           sources[frames->source]);
    if (frames->unit_ms != 1) {
        append(&line, " Its unit is %g ms.", frames->unit_ms);
    }
    describe_process(&line, frames);
    if (frames->generated_count > 0) {
        append(&line, " Generated frames joined to rendered ones: %d%s.", frames->generated_count,
               frames->generation_inferred
                   ? ", going by their times (--multiplier 1 keeps every row)"
                   : "");
    }
    if (frames->missing_count > 0) {
        append(&line, " Rows without a time left out: %d.", frames->missing_count);
    }
    if (frames->resized_count > 0) {
        append(&line,
               " Frames drawn at another size, whose times were converted to %dx%d by the fixed "
               "share: %d.",
               frames->full_size.width, frames->full_size.height, frames->resized_count);
    }
    for (char *at = line.text; *at; at++) { // the file's names must not steer a terminal
        *at = (char)(iscntrl((unsigned char)*at) ? '?' : *at);
    }
    return line;
}

results_text results_describe_model(const replay_results *results) {
    const replay_course *course = &results->course;
    const replay_settings *settings = &course->settings;
    double budget_ms = replay_budget_ms(settings);
    results_text line = {""};
    append(&line,
           "Budget %.2f ms, load %.2f, fixed share %g, CPU %g ms, %d buffers. "
           "Drops even at the smallest size: %d.",
           budget_ms, course->frames->median_ms * course->factor / budget_ms, settings->fixed_share,
           settings->cpu_ms, settings->buffers, results->smallest.dropped);
    return line;
}

results_text results_describe_controller(const replay_course *course) {
    const replay_settings *settings = &course->settings;
    results_text line = {""};
    append(&line, "Sizes from %dx%d to %dx%d. Our controller: margin %g%%, step %d px, hold %g ms.",
           course->smallest.width, course->smallest.height, course->largest.width,
           course->largest.height, settings->margin_percent, settings->step, settings->hold_ms);
    return line;
}

// The smallest margin that drops no more frames than the widest, with none in between that does.
static int safe_margin(const replay_results *results) {
    const replay_score *scores = results->margin_scores;
    int safe = REPLAY_MARGINS - 1, least = results_avoidable_drops(results, &scores[safe]);
    while (safe > 0 && results_avoidable_drops(results, &scores[safe - 1]) <= least) {
        safe--;
    }
    return safe;
}

results_text results_advise_margin(const replay_results *results) {
    int safe = safe_margin(results);
    const replay_score *score = &results->margin_scores[safe];
    int avoidable = results_avoidable_drops(results, score);
    results_text line = {""};
    append(&line, "From a margin of %g%% on, ", margins_percent[safe]);
    if (avoidable == 0) {
        append(&line, "no avoidable frame drops");
    } else {
        append(&line, "avoidable drops fall no further than %d", avoidable);
    }
    append(&line, "; that margin keeps %.1f%% of the pixels.", score->pixels_percent);
    return line;
}

static void add_heading(table *rows, const char *first) {
    table_row(rows,
              "%s\tDropped\tAvoidable\tAvoidable %%\tPixels %%\tMean width\tChanges\tChanges/s",
              first);
}

static void add_score(table *rows, const replay_results *results, const char *name,
                      const replay_score *score) {
    table_row(rows, "%s\t%d\t%d\t%.3f\t%.1f\t%.0f\t%d\t%.2f", name, score->dropped,
              results_avoidable_drops(results, score), avoidable_percent(results, score),
              score->pixels_percent, score->mean_width, score->changes, score->changes_per_second);
}

table results_score_table(const replay_results *results) {
    table rows = {0};
    add_heading(&rows, "Controller");
    for (int i = results->first; i < results->end; i++) {
        add_score(&rows, results, replay_controller_name(i), &results->scores[i]);
    }
    return rows;
}

table results_margin_table(const replay_results *results) {
    table rows = {0};
    add_heading(&rows, "Margin %");
    for (int i = 0; i < REPLAY_MARGINS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%g", margins_percent[i]);
        add_score(&rows, results, name, &results->margin_scores[i]);
    }
    return rows;
}

static json_t *score_json(const replay_results *results, const char *name,
                          const replay_score *score) {
    return json_pack("{s:s, s:i, s:i, s:o, s:o, s:o, s:i, s:o}", "name", name, "dropped",
                     score->dropped, "avoidable_dropped", results_avoidable_drops(results, score),
                     "avoidable_percent", json_rounded(avoidable_percent(results, score), 5),
                     "pixels_percent", json_rounded(score->pixels_percent, 3), "mean_width",
                     json_rounded(score->mean_width, 1), "changes", score->changes,
                     "changes_per_second", json_rounded(score->changes_per_second, 4));
}

static json_t *capture_json(const capture *frames) {
    json_t *warnings = json_array();
    for (int i = 0; i < frames->warning_count; i++) {
        warnings = json_followed_by(warnings, json_text(frames->warnings[i]));
    }
    return json_pack(
        "{s:o, s:o, s:o, s:b, s:b, s:o, s:i, s:i, s:i, s:o}", "file", json_text(frames->name),
        "column", json_text(frames->column), "process", json_text(frames->process),
        "frame_interval", frames->source == CAPTURE_INTERVAL || frames->source == CAPTURE_STAMPS,
        "vsync_locked", frames->vsync_locked, "median_ms", json_rounded(frames->median_ms, 4),
        "generated_frames", frames->generated_count, "missing_frames", frames->missing_count,
        "resized_frames", frames->resized_count, "warnings", warnings);
}

static json_t *model_json(const replay_results *results) {
    const replay_course *course = &results->course;
    const replay_settings *settings = &course->settings;
    return json_pack("{s:o, s:o, s:f, s:f, s:f, s:i, s:i, s:i, s:i, s:b, s:f, s:f, s:i, s:f}",
                     "budget_ms", json_rounded(replay_budget_ms(settings), 4), "factor",
                     json_rounded(course->factor, 6), "fixed_share", settings->fixed_share,
                     "cpu_ms", settings->cpu_ms, "margin_percent", settings->margin_percent,
                     "buffers", settings->buffers, "unavoidable_dropped", results->smallest.dropped,
                     "width", settings->size.width, "height", settings->size.height, "both_axes",
                     settings->both_axes, "min_scale_percent", settings->min_scale_percent,
                     "max_scale_percent", settings->max_scale_percent, "step", settings->step,
                     "hold_ms", settings->hold_ms);
}

json_t *results_json(const replay_results *results) {
    const capture *frames = results->course.frames;
    json_t *controllers = json_array(), *margins = json_array();
    for (int i = results->first; i < results->end; i++) {
        controllers = json_followed_by(
            controllers, score_json(results, replay_controller_name(i), &results->scores[i]));
    }
    for (int i = 0; results->has_margins && i < REPLAY_MARGINS; i++) {
        json_t *row = score_json(results, replay_controller_name(REPLAY_HEADROOM),
                                 &results->margin_scores[i]);
        row = json_with(row, "margin_percent", json_real(margins_percent[i]));
        margins = json_followed_by(margins, row);
    }
    return json_pack("{s:i, s:i, s:o, s:o, s:o, s:o}", "format", JSON_FORMAT, "frames",
                     frames->count, "capture", capture_json(frames), "model", model_json(results),
                     "controllers", controllers, "margins", margins);
}
