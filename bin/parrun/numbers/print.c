#include "numbers/print.h"

#include "numbers/powers.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum {
    MOST_DIGITS = 20,
    LONGEST_REAL = 24,
    /* Numbers from 1e-4 up to 1e16 have no exponent, as in NumPy. */
    LEAST_PLAIN_EXPONENT = -4,
    GREATEST_PLAIN_EXPONENT = 15
};

/* digits * 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal_t;

/* Writes backwards from `end`, and returns the start. */
static char *digits_before(char *end, uint64_t value) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    for (; value >= 100; value /= 100) {
        end -= 2;
        memcpy(end, pairs + value % 100 * 2, 2);
    }
    memcpy(end - 2, pairs + value * 2, 2);
    return end - (value >= 10 ? 2 : 1);
}

static char *append(char *to, const char *text, size_t length) {
    return (char *)memcpy(to, text, length) + length;
}

static char *append_zeros(char *to, int count) {
    return (char *)memset(to, '0', (size_t)count) + count;
}

static char *print_unsigned(char *to, uint64_t value) {
    char room[MOST_DIGITS];
    const char *start = digits_before(room + MOST_DIGITS, value);
    return append(to, start, (size_t)(room + MOST_DIGITS - start));
}

static char *print_signed(char *to, int64_t value) {
    if (value < 0) {
        *to++ = '-';
    }
    return print_unsigned(to, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

/* The whole part of the product, made odd if there is a fraction, which keeps comparisons exact. */
static uint64_t scale_to_odd(wide_t power, uint64_t value) {
    wide_t product = wide_scale(power, value);
    return product.high | (product.low > 1);
}

/* The shortest decimal that rounds to significand * 2^exponent, by Giulietti's Schubfach method:
 * scale so that the interval of such decimals is 1 to 10 units wide. Then it holds at most one
 * multiple of ten, which is the answer, and otherwise a neighbour of the value. */
static decimal_t shortest(uint64_t significand, int exponent, bool is_narrow_below) {
    int unit = (exponent * 1262611 - (is_narrow_below ? 524031 : 0)) >> 22;
    int shift = exponent + power_of_ten_log2(-unit) + 1;
    wide_t power = power_of_ten(-unit);
    power.high += ++power.low == 0;

    /* These count quarters of a unit. An odd significand does not own its interval's ends. */
    uint64_t odd = significand & 1;
    uint64_t lower = scale_to_odd(power, (4 * significand - 2 + is_narrow_below) << shift) + odd;
    uint64_t value = scale_to_odd(power, 4 * significand << shift);
    uint64_t upper = scale_to_odd(power, (4 * significand + 2) << shift) - odd;

    uint64_t tens = value / 40;
    if (tens > 0 && (lower <= 40 * tens) != (40 * tens + 40 <= upper)) {
        return (decimal_t){tens + (lower > 40 * tens), unit + 1};
    }
    uint64_t units = value / 4;
    if ((lower <= 4 * units) != (4 * units + 4 <= upper)) {
        return (decimal_t){units + (lower > 4 * units), unit};
    }
    return (decimal_t){units + (value + (units & 1) > 4 * units + 2), unit};
}

/* For the bits of a positive, finite IEEE number. */
static decimal_t decimal_of(uint64_t bits, int fraction_bits, int least_exponent) {
    uint64_t hidden = (uint64_t)1 << fraction_bits;
    uint64_t fraction = bits & (hidden - 1);
    int biased = (int)(bits >> fraction_bits);
    if (biased == 0) {
        return shortest(fraction, least_exponent, false);
    }
    return shortest(hidden | fraction, least_exponent + biased - 1, fraction == 0 && biased > 1);
}

static char *print_decimal(char *to, decimal_t number) {
    for (; number.digits % 10 == 0; number.digits /= 10) {
        number.exponent++;
    }
    char room[MOST_DIGITS];
    const char *digits = digits_before(room + MOST_DIGITS, number.digits);
    int count = (int)(room + MOST_DIGITS - digits);
    int leading = number.exponent + count - 1;
    bool is_plain = leading >= LEAST_PLAIN_EXPONENT && leading <= GREATEST_PLAIN_EXPONENT;
    if (is_plain && number.exponent >= 0) {
        return append_zeros(append(to, digits, (size_t)count), number.exponent);
    }
    if (is_plain && leading < 0) {
        return append(append_zeros(append(to, "0.", 2), -leading - 1), digits, (size_t)count);
    }
    int whole = is_plain ? leading + 1 : 1;
    to = append(to, digits, (size_t)whole);
    if (count > whole) {
        to = append(append(to, ".", 1), digits + whole, (size_t)(count - whole));
    }
    if (is_plain) {
        return to;
    }
    uint64_t magnitude = (uint64_t)(leading < 0 ? -leading : leading);
    to = append(to, leading < 0 ? "e-0" : "e+0", magnitude < 10 ? 3 : 2);
    return print_unsigned(to, magnitude);
}

static char *print_real(char *to, double value, bool is_single) {
    if (isnan(value)) {
        return append(to, "nan", 3);
    }
    if (signbit(value)) {
        *to++ = '-';
        value = -value;
    }
    if (value == 0 || isinf(value)) {
        return value == 0 ? append(to, "0", 1) : append(to, "inf", 3);
    }
    if (is_single) {
        float single = (float)value;
        uint32_t bits;
        memcpy(&bits, &single, sizeof bits);
        return print_decimal(to, decimal_of(bits, 23, -149));
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return print_decimal(to, decimal_of(bits, 52, -1074));
}

static char *print_complex(char *to, double real, double imaginary, bool is_single) {
    to = print_real(to, real, is_single);
    if (isnan(imaginary) || !signbit(imaginary)) {
        *to++ = '+';
    }
    return append(print_real(to, imaginary, is_single), "j", 1);
}

size_t printed_size(parrun_type type) {
    if (type == PARRUN_C64 || type == PARRUN_C128) {
        return 2 * LONGEST_REAL + 2;
    }
    if (type == PARRUN_F32 || type == PARRUN_F64) {
        return LONGEST_REAL;
    }
    return 3 * parrun_type_size(type) + 1;
}

char *print_element(char *to, const void *values, parrun_type type, size_t index) {
    const float *singles = values;
    const double *doubles = values;
    switch (type) {
    case PARRUN_U8:
        return print_unsigned(to, ((const uint8_t *)values)[index]);
    case PARRUN_I8:
        return print_signed(to, ((const int8_t *)values)[index]);
    case PARRUN_U16:
        return print_unsigned(to, ((const uint16_t *)values)[index]);
    case PARRUN_I16:
        return print_signed(to, ((const int16_t *)values)[index]);
    case PARRUN_U32:
        return print_unsigned(to, ((const uint32_t *)values)[index]);
    case PARRUN_I32:
        return print_signed(to, ((const int32_t *)values)[index]);
    case PARRUN_U64:
        return print_unsigned(to, ((const uint64_t *)values)[index]);
    case PARRUN_I64:
        return print_signed(to, ((const int64_t *)values)[index]);
    case PARRUN_F32:
        return print_real(to, singles[index], true);
    case PARRUN_F64:
        return print_real(to, doubles[index], false);
    case PARRUN_C64:
        return print_complex(to, singles[2 * index], singles[2 * index + 1], true);
    case PARRUN_C128:
        return print_complex(to, doubles[2 * index], doubles[2 * index + 1], false);
    default:
        return to;
    }
}
