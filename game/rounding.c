// C libraries differ in the last bit of sinf and its kin, which is enough to move an edge by a
// pixel. The linker sends the program's calls here instead. Worked out in double and then rounded,
// a result is the same in all of them, but for about one argument in 500 million.
#include <math.h>

// NOLINTBEGIN: the linker chooses these names
#define OF_ONE(name)                                                                               \
    float __wrap_##name##f(float x);                                                               \
    float __wrap_##name##f(float x) {                                                              \
        return (float)name((double)x);                                                             \
    }
#define OF_TWO(name)                                                                               \
    float __wrap_##name##f(float x, float y);                                                      \
    float __wrap_##name##f(float x, float y) {                                                     \
        return (float)name((double)x, (double)y);                                                  \
    }

OF_ONE(sin)
OF_ONE(cos)
OF_ONE(tan)
OF_ONE(asin)
OF_ONE(acos)
OF_ONE(atan)
OF_ONE(exp)
OF_ONE(exp2)
OF_ONE(log)
OF_ONE(log2)
OF_TWO(atan2)
OF_TWO(hypot)
OF_TWO(pow)

// Compilers make this call of a sinf and a cosf.
void __wrap_sincosf(float x, float *sine, float *cosine);
void __wrap_sincosf(float x, float *sine, float *cosine) {
    *sine = (float)sin((double)x);
    *cosine = (float)cos((double)x);
}
// NOLINTEND
