#include "query/gpu/shape.h"

/* A chunk of any type then starts at an offset that every device can bind. */
#define CHUNK_GRAIN UINT64_C(256)

/* Keeps every index in a shader, of the widest type's words too, within 32 bits. */
#define MOST_CHUNK_ROWS (UINT64_C(1) << 29)

/* Enough groups to fill a device. More would only leave the host more records to merge. */
#define DISCRETE_GROUPS 2048U
#define OTHER_GROUPS 256U

/* Bounds the loops of the one group that turns counts into offsets. */
#define MOST_GROUPS 16384U

/* lavapipe silently ends an invocation's loops after 65,535 iterations in all, and some maths
 * functions loop. So tiles are short, and shorter where the rows take more work. */
#define MOST_STEPS 64U
#define MOST_TILE_WORK 2048U

typedef struct demands {
    uint64_t row_bytes; /* in the widest binding */
    uint64_t row_work;  /* of the heaviest pass */
} demands;

static demands add_up(const parrun_query_run *run, const parrun_limits *device,
                      parrun_run_shape *shape) {
    const parrun_program *program = run->program;
    demands most = {1, 1};
    for (uint32_t i = 0; i < program->pass_count; i++) {
        const parrun_pass *pass = &program->passes[i];
        const parrun_pass_layout *layout = &run->gpu->passes[i].layout;
        uint64_t all_inputs = 0;
        if (!parrun_pass_runs(run, i)) {
            continue;
        }
        for (uint32_t input = 0; input < program->input_count; input++) {
            const size_t size =
                layout->inputs >> input & 1 ? parrun_type_size(program->inputs[input].type) : 0;
            most.row_bytes = parrun_max(most.row_bytes, size);
            all_inputs += size;
        }
        if (parrun_shader_kind(run->gpu, i, device) & PARRUN_SHADER_PACKED) {
            shape->packed_row_bytes = (uint32_t)parrun_max(shape->packed_row_bytes, all_inputs);
        }
        if (pass->kind != PARRUN_PASS_STORE) {
            shape->ledger_words_per_group += layout->record.start[PARRUN_GAUGES];
        }
        most.row_bytes = parrun_max(most.row_bytes, parrun_type_size(pass->type));
        most.row_work = parrun_max(most.row_work, pass->work);
    }
    most.row_bytes = parrun_max(most.row_bytes, shape->packed_row_bytes);
    return most;
}

parrun_run_shape parrun_run_shape_of(const parrun_query_run *run, const parrun_plan *plan) {
    const parrun_device_info *device = parrun_plan_device(plan);
    const uint64_t max_range = parrun_plan_max_range(plan);
    parrun_run_shape shape = {0};
    const demands most = add_up(run, &device->limits, &shape);
    const uint64_t most_steps =
        parrun_min(parrun_max(MOST_TILE_WORK / most.row_work, 1), MOST_STEPS);
    const uint64_t ledger_groups = max_range / 2 / 4 / parrun_max(shape.ledger_words_per_group, 1);
    const uint64_t most_groups =
        parrun_min(parrun_min(device->limits.group_count[0], MOST_GROUPS), ledger_groups);

    uint64_t rows = parrun_min(max_range / parrun_max(most.row_bytes, 1), MOST_CHUNK_ROWS);
    rows = parrun_min(rows, most_groups * most_steps * PARRUN_STEP_ROWS);
    if (device->submission_work != 0) {
        rows = parrun_min(rows, device->submission_work / most.row_work);
    }
    rows = parrun_min(rows / CHUNK_GRAIN * CHUNK_GRAIN, parrun_round_up(run->rows, CHUNK_GRAIN));
    rows = parrun_max(rows, CHUNK_GRAIN);

    const uint64_t enough_groups = parrun_min(
        device->kind == PARRUN_DEVICE_DISCRETE ? DISCRETE_GROUPS : OTHER_GROUPS, most_groups);
    shape.chunk_rows = (uint32_t)rows;
    shape.chunk_count = parrun_divide_up(run->rows, rows);
    shape.steps =
        (uint32_t)parrun_min(parrun_divide_up(rows, enough_groups * PARRUN_STEP_ROWS), most_steps);
    shape.most_groups = (uint32_t)parrun_divide_up(rows, shape.steps * PARRUN_STEP_ROWS);
    return shape;
}
