#include "batch/item.h"

#include "base/budget.h"
#include "base/clock.h"
#include "base/memory.h"
#include "batch/json.h"
#include "batch/merge.h"
#include "batch/timeline.h"
#include "commands/command.h"

#include <errno.h>
#include <string.h>

const char *item_name(const batch_t *batch, const item_t *item) {
    return batch->options->merges ? NULL : input_name(batch->inputs.entries[item->index].path);
}

static bool streams(const pipeline_t *pipeline) {
    for (size_t i = 0; i < pipeline->count; i++) {
        stage_open_fn *open = pipeline->stages[i].kind->open;
        if (open != query_open && open != copy_open && open != scan_open && open != spectrum_open) {
            return false;
        }
    }
    return true;
}

/* The memory for a decoded image, and for the one that is to be encoded. */
static uint64_t image_memory(const source_t *source, const format_t *output_format) {
    const layout_t *layout = &source->layout;
    const uint64_t count = layout->is_table ? UNKNOWN_LENGTH : shape_count(&layout->shape);
    const uint64_t copies = (uint64_t)source->media.is_image + output_format->is_image;
    return count != UNKNOWN_LENGTH
               ? copies * count * parrun_type_size(layout->fields[0].type) + source->working_size
               : 0;
}

/* The memory that the stages take beyond their pieces. */
static uint64_t stage_memory(const batch_t *batch, const item_t *item, const source_t *source) {
    const layout_t *layout = &source->layout;
    const uint64_t count = shape_count(&layout->shape);
    if (streams(&batch->pipeline)) {
        return 0;
    }
    const uint64_t largest_image = pipeline_largest_image(&batch->pipeline, source);
    if (largest_image > 0) {
        return WHOLE_COPIES * largest_image;
    }
    return WHOLE_COPIES * (layout->is_table || count == UNKNOWN_LENGTH
                               ? TABLE_GROWTH * batch->inputs.entries[item->index].size
                               : count * parrun_type_size(layout->fields[0].type));
}

static void make_title(char *title, size_t size, const char *name, const char *pipeline) {
    const char *subject = name != NULL ? basename(name) : "merged";
    snprintf(title, size, "%.*s: %.*s", quoted_length(span_of(subject)), subject,
             quoted_length(span_of(pipeline)), pipeline);
}

/* A forced backend needs none. */
static forecast_t forecast_of(const batch_t *batch, const item_t *item) {
    const entry_t *entry = &batch->inputs.entries[item->index];
    if (strcmp(chosen_backend(batch->options), "auto") != 0) {
        return (forecast_t){0};
    }
    const size_t left = batch->options->merges ? 1 : batch->result_count - item->index;
    return (forecast_t){.inputs = (left + batch->other_processes) / (1 + batch->other_processes),
                        .input_bytes = entry->is_stream || batch->options->merges ? 0 : entry->size,
                        .is_reproducible = batch->options->is_reproducible};
}

static const format_t *format_of(const batch_t *batch, const item_t *item) {
    return item->output_path == NULL && batch->options->prints_json
               ? &json_format
               : batch_output_format(batch, item->output_path);
}

route_t item_route(const batch_t *batch, item_t *item) {
    const options_t *options = batch->options;
    return (route_t){.setting = {.context = batch->context,
                                 .subject = item_name(batch, item),
                                 .reading = &options->reading,
                                 .fractions = &item->fractions,
                                 .is_quiet = options->reading.is_quiet},
                     .lanes = &item->lanes,
                     .format = format_of(batch, item),
                     .forecast = forecast_of(batch, item),
                     .explains = options->explains};
}

static bool open_output(item_t *item, bool holds_back) {
    item->has_output = true;
    if (!output_open(&item->output, item->output_path, &item->fault)) {
        return false;
    }
    if (holds_back) {
        output_hold_back(&item->output);
    } else if (item->diverts_stdout && item->output_path == NULL) {
        item->output.descriptor = temporary_open_nameless();
    }
    return item->output.descriptor >= 0 ||
           FAIL(&item->fault, "cannot write a temporary file for stdout: %s", strerror(errno));
}

