/* What each call accepts, what it refuses, and what native code is given. */
#include "fixture.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void open_pool(void) {
    open_context(PARRUN_CONFIG(.threads = 3), 0);
}

static void never_release(void *user, void *block, size_t size) {
    ck_abort_msg("released %zu bytes at %p for %p", size, block, user);
}

START_TEST(bad_configs_are_refused) {
    const parrun_config bad[] = {{0},
                                 PARRUN_CONFIG(.arena_size = 1 << 20),
                                 PARRUN_CONFIG(.release = never_release),
                                 PARRUN_CONFIG(.isa = 99),
                                 PARRUN_CONFIG(.threads = UINT32_MAX),
                                 PARRUN_CONFIG(.backend = "cuda"),
                                 PARRUN_CONFIG(.backend = "alph"),
                                 PARRUN_CONFIG(.backend = "alpha:"),
                                 PARRUN_CONFIG(.backend = "alpha:-1"),
                                 PARRUN_CONFIG(.backend = "alpha:1x"),
                                 PARRUN_CONFIG(.backend = "alpha:4294967296")};
    for (size_t i = 0; i < PARRUN_COUNT_OF(bad); i++) {
        ck_assert_msg(try_open(bad[i], 1) == PARRUN_INVALID, "config %zu", i);
        ck_assert_ptr_null(context);
    }
}
END_TEST

START_TEST(a_failed_open_says_why) {
    static char arena[256];
    const uint32_t absent = 1U << 20;
    const struct {
        parrun_config config;
        const char *cause;
    } bad[] = {{PARRUN_CONFIG(.release = never_release), "both allocate and release"},
               {PARRUN_CONFIG(.arena = arena, .arena_size = sizeof arena), "no memory for the"},
               {PARRUN_CONFIG(.isa = 99), "isa names no instruction set"},
               {PARRUN_CONFIG(.backend = "cuda"), "there is no backend 'cuda'"},
               {PARRUN_CONFIG(.backend = "alpha:1x"), "'1x' is no device's number"},
               {PARRUN_CONFIG(.threads = UINT32_MAX), "the most threads is"},
               {PARRUN_CONFIG(.processors = &absent, .processor_count = 1), "bind a worker"},
               {PARRUN_CONFIG(.threads = 1), "no backend 'gpu', which $PARRUN_BACKEND names"}};
    for (size_t i = 0; i < PARRUN_COUNT_OF(bad); i++) {
        char message[PARRUN_MESSAGE_SIZE] = "";
        parrun_config config = bad[i].config;
        config.message = message;
        config.message_size = sizeof message;
        setenv("PARRUN_BACKEND", config.threads == 1 ? "gpu" : "", 1);
        ck_assert(try_open(config, 1) != PARRUN_OK);
        ck_assert_msg(strstr(message, bad[i].cause) != NULL, "config %zu: %s", i, message);
    }
    unsetenv("PARRUN_BACKEND");
    char cut[] = "........";
    try_open(PARRUN_CONFIG(.backend = "cuda", .message = cut, .message_size = 6), 1);
    ck_assert_mem_eq(cut, "there\0..", sizeof cut);
}
END_TEST

START_TEST(bad_lists_of_backends_are_refused) {
    parrun_backend later = mock_backends[0];
    later.version++;
    parrun_backend extended = mock_backends[0];
    extended.reserved = 1;
    const parrun_backend *const pool = parrun_backend_pthread();
    const parrun_backend *const bad[][2] = {
        {&mock_backends[0], pool}, {pool, NULL}, {pool, &later}, {pool, &extended}};
    const parrun_backend *const five[] = {pool, pool, pool, pool, pool};
    for (size_t i = 0; i < PARRUN_COUNT_OF(bad); i++) {
        ASSERT_STATUS(parrun_open_with(NULL, bad[i], 2, &context), PARRUN_INVALID);
    }
    ASSERT_STATUS(parrun_open_with(NULL, five, 0, &context), PARRUN_INVALID);
    ASSERT_STATUS(parrun_open_with(NULL, five, 5, &context), PARRUN_INVALID);
}
END_TEST

