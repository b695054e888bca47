/* The builder's structured control flow. */
#include "spirv/builder.h"

void parrun_spirv_barrier(parrun_spirv *module) {
    const parrun_spirv_id group = parrun_spirv_u32(module, SpvScopeWorkgroup);
    const parrun_spirv_id semantics = parrun_spirv_u32(
        module, SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsWorkgroupMemoryMask);
    PARRUN_SPIRV_DO(module, SpvOpControlBarrier, group, group, semantics);
}

void parrun_spirv_label(parrun_spirv *module, parrun_spirv_id label) {
    parrun_spirv_do(module, SpvOpLabel, &label, 1);
    module->function->block = label;
}

/* Ends the block with a jump to `target`, and begins the block `label`. */
static void jump_then_label(parrun_spirv *module, parrun_spirv_id target, parrun_spirv_id label) {
    parrun_spirv_do(module, SpvOpBranch, &target, 1);
    parrun_spirv_label(module, label);
}

parrun_spirv_branch parrun_spirv_if(parrun_spirv *module, parrun_spirv_id condition) {
    const parrun_spirv_id then = parrun_spirv_new_id(module);
    parrun_spirv_branch branch;
    branch.otherwise = parrun_spirv_new_id(module);
    branch.merge = parrun_spirv_new_id(module);
    PARRUN_SPIRV_DO(module, SpvOpSelectionMerge, branch.merge, SpvSelectionControlMaskNone);
    PARRUN_SPIRV_DO(module, SpvOpBranchConditional, condition, then, branch.otherwise);
    parrun_spirv_label(module, then);
    return branch;
}

void parrun_spirv_else(parrun_spirv *module, parrun_spirv_branch *branch) {
    jump_then_label(module, branch->merge, branch->otherwise);
    branch->otherwise = 0;
}

void parrun_spirv_end_if(parrun_spirv *module, parrun_spirv_branch *branch) {
    if (branch->otherwise != 0) {
        parrun_spirv_else(module, branch);
    }
    jump_then_label(module, branch->merge, branch->merge);
}

parrun_spirv_loop parrun_spirv_begin_loop(parrun_spirv *module) {
    parrun_spirv_loop loop = {0};
    loop.header = parrun_spirv_new_id(module);
    loop.next = parrun_spirv_new_id(module);
    loop.merge = parrun_spirv_new_id(module);
    const parrun_spirv_id body = parrun_spirv_new_id(module);
    jump_then_label(module, loop.header, loop.header);
    PARRUN_SPIRV_DO(module, SpvOpLoopMerge, loop.merge, loop.next, SpvLoopControlMaskNone);
    jump_then_label(module, body, body);
    return loop;
}

void parrun_spirv_while(parrun_spirv *module, const parrun_spirv_loop *loop,
                        parrun_spirv_id condition) {
    const parrun_spirv_id rest = parrun_spirv_new_id(module);
    PARRUN_SPIRV_DO(module, SpvOpBranchConditional, condition, rest, loop->merge);
    parrun_spirv_label(module, rest);
}

parrun_spirv_loop parrun_spirv_for(parrun_spirv *module, parrun_spirv_id first, parrun_spirv_id end,
                                   parrun_spirv_id step) {
    const parrun_spirv_id u32 = parrun_spirv_uint(module, 32);
    const parrun_spirv_id counter = parrun_spirv_local(module, u32, first);
    parrun_spirv_loop loop = parrun_spirv_begin_loop(module);
    loop.counter = counter;
    loop.step = step;
    loop.index = parrun_spirv_load(module, u32, counter);
    parrun_spirv_while(
        module, &loop,
        PARRUN_SPIRV_VALUE(module, SpvOpULessThan, parrun_spirv_bool(module), loop.index, end));
    return loop;
}

void parrun_spirv_end_loop(parrun_spirv *module, const parrun_spirv_loop *loop) {
    jump_then_label(module, loop->next, loop->next);
    if (loop->counter != 0) {
        const parrun_spirv_id u32 = parrun_spirv_uint(module, 32);
        parrun_spirv_store(module, loop->counter,
                           PARRUN_SPIRV_VALUE(module, SpvOpIAdd, u32, loop->index, loop->step));
    }
    jump_then_label(module, loop->header, loop->merge);
}
