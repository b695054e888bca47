/* Running one command on host memory. */
#include "pool.h"

#include <string.h>

typedef struct command_run {
    const parrun_command *command;
    const uint32_t *cancelled;
    uint32_t dropped;
} command_run;

typedef struct dispatch_run {
    command_run run;
    const parrun_kernel_desc *kernel;
    parrun_native_call call;
} dispatch_run;

typedef struct move_run {
    command_run run;
    const unsigned char *from; /* NULL for zeros */
    unsigned char *to;
} move_run;

static unsigned char *address_of(const parrun_region *region) {
    return region->memory == NULL ? NULL : (unsigned char *)region->memory + region->offset;
}

static bool drops_work(command_run *run) {
    if (!PARRUN_LOAD(run->cancelled, PARRUN_RELAXED)) {
        return false;
    }
    PARRUN_STORE(&run->dropped, 1, PARRUN_RELAXED);
    return true;
}

static int run_groups(void *user, uint64_t begin, uint64_t end, uint32_t seat) {
    dispatch_run *dispatch = user;
    if (drops_work(&dispatch->run)) {
        return 1;
    }
    parrun_native_call call = dispatch->call;
    if (dispatch->kernel->scratch_bytes != 0) {
        call.scratch = (unsigned char *)dispatch->run.command->host +
                       seat * parrun_round_up(dispatch->kernel->scratch_bytes, PARRUN_CACHE_LINE);
    }
    dispatch->kernel->native(&call, begin, end);
    return 0;
}

static uint64_t least_groups(uint64_t groups, uint64_t work) {
    if (work == 0) {
        return 1;
    }
    return work < POOL_SMALL_WORK ? groups : parrun_max(1, groups / (work / POOL_RANGE_WORK));
}

static bool run_dispatch(pool_state *pool, const parrun_command *command,
                         const uint32_t *cancelled) {
    parrun_span bindings[PARRUN_MAX_BINDINGS];
    for (uint32_t i = 0; i < command->region_count; i++) {
        bindings[i].data = address_of(&command->regions[i]);
        bindings[i].size = (size_t)command->regions[i].size;
    }
    const parrun_kernel_desc *kernel = (const parrun_kernel_desc *)command->code;
    const uint32_t *groups = command->groups;
    dispatch_run dispatch = {.run = {.command = command, .cancelled = cancelled},
                             .kernel = kernel,
                             .call = {.size = sizeof(parrun_native_call),
                                      .groups = {groups[0], groups[1], groups[2]},
                                      .bindings = bindings,
                                      .constants = command->constants,
                                      .user = kernel->user}};
    const uint64_t count = (uint64_t)groups[0] * groups[1] * groups[2];
    parrun_pool_sweep(pool, &(parrun_sweep){.count = count,
                                            .grain = least_groups(count, command->work),
                                            .site = (uintptr_t)kernel,
                                            .body = run_groups,
                                            .user = &dispatch,
                                            .seated = kernel->scratch_bytes != 0});
    return !dispatch.run.dropped;
}

static int move_blocks(void *user, uint64_t begin, uint64_t end, uint32_t seat) {
    (void)seat;
    move_run *move = user;
    if (drops_work(&move->run)) {
        return 1;
    }
    const size_t offset = (size_t)begin * POOL_MOVE_BLOCK;
    const size_t size =
        (size_t)parrun_min(end * POOL_MOVE_BLOCK, move->run.command->regions[0].size) - offset;
    if (move->from == NULL) {
        memset(move->to + offset, 0, size);
    } else {
        memcpy(move->to + offset, move->from + offset, size);
    }
    return 0;
}

static bool run_move(pool_state *pool, command_run run, const void *from, void *to) {
    move_run move = {.run = run, .from = from, .to = to};
    const uint64_t size = run.command->regions[0].size;
    const uint64_t blocks = parrun_divide_up(size, POOL_MOVE_BLOCK);
    parrun_pool_sweep(pool, &(parrun_sweep){.count = blocks,
                                            .grain = size <= POOL_SMALL_MOVE ? blocks : 1,
                                            .body = move_blocks,
                                            .user = &move});
    return !move.run.dropped;
}

bool parrun_pool_run_command(pool_state *pool, const parrun_command *command,
                             const uint32_t *cancelled) {
    const command_run run = {.command = command, .cancelled = cancelled};
    const parrun_region *regions = command->regions;
    switch (command->kind) {
    case PARRUN_COMMAND_COPY:
        return run_move(pool, run, address_of(&regions[0]), address_of(&regions[1]));
    case PARRUN_COMMAND_CLEAR:
        return run_move(pool, run, NULL, address_of(&regions[0]));
    case PARRUN_COMMAND_UPLOAD:
        return run_move(pool, run, command->host, address_of(&regions[0]));
    case PARRUN_COMMAND_DOWNLOAD:
        return run_move(pool, run, address_of(&regions[0]), command->host);
    default:
        return run_dispatch(pool, command, cancelled);
    }
}
