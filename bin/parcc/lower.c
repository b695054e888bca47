/* From SPIR-V to the IR: the shape of the loops, constants, and the choice of who lowers what. */
#include "lower.h"

#include "numbers.h"

/* Each finds the steady values of loops that are one level further out. */
#define MOST_LOWERINGS 4

void refuse(const lowering *pass, const char *what) {
    fail_at(pass->kernel->line, "%s cannot be compiled for the CPU", what);
}

const type_info *type_of(const lowering *pass, uint32_t id) {
    return &pass->spirv->types[pass->spirv->definitions[id]->type];
}

value_type held_as(const type_info *scalar) {
    if (scalar->is_float) {
        return scalar->bits == 64 ? F64 : F32;
    }
    return scalar->bits == 64 ? U64 : U32;
}

void require_small(const lowering *pass, uint32_t type) {
    if (pass->spirv->types[type].parts > MOST_PARTS) {
        refuse(pass, format("a value of more than %u numbers", MOST_PARTS));
    }
}

nodes zeros(lowering *pass, uint32_t type) {
    const places scalars = scalars_of(pass->spirv, (place){.type = type});
    nodes parts = {0};
    for (uint32_t i = 0; i < scalars.count; i++) {
        APPEND(parts,
               constant(pass->kernel, held_as(&pass->spirv->types[scalars.items[i].type]), 0));
    }
    return parts;
}

static nodes scalar_constant(lowering *pass, const instruction *at) {
    const type_info *type = &pass->spirv->types[at->type];
    uint64_t bits = 0;
    constant_bits(pass->spirv, at->result, &bits);
    bits = at->opcode == SpvOpConstantTrue ? ALL_ONES : bits & UINT64_MAX >> (64 - type->bits);
    return single(
        from_bits(pass->kernel, constant(pass->kernel, type->bits == 64 ? U64 : U32, bits), type));
}

static bool lower_constant(lowering *pass, const instruction *at, nodes *result) {
    switch (at->opcode) {
    case SpvOpUndef:
    case SpvOpConstantNull:
        *result = zeros(pass, at->type);
        return true;
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
        *result = scalar_constant(pass, at);
        return true;
    default:
        return false;
    }
}

/* Instructions outside the function are lowered when they are first needed. */
nodes parts_of(lowering *pass, uint32_t id) {
    if (pass->values[id].count != 0) {
        return pass->values[id];
    }
    instruction at = *pass->spirv->definitions[id];
    if (type_of(pass, id)->kind == SpvOpTypePointer) {
        refuse(pass, "a variable pointer");
    }
    if (at.opcode == SpvOpSpecConstantOp) {
        at.opcode = (SpvOp)*at.operands++;
        at.count--;
        lower_instruction(pass, &at);
    } else if (at.opcode == SpvOpUndef ||
               (at.opcode >= SpvOpConstantTrue && at.opcode <= SpvOpSpecConstantComposite)) {
        lower_instruction(pass, &at);
    } else {
        require_small(pass, at.type);
        return zeros(pass, at.type); /* its definition cannot be reached */
    }
    return pass->values[id];
}

void lower_instruction(lowering *pass, const instruction *at) {
    nodes result = {0};
    require_small(pass, at->type);
    if (at->opcode == SpvOpFunctionCall) {
        refuse(pass, "a call that is recursive or cannot be inlined");
    }
    if (!lower_constant(pass, at, &result) && !lower_for_each_buffer(pass, at, &result) &&
        !lower_dot(pass, at, &result) && !lower_memory(pass, at, &result) &&
        !lower_composite(pass, at, &result) && !lower_matrix(pass, at, &result) &&
        !lower_subgroup(pass, at, &result) && !lower_glsl(pass, at, &result) &&
        !lower_arithmetic(pass, at, &result)) {
        refuse(pass, format("the instruction %s", opcode_name(at->opcode)));
    }
    pass->values[at->result] = result;
}

