#!/bin/bash
# The same answers from each backend, for made-up data and for public files.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

# shellcheck source=tests/support/gpu.sh
. "$PARRUN_SOURCE/tests/support/gpu.sh"

counting 2500000 i32 | parrun copy --type i32 -o n.npy
printf 'k,v\na,1.5\nb,\na,4\nc,8\n' >t.csv

check_arrays() { # BACKEND
    prints 3124998750000 sum n.npy --backend "$1"
    prints '2499998 / 2499999' 'filter x > 2499997' n.npy --backend "$1"
    prints 2399999 'filter x >= 1000000 | take 1400000 | max' n.npy --backend "$1"
    near 2635230592 30000 'cast f32 | filter x > 0.5 | map sqrt(x) | sum' n.npy --backend "$1"
    says 0 "backend=$1 (forced)" max n.npy --backend "$1" --explain
}

check_tables() { # BACKEND
    prints 'k,v,w / a,1.5,3 / a,4,8' 'filter k == "a" | map w = v * 2' t.csv --backend "$1"
    prints 4.5 'mean v' t.csv --backend "$1"
}

check_public_files() { # BACKEND
    local data=$PARRUN_TEST_DATA
    near 4201.754385964912 1e-10 'mean body_mass_g' "$data/tables/penguins.csv" --backend "$1"
    holds grep -q 'skipped 2 rows' <<<"$err"
    near 3700.662251655629 1e-10 'filter species == "Adelie" | mean body_mass_g' \
        "$data/tables/penguins.csv" --backend "$1"
    near 340.1422471910112 1e-11 'mean co2' "$data/tables/co2.csv" --backend "$1"
    prints 2225 'count co2' "$data/tables/co2.csv" --backend "$1"
    prints 1700 'min YEAR' "$data/tables/sunspots.csv" --backend "$1"
    prints 84 sum "$data/arrays/c-order.npy" --backend "$1"
    prints 84 sum "$data/arrays/f-order.npy" --backend "$1"
    holds cmp <(parrun copy "$data/arrays/c-order.npy") <(parrun copy "$data/arrays/f-order.npy")
    near -21555049.39 2.6e6 sum "$data/arrays/stable-Z1-pdf-sample-data.npy" --backend "$1"
    prints 22945 count "$data/arrays/stable-Z1-pdf-sample-data.npy" --backend "$1"
    says 1 'structured array' sum "$data/arrays/structured.npy" --backend "$1"
}

check_all() { # BACKEND
    check_arrays "$1"
    check_tables "$1"
    if [[ -d ${PARRUN_TEST_DATA:-} ]]; then
        check_public_files "$1"
    fi
}

check_all pthread
if gpu_available; then
    (gpu_use '' && check_all vulkan)
    (gpu_use 'floor device-only non-coherent' && check_arrays vulkan)
    (gpu_use floor && says 1 't.csv: vulkan cannot run*f64' 'mean v' t.csv --backend vulkan)
    (gpu_use '' && run devices && holds grep -q '^vulkan:0' <<<"$out")
    (gpu_use '' && says 1 'vulkan cannot run' sum n.npy --backend vulkan:99)
fi

# A forced backend never falls back.
gpu_use_no_driver
says 1 'vulkan cannot run' sum n.npy --backend vulkan
prints 2499999 max n.npy
run devices && holds grep -q $'^vulkan\tunusable: .' <<<"$out"

finish
