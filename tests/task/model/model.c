#include "model.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define LOCATIONS 10
#define VALUES 14 /* of one location */
#define STEPS 48  /* of one thread */
#define SEEN_ROOM ((size_t)1 << 24)

/* For each location, the index of the oldest value that may still be read. */
typedef struct view {
    uint8_t oldest[LOCATIONS];
} view;

typedef struct location {
    uintptr_t values[VALUES];
    view released[VALUES];
    uint32_t latest, latest_sequential;
} location;

typedef struct thread {
    uintptr_t read[STEPS];
    size_t steps;
    view view;
} thread;

typedef struct state {
    location locations[LOCATIONS];
    thread threads[MODEL_THREADS];
} state;

static struct {
    const model_scenario *scenario;
    const char *weakened;
    const void *objects[LOCATIONS];
    uintptr_t initial[LOCATIONS];
    uint64_t *seen; /* a set of the states' hashes */
    size_t states;
    model_verdict verdict;
} search;

/* The thread that is being run up to its next step. */
static struct {
    const thread *thread;
    size_t steps;
    model_step next;
    jmp_buf reached;
} replay;

uintptr_t model_do(model_step step) {
    if (replay.steps == replay.thread->steps) {
        replay.next = step;
        longjmp(replay.reached, 1);
    }
    return replay.thread->read[replay.steps++];
}

static uintptr_t read_real(const void *object, size_t size) {
    uintptr_t word;
    if (size == sizeof(uint32_t)) {
        return *(const uint32_t *)object;
    }
    memcpy(&word, object, sizeof word);
    return word;
}

bool model_exchange(model_step step, void *expected) {
    step.expected = read_real(expected, step.size);
    const uintptr_t found = model_do(step);
    if (step.size == sizeof(uint32_t)) {
        *(uint32_t *)expected = (uint32_t)found;
    } else {
        memcpy(expected, &found, sizeof found);
    }
    return found == step.expected;
}

/* False if the thread has ended, with `*result`. */
static bool find_next_step(const state *now, size_t index, int *result) {
    replay.thread = &now->threads[index];
    replay.steps = 0;
    if (setjmp(replay.reached) != 0) {
        return true;
    }
    *result = search.scenario->threads[index]();
    return false;
}

static bool is_weakened(const model_step *step) {
    const size_t length = strlen(step->function);
    return search.weakened != NULL && strncmp(search.weakened, step->function, length) == 0 &&
           search.weakened[length] == ':' && strcmp(search.weakened + length + 2, step->site) == 0;
}

static size_t locate(const model_step *step) {
    size_t index = 0;
    while (search.objects[index] != NULL && search.objects[index] != step->object) {
        if (++index == LOCATIONS) {
            abort();
        }
    }
    search.objects[index] = step->object;
    search.initial[index] = read_real(step->object, step->size);
    return index;
}

static uintptr_t value_at(const state *now, size_t place, uint32_t age) {
    return age == 0 ? search.initial[place] : now->locations[place].values[age];
}

static void join(view *into, const view *other) {
    for (size_t i = 0; i < LOCATIONS; i++) {
        into->oldest[i] = into->oldest[i] > other->oldest[i] ? into->oldest[i] : other->oldest[i];
    }
}

static bool is_new(const state *now) {
    uint64_t hash = 0;
    for (size_t offset = 0; offset < sizeof *now; offset += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)now + offset, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
        hash ^= hash >> 29;
    }
    size_t slot = (size_t)(hash % SEEN_ROOM);
    while (search.seen[slot] != 0 && search.seen[slot] != hash) {
        slot = (slot + 1) % SEEN_ROOM;
    }
    const bool was_empty = search.seen[slot] == 0;
    search.seen[slot] = hash;
    return was_empty;
}

