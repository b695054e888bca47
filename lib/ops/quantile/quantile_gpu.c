/* The device finds the two elements, and the host interpolates, since that takes f64. */
#include "ops/common/binder.h"
#include "ops/common/special.h"
#include "ops/quantile/quantile.h"

#define GROUP 128U
#define ENOUGH_GROUPS 2048U
#define ROW_WORK 8U

/* lavapipe silently ends an invocation's loops after 65,535 iterations in all. */
#define MOST_ROWS_EACH 4096U

typedef struct state {
    parrun_selection found;
    uint32_t ranks[2];
    uint32_t counts[2][256];
    uint64_t padding;
} state;

typedef struct narrow_constants {
    uint32_t rows, first, shift, flip_low, flip_high, fraction_low, fraction_high, most;
} narrow_constants;

static const uint32_t narrow_spirv[] = {
#include "shaders/sort/narrow.spv.inc"
};

static const parrun_binding bindings[] = {{.access = PARRUN_READ_WRITE, .number = 0},
                                          {.access = PARRUN_READ, .number = 1}};

static const parrun_kernel_desc narrow_kernel = {.size = sizeof narrow_kernel,
                                                 .version = PARRUN_KERNEL_VERSION,
                                                 .name = "quantile",
                                                 .binding_count = 2,
                                                 .bindings = bindings,
                                                 .constant_bytes = sizeof(narrow_constants),
                                                 .spirv = narrow_spirv,
                                                 .spirv_words = PARRUN_COUNT_OF(narrow_spirv)};

typedef struct exchange {
    const parrun_quantile_args *args;
    state start;
    parrun_selection found;
} exchange;

static void interpolate(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    (void)begin;
    (void)end;
    const exchange *host = *(const exchange *const *)call->constants;
    *(double *)call->bindings[0].data = parrun_quantile_of(host->args, &host->found);
}

static const parrun_binding written = {.access = PARRUN_WRITE};
static const parrun_kernel_desc interpolate_kernel = {.size = sizeof interpolate_kernel,
                                                      .version = PARRUN_KERNEL_VERSION,
                                                      .binding_count = 1,
                                                      .bindings = &written,
                                                      .constant_bytes = sizeof(void *),
                                                      .native = interpolate};

static void plan_byte(parrun_binder *binder, const parrun_quantile_args *args, parrun_range scratch,
                      uint32_t byte) {
    const parrun_device_info *device = parrun_plan_device(binder->plan);
    const parrun_order order = parrun_order_of(args->type, false);
    const uint64_t fraction = parrun_fixed_fraction(args->fraction);
    const uint64_t groups = parrun_min(device->limits.group_count[0], ENOUGH_GROUPS);
    uint64_t chunk = parrun_min(parrun_plan_max_range(binder->plan) / order.bytes,
                                groups * GROUP * MOST_ROWS_EACH);
    chunk = device->submission_work != 0 ? parrun_min(chunk, device->submission_work / ROW_WORK)
                                         : chunk;
    narrow_constants constants = {.shift = 8 * byte,
                                  .flip_low = (uint32_t)order.flip,
                                  .flip_high = (uint32_t)(order.flip >> 32),
                                  .fraction_low = (uint32_t)fraction,
                                  .fraction_high = (uint32_t)(fraction >> 32),
                                  .most = (uint32_t)args->count};
    parrun_kernel *kernel = parrun_plan_special(binder->plan, &narrow_kernel,
                                                (uint32_t[]){order.bytes, order.is_float}, 2);
    /* The chunk of no rows that comes last picks the byte. */
    do {
        constants.first += constants.rows;
        constants.rows = (uint32_t)parrun_min(args->count - constants.first, chunk);
        const parrun_range ranges[] = {
            scratch, parrun_slice(args->input, order.bytes, constants.first, constants.rows)};
        parrun_binder_dispatch(
            binder,
            &(parrun_dispatch){
                .kernel = kernel,
                .ranges = ranges,
                .constants = &constants,
                .groups = {(uint32_t)parrun_min(constants.rows / (16 * GROUP) + 1, groups), 1, 1},
                .work = (uint64_t)constants.rows * ROW_WORK});
    } while (constants.rows != 0);
}

void parrun_quantile_on_gpu(parrun_plan *plan, void *args) {
    const parrun_quantile_args *own = args;
    parrun_binder binder = {.plan = plan};
    const parrun_range scratch = {parrun_plan_scratch(plan, sizeof(state)), 0, sizeof(state)};
    exchange *host = parrun_plan_allocate(plan, sizeof *host);
    if (host == NULL) {
        return;
    }
    host->args = own;
    host->start.found.count = own->count;
    parrun_plan_upload(plan, &host->start, scratch);
    if (own->count_in.buffer != NULL) {
        parrun_plan_copy(plan, own->count_in, (parrun_range){scratch.buffer, 0, sizeof(uint64_t)});
    }
    for (uint32_t bytes = (uint32_t)parrun_type_size((parrun_type)own->type); bytes > 0; bytes--) {
        plan_byte(&binder, own, scratch, bytes - 1);
    }
    parrun_plan_download(plan, (parrun_range){scratch.buffer, 0, sizeof host->found}, &host->found);
    parrun_plan_dispatch(plan,
                         &(parrun_dispatch){.kernel = parrun_plan_kernel(plan, &interpolate_kernel),
                                            .ranges = &own->output,
                                            .constants = (const void *)&host,
                                            .groups = {1, 1, 1},
                                            .on_host = true});
}
