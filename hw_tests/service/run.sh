#!/usr/bin/env bash
# Installs Buzzbox in a small Debian, boots that in QEMU with no network, and runs check.sh in it.
# Any flags go to the installer, such as --tv and --hotspot. Needs Debian 12 on x86, and root.
set -euo pipefail
[ "$EUID" = 0 ] || exec sudo --preserve-env "$0" "$@"
here=$(cd "$(dirname "$0")" && pwd)
project=$here/../..
cache=${XDG_CACHE_HOME:-$HOME/.cache}/buzzbox
tree=$cache/debian

# Installing is done here and not in the guest, which may be slow. Mounts end with the command.
inside() {
    # shellcheck disable=SC2016
    PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 TMPDIR=/tmp DEBIAN_FRONTEND=noninteractive \
        unshare --mount --pid --fork \
        sh -c 'mount -t proc proc "$0/proc" && chroot "$0" "$@"; exit' "$tree" "$@"
}

"$project/hw_tests/qemu/build.sh" "$cache/kernel"
if ! hash mmdebstrap mke2fs 2>/dev/null; then
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends mmdebstrap e2fsprogs
fi
release=$(modinfo -F vermagic "$cache/kernel/modules/gpio-sim.ko" | cut -d' ' -f1)

if [ ! -d "$tree" ]; then
    echo "Building Debian in $tree, once."
    rm -rf "$tree.new"
    mmdebstrap --quiet --variant=apt --dpkgopt=force-unsafe-io \
        --include=systemd-sysv,udev,dbus,kmod,python3,ca-certificates,curl bookworm "$tree.new"
    mv "$tree.new" "$tree"
fi
cp -r --preserve=mode "$here/files/." "$tree"
cp /etc/resolv.conf "$tree/etc"
cp /etc/ssl/certs/ca-certificates.crt "$tree/etc/ssl/certs"
if [ ! -f "$tree/ready-$release" ]; then
    inside apt-get update -qq
    inside apt-get install -y -qq --no-install-recommends "linux-image-$release" \
        busybox iproute2 iw procps >/dev/null
    inside update-initramfs -u -k "$release"
    # Only Raspberry Pi OS has this package. Keys do without it.
    mkdir -p "$tree/tmp/lgpio/DEBIAN"
    printf '%s\n' 'Package: python3-lgpio' 'Version: 0' 'Architecture: all' 'Maintainer: nobody' \
        'Description: empty' >"$tree/tmp/lgpio/DEBIAN/control"
    inside sh -c 'dpkg-deb --build /tmp/lgpio && dpkg -i /tmp/lgpio.deb' >/dev/null
    touch "$tree/ready-$release"
fi
mkdir -p "$tree/boot/firmware"
echo dtparam=audio=on >"$tree/boot/firmware/config.txt"
echo cfg80211.ieee80211_regdom=GB >"$tree/boot/firmware/cmdline.txt"
cp "$cache"/kernel/modules/{irq_sim,gpio-sim}.ko "$here/check.sh" "$tree/opt/test"

rm -rf "$tree/usr/src/buzzbox"
mkdir "$tree/usr/src/buzzbox"
git -C "$project" ls-files -z --cached --others --exclude-standard |
    tar -C "$project" --null --ignore-failed-read -T - -c | tar -C "$tree/usr/src/buzzbox" -x
inside /usr/src/buzzbox/systemd/install.sh --uninstall --purge
inside /usr/src/buzzbox/systemd/install.sh --box /opt/test/box.toml "$@"
echo 'BUZZBOX_FLAGS=--web --port 8123' >"$tree/etc/buzzbox/service.env"
inside /opt/buzzbox/current/systemd/install.sh --network
inside apt-get clean

exec "$here/boot.sh" "$tree"
