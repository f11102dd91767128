// Reading files, and asking about them. Links are followed, and /dev/stdin and /dev/stdout mean the
// same on every system. Any thread.
#pragma once

#include "engine/base/path.h"

#include <stddef.h>

HR_BEGIN_C

typedef struct hr_bytes {
    char *data; // followed by a NUL; release it with free
    size_t size;
} hr_bytes;

// Reads a file or a pipe to its end. Past the limit it fails with HR_ERROR_LIMIT: at once, if the
// size is known beforehand. On failure there is nothing to release.
bool hr_read_file(hr_bytes *bytes, const char *path, size_t limit_bytes, hr_error *error);

typedef enum hr_file_kind {
    HR_FILE_MISSING,
    HR_FILE_REGULAR,
    HR_FILE_FOLDER,
    HR_FILE_STREAM,      // a device or a pipe; or standard output, wherever that leads
    HR_FILE_UNREACHABLE, // such as in a folder that may not be entered; errno says why
} hr_file_kind;

hr_file_kind hr_file_kind_of(const char *path);

// Whether both paths exist and lead to one file.
bool hr_same_file(const char *a, const char *b);

// Whether what is written to `path` gets mixed with what the program prints.
bool hr_is_standard_output(const char *path);

// The full path of a file that exists, without links. On failure errno is set.
bool hr_real_path(hr_path *real, const char *path);

// The file that writing to `path` changes or creates: itself, or where its links lead.
hr_path hr_link_target(const char *path);

// Calls `visit` with the name of each entry but "." and "..", in no particular order. On failure
// errno is set.
bool hr_list_folder(const char *folder, void (*visit)(void *context, const char *name),
                    void *context);

// Creates the folder `path` and any parents that it lacks.
bool hr_make_folders(const char *path, hr_error *error);

// The running program's file, with links resolved.
bool hr_program_path(hr_path *path);

// Where programs keep this user's files. On Linux those are $XDG_CONFIG_HOME (~/.config) and
// $XDG_DATA_HOME (~/.local/share); on Windows both are %APPDATA%.
typedef enum hr_user_files { HR_USER_SETTINGS, HR_USER_DATA } hr_user_files;
hr_path hr_user_folder(hr_user_files which);

HR_END_C
