#!/usr/bin/env bash
# Runs a command, in this folder, on a real Linux kernel that has gpio-sim and uinput.
set -euo pipefail
kernel=${XDG_CACHE_HOME:-$HOME/.cache}/buzzbox/kernel
"$(dirname "$0")/build.sh" "$kernel"

job=$(mktemp -d)
trap 'rm -rf "$job"' EXIT
{
    echo 'export PATH=/usr/bin:/bin TMPDIR=/run/tmp HOME=/run/tmp LANG=C.UTF-8 NO_COLOR=1 BUZZBOX_GPIO_SIM=1'
    printf 'cd %q &&' "$PWD"
    printf ' %q' "$@"
} >"$job/job.sh"

# lgpio dies on QEMU's default processor, and with two processors edges merge.
timeout "${KERNEL_TIMEOUT_S:-900}" qemu-system-x86_64 -accel tcg -cpu max -smp 1 -m 1024 \
    ${QEMU_FLAGS:-} -nic none -no-reboot -display none -monitor none -serial stdio \
    -kernel "$kernel/vmlinuz" -initrd "$kernel/initramfs.cpio" \
    -append 'console=ttyS0 panic=-1 loglevel=0 mitigations=off' \
    -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap \
    -virtfs "local,path=$job,mount_tag=job,security_model=none" </dev/null

[ -f "$job/status" ] || { echo "The guest stopped before the command finished." >&2; exit 1; }
exit "$(cat "$job/status")"
