// Records one frame of user interface as a list of elements, back to front. Recording touches no
// pixels: engine/ui/plane.h then redraws only the places where the list differs from the last one.
// So callers describe the whole UI in every frame, and what stands still costs next to nothing.
//
//     hr_ui_begin(ui);
//     hr_ui_box(ui, (hr_ui_rect){40, 40, 300, 60}, 12, 0x10182ac0);
//     hr_ui_text(ui, 60, 70, (hr_ui_style){.size = 24, .colour = 0xffffffff}, "Hello");
//     hr_ui_plane_draw(plane, ui);
//
// Positions and sizes are in layout units, from the top left. The display is at least 1920 by 1080
// units, whatever its pixels; one of another shape is wider or taller. Elements may lie partly or
// wholly outside it, and those with a NaN in them are left out.
//
// One thread at a time uses a font and records the lists that share it. A finished list may be
// drawn by another thread while the next one is being recorded.
#pragma once

#include "engine/base/error.h"

#include <stdint.h>

enum {
    HR_UI_MIN_WIDTH = 1920,
    HR_UI_MIN_HEIGHT = 1080,
    HR_UI_MAX_ELEMENTS = 16384, // a glyph is one element; those past the limit are left out
};

// 0xRRGGBBAA in sRGB. The colour is not multiplied by the alpha.
typedef uint32_t hr_ui_colour;

typedef struct hr_ui_point {
    float x, y;
} hr_ui_point;

typedef struct hr_ui_rect {
    float x, y, width, height;
} hr_ui_rect;

typedef enum hr_ui_align { HR_UI_LEFT, HR_UI_CENTRE, HR_UI_RIGHT } hr_ui_align;

typedef struct hr_ui_style {
    float size; // of the em square
    hr_ui_colour colour;
    hr_ui_align align;
    bool bold;
    float tracking; // added between letters, in ems
    bool shadow;    // a dark copy underneath, for text that stands on the scene
} hr_ui_style;

// The built-in typeface, and the glyphs that have been drawn from it so far.
typedef struct hr_font hr_font;

hr_font *hr_font_create(hr_error *error);
void hr_font_destroy(hr_font *font);

typedef struct hr_ui hr_ui;

// An empty list for a display of `width` by `height` pixels. The font must outlive it.
hr_ui *hr_ui_create(hr_font *font, int width, int height, hr_error *error);
void hr_ui_destroy(hr_ui *ui);

// Empties the list, and resets the clip rectangle and the opacity.
void hr_ui_begin(hr_ui *ui);

// The whole display in layout units, and the pixels to one unit.
hr_ui_rect hr_ui_screen(const hr_ui *ui);
float hr_ui_scale(const hr_ui *ui);

// Cuts later elements to `rect`. Pass hr_ui_screen to lift it.
void hr_ui_set_clip(hr_ui *ui, hr_ui_rect rect);

// Multiplies the alpha of later elements by `opacity`, 0 to 1.
void hr_ui_set_opacity(hr_ui *ui, float opacity);

// Shapes. Boxes snap to whole pixels and never to none, so thin ones serve as crisp rules and
// bars; they are the cheapest element. Everything curved or slanted is anti-aliased.

void hr_ui_box(hr_ui *ui, hr_ui_rect rect, float corner_radius, hr_ui_colour colour);

// The edge of a box, `thickness` inwards from `rect`.
void hr_ui_outline(hr_ui *ui, hr_ui_rect rect, float corner_radius, float thickness,
                   hr_ui_colour colour);

// A line with round ends.
void hr_ui_line(hr_ui *ui, hr_ui_point from, hr_ui_point to, float thickness, hr_ui_colour colour);

void hr_ui_disc(hr_ui *ui, hr_ui_point centre, float radius, hr_ui_colour colour);

// The first `share` (0 to 1) of a ring, clockwise from the top. `radius` is its outer edge.
void hr_ui_ring(hr_ui *ui, hr_ui_point centre, float radius, float thickness, float share,
                hr_ui_colour colour);

void hr_ui_triangle(hr_ui *ui, hr_ui_point a, hr_ui_point b, hr_ui_point c, hr_ui_colour colour);

// Text is UTF-8. All figures have one width, so numbers that change do not jiggle. Each size is
// drawn once and kept, so animate position and opacity rather than size.

// One line. `x` is its left end, middle or right end, as the style says, and `y` is the middle of
// its capitals: pass the middle of a row to centre the text in it. Returns its width.
float hr_ui_text(hr_ui *ui, float x, float y, hr_ui_style style, const char *text);

// hr_ui_text of a formatted string, which is cut at 255 bytes.
float hr_ui_textf(hr_ui *ui, float x, float y, hr_ui_style style, const char *format, ...)
    HR_PRINTF(5, 6);

float hr_ui_text_width(hr_ui *ui, hr_ui_style style, const char *text);

// Text broken at spaces and at '\n' to fit the width of `area`, from its top. Returns the height
// that it takes; with a transparent colour it only measures.
float hr_ui_paragraph(hr_ui *ui, hr_ui_rect area, hr_ui_style style, const char *text);

// Graphs.

typedef struct hr_ui_graph {
    const float *values; // spread evenly from left to right; NaN leaves a gap
    int count;
    float low, high;   // the values at the bottom and the top; those beyond are clamped
    float thickness;   // of the line
    hr_ui_colour line; // either may be 0, for none
    hr_ui_colour fill; // of the area under the line
} hr_ui_graph;

void hr_ui_plot(hr_ui *ui, hr_ui_rect area, const hr_ui_graph *graph);

// Small helpers.

// `colour` with its alpha multiplied by `opacity`, 0 to 1.
hr_ui_colour hr_ui_fade(hr_ui_colour colour, float opacity);

// The colour `share` (0 to 1) of the way between two.
hr_ui_colour hr_ui_mix(hr_ui_colour from, hr_ui_colour to, float share);

static inline hr_ui_rect hr_ui_inset(hr_ui_rect rect, float by) {
    return (hr_ui_rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

static inline hr_ui_point hr_ui_middle(hr_ui_rect rect) {
    return (hr_ui_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline bool hr_ui_contains(hr_ui_rect rect, hr_ui_point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}
