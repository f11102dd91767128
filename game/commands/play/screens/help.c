// The help: a page of rules, and a page of every action with the key that it has now.
#include "game/commands/play/screens/screen.h"

#include "engine/base/scalar.h"
#include "game/commands/play/panels/panels.h"
#include "game/hud/theme.h"

enum { WIDTH = 1640, HEIGHT = 860, GUTTER = 40, KEY_ROW = 38, ENTRY_ROW = 64, PAGES = 2 };

static const char rules[] =
    "Waves march on the beacon through three gates, and you lose if it goes out. Violet arrows "
    "show the way that they will take. Felled attackers pay cogs. Pick a tool by its button or its "
    "key, "
    "and use it on the field. Without a pointer, hold its key to aim it and let go.";

static const struct {
    icon_name icon;
    const char *name, *answer;
} attackers[] = {
    {ICON_FOOTMAN, "Footmen", "Slow and many. Shell them."},
    {ICON_RUNNER, "Runners", "Too fast to shell. Stop them with barricades and squads."},
    {ICON_GIANT, "Giants", "They go for towers. Use cannons and carts; they burst as they fall."},
    {ICON_MUSKETEER, "Musketeers", "They outrange footmen, and mortars outrange them."},
    {ICON_CART, "Powder carts", "They blow up at a barricade or the beacon. Light them early."},
    {ICON_MORTAR, "Siege guns", "They pound towers and squads. Shell them first."},
    {ICON_BLAST, "Their routes",
     "Felled woods open short cuts. Shell the bridge to delay the north front."},
};

void help_update(app *game) {
    const menu_input *input = &game->input.menu;
    int page = game->menus.page + (input->accept || input->click ? 1 : input->right);
    if (page == PAGES && !input->right) {
        app_show(game, game->menus.return_to);
    } else {
        game->menus.page = hr_clampi(page, 0, PAGES - 1);
    }
}

static void draw_caption(hr_ui *ui, hr_ui_rect *column, const char *text) {
    hr_ui_text(ui, column->x, column->y, theme_bold(THEME_BODY, THEME_MUTED), text);
    hr_ui_box(ui, (hr_ui_rect){column->x, column->y + 20, column->width, 1}, 0, THEME_RULE);
    column->y += 50;
}

static void draw_entry(hr_ui *ui, hr_ui_rect *column, icon_name icon, hr_ui_colour colour,
                       const char *name, const char *text) {
    icon_draw(ui, icon, (hr_ui_point){column->x + 20, column->y + 10}, 38, colour);
    hr_ui_text(ui, column->x + 58, column->y - 2, theme_bold(20, THEME_TEXT), name);
    hr_ui_text(ui, column->x + 58, column->y + 23, theme_text(20, THEME_MUTED), text);
    column->y += ENTRY_ROW;
}

static void draw_rules(hr_ui *ui, hr_ui_rect inner) {
    float top =
        inner.y + hr_ui_paragraph(ui, inner, theme_text(THEME_BODY, THEME_TEXT), rules) + 34;
    hr_ui_rect column = {inner.x, top, (inner.width - GUTTER) / 2, 0};
    draw_caption(ui, &column, "Yours");
    for (sim_tool tool = 0; tool < SIM_TOOL_COUNT; tool++) {
        draw_entry(ui, &column, tool_icons[tool], THEME_BLUE, tool_names[tool], tool_help[tool]);
    }
    column.x += column.width + GUTTER;
    column.y = top;
    draw_caption(ui, &column, "Theirs");
    for (int i = 0; i < HR_COUNT(attackers); i++) {
        draw_entry(ui, &column, attackers[i].icon, THEME_ORANGE, attackers[i].name,
                   attackers[i].answer);
    }
}

static void draw_key(hr_ui *ui, hr_ui_rect *column, const char *label, const char *key) {
    hr_ui_text(ui, column->x, column->y, theme_text(20, THEME_TEXT), label);
    if (key[0]) {
        theme_key(ui, column->x + column->width - theme_key_width(ui, key), column->y, key);
    }
    column->y += KEY_ROW;
}

static void draw_group(const controls *input, hr_ui *ui, hr_ui_rect column, action_group group) {
    bool on_sticks = input->on_pad && group == ACTIONS_MOVING;
    draw_caption(ui, &column, action_group_names[group]);
    if (on_sticks) {
        draw_key(ui, &column, "Move", "Left stick");
        draw_key(ui, &column, "Turn, and zoom or look", "Right stick");
    }
    for (action which = 0; which < ACTION_COUNT; which++) {
        if (action_table[which].group == group &&
            (!on_sticks || controls_short_key(input, which)[0])) {
            draw_key(ui, &column, action_table[which].label, controls_key(input, which));
        }
    }
    if (group == ACTIONS_GENERAL) {
        draw_key(ui, &column, "Full screen", "Alt+Enter");
    }
}

void help_draw(const app *game, hr_ui *ui) {
    bool on_pad = game->input.on_pad, first = game->menus.page == 0;
    hr_ui_rect panel = screen_centre(ui, WIDTH, HEIGHT);
    hr_ui_rect inner = {panel.x + SCREEN_TEXT_INSET, panel.y + 112, WIDTH - 2 * SCREEN_TEXT_INSET,
                        0};
    screen_draw_panel(ui, panel, first ? "How to play" : "Controls");
    float x = inner.x + inner.width - 290;
    x += theme_hint(ui, x, panel.y + 62, first ? "Right" : "Left", first ? "Controls" : "Rules");
    theme_hint(ui, x, panel.y + 62, on_pad ? "B" : "Esc", "Back");
    if (first) {
        draw_rules(ui, inner);
        return;
    }
    float pitch = (inner.width + GUTTER) / ACTION_GROUP_COUNT;
    for (action_group group = 0; group < ACTION_GROUP_COUNT; group++) {
        draw_group(&game->input, ui,
                   (hr_ui_rect){inner.x + pitch * (float)group, inner.y + 24, pitch - GUTTER, 0},
                   group);
    }
}
