# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A killed blktrace leaves its buffers, and each CPU that comes online gets one.
# needs: blktrace smp
# append: maxcpus=2
buffers() {
	same "blktrace: $1, in kB" "$(key blktrace_mem)" "$2"
	! has allocinfo || same "blktrace: $1: page_memory_kb" "$(cat "$STATS/page_memory_kb")" \
		"$(page_sites_kb)"
}

# A CPU's first start takes memory that is not tracing's.
online 2 1
online 2 0
mark
trace_block /dev/ram0 2048 4
grown "left behind" blktrace_mem
buffers "two CPUs" 16384

online 2 1
grown "a CPU comes online" blktrace_mem
online 2 0
online 2 1
buffers "three CPUs, of which one came twice" 24576

trace_block /dev/ram1 5 3
buffers "a second disk, of a size that is rounded up to pages" $((24576 + 3 * 16))
trace_block /dev/ram1

exec 3</sys/kernel/debug/block/ram0/trace1
trace_block /dev/ram0
buffers "removed while one buffer is open" 8192
exec 3<&-
online 2 0
back removed blktrace_mem

online 2 1
trace_block /dev/ram0 2048 4
online 3 1
buffers "a CPU that never ran" 32768
trace_block /dev/ram0
buffers "removed again" 0
