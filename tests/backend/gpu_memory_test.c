/* Buffers on Vulkan: odd sizes, kinds of memory, caps and small heaps. */
#include "rig.h"
#include "work.h"

#include <stdlib.h>
#include <string.h>

#define MIB (UINT64_C(1) << 20)
#define GUARD_BYTE 0x5a

/* The bytes go up, through a buffer that is only on the device, and down between guards. */
static void round_trip(parrun_context *context, size_t size) {
    unsigned char *sent = random_bytes(size + 1, size);
    unsigned char *received = malloc(size + 2);
    ck_assert_ptr_nonnull(received);
    memset(received, GUARD_BYTE, size + 2);
    parrun_range from = {0};
    parrun_range to = {0};
    const parrun_range middle = {.buffer = new_buffer(context, size + 3), .offset = 3};
    ASSERT_OK(parrun_buffer_wrap(context, sent + 1, size, PARRUN_BUFFER_READ_ONLY, &from.buffer));
    ASSERT_OK(parrun_buffer_wrap(context, received + 1, size, 0, &to.buffer));
    parrun_job *job = new_job(context);
    parrun_copy(job, &PARRUN_COPY(.input = from, .output = middle));
    parrun_copy(job, &PARRUN_COPY(.input = middle, .output = to));
    ASSERT_RUNS(job);
    ASSERT_OK(parrun_buffer_acquire(to.buffer, PARRUN_READ, NULL));
    ASSERT_SAME_BYTES(received + 1, sent + 1, size);
    ck_assert(received[0] == GUARD_BYTE && received[size + 1] == GUARD_BYTE);
    ASSERT_OK(parrun_buffer_release(to.buffer));
    parrun_job_destroy(job);
    parrun_buffer_destroy(from.buffer);
    parrun_buffer_destroy(middle.buffer);
    parrun_buffer_destroy(to.buffer);
    free(sent);
    free(received);
}

START_TEST(odd_sizes_arrive_whole) {
    static const size_t sizes[] = {1, 3, 15, 17, 255, 256, 257, 4097, MIB - 1, MIB, 4 * MIB + 1};
    parrun_context *context = open_board(gpu_boards[_i], 0);
    uint64_t total = 0;
    for (size_t i = 0; i < PARRUN_COUNT_OF(sizes); i++) {
        round_trip(context, sizes[i]);
        total += sizes[i];
    }
    ck_assert_uint_eq(gpu_read_counters().bytes_uploaded, total);
    ck_assert_uint_eq(gpu_read_counters().bytes_downloaded, total);
    parrun_close(context);
}
END_TEST

START_TEST(downloads_use_cached_memory_if_there_is_any) {
    static const char *const boards[] = {"uncached", "non-coherent", "device-only"};
    parrun_context *context = open_board(boards[_i], 0);
    round_trip(context, 1000);
    ck_assert_uint_eq(gpu_read_counters().bytes_downloaded, 1000);
    ck_assert_uint_eq(gpu_read_counters().bytes_downloaded_uncached, _i == 0 ? 1000 : 0);
    parrun_close(context);
}
END_TEST

/* The second has no cap, but a device of that size. */
static parrun_context *open_one_mib(int way) {
    return way == 0 ? open_board(GPU_UNCACHED, MIB) : open_board("device-only heap=1048576", 0);
}

static void close_one_mib(parrun_context *context) {
    parrun_close(context);
    ck_assert_uint_le(gpu_read_counters().peak_bytes_allocated, MIB);
    ck_assert_uint_eq(gpu_read_counters().bytes_allocated, 0);
}

START_TEST(buffers_larger_than_the_device_are_streamed) {
    const uint32_t piece = 16384;
    const uint32_t count = 40 * piece + 5;
    parrun_context *context = open_one_mib(_i);
    parrun_buffer *from = counting_buffer(context, count);
    parrun_buffer *to = new_buffer(context, count * sizeof(uint32_t));
    parrun_job *job = new_job(context);
    for (uint32_t first = 0; first < count; first += piece) {
        const affine_constants constants = {(uint32_t)parrun_min(piece, count - first), 5, 2};
        const size_t offset = first * sizeof(uint32_t);
        const size_t size = constants.count * sizeof(uint32_t);
        const parrun_range ranges[] = {{from, offset, size}, {to, offset, size}};
        const parrun_grid groups = affine_grid(constants.count);
        parrun_launch_static(job, &affine_kernel, ranges, &constants, &groups);
    }
    ASSERT_RUNS(job);
    assert_affine(to, 5, 2);
    close_one_mib(context);
}
END_TEST

START_TEST(a_launch_that_cannot_fit_fails_and_spoils_nothing) {
    parrun_context *context = open_one_mib(_i);
    parrun_buffer *from = counting_buffer(context, MIB / 4);
    parrun_job *job = new_job(context);
    launch_affine(job, &affine_kernel, from, new_buffer(context, MIB), 1, 1);
    ASSERT_STATUS(parrun_run(job), PARRUN_NO_DEVICE_MEMORY);
    ck_assert_str_ne(parrun_job_error(job), "");
    assert_affine(from, 1, 0);
    round_trip(context, 100000);
    close_one_mib(context);
}
END_TEST

