/* Loops, by lazy binary splitting: a thread offers the far half of its items only when others may
 * need them. So a loop among busy threads costs almost nothing, and nobody ever waits
 * for a thread that has not begun. */
#include "pool.h"
#include "port/clock.h"

typedef struct loop_state {
    parrun_sweep sweep;
    pool_member *guest; /* the one guest that may use seat 0 */
    pool_state *pool;
    uint64_t share; /* one thread's items */
    uint32_t stopped;
    bool timed;
} loop_state;

typedef struct loop_part {
    loop_state *loop;
    uint64_t begin, end;
    uint64_t items; /* in its first range */
} loop_part;

/* How one thread is getting on. */
typedef struct loop_pace {
    uint64_t items;       /* in its next range */
    uint64_t first_items; /* in the first range of a part that it gives away */
    uint64_t clock_ns;    /* when it last looked */
    uint32_t ranges;      /* since then */
    bool is_steady;
    bool met_heavy; /* a long range, beside which splitting costs nothing */
} loop_pace;

static void adjust_pace(const loop_state *loop, loop_pace *pace) {
    if (++pace->ranges < POOL_STEADY_RANGES && pace->is_steady) {
        return;
    }
    const uint64_t now = parrun_now();
    const uint64_t elapsed = now - pace->clock_ns;
    const uint64_t before = pace->items;
    if (elapsed < (uint64_t)POOL_RANGE_SHORT_NS * pace->ranges) {
        pace->items *= before < loop->sweep.count / POOL_RANGE_GROWTH ? POOL_RANGE_GROWTH : 1;
    } else if (elapsed > (uint64_t)POOL_RANGE_LONG_NS * pace->ranges) {
        pace->items = parrun_max(loop->sweep.grain,
                                 parrun_min(before / POOL_RANGE_GROWTH, pace->first_items));
        pace->first_items = pace->items;
        pace->met_heavy = true;
    }
    pace->is_steady = pace->items == before;
    pace->clock_ns = now;
    pace->ranges = 0;
}

static bool is_stopped(const loop_state *loop) {
    return PARRUN_LOAD(&loop->stopped, PARRUN_RELAXED) != 0;
}

/* Returns where the range ended. */
static uint64_t run_range(const pool_member *self, loop_state *loop, uint64_t begin, uint64_t end,
                          uint64_t items) {
    end = begin + parrun_min(items, end - begin);
    if (loop->sweep.body(loop->sweep.user, begin, end, self->seat)) {
        PARRUN_STORE(&loop->stopped, 1, PARRUN_RELAXED);
    }
    return end;
}

/* What a thread keeps is out of reach during its next range. That is harmless if the range is
 * short, there is other work on offer, and it keeps no more than its share. */
static bool should_split(const pool_member *self, const loop_state *loop, uint64_t count,
                         const loop_pace *pace) {
    if (count <= (pace->met_heavy ? pace->first_items : pace->items) ||
        count / 2 < loop->sweep.grain) {
        return false;
    }
    const size_t on_offer = deque_size(&self->deque);
    return on_offer == 0 ||
           (on_offer < POOL_DEQUE_SIZE && (pace->met_heavy || !loop->timed || count > loop->share));
}

static void run_stolen_part(void *user);

static void run_items(pool_member *self, loop_state *loop, uint64_t begin, uint64_t end,
                      loop_pace *pace) {
    while (begin < end && !is_stopped(loop)) {
        if (should_split(self, loop, end - begin, pace)) {
            const uint64_t half = (end - begin) / 2;
            loop_part far = {loop, begin + half, end, pace->first_items};
            parrun_fork fork;
            fork.run = run_stolen_part;
            fork.user = &far;
            parrun_pool_offer(self, &fork);
            run_items(self, loop, begin, begin + half, pace);
            if (!parrun_pool_reclaim(self, &fork)) {
                pace->items = pace->first_items;
            }
            begin = far.begin;
            continue;
        }
        begin = run_range(self, loop, begin, end, pace->items);
        if (loop->timed && begin < end) {
            adjust_pace(loop, pace);
        }
    }
}

