# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Helpers for the tests of the module.
. /tests/lib.guest.sh

fails() { ! "$@" 2>/dev/null; }

# said: what the module has logged since the last call. When a load fails,
# busybox's insmod tries once more, so repeats are dropped.
said() {
	dmesg -c | sed -n 's/^\[[ 0-9.]*\] trace_stat.: //p' | grep -v taint | uniq
}

# refused NAME MODULE REGEX: one line with a cause and a remedy, and no remains.
refused() {
	said >/dev/null
	_before=$(remains)
	check "$1: insmod fails" fails insmod "$2"
	said >/tmp/said
	same "$1: one line" "$(cat /tmp/said)" "$(grep -m 1 -E "^not loading: $3.*; [a-z]" /tmp/said)"
	check "$1: nothing is left" test "$(remains)" = "$_before"
}

remains() {
	ls -R /sys/kernel/tracing/trace_stats 2>/dev/null
	ls /sys/kernel/tracing /sys/module
	cat /sys/kernel/debug/kprobes/list
	grep -E 'ts_|trace_stat' /proc/vmallocinfo
}
