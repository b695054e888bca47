/* One recorded run of a query, and what each code generator provides for it. */
#ifndef PARRUN_QUERY_RUN_H
#define PARRUN_QUERY_RUN_H

#include "core/step.h"
#include "query/tally.h"

/* A program's code for the CPU, and for GPUs. Neither refers to a run, and jobs share them. */
typedef struct parrun_cpu_code parrun_cpu_code;
typedef struct parrun_gpu_code parrun_gpu_code;

/* The `args` of the step's variants. */
typedef struct parrun_query_run {
    const parrun_program *program;
    parrun_cpu_code *cpu;
    parrun_gpu_code *gpu;
    uint64_t rows; /* may be 0 */
    uint64_t first_row;
    uint64_t first_rank[PARRUN_MAX_NUMBERINGS]; /* each numbering's rows in earlier pieces */
    parrun_buffer *inputs[PARRUN_MAX_INPUTS];
    parrun_buffer **outputs; /* for each pass; a store that has none is left out */
    parrun_tally *tallies;   /* for each pass; a numbering fills only the count, for these rows */
    void *planned;           /* the chosen variant's own */
} parrun_query_run;

/* Turns the tallies into the caller's result. A variant's `finish` ends with this. */
void parrun_query_deliver(const parrun_query_run *run);

/* The program outlives its code. Destroying NULL does nothing. */
parrun_status parrun_cpu_code_create(parrun_context *context, const parrun_program *program,
                                     parrun_cpu_code **code);
void parrun_cpu_code_destroy(parrun_context *context, parrun_cpu_code *code);
parrun_variant parrun_cpu_variant(void);

parrun_status parrun_gpu_code_create(parrun_context *context, const parrun_program *program,
                                     parrun_gpu_code **code);
void parrun_gpu_code_destroy(parrun_context *context, parrun_gpu_code *code);
parrun_variant parrun_gpu_variant(const parrun_gpu_code *code);

#endif
