// The machine and the process. This header, file.h, output.h, signals.h and thread.h are the whole
// interface to the operating system: a port is one more folder like linux/ and windows/.
#pragma once

#include "engine/base/linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

HR_BEGIN_C

// Monotonic time.
int64_t hr_now_ns(void);

// Processors that this process may use: its affinity mask, cut on Linux to its cgroup's quota.
int hr_processor_count(void);

// If the calling thread may use exactly `count` processors, keeps it to the one of this index.
void hr_take_own_processor(int index, int count);

// The processor's model name, or "unknown".
void hr_processor_name(char *name, size_t size);

// The whole machine, whatever part of it this process may use. What is not known is 0 or empty.
typedef struct hr_machine {
    int cores, threads;
    int clock_mhz; // the highest that any core is rated for
    int memory_mib;
    char governor[32]; // the policy for the clock, such as "performance"
} hr_machine;
hr_machine hr_describe_machine(void);

// Such as "Linux 6.1.0 x86_64".
void hr_system_name(char *name, size_t size);

// For the start of a program. From then on the standard streams carry bytes as they are, a terminal
// takes them as UTF-8 with ANSI escapes, a closed pipe or a limit on file size is a failed write
// rather than the program's end, and any large block goes back to the system when freed.
void hr_prepare_process(void);

// Prints "PROGRAM: MESSAGE" on standard error, or shows it in a box if the process has none.
void hr_report_failure(const char *program, const char *message);

int hr_process_id(void);

bool hr_is_terminal(FILE *stream);

// Discards the whole process's standard error until hr_restore_stderr gets the returned value. For
// libraries that print pages of complaints where the caller has one line of its own.
int hr_silence_stderr(void);
void hr_restore_stderr(int saved);

// Zeroed memory aligned to 64 bytes, for planes, textures and other large buffers; Linux is
// asked to back it with huge pages. NULL if there is none. Only hr_free_large releases it.
void *hr_allocate_large(size_t size);
void hr_free_large(void *memory); // may be NULL

// Lets the system take back the pages within a part of that memory, whose contents are then lost:
// each page keeps them or is zero. It comes back in small pages when it is used again.
void hr_discard(void *memory, size_t size);

HR_END_C
