# shellcheck shell=bash
# Installing Debian packages, for build.sh and .ci/run.

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

can_install() {
    command -v apt-get >/dev/null && [[ -e /etc/debian_version ]] &&
        { ((EUID == 0)) || command -v sudo >/dev/null; }
}

# Installs the packages, of which some may be NAME:ARCHITECTURE. It leaves stdin and stdout alone.
install_packages() {
    local package
    echo "Installing with apt-get: $*"
    for package; do
        if [[ $package == *:* ]]; then
            as_root dpkg --add-architecture "${package#*:}" || return
        fi
    done
    # One stale source among the user's fails the update, but need not stop the installation.
    as_root apt-get -qq update || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends "$@" >/dev/null
} </dev/null >&2
