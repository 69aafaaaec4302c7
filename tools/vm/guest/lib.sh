# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Helpers for scripts that run in a guest.

STATS=/sys/kernel/tracing/trace_stats

# check NAME COMMAND...: one test result.
check() {
	_name=$1
	shift
	if "$@"; then echo "ok - $_name"; else echo "not ok - $_name"; fi
}

# same NAME GOT WANTED: an empty value never passes.
same() {
	if [ -n "$2" ] && [ "$2" = "$3" ]; then
		echo "ok - $1: $2"
	else
		echo "not ok - $1: got '$2', wanted '$3'"
	fi
}

# near NAME GOT WANTED TOLERANCE
near() {
	if [ $(($2 - $3)) -le "$4" ] && [ $(($3 - $2)) -le "$4" ]; then
		echo "ok - $1: $2, for $3 within $4"
	else
		echo "not ok - $1: got $2, wanted $3 within $4"
	fi
}

# key NAME [FILE]: one value of total_memory_kb.
key() {
	sed -n "s/^$1: *//p" "${2:-$STATS/total_memory_kb}"
}

# allocated REGEX: the kB that the allocator charges to matching call sites.
allocated() {
	grep -E "$1" /proc/allocinfo | awk '{ sum += $1 } END { printf "%d\n", sum / 1024 }'
}
