/* Checks the pool's own deque.h and rest.h on weak memory, and then that the check fails when any
 * one of the orderings that they rely on is weakened. */
#include "model.h"

#include "../../../backends/pthread/tunables.h"
#undef POOL_DEQUE_SIZE
#define POOL_DEQUE_SIZE 2U
#include "../../../backends/pthread/deque.h"
#include "../../../backends/pthread/rest.h"

#include <stdio.h>

#define FORKS 3

static pool_deque deque;
static pool_rest rest;
static parrun_fork forks[FORKS];
static uint32_t arguments[FORKS]; /* stand for plain memory, so they are relaxed */
static uint32_t latch, pieces;

/* The positions wrap during each scenario. */
static void set_up(void) {
    deque = (pool_deque){.top = SIZE_MAX, .bottom = SIZE_MAX};
    rest = (pool_rest){0};
}

static void set_up_searchers(void) {
    set_up();
    rest.searching = 2;
}

/* ---- Threads return the sum of what they ran, in which each fork has a digit of its own ---- */

static int run(const parrun_fork *fork) {
    const int never_pushed = 1000;
    if (fork == NULL) {
        return 0;
    }
    const int argument = (int)PARRUN_LOAD(&arguments[fork - forks], PARRUN_RELAXED);
    return argument != 0 ? argument : never_pushed;
}

/* Runs it at once if the deque is full. */
static int push(size_t index) {
    static const uint32_t digits[FORKS] = {1, 10, 100};
    PARRUN_STORE(&arguments[index], digits[index], PARRUN_RELAXED);
    return deque_push(&deque, &forks[index]) ? 0 : run(&forks[index]);
}

static int pop(void) {
    return run(deque_pop(&deque));
}

static int steal(void) {
    size_t top;
    return deque_peek(&deque, &top) ? run(deque_steal(&deque, top)) : 0;
}

/* Does the owner's steps in order: a digit pushes that fork, and '-' pops. */
static int own(const char *steps) {
    int sum = 0;
    for (; *steps != '\0'; steps++) {
        sum += *steps == '-' ? pop() : push((size_t)(*steps - '0'));
    }
    return sum;
}

static int fill_and_empty(void) {
    return own("012--");
}

static int push_between_pops(void) {
    return own("01-2--");
}

static int steal_twice(void) {
    const int first = steal();
    return first + steal();
}

static bool each_ran_once(const int *results) {
    return results[0] + results[1] + results[2] == 111;
}

/* ---- Sleeping and waking. Work never ends, so each piece needs a worker of its own. ---- */

static bool sees_work(void *user) {
    (void)user;
    size_t top;
    return deque_peek(&deque, &top);
}

static int search_deque(void) {
    int ran;
    rest_begin_search(&rest);
    while ((ran = steal()) == 0) {
        rest_sleep(&rest, sees_work, NULL);
    }
    return ran;
}

static int announce(void) {
    if (rest_needs_wake(&rest)) {
        rest_wake(&rest);
    }
    return 0;
}

static int offer_one(void) {
    push(0);
    return announce();
}

static bool one_was_taken(const int *results) {
    return results[1] == 1;
}

/* With two workers a count stands for the deque, which keeps the states few enough. */
static bool sees_pieces(void *user) {
    (void)user;
    return PARRUN_LOAD(&pieces, PARRUN_SEQ_CST) != 0;
}

static int search_pieces(void) {
    while (!sees_pieces(NULL)) {
        rest_sleep(&rest, sees_pieces, NULL);
    }
    PARRUN_FETCH_SUB(&pieces, 1, PARRUN_SEQ_CST);
    rest_end_search(&rest, false);
    return 1;
}

static int offer_two(void) {
    PARRUN_STORE(&pieces, 2, PARRUN_SEQ_CST);
    return announce();
}

static bool sees_latch(void *user) {
    (void)user;
    return latch_is_set(&latch);
}

static int work_until_stopped(void) {
    while (!sees_latch(NULL)) {
        rest_sleep(&rest, sees_latch, NULL);
    }
    return 1;
}

static int stop_workers(void) {
    latch_set(&latch);
    rest_wake(&rest);
    rest_wake(&rest);
    return 0;
}

static bool both_ended(const int *results) {
    return results[1] == 1 && results[2] == 1;
}

/* ---- Joining. The alarm stands for the dozer's condition variable. ---- */

static int finish_stolen_fork(void) {
    PARRUN_STORE(&arguments[0], 1, PARRUN_RELAXED);
    latch_set(&latch);
    if (rest_has_dozers(&rest)) {
        sem_post(&rest.alarm);
    }
    return 0;
}

static int join_stolen_fork(void) {
    while (!latch_is_set(&latch)) {
        rest_begin_doze(&rest);
        while (!latch_is_set(&latch) && sem_wait(&rest.alarm) != 0) {
        }
        rest_end_doze(&rest);
    }
    return run(&forks[0]);
}

static const model_scenario scenarios[] = {
    {"a joiner dozes", set_up, {finish_stolen_fork, join_stolen_fork}, one_was_taken},
    {"a worker falls asleep", set_up, {offer_one, search_deque}, one_was_taken},
    {"one thief, a full deque", set_up, {fill_and_empty, steal_twice}, each_ran_once},
    {"one thief, cells used again", set_up, {push_between_pops, steal_twice}, each_ran_once},
    {"two thieves", set_up, {push_between_pops, steal, steal}, each_ran_once},
    {"two workers stop",
     set_up_searchers,
     {stop_workers, work_until_stopped, work_until_stopped},
     both_ended},
    {"one worker wakes the next",
     set_up_searchers,
     {offer_two, search_pieces, search_pieces},
     both_ended}};

static const char *const vital_sites[] = {"deque_push: store &deque->bottom",
                                          "deque_pop: store &deque->bottom",
                                          "deque_pop: load &deque->top",
                                          "deque_peek: load &deque->bottom",
                                          "deque_steal: exchange &deque->top",
                                          "rest_needs_wake: load &rest->sleeping",
                                          "rest_needs_wake: load &rest->searching",
                                          "rest_claim_sleeper: load &rest->sleeping",
                                          "rest_sleep: add &rest->sleeping",
                                          "rest_sleep: subtract &rest->searching",
                                          "rest_begin_doze: add &rest->dozing",
                                          "rest_has_dozers: load &rest->dozing",
                                          "latch_set: store latch",
                                          "latch_is_set: load latch"};

static bool holds(const model_scenario *scenario) {
    static const char *const words[] = {"holds", "FAILS", "is TOO LARGE"};
    size_t states;
    const model_verdict verdict = model_check(scenario, NULL, &states);
    printf("'%s' %s in %zu states\n", scenario->name, words[verdict], states);
    return verdict == MODEL_HOLDS;
}

static bool is_caught(const char *site) {
    for (size_t i = 0, states; i < PARRUN_COUNT_OF(scenarios); i++) {
        if (model_check(&scenarios[i], site, &states) == MODEL_FAILS) {
            printf("weakening '%s' breaks '%s'\n", site, scenarios[i].name);
            return true;
        }
    }
    printf("weakening '%s' is NOT CAUGHT\n", site);
    return false;
}

int main(void) {
    bool passed = true;
    for (size_t i = 0; i < PARRUN_COUNT_OF(scenarios); i++) {
        passed &= holds(&scenarios[i]);
        fflush(stdout);
    }
    for (size_t i = 0; i < PARRUN_COUNT_OF(vital_sites); i++) {
        passed &= is_caught(vital_sites[i]);
    }
    return passed ? 0 : 1;
}
