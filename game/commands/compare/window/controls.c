#include "game/commands/compare/window/controls.h"

#include "engine/base/scalar.h"
#include "game/commands/compare/subject/charts.h"
#include "game/commands/compare/window/layout.h"
#include "game/hud/theme.h"

#include <math.h>

enum { LONG_STEP_FRAMES = 60 };

static void set_layout(compare_selection *selection, int layout) {
    if (layout == LAYOUT_UI_PLANE && selection->layout != LAYOUT_UI_PLANE) {
        hr_size size = selection->subject->size;
        bool roomy = layout_viewport(selection).width >= 4 * CHART_HUD_WIDTH;
        selection->lens = (compare_lens){size.width / 2.0, size.height / 2.0, roomy ? 2 : 1};
    }
    selection->layout = (pane_layout)layout;
}

static void step_choice(compare_selection *selection, int step, bool left) {
    int *choice = left ? &selection->left : &selection->slots[selection->slot];
    const choice_list *all = &selection->choices;
    *choice = all->at[(choice_find(all, *choice) + step + all->count) % all->count];
    selection->shown = left ? selection->shown : *choice;
}

static void step_frame(compare_selection *selection, int step, bool long_step) {
    selection->playing = false;
    selection_set_slider(selection, SLIDER_FRAME,
                         selection->key.frame + step * (long_step ? LONG_STEP_FRAMES : 1));
}

static void step_size(compare_selection *selection, int step, bool height) {
    slider which = height ? SLIDER_HEIGHT : SLIDER_WIDTH;
    selection->swinging = false;
    selection_set_slider(selection, which,
                         selection_slider(selection, which).value + step * SIZE_STEP);
}

// Between the width alone and both axes alike, at the same number of pixels.
static void swap_axes(compare_selection *selection) {
    hr_size size = selection->subject->size, scene = selection->key.scene;
    double pixels = (double)scene.width * scene.height;
    double height =
        scene.height < size.height ? size.height : round(sqrt(pixels * size.height / size.width));
    selection->swinging = false;
    selection_set_slider(selection, SLIDER_HEIGHT, (int)height);
    selection_set_slider(selection, SLIDER_WIDTH,
                         (int)lround(pixels / selection->key.scene.height));
}

// Each chart starts in its place, and the subject comes back at the frame where it was left.
static void next_chart(compare_selection *selection) {
    const compare_plan *plan = selection->subject->plan;
    if (plan->source) {
        return;
    }
    if (selection->key.chart == CHART_NONE) {
        selection->frame_before_charts = selection->key.frame;
    }
    int first = plan->chart != CHART_NONE ? CHART_NONE + 1 : CHART_NONE;
    selection->key.chart =
        (chart)(selection->key.chart + 1 < CHART_COUNT ? (int)selection->key.chart + 1 : first);
    selection->key.frame = selection->key.chart == CHART_NONE ? selection->frame_before_charts : 0;
}

typedef enum action {
    ACTION_LAYOUT,
    ACTION_VIEW,
    ACTION_REFERENCE,
    ACTION_CHOICE,
    ACTION_ZOOM,
    ACTION_FIT,
    ACTION_PLAY,
    ACTION_FRAME,
    ACTION_SIZE,
    ACTION_AXES,
    ACTION_SWING,
    ACTION_ANTIRING,
    ACTION_SHARPEN,
    ACTION_LINEAR,
    ACTION_CHART,
    ACTION_SIDEBAR,
    ACTION_EXPORT,
    ACTION_HELP,
    ACTION_LEAVE,
    ACTION_NONE, // a row of help for what is handled elsewhere
} action;

typedef struct control {
    const char *keys; // NULL for the keyboard's own names of the buttons
    const char *help;
    action does;
    hr_button button;
    int value;
    hr_button opposite; // does the same with -value; both then repeat while held
} control;

#define LETTER(capital) HR_KEY_LETTER(capital)

