// The game's panels: the beacon, cogs and score, the wave, and the tools.
#include "game/commands/play/panels/panels.h"

#include "engine/base/scalar.h"
#include "game/hud/theme.h"

#include <math.h>

enum { TAKE_TOOL, CALL_WAVE };
enum { TOOL_WIDTH = 116, STANDING_WIDTH = 340, CALL_WIDTH = 112 };

const char *const tool_names[SIM_TOOL_COUNT] = {"Fort guns",   "Footmen",      "Musketeers",
                                                "Barricade",   "Cannon tower", "Mortar tower",
                                                "Powder cart", "Barrage",      "Upgrade"};

const char *const tool_help[SIM_TOOL_COUNT] = {
    "Free, and they reach anywhere. Aim ahead; they hurt your own too.",
    "A squad that holds its ground. It stops runners.",
    "A squad that shoots. Best behind footmen or a barricade.",
    "Attackers go round it or break it. It fits a gate.",
    "Fires heavy balls, at giants first. Each tower makes the next dearer.",
    "Shells crowds, but not at its own foot. Each tower makes the next dearer.",
    "Any blast lights it. Chains multiply the points.",
    "Twenty shells on one place.",
    "Improves a tower or, at twice the price, the fort's guns."};

const icon_name tool_icons[SIM_TOOL_COUNT] = {ICON_SHELL,     ICON_FOOTMAN, ICON_MUSKETEER,
                                              ICON_BARRICADE, ICON_CANNON,  ICON_MORTAR,
                                              ICON_CART,      ICON_BARRAGE, ICON_UPGRADE};

static hr_ui_rect wave_panel(const hr_ui *ui) {
    return (hr_ui_rect){(hr_ui_screen(ui).width - TOP_PANEL_WIDTH) / 2, THEME_MARGIN,
                        TOP_PANEL_WIDTH, TOP_PANEL_HEIGHT - 28};
}

void game_panels_list(const hud_frame *frame, const hr_ui *ui, button_list *list) {
    const commander *player = &frame->field->player;
    const controls *input = frame->field->setup.input;
    const sim_status *status = sim_get_status(frame->field->battle);
    hr_ui_rect place = {(hr_ui_screen(ui).width - SIM_TOOL_COUNT * (TOOL_WIDTH + BUTTON_GAP)) / 2,
                        frame->floor - TOOLBAR_HEIGHT, TOOL_WIDTH, TOOLBAR_HEIGHT};
    for (sim_tool tool = 0; tool < SIM_TOOL_COUNT; tool++) {
        buttons_add(list, &place,
                    (button){.icon = tool_icons[tool],
                             .name = tool_names[tool],
                             .key = controls_short_key(input, commander_action(tool)),
                             .help = tool_help[tool],
                             .price = status->cost[tool],
                             .chosen = tool == player->tool && !player->has_squad,
                             .dimmed = status->cogs < status->cost[tool],
                             .command = TAKE_TOOL,
                             .value = (int)tool});
    }
    if (status->stage == SIM_STAGE_RESPITE) {
        place = wave_panel(ui);
        place.x += place.width + BUTTON_GAP;
        place.width = CALL_WIDTH;
        buttons_add(list, &place,
                    (button){.icon = ICON_PLAY,
                             .colour = THEME_ACCENT,
                             .name = "Call it now",
                             .key = controls_short_key(input, ACTION_NEXT_WAVE),
                             .help = "Each second spared pays a cog.",
                             .command = CALL_WAVE});
    }
}

void game_panels_press(match *field, const button *pressed) {
    if (pressed->command == CALL_WAVE) {
        sim_call_wave(field->battle);
    } else {
        commander_take(&field->player, (sim_tool)pressed->value);
    }
}

static void draw_standing(const hud_frame *frame, hr_ui *ui) {
    const sim_status *status = sim_get_status(frame->field->battle);
    float health = sim_get_state(frame->field->battle)->beacon_health;
    hr_ui_colour fire = frame->field->effects.alarm_s > 0 ? THEME_BAD : THEME_ACCENT;
    hr_ui_rect inner =
        theme_panel(ui, (hr_ui_rect){THEME_MARGIN, THEME_MARGIN, STANDING_WIDTH, TOP_PANEL_HEIGHT});
    float right = inner.x + inner.width, top = inner.y + 11, bottom = inner.y + 56;
    icon_draw(ui, ICON_FLAME, (hr_ui_point){inner.x + 15, top - 2}, 32, fire);
    theme_bar(ui, (hr_ui_rect){inner.x + 42, top - 7, inner.width - 108, 14}, health, fire);
    hr_ui_textf(ui, right, top, theme_right(theme_bold(THEME_BODY, THEME_TEXT)), "%d%%",
                (int)ceilf(100 * health));
    icon_draw(ui, ICON_COG, (hr_ui_point){inner.x + 15, bottom}, 30, THEME_ACCENT);
    hr_ui_text(ui, inner.x + 42, bottom, theme_bold(THEME_LARGE, THEME_ACCENT),
               theme_number(status->cogs).text);
    hr_ui_colour colour = status->score > frame->best_score ? THEME_GOOD : THEME_TEXT;
    right -= hr_ui_text(ui, right, bottom, theme_right(theme_bold(THEME_BODY, colour)),
                        theme_number(status->score).text);
    icon_draw(ui, ICON_STAR, (hr_ui_point){right - 18, bottom - 1}, 22, colour);
}

