// Sorting on the CPU, beside Highway's vqsort and oneTBB. They sort in place, so each of their runs
// starts from a fresh copy, whose own time is taken off.
#include "bench/ops/sort.h"

#include <hwy/contrib/sort/vqsort.h>
#include <tbb/parallel_sort.h>

namespace {

struct peer_work {
    const std::vector<uint32_t> *keys;
    std::vector<uint32_t> sorted;
    hwy::Sorter sorter;
};

void copy_keys(void *user) {
    auto *work = static_cast<peer_work *>(user);
    work->sorted = *work->keys;
}

void run_highway(void *user) {
    auto *work = static_cast<peer_work *>(user);
    copy_keys(work);
    work->sorter(work->sorted.data(), work->sorted.size(), hwy::SortAscending());
}

void run_tbb(void *user) {
    auto *work = static_cast<peer_work *>(user);
    copy_keys(work);
    tbb::parallel_sort(work->sorted.begin(), work->sorted.end());
}

void run_ours(void *user) {
    static_cast<our_sort *>(user)->run();
}

void compare(const char *name, size_t count) {
    std::vector<uint32_t> keys = sort_keys(count);
    our_sort ours("pthread", keys, 1);
    peer_work highway{&keys, {}, {}};
    peer_work onetbb{&keys, {}, {}};
    peer_work copying{&keys, {}, {}};
    const bench_side sides[] = {{"pthread", run_ours, &ours},
                                {"vqsort", run_highway, &highway},
                                {"oneTBB", run_tbb, &onetbb},
                                {"copy", copy_keys, &copying}};
    bench_method method = bench_default_method();
    method.rounds = 5;
    double seconds[4];
    bench_time(sides, 4, method, seconds);
    ours.require_same(highway.sorted);
    ours.require_same(onetbb.sorted);
    const size_t best = seconds[1] < seconds[2] ? 1 : 2;
    bench_print(name, "pthread", seconds[0], sides[best].name, seconds[best] - seconds[3]);
}

} // namespace

int main(int argc, char **argv) {
    const std::pair<const char *, size_t> cases[] = {
        {"sort", size_t{1} << 24}, {"sort-1000", 1000}, {"sort-1000003", 1000003}};
    for (const auto &each : cases) {
        if (sort_is_wanted(each.first, argc, argv)) {
            compare(each.first, each.second);
        }
    }
    return 0;
}
