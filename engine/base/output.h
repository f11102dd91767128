// Writes a file whole or not at all. The bytes go to a temporary file beside the target, which
// takes the target's place when it is complete, so a full disk or a kill leaves the old file.
// Where the file system allows it, that file goes with the process, and a kill leaves no litter.
// Open an output before the work that fills it: that finds an unwritable path early.
#pragma once

#include "engine/base/file.h"

#include <stdio.h>

HR_BEGIN_C

// All zero is a closed output.
typedef struct hr_output {
    FILE *file;      // write here; errors are found by hr_output_commit
    char *path;      // the target, with links resolved
    char *temporary; // NULL for a device, a pipe or standard output, which is written directly
} hr_output;

bool hr_output_open(hr_output *output, const char *path, hr_error *error);

// Puts the file in place and closes the output, also on failure.
bool hr_output_commit(hr_output *output, hr_error *error);

// Leaves the target as it was and closes the output. Does nothing to a closed one.
void hr_output_discard(hr_output *output);

// For captures, which must never replace a file: creates FOLDER/STEM-NUMBER.EXTENSION empty, with a
// number of at least `digits` digits above that of any such file. No other process can get that
// name, so it is safe to write to. The folder is created too; NULL is the current one.
bool hr_claim_numbered(hr_path *file, const char *folder, const char *stem, int digits,
                       const char *extension, hr_error *error);

// Call it after the writing, whether or not the claim or the writing succeeded: it removes the
// file if that is still empty.
void hr_release_claim(const hr_path *file);

HR_END_C
