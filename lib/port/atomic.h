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
#define PARRUN_FETCH_ADD(object, value, order) __atomic_fetch_add(object, value, order)
#define PARRUN_FETCH_SUB(object, value, order) __atomic_fetch_sub(object, value, order)

#endif
