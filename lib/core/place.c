/* Choosing each step's backend: by capability, and then by a rule of size. */
#include "core/job.h"
#include "port/atomic.h"

#include <stdio.h>
#include <string.h>

/* A few cores do about 2^34 simple operations a second. Loading a driver and compiling a pipeline
 * take up to half a second, and a round trip to a running device takes tens of microseconds. */
#define WORK_TO_REPAY_A_START (UINT64_C(1) << 34)
#define WORK_TO_REPAY_A_TRIP (UINT64_C(1) << 24)

/* Staging moves a few GB/s, in which time those cores would do this much for each byte. */
#define WORK_TO_REPAY_A_BYTE 16U

#define CODE_FORMS ((uint64_t)(PARRUN_FEATURE_NATIVE | PARRUN_FEATURE_SPIRV))

static bool has_form_for(const parrun_variant *variant, const parrun_slot *slot) {
    return (variant->needs.features & CODE_FORMS & ~slot->backend->code_form) == 0;
}

static bool has_code_for(const parrun_step *step, const parrun_slot *slot) {
    for (size_t i = 0; i < step->desc.variant_count; i++) {
        if (has_form_for(&step->desc.variants[i], slot)) {
            return true;
        }
    }
    return false;
}

/* The best variant that the slot's device can run. If none, `why` is the lack of the humblest. */
static const parrun_variant *best_variant(const parrun_step *step, const parrun_slot *slot,
                                          char *why) {
    for (size_t i = 0; i < step->desc.variant_count; i++) {
        const parrun_variant *variant = &step->desc.variants[i];
        if (!has_form_for(variant, slot) ||
            !parrun_limits_meet(&slot->device.limits, &variant->needs, why)) {
            continue;
        }
        if (variant->alignment == 0 || variant->alignment >= slot->device.binding_alignment) {
            return variant;
        }
        snprintf(why, PARRUN_MESSAGE_SIZE, "it binds only offsets that are multiples of %u",
                 (unsigned)slot->device.binding_alignment);
    }
    return NULL;
}

static parrun_status refuse(char *why, parrun_status status, const char *cause) {
    snprintf(why, PARRUN_MESSAGE_SIZE, "%s", cause);
    return status;
}

/* Plans the step on the slot if that can be done, or says why not. */
static parrun_status try_slot(parrun_job *job, parrun_step *step, parrun_slot *slot, char *why) {
    parrun_context *context = job->object.context;
    parrun_status status = parrun_slot_probe(context, slot);
    if (status != PARRUN_OK) {
        const bool is_absent = status == PARRUN_UNSUPPORTED;
        return refuse(why, status, is_absent ? slot->device.problem : parrun_status_text(status));
    }
    if (!has_code_for(step, slot)) {
        return refuse(why, PARRUN_UNSUPPORTED, "the step has no code for it");
    }
    if (PARRUN_LOAD(&context->lost_places, PARRUN_RELAXED) & 1U << slot->place) {
        return refuse(why, PARRUN_DEVICE_LOST, "its device was lost");
    }
    if (slot->device.kind == PARRUN_DEVICE_SOFTWARE && context->forced != slot) {
        return refuse(why, PARRUN_UNSUPPORTED, "a software device is used only when it is forced");
    }
    step->slot = slot;
    step->variant = best_variant(step, slot, why);
    if (step->variant == NULL) {
        return PARRUN_UNSUPPORTED;
    }
    why[0] = '\0';
    status = parrun_slot_start(context, slot, why);
    if (status == PARRUN_OK) {
        status = parrun_step_plan(job, step, why);
    }
    return status != PARRUN_OK && why[0] == '\0' ? refuse(why, status, parrun_status_text(status))
                                                 : status;
}

