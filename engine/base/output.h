// Writes a file whole or not at all. The bytes go to a temporary file beside the target, which
// takes the target's place when it is complete, so a full disk or a kill leaves the old file.
// Where the file system allows it, that file has no name until then, and a kill leaves no litter.
// Open an output before the work that fills it: that finds an unwritable path early.
#pragma once

#include "engine/base/error.h"

#include <stdio.h>

// All zero is a closed output.
typedef struct hr_output {
    FILE *file;      // write here; errors are found by hr_output_commit
    char *path;      // the target, with links resolved
    char *temporary; // NULL for a device, a pipe or standard output, which is written directly
    bool nameless;   // the file is yet to get that name
} hr_output;

bool hr_output_open(hr_output *output, const char *path, hr_error *error);

// Puts the file in place and closes the output, also on failure.
bool hr_output_commit(hr_output *output, hr_error *error);

// Leaves the target as it was and closes the output. Does nothing to a closed one.
void hr_output_discard(hr_output *output);

// Creates the folder `path` and any parents that it lacks.
bool hr_make_folders(const char *path, hr_error *error);

// Whether both paths exist and lead to one file.
bool hr_same_file(const char *a, const char *b);
