/* Which instruction sets this build and this processor have. */
#ifndef PARRUN_SIMD_ISA_H
#define PARRUN_SIMD_ISA_H

#include <parrun/context.h>
#include <stdbool.h>

bool parrun_isa_available(parrun_isa isa);
parrun_isa parrun_isa_best(void);

/* PARRUN_ISA_BEST if the name is unknown. */
parrun_isa parrun_isa_named(const char *name);

/* The next best set that every processor with `isa` has, down to PARRUN_ISA_PLAIN. */
parrun_isa parrun_isa_below(parrun_isa isa);

#endif
