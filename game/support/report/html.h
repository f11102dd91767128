// Self-contained HTML pages in the project's one style, light and dark. Every `text` is escaped;
// markup of your own goes to the file with fputs. Nothing here allocates, and write errors are
// found by hr_output_commit.
//
// Classes for such markup: "grid" (a wrapping row of figures), "muted", "good", "bad".
#pragma once

#include "engine/base/output.h"

#include <stddef.h>
#include <stdio.h>

enum { HTML_ELEMENT_BYTES_MAX = 8192 }; // html_element cuts a longer text

// Opens the page with its heading. `subtitle` may be NULL; so may `css`, which is added as it is.
void html_begin(FILE *file, const char *title, const char *subtitle, const char *css);
void html_end(FILE *file);

// Safe between tags and in quoted attributes. Bytes that are not UTF-8 become U+FFFD.
void html_text(FILE *file, const char *text);

// <tag>text</tag>, where the text is formatted as by printf and then escaped.
void html_element(FILE *file, const char *tag, const char *format, ...) HR_PRINTF(3, 4);

// A paragraph that stands out.
void html_warning(FILE *file, const char *text);

// A row of headline figures.
typedef struct html_card {
    const char *label;
    char value[48];
} html_card;
void html_cards(FILE *file, const html_card *cards, int count);

// "data:TYPE;base64,...", for a src attribute.
void html_data_url(FILE *file, const char *media_type, const void *bytes, size_t size);

// An embedded picture ("image/png", "image/jpeg") above its caption.
void html_figure(FILE *file, const char *media_type, const void *bytes, size_t size,
                 const char *caption);
