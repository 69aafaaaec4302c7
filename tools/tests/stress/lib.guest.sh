# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Comparing with the allocator while nothing is being changed.

. /tests/lib.guest.sh

# settle OURS THEIRS: run two commands until they print the same, and leave that
# in $ours and $theirs. Triggers are freed by a thread, some time after they are
# removed; a counter that has drifted does not come back.
settle() {
	for _ in 1 2 3 4 5; do
		ours=$(eval "$1") theirs=$(eval "$2")
		[ -z "$ours" ] || [ "$ours" != "$theirs" ] || return 0
		sleep 1
	done
	return 1
}

# settle_pages: page_memory_kb against all the call sites that it covers.
settle_pages() {
	settle "cat $STATS/page_memory_kb" page_sites_kb
}

# sum_keys REGEX FILE...: the sum of the matching keys, or nothing if there are none.
sum_keys() {
	_keys=$1
	shift
	awk -v keys="^($_keys):" '$0 ~ keys { sum += $2 } END { print sum }' "$@"
}
