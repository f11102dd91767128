// Inside engine/platform: the thread that serves the window. Under hr_window_host it is the main
// thread, and otherwise a new one. A process has one at a time.
#pragma once

#include "engine/base/error.h"
#include "engine/base/thread.h"

bool hr_window_thread_start(hr_thread_function *serve, void *context, hr_error *error);

// Waits until `serve` has returned.
void hr_window_thread_join(void);
