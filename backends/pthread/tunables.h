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

/* A loop's first range is this fraction of one thread's share, so that uneven items balance. While
 * every thread is busy anyway, the second will do. */
#define POOL_FINE_RANGES 256U
#define POOL_COARSE_RANGES 8U

/* A range that takes less than the first time is mostly overhead, so the next is larger. One that
 * takes more than the second keeps idle threads waiting, so the next is smaller. */
#define POOL_RANGE_SHORT_NS 1000U
#define POOL_RANGE_LONG_NS 12000U
#define POOL_RANGE_GROWTH 8U

/* Once the size has settled, the clock is read after this many ranges. */
#define POOL_STEADY_RANGES 8U

/* A loop that one thread ends in this time is over before a sleeper could wake. The pool remembers
 * this many such loops, which it tells apart by multiplying with the golden ratio. */
#define POOL_BRIEF_NS 20000U
#define POOL_BRIEF_LOOPS 32U
#define POOL_MIXER UINT64_C(0x9e3779b97f4a7c15)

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
