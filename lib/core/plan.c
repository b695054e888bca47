/* Turning a placed step into actions, within the memory that its device has. */
#include "core/plan.h"

#include "core/kernel.h"

#define RANGE_GRAIN UINT64_C(4096)

/* Small enough that transfers and work overlap, and large enough to hide a submission's cost. */
#define MAX_STREAMED_RANGE (UINT64_C(32) << 20)

void parrun_plan_fail(parrun_plan *plan, parrun_status status) {
    if (plan->status == PARRUN_OK) {
        plan->status = status;
    }
}

parrun_context *parrun_plan_context(const parrun_plan *plan) {
    return plan->job->object.context;
}

const parrun_device_info *parrun_plan_device(const parrun_plan *plan) {
    return &plan->slot->device;
}

uint64_t parrun_plan_max_range(const parrun_plan *plan) {
    return plan->max_range;
}

void *parrun_plan_allocate(parrun_plan *plan, size_t size) {
    void *bytes =
        plan->status == PARRUN_OK ? parrun_pile_allocate(&plan->job->planned, size) : NULL;
    if (bytes == NULL) {
        parrun_plan_fail(plan, PARRUN_NO_MEMORY);
    }
    return bytes;
}

static parrun_buffer *scratch_at(parrun_plan *plan, uint32_t place, uint64_t size) {
    parrun_context *context = plan->job->object.context;
    parrun_scratch **link = &plan->job->scratch;
    while (*link != NULL && ((*link)->place != place || (*link)->wanted != 0)) {
        link = &(*link)->next;
    }
    if (*link == NULL && plan->status == PARRUN_OK) {
        *link = parrun_allocate(context, sizeof **link);
    }
    parrun_scratch *scratch = *link;
    if (scratch == NULL || size > SIZE_MAX / 2) {
        parrun_plan_fail(plan, PARRUN_NO_MEMORY);
        return NULL;
    }
    scratch->buffer.object.context = context;
    scratch->buffer.is_scratch = true;
    scratch->place = place;
    scratch->wanted = (size_t)parrun_max(size, 1);
    return &scratch->buffer;
}

parrun_buffer *parrun_plan_scratch(parrun_plan *plan, uint64_t size) {
    return scratch_at(plan, plan->slot->place, size);
}

/* The memory in which buffers may stay. The rest is for scratch and for the windows through which
 * the others stream. */
static uint64_t resident_budget(const parrun_plan *plan) {
    return plan->slot->device.memory_bytes / 4 * 3;
}

parrun_buffer *parrun_plan_large_scratch(parrun_plan *plan, uint64_t size) {
    const bool spills =
        plan->is_cramped || plan->streamed_count > 0 || size > resident_budget(plan);
    return scratch_at(plan, spills ? PARRUN_HOST : plan->slot->place, size);
}

static parrun_status keep_notes(parrun_plan *plan) {
    parrun_job *job = plan->job;
    if (job->notes == NULL) {
        job->notes = parrun_allocate(job->object.context, sizeof *job->notes);
        if (job->notes == NULL) {
            return PARRUN_NO_MEMORY;
        }
        job->notes->object.context = job->object.context;
        job->notes->size = PARRUN_NOTES_BYTES;
        job->notes->is_notes = true;
    }
    return parrun_buffer_reside(job->notes, plan->slot->place, resident_budget(plan));
}

parrun_range parrun_plan_notes(parrun_plan *plan, size_t size) {
    const bool may_keep = size <= PARRUN_NOTES_BYTES && !plan->is_cramped;
    const parrun_status status = may_keep ? keep_notes(plan) : PARRUN_NO_DEVICE_MEMORY;
    if (status == PARRUN_OK) {
        return (parrun_range){plan->job->notes, 0, PARRUN_NOTES_BYTES};
    }
    if (status != PARRUN_NO_DEVICE_MEMORY) {
        parrun_plan_fail(plan, status);
    }
    size = (size_t)parrun_round_up(size, PARRUN_DEVICE_PADDING);
    const parrun_range scratch = {parrun_plan_scratch(plan, size), 0, size};
    parrun_plan_clear(plan, scratch);
    return scratch;
}

