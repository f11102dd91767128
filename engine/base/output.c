#include "engine/base/output.h"

#include "engine/base/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(hr_output *output, const char *path, hr_error *error) {
    hr_error_set(error, HR_ERROR_FILE, "%s: cannot write: %s", path, strerror(errno ? errno : EIO));
    hr_output_discard(output);
    return false;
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
    output->file = fopen(name, "wbx");
    return output->file != NULL;
}

bool hr_output_open(hr_output *output, const char *path, hr_error *error) {
    *output = (hr_output){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !path[0])) {
        return fail_to_write(output, path, error);
    }
    if (exists && !S_ISREG(old.st_mode)) {
        output->path = strdup(path);
        output->file = output->path ? fopen(path, "wb") : NULL;
        return output->file || fail_to_write(output, path, error);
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
    if (fflush(output->file) != 0 || ferror(output->file)) {
        return fail_to_write(output, output->path, error);
    }
    if (output->temporary &&
        (fsync(fileno(output->file)) != 0 || rename(output->temporary, output->path) != 0)) {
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
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
