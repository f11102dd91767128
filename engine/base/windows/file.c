#include "engine/base/file.h"

#include "engine/base/internal/port.h"
#include "engine/base/windows/win32.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char standard_input[] = "/dev/stdin", standard_output[] = "/dev/stdout";

typedef struct file_facts {
    hr_file_kind kind;
    BY_HANDLE_FILE_INFORMATION about; // zero unless it is on a disk
} file_facts;

static file_facts facts_of_handle(HANDLE handle) {
    file_facts facts = {.kind = HR_FILE_STREAM};
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts.about)) {
        bool folder = facts.about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        facts.kind = folder ? HR_FILE_FOLDER : HR_FILE_REGULAR;
    }
    return facts;
}

static file_facts facts_of(const char *path) {
    // To open a named pipe would use up its connection.
    if (strcmp(path, standard_input) == 0 || strcmp(path, standard_output) == 0 ||
        _strnicmp(path, "\\\\.\\pipe\\", strlen("\\\\.\\pipe\\")) == 0) {
        return (file_facts){.kind = HR_FILE_STREAM};
    }
    HANDLE handle = hr_open_handle(path, 0, OPEN_EXISTING);
    if (!handle) {
        bool missing = errno == ENOENT || errno == ENOTDIR;
        return (file_facts){.kind = missing ? HR_FILE_MISSING : HR_FILE_UNREACHABLE};
    }
    file_facts facts = facts_of_handle(handle);
    CloseHandle(handle);
    return facts;
}

// Some network drives give every file the index 0.
static bool is_same(file_facts a, file_facts b) {
    return (a.about.nFileIndexLow || a.about.nFileIndexHigh) &&
           a.about.dwVolumeSerialNumber == b.about.dwVolumeSerialNumber &&
           a.about.nFileIndexHigh == b.about.nFileIndexHigh &&
           a.about.nFileIndexLow == b.about.nFileIndexLow;
}

bool hr_same_file(const char *a, const char *b) {
    hr_path first, second;
    return is_same(facts_of(a), facts_of(b)) ||
           (hr_real_path(&first, a) && hr_real_path(&second, b) &&
            strcmp(first.text, second.text) == 0);
}

bool hr_is_standard_output(const char *path) {
    return strcmp(path, standard_output) == 0 ||
           is_same(facts_of(path), facts_of_handle(hr_handle_of(stdout)));
}

hr_file_kind hr_file_kind_of(const char *path) {
    hr_file_kind kind = facts_of(path).kind;
    return kind == HR_FILE_REGULAR && hr_is_standard_output(path) ? HR_FILE_STREAM : kind;
}

size_t hr_known_size(const char *path) {
    file_facts facts = facts_of(path);
    size_t size = (size_t)facts.about.nFileSizeHigh << 32 | facts.about.nFileSizeLow;
    return facts.kind == HR_FILE_REGULAR ? size : 0;
}

// A stream of its own onto a standard one.
static FILE *duplicate(FILE *standard, const char *mode) {
    HANDLE process = GetCurrentProcess(), copy = NULL;
    if (_fileno(standard) < 0 || !DuplicateHandle(process, hr_handle_of(standard), process, &copy,
                                                  0, FALSE, DUPLICATE_SAME_ACCESS)) {
        errno = EBADF;
    }
    return hr_stream_of(copy, mode);
}

FILE *hr_open_to_read(const char *path) {
    if (strcmp(path, standard_input) == 0) {
        return duplicate(stdin, "rb");
    }
    if (facts_of(path).kind == HR_FILE_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    return hr_stream_of(hr_open_handle(path, GENERIC_READ, OPEN_EXISTING), "rb");
}

FILE *hr_open_stream_to_write(const char *path) {
    return hr_is_standard_output(path)
               ? duplicate(stdout, "wb")
               : hr_stream_of(hr_open_handle(path, GENERIC_WRITE, OPEN_EXISTING), "wb");
}

bool hr_create_new(const char *path) {
    HANDLE handle = hr_open_handle(path, GENERIC_WRITE, CREATE_NEW);
    return handle && CloseHandle(handle);
}

bool hr_create_folder(const char *path) {
    return CreateDirectoryA(path, NULL) || hr_fail_as_errno();
}

// Windows answers \\?\C:\... or \\?\UNC\server\..., in which a '/' that is added later would not
// count as a separator. Some drives cannot answer at all; there, links stay as they are.
bool hr_real_path(hr_path *real, const char *path) {
    static const char mark[] = "\\\\?\\", network_mark[] = "\\\\?\\UNC\\";
    HANDLE handle = hr_open_handle(path, 0, OPEN_EXISTING);
    if (!handle) {
        return false;
    }
    hr_path found;
    DWORD length = GetFinalPathNameByHandleA(handle, found.text, HR_PATH_MAX, 0);
    CloseHandle(handle);
    length = length ? length : GetFullPathNameA(path, HR_PATH_MAX, found.text, NULL);
    if (length == 0 || length >= HR_PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (strncmp(found.text, network_mark, strlen(network_mark)) == 0) {
        return hr_path_format(real, NULL, "\\\\%s", found.text + strlen(network_mark));
    }
    bool marked = strncmp(found.text, mark, strlen(mark)) == 0;
    return hr_path_format(real, NULL, "%s", found.text + (marked ? strlen(mark) : 0));
}

hr_path hr_link_target(const char *path) {
    DWORD attributes = GetFileAttributesA(path);
    bool link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    hr_path target;
    if (!link || !hr_real_path(&target, path)) {
        hr_path_format(&target, NULL, "%s", path);
    }
    return target;
}

// FindFirstFileA has room for 260 bytes of a name, which is a third of what it may need.
bool hr_list_folder(const char *folder, void (*visit)(void *context, const char *name),
                    void *context) {
    hr_path text;
    wchar_t pattern[HR_PATH_MAX];
    hr_path_format(&text, NULL, "%s/*", folder);
    MultiByteToWideChar(CP_ACP, 0, text.text, -1, pattern, HR_PATH_MAX);
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_FILE_NOT_FOUND || hr_fail_as_errno(); // an empty drive
    }
    do {
        WideCharToMultiByte(CP_ACP, 0, entry.cFileName, -1, text.text, HR_PATH_MAX, NULL, NULL);
        if (strcmp(text.text, ".") != 0 && strcmp(text.text, "..") != 0) {
            visit(context, text.text);
        }
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

bool hr_program_path(hr_path *path) {
    hr_path given;
    return GetModuleFileNameA(NULL, given.text, HR_PATH_MAX) && hr_real_path(path, given.text);
}

hr_path hr_user_folder(hr_user_files which) {
    (void)which;
    const char *profile = getenv("APPDATA");
    hr_path folder;
    hr_path_format(&folder, NULL, "%s", profile && profile[0] ? profile : ".");
    for (char *separator; (separator = strchr(folder.text, '\\'));) {
        *separator = '/'; // like those that will follow
    }
    return folder;
}
