#include "ops/histogram/histogram.h"
#include "ops/linear/passes.h"
#include "ops/linear/tuning.h"

#include <string.h>

static const uint32_t histogram_words[] = {
#include "shaders/linear/histogram.packed.inc"
};
static const parrun_binding bindings[] = {{.access = PARRUN_READ_WRITE, .number = 0},
                                          {.access = PARRUN_READ, .number = 1},
                                          {.access = PARRUN_READ_WRITE, .number = 2},
                                          {.access = PARRUN_READ, .number = 3}};
PARRUN_SHADER_WITH(histogram, 0, bindings, 4);

/* How the shader deals with what the output held. */
enum {
    ADDS,
    CLEARS,
    COUNTS_IN_NOTES
};

/* Up to this many counts, a lone group clears them sooner than a command would. */
#define CLEARED_BY_GROUP 4096U

/* Makes the bins from `first` the shader's, and gives it their edges if it needs them. */
static void enter_window(parrun_passes *passes, const parrun_binning *binning, uint32_t first,
                         uint32_t bins, parrun_range edges) {
    parrun_plan *plan = passes->binder.plan;
    const float line[2] = {(float)(binning->low + first / binning->scale), (float)binning->scale};
    const bool has_more = first + bins < binning->bins;
    memcpy(passes->constants.extra, line, sizeof line);
    passes->constants.extra[2] = (uint32_t)binning->shift;
    passes->constants.low[0] = (uint32_t)binning->edges[first];
    passes->constants.low[1] = (uint32_t)(binning->edges[first + bins] - has_more);
    parrun_pass_set(passes->constants.width, bins);
    parrun_passes_share_table(passes, parrun_size_of(binning->op.type) == 1 ? 256 : bins);
    if (edges.size == 0) {
        return;
    }
    parrun_plan_upload(plan, binning->edges + first, edges);
    uint64_t *last = has_more ? parrun_plan_allocate(plan, sizeof *last) : NULL;
    if (last != NULL) {
        *last = binning->edges[first + bins] - 1;
        parrun_plan_upload(plan, last, parrun_slice(edges, 8, bins, 1));
    }
}

/* A command to clear the output takes as long as counting a million elements, so a lone dispatch
 * does without. */
static void plan_clearing(parrun_passes *passes, const parrun_binning *binning, uint32_t window) {
    const parrun_linear *op = &binning->op;
    parrun_passes_enter(passes, 0);
    const bool is_lone = passes->chunks == 1 && window == op->output.size / sizeof(uint64_t);
    if (is_lone && passes->constants.groups == 1 && window <= CLEARED_BY_GROUP) {
        passes->constants.extra[3] = CLEARS;
    } else if (is_lone && !passes->constants.is_counted && window <= PARRUN_NOTED_COUNTS) {
        passes->constants.extra[3] = COUNTS_IN_NOTES;
        parrun_passes_take_notes(passes, window, 0);
        passes->state = passes->notes;
    } else {
        passes->constants.extra[3] = ADDS;
        parrun_plan_clear(passes->binder.plan, op->output);
    }
}

void parrun_histogram_on_gpu(parrun_plan *plan, void *args) {
    const parrun_binning *binning = args;
    const parrun_linear *op = &binning->op;
    const uint32_t size = (uint32_t)parrun_size_of(op->type);
    parrun_passes passes;
    parrun_passes_begin(&passes, plan, op,
                        (parrun_pass_shape){.widest = size,
                                            .group = PARRUN_TABLE_GROUP,
                                            .items = 64 / size,
                                            .most_tiles = size == 1 ? 256 : 16,
                                            .most_groups = PARRUN_TABLE_GROUPS,
                                            .work = size == 1 ? 4 : 32});
    const uint32_t window =
        (uint32_t)parrun_min(binning->bins, parrun_plan_max_range(plan) / 8 - 32);
    const size_t edge_size = binning->shift < 0 ? sizeof *binning->edges : 0;
    const parrun_range room = {parrun_plan_scratch(plan, edge_size * ((uint64_t)window + 1)), 0, 0};
    if (!binning->adds) {
        plan_clearing(&passes, binning, window);
    }
    for (uint32_t first = 0; first < binning->bins; first += window) {
        const uint32_t bins = (uint32_t)parrun_min(window, binning->bins - first);
        if (first + bins < binning->bins && binning->edges[first + bins] == binning->edges[first]) {
            continue; /* no key is in any of them */
        }
        const parrun_range edges = parrun_slice(room, edge_size, 0, bins + 1);
        enter_window(&passes, binning, first, bins, edges);
        for (uint64_t chunk = 0; parrun_passes_enter(&passes, chunk); chunk++) {
            parrun_passes_run(&passes, &histogram, parrun_passes_cut(&passes, op->input, op->type),
                              parrun_slice(op->output, 8, first, bins), edges);
        }
    }
}
