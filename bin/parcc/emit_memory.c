/* Loads, stores and atomics, each by the cheapest way that the shape of its index allows. */
#include "emit.h"

#include <inttypes.h>

#define PREFETCH_BYTES 128
#define MOST_PREFETCHED_STEP 16

bool is_guarded_access(const node *access) {
    const node *index = access->operands[INDEX];
    return access->list != NULL && index->list == NULL && index->shape != VARYING &&
           access->op != OP_ATOMIC && !is_in_bounds(access) &&
           access->address.memory->kind != MEMORY_PRIVATE;
}

static bool needs_check(const emitter *writer, const node *access) {
    return !is_in_bounds(access) && !(writer->guarded && is_guarded_access(access));
}

static bool is_private(const node *access) {
    return access->address.memory->kind == MEMORY_PRIVATE;
}

/* The address of index 0. Across barriers, each vector has private memory of its own. */
static const char *origin(const emitter *writer, const node *access) {
    const memory *space = access->address.memory;
    const uint64_t offset =
        access->address.offset * (is_private(access) ? writer->kernel->lanes : 1);
    const char *base = is_private(access) && writer->kernel->regions.count > 1
                           ? format("b%u + (before + x + i) * %" PRIu64, space->id, space->bytes)
                           : format("b%u", space->id);
    return offset == 0 ? base : format("%s + %" PRIu64, base, offset);
}

/* The address of the first lane's scalar, for an index that is not VARYING. */
static const char *first_address(const emitter *writer, const node *access) {
    const node *index = access->operands[INDEX];
    const uint64_t scale = access->address.scale * (is_private(access) ? writer->kernel->lanes : 1);
    if (is_constant(index, 0)) {
        return origin(writer, access);
    }
    if (index->shape == LINEAR && index->list == NULL) {
        return format("%s + ((size_t)v%u + i * (size_t)%d) * %" PRIu64, origin(writer, access),
                      index->id, index->stride, scale);
    }
    return format("%s + (size_t)(%s) * %" PRIu64, origin(writer, access), in_first_lane(index),
                  scale);
}

static int64_t lane_step(const node *access) {
    return is_private(access) ? access->address.bytes
                              : access->operands[INDEX]->stride * (int64_t)access->address.scale;
}

static const char *scalar_in_memory(const emitter *writer, const node *access) {
    return format("*(pk_%c%u *)(%s)", is_float(access->type) ? 'f' : 'u', 8 * access->address.bytes,
                  first_address(writer, access));
}

static const char *bounds_test(const node *access) {
    return format("PK_LIKELY(%s < %s)", name_of_value(access->operands[INDEX]),
                  name_of_value(access->operands[LIMIT]));
}

static const char *helper(const emitter *writer, const char *name, const node *access) {
    return format("%s%s%u", writer->prefix, name, 8 * access->address.bytes);
}

/* The arguments that place a vector of indices: origin, scale, indices and limit. */
static const char *indexed(emitter *writer, node *access) {
    const address where = access->address;
    const char *index = as_vector(writer, access->operands[INDEX]);
    const char *limit = name_of_value(access->operands[LIMIT]);
    if (is_private(access)) {
        return format("%s, %u, %sprivate_index(%s, %s, %" PRIu64 "), ~0U", origin(writer, access),
                      where.bytes, writer->prefix, index, limit, where.scale / where.bytes);
    }
    return format("%s, %" PRIu64 ", %s, %s", origin(writer, access), where.scale, index, limit);
}

/* The same for a LINEAR index: origin, scale, first index, stride and limit. */
static const char *stepped(const emitter *writer, const node *access) {
    const node *index = access->operands[INDEX];
    return format("%s, %" PRIu64 ", %s, %d, %s", origin(writer, access), access->address.scale,
                  in_first_lane(index), index->stride, name_of_value(access->operands[LIMIT]));
}

/* Whether the lanes' scalars lie at equal steps from first_address. */
static bool is_regular(const emitter *writer, const node *access) {
    const shape index = access->operands[INDEX]->shape;
    return is_private(access) ? index == UNIFORM : index == LINEAR && !needs_check(writer, access);
}

/* The arguments for a call in place of a checked access to consecutive elements, or NULL. The
 * guarded form has no check for it, so this one is seldom run. */
static const char *at_edge(const emitter *writer, const node *access) {
    const node *index = access->operands[INDEX];
    if (writer->guarded || !is_guarded_access(access) || index->shape != LINEAR ||
        index->stride != 1 || access->address.scale != access->address.bytes) {
        return NULL;
    }
    return format("%s, %s, %s", origin(writer, access), in_first_lane(index),
                  name_of_value(access->operands[LIMIT]));
}

