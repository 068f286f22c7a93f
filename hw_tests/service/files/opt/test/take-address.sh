#!/bin/sh
# udhcpc runs this, and sets the variables.
[ "$1" != bound ] || ip address add "$ip/$mask" dev "$interface"
