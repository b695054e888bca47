/* Variables, pointers, loads, stores, atomics and barriers. */
#include "lower.h"

#include "numbers.h"

#define MOST_PRIVATE_BYTES (1U << 20)

static void note_write(lowering *pass, uint32_t pointer_id, uint32_t value) {
    const instruction *variable = root_variable(pass->spirv, pointer_id);
    if (variable != NULL) {
        uint32_t *sole = &pass->sole_value[variable->result];
        const bool whole = variable->result == pointer_id;
        *sole = whole && (*sole == 0 || *sole == value) ? value : WRITTEN_FREELY;
    }
}

void find_sole_values(lowering *pass) {
    const module *spirv = pass->spirv;
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        if (at->opcode == SpvOpVariable && at->count > 1) {
            note_write(pass, at->result, at->operands[1]);
        } else if (at->opcode == SpvOpStore) {
            note_write(pass, at->operands[0], at->operands[1]);
        } else if (at->opcode == SpvOpCopyMemory || is_atomic(at->opcode)) {
            note_write(pass, at->operands[0], WRITTEN_FREELY);
        } else if (at->opcode == SpvOpExtInst && at->count == 4) {
            note_write(pass, at->operands[3], WRITTEN_FREELY);
        }
    }
}

static memory *buffer_memory(lowering *pass, const instruction *variable, uint32_t element) {
    const uint32_t index = binding_index(pass->shader, pass->spirv, variable) + element;
    EXPECT_VALID(is_buffer(pass->spirv, variable) && index < pass->shader->binding_count);
    if (pass->bindings[index] == NULL) {
        const bool uniform = pass->shader->bindings[index].use.kind == PARRUN_BINDING_UNIFORM;
        pass->bindings[index] =
            add_memory(pass->kernel, uniform ? MEMORY_UNIFORM : MEMORY_STORAGE, 0);
        pass->bindings[index]->binding = index;
    }
    return pass->bindings[index];
}

/* The only initialiser that shared memory can have is zero. */
static void make_shared(lowering *pass, const instruction *variable, pointer *made) {
    const module *spirv = pass->spirv;
    made->place.is_explicit =
        decoration(spirv, made->place.type, WHOLE, SpvDecorationBlock) != NULL;
    if (made->place.is_explicit) {
        if (pass->shared_blocks == NULL) {
            pass->shared_blocks =
                add_memory(pass->kernel, MEMORY_SHARED, pass->shader->needs.shared_bytes);
        }
        made->memory = pass->shared_blocks;
    } else {
        made->memory =
            add_memory(pass->kernel, MEMORY_SHARED, spirv->types[made->place.type].natural_bytes);
    }
    made->memory->zeroed |= variable->count > 1;
}

static pointer *variable_pointer(lowering *pass, const instruction *variable) {
    const module *spirv = pass->spirv;
    pointer *made = NEW(pointer);
    made->place.type = pointee_type(spirv, variable);
    const uint64_t size = spirv->types[made->place.type].natural_bytes;
    const char *name = name_of(spirv, variable->result, WHOLE);
    switch (variable->operands[0]) {
    case SpvStorageClassInput:
        made->builtin =
            builtin_value(pass, (SpvBuiltIn)decoration_or_zero(spirv, variable->result, WHOLE,
                                                               SpvDecorationBuiltIn));
        break;
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
        if (spirv->types[made->place.type].kind == SpvOpTypeStruct) {
            made->memory = buffer_memory(pass, variable, 0);
        } else {
            made->buffers = variable;
        }
        made->place.is_explicit = true;
        break;
    case SpvStorageClassPushConstant:
        made->memory =
            add_memory(pass->kernel, MEMORY_CONSTANTS, pass->shader->needs.constant_bytes);
        made->place.is_explicit = true;
        break;
    case SHARED_CLASS:
        make_shared(pass, variable, made);
        break;
    case SpvStorageClassPrivate:
    case SpvStorageClassFunction:
        if (size > MOST_PRIVATE_BYTES) {
            refuse(pass,
                   format("a variable of over %u MiB ('%s')", MOST_PRIVATE_BYTES >> 20, name));
        }
        made->memory = add_memory(pass->kernel, MEMORY_PRIVATE, size);
        break;
    default:
        refuse(pass, format("the variable '%s'", name));
    }
    return made;
}

