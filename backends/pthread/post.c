/* The queue of work that nobody joins. It is threaded through the posts, so it is never full.
 * Posts reach its end by way of an inbox, so that their maker does not compete with the workers for
 * the lock. */
#include "pool.h"
#include "port/float_mode.h"
#include "port/lock.h"

typedef struct POOL_OVERLAY post_state {
    parrun_post *previous, *next;
    uint32_t float_mode;
    uint32_t queued;
} post_state;

static post_state *state_of(parrun_post *post) {
    return (post_state *)post->backend_space;
}

/* Makes two posts neighbours; NULL stands for an end of the queue. */
static void connect_posts(pool_state *pool, parrun_post *earlier, parrun_post *later) {
    if (earlier == NULL) {
        PARRUN_STORE(&pool->first_post, later, PARRUN_SEQ_CST);
    } else {
        state_of(earlier)->next = later;
    }
    if (later == NULL) {
        pool->last_post = earlier;
    } else {
        state_of(later)->previous = earlier;
    }
}

void parrun_pool_post(void *state, parrun_post *post) {
    pool_state *pool = state;
    post_state *links = state_of(post);
    *links = (post_state){.float_mode = parrun_float_mode(), .queued = 1};
    if (post->urgent) {
        parrun_lock(&pool->post_lock);
        connect_posts(pool, post, PARRUN_LOAD(&pool->first_post, PARRUN_RELAXED));
        connect_posts(pool, NULL, post);
        pthread_mutex_unlock(&pool->post_lock);
    } else {
        while (!PARRUN_COMPARE_EXCHANGE(&pool->inbox, &links->previous, post, PARRUN_SEQ_CST)) {
        }
    }
    pool_announce(pool);
}

/* The lock is held. */
static void empty_inbox(pool_state *pool) {
    parrun_post *newest = PARRUN_EXCHANGE(&pool->inbox, NULL, PARRUN_SEQ_CST);
    if (newest == NULL) {
        return;
    }
    parrun_post *post = newest;
    for (; state_of(post)->previous != NULL; post = state_of(post)->previous) {
        state_of(state_of(post)->previous)->next = post;
    }
    connect_posts(pool, pool->last_post, post);
    pool->last_post = newest;
}

static void unlink_post(pool_state *pool, parrun_post *post) {
    post_state *links = state_of(post);
    connect_posts(pool, links->previous, links->next);
    links->queued = 0;
}

/* A worker that looked while the inbox was being emptied may have seen nothing, and gone to sleep.
 */
static void unlock_after_emptying(pool_state *pool) {
    const bool has_more = PARRUN_LOAD(&pool->first_post, PARRUN_RELAXED) != NULL;
    pthread_mutex_unlock(&pool->post_lock);
    if (has_more) {
        pool_announce(pool);
    }
}

int parrun_pool_retract(void *state, parrun_post *post) {
    pool_state *pool = state;
    parrun_lock(&pool->post_lock);
    empty_inbox(pool);
    const bool queued = state_of(post)->queued;
    if (queued) {
        unlink_post(pool, post);
    }
    unlock_after_emptying(pool);
    return queued;
}

parrun_post *parrun_pool_take_post(pool_state *pool) {
    if (!pool_has_posts(pool)) {
        return NULL;
    }
    if (pthread_mutex_trylock(&pool->post_lock) != 0) {
        for (unsigned i = 0; i < POOL_RIVAL_PAUSES; i++) {
            parrun_pause();
        }
        return NULL;
    }
    if (PARRUN_LOAD(&pool->first_post, PARRUN_RELAXED) == NULL) {
        empty_inbox(pool);
    }
    parrun_post *post = PARRUN_LOAD(&pool->first_post, PARRUN_RELAXED);
    if (post != NULL) {
        unlink_post(pool, post);
    }
    unlock_after_emptying(pool);
    return post;
}

void parrun_pool_run_post(pool_member *self, parrun_post *post) {
    parrun_swap_float_mode(state_of(post)->float_mode);
    parrun_pool_open_scope(self, post->scope);
    const uint64_t began_ns = pool_trace_begin(self->pool);
    post->run(post);
    pool_trace(self->pool, began_ns, "task");
    parrun_pool_close_scope(self);
}
