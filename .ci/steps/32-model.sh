#!/usr/bin/env bash
# The pool's deque and its sleeping and waking hold on weak memory, and fail when weakened.
# packages: gcc
. .ci/common.sh

mkdir -p build-ci/model
gcc -std=c99 -O2 -Wall -Wextra -Werror -D_GNU_SOURCE -Ilib -Ilib/include tests/task/model/*.c \
    -o build-ci/model/model
build-ci/model/model
