#include "engine/base/system.h"

#include "engine/base/scalar.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, LINE_MAX_BYTES = 512 };

int64_t hr_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

// Copies the rest of the first line of `path` that holds `key`. Leaves `value` empty without one.
static void read_value(const char *path, const char *key, char *value, size_t size) {
    value[0] = '\0';
    FILE *file = fopen(path, "r");
    if (!file) {
        return;
    }
    char line[LINE_MAX_BYTES];
    while (fgets(line, sizeof line, file)) {
        const char *found = strstr(line, key);
        if (found) {
            found += strlen(key);
            snprintf(value, size, "%.*s", (int)strcspn(found, "\n"), found);
            break;
        }
    }
    fclose(file);
}

static void read_group_file(const char *root, const char *group, const char *name, char *value,
                            size_t size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s/%s", root, group, name);
    read_value(path, "", value, size);
}

// Version 2 keeps "QUOTA PERIOD" in one file, with "max" for none; version 1 has a file for each,
// with -1 for none.
static int group_limit(const char *root, const char *group) {
    char text[64];
    char *rest = NULL;
    read_group_file(root, group, "cpu.max", text, sizeof text);
    long quota = strtol(text, &rest, 10);
    if (!text[0]) {
        read_group_file(root, group, "cpu.cfs_quota_us", text, sizeof text);
        quota = strtol(text, NULL, 10);
        read_group_file(root, group, "cpu.cfs_period_us", text, sizeof text);
    }
    long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (int)((quota + period - 1) / period) : 0;
}

static int tighter(int limit, int other) {
    return other > 0 && (limit == 0 || other < limit) ? other : limit;
}

int hr_cgroup_processor_limit(const char *root, const char *group) {
    char ancestor[LINE_MAX_BYTES];
    snprintf(ancestor, sizeof ancestor, "%s", group);
    int limit = group_limit(root, ancestor);
    for (char *slash = strrchr(ancestor, '/'); slash; slash = strrchr(ancestor, '/')) {
        *slash = '\0';
        limit = tighter(limit, group_limit(root, ancestor));
    }
    return limit;
}

int hr_processor_count(void) {
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    char group[LINE_MAX_BYTES];
    read_value("/proc/self/cgroup", "0::", group, sizeof group);
    count = tighter(count, hr_cgroup_processor_limit("/sys/fs/cgroup", group));
    read_value("/proc/self/cgroup", "cpuacct:", group, sizeof group);
    count = tighter(count, hr_cgroup_processor_limit("/sys/fs/cgroup/cpu", group));
    return hr_maxi(count, 1);
}

void hr_take_own_processor(int index, int count) {
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) != 0 || CPU_COUNT(&set) != count) {
        return;
    }
    for (int processor = 0; processor < CPU_SETSIZE; processor++) {
        if (CPU_ISSET(processor, &set) && index-- != 0) {
            CPU_CLR(processor, &set);
        }
    }
    sched_setaffinity(0, sizeof set, &set);
}

void hr_processor_name(char *name, size_t size) {
    read_value("/proc/cpuinfo", "model name\t: ", name, size);
    if (!name[0]) {
        snprintf(name, size, "unknown");
    }
}

bool hr_program_path(char *path, size_t size) {
    ssize_t length = readlink("/proc/self/exe", path, size);
    if (length <= 0 || (size_t)length >= size) {
        return false;
    }
    path[length] = '\0';
    return true;
}

int hr_open_nameless(const char *folder) {
    bool nameable = access("/proc/self/fd", X_OK) == 0;
    return nameable ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE) : -1;
}

bool hr_name_file(int descriptor, const char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

void *hr_allocate_large(size_t size) {
    bool huge = size >= HUGE_PAGE;
    void *memory = NULL;
    if (posix_memalign(&memory, huge ? HUGE_PAGE : CACHE_LINE, size ? size : 1) != 0) {
        return NULL;
    }
    if (huge) {
        madvise(memory, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
    // Dropped pages read as zero, and cost nothing until used: much of a texture's room never is.
    size_t dropped = size >= (size_t)2 * HUGE_PAGE ? size / HUGE_PAGE * HUGE_PAGE : 0;
    if (dropped && madvise(memory, dropped, MADV_DONTNEED) != 0) {
        dropped = 0;
    }
    memset((char *)memory + dropped, 0, size - dropped);
    return memory;
}
