#!/usr/bin/env bash
# Boots a copy of the Debian in the folder given, with no network. Fails unless check.sh passes.
set -euo pipefail
tree=$1

run=$(mktemp -d)
trap 'rm -rf "$run"' EXIT
mke2fs -q -t ext4 -d "$tree" "$run/disk" 4G >/dev/null
mkfifo "$run/monitor.in"
touch "$run/monitor.out"
exec {monitor}<>"$run/monitor.in"

options='root=/dev/vda rw panic=-1 quiet mitigations=off cryptomgr.notests init_on_alloc=0'
options+=' console=ttyS0 systemd.mask=serial-getty@ttyS0.service systemd.wants=check.service'
echo "Booting."
# With -icount the guest's clock counts its instructions, so a busy host sets off no watchdog.
timeout "${BOOT_TIMEOUT_S:-3600}" qemu-system-x86_64 -accel tcg -icount shift=0 -cpu Nehalem -m 2048 \
    -nic none -no-reboot -display none -vga none -device VGA,xres=1280,yres=720 \
    -monitor "pipe:$run/monitor" -serial stdio \
    -drive "file=$run/disk,format=raw,if=virtio,cache=unsafe" \
    -kernel "$tree/vmlinuz" -initrd "$tree/initrd.img" \
    -append "$options" \
    </dev/null | sed -u 's,\r,,' | while IFS= read -r line; do
    case $line in
        "screendump "*)
            picture=$tree-${line#* }.png
            echo "screendump \"$picture\" -f png" >&"$monitor"
            echo "The screen is in $picture"
            ;;
        *) echo "$line" ;;
    esac
done | tee "$run/said"
grep -qx 'All is well.' "$run/said"
