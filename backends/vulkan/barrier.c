#include "barrier.h"

#include <stdbool.h>

/* A transfer's kind says what it does with each region. */
static parrun_region use_of(const parrun_command *command, uint32_t index) {
    parrun_region region = command->regions[index];
    if (command->kind != PARRUN_COMMAND_DISPATCH) {
        const bool source = command->kind == PARRUN_COMMAND_DOWNLOAD ||
                            (command->kind == PARRUN_COMMAND_COPY && index == 0);
        region.access = source ? PARRUN_READ : PARRUN_WRITE;
    }
    return region;
}

static bool conflict(const parrun_region *a, const parrun_region *b) {
    return a->memory == b->memory && ((a->access | b->access) & PARRUN_WRITE) != 0 &&
           a->offset < b->offset + b->size && b->offset < a->offset + a->size;
}

static bool must_wait(const parrun_vk_history *history, const parrun_command *command) {
    if (history->count + command->region_count > PARRUN_VK_TRACKED_ACCESSES) {
        return true;
    }
    for (uint32_t i = 0; i < command->region_count; i++) {
        const parrun_region use = use_of(command, i);
        for (uint32_t earlier = 0; earlier < history->count; earlier++) {
            if (conflict(&history->regions[earlier], &use)) {
                return true;
            }
        }
    }
    return false;
}

parrun_vk_barrier parrun_vk_barrier_before(const parrun_vk_history *history,
                                           const parrun_command *command) {
    if (!must_wait(history, command)) {
        return (parrun_vk_barrier){0};
    }
    /* After reads alone it is enough to order the execution. */
    return (parrun_vk_barrier){.from_stages = history->stages,
                               .to_stages = PARRUN_VK_ALL_STAGES,
                               .from_accesses = history->writes,
                               .to_accesses = history->writes != 0 ? PARRUN_VK_ALL_ACCESSES : 0};
}

void parrun_vk_history_clear(parrun_vk_history *history) {
    history->stages = 0;
    history->writes = 0;
    history->count = 0;
}

void parrun_vk_history_add(parrun_vk_history *history, const parrun_command *command) {
    const bool shader = command->kind == PARRUN_COMMAND_DISPATCH;
    history->stages |=
        shader ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : VK_PIPELINE_STAGE_TRANSFER_BIT;
    for (uint32_t i = 0; i < command->region_count; i++) {
        const parrun_region use = use_of(command, i);
        if ((use.access & PARRUN_WRITE) != 0) {
            history->writes |= shader ? VK_ACCESS_SHADER_WRITE_BIT : VK_ACCESS_TRANSFER_WRITE_BIT;
        }
        history->regions[history->count++] = use;
    }
}
