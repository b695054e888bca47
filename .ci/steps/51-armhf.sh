#!/usr/bin/env bash
# The library and the commands compile and link for a 32-bit processor.
# packages: gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
. .ci/common.sh

configure_in armhf --host=arm-linux-gnueabihf --enable-vulkan \
    CC="$(cached arm-linux-gnueabihf-gcc)"
build -k CFLAGS="-O1 $strict_flags"
