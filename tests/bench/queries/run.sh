#!/usr/bin/env bash
# One fused query: through the command, from C, and on a GPU. $PYTHON names a Python that has NumPy.
set -euo pipefail

programs=$PARRUN_BUILD/tests/bench/queries
peer=$PARRUN_SOURCE/tests/bench/queries/numpy_peer.py
python=${PYTHON:-/usr/bin/python3}

whole_process() (
    if ! "$python" -c 'import numpy' 2>/dev/null; then
        echo "whole process: skipped NumPy: $python cannot import it" >&2
        return
    fi
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    "$python" "$peer" make "$folder/values.npy"
    sync "$folder/values.npy"
    "$programs/whole_process" "$PARRUN_BUILD/parrun" "$python" "$peer" "$folder/values.npy"
)

on_gpu() {
    if ! command -v nvcc >/dev/null || ! nvidia-smi -L >/dev/null 2>&1; then
        echo "resident: skipped CUB: it needs nvcc and an NVIDIA GPU" >&2
        return
    fi
    nvcc -O3 -arch=native -I"$PARRUN_SOURCE/lib/include" -I"$PARRUN_SOURCE/tests" \
        "$PARRUN_SOURCE/tests/bench/queries/on_gpu.cu" "$PARRUN_BUILD/.libs/libparrun.a" \
        -o "$programs/on_gpu"
    "$programs/on_gpu"
}

whole_process
"$programs/in_memory"
on_gpu
