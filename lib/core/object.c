#include "core/context.h"
#include "port/atomic.h"
#include "port/util.h"

#include <string.h>

/* No descriptor comes near this, so a larger size is one that was never set. */
#define MAX_DESC_SIZE 4096U

void *parrun_allocate(parrun_context *context, size_t size) {
    void *block = parrun_heap_allocate(context->heap, size);
    return block != NULL ? memset(block, 0, size) : NULL;
}

void parrun_free(parrun_context *context, void *block) {
    parrun_heap_release(context->heap, block);
}

/* 0 if the descriptor has no believable size. */
static size_t desc_size(const void *desc) {
    uint32_t size = 0;
    if (desc != NULL) {
        memcpy(&size, desc, sizeof size);
    }
    return size >= sizeof size && size <= MAX_DESC_SIZE ? size : 0;
}

bool parrun_desc_read(void *to, size_t size, const void *from) {
    const size_t given = desc_size(from);
    for (size_t i = size; i < given; i++) {
        if (((const unsigned char *)from)[i] != 0) {
            return false;
        }
    }
    if (given != 0) {
        memset(to, 0, size);
        memcpy(to, from, (size_t)parrun_min(size, given));
    }
    return given != 0;
}

bool parrun_desc_write(void *to, const void *from, size_t size) {
    const size_t room = desc_size(to);
    const size_t skipped = sizeof(uint32_t);
    if (room != 0) {
        memset((char *)to + skipped, 0, room - skipped);
        memcpy((char *)to + skipped, (const char *)from + skipped,
               (size_t)parrun_min(size, room) - skipped);
    }
    return room != 0;
}

void *parrun_object_create(parrun_context *context, size_t size,
                           void (*clean_up)(parrun_object *object)) {
    parrun_object *object = parrun_allocate(context, size);
    if (object == NULL) {
        return NULL;
    }
    *object =
        (parrun_object){.context = context, .clean_up = clean_up, .holders = 1, .owned = true};
    pthread_mutex_lock(&context->lock);
    object->next = context->objects;
    if (object->next != NULL) {
        object->next->previous = object;
    }
    context->objects = object;
    pthread_mutex_unlock(&context->lock);
    return object;
}

void parrun_object_hold(parrun_object *object) {
    PARRUN_FETCH_ADD(&object->holders, 1, PARRUN_RELAXED);
}

void parrun_object_drop(parrun_object *object) {
    if (PARRUN_FETCH_SUB(&object->holders, 1, PARRUN_ACQ_REL) == 1) {
        object->clean_up(object);
        parrun_free(object->context, object);
    }
}

/* The context lists only the objects that are owned. */
void parrun_object_give_up(parrun_object *object) {
    if (object == NULL || parrun_context_check(object->context) != PARRUN_OK) {
        return;
    }
    parrun_context *context = object->context;
    pthread_mutex_lock(&context->lock);
    *(object->previous != NULL ? &object->previous->next : &context->objects) = object->next;
    if (object->next != NULL) {
        object->next->previous = object->previous;
    }
    object->owned = false;
    pthread_mutex_unlock(&context->lock);
    parrun_object_drop(object);
}

void parrun_objects_give_up_all(parrun_context *context) {
    while (context->objects != NULL) {
        parrun_object_give_up(context->objects);
    }
}