static void run_part(pool_member *self, const loop_part *part) {
    loop_pace pace = {.items = part->items,
                      .first_items = part->items,
                      .clock_ns = part->loop->timed ? parrun_now() : 0};
    run_items(self, part->loop, part->begin, part->end, &pace);
}

static bool has_seat(pool_member *self, loop_state *loop) {
    pool_member *guest = NULL;
    return !loop->sweep.seated || self->seat != 0 ||
           PARRUN_COMPARE_EXCHANGE(&loop->guest, &guest, self, PARRUN_RELAXED) || guest == self;
}

/* A thief without a seat leaves the part as it is, and its owner then runs it. */
static void run_stolen_part(void *user) {
    loop_part *part = user;
    pool_member *self = pool_self(part->loop->pool);
    if (has_seat(self, part->loop)) {
        run_part(self, part);
        part->begin = part->end;
    }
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

/* While older work of this thread finds no taker, there is nothing to balance. */
static bool all_are_busy(const pool_member *self) {
    return deque_size(&self->deque) != 0 && rest_all_run(&self->pool->rest);
}

static void run_while_all_are_busy(pool_member *self, loop_part *rest, uint64_t items) {
    while (rest->begin < rest->end && all_are_busy(self) && !is_stopped(rest->loop)) {
        rest->begin = run_range(self, rest->loop, rest->begin, rest->end, items);
    }
}

/* Runs the loop alone for as long as it stays brief. */
static void run_while_brief(pool_member *self, loop_part *rest, uint64_t began_ns) {
    uint64_t items = rest->items;
    do {
        rest->begin = run_range(self, rest->loop, rest->begin, rest->end, items);
        items = parrun_max(items,
                           parrun_min(items * POOL_RANGE_GROWTH, rest->end / POOL_COARSE_RANGES));
    } while (rest->begin < rest->end && !is_stopped(rest->loop) &&
             parrun_now() - began_ns < POOL_BRIEF_NS);
}

/* Waking a worker costs more than a brief loop does. So one that was brief last time begins alone,
 * unless it follows another closely enough for workers to have stayed awake. */
static void run_among_sleepers(pool_member *self, loop_part *rest) {
    pool_state *pool = self->pool;
    const parrun_sweep *sweep = &rest->loop->sweep;
    const uint32_t mark = (uint32_t)((sweep->site ^ sweep->count << 24) * POOL_MIXER >> 32) | 1;
    uint32_t *memory = &pool->brief_loops[mark / 2 % POOL_BRIEF_LOOPS];
    uint64_t began_ns = parrun_now();
    const uint32_t rested_ns = (uint32_t)began_ns - PARRUN_LOAD(&pool->brief_end, PARRUN_RELAXED);
    if (PARRUN_LOAD(memory, PARRUN_RELAXED) == mark && rested_ns > pool->spin_ns) {
        run_while_brief(self, rest, began_ns);
    } else {
        parrun_pool_wake(pool);
        began_ns = parrun_now();
    }
    run_part(self, rest);
    const uint64_t ended_ns = parrun_now();
    PARRUN_STORE(memory, ended_ns - began_ns < POOL_BRIEF_NS ? mark : 0, PARRUN_RELAXED);
    PARRUN_STORE(&pool->brief_end, (uint32_t)ended_ns, PARRUN_RELAXED);
}

static uint64_t share_of(const parrun_sweep *sweep, uint64_t ranges) {
    return parrun_max(sweep->grain, sweep->count > ranges ? sweep->count / ranges : 1);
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
    loop_state loop = {.sweep = *sweep,
                       .guest = self->seat == 0 ? self : NULL,
                       .pool = pool,
                       .share = share_of(sweep, threads),
                       .timed = sweep->count > threads * POOL_UNTIMED_RANGES * sweep->grain};
    loop_part rest = {&loop, 0, sweep->count, share_of(sweep, threads * POOL_FINE_RANGES)};
    if (loop.timed && all_are_busy(self)) {
        run_while_all_are_busy(self, &rest, share_of(sweep, threads * POOL_COARSE_RANGES));
    }
    if (rest.begin == 0 && loop.timed && rest_all_sleep(&pool->rest, pool->workers)) {
        run_among_sleepers(self, &rest);
    } else if (rest.begin < rest.end) {
        run_part(self, &rest);
    }
    pool_leave(self);
}