static const pointer *pointer_of(lowering *pass, uint32_t id) {
    if (pass->pointers[id] == NULL) {
        if (pass->spirv->definitions[id]->opcode != SpvOpVariable) {
            refuse(pass, "a variable pointer");
        }
        pass->pointers[id] = variable_pointer(pass, pass->spirv->definitions[id]);
    }
    return pass->pointers[id];
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

/* An index times `length`. One that is far outside must not wrap round to the inside. */
static node *scaled_outer_index(program *kernel, node *index, uint64_t length) {
    const uint64_t most = larger((UINT64_C(1) << 32) / length, 2) - 1;
    return with_constant(kernel, OP_MULTIPLY, with_constant(kernel, OP_MIN, index, most), length);
}

static void add_index(program *kernel, pointer *into, node *index, uint64_t stride) {
    if (into->index == NULL) {
        into->index = index;
        into->scale = stride;
        return;
    }
    const uint64_t scale = common_divisor(into->scale, stride);
    node *outer = scaled_outer_index(kernel, into->index, into->scale / scale);
    into->index =
        binary(kernel, OP_ADD, outer, with_constant(kernel, OP_MULTIPLY, index, stride / scale));
    into->scale = scale;
}

static node *index_value(lowering *pass, uint32_t id) {
    const type_info *type = type_of(pass, id);
    node *index = component(pass, id, 0);
    index = type->is_signed ? sign_extend(pass->kernel, index, type->bits) : index;
    if (index->type == U64 && index->op != OP_CONSTANT) {
        index = extreme(pass->kernel, OP_MIN, index, constant(pass->kernel, U64, ALL_ONES));
    }
    return index->op == OP_CONSTANT ? constant(pass->kernel, U32, smaller(index->bits, ALL_ONES))
                                    : resize(pass->kernel, index, U32);
}

static void choose_buffer(lowering *pass, pointer *chain, node *index) {
    chain->place.type = element_type(pass->spirv, chain->place.type, 0);
    chain->element = index;
    if (index->op == OP_CONSTANT && index->bits < buffers_in(pass->spirv, chain->buffers)) {
        chain->memory = buffer_memory(pass, chain->buffers, (uint32_t)index->bits);
        chain->buffers = NULL;
    }
}

/* The instruction's pointer into a buffer that is chosen at run time, or 0. */
static uint32_t unsettled_pointer(lowering *pass, const instruction *at) {
    const bool accesses = (at->opcode >= SpvOpLoad && at->opcode <= SpvOpCopyMemory) ||
                          at->opcode == SpvOpArrayLength || is_atomic(at->opcode);
    const uint32_t first = at->opcode == SpvOpExtInst ? 3 : 0;
    const uint32_t end = at->opcode == SpvOpExtInst      ? at->count
                         : at->opcode == SpvOpCopyMemory ? 2
                                                         : accesses;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t id = at->operands[i];
        if (root_variable(pass->spirv, id) != NULL && pointer_of(pass, id)->buffers != NULL) {
            return id;
        }
    }
    return 0;
}

