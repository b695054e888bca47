#include "base/path.h"

#include <stdarg.h>

path_t path_of(const char *format, ...) {
    path_t path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text) {
        path.text[0] = '\0';
    }
    va_end(arguments);
    return path;
}

FILE *path_open_regular(const char *path, struct stat *facts) {
    return stat(path, facts) == 0 && S_ISREG(facts->st_mode) ? fopen(path, "re") : NULL;
}
