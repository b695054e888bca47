/* A tile is marked with a bit for each element, and packed once its place is known. */
#include "ops/linear/blocks.h"
#include "ops/linear/chain.h"
#include "ops/select/select.h"

#include <string.h>

static const parrun_selections *routines_for(parrun_isa isa, uint32_t type) {
    return PARRUN_LANE_TABLE(parrun_selections, parrun_lane_size(type), isa);
}

static const unsigned char *lanes_at(parrun_isa isa, uint32_t type, const unsigned char *array,
                                     size_t first, size_t count, parrun_block *block) {
    return parrun_as_lanes(isa, type, parrun_lane_size(type), array + first * parrun_size_of(type),
                           count, block);
}

uint64_t parrun_mark_run_ends(parrun_isa isa, uint32_t type, const unsigned char *array,
                              uint64_t total, size_t first, size_t count, uint64_t *marks) {
    const bool has_last = count != 0 && first + count == total;
    const size_t followed = count - has_last;
    uint64_t marked = has_last;
    parrun_block block;
    if (has_last) {
        marks[followed / 64] = 0;
    }
    for (size_t at = 0; at < followed; at += PARRUN_BLOCK) {
        const size_t taken = (size_t)parrun_min(PARRUN_BLOCK, followed - at);
        marked += routines_for(isa, type)->mark_changes(
            lanes_at(isa, type, array, first + at, taken + 1, &block), taken, marks + at / 64);
    }
    if (has_last) {
        marks[followed / 64] |= UINT64_C(1) << followed % 64;
    }
    return marked;
}

static parrun_total mark_tile(const parrun_view *view, parrun_tile *tile) {
    const parrun_linear *op = view->op;
    const parrun_selections *routines = routines_for(op->isa, op->type);
    const size_t first = tile->stretch.first;
    const size_t count = tile->stretch.count;
    parrun_total total = {0};
    if (op->mode == PARRUN_BY_FLAG) {
        total.ends = routines->mark_flags(view->other + first, count, tile->marks);
    } else if (op->mode == PARRUN_BY_NEXT) {
        total.ends = parrun_mark_run_ends(op->isa, op->type, view->input, view->count, first, count,
                                          tile->marks);
    } else {
        const size_t stretch = parrun_size_of(op->type) < 4 ? PARRUN_BLOCK : PARRUN_TILE;
        parrun_block block;
        for (size_t at = 0; at < count; at += stretch) {
            const size_t taken = (size_t)parrun_min(stretch, count - at);
            total.ends += routines->mark_window(
                op, lanes_at(op->isa, op->type, view->input, first + at, taken, &block), taken,
                tile->marks + at / 64);
        }
    }
    return total;
}

static void pack_tile(const parrun_view *view, const parrun_tile *tile, parrun_total before) {
    const parrun_linear *op = view->op;
    const size_t size = parrun_size_of(op->type);
    const size_t output_size = parrun_size_of(parrun_selected_type(op));
    const parrun_selections *routines = routines_for(op->isa, parrun_selected_type(op));
    parrun_block block;
    parrun_writer writer;
    parrun_writer_begin(&writer, op, view->output + (size_t)before.ends * output_size, output_size);
    unsigned char *room = parrun_writer_room(&writer);
    for (size_t at = 0; at < tile->stretch.count; at += PARRUN_BLOCK) {
        const size_t first = tile->stretch.first + at;
        const size_t count = (size_t)parrun_min(PARRUN_BLOCK, tile->stretch.count - at);
        const uint64_t *marks = tile->marks + at / 64;
        parrun_prefetch(view->input + (first + tile->ahead) * size, tile->ahead ? count * size : 0);
        parrun_writer_add(&writer, op->other_type != PARRUN_NO_TYPE
                                       ? routines->pack_indices(first, count, marks, room)
                                       : routines->pack(lanes_at(op->isa, op->type, view->input,
                                                                 first, count, &block),
                                                        count, marks, room));
    }
    parrun_writer_end(&writer);
}

/* Each of these elements is a vector by itself. */
static void pack_c128_tile(const parrun_view *view, const parrun_tile *tile, parrun_total before) {
    const size_t size = 2 * sizeof(double);
    unsigned char *to = view->output + (size_t)before.ends * size;
    for (size_t at = 0; at < tile->stretch.count; at += 64) {
        const unsigned char *from = view->input + (tile->stretch.first + at) * size;
        for (uint64_t bits = tile->marks[at / 64]; bits != 0; bits &= bits - 1, to += size) {
            memcpy(to, from + (size_t)__builtin_ctzll(bits) * size, size);
        }
    }
}

void parrun_select_on_cpu(parrun_plan *plan, void *args) {
    const parrun_linear *op = args;
    const bool is_c128 = parrun_selected_type(op) == PARRUN_C128;
    parrun_chain_plan(plan, op,
                      &(parrun_chain){.total = mark_tile,
                                      .finish = is_c128 ? pack_c128_tile : pack_tile,
                                      .finish_needs_marks = true,
                                      .work = 2});
}
