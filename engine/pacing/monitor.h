// Private: a lock with a condition whose waits are timed by the monotonic clock.
#pragma once

#include "engine/pacing/clock.h"

#include <pthread.h>

typedef struct hr_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} hr_monitor;

void hr_monitor_init(hr_monitor *monitor);
void hr_monitor_destroy(hr_monitor *monitor);

// With the lock held: waits for a broadcast, or until the real `clock` reads `deadline`, which may
// be HR_NEVER. It may return early.
void hr_monitor_wait(hr_monitor *monitor, const hr_clock *clock, hr_ticks deadline);
