// The screens that are lists of commands, and the way to the others.
#include "game/commands/play/screens/menus.h"

#include "game/commands/play/screens/screen.h"
#include "game/hud/theme.h"

enum { ROW_HEIGHT = 54 };

typedef enum command {
    END,
    NEW_GAME,
    BEGIN,
    DIFFICULTY,
    LENGTH,
    RESTART,
    AGAIN,
    SANDBOX,
    TOUR,
    BENCH,
    BENCH_AGAIN,
    COMPARE,
    RESUME,
    VIEW,
    FREEZE,
    SLOW,
    FLY,
    CLEAR,
    RECORD,
    SETTINGS,
    KEYS,
    HELP,
    LEAVE,
    GIVE_UP,
    BACK,
    QUIT,
    COMMAND_COUNT
} command;

// Most commands show a screen, or do an action and go back to the HUD.
static const struct {
    const char *label;
    app_screen screen;
    action done;
} commands[COMMAND_COUNT] = {
    [NEW_GAME] = {"Play", .screen = SCREEN_NEW_GAME},
    [BEGIN] = {.label = "Begin"},
    [DIFFICULTY] = {.label = "Difficulty"},
    [LENGTH] = {.label = "Length"},
    [RESTART] = {.label = "Restart"},
    [AGAIN] = {.label = "Play again"},
    [SANDBOX] = {.label = "Sandbox"},
    [TOUR] = {.label = "Guided tour of dynamic resolution"},
    [BENCH] = {.label = "Benchmark"},
    [BENCH_AGAIN] = {.label = "Run it again"},
    [COMPARE] = {.label = "Compare filters"},
    [RESUME] = {.label = "Resume"},
    [VIEW] = {"On foot, or raised", .done = ACTION_VIEW},
    [FREEZE] = {"Pause or resume time", .done = ACTION_FREEZE},
    [SLOW] = {"Slow or normal time", .done = ACTION_SLOW},
    [FLY] = {"Fly or walk", .done = ACTION_FLY},
    [CLEAR] = {"Clear the field", .done = ACTION_CLEAR},
    [RECORD] = {"Start or stop recording", .done = ACTION_RECORD},
    [SETTINGS] = {"Settings", .screen = SCREEN_SETTINGS},
    [KEYS] = {"Keys", .screen = SCREEN_KEYS},
    [HELP] = {"How to play", .screen = SCREEN_HELP},
    [LEAVE] = {.label = "Back to the title"},
    [GIVE_UP] = {.label = "Give up this game"},
    [BACK] = {"Back", .screen = SCREEN_TITLE},
    [QUIT] = {.label = "Quit"},
};

typedef struct command_screen {
    float width, head, foot;
    void (*draw_heading)(const app *game, hr_ui *ui, hr_ui_rect panel); // NULL says "Paused"
    command items[MENU_ROWS_MAX];
} command_screen;

static const command_screen *screen_of(const app *game) {
    static const command_screen screens[] = {
        [SCREEN_TITLE] = {660,
                          268,
                          84,
                          headings_draw_title,
                          {NEW_GAME, SANDBOX, TOUR, BENCH, COMPARE, SETTINGS, KEYS, HELP, QUIT}},
        [SCREEN_NEW_GAME] =
            {660, 112, 270, headings_draw_new_game, {BEGIN, DIFFICULTY, LENGTH, BACK}},
        [SCREEN_PAUSE] =
            {560, 112, 28, NULL, {RESUME, VIEW, RESTART, SETTINGS, KEYS, HELP, GIVE_UP, QUIT}},
        [SCREEN_RESULT] = {560, 400, 28, headings_draw_result, {AGAIN, SANDBOX, LEAVE}},
        [SCREEN_BENCH] = {660, 380, 140, headings_draw_bench, {BACK, BENCH_AGAIN}}};
    // A gamepad has too few buttons for all of the sandbox's tools.
    static const command_screen sandbox_pause = {
        560,
        112,
        28,
        NULL,
        {RESUME, FREEZE, SLOW, VIEW, FLY, CLEAR, RECORD, SETTINGS, KEYS, HELP, LEAVE, QUIT}};
    bool in_sandbox = game->menus.screen == SCREEN_PAUSE && game->field.mode == MODE_SANDBOX;
    return in_sandbox ? &sandbox_pause : &screens[game->menus.screen];
}

