#include "ops/linear/passes.h"
#include "ops/scan/scan.h"

#include <string.h>

static const uint32_t scan_words[] = {
#include "shaders/linear/scan.packed.inc"
};
static const uint32_t scan_doubles_words[] = {
#include "shaders/linear/scan_doubles.packed.inc"
};
static const uint32_t scan_single_words[] = {
#include "shaders/linear/scan_single.packed.inc"
};
PARRUN_PASS_SHADER(scan, 0);
PARRUN_PASS_SHADER(scan_doubles, PARRUN_FEATURE_F64);
PARRUN_SHADER_WITH(scan_single, PARRUN_FEATURE_SUBGROUP_ARITHMETIC, parrun_pass_bindings, 5);

/* Each shader serves both kinds of scan. */
static void begin(parrun_passes *passes, parrun_plan *plan, const parrun_linear *op,
                  parrun_pass_shape shape) {
    parrun_passes_begin(passes, plan, op, shape);
    passes->specials.mode = 0;
    passes->constants.low[0] = op->mode;
    uint64_t initial[2] = {0};
    parrun_total_store(op, &((const parrun_scanning *)op)->initial, initial);
    memcpy(passes->constants.extra, initial, sizeof initial);
}

static void run_over_chunk(parrun_passes *passes, const parrun_kernel_desc *shader) {
    const parrun_linear *op = passes->op;
    parrun_passes_run(passes, shader, parrun_passes_cut(passes, op->input, op->type),
                      parrun_passes_cut(passes, op->output, op->other_type), (parrun_range){0});
}

static void plan_three_passes(parrun_plan *plan, const parrun_linear *op) {
    parrun_passes passes;
    begin(&passes, plan, op, parrun_pass_shape_of_tiles(parrun_size_of(op->other_type)));
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        parrun_passes_fold(&passes);
        parrun_passes_prefixes(&passes);
        run_over_chunk(&passes, parrun_sums_doubles(op) ? &scan_doubles : &scan);
    }
}

static void plan_single_pass(parrun_plan *plan, const parrun_linear *op) {
    parrun_passes passes;
    begin(&passes, plan, op, parrun_pass_shape_of_chain(op->count));
    passes.specials.type = passes.specials.other_type = PARRUN_U32;
    parrun_passes_begin_chain(&passes);
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        run_over_chunk(&passes, &scan_single);
    }
}

/* A single pass adds tiles in an order that varies, which floats would show. And a group that
 * helps a late one needs its input to stay as it was. */
void parrun_scan_on_gpu(parrun_plan *plan, void *args) {
    const parrun_linear *op = args;
    const bool sums_words = op->operation == PARRUN_OPERATION_SUM && !parrun_is_float(op->type) &&
                            parrun_size_of(op->type) == 4 && parrun_size_of(op->other_type) == 4;
    if (sums_words && !parrun_is_in_place(op) && parrun_pass_can_run(plan, &scan_single)) {
        plan_single_pass(plan, op);
    } else {
        plan_three_passes(plan, op);
    }
}
