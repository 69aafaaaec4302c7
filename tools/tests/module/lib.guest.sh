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

# refused NAME "MODULE [ARG]..." REGEX: one line with a cause and a remedy, and no remains.
refused() {
	said >/dev/null
	_before=$(remains)
	# shellcheck disable=SC2086
	check "$1: insmod fails" fails insmod $2
	said | grep -v '^leaving out' | uniq >/tmp/said
	same "$1: one line" "$(cat /tmp/said)" "$(grep -E "^not loading: $3" /tmp/said | grep -m 1 '; [a-z]')"
	check "$1: nothing is left" test "$(remains)" = "$_before"
}

# listed: the names of the keys that the module gives now.
listed() {
	sed -n '2,$s/:.*//p' "$STATS/total_memory_kb" | xargs
}

# ram_disk: Debian's kernels have the driver of /dev/ram0 as a module.
ram_disk() {
	[ -b /dev/ram0 ] || insmod /modules/brd.ko rd_nr=2
}

remains() {
	ls -R /sys/kernel/tracing/trace_stats 2>/dev/null
	ls /sys/kernel/tracing /sys/module
	cat /sys/kernel/debug/kprobes/list
	grep -E 'ts_|trace_stat' /proc/vmallocinfo
}
