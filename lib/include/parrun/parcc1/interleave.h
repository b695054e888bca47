/* Support for the C that parcc writes: each lane's vec2 or vec4 in memory, `step` bytes from the
 * last, and a vector for each component. It is a part of lanes.h. */
#ifdef PK_LANES

#define PK_EVEN(lane) 2 * (lane)
#define PK_ODD(lane) 2 * (lane) + 1
#define PK_LOWER(lane) (lane) / 2 + (lane) % 2 * PK_LANES
#define PK_UPPER(lane) PK_LOWER(lane) + PK_LANES / 2
#ifdef __clang__
#define PK_PICK(a, b, source) __builtin_shufflevector(a, b, PK_EACH(source))
#else
#define PK_PICK(a, b, source) __builtin_shuffle(a, b, (PK_U){PK_EACH(source)})
#endif

/* Pairs have no gaps between them. */
PK_INLINE void PK(load_pairs)(const unsigned char *at, ptrdiff_t step, PK_U part[2]) {
    const PK_U lower = PK(load32)(at, 4);
    const PK_U upper = PK(load32)(at + step * PK_LANES / 2, 4);
    part[0] = PK_PICK(lower, upper, PK_EVEN);
    part[1] = PK_PICK(lower, upper, PK_ODD);
}

PK_INLINE void PK(store_pairs)(unsigned char *at, ptrdiff_t step, const PK_U part[2]) {
    PK(store32)(at, 4, PK_PICK(part[0], part[1], PK_LOWER));
    PK(store32)(at + step * PK_LANES / 2, 4, PK_PICK(part[0], part[1], PK_UPPER));
}

/* The four 32-bit components of a vec4, for every lane: whole loads and a transposition. */
#if defined(PK_X86)
PK_INLINE void PK(transpose)(PK_F row[4]) {
    const PK_F low01 = PK_X86(unpacklo_ps)(row[0], row[1]);
    const PK_F low23 = PK_X86(unpacklo_ps)(row[2], row[3]);
    const PK_F high01 = PK_X86(unpackhi_ps)(row[0], row[1]);
    const PK_F high23 = PK_X86(unpackhi_ps)(row[2], row[3]);
    row[0] = PK_X86(shuffle_ps)(low01, low23, 0x44);
    row[1] = PK_X86(shuffle_ps)(low01, low23, 0xee);
    row[2] = PK_X86(shuffle_ps)(high01, high23, 0x44);
    row[3] = PK_X86(shuffle_ps)(high01, high23, 0xee);
}

PK_INLINE PK_F PK(load_quad_row)(const unsigned char *at, ptrdiff_t step) {
    const float *first = (const float *)(const void *)at;
#if PK_LANES == 16
    PK_F row = _mm512_castps128_ps512(_mm_loadu_ps(first));
    row = _mm512_insertf32x4(row, _mm_loadu_ps((const float *)(const void *)(at + 4 * step)), 1);
    row = _mm512_insertf32x4(row, _mm_loadu_ps((const float *)(const void *)(at + 8 * step)), 2);
    return _mm512_insertf32x4(row, _mm_loadu_ps((const float *)(const void *)(at + 12 * step)), 3);
#elif PK_LANES == 8
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(first)),
                                _mm_loadu_ps((const float *)(const void *)(at + 4 * step)), 1);
#else
    (void)step;
    return _mm_loadu_ps(first);
#endif
}

PK_INLINE void PK(store_quad_row)(unsigned char *at, ptrdiff_t step, PK_F row) {
    float *first = (float *)(void *)at;
#if PK_LANES == 16
    _mm_storeu_ps(first, _mm512_castps512_ps128(row));
    _mm_storeu_ps((float *)(void *)(at + 4 * step), _mm512_extractf32x4_ps(row, 1));
    _mm_storeu_ps((float *)(void *)(at + 8 * step), _mm512_extractf32x4_ps(row, 2));
    _mm_storeu_ps((float *)(void *)(at + 12 * step), _mm512_extractf32x4_ps(row, 3));
#elif PK_LANES == 8
    _mm_storeu_ps(first, _mm256_castps256_ps128(row));
    _mm_storeu_ps((float *)(void *)(at + 4 * step), _mm256_extractf128_ps(row, 1));
#else
    (void)step;
    _mm_storeu_ps(first, row);
#endif
}

PK_INLINE void PK(load_quads)(const unsigned char *at, ptrdiff_t step, PK_U part[4]) {
    PK_F row[4] = {PK(load_quad_row)(at, step), PK(load_quad_row)(at + step, step),
                   PK(load_quad_row)(at + 2 * step, step), PK(load_quad_row)(at + 3 * step, step)};
    PK(transpose)(row);
    part[0] = (PK_U)row[0];
    part[1] = (PK_U)row[1];
    part[2] = (PK_U)row[2];
    part[3] = (PK_U)row[3];
}

PK_INLINE void PK(store_quads)(unsigned char *at, ptrdiff_t step, const PK_U part[4]) {
    PK_F row[4] = {(PK_F)part[0], (PK_F)part[1], (PK_F)part[2], (PK_F)part[3]};
    PK(transpose)(row);
    PK(store_quad_row)(at, step, row[0]);
    PK(store_quad_row)(at + step, step, row[1]);
    PK(store_quad_row)(at + 2 * step, step, row[2]);
    PK(store_quad_row)(at + 3 * step, step, row[3]);
}
#else
PK_INLINE void PK(load_quads)(const unsigned char *at, ptrdiff_t step, PK_U part[4]) {
    part[0] = PK(load32)(at, step);
    part[1] = PK(load32)(at + 4, step);
    part[2] = PK(load32)(at + 8, step);
    part[3] = PK(load32)(at + 12, step);
}

PK_INLINE void PK(store_quads)(unsigned char *at, ptrdiff_t step, const PK_U part[4]) {
    PK(store32)(at, step, part[0]);
    PK(store32)(at + 4, step, part[1]);
    PK(store32)(at + 8, step, part[2]);
    PK(store32)(at + 12, step, part[3]);
}
#endif

#endif
