/* Support for the C that parcc writes: atomic operations, lane after lane. It is a part of lanes.h,
 * and addresses elements as access.h does. */
#ifdef PK_LANES

#ifndef PARRUN_PARCC1_SCALAR_ATOMICS
#define PARRUN_PARCC1_SCALAR_ATOMICS

typedef enum pk_change {
    PK_LOAD,
    PK_EXCHANGE,
    PK_COMPARE,
    PK_ADD,
    PK_AND,
    PK_OR,
    PK_XOR,
    PK_MIN,
    PK_MAX,
    PK_MIN_SIGNED,
    PK_MAX_SIGNED,
    PK_ADD_FLOAT,
    PK_MIN_FLOAT,
    PK_MAX_FLOAT
} pk_change;

/* One thread runs a whole group, so shared memory needs no lock. */
typedef enum pk_users {
    PK_ONE_THREAD,
    PK_ANY_THREAD,
    /* They pass on other writes through it, so an update is written even if it changes nothing. */
    PK_RELEASING_THREADS
} pk_users;

#define PK_DEFINE_SCALAR_ATOMIC(width)                                                             \
    PK_SCALAR uint##width##_t pk_changed##width(uint##width##_t old, uint##width##_t value,        \
                                                uint##width##_t expected, pk_change change) {      \
        switch (change) {                                                                          \
        case PK_LOAD:                                                                              \
            return old;                                                                            \
        case PK_EXCHANGE:                                                                          \
            return value;                                                                          \
        case PK_COMPARE:                                                                           \
            return old == expected ? value : old;                                                  \
        case PK_ADD:                                                                               \
            return old + value;                                                                    \
        case PK_AND:                                                                               \
            return old & value;                                                                    \
        case PK_OR:                                                                                \
            return old | value;                                                                    \
        case PK_XOR:                                                                               \
            return old ^ value;                                                                    \
        case PK_MIN:                                                                               \
            return value < old ? value : old;                                                      \
        case PK_MAX:                                                                               \
            return value > old ? value : old;                                                      \
        case PK_MIN_SIGNED:                                                                        \
            return (int##width##_t)value < (int##width##_t)old ? value : old;                      \
        case PK_MAX_SIGNED:                                                                        \
            return (int##width##_t)value > (int##width##_t)old ? value : old;                      \
        case PK_ADD_FLOAT:                                                                         \
            return pk_as_u##width(pk_as_f##width(old) + pk_as_f##width(value));                    \
        case PK_MIN_FLOAT:                                                                         \
            return pk_as_u##width(pk_min_f##width(pk_as_f##width(value), pk_as_f##width(old)));    \
        default:                                                                                   \
            return pk_as_u##width(pk_max_f##width(pk_as_f##width(value), pk_as_f##width(old)));    \
        }                                                                                          \
    }                                                                                              \
    PK_SCALAR uint##width##_t pk_atomic##width(unsigned char *at, uint##width##_t value,           \
                                               uint##width##_t expected, pk_change change,         \
                                               pk_users users) {                                   \
        typedef uint##width##_t word __attribute__((may_alias, aligned((width) / 8)));             \
        word *const target = (word *)at;                                                           \
        if (users == PK_ONE_THREAD) {                                                              \
            const uint##width##_t old = *target;                                                   \
            *target = pk_changed##width(old, value, expected, change);                             \
            return old;                                                                            \
        }                                                                                          \
        if (change == PK_ADD && value != 0) {                                                      \
            return __atomic_fetch_add(target, value, __ATOMIC_ACQ_REL);                            \
        }                                                                                          \
        word old = __atomic_load_n(target, __ATOMIC_ACQUIRE);                                      \
        for (;;) {                                                                                 \
            const uint##width##_t changed = pk_changed##width(old, value, expected, change);       \
            const int only_reads = change == PK_LOAD || (change == PK_COMPARE && old != expected); \
            if (only_reads || (changed == old && users == PK_ANY_THREAD) ||                        \
                __atomic_compare_exchange_n(target, &old, changed, 1, __ATOMIC_ACQ_REL,            \
                                            __ATOMIC_ACQUIRE)) {                                   \
                return old;                                                                        \
            }                                                                                      \
        }                                                                                          \
    }
PK_DEFINE_SCALAR_ATOMIC(32)
PK_DEFINE_SCALAR_ATOMIC(64)

/* Where one call accumulates for a buffer whose contents the kernel never looks at. */
typedef struct pk_tally {
    unsigned char *at;
    pk_users users; /* PK_ONE_THREAD for a copy, and otherwise it is the buffer itself */
    parrun_span buffer;
} pk_tally;

PK_SCALAR uint32_t pk_identity(pk_change change) {
    return change == PK_AND || change == PK_MIN ? UINT32_MAX
           : change == PK_MIN_SIGNED            ? ~PK_SIGN
           : change == PK_MAX_SIGNED            ? PK_SIGN
                                                : 0;
}

/* It is a copy, in the `room` bytes at `offset` in the scratch memory, if the call's invocations
 * repay that and no other binding shows the same bytes. */
