/* Writing one pass as a compute shader of straight-line code. */
#ifndef PARRUN_QUERY_GPU_SHADER_H
#define PARRUN_QUERY_GPU_SHADER_H

#include "query/gpu/layout.h"
#include "spirv/builder.h"

/* A value for each row of a quad. Integers of either sign have unsigned types. */
typedef struct parrun_quad {
    parrun_spirv_id row[PARRUN_QUAD];
} parrun_quad;

/* What the device changes in a pass's shader. */
enum {
    PARRUN_SHADER_PACKED = 1 << 0, /* it has too few bindings, so the inputs share one */
    PARRUN_SHADER_FLOAT_CONTROLS = 1 << 1,
    PARRUN_SHADER_KINDS = 1 << 2
};

typedef struct parrun_shader {
    parrun_spirv module;
    const parrun_program *program;
    const parrun_pass *pass;
    const parrun_pass_layout *layout;
    uint32_t kind;
    const uint8_t *needed;

    parrun_spirv_id word; /* the type u32 */
    parrun_spirv_id constants[PARRUN_CONSTANT_COUNT];
    parrun_spirv_id invocation, group;
    parrun_spirv_id ledger, output, inputs[PARRUN_MAX_INPUTS];
    /* For each numbering: the chunk's kept rows before this step, and a bit for each of the step's.
     */
    parrun_spirv_id kept_before[PARRUN_MAX_NUMBERINGS], kept_bits[PARRUN_MAX_NUMBERINGS];

    /* The step that is being written. */
    parrun_spirv_id step, quad;
    bool may_pass_end; /* of the chunk */
    parrun_quad *values;
    parrun_quad ranks[PARRUN_MAX_NUMBERINGS]; /* within the chunk; 0 until first used */
} parrun_shader;

/* Makes the module, whose words the caller frees. */
parrun_status parrun_shader_write(parrun_context *context, const parrun_program *program,
                                  uint32_t pass, const parrun_pass_layout *layout, uint32_t kind,
                                  uint32_t **words, size_t *word_count);

/* ---- Words and lanes: words.c ---- */

parrun_spirv_id parrun_shader_type(parrun_shader *shader, parrun_lane lane);
parrun_spirv_id parrun_word(parrun_shader *shader, uint32_t value);

/* An instruction that gives a word from two. The second form takes a number. */
parrun_spirv_id parrun_word_op(parrun_shader *shader, SpvOp op, parrun_spirv_id a,
                               parrun_spirv_id b);
parrun_spirv_id parrun_word_by(parrun_shader *shader, SpvOp op, parrun_spirv_id a, uint32_t b);

/* An instruction that gives a bool from two values. */
parrun_spirv_id parrun_shader_test(parrun_shader *shader, SpvOp op, parrun_spirv_id a,
                                   parrun_spirv_id b);

/* With no condition, `then`. */
parrun_spirv_id parrun_shader_select(parrun_shader *shader, parrun_lane lane,
                                     parrun_spirv_id condition, parrun_spirv_id then,
                                     parrun_spirv_id otherwise);

/* A constant, from `bits` as a node holds them. */
parrun_spirv_id parrun_shader_constant(parrun_shader *shader, parrun_lane lane, uint64_t bits);

/* Between a value and its one or two words, low first. A split extends it to `count` words. */
parrun_spirv_id parrun_words_join(parrun_shader *shader, parrun_lane lane,
                                  const parrun_spirv_id *words);
void parrun_words_split(parrun_shader *shader, parrun_lane lane, parrun_spirv_id value,
                        parrun_spirv_id *words, uint32_t count);

/* Pointers to a word of the ledger, and of an array in the group's shared memory. */
parrun_spirv_id parrun_ledger_word(parrun_shader *shader, parrun_spirv_id index);
parrun_spirv_id parrun_shared_word(parrun_shader *shader, parrun_spirv_id array,
                                   parrun_spirv_id index);
parrun_spirv_id parrun_shared_array(parrun_shader *shader, uint32_t words);
parrun_spirv_id parrun_word_load(parrun_shader *shader, parrun_spirv_id pointer);

/* ---- Nodes: nodes.c ---- */

/* Any node that needs only its own row's operands. */
parrun_spirv_id parrun_shader_node(parrun_shader *shader, const parrun_node *node, uint32_t row);
parrun_spirv_id parrun_shader_convert(parrun_shader *shader, parrun_lane from, parrun_lane to,
                                      parrun_spirv_id value);
parrun_spirv_id parrun_shader_is_nan(parrun_shader *shader, parrun_lane lane,
                                     parrun_spirv_id value);

/* ---- Sweeping the tile: sweep.c ---- */

/* The words that are read or written at once in an array of this type. */
uint32_t parrun_vector_words(parrun_type type);

/* Writes the loop over the group's steps. In each, `consume` finds the pass's nodes in `values`,
 * and in `mask` the rows that exist and that the pass wants; an id of 0 there is true. */
void parrun_shader_sweep(parrun_shader *shader,
                         void (*consume)(parrun_shader *shader, const parrun_quad *mask,
                                         void *user),
                         void *user);

/* The number of a row of the quad within the chunk. */
parrun_spirv_id parrun_shader_row(parrun_shader *shader, uint32_t row);

/* Whether that row exists. */
parrun_spirv_id parrun_shader_exists(parrun_shader *shader, uint32_t row);

/* ---- Ranks: ranks.c ---- */

/* Where the ledger has this group's word of a numbering. */
parrun_spirv_id parrun_numbering_word(parrun_shader *shader, uint32_t numbering);

/* Comes before each sweep. */
void parrun_ranks_start(parrun_shader *shader, uint32_t numbering);

/* For each row, the chunk's earlier rows in the numbering, whose mask is the node `kept`. */
const parrun_quad *parrun_ranks_of(parrun_shader *shader, uint32_t numbering, parrun_node_id kept);

/* ---- The passes' ends: reduce.c and store.c ---- */

void parrun_shader_reduce(parrun_shader *shader);
void parrun_shader_store(parrun_shader *shader);

/* The words in an element of a store's output binding. */
uint32_t parrun_output_words(const parrun_pass *pass);

#endif
