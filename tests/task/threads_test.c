/* The workers' settings, and the machines and programs that thread pools meet in the field. */
#include "../../backends/pthread/processors.h"
#include "port/float_mode.h"
#include "support.h"

#include <fenv.h>
#include <float.h>
#include <ftw.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* ---- Settings ---- */

typedef struct worker_view {
    char name[16];
    cpu_set_t processors;
    sigset_t blocked;
    size_t stack_size;
    int policy;
    size_t starts, stops;
} worker_view;

static worker_view views[3];

static void look_at_worker(void *started, uint32_t worker) {
    worker_view *view = &views[worker];
    pthread_attr_t attributes;
    pthread_getname_np(pthread_self(), view->name, sizeof view->name);
    pthread_sigmask(SIG_BLOCK, NULL, &view->blocked);
    sched_getaffinity(0, sizeof view->processors, &view->processors);
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, &view->stack_size);
    pthread_attr_destroy(&attributes);
    view->policy = (int)syscall(SYS_sched_getscheduler, 0); /* musl's own call always fails */
    view->starts++;
    bump(started);
}

static void note_stop(void *started, uint32_t worker) {
    (void)started;
    views[worker].stops++;
}

static void open_and_look(parrun_config config) {
    static size_t started;
    close_context();
    started = 0;
    memset(views, 0, sizeof views);
    config.worker_start = look_at_worker;
    config.worker_stop = note_stop;
    config.worker_user = &started;
    ASSERT_OK(try_open(config));
    await_count(&started, parrun_context_threads(context) - 1);
}

static uint32_t first_processor(void) {
    cpu_set_t allowed;
    uint32_t processor = 0;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    while (!CPU_ISSET(processor, &allowed)) {
        processor++;
    }
    return processor;
}

START_TEST(workers_have_the_configs_settings_and_call_its_hooks) {
    const uint32_t processors[] = {first_processor(), first_processor()};
    open_and_look(PARRUN_CONFIG(.processors = processors, .processor_count = 2,
                                .policy = PARRUN_POLICY_BATCH, .stack_size = 5 << 20,
                                .thread_name = "a-very-long-name-indeed"));
    ck_assert_uint_eq(parrun_context_threads(context), 3);
    close_context();
    ck_assert_str_eq(views[0].name, "a-very-long-n-0");
    ck_assert_str_eq(views[1].name, "a-very-long-n-1");
    for (size_t i = 0; i < 2; i++) {
        ck_assert(CPU_COUNT(&views[i].processors) == 1 &&
                  CPU_ISSET(processors[0], &views[i].processors));
        ck_assert_int_eq(views[i].policy, SCHED_BATCH);
        ck_assert_uint_eq(views[i].stack_size >> 20, 5);
        ck_assert(views[i].starts == 1 && views[i].stops == 1);
    }
}
END_TEST

START_TEST(the_default_stack_does_not_depend_on_the_c_library) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    ck_assert_int_eq(pthread_setattr_default_np(&small), 0);
    pthread_attr_destroy(&small);
    open_and_look(PARRUN_CONFIG(.threads = 2));
    ck_assert_uint_eq(views[0].stack_size >> 20, 2);
    ck_assert_str_eq(views[0].name, "parrun-0");
}
END_TEST

START_TEST(a_real_time_policy_is_set_or_refused) {
    const parrun_config config =
        PARRUN_CONFIG(.threads = 2, .policy = PARRUN_POLICY_FIFO, .priority = 1);
    const parrun_status status = try_open(config);
    if (status != PARRUN_OK) {
        ASSERT_STATUS(status, PARRUN_SYSTEM);
        return;
    }
    open_and_look(config);
    ck_assert_int_eq(views[0].policy, SCHED_FIFO);
    ck_assert_uint_eq(fibonacci(context, 20), 6765);
}
END_TEST

START_TEST(impossible_settings_are_refused) {
    const uint32_t absent = 1000000;
    const parrun_config wrong[] = {
        PARRUN_CONFIG(.threads = 1000000),
        PARRUN_CONFIG(.threads = 2, .policy = 99),
        PARRUN_CONFIG(.threads = 2, .priority = 5),
        PARRUN_CONFIG(.threads = 2, .policy = PARRUN_POLICY_FIFO, .priority = 1000),
        PARRUN_CONFIG(.processor_count = 1),
        PARRUN_CONFIG(.processors = &absent, .processor_count = 1)};
    ASSERT_STATUS(try_open(wrong[_i]), PARRUN_INVALID);
}
END_TEST