PK_SCALAR pk_tally pk_begin_tally(const parrun_native_call *call, uint32_t binding,
                                  uint32_t binding_count, size_t offset, size_t room,
                                  uint64_t invocations, pk_change change) {
    const parrun_span buffer = call->bindings[binding];
    pk_tally tally = {(unsigned char *)buffer.data, PK_ANY_THREAD, buffer};
    int suits = buffer.size <= room && buffer.size / 16 <= invocations;
    for (uint32_t i = 0; i < binding_count; i++) {
        const uintptr_t distance = (uintptr_t)call->bindings[i].data - (uintptr_t)buffer.data;
        suits &= i == binding || (distance >= buffer.size && -distance >= call->bindings[i].size);
    }
    if (suits) {
        tally.at = (unsigned char *)call->scratch + offset;
        tally.users = PK_ONE_THREAD;
        for (size_t word = 0; word < buffer.size / 4; word++) {
            ((pk_u32 *)tally.at)[word] = pk_identity(change);
        }
    }
    return tally;
}

PK_SCALAR void pk_end_tally(pk_tally tally, pk_change change) {
    for (size_t word = 0; tally.users == PK_ONE_THREAD && word < tally.buffer.size / 4; word++) {
        const uint32_t total = ((const pk_u32 *)tally.at)[word];
        if (total != pk_identity(change)) {
            pk_atomic32((unsigned char *)tally.buffer.data + 4 * word, total, 0, change,
                        PK_ANY_THREAD);
        }
    }
}

#endif

/* Lanes leave a register fastest in pairs. */
PK_INLINE uint32_t PK(lane_of)(PK_U vector, int lane) {
    typedef uint64_t pairs __attribute__((vector_size(PK_LANES * 4)));
    const int high = lane % 2 != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    return (uint32_t)(((pairs)vector)[lane / 2] >> 32 * high);
}

/* Where a load may not pass a store whose address is unknown, lanes that are fetched between the
 * updates would wait for each other. So they are fetched first, as many as fit in registers. */
#define PK_BATCH (PK_LANES < 8 ? PK_LANES : 8)

#define PK_DEFINE_ATOMICS(width)                                                                   \
    PK_INLINE PK(u##width)                                                                         \
        PK(update_all##width)(unsigned char *at, size_t scale, PK_U index, PK(u##width) value,     \
                              PK(u##width) expected, pk_change change) {                           \
        PK(u##width) old = {0};                                                                    \
        PK_UNROLLED for (int first = 0; first < PK_LANES; first += PK_BATCH) {                     \
            size_t batch[PK_BATCH];                                                                \
            PK_UNROLLED for (int i = 0; i < PK_BATCH; i++) {                                       \
                batch[i] = PK(lane_of)(index, first + i);                                          \
            }                                                                                      \
            PK_UNROLLED for (int i = 0; i < PK_BATCH; i++) {                                       \
                old[first + i] = pk_atomic##width(at + batch[i] * scale, value[first + i],         \
                                                  expected[first + i], change, PK_ONE_THREAD);     \
            }                                                                                      \
        }                                                                                          \
        return old;                                                                                \
    }                                                                                              \
    PK_INLINE PK(u##width) PK(update_some##width)(                                                 \
        unsigned char *at, size_t scale, PK_U index, uint32_t lanes, PK(u##width) value,           \
        PK(u##width) expected, pk_change change, pk_users users) {                                 \
        const PK(u##width) given[2] = {value, expected};                                           \
        PK(u##width) old = {0};                                                                    \
        PK(spilled) indices;                                                                       \
        PK(spill)(&indices, index);                                                                \
        for (; lanes != 0; lanes &= lanes - 1) {                                                   \
            const int lane = __builtin_ctz(lanes);                                                 \
            old[lane] = pk_atomic##width(at + indices.lane[lane] * scale, given[0][lane],          \
                                         given[1][lane], change, users);                           \
        }                                                                                          \
        return old;                                                                                \
    }                                                                                              \
    /* `lanes` has a bit for each that runs and is in bounds. */                                   \
    PK_BULKY PK(u##width) PK(atomic##width)(                                                       \
        unsigned char *at, size_t scale, PK_U index, uint32_t lanes, PK(u##width) value,           \
        PK(u##width) expected, pk_change change, pk_users users) {                                 \
        return users == PK_ONE_THREAD && PK_LIKELY(lanes == (1U << PK_LANES) - 1)                  \
                   ? PK(update_all##width)(at, scale, index, value, expected, change)              \
                   : PK(update_some##width)(at, scale, index, lanes, value, expected, change,      \
                                            users);                                                \
    }                                                                                              \
    /* Every lane has the same index, so one addition serves them all. */                          \
    PK_INLINE PK(u##width)                                                                         \
        PK(add_together##width)(unsigned char *at, size_t scale, PK_U index, uint32_t limit,       \
                                PK_U mask, PK(u##width) value, pk_users users) {                   \
        PK(u##width) before = {0};                                                                 \
        uint##width##_t total = 0;                                                                 \
        if (index[0] >= limit) {                                                                   \
            return before;                                                                         \
        }                                                                                          \
        PK_UNROLLED for (int lane = 0; lane < PK_LANES; lane++) {                                  \
            before[lane] = total;                                                                  \
            total += mask[lane] != 0 ? value[lane] : 0;                                            \
        }                                                                                          \
        return before + pk_atomic##width(at + index[0] * scale, total, 0, PK_ADD, users);          \
    }
PK_DEFINE_ATOMICS(32)
PK_DEFINE_ATOMICS(64)

#endif
