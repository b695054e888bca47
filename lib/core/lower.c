/* Turning a job's actions into segments of commands, and listing the buffers that each visits. */
#include "core/job.h"

typedef struct visit_list {
    parrun_visit *visits;
    size_t count;
} visit_list;

/* The host side of a streamed transfer counts as one more touch, after the regions. */
static size_t touch_count(const parrun_action *action) {
    return action->command.region_count + (action->streamed != NULL ? 1U : 0U);
}

static parrun_visit touch(const parrun_action *action, size_t index) {
    if (index == action->command.region_count) {
        const bool uploads = action->command.kind == PARRUN_COMMAND_UPLOAD;
        return (parrun_visit){.buffer = action->streamed,
                              .access = uploads ? PARRUN_READ : PARRUN_WRITE,
                              .places = 1U << PARRUN_HOST};
    }
    return (parrun_visit){.buffer = action->buffers[index],
                          .access = (uint32_t)action->regions[index].access,
                          .places = 1U << action->slot->place};
}

static parrun_visit *find(visit_list list, const parrun_buffer *buffer) {
    for (size_t i = 0; i < list.count; i++) {
        if (list.visits[i].buffer == buffer) {
            return &list.visits[i];
        }
    }
    return NULL;
}

static void add(visit_list *list, parrun_visit visit) {
    parrun_visit *known = find(*list, visit.buffer);
    if (known == NULL) {
        list->visits[list->count++] = visit;
    } else {
        known->access |= visit.access & PARRUN_READ_WRITE;
        known->places |= visit.places;
    }
}

/* A segment has each buffer in one place. */
static bool can_join(const parrun_action *action, const parrun_slot *slot, visit_list list) {
    for (size_t i = 0; i < touch_count(action); i++) {
        const parrun_visit visit = touch(action, i);
        const parrun_visit *known = find(list, visit.buffer);
        if (known != NULL && known->places != visit.places) {
            return false;
        }
    }
    return action->slot == slot;
}

/* A step's promise to overwrite a buffer holds only until it has begun to. */
static bool discards(const parrun_step *step, const parrun_segment *segment,
                     const parrun_buffer *buffer) {
    for (const parrun_segment *earlier = step->first_segment; earlier != segment;
         earlier = earlier->next) {
        if (find((visit_list){earlier->visits, earlier->visit_count}, buffer) != NULL) {
            return false;
        }
    }
    return !buffer->is_notes && parrun_step_discards(step, buffer);
}

/* Takes the actions that fit in the segment, and returns the first that does not. */
static parrun_action *gather(parrun_segment *segment, parrun_action *action, visit_list *list) {
    for (; action != NULL && can_join(action, segment->slot, *list); action = action->next) {
        parrun_step *step = action->step;
        step->first_segment = step->first_segment != NULL ? step->first_segment : segment;
        step->last_segment = segment;
        segment->command_count++;
        segment->after.begun = step->number + 1;
        for (size_t i = 0; i < touch_count(action); i++) {
            parrun_visit visit = touch(action, i);
            if (!visit.buffer->is_scratch) {
                visit.access |= discards(step, segment, visit.buffer) ? PARRUN_DISCARD : 0;
                add(list, visit);
            }
        }
    }
    segment->after.done = action != NULL ? action->step->number : segment->after.begun;
    return action;
}

static parrun_command command_of(const parrun_job *job, const parrun_action *action) {
    parrun_command command = action->command;
    command.regions = action->regions;
    for (uint32_t i = 0; i < command.region_count; i++) {
        action->regions[i].memory = parrun_buffer_memory(action->buffers[i], action->slot->place);
    }
    if (action->streamed != NULL) {
        command.host =
            (char *)parrun_buffer_memory(action->streamed, PARRUN_HOST) + action->streamed_offset;
    } else if (command.kind == PARRUN_COMMAND_DISPATCH && action->slot->place == PARRUN_HOST) {
        command.host = job->native_scratch;
    }
    return command;
}

