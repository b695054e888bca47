#!/usr/bin/env bash
# The library and the commands, as strict C99 for both compilers. GCC finds more when it optimises.
# packages: gcc clang
. .ci/common.sh

configure_in strict-gcc --enable-vulkan CC="$(cached gcc)"
build -k CFLAGS="-O2 $strict_flags"
configure_in strict-clang --enable-vulkan CC="$(cached clang)"
build -k CFLAGS="-O0 $strict_flags"
