/* A thread's place in the pool, and the scopes in which it is working. */
#include "pool.h"

PARRUN_THREAD_LOCAL pool_member *parrun_pool_current;

static void count_member(pool_state *pool, uint32_t count) {
    uint32_t seen = PARRUN_LOAD(&pool->member_count, PARRUN_SEQ_CST);
    while (seen < count &&
           !PARRUN_COMPARE_EXCHANGE(&pool->member_count, &seen, count, PARRUN_SEQ_CST)) {
    }
}

pool_member *parrun_pool_seat_guest(pool_state *pool) {
    for (uint32_t i = pool->workers; i < pool->workers + POOL_GUESTS; i++) {
        pool_member *self = &pool->members[i];
        uint32_t taken = PARRUN_LOAD(&self->taken, PARRUN_RELAXED);
        if (!taken && PARRUN_COMPARE_EXCHANGE(&self->taken, &taken, 1, PARRUN_ACQUIRE)) {
            count_member(pool, i + 1);
            self->uses = 1;
            self->outer = parrun_pool_current;
            parrun_pool_current = self;
            return self;
        }
    }
    return NULL;
}

void parrun_pool_vacate(pool_member *self) {
    pool_member **link = &parrun_pool_current;
    while (*link != self) {
        link = &(*link)->outer;
    }
    *link = self->outer;
    PARRUN_STORE(&self->taken, 0, PARRUN_RELEASE);
}

void parrun_pool_open_scope(pool_member *self, const void *scope) {
    const uint32_t count = PARRUN_LOAD(&self->scope_count, PARRUN_RELAXED);
    if (count < POOL_SCOPE_DEPTH) {
        const size_t base = PARRUN_LOAD(&self->deque.bottom, PARRUN_RELAXED);
        PARRUN_STORE(&self->scopes[count].base, base, PARRUN_RELAXED);
        PARRUN_STORE(&self->scopes[count].name, scope, PARRUN_RELAXED);
    }
    PARRUN_STORE(&self->scope_count, count + 1, PARRUN_RELEASE);
    PARRUN_STORE(&self->watched, 1, PARRUN_RELAXED);
}

void parrun_pool_close_scope(pool_member *self) {
    const uint32_t count = PARRUN_LOAD(&self->scope_count, PARRUN_RELAXED);
    PARRUN_STORE(&self->scope_count, count - 1, PARRUN_RELEASE);
}

void parrun_pool_inherit_scopes(pool_member *self, const pool_member *owner, uint32_t count) {
    const uint32_t own_count = PARRUN_LOAD(&self->scope_count, PARRUN_RELAXED);
    if (own_count < POOL_INHERITED_SCOPES && count <= POOL_SCOPE_DEPTH) {
        const uint32_t room = POOL_INHERITED_SCOPES - own_count;
        for (uint32_t i = count > room ? count - room : 0; i < count; i++) {
            const void *scope = PARRUN_LOAD(&owner->scopes[i].name, PARRUN_RELAXED);
            if (parrun_pool_find_scope(self, scope) == NULL) {
                parrun_pool_open_scope(self, scope);
            }
        }
    }
}

const pool_scope *parrun_pool_find_scope(const pool_member *member, const void *scope) {
    const uint32_t count = PARRUN_LOAD(&member->scope_count, PARRUN_ACQUIRE);
    for (uint32_t i = 0; i < count && i < POOL_SCOPE_DEPTH; i++) {
        if (PARRUN_LOAD(&member->scopes[i].name, PARRUN_RELAXED) == scope) {
            return &member->scopes[i];
        }
    }
    return NULL;
}

/* The scopes round a fork cannot change while it is on offer, and those opened since have a later
 * base, so it does not matter that the owner may be rewriting the others. */
bool parrun_pool_in_scope(const pool_member *member, size_t position, const void *scope) {
    const pool_scope *found = parrun_pool_find_scope(member, scope);
    return found != NULL && !deque_precedes(position, PARRUN_LOAD(&found->base, PARRUN_RELAXED));
}

void parrun_pool_run_in(void *state, const void *scope, parrun_fork_fn *run, void *user) {
    pool_member *self = pool_enter(state);
    if (self == NULL) {
        run(user);
        return;
    }
    parrun_pool_open_scope(self, scope);
    run(user);
    parrun_pool_close_scope(self);
    pool_leave(self);
}
