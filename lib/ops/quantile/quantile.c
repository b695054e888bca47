#include "ops/quantile/quantile.h"

#include <math.h>
#include <parrun/sort.h>

uint64_t parrun_fixed_fraction(double fraction) {
    return fraction < 1 ? (uint64_t)(fraction * 0x1p64) : UINT64_MAX;
}

/* The upper half of a product. A rank that it leaves one short gets a weight of 1 for the next. */
uint64_t parrun_lower_rank(double fraction, uint64_t count) {
    const uint64_t a = parrun_fixed_fraction(fraction);
    const uint64_t b = count - 1;
    const uint64_t first = (a >> 32) * (uint32_t)b + ((a & UINT32_MAX) * (uint32_t)b >> 32);
    const uint64_t second = (a & UINT32_MAX) * (b >> 32) + (uint32_t)first;
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

static double value_of(uint32_t type, uint64_t code) {
    const parrun_order order = parrun_order_of(type, false);
    if (!order.is_float) {
        return order.flip != 0 ? (double)(int64_t)(code - order.flip) : (double)code;
    }
    const uint64_t zero = UINT64_C(1) << (8 * order.bytes - 1);
    const uint64_t bits = code < zero ? zero | (zero - code) : code - zero;
    const uint32_t word = (uint32_t)bits;
    float single;
    double real;
    memcpy(&single, &word, sizeof single);
    memcpy(&real, &bits, sizeof real);
    return type == PARRUN_F32 ? single : real;
}

double parrun_quantile_of(const parrun_quantile_args *args, const parrun_selection *found) {
    const uint64_t count = parrun_min(found->count, args->count);
    if (count == 0 || found->has_nan) {
        return NAN;
    }
    const double lower = value_of(args->type, found->codes[0]);
    const double upper = value_of(args->type, found->codes[1]);
    const double weight =
        args->fraction * (double)(count - 1) - (double)parrun_lower_rank(args->fraction, count);
    if (weight <= 0 || weight >= 1 || lower == upper) {
        return weight <= 0 ? lower : upper;
    }
    const double gap = upper - lower;
    if (isinf(gap)) {
        return lower * (1 - weight) + upper * weight;
    }
    return weight < 0.5 ? lower + gap * weight : upper - gap * (1 - weight);
}

parrun_status parrun_quantile(parrun_job *job, const parrun_quantile_desc *desc) {
    static const parrun_variant variants[] = {
#ifdef PARRUN_VULKAN
        {.needs = {.features = PARRUN_FEATURE_SPIRV}, .plan = parrun_quantile_on_gpu},
#endif
        {.needs = {.features = PARRUN_FEATURE_NATIVE}, .plan = parrun_quantile_on_cpu}};
    parrun_quantile_desc own = {0};
    parrun_recorder recorder;
    parrun_record_begin(&recorder, job, "quantile", &own, sizeof own, desc);
    parrun_quantile_args args = {.count = own.count, .fraction = own.fraction, .type = own.type};
    const size_t bytes = parrun_record_type(&recorder, "type", own.type, PARRUN_REAL_TYPES);
    parrun_record_require(&recorder, own.fraction >= 0 && own.fraction <= 1,
                          "fraction is not from 0 to 1");
    parrun_record_require(&recorder, own.reserved == 0, "a reserved member is set");
    args.input =
        parrun_record_array(&recorder, "input", own.input, own.type, own.count, PARRUN_READ);
    args.count_in = parrun_record_array(&recorder, "count_in", own.count_in, PARRUN_U64, 1,
                                        PARRUN_READ | PARRUN_OPTIONAL);
    args.output = parrun_record_array(&recorder, "output", own.output, PARRUN_F64, 1,
                                      PARRUN_WRITE | PARRUN_FILLS);
    /* A GPU counts in 32 bits. */
    const size_t first = own.count > UINT32_MAX ? PARRUN_COUNT_OF(variants) - 1 : 0;
    return parrun_record_end(&recorder, variants + first, PARRUN_COUNT_OF(variants) - first,
                             parrun_record_keep(&recorder, &args, sizeof args),
                             own.count * bytes * 4);
}
