#include "ops/linear/passes.h"
#include "ops/linear/tuning.h"
#include "ops/select/select.h"

static const uint32_t select_in_passes_words[] = {
#include "shaders/linear/select.spv.inc"
};
static const uint32_t select_single_words[] = {
#include "shaders/linear/select_single.spv.inc"
};
PARRUN_PASS_SHADER(select_in_passes, 0);
PARRUN_PASS_SHADER(select_single,
                   PARRUN_FEATURE_SUBGROUP_ARITHMETIC | PARRUN_FEATURE_SUBGROUP_BALLOT);

enum {
    COUNT,
    WRITE
};

static void run_over_chunk(parrun_passes *passes, const parrun_kernel_desc *shader,
                           uint32_t phase) {
    const parrun_linear *op = passes->op;
    const parrun_range output = phase == WRITE ? op->output : (parrun_range){0};
    passes->specials.phase = phase;
    passes->constants.extra[0] = op->is_inverted;
    parrun_passes_run(passes, shader, parrun_passes_cut(passes, op->input, op->type),
                      parrun_passes_cut(passes, output, parrun_selected_type(op)),
                      parrun_passes_cut(passes, op->other, PARRUN_U8));
}

static void plan_three_passes(parrun_plan *plan, const parrun_linear *op) {
    const uint64_t widest = parrun_max(parrun_size_of(op->type), parrun_size_of(op->other_type));
    parrun_passes passes;
    parrun_passes_begin(&passes, plan, op, parrun_pass_shape_of_tiles((size_t)widest));
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        if (op->mode == PARRUN_BY_NEXT) {
            parrun_passes_show_next(&passes, op->input, op->type);
        }
        run_over_chunk(&passes, &select_in_passes, COUNT);
        parrun_passes_prefixes(&passes);
        run_over_chunk(&passes, &select_in_passes, WRITE);
        parrun_passes_join(&passes, parrun_selected_type(op));
    }
}

static void plan_single_pass(parrun_plan *plan, const parrun_linear *op) {
    parrun_passes passes;
    parrun_passes_begin(&passes, plan, op,
                        parrun_pass_shape_of_chain(PARRUN_SELECT_GROUP, PARRUN_SELECT_DEPTH));
    passes.specials.depth = PARRUN_SELECT_DEPTH;
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        parrun_passes_reset_chain(&passes);
        run_over_chunk(&passes, &select_single, WRITE);
        parrun_passes_join(&passes, parrun_selected_type(op));
    }
}

void parrun_select_on_gpu(parrun_plan *plan, void *args) {
    const parrun_linear *op = args;
    const bool has_words =
        parrun_size_of(op->type) == 4 && parrun_size_of(parrun_selected_type(op)) == 4;
    if (has_words && op->mode != PARRUN_BY_NEXT && parrun_pass_can_run(plan, &select_single)) {
        plan_single_pass(plan, op);
    } else {
        plan_three_passes(plan, op);
    }
}