/* ---- Quotas and masks ---- */

typedef struct quota_case {
    const char *groups;
    const char *files[3][2];
    uint32_t processors;
} quota_case;

static const quota_case quota_cases[] = {
    {"0::/a/b\n", {{"a/b/cpu.max", "250000 100000\n"}}, 3},
    {"0::/a/b\n", {{"a/b/cpu.max", "max 100000\n"}, {"a/cpu.max", "200000 100000\n"}}, 2},
    {"0::/a/b\n", {{"a/b/cpu.max", "800000 100000\n"}, {"cpu.max", "5000 100000\n"}}, 1},
    {"0::/not/visible\n", {{"cpu.max", "400000 100000\n"}}, 4},
    {"0::/\n", {{"cpu.max", "max 100000\n"}}, UINT32_MAX},
    {"0::/\n", {{"cpu.max", "100000 0\n"}}, UINT32_MAX},
    {"5:cpuset:/x\n4:cpu,cpuacct:/a/b\n0::/\n",
     {{"cpu/a/b/cpu.cfs_quota_us", "-1\n"},
      {"cpu/a/cpu.cfs_quota_us", "150000\n"},
      {"cpu/a/cpu.cfs_period_us", "50000\n"}},
     3},
    {"nonsense", {{NULL}}, UINT32_MAX}};

