#include "stream/mapping.h"

#include "base/memory.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
    /* A smaller file is copied sooner than it is mapped. */
    SMALLEST_MAPPED = 4 << 20,
    /* Giving pages back interrupts every thread, so it is done in large steps. */
    RELEASE_STEP = 8 << 20,
    /* How far behind the newest piece a slow thread may touch pages again. */
    RELEASE_REACH = 128 << 20
};

static const mapping_t *guarded;
static struct sigaction unguarded_action;
static sig_atomic_t has_faulted;

/* For any other address the fault comes again, with the action that it had before. */
static void replace_by_zeros(int number, siginfo_t *info, void *context) {
    (void)context;
    if ((uintptr_t)info->si_addr - (uintptr_t)guarded->data >= guarded->size ||
        mmap(guarded->data, guarded->size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
             0) == MAP_FAILED) {
        sigaction(number, &unguarded_action, NULL);
    }
    __atomic_store_n(&has_faulted, 1, __ATOMIC_RELAXED);
}

void mapping_open(mapping_t *mapping, const input_t *input) {
    *mapping = (mapping_t){.input = input, .size = (size_t)input->size};
    if (input->size < SMALLEST_MAPPED || mapping->size != input->size) {
        return;
    }
    void *data = mmap(NULL, mapping->size, PROT_READ, MAP_SHARED, input->descriptor, 0);
    if (data == MAP_FAILED) {
        return;
    }
    mapping->data = data;
    madvise(data, mapping->size, MADV_SEQUENTIAL);
    guarded = mapping;
    has_faulted = 0;
    const struct sigaction action = {.sa_sigaction = replace_by_zeros, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, &unguarded_action);
}

void mapping_close(mapping_t *mapping) {
    if (mapping->data != NULL) {
        sigaction(SIGBUS, &unguarded_action, NULL);
        munmap(mapping->data, mapping->size);
    }
}

void mapping_advance(mapping_t *mapping, size_t offset) {
    if (mapping->data == NULL || offset - mapping->released < RELEASE_STEP + RELEASE_STEP / 2) {
        return;
    }
    size_t start = mapping->released > RELEASE_REACH ? mapping->released - RELEASE_REACH : 0;
    mapping->released += RELEASE_STEP;
    /* Unlike madvise, mapping them afresh frees their page tables too. */
    if (mmap(mapping->data + start, mapping->released - start, PROT_READ, MAP_SHARED | MAP_FIXED,
             mapping->input->descriptor, (off_t)start) == MAP_FAILED) {
        out_of_memory();
    }
}

bool mapping_has_faulted(void) {
    return __atomic_load_n(&has_faulted, __ATOMIC_RELAXED) != 0;
}

bool mapping_check(const mapping_t *mapping, fault_t *fault) {
    struct stat status;
    if (mapping->data == NULL) {
        return true;
    }
    if (fstat(mapping->input->descriptor, &status) != 0 ||
        (uint64_t)status.st_size < mapping->size) {
        return FAIL(fault, "was cut short while it was being read");
    }
    return !has_faulted || FAIL(fault, "cannot read: its disk failed, or it changed meanwhile");
}