static void write_value(location *cell, size_t place, thread *self, const model_step *step,
                        uintptr_t value) {
    const uint32_t age = ++cell->latest;
    cell->values[age] = step->size == sizeof(uint32_t) ? (uint32_t)value : value;
    self->view.oldest[place] = (uint8_t)age;
    if (step->kind != MODEL_STORE) {
        cell->released[age] = cell->released[age - 1];
    }
    if (step->order != PARRUN_RELAXED && step->order != PARRUN_ACQUIRE) {
        join(&cell->released[age], &self->view);
    }
    if (step->order == PARRUN_SEQ_CST) {
        cell->latest_sequential = age;
    }
}

static void explore(const state *now);

/* Goes on from the step's reading the value of that age. */
static void take_step(const state *now, size_t index, const model_step *step, uint32_t age) {
    state next = *now;
    const size_t place = locate(step);
    thread *self = &next.threads[index];
    location *cell = &next.locations[place];
    if (self->steps == STEPS || cell->latest + 1 == VALUES) {
        search.verdict = search.verdict == MODEL_FAILS ? MODEL_FAILS : MODEL_TOO_LARGE;
        return;
    }
    const uintptr_t found = step->kind == MODEL_STORE ? 0 : value_at(now, place, age);
    self->read[self->steps++] = found;
    if (step->kind != MODEL_STORE) {
        self->view.oldest[place] = (uint8_t)age;
        if (step->order != PARRUN_RELAXED && step->order != PARRUN_RELEASE) {
            join(&self->view, &cell->released[age]);
        }
    }
    if (step->kind != MODEL_LOAD) {
        write_value(cell, place, self, step,
                    step->value + (step->kind == MODEL_EXCHANGE ? 0 : found));
    }
    explore(&next);
}

/* False if the thread is asleep. An exchange that fails is a relaxed load. */
static bool take_every_form_of_step(const state *now, size_t index, model_step step) {
    const size_t place = locate(&step);
    const location *cell = &now->locations[place];
    const uintptr_t latest = value_at(now, place, cell->latest);
    const bool is_exchange = step.kind == MODEL_EXCHANGE;
    if (step.kind == MODEL_TAKE && latest == 0) {
        return false;
    }
    if (step.kind != MODEL_LOAD && (!is_exchange || latest == step.expected)) {
        take_step(now, index, &step, cell->latest);
    }
    if (is_exchange) {
        step.kind = MODEL_LOAD;
        step.order = PARRUN_RELAXED;
    }
    uint32_t age = now->threads[index].view.oldest[place];
    if (step.order == PARRUN_SEQ_CST && age < cell->latest_sequential) {
        age = cell->latest_sequential;
    }
    for (; step.kind == MODEL_LOAD && age <= cell->latest; age++) {
        if (!is_exchange || value_at(now, place, age) != step.expected) {
            take_step(now, index, &step, age);
        }
    }
    return true;
}

static void explore(const state *now) {
    int results[MODEL_THREADS] = {0};
    bool has_ended = true;
    if (search.verdict == MODEL_FAILS || !is_new(now)) {
        return;
    }
    if (++search.states > SEEN_ROOM / 2) {
        abort();
    }
    for (size_t i = 0; i < MODEL_THREADS && search.scenario->threads[i] != NULL; i++) {
        if (find_next_step(now, i, &results[i])) {
            model_step step = replay.next;
            if (is_weakened(&step)) {
                step.order = step.order == PARRUN_SEQ_CST ? PARRUN_ACQ_REL : PARRUN_RELAXED;
            }
            results[i] = MODEL_ASLEEP;
            has_ended &= !take_every_form_of_step(now, i, step);
        }
    }
    if (has_ended && !search.scenario->is_right(results)) {
        search.verdict = MODEL_FAILS;
    }
}

model_verdict model_check(const model_scenario *scenario, const char *weakened, size_t *states) {
    static const state start;
    memset(&search, 0, sizeof search);
    search.scenario = scenario;
    search.weakened = weakened;
    search.seen = calloc(SEEN_ROOM, sizeof *search.seen);
    if (search.seen == NULL) {
        abort();
    }
    scenario->set_up();
    explore(&start);
    free(search.seen);
    *states = search.states;
    return search.verdict;
}
