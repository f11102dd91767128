// cmocka, and what many tests need beside it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

// Return this from main to report the whole program as skipped.
enum { TEST_SKIPPED = 77 };

#define TEST(name) static void name(void **state __attribute__((unused)))

// A path, by value.
typedef struct test_path {
    char text[1024];
} test_path;

// The path of `name` in this program's scratch folder, which is removed at exit.
test_path scratch_path(const char *name);

// Writes `text` to scratch_path(name).
test_path scratch_file(const char *name, const char *text);

// A file to print into, one at a time. scratch_close gives its text, which the next call replaces.
FILE *scratch_open(void);
const char *scratch_close(FILE *file);

void assert_file_holds(const char *path, const char *text);

// The path of `name` under $HEADROOM_SAMPLES. Skips the running test if that is unset.
test_path sample_path(const char *name);

// Ends a file named test_NAME.simd.c in place of `main`: its tests then run once for each supported
// instruction set.
#define KERNEL_TESTS(...)                                                                          \
    typedef int test_group(void);                                                                  \
    HR_DECLARE_KERNELS(test_group, run_tests);                                                     \
    int HR_KERNEL(run_tests)(void) {                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }                                                                                              \
    KERNEL_TESTS_MAIN

#ifdef HR_ISA_IS_FIRST
#define KERNEL_TESTS_MAIN                                                                          \
    int main(void) {                                                                               \
        int failed = 0;                                                                            \
        for (hr_isa isa = 0; isa < HR_ISA_COUNT; isa++) {                                          \
            failed += hr_isa_supported(isa) ? HR_PICK_KERNEL(run_tests, isa)() : 0;                \
        }                                                                                          \
        return failed;                                                                             \
    }
#else
#define KERNEL_TESTS_MAIN
#endif
