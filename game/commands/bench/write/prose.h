// Sentences and tables that are written once, for a terminal and for a page alike.
#pragma once

#include "game/support/report/table.h"

// `prose out = {.file = file, .html = true};`
typedef struct prose {
    FILE *file;
    bool html;
    bool incomplete; // memory ran out for a table
} prose;

void prose_say(const prose *out, const char *format, ...) HR_PRINTF(2, 3);
void prose_warn(const prose *out, const char *text);
void prose_heading(const prose *out, const char *text);

// Writes the table, unless it is empty, and frees it.
void prose_table(prose *out, table rows);
