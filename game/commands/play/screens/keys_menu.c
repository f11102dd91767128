// Binding keys and buttons: one page for each group of actions.
#include "game/commands/play/screens/menus.h"

#include "game/commands/play/screens/screen.h"
#include "game/hud/theme.h"

#include <math.h>

enum { WIDTH = 900, HEIGHT = 940, HEAD = 100, ROW_HEIGHT = 42 };
#define LISTENING_SECONDS 5.0f // a gamepad has no Esc to give up with

// The action in `row`, or ACTION_COUNT. Row 0 turns the page.
static action action_in(const app *game, int row) {
    action which = 0;
    while (which < ACTION_COUNT && ((int)action_table[which].group != game->menus.page || --row)) {
        which++;
    }
    return which;
}

static menu describe(const app *game, const hr_ui *ui, hr_ui_rect *panel) {
    const app_menus *menus = &game->menus;
    menu list = {.text_size = THEME_BODY, .count = 1, .rows = {{.label = "Page"}}};
    snprintf(list.rows[0].value, sizeof list.rows[0].value, "%s", action_group_names[menus->page]);
    for (action which; (which = action_in(game, list.count)) != ACTION_COUNT; list.count++) {
        menu_row *row = &list.rows[list.count];
        *row = (menu_row){action_table[which].label, "none", .fixed = true};
        const hr_button *buttons = game->settings.keys[which].buttons;
        for (int i = 0, used = 0;
             i < BINDING_BUTTONS && buttons[i] && used < (int)sizeof row->value; i++) {
            used += snprintf(row->value + used, sizeof row->value - used, "%s%s", i ? ", " : "",
                             hr_button_label(&game->input.now, buttons[i]));
        }
        if (menus->listening_s > 0 && list.count == menus->selected[SCREEN_KEYS]) {
            snprintf(row->value, sizeof row->value, "Press a key or button (%.0f)",
                     ceilf(menus->listening_s));
        }
    }
    list.rows[list.count++].label = "Restore all the defaults";
    list.rows[list.count++].label = "Back";
    *panel = screen_centre(ui, WIDTH, HEIGHT);
    list.first = (hr_ui_rect){panel->x + SCREEN_MENU_INSET, panel->y + HEAD,
                              WIDTH - 2 * SCREEN_MENU_INSET, ROW_HEIGHT};
    return list;
}

// Says what becomes of each action that had the button.
static void bind_key(app *game, action taker, hr_button pressed) {
    const player_settings before = game->settings;
    binding *keys = game->settings.keys;
    bindings_assign(keys, taker, pressed);
    for (action other = 0; other < ACTION_COUNT; other++) {
        if (binding_has(&before.keys[other], pressed) && !binding_has(&keys[other], pressed)) {
            hr_button left = binding_first(&keys[other], hr_button_is_pad(pressed));
            char line[160];
            snprintf(line, sizeof line, "%s was for \"%s\", which now has %s",
                     hr_button_label(&game->input.now, pressed), action_table[other].label,
                     left ? hr_button_label(&game->input.now, left) : "nothing in its place");
            notices_toast(&game->messages, left ? THEME_ACCENT : THEME_BAD, line);
        }
    }
}

bool menus_listen(app *game) {
    app_menus *menus = &game->menus;
    if (menus->listening_s <= 0) {
        return false;
    }
    menus->listening_s -= game->input.seconds;
    for (hr_button pressed = 0; pressed < HR_BUTTON_COUNT; pressed++) {
        if (game->input.now.pressed[pressed] && hr_button_name(pressed)[0]) {
            if (pressed != HR_KEY_ESCAPE) {
                bind_key(game, action_in(game, menus->selected[SCREEN_KEYS]), pressed);
            }
            menus->listening_s = 0;
            break;
        }
    }
    return true;
}

void keys_menu_update(app *game, const hr_ui *ui) {
    hr_ui_rect panel;
    menu list = describe(game, ui, &panel);
    int step = screen_work_menu(game, &list), row = game->menus.selected[SCREEN_KEYS];
    if (!step) {
        return;
    }
    if (row == 0) {
        game->menus.page = (game->menus.page + step + ACTION_GROUP_COUNT) % ACTION_GROUP_COUNT;
    } else if (row == list.count - 1) {
        app_show(game, game->menus.return_to);
    } else if (row == list.count - 2) {
        for (action which = 0; which < ACTION_COUNT; which++) {
            game->settings.keys[which] = action_table[which].standard;
        }
    } else {
        game->menus.listening_s = LISTENING_SECONDS;
    }
}

void keys_menu_draw(const app *game, hr_ui *ui) {
    hr_ui_rect panel;
    menu list = describe(game, ui, &panel);
    screen_draw_panel(ui, panel, "Keys");
    menu_draw(&list, game->menus.selected[SCREEN_KEYS], ui);
    hr_ui_text(ui, panel.x + SCREEN_TEXT_INSET, panel.y + HEIGHT - 40, theme_text(19, THEME_MUTED),
               "Choose an action, then press its new key or gamepad button.");
}
