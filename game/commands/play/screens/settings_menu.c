// The settings that a player is likely to want. The overlay's switches have the technical ones.
#include "game/commands/play/screens/screen.h"

#include "engine/base/scalar.h"
#include "game/hud/theme.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 820, ROW_HEIGHT = 46, HEAD = 104, FOOT = 104, MAX_VALUES = 16 };

typedef struct setting_row {
    const char *label, *option;
    const char *unit;
    const char *values; // to step through, with spaces between; NULL for all that it can have
} setting_row;

static const setting_row rows[] = {
    {"Full screen", "fullscreen", "", NULL},
    {"Quality", "quality", "", NULL},
    {"Display size", "size", "", "960x540 1280x720 1600x900 1920x1080 2560x1440 3840x2160"},
    {"Refresh rate", "refresh", " Hz", "monitor 30 59.94 60 120 144"},
    {"Scene width", "scene-width", " px", "auto 640 960 1280 1600 1920 2560 3840"},
    {"Upscale filter", "filter", "", NULL},
    {"Sharpening", "sharpen", "", "0 0.25 0.5 0.75 1"},
    {"Latency", "latency", "", NULL},
    {"Save power", "save-power", "", NULL},
    {"Volume", "volume", "%", "0 10 20 30 40 50 60 70 80 90 100"},
    {"Look speed", "look-speed", "%", "20 35 50 65 80 100 125 150 200 300 500"},
    {"Invert look", "invert-look", "", NULL},
    {"Field of view", "fov", "°", "35 40 45 50 55 60 65 70 80 90"},
    {"Shake", "shake", "", NULL},
    {"Flashes", "flashes", "", NULL},
    {"Frame meter", "meter", "", NULL},
};

typedef struct value_list {
    char texts[MAX_VALUES][24];
    int count;
} value_list;

static value_list values_of(const setting_row *row, const cli_option *option) {
    value_list list = {0};
    const char *words = option->type == CLI_FLAG ? "off on" : row->values;
    while (list.count < MAX_VALUES && (words ? *words : !!cli_choice_name(option, list.count))) {
        const char *word = words ? words : cli_choice_name(option, list.count);
        size_t length = strcspn(word, " ");
        snprintf(list.texts[list.count++], sizeof list.texts[0], "%.*s", (int)length, word);
        words = words ? word + length + strspn(word + length, " ") : NULL;
    }
    return list;
}

// The place in `list` that one step from `current` leads to. A number from the file may lie
// between two of the list's.
static int step_from(const value_list *list, const char *current, int step) {
    int below = 0;
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->texts[i], current) == 0) {
            return i + step;
        }
        below += strtod(list->texts[i], NULL) < strtod(current, NULL);
    }
    return step > 0 ? below : below - 1;
}

// Arrows stop at the ends of a list of numbers, so that silence is not one step from full volume.
static void adjust(player_settings *settings, const setting_row *row, int step, bool wraps) {
    const cli_option *option = settings_find(row->option);
    value_list list = values_of(row, option);
    wraps |= option->type == CLI_FLAG || option->type == CLI_CHOICE;
    int index = step_from(&list, cli_value_text(option, settings).text, step);
    for (int tries = 0; tries < list.count && (wraps || (index >= 0 && index < list.count));
         tries++, index += step) {
        player_settings trial = *settings;
        if (cli_set_value(option, &trial, list.texts[(index + list.count) % list.count], NULL) &&
            loop_check_settings(&trial.loop, NULL)) {
            *settings = trial;
            return;
        }
    }
}

static menu describe(const app *game, const hr_ui *ui, hr_ui_rect *panel) {
    menu list = {.text_size = THEME_BODY + 1, .count = HR_COUNT(rows) + 1};
    for (int i = 0; i < HR_COUNT(rows); i++) {
        cli_text value = cli_value_text(settings_find(rows[i].option), &game->settings);
        list.rows[i].label = rows[i].label;
        snprintf(list.rows[i].value, sizeof list.rows[i].value, "%.30s%s", value.text,
                 isdigit((unsigned char)value.text[0]) ? rows[i].unit : "");
    }
    list.rows[HR_COUNT(rows)].label = "Back";
    *panel = screen_centre(ui, WIDTH, (float)(HEAD + list.count * ROW_HEIGHT + FOOT));
    list.first = (hr_ui_rect){panel->x + SCREEN_MENU_INSET, panel->y + HEAD,
                              WIDTH - 2 * SCREEN_MENU_INSET, ROW_HEIGHT};
    return list;
}

void settings_menu_update(app *game, const hr_ui *ui) {
    hr_ui_rect panel;
    menu list = describe(game, ui, &panel);
    int step = screen_work_menu(game, &list);
    int selected = game->menus.selected[SCREEN_SETTINGS];
    if (step && selected == HR_COUNT(rows)) {
        app_show(game, game->menus.return_to);
    } else if (step) {
        adjust(&game->settings, &rows[selected], step, game->input.menu.accept);
    }
}

void settings_menu_draw(const app *game, hr_ui *ui) {
    hr_ui_rect panel;
    menu list = describe(game, ui, &panel);
    int selected = game->menus.selected[SCREEN_SETTINGS];
    float x = panel.x + SCREEN_TEXT_INSET, bottom = panel.y + panel.height;
    screen_draw_panel(ui, panel, "Settings");
    menu_draw(&list, selected, ui);
    hr_ui_box(ui, (hr_ui_rect){x, bottom - FOOT + 12, WIDTH - 2 * SCREEN_TEXT_INSET, 1}, 0,
              THEME_RULE);
    hr_ui_rect clip = screen_unfolded(game, ui);
    clip.width = panel.x + panel.width - THEME_PADDING;
    hr_ui_set_clip(ui, clip);
    if (selected < HR_COUNT(rows)) {
        const char *help = settings_find(rows[selected].option)->help;
        hr_ui_textf(ui, x, bottom - 64, theme_text(19, THEME_TEXT), "%c%s.",
                    toupper((unsigned char)help[0]), help + 1);
    }
    hr_ui_textf(ui, x, bottom - 34, theme_text(THEME_SMALL, THEME_MUTED), "More settings: %.200s",
                game->setup.settings_file.text);
}