static parrun_status open_with_pool_of(size_t backend_size, size_t scheduler_size,
                                       uint32_t reserved) {
    static struct {
        parrun_backend backend;
        void *later_backend_slot;
        parrun_scheduler scheduler;
        void *later_scheduler_slot;
    } pool;
    pool.backend = *parrun_backend_pthread();
    pool.scheduler = *pool.backend.scheduler;
    pool.backend.scheduler = &pool.scheduler;
    pool.backend.size = (uint32_t)backend_size;
    pool.scheduler.size = (uint32_t)scheduler_size;
    pool.scheduler.reserved = reserved;
    const parrun_backend *const backends[] = {&pool.backend};
    parrun_context *opened;
    const parrun_status status = parrun_open_with(NULL, backends, 1, &opened);
    parrun_close(opened);
    return status;
}

START_TEST(tables_of_the_first_release_and_later_ones_are_taken) {
    const size_t slot = sizeof(void *);
    const size_t backend = 16 + 15 * slot;
    const size_t scheduler = 8 + 11 * slot;
    ASSERT_OK(open_with_pool_of(backend, scheduler, 0));
    ASSERT_OK(open_with_pool_of(sizeof(parrun_backend) + slot, sizeof(parrun_scheduler) + slot, 0));
    ASSERT_STATUS(open_with_pool_of(backend - slot, scheduler, 0), PARRUN_INVALID);
    ASSERT_STATUS(open_with_pool_of(backend, scheduler - slot, 0), PARRUN_INVALID);
    ASSERT_STATUS(open_with_pool_of(backend, scheduler, 1), PARRUN_INVALID);
}
END_TEST

START_TEST(descriptors_of_other_releases_are_read_by_their_size) {
    struct {
        parrun_config config;
        uint64_t later_member;
    } longer = {.config = {.size = sizeof longer, .threads = 3}, .later_member = 1};
    ASSERT_STATUS(parrun_open(&longer.config, &context), PARRUN_INVALID);
    longer.later_member = 0;
    ASSERT_OK(parrun_open(&longer.config, &context));
    close_context();

    const parrun_config shorter = {
        .size = offsetof(parrun_config, backend), .threads = 3, .backend = "unread"};
    ASSERT_OK(parrun_open(&shorter, &context));
    ck_assert_uint_eq(parrun_context_threads(context), 3);
    parrun_memory_use use = {.size = offsetof(parrun_memory_use, host_peak), .host_peak = 1};
    ASSERT_OK(parrun_context_get_memory_use(context, &use));
    ck_assert_uint_gt(use.host, 0);
    ck_assert_uint_eq(use.host_peak, 1);
}
END_TEST

START_TEST(null_is_invalid_or_ignored) {
    parrun_buffer *buffer;
    parrun_kernel *kernel;
    parrun_job *job;
    int descriptor;
    open_pool();
    const parrun_range both[] = {whole(new_buffer(64)), whole(new_buffer(64))};
    const parrun_status statuses[] = {
        parrun_open(NULL, NULL),
        parrun_context_get_memory_use(context, NULL),
        parrun_context_get_device(NULL, 0, NULL),
        parrun_context_get_device(context, 0, NULL),
        parrun_buffer_create(NULL, 1, 0, &buffer),
        parrun_buffer_create(context, 1, 0, NULL),
        parrun_buffer_wrap(context, NULL, 1, 0, &buffer),
        parrun_buffer_acquire(NULL, PARRUN_READ, NULL),
        parrun_buffer_release(NULL),
        parrun_kernel_create(context, NULL, &kernel),
        parrun_kernel_create(NULL, &mixers[ON_POOL], &kernel),
        parrun_job_create(NULL, &job),
        parrun_job_rewind(NULL),
        parrun_launch(NULL, NULL, NULL, NULL, &PARRUN_GRID(1)),
        parrun_launch(new_job(), NULL, NULL, NULL, &PARRUN_GRID(1)),
        parrun_launch_static(new_job(), NULL, NULL, NULL, &PARRUN_GRID(1)),
        parrun_launch_static(new_job(), &mixers[ON_POOL], NULL, NULL, &PARRUN_GRID(1)),
        parrun_copy(new_job(), &PARRUN_COPY(.input = whole(NULL), .output = whole(NULL))),
        parrun_launch_static(new_job(), &mixers[ON_POOL], both, &(uint32_t){0}, NULL),
        parrun_copy(new_job(), NULL),
        parrun_copy(new_job(), &(parrun_copy_desc){.size = 0}),
        parrun_prepare(NULL),
        parrun_submit(NULL),
        parrun_run(NULL),
        parrun_wait(NULL, 0),
        parrun_cancel(NULL),
        parrun_job_get_fd(NULL, &descriptor),
        parrun_job_get_fd(new_job(), NULL),
        parrun_job_set_timed(NULL, 1),
        parrun_job_get_step(NULL, 0, NULL)};
    for (size_t i = 0; i < PARRUN_COUNT_OF(statuses); i++) {
        ck_assert_msg(statuses[i] == PARRUN_INVALID, "call %zu", i);
    }
    ck_assert(buffer == NULL && kernel == NULL && job == NULL);
    ck_assert_str_eq(parrun_job_error(NULL), "invalid argument");
    parrun_buffer_destroy(NULL);
    parrun_kernel_destroy(NULL);
    parrun_job_destroy(NULL);
    parrun_close(NULL);
}
END_TEST

