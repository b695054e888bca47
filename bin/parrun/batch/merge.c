#include "batch/merge.h"

#include "base/budget.h"
#include "base/machine.h"
#include "base/memory.h"
#include "batch/heads.h"

enum {
    /* About what an open table takes, for the sample of its rows. */
    OPEN_TABLE_BYTES = 2 << 20,
    MOST_OPENED_TOGETHER = 32
};

/* An input that is open. */
typedef struct part {
    input_t input;
    source_t *source;
    source_t *image; /* NULL, or what the image stages made the source from */
    size_t *places;  /* its column for each of the merged ones */
    uint64_t first_row;
    unsigned users; /* the claims, and the pieces that are still to load */
} part_t;

typedef struct merge {
    source_t source;
    const inputs_t *inputs;
    reading_t reading;
    pipeline_t pipeline;
    route_t route;
    bool filters_each; /* the inputs are images, and take the image stages one by one */
    size_t together;   /* the inputs that are opened at once */
    demand_t demand;
    part_t **parts; /* NULL for one that is not open */
    size_t claiming;
    bool has_started; /* whether that part has */
    uint64_t rows;    /* in the parts before it, for arrays of known length */
    size_t loading[FLOW_WINDOW];
} merge_t;

static void close_part(part_t **part) {
    if (*part != NULL) {
        (*part)->source->close((*part)->source);
        if ((*part)->image != NULL) {
            (*part)->image->close((*part)->image);
        }
        input_close(&(*part)->input);
        free((*part)->places);
        free(*part);
        *part = NULL;
    }
}

static bool open_part(const merge_t *merge, size_t index, fault_t *fault) {
    part_t *part = allocate(1, sizeof *part);
    if (input_open(&part->input, merge->inputs->entries[index].path, fault)) {
        if (format_read(&part->input, &merge->reading, &part->source, fault)) {
            part->users = 1;
            merge->parts[index] = part;
            return true;
        }
        input_close(&part->input);
    }
    free(part);
    return false;
}

typedef struct opening {
    const merge_t *merge;
    size_t first;
} opening_t;

/* A pipe, an empty file and one that fails are left to their turn, when they may have a message. */
static void open_some(void *user, size_t begin, size_t end) {
    const opening_t *opening = user;
    const merge_t *merge = opening->merge;
    for (size_t index = opening->first + begin; index < opening->first + end; index++) {
        const entry_t *entry = &merge->inputs->entries[index];
        fault_t unused;
        if (merge->parts[index] == NULL && !entry->is_stream && entry->size > 0) {
            (void)open_part(merge, index, &unused);
        }
    }
}

/* Working out a table's dialect takes as long as reading some megabytes, so all threads share it.
 */
static void open_together(const merge_t *merge, size_t first) {
    const size_t left = merge->inputs->count - first;
    (void)parrun_for(merge->route.setting.context, left < merge->together ? left : merge->together,
                     open_some, &(opening_t){merge, first});
}

/* The first input shows whether they are tables, so the groups start after it. */
static bool starts_a_group(const merge_t *merge, size_t index) {
    return merge->together > 1 && index % merge->together == 1;
}

static size_t count_together(const merge_t *merge) {
    const uint64_t threads = machine_openable(parrun_context_threads(merge->route.setting.context));
    const uint64_t affordable = budget_limit() / 4 / OPEN_TABLE_BYTES;
    const uint64_t count = threads < affordable ? threads : affordable;
    return !merge->source.layout.is_table ? 1
           : count < MOST_OPENED_TOGETHER ? (size_t)count
                                          : MOST_OPENED_TOGETHER;
}

static bool filter_part(const merge_t *merge, size_t index, fault_t *fault) {
    part_t *part = merge->parts[index];
    if (!merge->filters_each || part->image != NULL) {
        return true;
    }
    route_t route = merge->route;
    route.source = part->source;
    route.setting.fractions = NULL;
    route.setting.subject = input_name(merge->inputs->entries[index].path);
    pipeline_advise(&merge->pipeline, route.source);
    const bool has_run = pipeline_run_image_stages(&merge->pipeline, &route, &part->source, fault);
    part->image = has_run ? route.source : NULL;
    return has_run;
}

/* The first part stays, since the merged layout has its names. */
static void leave_part(const merge_t *merge, size_t index) {
    if (index > 0 && __atomic_sub_fetch(&merge->parts[index]->users, 1, __ATOMIC_ACQ_REL) == 0) {
        close_part(&merge->parts[index]);
    }
}

