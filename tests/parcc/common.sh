# shellcheck shell=bash
# What parcc's tests share, beyond the command's helpers.

# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"
# shellcheck source=tests/support/gpu.sh
. "$PARRUN_SOURCE/tests/support/gpu.sh"

# Compiling is most of these tests' time, so they optimise little and leave out the code that this
# processor cannot run. $PARCC_TEST_CFLAGS takes the place of that.
CFLAGS=-Og
grep -qw avx512vl /proc/cpuinfo || CFLAGS+=' -DPARRUN_KERNEL_ISA=3'
export CFLAGS="${PARCC_TEST_CFLAGS:-$CFLAGS} -Wall -Wextra -pedantic -Werror"
compare=$PARRUN_BUILD/tests/parcc/compare

# The settings for `compare` in a shader's first line.
settings_of() { # SHADER
    sed -n '1s|^// ||p' "$1"
}

# agrees SHADER [SETTING...]: the CPU gives what the Vulkan device does, if that can run it.
# Where GLSL does not define what a shader does, -DREFERENCE makes it spell out what we promise.
agrees() {
    local settings result=0
    read -ra settings < <(settings_of "$1")
    if grep -q '^#ifdef REFERENCE' "$1"; then
        parcc --shared --gpu-only -DREFERENCE "$1" -o reference.so
        settings+=(like=./reference.so)
    fi
    parcc --shared "$1" -o kernel.so && "$compare" ./kernel.so "${settings[@]}" "${@:2}" || result=$?
    if ((result == 77)); then
        echo "the device cannot run $1: comparing the instruction sets with each other"
        "$compare" ./kernel.so "${settings[@]}" "${@:2}" reference=pthread like=./kernel.so
        result=$?
    fi
    verdict "$result" "$1 gives different results"
}
