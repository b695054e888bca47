/* The shaders that several ops run. */
#include "ops/linear/passes.h"
#include "ops/linear/tuning.h"

static const uint32_t fold_words[] = {
#include "shaders/linear/fold.spv.inc"
};
static const uint32_t fold_doubles_words[] = {
#include "shaders/linear/fold_doubles.spv.inc"
};
static const uint32_t spine_words[] = {
#include "shaders/linear/spine.spv.inc"
};
static const uint32_t spine_doubles_words[] = {
#include "shaders/linear/spine_doubles.spv.inc"
};
PARRUN_PASS_SHADER(fold, 0);
PARRUN_PASS_SHADER(fold_doubles, PARRUN_FEATURE_F64);
PARRUN_PASS_SHADER(spine, 0);
PARRUN_PASS_SHADER(spine_doubles, PARRUN_FEATURE_F64);

enum {
    RESULT,
    PREFIXES
};

/* Constants that a shader ignores are zeroed, so that ops share its kernels. */
static parrun_pass_specials take_over(parrun_passes *passes, uint32_t phase) {
    const parrun_pass_specials own = passes->specials;
    passes->specials = (parrun_pass_specials){.group = own.group,
                                              .type = own.type,
                                              .operation = own.operation,
                                              .phase = phase,
                                              .depth = 1};
    return own;
}

void parrun_passes_fold(parrun_passes *passes, bool keeps_order) {
    const parrun_linear *op = passes->op;
    const parrun_pass_specials own = take_over(passes, !keeps_order);
    passes->specials.mode = op->found.buffer != NULL;
    passes->specials.depth = PARRUN_FOLD_DEPTH;
    parrun_passes_run(passes, parrun_sums_doubles(op) ? &fold_doubles : &fold,
                      parrun_passes_cut(passes, op->input, op->type), (parrun_range){0},
                      (parrun_range){0});
    passes->specials = own;
}

static void run_spine(parrun_passes *passes, uint32_t phase, parrun_range output) {
    const parrun_pass_specials own = take_over(passes, phase);
    const bool has_doubles = own.operation == PARRUN_OPERATION_SUM && own.type == PARRUN_F64;
    parrun_passes_run_once(passes, has_doubles ? &spine_doubles : &spine, output);
    passes->specials = own;
}

void parrun_passes_prefixes(parrun_passes *passes) {
    run_spine(passes, PREFIXES, (parrun_range){0});
}

void parrun_passes_result(parrun_passes *passes) {
    run_spine(passes, RESULT, passes->constants.is_last ? passes->op->output : (parrun_range){0});
}
