#include "engine/base/signals.h"
#include "tests/support/support.h"

#include <signal.h>

static volatile sig_atomic_t calls;

static void count_call(int number) {
    (void)number;
    calls++;
}

TEST(the_last_watcher_of_stops_puts_the_programs_handler_back) {
    signal(SIGCONT, count_call);
    hr_watch_stops();
    hr_watch_stops();
    hr_unwatch_stops();
    raise(SIGCONT);
    assert_true(hr_stop_count() == 1 && calls == 0);
    hr_unwatch_stops();
    raise(SIGCONT);
    assert_true(hr_stop_count() == 1 && calls == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_watcher_of_stops_puts_the_programs_handler_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
