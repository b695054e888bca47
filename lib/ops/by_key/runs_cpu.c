#include "ops/by_key/by_key.h"
#include "ops/linear/blocks.h"
#include "ops/linear/chain.h"
#include "ops/select/select.h"

/* The count of runs that end in the tile, and the total of what follows the last. */
static parrun_total mark_tile(const parrun_view *view, parrun_tile *tile) {
    const parrun_linear *op = view->op;
    const parrun_stretch all = tile->stretch;
    const uint64_t ends = parrun_mark_run_ends(op->isa, op->other_type, view->other, view->count,
                                               all.first, all.count, tile->marks);
    size_t open = 0;
    if (ends != 0) {
        size_t word = (all.count - 1) / 64;
        while (tile->marks[word] == 0) {
            word--;
        }
        open = 64 * word + 64 - (size_t)__builtin_clzll(tile->marks[word]);
    }
    parrun_total total = parrun_total_of(
        op, view->input + (all.first + open) * parrun_size_of(op->type), all.count - open);
    total.ends = ends;
    return total;
}

/* Adds the values from `first` up to `end` to the open run. */
static inline void extend(const parrun_result_form *form, const void *values, size_t first,
                          size_t end, uint64_t *word, parrun_sum *sum) {
    const uint64_t *words = values;
    if (form->is_real) {
        for (size_t i = first; i < end; i++) {
            parrun_sum_add(sum, ((const double *)values)[i]);
        }
    } else if (form->is_key) {
        for (size_t i = first; i < end; i++) {
            *word = parrun_max(*word, words[i]);
        }
    } else {
        for (size_t i = first; i < end; i++) {
            *word += words[i];
        }
    }
}

static void reduce_tile(const parrun_view *view, const parrun_tile *tile, parrun_total before) {
    const parrun_linear *op = view->op;
    const parrun_result_form form = parrun_result_form_of(op);
    unsigned char *to = view->output + (size_t)before.ends * form.size;
    uint64_t word = before.word;
    parrun_sum sum = before.parts[0];
    parrun_block block;
    for (size_t at = 0; at < tile->stretch.count; at += PARRUN_BLOCK) {
        const size_t count = (size_t)parrun_min(PARRUN_BLOCK, tile->stretch.count - at);
        const unsigned char *from =
            view->input + (tile->stretch.first + at) * parrun_size_of(op->type);
        const void *values =
            form.is_real ? (const void *)parrun_as_reals(op->isa, op->type, from, count, &block)
                         : parrun_as_words(op, from, count, &block);
        size_t next = 0;
        for (size_t first = 0; first < count; first += 64) {
            for (uint64_t ends = tile->marks[(at + first) / 64]; ends != 0; ends &= ends - 1) {
                const size_t end = first + (size_t)__builtin_ctzll(ends) + 1;
                extend(&form, values, next, end, &word, &sum);
                parrun_result_store(&form, word, sum, to);
                to += form.size;
                next = end;
                word = 0;
                sum = (parrun_sum){0, 0};
            }
        }
        extend(&form, values, next, count, &word, &sum);
    }
}

void parrun_runs_on_cpu(parrun_plan *plan, const parrun_linear *op) {
    parrun_chain_plan(
        plan, op,
        &(parrun_chain){
            .total = mark_tile, .finish = reduce_tile, .finish_needs_marks = true, .work = 8});
}
