// Moving values between lanes, and between lanes and memory. A quad is four neighbouring lanes, or
// 16 bytes: what every instruction set moves cheaply. Addresses need no alignment.
#pragma once

#include "engine/base/simd_bytes.h"

enum { HR_QUADS = HR_LANES / 4, HR_QUAD_BYTES = 16 };

// A vector in memory, lane by lane.
typedef uint32_t hr_lane __attribute__((may_alias));

// One lane of a vector in memory, in all lanes.
HR_INLINE hr_i hr_splat_lane(const hr_i *vector, size_t lane) {
    return hr_splat_int((int32_t)((const hr_lane *)vector)[lane]);
}

// Makes the compiler read a vector's lanes back from memory, which is cheaper than extracting them.
#define HR_SPILL(vector) __asm__("" : "+m"(vector))

// Quads.

// Quad i comes from from[i].
HR_INLINE hr_i hr_load_quads(const void *const from[HR_QUADS]) {
#if HR_NATIVE_LANES == 16
    __m512i value = _mm512_castsi128_si512(_mm_loadu_si128(from[0]));
    value = _mm512_inserti32x4(value, _mm_loadu_si128(from[1]), 1);
    value = _mm512_inserti32x4(value, _mm_loadu_si128(from[2]), 2);
    return (hr_i)_mm512_inserti32x4(value, _mm_loadu_si128(from[3]), 3);
#elif HR_NATIVE_LANES == 8
    return (hr_i)_mm256_loadu2_m128i(from[1], from[0]);
#elif HR_LANES == 4
    return hr_load_int(from[0]);
#else
    hr_i value;
    for (size_t i = 0; i < HR_QUADS; i++) {
        memcpy((char *)&value + i * HR_QUAD_BYTES, from[i], HR_QUAD_BYTES);
    }
    return value;
#endif
}

// Each quad comes from `stride` bytes after the one before.
HR_INLINE hr_i hr_load_quads_apart(const void *first, ptrdiff_t stride) {
    const void *from[HR_QUADS];
    HR_UNROLL
    for (int i = 0; i < HR_QUADS; i++) {
        from[i] = (const char *)first + i * stride;
    }
    return hr_load_quads(from);
}

HR_INLINE hr_i hr_splat_quad(const void *from) {
#if HR_NATIVE_LANES == 16
    return (hr_i)_mm512_broadcast_i32x4(_mm_loadu_si128(from));
#elif HR_NATIVE_LANES == 8
    return (hr_i)_mm256_broadcastsi128_si256(_mm_loadu_si128(from));
#else
    return hr_load_quads_apart(from, 0);
#endif
}

// `quad` is a constant, at least once loops are unrolled.
HR_INLINE void hr_store_quad(void *to, hr_i value, int quad) {
#if HR_NATIVE_LANES == 16
    __m512i whole = (__m512i)value;
    _mm_storeu_si128(to, quad == 0   ? _mm512_castsi512_si128(whole)
                         : quad == 1 ? _mm512_extracti32x4_epi32(whole, 1)
                         : quad == 2 ? _mm512_extracti32x4_epi32(whole, 2)
                                     : _mm512_extracti32x4_epi32(whole, 3));
#elif HR_NATIVE_LANES == 8
    __m256i whole = (__m256i)value;
    _mm_storeu_si128(to, quad ? _mm256_extracti128_si256(whole, 1) : _mm256_castsi256_si128(whole));
#else
    memcpy(to, (const char *)&value + (size_t)quad * HR_QUAD_BYTES, HR_QUAD_BYTES);
#endif
}

HR_DEFINE_ON_INTS(hr_interleave_low32, unpacklo_epi32)
HR_DEFINE_ON_INTS(hr_interleave_high32, unpackhi_epi32)
HR_DEFINE_ON_INTS(hr_interleave_low64, unpacklo_epi64)
HR_DEFINE_ON_INTS(hr_interleave_high64, unpackhi_epi64)

// Transposes the 4x4 words that each quad has in `rows`.
HR_INLINE void hr_transpose_quads(hr_i rows[4]) {
    hr_i a = hr_interleave_low32(rows[0], rows[1]), b = hr_interleave_high32(rows[0], rows[1]);
    hr_i c = hr_interleave_low32(rows[2], rows[3]), d = hr_interleave_high32(rows[2], rows[3]);
    rows[0] = hr_interleave_low64(a, c);
    rows[1] = hr_interleave_high64(a, c);
    rows[2] = hr_interleave_low64(b, d);
    rows[3] = hr_interleave_high64(b, d);
}

