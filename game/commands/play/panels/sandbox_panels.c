// The sandbox's panels: what to place, the two sides' counts, and time.
#include "game/commands/play/panels/panels.h"

#include "engine/base/scalar.h"
#include "game/hud/theme.h"

enum { SET_TEAM, SET_KIND, SET_COUNT, SET_TOOL, DO_ACTION };
enum { WIDTH = 86, HEIGHT = 92, GROUP_GAP = 14, TOOLBAR_BUTTONS = 14, TOOLBAR_GROUPS = 4 };

static const hr_ui_colour team_colours[SIM_TEAM_COUNT] = {THEME_BLUE, THEME_ORANGE};
static const char *const team_names[SIM_TEAM_COUNT] = {"Defenders", "Attackers"};

static hr_ui_rect count_panel(const hr_ui *ui) {
    return (hr_ui_rect){(hr_ui_screen(ui).width - TOP_PANEL_WIDTH) / 2, THEME_MARGIN,
                        TOP_PANEL_WIDTH, HEIGHT};
}

static void list_troops(const match *field, hr_ui_rect *place, button_list *list) {
    static const char *const kinds[SIM_KIND_COUNT] = {"Footmen", "Runners", "Giants", "Musketeers"};
    static const char *const sizes[] = {"One", "100", "1,000"};
    const controls *input = field->setup.input;
    const sim_troop *troop = &field->box.troop;
    bool placing = field->box.tool == SANDBOX_TROOP;
    for (int team = 0; team < SIM_TEAM_COUNT; team++) {
        buttons_add(list, place,
                    (button){.icon = ICON_FLAG,
                             team_colours[team],
                             team_names[team],
                             team ? NULL : controls_short_key(input, ACTION_TEAM),
                             .chosen = placing && team == (int)troop->team,
                             .command = SET_TEAM,
                             team});
    }
    place->x += GROUP_GAP;
    for (int kind = 0; kind < SIM_KIND_COUNT; kind++) {
        buttons_add(list, place,
                    (button){.icon = (icon_name)(ICON_FOOTMAN + kind),
                             team_colours[troop->team],
                             kinds[kind],
                             kind ? NULL : controls_short_key(input, ACTION_KIND),
                             .chosen = placing && kind == (int)troop->kind,
                             .command = SET_KIND,
                             kind});
    }
    place->x += GROUP_GAP;
    for (int i = 0, count = 1; i < HR_COUNT(sizes); i++, count *= count == 1 ? 100 : 10) {
        buttons_add(list, place,
                    (button){.icon = (icon_name)(ICON_ONE + i),
                             team_colours[troop->team],
                             sizes[i],
                             controls_short_key(input, (action)(ACTION_SPAWN_1 + i)),
                             .chosen = placing && count == troop->count,
                             .command = SET_COUNT,
                             count});
    }
    place->x += GROUP_GAP;
}

static button tool_button(const match *field, icon_name icon, const char *name, sandbox_tool tool,
                          const char *key) {
    return (button){.icon = icon,
                    .name = name,
                    .key = key,
                    .chosen = field->box.tool == tool,
                    .command = SET_TOOL,
                    .value = (int)tool};
}

static button action_button(const match *field, icon_name icon, const char *name, action which,
                            bool on) {
    static const char *const help[ACTION_COUNT] = {[ACTION_SMALLER] = "Smaller blasts.",
                                                   [ACTION_BIGGER] = "Bigger blasts.",
                                                   [ACTION_RESET] =
                                                       "Puts both sides back as you placed them."};
    const char *key = controls_short_key(field->setup.input, which);
    bool wheel = which == ACTION_BIGGER || which == ACTION_SMALLER; // which zooms from up here
    return (button){.icon = icon,
                    .name = name,
                    .key = wheel && !field->setup.input->on_pad ? NULL : key,
                    .help = help[which],
                    .chosen = on,
                    .command = DO_ACTION,
                    .value = (int)which};
}

