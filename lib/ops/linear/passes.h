/* Planning an op's shaders, over chunks that fit a GPU's limits. shaders/linear/step.glsl has the
 * other side. */
#ifndef PARRUN_OPS_LINEAR_PASSES_H
#define PARRUN_OPS_LINEAR_PASSES_H

#include "ops/common/binder.h"
#include "ops/linear/linear.h"

/* The elements that an invocation has in a tile of the shaders that include total.glsl. */
#define PARRUN_PASS_ITEMS 16U

typedef struct parrun_pass_specials {
    uint32_t group, type, other_type, operation, mode, phase, depth, stress;
} parrun_pass_specials;

typedef struct parrun_pass_constants {
    uint32_t first[2];
    uint32_t count, is_counted, span, groups, chunk, is_last;
    uint32_t low[2], width[2], extra[4];
} parrun_pass_constants;

/* Bindings 0 to 3: the state, the input, the output and another input. Above the floor a fifth may
 * take the notes, and a sixth the count that the shader finds. An updating shader reads its output
 * too, or leaves parts of it as an earlier one wrote them. */
extern const parrun_binding parrun_pass_bindings[6], parrun_updating_bindings[4];

/* The most counts in the notes. */
#define PARRUN_NOTED_COUNTS 1024U

/* Offsets in the state. */
#define PARRUN_FOUND_AT 8U
#define PARRUN_NEXT_AT 16U
#define PARRUN_JOINED_AT 32U

/* Each defines the kernel of a shader whose words are in the array `name##_words`. */
#define PARRUN_PASS_SHADER(name, needed) PARRUN_SHADER_WITH(name, needed, parrun_pass_bindings, 4)
#define PARRUN_UPDATING_SHADER(name) PARRUN_SHADER_WITH(name, 0, parrun_updating_bindings, 4)
#define PARRUN_SHADER_WITH(name, needed, its_bindings, count)                                      \
    static const parrun_kernel_desc name = {.size = sizeof(parrun_kernel_desc),                    \
                                            .version = PARRUN_KERNEL_VERSION,                      \
                                            .needs.features = (needed),                            \
                                            .binding_count = (count),                              \
                                            .constant_bytes = sizeof(parrun_pass_constants),       \
                                            .bindings = (its_bindings),                            \
                                            .spirv = name##_words,                                 \
                                            .spirv_words = PARRUN_COUNT_OF(name##_words)}

typedef struct parrun_pass_shape {
    size_t widest;        /* the bytes of the largest element in any array that is cut in chunks */
    uint32_t group;       /* invocations, if the device has so many */
    uint32_t items;       /* a span is whole tiles, of this many elements an invocation */
    uint32_t most_tiles;  /* in a span: some drivers end long loops */
    uint32_t most_groups; /* in a chunk */
    uint32_t work;        /* for each element */
} parrun_pass_shape;

typedef struct parrun_passes {
    parrun_binder binder;
    const parrun_linear *op;
    parrun_pass_shape shape;
    parrun_pass_specials specials;
    parrun_pass_constants constants;
    parrun_range state;
    uint64_t chunk_size, chunks;
    uint64_t first;     /* of this chunk */
    parrun_range notes; /* as in shaders/linear/notes.glsl */
    parrun_range count_out;
} parrun_passes;

/* The invocations that a group gets when it asks for a power of two. */
uint32_t parrun_pass_group(const parrun_plan *plan, uint32_t wanted);

/* The most bytes to bind: their offsets have 31 bits. */
uint64_t parrun_pass_max_range(const parrun_plan *plan);

/* The shape of the shaders that include total.glsl. */
parrun_pass_shape parrun_pass_shape_of_tiles(size_t widest);

/* For a shader that only moves and matches elements: one type for each size, so one kernel. */
uint32_t parrun_pass_type_like(uint32_t type);

/* Sets the specials and the constants from the op, for its plan to alter. */
void parrun_passes_begin(parrun_passes *passes, parrun_plan *plan, const parrun_linear *op,
                         parrun_pass_shape shape);

/* Moves to a chunk, of which there is at least one; false past the last. */
bool parrun_passes_enter(parrun_passes *passes, uint64_t chunk);

/* This chunk of an array, which may be absent. */
parrun_range parrun_passes_cut(const parrun_passes *passes, parrun_range array, uint32_t type);

void parrun_passes_run(parrun_passes *passes, const parrun_kernel_desc *shader, parrun_range input,
                       parrun_range output, parrun_range other);

/* Runs one group, on the state alone. */
void parrun_passes_run_once(parrun_passes *passes, const parrun_kernel_desc *shader);

static inline void parrun_pass_set(uint32_t pair[2], uint64_t value) {
    pair[0] = (uint32_t)value;
    pair[1] = (uint32_t)(value >> 32);
}

/* Sets `mode` to the words of a group's table in shared memory, or to 0 if that many do not fit,
 * and `depth` to the number of its copies. */
void parrun_passes_share_table(parrun_passes *passes, uint64_t words);

/* Lets the shaders see the first element of the next chunk of an array. */
void parrun_passes_show_next(parrun_passes *passes, parrun_range array, uint32_t type);

/* Copies out the count or index that a shader found, if the op wants it. */
void parrun_passes_copy_found(parrun_passes *passes);

bool parrun_pass_can_run(const parrun_plan *plan, const parrun_kernel_desc *shader);

/* The shape of the shaders that include chain.glsl, for so many elements. */
parrun_pass_shape parrun_pass_shape_of_chain(uint64_t count);

/* Readies passes of that shape, and sets their `depth`. */
void parrun_passes_begin_chain(parrun_passes *passes);

/* Gets the notes, with room for the counts if any are wanted, and for so many groups' posts. */
void parrun_passes_take_notes(parrun_passes *passes, uint32_t counts, uint64_t posts);

/* Totals each span. If the passes have notes, it goes on to the op's result. */
void parrun_passes_fold(parrun_passes *passes);

/* Turns each span's total into that of all before it, and finds the count of ends. */
void parrun_passes_prefixes(parrun_passes *passes);

#endif
