#include "simd/isa.h"

#include "port/util.h"

#include <string.h>

static const char *const isa_names[] = {NULL, "plain", "sse2", "avx2", "avx512", "neon"};

const char *parrun_isa_name(parrun_isa isa) {
    return (size_t)isa < PARRUN_COUNT_OF(isa_names) ? isa_names[isa] : NULL;
}

parrun_isa parrun_isa_named(const char *name) {
    for (size_t isa = PARRUN_ISA_PLAIN; isa < PARRUN_COUNT_OF(isa_names); isa++) {
        if (strcmp(name, isa_names[isa]) == 0) {
            return (parrun_isa)isa;
        }
    }
    return PARRUN_ISA_BEST;
}

parrun_isa parrun_isa_best(void) {
#if defined(PARRUN_X86_64)
    /* These builtins also check that the operating system saves the wider registers. */
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2")) {
        return PARRUN_ISA_SSE2;
    }
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl")) {
        return PARRUN_ISA_AVX2;
    }
    return PARRUN_ISA_AVX512;
#elif defined(PARRUN_AARCH64)
    return PARRUN_ISA_NEON;
#else
    return PARRUN_ISA_PLAIN;
#endif
}

parrun_isa parrun_isa_below(parrun_isa isa) {
    switch (isa) {
    case PARRUN_ISA_AVX512:
        return PARRUN_ISA_AVX2;
    case PARRUN_ISA_AVX2:
        return PARRUN_ISA_SSE2;
    default:
        return PARRUN_ISA_PLAIN;
    }
}

bool parrun_isa_available(parrun_isa isa) {
    parrun_isa have = parrun_isa_best();
    while (have != isa && have != PARRUN_ISA_PLAIN) {
        have = parrun_isa_below(have);
    }
    return have == isa;
}
