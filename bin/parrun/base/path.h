/* Paths as values, which need no freeing, and the files that they name. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/fault.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct path {
    char text[PATH_MAX];
} path_t;

/* A path that is too long becomes an empty one, which no call accepts. */
PRINTF_LIKE(1) path_t path_of(const char *format, ...);

/* NULL if it cannot be read, or is a pipe or a device, which reading could use up or never end. */
FILE *path_open_regular(const char *path, struct stat *facts);

#endif
