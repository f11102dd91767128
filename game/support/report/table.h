// A table that is filled once and written as aligned text or as HTML.
//
//     table scores = {0};
//     table_row(&scores, "Controller\tDrops");          // the first row is the heading
//     table_row(&scores, "%s\t%d", name, drops);
//     table_write_text(&scores, stdout);
//     table_free(&scores);
//
// A column whose cells start with a digit or a sign is set to the right.
#pragma once

#include "engine/base/error.h"

#include <stdbool.h>
#include <stdio.h>

enum { TABLE_MAX_COLUMNS = 24 };

// All zero is an empty table.
typedef struct table {
    char **rows;
    int count;
    bool incomplete; // memory ran out
} table;

// Adds a row, formatted as by printf. Tabs part its cells.
void table_row(table *rows, const char *format, ...) HR_PRINTF(2, 3);

// Says so if rows are missing.
void table_write_text(const table *rows, FILE *file);

// False if rows are missing: the page must then not be committed.
__attribute__((warn_unused_result)) bool table_write_html(const table *rows, FILE *file);

void table_free(table *rows);
