#include "engine/base/signals.h"

#include "engine/base/scalar.h"
#include "engine/base/system.h"

#include <signal.h>
#include <stdatomic.h>

// Tools such as timeout signal a process and then its group, which must count as one request.
static const int64_t repeat_after_ns = 500000000;

static _Atomic int64_t first_interrupt_ns;

static atomic_int stop_count;
static int stop_watchers;
static struct sigaction before_watching;

static void note_interrupt(int number) {
    int64_t now_ns = hr_now_ns(); // clock_gettime, which a handler may call
    int64_t first_ns = 0;
    if (!atomic_compare_exchange_strong(&first_interrupt_ns, &first_ns, now_ns) &&
        now_ns - first_ns > repeat_after_ns) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void hr_catch_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    for (int i = 0; i < HR_COUNT(numbers); i++) {
        struct sigaction before;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN) { // under nohup
            sigaction(SIGHUP, &before, NULL);
        }
    }
}

bool hr_interrupted(void) {
    return atomic_load(&first_interrupt_ns) != 0;
}

static void count_stop(int number) {
    (void)number;
    atomic_fetch_add(&stop_count, 1);
}

void hr_watch_stops(void) {
    if (stop_watchers++ == 0) {
        struct sigaction action = {.sa_handler = count_stop, .sa_flags = SA_RESTART};
        sigaction(SIGCONT, &action, &before_watching);
    }
}

void hr_unwatch_stops(void) {
    if (--stop_watchers == 0) {
        sigaction(SIGCONT, &before_watching, NULL);
    }
}

int hr_stop_count(void) {
    return atomic_load(&stop_count);
}
