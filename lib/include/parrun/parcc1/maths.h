/* Support for the C that parcc writes: f32 functions of vectors. It is a part of lanes.h.
 *
 * Each reduces its argument until a Taylor series is exact to the last bit or two. They use only
 * plain arithmetic, so every instruction set gives the same bits and no program needs libm. */
#ifdef PK_LANES

#define PK_FUNCTION static inline __attribute__((unused)) PK_TARGET
#define PK_PI 3.14159265358979323846
#define PK_LN2 0.69314718055994530942
#define PK_LOG2E 1.44269504088896340736F
#define PK_ALL(value) PK(splat_f32)((float)(value))

PK_INLINE PK_F PK(magnitude)(PK_F x) {
    return (PK_F)((PK_U)x & ~PK_SIGN);
}

PK_INLINE PK_F PK(flip_sign)(PK_F x, PK_U sign) {
    return (PK_F)((PK_U)x ^ (sign & PK_SIGN));
}

/* Unlike min and max, this keeps a NaN. */
PK_INLINE PK_F PK(cap)(PK_F x, float most) {
    return PK(select_f32)((PK_U)(PK(magnitude)(x) > most), PK(flip_sign)(PK_ALL(most), (PK_U)x), x);
}

/* e^r - 1, for r within ln(2)/2 of 0. */
PK_INLINE PK_F PK(exp_series)(PK_F r) {
    const PK_F square = r * r;
    const PK_F tail = (1.0F / 720 + r * (1.0F / 5040)) * square + (1.0F / 24 + r * (1.0F / 120));
    return r + square * (tail * square + (0.5F + r * (1.0F / 6)));
}

/* x * 2^power, in two steps so that the result may be subnormal or infinite. */
PK_INLINE PK_F PK(scale)(PK_F x, PK_F power) {
    const PK_U whole = PK(truncate_signed_u32)(power);
    const PK_U half = (PK_U)((PK_I)whole >> 1);
    return x * (PK_F)((half + 127) << 23) * (PK_F)((whole - half + 127) << 23);
}

PK_FUNCTION PK_F PK(exp2)(PK_F x) {
    x = PK(cap)(x, 160);
    const PK_F power = PK(round_f32)(x);
    return PK(scale)(1.0F + PK(exp_series)((x - power) * (float)PK_LN2), power);
}

PK_FUNCTION PK_F PK(exp)(PK_F x) {
    x = PK(cap)(x, 110);
    const PK_F power = PK(round_f32)(x * PK_LOG2E);
    const PK_F rest = x - power * 0x1.62ep-1F - power * (float)(PK_LN2 - 0x1.62ep-1);
    return PK(scale)(1.0F + PK(exp_series)(rest), power);
}

PK_FUNCTION PK_F PK(expm1)(PK_F x) {
    return PK(select_f32)((PK_U)(PK(magnitude)(x) < 0.34F), PK(exp_series)(x), PK(exp)(x) - 1.0F);
}

/* The logarithm of x / 2^power, where the power brings that near 1. */
PK_INLINE PK_F PK(log_series)(PK_F x, PK_F *power) {
    const PK_U subnormal = (PK_U)(x < 0x1p-126F);
    const PK_U bits = (PK_U)PK(select_f32)(subnormal, x * 0x1p24F, x);
    const PK_U exponent = (PK_U)((PK_I)(bits - pk_as_u32(0.70710678F)) >> 23);
    const PK_F near_one = (PK_F)(bits - (exponent << 23));
    const PK_F ratio = (near_one - 1.0F) / (near_one + 1.0F);
    const PK_F z = ratio * ratio;
    const PK_F tail = z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7 + z * (2.0F / 9))));
    const PK_U ordinary = (PK_U)(x > 0.0F) & (PK_U)(x < __builtin_inff());
    const PK_F special = PK(select_f32)((PK_U)(x == 0.0F), PK_ALL(-__builtin_inff()),
                                        (PK_F)((PK_U)x | (PK_U)(x < 0.0F)));
    *power = __builtin_convertvector((PK_I)(exponent - (subnormal & 24U)), PK_F);
    return PK(select_f32)(ordinary, ratio * tail + (ratio + ratio), special);
}

PK_FUNCTION PK_F PK(log)(PK_F x) {
    PK_F power;
    const PK_F rest = PK(log_series)(x, &power);
    return power * (float)(PK_LN2 - 0x1.62ep-1) + rest + power * 0x1.62ep-1F;
}

