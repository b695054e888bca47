/* The compiler's atomic builtins, wrapped once. Use them on objects of at most a word: 32-bit
 * processors have no wider ones. */
#ifndef PARRUN_PORT_ATOMIC_H
#define PARRUN_PORT_ATOMIC_H

#define PARRUN_RELAXED __ATOMIC_RELAXED
#define PARRUN_ACQUIRE __ATOMIC_ACQUIRE
#define PARRUN_RELEASE __ATOMIC_RELEASE
#define PARRUN_ACQ_REL __ATOMIC_ACQ_REL
#define PARRUN_SEQ_CST __ATOMIC_SEQ_CST

#define PARRUN_LOAD(object, order) __atomic_load_n(object, order)
#define PARRUN_STORE(object, value, order) __atomic_store_n(object, value, order)
#define PARRUN_EXCHANGE(object, value, order) __atomic_exchange_n(object, value, order)
#define PARRUN_FETCH_ADD(object, value, order) __atomic_fetch_add(object, value, order)
#define PARRUN_FETCH_SUB(object, value, order) __atomic_fetch_sub(object, value, order)

/* True if `*object` was `*expected` and is now `value`; otherwise `*expected` is what it was. */
#define PARRUN_COMPARE_EXCHANGE(object, expected, value, order)                                    \
    __atomic_compare_exchange_n(object, expected, value, 0, order, __ATOMIC_RELAXED)

/* Tells the processor that this thread is spinning. */
static inline void parrun_pause(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