static const control controls[] = {
    {NULL, "Split: drag the divider", ACTION_LAYOUT, LETTER('S'), LAYOUT_SPLIT, 0},
    {NULL, "Grid of the numbered choices", ACTION_LAYOUT, LETTER('G'), LAYOUT_GRID, 0},
    {NULL, "Flip: one choice at a time, in place", ACTION_LAYOUT, LETTER('F'), LAYOUT_FLIP, 0},
    {NULL, "Why the UI has its own plane", ACTION_LAYOUT, LETTER('U'), LAYOUT_UI_PLANE, 0},
    {"1 to 9", "Show that choice; Shift: on the left", ACTION_NONE, 0, 0, 0},
    {"0", "Show the reference", ACTION_REFERENCE, HR_KEY_0, 0, 0},
    {NULL, "Another filter; or click in the table", ACTION_CHOICE, HR_KEY_DOWN, 1, HR_KEY_UP},
    {NULL, "Difference from the reference", ACTION_VIEW, LETTER('D'), LENS_DIFFERENCE, 0},
    {NULL, "Heat map of the error", ACTION_VIEW, LETTER('H'), LENS_HEAT, 0},
    {"Wheel", "Zoom at the pointer; drag to pan", ACTION_ZOOM, HR_WHEEL_UP, 1, HR_WHEEL_DOWN},
    {NULL, "Zoom out and in", ACTION_ZOOM, HR_KEY_EQUALS, 1, HR_KEY_MINUS},
    {NULL, "The whole picture, or pixel for pixel", ACTION_FIT, LETTER('Z'), 0, 0},
    {NULL, "Move or pause", ACTION_PLAY, HR_KEY_SPACE, 0, 0},
    {NULL, "Step a frame; Shift: 60", ACTION_FRAME, HR_KEY_RIGHT, 1, HR_KEY_LEFT},
    {NULL, "Scene width; Shift: height", ACTION_SIZE, HR_KEY_RIGHT_BRACKET, 1, HR_KEY_LEFT_BRACKET},
    {NULL, "Both axes or the width alone, same pixels", ACTION_AXES, LETTER('B'), 0, 0},
    {NULL, "Swing the width to and fro", ACTION_SWING, LETTER('W'), 0, 0},
    {NULL, "Anti-ringing", ACTION_ANTIRING, LETTER('A'), 0, 0},
    {NULL, "Sharpening", ACTION_SHARPEN, LETTER('N'), 0, 0},
    {NULL, "Linear light", ACTION_LINEAR, LETTER('L'), 0, 0},
    {NULL, "Next test chart", ACTION_CHART, LETTER('C'), 0, 0},
    {NULL, "Hide or show the sidebar", ACTION_SIDEBAR, HR_KEY_TAB, 0, 0},
    {NULL, "Export this view as a PNG file", ACTION_EXPORT, LETTER('E'), 0, 0},
    {NULL, "These controls", ACTION_HELP, HR_KEY_F1, 0, 0},
    {"Esc", "Close them, or quit", ACTION_LEAVE, HR_KEY_ESCAPE, 0, 0},
};

static void toggle_fit(compare_selection *selection) {
    bool was_plain = selection->lens.zoom == 1;
    if (was_plain) {
        layout_fit_zoom(selection);
    } else {
        selection->lens.zoom = 1;
    }
}

