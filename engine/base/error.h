// Errors that a user can cause. A function that can fail returns false or NULL and fills the
// caller's hr_error with one line that names the file or option and the cause. A programmer's
// error is an assertion instead.
#pragma once

#include "engine/base/linkage.h"

#include <stdbool.h>

HR_BEGIN_C

// Has the compiler check a function's format. To MinGW's GCC, plain "printf" is one without %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define HR_PRINTF(at, first) __attribute__((format(gnu_printf, at, first)))
#else
#define HR_PRINTF(at, first) __attribute__((format(printf, at, first)))
#endif

typedef enum hr_error_kind {
    HR_OK,
    HR_ERROR_USAGE,  // a wrong option or argument
    HR_ERROR_FILE,   // a file cannot be opened, read or written
    HR_ERROR_FORMAT, // its content is damaged or of an unknown kind
    HR_ERROR_LIMIT,  // a stated limit is passed
    HR_ERROR_MEMORY,
    HR_ERROR_SYSTEM, // a thread, window or device is not to be had
} hr_error_kind;

typedef struct hr_error {
    hr_error_kind kind;
    char message[1024]; // one line, no final full stop
} hr_error;

// Fills `error`, which may be NULL. Control characters in the message become '?'.
void hr_error_set(hr_error *error, hr_error_kind kind, const char *format, ...) HR_PRINTF(3, 4);

// hr_error_set as an expression that is false: `return hr_fail(error, kind, "...");`
#define hr_fail(...) (hr_error_set(__VA_ARGS__), hr_false())
#define hr_fail_memory(error) hr_fail(error, HR_ERROR_MEMORY, "out of memory")

static inline bool hr_false(void) {
    return false;
}

HR_END_C
