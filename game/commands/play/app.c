#include "game/commands/play/app.h"

#include "engine/base/random.h"
#include "engine/base/scalar.h"
#include "engine/base/system.h"
#include "game/commands/play/messages.h"

#include <stdlib.h>

enum { FRESH_SEEDS = 99999 }; // few enough digits to pass on

static void save_settings(app *game) {
    hr_error fault;
    if (!settings_save(&game->menus.unedited, &game->settings, game->setup.settings_file.text,
                       &fault)) {
        messages_warn(&game->messages, &fault, "what was not saved lasts until you quit");
    }
}

void app_show(app *game, app_screen screen) {
    app_menus *menus = &game->menus;
    if (menus->screen == SCREEN_SETTINGS || menus->screen == SCREEN_KEYS) {
        save_settings(game);
    }
    if (screen >= SCREEN_SETTINGS && menus->screen < SCREEN_SETTINGS) {
        menus->return_to = menus->screen;
    }
    if (menus->screen < SCREEN_SETTINGS) {
        menus->selected[screen] = 0;
    }
    menus->unedited = game->settings;
    menus->screen = screen;
    menus->page = screen == SCREEN_HELP && game->field.mode == MODE_SANDBOX; // it has no rules
    menus->listening_s = 0;
    controls_change_screen(&game->input);
}

void app_offer_score(app *game) {
    const sim_status *status = sim_get_status(game->field.battle);
    best_score *best = &game->best.games[status->rules.endless][status->rules.difficulty];
    if (game->field.mode != MODE_GAME || status->score <= best->score) {
        return;
    }
    game->new_best = true;
    *best = (best_score){status->score, status->wave - (status->stage != SIM_STAGE_WON),
                         status->best_chain};
    hr_error fault;
    if (!scores_offer(*best, status->rules, game->setup.scores_file.text, &fault)) {
        messages_warn(&game->messages, &fault, "the score was not saved");
    }
}

static void end_match(app *game) {
    app_offer_score(game);
    sandbox_stop_recording(&game->field.box);
}

void app_enter(app *game, match_mode mode, bool again) {
    sim_rules *rules = &game->menus.rules;
    end_match(game);
    if (!again) {
        rules->seed = game->settings.loop.seed;
    }
    if (rules->seed == SETTINGS_FRESH_SEED && mode == MODE_GAME) {
        rules->seed = 1 + hr_hash64((uint64_t)hr_now_ns()) % FRESH_SEEDS;
    }
    // A recording is replayed with a path's usual seed.
    sim_rules taken = *rules;
    taken.seed = taken.seed == SETTINGS_FRESH_SEED ? loop_default_settings().seed : taken.seed;
    match_start(&game->field, mode, taken);
    map_survey(&game->panels.map, &game->field);
    game->panels.hidden = game->new_best = false;
    game->panels.best_score = scores_for(&game->best, *rules).score;
    app_show(game, mode == MODE_VISTA ? SCREEN_TITLE : SCREEN_HUD);
}

void app_take_records(app *game) {
    static const char *const labels[] = {"title", "game", "sandbox"};
    const loop_settings *settings = loop_get_settings(game->frames);
    for (const loop_record *record;
         (record = loop_next_record(game->frames, &game->record_cursor));) {
        if (record->has_scene) {
            meter_add(&game->meter,
                      (meter_sample){record->width, record->display_size.width,
                                     (float)record->render_ms, (float)record->derived.ideal_ms,
                                     record->dropped, record->decision.half_rate,
                                     .fixed = !record->automatic,
                                     .saves_power = settings->save_power || app_rests(game),
                                     .largest_width = record->display_size.width *
                                                      loop_max_scale(settings) / 100,
                                     .quality = view_quality_names[record->quality]});
        }
        if (game->setup.csv) {
            frame_csv_add(game->setup.csv, record, labels[game->field.mode], 1);
        }
    }
}

void app_start_tour(app *game) {
    hr_error fault;
    if (game->menus.screen == SCREEN_HUD) {
        app_show(game, SCREEN_PAUSE); // the battle must not spring on the player afterwards
    }
    if (!overlay_start_tour(game->overlay, game->frames, &game->settings.loop, &fault)) {
        messages_warn(&game->messages, &fault, "there is no tour");
    }
}

static void read_files(app *game) {
    hr_error fault;
    if (game->setup.settings_fault.kind != HR_OK) {
        messages_warn(&game->messages, &game->setup.settings_fault,
                      "the file is kept as it is, and what could not be read has its default");
    } else if (!settings_create(game->setup.settings_file.text, &fault)) {
        messages_warn(&game->messages, &fault, "settings cannot be saved");
    }
    if (!scores_load(&game->best, game->setup.scores_file.text, &fault)) {
        messages_warn(&game->messages, &fault, "the file is kept as it is, and no score is saved");
    }
}

static void free_app(app *game) {
    sound_close(game->speaker);
    overlay_destroy(game->overlay);
    match_close(&game->field);
    loop_destroy(game->frames);
    free(game);
}

app *app_create(const app_setup *setup, hr_error *error) {
    app *game = calloc(1, sizeof *game);
    if (!game) {
        (void)hr_fail_memory(error);
        return NULL;
    }
    game->setup = *setup;
    game->settings = setup->settings;
    game->input.settings = &game->settings;
    game->frames = loop_create(&game->settings.loop,
                               &(loop_options){.window = setup->window, .large_ui = true}, error);
    game->overlay = game->frames ? overlay_create(error) : NULL;
    hr_error fault;
    game->speaker = setup->sound && game->overlay ? sound_open(&fault) : NULL;
    if (!game->overlay || !match_open(&game->field,
                                      &(match_setup){loop_world(game->frames), &game->settings,
                                                     &game->input, &game->messages, game->speaker,
                                                     setup->window, game->setup.captures.text},
                                      error)) {
        free_app(game);
        return NULL;
    }
    if (setup->sound && !game->speaker) {
        fprintf(stderr, "headroom: %s; playing silently\n", fault.message);
    }
    read_files(game);
    game->menus.rules.difficulty = SIM_NORMAL;
    app_enter(game, MODE_VISTA, false);
    return game;
}

void app_destroy(app *game) {
    if (game) {
        overlay_stop_tour(game->overlay, &game->settings.loop);
        app_show(game, SCREEN_TITLE);
        end_match(game);
        loop_finish(game->frames);
        app_take_records(game);
        free_app(game);
    }
}
