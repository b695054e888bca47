#!/usr/bin/env bash
# The layout of all C and C++.
# packages: clang-format
. .ci/common.sh

project_files '*.c' '*.h' '*.cc' '*.cpp' '*.cu' | xargs -0 clang-format --dry-run --Werror
