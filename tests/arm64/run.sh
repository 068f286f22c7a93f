#!/usr/bin/env bash
# Runs pytest on Debian's Python for arm64, under qemu-user. Needs Debian 12, and root to set up.
# The first argument is this machine's venv, and the rest are pytest's.
set -euo pipefail
host=$(cd "$1" && pwd)
shift
project=$(cd "$(dirname "$0")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/buzzbox/arm64
tree=$cache/debian venv=$cache/venv
packages=$venv/lib/python3.11/site-packages

if [ ! -d "$tree" ]; then
    echo "Unpacking Debian for arm64 in $tree, once."
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends mmdebstrap qemu-user
    mkdir -p "$cache"
    rm -rf "$tree.new"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu \
        --include=python3.11,libstdc++6,libasound2 bookworm "$tree.new"
    # qemu looks for every path in the tree first, so leave nothing there that hides one of ours.
    find "$tree.new" -mindepth 1 -maxdepth 1 ! -name usr ! -name lib -exec rm -rf {} +
    mv "$tree.new" "$tree"
fi

"$host/bin/uv" pip install --quiet --python "$host/bin/python" --target "$packages" \
    --python-version 3.11 --python-platform aarch64-manylinux_2_36 \
    --compile-bytecode --requirement "$project/requirements.lock"
printf '%s\n' "$project/console" "$project/engines" >"$packages/buzzbox.pth"
cp -r "$host"/lib/python3*/site-packages/buzzbox-*.dist-info "$packages"
echo "home = $tree/usr/bin" >"$venv/pyvenv.cfg"
mkdir -p "$venv/bin"
# This script is sys.executable, so each Python that a test starts is emulated too.
printf '#!/bin/sh\nexec "%s" -cpu cortex-a53 -L "%s" -0 "$0" "%s" "$@"\n' \
    "$(command -v qemu-aarch64)" "$tree" "$tree/usr/bin/python3.11" >"$venv/bin/python"
printf '#!/bin/sh\nexec "%s" -m buzzbox "$@"\n' "$venv/bin/python" >"$venv/bin/buzzbox"
chmod +x "$venv/bin/python" "$venv/bin/buzzbox"

"$venv/bin/python" -c 'import platform; assert platform.machine() == "aarch64"'
exec "$venv/bin/python" -m pytest "$@"
