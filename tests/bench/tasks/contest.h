// Checks the sides of a case against a serial answer, and times them.
#ifndef TESTS_BENCH_TASKS_CONTEST_H
#define TESTS_BENCH_TASKS_CONTEST_H

#include "bench/bench.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

struct Side {
    const char *name;
    std::function<void()> run;
};

// parrun comes first.
using Sides = std::vector<Side>;

// Runs a side once from a clean state, and sums up what it computed.
using Answer = std::function<uint64_t(const std::function<void()> &)>;

inline void require_answers(const char *name, const Sides &sides, const Answer &answer,
                            const std::function<void()> &serial) {
    const uint64_t expected = answer(serial);
    for (const Side &side : sides) {
        bench_require(answer(side.run) == expected, name, side.name);
    }
}

// A short trial drops the peers that are far behind, which would take most of the time.
inline void compare_times(const char *name, Sides &sides, size_t rounds) {
    const double pause_seconds = 0.025; // libgomp and pthreadpool spin for many milliseconds
    const double hopeless = 3;
    std::vector<bench_side> all;
    for (Side &side : sides) {
        all.push_back({side.name, [](void *user) { static_cast<Side *>(user)->run(); }, &side});
    }
    std::vector<double> trial(all.size());
    bench_time(all.data(), all.size(), {1, 0.01, pause_seconds}, trial.data());
    const double best = *std::min_element(trial.begin() + 1, trial.end());
    std::vector<bench_side> finalists{all[0]};
    for (size_t i = 1; i < all.size(); i++) {
        if (trial[i] <= hopeless * best) {
            finalists.push_back(all[i]);
        }
    }
    bench_compare(name, finalists.data(), finalists.size(), {rounds, 0.02, pause_seconds});
}

// The process's processor time for one period, in which the side runs once.
inline double cpu_seconds_a_period(const Side &side) {
    const int periods = 20;
    const timespec period = {0, 5000000};
    timespec start{};
    timespec end{};
    for (int i = -2; i < periods; i++) {
        if (i == 0) {
            clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
        }
        side.run();
        nanosleep(&period, nullptr);
    }
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &end);
    return (double(end.tv_sec - start.tv_sec) + double(end.tv_nsec - start.tv_nsec) * 1e-9) /
           periods;
}

// What the process spends on sleeping and waking by itself is no side's, so it is taken off.
inline void compare_cpu_times(const char *name, Sides sides, size_t rounds) {
    sides.push_back({"nothing", [] {}});
    std::vector<std::vector<double>> turns(sides.size());
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < sides.size(); i++) {
            turns[i].push_back(cpu_seconds_a_period(sides[i]));
        }
    }
    std::vector<double> seconds(sides.size());
    for (size_t i = 0; i < sides.size(); i++) {
        seconds[i] = bench_median(turns[i].data(), rounds);
    }
    const double idle = seconds.back();
    const auto best = std::min_element(seconds.begin() + 1, seconds.end() - 1);
    bench_print(name, sides[0].name, seconds[0] - idle, sides[best - seconds.begin()].name,
                *best - idle);
}

#endif
