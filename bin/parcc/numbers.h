/* Scalar operations that are made of several of the IR's. */
#ifndef PARCC_NUMBERS_H
#define PARCC_NUMBERS_H

#include "ir.h"
#include "layout.h"

/* Wraps or rounds a result to a type that is narrower than the one that holds it. */
node *narrow(program *kernel, node *value, const type_info *type);
node *sign_extend(program *kernel, node *value, uint32_t bits);
node *resize(program *kernel, node *value, value_type type);

/* A scalar's bits in an integer, and back. */
node *to_bits(program *kernel, node *value, const type_info *type);
node *from_bits(program *kernel, node *bits, const type_info *type);
node *join_words(program *kernel, node *low, node *high);
node *high_word(program *kernel, node *wide);

node *with_float(program *kernel, operation op, node *left, double right);
node *negate(program *kernel, node *value);
node *magnitude(program *kernel, node *value);
node *copy_sign(program *kernel, node *positive, node *sign);
node *is_negative(program *kernel, node *integer);
node *is_nan(program *kernel, node *value);
node *round_to_zero(program *kernel, node *value);

/* OP_MIN, OP_MAX or their signed forms, for any type. A number beats a NaN. */
node *extreme(program *kernel, operation op, node *a, node *b);

/* Dividing by 0 is as dividing by 1. */
node *nonzero(program *kernel, node *divisor);
node *signed_quotient(program *kernel, node *dividend, node *divisor);

/* The count wraps round at the width. */
node *shift(program *kernel, operation op, node *value, node *count);

/* These give a U32, which is all ones if there is no such bit. */
node *count_bits(program *kernel, node *value);
node *lowest_bit(program *kernel, node *value);
node *highest_bit(program *kernel, node *value);

#endif
