#!/usr/bin/env bash
# The pool and tasks under ThreadSanitizer, with no suppressions, and the stress test at length.
# packages: gcc util-linux
. .ci/common.sh

configure_in threads --disable-vulkan CC="$(cached gcc)" CFLAGS='-O1 -g1 -fsanitize=thread' \
    LDFLAGS=-fsanitize=thread
# It cannot follow fork(), and it changes the stack sizes and the timing that threads_test looks at.
suites=$(make_variable TASK_SUITES | grep -v -e process_test -e threads_test | xargs)

# With the address randomisation of recent kernels it cannot map its shadow memory.
launcher=(setarch -R)
"${launcher[@]}" true || launcher=()

export TSAN_OPTIONS=halt_on_error=1:allocator_may_return_null=1 PARRUN_STRESS_ROUNDS=1000
build check TESTS="$suites" check_PROGRAMS="$suites" LOG_COMPILER="${launcher[*]}"
