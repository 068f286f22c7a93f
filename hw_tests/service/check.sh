#!/bin/bash
# Runs in the guest, beside the installed service. Only its last line counts as a pass.
set -uo pipefail
PATIENCE_S=180
page=http://localhost:8123

# expect "WHAT IS SEEN" COMMAND...: waits until the command succeeds.
expect() {
    local what=$1 until_s=$((SECONDS + PATIENCE_S))
    shift
    until "$@" >/dev/null 2>&1; do
        if ((SECONDS > until_s)); then
            journalctl --no-pager --lines 80
            echo "screendump failure"
            sleep 2
            echo "FAILED: $what"
            exit 1
        fi
        sleep 1
    done
    echo "ok, $(cut -d. -f1 /proc/uptime) s after the start: $what"
}
property() { systemctl show --value --property "$2" "$1"; }
is_ready() { systemctl is-active buzzbox && [ "$(property buzzbox NRestarts)" = "$1" ]; }
serves() { curl --silent --fail --max-time 20 "$page/" | grep 'id="stage"'; }
is_kept_secret() {
    [ -n "$1" ] && ! { journalctl --no-pager --output cat; ps -eww -o args; } | grep -wFf <(echo "$1")
}
secret() { python3 -c "import $1; print($1.load(open('$2', 'rb'))['$3'])"; }

journalctl --follow --lines all --output cat --identifier buzzbox --identifier buzzbox-tv |
    sed -u 's/^/    /' &
expect "the service tells systemd that it is ready" is_ready 0
expect "it holds the GPIO lines" grep buzzbox /sys/kernel/debug/gpio
expect "it serves the TV's page" serves
kill -9 "$(property buzzbox MainPID)"
expect "after kill -9 it is ready again" is_ready 1
expect "it serves the page again" serves
expect "the PIN is not in the journal" is_kept_secret "$(secret json /var/lib/buzzbox/web.json pin)"

as_host() { curl --silent --fail --max-time 120 --cookie /run/jar --cookie-jar /run/jar "$@"; }
ticket() { as_host "$@" | python3 -c 'import json, sys; print(json.load(sys.stdin)["ticket"])'; }
saves() {
    as_host "$page/host?pin=$(secret json /var/lib/buzzbox/web.json pin)" &&
        as_host -o /run/backup.zip "$page/backup/file?ticket=$(ticket -X POST "$page/backup/make")"
}
restores() {
    as_host -X POST \
        "$page/backup/restore?ticket=$(ticket --data-binary @/run/backup.zip "$page/backup/check")"
}
expect "the host's page saves a backup" saves
expect "and takes it back" restores
expect "the box swaps it in, and serves again" as_host "$page/backup/ready"
restarts=$(property buzzbox NRestarts)
expect "it is ready after that" is_ready "$restarts"

if [ -f /etc/buzzbox/hotspot.toml ]; then
    phone() { ip netns exec phone "$@"; }
    has_the_address() { ip -4 address | grep -F 10.42.0.1/24; }
    has_joined() { phone iw wlan1 link | grep Connected; }
    expect "the hotspot is up" has_the_address
    wpa_passphrase "$(secret tomllib /etc/buzzbox/hotspot.toml name)" \
        "$(secret tomllib /etc/buzzbox/hotspot.toml password)" >/run/phone.conf
    phone wpa_supplicant -B -i wlan1 -c /run/phone.conf >/dev/null
    expect "a second radio joins it" has_joined
    expect "that is given an address" phone busybox udhcpc -n -q -i wlan1 -s /opt/test/take-address.sh
    expect "and opens the phone's page" phone curl --fail --max-time 20 http://10.42.0.1:8123/seat
fi

if [ -f /etc/buzzbox/screen.token ]; then
    browser() { pgrep --oldest --euid buzzbox-tv --exact chromium; }
    is_connected() { ss -Htnp state established 'dport = 8123' | grep chromium; }
    is_new() { [ "$(browser)" != "$1" ] && is_connected; }
    picture() { sleep 15 && echo "screendump $1" && sleep 2; }
    expect "the screen's browser connects" is_connected
    picture tv
    expect "its token is not in the journal or a command line" \
        is_kept_secret "$(cat /etc/buzzbox/screen.token)"
    kill -9 "$(property buzzbox MainPID)"
    expect "the service is killed under it, and is ready again" is_ready $((restarts + 1))
    expect "the browser connects again" is_connected
    kill -9 "${first:=$(browser)}"
    expect "after kill -9 of the browser, a new one connects" is_new "$first"
    picture tv-again
    second=$(browser)
    # shellcheck disable=SC2046
    kill -9 $(pgrep --euid buzzbox-tv --full type=renderer)
    expect "after kill -9 of its tab, a new one connects" is_new "$second"
fi

echo "All is well."
