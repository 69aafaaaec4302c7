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

# sites_kb 1|0 REGEX: the same, for only the page allocations that we count, or
# for only the other call sites.
sites_kb() {
	grep -F kernel/trace/ /proc/allocinfo | grep -E "$2" | awk -v pages="$1" '
		NR == FNR { counted[$0]; next }
		{ sub(/.*kernel\/trace\//, "kernel/trace/", $3) }
		($3 in counted) == pages { sum += $1 }
		END { printf "%d\n", sum / 1024 }' /page-sites -
}

# page_sites_kb [REGEX]: what page_memory_kb should be, or a part of it.
page_sites_kb() {
	sites_kb 1 "${1:-:}"
}

# ring_slab_kb: what metadata_mem should be close to.
ring_slab_kb() {
	sites_kb 0 /ring_buffer.c:
}
