#include "media/orient.h"

#include "base/budget.h"
#include "base/memory.h"

#include <inttypes.h>

typedef struct image_reader {
    source_t source;
    field_t field;
    const image_codec_t *codec;
    decoder_t decoder;
    uint64_t claimed; /* elements */
    size_t piece_rows;
} image_reader_t;

span_t copy_metadata(const void *data, size_t size) {
    return (span_t){copy_text((span_t){data, size}), size};
}

/* Pieces hold whole pixels. */
static void start_reading(source_t *self, const demand_t *demand) {
    image_reader_t *reader = (image_reader_t *)self;
    const image_t *image = &reader->decoder.image;
    reader->piece_rows =
        demand->piece_bytes / parrun_type_size(image->type) / image->channels * image->channels;
}

static bool decode(image_reader_t *reader, fault_t *fault) {
    decoder_t *decoder = &reader->decoder;
    decoder->image.pixels = malloc(image_row_size(&decoder->image) * decoder->image.height);
    if (decoder->image.pixels == NULL) {
        return FAIL(fault, "does not fit in memory");
    }
    return reader->codec->read_pixels(decoder) || FAIL(fault, "%s", decoder->fault.message);
}

static bool claim_pixels(source_t *self, piece_t *piece) {
    image_reader_t *reader = (image_reader_t *)self;
    const uint64_t left = shape_count(&self->layout.shape) - reader->claimed;
    piece->is_numbered = true;
    piece->first_row = reader->claimed;
    piece->is_last = left <= reader->piece_rows;
    piece->rows = piece->is_last ? (size_t)left : reader->piece_rows;
    reader->claimed += piece->rows;
    return piece->first_row > 0 || decode(reader, &piece->fault);
}

static bool load_pixels(source_t *self, piece_t *piece) {
    const decoder_t *decoder = &((image_reader_t *)self)->decoder;
    const image_t *image = &decoder->image;
    block_t *values = piece_block(piece, piece->rows * parrun_type_size(image->type));
    piece->columns = piece_scratch(piece, sizeof(column_t));
    piece->columns[0] = (column_t){.type = image->type, .values = values};
    copy_upright(values->data, image, decoder->orientation, piece->first_row / image->channels,
                 piece->rows / image->channels);
    return true;
}

static bool drop_pixels(source_t *self, fault_t *fault) {
    image_t *image = &((image_reader_t *)self)->decoder.image;
    (void)fault;
    free(image->pixels);
    image->pixels = NULL;
    return true;
}

static void close_reader(source_t *self) {
    image_reader_t *reader = (image_reader_t *)self;
    decoder_t *decoder = &reader->decoder;
    if (reader->codec->close != NULL) {
        reader->codec->close(decoder);
    }
    fclose(decoder->file);
    free(decoder->state);
    free(decoder->image.pixels);
    free((void *)decoder->profile.text);
    free((void *)decoder->exif.text);
    free(reader);
}

static bool check_size(const decoder_t *decoder, uint64_t max_pixels, fault_t *fault) {
    const image_t *image = &decoder->image;
    const uint64_t pixels = (uint64_t)image->width * image->height;
    if (pixels == 0) {
        return FAIL(fault, "has no pixels");
    }
    if (pixels > max_pixels) {
        return FAIL(fault,
                    "claims %" PRIu32 "x%" PRIu32 " pixels, and --max-pixels allows %" PRIu64,
                    image->width, image->height, max_pixels);
    }
    if (decoder->least_size > decoder->file_size) {
        return FAIL(
            fault, "is cut short: %" PRIu64 " bytes cannot hold its %" PRIu32 "x%" PRIu32 " pixels",
            decoder->file_size, image->width, image->height);
    }
    return budget_allows(pixels * image->channels * parrun_type_size(image->type), fault);
}

static void describe(image_reader_t *reader) {
    decoder_t *decoder = &reader->decoder;
    const image_t *image = &decoder->image;
    source_t *source = &reader->source;
    if (decoder->orientation == 0) {
        decoder->orientation =
            exif_take_orientation((unsigned char *)decoder->exif.text, decoder->exif.length);
    }
    if (decoder->orientation == 0 || decoder->orientation > LAST_ORIENTATION) {
        decoder->orientation = UPRIGHT;
    }
    const bool is_sideways = decoder->orientation >= FIRST_SIDEWAYS;
    reader->field.type = image->type;
    source->layout = (layout_t){
        .shape = {.axes = image->channels > 1 ? 3 : 2,
                  .length = {is_sideways ? image->width : image->height,
                             is_sideways ? image->height : image->width, image->channels}},
        .fields = &reader->field,
        .field_count = 1};
    source->media = (media_t){.is_deep = image->type == PARRUN_U16,
                              .is_real = image->type != PARRUN_U8 && image->type != PARRUN_U16,
                              .is_image = true,
                              .has_alpha = (image->channels == 2 || image->channels == 4) &&
                                           !decoder->lacks_alpha,
                              .has_colour = image->channels >= 3,
                              .profile = decoder->profile,
                              .exif = decoder->exif};
    snprintf(source->description, sizeof source->description, "%s image%s%s%s%s",
             reader->codec->name, source->media.has_alpha ? ", with alpha" : "",
             decoder->profile.length > 0 ? ", with an ICC profile" : "",
             decoder->exif.length > 0 ? ", with EXIF" : "",
             decoder->orientation != UPRIGHT ? ", turned upright" : "");
}

bool image_read(const image_codec_t *codec, input_t *input, const reading_t *reading,
                source_t **source, fault_t *fault) {
    const int descriptor = input_duplicate(input, fault);
    if (descriptor < 0) {
        return false;
    }
    FILE *file = fdopen(descriptor, "rb");
    if (file == NULL) {
        out_of_memory();
    }
    image_reader_t *reader = allocate(1, sizeof *reader);
    *reader = (image_reader_t){.source = {.start = start_reading,
                                          .claim = claim_pixels,
                                          .load = load_pixels,
                                          .finish = drop_pixels,
                                          .close = close_reader},
                               .codec = codec,
                               .decoder = {.file = file,
                                           .file_size = input->size - input->position,
                                           .name = reading->is_quiet ? NULL : input->name,
                                           .state = allocate(1, codec->state_size)}};
    decoder_t *decoder = &reader->decoder;
    if (!(codec->read_header(decoder) || FAIL(fault, "%s", decoder->fault.message)) ||
        !check_size(decoder, reading->max_pixels != 0 ? reading->max_pixels : DEFAULT_MAX_PIXELS,
                    fault)) {
        close_reader(&reader->source);
        return false;
    }
    describe(reader);
    *source = &reader->source;
    return true;
}