static bool blame(const merge_t *merge, size_t index, const fault_t *cause, fault_t *fault) {
    fault_blame(fault, input_name(merge->inputs->entries[index].path), cause);
    return false;
}

/* Opens, filters and fits an input, as far as that is still to do. */
static bool ready_part(const merge_t *merge, size_t index, fault_t *fault) {
    if ((merge->parts[index] == NULL && !open_part(merge, index, fault)) ||
        !filter_part(merge, index, fault)) {
        return false;
    }
    part_t *part = merge->parts[index];
    return part->places != NULL || head_fit(&merge->source, part->source, &part->places, fault);
}

/* Filters the next image, or opens the next tables, on all threads. */
static bool resume_merge(source_t *self, fault_t *fault) {
    const merge_t *merge = (merge_t *)self;
    fault_t cause;
    if (starts_a_group(merge, merge->claiming)) {
        open_together(merge, merge->claiming);
    }
    return ready_part(merge, merge->claiming, &cause) ||
           blame(merge, merge->claiming, &cause, fault);
}

static void start_merge(source_t *self, const demand_t *demand) {
    ((merge_t *)self)->demand = (demand_t){.piece_bytes = demand->piece_bytes};
}

static bool start_part(merge_t *merge, fault_t *fault) {
    const size_t index = merge->claiming;
    if (!ready_part(merge, index, fault)) {
        return false;
    }
    source_t *source = merge->parts[index]->source;
    merge->parts[index]->first_row = merge->rows;
    merge->rows += shape_count(&source->layout.shape);
    if (source->start != NULL) {
        source->start(source, &merge->demand);
    }
    merge->has_started = true;
    return true;
}

static bool claim_merged(source_t *self, piece_t *piece) {
    merge_t *merge = (merge_t *)self;
    const size_t index = merge->claiming;
    piece->origin = input_name(merge->inputs->entries[index].path);
    if (!merge->has_started && !start_part(merge, &piece->fault)) {
        return false;
    }
    part_t *part = merge->parts[index];
    if (!part->source->claim(part->source, piece)) {
        return false;
    }
    merge->loading[piece->index % FLOW_WINDOW] = index;
    if (piece->is_last) {
        /* The piece takes over the claims' use. */
        merge->has_started = false;
        piece->is_last = ++merge->claiming == merge->inputs->count;
        piece->ends_input = !piece->is_last;
        self->is_paused =
            !piece->is_last && (merge->filters_each || starts_a_group(merge, merge->claiming));
    } else {
        __atomic_add_fetch(&part->users, 1, __ATOMIC_RELAXED);
    }
    return true;
}

/* A column has one decimal mark, so an input with the other has its points and commas exchanged. */
static void unify_marks(const piece_t *piece, const span_t *cells, const field_t *merged,
                        const field_t *own) {
    if (own->mark == merged->mark || own->mark == MARK_UNKNOWN || merged->mark == MARK_UNKNOWN ||
        own->type == PARRUN_TEXT || merged->type == PARRUN_TEXT) {
        return;
    }
    for (size_t row = 0; row < piece->rows; row++) {
        const size_t start = (uintptr_t)cells[row].text - (uintptr_t)piece->text;
        cell_value_t unused;
        const bool is_numeric = start < piece->text_length &&
                                (is_number(parse_cell(cells[row], own->mark, &unused)) ||
                                 is_number(parse_cell(cells[row], merged->mark, &unused)));
        for (size_t i = 0; is_numeric && i < cells[row].length; i++) {
            char *byte = &piece->text[start + i];
            *byte = (char)(*byte == '.' ? ',' : *byte == ',' ? '.' : *byte);
        }
    }
}

static bool load_merged(source_t *self, piece_t *piece) {
    const merge_t *merge = (merge_t *)self;
    const size_t index = merge->loading[piece->index % FLOW_WINDOW];
    const part_t *part = merge->parts[index];
    if (part->source->load != NULL && !part->source->load(part->source, piece)) {
        return false;
    }
    if (part->places != NULL) {
        const column_t *own = piece->columns;
        piece->columns = piece_scratch(piece, self->layout.field_count * sizeof(column_t));
        for (size_t i = 0; i < self->layout.field_count; i++) {
            piece->columns[i] = own[part->places[i]];
            unify_marks(piece, piece->columns[i].cells, &self->layout.fields[i],
                        &part->source->layout.fields[part->places[i]]);
        }
    }
    piece->is_numbered =
        !self->layout.is_table && shape_count(&self->layout.shape) != UNKNOWN_LENGTH;
    piece->first_row = piece->is_numbered ? part->first_row + piece->first_row : 0;
    leave_part(merge, index);
    return true;
}

