#!/usr/bin/env bash
# Random shaders give the same results on the CPU as on Vulkan. For a long run:
#
#     PARRUN_SOURCE=$PWD PARRUN_BUILD=$PWD/build tests/parcc/random.sh FIRST_SEED LAST_SEED
#
# `tests/parcc/generate SEED` in the build folder prints a shader again.
# shellcheck source=tests/parcc/common.sh
. "$PARRUN_SOURCE/tests/parcc/common.sh"

gpu_available || exit 77
gpu_use ""
for ((seed = ${1:-1}; seed <= ${2:-4}; seed++)); do
    "$PARRUN_BUILD/tests/parcc/generate" "$seed" >"seed-$seed.comp"
    agrees "seed-$seed.comp"
done
finish
