#!/usr/bin/env bash
# clang-tidy on all C, tests too. A file that the build leaves out takes its neighbours' flags.
# packages: clang clang-tidy bear libomp-dev
. .ci/common.sh

configure_in tidy --enable-vulkan CC=clang CFLAGS=-O0
bear -- make -s -j"$(nproc)" check TESTS=
cd "$root"
project_files '*.c' | xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p build-ci/tidy 2>&1 |
    sed '/ warnings\? generated\.$/d'
