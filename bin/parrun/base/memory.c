#include "base/memory.h"

#include "base/fault.h"
#include "base/temporary.h"

#include <string.h>
#include <unistd.h>

void out_of_memory(void) {
    temporary_discard();
    report(NULL, "out of memory");
    _exit(EXIT_FAILED);
}

static void *checked(void *memory) {
    if (memory == NULL) {
        out_of_memory();
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count > 0 ? count : 1, size));
}

void *allocate_aligned(size_t size) {
    void *memory = NULL;
    return checked(posix_memalign(&memory, 64, size) == 0 ? memory : NULL);
}

void *reallocate(void *memory, size_t size) {
    return checked(realloc(memory, size));
}

char *copy_text(span_t text) {
    return memcpy(allocate(text.length + 1, 1), text.text, text.length);
}
