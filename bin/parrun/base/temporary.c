#include "base/temporary.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define HIDDEN_START ".parrun-part-"
#define HIDDEN_NAME HIDDEN_START "XXXXXX"
#define OWN_FILES "/proc/self/fd"

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

enum {
    /* Far longer than it takes to lock a new file. */
    STALE_SECONDS = 60,
    /* For the processes that replace one file at the same moment. */
    MOST_STAGING_NAMES = 256,
    REMEMBERED_FOLDERS = 4096
};

enum {
    SLOT_FREE,
    SLOT_OPENING,
    SLOT_FILLED
};

/* A signal's handler can take no lock, so the files have fixed slots. */
struct hidden_file {
    int state;
    path_t path;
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
            unlink(file->path.text);
        }
    }
}

/* The action is the default again by now, so the parent sees which signal it was. The first process
 * of a container is spared that action, but cannot go on without its files. */
static void end_by_signal(int number) {
    sigset_t own;
    temporary_discard_all();
    sigemptyset(&own);
    sigaddset(&own, number);
    pthread_sigmask(SIG_UNBLOCK, &own, NULL);
    raise(number);
    _exit(128 + number);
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

/* A call that is given an empty path would name another cause. */
static int fail_as_too_long(void) {
    errno = ENAMETOOLONG;
    return -1;
}

static int open_hidden(span_t folder, path_t *path) {
    *path = path_of("%.*s/" HIDDEN_NAME, (int)folder.length, folder.text);
    return path->text[0] != '\0' ? mkostemp(path->text, O_CLOEXEC) : fail_as_too_long();
}

int temporary_open_nameless(void) {
    const char *folder = getenv("TMPDIR");
    path_t path;
    int descriptor = open_hidden(span_of(folder != NULL && *folder ? folder : "/tmp"), &path);
    if (descriptor >= 0) {
        unlink(path.text);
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

static span_t folder_of(span_t path) {
    const char *slash = memrchr(path.text, '/', path.length);
    return slash == NULL ? span_of(".")
                         : (span_t){path.text, slash > path.text ? (size_t)(slash - path.text) : 1};
}

/* Removes a hidden file that no process has locked, if it has not been written for so long. */
static void remove_if_abandoned(int folder, const char *name, int idle_seconds) {
    const int descriptor = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat file, named;
    if (descriptor < 0) {
        return;
    }
    /* Its owner may have renamed it before letting go of the lock. */
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0 && fstat(descriptor, &file) == 0 &&
        (idle_seconds == 0 || file.st_mtime < time(NULL) - idle_seconds) &&
        fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) == 0 && named.st_ino == file.st_ino) {
        unlinkat(folder, name, 0);
    }
    close(descriptor);
}

/* Gives a locked, nameless file a hidden name beside `target`. That name follows from the target's,
 * so the next process to replace the target finds what a killed one left. */
static int link_hidden(const char *open_file, const char *target, path_t *path) {
    const span_t folder = folder_of(span_of(target));
    for (unsigned attempt = 0; attempt < MOST_STAGING_NAMES; attempt++) {
        const uint64_t hash = hash_number(hash_text(HASH_START, basename(target)), attempt);
        *path = path_of("%.*s/" HIDDEN_START "%06x", (int)folder.length, folder.text,
                        (unsigned)(hash & 0xFFFFFF));
        if (path->text[0] == '\0') {
            return fail_as_too_long();
        }
        remove_if_abandoned(AT_FDCWD, path->text, 0);
        const int result = linkat(AT_FDCWD, open_file, AT_FDCWD, path->text, AT_SYMLINK_FOLLOW);
        if (result == 0 || errno != EEXIST) {
            return result;
        }
    }
    return -1;
}

/* Opens a hidden file in the folder `place` or, given the path of an open file, links that beside
 * the file `place`. It is in a slot, so that a signal removes it. */
static int make_watched(const char *place, const char *open_file, hidden_file_t **file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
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
        descriptor = load(&is_ending)    ? -1
                     : open_file != NULL ? link_hidden(open_file, place, &slot->path)
                                         : open_hidden(span_of(place), &slot->path);
        store(&slot->state, descriptor >= 0 ? SLOT_FILLED : SLOT_FREE);
    }
    *file = descriptor >= 0 ? slot : NULL;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

/* Whether this is the first time for a folder, as far as is remembered. */
static bool is_new_folder(const char *folder) {
    static unsigned long seen[REMEMBERED_FOLDERS];
    const unsigned long hash = (unsigned long)hash_text(HASH_START, folder);
    return __atomic_exchange_n(&seen[hash % REMEMBERED_FOLDERS], hash, __ATOMIC_RELAXED) != hash;
}

/* Removes the hidden files of processes that were killed, which hold no lock any more. */
static void sweep(const char *folder) {
    DIR *entries = opendir(folder);
    if (entries == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        if (strncmp(entry->d_name, HIDDEN_START, strlen(HIDDEN_START)) == 0 &&
            strlen(entry->d_name) == strlen(HIDDEN_NAME)) {
            remove_if_abandoned(dirfd(entries), entry->d_name, STALE_SECONDS);
        }
    }
    closedir(entries);
}

/* A killed process had its file further up if the output's folder was yet to be made. */
static void sweep_upward(span_t place) {
    for (char folder[PATH_MAX];; place = folder_of(place)) {
        snprintf(folder, sizeof folder, "%.*s", (int)place.length, place.text);
        if (!is_new_folder(folder) || access(folder, W_OK) != 0) {
            return;
        }
        sweep(folder);
    }
}

int temporary_open_near(const char *path, hidden_file_t **file) {
    char folder[PATH_MAX];
    span_t nearest = span_of(path);
    do {
        nearest = folder_of(nearest);
        snprintf(folder, sizeof folder, "%.*s", (int)nearest.length, nearest.text);
    } while (access(folder, F_OK) != 0 && errno == ENOENT && strcmp(folder, ".") != 0);
    *file = NULL;
    int descriptor =
        access(OWN_FILES, F_OK) == 0 ? open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600) : -1;
    if (descriptor >= 0) {
        return descriptor;
    }
    sweep_upward(nearest);
    descriptor = make_watched(folder, NULL, file);
    if (descriptor >= 0) {
        flock(descriptor, LOCK_EX | LOCK_NB);
    }
    return descriptor;
}

bool temporary_name(int descriptor, hidden_file_t **file, const char *path) {
    if (*file == NULL) {
        char open_file[sizeof OWN_FILES + 16];
        snprintf(open_file, sizeof open_file, OWN_FILES "/%d", descriptor);
        if (linkat(AT_FDCWD, open_file, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0) {
            return true;
        }
        /* Only a file that has a name can replace another. */
        if (errno != EEXIST) {
            return false;
        }
        flock(descriptor, LOCK_EX | LOCK_NB);
        if (make_watched(path, open_file, file) < 0) {
            return false;
        }
    }
    if (rename((*file)->path.text, path) != 0) {
        return false;
    }
    store(&(*file)->state, SLOT_FREE);
    *file = NULL;
    return true;
}

void temporary_discard(hidden_file_t *file) {
    if (file != NULL) {
        unlink(file->path.text);
        store(&file->state, SLOT_FREE);
    }
}
