/* The ops over one-dimensional arrays as parts of a job: chains, scratch and wrong arguments. */
#include "ops/linear_rig.h"
#include "support/gpu.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static parrun_range fresh(parrun_context *context, size_t size) {
    parrun_range range = {0};
    ASSERT_OK(parrun_buffer_create(context, size, 0, &range.buffer));
    return range;
}

/* The greatest running sum of the values whose keys are below a threshold. */
static void record_chain(const rig *r, const array *keys, const array *values, const array *best,
                         uint32_t threshold) {
    const size_t count = keys->count;
    const parrun_range kept = fresh(r->context, 8);
    const parrun_range indices = fresh(r->context, 4 * count);
    const parrun_range chosen = fresh(r->context, 4 * count);
    const parrun_range sums = fresh(r->context, 4 * count);
    parrun_select(r->job,
                  &PARRUN_SELECT(.type = PARRUN_U32, .keep = PARRUN_KEEP_LESS,
                                 .operand = &threshold, .index_type = PARRUN_U32, .count = count,
                                 .input = keys->range, .output = indices, .count_out = kept));
    parrun_gather(r->job, &PARRUN_MOVE(.type = PARRUN_U32, .count = count, .extent = count,
                                       .count_in = kept, .input = values->range, .indices = indices,
                                       .output = chosen));
    parrun_scan(r->job, &PARRUN_SCAN(.type = PARRUN_U32, .count = count, .count_in = kept,
                                     .input = chosen, .output = sums));
    parrun_reduce(r->job, &PARRUN_REDUCE(.type = PARRUN_U32, .operation = PARRUN_OPERATION_MAX,
                                         .count = count, .count_in = kept, .input = sums,
                                         .output = best->range));
}

START_TEST(a_count_feeds_later_steps) {
    const uint32_t threshold = 1U << 30;
    rig r = rig_open(_i);
    array keys = array_create(&r, PARRUN_U32, 50021, false);
    array values = array_create(&r, PARRUN_U32, keys.count, false);
    array best = array_create(&r, PARRUN_U32, 1, false);
    const bool stays_on_device = r.site->board != NULL && r.site->device_memory == 0;
    record_chain(&r, &keys, &values, &best, threshold);
    for (int run = 0; run < 2; run++) {
        ASSERT_OK(parrun_buffer_acquire(keys.range.buffer, PARRUN_READ_WRITE, NULL));
        array_fill(&r, &keys, RANDOM);
        ASSERT_OK(parrun_buffer_release(keys.range.buffer));
        if (run == 0) {
            array_fill(&r, &values, RANDOM);
        }
        ASSERT_OK(parrun_prepare(r.job));
        const gpu_counters before = stays_on_device ? gpu_read_counters() : (gpu_counters){0};
        ASSERT_OK(parrun_run(r.job));
        if (stays_on_device) {
            ck_assert_uint_eq(gpu_read_counters().submissions - before.submissions, 1);
            ck_assert_uint_eq(gpu_read_counters().bytes_downloaded, before.bytes_downloaded);
        }
        array_fetch(&r, &best);
        uint32_t sum = 0;
        uint64_t greatest = 0;
        for (size_t i = 0; i < keys.count; i++) {
            sum += element(&keys, i).whole < threshold ? (uint32_t)element(&values, i).whole : 0;
            greatest = parrun_max(greatest, sum);
        }
        ck_assert_uint_eq(element(&best, 0).whole, greatest);
    }
    array_destroy(&keys);
    array_destroy(&values);
    array_destroy(&best);
    rig_close(&r);
}
END_TEST

#define NOTED_BINS 5
#define NOTED_LIMIT 3U

/* Four ops whose groups, on a GPU, tell each other things through the job's notes. */
typedef struct noted_ops {
    array sums, chosen, kept, counts, total;
} noted_ops;

static noted_ops record_noted_ops(rig *r, const array *input, size_t count) {
    static const uint32_t limit = NOTED_LIMIT;
    const noted_ops ops = {
        array_create(r, PARRUN_U32, count, false), array_create(r, PARRUN_U32, count, false),
        array_create(r, PARRUN_U64, 1, false), array_create(r, PARRUN_U64, NOTED_BINS, false),
        array_create(r, PARRUN_U64, 1, false)};
    parrun_scan(r->job, &PARRUN_SCAN(.type = PARRUN_U32, .count = count, .input = input->range,
                                     .output = ops.sums.range));
    parrun_histogram(r->job,
                     &PARRUN_HISTOGRAM(.type = PARRUN_U32, .count = count, .bins = NOTED_BINS,
                                       .input = input->range, .output = ops.counts.range));
    parrun_select(r->job, &PARRUN_SELECT(.type = PARRUN_U32, .keep = PARRUN_KEEP_LESS,
                                         .operand = &limit, .count = count, .input = input->range,
                                         .output = ops.chosen.range, .count_out = ops.kept.range));
    parrun_reduce(r->job, &PARRUN_REDUCE(.type = PARRUN_U32, .count = count, .input = input->range,
                                         .output = ops.total.range));
    return ops;
}

