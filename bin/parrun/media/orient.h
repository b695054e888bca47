/* Turning an image upright, as its EXIF orientation asks. */
#ifndef MEDIA_ORIENT_H
#define MEDIA_ORIENT_H

#include "media/image.h"

enum {
    UPRIGHT = 1,
    FIRST_SIDEWAYS = 5, /* from here on, the width and the height change places */
    LAST_ORIENTATION = 8
};

/* Gives the orientation, or 0 if there is none, and makes the data say UPRIGHT. */
unsigned exif_take_orientation(unsigned char *exif, size_t size);

/* Copies pixels of the upright image, from the flat index `first` on. */
void copy_upright(unsigned char *to, const image_t *stored, unsigned orientation, uint64_t first,
                  size_t count);

#endif
