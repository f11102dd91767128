#include "engine/base/windows/win32.h"
#include "tests/support/support.h"

TEST(text_is_utf8) {
    assert_int_equal(GetACP(), CP_UTF8);
}

TEST(a_window_is_measured_in_pixels_on_every_monitor) {
    assert_int_equal(GetAwarenessFromDpiAwarenessContext(GetThreadDpiAwarenessContext()),
                     DPI_AWARENESS_PER_MONITOR_AWARE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_utf8),
        cmocka_unit_test(a_window_is_measured_in_pixels_on_every_monitor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
