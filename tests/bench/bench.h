/* Times parrun and its peers alternately, and prints the six columns. For C and C++. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define BENCH_MAX_ROUNDS 31

/* One contender. `run` does the work once, and leaves its answer where the caller can check it. */
typedef struct bench_side {
    const char *name; /* for parrun, the backend */
    void (*run)(void *user);
    void *user;
} bench_side;

typedef struct bench_method {
    size_t rounds;        /* the median is taken of this many turns, at most BENCH_MAX_ROUNDS */
    double turn_seconds;  /* a turn repeats the work for at least this long */
    double pause_seconds; /* before each turn, so that the last side's threads stop spinning */
} bench_method;

static inline bench_method bench_default_method(void) {
    const bench_method method = {9, 0.02, 0.005};
    return method;
}

static inline double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Ends the benchmark unless `holds`. */
static inline void bench_require(int holds, const char *name, const char *problem) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", name, problem);
        exit(1);
    }
}

/* Ends the benchmark unless the two answers agree within the relative `tolerance`. */
static inline void bench_require_same(const char *name, double ours, double peers,
                                      double tolerance) {
    if (!(fabs(ours - peers) <= tolerance * fabs(peers))) {
        fprintf(stderr, "%s: our answer is %.17g and the peer's is %.17g\n", name, ours, peers);
        exit(1);
    }
}

static inline void bench_skip(const char *name, const char *peer, const char *reason) {
    fprintf(stderr, "%s: skipped %s: %s\n", name, peer, reason);
}

/* Takes seconds, and prints milliseconds. */
static inline void bench_print(const char *name, const char *backend, double ours, const char *peer,
                               double peers) {
    printf("%s\t%s\t%.4g\t%s\t%.4g\t%.2f\n", name, backend, ours * 1e3, peer, peers * 1e3,
           peers / ours);
    fflush(stdout);
}

/* Sorts the values as it goes. */
static inline double bench_median(double *values, size_t count) {
    for (size_t next = 1; next < count; next++) {
        for (size_t at = next; at > 0 && values[at - 1] > values[at]; at--) {
            const double larger = values[at - 1];
            values[at - 1] = values[at];
            values[at] = larger;
        }
    }
    return values[count / 2];
}

/* The seconds for one run, in one turn. The clock is read between batches that double. */
static inline double bench_turn(const bench_side *side, bench_method method) {
    const struct timespec pause = {(time_t)method.pause_seconds,
                                   (long)(fmod(method.pause_seconds, 1) * 1e9)};
    nanosleep(&pause, NULL);
    side->run(side->user);
    const double start = bench_now();
    size_t runs = 0;
    for (size_t goal = 1;; goal *= 2) {
        for (; runs < goal; runs++) {
            side->run(side->user);
        }
        const double seconds = bench_now() - start;
        if (seconds >= method.turn_seconds) {
            return seconds / (double)runs;
        }
    }
}

/* Gives the sides turns in rotation, and stores each one's median seconds for one run. */
static inline void bench_time(const bench_side *sides, size_t count, bench_method method,
                              double *seconds) {
    double *turns = (double *)calloc(count * BENCH_MAX_ROUNDS, sizeof *turns);
    bench_require(turns != NULL && method.rounds - 1 < BENCH_MAX_ROUNDS, "bench_time",
                  "no memory, or a wrong number of rounds");
    for (size_t round = 0; round < method.rounds; round++) {
        for (size_t side = 0; side < count; side++) {
            turns[side * BENCH_MAX_ROUNDS + round] = bench_turn(&sides[side], method);
        }
    }
    for (size_t side = 0; side < count; side++) {
        seconds[side] = bench_median(turns + side * BENCH_MAX_ROUNDS, method.rounds);
    }
    free(turns);
}

/* Times sides[0], which is parrun, with the peers after it, and prints it beside the fastest. */
static inline void bench_compare(const char *name, const bench_side *sides, size_t count,
                                 bench_method method) {
    double *seconds = (double *)calloc(count, sizeof *seconds);
    bench_require(seconds != NULL && count >= 2, name, "no memory, or no peer");
    bench_time(sides, count, method, seconds);
    size_t best = 1;
    for (size_t side = 2; side < count; side++) {
        best = seconds[side] < seconds[best] ? side : best;
    }
    bench_print(name, sides[0].name, seconds[0], sides[best].name, seconds[best]);
    free(seconds);
}

#endif
