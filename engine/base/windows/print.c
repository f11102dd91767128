// MinGW's printf hands a console one byte at a time, which is slow and splits the characters of
// UTF-8. The linker sends its calls here, so that a console gets each text whole, as UTF-16.
#include "engine/base/system.h"
#include "engine/base/windows/win32.h"

#include <stdarg.h>
#include <stdlib.h>

static bool write_console(FILE *stream, const char *text, int length) {
    wchar_t *wide = malloc(((size_t)length + 1) * sizeof *wide);
    DWORD count = wide ? MultiByteToWideChar(CP_UTF8, 0, text, length, wide, length) : 0;
    bool written = wide && fflush(stream) == 0 &&
                   WriteConsoleW(hr_handle_of(stream), wide, count, &count, NULL);
    free(wide);
    return written;
}

// NOLINTBEGIN: the linker chooses these names
int __real___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);
int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments);

int __wrap___mingw_vfprintf(FILE *stream, const char *format, va_list arguments) {
    if ((stream != stdout && stream != stderr) || !hr_is_terminal(stream)) {
        return __real___mingw_vfprintf(stream, format, arguments);
    }
    char *text = NULL;
    int length = __mingw_vasprintf(&text, format, arguments);
    length = length >= 0 && write_console(stream, text, length) ? length : -1;
    free(text);
    return length;
}
// NOLINTEND
