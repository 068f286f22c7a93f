#!/bin/bash
# `buzzbox` on an installed box: the service's program, box.toml and data.
# It runs as whoever called it, so that a roster or a report in their home folder is within reach,
# but with the service's groups. What it leaves in the data folder is then given to the service.
set -euo pipefail
self=$(readlink -f "$0")
root=${self%/usr/local/bin/buzzbox} # empty, except after `install.sh --root`
program=$root/opt/buzzbox/current/bin/buzzbox
data=$root/var/lib/buzzbox
systemctl=${root:+$root/stand-ins/}systemctl

command='' is_value=false
for word; do
    case $word in -h | --help | --version) exec "$program" "$@" ;; esac
    if $is_value; then
        is_value=false
    elif [[ $word =~ ^--(box|data|events|lang|plugin|port|listen)$ ]]; then
        is_value=true
    elif [[ -z $command && $word != -* ]]; then
        command=$word
    fi
done
case $command in demo | games | judge | new-game | simulate) exec "$program" "$@" ;; esac
[ "$EUID" = 0 ] || exec sudo -- "$self" "$@"

ids() { awk -F: -v names="^($2)\$" '$1 ~ names { print $3 }' "$root/etc/$1" | paste -sd,; }
service_uid=$(ids passwd buzzbox) service_gid=$(ids group buzzbox)
uid=${SUDO_UID:-0} gid=${SUDO_GID:-0}
[ "$command" != init ] || uid=0 gid=0 # box.toml is root's
groups=$(ids group 'buzzbox|gpio|i2c|spi|input|dialout|audio')

# These two fail on a read-only disk, which the program reports better.
hand_back() { chown -Rhf "$service_uid:$service_gid" "$data" || true; }
share() { # SQLite makes its files writable by their owner alone
    setpriv --reuid "$service_uid" --regid "$service_gid" --clear-groups \
        chmod -Rf g+rwX "$data" || true
}

stopped=false
finish() {
    hand_back
    if $stopped; then "$systemctl" start --no-block buzzbox.service; fi
}
trap finish EXIT
trap : HUP INT TERM # the program ends first, and lets go of the pins

case $command in '' | doctor | firmware | init | kiosk | play | restore)
    case $("$systemctl" is-active buzzbox.service || true) in active | activating)
        [ "$command" = restore ] && what=data || what=parts
        echo "The service has the box's $what, so it is stopped until this ends." >&2
        stopped=true
        "$systemctl" stop buzzbox.service
        ;;
    esac
    ;;
esac

hand_back
share
umask 022
BUZZBOX_DATA=$data setpriv --reuid "$uid" --regid "$gid" --groups "$groups" \
    "$program" --box "$root/etc/buzzbox/box.toml" "$@"
