/* Conversions of blocks, which the compiler vectorises for each instruction set. */
#include "ops/linear/blocks.h"
#include "simd/vector.h"

#define WIDENING(name, from_type, to_type)                                                         \
    static void name(const void *restrict from, void *restrict to, size_t count) {                 \
        for (size_t i = 0; i < count; i++) {                                                       \
            const to_type wide = (to_type)((const from_type *)from)[i];                            \
            memcpy((unsigned char *)to + i * sizeof wide, &wide, sizeof wide);                     \
        }                                                                                          \
    }

/* NOLINTBEGIN(bugprone-signed-char-misuse): these bytes are numbers. */
WIDENING(u8_to_32, uint8_t, uint32_t)
WIDENING(i8_to_32, int8_t, int32_t)
WIDENING(u16_to_32, uint16_t, uint32_t)
WIDENING(i16_to_32, int16_t, int32_t)
WIDENING(u8_to_64, uint8_t, uint64_t)
WIDENING(i8_to_64, int8_t, int64_t)
WIDENING(u16_to_64, uint16_t, uint64_t)
WIDENING(i16_to_64, int16_t, int64_t)
WIDENING(u32_to_64, uint32_t, uint64_t)
WIDENING(i32_to_64, int32_t, int64_t)
WIDENING(u16_to_real, uint16_t, double)
WIDENING(i16_to_real, int16_t, double)
WIDENING(u32_to_real, uint32_t, double)
WIDENING(i32_to_real, int32_t, double)
WIDENING(u64_to_real, uint64_t, double)
WIDENING(i64_to_real, int64_t, double)
WIDENING(f32_to_real, float, double)
/* NOLINTEND(bugprone-signed-char-misuse) */

/* A stretch is read before it is written, and may be longer than the count. */
#define STRETCH 16
#define NARROWING(name, to_type)                                                                   \
    static void name(const void *from, void *to, size_t count) {                                   \
        for (size_t first = 0; first < count; first += STRETCH) {                                  \
            uint32_t wide[STRETCH];                                                                \
            to_type narrow[STRETCH];                                                               \
            memcpy(wide, (const unsigned char *)from + 4 * first, sizeof wide);                    \
            for (size_t i = 0; i < STRETCH; i++) {                                                 \
                narrow[i] = (to_type)wide[i];                                                      \
            }                                                                                      \
            memcpy((unsigned char *)to + first * sizeof *narrow, narrow, sizeof narrow);           \
        }                                                                                          \
    }

NARROWING(to_8, uint8_t)
NARROWING(to_16, uint16_t)

static void to_keys(const uint64_t *bits, uint64_t *keys, size_t count,
                    const parrun_coding *coding) {
    const parrun_coding held = *coding;
    for (size_t i = 0; i < count; i++) {
        keys[i] = parrun_key_of(&held, bits[i]);
    }
}

static void stream(unsigned char *to, const unsigned char *from, size_t bytes) {
    UNROLL(4)
    for (size_t at = 0; at < bytes; at += VECTOR_BYTES) {
#if defined(PARRUN_FOR_AVX512)
        _mm512_stream_si512((void *)(to + at), (__m512i)load(from + at));
#elif defined(PARRUN_FOR_AVX2)
        _mm256_stream_si256((void *)(to + at), (__m256i)load(from + at));
#elif defined(PARRUN_FOR_SSE2)
        _mm_stream_si128((void *)(to + at), (__m128i)load(from + at));
#else
        store(to + at, load(from + at)); /* Arm cores notice a stream by themselves */
#endif
    }
}

static void end_stream(void) {
#if defined(PARRUN_FOR_AVX512) || defined(PARRUN_FOR_AVX2) || defined(PARRUN_FOR_SSE2)
    _mm_sfence();
#endif
}

const parrun_conversions FOR_ISA(parrun_conversions) = {.to_32 = {[PARRUN_U8] = u8_to_32,
                                                                  [PARRUN_I8] = i8_to_32,
                                                                  [PARRUN_U16] = u16_to_32,
                                                                  [PARRUN_I16] = i16_to_32},
                                                        .to_64 = {[PARRUN_U8] = u8_to_64,
                                                                  [PARRUN_I8] = i8_to_64,
                                                                  [PARRUN_U16] = u16_to_64,
                                                                  [PARRUN_I16] = i16_to_64,
                                                                  [PARRUN_U32] = u32_to_64,
                                                                  [PARRUN_I32] = i32_to_64,
                                                                  [PARRUN_F32] = i32_to_64,
                                                                  [PARRUN_TEXT] = u32_to_64},
                                                        .to_real = {[PARRUN_U16] = u16_to_real,
                                                                    [PARRUN_I16] = i16_to_real,
                                                                    [PARRUN_U32] = u32_to_real,
                                                                    [PARRUN_I32] = i32_to_real,
                                                                    [PARRUN_U64] = u64_to_real,
                                                                    [PARRUN_I64] = i64_to_real,
                                                                    [PARRUN_F32] = f32_to_real},
                                                        .to_8 = to_8,
                                                        .to_16 = to_16,
                                                        .to_keys = to_keys,
                                                        .stream = stream,
                                                        .end_stream = end_stream};
