#include "ops/linear/join.h"
#include "ops/select/select.h"

static const uint32_t select_in_passes_words[] = {
#include "shaders/linear/select.packed.inc"
};
static const uint32_t select_single_words[] = {
#include "shaders/linear/select_single.packed.inc"
};
PARRUN_PASS_SHADER(select_in_passes, 0);
PARRUN_SHADER_WITH(select_single,
                   PARRUN_FEATURE_SUBGROUP_ARITHMETIC | PARRUN_FEATURE_SUBGROUP_BALLOT,
                   parrun_pass_bindings, 6);

static parrun_joining begin(parrun_passes *passes, parrun_plan *plan, const parrun_linear *op,
                            parrun_pass_shape shape) {
    parrun_passes_begin(passes, plan, op, shape);
    passes->specials.type =
        op->mode == PARRUN_BY_WINDOW ? op->type : parrun_pass_type_like(op->type);
    passes->constants.extra[0] = op->is_inverted;
    return parrun_join_begin(passes, parrun_selected_type(op));
}

static void run_over_chunk(parrun_passes *passes, const parrun_kernel_desc *shader,
                           parrun_range output) {
    const parrun_linear *op = passes->op;
    parrun_passes_run(passes, shader, parrun_passes_cut(passes, op->input, op->type), output,
                      parrun_passes_cut(passes, op->other, PARRUN_U8));
}

static void plan_three_passes(parrun_plan *plan, const parrun_linear *op) {
    const uint64_t widest = parrun_max(parrun_size_of(op->type), parrun_size_of(op->other_type));
    parrun_passes passes;
    parrun_joining join = begin(&passes, plan, op, parrun_pass_shape_of_tiles((size_t)widest));
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        if (op->mode == PARRUN_BY_NEXT) {
            parrun_passes_show_next(&passes, op->input, op->type);
        }
        passes.specials.phase = PARRUN_COUNTS;
        run_over_chunk(&passes, &select_in_passes, (parrun_range){0});
        parrun_passes_prefixes(&passes);
        passes.specials.phase = PARRUN_WRITES;
        run_over_chunk(&passes, &select_in_passes, parrun_join_room(&join));
        parrun_join_chunk(&join);
    }
}

static void plan_single_pass(parrun_plan *plan, const parrun_linear *op) {
    parrun_passes passes;
    parrun_joining join = begin(&passes, plan, op, parrun_pass_shape_of_chain(op->count));
    passes.count_out = passes.chunks == 1 ? op->found : (parrun_range){0};
    parrun_passes_begin_chain(&passes);
    for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
        run_over_chunk(&passes, &select_single, parrun_join_room(&join));
        parrun_join_chunk(&join);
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
