#include "engine/base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void hr_error_set(hr_error *error, hr_error_kind kind, const char *format, ...) {
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
    for (char *c = error->message; *c; c++) {
        if (iscntrl((unsigned char)*c)) {
            *c = '?';
        }
    }
}
