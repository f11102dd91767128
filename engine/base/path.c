#include "engine/base/path.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool hr_path_format(hr_path *path, hr_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return length < HR_PATH_MAX ||
           hr_fail(error, HR_ERROR_LIMIT, "%.80s...: the path is too long", path->text);
}

const char *hr_path_name(const char *path) {
    for (const char *separator; (separator = strpbrk(path, HR_PATH_SEPARATORS));) {
        path = separator + 1;
    }
    return path;
}

hr_path hr_path_folder(const char *path) {
    int length = (int)(hr_path_name(path) - path);
    hr_path folder = {"./"};
    if (length > 0) {
        hr_path_format(&folder, NULL, "%.*s", length, path);
    }
    return folder;
}
