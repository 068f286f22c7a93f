#!/bin/sh
# apt must start no service in the chroot.
exit 101