static void check_noted_ops(const rig *r, const noted_ops *ops, const uint32_t *input) {
    const array *all[] = {&ops->sums, &ops->chosen, &ops->kept, &ops->counts, &ops->total};
    for (size_t i = 0; i < PARRUN_COUNT_OF(all); i++) {
        array_fetch(r, all[i]);
    }
    const uint32_t *sums = (const void *)ops->sums.data, *chosen = (const void *)ops->chosen.data;
    uint64_t counts[NOTED_BINS] = {0};
    uint32_t sum = 0;
    size_t kept = 0;
    for (size_t i = 0; i < ops->sums.count; i++) {
        sum += input[i];
        counts[input[i]]++;
        EXPECT(r, sums[i] == sum && (input[i] >= NOTED_LIMIT || chosen[kept++] == input[i]), i);
    }
    ck_assert_mem_eq(ops->counts.data, counts, sizeof counts);
    ck_assert_uint_eq(element(&ops->kept, 0).whole, kept);
    ck_assert_uint_eq(element(&ops->total, 0).whole, sum);
}

/* The counts have tiles of each size, and where groups are small the largest has more posts than
 * the notes keep. */
START_TEST(steps_and_runs_leave_the_notes_fit_for_the_next) {
    const size_t counts[] = {thinned(2000003, 70001), 30011, 100, 60013};
    rig r = rig_open(_i);
    array input = array_create(&r, PARRUN_U32, counts[0], false);
    uint32_t *values = (void *)input.data;
    noted_ops ops[PARRUN_COUNT_OF(counts)];
    for (size_t n = 0; n < PARRUN_COUNT_OF(counts); n++) {
        ops[n] = record_noted_ops(&r, &input, counts[n]);
    }
    for (uint32_t run = 0; run < 2; run++) {
        ASSERT_OK(parrun_buffer_acquire(input.range.buffer, PARRUN_READ_WRITE, NULL));
        for (uint32_t i = 0; i < input.count; i++) {
            values[i] = (i * 2654435761U >> 20) % (NOTED_BINS - run);
        }
        ASSERT_OK(parrun_buffer_release(input.range.buffer));
        ASSERT_OK(parrun_run(r.job));
        for (size_t n = 0; n < PARRUN_COUNT_OF(counts); n++) {
            rig_label(&r, "run %u of %zu", (unsigned)run, counts[n]);
            check_noted_ops(&r, &ops[n], values);
        }
    }
    for (noted_ops *each = ops; each < ops + PARRUN_COUNT_OF(counts); each++) {
        array *all[] = {&each->sums, &each->chosen, &each->kept, &each->counts, &each->total};
        for (size_t i = 0; i < PARRUN_COUNT_OF(all); i++) {
            array_destroy(all[i]);
        }
    }
    array_destroy(&input);
    rig_close(&r);
}
END_TEST

static uint64_t memory_in_use(const rig *r) {
    parrun_memory_use use = {.size = sizeof use};
    ASSERT_OK(parrun_context_get_memory_use(r->context, &use));
    return use.host + use.device;
}

START_TEST(scratch_is_told_before_it_is_taken) {
    const size_t keys = 6000;
    rig r = rig_open(_i);
    array input = array_create(&r, PARRUN_U32, 100, false);
    array counts = array_create(&r, PARRUN_U64, keys, false);
    const parrun_by_key_desc desc =
        PARRUN_BY_KEY(.key_type = PARRUN_U32, .count = input.count, .key_limit = keys,
                      .keys = input.range, .tallies_out = counts.range);
    parrun_scratch_use told = {.size = sizeof told};
    parrun_reduce_by_key(r.job, &desc);
    ASSERT_OK(parrun_job_get_scratch_use(r.job, &told));
    const uint64_t unprepared = memory_in_use(&r);
    ASSERT_OK(parrun_prepare(r.job));
    const uint64_t prepared = memory_in_use(&r);
    ck_assert_uint_ge(r.site->board != NULL ? told.device : told.host, 4096);
    ck_assert_uint_ge(prepared - unprepared, told.host + told.device);
    ck_assert_uint_le(prepared - unprepared, told.host + told.device + 16384);
    rig_run(&r);
    parrun_reduce_by_key(r.job, &desc);
    rig_run(&r);
    ck_assert_uint_lt(memory_in_use(&r) - prepared, 2048); /* a record of what the step cost */
    array_destroy(&input);
    array_destroy(&counts);
    rig_close(&r);
}
END_TEST

