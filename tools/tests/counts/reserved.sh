#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Usage: reserved.sh KERNEL
# A persistent instance, and a backup of it, against /proc/meminfo.
# test: newest
# test: 6.12
. "$(dirname "$0")/../lib.sh"

kernel=$1
declare -A kb
# What PERSISTENT_ARGS reserves
size=20480

# measure NAME ARGS: set kb[NAME_KEY] from a guest with those kernel arguments.
measure() {
	local pairs pair
	pairs=$("$TESTS/boot.sh" -r -c 1 -n "reserved-$1" -a "nokaslr $2" "$kernel" "$HERE/reserved.guest.sh")
	for pair in $pairs; do
		kb[$1_${pair%=*}]=${pair#*=}
	done
}

measure none ''
measure one "$PERSISTENT_ARGS"
same "no persistent memory without an instance" "${kb[none_persistent]}" 0
same "persistent_buffers_mem, and what MemTotal lost" \
	"${kb[one_persistent]} $((kb[none_total] - kb[one_total]))" "$size $size"
same "it is not in page_memory_kb" "${kb[one_pages]}" "${kb[none_pages]}"
same "it is no backup" "${kb[one_backup]}" 0

if has "$kernel" backup; then
	measure copy "$PERSISTENT_ARGS trace_instance=copy=boot"
	# vmalloc keeps a pointer to each page of the copy, in vmalloc memory of its own.
	list=$((size * 8 / 4096))
	same "backup_buffers_mem, and what it held of VmallocUsed" \
		"${kb[copy_backup]} $((kb[copy_returned] - list))" "$size $size"
	same "it goes with its instance" "${kb[copy_left]}" 0
	same "it is not persistent" "${kb[copy_persistent]}" "$size"
	same "it is not in page_memory_kb" "${kb[copy_pages]}" "${kb[none_pages]}"
fi
plan
