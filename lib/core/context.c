#include "core/context.h"

#include "core/execution.h"
#include "port/atomic.h"
#include "port/clock.h"
#include "simd/isa.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A program with no jobs and no buffers need not link the code that runs them. */
#pragma weak parrun_executions_cancel_all

uint32_t parrun_process_forks;

static void count_fork(void) {
    PARRUN_FETCH_ADD(&parrun_process_forks, 1, PARRUN_RELAXED);
}

static void watch_forks(void) {
    pthread_atfork(NULL, NULL, count_fork);
}

/* The tables of the first release end with these slots, and must stay valid. A slot that is added
 * after them may be read only from a table whose `size` covers it. */
#define SIZE_THROUGH(table, slot) (offsetof(table, slot) + sizeof(((table *)0)->slot))
#define SMALLEST_BACKEND SIZE_THROUGH(parrun_backend, run)
#define SMALLEST_SCHEDULER SIZE_THROUGH(parrun_scheduler, notify)

static bool can_be_pool(const parrun_backend *backend) {
    return backend->code_form == PARRUN_FEATURE_NATIVE && backend->scheduler != NULL &&
           backend->scheduler->size >= SMALLEST_SCHEDULER && backend->scheduler->reserved == 0;
}

static bool backends_are_valid(const parrun_backend *const *backends, size_t count) {
    if (backends == NULL || count == 0 || count > PARRUN_MAX_BACKENDS) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (backends[i] == NULL || backends[i]->size < SMALLEST_BACKEND ||
            backends[i]->version != PARRUN_BACKEND_VERSION || backends[i]->reserved != 0 ||
            backends[i]->name == NULL) {
            return false;
        }
    }
    return can_be_pool(backends[0]);
}

__attribute__((format(printf, 3, 4))) static parrun_status
refuse(const parrun_config *config, parrun_status status, const char *format, ...) {
    if (config->message != NULL) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(config->message, config->message_size, format, arguments);
        va_end(arguments);
    }
    return status;
}

static bool memory_is_valid(const parrun_config *config) {
    return (config->arena != NULL || config->arena_size == 0) &&
           (config->allocate == NULL) == (config->release == NULL) &&
           (config->arena == NULL || config->allocate == NULL);
}

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

static parrun_status choose_isa(parrun_context *context) {
    const char *name = environment("PARRUN_ISA");
    context->isa = (parrun_isa)context->config.isa;
    if (context->isa == PARRUN_ISA_BEST) {
        context->isa = name != NULL ? parrun_isa_named(name) : parrun_isa_best();
    }
    if (parrun_isa_name(context->isa) == NULL) {
        return refuse(&context->config, PARRUN_INVALID, "%s names no instruction set",
                      context->config.isa != PARRUN_ISA_BEST ? "isa" : "$PARRUN_ISA");
    }
    if (!parrun_isa_available(context->isa)) {
        return refuse(&context->config, PARRUN_UNSUPPORTED, "this processor or build lacks %s",
                      parrun_isa_name(context->isa));
    }
    return PARRUN_OK;
}

static parrun_status force_device(parrun_context *context, const char *digits) {
    char *end;
    const long long index = strtoll(digits, &end, 10);
    if (*digits < '0' || *digits > '9' || *end != '\0' || index > INT32_MAX) {
        return refuse(&context->config, PARRUN_INVALID, "'%s' is no device's number", digits);
    }
    context->device_is_forced = true;
    context->forced_device = (uint32_t)index;
    return PARRUN_OK;
}

static parrun_status force_backend(parrun_context *context) {
    const char *choice = context->config.backend;
    const char *origin = choice != NULL ? "" : ", which $PARRUN_BACKEND names";
    context->config.backend = NULL; /* the caller's string need not outlive the call */
    if (choice == NULL) {
        choice = environment("PARRUN_BACKEND");
    }
    if (choice == NULL || strcmp(choice, "auto") == 0) {
        return PARRUN_OK;
    }
    const size_t length = strcspn(choice, ":");
    for (uint32_t i = 0; i < context->slot_count; i++) {
        const char *name = context->slots[i].backend->name;
        if (strlen(name) == length && strncmp(name, choice, length) == 0) {
            context->forced = &context->slots[i];
            return choice[length] == ':' ? force_device(context, choice + length + 1) : PARRUN_OK;
        }
    }
    return refuse(&context->config, PARRUN_INVALID, "there is no backend '%s'%s", choice, origin);
}

