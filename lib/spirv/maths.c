#include "spirv/maths.h"

parrun_spirv_id parrun_spirv_maths(parrun_spirv *module, parrun_maths_function function,
                                   uint32_t bits, parrun_spirv_id a, parrun_spirv_id b) {
    const parrun_spirv_id callee = bits == 32 ? parrun_spirv_maths32(module, function)
                                              : parrun_spirv_maths64(module, function);
    const uint32_t operands[] = {callee, a, b};
    return parrun_spirv_value(module, SpvOpFunctionCall, parrun_spirv_float(module, bits), operands,
                              1 + parrun_maths_operands(function));
}
