/* A selection's `other_type` is that of the indices that it writes, if it does. */
#ifndef PARRUN_OPS_SELECT_SELECT_H
#define PARRUN_OPS_SELECT_SELECT_H

#include "ops/linear/isa.h"
#include "ops/linear/linear.h"

/* Its `mode`: it keeps the elements that `other` flags, those whose keys are in its window, or
 * those that differ from the next. */
enum {
    PARRUN_BY_FLAG,
    PARRUN_BY_WINDOW,
    PARRUN_BY_NEXT
};

static inline uint32_t parrun_selected_type(const parrun_linear *op) {
    return op->other_type != PARRUN_NO_TYPE ? op->other_type : op->type;
}

/* parrun_select, with PARRUN_STRESS bits. */
parrun_status parrun_select_stressed(parrun_job *job, const parrun_select_desc *desc,
                                     uint32_t stress);

parrun_plan_fn parrun_select_on_cpu, parrun_select_on_gpu;

/* Marks are a bit for each element, the first lowest, and then zeros up to a whole word. This
 * marks the last of each run among some of an array's `total` elements, and counts the marks. */
uint64_t parrun_mark_run_ends(parrun_isa isa, uint32_t type, const unsigned char *array,
                              uint64_t total, size_t first, size_t count, uint64_t *marks);

/* Those that mark return the count of marks, and those that pack may write a vector too many. */
typedef struct parrun_selections {
    size_t (*mark_flags)(const unsigned char *flags, size_t count, uint64_t *marks);
    size_t (*mark_window)(const parrun_linear *op, const unsigned char *from, size_t count,
                          uint64_t *marks);
    size_t (*mark_changes)(const unsigned char *from, size_t count, uint64_t *marks);
    size_t (*pack)(const unsigned char *from, size_t count, const uint64_t *marks,
                   unsigned char *to);
    size_t (*pack_indices)(uint64_t first, size_t count, const uint64_t *marks, unsigned char *to);
} parrun_selections;

PARRUN_LANE_TABLES(parrun_selections, parrun_selections);

#endif
