#include "ops/linear/passes.h"
#include "ops/linear/tuning.h"

static const parrun_binding bindings[] = {{.access = PARRUN_READ_WRITE, .number = 0},
                                          {.access = PARRUN_READ, .number = 1},
                                          {.access = PARRUN_WRITE, .number = 2},
                                          {.access = PARRUN_READ_WRITE, .number = 3}};

static const uint32_t fold_words[] = {
#include "shaders/linear/fold.packed.inc"
};
static const uint32_t fold_doubles_words[] = {
#include "shaders/linear/fold_doubles.packed.inc"
};
static const uint32_t fold_subgroups_words[] = {
#include "shaders/linear/fold_subgroups.packed.inc"
};
PARRUN_SHADER_WITH(fold, 0, bindings, 4);
PARRUN_SHADER_WITH(fold_subgroups, PARRUN_FEATURE_SUBGROUP_SHUFFLE, bindings, 4);
PARRUN_SHADER_WITH(fold_doubles, PARRUN_FEATURE_F64, bindings, 4);

static const parrun_kernel_desc *shader_for(const parrun_passes *passes) {
    if (parrun_sums_doubles(passes->op)) {
        return &fold_doubles;
    }
    return parrun_pass_can_run(passes->binder.plan, &fold_subgroups) ? &fold_subgroups : &fold;
}

void parrun_passes_fold(parrun_passes *passes) {
    const parrun_linear *op = passes->op;
    const bool concludes = passes->notes.buffer != NULL;
    const parrun_pass_specials own = passes->specials;
    passes->specials = (parrun_pass_specials){.group = own.group,
                                              .type = own.type,
                                              .operation = own.operation,
                                              .mode = op->found.buffer != NULL,
                                              .phase = concludes,
                                              .depth = concludes ? own.depth : PARRUN_FOLD_DEPTH};
    parrun_passes_run(passes, shader_for(passes), parrun_passes_cut(passes, op->input, op->type),
                      concludes && passes->constants.is_last ? op->output : (parrun_range){0},
                      passes->notes);
    passes->specials = own;
}
