#!/usr/bin/env bash
# The library and the commands, as strict C99 for both compilers. The Arm steps also optimise,
# which makes GCC find more.
# packages: gcc clang
. .ci/common.sh

configure_in strict-gcc --enable-vulkan CC="$(cached gcc)"
build -k CFLAGS="-O0 $strict_flags"
configure_in strict-clang --enable-vulkan CC="$(cached clang)"
build -k CFLAGS="-O0 $strict_flags"
