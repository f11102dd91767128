// Threads, locks and waiting. They are the system's own: on Windows, the library that imitates
// POSIX threads enters the kernel for every wake-up, and its timed waits are 16 ms coarse.
#pragma once

#include "engine/base/error.h"

#include <stddef.h>
#include <stdint.h>
#ifndef _WIN32
#include <pthread.h>
#endif

HR_BEGIN_C

// A lock or a condition that is all zero is ready for use, and holds nothing to release.
#ifdef _WIN32
typedef void *hr_lock, *hr_condition, *hr_thread_handle;
#else
typedef pthread_mutex_t hr_lock;
typedef pthread_cond_t hr_condition;
typedef pthread_t hr_thread_handle;
#endif

typedef void hr_thread_function(void *context);

// It must stay where it is until it has been joined.
typedef struct hr_thread {
    hr_thread_handle handle;
    hr_thread_function *run;
    void *context;
} hr_thread;

enum { HR_STACK_BYTES = 8 << 20 }; // of every such thread: what Linux gives the main one

bool hr_thread_start(hr_thread *thread, hr_thread_function *run, void *context, hr_error *error);
void hr_thread_join(hr_thread *thread);

// Lets another thread have this processor, if one is waiting for it.
void hr_thread_yield(void);

// Returns at once for 0 or less. It may return early on a signal, and on Windows 2 ms late.
void hr_sleep_ns(int64_t duration_ns);

// Not recursive.
void hr_lock_take(hr_lock *lock);
void hr_lock_release(hr_lock *lock);

void hr_condition_wake_one(hr_condition *condition);
void hr_condition_wake_all(hr_condition *condition);

// Gives up the lock while it waits to be woken. It may return early.
void hr_condition_wait(hr_condition *condition, hr_lock *lock);

// The same, but only until hr_now_ns reaches the deadline; on Windows, up to 2 ms longer.
void hr_condition_wait_until(hr_condition *condition, hr_lock *lock, int64_t deadline_ns);

HR_END_C
