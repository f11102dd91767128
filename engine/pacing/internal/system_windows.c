#include "engine/pacing/internal/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <mmsystem.h>
#include <process.h>
#include <stdlib.h>

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

enum { NS_A_SECOND = 1000000000, NS_A_MS = 1000000, NS_A_TIMER_UNIT = 100 };

// A condition's wait ends on a tick of the system, so up to 1 ms late. It is used until this long
// before a deadline. The rest is slept on a finer timer, which nothing wakes, and so in short naps.
enum { LAST_STRETCH_NS = NS_A_MS, NAP_NS = 500000 };

struct hr_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
    HANDLE thread;
    void (*run)(void *context);
    void *context;
};

int64_t hr_monotonic_ns(void) {
    LARGE_INTEGER ticks, hertz;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&hertz);
    return ticks.QuadPart / hertz.QuadPart * NS_A_SECOND +
           ticks.QuadPart % hertz.QuadPart * NS_A_SECOND / hertz.QuadPart;
}

hr_monitor *hr_monitor_create(void) {
    hr_monitor *monitor = calloc(1, sizeof *monitor);
    if (monitor) {
        InitializeSRWLock(&monitor->lock);
        InitializeConditionVariable(&monitor->changed);
        timeBeginPeriod(1); // or a tick is 15.6 ms
    }
    return monitor;
}

static unsigned __stdcall thread_main(void *argument) {
    hr_monitor *monitor = argument;
    monitor->run(monitor->context);
    return 0;
}

bool hr_monitor_start_thread(hr_monitor *monitor, void (*run)(void *context), void *context) {
    if (!monitor->thread) {
        monitor->run = run;
        monitor->context = context;
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        monitor->thread = (HANDLE)_beginthreadex(NULL, 0, thread_main, monitor, 0, NULL);
    }
    return monitor->thread != NULL;
}

void hr_monitor_destroy(hr_monitor *monitor) {
    if (monitor->thread) {
        WaitForSingleObject(monitor->thread, INFINITE);
        CloseHandle(monitor->thread);
    }
    timeEndPeriod(1);
    free(monitor);
}

void hr_monitor_lock(hr_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void hr_monitor_unlock(hr_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void hr_monitor_wake_all(hr_monitor *monitor) {
    WakeAllConditionVariable(&monitor->changed);
}

// Before Windows 10 version 1803 there is no such timer.
static void nap(int64_t duration_ns) {
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (!timer) {
        Sleep(1);
        return;
    }
    LARGE_INTEGER due = {.QuadPart = -1 - duration_ns / NS_A_TIMER_UNIT}; // negative: from now
    if (SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    }
    CloseHandle(timer);
}

void hr_monitor_wait(hr_monitor *monitor, int64_t deadline_ns) {
    int64_t left_ns = deadline_ns - hr_monotonic_ns();
    int64_t coarse_ms = (left_ns - LAST_STRETCH_NS) / NS_A_MS;
    if (coarse_ms > 0) {
        SleepConditionVariableSRW(&monitor->changed, &monitor->lock,
                                  coarse_ms < INFINITE ? (DWORD)coarse_ms : INFINITE, 0);
    } else if (left_ns > 0) {
        hr_monitor_unlock(monitor);
        nap(left_ns < NAP_NS ? left_ns : NAP_NS);
        hr_monitor_lock(monitor);
    }
}