static void write_file(const char *root, const char *folder, const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s/%s", root, folder, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "w");
    ck_assert(file != NULL && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

START_TEST(the_tightest_quota_of_a_group_and_its_ancestors_counts) {
    const quota_case *each = &quota_cases[_i];
    char root[] = "/tmp/parrun-quota-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(root));
    write_file(root, "proc/self", "cgroup", each->groups);
    for (size_t i = 0; i < PARRUN_COUNT_OF(each->files) && each->files[i][0] != NULL; i++) {
        write_file(root, "sys/fs/cgroup", each->files[i][0], each->files[i][1]);
    }
    const uint32_t processors = parrun_pool_quota(root);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    ck_assert_uint_eq(processors, each->processors);
}
END_TEST

static void confine_to_one_processor(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(first_processor(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
}

START_TEST(the_default_threads_follow_the_mask_and_include_a_worker) {
    cpu_set_t allowed;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    open_threads(0);
    ck_assert_uint_eq(
        parrun_context_threads(context),
        parrun_max(2, parrun_min((uint64_t)CPU_COUNT(&allowed), parrun_pool_quota(""))));
    confine_to_one_processor();
    ck_assert_uint_eq(parrun_pool_processors(), 1);
    open_threads(0);
    ck_assert_uint_eq(parrun_context_threads(context), 2);
}
END_TEST

/* ---- Too few processors, slow ones and idle ones ---- */

static void stall(void *released, uint32_t worker) {
    (void)worker;
    await_count(released, 1);
}

START_TEST(nobody_waits_for_workers_that_have_not_started) {
    size_t released = 0;
    ASSERT_OK(
        try_open(PARRUN_CONFIG(.threads = 8, .worker_start = stall, .worker_user = &released)));
    ASSERT_OK(do_some_of_everything());
    bump(&released);
    close_context();
}
END_TEST

START_TEST(eight_threads_share_one_processor) {
    confine_to_one_processor();
    open_threads(8);
    for (int i = 0; i < 50; i++) {
        ASSERT_OK(do_some_of_everything());
    }
}
END_TEST

static uint64_t cpu_ns_while_idle(uint64_t duration) {
    struct timespec times[2];
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &times[0]);
    sleep_ns(duration);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &times[1]);
    return (uint64_t)((times[1].tv_sec - times[0].tv_sec) * (int64_t)PARRUN_NS_PER_SECOND +
                      (times[1].tv_nsec - times[0].tv_nsec));
}

static parrun_status wait_for_task(void *task, parrun_task *self) {
    (void)self;
    return parrun_task_wait(task, PARRUN_FOREVER);
}

static parrun_status sleep_long(void *user, parrun_task *self) {
    (void)user;
    (void)self;
    sleep_ns(500 * MILLISECOND);
    return PARRUN_OK;
}

/* One thread that went on spinning would take up to 200 ms. */
START_TEST(idle_workers_and_waiters_use_no_processor) {
    ASSERT_OK(try_open(PARRUN_CONFIG(.threads = 4, .spin_ns = (uint64_t)_i)));
    for (int i = 0; i < 10; i++) {
        ASSERT_OK(do_some_of_everything());
        sleep_ns(5 * MILLISECOND);
    }
    start(PARRUN_TASK(.run = wait_for_task, .user = start(PARRUN_TASK(.run = sleep_long))));
    sleep_ns(50 * MILLISECOND);
    ck_assert_uint_le(cpu_ns_while_idle(200 * MILLISECOND), 10 * MILLISECOND);
}
END_TEST

START_TEST(spinning_lasts_as_long_as_the_config_says) {
    ASSERT_OK(try_open(PARRUN_CONFIG(.threads = 2, .spin_ns = 600 * MILLISECOND)));
    ck_assert_uint_eq(fibonacci(context, 10), 55);
    sleep_ns(50 * MILLISECOND);
    const uint64_t spinning = cpu_ns_while_idle(200 * MILLISECOND);
    sleep_ns(1000 * MILLISECOND);
    ck_assert_uint_gt(spinning, 2 * cpu_ns_while_idle(200 * MILLISECOND));
}
END_TEST

typedef struct moody_loop {
    bool is_heavy;
    size_t items_by_workers;
} moody_loop;

static parrun_status run_moody(void *user, const parrun_tile *tile) {
    moody_loop *loop = user;
    if (loop->is_heavy) {
        sleep_ns(MILLISECOND * (tile->end[0] - tile->begin[0]));
        PARRUN_FETCH_ADD(&loop->items_by_workers, tile->worker != 0, PARRUN_RELAXED);
    }
    return PARRUN_OK;
}

START_TEST(a_loop_that_was_brief_still_gets_help_when_it_is_long) {
    moody_loop loop = {0};
    open_threads(2);
    for (int i = 0; i <= 10; i++) {
        loop.is_heavy = i == 10;
        sleep_ns(2 * MILLISECOND);
        ASSERT_OK(
            parrun_loop(context, &PARRUN_LOOP(.count = {200}, .body = run_moody, .user = &loop)));
    }
    ck_assert_uint_gt(loop.items_by_workers, 0);
}
END_TEST

typedef struct big_little {
    uint32_t slow_worker;
    size_t slow_items;
} big_little;

static parrun_status run_at_own_speed(void *user, const parrun_tile *tile) {
    big_little *machine = user;
    for (size_t i = tile->begin[0]; i < tile->end[0]; i++) {
        PARRUN_FETCH_ADD(&machine->slow_items, tile->worker == machine->slow_worker,
                         PARRUN_RELAXED);
        sleep_ns(tile->worker == machine->slow_worker ? 8 * MILLISECOND : 2 * MILLISECOND);
    }
    return PARRUN_OK;
}

/* An even split would give it 100 items, and a perfect one 31. */
START_TEST(the_others_take_a_slow_threads_share) {
    big_little machine = {.slow_worker = (uint32_t)_i};
    open_threads(4);
    ASSERT_OK(parrun_loop(
        context, &PARRUN_LOOP(.count = {400}, .body = run_at_own_speed, .user = &machine)));
    ck_assert_uint_lt(machine.slow_items, 75);
}
END_TEST

/* ---- Signals, refused threads and floating-point modes ---- */

/* The signal is blocked only after the workers have started. One that took it would end the test.
 */
START_TEST(workers_never_take_the_applications_signals) {
    sigset_t wanted;
    int received = 0;
    open_and_look(PARRUN_CONFIG(.threads = 4));
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &wanted, NULL);
    for (int i = 0; i < 20; i++) {
        kill(getpid(), SIGTERM);
        ASSERT_OK(do_some_of_everything());
        ck_assert(sigwait(&wanted, &received) == 0 && received == SIGTERM);
    }
    pthread_sigmask(SIG_UNBLOCK, &wanted, NULL);
    ck_assert(sigismember(&views[2].blocked, SIGINT) && sigismember(&views[2].blocked, SIGRTMIN));
    ck_assert(!sigismember(&views[2].blocked, SIGSEGV));
}
END_TEST

static int creations_allowed = -1;

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument) {
    if (creations_allowed >= 0 && creations_allowed-- == 0) {
        return EAGAIN;
    }
    return __real_pthread_create(thread, attributes, run, argument);
}