/* A board's watchdog allows 2^28 simple operations a submission. */
START_TEST(long_work_is_cut_into_submissions) {
    const size_t count = 1U << 24;
    parrun_context *context = NULL;
    parrun_job *job = NULL;
    gpu_use("floor integrated");
    ASSERT_OK(parrun_open(&PARRUN_CONFIG(.backend = "vulkan"), &context));
    ASSERT_OK(parrun_job_create(context, &job));
    parrun_scan(job, &PARRUN_SCAN(.type = PARRUN_U8, .count = count, .input = fresh(context, count),
                                  .output = fresh(context, count)));
    ASSERT_OK(parrun_run(job));
    ck_assert_uint_ge(gpu_read_counters().submissions, 4);
    parrun_close(context);
}
END_TEST

static void expect_refusal(rig *r, parrun_status status, const char *message) {
    ASSERT_STATUS(status, PARRUN_INVALID);
    ck_assert_str_eq(parrun_job_error(r->job), message);
    ASSERT_STATUS(parrun_run(r->job), PARRUN_INVALID);
    ASSERT_OK(parrun_job_rewind(r->job));
}

#define REFUSES(op, DESC, message, ...) expect_refusal(&r, op(r.job, &DESC(__VA_ARGS__)), message)

START_TEST(wrong_arrays_are_refused) {
    rig r = rig_open_cpu(1);
    array a = array_create(&r, PARRUN_U32, 100, false);
    array b = array_create(&r, PARRUN_U32, 100, false);
    const parrun_range in = a.range;
    const parrun_range out = b.range;
    parrun_range alias = {0};
    ASSERT_OK(parrun_buffer_wrap(r.context, a.data, 400, 0, &alias.buffer));
#define SCAN(message, ...)                                                                         \
    REFUSES(parrun_scan, PARRUN_SCAN, "scan: " message, .type = PARRUN_U32, __VA_ARGS__)
    SCAN("input has 400 bytes and needs 404", .count = 101, .input = in, .output = out);
    SCAN("output has 400 bytes and needs 800", .count = 100, .input = in, .output = out,
         .output_type = PARRUN_U64);
    SCAN("the sizes overflow", .count = UINT64_C(1) << 62, .input = in, .output = out);
    SCAN("output has no buffer", .count = 1, .input = in);
    SCAN("output overlaps input", .count = 2, .input = in, .output = {in.buffer, in.offset + 4, 0});
    SCAN("output overlaps input", .count = 2, .input = in, .output = alias);
    SCAN("output overlaps count_in", .count = 2, .input = in, .output = out, .count_in = out);
    SCAN("input is not aligned to 4 bytes", .count = 2, .input = {in.buffer, 2, 0}, .output = out);
    SCAN("input, of 0 bytes at 5000, is outside its buffer of 912", .input = {in.buffer, 5000, 0},
         .output = out);
    SCAN("output_type is narrower than type", .input = in, .output = out, .output_type = PARRUN_U8);
    SCAN("reserved must be 0", .input = in, .output = out, .reserved = 1);
    SCAN("a flag is unknown", .input = in, .output = out, .flags = 2);
    SCAN("3 is no operation", .input = in, .output = out, .operation = 3);
    expect_refusal(&r, parrun_scan(r.job, NULL),
                   "scan: the descriptor is missing, has no size, or is of a later release");
    ASSERT_STATUS(parrun_scan(NULL, &PARRUN_SCAN(.type = PARRUN_U32)), PARRUN_INVALID);
    ck_assert(array_is_untouched(&a, 0) && array_is_untouched(&b, 0));
    array_destroy(&a);
    array_destroy(&b);
    rig_close(&r);
}
END_TEST

