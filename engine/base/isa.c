#include "engine/base/isa.h"

const char *hr_isa_name(hr_isa isa) {
    static const char *const names[HR_ISA_COUNT] = {"baseline", "avx2", "neon"};
    return names[isa];
}

bool hr_isa_supported(hr_isa isa) {
#if defined(__x86_64__)
    if (isa == HR_ISA_AVX2) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    }
#elif defined(__aarch64__)
    if (isa == HR_ISA_NEON) {
        return true;
    }
#endif
    return isa == HR_ISA_BASELINE;
}

hr_isa hr_isa_best(void) {
    hr_isa isa = HR_ISA_COUNT - 1;
    while (!hr_isa_supported(isa)) {
        isa--;
    }
    return isa;
}
