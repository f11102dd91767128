#include "game/commands/compare/files/export.h"

#include "engine/base/scalar.h"
#include "engine/base/signals.h"
#include "engine/base/text.h"
#include "game/commands/compare/files/folder.h"
#include "game/commands/compare/files/page.h"
#include "game/commands/compare/files/sheets.h"
#include "game/support/cli/progress.h"

enum {
    PICTURES_AT_ONCE = 4,
    // Shares of the progress bar.
    MEASURING_SHARE = 55,
    PICTURES_SHARE = 40,
    WHOLE_BAR = 100,
};

static const char source_picture[] = "source", sheet_picture[] = "contact-sheet",
                  hud_picture[] = "ui-plane";
static const char *const fixed_pictures[] = {source_picture, sheet_picture, hud_picture};
static const folder_file scores_file = {"metrics.csv", true},
                         equal_time_file = {"equal-time.csv", false};

typedef struct exporting {
    compare_subject *subject;
    compare_findings findings;
    choice_list choices; // the contenders and the reference
    results_folder folder;
    cli_progress progress;
} exporting;

bool export_uses_name(const char *name) {
    bool used = false;
    for (int i = 0; i < HR_COUNT(fixed_pictures); i++) {
        used |= hr_same_name(name, fixed_pictures[i]);
    }
    return used;
}

static folder_file picture_file(const char *name) {
    folder_file file = {.of_every_run = export_uses_name(name)};
    snprintf(file.name, sizeof file.name, "%s.png", name);
    return file;
}

static bool open_folder(exporting *run, hr_error *error) {
    const compare_plan *plan = run->subject->plan;
    results_folder *folder = &run->folder;
    *folder = (results_folder){plan->folder,
                               {{PAGE_FILE, true}, scores_file, equal_time_file},
                               .count = plan->equal_time ? 3 : 2};
    for (int i = 0; i < HR_COUNT(fixed_pictures); i++) {
        folder->files[folder->count++] = picture_file(fixed_pictures[i]);
    }
    for (int i = 0; i < run->choices.count; i++) {
        folder->files[folder->count++] = picture_file(choice_name(plan, run->choices.at[i]));
    }
    return folder_open(folder, plan, error);
}

static bool save_picture(const exporting *run, const char *name, const hr_image *picture,
                         hr_error *error) {
    return hr_image_save_png(picture, folder_path(&run->folder, picture_file(name).name).text,
                             error);
}

static bool carry_on(exporting *run, double done, hr_error *error) {
    cli_progress_update(&run->progress, (int64_t)done);
    return !hr_interrupted() || hr_fail(error, HR_ERROR_SYSTEM, "interrupted");
}

static bool measure(exporting *run, hr_error *error) {
    const compare_plan *plan = run->subject->plan;
    compare_scoring *scoring = scoring_create(run->subject, error);
    if (!scoring) {
        return false;
    }
    scoring_begin(scoring, &run->findings.sample, plan->style, &plan->contenders);
    bool going = true;
    while (going && !scoring_done(scoring)) {
        going = scoring_step(scoring, error) &&
                carry_on(run, MEASURING_SHARE * scoring_progress(scoring), error);
    }
    run->findings.results = *scoring_results(scoring);
    scoring_destroy(scoring);
    return going;
}

typedef struct batch {
    exporting *run;
    int first; // of the run's choices
    hr_error errors[PICTURES_AT_ONCE];
} batch;

// Keeps its detail too.
static void write_picture(void *context, int index, int worker) {
    (void)worker;
    batch *work = context;
    const compare_subject *subject = work->run->subject;
    compare_findings *findings = &work->run->findings;
    hr_error *error = &work->errors[index];
    int choice = work->run->choices.at[work->first + index];
    hr_image scratch = {0}, *detail = &findings->details[choice];
    hr_scaler *scaler = subject_create_scaler(subject, 1, error);
    if (scaler && subject_have_image(subject, &scratch, error) &&
        hr_image_create(detail, findings->detail.width, findings->detail.height, error)) {
        const hr_image *picture = subject_picture(subject, &findings->sample, choice,
                                                  subject->plan->style, scaler, &scratch);
        hr_image part = hr_image_view(picture, findings->detail);
        hr_image_copy(detail, &part);
        save_picture(work->run, choice_name(subject->plan, choice), picture, error);
    }
    hr_image_free(&scratch);
    hr_scaler_destroy(scaler);
}