/* Such an access becomes a branch for each buffer. Past the array's end it reads as zero. */
bool lower_for_each_buffer(lowering *pass, const instruction *at, nodes *result) {
    program *kernel = pass->kernel;
    const uint32_t id = unsettled_pointer(pass, at);
    if (id == 0) {
        return false;
    }
    pointer *any = pass->pointers[id];
    if (any->element == NULL) {
        refuse(pass, "a copy of a whole array of buffers");
    }
    node *block = begin_scope(kernel, OP_BLOCK, NULL);
    for (uint32_t i = 0; i < buffers_in(pass->spirv, any->buffers); i++) {
        pointer one = *any;
        one.memory = buffer_memory(pass, any->buffers, i);
        one.buffers = NULL;
        pass->pointers[id] = &one;
        const node *choice =
            begin_scope(kernel, OP_IF, with_constant(kernel, OP_EQUAL, any->element, i));
        lower_instruction(pass, at);
        pass->pointers[id] = any;
        add_jump(kernel, block, at->result != 0 ? pass->values[at->result] : (nodes){0});
        kernel->here = choice->arms[1];
    }
    add_jump(kernel, block, at->result != 0 ? zeros(pass, at->type) : (nodes){0});
    return end_block(kernel, block, result);
}

static pointer *access_chain(lowering *pass, const instruction *at) {
    pointer *chain = NEW(pointer);
    *chain = *pointer_of(pass, at->operands[0]);
    for (uint32_t level = 1; level < at->count; level++) {
        node *index = index_value(pass, at->operands[level]);
        if (chain->buffers != NULL && chain->element == NULL) {
            choose_buffer(pass, chain, index);
            continue;
        }
        /* An offset stays small enough to be added to any address. */
        const bool fixed = index->op == OP_CONSTANT && index->bits <= UINT16_MAX;
        if (!fixed && element_stride(pass->spirv, chain->place) != 0) {
            add_index(pass->kernel, chain, index, element_stride(pass->spirv, chain->place));
        }
        chain->place = element_place(pass->spirv, chain->place, fixed ? (uint32_t)index->bits : 0);
    }
    return chain;
}

/* An access to one scalar of an object, which is in bounds if the whole object is. */
static node access_model(lowering *pass, operation op, const pointer *object, place scalar) {
    program *kernel = pass->kernel;
    const type_info *type = &pass->spirv->types[scalar.type];
    const uint32_t size = scalar_bytes(pass->spirv, scalar);
    const uint64_t scale = object->index != NULL ? object->scale : size;
    node *index = object->index != NULL ? object->index : constant(kernel, U32, 0);
    node *limit = limit_of(kernel, object->memory, scale, end_of(pass->spirv, object->place));
    return (node){.op = op,
                  .type = size < 4 ? U32 : held_as(type),
                  .operands = {index, limit},
                  .address = {object->memory, scale, scalar.offset, size}};
}

static node *builtin_part(program *kernel, const pointer *object, uint64_t position) {
    node *found = constant(kernel, U32, 0);
    node *index = object->index != NULL ? object->index : found;
    index = with_constant(kernel, OP_ADD, index, position);
    for (uint32_t i = 0; i < object->builtin.count; i++) {
        found = choose(kernel, with_constant(kernel, OP_EQUAL, index, i), object->builtin.items[i],
                       found);
    }
    return found;
}

static node *load_scalar(lowering *pass, const pointer *object, place scalar) {
    program *kernel = pass->kernel;
    const type_info *type = &pass->spirv->types[scalar.type];
    if (object->memory == NULL) {
        return resize(kernel, builtin_part(kernel, object, scalar.offset / 4), held_as(type));
    }
    const node load = access_model(pass, OP_LOAD, object, scalar);
    if (is_constant(load.operands[LIMIT], 0)) {
        return constant(kernel, held_as(type), 0);
    }
    node *value = add_node(kernel, load);
    return load.address.bytes < 4 ? from_bits(kernel, value, type) : value;
}

static nodes load_through(lowering *pass, uint32_t pointer_id) {
    const pointer *object = pointer_of(pass, pointer_id);
    require_small(pass, object->place.type);
    const places scalars = scalars_of(pass->spirv, object->place);
    nodes parts = {0};
    for (uint32_t i = 0; i < scalars.count; i++) {
        APPEND(parts, load_scalar(pass, object, scalars.items[i]));
    }
    return parts;
}

