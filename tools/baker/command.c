#include "tools/baker/command.h"

#include "engine/base/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SEED = 1 };

static bool parse_seed(const char *text, uint32_t *seed, hr_error *error) {
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *seed = (uint32_t)value;
    return (isdigit((unsigned char)text[0]) && *end == '\0' && value <= UINT32_MAX) ||
           hr_fail(error, HR_ERROR_USAGE, "%s: a seed is a whole number from 0 to %u", text,
                   UINT32_MAX);
}

bool baker_command(int argc, char **argv, const char *description, baker_function *bake_into,
                   hr_error *error) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        printf("Usage: %s FOLDER [SEED]\n\n%s\nThe default seed is %d.\n", argv[0], description,
               DEFAULT_SEED);
        return true;
    }
    if (argc < 2 || argc > 3 || argv[1][0] == '-') {
        return hr_fail(error, HR_ERROR_USAGE, "give a folder and at most a seed; see --help");
    }
    uint32_t seed = DEFAULT_SEED;
    if ((argc == 3 && !parse_seed(argv[2], &seed, error)) || !hr_make_folders(argv[1], error)) {
        return false;
    }
    hr_jobs *jobs = hr_jobs_create(0, error);
    if (!jobs) {
        return false;
    }
    bool done = bake_into(jobs, seed, argv[1], error);
    hr_jobs_destroy(jobs);
    return done;
}
