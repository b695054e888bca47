#!/usr/bin/env bash
# clang-tidy on all C, tests too. A file that the build leaves out takes its neighbours' flags.
# packages: clang clang-tidy libomp-dev
. .ci/common.sh

# Clang's -MJ writes each object's entry of the compilation database.
configure_in tidy --enable-vulkan CC=clang CFLAGS=-O0
build check TESTS= CPPFLAGS='-MJ$@.entry' >/dev/null
find . -name '*.entry' -exec cat {} + | sed '1s/^/[/; $s/,$/]/' >compile_commands.json

# One file a process: given several, the analyser of Clang 14 loses track of va_start.
cd "$root"
project_files '*.c' | xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p build-ci/tidy 2>&1 |
    sed '/ warnings\? generated\.$/d'
