/* The built-in inputs, from the position in the kernel's loops. */
#include "lower.h"

static node *group_start(program *kernel, uint32_t axis) {
    return with_constant(kernel, OP_MULTIPLY, leaf(kernel, OP_GROUP_ID, axis),
                         kernel->group_size[axis]);
}

/* The global id may have wrapped round, but the distance from a line's first group has not. */
static node *position_in_line(program *kernel, uint32_t axis) {
    node *position = leaf(kernel, OP_POSITION, axis);
    return binary(kernel, OP_SUBTRACT, position, group_start(kernel, axis));
}

static node *local_id(program *kernel, uint32_t axis) {
    node *size = constant(kernel, U32, kernel->group_size[axis]);
    if (kernel->traversal == BY_ROWS) {
        return leaf(kernel, OP_POSITION, axis);
    }
    if (kernel->traversal == ACROSS_GROUPS) {
        return remainder_of(kernel, position_in_line(kernel, axis), size);
    }
    node *position = leaf(kernel, OP_POSITION, 0);
    for (uint32_t below = 0; below < axis; below++) {
        position = with_constant(kernel, OP_DIVIDE, position, kernel->group_size[below]);
    }
    return remainder_of(kernel, position, size);
}

static node *group_id(program *kernel, uint32_t axis) {
    node *first = leaf(kernel, OP_GROUP_ID, axis);
    if (kernel->traversal != ACROSS_GROUPS || axis != 0) {
        return first;
    }
    return binary(
        kernel, OP_ADD, first,
        with_constant(kernel, OP_DIVIDE, position_in_line(kernel, 0), kernel->group_size[0]));
}

static node *global_id(program *kernel, uint32_t axis) {
    if (kernel->traversal == ACROSS_GROUPS) {
        return leaf(kernel, OP_POSITION, axis);
    }
    node *first = group_start(kernel, axis);
    return binary(kernel, OP_ADD, first, local_id(kernel, axis));
}

static node *local_index(program *kernel) {
    if (kernel->traversal == BY_INDEX) {
        return leaf(kernel, OP_POSITION, 0);
    }
    node *index = constant(kernel, U32, 0);
    for (uint32_t axis = 3; axis-- > 0;) {
        index = with_constant(kernel, OP_MULTIPLY, index, kernel->group_size[axis]);
        index = binary(kernel, OP_ADD, index, local_id(kernel, axis));
    }
    return index;
}

static node *lane_mask(program *kernel, SpvBuiltIn builtin) {
    const uint32_t all = (1U << SUBGROUP_SIZE) - 1;
    const bool counts_own =
        builtin == SpvBuiltInSubgroupLeMask || builtin == SpvBuiltInSubgroupGtMask;
    node *bit = constant(kernel, U32, counts_own ? 2 : 1);
    bit = binary(kernel, OP_SHIFT_LEFT, bit, leaf(kernel, OP_LANE, 0));
    node *below = with_constant(kernel, OP_SUBTRACT, bit, 1);
    if (builtin == SpvBuiltInSubgroupGeMask || builtin == SpvBuiltInSubgroupGtMask) {
        return with_constant(kernel, OP_XOR, below, all);
    }
    return builtin == SpvBuiltInSubgroupEqMask ? bit : below;
}

static node *builtin_component(lowering *pass, SpvBuiltIn builtin, uint32_t axis) {
    program *kernel = pass->kernel;
    switch (builtin) {
    case SpvBuiltInLocalInvocationId:
        return local_id(kernel, axis);
    case SpvBuiltInWorkgroupId:
        return group_id(kernel, axis);
    case SpvBuiltInGlobalInvocationId:
        return global_id(kernel, axis);
    case SpvBuiltInNumWorkgroups:
        return leaf(kernel, OP_GROUP_COUNT, axis);
    case SpvBuiltInWorkgroupSize:
        return constant(kernel, U32, kernel->group_size[axis]);
    case SpvBuiltInLocalInvocationIndex:
        return local_index(kernel);
    case SpvBuiltInSubgroupSize:
        return constant(kernel, U32, SUBGROUP_SIZE);
    case SpvBuiltInNumSubgroups:
        return constant(kernel, U32, round_up(kernel->invocations, SUBGROUP_SIZE) / SUBGROUP_SIZE);
    case SpvBuiltInSubgroupId:
        return with_constant(kernel, OP_DIVIDE, local_index(kernel), SUBGROUP_SIZE);
    case SpvBuiltInSubgroupLocalInvocationId:
        return leaf(kernel, OP_LANE, 0);
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupLeMask:
    case SpvBuiltInSubgroupLtMask:
        return axis == 0 ? lane_mask(kernel, builtin) : constant(kernel, U32, 0);
    case SpvBuiltInDeviceIndex:
        return constant(kernel, U32, 0);
    default:
        refuse(pass, format("the input %s", builtin_name(builtin)));
    }
}

nodes builtin_value(lowering *pass, SpvBuiltIn builtin) {
    nodes value = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        APPEND(value, builtin_component(pass, builtin, axis));
    }
    return value;
}
