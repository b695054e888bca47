#include "stages/alpha.h"

#include "base/memory.h"
#include "media/samples.h"

typedef struct alpha_step {
    step_t step;
    field_t field;
    const struct alpha_step *remover;
    double scale;
    samples_t alphas[FLOW_WINDOW]; /* in the pieces under way */
} alpha_step_t;

static void close_step(step_t *self) {
    free(self);
}

static alpha_step_t *open_step(const layout_t *input, uint64_t channels) {
    alpha_step_t *alpha = allocate(1, sizeof *alpha);
    alpha->field = input->fields[0];
    alpha->step = (step_t){.layout = *input, .close = close_step};
    alpha->step.layout.fields = &alpha->field;
    alpha->step.layout.shape.length[2] = channels;
    return alpha;
}

/* Gives the piece a new column, with the colours of the old one, which is returned. */
static column_t regroup(piece_t *piece, parrun_type type, size_t before, size_t after) {
    const column_t old = piece->columns[0];
    const size_t pixels = piece->rows / before;
    block_t *values = piece_block(piece, pixels * after * parrun_type_size(type));
    for (size_t i = 0; i < before && i < after; i++) {
        samples_convert(channel_of(values->data, type, i, after),
                        channel_of(old.values->data, old.type, i, before), pixels, 1);
    }
    piece->columns[0] = (column_t){.type = type, .values = values};
    piece->rows = pixels * after;
    piece->first_row = piece->first_row / before * after;
    return old;
}

static bool remove_alpha(step_t *self, piece_t *piece) {
    alpha_step_t *alpha = (alpha_step_t *)self;
    const size_t colours = (size_t)self->layout.shape.length[2];
    if (!piece_fetch_column(piece, &piece->columns[0], PARRUN_READ)) {
        return false;
    }
    const column_t old = regroup(piece, alpha->field.type, colours + 1, colours);
    alpha->alphas[piece->index % FLOW_WINDOW] =
        channel_of(old.values->data, old.type, colours, colours + 1);
    return true;
}

static bool restore_alpha(step_t *self, piece_t *piece) {
    const alpha_step_t *alpha = (alpha_step_t *)self;
    const size_t channels = (size_t)self->layout.shape.length[2];
    if (!piece_fetch_column(piece, &piece->columns[0], PARRUN_READ)) {
        return false;
    }
    regroup(piece, alpha->field.type, channels - 1, channels);
    samples_convert(
        channel_of(piece->columns[0].values->data, alpha->field.type, channels - 1, channels),
        alpha->remover->alphas[piece->index % FLOW_WINDOW], piece->rows / channels, alpha->scale);
    return true;
}

static bool is_real_image(const layout_t *layout) {
    const parrun_type type = layout->fields[0].type;
    return !layout->is_table && layout->shape.axes == 3 && type != PARRUN_C64 &&
           type != PARRUN_C128 && type != PARRUN_TEXT;
}

step_t *alpha_remove_open(const layout_t *input, const media_t *media) {
    const uint64_t channels = input->shape.length[2];
    if (!media->has_alpha || !is_real_image(input) || (channels != 2 && channels != 4)) {
        return NULL;
    }
    alpha_step_t *alpha = open_step(input, channels - 1);
    alpha->step.apply = remove_alpha;
    return &alpha->step;
}

step_t *alpha_restore_open(const step_t *remover, const layout_t *colours, const media_t *media,
                           double scale) {
    if (!is_real_image(colours)) {
        return NULL;
    }
    alpha_step_t *alpha = open_step(colours, colours->shape.length[2] + 1);
    alpha->step.apply = restore_alpha;
    alpha->remover = (const alpha_step_t *)remover;
    alpha->scale = scale;
    /* A comparison gives bytes, which cannot hold a deep alpha. */
    if (media->is_deep && alpha->field.type == PARRUN_U8) {
        alpha->field.type = PARRUN_U16;
    }
    return &alpha->step;
}
