#!/usr/bin/env bash
# One fused query: from C, and through the command. $PYTHON names a Python that has NumPy.
set -euo pipefail

programs=$PARRUN_BUILD/tests/bench/queries
peer=$PARRUN_SOURCE/tests/bench/queries/numpy_peer.py
python=${PYTHON:-/usr/bin/python3}

whole_process() (
    if ! "$python" -c 'import numpy' 2>/dev/null; then
        echo "whole process: skipped NumPy: $python cannot import it" >&2
        return
    fi
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    "$python" "$peer" make "$folder/values.npy"
    sync "$folder/values.npy"
    "$programs/whole_process" "$PARRUN_BUILD/parrun" "$python" "$peer" "$folder/values.npy"
)

whole_process
"$programs/in_memory"
