#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Persistent and backup instances against /proc/meminfo.
# test: 7.3
# test: 6.12
. "$(dirname "$0")/../lib.sh"

declare -A kb

# measure NAME KERNEL ARGS: set kb[NAME.KEY] from a guest.
measure() {
	local pair
	for pair in $("$VM/boot.sh" -n "reserved-$1" -a "nokaslr $3" "$2" "$VM/guest/reserved.sh"); do
		kb[$1.${pair%=*}]=${pair#*=}
	done
}

measure none "$1" ''
measure one "$1" "$PERSISTENT_ARGS"
taken=$((kb[none.total] - kb[one.total]))
check "no persistent memory without an instance" [ "${kb[none.persistent]}" = 0 ]
check "persistent_buffers_mem is the $taken kB that MemTotal lost" [ "${kb[one.persistent]}" = $taken ]
check "it is not in page_memory_kb" [ "${kb[one.pages]}" = "${kb[none.pages]}" ]
check "it is no backup" [ "${kb[one.backup]}" = 0 ]
[[ $1 != 6.* ]] || exit 0

measure copy "$1" "$PERSISTENT_ARGS trace_instance=copy=boot"
check "backup_buffers_mem is the ${kb[copy.returned]} kB that it held of VmallocUsed" \
	[ "${kb[copy.backup]}" = "${kb[copy.returned]}" ]
check "it goes with its instance" [ "${kb[copy.left]}" = 0 ]
check "it is not persistent" [ "${kb[copy.persistent]}" = $taken ]
check "it is not in page_memory_kb" [ "${kb[copy.pages]}" = "${kb[none.pages]}" ]
