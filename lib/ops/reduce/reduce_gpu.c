#include "ops/linear/passes.h"
#include "ops/linear/tuning.h"
#include "ops/reduce/reduce.h"

void parrun_reduce_on_gpu(parrun_plan *plan, void *args) {
    const parrun_linear *op = args;
    const uint32_t size = (uint32_t)parrun_size_of(op->type);
    const uint32_t depth = parrun_sums_floats(op) && op->type == PARRUN_F32 ? PARRUN_FOLD_F32_DEPTH
                                                                            : PARRUN_FOLD_DEPTH;
    parrun_passes passes;
    parrun_passes_begin(&passes, plan, op,
                        (parrun_pass_shape){.widest = size,
                                            .group = PARRUN_FOLD_GROUP,
                                            .items = depth * 16 / size,
                                            .most_tiles = 256,
                                            .most_groups = PARRUN_FOLD_GROUPS,
                                            .work = 8});
    passes.specials.depth = depth;
    parrun_passes_take_notes(&passes, 0, 0);
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        parrun_passes_fold(&passes);
    }
    parrun_passes_copy_found(&passes);
}
