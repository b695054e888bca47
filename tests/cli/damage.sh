#!/bin/bash
# Damaged files and pipelines end in an answer or a message, and never in a crash.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

rounds=${PARRUN_DAMAGE_ROUNDS:-60}
RANDOM=${PARRUN_DAMAGE_SEED:-1}
pieces=(',' ';' '"' '\n' '\r' '\t' ' ' '\0' '\xff' '#' '(' ')' '9' '99999999999' '-' '.' 'e' "'" '|' '`')

# damage FILE: overwrites, inserts or cuts at a random place.
damage() {
    local at=$((RANDOM % ($(wc -c <"$1") + 1))) piece=${pieces[RANDOM % ${#pieces[@]}]}
    local gap=$((RANDOM % 8 == 0 ? 1000 : RANDOM % 3))
    { head -c $at "$1" && printf '%b' "$piece" && tail -c +$((at + gap + 1)) "$1"; } >changed
    mv changed "$1"
}

survives() { # HIGHEST_STATUS ARGUMENT...
    run "${@:2}"
    [[ $status == 0 || ($status -le $1 && $err == parrun:*) ]] && [[ $err != *Sanitizer* ]]
    verdict $? "parrun ${*:2}: status $status, '$err', on $(od -An -tx1 "${!#}" | tr -d '\n')"
}

for ((round = 0; round < rounds; round++)); do
    npy '>i2' '2, 3' '0001 0002 0003 0004 0005 0006' True $((round % 3 + 1)) >a.npy
    printf 'Title\nk;v;w\n"a;""b";1,5;7\r\nc;NA;-2\n\nd;1e3;\n' >t.csv
    printf '%s' 'filter k != "c" | map y = v * w | take 2 | stats y' >pipeline
    damage pipeline
    survives 2 -- "$(tr -d '\0' <pipeline)" t.csv
    for ((times = 0; times <= round % 4; times++)); do
        damage a.npy
        damage t.csv
    done
    survives 1 'map x + i' a.npy
    survives 1 'filter v > 0 | map y = w + 1' t.csv
    survives 1 copy t.csv
    survives 1 copy --to npy t.csv
done

finish
