/* Looking for a fork to steal, and spinning between looks. */
#include "pool.h"
#include "port/clock.h"

#include <sched.h>

pool_search parrun_pool_begin_search(const void *scope) {
    const uint64_t now = parrun_now();
    return (pool_search){
        .scope = scope, .began_ns = now, .hope_ns = now, .patience_ns = POOL_PATIENCE_NS};
}

static bool is_wanted(const pool_member *victim, size_t position, const void *scope) {
    return scope == NULL || parrun_pool_in_scope(victim, position, scope);
}

/* Goes round from the last victim, so that thieves spread out and none is passed over. Each look
 * at a deque costs its owner a cache miss, so those outside the scope are left alone, but for the
 * final look before a sleep, which must read the deque first to be sure. */
static pool_member *find_victim(pool_member *self, const void *scope, bool is_final, size_t *top) {
    pool_state *pool = self->pool;
    const uint32_t count = PARRUN_LOAD(&pool->member_count, PARRUN_SEQ_CST);
    uint32_t index = self->next_victim;
    for (uint32_t looks = 0; looks < count; looks++) {
        index = index + 1 < count ? index + 1 : 0;
        pool_member *victim = &pool->members[index];
        const bool is_worth_a_look =
            is_final || scope == NULL || parrun_pool_find_scope(victim, scope) != NULL;
        if (victim != self && is_worth_a_look && deque_peek(&victim->deque, top) &&
            is_wanted(victim, *top, scope)) {
            self->next_victim = index;
            return victim;
        }
    }
    return NULL;
}

bool parrun_pool_has_forks(pool_member *self, const void *scope) {
    size_t top;
    return find_victim(self, scope, true, &top) != NULL;
}

static void pause_until(uint64_t time_ns) {
    do {
        parrun_pause();
    } while (parrun_now() < time_ns);
}

/* Takes the fork at `top`. If other thieves are quicker, it takes the next of those before
 * `bottom`, which have been on offer as long. */
static parrun_fork *steal_from(pool_member *victim, pool_search *search, size_t top,
                               size_t bottom) {
    for (;;) {
        const bool is_there = PARRUN_LOAD(&victim->deque.top, PARRUN_RELAXED) == top;
        parrun_fork *fork = is_there ? deque_steal(&victim->deque, top) : NULL;
        if (fork != NULL) {
            PARRUN_STORE(&victim->last_stolen, top, PARRUN_RELAXED);
            return fork;
        }
        const bool has_more = deque_peek(&victim->deque, &top);
        if (!is_there && PARRUN_LOAD(&victim->last_stolen, PARRUN_RELAXED) + 1 != top) {
            search->patience_ns *= search->patience_ns < POOL_PATIENCE_LIMIT_NS ? 2 : 1;
            return NULL;
        }
        if (!has_more || !deque_precedes(top, bottom) || !is_wanted(victim, top, search->scope)) {
            return NULL;
        }
    }
}

parrun_fork *parrun_pool_steal(pool_member *self, pool_search *search) {
    size_t top;
    pool_member *victim = find_victim(self, search->scope, false, &top);
    if (victim == NULL) {
        return NULL;
    }
    const size_t bottom = PARRUN_LOAD(&victim->deque.bottom, PARRUN_RELAXED);
    search->hope_ns = parrun_now() + search->patience_ns;
    pause_until(search->hope_ns);
    return steal_from(victim, search, top, bottom);
}

bool parrun_pool_spin(const pool_state *pool, const pool_search *search, uint64_t deadline_ns) {
    const uint64_t now = parrun_now();
    if (now - search->hope_ns >= pool->spin_ns || now >= deadline_ns) {
        return false;
    }
    if (now - search->began_ns >= POOL_YIELD_AFTER_NS) {
        sched_yield();
    }
    pause_until(now + search->patience_ns / 2);
    return true;
}