/* The places where a buffer will be current when the step starts; all, while it is only zeros. */
static uint32_t places_before(const parrun_step *step, parrun_buffer *buffer) {
    uint32_t places = 0;
    for (step = step->previous; step != NULL; step = step->previous) {
        const parrun_use *use = parrun_step_use(step, buffer);
        places |= use != NULL ? 1U << step->slot->place : 0;
        if (use != NULL && (use->access & PARRUN_WRITE) != 0) {
            return places;
        }
    }
    parrun_context *context = buffer->object.context;
    pthread_mutex_lock(&context->lock);
    places |= buffer->current != 0 ? buffer->current : UINT32_MAX;
    pthread_mutex_unlock(&context->lock);
    return places;
}

static uint64_t bytes_to_move(const parrun_step *step, uint32_t place) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < step->desc.use_count; i++) {
        const parrun_use *use = &step->desc.uses[i];
        if (!(use->access & PARRUN_DISCARD) && !(places_before(step, use->buffer) & 1U << place)) {
            bytes += use->buffer->size;
        }
    }
    return bytes;
}

/* Whether the slot is likely to beat the host, and the reason either way. */
static bool is_worthwhile(const parrun_step *step, const parrun_slot *slot, const char **reason) {
    const bool is_started = PARRUN_LOAD(&slot->stage, PARRUN_ACQUIRE) == PARRUN_SLOT_STARTED;
    if (!is_started && step->desc.work < WORK_TO_REPAY_A_START) {
        *reason = "too little work to repay starting a GPU";
        return false;
    }
    const uint64_t to_device = bytes_to_move(step, slot->place);
    if (is_started && to_device < bytes_to_move(step, PARRUN_HOST)) {
        *reason = "its data is on the device";
        return true;
    }
    if (step->desc.work < WORK_TO_REPAY_A_TRIP) {
        *reason = "too little work to repay a trip to the GPU";
        return false;
    }
    const bool repays = step->desc.work / WORK_TO_REPAY_A_BYTE >= to_device;
    *reason = repays ? "enough work to repay moving its data"
                     : "too little work for each byte to repay moving the data";
    return repays;
}

static const char *keep_refusal(parrun_job *job, const parrun_slot *slot, const char *why) {
    const size_t size = strlen(slot->backend->name) + strlen(why) + sizeof "not : ";
    char *text = parrun_pile_allocate(&job->planned, size);
    if (text == NULL) {
        return "no other backend can run it";
    }
    snprintf(text, size, "not %s: %s", slot->backend->name, why);
    return text;
}

static parrun_status fail(parrun_job *job, const parrun_step *step, const parrun_slot *slot,
                          parrun_status status, const char *why) {
    return parrun_job_fail(job, status, "%s cannot run \"%.80s\": %s", slot->backend->name,
                           step->desc.name, why);
}

parrun_status parrun_step_place(parrun_job *job, parrun_step *step) {
    parrun_context *context = job->object.context;
    parrun_slot *last_resort = context->forced != NULL ? context->forced : &context->slots[0];
    const bool host_can = has_code_for(step, &context->slots[0]);
    char why[PARRUN_MESSAGE_SIZE];
    parrun_status status = PARRUN_OK;
    const parrun_slot *refused = NULL;
    step->reason = context->forced != NULL ? "forced" : "the only backend with code for it";
    for (uint32_t i = 1; i < context->slot_count && context->forced == NULL; i++) {
        parrun_slot *slot = &context->slots[i];
        if (!has_code_for(step, slot) || (host_can && !is_worthwhile(step, slot, &step->reason))) {
            continue;
        }
        status = try_slot(job, step, slot, why);
        if (status == PARRUN_OK) {
            return status;
        }
        if (status == PARRUN_NO_MEMORY && !host_can) {
            return fail(job, step, slot, status, why);
        }
        refused = slot;
        step->reason = keep_refusal(job, slot, why);
    }
    if (refused != NULL && !host_can) {
        return fail(job, step, refused, status, why);
    }
    status = try_slot(job, step, last_resort, why);
    return status == PARRUN_OK ? status : fail(job, step, last_resort, status, why);
}
