// cmocka, and what many tests need beside it.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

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

// The path of `name` under $HEADROOM_SAMPLES. Skips the running test if that is unset.
test_path sample_path(const char *name);