START_TEST(each_op_refuses_what_it_cannot_mean) {
    rig r = rig_open_cpu(1);
    const parrun_range in = fresh(r.context, 64);
    const parrun_range out = fresh(r.context, 64);
    REFUSES(parrun_reduce, PARRUN_REDUCE, "reduce: type is 99, which is no type", .type = 99);
    REFUSES(parrun_reduce, PARRUN_REDUCE, "reduce: a sum has no index", .type = PARRUN_U8,
            .index_out = out);
    REFUSES(parrun_reduce, PARRUN_REDUCE, "reduce: complex numbers have no order",
            .type = PARRUN_C64, .operation = PARRUN_OPERATION_MIN);
    REFUSES(parrun_select, PARRUN_SELECT, "select: marks has no buffer", .type = PARRUN_U8);
    REFUSES(parrun_select, PARRUN_SELECT, "select: a comparison needs an operand",
            .type = PARRUN_U8, .keep = PARRUN_KEEP_LESS);
    REFUSES(parrun_select, PARRUN_SELECT, "select: type cannot be f32", .type = PARRUN_F32,
            .keep = PARRUN_KEEP_RUN_ENDS);
    REFUSES(parrun_select, PARRUN_SELECT, "select: output overlaps input", .type = PARRUN_U8,
            .keep = PARRUN_KEEP_RUN_ENDS, .count = 4, .input = in, .output = in);
    REFUSES(parrun_gather, PARRUN_MOVE, "gather: index_type cannot be u8", .type = PARRUN_U8,
            .index_type = PARRUN_U8);
    REFUSES(parrun_scatter, PARRUN_MOVE, "scatter: the extent is 0, so no index can be inside it",
            .type = PARRUN_U8, .count = 1);
    REFUSES(parrun_histogram, PARRUN_HISTOGRAM, "histogram: bins must be from 1 to 16777216",
            .type = PARRUN_U8);
    REFUSES(parrun_histogram, PARRUN_HISTOGRAM,
            "histogram: low must be below high, and a finite distance from it", .type = PARRUN_U8,
            .bins = 1, .high = NAN);
    REFUSES(parrun_histogram, PARRUN_HISTOGRAM, "histogram: output has 64 bytes and needs 72",
            .type = PARRUN_U8, .bins = 9, .input = in, .output = out);
    const double edges[] = {0, 2, 1};
    REFUSES(parrun_histogram, PARRUN_HISTOGRAM, "histogram: the edges of bin 1 fall, or are NaN",
            .type = PARRUN_U8, .bins = 2, .edges = edges);
    REFUSES(parrun_histogram, PARRUN_HISTOGRAM, "histogram: with edges it takes no low or high",
            .type = PARRUN_U8, .bins = 1, .edges = edges, .high = 2);
    REFUSES(parrun_reduce_by_key, PARRUN_BY_KEY, "reduce by key: values and output go together",
            .values = in);
    REFUSES(parrun_reduce_by_key, PARRUN_BY_KEY, "reduce by key: key_type cannot be f32",
            .key_type = PARRUN_F32, .tallies_out = out);
    REFUSES(parrun_reduce_by_key, PARRUN_BY_KEY, "reduce by key: the sizes overflow",
            .key_type = PARRUN_U32, .keys = in, .count = UINT64_MAX / 2, .tallies_out = out);

    rig_close(&r);
}
END_TEST

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define MAY_TAKE_4_GIB true
#else
#define MAY_TAKE_4_GIB false
#endif

/* Memory that nobody has written takes no room. */
START_TEST(counts_and_indices_pass_32_bits) {
    const uint64_t count = (UINT64_C(1) << 32) + 77;
    unsigned char *bytes = calloc((size_t)count, 1);
    ck_assert_ptr_nonnull(bytes);
    rig r = rig_open_cpu(2);
    array index = array_create(&r, PARRUN_U64, 1, false);
    parrun_range input = {0};
    bytes[count - 5] = 9;
    ASSERT_OK(parrun_buffer_wrap(r.context, bytes, (size_t)count, 0, &input.buffer));
    parrun_reduce(r.job, &PARRUN_REDUCE(.type = PARRUN_U8, .operation = PARRUN_OPERATION_MAX,
                                        .count = count, .input = input, .index_out = index.range));
    rig_run(&r);
    ck_assert_uint_eq(element(&index, 0).whole, count - 5);
    array_destroy(&index);
    rig_close(&r);
    free(bytes);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("chains of algorithms");
    TCase *tcase = add_case(suite, "others");
    add_at_main_sites(suite, a_count_feeds_later_steps);
    add_at_main_sites(suite, steps_and_runs_leave_the_notes_fit_for_the_next);
    add_at_main_sites(suite, scratch_is_told_before_it_is_taken);
    tcase_add_test(tcase, wrong_arrays_are_refused);
    tcase_add_test(tcase, each_op_refuses_what_it_cannot_mean);
    if (gpu_available()) {
        tcase_add_test(tcase, long_work_is_cut_into_submissions);
    }
    if (MAY_TAKE_4_GIB) {
        tcase_add_test(tcase, counts_and_indices_pass_32_bits);
    }
    return suite;
}
