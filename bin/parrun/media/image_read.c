#include "media/orient.h"

#include "base/budget.h"
#include "base/memory.h"
#include "media/exif.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_DIVISOR = 8
};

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

static bool allocate_pixels(const image_t *image, unsigned char **pixels, fault_t *fault) {
    *pixels = malloc((size_t)image_size(image));
    return *pixels != NULL || FAIL(fault, "does not fit in memory");
}

/* Leaves the pixels upright. */
static bool decode(image_reader_t *reader, parrun_context *context, fault_t *fault) {
    decoder_t *decoder = &reader->decoder;
    image_t *image = &decoder->image;
    decoder->context = context;
    budget_keep_freed();
    if (!budget_allows(image_size(image) + reader->source.working_size, fault) ||
        !allocate_pixels(image, &image->pixels, fault)) {
        return false;
    }
    if (!reader->codec->read_pixels(decoder)) {
        return FAIL(fault, "%s", decoder->fault.message);
    }
    if (decoder->orientation != UPRIGHT) {
        unsigned char *upright;
        if (!allocate_pixels(image, &upright, fault)) {
            return false;
        }
        copy_upright(context, upright, image, decoder->orientation);
        free(image->pixels);
        image->pixels = upright;
    }
    return true;
}

static bool give_pixels(source_t *self, parrun_context *context, void **elements, fault_t *fault) {
    image_reader_t *reader = (image_reader_t *)self;
    if (!decode(reader, context, fault)) {
        return false;
    }
    *elements = reader->decoder.image.pixels;
    reader->decoder.image.pixels = NULL;
    return true;
}

static bool claim_pixels(source_t *self, piece_t *piece) {
    image_reader_t *reader = (image_reader_t *)self;
    const uint64_t left = shape_count(&self->layout.shape) - reader->claimed;
    piece->is_numbered = true;
    piece->first_row = reader->claimed;
    piece->is_last = left <= reader->piece_rows;
    piece->rows = piece->is_last ? (size_t)left : reader->piece_rows;
    reader->claimed += piece->rows;
    return piece->first_row > 0 || decode(reader, piece->context, &piece->fault);
}

static bool load_pixels(source_t *self, piece_t *piece) {
    const image_t *image = &((image_reader_t *)self)->decoder.image;
    const size_t size = parrun_type_size(image->type);
    block_t *values = piece_block(piece, piece->rows * size);
    piece->columns = piece_scratch(piece, sizeof(column_t));
    piece->columns[0] = (column_t){.type = image->type, .values = values};
    memcpy(values->data, image->pixels + (size_t)piece->first_row * size, piece->rows * size);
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
    return true;
}

static void settle_orientation(decoder_t *decoder) {
    const unsigned in_exif =
        exif_take_orientation((unsigned char *)decoder->exif.text, decoder->exif.length);
    const unsigned orientation = decoder->orientation != 0 ? decoder->orientation : in_exif;
    decoder->orientation =
        orientation == 0 || orientation > LAST_ORIENTATION ? UPRIGHT : orientation;
}

static void describe(image_reader_t *reader) {
    const decoder_t *decoder = &reader->decoder;
    const image_t *image = &decoder->image;
    source_t *source = &reader->source;
    const bool is_sideways = decoder->orientation >= FIRST_SIDEWAYS;
    reader->field.type = image->type;
    source->layout = (layout_t){
        .shape = {.axes = image->channels > 1 ? 3 : 2,
                  .length = {is_sideways ? image->width : image->height,
                             is_sideways ? image->height : image->width, image->channels}},
        .fields = &reader->field,
        .field_count = 1};
    source->working_size =
        decoder->working_size + (decoder->orientation != UPRIGHT ? image_size(image) : 0);
    source->media = (media_t){
        .depth = image->type,
        .is_deep = parrun_type_size(image->type) > 1 && !is_real_type(image->type),
        .opaque = decoder->opaque,
        .is_image = true,
        .has_alpha = (image->channels == 2 || image->channels == 4) && !decoder->lacks_alpha,
        .has_colour = image->channels >= 3,
        .profile = decoder->profile,
        .exif = decoder->exif};
    snprintf(source->description, sizeof source->description, "%s image%s%s%s%s",
             reader->codec->name, source->media.has_alpha ? ", with alpha" : "",
             decoder->profile.length > 0 ? ", with an ICC profile" : "",
             decoder->exif.length > 0 ? ", with EXIF" : "",
             decoder->orientation != UPRIGHT ? ", turned upright" : "");
}

/* Averaging twice is exact where the squares of the first time tile the pixels of the second, and
 * close to it where two or more of them lie across each. */
static bool may_divide(uint64_t side, uint32_t divisor, uint64_t wanted) {
    return wanted > 0 && side % divisor == 0 &&
           (side / divisor == wanted || side / divisor >= 2 * wanted);
}

static void simplify(source_t *self, const wish_t *wish) {
    image_reader_t *reader = (image_reader_t *)self;
    const image_t before = reader->decoder.image, *after = &reader->decoder.image;
    const uint64_t *sides = self->layout.shape.length;
    uint32_t divisor = LARGEST_DIVISOR;
    while (divisor > 1 && !(may_divide(sides[0], divisor, wish->height) &&
                            may_divide(sides[1], divisor, wish->width))) {
        divisor /= 2;
    }
    reader->codec->simplify(&reader->decoder, wish->wants_luma, divisor);
    describe(reader);
    self->media.has_colour = before.channels >= 3;
    self->layout.reduction = before.width / after->width;
    static const char *const sizes[] = {"", ", at half size", ", at quarter size", ", at 1/8 size"};
    const size_t used = strlen(self->description);
    snprintf(self->description + used, sizeof self->description - used, "%s%s",
             after->channels < before.channels ? ", as luma" : "",
             sizes[__builtin_ctz(self->layout.reduction)]);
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
                                          .give = give_pixels,
                                          .simplify = codec->simplify != NULL ? simplify : NULL,
                                          .close = close_reader},
                               .codec = codec,
                               .decoder = {.file = file,
                                           .file_start = input->position,
                                           .file_size = input->size - input->position,
                                           .name = notes_heads(reading) ? input->name : NULL,
                                           .state = allocate(1, codec->state_size)}};
    decoder_t *decoder = &reader->decoder;
    if (!(codec->read_header(decoder) || FAIL(fault, "%s", decoder->fault.message)) ||
        !check_size(decoder, max_pixels_of(reading), fault)) {
        close_reader(&reader->source);
        return false;
    }
    settle_orientation(decoder);
    describe(reader);
    *source = &reader->source;
    return true;
}
