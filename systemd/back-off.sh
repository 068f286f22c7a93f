#!/bin/sh
# Runs before each start, and waits longer each time that the last start was recent.
# Bookworm's systemd has no RestartSteps=, and Trixie's does not start again from the first step.
set -eu
longest_s=30
healthy_s=120
memory=$RUNTIME_DIRECTORY/back-off

IFS=. read -r now_s _ </proc/uptime # the date may jump
wait_s=0
if [ -s "$memory" ]; then
    read -r started_s waited_s <"$memory"
    if [ $((now_s - started_s)) -lt $healthy_s ]; then
        wait_s=$((waited_s * 2 + 1))
        [ $wait_s -le $longest_s ] || wait_s=$longest_s
    fi
fi
echo "$((now_s + wait_s)) $wait_s" >"$memory"
exec sleep $wait_s
