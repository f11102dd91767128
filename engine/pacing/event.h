// An event that threads can wait for: the listener of a notification. Any thread may use it.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hr_event hr_event;

typedef enum hr_event_reset {
    HR_EVENT_AUTO_RESET,   // a signal lets one wait through
    HR_EVENT_MANUAL_RESET, // it stays signalled until hr_event_clear
} hr_event_reset;

// Not signalled at first. NULL if there is no memory.
hr_event *hr_event_create(hr_event_reset reset);
void hr_event_destroy(hr_event *event);

void hr_event_signal(hr_event *event);
void hr_event_clear(hr_event *event);

// Whether the event is signalled within `timeout_ms` of real time. 0 only looks.
bool hr_event_wait(hr_event *event, int timeout_ms);

#ifdef __cplusplus
}
#endif
