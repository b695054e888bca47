#include "ops/strided/roomy.h"

#include "core/kernel.h"

#define LEAST_BYTES 16384U
#define SIZES_IN_AN_OCTAVE 4U

/* Holds the descriptor of one of the context's static kernels, whose `user` is the original. */
typedef struct roomy {
    parrun_object object;
    parrun_kernel_desc desc;
} roomy;

/* The context keeps a kernel for each size, so there are few of them. */
static uint64_t usual_size(uint64_t bytes) {
    uint64_t grain = LEAST_BYTES;
    while (grain < bytes / (2 * SIZES_IN_AN_OCTAVE)) {
        grain *= 2;
    }
    return parrun_round_up(bytes, grain);
}

static void holds_nothing(parrun_object *object) {
    (void)object;
}

/* Two threads may each make the same kernel. Later ones find the second. */
parrun_kernel *parrun_plan_roomy(parrun_plan *plan, const parrun_kernel_desc *desc,
                                 uint64_t scratch_bytes) {
    parrun_context *context = parrun_plan_context(plan);
    const uint64_t bytes = usual_size(scratch_bytes);
    parrun_kernel *kernel = PARRUN_LOAD(&context->static_kernels, PARRUN_ACQUIRE);
    for (; kernel != NULL; kernel = kernel->next_static) {
        if (kernel->desc.user == desc && kernel->desc.scratch_bytes == bytes) {
            return kernel;
        }
    }
    roomy *made =
        bytes <= UINT32_MAX ? parrun_object_create(context, sizeof *made, holds_nothing) : NULL;
    if (made == NULL) {
        parrun_plan_fail(plan, PARRUN_NO_MEMORY);
        return NULL;
    }
    made->desc = *desc;
    made->desc.user = desc;
    made->desc.scratch_bytes = (uint32_t)bytes;
    kernel = parrun_plan_kernel(plan, &made->desc);
    if (kernel == NULL) {
        parrun_object_give_up(&made->object);
    }
    return kernel;
}
