#!/usr/bin/env bash
# Makes a kernel and an initramfs with gpio-sim and uinput, in the folder given. Needs Debian 12.
# Debian's kernels lack gpio-sim, so it is built here from Debian's source. Nothing is installed
# but the tools: the kernel's packages are only unpacked.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$1
series=6.12

missing=()
for package in qemu-system-x86 busybox-static cpio xz-utils gcc-12 libc6-dev make kmod libelf1; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
    if [ "$(id -u)" != 0 ]; then
        echo "First run: sudo apt-get update && sudo apt-get install ${missing[*]}" >&2
        exit 1
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi

if [ ! -f "$out/vmlinuz" ]; then
    echo "Building a Linux $series kernel with gpio-sim in $out, once."
    [ "$(id -u)" != 0 ] || apt-get update -qq
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    release=$(apt-cache depends "linux-image-$series-amd64" | sed -n 's/.*Depends: linux-image-//p')
    version=${release%-amd64}
    apt-get download -qq -o APT::Sandbox::User="$(id -un)" "linux-image-$release" \
        "linux-headers-$release" "linux-headers-$version-common" "linux-kbuild-$version" \
        "linux-source-$series"
    for package in *.deb; do dpkg -x "$package" root; done

    mkdir sim
    tar -xf "root/usr/src/linux-source-$series.tar.xz" -C sim --transform 's,.*/,,' --occurrence \
        "linux-source-$series/drivers/gpio/gpio-sim.c" "linux-source-$series/kernel/irq/irq_sim.c"
    # irq_sim is written to be built in. As a module it needs a licence, and an exported handler.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' sim/irq_sim.c
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>sim/irq_sim.c
    echo 'obj-m := irq_sim.o gpio-sim.o' >sim/Kbuild
    headers=$work/root/usr/src/linux-headers-$release
    sed -i "s, /usr/src/, $work/root/usr/src/," "$headers/Makefile"
    env -u MAKEFLAGS make -s -C "$headers" M="$work/sim" CONFIG_DEBUG_INFO_BTF_MODULES= modules

    mkdir -p "$out/modules"
    cp sim/*.ko "$out/modules"
    for module in netfs 9pnet 9pnet_virtio 9p configfs evdev uinput; do
        xz -dc "$(find root -name "$module.ko.xz")" >"$out/modules/$module.ko"
    done
    cp "root/boot/vmlinuz-$release" "$out/vmlinuz"
fi

rm -rf "$out/initramfs"
mkdir -p "$out/initramfs/bin"
cp -r "$out/modules" "$here/init" "$out/initramfs"
cp "$(command -v busybox)" "$out/initramfs/bin"
(cd "$out/initramfs" && find . | cpio --quiet -o -H newc) >"$out/initramfs.cpio"
