#include "engine/base/file.h"

#include "engine/base/internal/port.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINKS_MAX = 40 }; // in a row, as in the kernel

static_assert(HR_PATH_MAX >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool hr_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same(&first, &second);
}

bool hr_is_standard_output(const char *path) {
    struct stat target, standard;
    return stat(path, &target) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           is_same(&target, &standard) && !hr_same_file(path, "/dev/null");
}

hr_file_kind hr_file_kind_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT || errno == ENOTDIR ? HR_FILE_MISSING : HR_FILE_UNREACHABLE;
    }
    if (S_ISDIR(status.st_mode)) {
        return HR_FILE_FOLDER;
    }
    return S_ISREG(status.st_mode) && !hr_is_standard_output(path) ? HR_FILE_REGULAR
                                                                   : HR_FILE_STREAM;
}

size_t hr_known_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

FILE *hr_open_to_read(const char *path) {
    return fopen(path, "rb");
}

bool hr_create_new(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool hr_real_path(hr_path *real, const char *path) {
    return realpath(path, real->text) != NULL;
}

hr_path hr_link_target(const char *path) {
    hr_path target;
    hr_path_format(&target, NULL, "%s", path);
    for (int links = 0; links < LINKS_MAX; links++) {
        hr_path next = {0};
        if (readlink(target.text, next.text, sizeof next.text - 1) <= 0) {
            break;
        }
        hr_path folder = hr_path_folder(target.text);
        hr_path_format(&target, NULL, "%s%s", next.text[0] == '/' ? "" : folder.text, next.text);
    }
    return target;
}

bool hr_list_folder(const char *folder, void (*visit)(void *context, const char *name),
                    void *context) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(context, entry->d_name);
        }
    }
    closedir(listing);
    return true;
}

bool hr_create_folder(const char *path) {
    return mkdir(path, ACCESSPERMS) == 0;
}

bool hr_program_path(hr_path *path) {
    return hr_real_path(path, "/proc/self/exe");
}

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home && home[0]) {
        return home;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
}

hr_path hr_user_folder(hr_user_files which) {
    bool data = which == HR_USER_DATA;
    const char *chosen = getenv(data ? "XDG_DATA_HOME" : "XDG_CONFIG_HOME");
    hr_path folder;
    if (chosen && chosen[0] == '/') { // the XDG rules say to ignore a relative path
        hr_path_format(&folder, NULL, "%s", chosen);
    } else {
        hr_path_format(&folder, NULL, "%s/%s", home_folder(), data ? ".local/share" : ".config");
    }
    return folder;
}
