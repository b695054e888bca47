#!/usr/bin/env bash
# usage: tests/bench/run tasks [-j THREADS] [-r ROUNDS] [CASE...]
# Needs Debian's libtbb-dev and libpthreadpool-dev.
set -euo pipefail

threads=$(nproc)
rounds=9
while getopts j:r: option; do
    case $option in
    j) threads=$OPTARG ;;
    r) rounds=$OPTARG ;;
    *) exit 2 ;;
    esac
done
shift $((OPTIND - 1))
if [[ $# -eq 0 ]]; then
    set -- for-empty fib uneven nested graph periodic-cpu one-core \
        for-empty-1000 uneven-tail nested-wide graph-coarse group
fi

program=$PARRUN_BUILD/tests/bench/tasks/tasks

one_core() (
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    "$PARRUN_BUILD/tests/bench/tasks/one_core" "$PARRUN_BUILD/parrun" "$folder/values.raw"
)

for name; do
    case $name in
    periodic-cpu) OMP_WAIT_POLICY=passive "$program" "$threads" "$rounds" "$name" ;;
    one-core) one_core ;;
    *) "$program" "$threads" "$rounds" "$name" ;;
    esac
done
