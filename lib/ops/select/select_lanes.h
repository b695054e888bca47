/* The routines of select.h, for one width and instruction set. */
#include "ops/linear/lanes.h"
#include "ops/select/select.h"

#define WORD_VECTORS (64 / LANES)

typedef struct key_test {
    lane_coding coding;
    word width;
    uint64_t inversion;
} key_test;

/* The marks of 64 flags. */
ALWAYS_INLINE uint64_t word_of_flags(const unsigned char *flags) {
    uint64_t marks = 0;
#if defined(PARRUN_FOR_AVX512) || defined(PARRUN_FOR_AVX2) || defined(PARRUN_FOR_SSE2)
    UNROLL(4)
    for (unsigned i = 0; i < 64; i += 16) {
        const __m128i bytes = _mm_loadu_si128((const void *)(flags + i));
        marks |= (uint64_t)(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) ^ 0xffff)
                 << i;
    }
#else
    /* The sum sets the top bit of a byte that has any other, and the product gathers those. */
    const uint64_t low_bits = UINT64_C(0x7f7f7f7f7f7f7f7f);
    for (unsigned i = 0; i < 64; i += 8) {
        uint64_t bytes = 0;
        UNROLL(8)
        for (unsigned byte = 0; byte < 8; byte++) {
            bytes |= (uint64_t)flags[i + byte] << 8 * byte;
        }
        const uint64_t tops = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
        marks |= tops * UINT64_C(0x0002040810204081) >> 56 << i;
    }
#endif
    return marks;
}

ALWAYS_INLINE uint64_t word_of_lanes(unsigned mode, const unsigned char *from,
                                     const key_test *test) {
    uint64_t dropped = 0;
    UNROLL(16)
    for (unsigned i = 0; i < WORD_VECTORS; i++) {
        const unsigned char *at = from + i * VECTOR_BYTES;
        const truth drops = mode == PARRUN_BY_NEXT
                                ? same(load(at), load(at + LANE_BYTES))
                                : signed_less(test->width, keys_of(test->coding, load(at)));
        dropped |= (uint64_t)bits_of_truth(drops) << i * LANES;
    }
    return ~dropped ^ test->inversion;
}

/* A last, partial word is marked from a copy. */
ALWAYS_INLINE size_t mark(unsigned mode, const unsigned char *from, size_t count,
                          const key_test *test, uint64_t *marks) {
    const size_t size = mode == PARRUN_BY_FLAG ? 1 : LANE_BYTES;
    size_t marked = 0;
    unsigned char padded[65 * LANE_BYTES];
    for (size_t first = 0; first < count; first += 64) {
        const unsigned char *at = from + first * size;
        uint64_t present = UINT64_MAX;
        if (count - first < 64) {
            memset(padded, 0, sizeof padded);
            at = memcpy(padded, at, (count - first + (mode == PARRUN_BY_NEXT)) * size);
            present = (UINT64_C(1) << (count - first)) - 1;
        }
        const uint64_t bits =
            present & (mode == PARRUN_BY_FLAG ? word_of_flags(at) : word_of_lanes(mode, at, test));
        marks[first / 64] = bits;
        marked += (size_t)__builtin_popcountll(bits);
    }
    return marked;
}

static size_t mark_flags(const unsigned char *flags, size_t count, uint64_t *marks) {
    return mark(PARRUN_BY_FLAG, flags, count, &(key_test){.inversion = 0}, marks);
}

/* The bias takes in the window's start, and the sign that makes the comparison a signed one. */
static size_t mark_window(const parrun_linear *op, const unsigned char *from, size_t count,
                          uint64_t *marks) {
    parrun_coding coding = parrun_coding_for(op->type, PARRUN_OPERATION_MAX);
    coding.bias += op->low + SIGN_BIT;
    coding.flip = 0;
    const key_test test = {coding_in_lanes(&coding), pattern((lane_word)op->width ^ SIGN_BIT),
                           op->is_inverted ? UINT64_MAX : 0};
    return mark(PARRUN_BY_WINDOW, from, count, &test, marks);
}

static size_t mark_changes(const unsigned char *from, size_t count, uint64_t *marks) {
    return mark(PARRUN_BY_NEXT, from, count, &(key_test){.inversion = 0}, marks);
}

/* Without `from`, the lanes are their indices from `first`. */
ALWAYS_INLINE unsigned char *pack_singly(const unsigned char *from, uint64_t first, uint64_t bits,
                                         unsigned char *to) {
    for (; bits != 0; bits &= bits - 1, to += LANE_BYTES) {
        const size_t lane = (size_t)__builtin_ctzll(bits);
        const lane_word index = (lane_word)(first + lane);
        memcpy(to, from != NULL ? (const void *)(from + lane * LANE_BYTES) : &index, LANE_BYTES);
    }
    return to;
}

ALWAYS_INLINE size_t pack_lanes(bool are_indices, const unsigned char *from, uint64_t first,
                                size_t count, const uint64_t *marks, unsigned char *to) {
    const unsigned char *start = to;
    size_t at = 0;
#if PACKS
    word indices;
    for (unsigned lane = 0; lane < LANES; lane++) {
        indices[lane] = (lane_word)(first + lane);
    }
    for (; at + 64 <= count; at += 64) {
        const uint64_t all = marks[at / 64];
        UNROLL(16)
        for (unsigned i = 0; i < 64; i += LANES) {
            const unsigned bits = (unsigned)(all >> i) & ALL_LANES;
            store(to, pack(are_indices ? indices : load(from + (at + i) * LANE_BYTES), bits));
            to += (size_t)__builtin_popcount(bits) * LANE_BYTES;
            indices += LANES;
        }
    }
#endif
    for (; at < count; at += 64) {
        to = pack_singly(are_indices ? NULL : from + at * LANE_BYTES, first + at, marks[at / 64],
                         to);
    }
    return (size_t)(to - start) / LANE_BYTES;
}

static size_t pack_elements(const unsigned char *from, size_t count, const uint64_t *marks,
                            unsigned char *to) {
    return pack_lanes(false, from, 0, count, marks, to);
}

static size_t pack_indices(uint64_t first, size_t count, const uint64_t *marks, unsigned char *to) {
    return pack_lanes(true, NULL, first, count, marks, to);
}

const parrun_selections FOR_LANES(parrun_selections) = {mark_flags, mark_window, mark_changes,
                                                        pack_elements, pack_indices};