void sandbox_panels_list(const hud_frame *frame, const hr_ui *ui, button_list *list) {
    const match *field = frame->field;
    const sandbox *box = &field->box;
    const controls *input = field->setup.input;
    float width = TOOLBAR_BUTTONS * (WIDTH + BUTTON_GAP) + (TOOLBAR_GROUPS - 1) * GROUP_GAP;
    hr_ui_rect place = {(hr_ui_screen(ui).width - width) / 2 + GROUP_GAP, frame->floor - HEIGHT,
                        WIDTH, HEIGHT};
    list_troops(field, &place, list);
    buttons_add(list, &place,
                tool_button(field, ICON_CART, "Cart", SANDBOX_CART,
                            controls_short_key(input, ACTION_CART)));
    buttons_add(list, &place, tool_button(field, ICON_SHELL, "Shell", SANDBOX_SHELL, NULL));
    buttons_add(list, &place,
                tool_button(field, ICON_BLAST, "Blast", SANDBOX_BLAST,
                            controls_short_key(input, ACTION_EXPLODE)));
    buttons_add(list, &place, action_button(field, ICON_MINUS, "Smaller", ACTION_SMALLER, false));
    buttons_add(list, &place, action_button(field, ICON_PLUS, "Bigger", ACTION_BIGGER, false));

    place = (hr_ui_rect){THEME_MARGIN, THEME_MARGIN, WIDTH, HEIGHT};
    buttons_add(list, &place,
                action_button(field, ICON_PAUSE, "Pause", ACTION_FREEZE, box->frozen));
    buttons_add(list, &place, action_button(field, ICON_SLOW, "Slow", ACTION_SLOW, box->slow));
    buttons_add(list, &place,
                action_button(field, ICON_RECORD, "Record", ACTION_RECORD, box->recorder));
    buttons_add(list, &place, action_button(field, ICON_CLEAR, "Clear", ACTION_CLEAR, false));

    place = count_panel(ui);
    place.x += place.width + BUTTON_GAP;
    place.width = WIDTH + 14;
    button start = action_button(field, ICON_PLAY, "Start", ACTION_START, false);
    start.colour = THEME_ACCENT;
    start.dimmed = box->stage == SANDBOX_RUNNING;
    buttons_add(list, &place, start);
    buttons_add(list, &place, action_button(field, ICON_RESET, "Reset", ACTION_RESET, false));
}

void sandbox_panels_press(match *field, const button *pressed) {
    sandbox *box = &field->box;
    if (pressed->command == DO_ACTION) {
        sandbox_do(box, (action)pressed->value);
        return;
    }
    box->tool = pressed->command == SET_TOOL ? (sandbox_tool)pressed->value : SANDBOX_TROOP;
    if (pressed->command == SET_TEAM) {
        box->troop.team = (sim_team)pressed->value;
    } else if (pressed->command == SET_KIND) {
        box->troop.kind = (sim_kind)pressed->value;
    } else if (pressed->command == SET_COUNT) {
        box->troop.count = pressed->value;
    }
}

void sandbox_panels_draw(const hud_frame *frame, hr_ui *ui) {
    static const char *const stages[] = {"PLACE BOTH SIDES, THEN START", "BATTLE", "DECIDED"};
    const sandbox *box = &frame->field->box;
    const int *standing = sim_get_state(frame->field->battle)->standing;
    hr_ui_rect inner = theme_panel(ui, count_panel(ui));
    float y = inner.y + 12, right = inner.x + inner.width;
    hr_ui_text(ui, inner.x, y, theme_bold(THEME_LARGE, THEME_BLUE),
               theme_number(standing[SIM_DEFENDERS]).text);
    hr_ui_text(ui, right, y, theme_right(theme_bold(THEME_LARGE, THEME_ORANGE)),
               theme_number(standing[SIM_ATTACKERS]).text);
    hr_ui_text(ui, hr_ui_middle(inner).x, y, theme_centred(theme_caption()), stages[box->stage]);
    int all = standing[SIM_DEFENDERS] + standing[SIM_ATTACKERS];
    hr_ui_rect bar = {inner.x, y + 28, inner.width, 12};
    theme_bar(ui, bar, standing[SIM_ATTACKERS] > 0, THEME_ORANGE);
    theme_bar(ui, bar, all ? (float)standing[SIM_DEFENDERS] / (float)all : 0, THEME_BLUE);
    if (box->previews && (box->shown_tool == SANDBOX_SHELL || box->shown_tool == SANDBOX_BLAST)) {
        hr_ui_textf(ui, frame->pointer.x + 26, frame->pointer.y + 30,
                    theme_shadowed(theme_bold(THEME_SMALL, THEME_TEXT)), "%.0f m", box->blast_size);
    }
}
