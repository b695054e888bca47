// The task benchmarks: each peer in each of the ways that might be its fastest.
// usage: tasks THREADS ROUNDS CASE...
#include "contest.h"
#include "work.h"

#include <atomic>
#include <deque>
#include <map>
#include <numeric>
#include <omp.h>
#include <pthreadpool.h>
#include <string>
#include <tbb/flow_graph.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_group.h>

namespace {

using Range = tbb::blocked_range<size_t>;

parrun_context *context;
pthreadpool_t pool;
size_t threads, rounds;

template <typename Body>
void pthreadpool_for(size_t count, size_t tile, Body body, uint32_t flags = 0) {
    pthreadpool_parallelize_1d_tile_1d(
        pool,
        [](void *user, size_t begin, size_t size) {
            (*static_cast<Body *>(user))(begin, begin + size);
        },
        &body, count, tile, flags);
}

template <typename Body> void openmp_for(size_t count, size_t tile, omp_sched_t kind, Body body) {
    omp_set_schedule(kind, 0);
#pragma omp parallel for schedule(runtime)
    for (size_t begin = 0; begin < count; begin += tile) {
        body(begin, std::min(begin + tile, count));
    }
}

template <typename Body, typename Partitioner = tbb::auto_partitioner>
void tbb_for(size_t count, size_t tile, Body body, const Partitioner &partitioner = {}) {
    tbb::parallel_for(
        Range(0, count, tile), [&](const Range &range) { body(range.begin(), range.end()); },
        partitioner);
}

template <typename Body> void add_loop_peers(Sides &sides, size_t count, size_t tile, Body body) {
    sides.push_back({"oneTBB", [=] { tbb_for(count, tile, body); }});
    sides.push_back({"oneTBB", [=] { tbb_for(count, tile, body, tbb::simple_partitioner()); }});
    sides.push_back({"pthreadpool", [=] { pthreadpool_for(count, tile, body); }});
    sides.push_back({"OpenMP", [=] { openmp_for(count, tile, omp_sched_dynamic, body); }});
}

size_t share_of(size_t count) {
    return (count + threads - 1) / threads;
}

void for_empty(const char *name, size_t count) {
    const auto nothing = [](size_t, size_t) { __asm__ volatile(""); };
    Sides sides{{"pthread", [=] { ours_empty(context, count); }},
                {"OpenMP", [=] { openmp_for(count, share_of(count), omp_sched_static, nothing); }}};
    add_loop_peers(sides, count, share_of(count), nothing);
    compare_times(name, sides, rounds);
}

uint64_t fib_group(unsigned n) {
    if (n < 2) {
        return n;
    }
    uint64_t first = 0;
    tbb::task_group group;
    group.run([&] { first = fib_group(n - 1); });
    const uint64_t second = fib_group(n - 2);
    group.wait();
    return first + second;
}

uint64_t fib_invoke(unsigned n) {
    if (n < 2) {
        return n;
    }
    uint64_t first = 0;
    uint64_t second = 0;
    tbb::parallel_invoke([&] { first = fib_invoke(n - 1); }, [&] { second = fib_invoke(n - 2); });
    return first + second;
}

uint64_t fib_openmp(unsigned n) {
    if (n < 2) {
        return n;
    }
    uint64_t first = 0;
#pragma omp task shared(first)
    first = fib_openmp(n - 1);
    const uint64_t second = fib_openmp(n - 2);
#pragma omp taskwait
    return first + second;
}

void in_openmp_team(const std::function<void()> &run) {
#pragma omp parallel
#pragma omp single
    run();
}

void fib(const char *name) {
    const unsigned n = 25;
    uint64_t result = 0;
    Sides sides{{"pthread", [&] { result = ours_fib(context, n); }},
                {"oneTBB", [&] { result = fib_group(n); }},
                {"oneTBB", [&] { result = fib_invoke(n); }},
                {"OpenMP", [&] { in_openmp_team([&] { result = fib_openmp(n); }); }}};
    const Answer answer = [&](const std::function<void()> &run) {
        result = 0;
        run();
        return result;
    };
    require_answers(name, sides, answer, [&] { result = 75025; });
    compare_times(name, sides, rounds);
}

Answer sum_of(std::vector<uint32_t> &values) {
    return [&values](const std::function<void()> &run) {
        std::fill(values.begin(), values.end(), 0);
        run();
        return std::accumulate(values.begin(), values.end(), uint64_t{0});
    };
}

struct Items : work_items {
    std::vector<uint32_t> cost_of, value_of;

    Items(size_t row_count, size_t pass_count, size_t item_count, uint32_t cost)
        : work_items{row_count, pass_count, item_count, nullptr, nullptr},
          cost_of(item_count, cost), value_of(row_count * item_count) {
        costs = cost_of.data();
        values = value_of.data();
    }

