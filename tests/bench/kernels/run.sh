#!/usr/bin/env bash
# usage: tests/bench/run kernels [KERNEL...]
# The peer is current lavapipe, from conda-forge's mesa-lavapipe. $LAVAPIPE names a folder in which
# that is installed; otherwise micromamba installs it in the build folder.
set -euo pipefail

programs=$PARRUN_BUILD/tests/bench/kernels
if [[ ! -x $programs/contest ]]; then
    echo "kernels: skipped everything: this build has no parcc" >&2
    exit 0
fi

prefix=${LAVAPIPE:-$PARRUN_BUILD/lavapipe}
if [[ ! -d $prefix ]] && command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$prefix" -c conda-forge mesa-lavapipe >&2 || rm -rf "$prefix"
fi
drivers=("$prefix"/share/vulkan/icd.d/lvp_icd.*.json)
packages=("$prefix"/conda-meta/mesa-lavapipe-*.json)
if [[ -e ${drivers[0]} ]]; then
    version=${packages[0]##*/mesa-lavapipe-}
    VK_DRIVER_FILES=${drivers[0]} VK_ICD_FILENAMES=${drivers[0]} LAVAPIPE_VERSION=${version%%-*} \
        "$programs/contest" "$@"
else
    echo "kernels: conda-forge's lavapipe is missing; the system's may be much slower" >&2
    version=$(vulkaninfo --summary 2>/dev/null | sed -n 's/.*Mesa \([0-9.]*\).*LLVM.*/\1/p') || true
    LAVAPIPE_VERSION="${version:-of unknown version}, the system's" "$programs/contest" "$@"
fi
if [[ $# -eq 0 ]]; then
    "$programs/launch"
fi
