// The command line that the baker's programs share: PROGRAM FOLDER [SEED].
#pragma once

#include "engine/base/jobs.h"

typedef bool baker_function(hr_jobs *jobs, uint32_t seed, const char *folder, hr_error *error);

// Creates the folder and bakes into it.
bool baker_command(int argc, char **argv, const char *description, baker_function *bake_into,
                   hr_error *error);
