/* Support for the C that parcc writes: what does not depend on the number of lanes.
 *
 * Programs do not include this folder's headers themselves. Output that people have committed
 * does, so a name here keeps its meaning for ever; other conventions would need a "parcc2". */
#ifndef PARRUN_PARCC1_SCALAR_H
#define PARRUN_PARCC1_SCALAR_H

#include <parrun/kernel.h>

#ifdef __FAST_MATH__
#error "A kernel from parcc must be compiled without -ffast-math: add -fno-fast-math."
#endif

#if __FLT_EVAL_METHOD__ == 2
#error "A kernel from parcc needs floats that round to their type: on x86, add -msse2 -mfpmath=sse."
#endif

/* Every instruction set must round alike, whatever the compiler's default. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#else
#pragma GCC optimize("fp-contract=off", "no-math-errno", "unswitch-loops")
#if __FLT_EVAL_METHOD__ == 1 /* in strict C, floats would be computed as doubles on s390x */
#pragma GCC optimize("excess-precision=fast")
#endif
#endif

/* A program's warnings are about its own code. Vectors that are wider than a register pass only
 * between static functions, so their ABI does not matter. */
#pragma GCC diagnostic ignored "-Wpsabi"
#pragma GCC diagnostic ignored "-Warray-bounds"
#pragma GCC diagnostic ignored "-Wcast-align"
#pragma GCC diagnostic ignored "-Wcast-qual"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-equal"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wmisleading-indentation"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-variable"

/* These are the numbers of parrun_isa. */
#define PK_BASE 2
#define PK_AVX2 3
#define PK_AVX512 4

/* On x86-64 a program may define PARRUN_KERNEL_ISA as 2, 3 or 4 (a parrun_isa) to leave out the
 * code for the instruction sets above that one. */
#if !defined(__x86_64__)
#define PK_X86_LEVEL PK_BASE
#elif defined(PARRUN_KERNEL_ISA)
#define PK_X86_LEVEL PARRUN_KERNEL_ISA
#else
#define PK_X86_LEVEL PK_AVX512
#endif
#define PK_BUILDS(isa) ((isa) == PK_BASE || (isa) <= PK_X86_LEVEL)

static parrun_native_fn pk2_run;
#if PK_BUILDS(PK_AVX512)
static parrun_native_fn pk3_run, pk4_run;
#define PK_NATIVE_FORMS                                                                            \
    .native = pk2_run, .native_for = {[PK_AVX2] = pk3_run, [PK_AVX512] = pk4_run}
#elif PK_BUILDS(PK_AVX2)
static parrun_native_fn pk3_run;
#define PK_NATIVE_FORMS .native = pk2_run, .native_for = {[PK_AVX2] = pk3_run}
#else
#define PK_NATIVE_FORMS .native = pk2_run
#endif

#if PK_X86_LEVEL >= PK_AVX2
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define PK_SCALAR static inline __attribute__((always_inline, unused))
#define PK_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PK_SIGN 0x80000000U

/* A 64-bit constant in a table of words. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define PK_WORDS(bits) (uint32_t)((bits) >> 32), (uint32_t)(bits)
#else
#define PK_WORDS(bits) (uint32_t)(bits), (uint32_t)((bits) >> 32)
#endif

/* A shader may read the same bytes as several types, and a binding may start anywhere. */
typedef uint8_t pk_u8;
typedef uint16_t pk_u16 __attribute__((may_alias, aligned(1)));
typedef uint32_t pk_u32 __attribute__((may_alias, aligned(1)));
typedef uint64_t pk_u64 __attribute__((may_alias, aligned(1)));
typedef float pk_f32 __attribute__((may_alias, aligned(1)));
typedef double pk_f64 __attribute__((may_alias, aligned(1)));

#define PK_DEFINE_BITCAST(name, to, from)                                                          \
    PK_SCALAR to name(from value) {                                                                \
        to result;                                                                                 \
        __builtin_memcpy(&result, &value, sizeof result);                                          \
        return result;                                                                             \
    }
PK_DEFINE_BITCAST(pk_as_f32, float, uint32_t)
PK_DEFINE_BITCAST(pk_as_u32, uint32_t, float)
PK_DEFINE_BITCAST(pk_as_f64, double, uint64_t)
PK_DEFINE_BITCAST(pk_as_u64, uint64_t, double)

/* How many indices keep an access inside `size` bytes, when index 0 reaches up to `extent`. */
PK_SCALAR uint32_t pk_fit(uint64_t size, uint64_t extent, uint64_t stride) {
    const uint64_t count = size < extent ? 0 : (size - extent) / stride + 1;
    return count > UINT32_MAX ? UINT32_MAX : (uint32_t)count;
}

