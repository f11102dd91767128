#include "engine/base/output.h"

#include "engine/base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(hr_output *output, const char *path, hr_error *error) {
    hr_error_set(error, HR_ERROR_FILE, "%s: cannot write: %s", path, strerror(errno ? errno : EIO));
    hr_output_discard(output);
    return false;
}

// Takes over `descriptor`, which may be -1.
static bool open_stream(hr_output *output, int descriptor) {
    output->file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (descriptor >= 0 && !output->file) {
        close(descriptor);
    }
    return output->file != NULL;
}

static bool open_temporary(hr_output *output) {
    const char *slash = strrchr(output->path, '/');
    int folder_length = slash ? (int)(slash + 1 - output->path) : 0;
    char *name = NULL;
    if (asprintf(&name, "%.*s.headroom-%d-%llx.part", folder_length, output->path, (int)getpid(),
                 (long long)hr_now_ns()) < 0) {
        return false;
    }
    output->temporary = name;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", folder_length, output->path);
    output->nameless = open_stream(output, hr_open_nameless(folder));
    if (!output->nameless) {
        output->file = fopen(name, "wbx");
    }
    return output->file != NULL;
}

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// With `>> log`, /dev/stdout is a file that must be added to, not replaced.
static bool is_standard_output(const struct stat *target) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && is_same(target, &standard);
}

static bool open_directly(hr_output *output, const char *path, bool standard) {
    output->path = strdup(path);
    return output->path &&
           open_stream(output, standard ? dup(STDOUT_FILENO) : open(path, O_WRONLY));
}

static bool put_in_place(const hr_output *output) {
    int descriptor = fileno(output->file);
    return fsync(descriptor) == 0 &&
           (!output->nameless || hr_name_file(descriptor, output->temporary)) &&
           rename(output->temporary, output->path) == 0;
}

bool hr_output_open(hr_output *output, const char *path, hr_error *error) {
    *output = (hr_output){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !path[0])) {
        return fail_to_write(output, path, error);
    }
    bool standard = exists && is_standard_output(&old);
    if (standard || (exists && !S_ISREG(old.st_mode))) {
        return open_directly(output, path, standard) || fail_to_write(output, path, error);
    }
    output->path = exists ? realpath(path, NULL) : strdup(path);
    if (!output->path || (exists && access(path, W_OK) != 0) || !open_temporary(output)) {
        return fail_to_write(output, path, error);
    }
    if (exists) {
        fchmod(fileno(output->file), old.st_mode & ACCESSPERMS);
    }
    return true;
}

bool hr_output_commit(hr_output *output, hr_error *error) {
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (output->temporary && !put_in_place(output))) {
        return fail_to_write(output, output->path, error);
    }
    free(output->temporary);
    output->temporary = NULL;
    hr_output_discard(output);
    return true;
}

void hr_output_discard(hr_output *output) {
    if (output->file) {
        fclose(output->file);
        if (output->temporary) {
            unlink(output->temporary);
        }
    }
    free(output->temporary);
    free(output->path);
    *output = (hr_output){0};
}

bool hr_make_folders(const char *path, hr_error *error) {
    char *partial = NULL;
    if (asprintf(&partial, "%s/", path) < 0) {
        return hr_fail_memory(error);
    }
    int failure = path[0] ? 0 : ENOENT;
    for (char *slash = strchr(partial + 1, '/'); slash && !failure;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, ACCESSPERMS) != 0 && errno != EEXIST) {
            failure = errno;
        }
        *slash = '/';
    }
    if (!failure && access(partial, F_OK) != 0) {
        failure = errno;
    }
    free(partial);
    return !failure || hr_fail(error, HR_ERROR_FILE, "%s: cannot create the folder: %s", path,
                               strerror(failure));
}

bool hr_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same(&first, &second);
}