START_TEST(bad_buffers_are_refused) {
    parrun_buffer *buffer;
    open_pool();
    ASSERT_STATUS(parrun_buffer_create(context, SIZE_MAX, 0, &buffer), PARRUN_INVALID);
    ASSERT_STATUS(parrun_buffer_create(context, 1, 1U << 31, &buffer), PARRUN_INVALID);
    ASSERT_STATUS(parrun_buffer_acquire(new_buffer(1), (parrun_access)0, NULL), PARRUN_INVALID);
}
END_TEST

START_TEST(bad_kernels_are_refused) {
    static const parrun_binding bindings[][2] = {
        {{.access = 0}, {.access = PARRUN_READ, .number = 1}},
        {{.access = PARRUN_READ}, {.access = PARRUN_READ}},
        {{.access = PARRUN_READ}, {.access = PARRUN_READ, .set = 4}},
        {{.access = PARRUN_READ}, {PARRUN_WRITE, PARRUN_BINDING_UNIFORM, 1, 0, 0}},
        {{.access = PARRUN_READ}, {.access = PARRUN_READ, .element = 2}},
        {{.access = PARRUN_READ}, {.access = PARRUN_READ, .number = 1, .element = 1}},
        {{.access = PARRUN_READ, .element = 1}, {.access = PARRUN_READ, .element = 2}}};
    static const uint32_t text[5] = {0x72657623};
    parrun_kernel_desc bad[15];
    for (size_t i = 0; i < PARRUN_COUNT_OF(bad); i++) {
        bad[i] = mixers[ON_ALPHA];
        bad[i].bindings = i < PARRUN_COUNT_OF(bindings) ? bindings[i] : bad[i].bindings;
    }
    bad[12].version++;
    bad[13].spirv = NULL;
    bad[14].spirv = text;
    bad[7].spirv_words = 1;
    bad[8].constant_bytes = 3;
    bad[9].constant_bytes = PARRUN_MAX_CONSTANT_BYTES + 4;
    bad[10].binding_count = PARRUN_MAX_BINDINGS + 1;
    bad[11].bindings = NULL;
    open_pool();
    for (size_t i = 0; i < PARRUN_COUNT_OF(bad); i++) {
        parrun_kernel *kernel;
        ck_assert_msg(parrun_kernel_create(context, &bad[i], &kernel) == PARRUN_INVALID,
                      "kernel %zu", i);
    }
}
END_TEST

START_TEST(bad_ranges_are_refused_with_the_cause) {
    uint8_t bytes[100];
    parrun_buffer *fixed;
    parrun_buffer *foreign;
    parrun_context *other;
    open_pool();
    ASSERT_OK(parrun_open(NULL, &other));
    ASSERT_OK(parrun_buffer_create(other, 100, 0, &foreign));
    ASSERT_OK(parrun_buffer_create(context, 100, PARRUN_BUFFER_READ_ONLY, &fixed));
    parrun_buffer *plain = new_buffer(100);
    const struct {
        parrun_range from, to;
        const char *cause;
    } bad[] = {{{fixed, 101, 0}, whole(plain), "outside"},
               {{fixed, 50, 51}, whole(plain), "outside"},
               {{fixed, 2, SIZE_MAX}, whole(plain), "outside"},
               {whole(fixed), {plain, 1, 0}, "do not fit"},
               {{plain, 0, 51}, {plain, 49, 0}, "overlap"},
               {whole(wrap(bytes, 50)), whole(wrap(bytes + 49, 50)), "overlap"},
               {whole(plain), whole(fixed), "read-only"},
               {whole(foreign), whole(plain), "another context"}};
    for (size_t i = 0; i < PARRUN_COUNT_OF(bad); i++) {
        parrun_job *job = new_job();
        ASSERT_STATUS(parrun_copy(job, &PARRUN_COPY(.input = bad[i].from, .output = bad[i].to)),
                      PARRUN_INVALID);
        ASSERT_CONTAINS(parrun_job_error(job), bad[i].cause);
    }
    parrun_close(other);
}
END_TEST

