#include "game/commands/compare/window/sidebar.h"

#include "engine/base/scalar.h"
#include "game/commands/compare/curves.h"
#include "game/commands/compare/window/layout.h"
#include "game/hud/theme.h"

#include <math.h>

enum {
    PADDING = 20,
    BUTTON_HEIGHT = 32,
    BUTTON_GAP = 6,
    SLIDER_ROW = 34,
    TABLE_ROW = 24,
    PLOT_TITLE = 26,
    PLOT_LABELS = 20,
    TEXT_SIZE = 16,
};

// Takes `height` off the top of `rest`.
static hr_ui_rect take_row(hr_ui_rect *rest, float height) {
    hr_ui_rect row = {rest->x, rest->y, rest->width, height};
    rest->y += height;
    rest->height -= height;
    return row;
}

static void draw_heading(const compare_selection *selection, const worker_news *news,
                         hr_ui_rect *rest) {
    hr_ui *ui = selection->canvas->ui;
    hr_size size = selection->subject->size, scene = selection->key.scene;
    hr_ui_rect row = take_row(rest, 34);
    bool behind = news->frame != selection->key.frame && !selection->playing;
    if (behind) {
        row.width -= hr_ui_text(ui, row.x + row.width, row.y + 14,
                                theme_right(theme_text(TEXT_SIZE, THEME_ACCENT)), "Rendering");
    }
    hr_ui_set_clip(ui, row);
    hr_ui_text(ui, row.x, row.y + 14, theme_bold(26, THEME_TEXT),
               subject_name(selection->subject, selection->key));
    hr_ui_set_clip(ui, hr_ui_screen(ui));
    row = take_row(rest, 30);
    hr_ui_textf(ui, row.x, row.y + 10, theme_text(TEXT_SIZE, THEME_MUTED),
                "%dx%d to %dx%d: %.1f%% of the pixels", scene.width, scene.height, size.width,
                size.height, 100.0 * scene.width * scene.height / size.width / size.height);
}

typedef struct button {
    const char *label;
    hr_button key;
    bool on, idle; // an idle one has nothing to work on
} button;

static void draw_buttons(const compare_selection *selection, compare_pointer *pointer,
                         hr_ui_rect *rest) {
    enum { COLUMNS = 4 };
    bool own_frames = selection->subject->plan->source;
    const button buttons[] = {
        {"Split", HR_KEY_LETTER('S'), selection->layout == LAYOUT_SPLIT, false},
        {"Grid", HR_KEY_LETTER('G'), selection->layout == LAYOUT_GRID, false},
        {"Flip", HR_KEY_LETTER('F'), selection->layout == LAYOUT_FLIP, false},
        {"UI plane", HR_KEY_LETTER('U'), selection->layout == LAYOUT_UI_PLANE, false},
        {"Difference", HR_KEY_LETTER('D'), selection->view == LENS_DIFFERENCE, false},
        {"Heat map", HR_KEY_LETTER('H'), selection->view == LENS_HEAT, false},
        {"Charts", HR_KEY_LETTER('C'), selection->key.chart != CHART_NONE, own_frames},
        {"Linear light", HR_KEY_LETTER('L'), selection->style.linear, false},
        {"Move", HR_KEY_SPACE, selection->playing, own_frames},
        {"Swing", HR_KEY_LETTER('W'), selection->swinging, own_frames},
        {"Both axes", HR_KEY_LETTER('B'),
         selection->key.scene.height < selection->subject->size.height, own_frames},
        {"Export", HR_KEY_LETTER('E'), false, false},
    };
    hr_ui *ui = selection->canvas->ui;
    hr_ui_rect row = {0};
    float step = (rest->width + BUTTON_GAP) / COLUMNS;
    for (int i = 0; i < HR_COUNT(buttons); i++) {
        row = i % COLUMNS ? row : take_row(rest, BUTTON_HEIGHT + BUTTON_GAP);
        hr_ui_rect face = {row.x + step * (float)(i % COLUMNS), row.y, step - BUTTON_GAP,
                           BUTTON_HEIGHT};
        bool hovered = pointer_add_hotspot(pointer, selection->canvas,
                                           (hotspot){GRIP_KEY, (int)buttons[i].key, face});
        hr_ui_box(ui, face, 6,
                  buttons[i].on ? THEME_ACCENT : hr_ui_fade(THEME_RULE, hovered ? 1 : 0.55f));
        hr_ui_point middle = hr_ui_middle(face);
        hr_ui_text(
            ui, middle.x, middle.y,
            theme_centred(theme_bold(
                TEXT_SIZE,
                buttons[i].on ? THEME_INK : hr_ui_fade(THEME_TEXT, buttons[i].idle ? 0.3f : 1))),
            buttons[i].label);
    }
}