parrun_kernel *parrun_plan_kernel(parrun_plan *plan, const parrun_kernel_desc *desc) {
    parrun_kernel *kernel = NULL;
    parrun_plan_fail(plan, parrun_kernel_of_static(plan->job->object.context, desc, &kernel));
    return kernel;
}

parrun_action *parrun_plan_action(parrun_plan *plan, parrun_slot *slot, parrun_command_kind kind,
                                  uint32_t region_count) {
    parrun_action *action = parrun_plan_allocate(plan, sizeof *action);
    parrun_region *regions = parrun_plan_allocate(plan, region_count * sizeof *regions);
    parrun_buffer **buffers = parrun_plan_allocate(plan, region_count * sizeof(void *));
    if (action == NULL || regions == NULL || buffers == NULL) {
        return NULL;
    }
    *action = (parrun_action){.step = plan->step,
                              .slot = slot,
                              .regions = regions,
                              .buffers = buffers,
                              .command = {.kind = kind, .region_count = region_count}};
    *plan->job->actions_end = action;
    plan->job->actions_end = &action->next;
    return action;
}

static void bind(parrun_action *action, uint32_t index, parrun_range range, uint32_t access) {
    action->buffers[index] = range.buffer;
    action->regions[index] =
        (parrun_region){.offset = range.offset, .size = range.size, .access = access};
}

static void want_native_scratch(parrun_plan *plan, uint32_t bytes) {
    parrun_job *job = plan->job;
    const uint64_t wanted =
        parrun_round_up(bytes, PARRUN_CACHE_LINE) * parrun_context_threads(job->object.context);
    job->native_scratch_wanted =
        (size_t)parrun_min(parrun_max(job->native_scratch_wanted, wanted), SIZE_MAX);
}

static void add_dispatch(parrun_plan *plan, parrun_slot *slot, const parrun_dispatch *dispatch,
                         const parrun_range *bound) {
    const parrun_kernel_desc *desc = &dispatch->kernel->desc;
    parrun_action *action =
        parrun_plan_action(plan, slot, PARRUN_COMMAND_DISPATCH, desc->binding_count);
    if (action == NULL) {
        return;
    }
    parrun_command *command = &action->command;
    for (uint32_t i = 0; i < desc->binding_count; i++) {
        bind(action, i, bound[i], desc->bindings[i].access);
    }
    command->groups[0] = dispatch->groups.x;
    command->groups[1] = dispatch->groups.y;
    command->groups[2] = dispatch->groups.z;
    command->work = dispatch->work;
    command->constants =
        parrun_pile_copy(&plan->job->planned, dispatch->constants, desc->constant_bytes);
    parrun_plan_fail(
        plan, command->constants == NULL
                  ? PARRUN_NO_MEMORY
                  : parrun_kernel_code(dispatch->kernel, slot, &command->code, plan->message));
}

void parrun_plan_dispatch(parrun_plan *plan, const parrun_dispatch *dispatch) {
    const parrun_grid groups = dispatch->groups;
    if (plan->status != PARRUN_OK || groups.x == 0 || groups.y == 0 || groups.z == 0) {
        return;
    }
    const parrun_kernel_desc *desc = &dispatch->kernel->desc;
    parrun_slot *slot = dispatch->on_host ? &plan->job->object.context->slots[0] : plan->slot;
    if (slot->place == PARRUN_HOST) {
        want_native_scratch(plan, desc->scratch_bytes);
        add_dispatch(plan, slot, dispatch, dispatch->ranges);
        for (uint32_t i = 0; i < desc->binding_count; i++) {
            parrun_windows_spoil(plan, dispatch->ranges[i], NULL);
        }
        return;
    }
    /* Vulkan cannot bind nothing. One byte is too little to hold any element. */
    parrun_range bound[PARRUN_MAX_BINDINGS];
    for (uint32_t i = 0; i < desc->binding_count; i++) {
        const parrun_range range = dispatch->ranges[i];
        bound[i] = range.size != 0 ? range : (parrun_range){parrun_plan_scratch(plan, 1), 0, 1};
    }
    parrun_windows_open(plan, dispatch, bound);
    add_dispatch(plan, slot, dispatch, bound);
    parrun_windows_close(plan, dispatch, bound);
}

