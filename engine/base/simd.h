// Vector arithmetic for kernels and shaders (files named *.simd.c), written once for every
// instruction set. A vector has HR_LANES lanes of 32 bits: 4 with SSE4.1 and NEON, 8 with AVX2 and
// 16 with AVX-512. The headers named simd*.h are the only home of intrinsics:
//
//     simd.h        floats, integers and masks
//     simd_bytes.h  the same vectors as bytes and as 16-bit halves
//     simd_lanes.h  moving values between lanes, and between lanes and memory
//
// The types are compiler vectors: + - * / & | << >> and comparisons work on them, and a scalar
// operand stands for all lanes. A comparison gives a mask, all ones where it holds. Every
// instruction set gives the same bits, but for hr_rough_inverse_sqrt.
#pragma once

#include "engine/base/isa.h"
#include "engine/base/simd_native.h"

#include <stddef.h>
#include <string.h>

// Put before a function that only makes colours, such as a pixel shader. It may then fuse
// multiplies and adds, and its last bits differ between instruction sets. Positions and depths
// never may.
#if defined(__FMA__) && !defined(__clang__)
#define HR_FUSED __attribute__((optimize("fp-contract=fast")))
#else
#define HR_FUSED
#endif

enum { HR_ALL_LANES = (1 << HR_LANES) - 1 };

typedef float hr_f __attribute__((vector_size(4 * HR_LANES), may_alias));
typedef int32_t hr_i __attribute__((vector_size(4 * HR_LANES), may_alias));
typedef uint32_t hr_u __attribute__((vector_size(4 * HR_LANES), may_alias));

// Making and moving vectors. Addresses need no alignment.

typedef int32_t hr_unaligned __attribute__((vector_size(4 * HR_LANES), may_alias, aligned(1)));

HR_INLINE hr_f hr_splat(float value) {
    return value - (hr_f){0};
}

HR_INLINE hr_i hr_splat_int(int32_t value) {
    return value - (hr_i){0};
}

HR_INLINE hr_i hr_load_int(const void *from) {
    return *(const hr_unaligned *)from;
}

HR_INLINE hr_f hr_load(const void *from) {
    return (hr_f)hr_load_int(from);
}

HR_INLINE void hr_store_int(void *to, hr_i value) {
    *(hr_unaligned *)to = value;
}

HR_INLINE void hr_store(void *to, hr_f value) {
    hr_store_int(to, (hr_i)value);
}

