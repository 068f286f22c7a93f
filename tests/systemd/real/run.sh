#!/usr/bin/env bash
# Runs this folder's tests with the given Python, as root, after installing what they need.
set -euo pipefail
[ "$EUID" = 0 ] || exec sudo --preserve-env "$0" "$@"

missing=()
for package in duktape libnm0 libpolkit-agent-1-0 passwd python3-pip shellcheck systemd; do
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1)" = installed ] ||
        missing+=("$package")
done
if [ ${#missing[@]} != 0 ]; then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
fi

# NetworkManager is only unpacked, for its nmcli. Installed, it would take over the network.
unpacked=${XDG_CACHE_HOME:-$HOME/.cache}/buzzbox/network-manager
PATH=$PATH:$unpacked/usr/bin
if ! nmcli --version >/dev/null 2>&1; then
    rm -rf "$unpacked"
    mkdir -p "$unpacked"
    apt-get -qq update
    (cd "$unpacked" && apt-get -qq -o APT::Sandbox::User=root download network-manager &&
        dpkg --extract ./*.deb .)
fi

# Root must leave no caches in the checkout.
exec "$1" -B -m pytest -q -p no:cacheprovider -p no:hypothesispytest "$(dirname "$0")" "${@:2}"
