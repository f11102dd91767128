// Draws a plan's pictures, each to its own file or all to one sheet or film.
#include "game/commands/shot/plan.h"

#include "engine/base/scalar.h"
#include "engine/base/signals.h"
#include "engine/image/image.h"
#include "engine/scale/scaler.h"
#include "game/commands/shot/y4m.h"
#include "game/hud/caption.h"
#include "game/hud/meter.h"
#include "game/loop/paths.h"
#include "game/loop/still.h"
#include "game/support/cli/files.h"
#include "game/support/cli/progress.h"

typedef struct session {
    const shot_plan *plan;
    int views, total; // pictures of each frame, and in all
    still *stills;
    sim *battle;
    path_player player;
    hr_output output;
    hr_image sheet;
    hr_size cell; // of the sheet
    meter meter;
    int frames_metered;
    int next_in_history; // the frame that a temporal filter expects
} session;

static int frame_of(const session *shots, int picture) {
    return shots->plan->frames.frames[picture / shots->views];
}

static bool open_output(session *shots, int picture, hr_error *error) {
    const shot_plan *plan = shots->plan;
    char frame[32] = "", camera[32] = "";
    if (plan->form == SHOT_FILES && plan->frames.count > 1) {
        snprintf(frame, sizeof frame, "-%04d", frame_of(shots, picture));
    }
    if (plan->form == SHOT_FILES && shots->views > 1) {
        snprintf(camera, sizeof camera, "-camera%d", picture % shots->views + 1);
    }
    const char *extension = cli_extension(plan->output);
    hr_path file;
    return hr_path_format(&file, error, "%.*s%s%s%s", (int)(extension - plan->output), plan->output,
                          frame, camera, extension) &&
           hr_output_open(&shots->output, file.text, error);
}

static bool create_sheet(session *shots, hr_error *error) {
    hr_size size = shots->plan->settings.size;
    int columns = shots->plan->sheet_columns;
    shots->cell = (hr_size){hr_maxi(size.width / columns, 1), hr_maxi(size.height / columns, 1)};
    int width = shots->cell.width * columns;
    int height = shots->cell.height * hr_divide_up(shots->total, columns);
    if (!hr_image_check_size("--sheet", width, height, error) ||
        !hr_image_create(&shots->sheet, width, height, error)) {
        return false;
    }
    hr_image_fill(&shots->sheet, 0x000000ff);
    return true;
}

static bool add_to_sheet(session *shots, int picture, const hr_image *image, hr_error *error) {
    int columns = shots->plan->sheet_columns;
    hr_size cell = shots->cell;
    hr_image place = hr_image_view(&shots->sheet, (hr_rect){picture % columns * cell.width,
                                                            picture / columns * cell.height,
                                                            cell.width, cell.height});
    return hr_scale_image(image, &place, (hr_scale_style){0}, still_jobs(shots->stills),
                          shots->plan->settings.isa, error);
}

static int in_proportion(int length, int from, int to) {
    return hr_clampi((int)((int64_t)length * to / from), 1, 2 * to);
}

// The scene takes the same share of the picture as it took of the run's display. The meter is given
// the frames that are not drawn too.
static void follow_run(session *shots, int number, view_frame *shown) {
    const shot_plan *plan = shots->plan;
    hr_size size = plan->settings.size, display = plan->run.display;
    display = display.width && display.height ? display : size;
    for (; shots->frames_metered <= number; shots->frames_metered++) {
        const logged_frame *frame = run_log_frame(&plan->run, shots->frames_metered);
        if (frame) {
            meter_add(&shots->meter,
                      (meter_sample){.scene_width = frame->scene.width,
                                     .display_width = display.width,
                                     .render_ms = frame->render_ms,
                                     .budget_ms = frame->budget_ms > 0
                                                      ? frame->budget_ms
                                                      : (float)(1000 * plan->frame_seconds),
                                     .dropped = frame->dropped});
        }
    }
    const logged_frame *frame = run_log_frame(&plan->run, number);
    shown->shed = frame->detail_shed;
    still_set_scene_size(
        shots->stills, (hr_size){in_proportion(frame->scene.width, display.width, size.width),
                                 in_proportion(frame->scene.height, display.height, size.height)});
}

// Plays up to `frame`, and gives what the picture's camera sees then.
static bool play_to(session *shots, int picture, int frame, view_frame *shown, hr_error *error) {
    const shot_plan *plan = shots->plan;
    path_player *player = &shots->player;
    while (!hr_interrupted() && !path_player_approach(player, frame * plan->frame_seconds)) {
    }
    if (hr_interrupted()) {
        return hr_fail(error, HR_ERROR_SYSTEM, "interrupted after %d of %d pictures", picture,
                       shots->total);
    }
    if (plan->camera_count) {
        path_key key = plan->cameras[picture % shots->views];
        player->camera = path_camera_at(&(path){.keys = &key, .key_count = 1}, player->land, 0);
    }
    *shown = path_player_view(player);
    if (plan->run.count) {
        follow_run(shots, frame_of(shots, picture), shown);
    }
    return true;
}

