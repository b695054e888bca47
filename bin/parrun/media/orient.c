#include "media/orient.h"

#include <string.h>

enum {
    HEADER_BYTES = 8,
    ENTRY_BYTES = 12,
    VALUE_OFFSET = 8,
    ORIENTATION_TAG = 0x112
};

static uint32_t number_at(const unsigned char *at, size_t size, bool is_big_endian) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | at[is_big_endian ? i : size - 1 - i];
    }
    return number;
}

unsigned exif_take_orientation(unsigned char *exif, size_t size) {
    if (size < HEADER_BYTES) {
        return 0;
    }
    const bool is_big_endian = exif[0] == 'M';
    const size_t directory = number_at(exif + 4, 4, is_big_endian);
    if (directory > size - 2) {
        return 0;
    }
    size_t left = number_at(exif + directory, 2, is_big_endian);
    for (size_t at = directory + 2; left > 0 && size - at >= ENTRY_BYTES;
         at += ENTRY_BYTES, left--) {
        if (number_at(exif + at, 2, is_big_endian) == ORIENTATION_TAG) {
            unsigned char *value = exif + at + VALUE_OFFSET;
            const unsigned orientation = number_at(value, 2, is_big_endian);
            value[0] = is_big_endian ? 0 : UPRIGHT;
            value[1] = is_big_endian ? UPRIGHT : 0;
            return orientation;
        }
    }
    return 0;
}

void copy_upright(unsigned char *to, const image_t *stored, unsigned orientation, uint64_t first,
                  size_t count) {
    const size_t pixel = stored->channels * parrun_type_size(stored->type);
    if (orientation == UPRIGHT) {
        memcpy(to, stored->pixels + (size_t)first * pixel, count * pixel);
        return;
    }
    const bool is_sideways = orientation >= FIRST_SIDEWAYS;
    const bool mirrors_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool mirrors_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const size_t width = is_sideways ? stored->height : stored->width;
    size_t row = (size_t)(first / width), column = (size_t)(first % width);
    for (size_t i = 0; i < count; i++) {
        size_t x = is_sideways ? row : column, y = is_sideways ? column : row;
        x = mirrors_x ? stored->width - 1 - x : x;
        y = mirrors_y ? stored->height - 1 - y : y;
        memcpy(to + i * pixel, stored->pixels + (y * stored->width + x) * pixel, pixel);
        column = column + 1 < width ? column + 1 : 0;
        row += column == 0;
    }
}
