"""Random stages that suit the data so far, each with the tolerance that the docs give it.

Two results may lie on either side of the exact one, so a tolerance is twice the documented error.
"""

import math
from typing import Callable, NamedTuple, Optional

import numpy as np

from expressions import Term, any_condition, any_term
from inputs import TEXTS, TYPES, generator

ULPS = {"sqrt": 0.501, "exp": 1.5, "log": 1.5, "log2": 1.5, "log10": 2.5, "sin": 2, "cos": 2,
        "tan": 4, "tanh": 2.5, "/": 0.501, "pow": 1.5, "atan2": 2.5}
AGGREGATES = ["sum", "mean", "min", "max", "count", "std", "median", "quantile 0.9"]


class Stage(NamedTuple):
    text: str
    # Takes its result and a column's name. None for a stage that is exact on every backend.
    tolerance: Optional[Callable] = None
    # It adds in an order that depends on how its input is cut up, so fusion may change its bits.
    regroups: bool = False
    is_last: bool = False
    gives_table: Optional[bool] = None  # None: if it is given one
    columns: Optional[list] = None  # a table's numbers after it; None: as before


def magnitudes(values):
    sizes = abs(values.astype(np.complex128 if values.dtype.kind == "c" else np.float64))
    return np.where(np.isfinite(sizes), sizes, 0)


def is_single(values):
    return values.dtype in (np.float32, np.complex64)


def unless_overflowing(tolerance, reach, values):
    return np.inf if reach > (1e37 if is_single(values) else 1e300) else tolerance


# ---- Queries and sums ----

def function_stage(random, columns, target=""):
    name = random.choice(list(ULPS))
    a, b = (any_term(random, columns, 1).text for _ in range(2))
    # The limits keep results from being subnormal, and angles from the C library's weak spot.
    text = {"/": f"{a} / {b}", "atan2": f"atan2({a}, {b})",
            "pow": f"pow(clamp({a}, -9, 9), clamp({b}, -3, 3))",
            "exp": f"exp(clamp({a}, -9, 60))"}.get(name, f"{name}(min({a}, 1e30))")

    def tolerance(result, column):
        if column != (target or "x"):
            return 0
        values = result.numbers(column)
        return np.nan_to_num(2 * ULPS[name] * abs(np.spacing(values)))
    return Stage(f"map {target and target + ' = '}{text}", tolerance)


def may_be_single(values, column):
    """A table's text hides that the edges of a histogram of f32 are f32 too."""
    return is_single(values) or column.text in ("lo", "hi")


def sum_tolerance(before, column, statistic, is_query=False):
    values = before.numbers(column.text)
    sizes = magnitudes(values)
    has_single_spread = (is_query and statistic == "std" and column.is_integer
                         and sizes.max(initial=0) < 2**32)
    precision = 2e-6 if may_be_single(values, column) or has_single_spread else 2e-14
    if statistic == "sum":
        return unless_overflowing(precision * sizes.sum(), sizes.sum(), values)
    if statistic in ("mean", "std") and sizes.size > 0:
        reach = sizes.sum() if statistic == "mean" else np.sum(sizes * sizes)
        scale = sizes.mean() if statistic == "mean" else 4 * sizes.max()
        return unless_overflowing(precision * scale, reach, values)
    return 0


def aggregate_stage(random, before, column):
    name = random.choice(AGGREGATES + ["stats", "sum"])

    def tolerance(result, output):
        statistic = output if name == "stats" else name
        if statistic == "sum" and column.is_integer:
            return 0
        return sum_tolerance(before, column, statistic, is_query=True)
    return Stage(f"{name} {column.text}", tolerance, True, True, name == "stats")


def scan_stage(before, column):
    def tolerance(result, output):
        values = before.numbers(column.text)
        sums = np.cumsum(magnitudes(values))
        precision = 2e-6 if may_be_single(values, column) else 2e-14
        return unless_overflowing(precision * sums, sums.max(initial=0), values)
    if column.is_integer:
        return Stage(f"scan {column.text}", columns=[Term("x", True)])
    return Stage(f"scan {column.text}", tolerance, True, True)


def histogram_stage(random):
    limits = random.choice(["", " 0 256", " -3 7.5"])
    return Stage(f"histogram {random.choice([1, 10, 256, 5000])}{limits}", gives_table=True,
                 columns=[Term("lo", False), Term("hi", False), Term("count", True)])


def row_stages(random, before, columns):
    """For arrays and tables alike."""
    order = random.choice(["", " desc"])
    return [Stage(f"filter {any_condition(random, columns)}"),
            Stage(f"filter {any_condition(random, columns)}"),
            Stage(f"take {random.choice([1, 70, 5000, 100000, 700001])}"),
            Stage(f"sort {random.choice(columns).text}{order}"),
            Stage(f"sort {any_term(random, columns, 1).text}{order}"),
            scan_stage(before, random.choice(columns)),
            aggregate_stage(random, before, random.choice(columns)),
            aggregate_stage(random, before, random.choice(columns))]


# ---- Tables ----

def group_stage(random, before, columns):
    key = random.choice([any_condition(random, columns), "i % 1000"] +
                        [name for name in ["t", "k"] if name in before.columns] * 2)
    name, column = random.choice(AGGREGATES), random.choice(columns)

    def tolerance(result, output):
        if output != list(result.columns)[-1] or (name == "sum" and column.is_integer):
            return 0
        # A key's values may be the largest.
        return sum_tolerance(before, column, "std" if name == "mean" else name)
    return Stage(f"group {key} | {name} {column.text}", tolerance, True, True)


