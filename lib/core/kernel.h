/* The inside of a kernel, for the core alone. */
#ifndef PARRUN_CORE_KERNEL_H
#define PARRUN_CORE_KERNEL_H

#include "core/context.h"

struct parrun_kernel {
    parrun_object object;
    parrun_kernel_desc desc;                /* `native` is the best form for this processor */
    parrun_code *code[PARRUN_MAX_BACKENDS]; /* for each slot; atomic, and set once */
    const parrun_kernel_desc *static_desc;
    parrun_kernel *next_static;
};

/* The context's own kernel for a descriptor that outlives it. */
parrun_status parrun_kernel_of_static(parrun_context *context, const parrun_kernel_desc *desc,
                                      parrun_kernel **kernel);

/* Compiles the kernel for a started slot, once. */
parrun_status parrun_kernel_code(parrun_kernel *kernel, const parrun_slot *slot, parrun_code **code,
                                 char *message);

#endif