static bool write_pictures(exporting *run, hr_error *error) {
    findings_choose_detail(&run->findings);
    for (int first = 0, total = run->choices.count; first < total; first += PICTURES_AT_ONCE) {
        batch work = {.run = run, .first = first};
        int count = hr_mini(PICTURES_AT_ONCE, total - first);
        hr_jobs_for(run->subject->jobs, "write", count, write_picture, &work);
        for (int i = 0; i < count; i++) {
            if (work.errors[i].kind != HR_OK) {
                *error = work.errors[i];
                return false;
            }
        }
        if (!carry_on(run, MEASURING_SHARE + (double)PICTURES_SHARE * (first + count) / total,
                      error)) {
            return false;
        }
    }
    return true;
}

static bool write_fixed_pictures(exporting *run, hr_error *error) {
    compare_findings *findings = &run->findings;
    const hr_planes *source = &findings->sample.source;
    hr_image image;
    if (!hr_image_create(&image, source->width, source->height, error)) {
        return false;
    }
    hr_planes_to_image(source, &image);
    bool saved = save_picture(run, source_picture, &image, error);
    hr_image_free(&image);
    return saved && sheets_draw(findings, error) &&
           save_picture(run, sheet_picture, &findings->sheet, error) &&
           save_picture(run, hud_picture, &findings->hud_sheet, error);
}

static bool write_tables(const exporting *run, hr_error *error) {
    const compare_plan *plan = run->subject->plan;
    hr_output output;
    if (plan->equal_time) {
        if (!hr_output_open(&output, folder_path(&run->folder, equal_time_file.name).text, error)) {
            return false;
        }
        equal_time_write_csv(&run->findings.timed, plan, output.file);
        if (!hr_output_commit(&output, error)) {
            return false;
        }
    }
    if (!hr_output_open(&output, folder_path(&run->folder, scores_file.name).text, error)) {
        return false;
    }
    findings_write_csv(&run->findings, output.file);
    return hr_output_commit(&output, error);
}

static bool write_page(const exporting *run, hr_error *error) {
    hr_output page;
    bool written = hr_output_open(&page, folder_path(&run->folder, PAGE_FILE).text, error) &&
                   (page_write(&run->findings, page.file) || hr_fail_memory(error)) &&
                   hr_output_commit(&page, error);
    hr_output_discard(&page);
    return written;
}

static bool fill_folder(exporting *run, hr_error *error) {
    compare_subject *subject = run->subject;
    compare_findings *findings = &run->findings;
    if (subject->plan->equal_time && !equal_time_measure(&findings->timed, subject, error)) {
        return false;
    }
    // Playing up to a late frame takes long, and says nothing about how long the rest will take.
    if (!sample_create(&findings->sample, subject, error) ||
        !subject_take(subject, &findings->sample, subject->start,
                      parts_to_score(&subject->plan->contenders), error)) {
        return false;
    }
    run->progress = cli_progress_begin("Comparing", WHOLE_BAR);
    bool done = measure(run, error) && write_pictures(run, error) &&
                write_fixed_pictures(run, error) && write_tables(run, error) &&
                write_page(run, error);
    cli_progress_end(&run->progress);
    return done;
}

static void print_findings(const exporting *run) {
    const compare_subject *subject = run->subject;
    // A table keeps control characters out.
    table heading = {0}, rows = findings_table(&run->findings);
    table_row(&heading, "%s, against %s", subject_describe(subject, subject->start).text,
              subject->truth);
    table_write_text(&heading, stdout);
    table_write_text(&rows, stdout);
    if (subject->plan->equal_time) {
        equal_time_print(&run->findings.timed, subject->plan);
    }
    printf("Open %s\n", folder_path(&run->folder, PAGE_FILE).text);
    table_free(&heading);
    table_free(&rows);
}

bool export_run(compare_subject *subject, hr_error *error) {
    const compare_plan *plan = subject->plan;
    if (plan->crop.x >= subject->size.width || plan->crop.y >= subject->size.height) {
        return hr_fail(error, HR_ERROR_USAGE, "--crop: lies outside the picture, which is %dx%d",
                       subject->size.width, subject->size.height);
    }
    exporting run = {.subject = subject,
                     .findings = {.plan = plan, .subject = subject},
                     .choices = plan->contenders};
    choice_add(&run.choices, REFERENCE);
    hr_catch_interrupts();
    if (!open_folder(&run, error)) {
        return false;
    }
    bool done = fill_folder(&run, error);
    done &= folder_close(&run.folder, done ? error : NULL);
    if (done) {
        print_findings(&run);
    }
    findings_free(&run.findings);
    return done;
}
