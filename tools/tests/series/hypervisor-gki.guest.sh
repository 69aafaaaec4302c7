# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The buffers of Android's own hypervisor, against their size and against lost memory.
. /tests/lib.guest.sh

cd hyp 2>/dev/null || cd hypervisor || exit
page=$(awk '/^KernelPageSize:/ { print $2; exit }' /proc/self/smaps)

for kb in 1024 65536; do
	echo $kb >buffer_size_kb
	lost=$(lost_kb) pages=$(cat "$STATS/page_memory_kb")
	echo 1 >tracing_on
	# Each CPU has a page for its reader and a meta page too.
	same "remote_buffers_mem for $kb kB" "$(key remote_buffers_mem)" $(($(nproc) * (kb + 2 * page)))
	near "page_memory_kb grows as lost memory does" $(($(cat "$STATS/page_memory_kb") - pages)) \
		$(($(lost_kb) - lost)) 2048

	echo 0 >tracing_on
	echo >trace
	same "remote_buffers_mem once it is unloaded" "$(key remote_buffers_mem)" 0
done
plan
