# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Whichever member a kernel renames, no figure is wrong.
. /tests/walk/lib.guest.sh

reading >/tmp/truth
cat /sys/kernel/btf/vmlinux >/tmp/btf
mount -t tmpfs none /sys/kernel/btf
while read -r member; do
	misname "$member" </tmp/btf >/sys/kernel/btf/vmlinux || continue
	reading | sed 1d >/tmp/keys
	[ "$(field source </tmp/json)" != estimate ] || : >/tmp/keys
	same "$member: $(wc -l </tmp/keys) keys are left, and the wrong ones" "[$(differences /tmp/truth /tmp/keys)]" "[]"
done </members
umount /sys/kernel/btf
plan
