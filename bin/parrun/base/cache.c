#include "base/cache.h"

#include "base/path.h"

#include <pthread.h>
#include <stdlib.h>

static path_t folder;

/* The XDG specification has a relative path ignored. */
static void find_folder(void) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache != NULL && *cache == '/') {
        folder = path_of("%s/parrun", cache);
    } else if (home != NULL && *home != '\0') {
        folder = path_of("%s/.cache/parrun", home);
    }
}

const char *cache_folder(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_folder);
    return folder.text[0] != '\0' ? folder.text : NULL;
}