// Draws the frames before the picture that a temporal filter has not seen. The path's first frame
// stands for any before it.
static bool run_up(session *shots, int picture, hr_error *error) {
    int wanted = frame_of(shots, picture), frame = wanted - STILL_RUN_UP;
    if (picture > 0 && shots->views == 1 && shots->next_in_history >= frame) {
        frame = shots->next_in_history;
    } else {
        still_forget(shots->stills);
    }
    shots->next_in_history = wanted + 1;
    bool done = true;
    for (view_frame shown; done && frame < wanted; frame++) {
        done = play_to(shots, picture, hr_maxi(frame, 0), &shown, error) &&
               still_draw_scene(shots->stills, &shown, error);
    }
    return done;
}

static bool draw(session *shots, int picture, hr_image *image, hr_error *error) {
    const shot_plan *plan = shots->plan;
    bool temporal = loop_filter(&plan->settings)->kind == HR_FILTER_TEMPORAL;
    view_frame shown;
    if ((temporal && !run_up(shots, picture, error)) ||
        !play_to(shots, picture, frame_of(shots, picture), &shown, error)) {
        return false;
    }
    hr_ui *ui = NULL;
    if (!plan->no_ui) {
        ui = still_begin_ui(shots->stills, error);
        if (!ui) {
            return false;
        }
        char note[32];
        snprintf(note, sizeof note, "FRAME %d", frame_of(shots, picture));
        caption_draw(ui, &shots->player, note);
        meter_draw(&shots->meter, ui);
    }
    return still_picture(shots->stills, &shown, ui, image, error);
}

// A film plays at the path's own speed, whatever the step between its frames.
static double frames_per_second(const shot_plan *plan) {
    const frame_list *list = &plan->frames;
    int span = list->frames[list->count - 1] - list->frames[0];
    return (span > 0 ? (double)(list->count - 1) / span : 1) / plan->frame_seconds;
}

static bool save(session *shots, int picture, const hr_image *image, hr_error *error) {
    const shot_plan *plan = shots->plan;
    if (plan->form == SHOT_FILES) {
        return hr_image_commit_png(image, &shots->output, error);
    }
    bool last = picture == shots->total - 1;
    if (plan->form == SHOT_SHEET) {
        return add_to_sheet(shots, picture, image, error) &&
               (!last || hr_image_commit_png(&shots->sheet, &shots->output, error));
    }
    if (picture == 0) {
        y4m_write_heading(shots->output.file, plan->settings.size, frames_per_second(plan));
    }
    // After a failed write, committing gives the cause.
    return y4m_write_frame(shots->output.file, image, error) &&
           (!(last || ferror(shots->output.file)) || hr_output_commit(&shots->output, error));
}

static bool take_one(session *shots, int picture, hr_error *error) {
    hr_image image = {0};
    bool done = (shots->output.file || open_output(shots, picture, error)) &&
                draw(shots, picture, &image, error) && save(shots, picture, &image, error);
    hr_image_free(&image);
    return done;
}

static bool take_all(session *shots, hr_error *error) {
    const shot_plan *plan = shots->plan;
    if (!open_output(shots, 0, error) || (plan->sheet_columns && !create_sheet(shots, error))) {
        return false;
    }
    shots->stills = still_create(&plan->settings, error);
    if (!shots->stills) {
        return false;
    }
    const world *land = still_world(shots->stills);
    shots->battle = sim_create(land, plan->settings.seed, error);
    if (!shots->battle) {
        return false;
    }
    shots->player = path_player_start(&plan->flight, land, shots->battle, plan->settings.seed);
    cli_progress progress = cli_progress_begin("Drawing", shots->total);
    bool done = true;
    for (int i = 0; done && i < shots->total; i++) {
        done = take_one(shots, i, error);
        cli_progress_update(&progress, i + 1);
    }
    cli_progress_end(&progress);
    path_omissions_print(&plan->flight, &shots->player.omissions);
    return done;
}

bool shot_take(const shot_plan *plan, hr_error *error) {
    session shots = {.plan = plan, .views = hr_maxi(plan->camera_count, 1)};
    shots.total = shots.views * plan->frames.count;
    hr_catch_interrupts();
    bool done = take_all(&shots, error);
    hr_output_discard(&shots.output);
    hr_image_free(&shots.sheet);
    sim_destroy(shots.battle);
    still_destroy(shots.stills);
    return done;
}