static void act(compare_selection *selection, const compare_pointer *pointer, action does,
                int value, bool shift) {
    switch (does) {
    case ACTION_LAYOUT:
        set_layout(selection, value);
        break;
    case ACTION_VIEW:
        selection->view = selection->view == (lens_view)value ? LENS_PICTURE : (lens_view)value;
        break;
    case ACTION_REFERENCE:
        *(shift ? &selection->left : &selection->shown) = REFERENCE;
        break;
    case ACTION_CHOICE:
        step_choice(selection, value, shift);
        break;
    case ACTION_ZOOM:
        layout_zoom(selection, value, pointer->x, pointer->y);
        break;
    case ACTION_FIT:
        toggle_fit(selection);
        break;
    case ACTION_PLAY:
        selection->playing = !selection->playing && selection->subject->frame_count > 1;
        break;
    case ACTION_FRAME:
        step_frame(selection, value, shift);
        break;
    case ACTION_SIZE:
        step_size(selection, value, shift);
        break;
    case ACTION_AXES:
        swap_axes(selection);
        break;
    case ACTION_SWING:
        selection_toggle_swing(selection);
        break;
    case ACTION_ANTIRING:
        selection->style.antiring = selection->style.antiring > 0 ? 0 : 1;
        break;
    case ACTION_SHARPEN:
        selection->style.sharpen = selection->style.sharpen > 0 ? 0 : 0.5f;
        break;
    case ACTION_LINEAR:
        selection->style.linear = !selection->style.linear;
        break;
    case ACTION_CHART:
        next_chart(selection);
        break;
    case ACTION_SIDEBAR:
        selection->sidebar = !selection->sidebar;
        break;
    case ACTION_EXPORT:
        selection->export_wanted = true;
        break;
    case ACTION_HELP:
        selection->help = !selection->help;
        break;
    case ACTION_LEAVE:
        selection->quit |= !selection->help;
        selection->help = false;
        break;
    case ACTION_NONE:
        break;
    }
}

bool controls_take_input(compare_selection *selection, const compare_pointer *pointer,
                         const hr_input *input, hr_button clicked, bool shift) {
    bool acted = false;
    for (int i = 0; i < HR_COUNT(controls); i++) {
        const control *row = &controls[i];
        bool forwards = row->button && (input->pressed[row->button] || clicked == row->button ||
                                        (row->opposite && input->repeated[row->button]));
        bool backwards =
            row->opposite && (input->pressed[row->opposite] || input->repeated[row->opposite]);
        if (forwards != backwards) {
            act(selection, pointer, row->does, forwards ? row->value : -row->value, shift);
            acted = true;
        }
    }
    for (int slot = 0; slot < SLOTS_MAX; slot++) {
        if (input->pressed[HR_KEY_1 + slot]) {
            selection_pick_slot(selection, slot, shift);
            acted = true;
        }
    }
    return acted;
}

static void draw_keys(hr_ui *ui, float x, float y, const control *row, const hr_input *input) {
    char keys[32];
    snprintf(keys, sizeof keys, "%s%s%s",
             row->opposite ? hr_button_label(input, row->opposite) : "", row->opposite ? " " : "",
             hr_button_label(input, row->button));
    theme_key(ui, x, y, row->keys ? row->keys : keys);
}

void controls_draw_help(const compare_selection *selection, const hr_input *input) {
    enum {
        ROWS = (HR_COUNT(controls) + 1) / 2,
        ROW_HEIGHT = 44,
        COLUMN_WIDTH = 590,
        KEY_WIDTH = 130,
        HEADING = 64
    };
    hr_ui *ui = selection->canvas->ui;
    hr_ui_point middle = hr_ui_middle(canvas_units(selection->canvas, layout_viewport(selection)));
    float width = 2 * COLUMN_WIDTH + 2 * THEME_PADDING,
          height = HEADING + ROWS * ROW_HEIGHT + 2 * THEME_PADDING;
    hr_ui_rect frame = {middle.x - width / 2, middle.y - height / 2, width, height};
    hr_ui_box(ui, frame, THEME_RADIUS, THEME_PANEL); // twice, for text over a busy picture
    hr_ui_rect inside = theme_panel(ui, frame);
    hr_ui_text(ui, inside.x, inside.y + 20, theme_bold(THEME_LARGE, THEME_ACCENT), "Controls");
    for (int i = 0; i < HR_COUNT(controls); i++) {
        int column = i / ROWS;
        float x = inside.x + (float)(column * COLUMN_WIDTH);
        float y = inside.y + HEADING + ((float)(i % ROWS) + 0.5f) * ROW_HEIGHT;
        draw_keys(ui, x, y, &controls[i], input);
        hr_ui_text(ui, x + KEY_WIDTH, y, theme_text(THEME_BODY, THEME_TEXT), controls[i].help);
    }
}
