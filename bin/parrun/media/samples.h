/* Converting the real numbers of an image or a sound. */
#ifndef MEDIA_SAMPLES_H
#define MEDIA_SAMPLES_H

#include <parrun/base.h>

/* Every `stride`th element. */
typedef struct samples {
    void *data;
    parrun_type type;
    size_t stride;
} samples_t;

/* Multiplies by `scale`. An integer is rounded half to even and saturates, and NaN gives 0. */
void samples_convert(samples_t to, samples_t from, size_t count, double scale);

static inline samples_t channel_of(void *data, parrun_type type, size_t channel, size_t channels) {
    return (samples_t){(char *)data + channel * parrun_type_size(type), type, channels};
}

#endif
