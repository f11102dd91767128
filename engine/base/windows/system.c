// Time, processors and memory.
#include "engine/base/system.h"

#include "engine/base/scalar.h"
#include "engine/base/windows/win32.h"

enum { NS_PER_SECOND = 1000000000, PAGE_BYTES = 4096 };

int64_t hr_now_ns(void) {
    LARGE_INTEGER ticks, hertz;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&hertz);
    return ticks.QuadPart / hertz.QuadPart * NS_PER_SECOND +
           ticks.QuadPart % hertz.QuadPart * NS_PER_SECOND / hertz.QuadPart;
}

// Those of one processor group, and so 64 at most.
static DWORD_PTR allowed_processors(void) {
    DWORD_PTR allowed = 0, present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed;
}

int hr_processor_count(void) {
    return hr_maxi(__builtin_popcountll(allowed_processors()), 1);
}

void hr_take_own_processor(int index, int count) {
    DWORD_PTR allowed = allowed_processors();
    if (__builtin_popcountll(allowed) == count) {
        for (; index > 0; index--) {
            allowed &= allowed - 1;
        }
        SetThreadAffinityMask(GetCurrentThread(), allowed & -allowed);
    }
}

// Large pages need a privilege that users lack.
void *hr_allocate_large(size_t size) {
    return VirtualAlloc(NULL, size ? size : 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void hr_free_large(void *memory) {
    if (memory) {
        VirtualFree(memory, 0, MEM_RELEASE);
    }
}

void hr_discard(void *memory, size_t size) {
    size_t before = -(uintptr_t)memory % PAGE_BYTES;
    if (size >= before + PAGE_BYTES) {
        VirtualAlloc((char *)memory + before, (size - before) / PAGE_BYTES * PAGE_BYTES, MEM_RESET,
                     PAGE_READWRITE);
    }
}
