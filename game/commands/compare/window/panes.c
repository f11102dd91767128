#include "game/commands/compare/window/panes.h"

#include "game/commands/compare/subject/charts.h"
#include "game/hud/theme.h"

enum { LABEL_MARGIN = 10, LABEL_HEIGHT = 36 };

static void label_pane(const compare_selection *selection, const pane *panes, int index) {
    hr_ui *ui = selection->canvas->ui;
    int choice = panes[index].choice;
    char text[96];
    if (selection->layout == LAYOUT_UI_PLANE) {
        snprintf(text, sizeof text, "%s (%s)", chart_hud_labels[index],
                 choice_name(selection->subject->plan, choice));
    } else if (selection->layout == LAYOUT_GRID) {
        snprintf(text, sizeof text, "%d  %s", index + 1,
                 choice_name(selection->subject->plan, choice));
    } else {
        snprintf(text, sizeof text, "%s", choice_name(selection->subject->plan, choice));
    }
    bool current =
        selection->layout == LAYOUT_GRID ? index == selection->slot : choice == selection->shown;
    hr_ui_style style = theme_bold(THEME_BODY, current ? THEME_ACCENT : THEME_BLUE);
    style.colour = selection->layout == LAYOUT_GRID && !current ? THEME_TEXT : style.colour;
    hr_ui_rect part = canvas_units(selection->canvas, pane_visible_part(&panes[index]));
    float width = hr_ui_text_width(ui, style, text) + 2 * LABEL_MARGIN;
    bool at_divider = selection->layout == LAYOUT_SPLIT && index == 0;
    float x = at_divider ? part.x + part.width - width - LABEL_MARGIN : part.x + LABEL_MARGIN;
    hr_ui_rect plate = {x, part.y + LABEL_MARGIN, width, LABEL_HEIGHT};
    hr_ui_set_clip(ui, part);
    hr_ui_box(ui, plate, 8, THEME_PANEL);
    hr_ui_text(ui, x + LABEL_MARGIN, hr_ui_middle(plate).y, style, text);
    if (!panes[index].picture) {
        hr_ui_point middle = hr_ui_middle(part);
        hr_ui_text(ui, middle.x, middle.y, theme_centred(theme_text(THEME_BODY, THEME_MUTED)),
                   choice_is_temporal(choice) && selection->key.chart != CHART_NONE
                       ? "For the scene alone"
                       : "Rendering");
    }
    hr_ui_set_clip(ui, hr_ui_screen(ui));
}

static void draw_divider(const compare_selection *selection, const pane *right) {
    hr_ui *ui = selection->canvas->ui;
    hr_ui_rect part = canvas_units(selection->canvas, pane_visible_part(right));
    hr_ui_point knob = {part.x, part.y + part.height / 2};
    hr_ui_box(ui, (hr_ui_rect){part.x - 1, part.y, 2, part.height}, 0, THEME_TEXT);
    hr_ui_disc(ui, knob, 18, THEME_TEXT);
    for (int side = -1; side <= 1; side += 2) {
        float base = knob.x + 3 * (float)side;
        hr_ui_triangle(ui, (hr_ui_point){base, knob.y - 7}, (hr_ui_point){base, knob.y + 7},
                       (hr_ui_point){knob.x + 12 * (float)side, knob.y}, THEME_INK);
    }
}

void panes_draw(const compare_selection *selection, const pane_list *panes,
                const hr_image *reference, const hr_image *screen) {
    hr_image_fill(screen, THEME_INK);
    for (int i = 0; i < panes->count; i++) {
        const pane *part = &panes->at[i];
        if (part->picture) {
            hr_image target = hr_image_view(screen, part->area);
            // The reference has no error to show, and its picture tells what the others' lie on.
            lens_view shown = part->choice == REFERENCE ? LENS_PICTURE : selection_view(selection);
            lens_draw(&target, part->left, part->right, selection->lens, shown, part->picture,
                      reference);
        }
        label_pane(selection, panes->at, i);
    }
    if (selection->layout == LAYOUT_SPLIT) {
        draw_divider(selection, &panes->at[1]);
    }
}