START_TEST(a_refused_thread_means_fewer_workers_or_an_error) {
    creations_allowed = _i;
    const parrun_status status = try_open(PARRUN_CONFIG(.threads = 5));
    ASSERT_STATUS(status, _i == 0 ? PARRUN_SYSTEM : PARRUN_OK);
    if (status == PARRUN_OK) {
        ck_assert_uint_eq(parrun_context_threads(context), (uint32_t)_i + 1);
        ASSERT_OK(do_some_of_everything());
    }
}
END_TEST

/* Shows the rounding direction, and whether subnormals are flushed. */
static uint64_t float_fingerprint(void) {
    static volatile float one = 1;
    static volatile float least = FLT_MIN;
    const float results[] = {one / 3 - (-one / 3) + one / 10, least / 3};
    uint64_t bits;
    memcpy(&bits, results, sizeof bits);
    return bits;
}

typedef struct mode_check {
    uint64_t expected;
    size_t arrivals;
} mode_check;

static void check_mode(void *user) {
    mode_check *check = user;
    REQUIRE(float_fingerprint() == check->expected);
    meet(&check->arrivals, (peek(&check->arrivals) / 2 + 1) * 2);
}

static void check_mode_in_loop(void *check, size_t begin, size_t end) {
    REQUIRE(end == begin + 1);
    check_mode(check);
}

static void check_mode_in_job(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    check_mode_in_loop((void *)call->user, (size_t)begin, (size_t)end);
}

static parrun_status check_mode_in_task(void *check, parrun_task *self) {
    (void)self;
    check_mode(check);
    return PARRUN_OK;
}

/* Each kind of work comes in pairs that meet, so one of each pair runs on a worker. */
static void check_mode_everywhere(void) {
    mode_check check = {.expected = float_fingerprint()};
    parrun_fork fork;
    parrun_graph *graph;
    ASSERT_OK(parrun_for(context, 2, check_mode_in_loop, &check));
    ASSERT_OK(parrun_spawn(context, &fork, check_mode, &check));
    check_mode(&check);
    ASSERT_OK(parrun_join(&fork));
    parrun_task *task = start(PARRUN_TASK(.run = check_mode_in_task, .user = &check));
    check_mode(&check);
    ASSERT_OK(finish(task));
    parrun_job *job = native_job(check_mode_in_job, &check, 2);
    ASSERT_OK(parrun_submit(job));
    ASSERT_OK(parrun_wait(job, PATIENCE));
    ASSERT_OK(parrun_graph_create(context, &graph));
    parrun_graph_add_call(graph, check_mode_in_task, &check, NULL);
    parrun_graph_add_call(graph, check_mode_in_task, &check, NULL);
    ASSERT_OK(parrun_graph_run(graph));
    ck_assert_uint_eq(check.arrivals, 10);
    ck_assert_uint_eq(float_fingerprint(), check.expected);
}

#if defined(__SSE2__)
#define FLUSH_TO_ZERO 0x8040U
#elif defined(__aarch64__) || defined(__ARM_FP)
#define FLUSH_TO_ZERO (1U << 24)
#endif

START_TEST(work_runs_in_the_callers_floating_point_mode) {
    open_threads(3);
    const uint32_t usual = parrun_float_mode();
    const uint64_t nearest = float_fingerprint();
    fesetround(FE_DOWNWARD);
    ck_assert_uint_ne(float_fingerprint(), nearest);
    check_mode_everywhere();
#ifdef FLUSH_TO_ZERO
    parrun_set_float_mode(usual | FLUSH_TO_ZERO);
    ck_assert_uint_ne(float_fingerprint(), nearest);
    check_mode_everywhere();
#endif
    parrun_set_float_mode(usual);
    check_mode_everywhere();
}
END_TEST

