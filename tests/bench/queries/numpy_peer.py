"""`make FILE` writes 1 GB of f32; `sum FILE` sums the roots of its values above 0.5."""

import sys

import numpy as np

# Small enough for the second cache, and large enough to hide the interpreter.
CHUNK = 1 << 16


def make(path):
    np.save(path, np.random.default_rng(1).random(250_000_000, dtype=np.float32))


def sum_of_roots(path):
    values = np.asarray(np.load(path, mmap_mode="r"))
    total = 0.0
    for start in range(0, len(values), CHUNK):
        chunk = values[start:start + CHUNK]
        roots = np.sqrt(chunk)
        roots *= chunk > 0.5
        total += float(roots.sum())
    print(repr(total))


{"make": make, "sum": sum_of_roots}[sys.argv[1]](sys.argv[2])
