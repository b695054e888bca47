#!/usr/bin/env bash
# The examples of tasks give the right answers.
set -euo pipefail

fail() {
    echo "$*" >&2
    exit 1
}

{
    read -r count
    read -r _ _ _ _ _ _ solution
} < <("$PARRUN_BUILD/examples/search")
[[ $count == '11 queens can stand in 2680 ways.' ]] || fail "search printed '$count'."

read -ra columns <<<"$solution"
declare -A lines
for row in "${!columns[@]}"; do
    lines[down $((columns[row]))]=1
    lines[left $((columns[row] + row))]=1
    lines[right $((columns[row] - row))]=1
done
((${#columns[@]} == 24 && ${#lines[@]} == 72)) || fail "Queens attack each other in '$solution'."

# At exposure 49, the 27 columns from 613 on are above 30000. At 50 there are 39, which is over a
# twentieth of 640.
frames=$("$PARRUN_BUILD/examples/frames")
[[ $frames == 'The exposure settled at 49, with 12960 bright pixels.' ]] ||
    fail "frames printed '$frames'."
