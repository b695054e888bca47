/* Buffers that ask for zero-copy. */
#include "work.h"

#include <stdlib.h>
#include <string.h>

#define BYTES 65536U

static parrun_buffer *new_shared(parrun_context *context, size_t size) {
    parrun_buffer *buffer = NULL;
    ASSERT_OK(parrun_buffer_create(context, size, PARRUN_BUFFER_ZERO_COPY, &buffer));
    return buffer;
}

static void run_rounds(parrun_context *context, parrun_buffer *from, parrun_buffer *to) {
    parrun_job *job = new_job(context);
    for (uint32_t round = 0; round < 3; round++) {
        count_into(from);
        count_into(to);
        ASSERT_OK(parrun_job_rewind(job));
        launch_affine(job, &affine_kernel, from, to, 3, round);
        parrun_copy(job, &PARRUN_COPY(.input = {.buffer = to}, .output = {.buffer = from}));
        ASSERT_RUNS(job);
        assert_affine(from, 3, round);
        assert_affine(to, 3, round);
    }
}

START_TEST(the_librarys_memory_is_shared_on_every_board) {
    parrun_context *context = open_board(gpu_boards[_i], 0);
    parrun_buffer *from = new_shared(context, 4100);
    parrun_buffer *to = new_shared(context, 4100);
    ck_assert(parrun_buffer_is_zero_copy(from) && parrun_buffer_is_zero_copy(to));
    assert_affine(to, 0, 0);
    run_rounds(context, from, to);
    ck_assert_uint_eq(gpu_read_counters().submissions, 3);
    ck_assert_uint_eq(gpu_read_counters().bytes_uploaded, 3 * 4100); /* the job's own copy */
    parrun_close(context);
    ck_assert_uint_eq(gpu_read_counters().bytes_allocated, 0);
}
END_TEST

START_TEST(the_callers_memory_is_imported_or_else_moved) {
    static const struct {
        const char *board;
        size_t offset, size;
        bool is_given;
    } cases[] = {{GPU_AS_IT_IS, 0, BYTES, true},
                 {GPU_AS_IT_IS, 64, BYTES, false},
                 {GPU_AS_IT_IS, 0, BYTES - 4, false},
                 {GPU_FLOOR, 0, BYTES, false},
                 {"no-import", 0, BYTES, false}};
    char *pages = NULL;
    ck_assert_int_eq(posix_memalign((void **)&pages, BYTES, 2 * (size_t)BYTES), 0);
    parrun_context *context = open_board(cases[_i].board, 0);
    parrun_buffer *wrapped = NULL;
    ASSERT_OK(parrun_buffer_wrap(context, pages + cases[_i].offset, cases[_i].size,
                                 PARRUN_BUFFER_ZERO_COPY, &wrapped));
    /* Not every driver imports, but these do. */
    const parrun_device_info device = vulkan_device(context);
    if (!cases[_i].is_given || strstr(device.name, "llvmpipe") != NULL ||
        strstr(device.name, "NVIDIA") != NULL) {
        ck_assert(parrun_buffer_is_zero_copy(wrapped) == cases[_i].is_given);
    }
    run_rounds(context, new_shared(context, cases[_i].size), wrapped);
    ck_assert_uint_eq(((const uint32_t *)(pages + cases[_i].offset))[7], 3 * 7 + 2);
    parrun_close(context);
    free(pages);
}
END_TEST

START_TEST(what_passes_the_mappable_heap_is_moved) {
    parrun_context *context = open_board("discrete device-only window=8388608", 0);
    ck_assert(parrun_buffer_is_zero_copy(new_shared(context, BYTES)));
    ck_assert(!parrun_buffer_is_zero_copy(new_shared(context, 9U << 20)));
    parrun_close(context);
}
END_TEST

START_TEST(it_is_refused_where_no_gpu_would_be_used) {
    static const struct {
        const char *board, *backend;
        uint64_t cap, instances;
    } cases[] = {{"software", "auto", 0, 1},
                 {"discrete", "pthread", 0, 0},
                 {"absent", "auto", 0, 1},
                 {"discrete", "auto", BYTES, 1}};
    gpu_use(cases[_i].board);
    parrun_context *context = open_context(
        PARRUN_CONFIG(.backend = cases[_i].backend, .device_memory_limit = cases[_i].cap));
    parrun_buffer *buffer = new_shared(context, BYTES);
    ck_assert(!parrun_buffer_is_zero_copy(buffer));
    ck_assert_uint_eq(gpu_read_counters().instances, cases[_i].instances);
    run_rounds(context, buffer, new_shared(context, BYTES));
    parrun_close(context);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("zero-copy on Vulkan");
    if (gpu_available()) {
        TCase *tests = add_case(suite, "sharing");
        tcase_add_loop_test(tests, the_librarys_memory_is_shared_on_every_board, 0,
                            GPU_BOARD_COUNT);
        tcase_add_loop_test(tests, the_callers_memory_is_imported_or_else_moved, 0, 5);
        tcase_add_test(tests, what_passes_the_mappable_heap_is_moved);
        tcase_add_loop_test(tests, it_is_refused_where_no_gpu_would_be_used, 0, 4);
    }
    return suite;
}
