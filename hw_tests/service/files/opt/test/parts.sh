#!/bin/sh
# Gives the guest what a Pi has, a GPIO chip and a radio, and a second radio to play a phone.
set -eu
modprobe configfs
insmod /opt/test/irq_sim.ko
insmod /opt/test/gpio-sim.ko
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
chip=/sys/kernel/config/gpio-sim/pi
mkdir -p $chip/bank
echo 54 >$chip/bank/num_lines
echo pinctrl-bcm2835 >$chip/bank/label
echo 1 >$chip/live

modprobe mac80211_hwsim radios=2
ip netns add phone
iw phy phy1 set netns name phone
udevadm settle
