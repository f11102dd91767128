// `headroom bench`: flies paths and measures their frames. docs/benchmarking.md is its manual.
#pragma once

#include "game/commands/bench/figures.h"
#include "game/support/cli/command.h"

cli_command_function bench_command;

// The command, for a caller who shows results too. `first` gets those of the first path, if it ran.
bool bench_run(int argc, char **argv, figures *first, hr_error *error);
