/* What --resume compares, apart from the inputs. */
#include "batch/batch.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/path.h"
#include "commands/command.h"
#include "formats/element.h"
#include "stages/operand.h"

enum {
    /* Each level holds a file open. */
    DEEPEST_INCLUDE = 200
};

/* The files that have been hashed. Guarded includes may name one again, or go round in a circle. */
typedef struct visits {
    struct stat *files;
    size_t count;
} visits_t;

static bool visit_once(visits_t *visits, const struct stat *file) {
    for (size_t i = 0; i < visits->count; i++) {
        if (visits->files[i].st_dev == file->st_dev && visits->files[i].st_ino == file->st_ino) {
            return false;
        }
    }
    visits->files = reallocate(visits->files, (visits->count + 1) * sizeof *file);
    visits->files[visits->count++] = *file;
    return true;
}

/* The file that a line such as `#include "common.glsl"` names, or NULL. Free it. */
static char *included_path(const char *includer, const char *line) {
    char name[256];
    if (sscanf(line, " # include %*1[\"<]%255[^\">]", name) != 1) {
        return NULL;
    }
    const char *slash = name[0] != '/' ? strrchr(includer, '/') : NULL;
    return format_text("%.*s%s", slash != NULL ? (int)(slash + 1 - includer) : 0, includer, name);
}

/* What is no regular file adds nothing. */
static uint64_t hash_with_includes(uint64_t hash, const char *path, unsigned depth,
                                   visits_t *visits) {
    struct stat status;
    FILE *file = path_open_regular(path, &status);
    if (file == NULL) {
        return hash;
    }
    if (!visit_once(visits, &status)) {
        fclose(file);
        return hash;
    }
    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, file)) >= 0;) {
        hash = hash_bytes(hash, line, (size_t)length);
        char *included = depth < DEEPEST_INCLUDE ? included_path(path, line) : NULL;
        if (included != NULL) {
            hash = hash_with_includes(hash, included, depth + 1, visits);
            free(included);
        }
    }
    free(line);
    fclose(file);
    return hash_number(hash, (uint64_t)status.st_size);
}

static uint64_t hash_reading(uint64_t hash, const reading_t *reading) {
    const dialect_t *dialect = &reading->dialect;
    const uint64_t numbers[] = {
        dialect->has_separator,      (unsigned char)dialect->separator, dialect->mark,
        dialect->starts_with_header, dialect->starts_with_data,         dialect->skipped_lines,
        reading->shape.axes};
    hash = hash_numbers(hash, numbers, COUNT_OF(numbers));
    hash = hash_numbers(hash, reading->shape.length, reading->shape.axes);
    hash = hash_text(hash, reading->format != NULL ? reading->format->name : NULL);
    return hash_text(hash_text(hash, reading->raw_type), reading->encoding);
}

uint64_t batch_recipe(const batch_t *batch) {
    const options_t *options = batch->options;
    uint64_t hash = hash_text(hash_text(HASH_START, parrun_version()), options->operands[0]);
    hash = hash_number(hash_text(hash, chosen_backend(options)), options->is_reproducible);
    hash =
        hash_number(hash, (uint64_t)(options->quality != 0 ? options->quality : DEFAULT_QUALITY));
    hash = hash_text(hash, options->output_format != NULL ? options->output_format->name : NULL);
    /* Raw and .npy files are written in the host's byte order. */
    hash = HOST_IS_BIG_ENDIAN ? hash_number(hash, 1) : hash;
    for (size_t i = 0; i < batch->pipeline.part_count; i++) {
        if (batch->pipeline.parts[i].kind->reads_file) {
            char *path = operand_path(&batch->pipeline.parts[i]);
            visits_t visits = {.files = NULL};
            hash = hash_with_includes(hash, path, 0, &visits);
            free(visits.files);
            free(path);
        }
    }
    return hash_reading(hash, &options->reading);
}
