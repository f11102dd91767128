// What the machine is, mostly from the registry.
#include "engine/base/system.h"

#include "engine/base/windows/win32.h"

#include <string.h>

enum { TEXT_SIZE = 128, RECORDS_MAX = 1024 };

static const char processor_key[] = "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0";

// Leaves `value` as it is if there is none.
static void read_about_processor(const char *name, DWORD type, void *value, DWORD size) {
    RegGetValueA(HKEY_LOCAL_MACHINE, processor_key, name, type, NULL, value, &size);
}

void hr_processor_name(char *name, size_t size) {
    char text[TEXT_SIZE] = "unknown";
    read_about_processor("ProcessorNameString", RRF_RT_REG_SZ, text, sizeof text);
    int length = (int)strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    snprintf(name, size, "%.*s", length, text);
}

void hr_system_name(char *name, size_t size) {
    OSVERSIONINFOA version = {.dwOSVersionInfoSize = sizeof version};
    GetVersionExA(&version); // true, as the manifest says that the program knows Windows 10
    bool wine = GetProcAddress(GetModuleHandleA("ntdll"), "wine_get_version") != NULL;
    snprintf(name, size, "Windows %lu.%lu.%lu x86_64%s", version.dwMajorVersion,
             version.dwMinorVersion, version.dwBuildNumber, wine ? " under Wine" : "");
}

hr_machine hr_describe_machine(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    hr_machine machine = {.threads = (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS),
                          .memory_mib = (int)(memory.ullTotalPhys >> 20)};
    read_about_processor("~MHz", RRF_RT_REG_DWORD, &machine.clock_mhz, sizeof machine.clock_mhz);

    SYSTEM_LOGICAL_PROCESSOR_INFORMATION_EX cores[RECORDS_MAX];
    DWORD size = sizeof cores;
    if (GetLogicalProcessorInformationEx(RelationProcessorCore, cores, &size)) {
        machine.cores = (int)(size / cores[0].Size); // they are packed, and all of one size
    }
    return machine;
}
