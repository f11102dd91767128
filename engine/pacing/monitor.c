#include "engine/pacing/monitor.h"

#include <time.h>

void hr_monitor_init(hr_monitor *monitor) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&monitor->lock, NULL);
}

void hr_monitor_destroy(hr_monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void hr_monitor_wait(hr_monitor *monitor, const hr_clock *clock, hr_ticks deadline) {
    if (deadline == HR_NEVER) {
        pthread_cond_wait(&monitor->changed, &monitor->lock);
        return;
    }
    int64_t ns = clock->epoch_ns + deadline;
    struct timespec until = {ns / HR_CPU_FREQUENCY_HZ, ns % HR_CPU_FREQUENCY_HZ};
    pthread_cond_timedwait(&monitor->changed, &monitor->lock, &until);
}
