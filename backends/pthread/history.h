/* What the items of recent loops cost, by the loops' sites. It only guides the size of ranges and
 * the waking of workers, so a race or a collision does no harm. */
#ifndef PARRUN_PTHREAD_HISTORY_H
#define PARRUN_PTHREAD_HISTORY_H

#include "port/atomic.h"
#include "port/util.h"
#include "tunables.h"

/* A cost is in this fraction of a nanosecond, and 0 is unknown. */
#define HISTORY_PARTS_OF_NS 1024U

typedef struct history_entry {
    uint32_t mark, cost;
} history_entry;

typedef struct pool_history {
    history_entry entries[POOL_HISTORY_SIZE];
} pool_history;

static inline uint32_t history_mark(uint64_t site) {
    return (uint32_t)(site * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static inline uint32_t history_recall(const pool_history *history, uint32_t mark) {
    const history_entry *entry = &history->entries[mark % POOL_HISTORY_SIZE];
    return PARRUN_LOAD(&entry->mark, PARRUN_RELAXED) == mark
               ? PARRUN_LOAD(&entry->cost, PARRUN_RELAXED)
               : 0;
}

/* A small change is not worth taking the cache line from the other threads. */
static inline void history_note(pool_history *history, uint32_t mark, uint64_t items,
                                uint64_t work_ns) {
    history_entry *entry = &history->entries[mark % POOL_HISTORY_SIZE];
    const uint64_t cost = parrun_min(work_ns * HISTORY_PARTS_OF_NS / items + 1, UINT32_MAX);
    const uint64_t known = history_recall(history, mark);
    if (2 * cost > 3 * known || 2 * known > 3 * cost) {
        PARRUN_STORE(&entry->cost, (uint32_t)cost, PARRUN_RELAXED);
        PARRUN_STORE(&entry->mark, mark, PARRUN_RELAXED);
    }
}

/* The items of that cost which take so long. */
static inline uint32_t history_items_in(uint32_t duration_ns, uint32_t cost) {
    return duration_ns * HISTORY_PARTS_OF_NS / cost;
}

#endif
