#include "ops/linear/passes.h"

#include "ops/common/special.h"
#include "ops/linear/tuning.h"

#include <string.h>

/* More of the state's layout. */
#define HEAD_BYTES 96U
#define TOTAL_BYTES 48U

/* The notes' layout. */
#define COUNTS_AT 16U
#define POSTS_AT (COUNTS_AT + 4 * PARRUN_NOTED_COUNTS)
#define BYTES_OF_TWO_POSTS 16U

/* Chunks of any type start where any device can bind them. */
#define CHUNK_GRAIN 256U

const parrun_binding parrun_pass_bindings[6] = {
    {.access = PARRUN_READ_WRITE, .number = 0}, {.access = PARRUN_READ, .number = 1},
    {.access = PARRUN_WRITE, .number = 2},      {.access = PARRUN_READ, .number = 3},
    {.access = PARRUN_READ_WRITE, .number = 4}, {.access = PARRUN_WRITE, .number = 5}};

const parrun_binding parrun_updating_bindings[4] = {{.access = PARRUN_READ, .number = 0},
                                                    {.access = PARRUN_READ, .number = 1},
                                                    {.access = PARRUN_READ_WRITE, .number = 2},
                                                    {.access = PARRUN_READ, .number = 3}};

uint64_t parrun_pass_max_range(const parrun_plan *plan) {
    return parrun_min(parrun_plan_max_range(plan), UINT64_C(1) << 31);
}

uint32_t parrun_pass_group(const parrun_plan *plan, uint32_t wanted) {
    const parrun_limits *limits = &parrun_plan_device(plan)->limits;
    while (wanted > limits->group_invocations || wanted > limits->group_size[0]) {
        wanted /= 2;
    }
    return wanted;
}

parrun_pass_shape parrun_pass_shape_of_tiles(size_t widest) {
    return (parrun_pass_shape){.widest = widest,
                               .group = PARRUN_PASS_GROUP,
                               .items = PARRUN_PASS_ITEMS,
                               .most_tiles = 64,
                               .most_groups = PARRUN_PASS_GROUPS,
                               .work = 32};
}

uint32_t parrun_pass_type_like(uint32_t type) {
    static const uint8_t of_size[] = {
        [1] = PARRUN_U8, [2] = PARRUN_U16, [4] = PARRUN_U32, [8] = PARRUN_U64, [16] = PARRUN_C128};
    return of_size[parrun_size_of(type)];
}

static uint64_t chunk_size_for(const parrun_plan *plan, parrun_pass_shape shape) {
    const uint64_t allowed_work = parrun_plan_device(plan)->submission_work;
    uint64_t size = parrun_pass_max_range(plan) / shape.widest;
    size = parrun_min(size,
                      (uint64_t)shape.most_groups * shape.most_tiles * shape.group * shape.items);
    size = allowed_work != 0 ? parrun_min(size, allowed_work / shape.work) : size;
    return parrun_max(size / CHUNK_GRAIN, 1) * CHUNK_GRAIN;
}

void parrun_passes_begin(parrun_passes *passes, parrun_plan *plan, const parrun_linear *op,
                         parrun_pass_shape shape) {
    const uint64_t room = (parrun_plan_max_range(plan) - HEAD_BYTES) / TOTAL_BYTES;
    const uint32_t launchable = parrun_plan_device(plan)->limits.group_count[0];
    shape.group = parrun_pass_group(plan, shape.group);
    shape.most_groups = (uint32_t)parrun_min(parrun_min(shape.most_groups, launchable), room);
    *passes = (parrun_passes){.binder.plan = plan,
                              .op = op,
                              .shape = shape,
                              .specials = {.group = shape.group,
                                           .type = op->type,
                                           .other_type = op->other_type,
                                           .operation = op->operation,
                                           .mode = op->mode,
                                           .depth = 1,
                                           .stress = op->stress},
                              .constants.is_counted = op->count_in.buffer != NULL,
                              .chunk_size = chunk_size_for(plan, shape)};
    passes->chunks = parrun_max(parrun_divide_up(op->count, passes->chunk_size), 1);
    parrun_pass_set(passes->constants.low, op->low);
    parrun_pass_set(passes->constants.width, op->width);
    const uint64_t tiles = parrun_divide_up(op->count + 1, (uint64_t)shape.group * shape.items);
    const size_t bytes = HEAD_BYTES + (size_t)parrun_min(tiles, shape.most_groups) * TOTAL_BYTES;
    passes->state = (parrun_range){parrun_plan_scratch(plan, bytes), 0, bytes};
    if (passes->constants.is_counted) {
        parrun_plan_copy(plan, op->count_in, parrun_slice(passes->state, 1, 0, sizeof(uint64_t)));
    }
}

