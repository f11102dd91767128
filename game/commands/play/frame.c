#include "game/commands/play/frame.h"

#include "engine/base/signals.h"
#include "engine/base/thread.h"
#include "engine/image/image.h"
#include "game/commands/play/messages.h"
#include "game/commands/play/screens/menus.h"
#include "game/commands/play/screens/screen.h"
#include "game/hud/theme.h"

enum { MINIMISED_SLEEP_NS = 100000000 };
#define RESULT_DELAY_SECONDS 3.5f // to watch the end before a menu covers it

static void take_screenshot(app *game) {
    hr_image picture = {0};
    hr_path file;
    hr_error fault;
    loop_finish(game->frames); // so that the time which this takes is no drop
    if (hr_claim_numbered(&file, game->setup.captures.text, "headroom", 4, "png", &fault) &&
        loop_capture(game->frames, &picture, &fault) &&
        hr_image_save_png(&picture, file.text, &fault)) {
        messages_saved(&game->messages, file.text);
    } else {
        messages_warn(&game->messages, &fault, "no screenshot was saved");
    }
    hr_release_claim(&file);
    hr_image_free(&picture);
}

// Whether the player is steering, rather than using a menu or the overlay.
static bool is_playing(const app *game) {
    return game->menus.screen == SCREEN_HUD && !app_is_touring(game) &&
           overlay_get_page(game->overlay) != OVERLAY_SWITCHES;
}

static bool is_editing(const app *game) {
    return game->menus.screen == SCREEN_SETTINGS || game->menus.screen == SCREEN_KEYS;
}

static void take_general_keys(app *game) {
    const controls *input = &game->input;
    if (controls_pressed(input, ACTION_OVERLAY)) {
        overlay_set_page(game->overlay, (overlay_page)((overlay_get_page(game->overlay) + 1) %
                                                       OVERLAY_PAGE_COUNT));
    }
    game->panels.hidden ^= controls_pressed(input, ACTION_HIDE_HUD);
    if (controls_pressed(input, ACTION_ONE_TO_ONE)) {
        game->one_to_one = !game->one_to_one;
        notices_toast(&game->messages, THEME_TEXT,
                      game->one_to_one ? "Pixel for pixel" : "Fitted to the window");
    }
}

static void take_input(app *game, const hr_ui *ui) {
    const controls *input = &game->input;
    bool tour_key = controls_pressed(input, ACTION_TOUR);
    bool leave = controls_pressed(input, ACTION_MENU);
    take_general_keys(game);
    bool player_away = input->now.focus_lost || input->now.minimised || input->pad_lost;
    if (player_away && game->menus.screen == SCREEN_HUD) {
        app_show(game, SCREEN_PAUSE);
    } else if (app_is_touring(game)) {
        if (tour_key || leave || input->menu.back) {
            overlay_stop_tour(game->overlay, &game->settings.loop);
        }
    } else if (tour_key && !is_editing(game)) {
        app_start_tour(game);
    } else if (overlay_get_page(game->overlay) == OVERLAY_SWITCHES) {
        if (leave || input->menu.back) {
            overlay_set_page(game->overlay, OVERLAY_TIMELINES);
        }
    } else {
        menus_update(game, ui);
    }
}

// The settings menu saves what changes while it is open, and the switches are only experiments.
static void update_overlay(app *game, const loop_frame *frame) {
    const controls *input = &game->input;
    if (is_editing(game) && overlay_get_page(game->overlay) == OVERLAY_SWITCHES) {
        overlay_set_page(game->overlay, OVERLAY_HIDDEN);
    }
    overlay_input switching = {
        .down = input->menu.down,
        .right = input->menu.right,
        .reset = input->now.pressed[HR_KEY_BACKSPACE] || input->now.pressed[HR_PAD_X],
        .has_pointer = input->menu.pointer_moved || input->menu.click,
        .pointer = input->menu.pointer,
        .click = input->menu.click,
    };
    overlay_update(game->overlay, game->frames, frame, &switching, &game->settings.loop);
}

static bool is_paused(const app *game) {
    app_screen screen = game->menus.screen;
    return game->field.mode != MODE_VISTA && screen != SCREEN_HUD && screen != SCREEN_RESULT;
}

void frame_advance(app *game, float seconds) {
    match *field = &game->field;
    app_screen screen = game->menus.screen;
    if (is_paused(game) || app_is_touring(game)) {
        return;
    }
    match_advance(field, is_playing(game) ? &game->input : NULL, seconds);
    if (field->seconds_since_end > 0) {
        app_offer_score(game);
    }
    if (field->seconds_since_end > RESULT_DELAY_SECONDS && screen == SCREEN_HUD) {
        app_show(game, SCREEN_RESULT);
    }
}

