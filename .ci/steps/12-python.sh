#!/usr/bin/env bash
# The Python that the benchmarks and the tests use.
# packages: flake8
. .ci/common.sh

project_files '*.py' | xargs -0 --no-run-if-empty /usr/bin/flake8 --max-line-length=100
