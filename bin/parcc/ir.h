/* The back end's form of a kernel: a tree of scalar SSA operations, for one invocation.
 *
 * A list of nodes ends in a JUMP, an IF or a LOOP, and none of those falls through. A JUMP to a
 * BLOCK goes on after that block, and a JUMP to a LOOP starts it again. Either way its arguments
 * become the target's parameters. A value is visible only in the rest of its own list, so it
 * leaves a block as a parameter.
 *
 * A value that follows from the ids and the launch's constants alone is "floating": it is in no
 * list, and is visible everywhere. It is known before any of the kernel has run, which lets checks
 * move out of loops, and it need not be kept across a barrier.
 *
 * A boolean is a U32 of all ones or all zeros. Narrower integers are zero-extended U32s, and f16
 * is an F32 that is rounded after each operation. */
#ifndef PARCC_IR_H
#define PARCC_IR_H

#include "util.h"

#define SUBGROUP_SIZE 8U
#define ALL_ONES UINT32_MAX
#define MAX_OPERANDS 4

typedef enum value_type {
    U32,
    U64,
    F32,
    F64
} value_type;

typedef enum operation {
    /* Leaves. `bits` is the constant, the axis or the slot. */
    OP_CONSTANT,
    OP_POSITION, /* of the invocation in the space that the kernel's loops cover */
    OP_GROUP_ID, /* with ACROSS_GROUPS, of the first group in the line */
    OP_GROUP_COUNT,
    OP_LANE,
    OP_LIMIT, /* the indices below this keep `bits` bytes inside a buffer */
    OP_SAVED, /* what OP_SAVE left before the last barrier */
    /* Pure operations. Integers are unsigned unless the name says otherwise. */
    OP_ADD,
    OP_MULTIPLY,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_EQUAL,
    OP_MIN,
    OP_MAX,
    OP_MIN_SIGNED,
    OP_MAX_SIGNED, /* the last that commutes */
    OP_SUBTRACT,
    OP_DIVIDE, /* an integer divisor is not 0 */
    OP_DIVIDE_SIGNED,
    OP_SHIFT_LEFT, /* the count is below the width */
    OP_SHIFT_RIGHT,
    OP_SHIFT_RIGHT_SIGNED,
    OP_LESS,
    OP_LESS_SIGNED,
    OP_LESS_EQUAL, /* of floats */
    OP_SELECT,
    OP_BITCAST,
    OP_CONVERT,
    OP_CONVERT_SIGNED,
    OP_TRUNCATE, /* F32 to U32, or F64 to U64 */
    OP_TRUNCATE_SIGNED,
    OP_TO_HALF,
    OP_FROM_HALF,
    OP_COUNT_BITS,
    OP_SQRT,
    OP_FMA,
    OP_ROUND,
    OP_FLOOR,
    OP_EXP, /* this and the next eight are for F32 only */
    OP_EXP2,
    OP_EXPM1,
    OP_LOG,
    OP_LOG2,
    OP_POW,
    OP_SIN,
    OP_COS,
    OP_ATAN2,
    /* Values that depend on where they stand. */
    OP_PARAMETER,
    OP_ACTIVE, /* false in the lanes that are not running */
    OP_BALLOT,
    OP_SHUFFLE,
    OP_LOAD,
    /* Effects. */
    OP_STORE,
    OP_ATOMIC, /* `bits` is an atomic_kind */
    OP_FENCE,
    OP_RELOAD, /* the C compiler must forget what memory holds */
    OP_BARRIER,
    OP_SAVE, /* keeps a value that the whole group shares, in slot `bits` */
    OP_WAIT, /* the whole group goes on with region `bits` */
    /* Control. */
    OP_BLOCK,
    OP_LOOP,
    OP_IF,
    OP_JUMP
} operation;

/* The operands of an access. The byte that it reaches is index * scale + offset. */
enum {
    INDEX,
    LIMIT,
    VALUE,
    EXPECTED
};

typedef enum atomic_kind {
    ATOMIC_LOAD,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE,
    ATOMIC_ADD,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_MIN_SIGNED,
    ATOMIC_MAX_SIGNED,
    ATOMIC_ADD_FLOAT,
    ATOMIC_MIN_FLOAT,
    ATOMIC_MAX_FLOAT
} atomic_kind;

typedef enum memory_kind {
    MEMORY_STORAGE,
    MEMORY_UNIFORM,
    MEMORY_CONSTANTS,
    MEMORY_TABLE,
    MEMORY_SHARED,
    MEMORY_PRIVATE /* each scalar lies beside those of the other lanes */
} memory_kind;

typedef struct memory {
    memory_kind kind;
    uint32_t id;
    uint32_t binding;
    bool tallied; /* it is reached only by atomics of the kind `tally`, whose results are unused */
    atomic_kind tally;
    bool zeroed;               /* before each group */
    uint64_t bytes;            /* unless it is a buffer; for one invocation if it is private */
    const struct node **table; /* a constant or NULL for every 4 bytes */
} memory;

typedef struct address {
    memory *memory;
    uint64_t scale;
    uint64_t offset;
    uint32_t bytes;
} address;

typedef enum shape {
    UNIFORM,
    LINEAR, /* a U32 that gains `stride` from each lane to the next */
    VARYING
} shape;

typedef struct node node;

typedef struct nodes {
    ARRAY_OF(node *);
} nodes;

typedef struct list {
    ARRAY_OF(node *);
    node *owner;
    uint32_t depth;
} list;

struct node {
    operation op;
    value_type type;
    uint32_t id;
    node *operands[MAX_OPERANDS];
    uint64_t bits;
    address address;
    source_line line;
    list *list;      /* NULL if it is floating */
    uint32_t most;   /* a bound on a U32, in idle lanes too */
    uint32_t height; /* of a floating value: 0 if the whole group shares it */
    node *same_hash;

