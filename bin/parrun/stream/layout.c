#include "stream/layout.h"

bool shape_parse(const char *text, shape_t *shape) {
    for (shape->axes = 0; shape->axes < MAX_AXES; text++) {
        if (!read_count(&text, &shape->length[shape->axes++])) {
            return false;
        }
        if (*text != 'x' && *text != 'X' && *text != ',') {
            return *text == '\0' && shape_count(shape) != UNKNOWN_LENGTH;
        }
    }
    return false;
}
