#!/usr/bin/env bash
# Huge arrays and sound, many files, many submits and many kills, and a thousand random pipelines.
# It needs 10 GiB of memory and 9 GB of disk.
# packages: gcc time python3-numpy
. .ci/common.sh

configure_in endurance --enable-vulkan CC="$(cached gcc)" CFLAGS=-O2
suites=$(make_variable ENDURANCE_SUITES | xargs)
scripts=$(make_variable ENDURANCE_SHELL_TESTS | xargs)
helpers="$(make_variable TEST_LAYERS | xargs) tests/support/gpu_env"
build check TESTS= check_PROGRAMS="$suites $helpers"

# One at a time, since two would not fit the memory. Automake's harness has no rule for programs that
# are not in its own list of tests.
for suite in $suites; do
    PARRUN_SOURCE=$root PARRUN_BUILD=$PWD "./$suite"
done
PARRUN_PROPERTY_SEED=1000 PARRUN_PROPERTY_ROUNDS=1000 build -j1 check check_PROGRAMS= \
    TESTS="$scripts tests/property/pipelines.sh"
