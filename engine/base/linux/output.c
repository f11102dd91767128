#include "engine/base/internal/port.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Takes over `descriptor`, which may be -1.
static FILE *stream_of(int descriptor) {
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !stream) {
        close(descriptor);
    }
    return stream;
}

// With `>> log`, /dev/stdout is a file that must be added to, not opened anew.
FILE *hr_open_stream_to_write(const char *path) {
    return stream_of(hr_is_standard_output(path) ? dup(STDOUT_FILENO) : open(path, O_WRONLY));
}

// Opens a file that has no name yet, and so vanishes with the process; or returns -1.
static int open_nameless(const char *folder) {
    bool nameable = access("/proc/self/fd", X_OK) == 0;
    return nameable ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE) : -1;
}

static bool give_name(int descriptor, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool hr_open_temporary(hr_output *output) {
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (exists && access(output->path, W_OK) != 0) {
        return false;
    }
    output->file = stream_of(open_nameless(hr_path_folder(output->path).text));
    if (!output->file) {
        output->file = fopen(output->temporary, "wbx");
    }
    if (output->file && exists) {
        fchmod(fileno(output->file), old.st_mode & ACCESSPERMS);
    }
    return output->file != NULL;
}

bool hr_put_in_place(hr_output *output) {
    int descriptor = fileno(output->file);
    bool named = access(output->temporary, F_OK) == 0;
    return fsync(descriptor) == 0 && (named || give_name(descriptor, output->temporary)) &&
           rename(output->temporary, output->path) == 0;
}