HR_INLINE hr_i hr_lane_index(void) {
#if HR_LANES == 16
    return (hr_i){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#elif HR_LANES == 8
    return (hr_i){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (hr_i){0, 1, 2, 3};
#endif
}

// Conversions. A float that is NaN or out of range gives an integer of no meaning.

HR_INLINE hr_f hr_to_float(hr_i value) {
    return __builtin_convertvector(value, hr_f);
}

HR_INLINE hr_i hr_truncate(hr_f value) {
    return __builtin_convertvector(value, hr_i);
}

// Masks. Only each lane's sign bit counts.

// Bit i is set if lane i of `mask` is.
HR_INLINE int hr_mask_bits(hr_i mask) {
#if HR_NATIVE_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif HR_NATIVE_LANES == HR_LANES
    return HR_NATIVE(movemask_ps)((hr_native_f)mask);
#else
    int bits = 0;
    for (int i = 0; i < HR_LANES; i++) {
        bits |= (mask[i] < 0) << i;
    }
    return bits;
#endif
}

// The bits of the lanes where a > b. With AVX-512 this is quicker than by way of a mask.
HR_INLINE int hr_bits_greater(hr_f a, hr_f b) {
#if HR_NATIVE_LANES == 16
    return _mm512_cmp_ps_mask((__m512)a, (__m512)b, _CMP_GT_OQ);
#else
    return hr_mask_bits(a > b);
#endif
}

// The bits of the lanes that do not hold `value`.
HR_INLINE int hr_bits_other_than(hr_i a, int32_t value) {
#if HR_NATIVE_LANES == 16
    return _mm512_cmpneq_epi32_mask((__m512i)a, _mm512_set1_epi32(value));
#else
    return hr_mask_bits(a == value) ^ HR_ALL_LANES;
#endif
}

// The bits of the first `count` lanes, or of all.
HR_INLINE int hr_first_lanes(int64_t count) {
    return count < HR_LANES ? (1 << count) - 1 : HR_ALL_LANES;
}

HR_INLINE int hr_count_lanes(int bits) {
#if HR_LANES == 4 // SSE4.1 cannot count bits, so the sixteen answers stand in one number
    return (int)(0x4332322132212110u >> 4 * bits & 7);
#else
    return __builtin_popcount(bits);
#endif
}

// 1 if any bit is set, or else 0, for counting without a branch.
HR_INLINE int hr_count_any(int bits) {
    return (bits + HR_ALL_LANES) >> HR_LANES;
}

HR_INLINE bool hr_any(hr_i mask) {
    return hr_mask_bits(mask) != 0;
}

HR_INLINE bool hr_all(hr_i mask) {
    return hr_mask_bits(mask) == HR_ALL_LANES;
}

// Whether no bit at all is set.
HR_INLINE bool hr_is_zero(hr_i value) {
#if HR_NATIVE_LANES == 16
    return !_mm512_test_epi32_mask((__m512i)value, (__m512i)value);
#elif HR_NATIVE_LANES == 8
    return _mm256_testz_si256((__m256i)value, (__m256i)value);
#else
    return hr_all(value == 0);
#endif
}

// mask ? yes : no
HR_INLINE hr_i hr_select_int(hr_i mask, hr_i yes, hr_i no) {
#if HR_NATIVE_LANES == 8
    hr_i chosen; // GCC 12 would put a needless comparison before the intrinsic
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(chosen) : "x"(no), "xm"(yes), "x"(mask));
    return chosen;
#elif HR_LANES == 4
    return (hr_i)_mm_blendv_ps((__m128)no, (__m128)yes, (__m128)mask);
#else
    return no ^ ((no ^ yes) & mask >> 31);
#endif
}

HR_INLINE hr_f hr_select(hr_i mask, hr_f yes, hr_f no) {
    return (hr_f)hr_select_int(mask, (hr_i)yes, (hr_i)no);
}

// Stores the lanes of `mask`, and leaves the others as they are.
HR_INLINE void hr_store_where(hr_f *to, hr_i mask, hr_f value) {
#if HR_NATIVE_LANES == 16
    _mm512_mask_store_ps(to, _mm512_movepi32_mask((__m512i)mask), (__m512)value);
#else
    *to = hr_select(mask, value, *to);
#endif
}

// Arithmetic. For hr_min and hr_max, NaN in `a` gives `b`.

HR_DEFINE_ON_FLOATS(hr_min, min_ps)
HR_DEFINE_ON_FLOATS(hr_max, max_ps)
HR_DEFINE_ON_INTS(hr_min_int, min_epi32)
HR_DEFINE_ON_INTS(hr_max_int, max_epi32)
HR_DEFINE_ON_INTS(hr_min_unsigned, min_epu32)

// NaN gives `low`.
HR_INLINE hr_f hr_clamp(hr_f value, float low, float high) {
    return hr_min(hr_max(value, hr_splat(low)), hr_splat(high));
}

HR_INLINE hr_i hr_clamp_int(hr_i value, int32_t low, int32_t high) {
    return hr_min_int(hr_max_int(value, hr_splat_int(low)), hr_splat_int(high));
}

HR_INLINE hr_f hr_abs(hr_f value) {
    return (hr_f)((hr_i)value & INT32_MAX);
}

HR_DEFINE_BY_PIECES(hr_f, hr_sqrt_of_first, hr_native_f, HR_NATIVE(sqrt_ps)(x))
HR_DEFINE_BY_PIECES(hr_f, hr_floor_of_first, hr_native_f, HR_NATIVE(floor_ps)(x))

HR_INLINE hr_f hr_sqrt(hr_f value) {
    return hr_sqrt_of_first(value, value);
}

// 1 / sqrt(value) within 0.04%, for colours only: processors differ in its last bits.
HR_INLINE hr_f hr_rough_inverse_sqrt(hr_f value) {
#if HR_NATIVE_LANES == 16
    return (hr_f)_mm512_rsqrt14_ps((__m512)value);
#elif HR_NATIVE_LANES == HR_LANES && defined(__x86_64__)
    return (hr_f)HR_NATIVE(rsqrt_ps)((hr_native_f)value);
#else
    return 1 / hr_sqrt(value);
#endif
}

HR_INLINE hr_f hr_floor(hr_f value) {
    return hr_floor_of_first(value, value);
}
