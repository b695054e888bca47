#include "ops/histogram/histogram.h"

#include "ops/linear/key.h"

#include <math.h>

static bool has_unit_bins(const parrun_histogram_desc *desc) {
    return desc->low == 0 && desc->high == 0;
}

static double edge_of(const parrun_histogram_desc *desc, uint32_t bin) {
    if (has_unit_bins(desc)) {
        return bin;
    }
    const double step = (desc->high - desc->low) / desc->bins;
    const double edge = bin == desc->bins ? desc->high : fmin(bin * step + desc->low, desc->high);
    return desc->type == PARRUN_F32 ? (float)edge : edge;
}

double parrun_histogram_edge(const parrun_histogram_desc *desc, uint32_t bin) {
    parrun_histogram_desc own;
    const bool is_read = desc != NULL && parrun_desc_read(&own, sizeof own, desc);
    return is_read && own.bins != 0 && bin <= own.bins ? edge_of(&own, bin) : NAN;
}

/* The keys of the values that equal an edge. False if it is beyond the integers of the type. */
static bool keys_at(const parrun_coding *coding, uint32_t type, double edge,
                    parrun_key_window *keys) {
    uint64_t bits = 0;
    if (parrun_is_float(type)) {
        const float narrow = (float)edge;
        bits = parrun_load_bits(type == PARRUN_F32 ? (const void *)&narrow : &edge, type);
    } else {
        const double half = (double)((coding->mask >> 1) + 1);
        const double least = parrun_is_signed(type) ? -half : 0;
        if (edge < least || edge >= least + 2 * half) {
            return false;
        }
        bits = edge < 0 ? (uint64_t)(int64_t)edge : (uint64_t)edge;
    }
    *keys = parrun_keys_like(coding, parrun_key_of(coding, bits));
    return true;
}

static void find_edges(const parrun_histogram_desc *desc, parrun_binning *binning) {
    const parrun_coding coding = parrun_coding_for(desc->type, PARRUN_OPERATION_MAX);
    const bool is_float = parrun_is_float(desc->type);
    const double high = edge_of(desc, desc->bins);
    parrun_key_window keys;
    uint64_t last = coding.greatest;
    if (keys_at(&coding, desc->type, is_float ? high : floor(high), &keys)) {
        last = has_unit_bins(desc) ? keys.low - 1 : keys.low + keys.width;
    } else if (high < 0) {
        return;
    }
    for (; binning->bins < desc->bins; binning->bins++) {
        const double edge = edge_of(desc, binning->bins);
        const bool is_in_type = keys_at(&coding, desc->type, is_float ? edge : ceil(edge), &keys);
        if (is_in_type ? keys.low > last : edge > 0) {
            break;
        }
        binning->edges[binning->bins] = is_in_type ? keys.low : 0;
    }
    binning->edges[binning->bins] = last;
}

parrun_status parrun_histogram(parrun_job *job, const parrun_histogram_desc *desc) {
    parrun_histogram_desc own;
    parrun_recorder recorder;
    parrun_record_begin(&recorder, job, "histogram", &own, sizeof own, desc);
    parrun_binning binning = {.op = parrun_linear_begin(&recorder, own.count, own.count_in),
                              .adds = (own.flags & PARRUN_HISTOGRAM_ADD) != 0,
                              .low = own.low};
    parrun_linear *op = &binning.op;
    parrun_linear_operate(&recorder, op, PARRUN_OPERATION_MAX, own.type, PARRUN_REAL_TYPES);
    parrun_record_require(&recorder, own.flags <= PARRUN_HISTOGRAM_ADD, "a flag is unknown");
    parrun_record_require(&recorder, own.bins >= 1 && own.bins <= PARRUN_MAX_BINS,
                          "bins must be from 1 to %lu", (unsigned long)PARRUN_MAX_BINS);
    parrun_record_require(
        &recorder, has_unit_bins(&own) || (own.low < own.high && isfinite(own.high - own.low)),
        "low must be below high, and a finite distance from it");
    op->input =
        parrun_record_array(&recorder, "input", own.input, own.type, own.count, PARRUN_READ);
    op->output =
        parrun_record_array(&recorder, "output", own.output, PARRUN_U64, own.bins,
                            binning.adds ? PARRUN_READ_WRITE : PARRUN_WRITE | PARRUN_FILLS);
    if (recorder.status != PARRUN_OK) {
        return recorder.status;
    }
    binning.scale = has_unit_bins(&own) ? 1 : own.bins / (own.high - own.low);
    binning.edges = parrun_job_allocate(job, ((size_t)own.bins + 1) * sizeof *binning.edges);
    if (binning.edges == NULL) {
        return PARRUN_NO_MEMORY;
    }
    find_edges(&own, &binning);
    return parrun_linear_end(&recorder, op, sizeof binning,
                             (parrun_linear_plans){.on_cpu = parrun_histogram_on_cpu,
                                                   .on_gpu = PARRUN_IF_GPU(parrun_histogram_on_gpu),
                                                   .work = parrun_size_of(own.type) == 1 ? 2 : 8});
}
