#include "base/temporary.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

static char hidden_path[PATH_MAX];
static volatile sig_atomic_t hidden_exists;

void temporary_discard(void) {
    if (hidden_exists) {
        unlink(hidden_path);
        hidden_exists = 0;
    }
}

/* The action is the default again by now, so the parent sees which signal it was. */
static void end_by_signal(int number) {
    temporary_discard();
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

int temporary_open_beside(const char *path) {
    const char *slash = strrchr(path, '/');
    span_t folder = slash != NULL ? (span_t){path, (size_t)(slash - path)} : span_of(".");

    /* No signal may come between making the file and noting it. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    catch_fatal_signals();
    int descriptor = open_hidden(folder, hidden_path);
    hidden_exists = descriptor >= 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

bool temporary_rename(const char *path) {
    if (rename(hidden_path, path) != 0) {
        return false;
    }
    hidden_exists = 0;
    return true;
}
