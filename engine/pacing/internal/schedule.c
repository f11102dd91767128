#include "engine/pacing/internal/schedule.h"

#include <math.h>
#include <string.h>

#define TICKS_PER_KILOSECOND (INT64_C(1000) * HR_CPU_FREQUENCY_HZ)

#define SENSOR_SHARE 0.045
#define EXCLUSIVE_SHARE 0.04
#define SHARED_SHARE 0.03

hr_slices hr_reservation_slices(const hr_reservation *reservation) {
    bool variable = reservation->availability == HR_AVAILABILITY_VARIABLE;
    bool exclusive =
        reservation->availability == HR_AVAILABILITY_FIXED || (variable && reservation->snapped);
    hr_slices slices = {
        .sensor = reservation->sensor ? SENSOR_SHARE : 0,
        .exclusive = exclusive ? EXCLUSIVE_SHARE : 0,
        .shared = variable && !exclusive ? SHARED_SHARE * reservation->shared_demand : 0,
    };
    slices.total = slices.sensor + slices.exclusive + slices.shared;
    return slices;
}

// Blank n comes n / rate seconds after the anchor. It is worked out from n in whole numbers, so no
// error builds up; the period's whole ticks are split off to keep the product within 64 bits.
static hr_ticks era_blank(const hr_era *era, int64_t count) {
    int64_t n = count - era->anchor_count, rate = era->millihertz;
    return era->anchor + n * era->period_floor +
           (n * (TICKS_PER_KILOSECOND - era->period_floor * rate) + rate / 2) / rate;
}

static int64_t era_count_at(const hr_era *era, hr_ticks time) {
    double refreshes =
        (double)(time - era->anchor) * (double)era->millihertz / (double)TICKS_PER_KILOSECOND;
    int64_t nearest = era->anchor_count + llround(refreshes);
    return era_blank(era, nearest) <= time ? nearest : nearest - 1;
}

static const hr_era *era_at(const hr_schedule *schedule, hr_ticks time) {
    const hr_era *era = schedule->eras;
    while (time < era->start && era + 1 < schedule->eras + schedule->era_count) {
        era++;
    }
    return era;
}

static void set_rate_and_slices(hr_era *era, double refresh_hz, hr_slices slices) {
    int64_t millihertz = llround(refresh_hz * 1000);
    if (millihertz != era->millihertz) {
        era->anchor_count = era->first_count;
        era->anchor = era->start;
    }
    era->millihertz = millihertz;
    era->period = (TICKS_PER_KILOSECOND + millihertz / 2) / millihertz;
    era->period_floor = TICKS_PER_KILOSECOND / millihertz;
    era->slices = slices;
    era->slice = llround(slices.total * (double)era->period);
}

void hr_schedule_init(hr_schedule *schedule, double refresh_hz, hr_slices slices) {
    *schedule = (hr_schedule){.era_count = 1};
    set_rate_and_slices(&schedule->eras[0], refresh_hz, slices);
}

void hr_schedule_change(hr_schedule *schedule, hr_ticks now, double refresh_hz, hr_slices slices) {
    hr_era *newest = &schedule->eras[0];
    if (llround(refresh_hz * 1000) == newest->millihertz && slices.total == newest->slices.total) {
        return;
    }
    if (newest->start <= now) {
        hr_era next = *newest;
        next.first_count = era_count_at(newest, now) + 1;
        next.start = era_blank(newest, next.first_count);
        next.reserved_before = hr_schedule_reserved_until(schedule, next.start);
        memmove(newest + 1, newest, (HR_SCHEDULE_ERAS - 1) * sizeof *newest);
        *newest = next;
        schedule->era_count += schedule->era_count < HR_SCHEDULE_ERAS;
    }
    set_rate_and_slices(newest, refresh_hz, slices);
}

hr_ticks hr_schedule_blank(const hr_schedule *schedule, int64_t count) {
    const hr_era *era = schedule->eras;
    while (count < era->first_count && era + 1 < schedule->eras + schedule->era_count) {
        era++;
    }
    return era_blank(era, count);
}

int64_t hr_schedule_count_at(const hr_schedule *schedule, hr_ticks time) {
    return era_count_at(era_at(schedule, time), time);
}

hr_refresh hr_schedule_refresh_at(const hr_schedule *schedule, hr_ticks time) {
    const hr_era *era = era_at(schedule, time);
    int64_t count = era_count_at(era, time);
    hr_refresh refresh = {
        .count = count, .start = era_blank(era, count), .end = era_blank(era, count + 1)};
    if (count > 0) { // the clock's start is no blank
        refresh.slices = era->slices;
        refresh.reserved = era->slice;
    }
    return refresh;
}

hr_ticks hr_schedule_period(const hr_schedule *schedule) {
    return schedule->eras[0].period;
}

hr_ticks hr_schedule_reserved_until(const hr_schedule *schedule, hr_ticks time) {
    const hr_era *era = era_at(schedule, time);
    if (era->slice == 0) {
        return era->reserved_before;
    }
    int64_t count = era_count_at(era, time);
    int64_t whole_slices = count - (era->first_count > 0 ? era->first_count : 1);
    if (whole_slices < 0) {
        return era->reserved_before;
    }
    hr_ticks since_blank = time - era_blank(era, count);
    return era->reserved_before + whole_slices * era->slice +
           (since_blank < era->slice ? since_blank : era->slice);
}

hr_ticks hr_schedule_finish(const hr_schedule *schedule, hr_ticks start, hr_ticks work) {
    hr_ticks time = start;
    while (work > 0 && (time < schedule->eras[0].start || schedule->eras[0].slice > 0)) {
        hr_refresh refresh = hr_schedule_refresh_at(schedule, time);
        if (time < refresh.start + refresh.reserved) {
            time = refresh.start + refresh.reserved;
        }
        hr_ticks done = work < refresh.end - time ? work : refresh.end - time;
        time += done;
        work -= done;
    }
    return time + work;
}
