#include "ops/reduce/reduce.h"

parrun_status parrun_reduce(parrun_job *job, const parrun_reduce_desc *desc) {
    parrun_reduce_desc own;
    parrun_recorder recorder;
    parrun_record_begin(&recorder, job, "reduce", &own, sizeof own, desc);
    parrun_record_reserved(&recorder, own.reserved);
    parrun_linear op = parrun_linear_begin(&recorder, own.count, own.count_in);
    parrun_linear_operate(&recorder, &op, own.operation, own.type,
                          PARRUN_REAL_TYPES | PARRUN_COMPLEX_TYPES);
    const bool has_index = own.index_out.buffer != NULL;
    const uint32_t written = PARRUN_WRITE | PARRUN_FILLS;
    parrun_record_require(&recorder, !has_index || own.operation != PARRUN_OPERATION_SUM,
                          "a sum has no index");
    op.input = parrun_record_array(&recorder, "input", own.input, own.type, own.count, PARRUN_READ);
    op.output = parrun_record_array(&recorder, "output", own.output,
                                    parrun_result_type(own.type, own.operation), 1,
                                    written | (has_index ? PARRUN_OPTIONAL : 0));
    op.found = parrun_record_array(&recorder, "index_out", own.index_out, PARRUN_U64, 1,
                                   written | PARRUN_OPTIONAL);
    return parrun_linear_end(&recorder, &op, sizeof op,
                             (parrun_linear_plans){.on_cpu = parrun_reduce_on_cpu,
                                                   .on_gpu = PARRUN_IF_GPU(parrun_reduce_on_gpu),
                                                   .needs_f64 = parrun_sums_doubles(&op),
                                                   .work = 1});
}
