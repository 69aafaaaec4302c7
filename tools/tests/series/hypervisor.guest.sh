# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
. /tests/lib.guest.sh

cd remotes/hypervisor || exit

for kb in 100 30000; do
	echo $kb >buffer_size_kb
	echo 1 >tracing_on
	check "a buffer of $kb kB has descriptors" test "$(page_sites_kb hyp_trace.c)" -gt 0
	same remote_buffers_mem "$(key remote_buffers_mem)" "$(page_sites_kb 'hyp_trace.c|trace_remote.c')"
	same "its sum over the CPUs" "$(key remote_buffers_mem)" "$(cat "$STATS"/per_cpu/*/total_memory_kb |
		awk '/^remote_buffers_mem/ { sum += $2 } END { print sum }')"
	same page_memory_kb "$(cat "$STATS/page_memory_kb")" "$(page_sites_kb)"

	echo 0 >tracing_on
	echo >trace
	same "remote_buffers_mem once it is unloaded" "$(key remote_buffers_mem)" 0
done
plan