static void obey(app *game, command chosen, int step) {
    sim_rules *rules = &game->menus.rules;
    switch (chosen) {
    case BEGIN:
    case RESTART:
    case AGAIN:
        app_enter(game, MODE_GAME, chosen == RESTART);
        break;
    case SANDBOX:
    case LEAVE:
    case GIVE_UP:
        app_enter(game, chosen == SANDBOX ? MODE_SANDBOX : MODE_VISTA, false);
        break;
    case DIFFICULTY:
        rules->difficulty = (sim_difficulty)((rules->difficulty + step + SIM_DIFFICULTY_COUNT) %
                                             SIM_DIFFICULTY_COUNT);
        break;
    case LENGTH:
        rules->endless = !rules->endless;
        break;
    case TOUR:
        app_start_tour(game);
        break;
    case BENCH:
    case BENCH_AGAIN:
    case COMPARE:
        game->errand = chosen == COMPARE ? ERRAND_COMPARE : ERRAND_BENCH;
        game->quit = true;
        break;
    case QUIT:
        game->quit = true;
        break;
    default:
        if (commands[chosen].done) {
            match_do(&game->field, commands[chosen].done);
        }
        app_show(game, commands[chosen].screen);
        break;
    }
}

// The screen's menu, and the panel round it.
static menu describe(const app *game, const hr_ui *ui, hr_ui_rect *panel) {
    const command_screen *screen = screen_of(game);
    const sim_rules *rules = &game->menus.rules;
    menu list = {.text_size = THEME_LARGE - 3};
    for (const command *item = screen->items; *item != END; item++) {
        menu_row *row = &list.rows[list.count++];
        row->label = commands[*item].label;
        if (*item == DIFFICULTY || *item == LENGTH) {
            const char *length = rules->endless ? "Endless" : "Eight waves";
            snprintf(row->value, sizeof row->value, "%s",
                     *item == LENGTH ? length : difficulty_names[rules->difficulty]);
        }
    }
    *panel = screen_centre(ui, screen->width,
                           screen->head + (float)list.count * ROW_HEIGHT + screen->foot);
    if (game->menus.screen != SCREEN_PAUSE) {
        panel->x = 3 * THEME_MARGIN; // clear of the view's middle
    }
    list.first = (hr_ui_rect){panel->x + SCREEN_MENU_INSET, panel->y + screen->head,
                              panel->width - 2 * SCREEN_MENU_INSET, ROW_HEIGHT};
    return list;
}

// Going back first puts down what the player holds.
static void update_hud_screen(app *game, bool menu_key) {
    controls *input = &game->input;
    bool put_down = input->menu.back && game->field.mode == MODE_GAME &&
                    commander_cancel(&game->field.player, input);
    if (menu_key && !put_down) {
        app_show(game, SCREEN_PAUSE);
    }
}

void menus_update(app *game, const hr_ui *ui) {
    app_screen screen = game->menus.screen;
    bool menu_key = controls_pressed(&game->input, ACTION_MENU);
    bool help_key = controls_pressed(&game->input, ACTION_HELP);
    bool back = menu_key || game->input.menu.back;
    if (screen >= SCREEN_SETTINGS && (back || (help_key && screen == SCREEN_HELP))) {
        app_show(game, game->menus.return_to);
    } else if (screen == SCREEN_HELP) {
        help_update(game);
    } else if (screen == SCREEN_SETTINGS) {
        settings_menu_update(game, ui);
    } else if (screen == SCREEN_KEYS) {
        keys_menu_update(game, ui);
    } else if (help_key) {
        app_show(game, SCREEN_HELP);
    } else if (screen == SCREEN_HUD) {
        update_hud_screen(game, menu_key);
    } else if (back && screen != SCREEN_TITLE && screen != SCREEN_RESULT) {
        app_show(game, screen == SCREEN_PAUSE ? SCREEN_HUD : SCREEN_TITLE);
    } else {
        hr_ui_rect panel;
        menu list = describe(game, ui, &panel);
        int step = screen_work_menu(game, &list);
        if (step) {
            obey(game, screen_of(game)->items[game->menus.selected[screen]], step);
        }
    }
}

void menus_draw(const app *game, hr_ui *ui) {
    app_screen screen = game->menus.screen;
    hr_ui_set_clip(ui, screen_unfolded(game, ui));
    if (screen == SCREEN_SETTINGS) {
        settings_menu_draw(game, ui);
    } else if (screen == SCREEN_KEYS) {
        keys_menu_draw(game, ui);
    } else if (screen == SCREEN_HELP) {
        help_draw(game, ui);
    } else if (screen != SCREEN_HUD) {
        hr_ui_rect panel;
        menu list = describe(game, ui, &panel);
        if (screen_of(game)->draw_heading) {
            screen_of(game)->draw_heading(game, ui, panel);
        } else {
            screen_draw_panel(ui, panel, "Paused");
        }
        menu_draw(&list, game->menus.selected[screen], ui);
    }
    hr_ui_set_clip(ui, hr_ui_screen(ui));
}
