#include "partials.h"

#include "base/memory.h"
#include "batch/merge.h"
#include "batch/redo.h"

/* What only a writer or a message needs stays behind. */
static void head_put(parcel_t *parcel, const source_t *source) {
    layout_t layout = source->layout;
    media_t media = source->media;
    layout.doubt = NULL;
    media.profile = media.exif = (span_t){NULL, 0};
    parcel_put(parcel, &layout, sizeof layout);
    parcel_put(parcel, &media, sizeof media);
    for (const field_t *field = layout.fields; field < layout.fields + layout.field_count;
         field++) {
        parcel_put(parcel, field, sizeof *field);
        parcel_put_text(parcel, field->name);
        parcel_put_text(parcel, field->title);
    }
}

source_t head_take(span_t *bytes) {
    source_t source = {.close = NULL};
    layout_t *layout = &source.layout;
    parcel_take(bytes, layout, sizeof *layout);
    parcel_take(bytes, &source.media, sizeof source.media);
    layout->fields = allocate(layout->field_count, sizeof(field_t));
    for (field_t *field = layout->fields; field < layout->fields + layout->field_count; field++) {
        parcel_take(bytes, field, sizeof *field);
        field->name = parcel_take_text(bytes);
        field->title = parcel_take_text(bytes);
    }
    return source;
}

parcel_t heads_request(bool filters) {
    parcel_t request = {.data = NULL};
    parcel_put_number(&request, filters);
    return request;
}

parcel_t partials_request(const source_t *merged, bool filters, span_t terms) {
    parcel_t request = heads_request(filters);
    parcel_put_span(&request, terms);
    head_put(&request, merged);
    return request;
}

static bool run_partial(const pipeline_t *pipeline, const route_t *route, span_t request,
                        item_t *item) {
    const span_t terms = parcel_take_span(&request);
    const source_t merged = head_take(&request);
    const bool is_done = merge_adopt_head(route->source, &merged, &item->fault) &&
                         pipeline_run_partial(pipeline, route, terms, &item->partial, &item->fault);
    fractions_pack(&item->fractions, &item->partial);
    free(merged.layout.fields);
    return is_done;
}

static bool answer_once(const batch_t *batch, round_kind_t round, span_t request, item_t *item) {
    const inputs_t input = {.entries = &batch->inputs.entries[item->index], .count = 1};
    const bool filters = parcel_take_number(&request);
    pipeline_t rest = batch->pipeline;
    route_t route = item_route(batch, item);
    reading_t reading = batch->options->reading;
    reading.is_reopened |= round == ROUND_PARTIALS;
    route.setting.reading = &reading;
    if (!merge_open_one(&input, filters, &rest, &route, &route.source, &item->fault)) {
        return false;
    }
    bool is_done = true;
    if (round == ROUND_HEADS) {
        head_put(&item->partial, route.source);
    } else {
        fractions_open(&item->fractions, true);
        is_done = run_partial(&rest, &route, request, item);
        fractions_close(&item->fractions);
    }
    route.source->close(route.source);
    return is_done;
}

bool partials_answer(const batch_t *batch, round_kind_t round, span_t request, item_t *item) {
    item_meets_loss(batch, item);
    const bool is_done = answer_once(batch, round, request, item);
    if (!item_meets_loss(batch, item) || is_done) {
        return is_done;
    }
    item_drop_output(item);
    return answer_once(batch, round, request, item);
}

parcel_t partials_letter(const batch_t *batch, const item_t *item) {
    return answer_letter(batch, &(answer_t){.index = item->index,
                                            .is_complete = true,
                                            .outcome = item->outcome,
                                            .fault = item->fault,
                                            .bytes = parcel_contents(&item->partial)});
}
