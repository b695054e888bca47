#include "kernels.h"

#include "port/util.h"

#define MOST_GROUPS_ON_AN_AXIS 60U

#define BINDINGS(list) .bindings = (list), .binding_count = PARRUN_COUNT_OF(list)
#define SPIRV(words) .spirv = (words), .spirv_words = PARRUN_COUNT_OF(words)
#define HEAD(text)                                                                                 \
    .size = sizeof(parrun_kernel_desc), .version = PARRUN_KERNEL_VERSION, .name = (text)

static void affine(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    const affine_constants *constants = call->constants;
    const uint32_t *from = call->bindings[0].data;
    uint32_t *to = call->bindings[1].data;
    for (uint64_t i = begin * AFFINE_GROUP; i < parrun_min(end * AFFINE_GROUP, constants->count);
         i++) {
        to[i] = from[i] * constants->factor + constants->term;
    }
}

parrun_grid affine_grid(uint32_t count) {
    const uint64_t groups = parrun_divide_up(count, AFFINE_GROUP);
    const uint64_t x = parrun_min(groups, MOST_GROUPS_ON_AN_AXIS);
    const uint64_t y = parrun_min(parrun_divide_up(groups, x), MOST_GROUPS_ON_AN_AXIS);
    return (parrun_grid){(uint32_t)x, (uint32_t)y, (uint32_t)parrun_divide_up(groups, x * y)};
}

static const parrun_binding read_then_write[] = {{.access = PARRUN_READ},
                                                 {.access = PARRUN_WRITE, .number = 1}};

#ifdef PARRUN_VULKAN
static const uint32_t affine_spirv[] = {
#include "tests/backend/shaders/affine.spv.inc"
};
static const uint32_t stray_spirv[] = {
#include "tests/backend/shaders/stray.spv.inc"
};
static const uint32_t sets_spirv[] = {
#include "tests/backend/shaders/sets.spv.inc"
};
static const uint32_t doubles_spirv[] = {
#include "tests/backend/shaders/doubles.spv.inc"
};

static void add_doubles(const parrun_native_call *call, uint64_t begin, uint64_t end) {
    (void)begin;
    (void)end;
    double *values = call->bindings[0].data;
    values[0] += values[1];
}

static const parrun_binding in_place[] = {{.access = PARRUN_READ_WRITE}};
static const parrun_binding stray_bindings[] = {{.access = PARRUN_READ_WRITE},
                                                {.access = PARRUN_WRITE, .number = 1}};
static const parrun_binding sets_bindings[] = {
    {.access = PARRUN_READ, .kind = PARRUN_BINDING_UNIFORM, .set = 3, .number = 7},
    {.access = PARRUN_READ_WRITE, .set = 1, .number = 2}};

const parrun_kernel_desc stray_kernel = {HEAD("stray"), BINDINGS(stray_bindings),
                                         SPIRV(stray_spirv), .constant_bytes = sizeof(uint32_t)};
const parrun_kernel_desc sets_kernel = {HEAD("sets"), BINDINGS(sets_bindings), SPIRV(sets_spirv)};
const parrun_kernel_desc doubles_kernel = {
    HEAD("doubles"), BINDINGS(in_place), SPIRV(doubles_spirv), .needs.features = PARRUN_FEATURE_F64,
    .native = add_doubles};
#endif

const parrun_kernel_desc affine_kernel = {HEAD("affine"), BINDINGS(read_then_write),
#ifdef PARRUN_VULKAN
                                          SPIRV(affine_spirv),
#endif
                                          .constant_bytes = sizeof(affine_constants),
                                          .native = affine};