static void take_fingerprint(void *fingerprint) {
    *(uint64_t *)fingerprint = float_fingerprint();
}

START_TEST(a_fork_that_is_taken_back_keeps_the_mode_of_its_spawning) {
    open_threads(2);
    const uint64_t nearest = float_fingerprint();
    for (int i = 0; i < 100; i++) {
        parrun_fork fork;
        uint64_t seen = 0;
        fesetround(FE_DOWNWARD);
        const uint64_t downward = float_fingerprint();
        REQUIRE(parrun_spawn(context, &fork, take_fingerprint, &seen) == PARRUN_OK);
        fesetround(FE_TONEAREST);
        REQUIRE(parrun_join(&fork) == PARRUN_OK);
        ck_assert_uint_eq(seen, downward);
        ck_assert_uint_eq(float_fingerprint(), nearest);
    }
}
END_TEST

/* ---- Deep recursion ---- */

#define TOWERS 48U
#define TOWER_HEIGHT 300U

static __thread size_t floors_on_stack;

static void climb(void *user);

static parrun_status climb_as_task(void *user, parrun_task *self) {
    (void)self;
    climb(user);
    return PARRUN_OK;
}

/* Each floor hands the next to another thread if it can, and waits for it. A waiter that took on
 * another tower would come to hold more floors than one tower has. */
static void climb(void *user) {
    size_t above = *(size_t *)user - 1;
    parrun_fork fork;
    REQUIRE(++floors_on_stack + above <= TOWER_HEIGHT);
    if (above % 2 == 1) {
        REQUIRE(parrun_spawn(context, &fork, climb, &above) == PARRUN_OK);
        sleep_ns(above % 20 == 1);
        REQUIRE(parrun_join(&fork) == PARRUN_OK);
    } else if (above != 0) {
        parrun_task *task = start(PARRUN_TASK(.run = climb_as_task, .user = &above));
        sleep_ns(above % 20 == 0);
        REQUIRE(finish(task) == PARRUN_OK);
    }
    floors_on_stack--;
}

START_TEST(helping_grows_no_stack_beyond_a_serial_runs) {
    size_t height = TOWER_HEIGHT;
    open_nth(_i);
    parrun_task *towers = new_group(NULL);
    for (size_t i = 0; i < TOWERS; i++) {
        start(PARRUN_TASK(.run = climb_as_task, .user = &height, .parent = towers));
    }
    ASSERT_OK(finish(towers));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("threads");
    TCase *settings = add_pool_case(suite, "settings");
    tcase_add_test(settings, workers_have_the_configs_settings_and_call_its_hooks);
    tcase_add_test(settings, the_default_stack_does_not_depend_on_the_c_library);
    tcase_add_test(settings, a_real_time_policy_is_set_or_refused);
    tcase_add_loop_test(settings, impossible_settings_are_refused, 0, 6);
    TCase *field = add_pool_case(suite, "field");
    tcase_add_loop_test(field, the_tightest_quota_of_a_group_and_its_ancestors_counts, 0,
                        PARRUN_COUNT_OF(quota_cases));
    tcase_add_test(field, the_default_threads_follow_the_mask_and_include_a_worker);
    tcase_add_test(field, nobody_waits_for_workers_that_have_not_started);
    tcase_add_test(field, eight_threads_share_one_processor);
    tcase_add_loop_test(field, idle_workers_and_waiters_use_no_processor, 0, 2);
    tcase_add_test(field, spinning_lasts_as_long_as_the_config_says);
    tcase_add_test(field, a_loop_that_was_brief_still_gets_help_when_it_is_long);
    tcase_add_loop_test(field, the_others_take_a_slow_threads_share, 0, 2);
    tcase_add_test(field, workers_never_take_the_applications_signals);
    tcase_add_loop_test(field, a_refused_thread_means_fewer_workers_or_an_error, 0, 5);
    tcase_add_test(field, work_runs_in_the_callers_floating_point_mode);
    tcase_add_test(field, a_fork_that_is_taken_back_keeps_the_mode_of_its_spawning);
    ADD_FOR_ALL_THREADS(field, helping_grows_no_stack_beyond_a_serial_runs);
    return suite;
}
