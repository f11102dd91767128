// The names of files, as UTF-8 text. Nothing here touches a disk; file.h does.
#pragma once

#include "engine/base/error.h"
#include "engine/base/linkage.h"

HR_BEGIN_C

enum { HR_PATH_MAX = 4096 };

// What ends a folder's name in a path that a user gives. Paths are put together with '/'
// everywhere.
#ifdef _WIN32
#define HR_PATH_SEPARATORS "/\\"
#else
#define HR_PATH_SEPARATORS "/"
#endif

// A path, by value.
typedef struct hr_path {
    char text[HR_PATH_MAX];
} hr_path;

// Prints into `path`. Fails with HR_ERROR_LIMIT if it is too long.
bool hr_path_format(hr_path *path, hr_error *error, const char *format, ...) HR_PRINTF(3, 4);

// What follows the last separator of `path`.
const char *hr_path_name(const char *path);

// The folder that `path` lies in, with a separator at its end; "./" for a bare name.
hr_path hr_path_folder(const char *path);

HR_END_C
