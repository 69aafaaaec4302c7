#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Persistent and backup instances against /proc/meminfo.
# test: 7.3
# test: 6.12
. "$(dirname "$0")/../lib.sh"

declare -A kb

# measure NAME KERNEL ARGS: set kb[NAME_KEY] from a guest.
measure() {
	local pair
	for pair in $("$TESTS/boot.sh" -r -c 1 -n "reserved-$1" -a "nokaslr $3" "$2" "$HERE/reserved.guest.sh"); do
		kb[$1_${pair%=*}]=${pair#*=}
	done
}

measure none "$1" ''
measure one "$1" "$PERSISTENT_ARGS"
taken=$((kb[none_total] - kb[one_total]))
check "no persistent memory without an instance" [ "${kb[none_persistent]}" = 0 ]
check "persistent_buffers_mem is the $taken kB that MemTotal lost" [ "${kb[one_persistent]}" = "$taken" ]
check "it is not in page_memory_kb" [ "${kb[one_pages]}" = "${kb[none_pages]}" ]
check "it is no backup" [ "${kb[one_backup]}" = 0 ]
has "$1" backup || { plan; exit; }

measure copy "$1" "$PERSISTENT_ARGS trace_instance=copy=boot"
# vmalloc keeps a pointer to each page of the copy, in vmalloc memory of its own.
list=$((kb[copy_backup] * 8 / 4096))
check "backup_buffers_mem is the ${kb[copy_returned]} kB that it held of VmallocUsed, less that list" \
	[ "${kb[copy_backup]}" = $((kb[copy_returned] - list)) ]
check "it goes with its instance" [ "${kb[copy_left]}" = 0 ]
check "it is not persistent" [ "${kb[copy_persistent]}" = "$taken" ]
check "it is not in page_memory_kb" [ "${kb[copy_pages]}" = "${kb[none_pages]}" ]
plan
