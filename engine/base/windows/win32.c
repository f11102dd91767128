#include "engine/base/windows/win32.h"

#include "engine/base/scalar.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

bool hr_fail_as_errno(void) {
    static const struct {
        DWORD cause;
        int number;
    } causes[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},    {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},     {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_FILE_EXISTS, EEXIST},      {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_ACCESS_DENIED, EACCES},    {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_WRITE_PROTECT, EROFS},     {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_INVALID_NAME, EINVAL},     {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    };
    DWORD cause = GetLastError();
    errno = EIO;
    for (int i = 0; i < HR_COUNT(causes); i++) {
        errno = causes[i].cause == cause ? causes[i].number : errno;
    }
    return false;
}

HANDLE hr_open_handle(const char *path, DWORD access, DWORD disposition) {
    // Without any access, folders may be opened too.
    HANDLE handle =
        CreateFileA(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    disposition, access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return handle != INVALID_HANDLE_VALUE || hr_fail_as_errno() ? handle : NULL;
}

FILE *hr_stream_of(HANDLE handle, const char *mode) {
    int descriptor = handle ? _open_osfhandle((intptr_t)handle, _O_BINARY) : -1;
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (descriptor >= 0 && !stream) {
        _close(descriptor);
    } else if (handle && !stream) {
        CloseHandle(handle);
    }
    return stream;
}

HANDLE hr_handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}
