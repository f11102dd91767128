#include "engine/base/thread.h"

#include <sched.h>
#include <string.h>
#include <time.h>

enum { NS_PER_SECOND = 1000000000 };

static struct timespec timespec_of(int64_t ns) {
    return (struct timespec){.tv_sec = ns / NS_PER_SECOND, .tv_nsec = ns % NS_PER_SECOND};
}

static void *thread_main(void *argument) {
    const hr_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool hr_thread_start(hr_thread *thread, hr_thread_function *run, void *context, hr_error *error) {
    *thread = (hr_thread){.run = run, .context = context};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, HR_STACK_BYTES);
    int failure = pthread_create(&thread->handle, &attributes, thread_main, thread);
    pthread_attr_destroy(&attributes);
    return !failure ||
           hr_fail(error, HR_ERROR_SYSTEM, "cannot start a thread: %s", strerror(failure));
}

void hr_thread_join(hr_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void hr_thread_yield(void) {
    sched_yield();
}

void hr_sleep_ns(int64_t duration_ns) {
    if (duration_ns > 0) {
        struct timespec duration = timespec_of(duration_ns);
        nanosleep(&duration, NULL);
    }
}

void hr_lock_take(hr_lock *lock) {
    pthread_mutex_lock(lock);
}

void hr_lock_release(hr_lock *lock) {
    pthread_mutex_unlock(lock);
}

void hr_condition_wake_one(hr_condition *condition) {
    pthread_cond_signal(condition);
}

void hr_condition_wake_all(hr_condition *condition) {
    pthread_cond_broadcast(condition);
}

void hr_condition_wait(hr_condition *condition, hr_lock *lock) {
    pthread_cond_wait(condition, lock);
}

void hr_condition_wait_until(hr_condition *condition, hr_lock *lock, int64_t deadline_ns) {
    struct timespec deadline = timespec_of(deadline_ns);
    pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &deadline);
}
