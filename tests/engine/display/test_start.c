// A display that cannot get its memory or its threads. The linker sends those calls here.
#include "engine/base/system.h"
#include "engine/base/thread.h"
#include "engine/display/display.h"
#include "tests/support/support.h"

static int requests_left = -1; // before the one that fails; negative for no failure
static hr_error_kind refused;

static bool refuses(hr_error_kind kind) {
    if (requests_left < 0 || requests_left-- > 0) {
        return false;
    }
    refused = kind;
    return true;
}

// NOLINTBEGIN: the linker chooses these names
typeof(hr_thread_start) __real_hr_thread_start, __wrap_hr_thread_start;
typeof(hr_allocate_large) __real_hr_allocate_large, __wrap_hr_allocate_large;
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);

bool __wrap_hr_thread_start(hr_thread *thread, hr_thread_function *run, void *context,
                            hr_error *error) {
    return refuses(HR_ERROR_SYSTEM) ? hr_fail(error, HR_ERROR_SYSTEM, "no thread")
                                    : __real_hr_thread_start(thread, run, context, error);
}

void *__wrap_hr_allocate_large(size_t size) {
    return refuses(HR_ERROR_MEMORY) ? NULL : __real_hr_allocate_large(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return refuses(HR_ERROR_MEMORY) ? NULL : __real_calloc(count, size);
}
// NOLINTEND

TEST(each_failure_while_starting_is_reported_by_its_kind) {
    int failures[HR_ERROR_SYSTEM + 1] = {0};
    for (int granted = 0; failures[HR_OK] == 0; granted++) {
        hr_error error = {0};
        refused = HR_OK;
        requests_left = granted;
        hr_jobs *jobs = hr_jobs_create(2, &error);
        hr_display_options options = {
            64, 36, 64, 36, jobs, hr_isa_best(), .pacing = hr_pacer_defaults()};
        hr_display *display = jobs ? hr_display_create(&options, &error) : NULL;
        requests_left = -1;
        assert_int_equal(error.kind, refused);
        assert_int_equal(display != NULL, refused == HR_OK);
        failures[refused]++;
        hr_display_destroy(display);
        hr_jobs_destroy(jobs);
    }
    assert_int_equal(failures[HR_ERROR_SYSTEM], 5); // two workers, and the display's three
    assert_true(failures[HR_ERROR_MEMORY] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failure_while_starting_is_reported_by_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
