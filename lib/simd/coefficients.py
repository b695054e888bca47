#!/usr/bin/python3
"""Prints coefficients.h, which is then run through clang-format. Needs mpmath."""

from collections.abc import Callable

import mpmath as mp

mp.mp.prec = 1500


def rounded(value: mp.mpf, digits: int) -> mp.mpf:
    with mp.workprec(digits):
        return +value


def literal(value: mp.mpf) -> str:
    mantissa, exponent = float(value).hex().split("p")
    return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}"


def print_array(name: str, values: list[mp.mpf]) -> None:
    print(f"static const double {name}[] = {{{', '.join(map(literal, values))}}};")


def print_pieces(name: str, value: mp.mpf, *digits: int) -> None:
    pieces: list[mp.mpf] = []
    for count in digits:
        pieces.append(rounded(value - sum(pieces), count))
    print_array(name, pieces)


def odd_tail(function: Callable[[mp.mpf], mp.mpf]) -> Callable[[mp.mpf], mp.mpf]:
    """P, where function(x) = x + x^3 P(x^2)."""
    return lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z


# Name, function, interval, and the number of terms for f32 and for f64.
SERIES = [
    ("exp", lambda r: (mp.exp(r) - 1 - r) / r**2, (-0.3467, 0.3468), 6, 11),
    ("log", lambda z: 2 * odd_tail(mp.atanh)(z), (0, 0.0295), 3, 7),
    ("fine_log", lambda z: (2 * odd_tail(mp.atanh)(z) - mp.mpf(2) / 3) / z, (0, 0.0295), 3, 8),
    ("sin", odd_tail(mp.sin), (0, 0.8), 4, 7),
    ("cos", lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2, (0, 0.8), 3, 6),
    ("tanh", odd_tail(mp.tanh), (0, 0.390625), 5, 12),
    ("atan", odd_tail(mp.atan), (0, 1), 9, 21),
]


def print_width(width: int, digits: int, words: int) -> None:
    half = digits // 2
    print_pieces("ln_2", mp.log(2), half + 3, digits)
    print_pieces("log2_e", 1 / mp.log(2), half, digits)
    print_pieces("log10_e", 1 / mp.log(10), half, digits)
    print_pieces("log10_2", mp.log10(2), half + 3, digits)
    print_pieces("two_thirds", mp.mpf(2) / 3, digits, digits)
    print_pieces("half_pi", mp.pi / 2, digits, digits, digits)
    for name, function, interval, *terms in SERIES:
        series = mp.chebyfit(function, interval, terms[width == 64])
        print_array(f"{name}_series", [rounded(term, digits) for term in series])
    bits = [int(mp.ldexp(2 / mp.pi, width * word)) % 2**width for word in range(words)]
    print(f"static const uint{width}_t two_over_pi_bits[] = {{{', '.join(map(hex, bits))}}};")


print("""/* Made by coefficients.py. A constant is the sum of its pieces, and a series
 * is a Chebyshev fit with its highest power first. The bits of 2/pi start with a word for its whole
 * part. */
#ifndef PARRUN_SIMD_COEFFICIENTS_H
#define PARRUN_SIMD_COEFFICIENTS_H

#include "simd/width.h"

#if WIDTH == 32""")
print_width(32, 24, 8)
print("#else")
print_width(64, 53, 20)
print("#endif\n\n#endif")
