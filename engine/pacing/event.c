#include "engine/pacing/event.h"

#include "engine/pacing/monitor.h"

#include <stdlib.h>

struct hr_event {
    hr_monitor monitor;
    hr_event_reset reset;
    bool signalled;
};

hr_event *hr_event_create(hr_event_reset reset) {
    hr_event *event = calloc(1, sizeof *event);
    if (event) {
        hr_monitor_init(&event->monitor);
        event->reset = reset;
    }
    return event;
}

void hr_event_destroy(hr_event *event) {
    if (event) {
        hr_monitor_destroy(&event->monitor);
        free(event);
    }
}

static void set_state(hr_event *event, bool signalled) {
    pthread_mutex_lock(&event->monitor.lock);
    event->signalled = signalled;
    pthread_cond_broadcast(&event->monitor.changed);
    pthread_mutex_unlock(&event->monitor.lock);
}

void hr_event_signal(hr_event *event) {
    set_state(event, true);
}

void hr_event_clear(hr_event *event) {
    set_state(event, false);
}

bool hr_event_wait(hr_event *event, int timeout_ms) {
    hr_clock clock = hr_clock_start(HR_TIME_REAL);
    hr_ticks deadline = hr_ticks_from_ms(timeout_ms);
    pthread_mutex_lock(&event->monitor.lock);
    while (!event->signalled && hr_clock_now(&clock) < deadline) {
        hr_monitor_wait(&event->monitor, &clock, deadline);
    }
    bool signalled = event->signalled;
    if (event->reset == HR_EVENT_AUTO_RESET) {
        event->signalled = false;
    }
    pthread_mutex_unlock(&event->monitor.lock);
    return signalled;
}