static parrun_action *add_transfer(parrun_plan *plan, parrun_command_kind kind, parrun_range range,
                                   void *host) {
    parrun_action *action = range.size != 0 ? parrun_plan_action(plan, plan->slot, kind, 1) : NULL;
    if (action != NULL) {
        bind(action, 0, range, kind == PARRUN_COMMAND_UPLOAD ? PARRUN_WRITE : PARRUN_READ);
        action->command.host = host;
    }
    return action;
}

void parrun_plan_upload(parrun_plan *plan, void *from, parrun_range to) {
    add_transfer(plan, PARRUN_COMMAND_UPLOAD, to, from);
}

void parrun_plan_download(parrun_plan *plan, parrun_range from, void *to) {
    add_transfer(plan, PARRUN_COMMAND_DOWNLOAD, from, to);
}

void parrun_plan_stream(parrun_plan *plan, parrun_command_kind kind, parrun_range device,
                        parrun_range host) {
    /* A range may reach into padding, which the host's copy does not have. */
    device.size = host.buffer->is_scratch
                      ? host.size
                      : (size_t)parrun_min(host.size, host.buffer->size - host.offset);
    parrun_action *action = add_transfer(plan, kind, device, NULL);
    if (action != NULL) {
        action->streamed = host.buffer;
        action->streamed_offset = host.offset;
    }
}

bool parrun_plan_streams(const parrun_plan *plan, const parrun_buffer *buffer) {
    if (buffer != NULL && buffer->is_scratch) {
        return ((const parrun_scratch *)buffer)->place != plan->slot->place;
    }
    for (size_t i = 0; i < plan->streamed_count; i++) {
        if (plan->streamed[i] == buffer) {
            return true;
        }
    }
    return false;
}

void parrun_plan_copy(parrun_plan *plan, parrun_range from, parrun_range to) {
    const bool from_host = parrun_plan_streams(plan, from.buffer);
    const bool to_host = parrun_plan_streams(plan, to.buffer);
    if (from_host && !to_host) {
        parrun_plan_stream(plan, PARRUN_COMMAND_UPLOAD, to, from);
    } else if (to_host && !from_host) {
        parrun_plan_stream(plan, PARRUN_COMMAND_DOWNLOAD, from, to);
    } else if (from.size != 0) {
        parrun_slot *slot = from_host ? &plan->job->object.context->slots[0] : plan->slot;
        parrun_action *action = parrun_plan_action(plan, slot, PARRUN_COMMAND_COPY, 2);
        if (action != NULL) {
            bind(action, 0, from, PARRUN_READ);
            bind(action, 1, to, PARRUN_WRITE);
        }
    }
    parrun_windows_spoil(plan, to, NULL);
}

void parrun_plan_clear(parrun_plan *plan, parrun_range range) {
    const bool on_host = parrun_plan_streams(plan, range.buffer);
    parrun_slot *slot = on_host ? &plan->job->object.context->slots[0] : plan->slot;
    parrun_action *action =
        range.size != 0 ? parrun_plan_action(plan, slot, PARRUN_COMMAND_CLEAR, 1) : NULL;
    if (action != NULL) {
        bind(action, 0, range, PARRUN_WRITE);
    }
    parrun_windows_spoil(plan, range, NULL);
}

