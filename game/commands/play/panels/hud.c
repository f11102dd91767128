#include "game/commands/play/panels/hud.h"

#include "engine/base/scalar.h"
#include "game/commands/play/panels/panels.h"
#include "game/hud/theme.h"

#define SHADE 0x111a2b90u

enum { OVERLAY_ROOM = 284, HELP_ROOM = 70 };

static float floor_of(const hud *panels, const hr_ui *ui) {
    return hr_ui_screen(ui).height - THEME_MARGIN - (panels->crowded ? OVERLAY_ROOM : 0);
}

float hud_message_floor(const hud *panels, bool showing, const hr_ui *ui) {
    return floor_of(panels, ui) - (showing ? TOOLBAR_HEIGHT + HELP_ROOM : 0);
}

static hr_ui_rect map_area(const hr_ui *ui) {
    return (hr_ui_rect){THEME_MARGIN, hr_ui_screen(ui).height - THEME_MARGIN - MAP_SIZE - 7,
                        MAP_SIZE, MAP_SIZE};
}

static hud_frame describe(const hud *panels, const match *field, const view_frame *shown,
                          const hr_ui *ui, button_list *buttons) {
    hud_frame frame = {field, shown,
                       match_has_pointer(field) ? field->setup.input->menu.pointer
                                                : hr_ui_middle(hr_ui_screen(ui)),
                       floor_of(panels, ui), panels->best_score};
    buttons->count = 0;
    (field->mode == MODE_GAME ? game_panels_list : sandbox_panels_list)(&frame, ui, buttons);
    return frame;
}

void hud_update(hud *panels, match *field, controls *input, const hr_ui *ui) {
    map_update(&panels->map, field, input->seconds);
    field->on_panel = false;
    field->player.pointed = (badge){0};
    if (panels->hidden) {
        return;
    }
    view_frame shown = match_scene(field).view;
    button_list buttons;
    hud_frame frame = describe(panels, field, &shown, ui, &buttons);
    const button *under = buttons_under(&buttons, frame.pointer);
    bool on_map = !panels->crowded && hr_ui_contains(map_area(ui), frame.pointer);
    field->on_panel = under || on_map;
    if (field->on_panel && input->menu.click) {
        controls_disarm(input, ACTION_MORTAR);
    }
    if (under && input->menu.click) {
        sound_play(field->setup.speaker, SOUND_TICK, 0.35f, 1.3f);
        (field->mode == MODE_GAME ? game_panels_press : sandbox_panels_press)(field, under);
    } else if (on_map && (input->menu.click || (input->now.held[HR_MOUSE_LEFT] &&
                                                !controls_down(input, ACTION_MORTAR)))) {
        camera_approach(&field->view, map_place(map_area(ui), frame.pointer), 1);
    } else if (!field->on_panel && field->mode == MODE_GAME) {
        field->player.pointed = markers_badge_under_pointer(&frame, ui);
    }
}

static void draw_crosshair(hr_ui_point middle, hr_ui *ui) {
    hr_ui_disc(ui, middle, 4.5f, SHADE);
    hr_ui_disc(ui, middle, 2.8f, THEME_TEXT);
    hr_ui_ring(ui, middle, 17, 4, 1, SHADE);
    hr_ui_ring(ui, middle, 16, 2, 1, THEME_TEXT);
}

static void draw_hints(const match *field, hr_ui *ui) {
    const controls *input = field->setup.input;
    bool holding = field->player.tool != SIM_TOOL_MORTAR || field->player.has_squad;
    const char *back = input->on_pad ? "B" : "Esc";
    const struct {
        const char *key, *meaning;
    } hints[] = {{controls_key(input, ACTION_VIEW),
                  field->view.mode == CAMERA_RAISED ? "On foot" : "Raised view"},
                 {controls_key(input, ACTION_OVERLAY), "Frame graphs"},
                 {controls_key(input, ACTION_HELP), "Help"},
                 {holding ? back : controls_key(input, ACTION_MENU), holding ? "Cancel" : "Menu"}};
    enum { WIDTH = 206, ROW_HEIGHT = 38, HEIGHT = HR_COUNT(hints) * ROW_HEIGHT + 16 };
    hr_ui_rect screen = hr_ui_screen(ui);
    hr_ui_rect panel = {screen.width - THEME_MARGIN - WIDTH, screen.height - THEME_MARGIN - HEIGHT,
                        WIDTH, HEIGHT};
    theme_panel(ui, panel);
    for (int i = 0; i < HR_COUNT(hints); i++) {
        theme_hint(ui, panel.x + 12, panel.y + 27 + (float)(i * ROW_HEIGHT), hints[i].key,
                   hints[i].meaning);
    }
}

void hud_draw(const hud *panels, const match *field, const view_frame *shown, hr_ui *ui) {
    button_list buttons;
    hud_frame frame = describe(panels, field, shown, ui, &buttons);
    const button *explained = buttons_under(&buttons, frame.pointer);
    if (field->mode == MODE_GAME) {
        markers_draw(&frame, ui);
        bool holding = field->player.tool != SIM_TOOL_MORTAR;
        explained = !explained && holding ? &buttons.items[field->player.tool] : explained;
    }
    if (!panels->crowded) {
        map_draw(&panels->map, field, map_area(ui), ui);
        draw_hints(field, ui);
    }
    buttons_draw(&buttons, explained, ui);
    if (field->mode == MODE_GAME) {
        game_panels_draw(&frame, &buttons, ui);
    } else {
        sandbox_panels_draw(&frame, ui);
    }
    if (!match_has_pointer(field)) {
        draw_crosshair(frame.pointer, ui);
    }
    notices_draw_banner(field->setup.messages, ui);
}
