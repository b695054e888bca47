#!/usr/bin/env bash
# Single groups of a kernel, called without a pool: far into a grid, at once, and on used memory.
# shellcheck source=tests/parcc/common.sh
. "$PARRUN_SOURCE/tests/parcc/common.sh"

cat >call.c <<'END'
/* usage: call X Y Z GROUP...: runs each group of that grid on a thread, and prints four words. */
#include <dlfcn.h>
#include <parrun/loadable.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t words[1 << 20];
static parrun_native_call common = {.size = sizeof common};
static parrun_native_fn *native;

static void *run_group(void *number) {
    uint64_t scratch[1024] __attribute__((aligned(64)));
    const uint64_t group = strtoull(number, NULL, 10);
    parrun_native_call call = common;
    call.scratch = memset(scratch, 0x40, sizeof scratch);
    native(&call, group, group + 1);
    return NULL;
}

int main(int count, char **arguments) {
    const parrun_loadable *loaded = dlsym(dlopen("./kernel.so", RTLD_NOW), "parrun_loadable_v1");
    pthread_t threads[2];
    native = loaded->kernel->native;
    common.bindings = &(parrun_span){words, sizeof words};
    for (int axis = 0; axis < 3; axis++) {
        common.groups[axis] = (uint32_t)strtoul(arguments[1 + axis], NULL, 10);
    }
    for (int i = 4; i < count; i++) {
        pthread_create(&threads[i - 4], NULL, run_group, arguments[i]);
    }
    for (int i = 4; i < count; i++) {
        pthread_join(threads[i - 4], NULL);
    }
    printf("%u %u %u %u\n", words[0], words[1], words[2], words[3]);
    return 0;
}
END
read -ra compiler <<<"${CC:-cc}"
holds "${compiler[@]}" -pthread -I"$PARRUN_SOURCE/lib/include" call.c -o call -ldl

# builds DECLARATIONS BODY
builds() {
    cat >kernel.comp <<END
#version 450
#extension GL_KHR_memory_scope_semantics : require
$1
void main() {
    $2
}
END
    holds parcc --shared kernel.comp -o kernel.so
}
# Only the base instruction set is called.
CFLAGS="${CFLAGS/-DPARRUN_KERNEL_ISA=3/} -DPARRUN_KERNEL_ISA=2"
words='layout(binding = 0) buffer B { uint b[]; };'

# Past 2^32 invocations along an axis the global id wraps, but the group's and the local id do not.
for axis in x y z; do
    builds "$words layout(local_size_$axis = 48) in;" \
        "if (gl_LocalInvocationID.$axis == 47u) {
            b[0] = gl_WorkGroupID.$axis; b[1] = gl_GlobalInvocationID.$axis;
        }
        atomicAdd(b[2], gl_LocalInvocationID.$axis);"
    read -ra grid < <(tr "$axis" L <<<'x y z' | sed 's/[xyz]/1/g; s/L/100000001/')
    equal '100000000 505032751 1128 0' "$(./call "${grid[@]}" 100000000)"
    equal '89478485 31 1128 0' "$(./call "${grid[@]}" 89478485)"
done

# An outer index is outside even where its product with the inner length wraps round to 0.
builds 'layout(binding = 0) buffer B { uvec4 v[]; }; layout(local_size_x = 4) in;' \
    'uint i = gl_LocalInvocationID.x, far = (i % 3u + 1u) << 30;
    v[0][i] = 5u;
    v[0][i] += v[far][i];
    v[far][i] = 1u;
    v[0x80000000u >> 1][i] = 2u;'
equal '5 5 5 5' "$(./call 1 1 1 0)"

# A boolean that was never set may hold any bits, and so may choose a mixture of two indices.
builds "$words layout(local_size_x = 4) in; shared bool unset[4]; shared uint ones[65];" \
    'uint i = gl_LocalInvocationID.x;
    if (b[4] != 0u) unset[i] = true;
    ones[32] = ones[64] = 1u;
    barrier();
    b[i] = uint(ones[unset[i] ? 64u : 32u] <= 1u);'
equal '1 1 1 1' "$(./call 1 1 1 0)"

# An atomic that changes nothing still releases what was written before it. Group 0 writes and then
# looks for a flag, and group 1 sets the flag and then reads: at least one sees the other.
# misses_nothing LOOK_FOR_FLAG
misses_nothing() {
    builds 'struct Round { uint datum, gap[15], flag, other_gap[15], blind, last_gap[15]; };
        layout(binding = 0) coherent buffer B { uint misses, gap[15], reached[32]; Round rounds[]; };' \
        "uint me = gl_WorkGroupID.x;
        for (uint i = 0u; i < rounds.length(); i++) {
            atomicExchange(reached[16u * me], i);
            for (uint k = 0u; k < 9999u && atomicMax(reached[16u - 16u * me], 0u) < i; k++) {}
            uint saw;
            if (me == 0u) {
                rounds[i].datum = 1u;
                $1
            } else {
                atomicExchange(rounds[i].flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer,
                               gl_SemanticsAcquire);
                saw = rounds[i].datum;
            }
            if (saw == 0u && atomicAdd(rounds[i].blind, 1u) == 1u) atomicAdd(misses, 1u);
        }"
    equal '0 0 0 0' "$(./call 2 1 1 0 1)"
}
misses_nothing 'memoryBarrierBuffer(); saw = atomicOr(rounds[i].flag, 0u);'
misses_nothing 'saw = atomicAdd(rounds[i].flag, 0u, gl_ScopeDevice, gl_StorageSemanticsBuffer,
    gl_SemanticsRelease);'

# The x87 would round some operations twice, and others not at all.
if [[ $("${compiler[@]}" -mfpmath=387 -dM -E - </dev/null 2>&1) == *'__FLT_EVAL_METHOD__ 2'* ]]; then
    CFLAGS=-mfpmath=387 parcc --shared kernel.comp -o x87.so 2>errors
    equal '1 1' "$? $(grep -c -m1 -e -mfpmath=sse errors)"
fi

finish
