#include "engine/base/thread.h"

#include "engine/base/system.h"
#include "engine/base/windows/win32.h"

#include <errno.h>
#include <process.h>
#include <string.h>

enum { NS_PER_MS = 1000000 };

static unsigned __stdcall thread_main(void *argument) {
    const hr_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool hr_thread_start(hr_thread *thread, hr_thread_function *run, void *context, hr_error *error) {
    *thread = (hr_thread){.run = run, .context = context};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    thread->handle = (HANDLE)_beginthreadex(NULL, HR_STACK_BYTES, thread_main, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle ||
           hr_fail(error, HR_ERROR_SYSTEM, "cannot start a thread: %s", strerror(errno));
}

void hr_thread_join(hr_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void hr_thread_yield(void) {
    SwitchToThread();
}

// Rounded up. Waits are as fine as that once hr_prepare_process has asked for it.
static DWORD whole_ms(int64_t duration_ns) {
    return (DWORD)((duration_ns + NS_PER_MS - 1) / NS_PER_MS);
}

void hr_sleep_ns(int64_t duration_ns) {
    if (duration_ns > 0) {
        Sleep(whole_ms(duration_ns));
    }
}

void hr_lock_take(hr_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void hr_lock_release(hr_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void hr_condition_wake_one(hr_condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void hr_condition_wake_all(hr_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void hr_condition_wait(hr_condition *condition, hr_lock *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void hr_condition_wait_until(hr_condition *condition, hr_lock *lock, int64_t deadline_ns) {
    int64_t left_ns = deadline_ns - hr_now_ns();
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock,
                              left_ns > 0 ? whole_ms(left_ns) : 0, 0);
}
