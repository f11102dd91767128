// cglm's vector and matrix types, for anything that kernels share with plain code. Left alone, cglm
// aligns a matrix to 32 bytes under AVX and to 16 elsewhere, and the two would disagree on layout.
#pragma once

#include <cglm/types.h>

#undef CGLM_ALIGN_MAT
#define CGLM_ALIGN_MAT CGLM_ALIGN(16)

#include <cglm/types-struct.h>