/* Closes the source, before its share of the memory goes to another input. */
static bool run_source(const batch_t *batch, item_t *item, const pipeline_t *pipeline,
                       source_t *source, char **shared_header) {
    const options_t *options = batch->options;
    const char *name = item_name(batch, item);
    const bool prints = item->output_path == NULL;
    const bool is_json = prints && options->prints_json;
    const bool is_one_of_several = batch->inputs.count > 1 || batch->inputs.is_open_ended;
    char title[256];
    make_title(title, sizeof title, name, options->operands[0]);
    route_t route = item_route(batch, item);
    route.source = source;
    route.writing =
        (writing_t){.output = &item->output,
                    .quality = options->quality,
                    .title = title,
                    .label = is_json || (prints && is_one_of_several) ? name : NULL,
                    .header = prints && shared_header != NULL ? shared_header : &item->header};
    pipeline_advise(pipeline, source);
    if (route.explains) {
        report(name, "read as %s", source->description);
    }
    fractions_apply(&item->fractions, &source->layout);
    const uint64_t images = image_memory(source, route.format);
    /* A line of JSON is printed whole or not at all. */
    if (!open_output(item, is_json || (prints && shared_header == NULL)) ||
        (source->media.is_image && !options->merges && !budget_allows(images, &item->fault))) {
        source->close(source);
        return false;
    }
    const uint64_t memory = shared_header == NULL ? images + stage_memory(batch, item, source) : 0;
    const bool has_room = budget_reserve(memory, &item->fault);
    const bool is_done = has_room && pipeline_run(pipeline, &route, &item->fault);
    source->close(source);
    if (has_room) {
        budget_release(memory);
    }
    return is_done;
}

static bool merge_and_run(const batch_t *batch, item_t *item, char **shared_header) {
    const route_t each = item_route(batch, item);
    pipeline_t rest = batch->pipeline;
    source_t *source;
    const bool is_open = batch->open_merged != NULL
                             ? batch->open_merged(batch, &rest, &each, &source, &item->fault)
                             : merge_open(&batch->inputs, &rest, &each, &source, &item->fault);
    return is_open && run_source(batch, item, &rest, source, shared_header);
}

static bool read_and_run(const batch_t *batch, item_t *item, char **shared_header) {
    const reading_t *reading = &batch->options->reading;
    source_t *source;
    if (batch->options->merges) {
        return merge_and_run(batch, item, shared_header);
    }
    input_t input;
    if (!input_open(&input, batch->inputs.entries[item->index].path, &item->fault)) {
        return false;
    }
    const bool is_done = format_read(&input, reading, &source, &item->fault) &&
                         run_source(batch, item, &batch->pipeline, source, shared_header);
    input_close(&input);
    return is_done;
}

bool item_can_reread(const batch_t *batch, const item_t *item) {
    const entry_t *entries = &batch->inputs.entries[item->index];
    bool can = true;
    for (size_t i = 0; i < (batch->options->merges ? batch->inputs.count : 1); i++) {
        can &= !entries[i].is_stream;
    }
    return can;
}

bool item_compute(const batch_t *batch, item_t *item, char **shared_header) {
    const uint64_t began_ns = now_ns();
    fractions_open(&item->fractions, item_can_reread(batch, item));
    bool is_done;
    while (!(is_done = read_and_run(batch, item, shared_header)) && item->fractions.wants_reread) {
        item->fractions.wants_reread = false;
        item_drop_output(item);
    }
    fractions_close(&item->fractions);
    const char *name = item_name(batch, item);
    timeline_add(NULL,
                 &PARRUN_DESC(parrun_trace_span, .kind = PARRUN_TRACE_WORK, .begin_ns = began_ns,
                              .end_ns = now_ns(), .name = name != NULL ? name : "merged"));
    return is_done;
}

void item_drop_output(item_t *item) {
    if (item->has_output) {
        output_close(&item->output);
    }
    parcel_free(&item->partial);
    free(item->header);
    item->header = NULL;
    item->has_output = false;
}

void item_clear(item_t *item) {
    item_drop_output(item);
    free(item->output_path);
    *item = (item_t){.lanes = item->lanes};
}

void item_destroy(item_t *item) {
    item_clear(item);
    lanes_close(&item->lanes);
}
