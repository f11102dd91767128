#include "game/hud/theme.h"

#include "engine/base/scalar.h"

#include <stdio.h>

enum { KEY_HEIGHT = 30, KEY_PADDING = 9, KEY_RADIUS = 6, HINT_GAP = 10, HINT_SPACING = 30 };

#define KEY_FACE 0xf6ecd9e6u
#define PANEL_EDGE 0xf6ecd920u

hr_ui_style theme_text(float size, hr_ui_colour colour) {
    return (hr_ui_style){.size = size, .colour = colour};
}

hr_ui_style theme_bold(float size, hr_ui_colour colour) {
    return (hr_ui_style){.size = size, .colour = colour, .bold = true};
}

hr_ui_style theme_caption(void) {
    return (hr_ui_style){.size = 14, .colour = THEME_MUTED, .bold = true, .tracking = 0.12f};
}

hr_ui_style theme_centred(hr_ui_style style) {
    style.align = HR_UI_CENTRE;
    return style;
}

hr_ui_style theme_right(hr_ui_style style) {
    style.align = HR_UI_RIGHT;
    return style;
}

hr_ui_style theme_shadowed(hr_ui_style style) {
    style.shadow = true;
    return style;
}

theme_digits theme_number(int count) {
    theme_digits plain, result = {""};
    int length = snprintf(plain.text, sizeof plain.text, "%d", hr_maxi(count, 0));
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0) {
            result.text[to++] = ',';
        }
        result.text[to++] = plain.text[from];
    }
    return result;
}

hr_ui_rect theme_panel(hr_ui *ui, hr_ui_rect rect) {
    hr_ui_box(ui, rect, THEME_RADIUS, THEME_PANEL);
    hr_ui_outline(ui, rect, THEME_RADIUS, 1, PANEL_EDGE);
    return hr_ui_inset(rect, THEME_PADDING);
}

void theme_bar(hr_ui *ui, hr_ui_rect rect, float share, hr_ui_colour colour) {
    hr_ui_box(ui, rect, rect.height / 2, THEME_RULE);
    rect.width *= hr_clampf(share, 0, 1);
    hr_ui_box(ui, rect, rect.height / 2, colour);
}

static hr_ui_style key_style(void) {
    return theme_centred(theme_bold(THEME_SMALL, THEME_INK));
}

float theme_key_width(hr_ui *ui, const char *key) {
    return hr_maxf(hr_ui_text_width(ui, key_style(), key) + 2 * KEY_PADDING, KEY_HEIGHT);
}

float theme_key(hr_ui *ui, float x, float y, const char *key) {
    float width = theme_key_width(ui, key);
    hr_ui_box(ui, (hr_ui_rect){x, y - KEY_HEIGHT / 2.0f, width, KEY_HEIGHT}, KEY_RADIUS, KEY_FACE);
    hr_ui_text(ui, x + width / 2, y, key_style(), key);
    return width;
}

float theme_hint(hr_ui *ui, float x, float y, const char *key, const char *meaning) {
    float width = theme_key(ui, x, y, key) + HINT_GAP;
    width += hr_ui_text(ui, x + width, y, theme_shadowed(theme_text(19, THEME_TEXT)), meaning);
    return width + HINT_SPACING;
}