    list *arms[2];    /* the body of a BLOCK or a LOOP; the two sides of an IF */
    node *target;     /* of a JUMP; the scope of a PARAMETER */
    nodes arguments;  /* of a JUMP; a LOOP's first */
    nodes parameters; /* of a scope: a BLOCK or a LOOP */
    nodes jumps;      /* to a scope */
    node *stands_for; /* the value that a PARAMETER carries out of its block */

    /* Set by classify. */
    shape shape;
    int32_t stride; /* of a VARYING value: the stride that it is likely to have, or 0 */
    bool assumed;   /* its shape holds only while a guard does */
    bool masked;    /* lanes may reach this scope's end, or leave it, at different times */
    bool escaped;   /* some lanes may jump past this scope */
    bool merged;    /* this PARAMETER collects lanes that arrive at different times */
    bool partial;   /* some lanes may not reach this node */
    bool unsteady;  /* this PARAMETER of a loop does not keep the shape of its first value */

    /* Scratch space of one pass at a time. */
    bool marked;
    node *copy;
    const list *written_in; /* a floating vector is written in each list that needs it */
    uint32_t writings;
};

/* The code from the kernel's start, or from a barrier, up to the next barriers. */
typedef struct region {
    list *body; /* one BLOCK, whose end is the region's */
} region;

/* How the loops of the C form cover the invocations, along whose x the lanes lie. */
typedef enum traversal {
    ACROSS_GROUPS, /* OP_POSITION is the global id: groups mean nothing to the kernel */
    BY_ROWS,       /* it is the local id */
    BY_INDEX       /* its x is the local index */
} traversal;

#define FLOATING_BUCKETS 4096

typedef struct program {
    uint32_t lanes;
    uint32_t group_size[3];
    uint32_t invocations;
    uint32_t binding_count;
    traversal traversal;
    bool releases;     /* it orders its writes to buffers for other groups */
    bool orders_zeros; /* -0 is less than 0 in a minimum or a maximum */
    struct {
        ARRAY_OF(region);
    } regions;
    struct {
        ARRAY_OF(memory *);
    } memories;
    nodes saved;     /* an OP_SAVED for each slot */
    memory *waiting; /* each invocation's next region, or NULL if they all keep together */
    nodes floating;  /* each after its operands */
    node *buckets[FLOATING_BUCKETS];
    uint32_t node_count;
    source_line first_line;

    /* Where new nodes go. */
    list *here;
    source_line line;
} program;

static inline bool is_pure(const node *at) {
    return at->op < OP_PARAMETER;
}

static inline bool is_comparison(operation op) {
    return op == OP_EQUAL || (op >= OP_LESS && op <= OP_LESS_EQUAL);
}

static inline bool is_access(const node *at) {
    return at->op >= OP_LOAD && at->op <= OP_ATOMIC;
}

static inline bool is_float(value_type type) {
    return type == F32 || type == F64;
}

static inline bool is_wide(value_type type) {
    return type == U64 || type == F64;
}

static inline bool is_constant(const node *at, uint64_t bits) {
    return at->op == OP_CONSTANT && at->bits == bits;
}

/* The BLOCK, LOOP or IF that a node is in, or NULL. */
static inline node *parent_of(const node *at) {
    return at->list->owner;
}

/* Whether an access is in bounds whatever happens. */
static inline bool is_in_bounds(const node *access) {
    const node *limit = access->operands[LIMIT];
    return limit->op == OP_CONSTANT && access->operands[INDEX]->most < limit->bits;
}

bool encloses(const list *outer, const list *inner);

/* Calls `visit` on each node of the list and of those inside it, in order. */
typedef void visitor(node *at, void *user);
void walk(const list *body, visitor *visit, void *user);

/* Adds a node like `model`, or gives a simpler value that equals it. Operands that a finished block
 * hides are brought out of it. */
node *add_node(program *kernel, node model);

node *constant(program *kernel, value_type type, uint64_t bits);
node *float_constant(program *kernel, value_type type, double value);
node *leaf(program *kernel, operation op, uint32_t axis);
node *unary(program *kernel, operation op, node *operand);
node *binary(program *kernel, operation op, node *left, node *right);
node *with_constant(program *kernel, operation op, node *left, uint64_t right);
node *convert(program *kernel, operation op, value_type type, node *operand);
node *choose(program *kernel, node *condition, node *yes, node *no);
node *invert(program *kernel, node *value);
node *remainder_of(program *kernel, node *dividend, node *divisor);

memory *add_memory(program *kernel, memory_kind kind, uint64_t size);

/* The number of indices for which the first `extent` bytes after index * scale are in bounds. */
node *limit_of(program *kernel, memory *space, uint64_t scale, uint64_t extent);

/* Begins a region, and returns the block that a jump ends it with. */
node *begin_region(program *kernel);

/* Adds a BLOCK, a LOOP or an IF, and goes on in its first arm. */
node *begin_scope(program *kernel, operation op, node *condition);
node *add_parameter(program *kernel, node *scope, value_type type);

/* Begins a loop with a parameter for each first value. */
node *begin_loop(program *kernel, nodes first_values);
void add_jump(program *kernel, node *target, nodes arguments);

/* Goes on after a block, and gives the values that its jumps bring. Returns false if nothing
 * reaches that point. */
bool end_block(program *kernel, node *block, nodes *results);

/* A simpler value that equals a pure operation, or NULL. It may put the operands in order. */
node *simplify(program *kernel, node *model);

/* The bound for the `most` of a new node. */
uint32_t upper_bound(const program *kernel, const node *model);

#endif
