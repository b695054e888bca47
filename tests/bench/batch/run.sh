#!/usr/bin/env bash
# Images, tables and sound beside the tools that people use for them. Each argument chooses the cases
# whose names start with it; the default is all.
set -euo pipefail

programs=$PARRUN_BUILD/tests/bench/batch
cases=("$@")

# wanted PREFIX: whether a case whose name starts so may have been chosen.
wanted() {
    local name
    for name in "${cases[@]}"; do
        [[ $name == "$1"* || $1 == "$name"* ]] && return
    done
    ((${#cases[@]} == 0))
}

# built NAME: make builds a program only here, since a peer's library may be missing.
built() {
    if ! make -C "$PARRUN_BUILD" "tests/bench/batch/$1" >"$PARRUN_BUILD/$1.log" 2>&1; then
        echo "$1: skipped: its peers may not be installed: see $PARRUN_BUILD/$1.log" >&2
        return 1
    fi
}

program() { # NAME
    if built "$1"; then
        "$programs/$1" "${cases[@]}"
    fi
}

if wanted jpeg- && ! { "${PYTHON:-/usr/bin/python3}" -c 'import cv2' && type -P time >/dev/null; }; then
    echo "jpeg: skipped: it needs OpenCV for Python, and GNU time" >&2
elif wanted jpeg- && built photos_peer; then
    "${PYTHON:-/usr/bin/python3}" "$PARRUN_SOURCE/tests/bench/batch/photos.py" \
        "$PARRUN_BUILD/parrun" "$programs/photos_peer" "${cases[@]}"
fi

if wanted frame-; then
    program image_cpu
    program image_gpu
fi

for stream in sound table; do
    if ! wanted "$stream-"; then
        continue
    elif "${PYTHON:-/usr/bin/python3}" -c 'import scipy' && type -P mawk time >/dev/null; then
        "${PYTHON:-/usr/bin/python3}" "$PARRUN_SOURCE/tests/bench/batch/streams.py" \
            "$PARRUN_BUILD/parrun" $stream
    else
        echo "$stream: skipped: it needs SciPy, mawk and GNU time" >&2
    fi
done