// A pip for each wave.
static void draw_wave(const sim_status *status, hr_ui *ui) {
    hr_ui_rect inner = theme_panel(ui, wave_panel(ui));
    float y = inner.y + 9, right = inner.x + inner.width;
    float x = inner.x + hr_ui_textf(ui, inner.x, y, theme_bold(THEME_BODY, THEME_TEXT), "Wave %d",
                                    status->wave);
    hr_ui_text(ui, x + 12, y, theme_text(THEME_BODY, THEME_MUTED), status->wave_title);
    hr_ui_style count = theme_right(theme_bold(THEME_BODY, THEME_TEXT));
    if (status->stage == SIM_STAGE_RESPITE) {
        hr_ui_textf(ui, right, y, count, "in %d s", (int)ceilf(status->seconds_to_wave));
    } else {
        right -= hr_ui_text(ui, right, y, count, theme_number(status->attackers_left).text);
        icon_draw(ui, ICON_FOOTMAN, (hr_ui_point){right - 18, y}, 22, THEME_ORANGE);
    }
    float pitch = (inner.width + 6) / SIM_WAVES;
    int now = (status->wave - 1) % SIM_WAVES;
    for (int i = 0; i < SIM_WAVES; i++) {
        theme_bar(ui, (hr_ui_rect){inner.x + pitch * (float)i, y + 27, pitch - 6, 8}, i <= now,
                  i < now ? THEME_GOOD : THEME_ACCENT);
    }
}

// Under the wave's panel: the beacon's alarm, the lesson, or the advice for the coming wave.
static void draw_advice(const hud_frame *frame, hr_ui *ui) {
    const match *field = frame->field;
    const sim_status *status = sim_get_status(field->battle);
    lesson current = lessons_current(field->battle, field->has_looked_round);
    lesson_text line = lessons_text(current, field->setup.input);
    const char *text = current == LESSON_NONE ? status->advice : line.text;
    bool alarm = field->effects.alarm_s > 0 && !sim_is_over(status);
    if (alarm) {
        text = "The beacon is being hit! Drop a squad into the yard, or shell them.";
    } else if (status->stage != SIM_STAGE_RESPITE &&
               (status->stage != SIM_STAGE_WAVE || status->wave > 1)) {
        return;
    }
    hr_ui_style style = theme_centred(theme_text(THEME_BODY, alarm ? THEME_BAD : THEME_TEXT));
    hr_ui_rect above = wave_panel(ui);
    float width = hr_ui_text_width(ui, style, text) + 2 * THEME_PADDING;
    hr_ui_rect panel = {hr_ui_middle(above).x - width / 2, above.y + above.height + 8, width, 44};
    theme_panel(ui, panel);
    if (alarm || current != LESSON_NONE) {
        hr_ui_outline(ui, panel, THEME_RADIUS, 2, alarm ? THEME_BAD : THEME_GOOD);
    }
    hr_ui_text(ui, hr_ui_middle(panel).x, hr_ui_middle(panel).y, style, text);
}

void game_panels_draw(const hud_frame *frame, const button_list *list, hr_ui *ui) {
    const match *field = frame->field;
    const sim_status *status = sim_get_status(field->battle);
    draw_standing(frame, ui);
    draw_wave(status, ui);
    draw_advice(frame, ui);
    hr_ui_rect guns = hr_ui_inset(list->items[SIM_TOOL_MORTAR].rect, 8);
    for (int i = 0; i < SIM_RACK; i++) {
        hr_ui_point pip = {guns.x + guns.width - 6, guns.y + 62 - 14 * (float)i};
        hr_ui_disc(ui, pip, 5, status->shells >= (float)i + 1 ? THEME_ACCENT : THEME_RULE);
    }
    if (lessons_current(field->battle, true) == LESSON_BUILD) {
        hr_ui_outline(ui, hr_ui_inset(list->items[SIM_TOOL_MORTAR_TOWER].rect, -4),
                      THEME_RADIUS + 4, 3, THEME_GOOD);
    }
}
