/* The pool's numbers, each with its reason. */
#ifndef PARRUN_PTHREAD_TUNABLES_H
#define PARRUN_PTHREAD_TUNABLES_H

/* Far above any machine's processors; a larger request is a mistake. */
#define POOL_MAX_THREADS 4096U

/* Application threads that can share out work at one time. More run their work themselves. */
#define POOL_GUESTS 8U

/* Forks that a thread can have on offer: a power of two. Thieves take the oldest, which are the
 * largest, so running the rest at once loses little. */
#define POOL_DEQUE_SIZE 128U

/* Nested scopes in which a thread can be found by their waiters. Deeper ones get help only from
 * idle workers and from the waiters of the outer ones. */
#define POOL_SCOPE_DEPTH 24U

/* About what it costs to sleep and be woken. */
#define POOL_SPIN_NS 40000U

/* After this a spinning thread yields between looks, in case the work waits for its processor. */
#define POOL_YIELD_AFTER_NS 4000U

/* A fork is stolen only after it has been on offer this long: moving a shorter one to another
 * core takes longer than running it. Each fork that is taken back meanwhile doubles the time, up to
 * the limit, since every look costs the owner a cache miss. */
#define POOL_PATIENCE_NS 250U
#define POOL_PATIENCE_LIMIT_NS 8000U

/* A loop's finest range is this fraction of one thread's share, so that uneven items balance. */
#define POOL_RANGES_PER_THREAD 256U

/* A range that takes less than the first time is mostly overhead, so the next is larger. One that
 * takes more than the second sends the size back to the finest. */
#define POOL_RANGE_SHORT_NS 1000U
#define POOL_RANGE_LONG_NS 16000U
#define POOL_RANGE_GROWTH 8U

/* A loop with no more ranges than this for each thread is not worth reading the clock for. */
#define POOL_UNTIMED_RANGES 4U

/* The ranges in a loop that one thread runs, which has nothing to balance. */
#define POOL_LONE_RANGES 32U

/* A command of fewer simple operations ends before a sleeping worker could join in. */
#define POOL_SMALL_WORK (1U << 17)

/* The least simple operations in one call of a kernel, which repay the kernel's set-up. */
#define POOL_RANGE_WORK (1U << 15)

/* Bytes are moved in blocks of the first size, and by one thread up to the second. */
#define POOL_MOVE_BLOCK (256U << 10)
#define POOL_SMALL_MOVE (1U << 20)

#endif
