#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Usage: churn-pause.guest.sh NAME
# What must hold whenever the mix pauses.

. /tests/stress/lib.guest.sh

pause="pause $1"
# A latency tracer may still be swapping these two, so only their sum is at rest.
buffers='buffers_mem|snapshot_buffers_mem'

# The module omits keys, so each one that it has is compared with its own sites.
check_module_keys() {
	while read -r name sites; do
		[ -n "$(key "$name")" ] || { skip "$pause: $name" "the module cannot see it"; continue; }
		settle "key $name" "page_sites_kb '$sites'"
		same "$pause: $name" "$ours" "$theirs"
	done <<-EOF
		remote_buffers_mem trace_remote_alloc_buffer
		mmap_pages_mem rb_alloc_meta_page
		event_staging_mem trace_buffered_event_enable|uprobe_buffer_init
		functions_mem trace/ftrace.c
		histogram_tables_mem tracing_map_array_alloc
		cmdlines_mem allocate_cmdlines_buffer
	EOF
}

# Read pages come from the same site as buffers, and the module cannot see them.
# They are the allocations that have no descriptor, and each is of 4 to 16 kB.
check_module_buffers() {
	# A remote's buffer has descriptors for pages from elsewhere.
	echo 0 >remotes/test/tracing_on
	lent=$(awk '/func:alloc_cpu_data / { pages = $2 }
		/func:__rb_allocate_pages / { size = $1 / $2; described = $2 }
		/func:rb_allocate_cpu_buffer / && $2 { calls[$1 / $2] += $2 }
		END { print pages - described - calls[size] }' /proc/allocinfo)
	gap=$(($(page_sites_kb alloc_cpu_data) - $(sum_keys "$buffers" "$STATS/total_memory_kb")))
	near "$pause: kB beyond the buffer keys, in $lent read pages" "$gap" $((10 * lent)) $((6 * lent))
	[ "$1" != last ] || same "$pause: read pages that could hide an error" "$lent" 0
	check "$pause: page_memory_kb is a lower bound" \
		test "$(cat "$STATS/page_memory_kb")" -le "$(page_sites_kb)"
}

if ! has series; then
	check_module_keys
	check_module_buffers "$1"
else
	settle_pages
	same "$pause: page_memory_kb equals allocinfo" "$ours" "$theirs"
	# allocinfo includes KASAN's red zones.
	if ! has kasan; then
		near "$pause: metadata_mem" "$(key metadata_mem)" "$(ring_slab_kb)" 8
		# Until then the mix has files open, whose state no key counts.
		[ "$1" != last ] || whole "$pause"
	fi
	lasting_keys "$pause"
	# The rows ask each buffer, while the key has followed every swap.
	settle "key snapshot_buffers_mem" "awk 'NR > 1 { sum += \$2 } END { print sum }' $STATS/instance_memory_kb"
	same "$pause: snapshot_buffers_mem equals its column" "$ours" "$theirs"
fi
same "$pause: the CPUs' buffers add up" "$(sum_keys "$buffers" "$STATS"/per_cpu/*/total_memory_kb)" \
	"$(sum_keys "$buffers" "$STATS/total_memory_kb")"
plan