/* A buffer needs host memory if it is visited there, or may have to pass through it. */
static bool give_host_memory(const parrun_context *context, visit_list list) {
    uint32_t devices = 0;
    for (uint32_t i = 0; i < context->slot_count; i++) {
        devices += context->slots[i].place != PARRUN_HOST;
    }
    for (size_t i = 0; i < list.count; i++) {
        const parrun_visit *visit = &list.visits[i];
        if ((visit->places == 1U << PARRUN_HOST || devices > 1) &&
            parrun_buffer_reside(visit->buffer, PARRUN_HOST, 0) != PARRUN_OK) {
            return false;
        }
    }
    return true;
}

/* Fewer simple operations than this end before a sleeping thread could join in. */
#define BRIEF_WORK (1U << 17)

static bool is_brief(const parrun_segment *segment) {
    uint64_t left = BRIEF_WORK;
    for (size_t i = 0; i < segment->command_count; i++) {
        const parrun_command *command = &segment->commands[i];
        const uint64_t work =
            command->kind == PARRUN_COMMAND_DISPATCH ? command->work : command->regions[0].size;
        if (work == 0 || work >= left) {
            return false;
        }
        left -= work;
    }
    return true;
}

static bool fill(parrun_job *job, parrun_segment *segment, const parrun_action *action,
                 visit_list list) {
    segment->visit_count = list.count;
    segment->visits =
        parrun_pile_copy(&job->planned, list.visits, list.count * sizeof *list.visits);
    parrun_command *room =
        parrun_pile_allocate(&job->planned, (list.count + segment->command_count) * sizeof *room);
    if (segment->visits == NULL || room == NULL || !give_host_memory(job->object.context, list)) {
        return false;
    }
    segment->commands = room + list.count;
    for (size_t i = 0; i < segment->command_count && action != NULL; i++, action = action->next) {
        segment->commands[i] = command_of(job, action);
    }
    segment->is_brief = is_brief(segment);
    return true;
}

static bool grow_native_scratch(parrun_job *job) {
    if (job->native_scratch_wanted <= job->native_scratch_size) {
        return true;
    }
    parrun_free(job->object.context, job->native_scratch);
    job->native_scratch =
        parrun_heap_allocate(job->object.context->heap, job->native_scratch_wanted);
    job->native_scratch_size = job->native_scratch != NULL ? job->native_scratch_wanted : 0;
    return job->native_scratch != NULL;
}

parrun_status parrun_job_lower(parrun_job *job) {
    size_t most_visits = job->notes != NULL;
    for (parrun_step *step = job->steps; step != NULL; step = step->next) {
        most_visits += step->desc.use_count;
        step->first_segment = step->last_segment = NULL;
    }
    visit_list all = {parrun_pile_allocate(&job->planned, most_visits * sizeof(parrun_visit)), 0};
    visit_list own = {parrun_pile_allocate(&job->planned, most_visits * sizeof(parrun_visit)), 0};
    if (all.visits == NULL || own.visits == NULL || !grow_native_scratch(job)) {
        return PARRUN_NO_MEMORY;
    }
    parrun_segment **link = &job->execution.segments;
    *link = NULL;
    job->places = 0;
    for (parrun_action *action = job->actions; action != NULL; link = &(*link)->next) {
        const parrun_action *first = action;
        *link = parrun_pile_allocate(&job->planned, sizeof **link);
        if (*link == NULL) {
            return PARRUN_NO_MEMORY;
        }
        (*link)->slot = action->slot;
        job->places |= 1U << action->slot->place;
        own.count = 0;
        action = gather(*link, action, &own);
        if (!fill(job, *link, first, own)) {
            return PARRUN_NO_MEMORY;
        }
        for (size_t i = 0; i < own.count; i++) {
            add(&all, own.visits[i]);
        }
    }
    /* A job that is recovering is in flight, so others look at these. */
    pthread_mutex_lock(&job->object.context->lock);
    job->execution.visits = all.visits;
    job->execution.visit_count = all.count;
    pthread_mutex_unlock(&job->object.context->lock);
    return PARRUN_OK;
}