/* Gives each scratch buffer the memory that this step and those before it need. One that grows is
 * freed first, since the device may not have room for both. */
static parrun_status settle_scratch(parrun_job *job, bool step_stands) {
    parrun_status status = PARRUN_OK;
    parrun_scratch *first = job->is_measuring ? NULL : job->scratch;
    for (parrun_scratch *scratch = first; scratch != NULL; scratch = scratch->next) {
        parrun_buffer *buffer = &scratch->buffer;
        const size_t size =
            (size_t)parrun_max(scratch->promised, step_stands ? scratch->wanted : 0);
        if (size > buffer->size || (!step_stands && size < buffer->size)) {
            parrun_buffer_vacate(buffer);
            buffer->size = size;
        }
        if (size != 0 && status == PARRUN_OK) {
            status = parrun_buffer_reside(buffer, scratch->place, UINT64_MAX);
        }
    }
    for (parrun_scratch *scratch = job->scratch; scratch != NULL; scratch = scratch->next) {
        if (step_stands && status == PARRUN_OK) {
            scratch->promised = (size_t)parrun_max(scratch->promised, scratch->wanted);
        }
        scratch->wanted = 0;
    }
    return status;
}

/* Plans the step once. A failure takes back its actions and its scratch. */
static parrun_status attempt(parrun_plan plan) {
    parrun_job *job = plan.job;
    const parrun_pile_level level = job->planned.level;
    parrun_action **actions_end = job->actions_end;
    plan.step->variant->plan(&plan, plan.step->desc.args);
    if (plan.status == PARRUN_OK) {
        plan.status = settle_scratch(job, true);
    }
    if (plan.status != PARRUN_OK) {
        job->planned.level = level;
        job->actions_end = actions_end;
        *actions_end = NULL;
        const parrun_status restored = settle_scratch(job, false);
        if (restored != PARRUN_OK) {
            return parrun_job_fail(job, restored, "%s", parrun_status_text(restored));
        }
    }
    return plan.status;
}

static void find_room(parrun_plan *plan) {
    const parrun_step_desc *desc = &plan->step->desc;
    const uint64_t memory = plan->slot->device.memory_bytes;
    plan->streamed = parrun_plan_allocate(plan, desc->use_count * sizeof(void *));
    for (size_t i = 0; i < desc->use_count && plan->streamed != NULL; i++) {
        parrun_buffer *buffer = desc->uses[i].buffer;
        const parrun_status status =
            parrun_buffer_reside(buffer, plan->slot->place, resident_budget(plan));
        if (status == PARRUN_NO_DEVICE_MEMORY) {
            plan->streamed[plan->streamed_count++] = buffer;
        } else {
            parrun_plan_fail(plan, status);
        }
    }
    if (plan->streamed_count > 0) {
        const uint64_t share = memory / 4 / (2 * plan->streamed_count + 1);
        plan->max_range = parrun_min(plan->max_range, parrun_min(share, MAX_STREAMED_RANGE));
    }
}

parrun_status parrun_step_plan(parrun_job *job, parrun_step *step, char *message) {
    parrun_plan plan = {.job = job,
                        .step = step,
                        .slot = step->slot,
                        .message = message,
                        .max_range =
                            parrun_min(step->slot->device.limits.binding_bytes, SIZE_MAX / 2)};
    if (step->slot->place != PARRUN_HOST) {
        find_room(&plan);
    }
    if (plan.status != PARRUN_OK) {
        return plan.status;
    }
    for (;; plan.max_range /= 2, plan.is_cramped = true) {
        plan.max_range = parrun_max(plan.max_range / RANGE_GRAIN, 1) * RANGE_GRAIN;
        const parrun_status status = attempt(plan);
        if (job->error != PARRUN_OK) {
            return job->error;
        }
        if (status != PARRUN_NO_DEVICE_MEMORY || plan.max_range == RANGE_GRAIN) {
            return status;
        }
    }
}
