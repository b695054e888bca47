/* The cases `sort`: their data, and parrun's side. For C++ and CUDA. */
#ifndef TESTS_BENCH_OPS_SORT_H
#define TESTS_BENCH_OPS_SORT_H

#include "bench/bench.h"

#include <parrun.h>
#include <random>
#include <string>
#include <vector>

inline bool sort_is_wanted(const std::string &name, int argc, char **argv) {
    bool is_wanted = argc == 1;
    for (int i = 1; i < argc; i++) {
        is_wanted = is_wanted || name == argv[i];
    }
    return is_wanted;
}

inline std::vector<uint32_t> sort_keys(size_t count) {
    std::vector<uint32_t> keys(count);
    std::mt19937 random;
    for (uint32_t &key : keys) {
        key = static_cast<uint32_t>(random());
    }
    return keys;
}

/* A job that sorts the keys into another array, `repeats` times over. */
struct our_sort {
    parrun_context *context = nullptr;
    parrun_job *job = nullptr;
    parrun_buffer *sorted = nullptr;

    our_sort(const char *backend, std::vector<uint32_t> &keys, int repeats) {
        parrun_config config{};
        config.size = sizeof config;
        config.backend = backend;
        bench_require(parrun_open(&config, &context) == PARRUN_OK, "sort", "no context");
        parrun_sort_desc desc{};
        desc.size = sizeof desc;
        desc.key_type = PARRUN_U32;
        desc.count = keys.size();
        parrun_buffer_wrap(context, keys.data(), 4 * keys.size(), 0, &desc.keys.buffer);
        parrun_buffer_create(context, 4 * keys.size(), 0, &sorted);
        desc.keys_out.buffer = sorted;
        parrun_job_create(context, &job);
        for (int i = 0; i < repeats; i++) {
            parrun_sort(job, &desc);
        }
    }

    our_sort(const our_sort &) = delete;
    our_sort &operator=(const our_sort &) = delete;

    ~our_sort() {
        parrun_close(context);
    }

    void run() const {
        const parrun_status status = parrun_run(job);
        bench_require(status == PARRUN_OK, "sort", parrun_job_error(job));
    }

    void require_same(const std::vector<uint32_t> &peers) const {
        void *ours = nullptr;
        bench_require(parrun_buffer_acquire(sorted, PARRUN_READ, &ours) == PARRUN_OK &&
                          std::equal(peers.begin(), peers.end(), static_cast<uint32_t *>(ours)),
                      "sort", "the answers differ");
        parrun_buffer_release(sorted);
    }
};

#endif
