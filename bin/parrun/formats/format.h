/* The file formats. A new one is a reader, a writer and a row in formats/formats.c. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "stream/flow.h"
#include "stream/input.h"
#include "stream/output.h"
#include "table/dialect.h"

typedef struct format format_t;

enum {
    DEFAULT_QUALITY = 85,
    DEFAULT_MAX_PIXELS = 1 << 28
};

/* What the user has said about the inputs. */
typedef struct reading {
    const format_t *format; /* NULL to go by the name, or else by the first bytes */
    const char *raw_type;   /* NULL, or a name that element_kind_named knows */
    bool has_shape;
    shape_t shape;
    const char *encoding; /* NULL for UTF-8 */
    dialect_t dialect;
    uint64_t max_pixels; /* 0 for the default */
    bool is_quiet;
    bool is_reopened; /* so the notes on an input's head have been given */
} reading_t;

static inline bool notes_heads(const reading_t *reading) {
    return !reading->is_quiet && !reading->is_reopened;
}

static inline uint64_t max_pixels_of(const reading_t *reading) {
    return reading->max_pixels != 0 ? reading->max_pixels : DEFAULT_MAX_PIXELS;
}

/* Where one input's result goes. */
typedef struct writing {
    output_t *output;
    const char *label; /* the input's name, where several inputs share the output; or NULL */
    char **header;     /* the header that such inputs share, which the first table allocates */
    const char *title; /* of a plot */
    const media_t *media;
    parrun_context *context;
    int quality; /* 0 for the default */
} writing_t;

/* The input outlives the source. */
typedef bool read_fn(input_t *input, const reading_t *reading, source_t **source, fault_t *fault);

/* Opens the step that ends a flow. The layout outlives it. */
typedef bool write_fn(const layout_t *layout, const writing_t *writing, step_t **step,
                      fault_t *fault);

struct format {
    const char *name;
    const char *extensions[9]; /* without the dot, and then NULL */
    const char *signatures[8]; /* what its files start with, '?' being any byte; then NULL */
    const char *summary;
    bool is_binary;
    read_fn *read;     /* may be NULL */
    write_fn *write;   /* may be NULL */
    const char *lacks; /* the library for want of which both are NULL */
    bool is_image;
    bool is_sound;
    bool is_decoded_serially; /* so that even large files are best spread over the threads */
};

/* The last has no name. */
extern const format_t formats[];

/* What is printed, and what an input is taken for when nothing says otherwise. */
const format_t *text_format(void);

/* By name or extension, in any letter case; NULL if there is none. */
const format_t *format_named(const char *name);

/* What follows the last dot of the file's name; NULL if it has none. */
const char *extension_of(const char *path);

/* Whether this build can do that with the format. */
bool format_check(const format_t *format, bool writes, fault_t *fault);

/* Finds the input's format and opens its reader. */
bool format_read(input_t *input, const reading_t *reading, source_t **source, fault_t *fault);

/* Prints the header of a table whose rows were held back, unless `*shared` shows that one has been
 * printed, which must then be the same. */
bool share_header(char **shared, const char *header, fault_t *fault);

read_fn npy_read, raw_read, text_read, tsv_read;
write_fn npy_write, raw_write, csv_write, tsv_write, svg_write;
read_fn pnm_read, png_file_read, jpeg_file_read, tiff_read, sound_read;
write_fn pnm_write, png_file_write, jpeg_file_write, tiff_write, wav_write, flac_write;

#endif
