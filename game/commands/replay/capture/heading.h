// Finds a CSV capture's heading, below whatever a tool or a person has put above it.
#pragma once

#include "game/commands/replay/capture/formats.h"
#include "game/support/text/csv_reader.h"

typedef struct capture_heading {
    capture_columns columns;
    int cell_count;
} capture_heading;

// Leaves `csv` at the first row, with the file's separator. `wanted` is the user's choice of
// column, or NULL. A list of numbers needs no heading.
bool heading_find(capture_heading *heading, csv_reader *csv, const char *name, const char *wanted,
                  hr_error *error);

// Whether tools use such a line for remarks, or it is Markdown's fence around pasted text.
bool is_remark(const char *text);
