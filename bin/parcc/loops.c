#include "loops.h"

#include <stdlib.h>

#define MOST_UNROLLED_TRIPS 32
#define MOST_UNROLLED_INSTRUCTIONS 700
#define GUESSED_TRIPS 32

static bool small_constant(const module *spirv, uint32_t id, int64_t *value) {
    uint64_t bits = 0;
    const bool found = constant_bits(spirv, id, &bits);
    *value = (int32_t)bits;
    return found;
}

/* How often a counter that starts at a constant and moves by one comes before `bound`, or 0. */
static uint64_t count_to(const module *spirv, const instruction *counter, int64_t bound) {
    int64_t start = 0;
    int64_t step = 0;
    if (counter->opcode != SpvOpPhi || counter->count != 4 ||
        !small_constant(spirv, counter->operands[0], &start)) {
        return 0;
    }
    const instruction *next = spirv->definitions[counter->operands[2]];
    if ((next->opcode != SpvOpIAdd && next->opcode != SpvOpISub) ||
        next->operands[0] != counter->result || !small_constant(spirv, next->operands[1], &step)) {
        return 0;
    }
    step = next->opcode == SpvOpISub ? -step : step;
    if (step == 0 || (bound < start) != (step < 0) || llabs(bound) > INT32_MAX / 2 ||
        llabs(step) > INT32_MAX / 2) {
        return 0;
    }
    return (uint64_t)((bound - start) / step + 1);
}

/* About how often the loop that a merge instruction declares goes round, or 0 if that varies. */
static uint64_t trip_count(const module *spirv, const instruction *merge) {
    const instruction *branch = merge;
    while (branch->opcode != SpvOpBranchConditional && branch->opcode != SpvOpFunctionEnd) {
        branch++;
    }
    if (branch->opcode == SpvOpFunctionEnd || branch->operands[2] != merge->operands[0]) {
        return 0;
    }
    const instruction *test = spirv->definitions[branch->operands[0]];
    int64_t bound = 0;
    if (test->opcode < SpvOpUGreaterThan || test->opcode > SpvOpSLessThanEqual ||
        !small_constant(spirv, test->operands[1], &bound)) {
        return 0;
    }
    return count_to(spirv, spirv->definitions[test->operands[0]], bound);
}

typedef struct stretch {
    uint64_t size; /* in instructions, once unrolled */
    uint64_t work;
    bool has_barrier;
    bool has_loop; /* that is not unrolled */
    bool unrolls;
} stretch;

static stretch survey(const module *spirv, const instruction *at, const instruction *end,
                      bool choose);

static stretch survey_loop(const module *spirv, const instruction *merge, bool choose) {
    const uint64_t trips = trip_count(spirv, merge);
    stretch loop = survey(spirv, merge + 1, spirv->definitions[merge->operands[0]], choose);
    const bool unroll = trips != 0 && trips <= MOST_UNROLLED_TRIPS + 1 && !loop.has_barrier &&
                        !loop.has_loop && loop.size * trips <= MOST_UNROLLED_INSTRUCTIONS &&
                        !(merge->operands[2] & SpvLoopControlDontUnrollMask);
    if (choose) {
        merge->operands[2] &= ~(uint32_t)SpvLoopControlUnrollMask;
        merge->operands[2] |= unroll ? SpvLoopControlUnrollMask : 0;
    }
    loop.size *= unroll ? trips : 1;
    loop.work = smaller(loop.work * (trips != 0 ? trips : GUESSED_TRIPS), INT32_MAX);
    loop.has_loop = !unroll;
    loop.unrolls |= unroll;
    return loop;
}

static stretch survey(const module *spirv, const instruction *at, const instruction *end,
                      bool choose) {
    stretch all = {0};
    for (; at < end; at++) {
        const bool computes = at->type != 0 || at->opcode == SpvOpStore;
        stretch one = {computes, computes, at->opcode == SpvOpControlBarrier, false, false};
        if (at->opcode == SpvOpLoopMerge && spirv->definitions[at->operands[0]] > at) {
            one = survey_loop(spirv, at, choose);
            at = spirv->definitions[at->operands[0]];
        }
        all.size += one.size;
        all.work = smaller(all.work + one.work, INT32_MAX);
        all.has_barrier |= one.has_barrier;
        all.has_loop |= one.has_loop;
        all.unrolls |= one.unrolls;
    }
    return all;
}

static stretch survey_functions(const module *spirv, bool choose) {
    const instruction *first = spirv->code;
    while (first->opcode != SpvOpFunction) {
        first++;
    }
    return survey(spirv, first, spirv->code + spirv->count, choose);
}

bool choose_loops_to_unroll(module *spirv) {
    return survey_functions(spirv, true).unrolls;
}

uint64_t estimate_work(const module *spirv) {
    return survey_functions(spirv, false).work;
}
