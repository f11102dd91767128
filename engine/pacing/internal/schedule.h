// When the blanks come, and which time after each is the system's.
#pragma once

#include "engine/pacing/pacer.h"

enum { HR_SCHEDULE_ERAS = 16 };

// A run of refreshes with one rate and one reservation.
typedef struct hr_era {
    int64_t first_count; // the blank that opens it, and its time
    hr_ticks start;
    int64_t anchor_count; // the blank at which its rate began, and its time
    hr_ticks anchor;
    int64_t millihertz;
    hr_ticks period, period_floor; // rounded to nearest, and down
    hr_slices slices;
    hr_ticks slice;           // the system's time in each refresh
    hr_ticks reserved_before; // and in all earlier eras
} hr_era;

typedef struct hr_schedule {
    hr_era eras[HR_SCHEDULE_ERAS]; // newest first; the newest may be yet to start
    int era_count;
} hr_schedule;

void hr_schedule_init(hr_schedule *schedule, double refresh_hz, hr_slices slices);

// From the first blank after `now`.
void hr_schedule_change(hr_schedule *schedule, hr_ticks now, double refresh_hz, hr_slices slices);

hr_ticks hr_schedule_blank(const hr_schedule *schedule, int64_t count);

// The number of the last blank at or before `time`.
int64_t hr_schedule_count_at(const hr_schedule *schedule, hr_ticks time);

hr_refresh hr_schedule_refresh_at(const hr_schedule *schedule, hr_ticks time);

// The refresh period from the next blank on.
hr_ticks hr_schedule_period(const hr_schedule *schedule);

// All the system's time up to `time`.
hr_ticks hr_schedule_reserved_until(const hr_schedule *schedule, hr_ticks time);

// When the title's `work` ends if it begins at `start` and gives way to each slice.
hr_ticks hr_schedule_finish(const hr_schedule *schedule, hr_ticks start, hr_ticks work);
