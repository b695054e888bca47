/* The bytes of a file or a pipe. */
#ifndef STREAM_INPUT_H
#define STREAM_INPUT_H

#include "base/fault.h"

typedef struct input {
    const char *name; /* for messages */
    int descriptor;
    bool owns_descriptor;
    /* Only a file has a size, and can be read at any offset. */
    bool is_file;
    uint64_t size, position;
    char peeked[16];
    size_t peeked_count;
} input_t;

/* How messages name a path, of which "-" is stdin. */
const char *input_name(const char *path);

/* Close it only if this succeeds. */
bool input_open(input_t *input, const char *path, fault_t *fault);
void input_close(input_t *input);

/* The first few bytes, which stay unread. Call it before any read. */
bool input_peek(input_t *input, span_t *start, fault_t *fault);

/* Reads on from `position`. `*got` is less than `size` only at the end. */
bool input_read(input_t *input, void *data, size_t size, size_t *got, fault_t *fault);

/* Reads exactly these bytes of a file, on any thread. */
bool input_read_at(const input_t *input, uint64_t offset, void *data, size_t size, fault_t *fault);

/* Turns the rest of a pipe into a temporary file. */
bool input_make_file(input_t *input, fault_t *fault);

/* A descriptor of a file that stands at the input's position, for a library to read and seek in.
 * -1 on failure, as for an empty input. */
int input_duplicate(input_t *input, fault_t *fault);

#endif
