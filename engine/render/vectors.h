// cglm's vector and matrix types, for anything that kernels share with plain code. Left alone, cglm
// aligns a matrix to 32 bytes under AVX and to 16 elsewhere, and the two would disagree on layout.
#pragma once

#pragma push_macro("__AVX__")
#undef __AVX__
#include <cglm/types-struct.h>
#pragma pop_macro("__AVX__")

_Static_assert(_Alignof(mat4s) <= 16, "kernels include this before anything else of cglm's");
