// A file of a million frames is mostly numbers. stb_sprintf prints those several times as fast as
// the C library, and a row goes to the file in one piece.
#include "game/support/report/csv_writer.h"

#include <csv.h>
#include <math.h>
#include <stb_sprintf.h>
#include <string.h>

enum { NUMBER_BYTES = 400 }; // the largest double has 309 digits

static void flush(csv_writer *csv) {
    fwrite(csv->held, 1, csv->held_size, csv->file);
    csv->held_size = 0;
}

// Returns where the cell goes, with space for a number.
static char *begin_cell(csv_writer *csv) {
    if (csv->held_size + NUMBER_BYTES >= (int)sizeof csv->held) {
        flush(csv);
    }
    if (csv->in_row) {
        csv->held[csv->held_size++] = ',';
    }
    csv->in_row = true;
    return csv->held + csv->held_size;
}

void csv_put_text(csv_writer *csv, const char *text) {
    char defused[4096], *cell = begin_cell(csv);
    if (text[0] && strchr("=+-@\t\r", text[0])) {
        snprintf(defused, sizeof defused, "'%s", text);
        text = defused;
    }
    size_t length = strlen(text);
    if (length >= NUMBER_BYTES || strpbrk(text, ",;\"\t\r\n")) {
        flush(csv);
        csv_fwrite(csv->file, text, length);
    } else {
        memcpy(cell, text, length + 1);
        csv->held_size += (int)length;
    }
}

void csv_put_number(csv_writer *csv, double value, int decimals) {
    if (!isfinite(value)) {
        csv_put_text(csv, "NA");
        return;
    }
    char *cell = begin_cell(csv);
    csv->held_size += stbsp_sprintf(cell, "%.*f", decimals, value);
}

void csv_put_integer(csv_writer *csv, long long value) {
    char *cell = begin_cell(csv);
    csv->held_size += stbsp_sprintf(cell, "%lld", value);
}

void csv_end_row(csv_writer *csv) {
    csv->held[csv->held_size++] = '\n';
    flush(csv);
    csv->in_row = false;
}
