// What of file.h is the same on every system.
#include "engine/base/file.h"

#include "engine/base/internal/port.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_READ_BYTES = 4096 };

static bool fail_too_large(const char *path, size_t limit_bytes, hr_error *error) {
    bool mebibytes = limit_bytes >= 1 << 20;
    return hr_fail(error, HR_ERROR_LIMIT, "%s: larger than the limit of %zu %s", path,
                   mebibytes ? limit_bytes >> 20 : limit_bytes, mebibytes ? "MiB" : "bytes");
}

static bool read_stream(hr_bytes *bytes, FILE *stream, const char *path, size_t limit_bytes,
                        hr_error *error) {
    size_t expected = hr_known_size(path);
    for (size_t capacity = expected + FIRST_READ_BYTES; expected <= limit_bytes; capacity *= 2) {
        capacity = capacity > limit_bytes ? limit_bytes + 1 : capacity;
        char *grown = realloc(bytes->data, capacity + 1);
        if (!grown) {
            return hr_fail_memory(error);
        }
        bytes->data = grown;
        bytes->size += fread(grown + bytes->size, 1, capacity - bytes->size, stream);
        grown[bytes->size] = '\0';
        if (ferror(stream)) {
            return hr_fail(error, HR_ERROR_FILE, "%s: cannot read: %s", path, strerror(errno));
        }
        if (bytes->size < capacity) {
            return true;
        }
        expected = bytes->size;
    }
    return fail_too_large(path, limit_bytes, error);
}

bool hr_read_file(hr_bytes *bytes, const char *path, size_t limit_bytes, hr_error *error) {
    *bytes = (hr_bytes){0};
    FILE *stream = hr_open_to_read(path);
    if (!stream) {
        return hr_fail(error, HR_ERROR_FILE, "%s: cannot open: %s", path, strerror(errno));
    }
    bool complete = read_stream(bytes, stream, path, limit_bytes, error);
    fclose(stream);
    if (!complete) {
        free(bytes->data);
        *bytes = (hr_bytes){0};
    }
    return complete;
}

bool hr_make_folders(const char *path, hr_error *error) {
    hr_path partial;
    if (!hr_path_format(&partial, error, "%s/", path)) {
        return false;
    }
    // Only the result counts: parts such as "C:" and "//server" can be neither seen nor created.
    int failure = path[0] ? 0 : ENOENT;
    for (char *end = partial.text; (end = strpbrk(end + 1, HR_PATH_SEPARATORS));) {
        char separator = *end;
        *end = '\0';
        if (hr_file_kind_of(partial.text) != HR_FILE_FOLDER && !hr_create_folder(partial.text) &&
            !failure) {
            failure = errno == EEXIST ? ENOTDIR : errno;
        }
        *end = separator;
    }
    return hr_file_kind_of(path) == HR_FILE_FOLDER ||
           hr_fail(error, HR_ERROR_FILE, "%s: cannot create the folder: %s", path,
                   strerror(failure));
}
