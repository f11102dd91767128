#include "game/commands/replay/capture/heading.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// A line of one cell is cut at the first, as commas below it can then only be decimal ones.
static const char separators[] = ";,\t|";

#define BLANK_CHARACTERS " ,;\t|\"\xc2\xa0" // the last two bytes are a no-break space

// A place in the file.
typedef struct line {
    const char *text; // up to the next line end; NULL for no line
    int number;
} line;

// A line, as the heading or as the first of a list of numbers.
typedef struct candidate {
    line at;
    char separator;
    int filled_cells;
    capture_heading heading;
} candidate;

// A spreadsheet's #N/A or #DIV/0! is a cell.
bool is_remark(const char *text) {
    if (text[0] != '#') {
        return strncmp(text, "//", 2) == 0 || strncmp(text, "```", 3) == 0;
    }
    char after_code = text[1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0")];
    return strncmp(text, "#N/A", 4) != 0 && after_code != '!' && after_code != '?';
}

static int length_of(line at) {
    return (int)strcspn(at.text, "\n");
}

static line line_after(line at) {
    const char *end = at.text + length_of(at);
    return (line){end + (*end == '\n'), at.number + 1};
}

static bool holds_only(line at, const char *characters) {
    return strspn(at.text, characters) == (size_t)length_of(at);
}

// Reads the line's cells, and counts those that are not empty. A heading may follow a '#'.
static int split(csv_reader *csv, line at, char separator) {
    csv->next = at.text + (at.text[0] == '#' && is_remark(at.text));
    csv->separator = separator;
    int filled = 0;
    if (csv_read_line(csv) == CSV_END) {
        csv->count = 0;
    }
    for (int i = 0; i < csv->count; i++) {
        filled += *csv_cell(csv, i) != '\0';
    }
    return filled;
}

static const char *cell_at(void *csv, int index) {
    return csv_cell(csv, index);
}

// The first cell of the row just read that is a number; or -1.
static int first_number(csv_reader *csv) {
    for (int i = 0; i < csv->count; i++) {
        double value;
        if (csv_number(csv_cell(csv, i), &value) >= CSV_WHOLE) {
            return i;
        }
    }
    return -1;
}

// Spares the search of a long file for a heading the matching of every row's cells.
static bool is_mostly_figures(csv_reader *csv) {
    int figures = 0;
    for (int i = 0; i < csv->count; i++) {
        figures += isdigit((unsigned char)*csv_cell(csv, i)) != 0;
    }
    return 2 * figures > csv->count;
}

// With the separator that gives a column of times and the most cells. `most_cells` gets the most
// that any separator gives.
static candidate try_as_heading(csv_reader *csv, line at, const char *wanted, int *most_cells) {
    candidate best = {0};
    *most_cells = 0;
    for (const char *separator = separators; *separator; separator++) {
        if (separator > separators && !memchr(at.text, *separator, length_of(at))) {
            continue;
        }
        int filled = split(csv, at, *separator);
        *most_cells = filled > *most_cells ? filled : *most_cells;
        capture_columns columns;
        if (filled > best.filled_cells && !is_mostly_figures(csv) &&
            columns_find(&columns, (heading_cells){cell_at, csv, csv->count}, wanted)) {
            best = (candidate){at, *separator, filled, {columns, csv->count}};
        }
    }
    return best;
}

// A title may name a column too, but a heading has numbers below it.
static bool has_numbers_below(csv_reader *csv, const candidate *heading) {
    enum { LINES_MOST = 100 };
    line at = line_after(heading->at);
    while (*at.text && (holds_only(at, BLANK_CHARACTERS "NAna/-") || is_remark(at.text))) {
        if (at.number > heading->at.number + LINES_MOST) {
            return true;
        }
        at = line_after(at);
    }
    split(csv, at, heading->separator);
    return !*at.text || first_number(csv) >= 0;
}

// `above` is the last line of words before it.
static candidate try_as_list(csv_reader *csv, line at, line above) {
    char title[CAPTURE_NAME_SIZE] = "";
    int title_cells = above.text ? split(csv, above, ',') : 0;
    if (above.text) {
        snprintf(title, sizeof title, "%.*s", length_of(above), above.text);
    }
    for (const char *separator = separators; *separator; separator++) {
        // "1,16" under "frame,ms" is two columns, not a decimal comma.
        bool two_columns =
            title_cells > 1 && *separator != ',' && memchr(at.text, ',', length_of(at));
        if (!two_columns && split(csv, at, *separator) == 1 && first_number(csv) >= 0) {
            capture_heading heading = {columns_of_list(first_number(csv), text_trim(title)),
                                       csv->count};
            return (candidate){at, *separator, 1, heading};
        }
    }
    return (candidate){0};
}

// The last line that starts with the heading has the columns that were gained after it.
static void take_last_heading(candidate *first, csv_reader *csv, const char *wanted) {
    size_t length = (size_t)length_of(first->at);
    while (first->at.text[length - 1] == first->separator) {
        length--;
    }
    for (line at = first->at; *at.text; at = line_after(at)) {
        capture_columns columns;
        if (strncmp(at.text, first->at.text, length) == 0 && split(csv, at, first->separator) > 0 &&
            columns_find(&columns, (heading_cells){cell_at, csv, csv->count}, wanted)) {
            first->heading = (capture_heading){columns, csv->count};
        }
    }
}

typedef struct search {
    candidate heading, list;
    candidate lone_heading; // the first that has no numbers below it
    line above;             // the latest line of words
    line widest;            // the likeliest to have been meant as the heading
    int widest_cells;
} search;

static void try_words(search *found, csv_reader *csv, line at, const char *wanted) {
    int cells;
    candidate heading = try_as_heading(csv, at, wanted, &cells);
    if (heading.at.text && has_numbers_below(csv, &heading)) {
        found->heading = heading;
    } else if (heading.at.text && !found->lone_heading.at.text) {
        found->lone_heading = heading;
    }
    if (is_remark(at.text)) {
        return;
    }
    found->above = at;
    if (cells > found->widest_cells) {
        found->widest = at;
        found->widest_cells = cells;
    }
}

// A number above a heading, such as a year, does not start a list, so the search goes on.
static search search_lines(csv_reader *csv, const char *wanted) {
    search found = {0};
    for (line at = {csv->next, 1}; *at.text && !found.heading.at.text; at = line_after(at)) {
        if (holds_only(at, BLANK_CHARACTERS) || (at.text[0] == '/' && is_remark(at.text))) {
            continue;
        }
        if (!holds_only(at, BLANK_CHARACTERS "0123456789.+-eE")) {
            try_words(&found, csv, at, wanted);
        } else if (!found.list.at.text && !wanted) {
            found.list = try_as_list(csv, at, found.above);
        }
        found.widest = found.widest.text || is_remark(at.text) ? found.widest : at;
    }
    return found;
}

static bool fail_unknown(const char *name, line widest, const char *wanted, hr_error *error) {
    enum { QUOTED_BYTES = 200 };
    if (!widest.text) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: holds no frames", name);
    }
    int length = length_of(widest) < QUOTED_BYTES ? length_of(widest) : QUOTED_BYTES;
    if (wanted) {
        return hr_fail(error, HR_ERROR_FORMAT, "%s: no column is called '%s'; line %d has: %.*s",
                       name, wanted, widest.number, length, widest.text);
    }
    return hr_fail(error, HR_ERROR_FORMAT,
                   "%s: line %d: no known column of frame times, such as MsGPUBusy or FrameTime; "
                   "name one with --column, or give one number a line. The line has: %.*s",
                   name, widest.number, length, widest.text);
}

bool heading_find(capture_heading *heading, csv_reader *csv, const char *name, const char *wanted,
                  hr_error *error) {
    search found = search_lines(csv, wanted);
    candidate chosen = found.heading.at.text ? found.heading : found.lone_heading;
    bool is_list = !chosen.at.text;
    chosen = is_list ? found.list : chosen;
    if (chosen.at.text && chosen.heading.columns.format->gains_columns) {
        take_last_heading(&chosen, csv, wanted);
    }
    if (csv->out_of_memory) {
        return hr_fail_memory(error);
    }
    if (!chosen.at.text) {
        return fail_unknown(name, found.widest, wanted, error);
    }
    *heading = chosen.heading;
    line first_row = is_list ? chosen.at : line_after(chosen.at);
    csv->next = first_row.text;
    csv->line = first_row.number - 1;
    csv->separator = chosen.separator;
    const capture_columns *columns = &heading->columns;
    return !columns->twice ||
           hr_fail(error, HR_ERROR_FORMAT, "%s: line %d: two columns are called '%s'; rename one",
                   name, chosen.at.number, columns->name[columns_best(columns)]);
}