static bool depends_on_groups(const interface *shader, const module *spirv) {
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        if (at->opcode == SpvOpControlBarrier ||
            (at->opcode == SpvOpVariable && at->operands[0] == SHARED_CLASS)) {
            return true;
        }
    }
    return shader->uses_subgroups;
}

static void choose_traversal(program *kernel, const interface *shader, const module *spirv) {
    const uint32_t width = kernel->group_size[0];
    const bool by_group = depends_on_groups(shader, spirv);
    if (shader->uses_subgroups) {
        kernel->lanes = SUBGROUP_SIZE;
    } else if (kernel->lanes > 4 && shader->needs.features & PARRUN_FEATURE_F64) {
        kernel->lanes /= 2; /* so that a vector of doubles fits a register */
    } else if (kernel->lanes == 16 && by_group && width % 16 == 8) {
        kernel->lanes = 8;
    }
    const bool whole_rows = width % kernel->lanes == 0 || width == kernel->invocations;
    kernel->traversal = !by_group ? ACROSS_GROUPS : whole_rows ? BY_ROWS : BY_INDEX;
}

static void refuse_other_arithmetic(const lowering *pass) {
    const module *spirv = pass->spirv;
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        const bool is_mode = at->opcode == SpvOpExecutionMode;
        if (is_mode && at->operands[1] == SpvExecutionModeDenormFlushToZero) {
            refuse(pass, "flushing subnormal numbers to zero");
        }
        if ((is_mode && at->operands[1] == SpvExecutionModeRoundingModeRTZ) ||
            (at->opcode == SpvOpDecorate && at->operands[1] == SpvDecorationFPRoundingMode &&
             at->operands[2] != SpvFPRoundingModeRTE)) {
            refuse(pass, "rounding other than to nearest");
        }
    }
}

/* Otherwise Vulkan lets the sign of a zero be ignored, which is quicker. */
static bool preserves_signed_zeros(const module *spirv) {
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        if (at->opcode == SpvOpExecutionMode &&
            at->operands[1] == SpvExecutionModeSignedZeroInfNanPreserve) {
            return true;
        }
    }
    return false;
}

static lowering lower_once(const interface *shader, const module *spirv, uint32_t lanes,
                           bool **steady) {
    program *kernel = NEW(program);
    lowering pass = {.kernel = kernel,
                     .spirv = spirv,
                     .shader = shader,
                     .steady = steady,
                     .values = NEW_ARRAY(nodes, spirv->bound),
                     .pointers = NEW_ARRAY(pointer *, spirv->bound),
                     .is_listed = NEW_ARRAY(bool, spirv->bound),
                     .scopes = NEW_ARRAY(node *, spirv->bound),
                     .sole_value = NEW_ARRAY(uint32_t, spirv->bound)};
    const instruction *function = spirv->definitions[spirv->entry_point->operands[1]];
    for (int axis = 0; axis < 3; axis++) {
        kernel->group_size[axis] = shader->needs.group_size[axis];
    }
    kernel->invocations = shader->needs.group_invocations;
    kernel->binding_count = shader->binding_count;
    kernel->lanes = lanes;
    kernel->orders_zeros = preserves_signed_zeros(spirv);
    kernel->line = kernel->first_line = function->line;
    refuse_other_arithmetic(&pass);
    choose_traversal(kernel, shader, spirv);
    find_sole_values(&pass);
    pass.whole = begin_region(kernel);
    initialise_variables(&pass);
    lower_body(&pass, function[1].result);
    return pass;
}

program *lower(const interface *shader, const module *spirv, uint32_t lanes) {
    bool **steady = NEW_ARRAY(bool *, spirv->bound);
    lowering pass = lower_once(shader, spirv, lanes, steady);
    for (int count = 1; pass.found_steady && count < MOST_LOWERINGS; count++) {
        pass = lower_once(shader, spirv, lanes, steady);
    }
    return pass.kernel;
}
