#include "base/temporary.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

enum {
    SLOT_FREE,
    SLOT_OPENING,
    SLOT_FILLED
};

/* A signal's handler can take no lock, so the files have fixed slots. */
struct hidden_file {
    int state;
    char path[PATH_MAX];
};

static hidden_file_t hidden_files[MOST_HIDDEN_FILES];
static int is_ending;

static int load(const int *word) {
    return __atomic_load_n(word, __ATOMIC_SEQ_CST);
}

static void store(int *word, int value) {
    __atomic_store_n(word, value, __ATOMIC_SEQ_CST);
}

void temporary_discard_all(void) {
    store(&is_ending, 1);
    for (hidden_file_t *file = hidden_files; file < hidden_files + MOST_HIDDEN_FILES; file++) {
        while (load(&file->state) == SLOT_OPENING) {
        }
        if (load(&file->state) == SLOT_FILLED) {
            unlink(file->path);
        }
    }
}

/* The action is the default again by now, so the parent sees which signal it was. */
static void end_by_signal(int number) {
    temporary_discard_all();
    raise(number);
}

static void catch_fatal_signals(void) {
    struct sigaction action = {.sa_handler = end_by_signal, .sa_flags = (int)SA_RESETHAND};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction before;
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(fatal_signals[i], &action, NULL);
        }
    }
}

static int open_hidden(span_t folder, char path[PATH_MAX]) {
    if (snprintf(path, PATH_MAX, "%.*s/.parrun-XXXXXX", (int)folder.length, folder.text) >=
        PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return mkostemp(path, O_CLOEXEC);
}

int temporary_open_nameless(void) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    int descriptor = open_hidden(span_of(folder != NULL && *folder ? folder : "/tmp"), path);
    if (descriptor >= 0) {
        unlink(path);
    }
    return descriptor;
}

static hidden_file_t *claim_slot(void) {
    for (hidden_file_t *file = hidden_files; file < hidden_files + MOST_HIDDEN_FILES; file++) {
        if (__sync_bool_compare_and_swap(&file->state, SLOT_FREE, SLOT_OPENING)) {
            return file;
        }
    }
    return NULL;
}

int temporary_open_beside(const char *path, hidden_file_t **file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const char *slash = strrchr(path, '/');
    span_t folder = slash != NULL ? (span_t){path, (size_t)(slash - path)} : span_of(".");

    /* The handler waits for a slot that is being opened, so it must not run on this thread. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_once(&once, catch_fatal_signals);
    hidden_file_t *slot = claim_slot();
    int descriptor = -1;
    errno = EMFILE;
    if (slot != NULL) {
        errno = EINTR;
        descriptor = load(&is_ending) ? -1 : open_hidden(folder, slot->path);
        store(&slot->state, descriptor >= 0 ? SLOT_FILLED : SLOT_FREE);
    }
    *file = descriptor >= 0 ? slot : NULL;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

bool temporary_rename(hidden_file_t **file, const char *path) {
    if (rename((*file)->path, path) != 0) {
        return false;
    }
    store(&(*file)->state, SLOT_FREE);
    *file = NULL;
    return true;
}

void temporary_discard(hidden_file_t *file) {
    if (file != NULL) {
        unlink(file->path);
        store(&file->state, SLOT_FREE);
    }
}
