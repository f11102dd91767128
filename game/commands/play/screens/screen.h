// What the screens share, and each one's way in for menus.c.
#pragma once

#include "game/commands/play/app.h"

enum { SCREEN_TEXT_INSET = 50, SCREEN_MENU_INSET = 28 };

// A panel in the middle of the display.
hr_ui_rect screen_centre(const hr_ui *ui, float width, float height);

// The part of the display in which the screen shows. A new one unfolds from the middle, which also
// spreads its drawing over several frames.
hr_ui_rect screen_unfolded(const app *game, const hr_ui *ui);

// A panel with its heading.
void screen_draw_panel(hr_ui *ui, hr_ui_rect panel, const char *heading);

// menu_update on the screen's selection, with its sounds.
int screen_work_menu(app *game, const menu *list);

void settings_menu_update(app *game, const hr_ui *ui);
void settings_menu_draw(const app *game, hr_ui *ui);

void keys_menu_update(app *game, const hr_ui *ui);
void keys_menu_draw(const app *game, hr_ui *ui);

void help_update(app *game);
void help_draw(const app *game, hr_ui *ui);

// What stands above and below the commands of these screens.
void headings_draw_title(const app *game, hr_ui *ui, hr_ui_rect panel);
void headings_draw_new_game(const app *game, hr_ui *ui, hr_ui_rect panel);
void headings_draw_result(const app *game, hr_ui *ui, hr_ui_rect panel);
void headings_draw_bench(const app *game, hr_ui *ui, hr_ui_rect panel);

extern const char *const difficulty_names[SIM_DIFFICULTY_COUNT];