static bool is_in_loop(const node *at) {
    while (at != NULL && at->op != OP_LOOP) {
        at = parent_of(at);
    }
    return at != NULL;
}

/* A vector that loops through a buffer takes long strides, which processors do not foresee. But the
 * vectors after it will want what lies beside each of its loads. */
static void prefetch_for_neighbours(emitter *writer, const node *load) {
    const int64_t step = lane_step(load);
    if (load->address.memory->kind == MEMORY_STORAGE && step > 0 && step <= MOST_PREFETCHED_STEP &&
        load->address.offset % MOST_PREFETCHED_STEP == 0 && is_in_loop(load)) {
        const node *index = load->operands[INDEX];
        put(writer, "pk_prefetch(%s, (size_t)(%s) * %" PRIu64 " + %" PRIu64 ");",
            origin(writer, load), in_first_lane(index), load->address.scale,
            larger(PREFETCH_BYTES, (uint64_t)step * writer->kernel->lanes));
    }
}

static const char *load_lanes(emitter *writer, node *load) {
    const node *index = load->operands[INDEX];
    const char *edge = at_edge(writer, load);
    if (edge != NULL) {
        return format("%s(%s)", helper(writer, "load_edge", load), edge);
    }
    if (is_regular(writer, load)) {
        return format("%s(%s, %" PRId64 ")", helper(writer, "load", load),
                      first_address(writer, load), lane_step(load));
    }
    if (index->shape == LINEAR && !is_private(load)) {
        prefetch_for_neighbours(writer, load);
        return format("%s(%s)", helper(writer, "load_linear", load), stepped(writer, load));
    }
    if (index->stride != 0 && !is_private(load)) {
        return format("%s(%s, %d)", helper(writer, "load_likely", load), indexed(writer, load),
                      index->stride);
    }
    return format("%s(%s)",
                  helper(writer, needs_check(writer, load) ? "gather" : "gather_all", load),
                  indexed(writer, load));
}

const char *load_expression(emitter *writer, node *load) {
    const char *type = declared_type(writer, load);
    const char *value = load->shape == UNIFORM ? scalar_in_memory(writer, load)
                                               : format("(%s)%s", type, load_lanes(writer, load));
    if (load->operands[INDEX]->shape == UNIFORM && needs_check(writer, load)) {
        return format("%s ? %s : (%s){0}", bounds_test(load), value, type);
    }
    return value;
}

static const char *as_bits(emitter *writer, node *value) {
    const char *vector = as_vector(writer, value);
    return is_float(value->type)
               ? format("(%s)%s", vector_type(writer, value->type == F64 ? U64 : U32), vector)
               : vector;
}

static const char *store_call(emitter *writer, node *store) {
    const node *index = store->operands[INDEX];
    const char *value = as_bits(writer, store->operands[VALUE]);
    const char *masked = format("%s, %s", mask_or_all(writer), value);
    const char *edge = at_edge(writer, store);
    if (edge != NULL) {
        return format("%s(%s, %s)", helper(writer, "store_edge", store), edge, masked);
    }
    if (is_regular(writer, store)) {
        const char *name = writer->mask == NULL ? "store"
                           : is_private(store)  ? "blend"
                                                : "store_masked";
        return format("%s(%s, %" PRId64 ", %s)", helper(writer, name, store),
                      first_address(writer, store), lane_step(store),
                      writer->mask == NULL ? value : masked);
    }
    if (index->shape == LINEAR && !is_private(store)) {
        return format("%s(%s, %s)", helper(writer, "store_linear", store), stepped(writer, store),
                      masked);
    }
    if (index->stride != 0 && !is_private(store)) {
        return format("%s(%s, %d, %s)", helper(writer, "store_likely", store),
                      indexed(writer, store), index->stride, masked);
    }
    return format("%s(%s, %s)", helper(writer, "scatter", store), indexed(writer, store), masked);
}

/* The value in some lane that is running. */
static const char *any_lane(emitter *writer, node *value) {
    if (value->shape == UNIFORM) {
        return name_of_value(value);
    }
    return format("%s[__builtin_ctz(%sbits(%s))]", as_vector(writer, value), writer->prefix,
                  mask_or_all(writer));
}