START_TEST(the_first_error_is_remembered_until_a_rewind) {
    open_pool();
    parrun_buffer *buffer = new_buffer(100);
    parrun_job *job = new_job();
    record_mix(job, &mixers[ON_POOL], whole(buffer), whole(buffer), 1);
    record_mix(job, &mixers[ON_POOL], (parrun_range){buffer, 0, 101}, whole(buffer), 1);
    parrun_copy(job, &PARRUN_COPY(.input = whole(buffer), .output = whole(buffer)));
    ASSERT_STATUS(parrun_submit(job), PARRUN_INVALID);
    ASSERT_STATUS(parrun_wait(job, PARRUN_FOREVER), PARRUN_INVALID);
    ck_assert_str_eq(parrun_job_error(job),
                     "mix: range 0, of 101 bytes at 0, is outside its buffer of 100");
    assert_all(buffer, 0);

    ASSERT_OK(parrun_job_rewind(job));
    ck_assert_str_eq(parrun_job_error(job), "");
    record_mix(job, &mixers[ON_POOL], whole(buffer), whole(buffer), 1);
    ASSERT_OK(parrun_run(job));
    assert_all(buffer, 1);
}
END_TEST

START_TEST(empty_buffers_and_grids_do_nothing) {
    open_context(PARRUN_CONFIG(.backend = _i == 0 ? "pthread" : "alpha"), 1);
    parrun_buffer *empty = wrap(NULL, 0);
    parrun_buffer *buffer = new_buffer(100);
    const parrun_range ranges[] = {whole(buffer), whole(buffer)};
    const parrun_range nothing[] = {whole(empty), {buffer, 100, 0}};
    const uint32_t salt = 0;
    parrun_job *job = new_job();
    parrun_copy(job, &PARRUN_COPY(.input = whole(empty), .output = whole(buffer)));
    parrun_launch_static(job, &mixers[ANYWHERE], ranges, &(uint32_t){1}, &PARRUN_GRID(2, 0));
    parrun_launch_static(job, &mixers[ANYWHERE], nothing, &salt, &PARRUN_GRID(1));
    ASSERT_OK(parrun_run(job));
    assert_all(buffer, 0);
    assert_all(empty, 0);
}
END_TEST

#define SCRATCH_BYTES 100U

/* Adds the constant to each group's byte, if the call is as the header promises. */
static void check_call(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    uint8_t *marks = call->bindings[0].data;
    volatile uint8_t *scratch = call->scratch;
    for (uint64_t group = begin; group < end; group++) {
        scratch[SCRATCH_BYTES - 1] = (uint8_t)group;
        usleep(50);
        if (scratch[SCRATCH_BYTES - 1] == (uint8_t)group && (uintptr_t)scratch % 64 == 0 &&
            call->groups[0] == 5 && call->groups[1] == 4 && call->groups[2] == 3 &&
            call->user == &context && (uintptr_t)call->constants % 8 == 0) {
            marks[group] += *(const uint8_t *)call->constants;
        }
    }
}

START_TEST(native_code_gets_each_group_once_with_its_own_scratch) {
    static const parrun_binding binding = {.access = PARRUN_READ_WRITE};
    parrun_kernel_desc desc =
        PARRUN_KERNEL(.native = check_call, .bindings = &binding, .binding_count = 1,
                      .constant_bytes = 4, .scratch_bytes = SCRATCH_BYTES, .group_work = 1U << 20,
                      .user = &context);
    uint8_t constants[4] = {9};
    parrun_kernel *kernel;
    open_pool();
    parrun_range range = whole(new_buffer(5 * 4 * 3));
    parrun_job *job = new_job();
    ASSERT_OK(parrun_kernel_create(context, &desc, &kernel));
    parrun_launch(job, kernel, &range, constants, &PARRUN_GRID(5, 4, 3));
    memset(&desc, 0, sizeof desc);
    constants[0] = 0;
    ASSERT_OK(parrun_run(job));
    assert_all(range.buffer, 9);
}
END_TEST

