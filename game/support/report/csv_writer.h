// Rows of comma-separated values. Write errors are found by hr_output_commit.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// `csv_writer csv = {.file = file};`
typedef struct csv_writer {
    FILE *file;
    bool in_row;
    char held[1024]; // of the row, and not yet written
    int held_size;
} csv_writer;

// Quoted where it must be. Text that a spreadsheet would run as a formula gets a ' before it.
void csv_put_text(csv_writer *csv, const char *text);

// "NA" if it is not finite. Up to 17 decimals.
void csv_put_number(csv_writer *csv, double value, int decimals);

void csv_put_integer(csv_writer *csv, long long value);
void csv_end_row(csv_writer *csv);
