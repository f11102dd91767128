#include "game/support/cli/program.h"

#include "engine/base/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_USAGE };

static bool flush_results(hr_error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           hr_fail(error, HR_ERROR_FILE, "standard output: cannot write: %s", strerror(errno));
}

int cli_run_program(const char *name, cli_command_function *run, int argc, char **argv) {
    hr_prepare_process();
    hr_error error = {0};
    if (run(argc, argv, &error) && flush_results(&error)) {
        return EXIT_DONE;
    }
    hr_report_failure(name, error.message);
    return error.kind == HR_ERROR_USAGE ? EXIT_WRONG_USAGE : EXIT_FAILED;
}
