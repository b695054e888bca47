/* The inside of a compiled query. */
#ifndef PARRUN_QUERY_QUERY_H
#define PARRUN_QUERY_QUERY_H

#include "query/run.h"
#include "query/text/mistake.h"

/* Row numbers below this fit the 32-bit lanes of a query's narrow form, with room for sums. */
#define PARRUN_NARROW_ROWS (UINT64_C(1) << 30)

typedef struct parrun_query_form {
    parrun_program program;
    parrun_cpu_code *cpu;
    parrun_gpu_code *gpu;
} parrun_query_form;

struct parrun_query {
    parrun_object object;
    char *text;
    uint32_t flags;
    size_t column_count;
    parrun_type array_type; /* of the array, if parrun_aggregate made it */
    /* The same passes twice: the wide form, with 64-bit row numbers, exists only if they are used.
     */
    parrun_query_form narrow, wide;

    parrun_statistic statistic;
    parrun_type aggregated; /* the type of the values that go into the statistic */
    uint32_t traits;
    uint8_t *reads;
    parrun_column *outputs;
    uint32_t output_count;
    const char **literals;
    uint32_t literal_count;
    char *strings; /* the literals, and the outputs' names */

    /* The rows of the input, and of each numbering, after which a `take` is full. */
    uint64_t row_limit;
    uint64_t rank_limits[PARRUN_MAX_NUMBERINGS];
};

/* Fills a query that has its text and its flags with all but its code. */
void parrun_query_compile(parrun_query *query, const parrun_column *columns,
                          parrun_verdict *verdict);

/* The PARRUN_WANT_ bits that a statistic needs. */
uint32_t parrun_statistic_wants(parrun_statistic statistic);

/* What a parrun_result's `state` holds. */
typedef struct parrun_result_state {
    uint32_t statistic;
    uint32_t type; /* PARRUN_I64, PARRUN_U64 or a float or complex type */
    parrun_tally real, imaginary;
    uint64_t ranks[PARRUN_MAX_NUMBERINGS];
} parrun_result_state;

parrun_result_state parrun_result_unpack(const parrun_result *result);
void parrun_result_pack(parrun_result *result, const parrun_result_state *state);

#endif