def table_stage(random, before, columns):
    name, term = random.choice("knvw"), any_term(random, columns)
    others = [column for column in columns if column.text != name]
    setting = Stage(f"map {name} = {term.text}", columns=others + [Term(name, term.is_integer)])
    choices = row_stages(random, before, columns) + [
        setting, setting, setting, Stage(f"map {term.text}", columns=[Term("x", term.is_integer)]),
        group_stage(random, before, columns), group_stage(random, before, columns)]
    # Only a column of fractions is sure to make a function's result f64.
    if Term("v", False) in columns:
        text = function_stage(random, [Term("v", False)], name)
        choices.append(text._replace(columns=others + [Term(name, False)]))
    if len(before.columns) == 1:
        choices += [histogram_stage(random)] * 3
    if "t" in before.columns:
        choices += [Stage(f'filter t != "{random.choice(TEXTS[:-1])}"'), Stage("sort t")]
    return random.choice(choices)


# ---- Arrays ----

def fft_stage(random, values):
    def tolerance(result, column):
        # An offset makes one output so large that its own rounding counts.
        scale = math.sqrt(values.shape[-1]) * magnitudes(values).max()
        precision = 4e-6 if is_single(result.array) else 4e-14
        scale = scale if name == "fft" else scale / values.shape[-1]
        is_spoilt = ~np.isfinite(values).all(axis=-1, keepdims=True)
        return np.where(is_spoilt, np.inf, unless_overflowing(
            precision * (scale + magnitudes(result.array).max()), magnitudes(values).sum(),
            result.array))
    name = random.choice(["fft", "ifft"])
    return Stage(name, tolerance)


def matmul_stage(random, values, name):
    weights = generator(random).integers(-4, 5, (values.shape[-1], random.randint(1, 9)))
    np.save(name, weights.astype(random.choice(["i1", "f4", "f8"])))

    def tolerance(result, column):
        if result.array.dtype.kind in "iu":
            return 0
        reach = magnitudes(values) @ abs(weights)
        return unless_overflowing(2 * len(weights) * np.finfo(result.array.dtype).eps * reach,
                                  reach.max(), result.array)
    return Stage(f"matmul {name}", tolerance)


def spectrum_stage(random, values):
    def tolerance(result, column):
        if column == "hz":
            return 0
        single = values.dtype == np.float32 or values.dtype.itemsize <= 2
        peak = magnitudes(values).max()
        if not np.isfinite(values).all() or peak > 1e15:
            return np.inf
        return (4e-5 if single else 2e-12) * (peak * peak + magnitudes(result.numbers(column)))
    name = random.choice(["spectrum", "spectrogram"])
    return Stage(f"{name} {random.choice([16, 100, 1024])}", tolerance, True, True,
                 name == "spectrum")


def level_tolerance(values, gain):
    def tolerance(result, column):
        if result.array.dtype.kind in "iu":
            return 1
        peak = magnitudes(values).max()
        return np.inf if peak > 1e15 else 1e-5 * gain * peak
    return tolerance


def image_stages(random, values, name):
    height, width = values.shape[:2]
    x, y = random.randrange(width), random.randrange(height)
    size = f"{random.randint(1, 400)}x{random.randint(1, 400)}"
    kernel = generator(random).integers(-2, 5, (random.randint(1, 5), random.randint(1, 5)))
    np.save(name, kernel / 16)
    exact = [f"crop {random.randint(1, width - x)}x{random.randint(1, height - y)}+{x}+{y}",
             f"rotate {random.choice([90, 180, 270])}", f"flip {random.choice('hv')}",
             f"threshold {random.choice([0, 5, 128])}", f"despeckle {random.choice('35')}"]
    gains = {"gray": 1, f"blur {random.choice([0.5, 2, 3, 12])}": 1, "sobel": 8,
             f"sharpen {random.choice([0.7, 3])}": 3, f"convolve {name}": 6, f"fit {size}": 1,
             f"resize {random.choice([size, '50%', '130%'])}": 1}
    return ([Stage(text) for text in exact] +
            [Stage(text, level_tolerance(values, gain)) for text, gain in gains.items()])


def element_stages(random, columns):
    return [Stage(f"map {any_term(random, columns).text}"),
            Stage(f"map {any_term(random, columns).text}"),
            Stage(f"cast {random.choice(list(TYPES))}"),
            Stage(f"cast {random.choice(['u8', 'u16', 'f32'])}"),
            function_stage(random, columns)]


def array_stage(random, before, is_image, operand):
    """`operand` names a file that the stage may write for itself."""
    values = before.array
    if values.dtype.kind == "c":
        return Stage(f"map {random.choice(['re', 'im'])}(x)")
    columns = [Term("x", values.dtype.kind in "iu")]
    choices = element_stages(random, columns)
    is_picture = values.ndim >= 2 and values.size > 0 and max(values.shape) < 5000
    if is_picture and random.random() < (0.7 if is_image else 0.25):
        return random.choice(image_stages(random, values, operand))
    choices += row_stages(random, before, columns) + [histogram_stage(random)]
    if values.size > 0:
        choices += [Stage("normalize", level_tolerance(np.array(255), 1)), Stage("transpose"),
                    fft_stage(random, values)]
    if values.size > 0 and values.shape[-1] <= 300:
        choices += [matmul_stage(random, values, operand)] * 2
    if values.size > 0 and values.ndim <= 2 and not is_image:
        choices.append(spectrum_stage(random, values))
    return random.choice(choices)