// Each lane takes that lane of its own quad which `index` names, 0 to 3.
HR_INLINE hr_i hr_permute_in_quads(hr_i value, hr_i index) {
#if HR_NATIVE_LANES > 4
    return (hr_i)HR_NATIVE(permutevar_ps)((hr_native_f)value, (hr_native_i)index);
#else
    return hr_shuffle_bytes(value, hr_order_bytes((index & 3) << 2, 0) + 0x03020100);
#endif
}

// Each lane reads table[its index], of four.
HR_INLINE hr_f hr_pick(const float table[4], hr_i index) {
    return (hr_f)hr_permute_in_quads(hr_splat_quad(table), index);
}

// Across the whole vector.

// Each lane takes the lane that `index` names, modulo HR_LANES.
HR_INLINE hr_i hr_permute_int(hr_i value, hr_i index) {
#if HR_NATIVE_LANES == 16
    return (hr_i)_mm512_permutexvar_epi32((__m512i)index, (__m512i)value);
#elif HR_NATIVE_LANES == 8
    return (hr_i)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)index);
#elif HR_LANES == 4
    return hr_permute_in_quads(value, index);
#else
    for (int i = 0; i < HR_LANES; i++) {
        index[i] = value[index[i] & (HR_LANES - 1)];
    }
    return index;
#endif
}

HR_INLINE hr_f hr_permute(hr_f value, hr_i index) {
    return (hr_f)hr_permute_int((hr_i)value, index);
}

// Combines each lane of `value` with those a multiple of `nearest` lanes away, by a function such
// as hr_min. With 1, every lane ends with the result for all; with 4, that for its place in a quad.
#define HR_FOLD(value, combine, nearest)                                                           \
    HR_UNROLL                                                                                      \
    for (int apart_ = HR_LANES / 2; apart_ >= (nearest); apart_ /= 2) {                            \
        (value) = combine(                                                                         \
            value, (__typeof__(value))hr_permute_int((hr_i)(value), hr_lane_index() ^ apart_));    \
    }

#if HR_NATIVE_LANES != 16
// For each set of eight lanes: which they are, and how many of them lie before each lane.
extern const uint8_t hr_lanes_in_set[256][8], hr_lanes_before[256][8];

// Joins those answers for eight lanes at a time. With `packing`, the upper ones go after the lower
// and count from their first lane; else they count on from the lower.
HR_INLINE hr_i hr_order_of(const uint8_t table[256][8], int bits, bool packing) {
#if HR_LANES <= 8
    (void)packing;
    return hr_load_bytes(table[(uint32_t)bits]);
#else
    uint8_t order[HR_LANES] = {0};
    int before = __builtin_popcount(bits & 0xff);
    memcpy(order, table[bits & 0xff], 8);
    for (int i = 0; i < 8; i++) {
        order[(packing ? before : 8) + i] = (uint8_t)(table[bits >> 8][i] + (packing ? 8 : before));
    }
    return hr_load_bytes(order);
#endif
}
#endif

// Moves the lanes in `bits` to the front, in order. What follows them has no meaning.
HR_INLINE hr_i hr_pack_lanes(hr_i value, int bits) {
#if HR_NATIVE_LANES == 16
    // Merging into `value` spares Zen 4 and 5 a false dependency on the result's register.
    return (hr_i)_mm512_mask_compress_epi32((__m512i)value, (__mmask16)bits, (__m512i)value);
#else
    return hr_permute_int(value, hr_order_of(hr_lanes_in_set, bits, true));
#endif
}

// Appends the lanes in `bits` to a list that has room for a whole vector more. Returns its end.
HR_INLINE int32_t *hr_append_lanes(int32_t *end, hr_i value, int bits) {
    hr_store_int(end, hr_pack_lanes(value, bits));
    return end + hr_count_lanes(bits);
}

// The reverse of hr_pack_lanes: the first lanes of `packed` replace those of `others` in `bits`.
HR_INLINE hr_i hr_unpack_lanes(hr_i packed, int bits, hr_i others) {
#if HR_NATIVE_LANES == 16
    return (hr_i)_mm512_mask_expand_epi32((__m512i)others, (__mmask16)bits, (__m512i)packed);
#else
    hr_i lane_bit = hr_splat_int(1) << hr_lane_index();
    return hr_select_int((lane_bit & bits) == lane_bit,
                         hr_permute_int(packed, hr_order_of(hr_lanes_before, bits, false)), others);
#endif
}

// Gathering and scattering. Plain loads and a transposition cost a third of one hardware gather.

