// What reaches the process from outside: requests to end, and Ctrl-Z. All of it holds for the whole
// process, so it is for programs to switch on.
#pragma once

#include "engine/base/linkage.h"

#include <stdbool.h>

HR_BEGIN_C

// For work that has results to save: from now on Ctrl-C, a request to terminate and the loss of
// the terminal only set a flag. A second one ends the program.
void hr_catch_interrupts(void);

// Whether one has come. Any thread.
bool hr_interrupted(void);

// While watched, hr_stop_count grows whenever the process is continued after being stopped, which
// Windows has no way to do. Calls come in pairs, which may nest; the last puts back the handler
// that the first found. One thread.
void hr_watch_stops(void);
void hr_unwatch_stops(void);

// Any thread.
int hr_stop_count(void);

HR_END_C
