/* Tables of routines that are compiled once for each instruction set. */
#ifndef PARRUN_OPS_LINEAR_ISA_H
#define PARRUN_OPS_LINEAR_ISA_H

#include <parrun/context.h>

/* PARRUN_ISA_TABLES declares the tables that FOR_ISA(name) defines, and PARRUN_ISA_TABLE is the
 * address of one set's. */
#if defined(PARRUN_X86_64)
#define PARRUN_ISA_TABLES(type, name)                                                              \
    extern const type name##_plain, name##_sse2, name##_avx2, name##_avx512
#define PARRUN_ISA_TABLE(name, isa)                                                                \
    ((isa) == PARRUN_ISA_AVX512 ? &name##_avx512                                                   \
     : (isa) == PARRUN_ISA_AVX2 ? &name##_avx2                                                     \
     : (isa) == PARRUN_ISA_SSE2 ? &name##_sse2                                                     \
                                : &name##_plain)
#elif defined(PARRUN_AARCH64)
#define PARRUN_ISA_TABLES(type, name) extern const type name##_plain, name##_neon
#define PARRUN_ISA_TABLE(name, isa) ((isa) == PARRUN_ISA_NEON ? &name##_neon : &name##_plain)
#else
#define PARRUN_ISA_TABLES(type, name) extern const type name##_plain
#define PARRUN_ISA_TABLE(name, isa) ((void)(isa), &name##_plain)
#endif

/* The same for tables that are also compiled for lanes of 4 and of 8 bytes. */
#define PARRUN_LANE_TABLES(type, name)                                                             \
    PARRUN_ISA_TABLES(type, name##32);                                                             \
    PARRUN_ISA_TABLES(type, name##64)
#define PARRUN_LANE_TABLE(name, lane_size, isa)                                                    \
    ((lane_size) == 4 ? PARRUN_ISA_TABLE(name##32, isa) : PARRUN_ISA_TABLE(name##64, isa))
#define FOR_LANES(name) BY_WIDTH(FOR_ISA(name##32), FOR_ISA(name##64))

#endif
