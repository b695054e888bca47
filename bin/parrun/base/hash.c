#include "base/hash.h"

#include "base/path.h"

bool hash_file(uint64_t *hash, const char *path) {
    struct stat facts;
    FILE *file = path_open_regular(path, &facts);
    if (file == NULL) {
        return false;
    }
    for (int byte; (byte = getc_unlocked(file)) != EOF;) {
        *hash = hash_byte(*hash, (unsigned char)byte);
    }
    fclose(file);
    *hash = hash_byte(*hash, 0);
    return true;
}
