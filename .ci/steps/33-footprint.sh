#!/usr/bin/env bash
# All of loops and tasks adds at most 64 kB to a stripped program that links libparrun.a.
# packages: gcc binutils
. .ci/common.sh

configure_in footprint --disable-vulkan CC="$(cached gcc)" CFLAGS=-O2
build libparrun.la

size_with() {
    gcc -O2 -s -I"$root/lib/include" "$root/tests/task/footprint.c" "$@" -o program
    stat -c %s program
}

base=$(size_with -DFOOTPRINT_BASE)
full=$(size_with .libs/libparrun.a -pthread -lm)
echo "Loops and tasks add $((full - base)) bytes."
((full - base <= 64000)) || fail 'That is more than 64 kB.'