    auto body(size_t row = 0) const {
        return [this, row](size_t begin, size_t end) { work_do_items(this, row, begin, end); };
    }

    void do_rows(size_t begin, size_t end) const {
        for (size_t i = begin * passes; i < end * passes; i++) {
            work_do_items(this, i / passes, 0, count);
        }
    }

    void check(const char *name, const Sides &sides) {
        require_answers(name, sides, sum_of(value_of), [this] { do_rows(0, rows); });
    }
};

// One item in 16 costs a thousand times as much: scattered, or all at the end.
void uneven(const char *name, bool at_end) {
    Items items(1, 1, 8192, 8);
    for (size_t i = 0; i < items.count; i++) {
        const bool is_heavy =
            at_end ? i >= items.count / 16 * 15 : uint32_t(i * i * 0x9e3779b1U) >> 28 == 0;
        items.cost_of[i] *= is_heavy ? 1000 : 1;
    }
    Sides sides{{"pthread", [&] { ours_items(context, &items); }}};
    add_loop_peers(sides, items.count, 1, items.body());
    add_loop_peers(sides, items.count, 16, items.body());
    items.check(name, sides);
    compare_times(name, sides, rounds);
}

// Each row makes several passes over its items. pthreadpool and libgomp do best with one level.
void nested(const char *name, size_t rows) {
    Items items(rows, 8, 4096, 16);
    const size_t tile = 256;
    const auto each_pass = [&](size_t begin, size_t end, auto inner) {
        for (size_t i = begin * items.passes; i < end * items.passes; i++) {
            inner(items.body(i / items.passes));
        }
    };
    const auto tbb_rows = [&](size_t begin, size_t end) {
        each_pass(begin, end, [&](auto body) { tbb_for(items.count, tile, body); });
    };
    const auto openmp_inner = [&](auto body) {
        openmp_for(items.count, share_of(items.count), omp_sched_static, body);
    };
    const auto pthreadpool_inner = [&](auto body) { pthreadpool_for(items.count, tile, body); };
    Sides sides{{"pthread", [&] { ours_nested(context, &items); }},
                {"oneTBB", [&] { tbb_for(rows, 1, tbb_rows); }},
                {"OpenMP", [&] { each_pass(0, rows, openmp_inner); }},
                {"pthreadpool", [&] { each_pass(0, rows, pthreadpool_inner); }}};
    add_loop_peers(sides, rows, 1, [&](size_t begin, size_t end) { items.do_rows(begin, end); });
    items.check(name, sides);
    compare_times(name, sides, rounds);
}

// One thread starts independent tasks of a few microseconds, and waits for them all.
void group(const char *name) {
    Items items(1, 1, 1024, 2000);
    const auto with_tbb = [&] {
        tbb::task_group tasks;
        for (size_t i = 0; i < items.count; i++) {
            tasks.run([&items, i] { work_do_items(&items, 0, i, i + 1); });
        }
        tasks.wait();
    };
    const auto with_openmp = [&] {
        for (size_t i = 0; i < items.count; i++) {
#pragma omp task
            work_do_items(&items, 0, i, i + 1);
        }
    };
    Sides sides{{"pthread", [&] { ours_group(context, &items); }},
                {"oneTBB", with_tbb},
                {"OpenMP", [&] { in_openmp_team(with_openmp); }}};
    items.check(name, sides);
    compare_times(name, sides, rounds);
}

template <typename Policy> struct FlowWave {
    using Message = tbb::flow::continue_msg;
    tbb::flow::graph graph;
    std::deque<tbb::flow::continue_node<Message, Policy>> nodes;

    explicit FlowWave(const work_wave &wave) {
        for (size_t cell = 0; cell < wave.side * wave.side; cell++) {
            nodes.emplace_back(graph, [&wave, cell](Message) noexcept {
                work_do_cell(&wave, cell);
                return Message();
            });
            if (cell >= wave.side) {
                make_edge(nodes[cell - wave.side], nodes[cell]);
            }
            if (cell % wave.side != 0) {
                make_edge(nodes[cell - 1], nodes[cell]);
            }
        }
    }

    void run() {
        nodes[0].try_put(Message());
        graph.wait_for_all();
    }
};

void wave_by_feeder(const work_wave &wave, std::vector<std::atomic<int>> &arrivals) {
    const uint32_t side = uint32_t(wave.side);
    const uint32_t first[] = {0};
    tbb::parallel_for_each(first, [&](uint32_t cell, tbb::feeder<uint32_t> &feeder) {
        work_do_cell(&wave, cell);
        if (cell + side < side * side && (cell % side == 0 || arrivals[cell + side]++ % 2 != 0)) {
            feeder.add(cell + side);
        }
        if (cell % side + 1 < side && (cell < side || arrivals[cell + 1]++ % 2 != 0)) {
            feeder.add(cell + 1);
        }
    });
}

void wave_by_openmp(const work_wave &wave) {
    for (size_t cell = 0; cell < wave.side * wave.side; cell++) {
        [[maybe_unused]] const uint32_t *own = &wave.cells[cell];
        [[maybe_unused]] const uint32_t *above = cell >= wave.side ? own - wave.side : own;
        [[maybe_unused]] const uint32_t *left = cell % wave.side != 0 ? own - 1 : own;
#pragma omp task shared(wave) depend(in : *above, *left) depend(out : *own)
        work_do_cell(&wave, cell);
    }
}

void wave_by_diagonals(const work_wave &wave) {
    for (size_t diagonal = 0; diagonal < 2 * wave.side - 1; diagonal++) {
        const size_t top = diagonal < wave.side ? 0 : diagonal - wave.side + 1;
        const size_t length = std::min(diagonal + 1, wave.side) - top;
        pthreadpool_for(length, 1, [&](size_t row, size_t) {
            work_do_cell(&wave, (top + row) * (wave.side - 1) + diagonal);
        });
    }
}

void graph(const char *name, uint32_t steps) {
    const size_t side = 64;
    std::vector<uint32_t> cells(side * side);
    std::vector<std::atomic<int>> arrivals(cells.size());
    const work_wave wave{side, steps, cells.data()};
    void *calls = nullptr;
    parrun_graph *ours = ours_wave(context, &wave, &calls);
    FlowWave<tbb::flow::queueing> flow(wave);
    FlowWave<tbb::flow::lightweight> light_flow(wave);
    Sides sides{{"pthread", [&] { parrun_graph_run(ours); }},
                {"oneTBB", [&] { flow.run(); }},
                {"oneTBB", [&] { light_flow.run(); }},
                {"oneTBB", [&] { wave_by_feeder(wave, arrivals); }},
                {"OpenMP", [&] { in_openmp_team([&] { wave_by_openmp(wave); }); }},
                {"pthreadpool", [&] { wave_by_diagonals(wave); }}};
    require_answers(name, sides, sum_of(cells), [&] {
        for (size_t cell = 0; cell < cells.size(); cell++) {
            work_do_cell(&wave, cell);
        }
    });
    compare_times(name, sides, rounds);
    parrun_graph_destroy(ours);
    free(calls);
}

// pthreadpool is told not to spin, and run.sh tells OpenMP the same.
void periodic_cpu(const char *name) {
    Items items(1, 1, 1000, 2);
    const size_t tile = share_of(items.count);
    const Sides sides{
        {"pthread", [&] { ours_items(context, &items); }},
        {"oneTBB", [&] { tbb_for(items.count, tile, items.body()); }},
        {"OpenMP", [&] { openmp_for(items.count, tile, omp_sched_static, items.body()); }},
        {"pthreadpool", [&] {
             pthreadpool_for(items.count, tile, items.body(), PTHREADPOOL_FLAG_YIELD_WORKERS);
         }}};
    items.check(name, sides);
    compare_cpu_times(name, sides, rounds);
}

void run_case(const char *name) {
    const std::map<std::string, std::function<void()>> cases{
        {"for-empty", [=] { for_empty(name, threads); }},
        {"for-empty-1000", [=] { for_empty(name, 1000); }},
        {"fib", [=] { fib(name); }},
        {"uneven", [=] { uneven(name, false); }},
        {"uneven-tail", [=] { uneven(name, true); }},
        {"nested", [=] { nested(name, 5); }},
        {"nested-wide", [=] { nested(name, 64); }},
        {"group", [=] { group(name); }},
        {"graph", [=] { graph(name, 4); }},
        {"graph-coarse", [=] { graph(name, 1000); }},
        {"periodic-cpu", [=] { periodic_cpu(name); }}};
    bench_require(cases.count(name) != 0, name, "there is no such case");
    cases.at(name)();
}

} // namespace

int main(int argc, char **argv) {
    bench_require(argc > 3, argv[0], "the arguments are THREADS ROUNDS CASE...");
    threads = strtoul(argv[1], nullptr, 10);
    rounds = strtoul(argv[2], nullptr, 10);
    bench_require(threads != 0 && rounds != 0, argv[0], "THREADS and ROUNDS are at least 1");
    parrun_config config{};
    config.size = sizeof config;
    config.threads = uint32_t(threads);
    bench_require(parrun_open(&config, &context) == PARRUN_OK, argv[0], "cannot open a context");
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    omp_set_num_threads(int(threads));
    pool = pthreadpool_create(threads);
    for (int i = 3; i < argc; i++) {
        run_case(argv[i]);
    }
    pthreadpool_destroy(pool);
    parrun_close(context);
    return 0;
}