void frame_draw_ui(const app *game, const view_frame *shown, hr_ui *ui) {
    overlay_page page = overlay_get_page(game->overlay);
    bool clear_view = game->panels.hidden && game->menus.screen == SCREEN_HUD;
    if (!app_is_touring(game) && page != OVERLAY_SWITCHES && !clear_view) {
        if (game->menus.screen == SCREEN_HUD) {
            hr_ui_set_clip(ui, screen_unfolded(game, ui));
            hud_draw(&game->panels, &game->field, shown, ui);
            hr_ui_set_clip(ui, hr_ui_screen(ui));
        }
        if (game->settings.meter && page == OVERLAY_HIDDEN && game->menus.screen != SCREEN_HELP) {
            meter_draw(&game->meter, ui);
        }
    }
    bool large_menu = game->menus.screen >= SCREEN_SETTINGS;
    if (!large_menu || page == OVERLAY_SWITCHES || app_is_touring(game)) {
        overlay_draw(game->overlay, game->frames, ui);
    }
    if (!app_is_touring(game) && page != OVERLAY_SWITCHES) {
        menus_draw(game, ui);
    }
    if (!clear_view) {
        notices_draw_toasts(&game->messages, ui,
                            hud_message_floor(&game->panels, game->menus.screen == SCREEN_HUD, ui));
    }
}

void frame_prepare_ui(app *game, hr_ui *ui) {
    app_screen screen = game->menus.screen;
    match_mode mode = game->field.mode;
    view_frame shown = match_scene(&game->field).view;
    for (game->menus.screen = 0; game->menus.screen < SCREEN_COUNT; game->menus.screen++) {
        menus_draw(game, ui);
    }
    for (game->field.mode = MODE_GAME; game->field.mode <= MODE_SANDBOX; game->field.mode++) {
        hud_draw(&game->panels, &game->field, &shown, ui);
    }
    game->menus.screen = screen;
    game->field.mode = mode;
    notices_prepare(ui);
    hr_ui_begin(ui);
}

static void apply_settings(app *game) {
    hr_error fault;
    if (!loop_apply(game->frames, &game->settings.loop, &fault)) {
        messages_warn(&game->messages, &fault, "the setting stays as it was");
        game->settings.loop = *loop_get_settings(game->frames);
    }
    sound_set_volume(game->speaker, (float)game->settings.volume_percent / 100);
    hr_window *window = game->setup.window;
    if (window) {
        if (game->settings.fullscreen != game->input.now.fullscreen) {
            hr_window_set_fullscreen(window, game->settings.fullscreen);
        }
        hr_window_set_one_to_one(window, game->one_to_one);
        hr_window_capture_mouse(window, is_playing(game) && game->field.view.mode != CAMERA_RAISED);
    }
}

static void idle_while_minimised(app *game) {
    hr_input input = game->input.now;
    loop_finish(game->frames);
    sound_set_volume(game->speaker, 0);
    while (input.minimised && !game->quit && !hr_interrupted()) {
        hr_sleep_ns(MINIMISED_SLEEP_NS);
        hr_window_read_input(game->setup.window, &input);
        game->quit |= input.quit;
    }
}

bool frame_play(app *game, const hr_input *scripted, hr_error *error) {
    loop_frame frame = loop_begin(game->frames);
    float seconds = (float)frame.elapsed_seconds;
    hr_input input = scripted ? *scripted : (hr_input){0};
    if (!scripted) {
        hr_window_read_input(game->setup.window, &input);
    }
    if (game->prepared_scale != hr_ui_scale(frame.ui)) {
        game->prepared_scale = hr_ui_scale(frame.ui);
        frame_prepare_ui(game, frame.ui);
    }
    game->quit |= input.quit;
    game->settings.fullscreen = input.fullscreen;
    controls_read(&game->input, &input, hr_ui_scale(frame.ui), seconds);
    app_take_records(game);
    if (menus_listen(game)) {
        controls_ignore_frame(&game->input);
    }
    take_input(game, frame.ui);
    update_overlay(game, &frame);
    notices_age(&game->messages, seconds);

    game->panels.crowded =
        overlay_get_page(game->overlay) != OVERLAY_HIDDEN || app_is_touring(game);
    if (is_playing(game)) {
        hud_update(&game->panels, &game->field, &game->input, frame.ui);
    }
    frame_advance(game, seconds);
    const loop_scene *tour = overlay_tour_scene(game->overlay);
    loop_scene scene = tour ? *tour : match_scene(&game->field);
    scene.view.no_flashes = !game->settings.flashes;
    scene.rests = app_rests(game);
    // A paused game keeps its picture, except where the settings may change it.
    scene.frozen = scene.rests && is_paused(game) && game->menus.screen != SCREEN_SETTINGS;
    frame_draw_ui(game, &scene.view, frame.ui);
    if (!loop_present(game->frames, &scene, error)) {
        return false;
    }
    if (controls_pressed(&game->input, ACTION_SCREENSHOT)) {
        take_screenshot(game);
    }
    apply_settings(game);
    if (input.minimised && !scripted) {
        idle_while_minimised(game);
    }
    return true;
}