/* Whether `first` and the index `reach` away from it are both below `limit`. */
PK_SCALAR int pk_within(uint32_t first, int64_t reach, uint32_t limit) {
    return reach >= 0 ? first + reach < limit : first < limit && first + reach >= 0;
}

/* The offset may be past the buffer's end, where C allows no pointer. */
PK_SCALAR void pk_prefetch(const unsigned char *at, size_t offset) {
    __builtin_prefetch((const void *)((uintptr_t)at + offset), 0, 2); /* NOLINT */
}

PK_SCALAR uint32_t pk_longest_run(uint64_t left) {
    return left < 1U << 30 ? (uint32_t)left : 1U << 30;
}

/* The guards. Each gives the number of the first `run` steps for which something holds of a value
 * that gains `stride` at each: here, that it stays from `low` to `high`. */
PK_SCALAR uint32_t pk_inside(uint32_t run, uint32_t value, int32_t stride, uint32_t low,
                             uint32_t high) {
    const uint32_t more = stride > 0   ? (high - value) / (uint32_t)stride
                          : stride < 0 ? (value - low) / -(uint32_t)stride
                                       : run;
    return value < low || value > high ? 0 : more < run ? more + 1 : run;
}

PK_SCALAR uint32_t pk_below(uint32_t run, uint32_t value, int32_t stride, uint32_t limit) {
    return value < limit ? pk_inside(run, value, stride, 0, limit - 1) : 0;
}

/* It stays on its side of `threshold`. */
PK_SCALAR uint32_t pk_steady(uint32_t run, uint32_t value, int32_t stride, uint32_t threshold) {
    return value < threshold ? pk_inside(run, value, stride, 0, threshold - 1)
                             : pk_inside(run, value, stride, threshold, UINT32_MAX);
}

/* Its quotient stays the same, and neither it nor the divisor passes `most`. */
PK_SCALAR uint32_t pk_same_quotient(uint32_t run, uint32_t value, int32_t stride, uint32_t divisor,
                                    uint32_t most) {
    if (divisor == 0 || divisor > most) {
        return 0;
    }
    const uint32_t low = value / divisor * divisor;
    const uint64_t high = (uint64_t)low + divisor - 1;
    return pk_inside(run, value, stride, low, high < most ? (uint32_t)high : most);
}

/* The position of a group, and the number of groups from there along x. */
typedef struct pk_row {
    uint32_t id[3];
    uint32_t count;
} pk_row;

/* Takes the first row of the groups from `*begin` up to `end`. */
PK_SCALAR pk_row pk_take_row(const uint32_t groups[3], uint64_t *begin, uint64_t end) {
    const uint64_t rows = *begin / groups[0];
    pk_row row;
    row.id[0] = (uint32_t)(*begin % groups[0]);
    row.id[1] = (uint32_t)(rows % groups[1]);
    row.id[2] = (uint32_t)(rows / groups[1]);
    row.count = groups[0] - row.id[0];
    if (row.count > end - *begin) {
        row.count = (uint32_t)(end - *begin);
    }
    *begin += row.count;
    return row;
}

PK_SCALAR uint32_t pk_divide_signed(uint32_t a, uint32_t b) {
    return b == UINT32_MAX ? -a : (uint32_t)((int32_t)a / (int32_t)b);
}

PK_SCALAR uint32_t pk_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

PK_SCALAR uint32_t pk_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* A number beats a NaN. */
#define PK_DEFINE_SCALAR_EXTREME(name, type, beats)                                                \
    PK_SCALAR type name(type a, type b) {                                                          \
        return a beats b || __builtin_isnan(b) ? a : b;                                            \
    }
PK_DEFINE_SCALAR_EXTREME(pk_min_f32, float, <)
PK_DEFINE_SCALAR_EXTREME(pk_max_f32, float, >)
PK_DEFINE_SCALAR_EXTREME(pk_min_f64, double, <)
PK_DEFINE_SCALAR_EXTREME(pk_max_f64, double, >)

/* A conversion that is out of range gives the nearest integer, and NaN gives 0. */
PK_SCALAR uint64_t pk_truncate_signed(double value) {
    if (value > -0x1p63 && value < 0x1p63) {
        return (uint64_t)(int64_t)value;
    }
    return value > 0 ? INT64_MAX : value < 0 ? (uint64_t)INT64_MAX + 1 : 0;
}

PK_SCALAR uint64_t pk_truncate_unsigned(double value) {
    if (value >= 0x1p63) {
        return value < 0x1p64 ? (uint64_t)value : UINT64_MAX;
    }
    return pk_truncate_signed(value);
}

#endif
