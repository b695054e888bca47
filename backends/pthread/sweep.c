/* Loops, by lazy binary splitting: a thread offers the far half of its items only when it has
 * nothing else on offer. So a loop among busy threads costs almost nothing, and nobody ever waits
 * for a thread that has not begun. */
#include "pool.h"
#include "port/clock.h"

typedef struct loop_state {
    parrun_sweep sweep;
    pool_member *guest; /* the one guest that may use seat 0 */
    pool_state *pool;
    uint64_t finest; /* items in a range */
    uint32_t stopped;
    bool timed;
} loop_state;

typedef struct loop_part {
    loop_state *loop;
    uint64_t begin, end;
} loop_part;

/* How one thread is getting on. */
typedef struct loop_pace {
    uint64_t items;    /* in its next range */
    uint64_t clock_ns; /* when its last range ended */
} loop_pace;

static void adjust_pace(const loop_state *loop, loop_pace *pace) {
    const uint64_t now = parrun_now();
    const uint64_t elapsed = now - pace->clock_ns;
    pace->clock_ns = now;
    if (elapsed < POOL_RANGE_SHORT_NS) {
        pace->items *= pace->items < loop->sweep.count / POOL_RANGE_GROWTH ? POOL_RANGE_GROWTH : 1;
    } else if (elapsed > POOL_RANGE_LONG_NS) {
        pace->items = loop->finest;
    }
}

static void run_stolen_part(void *user);

static void run_items(pool_member *self, loop_state *loop, uint64_t begin, uint64_t end,
                      loop_pace *pace) {
    while (begin < end && !PARRUN_LOAD(&loop->stopped, PARRUN_RELAXED)) {
        const uint64_t half = (end - begin) / 2;
        if (end - begin > pace->items && half >= loop->sweep.grain &&
            deque_size(&self->deque) == 0) {
            loop_part far = {.loop = loop, .begin = begin + half, .end = end};
            parrun_fork fork;
            fork.run = run_stolen_part;
            fork.user = &far;
            parrun_pool_offer(self, &fork);
            run_items(self, loop, begin, begin + half, pace);
            parrun_pool_reclaim(self, &fork);
            begin = far.begin;
            continue;
        }
        const uint64_t stop = begin + parrun_min(pace->items, end - begin);
        if (loop->sweep.body(loop->sweep.user, begin, stop, self->seat)) {
            PARRUN_STORE(&loop->stopped, 1, PARRUN_RELAXED);
        }
        begin = stop;
        if (loop->timed && begin < end) {
            adjust_pace(loop, pace);
        }
    }
}

static void run_part(pool_member *self, loop_state *loop, uint64_t begin, uint64_t end) {
    loop_pace pace = {.items = loop->finest, .clock_ns = loop->timed ? parrun_now() : 0};
    run_items(self, loop, begin, end, &pace);
}

static bool has_seat(pool_member *self, loop_state *loop) {
    pool_member *guest = NULL;
    return !loop->sweep.seated || self->seat != 0 ||
           PARRUN_COMPARE_EXCHANGE(&loop->guest, &guest, self, PARRUN_RELAXED) || guest == self;
}

/* A thief without a seat leaves the part as it is, and its owner then runs it. */
static void run_stolen_part(void *user) {
    loop_part *part = user;
    pool_member *self = pool_enter(part->loop->pool);
    if (has_seat(self, part->loop)) {
        run_part(self, part->loop, part->begin, part->end);
        part->begin = part->end;
    }
    pool_leave(self);
}

/* Still in several ranges, so that the body has its chances to stop the loop. */
static void run_alone(const parrun_sweep *sweep) {
    const uint64_t items = parrun_max(sweep->grain, sweep->count / POOL_LONE_RANGES);
    for (uint64_t begin = 0, end; begin < sweep->count; begin = end) {
        end = begin + parrun_min(items, sweep->count - begin);
        if (sweep->body(sweep->user, begin, end, 0)) {
            return;
        }
    }
}

void parrun_pool_sweep(void *state, const parrun_sweep *sweep) {
    pool_state *pool = state;
    const bool shared = pool->workers != 0 && sweep->count / 2 >= sweep->grain;
    pool_member *self = shared ? pool_enter(pool) : NULL;
    if (self == NULL) {
        run_alone(sweep);
        return;
    }
    const uint64_t threads = pool->workers + 1;
    const uint64_t ranges = threads * POOL_RANGES_PER_THREAD;
    loop_state loop = {
        .sweep = *sweep,
        .guest = self->seat == 0 ? self : NULL,
        .pool = pool,
        .finest = parrun_max(sweep->grain, sweep->count > ranges ? sweep->count / ranges : 1),
        .timed = sweep->count > threads * POOL_UNTIMED_RANGES * sweep->grain};
    run_part(self, &loop, 0, sweep->count);
    pool_leave(self);
}
