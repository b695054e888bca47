// A table with an entry for each key, which atomics fill so that their order cannot matter.
//
// An integer sum or a best key is two words. A float sum is exact: the positive values and the
// negative ones each add up to one long integer, in units of the least subnormal, and a last word
// has the flags of special values.
#include "key.glsl"

const bool SUMS_FLOATS = OPERATION == SUM && IS_FLOAT;
const uint DIGITS = !SUMS_FLOATS ? 2 : TYPE == F32 ? 11 : 68;
const uint ENTRY = SUMS_FLOATS ? 2 * DIGITS + 1 : 2;
const uint FRACTION = TYPE == F32 ? 23 : 52;
