// What the machine is, from /sys and /proc.
#include "engine/base/system.h"

#include "engine/base/scalar.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { LINE_SIZE = 128 };

// The rest of the file's first line that starts with `key`, without its end.
static bool read_line(const char *path, const char *key, char rest[LINE_SIZE]) {
    FILE *file = fopen(path, "r");
    char line[LINE_SIZE];
    bool found = false;
    while (file && !found && fgets(line, sizeof line, file)) {
        found = strncmp(line, key, strlen(key)) == 0;
    }
    if (found) {
        line[strcspn(line, "\n")] = '\0';
        snprintf(rest, LINE_SIZE, "%s", line + strlen(key));
    }
    if (file) {
        fclose(file);
    }
    return found;
}

static bool read_about_processor(int index, const char *name, char text[LINE_SIZE]) {
    char path[LINE_SIZE];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/%s", index, name);
    return read_line(path, "", text);
}

void hr_processor_name(char *name, size_t size) {
    char text[LINE_SIZE] = "unknown";
    read_line("/proc/cpuinfo", "model name\t: ", text);
    snprintf(name, size, "%s", text);
}

void hr_system_name(char *name, size_t size) {
    struct utsname kernel = {0};
    uname(&kernel);
    snprintf(name, size, "%s %s %s", kernel.sysname, kernel.release, kernel.machine);
}

hr_machine hr_describe_machine(void) {
    hr_machine machine = {
        .threads = (int)sysconf(_SC_NPROCESSORS_ONLN),
        .memory_mib = (int)((int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >> 20),
    };
    char text[LINE_SIZE];
    for (int i = 0, count = (int)sysconf(_SC_NPROCESSORS_CONF); i < count; i++) {
        if (read_about_processor(i, "topology/thread_siblings_list", text)) {
            machine.cores += strtol(text, NULL, 10) == i; // the first of its core's threads
        }
        if (read_about_processor(i, "cpufreq/cpuinfo_max_freq", text)) {
            machine.clock_mhz = hr_maxi(machine.clock_mhz, (int)(strtol(text, NULL, 10) / 1000));
        }
    }
    // A virtual machine has no cpufreq.
    if (machine.clock_mhz == 0 && read_line("/proc/cpuinfo", "cpu MHz\t\t: ", text)) {
        machine.clock_mhz = (int)strtol(text, NULL, 10);
    }
    if (read_about_processor(0, "cpufreq/scaling_governor", text)) {
        snprintf(machine.governor, sizeof machine.governor, "%.31s", text);
    }
    return machine;
}