void emit_store(emitter *writer, node *store) {
    if (store->op == OP_SAVE) {
        put(writer, "s%u_next = %s;", (unsigned)store->bits, any_lane(writer, store->operands[0]));
        return;
    }
    const bool one_index = store->operands[INDEX]->shape == UNIFORM;
    const char *action = one_index && !is_private(store)
                             ? format("%s = %s", scalar_in_memory(writer, store),
                                      any_lane(writer, store->operands[VALUE]))
                             : store_call(writer, store);
    if (one_index && needs_check(writer, store)) {
        put(writer, "if (%s) { %s; }", bounds_test(store), action);
    } else {
        put(writer, "%s;", action);
    }
}

const char *atomic_name(atomic_kind kind) {
    static const char *const kinds[] = {
        "LOAD", "EXCHANGE", "COMPARE",    "ADD",        "AND",       "OR",        "XOR",
        "MIN",  "MAX",      "MIN_SIGNED", "MAX_SIGNED", "ADD_FLOAT", "MIN_FLOAT", "MAX_FLOAT"};
    return format("PK_%s", kinds[kind]);
}

static const char *users_of(const program *kernel, const memory *space) {
    return space->tallied                 ? format("b%u_tally.users", space->id)
           : space->kind == MEMORY_SHARED ? "PK_ONE_THREAD"
           : kernel->releases             ? "PK_RELEASING_THREADS"
                                          : "PK_ANY_THREAD";
}

void emit_atomic(emitter *writer, node *atomic) {
    const char *users = users_of(writer->kernel, atomic->address.memory);
    const char *value = as_vector(writer, atomic->operands[VALUE]);
    const char *index = as_vector(writer, atomic->operands[INDEX]);
    const char *mask = mask_or_all(writer);
    const char *call = NULL;
    if (atomic->bits == ATOMIC_ADD && atomic->operands[INDEX]->shape == UNIFORM) {
        call = format("%s(%s, %s, %s", helper(writer, "add_together", atomic),
                      indexed(writer, atomic), mask, value);
    } else {
        const char *lanes = is_in_bounds(atomic)
                                ? format("%sbits(%s)", writer->prefix, mask)
                                : format("%sallowed(%s, %s, %s)", writer->prefix, index,
                                         name_of_value(atomic->operands[LIMIT]), mask);
        call = format("%s(%s, %" PRIu64 ", %s, %s, %s, %s, %s", helper(writer, "atomic", atomic),
                      origin(writer, atomic), atomic->address.scale, index, lanes, value,
                      as_vector(writer, atomic->operands[EXPECTED]),
                      atomic_name((atomic_kind)atomic->bits));
    }
    put(writer, "const %s v%u = %s, %s);", declared_type(writer, atomic), atomic->id, call, users);
}

/* Whether `next` is the access like `first` to the component that is `distance` words further on.
 */
static bool continues(const node *first, const node *next, uint32_t distance) {
    return next->op == first->op && next->address.memory == first->address.memory &&
           next->operands[INDEX] == first->operands[INDEX] &&
           next->operands[LIMIT] == first->operands[LIMIT] && next->address.bytes == 4 &&
           next->address.scale == first->address.scale &&
           next->address.offset == first->address.offset + 4 * distance;
}

uint32_t emit_interleaved(emitter *writer, const list *body, uint32_t first) {
    node *const *access = body->items + first;
    uint32_t count = 0;
    if ((access[0]->op != OP_LOAD && (access[0]->op != OP_STORE || writer->mask != NULL)) ||
        is_private(access[0]) || !is_regular(writer, access[0])) {
        return 0;
    }
    while (count < 4 && first + count < body->count && continues(access[0], access[count], count)) {
        count++;
    }
    if (count != 4 && (count != 2 || lane_step(access[0]) != 8)) {
        return 0;
    }
    const char *parts = "";
    for (uint32_t i = 0; access[0]->op == OP_STORE && i < count; i++) {
        parts = format("%s%s%s", parts, i == 0 ? "" : ", ",
                       as_bits(writer, access[i]->operands[VALUE]));
    }
    put(writer, "%su32 p%u[] = {%s};", writer->prefix, access[0]->id,
        *parts != '\0' ? parts : "{0}, {0}, {0}, {0}");
    put(writer, "%s%s_%s(%s, %" PRId64 ", p%u);", writer->prefix,
        access[0]->op == OP_LOAD ? "load" : "store", count == 4 ? "quads" : "pairs",
        first_address(writer, access[0]), lane_step(access[0]), access[0]->id);
    for (uint32_t i = 0; access[0]->op == OP_LOAD && i < count; i++) {
        const char *type = declared_type(writer, access[i]);
        put(writer, "const %s v%u = (%s)p%u[%u];", type, access[i]->id, type, access[0]->id, i);
    }
    return count;
}
