// What a port provides to the rest of engine/base, beside the public functions. Each sets errno if
// it fails.
#pragma once

#include "engine/base/output.h"

// The size of an ordinary file in bytes; 0 for anything else.
size_t hr_known_size(const char *path);

FILE *hr_open_to_read(const char *path);

// Opens what is no ordinary file, such as a device, a pipe or standard output.
FILE *hr_open_stream_to_write(const char *path);

// Creates an empty file, in one step with the check that the name is free.
bool hr_create_new(const char *path);

bool hr_create_folder(const char *path);

// Opens `output->file`, which is to take the place of `output->path` by way of `output->temporary`.
// Fails if that place holds a file that may not be written.
bool hr_open_temporary(hr_output *output);

// Gets the flushed file onto the disk and into its place. It may close it, and then sets it to
// NULL.
bool hr_put_in_place(hr_output *output);
