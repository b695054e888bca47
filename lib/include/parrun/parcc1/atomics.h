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
    PK_ANY_THREAD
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
            return pk_as_f##width(value) < pk_as_f##width(old) ? value : old;                      \
        default:                                                                                   \
            return pk_as_f##width(value) > pk_as_f##width(old) ? value : old;                      \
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
            if (changed == old ||                                                                  \
                __atomic_compare_exchange_n(target, &old, changed, 1, __ATOMIC_ACQ_REL,            \
                                            __ATOMIC_ACQUIRE)) {                                   \
                return old;                                                                        \
            }                                                                                      \
        }                                                                                          \
    }
PK_DEFINE_SCALAR_ATOMIC(32)
PK_DEFINE_SCALAR_ATOMIC(64)

#endif

#define PK_DEFINE_ATOMICS(width)                                                                   \
    PK_INLINE PK(u##width) PK(atomic##width)(                                                      \
        unsigned char *at, size_t scale, PK_U index, uint32_t limit, PK_U mask,                    \
        PK(u##width) value, PK(u##width) expected, pk_change change, pk_users users) {             \
        const uint32_t lanes = PK(allowed)(index, limit, mask);                                    \
        PK(u##width) old = {0};                                                                    \
        if (users == PK_ONE_THREAD && lanes == (1U << PK_LANES) - 1) {                             \
            PK_UNROLLED for (int lane = 0; lane < PK_LANES; lane++) {                              \
                old[lane] = pk_atomic##width(at + index[lane] * scale, value[lane],                \
                                             expected[lane], change, users);                       \
            }                                                                                      \
            return old;                                                                            \
        }                                                                                          \
        for (uint32_t left = lanes; left != 0; left &= left - 1) {                                 \
            const int lane = __builtin_ctz(left);                                                  \
            old[lane] = pk_atomic##width(at + index[lane] * scale, value[lane], expected[lane],    \
                                         change, users);                                           \
        }                                                                                          \
        return old;                                                                                \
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
