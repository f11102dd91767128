#include "engine/base/system.h"

#include "engine/base/internal/cgroup.h"
#include "engine/base/scalar.h"

#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

int64_t hr_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int hr_processor_count(void) {
    cpu_set_t allowed;
    int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                    ? CPU_COUNT(&allowed)
                    : (int)sysconf(_SC_NPROCESSORS_ONLN);
    int limit = hr_cgroup_processor_limit("/proc/self/cgroup", "/sys/fs/cgroup");
    return hr_maxi(limit ? hr_mini(count, limit) : count, 1);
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

void hr_prepare_process(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
#ifdef M_MMAP_THRESHOLD
    // Left alone, glibc raises this limit to the largest block yet freed, and keeps what is below.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

void hr_report_failure(const char *program, const char *message) {
    fprintf(stderr, "%s: %s\n", program, message);
}

int hr_process_id(void) {
    return (int)getpid();
}

bool hr_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

int hr_silence_stderr(void) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0) {
        return -1;
    }
    int saved = dup(STDERR_FILENO);
    if (saved >= 0) {
        dup2(nowhere, STDERR_FILENO);
    }
    close(nowhere);
    return saved;
}

void hr_restore_stderr(int saved) {
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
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

void hr_discard(void *memory, size_t size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), before = -(uintptr_t)memory % page;
    if (size >= before + page) {
        size = (size - before) / page * page;
        madvise((char *)memory + before, size, MADV_NOHUGEPAGE); // or they would be filled again
        madvise((char *)memory + before, size, MADV_DONTNEED);
    }
}

void hr_free_large(void *memory) {
    free(memory);
}
