// All that the library asks of the operating system. Outside system_*.c it is ISO C.
#pragma once

#include <stdbool.h>
#include <stdint.h>

int64_t hr_monotonic_ns(void);

// A lock, and a condition that its holder can wait for.
typedef struct hr_monitor hr_monitor;

// NULL if there is no memory.
hr_monitor *hr_monitor_create(void);

// With the lock held: gives the monitor a thread, unless it has one. False if that fails.
bool hr_monitor_start_thread(hr_monitor *monitor, void (*run)(void *context), void *context);

// Waits for that thread to end first.
void hr_monitor_destroy(hr_monitor *monitor);

void hr_monitor_lock(hr_monitor *monitor);
void hr_monitor_unlock(hr_monitor *monitor);
void hr_monitor_wake_all(hr_monitor *monitor);

// With the lock held: waits to be woken, or until hr_monotonic_ns reads `deadline_ns`, which may be
// INT64_MAX for no limit. It may return early.
void hr_monitor_wait(hr_monitor *monitor, int64_t deadline_ns);
