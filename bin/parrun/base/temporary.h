/* Temporary files that do not outlast the command. Calls that fail set errno. */
#ifndef BASE_TEMPORARY_H
#define BASE_TEMPORARY_H

#include <stdbool.h>

enum {
    MOST_HIDDEN_FILES = 128
};

/* A hidden file, which a fatal signal removes. */
typedef struct hidden_file hidden_file_t;

/* Opens a file without a name in $TMPDIR; -1 on failure. */
int temporary_open_nameless(void);

/* Opens a hidden file in the folder of `path`, on any thread; -1 on failure. */
int temporary_open_beside(const char *path, hidden_file_t **file);

/* Gives the file its final name. If that succeeds `*file` becomes NULL. */
bool temporary_rename(hidden_file_t **file, const char *path);

/* NULL is ignored. */
void temporary_discard(hidden_file_t *file);

/* For a process that is about to end: removes every hidden file, and lets no more be made. */
void temporary_discard_all(void);

#endif
