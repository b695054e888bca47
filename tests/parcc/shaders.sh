#!/usr/bin/env bash
# Every test shader gives the same results with each instruction set as on Vulkan.
# shellcheck source=tests/parcc/common.sh
. "$PARRUN_SOURCE/tests/parcc/common.sh"

if gpu_available; then
    gpu_use ""
fi
for shader in "$PARRUN_SOURCE"/tests/parcc/shaders/*.comp; do
    agrees "$shader"
done
finish
