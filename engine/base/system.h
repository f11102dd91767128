// What the engine asks of the operating system beyond POSIX. A port replaces system_linux.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Monotonic time.
int64_t hr_now_ns(void);

// Processors that this process may use: its affinity mask, cut to its cgroup's quota.
int hr_processor_count(void);

// If the calling thread may use exactly `count` processors, keeps it to the one of this index.
void hr_take_own_processor(int index, int count);

// The whole processors, rounded up, that the quotas of cgroup `group` and its parents allow under
// the cgroup mount `root` (version 1 or 2); 0 if there is no quota.
int hr_cgroup_processor_limit(const char *root, const char *group);

// The processor's model name, or "unknown".
void hr_processor_name(char *name, size_t size);

// The running program's file, with links resolved.
bool hr_program_path(char *path, size_t size);

// Opens a file for writing that has no name yet, and so vanishes with the process. Returns its
// descriptor, or -1 if `folder` cannot hold such a file.
int hr_open_nameless(const char *folder);

// Gives that file a name in the same folder, which must be free. On failure errno is set.
bool hr_name_file(int descriptor, const char *path);

// Zeroed memory aligned to 64 bytes, for planes, textures and other large buffers; the system is
// asked to back it with huge pages. NULL if there is none. Release it with free.
void *hr_allocate_large(size_t size);