/* GLSL compilers copy a constant array to a variable in order to index it. */
static bool become_table(lowering *pass, uint32_t variable, places scalars, nodes parts) {
    memory *space = pointer_of(pass, variable)->memory;
    bool constants = pass->spirv->definitions[variable]->opcode == SpvOpVariable &&
                     pass->sole_value[variable] != WRITTEN_FREELY &&
                     (space->kind == MEMORY_PRIVATE || space->kind == MEMORY_TABLE);
    for (uint32_t i = 0; i < parts.count; i++) {
        constants &= ITEM(parts, i)->op == OP_CONSTANT;
    }
    if (constants && space->kind == MEMORY_PRIVATE) {
        space->kind = MEMORY_TABLE;
        space->table = NEW_ARRAY(const node *, (size_t)(space->bytes / 4));
        for (uint32_t i = 0; i < parts.count; i++) {
            space->table[scalars.items[i].offset / 4] = ITEM(parts, i);
        }
    }
    return constants;
}

static const pointer *writable(lowering *pass, uint32_t pointer_id) {
    const pointer *object = pointer_of(pass, pointer_id);
    if (object->memory == NULL || object->memory->kind == MEMORY_UNIFORM ||
        object->memory->kind == MEMORY_CONSTANTS) {
        refuse(pass, "a write to memory that is read-only");
    }
    return object;
}

void store_through(lowering *pass, uint32_t pointer_id, nodes parts) {
    const pointer *object = writable(pass, pointer_id);
    const places scalars = scalars_of(pass->spirv, object->place);
    if (become_table(pass, pointer_id, scalars, parts)) {
        return;
    }
    for (uint32_t i = 0; i < scalars.count; i++) {
        node store = access_model(pass, OP_STORE, object, scalars.items[i]);
        const type_info *type = &pass->spirv->types[scalars.items[i].type];
        store.operands[VALUE] =
            store.address.bytes < 4 ? to_bits(pass->kernel, ITEM(parts, i), type) : ITEM(parts, i);
        if (!is_constant(store.operands[LIMIT], 0)) {
            add_node(pass->kernel, store);
        }
    }
}

static nodes array_length(lowering *pass, const instruction *at) {
    const pointer *block = pointer_of(pass, at->operands[0]);
    const place array = element_place(pass->spirv, block->place, at->operands[1]);
    const uint64_t stride = larger(element_stride(pass->spirv, array), 1);
    return single(limit_of(pass->kernel, block->memory, stride, array.offset + stride));
}

static atomic_kind atomic_kind_of(SpvOp opcode) {
    static const struct {
        SpvOp opcode;
        atomic_kind kind;
    } kinds[] = {{SpvOpAtomicLoad, ATOMIC_LOAD},
                 {SpvOpAtomicStore, ATOMIC_EXCHANGE},
                 {SpvOpAtomicExchange, ATOMIC_EXCHANGE},
                 {SpvOpAtomicCompareExchange, ATOMIC_COMPARE},
                 {SpvOpAtomicCompareExchangeWeak, ATOMIC_COMPARE},
                 {SpvOpAtomicAnd, ATOMIC_AND},
                 {SpvOpAtomicOr, ATOMIC_OR},
                 {SpvOpAtomicXor, ATOMIC_XOR},
                 {SpvOpAtomicUMin, ATOMIC_MIN},
                 {SpvOpAtomicUMax, ATOMIC_MAX},
                 {SpvOpAtomicSMin, ATOMIC_MIN_SIGNED},
                 {SpvOpAtomicSMax, ATOMIC_MAX_SIGNED},
                 {SpvOpAtomicFAddEXT, ATOMIC_ADD_FLOAT},
                 {SpvOpAtomicFMinEXT, ATOMIC_MIN_FLOAT},
                 {SpvOpAtomicFMaxEXT, ATOMIC_MAX_FLOAT}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].opcode == opcode) {
            return kinds[i].kind;
        }
    }
    return ATOMIC_ADD;
}