static void draw_sliders(const compare_selection *selection, compare_pointer *pointer,
                         hr_ui_rect *rest) {
    enum { LABEL_WIDTH = 112, VALUE_WIDTH = 62 };
    static const char *const labels[SLIDER_COUNT] = {"Frame", "Scene width", "Scene height",
                                                     "Anti-ringing", "Sharpening"};
    hr_ui *ui = selection->canvas->ui;
    for (slider which = 0; which < SLIDER_COUNT; which++) {
        slider_state state = selection_slider(selection, which);
        if (state.low == state.high) {
            continue;
        }
        hr_ui_rect row = take_row(rest, SLIDER_ROW);
        hr_ui_rect track = {row.x + LABEL_WIDTH, row.y, row.width - LABEL_WIDTH - VALUE_WIDTH,
                            row.height};
        float y = hr_ui_middle(row).y;
        float share = (float)(state.value - state.low) / (float)(state.high - state.low);
        hr_ui_rect reach = {track.x - SLIDER_KNOB, track.y, track.width + 2 * SLIDER_KNOB,
                            track.height};
        bool hovered = pointer_add_hotspot(pointer, selection->canvas,
                                           (hotspot){GRIP_SLIDER, (int)which, reach});
        hr_ui_text(ui, row.x, y, theme_text(TEXT_SIZE, THEME_MUTED), labels[which]);
        theme_bar(ui, (hr_ui_rect){track.x, y - 3, track.width, 6}, share, THEME_ACCENT);
        hr_ui_disc(ui, (hr_ui_point){track.x + share * track.width, y}, SLIDER_KNOB,
                   hovered ? THEME_ACCENT : THEME_TEXT);
        hr_ui_textf(ui, row.x + row.width, y, theme_right(theme_bold(TEXT_SIZE, THEME_TEXT)),
                    "%d%s", state.value, which >= SLIDER_ANTIRING ? "%" : "");
    }
}

static bool is_best(const worker_news *news, int choice, int column) {
    double own = score_value(&news->results.of[choice], column);
    bool best = news->progress == 1 && !isnan(own);
    for (int other = 0; other < REFERENCE; other++) {
        double value = score_value(&news->results.of[other], column);
        best &= !(score_columns[column].higher_is_better ? value > own : value < own);
    }
    return best;
}

static float column_end(hr_ui_rect row, int column) {
    enum { COLUMN_WIDTH = 64 };
    return row.x + row.width - (float)((SCORE_COLUMN_COUNT - 1 - column) * COLUMN_WIDTH);
}

static hr_ui_colour choice_colour(const compare_selection *selection, int choice) {
    if (choice == selection->shown) {
        return THEME_ACCENT;
    }
    return choice == selection->left && selection->layout == LAYOUT_SPLIT ? THEME_BLUE : THEME_TEXT;
}

static void draw_choice(const compare_selection *selection, const worker_news *news,
                        compare_pointer *pointer, hr_ui_rect row, int choice) {
    hr_ui *ui = selection->canvas->ui;
    float y = hr_ui_middle(row).y;
    if (pointer_add_hotspot(pointer, selection->canvas, (hotspot){GRIP_CHOICE, choice, row}) ||
        choice == selection->shown) {
        hr_ui_box(ui, (hr_ui_rect){row.x - 8, row.y, row.width + 16, row.height}, 5,
                  hr_ui_fade(THEME_RULE, 0.6f));
    }
    for (int slot = 0; slot < selection->slot_count; slot++) {
        if (selection->slots[slot] == choice) {
            hr_ui_textf(ui, row.x, y, theme_text(TEXT_SIZE, THEME_MUTED), "%d", slot + 1);
            break;
        }
    }
    hr_ui_set_clip(ui, (hr_ui_rect){row.x, row.y, column_end(row, -1) - row.x + 16, row.height});
    hr_ui_text(ui, row.x + 20, y, theme_bold(TEXT_SIZE, choice_colour(selection, choice)),
               choice_name(selection->subject->plan, choice));
    hr_ui_set_clip(ui, hr_ui_screen(ui));
    if (choice == REFERENCE) {
        const char *truth =
            selection->key.chart == CHART_NONE ? selection->subject->truth : "the chart itself";
        hr_ui_text(ui, row.x + row.width, y, theme_right(theme_text(TEXT_SIZE, THEME_MUTED)),
                   truth);
        return;
    }
    for (int column = 0; column < SCORE_COLUMN_COUNT; column++) {
        hr_ui_colour colour = is_best(news, choice, column) ? THEME_GOOD : THEME_TEXT;
        hr_ui_text(ui, column_end(row, column), y, theme_right(theme_text(TEXT_SIZE, colour)),
                   score_format(&news->results.of[choice], column).text);
    }
}