START_TEST(the_largest_binding_can_be_made_and_larger_buffers_are_streamed) {
    parrun_context *context =
        open_board(_i == 0 ? "discrete allocation=8388608" : "discrete buffer=8388608", 0);
    const uint64_t largest = vulkan_device(context).limits.binding_bytes;
    /* A driver without VK_KHR_maintenance4 has no limit on buffers to lower. */
    if (_i == 0 || (vulkan_device(context).limits.features & PARRUN_FEATURE_SPIRV_1_6) != 0) {
        ck_assert_uint_le(largest, 8 * MIB);
        parrun_buffer *to = new_buffer(context, (size_t)largest);
        parrun_job *job = new_job(context);
        launch_affine(job, &affine_kernel, counting_buffer(context, (uint32_t)largest / 4), to, 3,
                      1);
        ASSERT_RUNS(job);
        assert_affine(to, 3, 1);
        round_trip(context, 9 * MIB);
    }
    parrun_close(context);
}
END_TEST

START_TEST(freed_memory_is_used_again) {
    parrun_context *context = open_one_mib(_i);
    uint64_t seed = 1;
    uint64_t total = 0;
    for (int i = 0; i < 60; i++) {
        const size_t size = 1 + (size_t)(next_random(&seed) % (i % 2 != 0 ? 150000 : 8000));
        round_trip(context, size);
        total += size;
    }
    ck_assert_uint_eq(gpu_read_counters().bytes_downloaded, total);
    close_one_mib(context);
}
END_TEST

/* More buffers than the floor has allocations, with holes that are made and filled again. */
START_TEST(small_buffers_share_allocations_and_no_bytes) {
    enum {
        COUNT = 4200,
        MOST_BYTES = 1024
    };
    static parrun_memory *memories[COUNT];
    static size_t sizes[COUNT];
    static unsigned char received[COUNT * MOST_BYTES];
    test_rig rig;
    gpu_use_unvalidated(GPU_FLOOR);
    rig_open(&rig, parrun_backend_vulkan(), PARRUN_CONFIG(.threads = 1));
    uint64_t seed = 2;
    for (size_t turn = 0; turn < COUNT + COUNT / 2; turn++) {
        const size_t i = turn < COUNT ? turn : (size_t)(next_random(&seed) % COUNT);
        if (turn >= COUNT) {
            rig_free(&rig, memories[i]);
        }
        sizes[i] = 1 + (size_t)(next_random(&seed) % MOST_BYTES);
        memories[i] = rig_memory(&rig, sizes[i]);
    }
    ck_assert_uint_le(gpu_read_counters().allocations, 4);
    unsigned char *sent = random_bytes(sizeof received, 3);
    test_batch *batch = batch_create(&rig, 2 * COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        batch_upload(batch, sent + i * MOST_BYTES, region_of(memories[i], 0, sizes[i]));
    }
    for (size_t i = 0; i < COUNT; i++) {
        batch_download(batch, region_of(memories[i], 0, sizes[i]), received + i * MOST_BYTES);
    }
    batch_run(batch);
    for (size_t i = 0; i < COUNT; i++) {
        ASSERT_SAME_BYTES(received + i * MOST_BYTES, sent + i * MOST_BYTES, sizes[i]);
        rig_free(&rig, memories[i]);
    }
    free(sent);
    rig_close(&rig);
}
END_TEST

/* Without workers a poll takes one step, so what is sent before anything is awaited can be seen. */
START_TEST(staging_runs_ahead_of_the_device) {
    test_rig rig;
    gpu_use(GPU_AS_IT_IS);
    rig_open(&rig, parrun_backend_vulkan(),
             PARRUN_CONFIG(.threads = 1, .device_memory_limit = 8 * MIB));
    parrun_memory *memory = rig_memory(&rig, 4 * MIB);
    void *sent = random_bytes(4 * MIB, 4);
    test_batch *batch = batch_create(&rig, 1);
    batch_upload(batch, sent, region_of(memory, 0, 4 * MIB));
    batch_submit(batch, 0);
    for (uint64_t polls = 1; polls <= 3; polls++) {
        ASSERT_STATUS(rig.backend->wait(rig.state, batch->ticket, 0), PARRUN_PENDING);
        ck_assert_uint_eq(gpu_read_counters().submissions, polls);
    }
    ASSERT_OK(batch_wait(batch));
    batch_destroy(batch);
    free(sent);
    rig_free(&rig, memory);
    rig_close(&rig);
}
END_TEST

START_TEST(an_arena_is_enough_for_the_host) {
    static unsigned char arena[1 << 20];
    gpu_use(GPU_AS_IT_IS);
    parrun_context *context =
        open_context(PARRUN_CONFIG(.backend = "vulkan", .threads = 2, .arena = arena,
                                   .arena_size = sizeof arena));
    round_trip(context, 3 * MIB);
    parrun_close(context);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("memory on Vulkan");
    if (!gpu_available()) {
        return suite;
    }
    TCase *memory = add_case(suite, "memory");
    tcase_add_loop_test(memory, odd_sizes_arrive_whole, 0, GPU_BOARD_COUNT);
    tcase_add_loop_test(memory, downloads_use_cached_memory_if_there_is_any, 0, 3);
    tcase_add_loop_test(memory, buffers_larger_than_the_device_are_streamed, 0, 2);
    tcase_add_loop_test(memory, a_launch_that_cannot_fit_fails_and_spoils_nothing, 0, 2);
    tcase_add_loop_test(memory, the_largest_binding_can_be_made_and_larger_buffers_are_streamed, 0,
                        2);
    tcase_add_loop_test(memory, freed_memory_is_used_again, 0, 2);
    tcase_add_test(memory, small_buffers_share_allocations_and_no_bytes);
    tcase_add_test(memory, staging_runs_ahead_of_the_device);
    tcase_add_test(memory, an_arena_is_enough_for_the_host);
    return suite;
}
