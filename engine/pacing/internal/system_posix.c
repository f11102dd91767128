#include "engine/pacing/internal/system.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum { NS_A_SECOND = 1000000000 };

struct hr_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool has_thread;
    pthread_t thread;
    void (*run)(void *context);
    void *context;
};

int64_t hr_monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NS_A_SECOND + now.tv_nsec;
}

hr_monitor *hr_monitor_create(void) {
    hr_monitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor) {
        return NULL;
    }
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&monitor->lock, NULL);
    return monitor;
}

static void *thread_main(void *argument) {
    hr_monitor *monitor = argument;
    monitor->run(monitor->context);
    return NULL;
}

bool hr_monitor_start_thread(hr_monitor *monitor, void (*run)(void *context), void *context) {
    if (!monitor->has_thread) {
        monitor->run = run;
        monitor->context = context;
        monitor->has_thread = pthread_create(&monitor->thread, NULL, thread_main, monitor) == 0;
    }
    return monitor->has_thread;
}

void hr_monitor_destroy(hr_monitor *monitor) {
    if (monitor->has_thread) {
        pthread_join(monitor->thread, NULL);
    }
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void hr_monitor_lock(hr_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

void hr_monitor_unlock(hr_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

void hr_monitor_wake_all(hr_monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

void hr_monitor_wait(hr_monitor *monitor, int64_t deadline_ns) {
    if (deadline_ns == INT64_MAX) {
        pthread_cond_wait(&monitor->changed, &monitor->lock);
        return;
    }
    struct timespec until = {deadline_ns / NS_A_SECOND, deadline_ns % NS_A_SECOND};
    pthread_cond_timedwait(&monitor->changed, &monitor->lock, &until);
}