bool parrun_passes_enter(parrun_passes *passes, uint64_t chunk) {
    if (chunk >= passes->chunks) {
        return false;
    }
    parrun_pass_constants *constants = &passes->constants;
    passes->first = chunk * passes->chunk_size;
    parrun_pass_set(constants->first, passes->first);
    constants->count = (uint32_t)parrun_min(passes->chunk_size, passes->op->count - passes->first);
    constants->chunk = (uint32_t)chunk;
    constants->is_last = chunk == passes->chunks - 1;
    const uint64_t count = parrun_max(constants->count, 1);
    constants->span =
        (uint32_t)parrun_round_up(parrun_divide_up(count, passes->shape.most_groups),
                                  (uint64_t)passes->shape.group * passes->shape.items);
    constants->groups = (uint32_t)parrun_divide_up(count, constants->span);
    return true;
}

parrun_range parrun_passes_cut(const parrun_passes *passes, parrun_range array, uint32_t type) {
    const size_t size = array.buffer != NULL ? parrun_size_of(type) : 0;
    return parrun_slice(array, size, passes->first, passes->constants.count);
}

static void dispatch(parrun_passes *passes, const parrun_kernel_desc *shader,
                     const parrun_range *ranges, uint32_t groups, uint64_t work) {
    uint32_t values[sizeof passes->specials / sizeof(uint32_t)];
    memcpy(values, &passes->specials, sizeof values);
    parrun_binder_dispatch(&passes->binder, &(parrun_dispatch){.kernel = parrun_plan_special(
                                                                   passes->binder.plan, shader,
                                                                   values, PARRUN_COUNT_OF(values)),
                                                               .ranges = ranges,
                                                               .constants = &passes->constants,
                                                               .groups = {groups, 1, 1},
                                                               .work = parrun_max(work, 1)});
}

void parrun_passes_run(parrun_passes *passes, const parrun_kernel_desc *shader, parrun_range input,
                       parrun_range output, parrun_range other) {
    const parrun_range ranges[] = {passes->state, input,         output,
                                   other,         passes->notes, passes->count_out};
    dispatch(passes, shader, ranges, passes->constants.groups,
             (uint64_t)passes->constants.count * passes->shape.work);
}

void parrun_passes_run_once(parrun_passes *passes, const parrun_kernel_desc *shader) {
    const parrun_range ranges[] = {passes->state, {0}, {0}, {0}};
    dispatch(passes, shader, ranges, 1, (uint64_t)passes->constants.groups * passes->shape.work);
}

/* Tables have few sizes, so that few kernels are compiled. */
void parrun_passes_share_table(parrun_passes *passes, uint64_t words) {
    const uint32_t room = (parrun_plan_device(passes->binder.plan)->limits.shared_bytes - 16) / 4;
    uint32_t size = 256;
    while (size < words && size < room) {
        size = (uint32_t)parrun_min(2 * (uint64_t)size, room);
    }
    uint32_t copies = PARRUN_TABLE_COPIES;
    while (copies * size > room) {
        copies /= 2;
    }
    passes->specials.mode = words <= size ? size : 0;
    passes->specials.depth = copies;
}

void parrun_passes_show_next(parrun_passes *passes, parrun_range array, uint32_t type) {
    const size_t size = parrun_size_of(type);
    if (!passes->constants.is_last) {
        parrun_plan_copy(passes->binder.plan,
                         parrun_slice(array, size, passes->first + passes->chunk_size, 1),
                         parrun_slice(passes->state, 1, PARRUN_NEXT_AT, size));
    }
}

void parrun_passes_copy_found(parrun_passes *passes) {
    if (passes->op->found.buffer != NULL) {
        parrun_plan_copy(passes->binder.plan,
                         parrun_slice(passes->state, 1, PARRUN_FOUND_AT, sizeof(uint64_t)),
                         passes->op->found);
    }
}

bool parrun_pass_can_run(const parrun_plan *plan, const parrun_kernel_desc *shader) {
    const parrun_limits *limits = &parrun_plan_device(plan)->limits;
    return (shader->needs.features & ~limits->features) == 0 &&
           shader->binding_count <= limits->storage_bindings;
}

parrun_pass_shape parrun_pass_shape_of_chain(uint64_t count) {
    const bool is_shallow = count <= PARRUN_SHALLOW_CHAIN;
    const uint32_t group = is_shallow ? PARRUN_SHALLOW_CHAIN / 4 : PARRUN_CHAIN_GROUP;
    const uint32_t depth = is_shallow                       ? 1
                           : count <= PARRUN_MIDDLING_CHAIN ? PARRUN_MIDDLING_DEPTH
                                                            : PARRUN_CHAIN_DEPTH;
    return (parrun_pass_shape){.widest = 4,
                               .group = group,
                               .items = 4 * depth,
                               .most_tiles = 1,
                               .most_groups = UINT16_MAX,
                               .work = 16};
}

void parrun_passes_take_notes(parrun_passes *passes, uint32_t counts, uint64_t posts) {
    const uint64_t size =
        posts != 0 ? POSTS_AT + posts * BYTES_OF_TWO_POSTS : COUNTS_AT + 4 * counts;
    passes->notes = parrun_plan_notes(passes->binder.plan, (size_t)size);
}

void parrun_passes_begin_chain(parrun_passes *passes) {
    parrun_passes_enter(passes, 0);
    passes->specials.depth = passes->shape.items / 4;
    if (passes->constants.groups > 1) {
        parrun_passes_take_notes(passes, 0, passes->constants.groups);
    }
}