PK_FUNCTION PK_F PK(log2)(PK_F x) {
    PK_F power;
    const PK_F rest = PK(log_series)(x, &power);
    return power + rest * PK_LOG2E;
}

/* GLSL leaves a base that is not positive undefined. Here it is as in C. */
PK_FUNCTION PK_F PK(pow)(PK_F x, PK_F y) {
    const PK_U whole = (PK_U)(PK(round_f32)(y) == y);
    const PK_U odd = whole & (PK_U)(PK(round_f32)(y * 0.5F) != y * 0.5F);
    const PK_U trivial = (PK_U)(y == 0.0F) | (PK_U)(PK(magnitude)(x) == 1.0F);
    const PK_F size = PK(exp2)((PK_F)((PK_U)(y * PK(log2)(PK(magnitude)(x))) & ~trivial));
    const PK_U unreal = (PK_U)(x < 0.0F) & (PK_U)(x > -__builtin_inff()) & ~whole;
    return (PK_F)((PK_U)PK(flip_sign)(size, (PK_U)x & odd) | unreal);
}

/* Splits x into quarter turns and a rest, with doubles: exact enough up to about 2^30. */
PK_RARE PK_F PK(reduce_far)(PK_F x, PK_U *quarters) {
    const PK(f64) wide = __builtin_convertvector(x, PK(f64));
    const PK(f64) shifted = wide * (2 / PK_PI) + 0x1.8p52;
    const PK(f64) turns = shifted - 0x1.8p52;
    const PK(f64) rest = wide - turns * 0x1.921fbp0 - turns * 3.139164786504813217e-7;
    *quarters = __builtin_convertvector((PK(u64))shifted, PK_U);
    return PK(cap)(__builtin_convertvector(rest, PK_F), 1);
}

/* The sine of x and `extra` quarter turns. */
PK_FUNCTION PK_F PK(turned_sine)(PK_F x, uint32_t extra) {
    const PK_F turns = PK(round_f32)(x * (float)(2 / PK_PI));
    const PK_U far = (PK_U)(PK(magnitude)(x) > 4096.0F);
    PK_U quarters = PK(truncate_signed_u32)(turns);
    PK_F r = x - turns * 0x1.92p0F - turns * 0x1.fb4p-12F -
             turns * (float)(PK_PI / 2 - 0x1.92p0 - 0x1.fb4p-12);
    if (PK(bits)(far) != 0) {
        PK_U far_quarters;
        r = PK(select_f32)(far, PK(reduce_far)(x, &far_quarters), r);
        quarters = PK(select_u32)(far, far_quarters, quarters);
    }
    quarters += extra;
    const PK_F z = r * r;
    const PK_F sine =
        r + r * z * (-1.0F / 6 + z * (1.0F / 120 + z * (-1.0F / 5040 + z * (1.0F / 362880))));
    const PK_F tail = 1.0F / 24 + z * (-1.0F / 720 + z * (1.0F / 40320 - z * (1.0F / 3628800)));
    const PK_F cosine = 1.0F + z * (z * tail - 0.5F);
    return PK(flip_sign)(PK(select_f32)(-(quarters & 1U), cosine, sine), quarters << 30);
}

PK_FUNCTION PK_F PK(atan2)(PK_F y, PK_F x) {
    const PK_U steep = (PK_U)(PK(magnitude)(y) > PK(magnitude)(x));
    const PK_F rise = PK(magnitude)(PK(select_f32)(steep, x, y));
    const PK_F run = PK(magnitude)(PK(select_f32)(steep, y, x));
    /* Equal sides may both be 0 or both be infinite. */
    const PK_F slope =
        PK(select_f32)((PK_U)(rise == run), (PK_F)((PK_U)(run > 0.0F) & pk_as_u32(1)), rise / run);
    const PK_U high = (PK_U)(slope > 0.41421356F);
    const PK_F t = PK(select_f32)(high, (slope - 1.0F) / (slope + 1.0F), slope);
    const PK_F z = t * t;
    const PK_F tail = 1.0F / 9 + z * (-1.0F / 11 + z * (1.0F / 13 - z * (1.0F / 15)));
    PK_F angle = t + t * z * (-1.0F / 3 + z * (1.0F / 5 + z * (-1.0F / 7 + z * tail)));
    angle += (PK_F)(high & pk_as_u32((float)(PK_PI / 4)));
    angle = PK(select_f32)(steep, (float)(PK_PI / 2) - angle, angle);
    angle = PK(select_f32)((PK_U)((PK_I)x < 0), (float)PK_PI - angle, angle);
    return PK(flip_sign)(angle, (PK_U)y);
}

#endif