START_TEST(the_form_for_the_instruction_set_is_chosen) {
    parrun_kernel_desc desc = mixers[ON_POOL];
    desc.native = check_call;
    desc.native_for[PARRUN_ISA_PLAIN] = mixers[ON_POOL].native;
    desc.native_for[PARRUN_ISA_SSE2] = desc.native_for[PARRUN_ISA_NEON] = check_call;
    setenv("PARRUN_ISA", "mmx", 1);
    ASSERT_STATUS(parrun_open(NULL, &context), PARRUN_INVALID);
    setenv("PARRUN_ISA", "plain", 1);
    open_pool();
    ck_assert_str_eq(parrun_isa_name(parrun_context_isa(context)), "plain");
    parrun_buffer *buffer = new_buffer(100);
    parrun_job *job = new_job();
    record_mix(job, &desc, whole(buffer), whole(buffer), 1);
    ASSERT_OK(parrun_run(job));
    assert_all(buffer, 1);
    close_context();
}
END_TEST

START_TEST(a_child_process_is_refused_and_the_parent_goes_on) {
    int status;
    open_pool();
    parrun_buffer *buffer = new_buffer(100);
    parrun_job *job = new_job();
    record_mix(job, &mixers[ON_POOL], whole(buffer), whole(buffer), 1);
    const pid_t child = fork();
    if (child == 0) {
        const bool is_refused = parrun_run(job) == PARRUN_FORKED &&
                                parrun_buffer_acquire(buffer, PARRUN_READ, NULL) == PARRUN_FORKED;
        parrun_job_destroy(job);
        parrun_close(context);
        _exit(!is_refused);
    }
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    ASSERT_OK(parrun_run(job));
    assert_all(buffer, 1);
}
END_TEST

START_TEST(statuses_types_and_features_have_names) {
    for (parrun_status status = PARRUN_OK; status <= PARRUN_END; status++) {
        ck_assert_str_ne(parrun_status_text(status), "unknown status");
    }
    for (parrun_type type = PARRUN_U8; type <= PARRUN_C128; type++) {
        ck_assert_int_eq(parrun_type_named(parrun_type_name(type)), type);
        ck_assert_uint_eq(8 * parrun_type_size(type),
                          strtoul(parrun_type_name(type) + 1, NULL, 10));
    }
    ck_assert_int_eq(parrun_type_named("f128"), PARRUN_NO_TYPE);
    ck_assert_ptr_null(parrun_type_name(PARRUN_NO_TYPE));
    ck_assert_str_eq(parrun_feature_name(PARRUN_FEATURE_FLOAT_CONTROLS64), "float-controls64");
    ck_assert_ptr_null(parrun_feature_name(PARRUN_FEATURE_F64 | PARRUN_FEATURE_F16));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("arguments");
    TCase *tests = add_core_case(suite, "refused");
    tcase_add_test(tests, bad_configs_are_refused);
    tcase_add_test(tests, a_failed_open_says_why);
    tcase_add_test(tests, bad_lists_of_backends_are_refused);
    tcase_add_test(tests, tables_of_the_first_release_and_later_ones_are_taken);
    tcase_add_test(tests, null_is_invalid_or_ignored);
    tcase_add_test(tests, bad_buffers_are_refused);
    tcase_add_test(tests, bad_kernels_are_refused);
    tcase_add_test(tests, bad_ranges_are_refused_with_the_cause);
    tcase_add_test(tests, the_first_error_is_remembered_until_a_rewind);
    tcase_add_test(tests, a_child_process_is_refused_and_the_parent_goes_on);
    tests = add_core_case(suite, "accepted");
    tcase_add_test(tests, descriptors_of_other_releases_are_read_by_their_size);
    tcase_add_loop_test(tests, empty_buffers_and_grids_do_nothing, 0, 2);
    tcase_add_test(tests, native_code_gets_each_group_once_with_its_own_scratch);
    tcase_add_test(tests, the_form_for_the_instruction_set_is_chosen);
    tcase_add_test(tests, statuses_types_and_features_have_names);
    return suite;
}
