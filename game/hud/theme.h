// The look that every panel, menu and overlay shares: one palette, a few type sizes, one panel.
// Sizes are in the layout units of engine/ui/ui.h.
#pragma once

#include "engine/ui/ui.h"

// Dusk blue, parchment and the beacon's amber. Colours that carry meaning differ in lightness or
// along blue-yellow, so that they stay apart for colour-blind players.
#define THEME_PANEL 0x111a2bd0u
#define THEME_WELL 0x060a1470u // behind graphs and bars
#define THEME_RULE 0xf6ecd92cu // dividers and grid lines
#define THEME_INK 0x111a2bffu  // text on a bright fill
#define THEME_TEXT 0xf6ecd9ffu
#define THEME_MUTED 0xaab4c6ffu
#define THEME_ACCENT 0xffb647ffu
#define THEME_BLUE 0x62b4ffffu
#define THEME_GOOD 0x7fe0c3ffu
#define THEME_BAD 0xff6250ffu
#define THEME_ORANGE 0xff8a4cffu // the attackers; the defenders are blue
#define THEME_VIOLET 0xb99cffffu // their routes
#define THEME_YELLOW 0xffe640ffu // powder

enum {
    THEME_SMALL = 17,
    THEME_BODY = 22,
    THEME_LARGE = 30,
    THEME_HEADING = 46,

    THEME_MARGIN = 32,  // between a panel and the display's edge
    THEME_PADDING = 20, // between a panel's edge and its content
    THEME_RADIUS = 12,
};

// Regular and bold text, aligned left.
hr_ui_style theme_text(float size, hr_ui_colour colour);
hr_ui_style theme_bold(float size, hr_ui_colour colour);

// Small, spaced and muted: for captions written in capitals.
hr_ui_style theme_caption(void);

// `style` with another alignment, or with a shadow.
hr_ui_style theme_centred(hr_ui_style style);
hr_ui_style theme_right(hr_ui_style style);
hr_ui_style theme_shadowed(hr_ui_style style);

typedef struct theme_digits {
    char text[16];
} theme_digits;

// A count of 0 or more with its thousands set apart: "12,500".
theme_digits theme_number(int count);

// Draws a translucent panel and returns the area inside its padding.
hr_ui_rect theme_panel(hr_ui *ui, hr_ui_rect rect);

// A rounded bar, filled from the left to `share` (0 to 1).
void theme_bar(hr_ui *ui, hr_ui_rect rect, float share, hr_ui_colour colour);

// A key cap, from `x` and centred on `y`. Returns its width, as theme_key_width does.
float theme_key(hr_ui *ui, float x, float y, const char *key);
float theme_key_width(hr_ui *ui, const char *key);

// A key cap and what the key does. Returns their width, with room before the next hint.
float theme_hint(hr_ui *ui, float x, float y, const char *key, const char *meaning);
