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
#define POOL_SCOPE_DEPTH 32U

/* A thief takes on its victim's scopes up to this depth, which leaves room for its own. */
#define POOL_INHERITED_SCOPES 16U

/* How long a waiter that may have to leave lets a batch lie, for a worker to take it up. If the
 * waiter does, it must see it through. */
#define POOL_GRACE_NS 250000U

/* About what it costs to sleep and be woken, on a virtual machine. */
#define POOL_SPIN_NS 80000U

/* After this a spinning thread yields between looks, in case the work waits for its processor. */
#define POOL_YIELD_AFTER_NS 12000U

/* A fork is stolen only after it has been on offer this long: moving a shorter one to another
 * core takes longer than running it. Each fork that is taken back meanwhile doubles the time, up to
 * the limit, since every look costs the owner a cache miss. */
#define POOL_PATIENCE_NS 250U
#define POOL_PATIENCE_LIMIT_NS 8000U

/* A worker that finds another taking a post stands back this long, since each try slows that one.
 */
#define POOL_RIVAL_PAUSES 64U

/* A range should take about this long, going by what the loop's items cost last time on average.
 * The cost of the items just done would be a bad guide: heavy ones often come together. */
#define POOL_RANGE_NS 1200U

/* The ranges in one thread's share: of a loop with no history, so that uneven items balance; the
 * most and the fewest with one; and while every thread is busy anyway. */
#define POOL_UNKNOWN_RANGES 256U
#define POOL_MOST_RANGES 512U
#define POOL_FEWEST_RANGES 2U
#define POOL_BUSY_RANGES 8U

/* A range that takes longer than this keeps idle threads waiting, so the next is smaller by this
 * factor. Ranges grow back by it when they are short again. */
#define POOL_RANGE_LONG_NS 50000U
#define POOL_RANGE_FACTOR 8U

/* Unless ranges are long, the clock is read after this many ranges. */
#define POOL_STEADY_RANGES 8U

/* A loop that one thread ends in the first time is over before another could join in, and in the
 * second before a sleeper could wake. */
#define POOL_TINY_NS 4000U
#define POOL_BRIEF_NS 20000U

/* The loops whose cost is remembered. */
#define POOL_HISTORY_SIZE 64U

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
