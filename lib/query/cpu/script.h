/* A pass, compiled for the machine. */
#ifndef PARRUN_QUERY_CPU_SCRIPT_H
#define PARRUN_QUERY_CPU_SCRIPT_H

#include "query/cpu/machine.h"

#include <parrun/kernel.h>

/* The bytes of a constant's one chunk, and of the padded last chunk of an input or the output. */
#define CONSTANT_BYTES (CHUNK_ROWS * sizeof(uint64_t))
#define TAIL_BYTES (CHUNK_ROWS * 2 * sizeof(double))

/* The slots are the kernel's bindings, then the constants, and then the registers. The bindings
 * are the inputs that the pass reads and, for a store, the output. */
typedef struct parrun_script {
    const parrun_pass *pass;
    parrun_lane lane; /* of the pass's value */
    parrun_instruction *instructions;
    unsigned char *constants;
    uint32_t instruction_count, input_count, binding_count, constant_count, register_count;
    uint32_t register_bytes;
    uint8_t inputs[PARRUN_MAX_INPUTS];          /* each binding's number in the program */
    uint8_t element_bytes[PARRUN_MAX_BINDINGS]; /* of each binding */
    bool has_ranks;
    bool is_lone_sum; /* one float sum does all the reading, and so the prefetching too */
} parrun_script;

/* Fills a zeroed script. Whatever it returns, the script is to be released. */
parrun_status parrun_script_compile(parrun_context *context, const parrun_program *program,
                                    const parrun_pass *pass, parrun_script *script);
void parrun_script_release(parrun_context *context, parrun_script *script);

/* The constants of a dispatch whose groups are tiles. The tiles depend on the rows alone, and are
 * merged in order, so no result depends on the threads. */
typedef struct parrun_tiling {
    uint64_t rows, tile_rows;
    uint64_t first_row;
    const uint64_t *first_ranks; /* for each numbering */
    uint64_t *numbered;          /* for each numbering and tile, its rows in the earlier tiles */
    parrun_tally *tallies;       /* for each tile of a reduction */
    uint32_t tile_count, numbering_count;
} parrun_tiling;

/* The native code of a kernel whose `user` is the script, and the scratch that it needs. */
void parrun_script_run(const parrun_native_call *call, uint64_t begin, uint64_t end);
uint32_t parrun_script_scratch_bytes(const parrun_script *script);

#endif