static void close_merge(source_t *self) {
    merge_t *merge = (merge_t *)self;
    for (size_t i = 0; i < merge->inputs->count; i++) {
        close_part(&merge->parts[i]);
    }
    free(merge->parts);
    free(self->layout.fields);
    free(merge);
}

static merge_t *create(const inputs_t *inputs, const pipeline_t *pipeline, const route_t *route) {
    merge_t *merge = allocate(1, sizeof *merge);
    *merge = (merge_t){.source = {.description = "inputs merged in order",
                                  .start = start_merge,
                                  .claim = claim_merged,
                                  .load = load_merged,
                                  .resume = resume_merge,
                                  .close = close_merge},
                       .inputs = inputs,
                       .reading = *route->setting.reading,
                       .pipeline = *pipeline,
                       .route = *route,
                       .parts = allocate(inputs->count, sizeof(part_t *))};
    return merge;
}

bool merge_needs_shapes(const pipeline_t *pipeline) {
    const size_t count = pipeline_image_stages(pipeline);
    if (count == pipeline->count) {
        return true;
    }
    const stage_t *next = &pipeline->stages[count];
    const stage_kind_t *last = next->parts[next->part_count - 1].kind;
    return !last->skips_alpha || last->fuses;
}

/* For an input that is open. The shapes that the image stages give are known only by running them,
 * so where the rest of the pipeline needs none, later images are left until their turn. */
static bool join(merge_t *merge, size_t index, fault_t *fault) {
    if (index > 0 && merge->filters_each && !merge_needs_shapes(&merge->pipeline)) {
        head_join_unseen(&merge->source);
        return true;
    }
    if (!filter_part(merge, index, fault)) {
        return false;
    }
    if (index == 0) {
        head_copy(&merge->source, merge->parts[0]->source);
    }
    return index == 0 || head_join(&merge->source, merge->parts[index]->source, fault);
}

static bool survey(merge_t *merge, size_t index, fault_t *fault) {
    if (starts_a_group(merge, index)) {
        open_together(merge, index);
    }
    if (merge->parts[index] == NULL && !open_part(merge, index, fault)) {
        return false;
    }
    merge->filters_each =
        pipeline_image_stages(&merge->pipeline) > 0 && merge->parts[0]->source->media.is_image;
    if (!join(merge, index, fault)) {
        return false;
    }
    if (index == 0) {
        merge->together = count_together(merge);
    }
    /* Only a pipe cannot be opened again. */
    if (index > 0 && !merge->inputs->entries[index].is_stream) {
        close_part(&merge->parts[index]);
    }
    return true;
}

static bool give_up(merge_t *merge, size_t index, const fault_t *cause, fault_t *fault) {
    blame(merge, index, cause, fault);
    close_merge(&merge->source);
    return false;
}

static source_t *end_survey(merge_t *merge, pipeline_t *pipeline) {
    if (merge->filters_each) {
        const size_t count = pipeline_image_stages(pipeline);
        *pipeline =
            (pipeline_t){.stages = pipeline->stages + count, .count = pipeline->count - count};
    }
    merge->reading.is_reopened = true;
    return &merge->source;
}

bool merge_open(const inputs_t *inputs, pipeline_t *pipeline, const route_t *route,
                source_t **source, fault_t *fault) {
    merge_t *merge = create(inputs, pipeline, route);
    for (size_t i = 0; i < inputs->count; i++) {
        fault_t cause;
        if (!survey(merge, i, &cause)) {
            return give_up(merge, i, &cause, fault);
        }
    }
    *source = end_survey(merge, pipeline);
    return true;
}

bool merge_open_one(const inputs_t *input, bool filters, pipeline_t *pipeline, const route_t *route,
                    source_t **source, fault_t *fault) {
    merge_t *merge = create(input, pipeline, route);
    fault_t cause;
    merge->filters_each = filters;
    if (!open_part(merge, 0, &cause) || !join(merge, 0, &cause)) {
        return give_up(merge, 0, &cause, fault);
    }
    *source = end_survey(merge, pipeline);
    return true;
}

bool merge_adopt_head(source_t *source, const source_t *merged, fault_t *fault) {
    free(source->layout.fields);
    head_copy(source, merged);
    return resume_merge(source, fault);
}
