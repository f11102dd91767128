// <windows.h>, and how its ways meet those of the C library. The program's manifest makes UTF-8 the
// code page, so the functions that end in A take and give UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdbool.h>
#include <stdio.h>

// Sets errno from GetLastError, and returns false.
bool hr_fail_as_errno(void);

// CreateFile, leaving others free to read, write and delete the file. NULL and errno on failure.
HANDLE hr_open_handle(const char *path, DWORD access, DWORD disposition);

// A binary stream that takes over `handle`, which may be NULL. `mode` is "rb" or "wb".
FILE *hr_stream_of(HANDLE handle, const char *mode);

HANDLE hr_handle_of(FILE *stream);