static void draw_table(const compare_selection *selection, const worker_news *news,
                       compare_pointer *pointer, hr_ui_rect *rest) {
    hr_ui *ui = selection->canvas->ui;
    hr_ui_rect row = take_row(rest, TABLE_ROW + 8);
    float y = row.y + TABLE_ROW / 2.0f;
    hr_ui_style style = theme_text(14, THEME_MUTED);
    const char *activity = news->progress < 1 ? "Measuring" : "Filter";
    hr_ui_text(ui, row.x, y, style,
               selection->playing || selection->swinging ? "Pause to measure" : activity);
    for (int column = 0; column < SCORE_COLUMN_COUNT; column++) {
        hr_ui_text(ui, column_end(row, column), y, theme_right(style),
                   score_columns[column].heading);
    }
    theme_bar(ui, (hr_ui_rect){row.x, row.y + TABLE_ROW + 1, row.width, 2},
              news->progress < 1 ? (float)news->progress : 0, THEME_ACCENT);
    for (int i = 0; i < selection->choices.count; i++) {
        draw_choice(selection, news, pointer, take_row(rest, TABLE_ROW), selection->choices.at[i]);
    }
}

typedef struct plot_frame {
    const char *title;
    float low, high;
    float first_x, last_x, tick; // along the bottom
} plot_frame;

// Returns the area for the lines.
static hr_ui_rect draw_axes(hr_ui *ui, hr_ui_rect *rest, plot_frame frame, float height) {
    hr_ui_style style = theme_text(14, THEME_MUTED);
    hr_ui_rect row = take_row(rest, PLOT_TITLE);
    hr_ui_text(ui, row.x, row.y + 14, style, frame.title);
    hr_ui_rect area = take_row(rest, height), labels = take_row(rest, PLOT_LABELS);
    area.x += 16;
    area.width -= 24;
    hr_ui_box(ui, area, 0, THEME_WELL);
    for (int level = 0; level <= 1; level++) {
        float y = area.y + area.height * (frame.high - (float)level) / (frame.high - frame.low);
        hr_ui_box(ui, (hr_ui_rect){area.x, y, area.width, 1}, 0, THEME_RULE);
        hr_ui_textf(ui, row.x, y, style, "%d", level);
    }
    for (int i = 0, ticks = (int)lroundf((frame.last_x - frame.first_x) / frame.tick); i <= ticks;
         i++) {
        float x = area.x + area.width * (float)i / (float)ticks;
        hr_ui_box(ui, (hr_ui_rect){x, area.y, 1, area.height}, 0, hr_ui_fade(THEME_RULE, 0.5f));
        hr_ui_textf(ui, x, labels.y + 11, theme_centred(style), "%g",
                    frame.first_x + (float)i * frame.tick);
    }
    return area;
}

static void draw_plots(const compare_selection *selection, hr_ui_rect *rest) {
    const plot_frame shape = {
        "Kernel: weight by distance in source pixels", -0.3f, 1.1f, -CURVE_RADIUS, CURVE_RADIUS, 1};
    const plot_frame response = {"Gain by cycles a source pixel: above 0.5 it is false detail",
                                 0,
                                 1.25f,
                                 0,
                                 CURVE_FREQUENCY,
                                 0.25f};
    hr_ui *ui = selection->canvas->ui;
    float height = rest->height / 2 - PLOT_TITLE - PLOT_LABELS; // the two share what is left
    hr_ui_rect shape_area = draw_axes(ui, rest, shape, height),
               response_area = draw_axes(ui, rest, response, height);
    const int choices[] = {selection->layout == LAYOUT_SPLIT ? selection->left : REFERENCE,
                           selection->shown};
    if (!choice_is_kernel(choices[0]) && !choice_is_kernel(choices[1])) {
        hr_ui_point middle = hr_ui_middle(shape_area);
        hr_ui_textf(ui, middle.x, middle.y, theme_centred(theme_text(TEXT_SIZE, THEME_MUTED)),
                    "%s has no fixed kernel to plot",
                    choice_name(selection->subject->plan, selection->shown));
    }
    for (int i = 0; i < HR_COUNT(choices); i++) {
        if (choice_is_kernel(choices[i])) {
            curves lines = curves_of(choice_filter(choices[i]));
            hr_ui_colour colour = choice_colour(selection, choices[i]);
            hr_ui_plot(
                ui, shape_area,
                &(hr_ui_graph){lines.shape, CURVE_POINTS, shape.low, shape.high, 2, colour, 0});
            hr_ui_plot(ui, response_area,
                       &(hr_ui_graph){lines.response, CURVE_POINTS, response.low, response.high, 2,
                                      colour, 0});
        }
    }
}

void sidebar_draw(const compare_selection *selection, const worker_news *news,
                  compare_pointer *pointer) {
    hr_ui_rect screen = hr_ui_screen(selection->canvas->ui);
    hr_ui_rect rest = hr_ui_inset(
        (hr_ui_rect){screen.width - SIDEBAR_WIDTH, 0, SIDEBAR_WIDTH, screen.height}, PADDING);
    draw_heading(selection, news, &rest);
    draw_buttons(selection, pointer, &rest);
    take_row(&rest, 8);
    draw_sliders(selection, pointer, &rest);
    take_row(&rest, 14);
    draw_table(selection, news, pointer, &rest);
    take_row(&rest, 14);
    draw_plots(selection, &rest);
}
