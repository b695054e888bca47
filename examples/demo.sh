#!/usr/bin/env bash
# A short tour of the parrun command, on data that it makes.
# usage: demo.sh PARRUN SAMPLES.npy
set -euo pipefail

parrun=$1
samples=$2
count=$((1 << 25))
query='filter x > 0.5 | map sqrt(x) | sum'

# Shows a command and runs it, with the whole process's time.
show() {
    local word TIMEFORMAT='(%3R s in all)'
    printf '$ parrun'
    for word; do
        [[ $word == *' '* ]] && word="'$word'"
        printf ' %s' "${word#"$PWD"/}"
    done
    echo
    time "$parrun" "$@"
}

echo "Making $count f32 values, spread over 0 to 1 ($((count * 4 >> 20)) MiB)."
head -c "$count" /dev/zero |
    "$parrun" --type u8 'map i * 618033 % 1000003 / 1000003 | cast f32' -o "$samples"

printf '\nThree stages, fused into one pass on the CPU:\n'
show --backend pthread --explain "$query" "$samples"

printf '\nWhat this machine has:\n'
devices=$("$parrun" devices)
printf '$ parrun devices\n%s\n' "$devices"

if grep -qE '^vulkan.*\b(discrete|integrated)\b' <<<"$devices"; then
    printf '\nThe same query on the GPU, whose start-up is most of the time:\n'
    show --backend vulkan --explain "$query" "$samples"
else
    printf '\nThere is no GPU here. With one, --backend vulkan runs the same query on it.\n'
fi

printf '\nNext: ./build.sh run help\n'