static parrun_context *create(const parrun_config *config, const parrun_backend *const *backends,
                              uint32_t count) {
    parrun_heap *heap = parrun_heap_create(config);
    if (heap == NULL) {
        return NULL;
    }
    parrun_context *context = parrun_heap_allocate(heap, sizeof *context);
    if (context == NULL) {
        parrun_heap_destroy(heap);
        return NULL;
    }
    memset(context, 0, sizeof *context);
    context->config = *config;
    context->heap = heap;
    context->services =
        PARRUN_DESC(parrun_services, .config = &context->config, .heap = heap,
                    .allocate = parrun_heap_allocate, .release = parrun_heap_release);
    context->head.uses_malloc = config->arena == NULL && config->allocate == NULL;
    context->head.forks = PARRUN_LOAD(&parrun_process_forks, PARRUN_RELAXED);
    context->slot_count = count;
    for (uint32_t i = 0; i < count; i++) {
        context->slots[i].backend = backends[i];
        context->slots[i].index = i;
        context->slots[i].place = backends[i]->code_form == PARRUN_FEATURE_NATIVE ? PARRUN_HOST : i;
    }
    pthread_mutex_init(&context->setup_lock, NULL);
    pthread_mutex_init(&context->lock, NULL);
    parrun_cond_init(&context->progressed);
    return context;
}

static parrun_status start_host(parrun_context *context) {
    parrun_slot *host = &context->slots[0];
    char message[PARRUN_MESSAGE_SIZE] = "";
    parrun_status status = parrun_slot_probe(context, host);
    context->services.scheduler = context->head.scheduler = host->backend->scheduler;
    context->services.scheduler_state = context->head.scheduler_state = host->state;
    if (status == PARRUN_OK) {
        status = parrun_slot_start(context, host, message);
    }
    context->threads = status == PARRUN_OK ? host->backend->scheduler->threads(host->state) : 0;
    if (status != PARRUN_OK) {
        return refuse(&context->config, status, "%s",
                      message[0] != '\0' ? message : host->device.problem);
    }
    return PARRUN_OK;
}

parrun_status parrun_open_with(const parrun_config *config, const parrun_backend *const *backends,
                               size_t count, parrun_context **context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    parrun_config settings = {.size = sizeof settings};
    if (context == NULL) {
        return PARRUN_INVALID;
    }
    *context = NULL;
    if (config != NULL && !parrun_desc_read(&settings, sizeof settings, config)) {
        return PARRUN_INVALID;
    }
    if (!memory_is_valid(&settings)) {
        return refuse(&settings, PARRUN_INVALID,
                      "give an arena, or both allocate and release, or none of them");
    }
    if (!backends_are_valid(backends, count)) {
        return refuse(&settings, PARRUN_INVALID,
                      "give 1 to 4 backends of a known version, of which the first runs tasks");
    }
    pthread_once(&once, watch_forks);
    parrun_context *made = create(&settings, backends, (uint32_t)count);
    if (made == NULL) {
        return refuse(&settings, PARRUN_NO_MEMORY, "no memory for the context");
    }
    parrun_status status = choose_isa(made);
    if (status == PARRUN_OK) {
        status = force_backend(made);
    }
    if (status == PARRUN_OK) {
        status = start_host(made);
    }
    if (status != PARRUN_OK) {
        parrun_close(made);
        return status;
    }
    made->config.message = NULL; /* it need not outlive the call */
    *context = made;
    return PARRUN_OK;
}

/* A child process frees nothing: any lock may have been held at the fork, and the threads and the
 * driver are the parent's. */
void parrun_close(parrun_context *context) {
    if (parrun_context_check(context) != PARRUN_OK) {
        return;
    }
    parrun_tenant *tasks = PARRUN_LOAD(&context->head.tasks, PARRUN_ACQUIRE);
    if (tasks != NULL) {
        tasks->stop(tasks);
    }
    if (parrun_executions_cancel_all != NULL) {
        parrun_executions_cancel_all(context);
    }
    parrun_objects_give_up_all(context);
    if (tasks != NULL) {
        tasks->destroy(tasks);
    }
    for (uint32_t i = context->slot_count; i-- > 0;) {
        parrun_slot_close(context, &context->slots[i]);
    }
    if (context->close_ledgers != NULL) {
        context->close_ledgers(context);
    }
    pthread_cond_destroy(&context->progressed);
    pthread_mutex_destroy(&context->lock);
    pthread_mutex_destroy(&context->setup_lock);
    parrun_heap *heap = context->heap;
    parrun_heap_release(heap, context);
    parrun_heap_destroy(heap);
}

uint32_t parrun_context_threads(const parrun_context *context) {
    return context != NULL ? context->threads : 0;
}

parrun_isa parrun_context_isa(const parrun_context *context) {
    return context != NULL ? context->isa : PARRUN_ISA_BEST;
}

parrun_status parrun_context_get_memory_use(parrun_context *context, parrun_memory_use *use) {
    const parrun_status status = parrun_context_check(context);
    if (status != PARRUN_OK) {
        return status;
    }
    parrun_memory_use found = {0};
    parrun_heap_measure(context->heap, &found);
    pthread_mutex_lock(&context->setup_lock);
    for (uint32_t i = 0; i < context->slot_count; i++) {
        found.device += context->slots[i].device_bytes;
    }
    found.device_peak = context->device_peak;
    pthread_mutex_unlock(&context->setup_lock);
    return parrun_desc_write(use, &found, sizeof found) ? PARRUN_OK : PARRUN_INVALID;
}
