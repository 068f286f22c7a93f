#!/usr/bin/env bash
# Runs this folder's tests with the given Python, as root, after installing what they need.
set -euo pipefail
[ "$EUID" = 0 ] || exec sudo --preserve-env "$0" "$@"

missing=()
for package in duktape passwd python3-pip shellcheck systemd; do
    [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1)" = installed ] ||
        missing+=("$package")
done
if [ ${#missing[@]} != 0 ]; then
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
fi

# Root must leave no caches in the checkout.
exec "$1" -B -m pytest -q -p no:cacheprovider -p no:hypothesispytest "$(dirname "$0")"
