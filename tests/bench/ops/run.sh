#!/usr/bin/env bash
# The algorithms beside the vendors' libraries. Arguments name the cases to run; the default is all.
set -euo pipefail

sources=$PARRUN_SOURCE/tests/bench/ops
programs=$PARRUN_BUILD/tests/bench/ops
includes=(-I"$PARRUN_SOURCE/lib/include" -I"$PARRUN_SOURCE/tests")
cases=("$@")

# on_cpu PROGRAM: make builds it only here, since a peer's library may be missing.
on_cpu() {
    if make -C "$PARRUN_BUILD" "tests/bench/ops/$1" >"$PARRUN_BUILD/$1.log" 2>&1; then
        "$programs/$1" "${cases[@]}"
    else
        echo "$1: skipped: its peers may not be installed: see $PARRUN_BUILD/$1.log" >&2
    fi
}

# on_gpu PROGRAM NVCC_ARGUMENT...
on_gpu() {
    if ! command -v nvcc >/dev/null || ! nvidia-smi -L >/dev/null 2>&1; then
        echo "$1: skipped: its peers need nvcc and an NVIDIA GPU" >&2
        return
    fi
    mkdir -p "$programs"
    nvcc -O3 -arch=native "${includes[@]}" "${@:2}" "$PARRUN_BUILD/.libs/libparrun.a" \
        -o "$programs/$1"
    "$programs/$1" "${cases[@]}"
}

on_cpu linear_cpu
on_gpu linear_gpu "$sources"/linear_{gpu.c,work.c,cub.cu}

# OpenBLAS falls back to its slowest kernel on a processor that is newer than it is.
unset OPENBLAS_CORETYPE
if grep -qw avx512vl /proc/cpuinfo; then
    export OPENBLAS_CORETYPE=SkylakeX
elif grep -qw avx2 /proc/cpuinfo && grep -q GenuineIntel /proc/cpuinfo; then
    export OPENBLAS_CORETYPE=Haswell
elif grep -qw avx2 /proc/cpuinfo; then
    export OPENBLAS_CORETYPE=Zen
fi
on_cpu algebra_cpu
on_gpu algebra_gpu "$sources"/algebra_{gpu.c,work.c,cuda.cu} -lcublas -lcufft
on_cpu sort_cpu
on_gpu sort_gpu "$sources/sort_gpu.cu"