// Quad q comes from `base` + `scale` times lane 4 q + i of `index`. Transposed, the four vectors
// for i = 0 to 3 have each lane's words in that lane.
HR_INLINE hr_i hr_gather_quads(const void *base, const hr_i *index, size_t scale, int i) {
    const void *from[HR_QUADS];
    HR_UNROLL
    for (int quad = 0; quad < HR_QUADS; quad++) {
        from[quad] = (const char *)base + scale * ((const hr_lane *)index)[4 * quad + i];
    }
    return hr_load_quads(from);
}

// Each lane reads the four words at `base` + its byte offset; words[k] gets the k-th of each.
HR_INLINE void hr_gather_words_at(const void *base, const hr_i *byte_offset, hr_i words[4]) {
    HR_UNROLL
    for (int i = 0; i < 4; i++) {
        words[i] = hr_gather_quads(base, byte_offset, 1, i);
    }
    hr_transpose_quads(words);
}

HR_INLINE void hr_gather_words(const void *base, hr_i byte_offset, hr_i words[4]) {
    HR_SPILL(byte_offset);
    hr_gather_words_at(base, &byte_offset, words);
}

// The same from each lane's own address.
HR_INLINE void hr_gather_words_from(const char *const address[HR_LANES], hr_i words[4]) {
    HR_UNROLL
    for (int i = 0; i < 4; i++) {
        const void *from[HR_QUADS];
        HR_UNROLL
        for (int quad = 0; quad < HR_QUADS; quad++) {
            from[quad] = address[4 * quad + i];
        }
        words[i] = hr_load_quads(from);
    }
    hr_transpose_quads(words);
}

// Each lane reads one word, at `base` + `scale` times its index.
HR_INLINE hr_i hr_gather_at(const void *base, const hr_i *index, size_t scale) {
    typedef int32_t word __attribute__((may_alias, aligned(1)));
#define HR_WORD(i) (*(const word *)((const char *)base + scale * ((const hr_lane *)index)[i]))
#if HR_NATIVE_LANES == 16
    // Each word is loaded into all lanes that have its place in a quad, and then the quads are
    // joined.
    __m512i quads[4];
    HR_UNROLL
    for (int i = 0; i < HR_LANES; i++) {
        quads[i / 4] =
            i % 4 ? _mm512_mask_set1_epi32(quads[i / 4], (__mmask16)(0x1111 << i % 4), HR_WORD(i))
                  : _mm512_set1_epi32(HR_WORD(i));
    }
    return (hr_i)_mm512_mask_blend_epi32(0xff00,
                                         _mm512_mask_blend_epi32(0xf0f0, quads[0], quads[1]),
                                         _mm512_mask_blend_epi32(0xf0f0, quads[2], quads[3]));
#elif HR_NATIVE_LANES == 8
#define HR_PAIR(i)                                                                                 \
    _mm256_blend_epi32(_mm256_set1_epi32(HR_WORD(i)), _mm256_set1_epi32(HR_WORD((i) + 1)), 0xaa)
    return (hr_i)_mm256_blend_epi32(_mm256_blend_epi32(HR_PAIR(0), HR_PAIR(2), 0xcc),
                                    _mm256_blend_epi32(HR_PAIR(4), HR_PAIR(6), 0xcc), 0xf0);
#undef HR_PAIR
#else
    hr_i values = {0};
    HR_UNROLL
    for (int i = 0; i < HR_LANES; i++) {
        values[i] = HR_WORD(i);
    }
    return values;
#endif
#undef HR_WORD
}

// Writes each lane's four words as a quad, at `base` + its byte offset.
HR_INLINE void hr_scatter_words(void *base, const hr_i *byte_offset, const hr_i words[4]) {
    hr_i rows[4] = {words[0], words[1], words[2], words[3]};
    hr_transpose_quads(rows);
    HR_UNROLL
    for (int lane = 0; lane < HR_LANES; lane++) {
        hr_store_quad((char *)base + ((const hr_lane *)byte_offset)[lane], rows[lane % 4],
                      lane / 4);
    }
}

// The same to quads that follow one another.
HR_INLINE void hr_store_words(void *to, const hr_i words[4]) {
    hr_i rows[4] = {words[0], words[1], words[2], words[3]};
    HR_UNROLL
    for (int i = 0; HR_QUADS > 1 && i < 4; i++) {
        rows[i] =
            hr_permute_int(rows[i], (hr_lane_index() & 3) * HR_QUADS + (hr_lane_index() >> 2));
    }
    hr_transpose_quads(rows);
    HR_UNROLL
    for (size_t i = 0; i < 4; i++) {
        hr_store_int((char *)to + i * sizeof(hr_i), rows[i]);
    }
}
