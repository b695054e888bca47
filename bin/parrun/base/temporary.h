/* Temporary files that do not outlast the command. Calls that fail set errno. */
#ifndef BASE_TEMPORARY_H
#define BASE_TEMPORARY_H

#include <stdbool.h>

/* Opens a file without a name in $TMPDIR; -1 on failure. */
int temporary_open_nameless(void);

/* Opens a hidden file in the folder of `path`, which a fatal signal removes; -1 on failure. There
 * is one such file at a time. */
int temporary_open_beside(const char *path);

/* Gives the hidden file its final name. */
bool temporary_rename(const char *path);

/* Removes the hidden file, if there is one. */
void temporary_discard(void);

#endif