/* Whether a memory scope, and the semantics that follow it, order buffers for other groups. */
static bool orders_groups(const module *spirv, const uint32_t *memory_scope) {
    return required_constant(spirv, memory_scope[0]) != SpvScopeWorkgroup &&
           required_constant(spirv, memory_scope[1]) & SpvMemorySemanticsUniformMemoryMask;
}

static nodes lower_atomic(lowering *pass, const instruction *at) {
    program *kernel = pass->kernel;
    const pointer *object = writable(pass, at->operands[0]);
    const type_info *type = &pass->spirv->types[object->place.type];
    if (type->bits < 32 || object->memory->kind == MEMORY_PRIVATE) {
        refuse(pass, "an atomic operation on a local variable or on fewer than 32 bits");
    }
    kernel->releases |= orders_groups(pass->spirv, at->operands + 1);
    node atomic = access_model(pass, OP_ATOMIC, object, object->place);
    atomic.type = type->bits == 64 ? U64 : U32;
    atomic.bits = atomic_kind_of(at->opcode);
    node *last = at->count > 3
                     ? to_bits(kernel, component(pass, at->operands[at->count - 1], 0), type)
                     : constant(kernel, atomic.type, 1);
    const bool subtracts = at->opcode == SpvOpAtomicISub || at->opcode == SpvOpAtomicIDecrement;
    atomic.operands[VALUE] = atomic.bits == ATOMIC_COMPARE ? component(pass, at->operands[4], 0)
                             : subtracts                   ? negate(kernel, last)
                                                           : last;
    atomic.operands[EXPECTED] = last;
    return single(from_bits(kernel, add_node(kernel, atomic), type));
}

/* One thread runs a group, so only other groups need a fence. */
static void lower_barrier(lowering *pass, const instruction *at) {
    if (orders_groups(pass->spirv, at->operands + (at->opcode == SpvOpControlBarrier))) {
        pass->kernel->releases = true;
        add_node(pass->kernel, (node){.op = OP_FENCE});
    }
    if (at->opcode == SpvOpControlBarrier &&
        required_constant(pass->spirv, at->operands[0]) != SpvScopeSubgroup) {
        add_node(pass->kernel, (node){.op = OP_BARRIER});
    }
}

void initialise_variables(lowering *pass) {
    const module *spirv = pass->spirv;
    for (const instruction *at = spirv->code; at < spirv->code + spirv->count; at++) {
        if (at->opcode == SpvOpVariable && at->count > 1 &&
            at->operands[0] == SpvStorageClassPrivate) {
            store_through(pass, at->result, parts_of(pass, at->operands[1]));
        }
    }
}

bool lower_memory(lowering *pass, const instruction *at, nodes *result) {
    switch (at->opcode) {
    case SpvOpVariable:
        if (at->count > 1) {
            store_through(pass, at->result, parts_of(pass, at->operands[1]));
        }
        return true;
    case SpvOpCopyObject:
        if (pass->spirv->types[at->type].kind != SpvOpTypePointer) {
            return false;
        }
        /* fall through */
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        pass->pointers[at->result] = access_chain(pass, at);
        return true;
    case SpvOpLoad:
        *result = load_through(pass, at->operands[0]);
        return true;
    case SpvOpStore:
        store_through(pass, at->operands[0], parts_of(pass, at->operands[1]));
        return true;
    case SpvOpCopyMemory:
        store_through(pass, at->operands[0], load_through(pass, at->operands[1]));
        return true;
    case SpvOpArrayLength:
        *result = array_length(pass, at);
        return true;
    case POLL_OPCODE:
        add_node(pass->kernel, (node){.op = OP_RELOAD});
        return true;
    case SpvOpControlBarrier:
    case SpvOpMemoryBarrier:
        lower_barrier(pass, at);
        return true;
    default:
        if (is_atomic(at->opcode)) {
            *result = lower_atomic(pass, at);
        }
        return is_atomic(at->opcode);
    }
}
