# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# With something of every kind in use, load the module with one false fact at a
# time. It must refuse, or drop the keys that rest on that fact and no others.
. /tests/module/lib.guest.sh
. /tests/walk/uses.guest.sh

use_everything
ram_disk
trace_block /dev/ram0 64 2

insmod /broken/falsified.ko
sed 1d "$STATS/total_memory_kb" >/tmp/truth
rmmod trace_stats
check "with nothing falsified, it leaves nothing out" test -z "$(said | grep leaving)"

# falsified SYMBOL | STRUCT[.MEMBER]+BYTES: the arguments of insmod.
falsified() {
	case $1 in
	*.*+*) echo "$1" | sed -E 's|(.*)\.(.*)\+|/broken/falsified.ko tag=\1 member=\2 by=|' ;;
	*+*) echo "/broken/falsified.ko tag=${1%+*} by=${1#*+}" ;;
	*) echo "/broken/$1.ko" ;;
	esac
}

while read -r fact condition what; do
	[ "$condition" = - ] || has "$condition" || continue
	refused "$fact" "$(falsified "$fact")" "the self-check failed on $what"
done <<-EOF
	global_trace			-	(an instance|a pointer)
	trace_array.list+8		-	(an instance|a pointer|a list)
	trace_array.array_buffer+8	-	an instance;
	array_buffer.tr+8		-	an instance;
	trace_array.name+8		-	an instance's name
	trace_buffer.node+8		-	(a pointer|the list of ring buffers)
	trace_buffer.cpumask+-8		-	a (pointer|buffer's CPU mask|CPU's buffer)
	trace_buffer.buffers+8		-	a (pointer|CPU's buffer)
	ring_buffer_per_cpu.cpu+4	-	a CPU's buffer
	ring_buffer_per_cpu.buffer+8	-	a CPU's buffer
	ring_buffer_per_cpu.nr_pages+8	-	the ring of sub-buffers
	ring_buffer_per_cpu.pages+-8	-	(a pointer|the ring of sub-buffers)
	buffer_data_page.data+8		-	a buffer's size
	trace_buffer.subbuf_order+-4	subbuf	a buffer's size
EOF

while read -r fact condition keys what; do
	[ "$condition" = - ] || has "$condition" || continue
	# shellcheck disable=SC2046
	insmod $(falsified "$fact")
	said | grep leaving >/tmp/said
	same "$fact: the log" "$(cat /tmp/said)" "$(grep -m 1 -E "the self-check failed on ($what)" /tmp/said)"
	same "$fact: only $keys is lost" "$(listed) [$(sed 1d "$STATS/total_memory_kb" | differences /tmp/truth -)]" \
		"$(grep -vE "^($keys)_mem:" /tmp/truth | cut -d: -f1 | xargs) []"
	rmmod trace_stats
done <<-EOF
	cpuhp_step.name+8			-		other_buffers|mmap_pages|metadata	the hotplug state
	cpuhp_step.list+-16			-		other_buffers|mmap_pages|metadata	the hotplug state|a string
	ring_buffer_per_cpu.resize_disabled+8	-		mmap_pages|metadata			a buffer that nothing
	buffer_page+4000			-		metadata				the size of a descriptor
	trace_array.range_addr_size+-8		persistent	persistent_buffers|backup_buffers	an instance's range
	ftrace_page.order+-4			functions	functions				a group of function
	ftrace_page.next+8			functions	functions				a group of function|a pointer
	ftrace_profile_stat.pages+-8		profiler	functions				the profiler's pages
	saved_cmdlines_buffer+64		-		cmdlines				the table of command lines
	relay_channels				-		blktrace				a relay channel
	tgid_map_max				-		tgid_map				the table of thread groups
	tracing_map.max_elts+-4			histograms	histogram_.*|events			a histogram
	event_trigger_data.list+8		-		histogram_.*|events			a pointer
	trace_probe.event+8			-		probes					a pointer
	ftrace_hash.size_bits+8			functions	function_filters			a function hash
	task_struct.tasks+8			graph		graph_stacks				a list|a pointer
	dentry.d_parent+24			-		tracefs					the root of tracefs
EOF
plan
